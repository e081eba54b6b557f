//! Derivations that grow at either end, and are instantiated just enough for each new step.

use critpair_certs::{Label, Loop};
use critpair_engine::{Bank, Step, Substitution, Term};
use smallvec::{SmallVec, smallvec};

use crate::System;
use crate::definitions::may_unify;

/// How often the two ends are unified in the search for an instance that loops.
const UNIFICATIONS: usize = 3;

pub type Position = SmallVec<[u32; 6]>;

/// A step by a rule at a position.
#[derive(Clone)]
pub struct Narrowing {
    /// Whether it comes before the first term, and not after the last.
    pub is_backward: bool,
    pub rule: u32,
    pub position: Position,
}

/// Terms with shared variables, each of which reaches the next. `None` from a method means that
/// there is no such derivation, or only an oversized one.
#[derive(Clone)]
pub struct Derivation(pub SmallVec<[Term; 4]>);

impl Derivation {
    /// The one without a step, from any term.
    pub fn empty(bank: &mut Bank) -> Self {
        Self(smallvec![bank.meta(0)])
    }

    pub fn ends(&self) -> [Term; 2] {
        [self.0[0], self.0[self.0.len() - 1]]
    }

    pub fn narrow(mut self, bank: &mut Bank, system: &System, step: &Narrowing) -> Option<Self> {
        let offset = bank.next_meta(&self.0);
        let [left, right] = system.rules[step.rule as usize].map(|side| bank.shift(side, offset));
        let (end, place, old, new) = match step.is_backward {
            true => (self.ends()[0], 0, right, left),
            false => (self.ends()[1], self.0.len(), left, right),
        };
        let sigma = bank.unify(&[(bank.at(end, &step.position)?, old)])?;
        self.0.insert(place, bank.replace(end, &step.position, new));
        self.instance(bank, &sigma)
    }

    fn instance(mut self, bank: &mut Bank, sigma: &Substitution) -> Option<Self> {
        self.0.iter_mut().for_each(|term| *term = bank.substitute(*term, sigma));
        self.0.iter().all(|&term| !bank.is_oversized(term)).then_some(self)
    }

    /// The same, with its variables numbered in order of first occurrence.
    pub fn renumbered(self, bank: &mut Bank) -> Self {
        let numbering = Bank::numbering(&bank.metas(&self.0));
        Self(self.0.into_iter().map(|term| bank.renumber(term, &numbering)).collect())
    }

    /// An instance in whose last term an instance of the first lies at `position`. That is
    /// semi-unification, of which this finds the solutions that a few unifications lead to.
    pub fn looping(mut self, bank: &mut Bank, position: &[u32]) -> Option<Self> {
        for _ in 0..UNIFICATIONS {
            let [start, last] = self.ends();
            let part = bank.at(last, position).filter(|&part| may_unify(bank, start, part))?;
            if bank.matcher(start, part).is_some() {
                return Some(self);
            } else if let Some(sigma) = bank.unify(&[(start, part)]) {
                return self.instance(bank, &sigma);
            }
            let copy = bank.shift(start, bank.next_meta(&self.0));
            let sigma = bank.unify(&[(copy, part)])?;
            self = self.instance(bank, &sigma)?;
        }
        None
    }
}

/// The loop that these steps make, if an instance of its start comes back at `position`.
pub fn replay(
    bank: &mut Bank,
    system: &System,
    narrowings: &[Narrowing],
    position: &[u32],
) -> Option<Loop> {
    let mut derivation = Derivation::empty(bank);
    for step in narrowings {
        derivation = derivation.narrow(bank, system, step).filter(|_| !bank.exhausted())?;
    }
    let Derivation(terms) = derivation.looping(bank, position)?.renumbered(bank);
    let backward = narrowings.iter().rev().filter(|step| step.is_backward);
    let in_order = backward.chain(narrowings.iter().filter(|step| !step.is_backward));
    let label = if system.active.is_some() { Label::Evaluation } else { Label::Rule };
    let steps = in_order.zip(&terms[1..]).map(|(step, &result)| {
        Step { label: label(step.rule), position: step.position.to_vec(), result }.export(bank)
    });
    let (start, steps) = (bank.export(terms[0]), steps.collect());
    Some(Loop { names: Vec::new(), start, steps, position: position.to_vec() })
}
