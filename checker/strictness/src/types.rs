//! Substitution, matching and text for types.

use critpair_oracle::{Constraint, Head, Type};
use rustc_hash::FxHashMap;

pub type Assignment = FxHashMap<String, Type>;

pub fn int() -> Type {
    Type::built_in("Int", [])
}

pub fn substitute(of: &Type, assignment: &Assignment) -> Type {
    let arguments = of.arguments.iter().map(|argument| substitute(argument, assignment));
    if let Head::Variable(name) = &of.head
        && let Some(value) = assignment.get(name)
    {
        let arguments = value.arguments.iter().cloned().chain(arguments).collect();
        return Type { head: value.head.clone(), arguments };
    }
    Type { head: of.head.clone(), arguments: arguments.collect() }
}

pub fn substitute_constraint(constraint: &Constraint, assignment: &Assignment) -> Constraint {
    let arguments = constraint.arguments.iter().map(|of| substitute(of, assignment)).collect();
    Constraint { class: constraint.class.clone(), arguments }
}

/// A type with `Int` for each variable.
pub fn ground(of: &Type) -> Type {
    match of.head {
        Head::Variable(_) => int(),
        Head::Named(_) => {
            Type { head: of.head.clone(), arguments: of.arguments.iter().map(ground).collect() }
        }
    }
}

/// A type and all the types within it, from the left.
pub fn subterms(of: &Type) -> Vec<&Type> {
    std::iter::once(of).chain(of.arguments.iter().flat_map(subterms)).collect()
}

/// Each occurrence of a variable, with the number of its arguments.
pub fn variables(of: &Type) -> impl Iterator<Item = (&String, usize)> {
    subterms(of).into_iter().filter_map(|part| match &part.head {
        Head::Variable(name) => Some((name, part.arguments.len())),
        Head::Named(_) => None,
    })
}

/// The types of all arguments, and of the result.
pub fn uncurry(mut of: &Type) -> (Vec<&Type>, &Type) {
    let mut parameters = Vec::new();
    while let (true, [parameter, result]) = (of.is("->"), &of.arguments[..]) {
        parameters.push(parameter);
        of = result;
    }
    (parameters, of)
}

/// Extends `assignment` so that `pattern` becomes `target`.
pub fn matches(pattern: &Type, target: &Type, assignment: &mut Assignment) -> bool {
    match &pattern.head {
        Head::Variable(name) if pattern.arguments.is_empty() => {
            assignment.entry(name.clone()).or_insert_with(|| target.clone()) == target
        }
        head => {
            let mut pairs = pattern.arguments.iter().zip(&target.arguments);
            *head == target.head
                && pattern.arguments.len() == target.arguments.len()
                && pairs.all(|(pattern, target)| matches(pattern, target, assignment))
        }
    }
}

pub fn is_tuple(of: &Type) -> bool {
    matches!(&of.head, Head::Named(name) if name.name.starts_with("(,"))
}

/// A type as Haskell.
pub fn text(of: &Type) -> String {
    let name = match &of.head {
        Head::Variable(name) => name,
        Head::Named(name) => &name.name,
    };
    match &of.arguments[..] {
        [from, to] if from.is("->") && of.is("->") => format!("({}) -> {}", text(from), text(to)),
        [from, to] if of.is("->") => format!("{} -> {}", text(from), text(to)),
        [element] if of.is("[]") => format!("[{}]", text(element)),
        all if is_tuple(of) && all.len() + 1 == name.len() => {
            format!("({})", all.iter().map(text).collect::<Vec<_>>().join(", "))
        }
        all => all.iter().fold(name.clone(), |front, argument| {
            match argument.arguments.is_empty() || argument.is("[]") || is_tuple(argument) {
                true => format!("{front} {}", text(argument)),
                false => format!("{front} ({})", text(argument)),
            }
        }),
    }
}
