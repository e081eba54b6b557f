//! A newtype's method as that of its field, with the constructor taken off and put on.

use crate::modules::built_in;
use crate::types::{Scheme, Type, Types};

/// Nothing, if the class's type occurs inside a type other than a function, a list or a pair.
pub fn method(types: &mut Types, scheme: &Scheme) -> Option<String> {
    Some(format!("it = {}", convert(types, scheme.variables[0], scheme.body, "method", true)?))
}

/// `value` of the type `of`, with the constructor put on or taken off where `variable` is.
fn convert(types: &mut Types, variable: Type, of: Type, value: &str, on: bool) -> Option<String> {
    let (head, arguments) = types.spine(of);
    if arguments.iter().all(|&of| matches!(types.occurrence(variable, of), Ok(None))) {
        return Some(match (head == variable, on) {
            (false, _) => format!("({value})"),
            (true, true) => format!("(C0 ({value}))"),
            (true, false) => format!("(case {value} of {{ C0 v -> v }})"),
        });
    }
    let (data, _) = types.data(of)?;
    let mut convert = |of, value: &str, on| convert(types, variable, of, value, on);
    match arguments[..] {
        // GHC coerces, so a function that is `undefined` must stay so.
        [parameter, result] if data == built_in::ARROW => {
            let call = format!("f {}", convert(parameter, "x", !on)?);
            Some(format!("(case {value} of {{ !f -> \\x -> {} }})", convert(result, &call, on)?))
        }
        [element] if data == built_in::LIST => {
            Some(format!("(map (\\e -> {}) ({value}))", convert(element, "e", on)?))
        }
        [first, second] if built_in::is_tuple(data) => {
            let (first, second) = (convert(first, "a", on)?, convert(second, "b", on)?);
            Some(format!("(case {value} of {{ (a, b) -> ({first}, {second}) }})"))
        }
        _ => None,
    }
}
