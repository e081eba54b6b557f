//! What a goal's facts about `==` and `<=` on numbers imply.

use std::collections::BTreeSet;

use critpair_certs::haskell::{Inference, Meaning, Primitive, Relation};

use crate::bank::{Bank, Term};
use crate::goal::Goal;
use crate::proof::{Move, Proof};
use crate::prover::Prover;

#[derive(Default)]
pub struct Order {
    at_most: BTreeSet<(Term, Term)>,
    apart: Vec<(Term, Term)>,
}

impl Order {
    pub fn new(bank: &Bank, goal: &Goal) -> Self {
        let Self { mut at_most, mut apart } = Self::default();
        for fact in goal.facts.iter().flatten() {
            let operation = bank.callee(fact.term).map(|symbol| &symbol.meaning);
            let (Some(Meaning::Primitive(operation)), &[a, b]) =
                (operation, &*bank.arguments(fact.term))
            else {
                continue;
            };
            let (below, differ): (&[(Term, Term)], bool) = match (operation, bank.form(fact.value))
            {
                (Primitive::Equal, Some(1)) => (&[(a, b), (b, a)], false),
                (Primitive::Equal, Some(0)) => (&[], true),
                (Primitive::AtMost, Some(1)) => (&[(a, b)], false),
                (Primitive::AtMost, Some(0)) => (&[(b, a)], true),
                _ => continue,
            };
            at_most.extend(below.iter().copied().chain([(a, a), (b, b)]));
            apart.extend(differ.then_some((a, b)));
        }
        let terms: BTreeSet<Term> = at_most.iter().map(|pair| pair.0).collect();
        let pairs: Vec<(Term, Term)> =
            terms.iter().flat_map(|&a| terms.iter().map(move |&b| (a, b))).collect();
        let ascends =
            |&&(a, b): &&(Term, Term)| bank.form(a).zip(bank.form(b)).is_some_and(|(a, b)| a < b);
        at_most.extend(pairs.iter().filter(ascends));
        apart.extend(pairs.iter().filter(ascends));
        for &middle in &terms {
            let passes = |&&(a, b): &&(Term, Term)| {
                at_most.contains(&(a, middle)) && at_most.contains(&(middle, b))
            };
            at_most.extend(pairs.iter().filter(passes).collect::<Vec<_>>());
        }
        Self { at_most, apart }
    }

    fn equates(&self, (a, b): (Term, Term)) -> bool {
        self.at_most.contains(&(a, b)) && self.at_most.contains(&(b, a))
    }

    pub fn is_absurd(&self) -> bool {
        self.apart.iter().any(|&pair| self.equates(pair))
    }
}

impl Prover<'_> {
    /// Replaces one number by a simpler one that equals it: the side, the change, and what is left.
    pub fn identify(&mut self, goal: &Goal) -> Option<(bool, Move, Goal)> {
        matches!(goal.relation, Relation::Equal | Relation::Below).then_some(())?;
        let order = Order::new(&self.bank, goal);
        let weight = |term: Term| (!self.bank.is_closed(term), self.bank.size(term), term);
        let mut equal =
            order.at_most.iter().filter(|&&(a, b)| weight(a) > weight(b) && order.equates((a, b)));
        let (right, path, new) = equal.find_map(|&(old, new)| {
            [false, true].into_iter().find_map(|right| {
                let mut places = self.bank.subterms(goal.sides[usize::from(right)]).into_iter();
                Some((right, places.find(|place| place.1 == old)?.0, new))
            })
        })?;
        let simpler = goal.replaced(&mut self.bank, right, &path, new);
        Some((
            right,
            Move::Replace(new, Proof::by(Inference::Order, Vec::new())).at(&path),
            simpler,
        ))
    }
}
