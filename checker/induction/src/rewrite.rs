//! Rewriting a goal with an induction hypothesis, or with an equation that has been proved.

use critpair_certs::haskell::{Reading, Relation};

use crate::bank::Term;
use crate::goal::{Fact, Goal};
use crate::proof::{Move, Moves, Proof};
use crate::prover::Prover;
use crate::search::Reach;
use crate::substitution::Path;

/// How many instances of the hypothesis are built from the parts of the split variables.
const INSTANCES: usize = 12;

/// How many of the lemmas under way, from the innermost, serve as hypotheses.
const HYPOTHESES: usize = 3;

/// An instance of a lemma, with its sides as they may occur in a goal.
#[derive(Clone)]
pub struct Instance {
    lemma: usize,
    values: Vec<Term>,
    pub of: u32,
    /// The sides that the values give.
    stated: [Term; 2],
    /// What those evaluate to, and how.
    pub sides: [Term; 2],
    moves: [Moves; 2],
}

/// The replacement of one side of an instance by the other, throughout one side of a goal.
pub struct Rewrite {
    instance: Instance,
    /// Whether the goal's right side is changed.
    right: bool,
    /// Whether the instance's right side is what is replaced.
    backward: bool,
    paths: Vec<Path>,
    result: Goal,
    pub closes: bool,
}

impl Prover<'_> {
    /// The instances of the lemma at hand in which some variable is a proper part of what it was.
    pub fn hypotheses(&mut self, goal: &Goal) -> Vec<Instance> {
        let Some(&lemma) = self.open.last().filter(|_| !goal.counts_steps()) else {
            return Vec::new();
        };
        let conjecture = &self.lemmas[lemma].conjecture;
        if conjecture.relation != Relation::Equal && conjecture.relation != goal.relation {
            return Vec::new();
        }
        let mut all: Vec<Vec<Term>> = vec![Vec::new()];
        for &pattern in &goal.patterns {
            let of = self.bank.type_of(pattern);
            let mut parts = self.bank.arguments(pattern).to_vec();
            parts.retain(|&part| {
                of.is_some() && self.bank.type_of(part).is_none_or(|own| Some(own) == of)
            });
            parts.push(pattern);
            let extend = |values: &Vec<Term>| {
                parts.iter().map(|&p| [values, &[p][..]].concat()).collect::<Vec<_>>()
            };
            all = all.iter().flat_map(extend).take(INSTANCES).collect();
        }
        all.retain(|values| *values != goal.patterns);
        all.into_iter().filter_map(|values| self.instance(goal, lemma, values, true)).collect()
    }

    fn instance(
        &mut self,
        goal: &Goal,
        lemma: usize,
        values: Vec<Term>,
        evaluated: bool,
    ) -> Option<Instance> {
        let conjecture = self.lemmas[lemma].conjecture.clone().instance(&mut self.bank, &values);
        for &premise in &conjecture.premises {
            self.evident(goal, premise)?;
        }
        let (of, stated, moves) = (conjecture.of, conjecture.sides, [[].into(), [].into()]);
        let mut instance = Instance { lemma, values, of, stated, sides: stated, moves };
        for (side, term) in stated.into_iter().enumerate().filter(|_| evaluated) {
            let outcome = self.evaluate(goal, term)?;
            (instance.sides[side], instance.moves[side]) = (outcome.term, outcome.moves);
        }
        Some(instance)
    }

    /// The instances of a lemma whose left side, or else right side, is a part of `term`.
    fn matching(&mut self, goal: &Goal, lemma: usize, backward: bool, term: Term) -> Vec<Instance> {
        let conjecture = self.lemmas[lemma].conjecture.clone();
        let [pattern, other] =
            [backward, !backward].map(|side| conjecture.sides[usize::from(side)]);
        let mut found: Vec<Instance> = Vec::new();
        let is_general = self.bank.as_variable(pattern).is_some();
        for (path, part) in self.bank.subterms(term) {
            let mut values = vec![None; conjecture.variables.len()];
            if (is_general && !path.is_empty()) || !self.bank.matches(pattern, part, &mut values) {
                continue;
            }
            // The other side of the goal, or else a fact, may say what the other variables are.
            let facts = goal.facts.iter().flatten();
            let mut hints: Vec<(Term, Term)> =
                goal.sides.iter().map(|&side| (other, side)).collect();
            for premise in &conjecture.premises {
                let alike = facts.clone().filter(|fact| fact.value == premise.value);
                hints.extend(alike.map(|fact| (premise.term, fact.term)));
            }
            for (pattern, term) in hints {
                let mut more = values.clone();
                if values.contains(&None) && self.bank.matches(pattern, term, &mut more) {
                    values = more;
                }
            }
            if self.open.last() == Some(&lemma) {
                values
                    .iter_mut()
                    .zip(&goal.patterns)
                    .for_each(|(value, &own)| _ = value.get_or_insert(own));
            }
            let values: Option<Vec<Term>> = values.into_iter().collect();
            let values = values.filter(|values| found.iter().all(|other| other.values != *values));
            found.extend(values.and_then(|values| self.instance(goal, lemma, values, false)));
        }
        found
    }

    /// The ways to use a hypothesis: first those that close the goal, then by what they leave.
    pub fn rewrites(&mut self, goal: &Goal) -> Vec<Rewrite> {
        let (mut found, hypotheses) = (Vec::<Rewrite>::new(), self.hypotheses(goal));
        let open: Vec<usize> = self.open.iter().rev().take(HYPOTHESES).copied().collect();
        for (right, backward) in [(false, false), (true, true), (true, false), (false, true)] {
            let mut instances = Vec::new();
            for &lemma in &open {
                if self.suits(goal, lemma, right, backward) {
                    instances.extend(self.matching(
                        goal,
                        lemma,
                        backward,
                        goal.sides[usize::from(right)],
                    ));
                }
            }
            instances.extend(
                hypotheses.iter().filter(|h| self.suits(goal, h.lemma, right, backward)).cloned(),
            );
            for instance in instances {
                let Some(rewrite) = self.plan(goal, instance, right, backward) else { continue };
                // Only a rewrite whose conditions hold is worth a place among the few that are tried.
                let is_new = found.iter().all(|other| other.result.sides != rewrite.result.sides);
                let is_allowed = is_new && self.succeeds(|prover| prover.link(goal, &rewrite));
                found.extend(is_allowed.then_some(rewrite));
            }
        }
        let sizes: Vec<u32> = found.iter().map(|rewrite| self.distance(goal, rewrite)).collect();
        let mut ranked: Vec<_> = sizes.into_iter().zip(found).collect();
        ranked.sort_by_key(|(size, rewrite)| (!rewrite.closes, *size));
        ranked.into_iter().map(|ranked| ranked.1).collect()
    }

    /// How much of the sides would be left after the rewrite, once what they share is taken out.
    fn distance(&self, goal: &Goal, rewrite: &Rewrite) -> u32 {
        let [left, right] = rewrite.result.sides;
        let unshared = |term: Term, other: Term| {
            let parts = self.bank.subterms(term).into_iter();
            parts.filter(|&(_, part)| !self.bank.contains(other, part)).count() as u32
        };
        let grows = self.bank.size(left) + self.bank.size(right)
            > goal.sides.iter().map(|&s| self.bank.size(s)).sum();
        unshared(left, right) + unshared(right, left) + u32::from(grows)
    }

    fn suits(&self, goal: &Goal, lemma: usize, right: bool, backward: bool) -> bool {
        match self.lemmas[lemma].conjecture.relation {
            Relation::Equal => !goal.counts_steps(),
            Relation::Total => false,
            relation => relation == goal.relation && right == backward,
        }
    }

    fn plan(
        &mut self,
        goal: &Goal,
        instance: Instance,
        right: bool,
        backward: bool,
    ) -> Option<Rewrite> {
        let [old, new] = [backward, !backward].map(|side| instance.sides[usize::from(side)]);
        let side = goal.sides[usize::from(right)];
        let places = self.bank.subterms(side).into_iter().filter(|place| place.1 == old);
        let paths: Vec<Path> = places.map(|place| place.0).collect();
        if paths.is_empty() || old == new || (side != old && self.bank.type_of(old).is_none()) {
            return None;
        }
        let mut result = goal.clone();
        result.sides[usize::from(right)] = self.bank.replace_all(side, old, new);
        result.earlier.push(goal.sides);
        if goal.relation == Relation::Below && !right {
            result.cheaper = None;
        }
        let mut evaluated = result.clone();
        let closes = result.is_trivial()
            || (self.evaluate_sides(&mut evaluated, [0, 0]).is_some() && evaluated.is_trivial());
        let is_constant = self.bank.is_closed(old) && self.bank.size(old) == 1;
        let is_typed = side != old || instance.of == goal.of;
        let is_useful = closes || !(is_constant || result.earlier.contains(&evaluated.sides));
        (is_typed && is_useful).then_some(Rewrite {
            instance,
            right,
            backward,
            paths,
            result,
            closes,
        })
    }

    /// Proves what the kernel asks for when the rewrite is made at one place.
    fn link(&mut self, goal: &Goal, rewrite: &Rewrite) -> Option<Proof> {
        let cheaper = goal.cheaper.filter(|_| !rewrite.right);
        self.prove_instance(
            &Goal { cheaper, ..goal.clone() },
            &rewrite.instance,
            rewrite.right != rewrite.backward,
        )
    }

    /// Proves that the evaluated sides of an instance, in this order or `flipped`, are related.
    pub fn prove_instance(
        &mut self,
        goal: &Goal,
        instance: &Instance,
        flipped: bool,
    ) -> Option<Proof> {
        let [first, second] = [flipped, !flipped].map(usize::from);
        let Instance { lemma, values, stated, moves, .. } = instance;
        let cheaper = goal.cheaper.filter(|_| moves[first].is_empty());
        let reading = if flipped { Reading::Backward } else { Reading::Forward };
        let mut proof = self.cite(&Goal { cheaper, ..goal.clone() }, *lemma, values, reading)?;
        for (right, side) in [(true, second), (false, first)] {
            if !moves[side].is_empty() {
                let link = Proof::same().after(!right, moves[side].clone());
                proof = proof.after(right, [Move::Replace(stated[side], link)]);
            }
        }
        Some(proof)
    }

    pub fn by_rewrite(
        &mut self,
        goal: &Goal,
        rewrite: &Rewrite,
        mut reach: Reach,
    ) -> Option<Proof> {
        if !rewrite.closes {
            (reach.rewrites, reach.splits) = (reach.rewrites.checked_sub(1)?, reach.splits.min(1));
            let is_lossy =
                self.lemmas[rewrite.instance.lemma].conjecture.relation != Relation::Equal;
            let premises = goal.premises(&self.bank);
            let is_tested = is_lossy && !goal.counts_steps() && reach.lemmas > 0;
            (!is_tested || self.is_plausible(&premises, rewrite.result.conclusion()))
                .then_some(())?;
        }
        self.share(if rewrite.closes { 1 } else { 2 }, |prover| {
            let link = prover.link(goal, rewrite)?;
            let new = rewrite.instance.sides[usize::from(!rewrite.backward)];
            let change = |path: &Path| Move::Replace(new, link.clone()).at(path);
            let mut moves: Vec<Move> = rewrite.paths.iter().map(change).collect();
            // After the first of several, the kernel no longer compares the steps.
            if let Some(later) = moves.get_mut(1..).filter(|later| !later.is_empty()) {
                let link = prover.link(&rewrite.result, rewrite)?;
                let paths = later.iter_mut().zip(&rewrite.paths[1..]);
                paths
                    .for_each(|(change, path)| *change = Move::Replace(new, link.clone()).at(path));
            }
            Some(prover.solve(&rewrite.result, reach.in_case())?.after(rewrite.right, moves))
        })
    }

    /// One use of a simplifying equation: the side, the change, and the goal that is left.
    pub fn simplify(&mut self, goal: &Goal) -> Option<(bool, Move, Goal)> {
        for (lemma, right) in
            self.rules.clone().into_iter().flat_map(|rule| [(rule, false), (rule, true)])
        {
            let side = goal.sides[usize::from(right)];
            let instances = if goal.counts_steps() {
                Vec::new()
            } else {
                self.matching(goal, lemma, false, side)
            };
            for instance in instances {
                let Some(link) = self.prove_instance(goal, &instance, right) else { continue };
                let [old, new] = instance.sides;
                let (path, _) =
                    self.bank.subterms(side).into_iter().find(|place| place.1 == old)?;
                let simpler = goal.replaced(&mut self.bank, right, &path, new);
                return Some((right, Move::Replace(new, link).at(&path), simpler));
            }
        }
        None
    }
}

impl Instance {
    /// What it says, if that can be a premise.
    pub fn fact(&self) -> Fact {
        Fact { of: self.of, term: self.sides[0], value: self.sides[1] }
    }

    pub fn lemma(&self) -> usize {
        self.lemma
    }
}
