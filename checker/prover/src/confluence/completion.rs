//! Completion that keeps the rewrite relation (Aoto and Toyama, LMCS 8(1), 2012).
//!
//! An equation becomes a rule only if the origin rewrites the one side to the other. If neither way
//! is possible, each side gets a rule to a common reduct. The order is chosen along the way, so a run
//! can end in a corner, and the next one makes other choices.

use std::cmp::Reverse;

use critpair_certs::Stage;
use critpair_engine::{Bank, Step, Term};
use critpair_termination::{Kind, Orienter};
use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::criteria::all_by;
use super::descent::Descent;
use super::join::directed;
use super::system::index;
use super::{
    System, join::Valley, normaliser::Normaliser, pairs, redundant::Variants, theory::Theory,
};

/// The work for each unit of effort.
const WORK: u64 = 3_000_000;
/// Of terms that are equal up to the theory, an order may accept one and not the others.
const VARIANTS: usize = 8;

struct Run<'r, 'a> {
    variants: &'r mut Variants<'a>,
    theory: &'r Theory,
    orienter: Orienter,
    /// The lemmas that decrease.
    rules: Vec<usize>,
    /// Equations that gave no rule.
    hopeless: FxHashSet<[Term; 2]>,
    /// Without one, the choices are the usual ones.
    rng: Option<Rng>,
    /// The limits grow with this.
    scale: usize,
    end: u64,
}

#[tracing::instrument(name = "completion", skip_all)]
pub fn search(bank: &mut Bank, system: &System, effort: usize) -> Option<Vec<Stage>> {
    let (end, scale) = (bank.budget.work() + WORK * effort as u64, effort.isqrt());
    let mut variants = Variants::new(bank, system, effort);
    let theory = Theory::derive(bank, &mut variants.lemmas);
    let kinds = [Kind::Lexicographic, Kind::KnuthBendix].into_iter().cycle();
    for (number, kind) in (0..4 * effort as u64).zip(kinds) {
        if bank.past(end) {
            break;
        }
        let mut run = Run {
            orienter: Orienter::new(bank, system.problem, kind),
            variants: &mut variants,
            theory: &theory,
            rules: theory.rules.clone(),
            hopeless: FxHashSet::default(),
            rng: (number > 1).then(|| Rng::with_seed((effort as u64) << 32 | number)),
            scale,
            end: bank.budget.work() + WORK * scale as u64 / 2,
        };
        if let Some(stages) = run.complete(bank) {
            return Some(stages);
        }
    }
    None
}

impl<'a> Run<'_, 'a> {
    fn system(&self, bank: &Bank, lemmas: &[&[usize]]) -> System<'a> {
        self.variants.lemmas.system(bank, lemmas.concat().into_iter().unique())
    }

    fn complete(&mut self, bank: &mut Bank) -> Option<Vec<Stage>> {
        for rule in self.system(bank, &[&self.rules]).sides() {
            self.orienter.orient(bank, rule).then_some(())?;
        }
        let origin = self.variants.lemmas.origin;
        while self.rules.len() < origin.len() + 20 + 10 * self.scale {
            // The origin's rules are few and simple, so they have the first say in the order.
            let mut open = self.open(bank, origin.sides())?;
            if open.iter().all(|equation| self.hopeless.contains(equation)) {
                let system = self.system(bank, &[&self.rules, &self.theory.equations]);
                let pairs = pairs::critical_pairs(bank, &system).ok()?;
                open.extend(self.open(bank, pairs.iter().map(pairs::Pair::sides).collect())?);
            }
            if open.is_empty() {
                return self.stages(bank);
            }
            open.retain(|equation| !self.hopeless.contains(equation));
            if open.is_empty() {
                return self.with_leftovers(bank);
            }
            for &equation in &open[..open.len().min(2 + self.rules.len() / 3)] {
                for equation in self.open(bank, vec![equation])? {
                    if self.resolve(bank, equation).is_none() {
                        self.hopeless.insert(equation);
                    }
                }
            }
            self.simplify(bank)?;
        }
        None
    }

    /// The normal forms of those `equations` that the rules do not join, smallest first.
    fn open(&mut self, bank: &mut Bank, equations: Vec<[Term; 2]>) -> Option<Vec<[Term; 2]>> {
        let system = self.system(bank, &[&self.rules]);
        let (mut normaliser, mut open) = (Normaliser::new(&system, self.end), Vec::new());
        for [s, t] in equations {
            let sides = [normaliser.normal(bank, s)?, normaliser.normal(bank, t)?];
            if self.theory.canonical(bank, sides[0]) != self.theory.canonical(bank, sides[1]) {
                let numbering = Bank::numbering(&bank.metas(&sides));
                open.push(sides.map(|side| bank.renumber(side, &numbering)));
            }
        }
        let mut open: Vec<[Term; 2]> = open.into_iter().unique().collect();
        self.rng.iter_mut().for_each(|rng| rng.shuffle(&mut open));
        open.sort_by_key(|sides| bank.size(sides[0]).max(bank.size(sides[1])));
        Some(open)
    }

    /// Adds a rule that brings the two normal forms together, or nearer to that.
    fn resolve(&mut self, bank: &mut Bank, sides: [Term; 2]) -> Option<()> {
        let given: Vec<usize> = (0..self.variants.lemmas.origin.len()).collect();
        let all = self.system(bank, &[&self.rules, &self.theory.equations, &given]);
        let decreasing = self.system(bank, &[&self.rules]);
        let (mut rewriter, mut normaliser) =
            (all.rewriter(bank, 0), Normaliser::new(&decreasing, self.end));
        let descents =
            sides.map(|side| Descent::explore(bank, &mut rewriter, side, 40 * self.scale));
        // For each side and each class, its normal forms, each with the first reduct that leads there.
        let mut classes: [FxHashMap<Term, Vec<(Term, Term)>>; 2] = Default::default();
        for (descent, classes) in descents.iter().zip(&mut classes) {
            for &term in descent.terms() {
                let Some(normal) = normaliser.normal(bank, term) else { continue };
                let class = classes.entry(self.theory.canonical(bank, normal)).or_default();
                if class.len() < VARIANTS && class.iter().all(|known| known.0 != normal) {
                    class.push((normal, term));
                }
            }
        }
        let own = sides.map(|side| self.theory.canonical(bank, side));
        let common = classes[0].keys().copied().filter(|class| classes[1].contains_key(class));
        for class in self.preferred(bank, common.sorted().collect(), own) {
            let known = self.rules.len();
            for side in (0..2).filter(|&side| own[side] != class) {
                let decreases =
                    |end: &&(Term, Term)| self.orienter.orient(bank, [sides[side], end.0]);
                if let Some(&(_, reduct)) = classes[side][&class].iter().find(decreases) {
                    let first = rewriter.steps(bank, &descents[side].path(reduct))?;
                    let steps: Vec<Step> = [first, normaliser.steps(bank, reduct)?].concat();
                    self.rules.extend(self.variants.lemmas.derive(bank, sides[side], &steps));
                }
            }
            if self.rules.len() > known {
                return Some(());
            }
        }
        None
    }

    /// The `common` reducts to aim at, in order: mostly the equation's `own` sides, then small ones.
    fn preferred(&mut self, bank: &Bank, mut common: Vec<Term>, own: [Term; 2]) -> Vec<Term> {
        let is_own_first = self.rng.as_mut().is_none_or(|rng| rng.u8(..3) > 0);
        match &mut self.rng {
            Some(rng) => rng.shuffle(&mut common),
            None => common.sort_by_key(|&class| class != own[1]),
        }
        common.sort_by_key(|&class| (is_own_first && !own.contains(&class), bank.size(class)));
        common.truncate(4 + self.scale);
        common
    }

    /// Drops each rule whose left side another rewrites, and normalises the right sides.
    fn simplify(&mut self, bank: &mut Bank) -> Option<()> {
        let system = self.system(bank, &[&self.rules]);
        let (mut normaliser, mut kept) = (Normaliser::new(&system, self.end), Vec::new());
        for rule in system.rules.rules() {
            // Of two rules with one left side, the older stays.
            let is_other = |step: &Step| {
                step.label < rule.label
                    || self.variants.lemmas.rule(index(step.label)).left != rule.left
            };
            let lemma = index(rule.label);
            if self.theory.rules.contains(&lemma) {
                kept.push(lemma);
            } else if !system.steps(bank, rule.left).iter().any(is_other) {
                let first = Step { label: rule.label, position: Vec::new(), result: rule.right };
                let steps = [vec![first], normaliser.steps(bank, rule.right)?].concat();
                kept.push(self.variants.lemmas.derive(bank, rule.left, &steps).unwrap_or(lemma));
            }
        }
        self.rules = kept;
        Some(())
    }

    /// Some rules of the origin stay unoriented. The other criteria may do with them.
    fn with_leftovers(&mut self, bank: &mut Bank) -> Option<Vec<Stage>> {
        let mut given: Vec<usize> = (0..self.variants.lemmas.origin.len()).collect();
        given.retain(|lemma| !self.rules.contains(lemma));
        given.sort_by_key(|&lemma| Reverse(self.variants.harm(bank, lemma)));
        self.variants.attempt(bank, &self.rules, &given)
    }

    fn stages(&mut self, bank: &mut Bank) -> Option<Vec<Stage>> {
        let lemmas = &self.variants.lemmas;
        let chosen = [&self.rules[..], &self.theory.equations].concat();
        let (decreasing, all) = (self.system(bank, &[&self.rules]), self.system(bank, &[&chosen]));
        let (mut normaliser, mut rewriter) =
            (Normaliser::new(&decreasing, u64::MAX), all.rewriter(bank, 0));
        let mut joins = Vec::new();
        for sides in lemmas.origin.sides() {
            let mut runs =
                Valley([normaliser.steps(bank, sides[0])?, normaliser.steps(bank, sides[1])?]);
            let rest = directed(bank, &mut rewriter, runs.ends(sides), 10_000)?;
            runs.0.iter_mut().zip(rest.0).for_each(|(run, rest)| run.extend(rest));
            joins.push(runs.meeting(sides)?);
        }
        let first = lemmas.stage(bank, &chosen, &joins)?;
        let (next, decreasing) = (lemmas.next(bank, &chosen), lemmas.next(bank, &self.rules));
        let (mut normaliser, mut pairs) = (Normaliser::new(&decreasing, u64::MAX), Vec::new());
        for pair in pairs::critical_pairs(bank, &next).ok()? {
            let [s, t] = pair.sides();
            if self.theory.canonical(bank, s) != self.theory.canonical(bank, t) {
                let runs = Valley([normaliser.steps(bank, s)?, normaliser.steps(bank, t)?]);
                pairs.push(pair.export(bank, &[runs.meeting([s, t]).unwrap_or(runs)]));
            }
        }
        let order = self.orienter.order();
        let second = match self.theory.equations.is_empty() {
            true => Stage::KnuthBendix { termination: all_by(order, &next), pairs },
            false => Stage::Ordered { order, pairs },
        };
        Some(vec![first, second])
    }
}
