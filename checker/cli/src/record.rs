//! One line of `--json` output.

use std::{collections::BTreeMap, path::Path, time::Duration};

use critpair_certs::{Proof, notation};
use critpair_kernel::Theorem;
use critpair_proofs::text;
use serde::Serialize;

use crate::strict::Details;
use crate::test::Summary;
use crate::{annotation, console};

/// `docs/commands.md` lists the fields. Programs rely on them, so only ever add one.
#[derive(Default, Serialize)]
pub struct Record {
    pub file: String,
    pub claim: Option<&'static str>,
    pub name: Option<String>,
    pub verdict: &'static str,
    pub certificate: Option<String>,
    pub seconds: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critical_pairs: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lemmas: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<BTreeMap<&'static str, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statement: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hypotheses: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub instances: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub provisos: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ghc: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ghc_reason: Option<String>,
    #[serde(flatten)]
    pub testing: Option<Summary>,
    #[serde(flatten)]
    pub strictness: Option<Details>,
}

impl Record {
    pub fn new(file: &Path, verdict: &'static str, time: Duration) -> Self {
        let seconds = time.as_micros() as f64 / 1e6;
        Self { file: file.to_string_lossy().into(), verdict, seconds, ..Self::default() }
    }

    /// The record of an accepted certificate. A claim about a whole system is named `stem`.
    pub fn of_theorem(file: &Path, stem: String, theorem: &Theorem, time: Duration) -> Self {
        let certificate = theorem.certificate();
        let (problem, proof) = (&certificate.problem, &certificate.proof);
        let lemmas = match (proof, &problem.program) {
            (Proof::Coherence(proof), _) => {
                proof.lemmas.iter().map(|l| notation::rule_with_sorts(problem, l, "=>")).collect()
            }
            (Proof::Induction(lemmas), Some(program)) => text::discovered(program, lemmas),
            _ => Vec::new(),
        };
        Self {
            claim: Some(certificate.claim.kind()),
            name: Some(certificate.claim.rule_name(problem).map_or(stem, String::from)),
            method: Some(text::method(proof)),
            stages: text::criteria(proof),
            critical_pairs: text::critical_pairs(proof),
            lemmas,
            witness: text::witness(certificate).map(BTreeMap::from),
            ..Self::new(file, theorem.verdict(), time)
        }
    }

    pub fn print(&self) {
        match annotation::is_wanted() {
            // A rejection is annotated as the complaint that goes with it.
            true if self.verdict == "rejected" => {}
            true => console::say(annotation::of_record(self)),
            false => console::say(serde_json::to_string(self).expect("a record is plain data")),
        }
    }
}
