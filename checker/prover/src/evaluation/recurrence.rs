//! A term that evaluates to an instance of itself in an evaluation context.

use critpair_certs::{Loop, Sort};
use critpair_engine::{Bank, Reach, Rewriter, Step, Term};
use critpair_tester::Enumerator;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluation;
use crate::names::Namer;

/// The most closed terms of each class that are tried for the variables of a candidate.
const FILLERS: usize = 4;
/// A larger term is neither generalised nor searched for parts that recur.
const MAX_SIZE: u32 = 60;

struct Search<'a> {
    evaluation: &'a Evaluation<'a>,
    rewriter: Rewriter<'a>,
    /// Whether a start may have a metavariable, for which the kernel wants a constant to exist.
    may_be_open: bool,
    /// For each term that has been tried, the terms of a loop from it or from a generalisation.
    tried: FxHashMap<Term, Option<Vec<Term>>>,
}

/// The `candidate` is a loop of a system with more steps.
#[tracing::instrument(name = "recurrence", skip_all)]
pub fn search(bank: &mut Bank, evaluation: &Evaluation, candidate: Option<Loop>) -> Option<Loop> {
    let may_be_open = evaluation.problem.signature.iter().any(|symbol| symbol.binders.is_empty());
    let (rewriter, tried) = (evaluation.rewriter(), FxHashMap::default());
    let mut search = Search { evaluation, rewriter, may_be_open, tried };
    candidate.and_then(|candidate| search.confirm(bank, candidate)).or_else(|| {
        let term = evaluation.find(bank, Vec::new(), |bank, t| search.near(bank, t).is_some())?;
        let terms = search.near(bank, term)?;
        let names = vec![Namer::new(evaluation.problem).for_sort(Sort::Terms)];
        search.evidence(bank, &terms, names)
    })
}

impl Search<'_> {
    /// The candidate as it is, or with one small member of a class for all its variables.
    fn confirm(&mut self, bank: &mut Bank, candidate: Loop) -> Option<Loop> {
        let Evaluation { problem, grammar, .. } = self.evaluation;
        let terms = [&candidate.start].into_iter().chain(candidate.steps.iter().map(|s| &s.result));
        let terms: Vec<Term> = terms.map(|term| bank.import(problem, term)).collect();
        let mut enumerator = Enumerator::new(grammar, Vec::new());
        let mut fillers = Vec::from_iter(self.may_be_open.then_some(None));
        for class in grammar.all_classes() {
            let sizes =
                (1..=3).flat_map(|n| enumerator.members(bank, Sort::Class(class), 0, n).to_vec());
            fillers.extend(sizes.take(FILLERS).map(Some));
        }
        fillers.into_iter().find_map(|filler| {
            let terms: Vec<Term> = terms.iter().map(|&t| bank.map(t, &mut |_, _| filler)).collect();
            self.evidence(bank, &terms, candidate.names.clone())
        })
    }

    fn evidence(
        &mut self,
        bank: &mut Bank,
        terms: &[Term],
        mut names: Vec<String>,
    ) -> Option<Loop> {
        let steps = Step::export_all(&self.rewriter.steps(bank, terms)?, bank);
        let position = self.return_of(bank, terms[0], *terms.last()?)?;
        names.truncate(bank.next_meta(terms) as usize);
        Some(Loop { names, start: bank.export(terms[0]), steps, position })
    }

    /// The closed subterms in evaluation contexts, with their positions.
    fn evaluated_parts(&mut self, bank: &mut Bank, term: Term) -> Vec<(Vec<u32>, Term)> {
        let (mut parts, mut next) = (vec![(Vec::new(), term)], 0);
        // Frames that overlap reach one position in several ways.
        let mut seen = FxHashSet::default();
        while let Some((position, part)) = parts.get(next).cloned().filter(|_| !bank.exhausted()) {
            next += 1;
            bank.budget.spend(4 + position.len());
            for frame in self.evaluation.grammar.frames(0) {
                if self.rewriter.classifier.fit(bank, &frame.pattern, part).is_some()
                    && let Some(inner) = bank.at(part, &frame.position).filter(|&t| seen.insert(t))
                {
                    parts.push(([&position[..], &frame.position].concat(), inner));
                }
            }
        }
        parts.retain(|&(_, part)| bank.scope(part) == 0);
        parts
    }

    /// Where an instance of `start` is evaluated in `last`.
    fn return_of(&mut self, bank: &mut Bank, start: Term, last: Term) -> Option<Vec<u32>> {
        let mut parts = self.evaluated_parts(bank, last).into_iter();
        parts.find(|&(_, part)| bank.matcher(start, part).is_some()).map(|(position, _)| position)
    }

    /// A loop that `term` runs into, or that comes of making all its arguments one of them, as in
    /// self-application. Chance rarely makes two large parts equal.
    fn near(&mut self, bank: &mut Bank, term: Term) -> Option<Vec<Term>> {
        let (head, arguments) = bank.open(term);
        let mut variants = vec![term];
        if arguments.len() > 1 && !arguments.iter().any(|&argument| bank.is_binder(argument)) {
            variants.extend(arguments.iter().map(|&a| bank.build(head, &vec![a; arguments.len()])));
        }
        variants.into_iter().find_map(|variant| {
            let reach = self.explore(bank, variant);
            reach.terms().iter().find_map(|&reduct| {
                let parts =
                    (bank.size(reduct) <= MAX_SIZE).then(|| self.evaluated_parts(bank, reduct))?;
                parts.into_iter().find_map(|(_, part)| self.generalising(bank, part))
            })
        })
    }

    fn explore(&mut self, bank: &mut Bank, term: Term) -> Reach {
        let limit = self.evaluation.effort.steps;
        Reach::explore(bank, &mut self.rewriter, term, limit, limit)
    }

    /// A loop from `term`, or if it runs for long, from it with a metavariable for some part.
    fn generalising(&mut self, bank: &mut Bank, term: Term) -> Option<Vec<Term>> {
        if let Some(known) = self.tried.get(&term) {
            return known.clone();
        }
        let reach = self.explore(bank, term);
        let mut found = self.recurring(bank, &reach);
        if found.is_none() && self.may_be_open && !reach.is_complete_within(usize::MAX - 1) {
            let (meta, parts) = (bank.meta(0), bank.rigid_positions(term));
            found = parts.into_iter().skip(1).find_map(|(_, part)| {
                let general =
                    (bank.scope(part) == 0).then(|| bank.replace_all(term, part, meta))?;
                let reach = self.explore(bank, general);
                self.recurring(bank, &reach)
            });
        }
        self.tried.insert(term, found.clone());
        found
    }

    /// The terms of a loop from the start of `reach`.
    fn recurring(&mut self, bank: &mut Bank, reach: &Reach) -> Option<Vec<Term>> {
        let start = reach.terms()[0];
        let (before, last) = reach.terms().iter().find_map(|&term| {
            let reducts = self.rewriter.reducts(bank, term);
            let returns = |&&last: &&Term| {
                !bank.is_oversized(last) && self.return_of(bank, start, last).is_some()
            };
            Some((term, *reducts.iter().find(returns)?))
        })?;
        let steps = reach.path(bank, &mut self.rewriter, before)?;
        Some(
            [start].into_iter().chain(steps.iter().map(|step| step.result)).chain([last]).collect(),
        )
    }
}
