//! Normal forms in a terminating first-order system, innermost and leftmost first.

use critpair_engine::{Bank, Rule, Step, Term};
use rustc_hash::FxHashMap;

use super::System;

/// A run may terminate and still be far too long, or nest far too deep.
const MAX_DEPTH: usize = 1_000;
const MAX_SIZE: u32 = 1_000;

pub struct Normaliser<'a> {
    system: &'a System<'a>,
    known: FxHashMap<Term, Term>,
    /// The work at which it gives up.
    end: u64,
}

impl<'a> Normaliser<'a> {
    pub fn new(system: &'a System<'a>, end: u64) -> Self {
        Self { system, known: FxHashMap::default(), end }
    }

    pub fn normal(&mut self, bank: &mut Bank, term: Term) -> Option<Term> {
        self.within(bank, term, MAX_DEPTH)
    }

    fn within(&mut self, bank: &mut Bank, term: Term, depth: usize) -> Option<Term> {
        bank.budget.spend(2);
        if let Some(&known) = self.known.get(&term) {
            return Some(known);
        } else if bank.past(self.end) || bank.size(term) > MAX_SIZE {
            return None;
        }
        let (depth, (head, mut arguments)) = (depth.checked_sub(1)?, bank.open(term));
        for argument in &mut arguments {
            *argument = self.within(bank, *argument, depth)?;
        }
        let top = bank.build(head, &arguments);
        let normal = match self.contract(bank, top) {
            Some((_, contractum)) => self.within(bank, contractum, depth)?,
            None => top,
        };
        self.known.insert(term, normal);
        Some(normal)
    }

    fn contract(&self, bank: &mut Bank, term: Term) -> Option<(&'a Rule, Term)> {
        self.system.rules.matching(bank, term).find_map(|rule| {
            let sigma = bank.matcher(rule.left, term)?;
            Some((rule, bank.substitute(rule.right, &sigma)))
        })
    }

    /// The steps to that normal form.
    pub fn steps(&mut self, bank: &mut Bank, mut term: Term) -> Option<Vec<Step>> {
        let (normal, mut steps) = (self.normal(bank, term)?, Vec::new());
        while term != normal {
            let (mut position, mut part) = (Vec::new(), term);
            'descent: loop {
                for (index, argument) in (0..).zip(bank.open(part).1) {
                    if self.normal(bank, argument)? != argument {
                        position.push(index);
                        part = argument;
                        continue 'descent;
                    }
                }
                break;
            }
            let (rule, contractum) =
                self.contract(bank, part).filter(|_| steps.len() < MAX_DEPTH)?;
            term = bank.replace(term, &position, contractum);
            steps.push(Step { label: rule.label, position, result: term });
        }
        Some(steps)
    }
}
