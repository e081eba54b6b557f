//! Closing a goal: by inverting its assumptions, by its own kind of evidence, or by cases.

use std::rc::Rc;

use critpair_certs::Obligation;
use critpair_engine::{Bank, Classifier, Fact, Rewriter, RuleSet, Scope, Term};

use super::goal::Goal;
use super::join::Joiner;
use super::language::Language;
use super::tree::{Reason, Tree};

/// Inversion can go on for ever, as in the question whether an even number is odd. This many
/// rounds are allowed beyond the size of the source.
const INVERSIONS: usize = 12;
/// The work that one goal may spend on inversions.
const INVERSION_WORK: u64 = 20_000_000;
/// The work that one goal may spend on splits, for the square of their depth.
const SPLIT_WORK: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub language: &'a Language<'a>,
    /// The classes whose members take no step.
    pub inert: &'a [u32],
    /// The claimed rule and the lemmas.
    pub rules: &'a RuleSet,
    /// Whether a join may evaluate the reduct further.
    pub runs_ahead: bool,
    /// How deeply cases may be split.
    pub splits: usize,
}

/// What is left for one branch of a case analysis.
#[derive(Clone, Copy)]
struct Allowance {
    inversions: usize,
    splits: usize,
    end: u64,
    /// Whether the branch belongs to a split, which its first open case ends.
    tentative: bool,
}

impl<'a> Solver<'a> {
    pub fn refiner(&self, facts: &'a [Fact]) -> Rewriter<'a> {
        Rewriter::new(self.rules, Scope::Anywhere, &self.language.grammar, facts)
    }

    pub fn solve(&self, bank: &mut Bank, goal: Goal) -> Rc<Tree> {
        let allowance = Allowance {
            inversions: INVERSIONS + (bank.size(goal.source) as usize).min(1_000),
            splits: self.splits,
            end: bank.budget.work() + INVERSION_WORK,
            tentative: false,
        };
        self.branch(bank, goal, allowance)
    }

    /// `tree` after another attempt at each of its open cases.
    pub fn retry(&self, bank: &mut Bank, tree: &Rc<Tree>) -> Rc<Tree> {
        match &tree.reason {
            Reason::Open => {
                let end = bank.budget.work() + INVERSION_WORK;
                let splits = self.splits;
                let allowance = Allowance { inversions: 0, splits, end, tentative: false };
                self.branch(bank, tree.goal.clone(), allowance)
            }
            Reason::Split(index, parts) if !tree.is_closed() => {
                let parts = parts.iter().map(|part| self.retry(bank, part)).collect();
                Rc::new(Tree { goal: tree.goal.clone(), reason: Reason::Split(*index, parts) })
            }
            _ => Rc::clone(tree),
        }
    }

    fn branch(&self, bank: &mut Bank, mut goal: Goal, left: Allowance) -> Rc<Tree> {
        let compound = |wanted: fn(&Fact) -> bool| {
            let is_compound = |fact: &Fact| wanted(fact) && bank.as_meta(fact.subject()).is_none();
            goal.facts.iter().position(is_compound).filter(|_| left.inversions > 0)
        };
        // Memberships come first, since they rule out most goals.
        let membership = compound(|fact| matches!(fact, Fact::Member(..)));
        let step = compound(|fact| matches!(fact, Fact::Evaluates(..)));
        let reason = if bank.past(left.end) {
            None
        } else if let Some(index) = self.impossible_step(bank, &goal) {
            Some(Reason::Inert(index))
        } else if let Some(index) = membership.or(step) {
            let left = Allowance { inversions: left.inversions - 1, ..left };
            self.invert(bank, &goal, index, left)
        } else {
            self.close(bank, &goal, left).or_else(|| self.split(bank, &mut goal, left))
        };
        Rc::new(Tree { goal, reason: reason.unwrap_or(Reason::Open) })
    }

    fn invert(
        &self,
        bank: &mut Bank,
        goal: &Goal,
        index: usize,
        left: Allowance,
    ) -> Option<Reason> {
        let mut parts = Vec::new();
        for part in goal.invert(bank, self.language, index).ok()? {
            let part = self.branch(bank, part, left);
            if left.tentative && !part.is_closed() {
                return None;
            }
            parts.push(part);
        }
        Some(Reason::Split(index, parts))
    }

    /// An assumption by which a proper subterm that is in an inert class takes a step.
    fn impossible_step(&self, bank: &Bank, goal: &Goal) -> Option<usize> {
        let mut classifier = Classifier::new(&self.language.grammar, &goal.facts);
        goal.facts.iter().position(|fact| {
            matches!(*fact, Fact::Evaluates(part, _) if part != goal.source
                && self.inert.iter().any(|&class| classifier.member(bank, Some(class), part)))
        })
    }

    fn close(&self, bank: &mut Bank, goal: &Goal, left: Allowance) -> Option<Reason> {
        let mut classifier = Classifier::new(&self.language.grammar, &goal.facts);
        match (goal.obligation, &goal.fork[..]) {
            (Obligation::Coherent, [reduct, refined]) => Joiner::new(self, &goal.facts)
                .counted(bank, reduct.result, refined.result, !left.tentative)
                .map(Reason::Join),
            (Obligation::Diamond, [one, other]) => Joiner::new(self, &goal.facts)
                .even(bank, one.result, other.result)
                .map(Reason::Join),
            (Obligation::Stays(class), [step]) => {
                classifier.member(bank, Some(class), step.result).then_some(Reason::Grammar)
            }
            (Obligation::KeepsShape(class), [step]) => {
                parse_alike(bank, &mut classifier, class, [goal.source, step.result])
                    .then_some(Reason::Grammar)
            }
            _ => None,
        }
    }

    /// Tries the metavariables in turn: by their classes, by their steps, then by all symbols.
    fn split(&self, bank: &mut Bank, goal: &mut Goal, left: Allowance) -> Option<Reason> {
        let work = SPLIT_WORK * left.splits.pow(2) as u64;
        let left = Allowance {
            inversions: INVERSIONS,
            splits: left.splits.checked_sub(1)?,
            end: left.end.min(bank.budget.work() + work),
            tentative: true,
        };
        let indices = 0..goal.facts.len();
        let (classes, steps): (Vec<usize>, Vec<usize>) =
            indices.partition(|&index| matches!(goal.facts[index], Fact::Member(..)));
        let mut assumed = classes.into_iter().chain(steps);
        if let Some(found) = assumed.find_map(|index| self.invert(bank, goal, index, left)) {
            return Some(found);
        }
        for meta in bank.metas(&[goal.source]) {
            let variable = bank.meta(meta);
            if !bank.past(left.end) && goal.facts.iter().all(|fact| fact.subject() != variable) {
                goal.facts.push(Fact::Member(None, variable));
                if let Some(found) = self.invert(bank, goal, goal.facts.len() - 1, left) {
                    return Some(found);
                }
                goal.facts.pop();
            }
        }
        None
    }
}

/// Whether one production of `class` parses both terms, and so on for their parts.
fn parse_alike(bank: &Bank, classifier: &mut Classifier, class: u32, terms: [Term; 2]) -> bool {
    if terms[0] == terms[1] {
        return classifier.member(bank, Some(class), terms[0]);
    }
    classifier.grammar.productions(Some(class)).iter().any(|production| {
        let [Some(sigma), Some(tau)] = terms.map(|term| classifier.fit(bank, production, term))
        else {
            return false;
        };
        !bank.exhausted()
            && (0..).zip(&production.classes).all(|(meta, &class)| {
                match (class, sigma.get(meta), tau.get(meta)) {
                    (Some(class), Some(s), Some(t)) => parse_alike(bank, classifier, class, [s, t]),
                    _ => true,
                }
            })
    })
}
