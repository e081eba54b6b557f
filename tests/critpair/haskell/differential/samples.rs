//! Random values of a type as Haskell text: total, partial or infinite, and functions too.

use fastrand::Rng;

use super::interface::Export;
use super::types::{Choice, Type};

/// Code points at which the library's classes of characters begin or end.
const BORDERS: [u32; 20] = [
    0, 9, 13, 31, 47, 57, 64, 70, 90, 96, 102, 122, 127, 159, 160, 255, 5760, 8202, 12288, 0x10FFFE,
];

/// A constructor at one type.
pub struct Constructor {
    pub expression: String,
    pub fields: Vec<Type>,
}

/// The constructors of a type. A type of literals or functions has none.
pub fn constructors(exports: &[Export], of: &Type) -> Vec<Constructor> {
    let built_in = |name: &str, fields| Constructor { expression: name.into(), fields };
    if let ("[]", [element]) = (&*of.head, &of.arguments[..]) {
        return vec![built_in("[]", vec![]), built_in("(:)", vec![element.clone(), of.clone()])];
    }
    if of.head.starts_with('(') {
        return vec![built_in(&of.head, of.arguments.clone())];
    }
    let instance = |export: &Export| {
        let ((fields, result), mut choice) = (export.scheme.body.uncurried(), Choice::new());
        result.matches(of, &mut choice).then(|| Constructor {
            expression: export.expression(),
            fields: fields.iter().map(|field| field.substitute(&choice)).collect(),
        })
    };
    exports.iter().filter(|export| export.is_constructor()).filter_map(instance).collect()
}

pub struct Sampler<'a> {
    exports: &'a [Export],
    rng: &'a mut Rng,
    /// The chance in 100 that a part is undefined.
    partiality: u32,
    scope: Vec<(String, Type)>,
}

impl<'a> Sampler<'a> {
    pub fn sample(exports: &'a [Export], rng: &'a mut Rng, of: &Type) -> String {
        let partiality = [0, 0, 10, 25][rng.usize(..4)];
        Self { exports, rng, partiality, scope: Vec::new() }.value(of, 3)
    }

    fn term(&mut self, of: &Type, size: u32) -> String {
        if self.rng.u32(..100) < self.partiality {
            return "undefined".into();
        }
        let uses_scope = !self.scope.is_empty() && self.rng.u32(..5) > 0 || of.is_variable();
        let used = uses_scope.then(|| (0..4).find_map(|_| self.use_variable(of, size))).flatten();
        used.unwrap_or_else(|| self.value(of, size))
    }

    fn terms(&mut self, types: &[Type], size: u32) -> String {
        types.iter().map(|of| format!(" {}", self.term(of, size))).collect()
    }

    /// A term that begins with a constructor, a literal or a lambda.
    fn value(&mut self, of: &Type, size: u32) -> String {
        let smaller = size.saturating_sub(1);
        match (&*of.head, &of.arguments[..]) {
            ("Int", _) if self.rng.u32(..12) == 0 => {
                ["minBound", "maxBound"][self.rng.usize(..2)].into()
            }
            ("Int" | "Integer", _) if self.rng.u32(..6) == 0 => {
                format!("({})", self.rng.i32(-17..18))
            }
            ("Int" | "Integer", _) => format!("({})", self.rng.i32(-1..4)),
            ("Char", _) => match self.rng.u32(..4) {
                0 => ["' '", "'\\n'"][self.rng.usize(..2)].into(),
                1 => ["'a'", "'b'", "'7'"][self.rng.usize(..3)].into(),
                _ => format!("'\\{}'", self.rng.choice(BORDERS).unwrap() + self.rng.u32(..2)),
            },
            ("->", [from, to]) => {
                // Evaluating nothing before the last argument leaves more of the function to see.
                let is_curried = to.head == "->" && self.rng.u32(..6) > 0;
                self.under(std::slice::from_ref(from), |sampler, names| {
                    let body = if is_curried {
                        sampler.value(to, size)
                    } else {
                        sampler.term(to, size.min(2))
                    };
                    format!("(\\{names} -> {body})")
                })
            }
            (head, [body]) if head.starts_with("forall ") => self.value(body, size),
            ("[]", [element]) => {
                let length = self.rng.u32(..=2 * size);
                let items: String =
                    (0..length).map(|_| self.term(element, smaller) + " : ").collect();
                match self.rng.u32(..100) {
                    roll if roll < 2 * self.partiality => format!("({items}undefined)"),
                    92.. if length > 0 => format!("(endless ({items}[]))"),
                    ..50 if !self.scope.is_empty() && length > 0 => {
                        format!("({items}{})", self.term(of, 0))
                    }
                    _ => format!("({items}[])"),
                }
            }
            _ => {
                let mut cases = constructors(self.exports, of);
                let is_flat = |case: &Constructor| {
                    case.fields.iter().all(|f| f.parts().iter().all(|p| *p != of))
                };
                if size == 0 {
                    cases.retain(is_flat);
                } else if self.rng.bool() && cases.iter().any(|case| !case.fields.is_empty()) {
                    cases.retain(|case| !case.fields.is_empty());
                }
                let Some(case) = self.rng.choice(cases) else { return "undefined".into() };
                let size = if is_flat(&case) { size } else { smaller };
                format!("({}{})", case.expression, self.terms(&case.fields, size))
            }
        }
    }

    /// Runs `inner` with a variable for each type, whose names it gets.
    fn under(&mut self, types: &[Type], inner: impl FnOnce(&mut Self, String) -> String) -> String {
        let outer = self.scope.len();
        self.scope.extend((outer..).zip(types).map(|(at, of)| (format!("x{at}"), of.clone())));
        let names: Vec<&str> = self.scope[outer..].iter().map(|variable| &*variable.0).collect();
        let text = inner(self, names.join(" "));
        self.scope.truncate(outer);
        text
    }

    /// A term that returns, calls or examines a variable.
    fn use_variable(&mut self, of: &Type, size: u32) -> Option<String> {
        let (name, own) = self.rng.choice(&self.scope)?.clone();
        if own == *of && (size == 0 || self.rng.u32(..3) == 0) {
            return Some(name);
        }
        let size = size.checked_sub(1)?;
        let (parameters, result) = own.uncurried();
        if result == of && !parameters.is_empty() {
            let parameters: Vec<Type> = parameters.into_iter().cloned().collect();
            return Some(format!("({name}{})", self.terms(&parameters, size)));
        }
        if own.head == "Int" {
            let other = self.term(&own, 0);
            return Some(match (&*of.head, self.rng.u32(..4)) {
                ("Int", 1..) => {
                    format!("({name} {} {other})", ["+", "-", "* 3 +"][self.rng.usize(..3)])
                }
                ("Bool", 1..) => {
                    format!("({name} {} {other})", ["==", "<=", ">"][self.rng.usize(..3)])
                }
                ("Ordering", 1..) => format!("(compare {name} {other})"),
                _ => format!(
                    "(if {name} <= {other} then {} else {})",
                    self.term(of, size),
                    self.term(of, size)
                ),
            });
        }
        let cases = constructors(self.exports, &own);
        if cases.is_empty() {
            return self.rng.bool().then(|| format!("(seq {name} {})", self.term(of, size)));
        }
        let alternative = |case: &Constructor| {
            self.under(&case.fields, |sampler, names| {
                format!("{} {names} -> {}", case.expression, sampler.term(of, size))
            })
        };
        let alternatives: Vec<String> = cases.iter().map(alternative).collect();
        Some(format!("(case {name} of {{ {} }})", alternatives.join("; ")))
    }
}
