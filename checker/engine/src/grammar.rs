//! Classes and context grammars.

use std::collections::BTreeSet;

use critpair_certs::{self as certs, Observation, Problem, Production, Sort};

use crate::{Bank, Classifier, Head, Pattern, Term};

/// One layer of a context.
pub struct Frame {
    /// The production.
    pub pattern: Pattern,
    /// The metavariable that stands for the hole.
    pub hole: u32,
    /// Where it lies.
    pub position: Vec<u32>,
}

/// A class or all terms, and whether the members in question may have free variables.
pub type Place = (Option<u32>, bool);

/// The grammars of a problem.
pub struct Grammar {
    symbols: Vec<Pattern>,
    classes: Vec<Vec<Pattern>>,
    /// The class of values.
    pub values: Option<u32>,
    /// What is observed of them.
    pub observation: Observation,
    /// Whether variables are terms.
    pub has_variables: bool,
    /// The classes that have the production `var`.
    pub with_variables: Vec<u32>,
    /// Those of them that evaluation rules and frames depend on.
    pub(crate) evaluated_variables: Vec<u32>,
    /// For each context grammar, its productions other than `□`.
    pub contexts: Vec<Vec<Frame>>,
    /// Pairs of distinct classes of which the first is part of the second, in order.
    pub inclusions: Vec<(u32, u32)>,
}

impl Frame {
    fn new(bank: &mut Bank, problem: &Problem, frame: &certs::Frame) -> Self {
        let (pattern, hole) = (production(bank, problem, &frame.production), frame.hole);
        let mut places = bank.positions(pattern.term).into_iter();
        let place = places.find(|&(_, term)| bank.as_meta(term) == Some(hole));
        Self { pattern, hole, position: place.expect("a frame has its hole").0 }
    }

    /// The number of binders above the hole.
    pub fn binders(&self) -> u32 {
        self.pattern.slots[self.hole as usize].arity
    }
}

fn production(bank: &mut Bank, problem: &Problem, production: &Production) -> Pattern {
    let written = bank.import(problem, &production.pattern);
    Pattern::new(bank, written, &[], &production.sorts)
}

fn symbol(bank: &mut Bank, index: u32, symbol: &certs::Symbol) -> Pattern {
    let argument = |(meta, bound): (u32, &Vec<u32>)| {
        let body = bank.meta_over(meta, bound.len() as u32);
        bank.bind(body, bound.len() as u32)
    };
    let arguments: Vec<Term> = (0..).zip(&symbol.binders).map(argument).collect();
    let written = bank.build(Head::Symbol(index), &arguments);
    Pattern::new(bank, written, &[], &vec![Sort::Terms; arguments.len()])
}

impl Grammar {
    /// Reads the grammars of a well-formed problem.
    pub fn new(bank: &mut Bank, problem: &Problem) -> Self {
        let has_variables = problem.has_binders();
        let var = has_variables.then(|| Pattern::variable(bank));
        let symbols = (0..).zip(&problem.signature).map(|(index, s)| symbol(bank, index, s));
        let symbols = symbols.chain(var.clone()).collect();
        let class = |class: &certs::Class| {
            let productions = class.productions.iter().map(|p| production(bank, problem, p));
            productions.chain(var.clone().filter(|_| class.variables)).collect()
        };
        let classes = problem.classes.iter().map(class).collect();
        let frames =
            |c: &certs::Contexts| c.frames.iter().map(|f| Frame::new(bank, problem, f)).collect();
        let with_variables = (0..).zip(&problem.classes).filter(|(_, class)| class.variables);
        let mut grammar = Self {
            symbols,
            classes,
            values: problem.values,
            observation: problem.observation,
            has_variables,
            with_variables: with_variables.map(|(class, _)| class).collect(),
            contexts: problem.contexts.iter().map(frames).collect(),
            evaluated_variables: Vec::new(),
            inclusions: Vec::new(),
        };
        let in_rules = problem
            .evaluation
            .iter()
            .flat_map(|rule| &rule.metas)
            .map(|meta| (meta.sort.class(), true));
        let in_frames =
            grammar.contexts.iter().flatten().flat_map(|frame| frame.pattern.places(true));
        grammar.evaluated_variables = grammar.asking_for_variables(in_rules.chain(in_frames));
        grammar.find_inclusions(bank);
        grammar
    }

    /// The greatest set of inclusions that is justified by itself on proper subterms.
    fn find_inclusions(&mut self, bank: &mut Bank) {
        let pairs = self.all_classes().flat_map(|a| self.all_classes().map(move |b| (a, b)));
        self.inclusions = pairs.filter(|(part, whole)| part != whole).collect();
        loop {
            let mut kept = self.inclusions.clone();
            kept.retain(|&(part, whole)| {
                self.productions(Some(part)).iter().all(|production| {
                    let facts = production.facts(bank);
                    let mut classifier = Classifier::new(self, &facts);
                    !bank.exhausted() && classifier.member(bank, Some(whole), production.term)
                })
            });
            if kept == self.inclusions {
                return;
            }
            self.inclusions = kept;
        }
    }

    /// The numbers of the classes.
    pub fn all_classes(&self) -> std::ops::Range<u32> {
        0..self.classes.len() as u32
    }

    /// The productions of a class. For `None`, one for each symbol, and `var`.
    pub fn productions(&self, class: Option<u32>) -> &[Pattern] {
        class.map_or(&self.symbols, |class| &self.classes[class as usize])
    }

    /// The frames of a context grammar. Those of grammar 0 lead to where evaluation happens.
    pub fn frames(&self, grammar: u32) -> &[Frame] {
        self.contexts.get(grammar as usize).map_or(&[], Vec::as_slice)
    }

    /// Whether some frame of a context grammar has its hole under a binder.
    pub fn binds(&self, grammar: u32) -> bool {
        self.frames(grammar).iter().any(|frame| frame.binders() > 0)
    }

    /// The classes with the production `var` in the closure of these open places.
    pub fn asking_for_variables(&self, places: impl IntoIterator<Item = Place>) -> Vec<u32> {
        let reached = self.closure(places);
        self.with_variables
            .iter()
            .copied()
            .filter(|&class| reached.contains(&(Some(class), true)))
            .collect()
    }

    /// These places, and all that their grammars mention, in order. `None` comes first.
    pub fn closure(&self, places: impl IntoIterator<Item = Place>) -> BTreeSet<Place> {
        let (mut pending, mut reached) = (Vec::from_iter(places), BTreeSet::new());
        while let Some((class, open)) = pending.pop() {
            if reached.insert((class, open)) && class.is_some() {
                pending.extend(self.productions(class).iter().flat_map(|p| p.places(open)));
            }
        }
        reached
    }
}

impl Pattern {
    /// The classes that it mentions. A part is open under a binder, and in an `open` term.
    pub fn places(&self, open: bool) -> impl Iterator<Item = Place> + '_ {
        let slots = self.slots.iter().filter(|_| !self.is_variable());
        let terms = slots.filter(|slot| !matches!(slot.sort, Sort::Contexts(_)));
        terms.map(move |slot| (slot.sort.class(), open || slot.arity > 0))
    }
}
