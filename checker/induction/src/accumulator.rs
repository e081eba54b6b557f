//! Generalises the start of an accumulator, where the other side has to start from it too.
//!
//! In `filter p (onto xs []) = onto (filter p xs) []`, the second `[]` is what `filter p []` comes
//! to. So the lemma is `filter p (onto xs a) = onto (filter p xs) (filter p a)`.

use crate::bank::Term;
use crate::generalise::Draft;
use crate::goal::Goal;
use crate::proof::{Move, Proof};
use crate::prover::Prover;
use crate::search::Reach;
use crate::substitution::Path;

impl Prover<'_> {
    pub fn by_accumulator(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        let depth = reach.depth_of_lemma().filter(|_| reach.lemmas > 0 && !goal.counts_steps())?;
        let starts = [0, 1].map(|side| self.starts(goal.sides[side]));
        let mut starts =
            (0..2).flat_map(|side| starts[side].iter().map(move |start| (side, start)));
        starts.find_map(|(side, (path, start))| self.start_from(goal, side, path, *start, depth))
    }

    /// The constants that a recursive call takes and might return, if that call is an argument.
    fn starts(&self, side: Term) -> Vec<(Path, Term)> {
        let mut places = self.bank.subterms(side);
        places.retain(|(path, start)| {
            let is_constant = self.bank.is_closed(*start) && self.bank.is_value(*start);
            path.len() > 1 && is_constant && {
                let call = self.bank.at(side, &path[..path.len() - 1]);
                let is_recursive = self.bank.callee(call).is_some_and(|symbol| symbol.counted);
                is_recursive && self.bank.type_of(call) == self.bank.type_of(*start)
            }
        });
        places
    }

    fn start_from(
        &mut self,
        goal: &Goal,
        side: usize,
        path: &[u32],
        start: Term,
        depth: u8,
    ) -> Option<Proof> {
        let (other, (outer, inner)) = (1 - side, path.split_at(path.len() - 2));
        let consumer = self.bank.at(goal.sides[side], outer);
        let at_start = self.bank.with_argument(consumer, inner[0] as usize, start);
        let outcome = self.evaluate(goal, at_start)?;
        let (variable, plain) = self.abstraction(goal, &Draft::of(goal, Vec::new()), start)?;
        let general = self.bank.with_argument(consumer, inner[0] as usize, variable);
        let places = self.bank.subterms(goal.sides[other]).into_iter();
        places.filter(|place| place.1 == outcome.term).find_map(|(place, _)| {
            let mut draft = plain.clone();
            draft.sides[side] = self.bank.replace_at(goal.sides[side], path, variable);
            draft.sides[other] = self.bank.replace_at(goal.sides[other], &place, general);
            self.passes(goal, &draft).then_some(())?;
            let rest = goal.replaced(&mut self.bank, other == 1, &place, at_start);
            let proof = self.share(2, |prover| prover.by_draft(&rest, &draft, &[], depth))?;
            let link = Proof::same().after(other == 0, outcome.moves.clone());
            Some(proof.after(other == 1, [Move::Replace(at_start, link).at(&place)]))
        })
    }
}
