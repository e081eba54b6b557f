//! **Numbers are totally ordered**, and a test that has a result has defined operands. So a goal
//! holds if the facts about `==` and `<=`, with the order of the literals, are
//!
//! - *decisive*: they put a term below itself, or make two terms equal that they tell apart; or they
//!   make the goal's sides equal, and steps do not count.

use std::collections::BTreeSet;

use critpair_certs::haskell::{Meaning, Primitive, Relation};

use super::term::{Head, Term};
use super::{goal::Goal, language::Language};
use crate::rejection::{Result, require};

pub fn check(language: &Language, goal: &Goal) -> Result<()> {
    let (mut at_most, mut apart) = (BTreeSet::new(), Vec::new());
    for &(_, test, value) in &goal.facts {
        let (Head::Symbol(symbol), operands) = language.parts(test)? else { continue };
        let (Meaning::Primitive(operation), &[a, b]) =
            (&language.symbol(symbol)?.meaning, &*operands)
        else {
            continue;
        };
        match (operation, language.form(value)?) {
            (Primitive::Equal, Some(1)) => at_most.extend([(a, b), (b, a)]),
            (Primitive::Equal, Some(0)) => apart.push((a, b)),
            (Primitive::AtMost, Some(1)) => at_most.extend([(a, b)]),
            (Primitive::AtMost, Some(0)) => {
                at_most.insert((b, a));
                apart.push((a, b));
            }
            _ => {}
        }
    }
    let terms: BTreeSet<Term> = at_most.iter().chain(&apart).flat_map(|&(a, b)| [a, b]).collect();
    language.spend(terms.len().saturating_pow(3).saturating_mul(4))?;
    let pairs = || terms.iter().flat_map(|&a| terms.iter().map(move |&b| (a, b)));
    for (a, b) in pairs() {
        match (language.parts(a)?.0, language.parts(b)?.0) {
            (Head::Literal(_, low), Head::Literal(_, high)) if low < high => apart.push((a, b)),
            _ if a == b => {}
            _ => continue,
        }
        at_most.insert((a, b));
    }
    for &middle in &terms {
        for (a, b) in pairs() {
            if at_most.contains(&(a, middle)) && at_most.contains(&(middle, b)) {
                at_most.insert((a, b));
            }
        }
    }
    let equal = |(a, b): (Term, Term)| at_most.contains(&(a, b)) && at_most.contains(&(b, a));
    let shown =
        matches!(goal.relation, Relation::Equal | Relation::Below) && equal(goal.sides.into());
    require(
        shown || apart.into_iter().any(equal),
        "decisive",
        "the order of numbers leaves it open",
    )
}
