//! Rules that abbreviate steps of a system, and the stage that puts some of them in its place.

use critpair_certs::{self as certs, Derived, Meta, Sort, Stage};
use critpair_engine::{Bank, Rule, Step, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{System, join::Valley, system::index};

/// A rule is not kept if it stands for more steps, or if a side has more nodes.
const MAX_STEPS: usize = 300;
const MAX_SIZE: u32 = 200;

/// The first are the rules of the origin. A lemma is known by its number, which is in its label.
pub struct Lemmas<'a> {
    pub origin: &'a System<'a>,
    /// Each with the terms from its left side to its right, by the origin's rules.
    rules: Vec<(Rule, Vec<Term>)>,
    /// By their sides, with the variables numbered in order.
    numbers: FxHashMap<[Term; 2], usize>,
}

impl<'a> Lemmas<'a> {
    pub fn new(bank: &mut Bank, origin: &'a System<'a>) -> Self {
        let mut this = Self { origin, rules: Vec::new(), numbers: FxHashMap::default() };
        for (number, rule) in origin.rules.rules().iter().enumerate() {
            let sides = [rule.left, rule.right];
            let numbering = Bank::numbering(&bank.metas(&sides));
            this.numbers.entry(sides.map(|side| bank.renumber(side, &numbering))).or_insert(number);
            this.rules.push((rule.clone(), sides.into()));
        }
        this
    }

    pub fn rule(&self, lemma: usize) -> &Rule {
        &self.rules[lemma].0
    }

    /// The system of these lemmas, with their numbers as labels.
    pub fn system(&self, bank: &Bank, lemmas: impl IntoIterator<Item = usize>) -> System<'a> {
        self.origin.among(bank, lemmas.into_iter().map(|n| self.rule(n).clone()).collect())
    }

    /// The lemma for some `steps` by other lemmas, unless they change nothing or are too many.
    pub fn derive(&mut self, bank: &mut Bank, start: Term, steps: &[Step]) -> Option<usize> {
        let (numbering, end) = (Bank::numbering(&bank.metas(&[start])), steps.last()?.result);
        if start == end
            || !bank.is_pattern(start)
            || bank.size(start).max(bank.size(end)) > MAX_SIZE
        {
            return None;
        }
        let sides = [start, end].map(|side| bank.renumber(side, &numbering));
        if let Some(&known) = self.numbers.get(&sides) {
            return Some(known);
        }
        let mut path = vec![start];
        for Step { label, position, .. } in steps {
            let ((rule, terms), source) = (&self.rules[index(*label)], *path.last()?);
            let sigma = bank.matcher(rule.left, bank.at(source, position)?)?;
            for &term in &terms[1..] {
                let part = bank.substitute(term, &sigma);
                let next = bank.replace(source, position, part);
                path.truncate(path.iter().position(|&t| t == next).unwrap_or(usize::MAX));
                path.push(next);
            }
            if path.len() > MAX_STEPS || path.iter().any(|&term| bank.size(term) > 10 * MAX_SIZE) {
                return None;
            }
        }
        let path = path.into_iter().map(|term| bank.renumber(term, &numbering)).collect();
        let names = ["x", "y", "z"].into_iter().cycle().map(String::from);
        let names = self.origin.namer.distinct(names.take(bank.metas(&sides).len()).collect());
        let metas = names.into_iter().map(|name| Meta { name, sort: Sort::Terms }).collect();
        let number = self.rules.len();
        let rule = Rule::new(bank, self.origin.label(number), String::new(), metas, sides);
        self.rules.push((rule, path));
        self.numbers.insert(sides, number);
        Some(number)
    }

    /// The system that a stage with the `chosen` lemmas leaves.
    pub fn next(&self, bank: &Bank, chosen: &[usize]) -> System<'a> {
        let taken: FxHashSet<&str> =
            self.origin.rules.rules().iter().map(|r| &r.name[..]).collect();
        let mut names = (1..).map(|n| format!("d{n}")).filter(|name| !taken.contains(&name[..]));
        let named = chosen.iter().map(|&lemma| {
            let (rule, is_new) = (self.rule(lemma).clone(), lemma >= self.origin.len());
            Rule { name: is_new.then(|| names.next()).flatten().unwrap_or(rule.name), ..rule }
        });
        self.origin.with(bank, named)
    }

    /// That stage, given a join by the `chosen` lemmas for each rule of the origin.
    pub fn stage(&self, bank: &mut Bank, chosen: &[usize], joins: &[Valley]) -> Option<Stage> {
        let (next, mut rewriter) = (self.next(bank, chosen), self.origin.rewriter(bank, 0));
        let derived = chosen.iter().zip(next.rules.rules()).map(|(&lemma, rule)| {
            let steps = rewriter.steps(bank, &self.rules[lemma].1)?;
            Some(Derived { rule: rule.export(bank), steps: Step::export_all(&steps, bank) })
        });
        let rules = derived.collect::<Option<_>>()?;
        let places: FxHashMap<usize, usize> = chosen.iter().copied().zip(0..).collect();
        let relabelled = |steps: &Vec<Step>| {
            let label = |step: &Step| next.label(places[&index(step.label)]);
            steps
                .iter()
                .map(|step| certs::Step { label: label(step), ..step.export(bank) })
                .collect()
        };
        let export = |Valley([left, right]): &Valley| certs::Valley {
            left: relabelled(left),
            right: relabelled(right),
        };
        Some(Stage::Redundant { rules, joins: joins.iter().map(export).collect() })
    }
}
