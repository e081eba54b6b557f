//! The problem as clauses. A frame F is the clause `F[M] → F[N] if M → N`.

use critpair_certs::{Label, Problem};
use critpair_engine::{Bank, Fact, Grammar, Pattern, Rewriter, Rule, RuleSet, Scope, Step, Term};

use crate::names::Namer;

/// A rule, frame or production, whose metavariables are numbered from 0.
#[derive(Clone)]
pub struct Clause {
    pub names: Vec<String>,
    pub facts: Vec<Fact>,
    pub left: Term,
    /// The step from `left`. A production has none.
    pub step: Option<Step>,
}

pub struct Language<'a> {
    pub problem: &'a Problem,
    pub namer: Namer<'a>,
    pub grammar: Grammar,
    pub evaluation: RuleSet,
    pub values: u32,
    /// The evaluation rules, then the frames.
    pub steps: Vec<Clause>,
}

impl Clause {
    pub fn of_rule(bank: &mut Bank, rule: &Rule) -> Self {
        Self {
            names: rule.metas.iter().map(|meta| meta.name.clone()).collect(),
            facts: Fact::memberships(bank, rule.classes()),
            left: rule.left,
            step: Some(Step { label: rule.label, position: Vec::new(), result: rule.right }),
        }
    }

    /// A copy whose metavariables follow the first `offset`.
    pub fn shifted(&self, bank: &mut Bank, offset: usize) -> Self {
        let mut shift = |term: Term| bank.shift(term, offset as u32);
        Self {
            names: self.names.clone(),
            facts: self.facts.iter().map(|fact| fact.map(&mut shift)).collect(),
            left: shift(self.left),
            step: self.step.clone().map(|step| Step { result: shift(step.result), ..step }),
        }
    }
}

impl<'a> Language<'a> {
    pub fn new(bank: &mut Bank, problem: &'a Problem, values: u32) -> Self {
        let grammar = Grammar::new(bank, problem);
        let evaluation = RuleSet::import(bank, problem, &problem.evaluation, Label::Evaluation);
        let steps = evaluation.rules().iter().map(|rule| Clause::of_rule(bank, rule)).collect();
        let mut this =
            Self { problem, namer: Namer::new(problem), grammar, evaluation, values, steps };
        for frame in &this.grammar.frames {
            let mut clause = this.production(bank, &frame.pattern);
            let (before, after) = (bank.meta(frame.hole), bank.meta(clause.names.len() as u32));
            let result = bank.replace(clause.left, &frame.position, after);
            clause.names.push(this.namer.for_class(None));
            clause.facts.push(Fact::Evaluates(before, after));
            let position = frame.position.clone();
            clause.step = Some(Step { label: Label::Assumed, position, result });
            this.steps.push(clause);
        }
        this
    }

    pub fn production(&self, bank: &mut Bank, pattern: &Pattern) -> Clause {
        Clause {
            names: pattern.classes.iter().map(|&class| self.namer.for_class(class)).collect(),
            facts: Fact::memberships(bank, pattern.classes.iter().copied()),
            left: pattern.term,
            step: None,
        }
    }

    /// The productions of a class. For `None`, one for each symbol.
    pub fn productions(&self, bank: &mut Bank, class: Option<u32>) -> Vec<Clause> {
        self.grammar.productions(class).iter().map(|p| self.production(bank, p)).collect()
    }

    pub fn evaluator<'b>(&'b self, facts: &'b [Fact]) -> Rewriter<'b> {
        Rewriter::new(&self.evaluation, Scope::Evaluation, &self.grammar, facts)
    }

    /// The values, and the classes that their grammar mentions.
    pub fn shaped_classes(&self) -> Vec<u32> {
        self.grammar.closure([Some(self.values)]).into_iter().flatten().collect()
    }

    /// The other classes that evaluation asks about.
    pub fn required_classes(&self) -> Vec<u32> {
        let facts = self.steps.iter().flat_map(|clause| &clause.facts);
        let asked = facts.filter_map(|fact| match *fact {
            Fact::Member(class, _) => Some(class),
            Fact::Evaluates(..) => None,
        });
        let shaped = self.shaped_classes();
        let classes = self.grammar.closure(asked).into_iter().flatten();
        classes.filter(|class| !shaped.contains(class)).collect()
    }

    /// The classes of the terms that `rule` compares, and of their parts.
    pub fn compared_classes(&self, bank: &Bank, rule: &Rule) -> Vec<Option<u32>> {
        let mut counts = vec![0; rule.metas.len()];
        for meta in bank.subterms(rule.left).filter_map(|term| bank.as_meta(term)) {
            counts[meta as usize] += 1;
        }
        let repeated = rule.classes().zip(counts).filter(|&(_, count)| count > 1);
        self.grammar.closure(repeated.map(|(class, _)| class))
    }
}
