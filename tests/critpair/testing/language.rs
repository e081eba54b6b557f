//! What each construct of a calculus means: all the steps of chosen terms.

use std::collections::BTreeSet;

use critpair_certs::Label;
use critpair_engine::{Bank, Budget, Grammar, Rewriter, RuleSet, Scope};
use critpair_forks::System;
use critpair_interpreter::Plan;

use super::{each_term, read, steps, with_term};
use crate::harness::{example, parse};

const LANGUAGE: &str = "infixr 1 ;\ninfixl 2 +\nvariables x y z\nintegers k i\n\
    syntax e ::= v | a | b | e; e | e + e | e1(e2) | f(e) | g(e, e) | h{e1, …, en} | let(e, x. e) | [e1, …, en]\n\
    syntax v ::= x | k | λx. e | ⟨v1, …, vn⟩\n\
    contexts C ::= □ | f(C) | λx. C | g(a, g(C, e)) | [v, …, C, …, e]\n";

/// For each line `term ⟶ result | result`, those are the results of all the term's steps, in order.
#[track_caller]
fn expect(rules: &str, table: &[&str]) {
    let source = read(&format!("{LANGUAGE}rules\n{rules}"));
    for line in table {
        let (term, expected) = line.split_once('⟶').unwrap();
        let found = with_term(&source, term, steps).map_or("given up".into(), |steps| {
            steps.into_iter().map(|(_, result)| result).collect::<Vec<_>>().join(" | ")
        });
        assert_eq!(found, expected.trim(), "{term}");
    }
}

#[test]
fn substitution_avoids_capture() {
    expect(
        "(r) (λx. e)(v) -> e[v/x]",
        &[
            "λz. (λx. λy. g(x, y))(z) ⟶ λx. λy. g(x, y)",
            "λx y. (λz. λx. z; y; x)(λz. x) ⟶ λx. λy. λz. (λx1. x); y; z",
            "(λx. x)(f(a)) ⟶",
        ],
    );
    expect("(r) f(λx. λy. e) -> λx. λy. e[y/x, x/y]", &["f(λx y. g(x, y)) ⟶ λx. λy. g(y, x)"]);
    expect("(r) g(x, e) -> e{a/x}", &["λx y. g(x, x; y) ⟶ λx. λy. a; y", "g(p, p; q) ⟶ a; q"]);
}

#[test]
fn a_new_binder_is_fresh_and_a_repeated_one_is_the_same() {
    expect("(r) f(e) -> let(e, y. y; e) if y fresh", &["λx. f(x) ⟶ λx. let(x, y. y; x)"]);
    expect(
        "(r) g(λx. e, λx. e) -> λx. e",
        &["λz. g(λx. x; z, λy. y; z) ⟶ λx. λy. y; x", "λz. g(λx. x, λy. z) ⟶"],
    );
    expect("(r) g(e, λx. e) -> e", &["λz. g(z, λx. z) ⟶ λx. x", "λz. g(z, λx. x) ⟶"]);
    expect("(r) λx. λy. e -> λy. λx. e", &["λx y. g(x, y) ⟶ λx. λy. g(y, x)"]);
}

#[test]
fn a_variable_that_loses_its_binder_is_free() {
    let rule = "(r) f(λx. e) -> e";
    expect(rule, &["λz. f(λx. g(x, z)) ⟶ λx. g(x', x)", "g(p, f(λx. x)) ⟶ g(p, x')"]);
    let warnings = read(&format!("{LANGUAGE}rules {rule}")).warnings;
    assert_eq!(warnings[0].message, "`e` may mention `x`, which has no binder here");
    assert!(read(&format!("{LANGUAGE}rules {rule} if x ∉ fvs(e)")).warnings.is_empty());
}

#[test]
fn contexts_capture_and_take_every_hole() {
    expect(
        "(r) h{C[x]} -> C[g(x, x)]",
        &[
            "h{λx. f(x)} ⟶ λx. f(g(x, x))",
            "h{g(b, g(p, a))} ⟶",
            "h{g(a, g(p, q))} ⟶ g(a, g(g(p, p), q))",
        ],
    );
    expect("(r) h{C[x]} -> x if x ∉ bvs(C)", &["λz. h{λx. [z, x]} ⟶ λx. x"]);
    expect("(r) h{C[k]} -> k", &["h{[1, 2, f(3), 4]} ⟶ 1 | 2 | 3"]);
    expect("(r) h{C[b]} -> C[C[a]] if C ≠ □", &["h{b} ⟶", "h{λx. [x, b]} ⟶ λx. [x, λy. [y, a]]"]);
    expect(
        "(r) let(v, x. C[x]) -> C[v/x][b]",
        &["let(1, x. λy. [x, y]) ⟶ λx. [b, x]", "let(1, x. [x, x]) ⟶ [b, 1] | [1, b]"],
    );
    expect(
        "(r) h{C[f(e)]} -> e if bvs(C) ∩ fvs(e) = ∅",
        &["λz. h{λx. f(z)} ⟶ λx. x", "h{λx. f(x)} ⟶"],
    );
    expect("(r) g(x, C[a]) -> b if x ∈ fvs(C)", &["g(p, [p, a]) ⟶ b", "g(p, λp. [p, a]) ⟶"]);
}

#[test]
fn sequences_are_zipped_indexed_and_split() {
    expect(
        "(r) g(⟨v1, …, vn⟩, [e1, …, en]) -> h{g(v1, e1), …, g(vn, en)}",
        &["g(⟨1, 2⟩, [a, b]) ⟶ h{g(1, a), g(2, b)}", "g(⟨⟩, []) ⟶ h{}", "g(⟨1⟩, [a, b]) ⟶"],
    );
    expect(
        "(r) f([e₁, ..., eₙ]) -> g(1, e₁) + ... + g(n, eₙ)",
        &["f([a, b, a]) ⟶ g(1, a) + g(2, b) + g(3, a)", "f([]) ⟶"],
    );
    expect("(r) [e1, …, en](i) -> ei", &["[a, b](2) ⟶ b", "[a, b](3) ⟶", "[a, b](0) ⟶"]);
    expect("(r) f([e1, …, en]) -> [en, e2, …, en, n]", &["f([a, b, 7]) ⟶ [7, b, 7, 3]", "f([]) ⟶"]);
    expect("(r) h{e1, …, en, a, e'1, …, e'm} -> ⟨n, m⟩", &["h{a, b, a} ⟶ ⟨0, 2⟩ | ⟨2, 0⟩"]);
    expect("(r) f(v1; …; vn; e) -> ⟨v1, …, vn⟩ if n > 0", &["f(1; 2; a) ⟶ ⟨1⟩ | ⟨1, 2⟩"]);
    expect("(r) f(k1 + … + kn) -> ⟨k1, …, kn⟩", &["f(1 + 2 + 3) ⟶ ⟨1, 2, 3⟩", "f(1 + (2 + 3)) ⟶"]);
    expect(
        "(r) h{g(e, v1), …, g(e, vn)} -> e",
        &["h{g(a, 1), g(a, 2)} ⟶ a", "h{g(a, 1), g(b, 2)} ⟶", "h{} ⟶"],
    );
    expect("(r) λx. [e1, …, en] -> [e1[a/x], …, en[a/x]]", &["λx. [x, f(x)] ⟶ [a, f(a)]"]);
    expect("(r) λx. ⟨v1, …, vn⟩ -> a if x ∉ fvs(v1, …, vn)", &["λx. ⟨1, x⟩ ⟶", "λx. ⟨1⟩ ⟶ a"]);
}

#[test]
fn integers_divide_downwards_and_never_wrap() {
    expect(
        "(r) g(k1, k2) -> ⟨i1, i2⟩ where i1 = k1 / k2, i2 = k1 mod k2",
        &[
            "g(7, 2) ⟶ ⟨3, 1⟩",
            "g(-7, 2) ⟶ ⟨-4, 1⟩",
            "g(7, -2) ⟶ ⟨-4, -1⟩",
            "g(7, 0) ⟶",
            "g(-9223372036854775808, -1) ⟶ given up",
        ],
    );
    expect("(r) f(k) -> a if 2 * (k - 1) ≥ 4 and k ≠ 5", &["f(2) ⟶", "f(3) ⟶ a", "f(5) ⟶"]);
    expect("(r) f(k) -> a if not_k = k + 1, not_k < 1", &["f(-1) ⟶ a", "f(0) ⟶"]);
}

#[test]
fn conditions_compare_match_and_ask_about_other_rules() {
    expect("(r) g(e1, e2) -> a if e1 ≠ e2", &["g(λx. x, λy. y) ⟶", "g(1, 2) ⟶ a"]);
    expect("(r) f(e) -> e2 where g(e1, e2) = e, e1 ∉ v", &["f(g(a, b)) ⟶ b", "f(g(1, b)) ⟶"]);
    expect("(r) g(x, e) -> a if e ≠ C[x]", &["g(p, f(p)) ⟶", "g(p, f(q)) ⟶ a"]);
    expect("(r) g(λx. e1, e2) -> a if e1[b/x] = e2", &["g(λx. f(x), f(b)) ⟶ a", "g(λx. x, a) ⟶"]);
    expect("(r) f(e) -> a if fvs(e) = ∅", &["λx. f(λy. y) ⟶ λx. a", "λx. f(λy. x) ⟶"]);
    expect(
        "(last) f(e) -> 3 otherwise\n(next) f(v) -> 2 if (first) does not match\n(first) f(k) -> 1 if k > 0",
        &["f(1) ⟶ 1", "f(0) ⟶ 2", "f(a) ⟶ 3"],
    );
}

#[test]
fn a_class_may_deny_another_in_either_order() {
    let classes =
        ["class other ::= e if e ∉ one", "class one ::= two | f(a)", "class two ::= e if e ∈ v"];
    for order in [[0, 1, 2], [2, 1, 0], [1, 0, 2]] {
        let rules = format!("(r) h{{other}} -> a\n{}", order.map(|at| classes[at]).join("\n"));
        expect(&rules, &["h{f(a)} ⟶", "h{1} ⟶", "h{f(b)} ⟶ a"]);
    }
}

#[test]
fn an_empty_run_matches_unless_one_of_its_names_is_needed() {
    expect("(r) h{λx. e1, …, λx. en} -> [e1[a/x], …, en[a/x]]", &["h{} ⟶ []", "h{λy. y} ⟶ [a]"]);
    expect("(r) g([g(k, e1), …, g(k, en)], k) -> k", &["g([], 1) ⟶ 1", "g([g(2, a)], 1) ⟶"]);
    expect("(r) h{g(k, e1), …, g(k, en)} -> a if k > 0", &["h{} ⟶", "h{g(1, b)} ⟶ a"]);
    expect("(r) h{a, g(k, e2), …, g(k, en)} -> [g(k, 1), …, g(k, n)]", &["h{a} ⟶"]);
    expect("(r) g(h{λx. e1, …, λx. en}, e) -> e[a/x]", &["g(h{}, b) ⟶"]);
}

#[test]
fn conditions_are_written_as_on_paper() {
    expect("(r) f(e) -> λy. g(e, y) if y ∉ fvs(e)", &["λx. f(x) ⟶ λx. λy. g(x, y)"]);
    expect("(r) λx. λy. e -> e if x, y ∉ fvs(e)", &["λx y. a ⟶ a", "λx y. x ⟶", "λx y. y ⟶"]);
    expect("(r) g(e, k) -> a if e ≠ 1 / k", &["g(0, 0) ⟶", "g(b, 1) ⟶ a", "g(1, 1) ⟶"]);
    assert!(read(&format!("{LANGUAGE}rules (r) f(λx. y) -> y if x ≠ y")).warnings.is_empty());
}

#[test]
fn without_variables_a_condition_lists_what_it_may_mention() {
    let source = read(
        "syntax t ::= a | f(t) | g(t, t) | lam(x. t)\nrules (r) f(lam(x. M[x])) -> g(N, L[a]) if M[x] = g(N, L[x])",
    );
    let results = |term: &str| with_term(&source, term, steps).unwrap();
    assert_eq!(results("f(lam(x. g(f(a), x)))"), [("r".into(), "g(f(a), a)".into())]);
    assert_eq!(results("f(lam(x. g(x, x)))"), []);
}

#[test]
fn a_replacement_is_built_once_however_often_it_is_put_in() {
    let nested = (0..60).fold("a".to_owned(), |inner, _| format!("e[{inner}/x]"));
    let source = read(&format!("{LANGUAGE}rules (r) f(λx. e) -> {nested}"));
    with_term(&source, "f(λx. g(x, x))", |system, term| {
        let reducts = system.reducts(&term).unwrap();
        let huge = system.step(&term, &reducts, 0).result;
        assert!(system.reducts(&huge).is_none());
    });
}

#[test]
fn far_variables_are_told_apart() {
    let under = |body: &str| format!("f(λx. {}{body})", "λy. ".repeat(70));
    let source = read(&format!("{LANGUAGE}rules (r) f(λx. e) -> a if x ∉ fvs(e)"));
    let count =
        |body: &str| with_term(&source, &format!("λz. {}", under(body)), steps).unwrap().len();
    assert_eq!(["x", "y", "z", "g(z, y)", "g(z, x)"].map(count), [0, 1, 1, 1, 0]);
}

#[test]
fn what_is_printed_reads_back_as_the_same_term() {
    for text in
        [format!("{LANGUAGE}rules (r) a -> b"), example("verse.ters"), example("exceptions.ters")]
    {
        let source = read(&text);
        each_term(&source, Plan::new(&source.calculus), 1_500, |system, term| {
            let (shown, own) = (system.show(term), steps(system, term));
            let again =
                with_term(&source, &shown, |system, term| (system.show(term), steps(system, term)));
            assert_eq!(again, (shown, own));
        });
    }
}

#[test]
fn in_the_core_language_the_steps_are_those_of_the_provers() {
    let swaps = "syntax t ::= a | f(t, t) | lam(x. t) | two(x. y. t)\nrules\n\
        (same) f(lam(x. M[x]), lam(y. M[y])) -> M[a]\n(swap) two(x. y. f(M[x, y], M[y, x])) -> lam(z. M[z, z])\n\
        (drop) two(x. y. M[x]) -> lam(y. M[y])\n(eta) lam(x. f(M, x)) -> M";
    let calculi =
        ["lambda-need.ters", "effect-handlers.ters", "lambda-computational.ters"].map(|name| {
            let text = example(name);
            let (grammars, rules) =
                (text.split("\nevaluation").next(), text.split("\nrefinement").nth(1));
            let rules = rules.unwrap().lines().filter(|line| !line.contains("-back)"));
            format!(
                "{}\nrules{}",
                grammars.unwrap(),
                rules.collect::<Vec<_>>().join("\n").replace("=>", "->")
            )
        });
    for text in calculi.iter().map(String::as_str).chain([swaps]) {
        let (source, document, bank) =
            (read(text), parse(text), &mut Bank::new(Budget::until(None)));
        let problem = &document.problem;
        let (grammar, rules) = (
            Grammar::new(bank, problem),
            RuleSet::import(bank, problem, &problem.rules, Label::Rule),
        );
        let (mut rewriter, mut fired) =
            (Rewriter::new(&rules, Scope::Anywhere, &grammar, &[]), BTreeSet::new());
        each_term(&source, Plan::new(&source.calculus), 3_000, |system, term| {
            let mut import =
                |text: &str| bank.import(problem, &document.term(text, true).unwrap().term);
            let shown = system.show(term);
            let own = steps(system, term).expect(&shown);
            let ours: BTreeSet<_> = own.iter().map(|(_, result)| import(result)).collect();
            let start = import(&shown);
            assert_eq!(
                ours,
                rewriter.reducts(bank, start).iter().copied().collect(),
                "{shown}: {own:?}"
            );
            fired.extend(own.into_iter().map(|(rule, _)| rule));
        });
        assert_eq!(fired.len(), problem.rules.len(), "{fired:?}");
    }
}
