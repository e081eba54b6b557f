//! A rewrite system whose confluence is in question: the claim's, or one that a stage leaves.

use std::rc::Rc;

use critpair_certs::{
    self as certs, Claim, Frame, Label, Node, Problem, Sort, notation::rule_name,
};
use critpair_engine::{Bank, Fact, Grammar, Head, Rewriter, Rule, RuleSet, Scope, Step, Term};
use itertools::Itertools;

use crate::Unknown;
use crate::names::Namer;
use crate::termination::replacement_map;

pub struct System<'a> {
    pub problem: &'a Problem,
    pub claim: Claim,
    pub namer: Rc<Namer<'a>>,
    pub grammar: Rc<Grammar>,
    /// The replacement map, unless all arguments are active.
    pub active: Option<Rc<[Vec<bool>]>>,
    pub rules: RuleSet,
    /// Whether some rule has a variable only on its right.
    pub has_fresh_metas: bool,
}

impl<'a> System<'a> {
    pub fn new(bank: &mut Bank, problem: &'a Problem, claim: Claim) -> Result<Self, Unknown> {
        let has_fresh_metas = has_fresh_metas(problem, claim)?;
        let active = claim.is_about_evaluation().then(|| replacement_map(bank, problem));
        let label = if active.is_some() { Label::Evaluation } else { Label::Rule };
        let rules = RuleSet::import(bank, problem, written(problem, claim), label);
        let (namer, grammar) = (Rc::new(Namer::new(problem)), Rc::new(Grammar::new(bank, problem)));
        let active = active.transpose()?.map(Rc::from);
        Ok(Self { problem, claim, namer, grammar, active, rules, has_fresh_metas })
    }

    /// Other rules in the same setting. They keep their labels.
    pub fn among(&self, bank: &Bank, rules: Vec<Rule>) -> Self {
        bank.budget.spend(40 * rules.len());
        Self {
            has_fresh_metas: self.has_fresh_metas && rules.iter().any(|r| r.has_fresh_metas(bank)),
            rules: RuleSet::new(bank, rules),
            namer: Rc::clone(&self.namer),
            grammar: Rc::clone(&self.grammar),
            active: self.active.clone(),
            ..*self
        }
    }

    /// The same, labelled by their places, as the kernel has them after a stage.
    pub fn with(&self, bank: &Bank, rules: impl IntoIterator<Item = Rule>) -> Self {
        let labelled = (0..).zip(rules).map(|(n, rule)| Rule { label: self.label(n), ..rule });
        self.among(bank, labelled.collect())
    }

    /// The rules that are `inside`.
    pub fn part(&self, bank: &Bank, inside: &[bool]) -> Self {
        let rules = self.rules.rules().iter().zip(inside).filter(|(_, inside)| **inside);
        self.with(bank, rules.map(|(rule, _)| rule.clone()))
    }

    pub fn label(&self, index: usize) -> Label {
        let index = index as u32;
        if self.active.is_some() { Label::Evaluation(index) } else { Label::Rule(index) }
    }

    pub fn len(&self) -> usize {
        self.rules.rules().len()
    }

    pub fn sides(&self) -> Vec<[Term; 2]> {
        self.rules.rules().iter().map(|rule| [rule.left, rule.right]).collect()
    }

    /// Whether it has no binder, no replacement map, and no variable only on a right side.
    pub fn is_plain(&self) -> bool {
        !self.grammar.has_variables && self.active.is_none() && !self.has_fresh_metas
    }

    pub fn is_active(&self, head: Head, argument: usize) -> bool {
        match (&self.active, head) {
            (Some(active), Head::Symbol(f)) => active[f as usize][argument],
            _ => true,
        }
    }

    pub fn is_active_position(&self, bank: &Bank, mut term: Term, position: &[u32]) -> bool {
        self.active.is_none()
            || position.iter().all(|&index| {
                let head = bank.head(term);
                term = bank.arguments(term)[index as usize];
                self.is_active(head, index as usize)
            })
    }

    /// The rewrite relation. A variable that is only on a rule's right becomes one of the first few
    /// metavariables, a constant, or a new metavariable.
    pub fn rewriter(&self, bank: &mut Bank, metas: usize) -> Rewriter<'_> {
        self.assuming(bank, metas, &[])
    }

    /// The same, with the steps that `facts` assume.
    pub fn assuming<'b>(
        &'b self,
        bank: &mut Bank,
        metas: usize,
        facts: &'b [Fact],
    ) -> Rewriter<'b> {
        let scope = if self.active.is_some() { Scope::Evaluation } else { Scope::Anywhere };
        let rewriter = Rewriter::new(&self.rules, scope, &self.grammar, facts);
        if !self.has_fresh_metas {
            return rewriter;
        }
        let symbols = self.grammar.productions(None).iter();
        let constants = symbols.filter(|symbol| symbol.slots.is_empty()).map(|s| s.term).take(2);
        let metas = (0..metas.min(4)).chain([metas]).map(|meta| bank.meta(meta as u32));
        rewriter.with_fillers(metas.chain(constants).collect())
    }

    /// Every step from `term` in a plain system, even if another has the same result.
    pub fn steps(&self, bank: &mut Bank, term: Term) -> Vec<Step> {
        let mut steps = Vec::new();
        for (position, part) in bank.symbol_positions(term) {
            for rule in self.rules.matching(bank, part) {
                let Some(sigma) = bank.matcher(rule.left, part) else { continue };
                let contractum = bank.substitute(rule.right, &sigma);
                let result = bank.replace(term, &position, contractum);
                steps.push(Step { label: rule.label, position: position.clone(), result });
            }
        }
        steps
    }

    /// The first rule whose left side repeats a variable.
    pub fn non_left_linear(&self, bank: &Bank) -> Option<String> {
        let found = self.rules.rules().iter().find(|rule| !bank.is_linear(rule.left));
        found.map(|rule| rule_name(&rule.name))
    }

    /// The first rule of which a side does.
    pub fn non_linear(&self, bank: &Bank) -> Option<String> {
        let repeats = |rule: &&Rule| !bank.is_linear(rule.left) || !bank.is_linear(rule.right);
        self.rules.rules().iter().find(repeats).map(|rule| rule_name(&rule.name))
    }
}

/// The number in a rule's label.
pub fn index(label: Label) -> usize {
    match label {
        Label::Rule(index) | Label::Evaluation(index) => index as usize,
        _ => unreachable!("a system has no other rules"),
    }
}

/// Whether a rule has a variable only on its right, or else why no criterion is about the claim.
pub fn has_fresh_metas(problem: &Problem, claim: Claim) -> Result<bool, Unknown> {
    let rules = written(problem, claim);
    let is_fresh = |rule: &certs::Rule| {
        let metas = rule.left.0.iter().filter(|node| matches!(node, Node::Meta { .. }));
        metas.unique().count() < rule.metas.len()
    };
    let (found, is_open) = (
        rules.iter().any(is_fresh),
        matches!(claim, Claim::Confluence | Claim::ContextSensitive(_)) && !problem.has_binders(),
    );
    let is_plain = |frame: &Frame| {
        frame.production.sorts.iter().all(|&sort| sort == Sort::Terms)
            && frame.production.pattern.0[1..].iter().all(|node| matches!(node, Node::Meta { .. }))
    };
    let is_map = !problem.has_binders()
        && problem.contexts.first().is_some_and(|contexts| contexts.frames.iter().all(is_plain));
    if rules.iter().flat_map(|rule| &rule.metas).any(|meta| meta.sort != Sort::Terms) {
        Err(Unknown::because("a rule's metavariable is restricted to a class"))
    } else if found && !is_open {
        Err(Unknown::because("a variable occurs only on a rule's right"))
    } else if claim.is_about_evaluation() && !is_map {
        Err(Unknown::because("the evaluation contexts are not those of a replacement map"))
    } else {
        Ok(found)
    }
}

fn written(problem: &Problem, claim: Claim) -> &[certs::Rule] {
    if claim.is_about_evaluation() { &problem.evaluation } else { &problem.rules }
}
