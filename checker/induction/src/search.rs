//! The search for the proof of one goal: evaluate, then try each way on in turn.

use critpair_certs::haskell::{Inference, Range, Relation};

use crate::bank::{Head, Term};
use crate::facts::Review;
use crate::goal::Goal;
use crate::normal::Outcome;
use crate::order::Order;
use crate::proof::{Proof, coins};
use crate::prover::Prover;

/// How far a search may go from a goal.
#[derive(Clone, Copy)]
pub struct Reach {
    /// How deeply new lemmas may be nested.
    pub lemmas: u8,
    /// Splits on variables, and unrollings.
    pub splits: u8,
    /// Splits on other terms.
    pub tests: u8,
    /// Uses of a hypothesis that do not close the goal.
    pub rewrites: u8,
    pub stage: Stage,
    depth: u8,
}

/// Where a goal stands in its lemma.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// It comes from the user's rule without a split, so a more general form may be better.
    Claim,
    /// It is the lemma itself, which has been generalised already.
    Root,
    Case,
}

impl Reach {
    pub fn of_lemma(lemmas: u8) -> Self {
        Self { lemmas, splits: 4, tests: 6, rewrites: 3, stage: Stage::Root, depth: 100 }
    }

    pub fn of_condition() -> Self {
        Self { splits: 0, tests: 0, rewrites: 0, ..Self::of_lemma(0) }
    }

    pub fn deeper(self) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(1)?, ..self })
    }

    /// How deeply a new lemma may nest others. A claim in a more general form is no further lemma.
    pub fn depth_of_lemma(self) -> Option<u8> {
        match self.stage {
            Stage::Root => None,
            Stage::Claim => Some(self.lemmas),
            Stage::Case => self.lemmas.checked_sub(1),
        }
    }

    pub fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    pub fn in_case(self) -> Self {
        self.at(Stage::Case)
    }

    /// For a goal that has changed without a split.
    pub fn changed(self) -> Self {
        if self.stage == Stage::Root { self.in_case() } else { self }
    }
}

impl Prover<'_> {
    pub fn solve(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        self.solve_unrolled(goal, reach, [0, 0])
    }

    /// Each side may first unfold this many calls that match nothing.
    pub fn solve_unrolled(&mut self, goal: &Goal, reach: Reach, unroll: [u32; 2]) -> Option<Proof> {
        self.spend(20)?;
        let (mut goal, reach) = (goal.clone(), reach.deeper()?);
        if goal.is_trivial() {
            return Some(Proof::same());
        }
        self.attempt(|prover| {
            match prover.review(&mut goal)? {
                Review::Absurd(proof) => return Some(proof),
                Review::Split(of, term) => return prover.cases(&goal, of, term, false, reach),
                Review::Settled if Order::new(&prover.bank, &goal).is_absurd() => {
                    return Some(Proof::by(Inference::Order, Vec::new()));
                }
                Review::Settled => {}
            }
            let [left, right] = prover.evaluate_sides(&mut goal, unroll)?;
            let proof = prover.evaluated(&goal, [&left, &right], reach)?;
            Some(proof.after(true, right.moves).after(false, left.moves))
        })
    }

    /// The right side of an improvement stays as it is unless the left has paid for its moves.
    pub fn evaluate_sides(&mut self, goal: &mut Goal, unroll: [u32; 2]) -> Option<[Outcome; 2]> {
        let left = self.unroll(goal, goal.sides[0], unroll[0])?;
        let mut right = self.unroll(goal, goal.sides[1], unroll[1])?;
        if goal.cheaper == Some(false) || goal.counts_steps() {
            let paid = coins(&left.moves);
            goal.cheaper = goal.cheaper.map(|fewer| fewer || paid.contains(&None));
            if goal.counts_steps() {
                goal.credit.extend(paid);
                let mut rest = goal.credit.clone();
                let pay =
                    |coin| rest.iter().position(|&c| c == coin).map(|at| rest.swap_remove(at));
                if coins(&right.moves).into_iter().map(pay).all(|paid| paid.is_some()) {
                    goal.credit = rest;
                } else {
                    right = Outcome { term: goal.sides[1], moves: [].into(), ..right };
                }
            }
        }
        goal.sides = [left.term, right.term];
        Some([left, right])
    }

    fn evaluated(&mut self, goal: &Goal, outcomes: [&Outcome; 2], reach: Reach) -> Option<Proof> {
        let [left, right] = goal.sides;
        if goal.is_trivial() {
            return Some(Proof::same());
        } else if goal.relation == Relation::Total {
            let by_parts = self.attempt(|prover| prover.total_by_parts(goal, reach));
            return by_parts.or_else(|| self.by_split(goal, outcomes, reach, |_| true));
        }
        let are_values = self.bank.is_value(left) && self.bank.is_value(right);
        let is_alike = self.bank.head(left) == self.bank.head(right)
            && self.bank.arguments(left).len() == self.bank.arguments(right).len();
        if is_alike && self.bank.is_constructed(left) {
            return self.by_parts(goal, reach.changed());
        } else if are_values && self.bank.arrow(goal.of).is_some() {
            let goal = self.applied(goal)?;
            return Some(Proof::by(Inference::Apply, vec![self.solve(&goal, reach.changed())?]));
        } else if self.bank.differ(left, right) && goal.premises(&self.bank).is_empty() {
            return None;
        }
        if let Some((right, change, simpler)) = self.identify(goal).or_else(|| self.simplify(goal))
        {
            return Some(self.solve(&simpler, reach)?.after(right, [change]));
        }
        let mut rewrites = self.rewrites(goal);
        let closing = rewrites.iter().take_while(|rewrite| rewrite.closes).count();
        let opening = rewrites.split_off(closing);
        self.note_obstacles(goal);
        (rewrites.iter().find_map(|rewrite| self.by_rewrite(goal, rewrite, reach)))
            .or_else(|| self.by_arithmetic(goal))
            .or_else(|| self.by_constant(goal, reach))
            .or_else(|| self.by_contradiction(goal, reach))
            .or_else(|| self.by_density(goal, reach))
            .or_else(|| {
                let is_neutral = matches!(self.bank.head(left), Head::Variable(_));
                (is_alike && is_neutral).then(|| self.by_congruence(goal, reach))?
            })
            .or_else(|| opening.iter().take(4).find_map(|r| self.by_rewrite(goal, r, reach)))
            .or_else(|| self.by_split(goal, outcomes, reach, |is_urgent| is_urgent))
            .or_else(|| (is_alike && reach.lemmas > 0).then(|| self.by_congruence(goal, reach))?)
            .or_else(|| self.by_accumulator(goal, reach))
            .or_else(|| self.by_lemma(goal, reach))
            .or_else(|| self.by_split(goal, outcomes, reach, |is_urgent| !is_urgent))
            .or_else(|| self.by_both_ways(goal, outcomes, reach))
    }

    /// A recursion on numbers, or on nothing, calls for induction on steps. Only `⊑` has that.
    fn by_both_ways(
        &mut self,
        goal: &Goal,
        outcomes: [&Outcome; 2],
        reach: Reach,
    ) -> Option<Proof> {
        (goal.relation == Relation::Equal && reach.stage != Stage::Case).then_some(())?;
        let is_number = |&v: &Term| self.bank.type_of(v).is_some_and(|of| self.bank.is_number(of));
        let parts: Vec<Term> =
            goal.sides.iter().flat_map(|&s| self.bank.subterms(s)).map(|p| p.1).collect();
        let is_endless =
            parts.iter().any(is_number) || outcomes.iter().any(|outcome| outcome.can_unroll);
        (is_endless || self.splits_calls).then_some(())?;
        let [left, right] = goal.sides;
        self.attempt(|prover| {
            let proofs = [[left, right], [right, left]].into_iter().map(|sides| {
                prover.by_lemma(
                    &goal.condition(Relation::Below, goal.of, sides),
                    reach.at(Stage::Claim),
                )
            });
            Some(Proof::by(Inference::BothWays, proofs.collect::<Option<_>>()?))
        })
    }

    /// A constant takes no steps, so it improves whatever lies below it.
    fn by_constant(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        let parts = goal.counts_steps().then(|| self.bank.subterms(goal.sides[1]))?;
        parts.iter().all(|(_, part)| self.bank.form(*part).is_some()).then_some(())?;
        let below =
            Goal { relation: Relation::Below, cheaper: None, ..goal.about(goal.of, goal.sides) };
        let proof = self.share(2, |prover| prover.solve(&below, reach.at(Stage::Claim)))?;
        Some(Proof::by(Inference::Constant, vec![proof]))
    }

    /// The goal for each pair of arguments.
    fn parts(&self, goal: &Goal) -> Vec<Goal> {
        let [lefts, rights] = goal.sides.map(|side| self.bank.arguments(side));
        let types = self.bank.signature(self.bank.head(goal.sides[0]), lefts.len()).0;
        let pairs = lefts.iter().zip(rights.iter());
        pairs.zip(types).map(|((&left, &right), of)| goal.about(of, [left, right])).collect()
    }

    fn by_parts(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        let proofs = self.parts(goal).into_iter().map(|part| self.solve(&part, reach));
        Some(Proof::by(Inference::Parts, proofs.collect::<Option<_>>()?))
    }

    /// A function may give one result for different arguments, so these are tested first.
    fn by_congruence(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        let premises = goal.premises(&self.bank);
        let mut parts = self.parts(goal).into_iter().filter(|part| !part.is_trivial());
        let is_plausible = parts.all(|part| self.is_plausible(&premises, part.conclusion()));
        is_plausible.then(|| self.share(2, |prover| prover.by_parts(goal, reach.changed())))?
    }

    /// The goal about functions, with both applied to a new variable.
    pub fn applied(&mut self, goal: &Goal) -> Option<Goal> {
        let (from, to) = self.bank.arrow(goal.of)?;
        let range = if goal.relation == Relation::Total { Range::Total } else { Range::Any };
        let mut goal = goal.clone();
        let argument = [goal.fresh(&mut self.bank, from, range)];
        Some(goal.about(to, goal.sides.map(|side| self.bank.apply(side, &argument))))
    }
}
