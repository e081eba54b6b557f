//! Where the terms come from.

use std::collections::BTreeSet;

use critpair_forks::System;
use critpair_interpreter::{Plan, Program, Terms};

use super::{each_term, read, record};
use crate::harness::example;

#[test]
fn enumeration_gives_each_term_once_and_the_smallest_first() {
    // Closed λ-terms in which a variable has size 1, plane trees, and binary trees with 3 kinds of leaf.
    let cases: [(&str, &[u64]); 3] = [
        ("variables x\nsyntax e ::= x | λx. e | e(e)", &[0, 1, 2, 4, 13, 42, 139, 506]),
        ("syntax t ::= ⟨t, …, t⟩", &[1, 1, 2, 5, 14, 42, 132]),
        ("integers k\nsyntax t ::= k | f(t, t)", &[3, 0, 9, 0, 54]),
    ];
    for (grammar, counts) in cases {
        let source = read(&format!("{grammar}\nrules"));
        let plan =
            Plan { terms: Terms::Exhaustive, size: counts.len(), ..Plan::new(&source.calculus) };
        let total = *Program::new(&source.calculus, plan.clone()).totals().last().unwrap();
        let (mut sizes, mut terms) = (Vec::new(), BTreeSet::new());
        each_term(&source, plan, total, |system, term| {
            assert!(system.admits(&term) && terms.insert(system.show(term)));
            sizes.push(system.size(&term));
        });
        let expected = (1..).zip(counts).flat_map(|(size, &count)| vec![size; count as usize]);
        assert_eq!(sizes, expected.collect::<Vec<_>>());
    }
}

#[test]
fn generated_terms_are_closed_and_in_the_class() {
    let source = read(&example("verse.ters"));
    let ground = source.calculus.classes.iter().position(|class| class.name == "ground");
    for (terms, class) in [(Terms::Random, None), (Terms::Overlaps, None), (Terms::Mixed, ground)] {
        let mut distinct = BTreeSet::new();
        each_term(
            &source,
            Plan { terms, class, ..Plan::new(&source.calculus) },
            2_000,
            |system, term| {
                let text = system.show(term);
                assert!(system.is_well_formed(term) && !text.contains(['?', '\'']), "{text}");
                assert!(class.is_none() || !text.contains(['λ', '∃']), "{text}");
                distinct.insert(text);
            },
        );
        assert!(distinct.len() > 1_000);
    }
}

#[test]
fn overlaps_find_what_random_terms_miss() {
    let text = "syntax t ::= a | b | c | d | f(t, t) | g(t, t) | h(t) | p(t) | q(t, t, t)\nrules\n\
        (outer) f(g(h(x), q(a, y, p(z))), b) -> x\n(inner) q(x, g(c, h(y)), p(h(d))) -> x";
    assert_eq!(record(text, "--seed 1 --tests 200000 --terms random")["verdict"], "passed");
    let aimed = record(text, "--seed 1 --tests 200 --terms overlaps");
    assert_eq!(aimed["witness"]["term"], "f(g(h(a), q(a, g(c, h(a)), p(h(d)))), b)");
}
