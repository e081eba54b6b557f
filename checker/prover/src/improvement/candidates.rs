//! Lemmas that would close an open pair: the pair itself, its variations and their generalisations.

use critpair_certs::{Label, Meta, Sort};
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

/// The open pair as it stands, as a rule, if it is one.
pub fn literal(bank: &mut Bank, language: &Language, goal: &Goal) -> Option<Rule> {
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
                found.extend(lemmas.collect::<Option<Candidate>>());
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
pub type Content = (Sides, Vec<Sort>);

pub fn content(lemma: &Rule) -> Content {
    ([lemma.left, lemma.right], lemma.metas.iter().map(|meta| meta.sort).collect())
}

/// Pairs that the two sides reach with no more steps on the right than coherence allows.
fn variations(bank: &mut Bank, solver: &Solver, goal: &Goal) -> Vec<Sides> {
    let mut evaluator = solver.language.evaluator(&goal.facts);
    let mut refiner = solver.refiner(goal);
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
        parts.filter(|(s, t)| s != t).map(|(&s, &t)| [bank.body(s), bank.body(t)]).collect()
    };
    let next = |layer: &Vec<Sides>| {
        let below: Vec<Sides> = layer.iter().flat_map(peel).unique().collect();
        (below != *layer && below.len() <= 3).then_some(below)
    };
    std::iter::successors(Some(vec![pair]), next).collect()
}

/// The sides with a new metavariable for each largest closed proper subterm that they share.
fn generalised(bank: &mut Bank, goal: &Goal, mut sides: Sides) -> Sides {
    for fresh in goal.names.len() as u32.. {
        let is_compound = |t: Term| bank.as_meta(t).is_none() || !bank.arguments(t).is_empty();
        let suits = |&t: &Term| is_compound(t) && bank.scope(t) == 0 && !bank.is_binder(t);
        let mut parts = bank.subterms(sides[0]).skip(1).filter(suits);
        let Some(shared) = parts.find(|&part| bank.subterms(sides[1]).contains(&part)) else {
            break;
        };
        drop(parts);
        let fresh = bank.meta(fresh);
        sides = sides.map(|side| bank.replace_all(side, shared, fresh));
    }
    sides
}

/// A rule with these sides, if they make one. If it is `restricted`, its metavariables keep their
/// assumed sorts. A variable from outside the sides becomes a metavariable.
fn lemma(
    bank: &mut Bank,
    language: &Language,
    goal: &Goal,
    sides: Sides,
    restricted: bool,
) -> Option<Rule> {
    let unused = bank.next_meta(&sides).max(goal.names.len() as u32);
    let sides = match sides.iter().any(|&side| bank.scope(side) > 0) {
        true => sides.map(|side| bank.without_loose_variables(side, unused)),
        false if restricted => sides.map(|side| goal.unfold(bank, side)),
        false => sides,
    };
    let metas = bank.metas(&sides);
    let sort = |&meta: &u32| match language.grammar.with_variables.first() {
        _ if !restricted => Sort::Terms,
        Some(&class) if meta >= unused => Sort::Class(class),
        _ => goal.sort_of(bank, meta),
    };
    let sorts: Vec<Sort> = metas.iter().map(sort).collect();
    let name = |(&meta, &sort): (&u32, &Sort)| {
        let own = goal.names.get(meta as usize).filter(|name| language.namer.suits(name, sort));
        own.cloned().unwrap_or_else(|| language.namer.for_sort(sort))
    };
    let names = language.namer.distinct(metas.iter().zip(&sorts).map(name).collect());
    let sides = sides.map(|side| bank.renumber(side, Bank::numbering(&metas)));
    let metas: Vec<Meta> =
        names.into_iter().zip(sorts).map(|(name, sort)| Meta { name, sort }).collect();
    is_well_formed(bank, language, &metas, sides)
        .then(|| Rule::new(bank, Label::Lemma(0), String::new(), metas, sides))
}

/// Whether each metavariable has one arity, and the left side is a pattern with filled contexts.
fn is_well_formed(bank: &Bank, language: &Language, metas: &[Meta], [left, right]: Sides) -> bool {
    let uses = |side: Term| {
        bank.subterms(side).filter_map(|t| Some((bank.as_meta(t)?, bank.arguments(t))))
    };
    let arities = uses(left).chain(uses(right)).map(|(meta, arguments)| (meta, arguments.len()));
    arities.unique().count() == metas.len()
        && (0..).zip(metas).all(|(index, meta)| {
            let mut own = uses(left).filter(|used| used.0 == index).map(|used| used.1);
            let Sort::Contexts(grammar) = meta.sort else {
                return own.all(|a| bank.are_parameters(a));
            };
            own.exactly_one().is_ok_and(|arguments| {
                arguments.split_last().is_some_and(|(&filler, parameters)| {
                    bank.are_parameters(parameters)
                        && (bank.is_ground(filler) || !language.grammar.binds(grammar))
                })
            })
        })
}

/// `rule` with metavariables that range over all terms instead of classes.
pub fn unrestricted(bank: &mut Bank, language: &Language, rule: &Rule) -> Rule {
    let widen = |meta: &Meta| match meta.sort {
        Sort::Class(_) => (language.namer.for_sort(Sort::Terms), Sort::Terms),
        sort => (meta.name.clone(), sort),
    };
    let (names, sorts): (Vec<String>, Vec<Sort>) = rule.metas.iter().map(widen).unzip();
    let metas = language
        .namer
        .distinct(names)
        .into_iter()
        .zip(sorts)
        .map(|(name, sort)| Meta { name, sort });
    Rule::new(bank, rule.label, String::new(), metas.collect(), [rule.left, rule.right])
}

/// The cases of `goal` by the first metavariable that has a class. Each may need its own lemma.
pub fn by_class(bank: &mut Bank, language: &Language, goal: &Goal) -> Vec<Goal> {
    let index = goal.facts.iter().position(|fact| matches!(fact, Fact::Member(..)));
    index.and_then(|index| goal.invert(bank, language, index).ok()).unwrap_or_default()
}
