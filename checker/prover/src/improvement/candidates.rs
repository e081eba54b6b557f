//! Lemmas that would close an open pair: the pair itself, its variations and their generalisations.

use critpair_certs::{Label, Meta};
use critpair_engine::{Bank, Fact, Reach, Rule, Term};
use itertools::Itertools;

use super::cases::Solver;
use super::goal::Goal;
use super::join::in_time;
use super::language::Language;

/// How many evaluation steps a variation may lie ahead of the pair.
const AHEAD: usize = 3;
/// How many reducts of each side are combined.
const REDUCTS: usize = 6;
/// The most candidates for one pair.
const CANDIDATES: usize = 40;
/// Larger terms are not varied.
const MAX_SIZE: u32 = 200;

/// Lemmas that close a pair together. They have no name or label yet.
pub type Candidate = Vec<Rule>;

/// The two sides of a lemma, over the metavariables of a goal and new ones.
type Sides = [Term; 2];

/// The open pair as it stands, as a rule.
pub fn literal(bank: &mut Bank, language: &Language, goal: &Goal) -> Rule {
    lemma(bank, language, goal, [goal.fork[0].result, goal.fork[1].result], true)
}

/// The candidates for a goal of coherence, smallest first.
pub fn for_goal(bank: &mut Bank, solver: &Solver, goal: &Goal) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    for pair in variations(bank, solver, goal) {
        for parts in without_contexts(bank, pair) {
            let general = parts.iter().map(|&sides| generalised(bank, goal, sides)).collect();
            let fresh = bank.meta(goal.names.len() as u32);
            let anything = parts.iter().map(|&[left, _]| [left, fresh]).collect();
            for (version, restricted) in
                [general, parts, anything].iter().cartesian_product([false, true])
            {
                let lemmas =
                    version.iter().map(|&s| lemma(bank, solver.language, goal, s, restricted));
                found.push(lemmas.collect());
            }
        }
    }
    found.retain(|lemmas| lemmas.iter().all(|lemma| bank.as_meta(lemma.left).is_none()));
    // A fresh right side says the most, but holds only of a term that never returns.
    let weight = |lemma: &Rule| {
        bank.size(lemma.left) + bank.size(lemma.right) + 4 * u32::from(lemma.has_fresh_metas(bank))
    };
    found.sort_by_cached_key(|lemmas| lemmas.iter().map(weight).sum::<u32>());
    let distinct = found.into_iter().unique_by(|lemmas| lemmas.iter().map(content).collect_vec());
    distinct.take(CANDIDATES).collect()
}

/// What a lemma says, apart from all names.
pub type Content = (Sides, Vec<Option<u32>>);

pub fn content(lemma: &Rule) -> Content {
    ([lemma.left, lemma.right], lemma.classes().collect())
}

/// Pairs that the two sides reach with no more steps on the right than coherence allows.
fn variations(bank: &mut Bank, solver: &Solver, goal: &Goal) -> Vec<Sides> {
    let mut evaluator = solver.language.evaluator(&goal.facts);
    let mut refiner = solver.refiner(&goal.facts);
    let k = if solver.runs_ahead { AHEAD } else { 0 };
    let left = Reach::explore(bank, &mut evaluator, goal.fork[0].result, k, REDUCTS);
    let right = Reach::explore(bank, &mut evaluator, goal.fork[1].result, 1 + k, REDUCTS);
    let mut pairs = Vec::new();
    for &reduct in left.terms().iter().take(REDUCTS) {
        let refined = Reach::explore(bank, &mut refiner, reduct, 2, 3);
        for to in in_time(&left, reduct, &right).take(REDUCTS) {
            pairs.extend(refined.terms().iter().take(3).map(|&from| [from, to]));
        }
    }
    pairs.retain(|&[from, to]| from != to && bank.size(from).max(bank.size(to)) <= MAX_SIZE);
    pairs
}

/// The pair, then the parts in which it differs below each further layer of common context.
fn without_contexts(bank: &Bank, pair: Sides) -> Vec<Vec<Sides>> {
    let peel = |&[s, t]: &Sides| -> Vec<Sides> {
        if bank.head(s) != bank.head(t) {
            return vec![[s, t]];
        }
        let parts = bank.arguments(s).iter().zip(bank.arguments(t));
        parts.filter(|(s, t)| s != t).map(|(&s, &t)| [s, t]).collect()
    };
    let next = |layer: &Vec<Sides>| {
        let below: Vec<Sides> = layer.iter().flat_map(peel).unique().collect();
        (below != *layer && below.len() <= 3).then_some(below)
    };
    std::iter::successors(Some(vec![pair]), next).collect()
}

/// The sides with a new metavariable for each largest proper subterm that they share.
fn generalised(bank: &mut Bank, goal: &Goal, mut sides: Sides) -> Sides {
    for fresh in goal.names.len() as u32.. {
        let mut parts = bank.subterms(sides[0]).skip(1).filter(|&t| bank.as_meta(t).is_none());
        let Some(shared) = parts.find(|&part| bank.subterms(sides[1]).contains(&part)) else {
            break;
        };
        drop(parts);
        let fresh = bank.meta(fresh);
        sides = sides.map(|side| bank.replace_all(side, shared, fresh));
    }
    sides
}

/// A rule with these sides. If it is `restricted`, its metavariables keep their assumed classes.
fn lemma(
    bank: &mut Bank,
    language: &Language,
    goal: &Goal,
    sides: Sides,
    restricted: bool,
) -> Rule {
    let metas = bank.metas(&sides);
    let class = |&meta: &u32| goal.class_of(bank, meta).filter(|_| restricted);
    let classes: Vec<Option<u32>> = metas.iter().map(class).collect();
    let name = |(&meta, &class): (&u32, &Option<u32>)| {
        let own = goal.names.get(meta as usize).filter(|name| language.namer.suits(name, class));
        own.cloned().unwrap_or_else(|| language.namer.for_class(class))
    };
    let names = language.namer.distinct(metas.iter().zip(&classes).map(name).collect());
    let numbering = bank.renumbering(&metas);
    let [left, right] = sides.map(|side| bank.substitute(side, &numbering));
    let metas = names.into_iter().zip(classes).map(|(name, class)| Meta { name, class }).collect();
    Rule { label: Label::Lemma(0), name: String::new(), metas, left, right }
}

/// `rule` with metavariables that range over all terms.
pub fn unrestricted(language: &Language, rule: &Rule) -> Rule {
    let name =
        |meta: &Meta| meta.class.map_or(meta.name.clone(), |_| language.namer.for_class(None));
    let names = language.namer.distinct(rule.metas.iter().map(name).collect());
    let metas = names.into_iter().map(|name| Meta { name, class: None }).collect();
    Rule { name: String::new(), metas, ..*rule }
}

/// The cases of `goal` by the first metavariable that has a class. Each may need its own lemma.
pub fn by_class(bank: &mut Bank, language: &Language, goal: &Goal) -> Vec<Goal> {
    let index = goal.facts.iter().position(|fact| matches!(fact, Fact::Member(..)));
    index.and_then(|index| goal.invert(bank, language, index).ok()).unwrap_or_default()
}
