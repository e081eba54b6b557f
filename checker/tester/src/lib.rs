//! Counterexamples to improvement: closed terms that get worse by one refinement step.
//! The crate is internal to critpair.
//!
//! Terms that hold a redex are enumerated by size, generated at random, and bred from those that
//! ran. Each is run before and after the step, and the first that gets worse is shrunk.
//!
//! ```
//! use critpair_certs::Label;
//! use critpair_engine::{Bank, Budget, Grammar, Rule, RuleSet};
//! use critpair_syntax::{Format, parse};
//! use critpair_tester::{Effort, Tester};
//!
//! let source = "syntax t ::= a | wait(t)\nvalues V ::= a\ncontexts E ::= □\n\
//!               evaluation\n(wait) wait(M) -> M\nrefinement\n(slower) a => wait(a)";
//! let problem = &parse(Format::Ters, source.as_bytes()).unwrap().problem;
//! let bank = &mut Bank::new(Budget::until(None));
//! let grammar = Grammar::new(bank, problem);
//! let evaluation = RuleSet::import(bank, problem, &problem.evaluation, Label::Evaluation);
//! let rule = Rule::import(bank, problem, &problem.refinement[0], Label::Refinement(0));
//! let effort = Effort { work: 100_000, steps: 20, size: 8 };
//! assert!(Tester::new(bank, &grammar, &evaluation).fails(bank, &rule, effort));
//! ```

mod archive;
mod enumeration;
mod random;
mod sampling;
mod shrink;
mod trial;

use critpair_certs::Counterexample;
use critpair_engine::{Bank, Grammar, Pattern, Rewriter, Rule, RuleSet, Scope, Term};

use archive::Archive;
pub use enumeration::Enumerator;
use enumeration::Surroundings;
use random::Generator;
use trial::Trial;

/// A term is bred from up to this many times the size of random terms.
const BRED_SIZE: usize = 3;

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The work to spend, in the units of [`critpair_engine::Budget`].
    pub work: u64,
    /// The longest run to follow.
    pub steps: usize,
    /// The size of random terms, roughly.
    pub size: usize,
}

/// Tests rules against one evaluation relation.
pub struct Tester<'a> {
    grammar: &'a Grammar,
    evaluator: Rewriter<'a>,
    enumerator: Enumerator<'a>,
    generator: Generator<'a>,
}

impl<'a> Tester<'a> {
    /// A tester whose random choices are the same in every run.
    pub fn new(bank: &mut Bank, grammar: &'a Grammar, evaluation: &'a RuleSet) -> Self {
        Self {
            grammar,
            evaluator: Rewriter::new(evaluation, Scope::Evaluation, grammar, &[]),
            enumerator: Enumerator::new(grammar, Vec::new()),
            generator: Generator::new(bank, grammar, evaluation),
        }
    }

    /// Whether some test shows that `rule` is no improvement.
    pub fn fails(&mut self, bank: &mut Bank, rule: &Rule, effort: Effort) -> bool {
        let rules = RuleSet::new(bank, vec![rule.clone()]);
        self.search(bank, &rules, &[], effort).is_some()
    }

    /// A small counterexample to `rule`. Instances of the `suspects` are tried beside those of its
    /// left side.
    #[tracing::instrument(name = "test", skip_all, fields(work = effort.work))]
    pub fn refute(
        &mut self,
        bank: &mut Bank,
        rule: &Rule,
        suspects: &[Pattern],
        effort: Effort,
    ) -> Option<Counterexample> {
        let rules = RuleSet::new(bank, vec![rule.clone()]);
        let found = self.search(bank, &rules, suspects, effort)?;
        let small = self.enumerator.smallest(bank, 24);
        let refiner = Rewriter::new(&rules, Scope::Anywhere, self.grammar, &[]);
        let mut trial = Trial { evaluator: &mut self.evaluator, refiner, steps: effort.steps };
        let shrunk =
            shrink::shrink(bank, found, &small, |bank, t| trial.failure(bank, t).is_some());
        trial.counterexample(bank, shrunk)
    }

    /// A term that the one rule in `rules` makes worse.
    fn search(
        &mut self,
        bank: &mut Bank,
        rules: &RuleSet,
        suspects: &[Pattern],
        effort: Effort,
    ) -> Option<Term> {
        let mut seeds = vec![rules.rules()[0].redex.clone()];
        seeds.extend_from_slice(suspects);
        let fillers = self.enumerator.smallest(bank, 4);
        let refiner =
            Rewriter::new(rules, Scope::Anywhere, self.grammar, &[]).with_fillers(fillers);
        let mut trial = Trial { evaluator: &mut self.evaluator, refiner, steps: effort.steps };
        let (half, end) = (bank.budget.work() + effort.work / 2, bank.budget.work() + effort.work);

        let mut around = Surroundings { seeds: &seeds, layers: Default::default(), end: half };
        for spent in 0..enumeration::MAX_SIZE {
            if bank.past(half) {
                break;
            }
            for &term in self.enumerator.in_context(bank, &mut around, 0, spent).iter() {
                if trial.failure(bank, term).is_some() {
                    return Some(term);
                } else if bank.past(half) {
                    break;
                }
            }
        }
        let mut archive = Archive::new();
        for turn in 0u64.. {
            if bank.past(end) {
                break;
            }
            bank.budget.spend(16);
            let term = match archive.choose().filter(|_| turn % 3 > 0) {
                Some(parent) => self.generator.mutant(bank, parent),
                None => self.generator.in_context(bank, &seeds, effort.size),
            };
            let Some(term) = term else { continue };
            match trial.run(bank, term) {
                Some(Err(_)) => return Some(term),
                Some(Ok(costs)) if bank.size(term) as usize <= BRED_SIZE * effort.size => {
                    archive.add(bank, costs, term)
                }
                _ => {}
            }
        }
        None
    }
}
