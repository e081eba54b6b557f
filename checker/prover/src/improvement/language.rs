//! The problem as clauses. A frame F is the clause `F[M] → F[N] if M → N`, and the clause that
//! `F[M]` is `F[C]` around P if M is C around P.

use std::collections::BTreeSet;

use critpair_certs::{Label, Observation, Problem, Sort};
use critpair_engine::{
    Bank, Fact, Frame, Grammar, Head, Pattern, Place, Rewriter, Rule, RuleSet, Scope, Step, Term,
};

use crate::names::Namer;

/// A rule, frame or production, whose metavariables are numbered from 0.
#[derive(Clone)]
pub struct Clause {
    pub names: Vec<String>,
    pub facts: Vec<Fact>,
    pub left: Term,
    /// The step from `left`, if the clause defines one.
    pub step: Option<Step>,
    /// The context and the filler that make up `left`, if it defines those.
    pub filling: Option<[Term; 2]>,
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
    /// A clause with no more than a left side.
    pub fn new(names: Vec<String>, facts: Vec<Fact>, left: Term) -> Self {
        Self { names, facts, left, step: None, filling: None }
    }

    /// A copy under `count` binders, whose metavariables follow the first `offset`.
    pub fn lifted(&self, bank: &mut Bank, offset: usize, count: u32) -> Self {
        let facts = self.facts.iter().map(|fact| fact.lift(bank, offset as u32, count)).collect();
        let mut lift = |term: Term| bank.lift(term, 0, offset as u32, count);
        Self {
            names: self.names.clone(),
            facts,
            left: lift(self.left),
            step: self.step.clone().map(|step| Step { result: lift(step.result), ..step }),
            filling: self.filling.map(|terms| terms.map(lift)),
        }
    }

    pub fn has_contexts(&self) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::Fills(..)))
    }
}

impl<'a> Language<'a> {
    pub fn new(bank: &mut Bank, problem: &'a Problem, values: u32) -> Self {
        let grammar = Grammar::new(bank, problem);
        let evaluation = RuleSet::import(bank, problem, &problem.evaluation, Label::Evaluation);
        let namer = Namer::new(problem);
        let mut this = Self { problem, namer, grammar, evaluation, values, steps: Vec::new() };
        let mut steps: Vec<Clause> =
            this.evaluation.rules().iter().map(|r| this.rule(bank, r)).collect();
        steps.extend(this.grammar.frames(0).iter().map(|frame| this.step_in(bank, frame)));
        this.steps = steps;
        this
    }

    pub fn rule(&self, bank: &mut Bank, rule: &Rule) -> Clause {
        let mut clause = self.production(bank, &rule.redex);
        clause.names.splice(..rule.metas.len(), rule.metas.iter().map(|meta| meta.name.clone()));
        clause.step = Some(Step { label: rule.label, position: Vec::new(), result: rule.right });
        clause
    }

    pub fn production(&self, bank: &mut Bank, pattern: &Pattern) -> Clause {
        let wholes = std::iter::repeat_n(Sort::Terms, pattern.contexts());
        let sorts = pattern.slots.iter().map(|slot| slot.sort).chain(wholes);
        let mut names: Vec<String> = sorts.map(|sort| self.namer.for_sort(sort)).collect();
        if pattern.is_variable() {
            names[0] = self.namer.for_variable();
        }
        Clause::new(names, pattern.facts(bank), pattern.term)
    }

    /// The productions of a class. For `None`, those of all terms.
    pub fn productions(&self, bank: &mut Bank, class: Option<u32>) -> Vec<Clause> {
        self.grammar.productions(class).iter().map(|p| self.production(bank, p)).collect()
    }

    fn step_in(&self, bank: &mut Bank, frame: &Frame) -> Clause {
        let mut clause = self.production(bank, &frame.pattern);
        let [before, after] = [frame.hole, clause.names.len() as u32]
            .map(|meta| bank.meta_over(meta, frame.binders()));
        let result = bank.replace(clause.left, &frame.position, after);
        clause.names.push(self.namer.for_sort(Sort::Terms));
        clause.facts.push(Fact::Evaluates(before, after));
        clause.step =
            Some(Step { label: Label::Assumed, position: frame.position.clone(), result });
        clause
    }

    /// The clauses that decompose a term by a context grammar: `□`, then one for each frame.
    pub fn fillings(&self, bank: &mut Bank, grammar: u32) -> Vec<Clause> {
        let (any_term, hole) = (bank.meta(0), bank.hole());
        let empty = Clause::new(vec![self.namer.for_sort(Sort::Terms)], Vec::new(), any_term);
        let filling = |frame: &Frame| {
            let mut clause = self.production(bank, &frame.pattern);
            let (unused, whole) =
                (clause.names.len() as u32, bank.meta_over(frame.hole, frame.binders()));
            let arguments = [bank.arguments(whole), &[hole]].concat();
            let (inner, filler) =
                (bank.build(Head::Meta(unused), &arguments), bank.meta(unused + 1));
            clause
                .names
                .extend([Sort::Contexts(grammar), Sort::Terms].map(|s| self.namer.for_sort(s)));
            clause.facts.push(Fact::Fills(grammar, whole, inner, filler));
            Clause {
                filling: Some([bank.replace(clause.left, &frame.position, inner), filler]),
                ..clause
            }
        };
        let frames = self.grammar.frames(grammar).iter().map(filling);
        [Clause { filling: Some([hole, any_term]), ..empty }].into_iter().chain(frames).collect()
    }

    pub fn evaluator<'b>(&'b self, facts: &'b [Fact]) -> Rewriter<'b> {
        Rewriter::new(&self.evaluation, Scope::Evaluation, &self.grammar, facts)
    }

    /// Whether evaluation stays out from under binders.
    pub fn evaluates_closed_terms(&self) -> bool {
        !self.grammar.binds(0)
    }

    /// The productions of all context grammars, if `needed`.
    pub fn all_frames(&self, needed: bool) -> impl Iterator<Item = &Pattern> {
        self.grammar.contexts.iter().flatten().filter(move |_| needed).map(|frame| &frame.pattern)
    }

    /// Whether an evaluation rule or one of its frames has a filled context.
    pub fn evaluation_has_contexts(&self) -> bool {
        self.steps.iter().any(Clause::has_contexts)
    }

    /// The classes that make up the shapes of values.
    pub fn shaped_classes(&self) -> Vec<u32> {
        let observed = self.problem.observation == Observation::Shapes;
        let places = self.grammar.closure([(Some(self.values), false)]).into_iter();
        places.filter(|&(_, open)| observed && !open).filter_map(|(class, _)| class).collect()
    }

    /// The other classes that have to keep their members, and whether also their open ones.
    pub fn required_classes(&self) -> Vec<(u32, bool)> {
        let rules = self.evaluation.rules().iter().map(|rule| &rule.redex);
        let steps = rules.chain(self.grammar.frames(0).iter().map(|frame| &frame.pattern));
        let frames = self.all_frames(self.evaluation_has_contexts());
        let asked = (steps.flat_map(|pattern| pattern.places(!self.evaluates_closed_terms())))
            .chain(frames.flat_map(|pattern| pattern.places(self.grammar.has_variables)));
        let (all, shaped) = (
            self.grammar.closure(asked.chain([(Some(self.values), false)])),
            self.shaped_classes(),
        );
        let is_new = |&(class, open): &(u32, bool)| {
            open || !(shaped.contains(&class) || all.contains(&(Some(class), true)))
        };
        all.iter().filter_map(|&(class, open)| Some((class?, open))).filter(is_new).collect()
    }

    /// The classes of the terms that `rule` compares, and of their parts.
    pub fn compared_classes(&self, bank: &Bank, rule: &Rule) -> BTreeSet<Place> {
        let mut counts = vec![0; rule.metas.len()];
        for meta in bank.subterms(rule.left).filter_map(|term| bank.as_meta(term)) {
            counts[meta as usize] += 1;
        }
        let repeated = rule.redex.classes().zip(counts).filter(|&(_, count)| count > 1);
        self.grammar.closure(repeated.map(|(class, _)| (class, true)))
    }
}
