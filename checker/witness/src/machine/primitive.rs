//! The built-in operations on literals.

use critpair_certs::haskell::{Number, Primitive, Type};

use super::{Halt, Value};

/// Carries out an operation whose result has the type `result`. A unary one ignores `b`.
pub fn compute(primitive: Primitive, result: &Type, a: i64, b: i64) -> Result<Value, Halt> {
    let wraps = *result == Type::Number(Number::Int);
    let number = |(value, overflowed): (i64, bool)| match overflowed && !wraps {
        true => Err(Halt::Stuck),
        false => Ok(Value::Literal(value)),
    };
    let truth = |holds: bool| match result {
        Type::Data { constructors, .. } if constructors.len() == 2 => {
            Ok(Value::Data { constructor: constructors[usize::from(holds)], fields: 0 })
        }
        _ => Err(Halt::Stuck),
    };
    match primitive {
        Primitive::Add => number(a.overflowing_add(b)),
        Primitive::Subtract => number(a.overflowing_sub(b)),
        Primitive::Multiply => number(a.overflowing_mul(b)),
        Primitive::Quot | Primitive::Rem if b == 0 => Err(Halt::Undefined),
        Primitive::Quot if wraps && (a, b) == (i64::MIN, -1) => Err(Halt::Undefined),
        Primitive::Quot => number(a.overflowing_div(b)),
        Primitive::Rem => Ok(Value::Literal(a.wrapping_rem(b))),
        Primitive::Equal => truth(a == b),
        Primitive::AtMost => truth(a <= b),
        Primitive::Convert => {
            match *result == Type::Number(Number::Char) && !(0..=0x10FFFF).contains(&a) {
                true => Err(Halt::Undefined),
                false => Ok(Value::Literal(a)),
            }
        }
    }
}
