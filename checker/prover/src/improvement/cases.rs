//! Closing a goal: by inverting its assumptions, by its own kind of evidence, or by cases.

use std::rc::Rc;

use critpair_certs::Obligation;
use critpair_engine::{Bank, Classifier, Fact, Rewriter, RuleSet, Scope, Term};
use itertools::Itertools;

use super::goal::Goal;
use super::join::Joiner;
use super::language::Language;
use super::laws::Law;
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
    /// What may be used on proper subterms.
    pub laws: &'a [Law],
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
    pub fn refiner(&self, goal: &'a Goal) -> Rewriter<'a> {
        let mut refiner =
            Rewriter::new(self.rules, Scope::Anywhere, &self.language.grammar, &goal.facts);
        refiner.closed |= goal.closed;
        refiner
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
            Reason::Induction(law, terms, Some(rest)) if !tree.is_closed() => {
                let reason = Reason::Induction(*law, terms.clone(), Some(self.retry(bank, rest)));
                Rc::new(Tree { goal: tree.goal.clone(), reason })
            }
            _ => Rc::clone(tree),
        }
    }

    fn branch(&self, bank: &mut Bank, mut goal: Goal, left: Allowance) -> Rc<Tree> {
        let informs = |&(_, fact): &(usize, &Fact)| {
            let may_be_free = !goal.closed && bank.arguments(fact.subject()).is_empty();
            bank.as_meta(fact.subject()).is_none()
                || matches!(fact, Fact::Variable(_)) && !may_be_free
        };
        let invertible =
            goal.facts.iter().enumerate().filter(informs).filter(|_| left.inversions > 0);
        let invertible = invertible.min_by_key(|(_, fact)| rank(fact)).map(|(index, _)| index);
        let reason = if bank.past(left.end) {
            None
        } else if let Some(reason) = self.induction(bank, &goal, left) {
            Some(reason)
        } else if let Some(index) = invertible {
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

    /// The first law that says something new about a proper subterm, with the goal that it leaves.
    fn induction(&self, bank: &mut Bank, goal: &Goal, left: Allowance) -> Option<Reason> {
        let mut classifier = Classifier::new(&self.language.grammar, &goal.facts);
        let mut laws = self.laws.iter();
        let (law, terms) =
            laws.find_map(|law| Some((law, law.instance(bank, &mut classifier, goal)?)))?;
        let equations: Vec<(Term, Term)> = terms[1..].iter().copied().tuples().collect();
        let rest = match bank.unify(&equations).filter(|_| !equations.is_empty()) {
            Some(sigma) => goal.clone().instance(bank, self.language, &sigma).ok()?,
            None => None,
        };
        Some(Reason::Induction(law.number, terms, rest.map(|rest| self.branch(bank, rest, left))))
    }

    fn close(&self, bank: &mut Bank, goal: &Goal, left: Allowance) -> Option<Reason> {
        let mut classifier = Classifier::new(&self.language.grammar, &goal.facts);
        match (goal.obligation, &goal.fork[..]) {
            (Obligation::Coherent, [reduct, refined]) => Joiner::new(self, goal)
                .counted(bank, reduct.result, refined.result, !left.tentative)
                .map(Reason::Join),
            (Obligation::Diamond, [one, other]) => {
                Joiner::new(self, goal).even(bank, one.result, other.result).map(Reason::Join)
            }
            (Obligation::Stays(class), [step]) => {
                classifier.member(bank, Some(class), step.result).then_some(Reason::Grammar)
            }
            (Obligation::KeepsShape(class), [step]) => {
                parse_alike(bank, &mut classifier, class, [goal.source, step.result])
                    .then_some(Reason::Grammar)
            }
            (Obligation::KeepsContext(grammar), [step]) => {
                Joiner::new(self, goal).context(bank, grammar, step.result, goal).map(Reason::Join)
            }
            (Obligation::Unique, []) => {
                goal.subjects.iter().tuples().all(|(s, t)| s == t).then_some(Reason::Grammar)
            }
            _ => None,
        }
    }

    /// Tries the metavariables in turn: by their classes, contexts and steps, then by all symbols.
    fn split(&self, bank: &mut Bank, goal: &mut Goal, left: Allowance) -> Option<Reason> {
        let work = SPLIT_WORK * left.splits.pow(2) as u64;
        let left = Allowance {
            inversions: INVERSIONS,
            splits: left.splits.checked_sub(1)?,
            end: left.end.min(bank.budget.work() + work),
            tentative: true,
        };
        let assumed =
            (0..goal.facts.len()).filter(|&i| !matches!(goal.facts[i], Fact::Variable(_)));
        let mut assumed = assumed.sorted_by_key(|&index| rank(&goal.facts[index]));
        if let Some(found) = assumed.find_map(|index| self.invert(bank, goal, index, left)) {
            return Some(found);
        }
        let metas = bank.subterms(goal.source).filter(|&part| bank.as_meta(part).is_some());
        for meta in metas.unique_by(|&part| bank.head(part)).collect_vec() {
            let is_free =
                goal.facts.iter().all(|fact| bank.head(fact.subject()) != bank.head(meta));
            if is_free && !bank.past(left.end) {
                goal.facts.push(Fact::Member(None, meta));
                if let Some(found) = self.invert(bank, goal, goal.facts.len() - 1, left) {
                    return Some(found);
                }
                goal.facts.pop();
            }
        }
        None
    }
}

/// The order in which facts are inverted. Those that rule out the most goals come first.
fn rank(fact: &Fact) -> u8 {
    match fact {
        Fact::Variable(_) => 0,
        Fact::Member(..) => 1,
        Fact::Fills(..) => 2,
        Fact::Evaluates(..) => 3,
    }
}

/// Whether one production of `class` parses both terms, and so on for their parts down to binders.
fn parse_alike(bank: &mut Bank, classifier: &mut Classifier, class: u32, terms: [Term; 2]) -> bool {
    if terms[0] == terms[1] {
        return classifier.member(bank, Some(class), terms[0]);
    }
    classifier.grammar.productions(Some(class)).iter().any(|production| {
        let [Some(sigma), Some(tau)] = terms.map(|term| classifier.fit(bank, production, term))
        else {
            return false;
        };
        !bank.exhausted()
            && (0..).zip(&production.slots).all(|(meta, slot)| {
                match (
                    slot.sort.class().filter(|_| slot.arity == 0),
                    sigma.get(meta),
                    tau.get(meta),
                ) {
                    (Some(class), Some(s), Some(t)) => parse_alike(bank, classifier, class, [s, t]),
                    _ => true,
                }
            })
    })
}
