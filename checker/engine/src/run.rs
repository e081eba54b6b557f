//! One labelled run of a term, for people to read.

use critpair_certs::{self as certs, Label, Problem};
use rustc_hash::FxHashSet;

use crate::{Bank, Budget, Grammar, Rewriter, RuleSet, Scope, Speller, Step};

/// A trace stops once its terms have this many nodes in all.
const MAX_NODES: u64 = 5_000_000;

/// Why a run went no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Evaluation reached a value.
    Value,
    /// Evaluation reached another term without a step.
    Stuck,
    /// No rule applies anywhere.
    NormalForm,
    /// The last term has come up before.
    Loop,
    /// The given number of steps was reached.
    Steps,
    /// The terms grew too large.
    Size,
}

/// The steps from a term, always the outermost and leftmost one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The steps.
    pub steps: Vec<certs::Step>,
    /// How many of them had an alternative with another result.
    pub choices: usize,
    /// Why there are no more.
    pub stop: Stop,
}

/// Runs a term for at most `limit` steps: by its evaluation rules in
/// [`Scope::Evaluation`], and else by its `rules`.
pub fn run(problem: &Problem, scope: Scope, term: &certs::Term, limit: usize) -> Run {
    let bank = &mut Bank::new(Budget::until(None));
    let grammar = Grammar::new(bank, problem);
    let rules = match scope {
        Scope::Evaluation => RuleSet::import(bank, problem, &problem.evaluation, Label::Evaluation),
        Scope::Anywhere => RuleSet::import(bank, problem, &problem.rules, Label::Rule),
    };
    let start = bank.import_named(problem, term);
    let mut term = bank.erase(start);
    let unused = bank.next_meta(&[term]);
    let fillers = vec![bank.meta(unused)];
    let mut rewriter = Rewriter::new(&rules, scope, &grammar, &[]).with_fillers(fillers);
    let (mut steps, mut choices): (Vec<Step>, usize) = (Vec::new(), 0);
    let (mut seen, mut nodes) = (FxHashSet::default(), 0);
    let stop = loop {
        if scope == Scope::Evaluation && rewriter.classifier.is_value(bank, term) {
            break Stop::Value;
        }
        let reducts = rewriter.reducts(bank, term);
        nodes += u64::from(bank.size(term));
        let next = match reducts.first() {
            _ if bank.is_full() || nodes > MAX_NODES => break Stop::Size,
            None if scope == Scope::Evaluation => break Stop::Stuck,
            None => break Stop::NormalForm,
            Some(_) if !seen.insert(term) => break Stop::Loop,
            Some(_) if steps.len() == limit => break Stop::Steps,
            Some(&next) if bank.is_oversized(next) => break Stop::Size,
            Some(&next) => next,
        };
        choices += usize::from(reducts.len() > 1);
        steps.extend(rewriter.step(bank, term, next));
        term = next;
    };
    let mut steps = Step::export_all(&steps, bank);
    if grammar.has_variables {
        Speller::new(problem, &[]).follow(bank, &mut rewriter.classifier, start, &mut steps);
    }
    Run { steps, choices, stop }
}
