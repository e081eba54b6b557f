//! Lemmas from stuck goals: subterms become variables, and premises are dropped, as far as tests allow.

use critpair_certs::haskell::{Range, Reading, Relation};

use crate::bank::{Bank, Term, UNDEFINED};
use crate::goal::{Conjecture, Fact, Goal};
use crate::proof::Proof;
use crate::prover::Prover;
use crate::rewrite::Instance;
use crate::search::Reach;

/// A goal with more nodes than this is no good lemma.
const SIZE: u32 = 70;

/// A generalisation of a goal.
#[derive(Clone, PartialEq)]
pub struct Draft {
    /// The goal's variables, and then the terms that new variables stand for.
    meanings: Vec<Term>,
    premises: Vec<Fact>,
    pub sides: [Term; 2],
}

impl Draft {
    pub fn of(goal: &Goal, premises: Vec<Fact>) -> Self {
        Self { meanings: goal.scope.clone(), premises, sides: goal.sides }
    }

    /// The lemma, and the terms that make the goal an instance of it.
    fn close(
        &self,
        bank: &mut Bank,
        conclusion: (Relation, u32, [Term; 2]),
    ) -> (Conjecture, Vec<Term>) {
        let (conjecture, variables) = Conjecture::close(bank, &self.premises, conclusion);
        (conjecture, variables.into_iter().map(|v| bank.substitute(v, &self.meanings)).collect())
    }

    fn terms(&self) -> Vec<Term> {
        self.sides.into_iter().chain(self.premises.iter().map(|premise| premise.term)).collect()
    }
}

impl Prover<'_> {
    /// Closes the goal by a new lemma, with a hypothesis of its own.
    pub fn by_lemma(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        let depth = reach.depth_of_lemma()?;
        (goal.sides.iter().map(|&side| self.bank.size(side)).sum::<u32>() <= SIZE).then_some(())?;
        let mut premises = goal.premises(&self.bank);
        let mut hypotheses = self.hypotheses(goal);
        hypotheses.retain(|hypothesis| {
            let is_equation =
                self.lemmas[hypothesis.lemma()].conjecture.relation == Relation::Equal;
            let fact = hypothesis.fact();
            is_equation && fact.is_flat(&self.bank) && !self.bank.is_closed(fact.term)
        });
        for fact in hypotheses.iter().map(Instance::fact) {
            premises.extend((!premises.contains(&fact)).then_some(fact));
        }
        let drafts = if reach.lemmas == 0 {
            vec![Draft::of(goal, premises)]
        } else {
            self.generalisations(goal, &premises)
        };
        let by_draft = |draft: &Draft| {
            self.share(2, |prover| prover.by_draft(goal, draft, &hypotheses, depth))
        };
        drafts.iter().find_map(by_draft).or_else(|| self.by_equation(goal, drafts.first()?, depth))
    }

    /// An equation is more than `⊑` asks for, but its hypothesis can be used in both directions.
    fn by_equation(&mut self, goal: &Goal, draft: &Draft, depth: u8) -> Option<Proof> {
        let conclusion = (Relation::Equal, goal.of, draft.sides);
        let is_worth = goal.relation == Relation::Below && depth > 0 && draft.premises.is_empty();
        (is_worth && self.is_plausible(&[], conclusion)).then_some(())?;
        let (conjecture, values) = draft.close(&mut self.bank, conclusion);
        self.share(2, |prover| {
            prover.invoke(goal, (&conjecture, values), Reading::Forward, Vec::new(), depth)
        })
    }

    pub fn by_draft(
        &mut self,
        goal: &Goal,
        draft: &Draft,
        hypotheses: &[Instance],
        depth: u8,
    ) -> Option<Proof> {
        let (conjecture, values) =
            draft.close(&mut self.bank, (goal.relation, goal.of, draft.sides));
        self.attempt(|prover| {
            let mut proofs = Vec::new();
            for premise in &draft.premises {
                let fact = Fact {
                    term: prover.bank.substitute(premise.term, &draft.meanings),
                    ..*premise
                };
                let condition = goal.condition(Relation::Equal, fact.of, [fact.term, fact.value]);
                proofs.push(prover.evident(goal, fact).or_else(|| {
                    let hypothesis =
                        hypotheses.iter().find(|hypothesis| hypothesis.fact() == fact)?;
                    prover.prove_instance(&condition, hypothesis, false)
                })?);
            }
            prover.invoke(goal, (&conjecture, values), Reading::Forward, proofs, depth)
        })
    }

    /// Forms of the goal that pass the tests, the most general first.
    pub fn generalisations(&mut self, goal: &Goal, premises: &[Fact]) -> Vec<Draft> {
        let plain = Draft::of(goal, premises.to_vec());
        if !self.passes(goal, &plain) {
            return Vec::new();
        }
        let shared = self.with_variables(goal, plain.clone(), true);
        let shared = self.trimmed(goal, shared);
        let widest = self.with_variables(goal, shared.clone(), false);
        let widest = self.apart(goal, widest);
        let mut drafts = Vec::new();
        for draft in [self.trimmed(goal, widest), shared, self.trimmed(goal, plain)] {
            drafts.extend((!drafts.contains(&draft)).then_some(draft));
        }
        drafts
    }

    pub fn passes(&mut self, goal: &Goal, draft: &Draft) -> bool {
        self.is_plausible(&draft.premises, (goal.relation, goal.of, draft.sides))
    }

    fn trimmed(&mut self, goal: &Goal, draft: Draft) -> Draft {
        let premises = self.needed(draft.premises, (goal.relation, goal.of, draft.sides));
        Draft { premises, ..draft }
    }

    /// A variable that stands for `term`, and the draft that knows it.
    pub fn abstraction(&mut self, goal: &Goal, draft: &Draft, term: Term) -> Option<(Term, Draft)> {
        let (of, meaning) = (self.bank.type_of(term)?, self.bank.substitute(term, &draft.meanings));
        let is_total =
            |&v: &Term| self.bank.as_variable(v).is_some_and(|v| v.range == Range::Total);
        let is_about_total = goal.relation == Relation::Equal && goal.scope.iter().any(is_total);
        let range = if is_about_total && self.is_total(goal, of, meaning) {
            Range::Total
        } else {
            Range::Any
        };
        let mut draft = draft.clone();
        draft.meanings.push(meaning);
        Some((self.bank.variable(draft.meanings.len() - 1, of, range), draft))
    }

    /// Replaces subterms by variables, large ones first: only `repeated` ones, or any.
    fn with_variables(&mut self, goal: &Goal, mut draft: Draft, repeated: bool) -> Draft {
        let parts = draft.terms().into_iter().flat_map(|term| self.bank.subterms(term));
        let mut parts: Vec<Term> = parts.map(|place| place.1).collect();
        parts.retain(|&part| self.bank.as_variable(part).is_none() && part != UNDEFINED);
        parts.sort_by_key(|&part| (std::cmp::Reverse(self.bank.size(part)), part));
        for same in parts.chunk_by(|first, second| first == second) {
            let (part, terms) = (same[0], draft.terms());
            let is_wanted = !repeated || (same.len() > 1 && !self.bank.is_closed(part));
            let is_whole = terms.contains(&part) && (same.len() == 1 || self.bank.is_closed(part));
            if !is_wanted || is_whole || !terms.iter().any(|&term| self.bank.contains(term, part)) {
                continue;
            }
            let Some((variable, mut wider)) = self.abstraction(goal, &draft, part) else {
                continue;
            };
            let premises = wider.premises.iter_mut().map(|premise| &mut premise.term);
            for term in premises.chain(&mut wider.sides) {
                *term = self.bank.replace_all(*term, part, variable);
            }
            if self.passes(goal, &wider) {
                draft = wider;
            }
        }
        draft
    }

    /// The places of the variables and constants in each side.
    fn leaves(&self, draft: &Draft) -> [Vec<(Vec<u32>, Term)>; 2] {
        draft.sides.map(|side| {
            let mut places = self.bank.subterms(side);
            places.retain(|(path, part)| self.bank.size(*part) == 1 && !path.is_empty());
            places
        })
    }

    /// Gives a repeated variable or constant a variable of its own in one place, or in one on each side.
    fn apart(&mut self, goal: &Goal, mut draft: Draft) -> Draft {
        let [lefts, rights] = self.leaves(&draft);
        let count =
            |places: &[(Vec<u32>, Term)], leaf: Term| places.iter().filter(|p| p.1 == leaf).count();
        let mut changes: Vec<(Term, [Option<&[u32]>; 2])> = Vec::new();
        for (path, leaf) in &lefts {
            let (here, there) = (count(&lefts, *leaf), count(&rights, *leaf));
            changes.extend(
                (self.bank.is_closed(*leaf) && here + there > 1)
                    .then_some((*leaf, [Some(&path[..]), None])),
            );
            let partners = rights.iter().filter(|other| other.1 == *leaf && here > 1 && there > 1);
            changes.extend(partners.map(|other| (*leaf, [Some(&path[..]), Some(&other.0[..])])));
        }
        for (leaf, paths) in changes.into_iter().take(12) {
            let Some((variable, mut wider)) = self.abstraction(goal, &draft, leaf) else {
                continue;
            };
            let current = self.leaves(&draft);
            let mut is_there = true;
            for (side, path) in
                paths.into_iter().enumerate().filter_map(|(side, path)| Some((side, path?)))
            {
                is_there &= current[side].iter().any(|place| place.0 == path && place.1 == leaf);
                wider.sides[side] = self.bank.replace_at(wider.sides[side], path, variable);
            }
            if is_there && self.passes(goal, &wider) {
                draft = wider;
            }
        }
        draft
    }
}
