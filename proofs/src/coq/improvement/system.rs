//! The language and the claimed rule, which a reader has to trust.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{Certificate, Label, Observation, Production, Rule, Sort, Term, notation};

use crate::coq::names::Names;
use crate::coq::scope::{Metas, define, occurrences};
use crate::coq::signature::Signature;
use crate::coq::syntax::{column, comment, list};
use crate::export::Refusal;

/// The identifiers of a language, and of the rules that a proof may use.
pub struct System<'a> {
    pub signature: Signature<'a>,
    classes: Vec<String>,
    grammars: Vec<String>,
    rules: BTreeMap<Label, (String, &'a Rule)>,
}

impl<'a> System<'a> {
    pub fn new(certificate: &'a Certificate, names: &mut Names) -> Result<Self, Refusal> {
        let Certificate { problem, claim, proof } = certificate;
        let signature = Signature::new(certificate, names);
        let (critpair_certs::Claim::Improvement(index), Some(claimed)) =
            (*claim, claim.rule(problem))
        else {
            return Err(signature.malformed());
        };
        let mut global = |kind: &str, name: &str| names.global(&format!("{kind}_{name}"));
        let classes = problem.classes.iter().map(|class| global("class", &class.name)).collect();
        let grammars = problem.contexts.iter().map(|g| global("contexts", &g.name)).collect();
        let mut rules = BTreeMap::from([(Label::Refinement(index), ("claimed".into(), claimed))]);
        for (index, rule) in (0..).zip(&problem.evaluation) {
            rules.insert(Label::Evaluation(index), (global("rule", &rule.name), rule));
        }
        if let critpair_certs::Proof::Coherence(proof) = proof {
            for (index, rule) in (0..).zip(&proof.lemmas) {
                rules.insert(Label::Lemma(index), (global("lemma", &rule.name), rule));
            }
        }
        Ok(Self { signature, classes, grammars, rules })
    }

    pub fn class(&self, index: u32) -> Result<&String, Refusal> {
        self.classes.get(index as usize).ok_or_else(|| self.signature.malformed())
    }

    pub fn grammar(&self, index: u32) -> Result<&String, Refusal> {
        self.grammars.get(index as usize).ok_or_else(|| self.signature.malformed())
    }

    /// A rule's identifier, and the rule.
    pub fn rule(&self, label: Label) -> Result<&(String, &'a Rule), Refusal> {
        self.rules.get(&label).ok_or_else(|| self.signature.malformed())
    }

    /// Defines the signature, the grammars, the evaluation rules, `L` and `claimed`.
    pub fn definitions(&self, names: &mut Names) -> Result<String, Refusal> {
        let certificate = self.signature.certificate;
        let problem = &certificate.problem;
        let mut text = String::new();
        for line in format!("Claim: {}", certificate.statement()).lines() {
            text += &format!("{}\n", comment(line));
        }
        text += &format!("\n{}\n", self.signature.definitions());
        for identifiers in [&self.classes, &self.grammars] {
            for (index, identifier) in identifiers.iter().enumerate() {
                text += &format!("Definition {identifier} := {index}.\n");
            }
        }
        let mut classes = Vec::new();
        for (index, class) in (0..).zip(&problem.classes) {
            let productions = class.productions.iter().map(|production| (production, None));
            classes.push(self.productions(&mut text, names, Sort::Class(index), productions)?);
        }
        let mut frames = Vec::new();
        for (index, grammar) in (0..).zip(&problem.contexts) {
            let productions = grammar.frames.iter().map(|f| (&f.production, Some(f.hole)));
            frames.push(self.productions(&mut text, names, Sort::Contexts(index), productions)?);
        }
        let evaluation = self.define_rules(&mut text, names, Label::is_evaluation)?;
        // Where no symbol binds a variable, there is none for a class to hold.
        let holders = problem.classes.iter().zip(&self.classes);
        let holders = holders.filter(|(class, _)| class.variables && problem.has_binders());
        text += &format!(
            "\nDefinition L := {{|\n  symbols := Sigma;\n  classes := {};\n  \
             with_variables := {};\n  frames := {};\n  evaluation := {};\n  values := {};\n  \
             observes_shapes := {} |}}.\n",
            column(4, classes),
            list(holders.map(|(_, identifier)| identifier)),
            column(4, frames),
            column(4, evaluation),
            self.class(problem.values.ok_or_else(|| self.signature.malformed())?)?,
            problem.observation == Observation::Shapes,
        );
        self.define_rules(&mut text, names, |label| matches!(label, Label::Refinement(_)))?;
        Ok(text)
    }

    /// Appends the definition of each rule with a `wanted` label, and returns their identifiers.
    pub fn define_rules(
        &self,
        text: &mut String,
        names: &mut Names,
        wanted: impl Fn(Label) -> bool,
    ) -> Result<Vec<String>, Refusal> {
        let (problem, mut identifiers) = (&self.signature.certificate.problem, Vec::new());
        for (label, (identifier, rule)) in self.rules.iter().filter(|(label, _)| wanted(**label)) {
            let Rule { metas, left, right, .. } = rule;
            let (words, sorts): (Vec<String>, Vec<Sort>) =
                metas.iter().map(|meta| (meta.name.clone(), meta.sort)).unzip();
            let metas = Metas::named(&words);
            let ranges = self.ranges(metas, &sorts, &[left, right])?;
            let fresh = list(fresh(rule).iter().map(|(m, n)| format!("({m}%N, {n})")));
            let definition =
                define(&self.signature, names, (identifier, "rule"), metas, |scope| {
                    let (left, right) = (scope.term(left)?, scope.term(right)?);
                    Ok(format!("Rule {left}\n    {right}\n    {ranges} {fresh}"))
                })?;
            let arrow = if label.is_evaluation() { "->" } else { "=>" };
            let written = comment(&notation::rule_with_sorts(problem, rule, arrow));
            *text += &format!("\n{written}\n{definition}");
            identifiers.push(identifier.clone());
        }
        Ok(identifiers)
    }

    /// Appends the definition of each production of `sort`, and returns the list of them.
    fn productions<'p>(
        &self,
        text: &mut String,
        names: &mut Names,
        sort: Sort,
        productions: impl Iterator<Item = (&'p Production, Option<u32>)>,
    ) -> Result<String, Refusal> {
        let (problem, mut identifiers) = (&self.signature.certificate.problem, Vec::new());
        let nonterminal = notation::sort_name(problem, sort);
        for (number, (Production { sorts, pattern }, hole)) in (1..).zip(productions) {
            let word = |(index, part): (u32, &Sort)| match hole == Some(index) {
                true => "hole".into(),
                false => notation::sort_name(problem, *part),
            };
            let words: Vec<String> = (0..).zip(sorts).map(word).collect();
            let metas = Metas { names: &words, hole };
            let ranges = self.ranges(metas, sorts, &[pattern])?;
            let identifier = names.global(&format!("production_{nonterminal}_{number}"));
            let head = (identifier.as_str(), "production");
            let definition = define(&self.signature, names, head, metas, |scope| {
                Ok(format!("Production {} {ranges}", scope.term(pattern)?))
            })?;
            *text += &format!("\n{definition}");
            identifiers.push(identifier);
        }
        Ok(list(identifiers))
    }

    /// The sort of each metavariable of `terms` that does not range over all terms.
    fn ranges(&self, metas: Metas, sorts: &[Sort], terms: &[&Term]) -> Result<String, Refusal> {
        let used: BTreeSet<(u32, u32)> = terms.iter().flat_map(|term| occurrences(term)).collect();
        let mut ranges = Vec::new();
        for (index, arity) in used {
            let sort = match *sorts.get(index as usize).ok_or_else(|| self.signature.malformed())? {
                Sort::Terms => continue,
                Sort::Class(class) => format!("Class {}", self.class(class)?),
                Sort::Contexts(grammar) => format!("Contexts {}", self.grammar(grammar)?),
            };
            ranges.push(format!("({}%N, {arity}, {sort})", metas.number(index)));
        }
        Ok(list(ranges))
    }
}

/// The metavariables that only the right side has.
pub fn fresh(rule: &Rule) -> BTreeSet<(u32, u32)> {
    &BTreeSet::from_iter(occurrences(&rule.right)) - &BTreeSet::from_iter(occurrences(&rule.left))
}
