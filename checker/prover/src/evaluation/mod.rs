//! Confluence and termination of evaluation on closed terms, as a file's grammars define it.

mod divergence;
mod recurrence;

use critpair_certs::{Claim, Label, Problem, Proof};
use critpair_engine::{Bank, Grammar, Pattern, Rewriter, RuleSet, Scope, Term};
use critpair_tester::{Effort, Tester};

use crate::Unknown;
use crate::improvement::{diamond, spelled};
use crate::portfolio::Method;
use crate::termination::{self, orders};

pub const CONFLUENCE: [Method; 3] = [peaks(1), peaks(8), peaks(64)];
pub const TERMINATION: [Method; 6] =
    [orders(1), loops(1), orders(8), loops(8), orders(128), loops(64)];

/// The work on closed terms for each unit of effort.
const WORK: u64 = 500_000;

const fn peaks(effort: usize) -> Method {
    Method { name: "diamond", effort, search: meet_or_diverge }
}

const fn loops(effort: usize) -> Method {
    Method { name: "recurrence", effort, search: recur }
}

/// Shows that all peaks close at once, or else tests those that may not.
fn meet_or_diverge(
    bank: &mut Bank,
    problem: &Problem,
    _: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let (mut suspects, splits) = (Vec::new(), 2 + effort.ilog2() as usize / 2);
    let outcome = diamond::search(bank, problem, splits, &mut suspects).or_else(|unknown| {
        let evaluation = Evaluation::new(bank, problem, effort);
        divergence::search(bank, &evaluation, suspects).map(Proof::Divergence).ok_or(unknown)
    });
    spelled(problem, outcome)
}

fn recur(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let candidate = termination::unfold(bank, problem, claim, effort).ok();
    let evaluation = Evaluation::new(bank, problem, effort);
    let found = recurrence::search(bank, &evaluation, candidate).map(Proof::Loop);
    spelled(problem, found.ok_or_else(|| Unknown::because(termination::UNDECIDED)))
}

struct Evaluation<'a> {
    problem: &'a Problem,
    grammar: Grammar,
    rules: RuleSet,
    /// Its `steps` also bound the number of reducts of one term that are looked at.
    effort: Effort,
}

impl<'a> Evaluation<'a> {
    fn new(bank: &mut Bank, problem: &'a Problem, effort: usize) -> Self {
        let rules = RuleSet::import(bank, problem, &problem.evaluation, Label::Evaluation);
        let level = effort.ilog2() as usize;
        let effort =
            Effort { work: WORK * effort as u64, steps: 32 << (level / 2), size: 6 + 2 * level };
        Self { problem, grammar: Grammar::new(bank, problem), rules, effort }
    }

    fn rewriter(&self) -> Rewriter<'_> {
        Rewriter::new(&self.rules, Scope::Evaluation, &self.grammar, &[])
    }

    /// A small closed term that `fails`, from among those with a redex or one of the `suspects`.
    fn find(
        &self,
        bank: &mut Bank,
        mut suspects: Vec<Pattern>,
        fails: impl FnMut(&mut Bank, Term) -> bool,
    ) -> Option<Term> {
        suspects.extend(self.rules.rules().iter().map(|rule| rule.redex.clone()));
        Tester::new(bank, &self.grammar, &self.rules).find(bank, &suspects, self.effort, fails)
    }
}
