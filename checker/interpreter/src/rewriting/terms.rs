//! Making terms. A new one gets its size, its loose indices and its classes at once.

use smallvec::SmallVec;

use super::Rewriter;
use super::tables::{Production, Test};
use crate::store::{
    BOUND, FAR, FREE, HAS_FREE, Head, INTEGER, IS_INTEGER, IS_VARIABLE, SYMBOLS, TAINTED, Term,
};

impl<'a> Rewriter<'a> {
    pub fn apply(&mut self, symbol: u32, arguments: &[Term]) -> Term {
        self.make(SYMBOLS + symbol, arguments)
    }

    pub fn bound(&mut self, index: u32) -> Term {
        self.make(BOUND, &[Term(index), Term(0)])
    }

    pub fn free(&mut self, number: u32) -> Term {
        self.make(FREE, &[Term(number), Term(0)])
    }

    pub fn integer(&mut self, value: i64) -> Term {
        self.make(INTEGER, &[Term(value as u32), Term((value >> 32) as u32)])
    }

    /// `term` with another argument at `index`.
    pub fn with_argument(&mut self, term: Term, index: usize, argument: Term) -> Term {
        let kind = self.store[term].kind;
        match (self.store.arguments(term), index) {
            (old, _) if old[index] == argument => term,
            ([_], _) => self.make(kind, &[argument]),
            (&[_, second], 0) => self.make(kind, &[argument, second]),
            (&[first, _], _) => self.make(kind, &[first, argument]),
            (old, _) => {
                let mut arguments = SmallVec::<[Term; 16]>::from_slice(old);
                arguments[index] = argument;
                self.make(kind, &arguments)
            }
        }
    }

    /// `term` with what `change` makes of each argument, given its place and the binders over it.
    pub fn map_arguments(
        &mut self,
        term: Term,
        mut change: impl FnMut(&mut Self, usize, Term, u32) -> Term,
    ) -> Term {
        let (node, start) = (self.store[term], self.operands.len());
        for index in 0..node.arity as usize {
            let binders = self.tables.binders(node.kind, index);
            let argument = change(self, index, self.store.argument(term, index), binders);
            self.operands.push(argument);
        }
        if self.operands[start..] == *self.store.arguments(term) {
            self.operands.truncate(start);
            return term;
        }
        self.apply_to_operands(node.kind, start)
    }

    /// Takes the operands from `start` on as the arguments of a new term.
    pub(super) fn apply_to_operands(&mut self, kind: u32, start: usize) -> Term {
        // A term with more arguments than this is too large anyway.
        let end = self.operands.len().min(start + usize::from(self.tables.max_size));
        let arguments = SmallVec::<[Term; 8]>::from_slice(&self.operands[start..end]);
        self.operands.truncate(start);
        self.make(kind, &arguments)
    }

    fn make(&mut self, kind: u32, words: &[Term]) -> Term {
        let (term, is_new) = self.store.intern(kind, words);
        if is_new {
            self.describe(term, words);
        }
        term
    }

    fn describe(&mut self, term: Term, words: &[Term]) {
        let (tables, kind) = (self.tables, self.store[term].kind);
        let arguments = if kind < SYMBOLS { &[] } else { words };
        let (mut classes, mut loose, mut size) = match self.store[term].head() {
            Head::Bound(index) => (IS_VARIABLE, 1u32.checked_shl(index).unwrap_or(FAR), 1u16),
            Head::Free(_) => (IS_VARIABLE | HAS_FREE, 0, 1),
            Head::Integer(_) => (IS_INTEGER, 0, 1),
            Head::Symbol(_) => (0, 0, 1),
        };
        let mut reach = if kind == BOUND { words[0].0 + 1 } else { 0 };
        for (index, &argument) in arguments.iter().enumerate() {
            let node = &self.store[argument];
            classes |= node.classes & (HAS_FREE | TAINTED);
            size = size.saturating_add(node.size);
            if node.reach > 0 {
                let binders = tables.binders(kind, index);
                loose |= node.loose_outside(binders);
                reach = reach.max(u32::from(node.reach).saturating_sub(binders));
            }
        }
        if size > tables.max_size || reach > u16::MAX.into() {
            classes |= TAINTED;
        }
        let mut productions = &tables.productions[kind as usize][..];
        while let [Production { test, classes: bits, .. }, rest @ ..] = productions {
            let holds = match test {
                Test::Each(masks) => self.store.fit(arguments, masks),
                Test::All(bits) => arguments.iter().all(|&a| self.store[a].classes & bits == *bits),
                Test::Matches => break,
            };
            classes |= if holds { *bits } else { 0 };
            productions = rest;
        }
        let node = &mut self.store[term];
        (node.classes, node.size, node.reach) = (classes, size, reach as u16);
        node.loose = if reach == 0 { 0 } else { loose };
        // One of these may ask whether the term itself is in a class that a later one gives.
        while self.store[term].classes & TAINTED == 0 && self.classify(term, productions) {}
        if self.store[term].classes & tables.excluded != 0 {
            self.store[term].classes |= TAINTED;
        }
    }

    /// Gives `term` the classes of the first production that adds any. Says whether there was one.
    fn classify(&mut self, term: Term, productions: &[Production<'a>]) -> bool {
        productions.iter().any(|&Production { clause, classes, .. }| {
            let is_new = self.store[term].classes & classes != classes;
            let matches = if is_new { self.matches(clause, term) } else { Some(false) };
            self.store[term].classes |= matches.map_or(TAINTED, |yes| u64::from(yes) * classes);
            matches != Some(false)
        })
    }

    /// `term` with each variable that is loose outside `depth` binders, or free, replaced by what
    /// `change` makes of it. That gets the variable as seen from outside, and the depth.
    pub fn map_variables(
        &mut self,
        term: Term,
        depth: u32,
        change: &mut impl FnMut(&mut Self, Head, u32) -> Term,
    ) -> Term {
        let node = &self.store[term];
        // A tainted term may be huge as a tree, and nothing that contains it is used.
        if node.is_closed_under(depth) || node.size > self.tables.max_size {
            return term;
        }
        match node.head() {
            Head::Bound(index) if index < depth => term,
            Head::Bound(index) => change(self, Head::Bound(index - depth), depth),
            head @ Head::Free(_) => change(self, head, depth),
            _ => self.map_arguments(term, |this, _, argument, binders| {
                this.map_variables(argument, depth + binders, change)
            }),
        }
    }

    /// The variable `head`, as it is written under `depth` more binders.
    pub fn variable(&mut self, head: Head, depth: u32) -> Term {
        match head {
            Head::Bound(index) => self.bound(index + depth),
            Head::Free(number) => self.free(number),
            _ => unreachable!("the head is a variable"),
        }
    }

    /// `term` as it is written under `binders` more binders.
    pub fn shift(&mut self, term: Term, binders: u32) -> Term {
        if binders == 0 {
            return term;
        }
        self.map_variables(term, 0, &mut |this, head, depth| this.variable(head, depth + binders))
    }

    /// Whether the index is loose in `term`.
    pub fn mentions(&self, term: Term, index: u32) -> bool {
        let node = &self.store[term];
        if index >= node.reach.into() || node.loose >> index.min(31) & 1 == 0 {
            return false;
        } else if node.loose & FAR == 0 || index + 1 == u32::from(node.reach) {
            return true;
        }
        let mut arguments = self.store.arguments(term).iter().enumerate();
        arguments.any(|(at, &part)| self.mentions(part, index + self.tables.binders(node.kind, at)))
    }

    /// The variables that are loose outside `depth` binders, or free, in order and each once.
    pub fn variables(&self, term: Term, depth: u32, found: &mut Vec<Head>) {
        let node = &self.store[term];
        if node.is_closed_under(depth) || node.size > self.tables.max_size {
            return;
        }
        let variable = match node.head() {
            Head::Bound(index) => index.checked_sub(depth).map(Head::Bound),
            head @ Head::Free(_) => Some(head),
            _ => None,
        };
        if let Some(variable) = variable.filter(|variable| !found.contains(variable)) {
            found.push(variable);
        }
        for (index, &argument) in self.store.arguments(term).iter().enumerate() {
            self.variables(argument, depth + self.tables.binders(node.kind, index), found);
        }
    }
}
