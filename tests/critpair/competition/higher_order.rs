//! The HRS format.

use critpair_certs::{Certificate, Claim, Proof};
use critpair_syntax::Severity;

use super::{diagnostic, is_error, rules, text};
use crate::harness::{decide, parse};

fn system(rules: &str) -> String {
    format!(
        "(FUN a : o  s : o -> o  f : o -> o -> o  mu : (o -> o) -> o  nu : (o->o->o)->o  c : p)\n\
         (VAR x : o  y : o  X : o  Y: o  F : o -> o  G : o -> o -> o  H : (o -> o) -> o  P : p)\n\
         (RULES {rules})"
    )
}

#[track_caller]
fn rule(text: &str) -> String {
    rules(&system(text)).remove(0).replace("(1) ", "")
}

#[test]
fn application_has_many_spellings() {
    for left in ["f X (s Y)", "f(X, s(Y))", "(f X)(s Y)", "f(X)(s Y)", "f X(s Y)", "((f) X (s Y))"]
    {
        assert_eq!(rule(&format!("{left} -> X,")), "f(X, s(Y)) -> X");
    }
    assert_eq!(rule(r"mu \x. f x X -> X"), "mu(x. f(x, X)) -> X");
}

#[test]
fn terms_become_long_normal_forms() {
    assert_eq!(rule("mu F -> F (mu F)"), "mu(x. F[x]) -> F[mu(x. F[x])]");
    assert_eq!(
        rule("nu G -> mu (G (nu f))"),
        "nu(x. y. G[x, y]) -> mu(x. G[nu(x. y. f(x, y)), x])"
    );
    assert_eq!(
        rule(r"nu (\y. G y) -> nu (\x y. G y x)"),
        "nu(y. y1. G[y, y1]) -> nu(x. y. G[y, x])"
    );
    assert_eq!(rule(r"s X -> (\F. F (F X)) (f a)"), "s(X) -> f(a, f(a, X))");
}

#[test]
fn no_variable_is_captured() {
    assert_eq!(rule(r"s y -> mu ((\x y. f x y) y)"), "s(y) -> mu(x. f(y, x))");
    assert_eq!(rule(r"f (mu \x. F x) x -> F x"), "f(mu(x1. F[x1]), x) -> F[x]");
    assert_eq!(rule(r"nu (\x x. F x) -> nu (\y x. F y)"), "nu(x. x. F[x]) -> nu(y. x. F[y])");
}

#[test]
fn the_statement_has_the_types() {
    let document = parse(&text("empty-sum.trs"));
    assert_eq!(document.claims, [Claim::TypedConfluence]);
    let (claim, proof) = (document.claims[0], Proof::Orthogonal);
    let statement = Certificate { problem: document.problem, claim, proof }.statement();
    assert!(statement.contains("sum : set -> (item -> num) -> num"), "{statement}");
}

#[test]
fn the_theories_for_isabelle_replay() {
    let overlapping = system(r"f (mu F) X -> F X, f (mu F) (s X) -> F (s X), s X -> X");
    for source in [text("empty-sum.trs"), overlapping] {
        assert!(!crate::isabelle::replayed(&decide(&source)).lemmas.is_empty());
    }
}

#[test]
fn sections_come_in_any_order() {
    let late = "(COMMENT a (FUN) remark) (RULES f F -> a) (VAR F:(o)->o) (FUN a:o f:(o->o)->o)";
    assert_eq!(rules(late), ["(1) f(x. F[x]) -> a"]);
    assert!(parse("(RULES FUN -> a) (COMMENT not (FUN a : o))").problem.typing.is_none());
}

#[test]
fn what_the_kernel_cannot_express_is_named() {
    for (text, what) in [
        ("(FUN g : ((o -> o) -> o) -> o) (RULES)".into(), "beyond second order"),
        (system(r"s (H s) -> a"), "beyond second order"),
        (system(r"s (F a) -> a"), "not patterns"),
        (system(r"s (F X) -> a"), "not patterns"),
        (system(r"mu (\x. G x x) -> a"), "not patterns"),
        (system("f a -> s"), "rules between functions"),
        (system("a ->= a"), "relative"),
    ] {
        let found = diagnostic(&text);
        assert!(found.severity == Severity::Unsupported && found.message.contains(what), "{found}");
    }
}

#[test]
fn faults_are_located() {
    is_error(&system("s c -> a"), "c", "this has the type `p`, but the function takes `o`");
    is_error(&system("a -> c"), "c", "but the left side has `o`");
    is_error(&system("mu a -> a"), "a", "the function takes `o -> o`");
    is_error(&system("a -> a  s a -> a"), "s", "an argument too many");
    is_error(&system("s q -> a"), "q", "`q` is not declared");
    is_error(&system(r"mu (\a. a) -> a"), "a", "cannot be bound");
    is_error(&system(r"mu (\x x) -> a"), ")", "expected `.`");
    is_error(&system("a -> X"), "X", "free on the right side only");
    is_error(&system(r"mu F -> F x"), "x", "free on the right side only");
    is_error(&system("X -> a"), "X", "starts with a variable");
    is_error(&system("a -> a -> a"), "-> a)", "expected `,` or `)`");
    is_error("(FUN a : o)\n(VAR a : o) (RULES)", "a", "declared twice");
    is_error("(FUN a o) (RULES)", "o", "expected `:`");
    is_error("(FUN a : o)", "(", "no (RULES");
    is_error("(VAR x : o) (RULES)", ":", "no symbol has one");
}

#[test]
fn input_past_a_limit() {
    let doubled = |times: usize, term: &str| {
        (0..times).fold(term.into(), |term: String, _| format!(r"(\F x. F (F x)) ({term})"))
    };
    for text in [
        system(&format!("{}a{} -> a", "s(".repeat(50_000), ")".repeat(50_000))),
        system(&format!("mu \\{}. a -> a", "x ".repeat(50_000))),
        format!("(FUN a : {}o) (RULES)", "o -> ".repeat(50_000)),
        format!("(FUN a : {}o) (RULES)", "o -> ".repeat(300)),
        system(&format!("a -> {} a", doubled(40, "s"))),
        system(&format!("a -> {} a", doubled(5, r"\x. f x x"))),
        system(&format!("a -> {} a", doubled(40, r"\x. x"))),
    ] {
        let found = diagnostic(&text);
        assert!(found.message.contains("the limit is"), "{found}");
    }
    let deep = format!("{}a{} -> a", "s(".repeat(1_990), ")".repeat(1_990));
    assert_eq!(parse(&system(&deep)).problem.rules[0].left.0.len(), 1_991);
}
