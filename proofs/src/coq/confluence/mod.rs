//! Proofs and refutations of confluence.

mod evidence;

use critpair_certs::{self as certs, Certificate, Label, Sort, Step, notation};

use super::directory::{Claim, Library, library};
use super::names::Names;
use super::scope::{Metas, Scope, define};
use super::signature::Signature;
use super::syntax::{column, comment, list};
use crate::export::{File, Refusal};

const LIBRARY: Library = library!(
    "Confluence": "Lists", "Terms", "Rewriting", "Matching", "Unification", "CriticalPairs",
    "Newman", "StrongConfluence", "PathOrder", "KnuthBendix", "Orthogonal", "StronglyClosed",
    "NormalForms", "Tcap", "Automaton", "Reducts", "Transfer", "Evidence", "Runs", "Joins",
    "Checker";
    &[("Evidence", "Step, Valley, Peak, Runs, Status, State")]
);
const DEFINED: [&str; 6] = ["rules", "order", "pairs", "runs", "transitions", "reducts"];

/// The identifiers of a rewrite system.
struct System<'a> {
    signature: Signature<'a>,
    rules: Vec<String>,
}

pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    let Certificate { problem, claim, proof } = certificate;
    let mut names = LIBRARY.names(&DEFINED);
    let signature = Signature::new(certificate, &mut names);
    // The theorem could not say either of these, so it would be about something else.
    let mut metas = problem.rules.iter().flat_map(|rule| &rule.metas);
    if *claim != certs::Claim::Confluence || metas.any(|meta| meta.sort != Sort::Terms) {
        return Err(signature.malformed());
    }
    let rules = problem.rules.iter().map(|rule| names.global(&format!("rule_{}", rule.name)));
    let system = System { signature, rules: rules.collect() };
    let definitions = system.definitions(&mut names)?;
    let (evidence, theorem) = evidence::write(&system, &mut names)?;
    let confluent = "Critpair.Definitions.confluent Critpair.Claim.Sigma Critpair.Claim.rules";
    let claim = Claim {
        system: &definitions,
        evidence: &evidence,
        statement: &format!("{}{confluent}", if proof.refutes() { "~ " } else { "" }),
        theorem: &theorem,
    };
    Ok(claim.files(&LIBRARY))
}

impl System<'_> {
    /// Defines the signature, each rule, and `rules`.
    fn definitions(&self, names: &mut Names) -> Result<String, Refusal> {
        let problem = &self.signature.certificate.problem;
        let mut text = self.signature.definitions();
        for (rule, identifier) in problem.rules.iter().zip(&self.rules) {
            let variables = Vec::from_iter(rule.metas.iter().map(|meta| meta.name.clone()));
            let metas = Metas::named(&variables);
            let definition =
                define(&self.signature, names, (identifier, "term * term"), metas, |scope| {
                    Ok(format!("({}, {})", scope.bare(&rule.left)?, scope.bare(&rule.right)?))
                })?;
            text += &format!("\n{}\n{definition}", comment(&notation::rule(problem, rule, "->")));
        }
        let rules = column(2, self.rules.iter().cloned());
        Ok(format!("{text}\nDefinition rules : list (term * term) := {rules}.\n"))
    }

    fn step(&self, scope: &mut Scope, step: &Step) -> Result<String, Refusal> {
        let rule = match step.label {
            Label::Rule(index) => self.rules.get(index as usize),
            _ => None,
        };
        let rule = rule.ok_or_else(|| self.signature.malformed())?;
        Ok(format!("Step {rule} {} {}", list(&step.position), scope.term(&step.result)?))
    }

    /// A list with one step on each line.
    fn run(&self, scope: &mut Scope, indent: usize, steps: &[Step]) -> Result<String, Refusal> {
        let steps: Result<Vec<_>, _> = steps.iter().map(|step| self.step(scope, step)).collect();
        Ok(column(indent, steps?))
    }
}
