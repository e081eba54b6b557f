//! Hash-consed terms.

use std::hash::BuildHasher;

use critpair_certs::{self as certs, Node, Problem};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::{Budget, MAX_DEPTH, MAX_SIZE};

/// With their memo tables, this many terms take about 1 GiB.
const MAX_TERMS: usize = 8_000_000;

/// A term in a [`Bank`]. Equal terms have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

/// What stands at the root of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Head {
    /// A function symbol.
    Symbol(u32),
    /// A metavariable.
    Meta(u32),
    /// A bound variable, as a de Bruijn index.
    Bound(u32),
    /// Binds a variable in its one argument. Searches give it no name, so that terms that differ
    /// only in their names are equal.
    Binder(Option<u32>),
    /// The hole of a context.
    Hole,
    /// A metavariable that counts as a constant.
    Frozen(u32),
}

/// The arguments of one term.
pub type Arguments = SmallVec<[Term; 4]>;

struct Stored {
    head: Head,
    start: u32,
    end: u32,
    size: u32,
    depth: u32,
    scope: u32,
    /// What occurs in the term, as the bits below.
    features: u8,
}

const META: u8 = 1;
const HOLE: u8 = 2;
const NAME: u8 = 4;
const SECOND_ORDER: u8 = 8;

/// All terms of one search, and that search's budget.
pub struct Bank {
    stored: Vec<Stored>,
    arguments: Vec<Term>,
    table: HashTable<Term>,
    /// Whether some term has more matches than can be listed.
    pub(crate) overflowed: bool,
    /// Spent by everything that works on the terms.
    pub budget: Budget,
}

impl Head {
    /// The node that stands for this head in a certificate.
    pub fn node(self, arity: usize) -> Node {
        match self {
            Self::Symbol(symbol) => Node::Symbol(symbol),
            Self::Meta(index) | Self::Frozen(index) => Node::Meta { index, arity: arity as u32 },
            Self::Bound(index) => Node::Bound(index),
            Self::Binder(name) => Node::Binder(name),
            Self::Hole => Node::Hole,
        }
    }

    /// The head without a name for its variable.
    pub fn erased(self) -> Self {
        if let Self::Binder(_) = self { Self::Binder(None) } else { self }
    }

    /// The number of binders above an argument, if there are `depth` above this head.
    pub fn under(self, depth: u32) -> u32 {
        depth + u32::from(matches!(self, Self::Binder(_)))
    }

    fn features(self, arity: usize) -> u8 {
        match self {
            Self::Symbol(_) | Self::Frozen(_) => 0,
            Self::Meta(_) if arity == 0 => META,
            Self::Meta(_) => META | SECOND_ORDER,
            Self::Bound(_) | Self::Binder(None) => SECOND_ORDER,
            Self::Binder(Some(_)) => NAME | SECOND_ORDER,
            Self::Hole => HOLE | SECOND_ORDER,
        }
    }
}

impl Bank {
    /// An empty bank.
    pub fn new(budget: Budget) -> Self {
        Self {
            stored: Vec::new(),
            arguments: Vec::new(),
            table: HashTable::new(),
            overflowed: false,
            budget,
        }
    }

    /// Whether the memory for terms or for matches is used up.
    pub fn is_full(&self) -> bool {
        self.overflowed || self.stored.len() > MAX_TERMS || self.arguments.len() > 8 * MAX_TERMS
    }

    /// Whether time or memory has run out.
    pub fn exhausted(&self) -> bool {
        self.budget.expired() || self.is_full()
    }

    /// Whether time or memory has run out, or the total work has reached `work`.
    pub fn past(&self, work: u64) -> bool {
        self.exhausted() || self.budget.work() >= work
    }

    /// The term with this head and these arguments.
    pub fn build(&mut self, head: Head, arguments: &[Term]) -> Term {
        self.budget.spend(4 + arguments.len());
        let (stored, all) = (&self.stored, &self.arguments);
        let parts = |term: &Term| {
            let Stored { head, start, end, .. } = stored[term.0 as usize];
            (head, &all[start as usize..end as usize])
        };
        let hash = FxBuildHasher.hash_one((head, arguments));
        if let Some(&term) = self.table.find(hash, |term| parts(term) == (head, arguments)) {
            return term;
        }
        let term = Term(stored.len() as u32);
        self.table.insert_unique(hash, term, |term| FxBuildHasher.hash_one(parts(term)));
        let below = || arguments.iter().map(|argument| &stored[argument.0 as usize]);
        let new = Stored {
            head,
            start: all.len() as u32,
            end: (all.len() + arguments.len()) as u32,
            size: below().fold(1, |size, argument| size.saturating_add(argument.size)),
            depth: 1 + below().map(|argument| argument.depth).max().unwrap_or(0),
            scope: match head {
                Head::Bound(index) => index + 1,
                _ => below().map(|a| a.scope.saturating_sub(head.under(0))).max().unwrap_or(0),
            },
            features: below().fold(head.features(arguments.len()), |all, a| all | a.features),
        };
        self.stored.push(new);
        self.arguments.extend(arguments);
        term
    }

    /// A metavariable without arguments.
    pub fn meta(&mut self, index: u32) -> Term {
        self.build(Head::Meta(index), &[])
    }

    /// The head of `term`.
    pub fn head(&self, term: Term) -> Head {
        self.stored[term.0 as usize].head
    }

    /// The index of the metavariable at the root of `term`, if there is one.
    pub fn as_meta(&self, term: Term) -> Option<u32> {
        match self.head(term) {
            Head::Meta(index) => Some(index),
            _ => None,
        }
    }

    /// The arguments of `term`.
    pub fn arguments(&self, term: Term) -> &[Term] {
        let Stored { start, end, .. } = self.stored[term.0 as usize];
        &self.arguments[start as usize..end as usize]
    }

    /// The head of `term` and a copy of its arguments, for use while the bank grows.
    pub fn open(&self, term: Term) -> (Head, Arguments) {
        (self.head(term), Arguments::from_slice(self.arguments(term)))
    }

    /// The number of nodes in `term`, written out.
    pub fn size(&self, term: Term) -> u32 {
        self.stored[term.0 as usize].size
    }

    /// Whether `term` has no metavariable.
    pub fn is_ground(&self, term: Term) -> bool {
        self.lacks(term, META)
    }

    /// Whether `term` has only symbols and metavariables without arguments.
    pub fn is_first_order(&self, term: Term) -> bool {
        self.lacks(term, SECOND_ORDER)
    }

    /// Whether `term` has a hole.
    pub fn has_hole(&self, term: Term) -> bool {
        !self.lacks(term, HOLE)
    }

    pub(crate) fn has_names(&self, term: Term) -> bool {
        !self.lacks(term, NAME)
    }

    fn lacks(&self, term: Term, feature: u8) -> bool {
        self.stored[term.0 as usize].features & feature == 0
    }

    /// The least number of binders around `term` that leaves no variable loose.
    pub fn scope(&self, term: Term) -> u32 {
        self.stored[term.0 as usize].scope
    }

    /// Whether `term` is past [`MAX_SIZE`] or [`MAX_DEPTH`].
    pub fn is_oversized(&self, term: Term) -> bool {
        let stored = &self.stored[term.0 as usize];
        stored.size > MAX_SIZE || stored.depth > MAX_DEPTH
    }

    /// The subterm at `position`, if `term` has that position.
    pub fn at(&self, term: Term, position: &[u32]) -> Option<Term> {
        position.iter().try_fold(term, |term, &i| self.arguments(term).get(i as usize).copied())
    }

    /// `term` with `new` at `position`, which it must have.
    pub fn replace(&mut self, term: Term, position: &[u32], new: Term) -> Term {
        let Some((&index, below)) = position.split_first() else { return new };
        let (head, mut arguments) = self.open(term);
        arguments[index as usize] = self.replace(arguments[index as usize], below, new);
        self.build(head, &arguments)
    }

    /// `term` with `new` in place of every occurrence of `old`.
    pub fn replace_all(&mut self, term: Term, old: Term, new: Term) -> Term {
        if self.size(term) <= self.size(old) {
            return if term == old { new } else { term };
        }
        let (head, mut arguments) = self.open(term);
        for argument in &mut arguments {
            *argument = self.replace_all(*argument, old, new);
        }
        self.build(head, &arguments)
    }

    /// The subterms of `term` in prefix order, one for each position.
    pub fn subterms(&self, term: Term) -> impl Iterator<Item = Term> + '_ {
        let mut pending = vec![term];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            self.budget.spend(1);
            pending.extend(self.arguments(next).iter().rev());
            Some(next)
        })
    }

    /// Every position of `term` in prefix order, with the subterm there.
    pub fn positions(&self, term: Term) -> Vec<(Vec<u32>, Term)> {
        let (mut found, mut pending) = (Vec::new(), vec![(Vec::new(), term)]);
        while let Some((position, term)) = pending.pop() {
            self.budget.spend(4 + position.len() / 8);
            for (index, &argument) in self.arguments(term).iter().enumerate().rev() {
                pending.push(([&position[..], &[index as u32]].concat(), argument));
            }
            found.push((position, term));
        }
        found
    }

    /// The positions of the subterms that every instance of `term` has: no binder, and nothing in
    /// an argument of a metavariable.
    pub fn rigid_positions(&self, term: Term) -> Vec<(Vec<u32>, Term)> {
        let mut positions = self.positions(term);
        let mut skipped = 0;
        positions.retain(|&(_, part)| {
            let kept = skipped == 0 && !self.is_binder(part);
            let hides = skipped == 0 && self.as_meta(part).is_some();
            skipped = if hides { self.size(part) - 1 } else { skipped.saturating_sub(1) };
            kept
        });
        positions
    }

    /// Those at which there is no metavariable, and so an overlap can lie.
    pub fn symbol_positions(&self, term: Term) -> Vec<(Vec<u32>, Term)> {
        let mut positions = self.rigid_positions(term);
        positions.retain(|&(_, part)| self.as_meta(part).is_none());
        positions
    }

    /// The least index above those of all metavariables in `terms`.
    pub fn next_meta(&self, terms: &[Term]) -> u32 {
        self.metas(terms).into_iter().max().map_or(0, |last| last + 1)
    }

    /// The metavariables of `terms`, in order of first occurrence.
    pub fn metas(&self, terms: &[Term]) -> Vec<u32> {
        let mut seen = FxHashSet::default();
        let subterms = terms.iter().flat_map(|&term| self.subterms(term));
        subterms.filter_map(|term| self.as_meta(term)).filter(|&x| seen.insert(x)).collect()
    }

    /// Whether no metavariable occurs twice in `term`.
    pub fn is_linear(&self, term: Term) -> bool {
        let occurrences = self.subterms(term).filter_map(|term| self.as_meta(term)).count();
        occurrences == self.metas(&[term]).len()
    }

    /// Reads a well-formed term of `problem`, without the names of its variables.
    pub fn import(&mut self, problem: &Problem, term: &certs::Term) -> Term {
        let named = self.import_named(problem, term);
        self.erase(named)
    }

    /// Reads a well-formed term of `problem` as it is.
    pub fn import_named(&mut self, problem: &Problem, term: &certs::Term) -> Term {
        let mut stack: Vec<Term> = Vec::new();
        for &node in term.0.iter().rev() {
            let arity = problem.arity(node).expect("the symbol is declared");
            let arguments: Arguments = stack.drain(stack.len() - arity..).rev().collect();
            let head = match node {
                Node::Symbol(symbol) => Head::Symbol(symbol),
                Node::Meta { index, .. } => Head::Meta(index),
                Node::Bound(index) => Head::Bound(index),
                Node::Binder(name) => Head::Binder(name),
                Node::Hole => Head::Hole,
            };
            stack.push(self.build(head, &arguments));
        }
        stack[0]
    }

    /// Writes `term` out for a certificate.
    pub fn export(&self, term: Term) -> certs::Term {
        let node = |term: Term| self.head(term).node(self.arguments(term).len());
        certs::Term(self.subterms(term).map(node).collect())
    }

    /// Writes `term` out under `count` binders.
    pub fn export_under(&self, term: Term, count: u32) -> certs::Term {
        certs::Term([vec![Node::Binder(None); count as usize], self.export(term).0].concat())
    }
}
