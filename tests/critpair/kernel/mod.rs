//! For each hypothesis in `docs/theory.md`, a certificate in which it alone fails.
//! Those about improvement are also exported without the kernel, and Coq has to agree with it.

mod binders;
mod confluence;
mod criteria;
mod evaluation;
mod general;
mod improvement;
mod patterns;
mod properties;
mod termination;

use critpair_certs::{Certificate, Claim, Label, Proof, Status, Step, Term};
use critpair_syntax::Document;

use crate::coq::{Export, installed};
use crate::harness::parse;

/// A system, for which certificates are written out in the tests.
struct System(Document);

impl System {
    fn new(text: &str) -> Self {
        Self(parse(text))
    }

    /// Its metavariables are numbered in order of first occurrence.
    fn term(&self, text: &str) -> Term {
        self.0.term(text, false).unwrap().term
    }

    fn step(&self, label: Label, position: &[u32], result: &str) -> Step {
        Step { label, position: position.into(), result: self.term(result) }
    }

    fn claiming(&self, proof: Proof) -> Certificate {
        Certificate { problem: self.0.problem.clone(), claim: self.0.claims[0], proof }
    }
}

/// Symbols rank in order of first occurrence, the first highest.
fn order(system: &System) -> Vec<Status> {
    let status = |(index, symbol): (u32, &critpair_certs::Symbol)| Status {
        rank: 99 - index,
        arguments: (0..symbol.binders.len() as u32).collect(),
    };
    (0..).zip(&system.0.problem.signature).map(status).collect()
}

#[track_caller]
fn rejected(certificate: &Certificate, reason: &str) {
    let outcome = critpair_kernel::verify(&certificate.encode());
    assert_eq!(
        outcome.map(|theorem| theorem.verdict()).map_err(|r| r.to_string()),
        Err(reason.into())
    );
    if let Some(fault) = name_in_coq(reason).filter(|_| goes_to_coq(certificate)) {
        Export::unverified(certificate).expect_rejected(&[&format!("[Checker.{fault}]")]);
    }
}

#[track_caller]
fn accepted(certificate: &Certificate) {
    critpair_kernel::verify(&certificate.encode()).unwrap();
    if goes_to_coq(certificate) {
        Export::unverified(certificate).expect_accepted();
    }
}

fn goes_to_coq(certificate: &Certificate) -> bool {
    matches!(certificate.claim, Claim::Improvement(_)) && installed()
}

/// Coq has no limits or format, and is not given a fork's labels, a shape or an ending.
fn name_in_coq(reason: &str) -> Option<String> {
    let (hypothesis, message) = reason.strip_prefix('[')?.split_once("] ")?;
    let name = match hypothesis {
        "values" | "unambiguous" | "classes" => "classes_kept",
        "fillers" => "contexts",
        "closed" => "closed_step",
        "left-linear" | "substitution" | "contexts" | "coherence" | "values-inert" | "diamond"
        | "inclusion" | "cost" | "join" | "split" | "induction" | "unique" | "worse" => hypothesis,
        _ => return None,
    };
    let case = message.strip_prefix("case ").and_then(|rest| rest.split_once(':'));
    Some(case.map_or(name.replace('-', "_"), |(number, _)| format!("case_number {number}")))
}
