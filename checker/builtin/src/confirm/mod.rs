//! Has the kernel check a proposal.
//!
//! For a term `t` with the hole `x`, the rule is `Agrees = test t`, where `test` looks at
//! each constructor and literal of the proposal. If the rule holds for total `x`, then `t` always
//! has those. If it is not preserving for `x = undefined`, then `t` lacks one as it stands.

mod finite;
mod prune;
mod rule;

use std::time::Instant;

use critpair_certs::haskell::{Head, Meaning, Property, Witness};
use critpair_certs::{Certificate, Claim, Proof};
use critpair_induction::decide;
use critpair_oracle::Confirmation;

pub use rule::Rule;

/// Most proposals have passed many tests, so the proof is sought first. That search soon gives up
/// on one that is plainly false, and leaves a fifth of the time for a witness in any case.
pub fn confirm(rule: &Rule, deadline: Option<Instant>) -> Option<Confirmation> {
    let programs = std::slice::from_ref(&rule.program);
    let sooner = deadline.map(|end| end - end.saturating_duration_since(Instant::now()) / 5);
    let Ok(theorem) = decide(programs, &[], Property::Total, sooner) else {
        let theorem = decide(&[], programs, Property::Total, deadline).ok()?;
        let Proof::Witness(witness) = &theorem.certificate().proof else { return None };
        return can_be_built(rule, witness).then_some(Confirmation::Refuted);
    };
    let total = theorem.certificate();
    let witness = Witness {
        equation: 0,
        functions: Vec::new(),
        arguments: vec![Head::Undefined.into()],
        path: Vec::new(),
        lemmas: Vec::new(),
    };
    let (claim, proof) = (Claim::Haskell(Property::Preserves), Proof::Witness(witness));
    let preserves = Certificate { problem: total.problem.clone(), claim, proof };
    critpair_kernel::verify(&preserves.encode()).ok()?;
    Some(Confirmation::Certified(Box::new([total.clone(), preserves])))
}

/// Whether a witness neither applies nor matches a constructor of an abstract type.
fn can_be_built(rule: &Rule, witness: &Witness) -> bool {
    let matches_hidden = witness.functions.iter().any(|function| {
        matches!(function.meaning, Meaning::Match { argument, .. }
            if rule.hidden.contains(&function.parameters[argument as usize]))
    });
    let bodies = witness.functions.iter().flat_map(|function| function.meaning.terms());
    let applies_hidden = bodies.chain(&witness.arguments).flat_map(|term| &term.0).any(|node| {
        let Head::Symbol(index) = node.0 else { return false };
        rule.program.symbols.get(index as usize).is_some_and(|s| rule.hidden.contains(&s.result))
    });
    !matches_hidden && !applies_hidden
}
