//! The module `Critpair.Primitive`: the types and values that Haskell source cannot define.

use super::{Fixity, Side, TypeId, ValueId, World};
use crate::limits;

pub const MODULE: &str = "Critpair.Primitive";

// The module is loaded first, so these follow the order of its declarations.
pub const ARROW: TypeId = 0;
pub const INT: TypeId = 1;
pub const INTEGER: TypeId = 2;
pub const CHAR: TypeId = 3;
pub const BOOL: TypeId = 4;
pub const LIST: TypeId = 5;
pub const UNIT: TypeId = 6;
pub const TRUE: ValueId = 1;
pub const NIL: ValueId = 2;
pub const CONS: ValueId = 3;
pub const UNIT_VALUE: ValueId = 4;

const SOURCE: &str = "{-# LANGUAGE NoImplicitPrelude #-}
module Critpair.Primitive
  ( Int, Integer, Char, Bool (..), seq, undefined
  , primAdd, primSubtract, primMultiply, primQuot, primRem, primEqual, primAtMost, primConvert
  ) where
infixr 0 `seq`
seq :: a -> b -> b
undefined :: a
primAdd, primSubtract, primMultiply, primQuot, primRem :: a -> a -> a
primEqual, primAtMost :: a -> a -> Bool
primConvert :: a -> b
data Arrow a b
data Int
data Integer
data Char
data Bool = False | True
data List a = Nil | Cons a [a]
data Unit = Unit
";

/// The type and the constructor of tuples with `size` components. Size 0 is the unit.
pub fn tuple(size: usize) -> Option<(TypeId, ValueId)> {
    let offset = size.saturating_sub(1);
    (size != 1 && size <= limits::TUPLE).then_some((UNIT + offset, UNIT_VALUE + offset))
}

pub fn is_tuple(data: TypeId) -> bool {
    (UNIT..UNIT + limits::TUPLE).contains(&data)
}

pub fn source() -> String {
    let (mut text, mut parameters) = (SOURCE.to_string(), "a1".to_string());
    for size in 2..=limits::TUPLE {
        parameters += &format!(" a{size}");
        text += &format!("data Tuple{size} {parameters} = Tuple{size} {parameters}\n");
    }
    text
}

/// Gives lists, tuples and functions the names that no declaration can.
pub fn rename(world: &mut World) {
    world.types[ARROW].name = "(->)".into();
    world.types[LIST].name = "[]".into();
    world.values[NIL].name = "[]".into();
    world.values[CONS].name = ":".into();
    world.units[0].fixities.insert(":".into(), Fixity { side: Side::Right, precedence: 5 });
    for commas in 0..limits::TUPLE {
        let name = format!("({})", ",".repeat(commas));
        world.types[UNIT + commas].name = name.as_str().into();
        world.values[UNIT_VALUE + commas].name = name.into();
    }
}
