//! Rules, and indexed sets of them.

use critpair_certs::{self as certs, Label, Meta, Problem, Sort};

use crate::index::Index;
use crate::{Bank, Pattern, Term};

/// A rule whose terms are in a [`Bank`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// What a step by this rule is called in a certificate.
    pub label: Label,
    /// The name for people.
    pub name: String,
    /// The metavariables, numbered from 0.
    pub metas: Vec<Meta>,
    /// The left side.
    pub left: Term,
    /// The right side.
    pub right: Term,
    /// The left side as a pattern whose instances are the redexes.
    pub redex: Pattern,
}

impl Rule {
    /// A rule with these two sides.
    pub fn new(
        bank: &mut Bank,
        label: Label,
        name: String,
        metas: Vec<Meta>,
        [left, right]: [Term; 2],
    ) -> Self {
        let sorts: Vec<Sort> = metas.iter().map(|meta| meta.sort).collect();
        Self { label, name, metas, left, right, redex: Pattern::new(bank, left, &[right], &sorts) }
    }

    /// Reads a rule of `problem`.
    pub fn import(bank: &mut Bank, problem: &Problem, rule: &certs::Rule, label: Label) -> Self {
        let sides = [&rule.left, &rule.right].map(|side| bank.import(problem, side));
        Self::new(bank, label, rule.name.clone(), rule.metas.clone(), sides)
    }

    /// Writes the rule out for a certificate.
    pub fn export(&self, bank: &Bank) -> certs::Rule {
        let (left, right) = (bank.export(self.left), bank.export(self.right));
        certs::Rule { name: self.name.clone(), metas: self.metas.clone(), left, right }
    }

    /// Whether it has no binder, and no metavariable with arguments.
    pub fn is_first_order(&self, bank: &Bank) -> bool {
        bank.is_first_order(self.left) && bank.is_first_order(self.right)
    }

    /// Whether some metavariable occurs only on the right.
    pub fn has_fresh_metas(&self, bank: &Bank) -> bool {
        bank.metas(&[self.left]).len() < self.metas.len()
    }
}

/// Rules with an index on their left sides.
pub struct RuleSet {
    rules: Vec<Rule>,
    index: Index,
}

impl RuleSet {
    /// Indexes `rules`.
    pub fn new(bank: &Bank, rules: Vec<Rule>) -> Self {
        let mut index = Index::default();
        for (number, rule) in rules.iter().enumerate() {
            index.insert(bank, rule.redex.term, number);
        }
        Self { rules, index }
    }

    /// Reads a block of `problem`, whose rules get their labels from their numbers.
    pub fn import(
        bank: &mut Bank,
        problem: &Problem,
        block: &[certs::Rule],
        label: fn(u32) -> Label,
    ) -> Self {
        let rules = (0..).zip(block).map(|(n, rule)| Rule::import(bank, problem, rule, label(n)));
        let rules = rules.collect();
        Self::new(bank, rules)
    }

    /// All rules, in order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules whose left side may match `term`, in order.
    pub fn matching<'a>(
        &'a self,
        bank: &Bank,
        term: Term,
    ) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.index.candidates(bank, term, false).into_iter().map(|number| &self.rules[number])
    }

    /// The rules whose left side may unify with `term`, in order.
    pub fn unifying<'a>(
        &'a self,
        bank: &Bank,
        term: Term,
    ) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.index.candidates(bank, term, true).into_iter().map(|number| &self.rules[number])
    }
}
