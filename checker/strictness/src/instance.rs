//! The type at which a polymorphic function is tested.

use critpair_oracle::{Constraint, Failure, Oracle, Signature, Type};

use crate::types::{self, Assignment, ground, int, substitute, substitute_constraint};

/// How many assignments are tried in all.
const ATTEMPTS: usize = 2_000;

/// An instance of a signature whose constraints hold. A variable that stands for any type of
/// values, without a constraint, stays.
pub fn instantiate(oracle: &mut dyn Oracle, signature: &Signature) -> Result<Type, Failure> {
    let constrained = signature.context.iter().flat_map(|constraint| &constraint.arguments);
    let higher = types::variables(&signature.of).filter(|&(_, arguments)| arguments > 0);
    let mut open: Vec<(&String, usize)> = Vec::new();
    for (name, arguments) in higher.chain(constrained.flat_map(types::variables)) {
        if open.iter().all(|(earlier, _)| *earlier != name) {
            open.push((name, arguments));
        }
    }
    let mut search = Search { oracle, signature, assignment: Assignment::default(), attempts: 0 };
    if search.assign(&open)? {
        return Ok(substitute(&signature.of, &search.assignment));
    }
    Err(Failure::Unable(
        "no type was found that meets its constraints; name one, as in '(f :: Int -> Int)'".into(),
    ))
}

struct Search<'a> {
    oracle: &'a mut dyn Oracle,
    signature: &'a Signature,
    assignment: Assignment,
    attempts: usize,
}

impl Search<'_> {
    fn assign(&mut self, open: &[(&String, usize)]) -> Result<bool, Failure> {
        let Some((&(name, arguments), rest)) = open.split_first() else { return Ok(true) };
        for candidate in self.candidates(arguments) {
            self.attempts += 1;
            if self.attempts > ATTEMPTS {
                break;
            }
            self.assignment.insert(name.clone(), candidate);
            if self.is_consistent()? && self.assign(rest)? {
                return Ok(true);
            }
        }
        self.assignment.remove(name);
        Ok(false)
    }

    /// Types that take this many more arguments, the simplest first.
    fn candidates(&self, arguments: usize) -> Vec<Type> {
        let named = |name: &str| Type::built_in(name, []);
        let mut all = match arguments {
            0 => vec![int(), Type::built_in("[]", [int()]), named("Bool")],
            1 => vec![named("[]"), named("Maybe")],
            _ => vec![named("(,)"), named("->")],
        };
        all.extend(self.signature.instances.iter().map(ground));
        all
    }

    fn is_consistent(&mut self) -> Result<bool, Failure> {
        for constraint in &self.signature.context {
            let constraint = substitute_constraint(constraint, &self.assignment);
            if is_closed(&constraint) && !self.oracle.holds(&constraint)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn is_closed(constraint: &Constraint) -> bool {
    constraint.arguments.iter().flat_map(types::variables).next().is_none()
}
