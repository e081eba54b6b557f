//! Classes and evaluation contexts, and which terms belong to them.

use critpair_certs::{Problem, Production};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Bank, Head, Substitution, Term};

/// A term whose metavariables, numbered from 0, range over classes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The term.
    pub term: Term,
    /// The class of each metavariable, or `None` for all terms.
    pub classes: Vec<Option<u32>>,
}

/// One layer of an evaluation context.
pub struct Frame {
    /// The production.
    pub pattern: Pattern,
    /// The metavariable that stands for the hole.
    pub hole: u32,
    /// Where it lies.
    pub position: Vec<u32>,
}

/// The grammars of a problem.
pub struct Grammar {
    symbols: Vec<Pattern>,
    classes: Vec<Vec<Pattern>>,
    /// The class of values.
    pub values: Option<u32>,
    /// The productions of the context grammar, other than `□`.
    pub frames: Vec<Frame>,
    /// Pairs of distinct classes of which the first is part of the second, in order.
    pub inclusions: Vec<(u32, u32)>,
}

/// An assumption about terms with metavariables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    /// The term is in the class. `None` is the class of all terms.
    Member(Option<u32>, Term),
    /// The first term evaluates to the second in one step.
    Evaluates(Term, Term),
}

impl Fact {
    /// The same fact about the images of its terms.
    pub fn map(self, mut image: impl FnMut(Term) -> Term) -> Self {
        match self {
            Self::Member(class, term) => Self::Member(class, image(term)),
            Self::Evaluates(from, to) => Self::Evaluates(image(from), image(to)),
        }
    }

    /// The term that the fact is about.
    pub fn subject(self) -> Term {
        let (Self::Member(_, term) | Self::Evaluates(term, _)) = self;
        term
    }

    /// That each metavariable, from 0 on, is in its class.
    pub fn memberships(
        bank: &mut Bank,
        classes: impl IntoIterator<Item = Option<u32>>,
    ) -> Vec<Self> {
        let restricted = (0..).zip(classes).filter(|(_, class)| class.is_some());
        restricted.map(|(meta, class)| Self::Member(class, bank.meta(meta))).collect()
    }
}

impl Grammar {
    /// Reads the grammars of a well-formed problem.
    pub fn new(bank: &mut Bank, problem: &Problem) -> Self {
        let pattern = |bank: &mut Bank, production: &Production| Pattern {
            term: bank.import(problem, &production.pattern),
            classes: production.classes.clone(),
        };
        let mut symbols = Vec::new();
        for (index, symbol) in (0..).zip(&problem.signature) {
            let metas: Vec<Term> = (0..symbol.binders.len() as u32).map(|x| bank.meta(x)).collect();
            let term = bank.build(Head::Symbol(index), &metas);
            symbols.push(Pattern { term, classes: vec![None; metas.len()] });
        }
        let classes = (problem.classes.iter())
            .map(|class| class.productions.iter().map(|p| pattern(bank, p)).collect())
            .collect();
        let mut frames = Vec::new();
        for frame in &problem.frames {
            let (pattern, hole) = (pattern(bank, &frame.production), bank.meta(frame.hole));
            let place = bank.positions(pattern.term).into_iter().find(|(_, term)| *term == hole);
            let (position, _) = place.expect("a frame has its hole");
            frames.push(Frame { pattern, hole: frame.hole, position });
        }
        let mut grammar =
            Self { symbols, classes, values: problem.values, frames, inclusions: vec![] };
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
                    let facts = Fact::memberships(bank, production.classes.iter().copied());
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

    /// The productions of a class. For `None`, one for each symbol.
    pub fn productions(&self, class: Option<u32>) -> &[Pattern] {
        class.map_or(&self.symbols, |class| &self.classes[class as usize])
    }

    /// These classes, and all that their grammars mention, in order. `None` comes first.
    pub fn closure(&self, classes: impl IntoIterator<Item = Option<u32>>) -> Vec<Option<u32>> {
        let mut pending: Vec<Option<u32>> = classes.into_iter().collect();
        let mut reached = FxHashSet::default();
        while let Some(class) = pending.pop() {
            if reached.insert(class) && class.is_some() {
                pending.extend(self.productions(class).iter().flat_map(|p| &p.classes));
            }
        }
        let all = [None].into_iter().chain(self.all_classes().map(Some));
        all.filter(|class| reached.contains(class)).collect()
    }
}

/// Decides membership in classes, under some assumptions.
pub struct Classifier<'a> {
    /// The classes.
    pub grammar: &'a Grammar,
    /// The assumptions.
    pub facts: &'a [Fact],
    known: FxHashMap<(u32, Term), bool>,
}

impl<'a> Classifier<'a> {
    /// A classifier that takes `facts` for granted.
    pub fn new(grammar: &'a Grammar, facts: &'a [Fact]) -> Self {
        Self { grammar, facts, known: FxHashMap::default() }
    }

    /// Whether `term` is known to be in `class`.
    pub fn member(&mut self, bank: &Bank, class: Option<u32>, term: Term) -> bool {
        let Some(class) = class else { return true };
        if let Some(&known) = self.known.get(&(class, term)) {
            return known;
        }
        let grammar = self.grammar;
        let within = |c: u32| c == class || grammar.inclusions.binary_search(&(c, class)).is_ok();
        let assumed =
            |fact: &Fact| matches!(*fact, Fact::Member(Some(c), t) if t == term && within(c));
        let found = self.facts.iter().any(assumed)
            || grammar.productions(Some(class)).iter().any(|p| self.fit(bank, p, term).is_some());
        self.known.insert((class, term), found);
        found
    }

    /// Whether `term` is known to be a value.
    pub fn is_value(&mut self, bank: &Bank, term: Term) -> bool {
        self.grammar.values.is_some() && self.member(bank, self.grammar.values, term)
    }

    /// Matches `pattern` against `term`, with each metavariable in its class.
    pub fn fit(&mut self, bank: &Bank, pattern: &Pattern, term: Term) -> Option<Substitution> {
        let sigma = bank.matcher(pattern.term, term)?;
        self.respects(bank, pattern.classes.iter().copied(), &sigma).then_some(sigma)
    }

    /// Whether each metavariable that `sigma` binds gets a member of its class.
    pub fn respects(
        &mut self,
        bank: &Bank,
        classes: impl Iterator<Item = Option<u32>>,
        sigma: &Substitution,
    ) -> bool {
        (0..)
            .zip(classes)
            .all(|(x, class)| sigma.get(x).is_none_or(|t| self.member(bank, class, t)))
    }

    /// What the first matching production spells out of a closed member of `class`. Metavariable 0
    /// stands for each open part.
    pub fn shape(&mut self, bank: &mut Bank, class: Option<u32>, term: Term) -> Option<Term> {
        if class.is_none() {
            return Some(bank.meta(0));
        }
        let mut productions = self.grammar.productions(class).iter();
        let (production, sigma) = productions.find_map(|p| Some((p, self.fit(bank, p, term)?)))?;
        let classes = (0..).zip(&production.classes);
        let parts = classes.map(|(x, &class)| self.shape(bank, class, sigma.get(x)?));
        let parts: Substitution = parts.collect::<Option<_>>()?;
        Some(bank.substitute(production.term, &parts))
    }
}
