//! Proofs and refutations of confluence and termination, for first-order rules.

mod divergence;
mod stages;
mod termination;
mod text;

use critpair_certs::{self as certs, Certificate, Label, Proof, Sort, Status, Step, notation};

use super::directory::{Claim, Library, library};
use super::names::Names;
use super::scope::{Metas, Scope, define};
use super::signature::Signature;
use super::syntax::{column, comment, list};
use crate::export::{File, Refusal};
use text::Text;

const LIBRARY: Library = library!(
    "Confluence": "Lists", "Terms", "Rewriting", "Matching", "Unification", "CriticalPairs",
    "Newman", "StrongConfluence", "KnuthBendix", "Orthogonal", "StronglyClosed", "Redundant",
    "Sorting", "Ordered", "OrderedPairs", "Decreasing", "ParallelPairs", "Labelling", "PairSystem",
    "NormalForms", "Tcap", "Automaton", "Approximation", "Reducts", "Transfer", "Evidence", "Runs",
    "Joins", "Unmet", "Stages", "Checker";
    "Termination": "Relative", "Lexicographic", "PathOrder", "Linear", "ReductionPair", "Filtering",
    "Matrices", "Subterms", "DependencyPairs", "DependencyGraph", "SubtermCriterion", "Collection",
    "UsableRules", "Methods", "Loops";
    [
        ("Evidence", "Step, Valley, Peak, Peaks, Runs, State"),
        ("Evidence", "Status, Keep, Collapse, Linear, PathOrder, WeightOrder, Matrices"),
        ("Evidence", "Terminates, Remove, Cut, Subterm, Reduction, Loop"),
        ("Evidence", "Redundant, Orthogonal, StronglyClosed, KnuthBendix"),
        ("Evidence", "Ordered, Labelling, PairSystem"),
    ]
);
const DEFINED: [&str; 2] = ["rules", "weak_rules"];
const STEP: &str = "A step has its rule, the path to its redex and its result.";

/// The identifiers of a rewrite system.
#[derive(Clone)]
struct System<'a> {
    signature: &'a Signature<'a>,
    rules: Vec<String>,
}

pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    let Certificate { problem, claim, proof } = certificate;
    let mut names = LIBRARY.names(&DEFINED);
    let signature = Signature::new(certificate, &mut names);
    let (property, strict) = match *claim {
        certs::Claim::Confluence => ("confluent", None),
        certs::Claim::Termination => ("terminating", None),
        certs::Claim::RelativeTermination(count) => ("terminating_relative", Some(count as usize)),
        _ => return Err(signature.malformed()),
    };
    // The theorem could not say this, so it would be about something else.
    if problem.rules.iter().flat_map(|rule| &rule.metas).any(|meta| meta.sort != Sort::Terms) {
        return Err(signature.malformed());
    }
    let rules = problem.rules.iter().map(|rule| names.global(&format!("rule_{}", rule.name)));
    let system = System { signature: &signature, rules: rules.collect() };
    let definitions = system.definitions(&mut names, strict)?;
    let mut text = Text::new(&signature, names);
    let (theorem, arguments) = system.evidence(&mut text)?;
    let negation = if proof.refutes() { "~ " } else { "" };
    let weak = if strict.is_some() { " Critpair.Claim.weak_rules" } else { "" };
    let claim = Claim {
        system: &definitions,
        evidence: &text.written,
        statement: &format!(
            "{negation}Critpair.Definitions.{property} Critpair.Claim.Sigma Critpair.Claim.rules{weak}"
        ),
        theorem: &format!("Checker.by_{theorem} Sigma rules {arguments}"),
    };
    Ok(claim.files(&LIBRARY))
}

impl System<'_> {
    /// Defines the signature, each rule, and `rules`. Those after the `strict` ones are `weak_rules`.
    fn definitions(&self, names: &mut Names, strict: Option<usize>) -> Result<String, Refusal> {
        let problem = &self.signature.certificate.problem;
        let mut text = self.signature.definitions();
        for (rule, identifier) in problem.rules.iter().zip(&self.rules) {
            let variables = Vec::from_iter(rule.metas.iter().map(|meta| meta.name.clone()));
            let (head, metas) = ((identifier.as_str(), "term * term"), Metas::named(&variables));
            let sides = |scope: &mut Scope| text::rule(scope, [&rule.left, &rule.right]);
            let definition = define(self.signature, names, head, metas, sides)?;
            text += &format!("\n{}\n{definition}", comment(&notation::rule(problem, rule, "->")));
        }
        let (rules, weak) = self.rules.split_at(strict.unwrap_or(usize::MAX).min(self.rules.len()));
        for (name, rules) in DEFINED.into_iter().zip([Some(rules), strict.and(Some(weak))]) {
            let Some(rules) = rules else { continue };
            let rules = column(2, rules.iter().cloned());
            text += &format!("\nDefinition {name} : list (term * term) := {rules}.\n");
        }
        Ok(text)
    }

    /// Defines the evidence, and returns the method's theorem in `Checker.v` and its arguments.
    fn evidence(&self, text: &mut Text) -> Result<(&'static str, String), Refusal> {
        use certs::Claim::{Confluence, RelativeTermination, Termination};
        let Certificate { claim, proof, .. } = self.signature.certificate;
        Ok(match (claim, proof) {
            (Confluence, Proof::KnuthBendix { order, pairs }) => {
                let order = self.path_order(text, order)?;
                ("knuth_bendix", format!("{order} {}", self.pairs(text, pairs)?))
            }
            (Confluence, Proof::Orthogonal) => ("orthogonality", String::new()),
            (Confluence, Proof::StronglyClosed(pairs)) => {
                ("strongly_closed_pairs", self.pairs(text, pairs)?)
            }
            (Confluence, Proof::Stages(stages)) => ("stages", self.stages(text, stages)?),
            (Confluence, Proof::Divergence(proof)) => self.divergence(text, proof)?,
            (Termination, Proof::Termination(proof)) => {
                ("termination", self.termination(text, proof)?)
            }
            (Termination, Proof::Loop(proof)) => ("loop", self.looping(text, proof)?),
            (RelativeTermination(_), Proof::Termination(proof)) => {
                ("relative_termination", format!("weak_rules {}", self.termination(text, proof)?))
            }
            (RelativeTermination(_), Proof::Loop(proof)) => {
                ("relative_loop", format!("weak_rules {}", self.looping(text, proof)?))
            }
            _ => return Err(self.signature.malformed()),
        })
    }

    fn path_order(&self, text: &mut Text, order: &[Status]) -> Result<String, Refusal> {
        let status = |(symbol, Status { rank, arguments }): (u32, &Status)| {
            let (arity, name) =
                self.symbol(symbol, false).ok_or_else(|| self.signature.malformed())?;
            Ok(format!("Status {symbol} {arity} {rank} 0 (Keep {}) {name}", list(arguments)))
        };
        let statuses = (0..).zip(order).map(status).collect::<Result<Vec<_>, Refusal>>()?;
        text.remark(termination::STATUS);
        Ok(text.plain("order", "list Evidence.status", &column(2, statuses)))
    }

    /// Other rules over the same signature.
    fn with(&self, rules: Vec<String>) -> Self {
        Self { signature: self.signature, rules }
    }

    fn rule(&self, index: u32) -> Result<&str, Refusal> {
        self.rules.get(index as usize).map(String::as_str).ok_or_else(|| self.signature.malformed())
    }

    fn step(&self, scope: &mut Scope, step: &Step) -> Result<String, Refusal> {
        let Label::Rule(index) = step.label else { return Err(self.signature.malformed()) };
        let (rule, result) = (self.rule(index)?, scope.term(&step.result)?);
        Ok(format!("Step {rule} {} {result}", list(&step.position)))
    }

    /// A list with one step on each line.
    fn run(&self, scope: &mut Scope, indent: usize, steps: &[Step]) -> Result<String, Refusal> {
        let steps: Result<Vec<_>, _> = steps.iter().map(|step| self.step(scope, step)).collect();
        Ok(column(indent, steps?))
    }
}
