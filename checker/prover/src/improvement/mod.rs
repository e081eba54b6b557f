//! Contextual improvement: tests and attempts at a proof take turns, with growing effort.

mod candidates;
mod cases;
pub mod diamond;
mod draft;
mod foundation;
mod goal;
mod inversion;
mod join;
mod language;
mod laws;
mod lemmas;
mod obligations;
mod obstacles;
mod spelling;
mod tree;

use critpair_certs::{Label, Problem, Proof};
use critpair_engine::{Bank, Pattern, Rule, Speller};
use critpair_tester::{Effort, Tester};

use crate::{Subject, Unknown};
use draft::Draft;
use foundation::Foundation;
use language::Language;
use lemmas::LemmaSearch;
use spelling::Spelling;

/// Most false rules fail at once, and are spared the attempt at a proof.
const FIRST_TESTS: Effort = Effort { work: 60_000, steps: 24, size: 6 };
/// How deeply the first attempt splits cases.
const FIRST_SPLITS: usize = 2;

/// What follows if the first attempt leaves something open.
struct Round {
    tests: Effort,
    splits: usize,
    lemma_work: u64,
}

const ROUNDS: [Round; 3] = [
    Round { tests: Effort { work: 100_000, steps: 40, size: 8 }, splits: 1, lemma_work: 3_000_000 },
    Round {
        tests: Effort { work: 6_000_000, steps: 200, size: 14 },
        splits: 4,
        lemma_work: 20_000_000,
    },
    Round {
        tests: Effort { work: 40_000_000, steps: 2_000, size: 30 },
        splits: 6,
        lemma_work: 20_000_000,
    },
];

#[tracing::instrument(name = "improvement", skip_all)]
pub fn search(bank: &mut Bank, problem: &Problem, claimed: u32) -> Result<Proof, Unknown> {
    spelled(problem, in_rounds(bank, problem, claimed))
}

/// An outcome about evaluation, with the user's names for its bound variables.
pub fn spelled(problem: &Problem, mut outcome: Result<Proof, Unknown>) -> Result<Proof, Unknown> {
    let Some(mut spelling) = Spelling::new(problem) else { return outcome };
    match &mut outcome {
        Ok(proof) => spelling.proof(proof),
        Err(Unknown { closed, obstacles, .. }) => {
            let speller = &mut Speller::new(problem, &[]);
            for case in closed {
                spelling.case(speller, &mut case.goal, Some(&mut case.evidence));
            }
            for subject in obstacles.iter_mut().filter_map(|obstacle| obstacle.subject.as_mut()) {
                if let Subject::Goal(goal) = subject {
                    spelling.case(speller, goal, None);
                }
            }
        }
    }
    outcome
}

fn in_rounds(bank: &mut Bank, problem: &Problem, claimed: u32) -> Result<Proof, Unknown> {
    let (Some(rule), Some(values)) = (problem.refinement.get(claimed as usize), problem.values)
    else {
        return Err(Unknown::because("the problem lacks that rule, or values"));
    };
    let rule = Rule::import(bank, problem, rule, Label::Refinement(claimed));
    let language = Language::new(bank, problem, values);
    let mut tester = Tester::new(bank, &language.grammar, &language.evaluation);
    if let Some(found) = tester.refute(bank, &rule, &[], FIRST_TESTS) {
        return Ok(Proof::Counterexample(found));
    }
    let foundation = Foundation::new(bank, &language);
    let mut draft = Draft::new(&foundation).with(bank, vec![rule.clone()], FIRST_SPLITS);
    let mut lemmas = LemmaSearch::new(&foundation, claimed);
    if let Some(proof) = draft.proof(bank) {
        return Ok(proof);
    }
    let mut report = None;
    for Round { tests, splits, lemma_work } in ROUNDS {
        let suspects = draft.open().take(16).filter_map(|goal| goal.suspect(bank));
        let suspects: Vec<Pattern> = suspects.collect();
        if let Some(found) = tester.refute(bank, &rule, &suspects, tests) {
            return Ok(Proof::Counterexample(found));
        }
        if splits > FIRST_SPLITS {
            draft = draft.with(bank, Vec::new(), splits);
        }
        let closed = lemmas.close(bank, &mut tester, &draft, splits.min(2), lemma_work);
        if let Some(proof) = closed.as_ref().unwrap_or(&draft).proof(bank) {
            return Ok(proof);
        }
        // A report searches and tests too, so one that was made in time is the better one.
        if report.is_none() || !bank.exhausted() {
            report = Some(obstacles::report(bank, &draft, &mut lemmas, &mut tester));
        }
    }
    Err(report.expect("there is a round"))
}
