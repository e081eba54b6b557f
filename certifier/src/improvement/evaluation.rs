//! Confluence and termination of evaluation, on closed terms.
//!
//! **Theorem** (Newman, Annals of Mathematics 43(2), 1942). Evaluation is confluent if two distinct
//! reducts of a term meet in exactly one step each (*diamond*).
//!
//! **By the definitions**, it is not if a *closed* term has reducts in two disjoint sets that no
//! step leaves. It does not terminate if a term evaluates to an instance of itself in an evaluation
//! context (*loop*), and has a closed instance.

use std::collections::BTreeSet;

use critpair_certs::{self as certs, Divergence, Loop, Proof, Question, Separation};

use super::cases::Cases;
use super::counterexample::Runs;
use super::language::Language;
use super::{diamond, grammar};
use crate::clause::follow;
use crate::rejection::{Result, all, reject, require};
use crate::term::{Term, Terms};

pub fn check(terms: &Terms, question: Question, proof: &Proof) -> Result<()> {
    match (question, proof) {
        (Question::Confluence, Proof::Diamond(proof)) if proof.lemmas.is_empty() => {
            let language = Language::new(terms, None, &[], &proof.inclusions)?;
            grammar::inclusions(&language)?;
            diamond::diamond(&Cases::check(&language, &proof.cases)?)
        }
        (Question::Confluence, Proof::Divergence(proof)) => {
            diverges(&Language::new(terms, None, &[], &[])?, proof)
        }
        (Question::Termination, Proof::Loop(proof)) => {
            loops(&Language::new(terms, None, &[], &[])?, proof)
        }
        _ => Err(reject("claim", "the proof is not about this claim")),
    }
}

fn diverges(language: &Language, proof: &Divergence) -> Result<()> {
    let (terms, mut runs) = (language.terms, Runs::new(language));
    let peak = terms.read(&proof.peak)?;
    let [s, t] = [&proof.left, &proof.right]
        .map(|steps| follow(peak, steps, |term, step| runs.known.evaluate(term, step)));
    let read = |set: &[certs::Term]| -> Result<BTreeSet<Term>> {
        set.iter().map(|term| terms.read(term)).collect()
    };
    let (s, t) = (s?, t?);
    let [first, second] = match &proof.separation {
        Separation::Reducts([first, second]) => [read(first)?, read(second)?],
        _ => [[s].into(), [t].into()],
    };
    let ground = all(first.iter().chain(&second).chain([&peak]), |&term| terms.is_ground(term))?;
    require(ground, "closed", "the counterexample has a metavariable")?;
    for set in [&first, &second] {
        let is_normal = proof.separation == Separation::NormalForms;
        let allowed = if is_normal { &BTreeSet::new() } else { set };
        let stays = all(set, |&member| Ok(runs.reducts(member)?.is_subset(allowed)))?;
        require(stays, if is_normal { "normal-forms" } else { "closed" }, "a step leaves the set")?;
    }
    let apart = first.contains(&s) && second.contains(&t) && first.is_disjoint(&second);
    require(apart, "separating", "the sets do not keep the terms apart")
}

/// The steps are checked for all closed instances, so they can be repeated.
fn loops(language: &Language, proof: &Loop) -> Result<()> {
    let (terms, known) = (language.terms, Runs::new(language).known);
    let start = terms.read(&proof.start)?;
    let has_constant = terms.problem.signature.iter().any(|symbol| symbol.binders.is_empty());
    let is_plain = terms.counts(start)?.keys().all(|&(_, arity)| arity == 0 && has_constant);
    require(is_plain, "closed", "the term is not known to have a closed instance")?;
    let last = follow(start, &proof.steps, |term, step| known.evaluate(term, step))?;
    let (part, _) = terms.subterm(last, &proof.position)?;
    let returns = !proof.steps.is_empty()
        && terms.scope(part)? == 0
        && known.is_evaluation_position(last, &proof.position)?
        && terms.matches(&[(start, part)])?;
    require(returns, "loop", "no instance of the term comes back in an evaluation context")
}
