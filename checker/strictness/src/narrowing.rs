//! Completes a term only where its evaluation asks for more, as Lazy SmallCheck does (Runciman,
//! Naylor and Lindblad, 2008). One run then stands for all completions of what it did not enter.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use critpair_oracle::{Clause, Pattern, Shape, SortId, Term};

use crate::enumeration::Enumeration;
use crate::grammar::{Maker, make};
use crate::probe::Probe;
use crate::random::FRESH_TOKENS;
use crate::terms;

/// Labels of new holes lie above those of any input.
const FIRST_LABEL: u32 = 1 << 16;
/// How many argument functions give their patterns.
const PATTERNS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// The smallest completions first.
    Broad,
    /// Follows the first value after which evaluation asks for more. That finds the one long
    /// string that a function compares its argument with.
    Deep,
}

/// The alternatives for one hole, from one on.
struct Branch {
    term: Rc<Term>,
    label: u32,
    /// The hole's sort or, for a new clause in the table that it ends, that table's.
    sort: SortId,
    adds_clause: bool,
    index: usize,
    /// The size of `term`'s own completions, or for [`Order::Deep`] their number.
    size: i64,
}

pub struct Narrowing {
    order: Order,
    branches: Vec<Branch>,
    waiting: BinaryHeap<Reverse<(i64, usize)>>,
    /// As in [`Branch`], for the last term.
    size: i64,
    next_label: u32,
}

impl Narrowing {
    pub fn new(order: Order) -> Self {
        let (branches, waiting) = Default::default();
        Self { order, branches, waiting, size: 0, next_label: FIRST_LABEL }
    }

    /// Notes that the last term needs a value for a hole.
    pub fn refine(&mut self, term: Term, label: u32) {
        let (term, mut sorts) = (Rc::new(term), Vec::new());
        terms::visit(&term, &mut |part| match part {
            Term::Hole(sort, own) if *own == label => sorts.insert(0, (*sort, false)),
            Term::Table(sort, clauses) if ends_in(clauses, label) => sorts.push((*sort, true)),
            _ => (),
        });
        for (sort, adds_clause) in sorts {
            let (term, size) = (term.clone(), self.size + i64::from(adds_clause));
            self.branches.push(Branch { term, label, sort, adds_clause, index: 0, size });
            self.wait(self.branches.len() - 1);
        }
    }

    fn wait(&mut self, at: usize) {
        let branch = &self.branches[at];
        let rank = match self.order {
            Order::Broad => branch.size + bits(branch.index),
            Order::Deep => 2 * i64::from(branch.adds_clause) - branch.size,
        };
        self.waiting.push(Reverse((rank, at)));
    }

    /// The next term to run. There is none once all completions are covered.
    pub fn next(&mut self, probe: &mut Probe) -> Option<Term> {
        loop {
            let Reverse((_, at)) = self.waiting.pop()?;
            let Branch { label, sort, adds_clause, index, size, .. } = self.branches[at];
            let term = self.branches[at].term.clone();
            let next = match adds_clause {
                true => self.with_clause(probe, &term, label, sort, index),
                false => self.value(probe, sort, index).map(|v| terms::fill(&term, label, &v)),
            };
            let Some(next) = next else { continue };
            self.branches[at].index += 1;
            self.wait(at);
            self.size = size + if self.order == Order::Broad { bits(index).max(1) } else { 1 };
            return Some(next);
        }
    }

    fn hole(&mut self, sort: SortId) -> Term {
        self.next_label += 1;
        Term::Hole(sort, self.next_label)
    }

    /// The outermost part of a value.
    fn value(&mut self, probe: &Probe, sort: SortId, index: usize) -> Option<Term> {
        if probe.universe.tokens.contains(&sort) {
            self.next_label += 1;
            let token = 2 * FRESH_TOKENS + i64::from(self.next_label);
            return (index < 2).then_some(Term::Literal(sort, token));
        } else if let Shape::Scalar(_) = probe.universe.shape(sort) {
            return probe.grammar.scalars[sort].get(index).map(|&value| Term::Literal(sort, value));
        }
        let all = probe.grammar.productions[sort].iter();
        let production = all
            .filter(|p| !matches!(p.maker, Maker::Constant(_) | Maker::Table(1..)))
            .nth(index)?;
        let fields = production.fields.iter().map(|&field| self.hole(field)).collect();
        Some(make(probe.universe, sort, production.maker, fields))
    }

    fn with_clause(
        &mut self,
        probe: &mut Probe,
        term: &Term,
        label: u32,
        sort: SortId,
        index: usize,
    ) -> Option<Term> {
        if !probe.patterns.contains_key(&sort) {
            probe.patterns.insert(sort, patterns(probe, sort));
        }
        let patterns = probe.patterns[&sort].get(index)?.clone();
        let clause = Clause { patterns, result: self.hole(probe.universe.uncurry(sort).1) };
        let mut term = term.clone();
        terms::rewrite(&mut term, &mut |part| match part {
            Term::Table(_, all) if ends_in(all, label) => all.insert(all.len() - 1, clause.clone()),
            _ => (),
        });
        Some(term)
    }
}

fn bits(index: usize) -> i64 {
    (usize::BITS - index.leading_zeros()).into()
}

fn ends_in(clauses: &[Clause], label: u32) -> bool {
    matches!(clauses.last(), Some(Clause { result: Term::Hole(_, own), .. }) if *own == label)
}

/// The patterns of a first clause for a function sort.
fn patterns(probe: &Probe, sort: SortId) -> Vec<Vec<Pattern>> {
    if let [only] = probe.universe.uncurry(sort).0[..]
        && let values @ [_, ..] = &probe.grammar.scalars[only][..]
    {
        return values.iter().map(|&value| vec![Pattern::Literal(only, value)]).collect();
    }
    let mut all = Vec::new();
    let mut enumeration = Enumeration::new(probe.universe, probe.grammar);
    for table in enumeration.smallest(sort, 3, PATTERNS, |table| vec![table]) {
        if let Term::Table(_, clauses) = table
            && let [first, _, ..] = &clauses[..]
            && !all.contains(&first.patterns)
        {
            all.push(first.patterns.clone());
        }
    }
    all
}
