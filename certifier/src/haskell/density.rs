//! **By the density theorem** (Berger, APAL 60(2), 1993), an equation `l = r` that holds of total
//! values gives `l ⊑ r` for all values. What `l` yields, it yields on finite parts of the values,
//! and so on all their total completions. Then `r` yields it on all of those, and so on the parts.
//! That needs:
//!
//! - *completable*: each variable is data, or a function from data to data, and each type in it has
//!   a total value. No symbol is unknown;
//! - *persistent*: no premise says that a term is undefined; and
//! - *least-strict*: `r` is data, made of constructors, closed terms, and variables in whose type
//!   nothing has a lone constructor.

use std::collections::BTreeSet;

use critpair_certs::haskell::Meaning;

use super::term::{Head, Term, UNDEFINED};
use super::{goal::Goal, has, language::Language};
use crate::rejection::{Result, all, any, require};

pub fn check(language: &Language, lemma: &Goal) -> Result<()> {
    language.spend(language.symbols.len())?;
    let known = !has(language, &Meaning::Unknown);
    let completes = all(&lemma.scope, |&variable| completable(language, variable))?;
    require(known && completes, "completable", "a partial value may lie below no total one")?;
    let persists = lemma.facts.iter().all(|fact| fact.2 != UNDEFINED);
    require(persists, "persistent", "a premise fails of total values")?;
    let [_, right] = lemma.sides;
    let is_least = is_data(language, lemma.of)? && least_strict(language, right)?;
    require(is_least, "least-strict", "the right side may be stricter than it has to be")
}

fn completable(language: &Language, variable: Term) -> Result<bool> {
    let Head::Variable { mut of, .. } = language.parts(variable)?.0 else { return Ok(false) };
    let mut parts = Vec::new();
    while let Some((argument, result)) = language.arrow(of)? {
        parts.push(argument);
        of = result;
    }
    all(parts.into_iter().chain([of]), |of| Ok(is_data(language, of)? && inhabited(language, of)?))
}

fn is_data(language: &Language, of: u32) -> Result<bool> {
    all(language.reachable(of)?, |part| Ok(language.arrow(part)?.is_none()))
}

/// Whether each type in `of` has a finite, fully defined value.
fn inhabited(language: &Language, of: u32) -> Result<bool> {
    let mut empty: BTreeSet<u32> = language.reachable(of)?;
    loop {
        let before = empty.clone();
        for &of in &before {
            let is_built = |&constructor: &u32| {
                let fields = &language.symbol(constructor)?.parameters;
                language.spend(fields.len()).map(|()| !fields.iter().any(|f| before.contains(f)))
            };
            if language.constructors(of)?.map_or(Ok(true), |all| any(all, is_built))? {
                empty.remove(&of);
            }
        }
        if empty == before {
            return Ok(empty.is_empty());
        }
    }
}

fn least_strict(language: &Language, term: Term) -> Result<bool> {
    match language.parts(term)? {
        _ if language.is_closed(term)? => Ok(true),
        (Head::Variable { of, .. }, arguments) if arguments.is_empty() => {
            let branches = |part| Ok(language.constructors(part)?.is_none_or(|all| all.len() > 1));
            all(language.reachable(of)?, branches)
        }
        (_, fields) => Ok(language.form(term)?.is_some()
            && all(fields.iter(), |&field| least_strict(language, field))?),
    }
}
