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
use critpair_oracle::Confirmation;

pub use rule::Rule;

pub fn confirm(rule: &Rule, deadline: Option<Instant>) -> Option<Confirmation> {
    let programs = std::slice::from_ref(&rule.program);
    let theorem = critpair_induction::decide(programs, programs, Property::Total, deadline).ok()?;
    let total = theorem.certificate();
    if let Proof::Witness(witness) = &total.proof {
        return can_be_built(rule, witness).then_some(Confirmation::Refuted);
    }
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
