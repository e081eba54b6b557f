//! Substitution, matching and unification under binders, in the engine and in the kernel, against
//! the naive implementation with names. The kernel's are private, so they are observed through its
//! verdicts.

use critpair_certs::Label::{Evaluation, Refinement};
use critpair_certs::{Evidence, Obligation, Problem, Step, Term, Valley};
use critpair_engine::{Bank, Budget, Head, Substitution};
use fastrand::Rng;

use super::System;
use crate::naive::tree::Tree;
use crate::naive::{Naive, terms};
use crate::random_calculi::{BINDING_SYNTAX, Metas, binding_term};
use crate::random_systems::seed;

/// A language in which the rule applies under two binders, and `other` is a constant apart.
fn system(evaluation: &str, refinement: &str) -> System {
    System::new(&format!(
        "{BINDING_SYNTAX} | top(t) | pair(x. y. t) | other\nvalues W ::= a\n\
         contexts E ::= □ | pair(x. y. E)\nevaluation\n(e) {evaluation}\nrefinement\n(r) {refinement}"
    ))
}

/// The same problem, with only the symbols that random terms may have.
fn plain(problem: &Problem) -> Problem {
    Problem { signature: problem.signature[..6].into(), ..problem.clone() }
}

fn failure(
    system: &System,
    source: &Tree,
    fork: Vec<Step>,
    right: Vec<Step>,
) -> Option<&'static str> {
    let by_rule = matches!(fork[1].label, Refinement(_));
    let obligation = if by_rule { Obligation::Coherent } else { Obligation::Diamond };
    let mut case =
        system.case(obligation, "a", &fork, Evidence::Join(Valley { left: vec![], right }));
    case.goal.source = source.write(&[]);
    critpair_kernel::verify(&system.proving(vec![case]).encode()).err().map(|r| r.hypothesis())
}

#[test]
fn a_step_under_binders_has_the_result_that_renaming_gives() {
    let (mut rng, mut counts) = (Rng::with_seed(seed()), [0, 0]);
    let bank = &mut Bank::new(Budget::until(None));
    for _ in 0..1_000 {
        let mut metas = Metas::new();
        let left = binding_term(&mut rng, 3, &[], &mut metas, true);
        let right = binding_term(&mut rng, 3, &[], &mut metas, false);
        let s = system(&format!("top({left}) -> {right}"), "other => other");
        let problem = &s.0.problem;
        let (naive, rule) = (Naive(problem), &problem.evaluation[0]);
        let [left, right] = [&rule.left, &rule.right].map(|side| naive.tree(side));
        let under = |tree: &Tree| {
            Tree::Apply(7, vec![Tree::Bind(8, Tree::Bind(9, tree.clone().into()).into())])
        };
        let [sigma, other] =
            [(); 2].map(|()| terms::bodies(&mut rng, &plain(problem), &left, &[8, 9]));
        let (redex, result) = (left.substitute(&sigma), right.substitute(&sigma));

        let [pattern, template] = [&rule.left, &rule.right].map(|side| bank.import(problem, side));
        let term = bank.import(problem, &redex.write(&[8, 9]));
        let found = bank.matcher(pattern, term).unwrap();
        let contractum = bank.substitute(template, &found);
        assert_eq!(bank.export(contractum), result.write(&[8, 9]));

        // Now and then a term of the right form, with a variable where the pattern forbids it.
        let loosened =
            Tree::Apply(6, vec![terms::random(&mut rng, &plain(problem), 3, &[8, 9], None)]);
        let term = bank.import(problem, &loosened.write(&[8, 9]));
        assert_eq!(
            bank.matcher(pattern, term).is_some(),
            !naive.matches(&left, &[], &loosened).is_empty()
        );

        for claimed in [result.clone(), right.substitute(&other)] {
            let step = Step {
                label: Evaluation(0),
                position: vec![0; 3],
                result: under(&claimed).write(&[]),
            };
            let is_right = claimed.canonical() == result.canonical();
            let verdict = failure(&s, &under(&redex), vec![step.clone(), step], vec![]);
            assert_eq!(verdict == Some("step"), !is_right, "{verdict:?} {left:?} {right:?}");
            counts[usize::from(is_right)] += 1;
        }
    }
    assert!(counts[0] > 300, "{counts:?}");
}

#[test]
fn a_pattern_unifier_unifies_and_has_every_common_instance() {
    let (mut rng, mut counts) = (Rng::with_seed(seed()), [0; 4]);
    let bank = &mut Bank::new(Budget::until(None));
    for _ in 0..4_000 {
        // The evaluation rule has to be linear for the kernel to get as far as the overlap.
        let [one, other] = [(); 2].map(|()| {
            let metas = &mut Metas::new();
            let [s, t] = [(); 2].map(|()| binding_term(&mut rng, 1, &["x", "y"], metas, true));
            format!("top(lam(x. lam(y. h({s}, {t}))))")
        });
        let s = system(&format!("{one} -> a"), &format!("{other} => {other}"));
        let (problem, naive) = (&s.0.problem, Naive(&s.0.problem));
        let (outer, inner) = (&problem.evaluation[0], &problem.refinement[0]);
        let [left, right] = [&outer.left, &inner.left].map(|side| bank.import(problem, side));
        let (linear, right) = (bank.is_linear(left), bank.shift(right, outer.metas.len() as u32));
        let [p, q] = [left, right].map(|term| naive.tree(&bank.export(term)));
        let common = bank.unify(&[(left, right)]).map(|sigma| {
            let named = with_names(bank, problem, &[&p, &q], &sigma);
            assert_eq!(
                p.substitute(&named).canonical(),
                q.substitute(&named).canonical(),
                "{one} {other}"
            );
            p.substitute(&named)
        });
        counts[usize::from(common.is_some())] += 1;
        for pattern in [&p, &q, &p, &q] {
            let instance =
                pattern.substitute(&terms::bodies(&mut rng, &plain(problem), pattern, &[]));
            let has = |pattern: &Tree| !naive.matches(pattern, &[], &instance).is_empty();
            assert_eq!(has(&p) && has(&q), common.as_ref().is_some_and(has), "{one} {other}");
            counts[2] += usize::from(has(&p) && has(&q));
        }
        if !linear {
            continue;
        }

        // The kernel asks for a case just if there is an overlap, and for none that is less general.
        let verdict = critpair_kernel::verify(&s.proving(vec![]).encode()).err();
        assert_eq!(
            verdict.map(|r| r.hypothesis()),
            common.as_ref().map(|_| "coherence"),
            "{one} {other}"
        );
        let Some(common) = common else { continue };
        let mut some = terms::bodies(&mut rng, &plain(problem), &common, &[]);
        for (meta, (parameters, body)) in &mut some {
            let kept = parameters.iter().filter(|_| rng.u8(..4) > 0).map(|&x| Tree::Variable(x));
            *body = Tree::Meta(*meta, kept.collect());
        }
        for source in [common.clone(), common.substitute(&some)] {
            let step = |label, result: Term| Step { label, position: vec![], result };
            let evaluation = step(Evaluation(0), s.term("a"));
            let fork = vec![evaluation.clone(), step(Refinement(0), source.write(&[]))];
            let is_general = !naive.matches(&source, &[], &common).is_empty();
            let verdict = failure(&s, &source, fork, vec![evaluation]);
            assert_eq!(verdict, (!is_general).then_some("coherence"), "{one} {other}");
            counts[3] += usize::from(!is_general);
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

/// The engine's substitution for the metavariables of `patterns`, for the naive implementation.
fn with_names(
    bank: &mut Bank,
    problem: &Problem,
    patterns: &[&Tree],
    sigma: &Substitution,
) -> crate::naive::tree::Substitution {
    let named = |(meta, arity): (u32, usize)| {
        let closed =
            (0..arity).fold(sigma.get(meta)?, |body, _| bank.build(Head::Binder(None), &[body]));
        let tree = Tree::read(problem, &bank.export(closed));
        Some((
            meta,
            ((0..arity as u64).collect(), (0..arity).fold(tree, |tree, _| tree.parts()[0].clone())),
        ))
    };
    patterns.iter().flat_map(|pattern| pattern.arities()).filter_map(named).collect()
}
