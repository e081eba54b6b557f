//! The JSON fields of `strict`. Its text is made from them too, so that both say the same.

use std::collections::BTreeMap;
use std::time::Duration;

use critpair_oracle::{Construct, Export, Site};
use critpair_repair::Answer;
use critpair_strictness::{Finding, Report};
use serde::Serialize;

use super::{Archive, Repair, Workspace};
use crate::record::Record;

/// `docs/strictness.md` lists the fields. Programs rely on them, so only ever add one.
#[derive(Default, Serialize)]
pub struct Details {
    #[serde(rename = "type", skip_serializing_if = "String::is_empty")]
    pub instance: String,
    pub inputs: usize,
    pub evidence: &'static str,
    #[serde(flatten)]
    pub test: Option<Test>,
    #[serde(flatten)]
    pub comparison: Option<Compared>,
}

#[derive(Serialize)]
pub struct Test {
    pub costly: bool,
    pub exhausted: usize,
    pub allowed: usize,
    pub abstractions: Vec<String>,
    pub findings: Vec<Found>,
}

#[derive(Serialize)]
pub struct Compared {
    pub old: String,
    pub new: String,
    pub differences: Vec<BTreeMap<&'static str, String>>,
    pub claims: Vec<Claim>,
}

#[derive(Serialize)]
pub struct Found {
    pub verdict: &'static str,
    pub evidence: &'static str,
    pub costly: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    pub examples: Vec<BTreeMap<&'static str, String>>,
    pub sites: Vec<Place>,
    pub certificates: Vec<String>,
    pub repair: Option<Repaired>,
}

#[derive(Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub construct: &'static str,
    pub text: String,
}

#[derive(Serialize)]
pub struct Repaired {
    pub description: String,
    pub diff: String,
    pub result: String,
    pub claims: Vec<Claim>,
}

/// A claim about the rule `old = new`.
#[derive(Serialize)]
pub struct Claim {
    pub claim: &'static str,
    pub verdict: &'static str,
    pub certificate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

pub fn evidence(is_certified: bool) -> &'static str {
    if is_certified { "certified" } else { "tested" }
}

pub fn of_report(
    workspace: &Workspace,
    subject: &Export,
    report: &Report,
    repairs: &[Option<Repair>],
    archive: &mut Archive,
) -> Record {
    let found = report.findings.iter().enumerate().map(|(index, finding)| {
        Found::new(workspace, finding, repairs.get(index).and_then(Option::as_ref), archive)
    });
    let (findings, cost): (Vec<Found>, _) = (found.collect(), report.cost());
    let first = findings.first();
    Record {
        claim: Some("strictness"),
        name: Some(subject.expression.clone()),
        line: subject.line,
        certificate: first.and_then(|found| found.certificates.first().cloned()),
        witness: first.map(|found| found.examples[0].clone()),
        reason: report.doubt.clone().or(cost.map(String::from)),
        strictness: Some(Details {
            instance: report.instance.clone(),
            inputs: report.inputs,
            evidence: first.map_or(evidence(false), |found| found.evidence),
            comparison: None,
            test: Some(Test {
                costly: cost.is_some(),
                exhausted: report.exhausted,
                allowed: report.allowed,
                abstractions: report.abstractions.clone(),
                findings,
            }),
        }),
        ..Record::new(workspace.file(), report.verdict().name(), Duration::ZERO)
    }
}

impl Found {
    fn new(
        workspace: &Workspace,
        finding: &Finding,
        repair: Option<&Repair>,
        archive: &mut Archive,
    ) -> Self {
        let examples = finding.examples.iter().map(|example| {
            let all = [&example.input, &example.current, &example.proposed].map(String::clone);
            ["input", "current", "proposed"].into_iter().zip(all).collect()
        });
        let certificates = finding.certificates.iter().flat_map(|both| both.iter());
        Self {
            verdict: if finding.is_sequential { "too-strict" } else { "non-sequential" },
            evidence: evidence(finding.certificates.is_some()),
            costly: finding.cost.is_some(),
            reason: finding.cost,
            examples: examples.collect(),
            sites: finding.sites.iter().map(Place::new).collect(),
            certificates: certificates.filter_map(|one| archive.save(workspace, one)).collect(),
            repair: repair.map(|Repair { candidate, progress, relation }| Repaired {
                description: candidate.description.clone(),
                diff: candidate.diff.clone(),
                result: progress.result.clone(),
                claims: claims(workspace, relation, archive),
            }),
        }
    }
}

impl Place {
    fn new(site: &Site) -> Self {
        let construct = match site.construct {
            Construct::Pattern => "pattern",
            Construct::Bang => "bang",
            Construct::Condition => "condition",
            Construct::Seq => "seq",
            Construct::StrictField => "strict-field",
            Construct::Call => "call",
        };
        let (file, text) = (site.file.to_string_lossy().into(), site.text.clone());
        Self { file, line: site.line, column: site.column, construct, text }
    }
}

/// `total`, `preserves` and `reflects`.
pub fn claims(
    workspace: &Workspace,
    relation: &Result<critpair_repair::Relation, String>,
    archive: &mut Archive,
) -> Vec<Claim> {
    let answers = match relation.clone() {
        Ok(relation) => [relation.total, relation.preserves, relation.reflects],
        Err(why) => [(); 3].map(|()| Answer::Open(why.clone())),
    };
    let claim = |(claim, answer)| {
        let (verdict, certificate, reason) = match answer {
            Answer::Proved(certificate) => ("proved", archive.save(workspace, &certificate), None),
            Answer::Refuted(certificate) => {
                ("refuted", archive.save(workspace, &certificate), None)
            }
            Answer::Open(why) => ("unknown", None, Some(why)),
        };
        Claim { claim, verdict, certificate, reason }
    };
    ["total", "preserves", "reflects"].into_iter().zip(answers).map(claim).collect()
}
