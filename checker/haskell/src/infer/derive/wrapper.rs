//! A newtype's method as that of its field, with the constructor taken off and put on.

use crate::modules::built_in;
use crate::types::{Scheme, Type, Types};

/// Nothing, if the class's type occurs in the method's other than alone, in lists or in pairs.
pub fn method(types: &mut Types, scheme: &Scheme) -> Option<String> {
    let (mut rest, mut patterns, mut call) = (scheme.body, String::new(), "method".to_string());
    while let Some((parameter, result)) = types.arrow(rest) {
        let name = format!("x{}", patterns.len());
        call += &format!(" {}", convert(types, scheme.variables[0], parameter, &name, false)?);
        patterns += &format!(" {name}");
        rest = result;
    }
    Some(format!("it{patterns} = {}", convert(types, scheme.variables[0], rest, &call, true)?))
}

/// `value` of the type `of`, with the constructor put on or taken off where `variable` is.
fn convert(types: &mut Types, variable: Type, of: Type, value: &str, on: bool) -> Option<String> {
    if types.occurrence(variable, of).ok()?.is_none() {
        return Some(format!("({value})"));
    } else if of == variable {
        return Some(if on {
            format!("(C0 ({value}))")
        } else {
            format!("(case {value} of {{ C0 v -> v }})")
        });
    }
    let (data, arguments) = types.data(of)?;
    let mut convert = |of, value| convert(types, variable, of, value, on);
    match arguments[..] {
        [element] if data == built_in::LIST => {
            Some(format!("(map (\\e -> {}) ({value}))", convert(element, "e")?))
        }
        [first, second] if built_in::is_tuple(data) => {
            let (first, second) = (convert(first, "a")?, convert(second, "b")?);
            Some(format!("(case {value} of {{ (a, b) -> ({first}, {second}) }})"))
        }
        _ => None,
    }
}
