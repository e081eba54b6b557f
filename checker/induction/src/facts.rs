//! Keeps a goal's facts evaluated, and closes the goal if they cannot all hold.

use critpair_certs::haskell::{Meaning, Reading, Relation};

use crate::bank::{Head, Term, UNDEFINED};
use crate::goal::{Conjecture, Fact, Goal};
use crate::proof::{Move, Proof, Rule};
use crate::prover::Prover;
use crate::search::{Reach, Stage};

pub enum Review {
    Settled,
    Absurd(Proof),
    /// A fact says something of this term, of this type. A split on it finds out what.
    Split(u32, Term),
}

impl Prover<'_> {
    /// Evaluates each fact under the others.
    pub fn review(&mut self, goal: &mut Goal) -> Option<Review> {
        for index in 0..if goal.counts_steps() { 0 } else { goal.facts.len() } {
            let Some(fact @ Fact { of, term, value }) = goal.facts[index].take() else { continue };
            let outcome = self.evaluate(goal, term)?;
            if outcome.term == value {
                continue;
            } else if self.bank.differ(outcome.term, value) {
                let link = Proof::same().after(true, outcome.moves);
                let moves = [Move::Replace(term, link), Move::Known(index as u32)];
                let rule = Rule::Absurd { of, values: [outcome.term, value] };
                return Some(Review::Absurd(Proof::new(
                    rule,
                    vec![Proof::same().after(false, moves)],
                )));
            }
            goal.facts[index] = Some(fact);
            if value == UNDEFINED && self.bank.is_primitive(term) && self.is_total(goal, of, term) {
                return Some(Review::Split(of, term));
            } else if !self.bank.is_enumeration(of) {
                continue;
            }
            let is_connective = self.bank.callee(outcome.term).is_some_and(|symbol| {
                !symbol.counted && matches!(symbol.meaning, Meaning::Match { .. })
            });
            let operand = outcome.blockers.first().filter(|_| is_connective).and_then(|blocker| {
                let of =
                    self.bank.type_of(blocker.term).filter(|&of| self.bank.is_enumeration(of))?;
                Some(Review::Split(of, blocker.term))
            });
            if operand.is_some() {
                return operand;
            } else if outcome.term != term || self.bank.as_variable(term).is_some() {
                return Some(Review::Split(of, outcome.term));
            }
        }
        Some(Review::Settled)
    }

    /// If no test meets all the facts, proves that as a lemma.
    pub fn by_contradiction(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        let depth = reach.lemmas.checked_sub(1).filter(|_| reach.stage != Stage::Root)?;
        let premises = goal.premises(&self.bank);
        let of = premises.iter().map(|fact| fact.of).find(|&of| self.bank.is_enumeration(of))?;
        let values = [self.bank.make(Head::Symbol(self.bank.constructors(of)?[0]), &[]), UNDEFINED];
        let falsity = (Relation::Equal, of, values);
        self.is_plausible(&premises, falsity).then_some(())?;
        let goal = goal.condition(Relation::Equal, of, values);
        let premises = self.needed(premises, falsity);
        let proof = self.share(2, |prover| {
            let drafts = prover.generalisations(&goal, &premises);
            drafts.iter().find_map(|draft| prover.by_draft(&goal, draft, &[], depth))
        })?;
        Some(Proof::new(Rule::Absurd { of, values }, vec![proof]))
    }

    /// As few of the premises as the conclusion needs to pass the tests.
    pub fn needed(
        &mut self,
        mut premises: Vec<Fact>,
        conclusion: (Relation, u32, [Term; 2]),
    ) -> Vec<Fact> {
        if !premises.is_empty() && self.is_plausible(&[], conclusion) {
            return Vec::new();
        }
        for index in (0..premises.len()).rev() {
            let dropped = premises.remove(index);
            if !self.is_plausible(&premises, conclusion) {
                premises.insert(index, dropped);
            }
        }
        premises
    }

    /// Closes a goal `l ⊑ r` by the lemma that `l = r` on total values, where the kernel allows it.
    pub fn by_density(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        (goal.relation == Relation::Below).then_some(())?;
        let depth =
            if reach.stage == Stage::Case { reach.lemmas.checked_sub(1)? } else { reach.lemmas };
        let mut premises = goal.premises(&self.bank);
        premises.retain(|fact| fact.value != UNDEFINED);
        let conclusion = (Relation::Equal, goal.of, goal.sides);
        let (partial, values) = Conjecture::close(&mut self.bank, &premises, conclusion);
        self.bank.is_dense(&partial).then_some(())?;
        let total = partial.ranging(&mut self.bank, critpair_certs::haskell::Range::Total);
        self.is_plausible(&total.premises, (total.relation, total.of, total.sides)).then_some(())?;
        let proofs =
            premises.iter().map(|&fact| self.evident(goal, fact)).collect::<Option<_>>()?;
        self.share(2, |prover| prover.invoke(goal, (&total, values), Reading::Dense, proofs, depth))
    }
}
