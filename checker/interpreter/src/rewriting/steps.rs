//! The steps of a term, outermost leftmost first.
//!
//! Each shared term is matched against the rules once, and remembers how many steps it has. So a
//! step builds only its own right side and the path above it, and only when it is taken.

use std::ops::ControlFlow::{Break, Continue};

use critpair_calculus::{Clause, Rule, Schema};
use critpair_forks::{Reducts, Step};

use super::Rewriter;
use super::bindings::{Place, Value};
use super::matching::WORK;
use super::scopes::ROOT;
use super::tables::Candidate;
use crate::store::{TAINTED, Term, UNCOUNTED};

/// A term with more steps than this is given up.
const MAX_STEPS: u16 = 50_000;
/// For a node's steps: it was given up.
const GIVEN_UP: u16 = UNCOUNTED - 1;

/// One match of a rule at the root of a term.
#[derive(Clone, Copy)]
pub struct Redex {
    rule: u32,
    /// How many matches of the rule come before it.
    earlier: u32,
    result: Option<Term>,
}

/// The steps of a term.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    count: u16,
    sampled: bool,
}

impl Reducts for Steps {
    fn count(&self) -> usize {
        self.count as usize
    }

    fn is_sample(&self) -> bool {
        self.sampled
    }
}

impl<'a> Rewriter<'a> {
    /// The steps of `term`, unless it is excluded, too large or too hard to match.
    pub fn steps(&mut self, term: Term) -> Option<Steps> {
        let count =
            if self.store[term].classes & TAINTED == 0 { self.count(term) } else { GIVEN_UP };
        (count != GIVEN_UP).then_some(Steps { count, sampled: self.store[term].sampled })
    }

    #[inline]
    fn count(&mut self, term: Term) -> u16 {
        match self.store[term].steps {
            UNCOUNTED => self.count_anew(term),
            known => known,
        }
    }

    fn count_anew(&mut self, term: Term) -> u16 {
        let (first_redex, mut sampled) = (self.redexes.len(), false);
        self.work = WORK;
        self.matched.clear();
        for candidate in &self.tables.rules[self.store[term].kind as usize] {
            if self.passes_guards(candidate, term) && self.note_matches(candidate, term) {
                self.matched.push(candidate.number);
                sampled |= candidate.invents;
            }
        }
        let redexes = self.redexes.len() - first_redex;
        let mut steps =
            if self.work == 0 { GIVEN_UP } else { redexes.try_into().unwrap_or(GIVEN_UP) };
        for index in 0..self.store[term].arity as usize {
            if self.tables.is_frozen(self.store[term].kind, index) {
                continue;
            }
            let argument = self.store.argument(term, index);
            steps = steps.saturating_add(self.count(argument));
            sampled |= self.store[argument].sampled;
        }
        let node = &mut self.store[term];
        (node.first_redex, node.redexes) = (first_redex as u32, redexes as u16);
        (node.steps, node.sampled) = (if steps > MAX_STEPS { GIVEN_UP } else { steps }, sampled);
        node.steps
    }

    fn passes_guards(&self, candidate: &Candidate, term: Term) -> bool {
        let arguments = self.store.arguments(term);
        candidate.guards.iter().all(|&(index, bits, kind)| {
            arguments.get(index).map(|&argument| &self.store[argument]).is_some_and(|node| {
                node.classes & bits == bits && kind.is_none_or(|kind| kind == node.kind)
            })
        })
    }

    /// Says whether there was any.
    fn note_matches(&mut self, candidate: &Candidate<'a>, term: Term) -> bool {
        let (rule, mut earlier) = (candidate.number as u32, 0);
        let _ = self.each_match(&candidate.rule.left, Place::root(term), &mut |this| {
            this.redexes.push(Redex { rule, earlier, result: None });
            earlier += 1;
            Continue(())
        });
        earlier > 0
    }

    /// Step number `index` of a term whose steps have been counted.
    pub fn step(&mut self, term: Term, index: u32) -> Step<Term> {
        match self.locate(term, index) {
            Ok(redex) => self.contract(term, redex),
            Err((position, inner)) => {
                let Step { rule, result } = self.step(self.store.argument(term, position), inner);
                Step { rule, result: self.with_argument(term, position, result) }
            }
        }
    }

    /// The path to the redex of that step. As in a certificate, a binder has one argument.
    pub fn position(&self, mut term: Term, mut index: u32) -> Vec<u32> {
        let mut path = Vec::new();
        while let Err((position, inner)) = self.locate(term, index) {
            path.push(position as u32);
            path.extend((0..self.tables.binders(self.store[term].kind, position)).map(|_| 0));
            (term, index) = (self.store.argument(term, position), inner);
        }
        path
    }

    /// The redex at the root, or else the argument that has the step and its number there.
    fn locate(&self, term: Term, index: u32) -> Result<usize, (usize, u32)> {
        let node = &self.store[term];
        let Some(mut inner) = index.checked_sub(node.redexes.into()) else {
            return Ok((node.first_redex + index) as usize);
        };
        for (position, &argument) in self.store.arguments(term).iter().enumerate() {
            if self.tables.is_frozen(node.kind, position) {
                continue;
            }
            match inner.checked_sub(self.store[argument].steps.into()) {
                Some(later) => inner = later,
                None => return Err((position, inner)),
            }
        }
        unreachable!("the term has that many steps")
    }

    fn contract(&mut self, term: Term, redex: usize) -> Step<Term> {
        let Redex { rule, mut earlier, mut result } = self.redexes[redex];
        if result.is_none() {
            let Rule { left, right, .. } = &self.tables.calculus.rules[rule as usize];
            // The rules that it asks about did not match, or there would be no such redex.
            self.matched.clear();
            self.work = WORK;
            let _ = self.each_match(left, Place::root(term), &mut |this| {
                if earlier > 0 {
                    earlier -= 1;
                    return Continue(());
                }
                result = Some(this.right_side(right));
                Break(())
            });
            self.redexes[redex].result = result;
        }
        Step { rule: rule as usize, result: result.expect("the rule matched before") }
    }

    fn right_side(&mut self, right: &'a Schema) -> Term {
        let mark = self.bindings.mark();
        self.bindings.escapes.clear();
        let result = self.build(right, ROOT, 0);
        self.bindings.undo(mark);
        result
    }

    /// Up to `limit` results of a rule that is no rule of the calculus, at the root of `term`.
    pub fn results(&mut self, rule: &'a Rule, term: Term, limit: usize) -> Vec<Term> {
        let mut results = Vec::new();
        self.work = WORK;
        let _ = self.each_match(&rule.left, Place::root(term), &mut |this| {
            results.push(this.right_side(&rule.right));
            if results.len() < limit { Continue(()) } else { Break(()) }
        });
        results
    }

    /// The term that `written` spells, where `free` has the metavariables for its free variables.
    pub fn instance(&mut self, written: &'a Clause, free: &[u32]) -> Term {
        let (mark, outer) = (self.bindings.mark(), self.bindings.active);
        self.bindings.active.base = self.bindings.allocate(written.metas.len());
        for (number, &meta) in (0..).zip(free) {
            let variable = self.free(number);
            self.bindings.assign(self.bindings.slot(meta), Value::Term(variable, ROOT));
        }
        let term = self.build(&written.pattern, ROOT, 0);
        self.bindings.active = outer;
        self.bindings.undo(mark);
        term
    }
}
