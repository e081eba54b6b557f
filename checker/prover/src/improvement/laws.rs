//! What no term can be at once: a member of a class and a term that steps, or a context around a
//! filler and either of those. And that a term is such a context in one way only.
//!
//! These are proved together, each by cases that may use all of them on proper subterms.

use std::mem::discriminant;

use critpair_certs::{self as certs, Label, Obligation, Sort};
use critpair_engine::{Bank, Classifier, Fact, Head, Pattern, Rule, Substitution, Term};
use itertools::Itertools;

use super::goal::Goal;
use super::language::{Clause, Language};

/// Beyond this many kinds of filled context, the rest get no laws.
const MAX_FILLERS: usize = 8;

/// A goal about metavariable 0. Its first fact is that this steps, or is a filled context.
#[derive(Clone)]
pub struct Law {
    /// Its number among the candidates.
    pub number: usize,
    pub goal: Goal,
}

/// All laws that might hold. The first are that the classes take no step, in their order.
pub fn candidates(bank: &mut Bank, language: &Language) -> Vec<Law> {
    let (term, reduct, name) = (bank.meta(0), bank.meta(1), language.namer.for_sort(Sort::Terms));
    let property =
        |count: usize, fact: Fact| Clause::new(vec![name.clone(); count], vec![fact], term);
    let steps = property(2, Fact::Evaluates(term, reduct));
    let classes =
        language.grammar.all_classes().map(|class| property(1, Fact::Member(Some(class), term)));
    let (classes, fillings): (Vec<Clause>, _) = (classes.collect(), fillings(bank, language));
    let pairs = (classes.iter().map(|class| (&steps, class)))
        .chain(fillings.iter().cartesian_product(classes.iter().chain([&steps])))
        .chain(
            fillings
                .iter()
                .enumerate()
                .flat_map(|(n, one)| fillings[n..].iter().map(move |other| (one, other))),
        );
    let law = |(one, other): (&Clause, &Clause)| {
        let other = other.lifted(bank, one.names.len(), 0);
        let (names, facts) =
            ([&one.names[..], &other.names].concat(), [&one.facts[..], &other.facts].concat());
        let mut goal = Goal::new(Obligation::Impossible, names, facts, term);
        if let (Some(one), Some(other)) = (one.filling, other.filling) {
            (goal.obligation, goal.subjects) =
                (Obligation::Unique, one.into_iter().interleave(other).collect());
        }
        let sigma = bank.unify(&[(term, other.left)])?;
        goal.instance(bank, language, &sigma).ok()?
    };
    pairs
        .map(law)
        .enumerate()
        .filter_map(|(number, goal)| Some(Law { number, goal: goal? }))
        .collect()
}

/// For each kind of filled context in the problem, that metavariable 0 is one.
fn fillings(bank: &mut Bank, language: &Language) -> Vec<Clause> {
    let problem = language.problem;
    let has_context =
        |rule: &&certs::Rule| rule.metas.iter().any(|m| matches!(m.sort, Sort::Contexts(_)));
    let refinements = problem.refinement.iter().filter(has_context);
    let refinements: Vec<Rule> =
        refinements.map(|rule| Rule::import(bank, problem, rule, Label::Lemma(0))).collect();
    let rules = language.evaluation.rules().iter().chain(&refinements).map(|rule| &rule.redex);
    let mut found = Vec::new();
    for pattern in rules.chain(language.all_frames(true)) {
        for &fact in &pattern.conditions {
            let Fact::Fills(grammar, _, _, filler) = fact else { continue };
            let unused = (pattern.slots.len() + pattern.conditions.len()) as u32;
            let filler = bank.without_loose_variables(filler, unused);
            let metas = bank.metas(&[filler]);
            let filler = bank.renumber(filler, Bank::numbering(&metas));
            let (whole, hole, filler) = (bank.meta(0), bank.hole(), bank.shift(filler, 2));
            let context = bank.build(Head::Meta(1), &[hole]);
            let mut sorts = vec![Sort::Terms, Sort::Contexts(grammar)];
            sorts.extend(
                metas.iter().map(|&x| {
                    Sort::from(pattern.slots.get(x as usize).and_then(|s| s.sort.class()))
                }),
            );
            let mut names: Vec<String> =
                sorts.iter().map(|&sort| language.namer.for_sort(sort)).collect();
            let mut facts = vec![Fact::Fills(grammar, whole, context, filler)];
            facts.extend(Pattern::new(bank, filler, &[], &sorts).facts(bank));
            for (index, _) in (2..).zip(&metas).filter(|&(_, &meta)| meta >= unused) {
                names[index as usize] = language.namer.for_variable();
                facts.push(Fact::Variable(bank.meta(index)));
            }
            found.push(Clause {
                filling: Some([context, filler]),
                ..Clause::new(names, facts, whole)
            });
        }
    }
    found.into_iter().unique_by(|clause| clause.facts.clone()).take(MAX_FILLERS).collect()
}

impl Law {
    /// The terms of an instance that says something new about a proper subterm of `goal`'s source.
    pub fn instance(
        &self,
        bank: &mut Bank,
        classifier: &mut Classifier,
        goal: &Goal,
    ) -> Option<Vec<Term>> {
        let kind = discriminant(&self.goal.facts[0]);
        for subject in
            goal.facts.iter().filter(|fact| discriminant(*fact) == kind).map(|f| f.subject())
        {
            for sigma in
                classifier.solve(bank, Substitution::from_iter([subject]), &self.goal.facts)
            {
                let terms: Vec<Term> =
                    self.goal.terms().into_iter().map(|t| bank.substitute(t, &sigma)).collect();
                let is_new = terms.len() == 1 || terms[1..].iter().tuples().any(|(s, t)| s != t);
                let mut parts =
                    bank.rigid_positions(goal.source).into_iter().filter(|p| !p.0.is_empty());
                if is_new && parts.any(|(_, part)| bank.assignment(subject, part).is_some()) {
                    return Some(terms);
                }
            }
        }
        None
    }
}
