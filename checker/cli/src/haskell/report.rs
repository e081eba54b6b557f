//! What `check` prints about the rules of a module.

use std::collections::BTreeMap;

use critpair_certs::haskell::{Lemma, Program, Property};
use critpair_certs::notation::printable;
use critpair_certs::{Certificate, Proof};
use critpair_induction::Unknown;
use critpair_proofs::text::{self, count, indent};

use super::ghc::{Agreement, Ghc};
use super::{Decision, Shown, Subject, Task, summary::summary};
use crate::arguments::Check;
use crate::console::{self, Status, shown};
use crate::{record::Record, source, store::Store};

/// How many lemmas of a proof are listed. `critpair show` has them all.
const LEMMAS: usize = 6;

/// Reports rule after rule, and keeps what the rules of one module share.
#[derive(Default)]
pub struct Reporter {
    ghc: Option<Ghc>,
    tally: BTreeMap<&'static str, usize>,
}

/// A decision, with all that is said of it.
struct Finding<'d> {
    decision: &'d Decision,
    path: Option<String>,
    witness: Option<Shown>,
    agreement: Option<Agreement>,
}

impl Reporter {
    pub fn report(
        &mut self,
        task: &Task,
        mut decisions: Vec<Decision>,
        store: &mut Store,
        arguments: &Check,
    ) -> Status {
        let (file, subject, mut status) = (&task.file, task.subject(), Status::Fine);
        let replays = decisions.iter_mut().map(|d| arguments.ghc.then(|| self.replay(task, d))?);
        let agreements: Vec<Option<Agreement>> = replays.collect();
        let (decisions, mut findings) = (&decisions, Vec::new());
        for (decision, agreement) in decisions.iter().zip(agreements) {
            let certificate = decision.outcome.as_ref().ok().map(|theorem| theorem.certificate());
            let (path, own) = certificate
                .map_or((None, Status::Unknown), |c| store.save(&source::stem(&file.path), c));
            let counts = decisions.len() == 1 || decision.property == Property::Preserves;
            status = status.max(if counts || own == Status::BadInput { own } else { Status::Fine });
            let witness =
                certificate.and_then(|c| Shown::new(c, Some((&file.module, &subject.rule))));
            let path = path.map(|path| path.to_string_lossy().into());
            findings.push(Finding { decision, path, witness, agreement });
        }
        let clashes =
            findings.iter().any(|finding| finding.witness.as_ref().is_some_and(Shown::clashes));
        let summary = (decisions.len() > 1).then(|| summary(decisions, clashes));
        let (word, line) =
            summary.unwrap_or_else(|| (findings[0].verdict(), findings[0].verdict()));
        *self.tally.entry(word).or_default() += 1;
        let json = arguments.output.is_records();
        for finding in &findings {
            let (record, details) =
                (finding.record(task, summary.map(|s| s.0)), finding.details(subject));
            let sides = printable(&format!("{} = {}", subject.rule.left, subject.rule.right));
            let details = format!("{sides}\n\n{}", details.join("\n"));
            store.journal.add((&file.path, Some(&file.module)), &record, &details, None);
            json.then(|| record.print());
        }
        if !json {
            let (place, name) = (file.place(&subject.rule), printable(&subject.rule.name));
            let is_limited = findings.iter().any(|finding| !finding.instances().is_empty());
            let limit =
                if is_limited && word != "wrong" { ", for the instances in scope" } else { "" };
            console::say(format_args!(
                "{place}: \"{name}\": {line}{limit}\n{}\n",
                indent(&body(subject, &findings))
            ));
        }
        if task.index + 1 == file.subjects.len() {
            let tally = std::mem::take(self).tally;
            (!json).then(|| console::say(closing(task, &tally)));
        }
        status
    }

    /// A refutation that GHC denies rests on a fault in the translation, and is withdrawn.
    fn replay(&mut self, task: &Task, decision: &mut Decision) -> Option<Agreement> {
        let certificate = decision.outcome.as_ref().ok()?.certificate();
        let (program, rule) = (certificate.problem.program.as_ref()?, &task.subject().rule);
        let Proof::Witness(witness) = &certificate.proof else { return None };
        let ghc = self.ghc.get_or_insert_with(|| Ghc::new(&task.file.path));
        let agreement = ghc.replay([&rule.left, &rule.right], program, decision.property, witness);
        if let Agreement::Disagrees(_) = agreement {
            let reason = "GHC denies a witness, so the translation has a fault; please report it";
            decision.outcome = Err(Unknown { reason: reason.into(), lemma: None });
        }
        Some(agreement)
    }
}

fn body(subject: &Subject, findings: &[Finding]) -> String {
    let mut lines = vec![printable(&format!("{} = {}", subject.rule.left, subject.rule.right))];
    if let Err(unsupported) = &subject.translation {
        return format!("{}\nReason: {}.", lines[0], printable(&unsupported.to_string()));
    }
    for (index, finding) in findings.iter().enumerate() {
        let (claim, path) =
            (finding.decision.property.name(), finding.path.as_deref().unwrap_or(""));
        let reused = if finding.decision.reused { " (from an earlier run)" } else { "" };
        lines.push(
            format!("{claim:12} {:8} {}{reused}", finding.verdict(), printable(path))
                .trim_end()
                .into(),
        );
        let is_twin =
            |other: &&Finding| other.witness.is_some() && other.witness == finding.witness;
        let details = match findings[..index].iter().find(is_twin) {
            Some(twin) => {
                vec![format!("by the witness against `{}`", twin.decision.property.name())]
            }
            None => finding.details(subject),
        };
        lines.extend(details.iter().map(|detail| indent(detail)));
    }
    lines.join("\n")
}

fn closing(task: &Task, tally: &BTreeMap<&str, usize>) -> String {
    let words = ["equal", "lazier", "safe", "stricter", "wrong", "proved", "refuted", "unknown"];
    let counts = words.iter().filter_map(|word| Some(format!("{} {word}", tally.get(word)?)));
    let (rules, counts) =
        (count(task.file.subjects.len(), "rule"), counts.collect::<Vec<_>>().join(", "));
    let mut lines = vec![format!("{}: {rules}: {counts}", shown(&task.file.path))];
    lines.push("The kernel accepted the certificate of each `proved` and `refuted`.".into());
    if task.properties.contains(&Property::Improvement) {
        lines.push(format!("`improvement`: {}", Property::Improvement.meaning().join("\n")));
    }
    lines.join("\n") + "\n"
}

impl Finding<'_> {
    fn verdict(&self) -> &'static str {
        self.decision.outcome.as_ref().map_or("unknown", |theorem| theorem.verdict())
    }

    fn proof(&self) -> Option<(&Program, &[Lemma])> {
        let Certificate { problem, proof, .. } = self.decision.outcome.as_ref().ok()?.certificate();
        let Proof::Induction(lemmas) = proof else { return None };
        Some((problem.program.as_ref()?, lemmas))
    }

    /// The class instances that a proof is about, if it is not about all.
    fn instances(&self) -> Vec<String> {
        let equations = self.proof().into_iter().flat_map(|proof| &proof.0.equations);
        equations
            .map(|equation| printable(&equation.instance))
            .filter(|text| !text.is_empty())
            .collect()
    }

    fn provisos(&self) -> Vec<String> {
        let proof = self.proof().filter(|_| self.decision.property == Property::Total);
        proof.map(|(program, _)| critpair_induction::provisos(program)).unwrap_or_default()
    }

    fn details(&self, subject: &Subject) -> Vec<String> {
        let (mut lines, instances) = (self.provisos(), self.instances());
        if !instances.is_empty() {
            lines.push(format!("only for the instances in scope: {}", instances.join("; ")));
        }
        let lemmas = self
            .proof()
            .map(|(program, lemmas)| text::discovered(program, lemmas))
            .unwrap_or_default();
        lines.extend(lemmas.iter().take(LEMMAS).map(|lemma| format!("lemma: {lemma}")));
        lines
            .extend((lemmas.len() > LEMMAS).then(|| format!("and {} more", lemmas.len() - LEMMAS)));
        lines.extend(self.witness.as_ref().map(Shown::text));
        lines.extend(self.agreement.as_ref().map(|agreement| match agreement {
            Agreement::Agrees => "GHC agrees.".into(),
            Agreement::Disagrees(given) => format!("GHC disagrees: {}.", printable(given)),
            Agreement::NotRun(reason) => format!("Not replayed in GHC: {}.", printable(reason)),
        }));
        if let Err(unknown) = &self.decision.outcome {
            lines.push(format!("Reason: {}.", unknown.reason));
            lines
                .extend(missing(subject, unknown).map(|lemma| format!("It got stuck at: {lemma}")));
        }
        lines
    }

    fn record(&self, task: &Task, summary: Option<&'static str>) -> Record {
        let (Decision { property, outcome, time, reused }, subject) =
            (self.decision, task.subject());
        let record = match outcome {
            Ok(theorem) => Record::of_theorem(&task.file.path, String::new(), theorem, *time),
            Err(unknown) => Record {
                claim: Some(property.name()),
                name: Some(subject.rule.name.clone()),
                reason: Some(unknown.reason.clone()),
                suggestions: missing(subject, unknown).into_iter().collect(),
                ..Record::new(&task.file.path, "unknown", *time)
            },
        };
        let (ghc, ghc_reason) = match &self.agreement {
            Some(Agreement::Agrees) => (Some("agrees"), None),
            Some(Agreement::Disagrees(given)) => (Some("disagrees"), Some(given.clone())),
            Some(Agreement::NotRun(reason)) => (Some("not-run"), Some(reason.clone())),
            None => (None, None),
        };
        Record {
            certificate: self.path.clone(),
            witness: self.witness.as_ref().map(Shown::fields),
            line: Some(subject.rule.line),
            summary,
            reused: *reused,
            instances: self.instances(),
            provisos: self.provisos(),
            warnings: subject.warnings.clone(),
            ghc,
            ghc_reason,
            ..record
        }
    }
}

/// The lemma that the search could not prove.
fn missing(subject: &Subject, unknown: &Unknown) -> Option<String> {
    let program = subject.translation.as_ref().ok()?.general.last()?;
    Some(text::statement(program, unknown.lemma.as_ref()?))
}
