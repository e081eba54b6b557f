//! **`Int` and `Integer` are commutative rings**, and `+`, `-` and `*` are strict. So two sides are
//! equal if
//!
//! - *polynomial*: they multiply out to the same sum of products of their other subterms, the factors;
//!   and each factor that only one side has is total. A side that only has to lie below may have more.
//!
//! Coefficients are exact, so the same holds modulo 2⁶⁴. An `Int` that is taken to `Integer` and
//! back is itself.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::haskell::{Meaning, Number, Primitive, Relation, Symbol};

use super::term::{Head, Term};
use super::{goal::Goal, language::Language};
use crate::rejection::{Result, reject, require};

/// For each sorted product of factors, its coefficient.
type Polynomial = BTreeMap<Vec<Term>, i128>;

/// The factors that have to be total, in the order in which they occur.
pub fn check(language: &Language, goal: &Goal) -> Result<Vec<Term>> {
    let compares = matches!(goal.relation, Relation::Equal | Relation::Below);
    require(
        compares && language.number(goal.of)?.is_some(),
        "inference",
        "the sides are no numbers",
    )?;
    let ([left, right], mut lefts, mut rights) = (goal.sides, Vec::new(), Vec::new());
    let same = expand(language, left, &mut lefts)? == expand(language, right, &mut rights)?;
    require(same, "polynomial", "the sides multiply out to different sums")?;
    let (in_left, in_right) = (BTreeSet::from_iter(&lefts), BTreeSet::from_iter(&rights));
    let lost = lefts.iter().filter(|f| goal.relation == Relation::Equal && !in_right.contains(f));
    Ok(lost.chain(rights.iter().filter(|factor| !in_left.contains(factor))).copied().collect())
}

/// If `term` is a conversion: the type of its operand, the operand, and the type of its result.
fn conversion(language: &Language, term: Term) -> Result<Option<(u32, Term, u32)>> {
    let (Head::Symbol(index), arguments) = language.parts(term)? else { return Ok(None) };
    let Symbol { meaning, parameters, result, .. } = language.symbol(index)?;
    Ok(match (meaning, &parameters[..], &*arguments) {
        (Meaning::Primitive(Primitive::Convert), &[from], &[operand]) => {
            Some((from, operand, *result))
        }
        _ => None,
    })
}

fn expand(language: &Language, term: Term, factors: &mut Vec<Term>) -> Result<Polynomial> {
    if let Some((middle, wide, to)) = conversion(language, term)?
        && let Some((from, original, _)) = conversion(language, wide)?
        && from == to
        && [language.number(from)?, language.number(middle)?]
            == [Number::Int, Number::Integer].map(Some)
    {
        return expand(language, original, factors);
    }
    let (head, arguments) = language.parts(term)?;
    let meaning =
        if let Head::Symbol(s) = head { Some(&language.symbol(s)?.meaning) } else { None };
    let summands: Vec<(Vec<Term>, Option<i128>)> = match (head, meaning, &*arguments) {
        (Head::Literal(_, value), ..) => vec![(Vec::new(), Some(value.into()))],
        (_, Some(Meaning::Primitive(p @ (Primitive::Add | Primitive::Subtract))), &[a, b]) => {
            let (a, b) = (expand(language, a, factors)?, expand(language, b, factors)?);
            let sign = if *p == Primitive::Add { 1 } else { -1 };
            let second = b.into_iter().map(|(product, times)| (product, times.checked_mul(sign)));
            a.into_iter().map(|(product, times)| (product, Some(times))).chain(second).collect()
        }
        (_, Some(Meaning::Primitive(Primitive::Multiply)), &[a, b]) => {
            let (a, b) = (expand(language, a, factors)?, expand(language, b, factors)?);
            let mut products = Vec::new();
            for ((p, m), (q, n)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
                language.spend(16 + p.len() + q.len())?;
                products.push(([&p[..], q].concat(), m.checked_mul(*n)));
            }
            products
        }
        _ => {
            factors.push(term);
            vec![(vec![term], Some(1))]
        }
    };
    let mut sum = Polynomial::new();
    for (mut product, times) in summands {
        language.spend(16 + product.len())?;
        product.sort_unstable();
        let entry = sum.entry(product).or_default();
        let added = times.and_then(|times| entry.checked_add(times));
        *entry = added.ok_or_else(|| reject("limit", "a coefficient is too large"))?;
    }
    sum.retain(|_, times| *times != 0);
    Ok(sum)
}
