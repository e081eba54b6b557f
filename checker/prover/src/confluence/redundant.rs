//! Other systems for the criteria: with derived rules added, and with redundant ones removed.

use critpair_certs::Stage;
use critpair_engine::{Bank, Reach, Step, Term};
use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::criteria::Criteria;
use super::join::{self, Valley, directed};
use super::system::index;
use super::{System, lemmas::Lemmas, pairs};

/// The work for each unit of effort.
const WORK: u64 = 3_000_000;

/// Some lemmas, in which the sides of each rule of the origin join.
#[derive(Clone)]
struct Choice {
    lemmas: Vec<usize>,
    joins: Vec<Valley>,
}

pub struct Variants<'a> {
    pub lemmas: Lemmas<'a>,
    tried: FxHashSet<Vec<usize>>,
    criteria: Criteria,
}

/// Tries each kind of addition with each plan of removal, and then mixtures at random.
#[tracing::instrument(name = "redundant", skip_all)]
pub fn search(bank: &mut Bank, system: &System, effort: usize) -> Option<Vec<Stage>> {
    let end = bank.budget.work() + WORK * effort as u64;
    let mut variants = Variants::new(bank, system, effort);
    let given: Vec<usize> = (0..system.len()).collect();
    let mut additions = vec![Vec::new(), variants.shortcuts(bank, 1)];
    additions.push(variants.joining_sequences(bank, &given, end));
    additions.push(variants.shortcuts(bank, 3));
    if !system.grammar.has_variables {
        additions.push(variants.narrowings(bank, end));
    }
    for added in &additions {
        let mut all: Vec<usize> = given.iter().chain(added).copied().unique().collect();
        let kept = variants.attempt(bank, &all, &[]);
        all.sort_by_key(|&lemma| std::cmp::Reverse(variants.harm(bank, lemma)));
        let own: Vec<usize> = all.iter().copied().filter(|&lemma| lemma < system.len()).collect();
        let found = kept
            .or_else(|| variants.attempt(bank, &all, &all))
            .or_else(|| variants.attempt(bank, &all, &own));
        if found.is_some() || bank.past(end) {
            return found;
        }
    }
    let (mut rng, pool) = (Rng::with_seed(effort as u64), additions.concat());
    for _ in 0..30 * effort {
        let count = rng.usize(..=pool.len().min(6));
        let added = rng.choose_multiple(pool.iter().copied(), count);
        let mut all: Vec<usize> = given.iter().copied().chain(added).unique().collect();
        if rng.u8(..4) == 0 && !pool.is_empty() {
            let more = variants.joining_sequences(bank, &all, end);
            all = all.into_iter().chain(more).unique().collect();
        }
        rng.shuffle(&mut all);
        if rng.bool() {
            all.sort_by_key(|&lemma| std::cmp::Reverse(variants.harm(bank, lemma)));
        }
        let removable = if rng.bool() { all.len() } else { rng.usize(..=all.len()) };
        let found = variants.attempt(bank, &all, &all[..removable]);
        if found.is_some() || bank.past(end) {
            return found;
        }
    }
    None
}

impl<'a> Variants<'a> {
    pub fn new(bank: &mut Bank, system: &'a System<'a>, effort: usize) -> Self {
        Self {
            lemmas: Lemmas::new(bank, system),
            tried: FxHashSet::from_iter([(0..system.len()).collect()]),
            criteria: Criteria::new(effort.isqrt().div_ceil(2), join::without_egraph),
        }
    }

    /// Tries the origin's rules and the lemmas `all`, without as many as possible of `removable`.
    pub fn attempt(
        &mut self,
        bank: &mut Bank,
        all: &[usize],
        removable: &[usize],
    ) -> Option<Vec<Stage>> {
        let origin = self.lemmas.origin;
        let joins = origin.rules.rules().iter().map(|rule| {
            Valley([
                vec![Step { label: rule.label, position: Vec::new(), result: rule.right }],
                Vec::new(),
            ])
        });
        let lemmas = (0..origin.len()).chain(all.iter().copied()).sorted().dedup().collect();
        let mut choice = Choice { lemmas, joins: joins.collect() };
        for &lemma in removable {
            self.remove(bank, &mut choice, lemma);
        }
        if bank.exhausted() || !self.tried.insert(choice.lemmas.clone()) {
            return None;
        }
        let next = self.lemmas.next(bank, &choice.lemmas);
        let rest = self.criteria.prove(bank, &next).ok()?;
        Some([vec![self.lemmas.stage(bank, &choice.lemmas, &choice.joins)?], rest].concat())
    }

    /// Removes `lemma` if the others join its sides, and those of each rule that it helps to join.
    fn remove(&self, bank: &mut Bank, choice: &mut Choice, lemma: usize) -> Option<()> {
        let rest: Vec<usize> = choice.lemmas.iter().copied().filter(|&n| n != lemma).collect();
        let system = (!bank.exhausted()).then(|| self.lemmas.system(bank, rest.iter().copied()))?;
        let mut rewriter = system.rewriter(bank, 0);
        let mut join = |number: usize| {
            let rule = self.lemmas.rule(number);
            directed(bank, &mut rewriter, [rule.left, rule.right], 100 * self.criteria.effort)
        };
        join(lemma)?;
        let uses = |valley: &Valley| valley.steps().any(|step| index(step.label) == lemma);
        let renewed = choice.joins.iter().positions(uses).map(|rule| Some((rule, join(rule)?)));
        for (rule, valley) in renewed.collect::<Option<Vec<_>>>()? {
            choice.joins[rule] = valley;
        }
        choice.lemmas = rest;
        Some(())
    }

    /// How much a rule is in the way of the criteria.
    pub fn harm(&self, bank: &Bank, lemma: usize) -> (bool, bool, u32) {
        let rule = self.lemmas.rule(lemma);
        let [left, right] = [rule.left, rule.right].map(|side| bank.size(side));
        (!bank.is_linear(rule.left), !bank.is_linear(rule.right), left + 2 * right)
    }

    /// Each rule followed by up to `steps` more, and the way back if that is as short.
    fn shortcuts(&mut self, bank: &mut Bank, steps: usize) -> Vec<usize> {
        let origin = self.lemmas.origin;
        let (mut rewriter, mut found) = (origin.rewriter(bank, 0), Vec::new());
        for rule in origin.rules.rules() {
            let reach = Reach::explore(bank, &mut rewriter, rule.right, steps, 60);
            let first = Step { label: rule.label, position: Vec::new(), result: rule.right };
            let ends = reach.terms()[1..].iter().copied();
            for end in ends.k_smallest_by_key(3, |&term| (bank.size(term), term)).collect_vec() {
                let Some(rest) = reach.path(bank, &mut rewriter, end) else { continue };
                found.extend(self.lemmas.derive(
                    bank,
                    rule.left,
                    &[vec![first.clone()], rest].concat(),
                ));
            }
            let back = reach.path(bank, &mut rewriter, rule.left);
            found.extend(back.and_then(|steps| self.lemmas.derive(bank, rule.right, &steps)));
        }
        found
    }

    /// For each critical pair of these lemmas, a rule from each side to where the two meet.
    fn joining_sequences(&mut self, bank: &mut Bank, lemmas: &[usize], end: u64) -> Vec<usize> {
        let (system, mut found) = (self.lemmas.system(bank, lemmas.iter().copied()), Vec::new());
        let mut rewriter = system.rewriter(bank, 0);
        for pair in pairs::critical_pairs(bank, &system).unwrap_or_default() {
            if bank.past(end) {
                break;
            }
            let valley = directed(bank, &mut rewriter, pair.sides(), 100 * self.criteria.effort);
            for (side, steps) in pair.sides().into_iter().zip(valley.unwrap_or_default().0) {
                found.extend(
                    (steps.len() > 1).then(|| self.lemmas.derive(bank, side, &steps)).flatten(),
                );
            }
        }
        self.smallest(bank, found)
    }

    /// The most general instances of each rule after which another rule applies to its right side.
    fn narrowings(&mut self, bank: &mut Bank, end: u64) -> Vec<usize> {
        let (origin, mut found) = (self.lemmas.origin, Vec::new());
        let mut rewriter = origin.rewriter(bank, 0);
        for first in origin.rules.rules() {
            for (position, part) in bank.symbol_positions(first.right) {
                for second in
                    origin.rules.unifying(bank, part).take_while(|_| !bank.past(end)).collect_vec()
                {
                    let [redex, contractum] = [second.left, second.right]
                        .map(|side| bank.shift(side, first.metas.len() as u32));
                    let Some(sigma) = bank.unify(&[(part, redex)]) else { continue };
                    let terms =
                        [first.left, first.right, bank.replace(first.right, &position, contractum)];
                    let terms: [Term; 3] = terms.map(|term| bank.substitute(term, &sigma));
                    if terms.iter().all(|&term| !bank.is_oversized(term)) {
                        let steps = rewriter.steps(bank, &terms).unwrap_or_default();
                        found.extend(self.lemmas.derive(bank, terms[0], &steps));
                    }
                }
            }
        }
        self.smallest(bank, found)
    }

    /// Each further rule costs critical pairs.
    fn smallest(&self, bank: &Bank, lemmas: Vec<usize>) -> Vec<usize> {
        let count = 10 + 2 * self.lemmas.origin.len();
        lemmas.into_iter().unique().k_smallest_by_key(count, |&n| (self.harm(bank, n), n)).collect()
    }
}
