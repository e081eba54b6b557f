//! Certificates that are written out over one signature, and what the kernel and Coq say of them.

use critpair_certs::{
    Certificate, Claim, CriticalPair, Filter, Label, Precedence, Proof, Step, Term, Valley,
};
use critpair_syntax::Document;

use super::{Export, agrees_with_the_manual, installed};
use crate::harness::parse;

pub const A: u32 = 0;
pub const B: u32 = 1;
pub const C: u32 = 2;
pub const F: u32 = 4;
pub const G: u32 = 5;
pub const H: u32 = 6;
/// What a mark adds to a symbol.
pub const MARK: u32 = 7;

fn system(rules: &str) -> Document {
    parse(&format!("(VAR x y z) (SIG (a 0) (b 0) (c 0) (d 0) (f 1) (g 1) (h 2)) (RULES {rules})"))
}

pub fn term(text: &str) -> Term {
    system("").term(text, false).unwrap().term
}

pub fn at(position: &[u32], rule: u32, result: &str) -> Step {
    Step { label: Label::Rule(rule), position: position.into(), result: term(result) }
}

/// Steps at the root, each a rule and a result.
pub fn run(steps: &[(u32, &str)]) -> Vec<Step> {
    steps.iter().map(|&(rule, result)| at(&[], rule, result)).collect()
}

/// The overlap of the first two rules at the root.
pub fn pair(
    peak: &str,
    [outer, inner]: [&str; 2],
    valleys: &[[&[(u32, &str)]; 2]],
) -> CriticalPair {
    let [outer, inner] = run(&[(0, outer), (1, inner)]).try_into().unwrap();
    let valleys = valleys.iter().map(|[left, right]| Valley { left: run(left), right: run(right) });
    CriticalPair { names: vec![], peak: term(peak), inner, outer, valleys: valleys.collect() }
}

pub fn precedence(symbol: u32, rank: u32, filter: Filter) -> Precedence {
    Precedence { symbol, rank, weight: 0, filter }
}

pub fn claiming(rules: &str, proof: Proof) -> Certificate {
    Certificate { problem: system(rules).problem, claim: Claim::Confluence, proof }
}

/// The kernel and Coq both accept.
#[track_caller]
pub fn holds(certificate: &Certificate) {
    agrees_with_the_manual(certificate);
    let export = Export::new(certificate);
    if installed() {
        export.expect_accepted();
    }
}

/// The kernel and Coq both name `hypothesis`, and Coq names no other.
#[track_caller]
pub fn lacks_in(hypothesis: &str, certificate: &Certificate) {
    let rejection = critpair_kernel::verify(&certificate.encode()).unwrap_err().to_string();
    assert!(rejection.starts_with(&format!("[{hypothesis}]")), "{rejection}");
    if installed() {
        let name =
            if hypothesis == "step" { "each_step".into() } else { hypothesis.replace('-', "_") };
        Export::unverified(certificate).expect_rejected(&[&format!("\"[Unmet.{name}]\"")]);
    }
}
