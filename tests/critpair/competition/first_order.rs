//! Replacement maps and weak rules, in ARI and in COPS.

use critpair_certs::{Certificate, Claim, Proof, Question};
use critpair_syntax::NoClaim;

use super::{diagnostic, is_error, rules};
use crate::harness::parse;

/// The grammar of contexts, as a statement prints it.
fn contexts(text: &str) -> String {
    let document = parse(text);
    let (claim, proof) = (document.claims[0], Proof::Orthogonal);
    assert_eq!(claim, Claim::ContextSensitive(Question::Confluence));
    assert!(document.problem.rules.is_empty());
    let statement = Certificate { problem: document.problem, claim, proof }.statement();
    statement.lines().find_map(|line| line.strip_prefix("  contexts ")).unwrap().into()
}

#[test]
fn each_active_argument_is_a_frame_and_an_unlisted_symbol_has_all() {
    let ari = "(format CSTRS) (fun f 3 :replacement-map (1 3)) (fun g 1 :replacement-map ()) \
               (fun h 2) (rule (f x (g x) (h x x)) x)";
    assert_eq!(contexts(ari), "E ::= □ | f(E, t, t) | f(t, t, E) | h(E, t) | h(t, E)");
    for map in ["(f 1, 3) (g)", "(g ) (f 1 3)", "(f 3, 1,) (g)"] {
        let cops = format!("(VAR x) (REPLACEMENT-MAP {map}) (RULES f(x, g(x), h(x, x)) -> x)");
        assert_eq!(parse(&cops).problem, parse(ari).problem);
    }
    assert_eq!(contexts("(RULES f(a) -> a) (REPLACEMENT-MAP)"), "E ::= □ | f(E)");
}

#[test]
fn the_grammars_take_no_name_of_the_file() {
    let text = "(format CSTRS) (fun t 2) (fun tt 0) (rule (t E1 tt) tt)";
    assert_eq!(contexts(text), "EE ::= □ | t(EE, t1x) | t(t1x, EE)");
}

#[test]
fn faults_in_a_replacement_map() {
    let ari = |map: &str| format!("(format CSTRS)\n(fun f 2 :replacement-map {map})");
    is_error(&ari("(0)"), "0", "expected an argument of `f`");
    is_error(&ari("(3)"), "3", "expected an argument of `f`");
    is_error(&ari("(99999999999999999999999)"), "9", "expected an argument of `f`");
    is_error(&ari("(1 1)"), "1)", "listed twice");
    is_error(&ari("1"), ":", "one list of arguments");
    is_error(&ari("(1) (2)"), ":", "one list of arguments");
    is_error(&ari("(1)").replace("CSTRS", "TRS"), ":", "needs (format CSTRS)");
    let cops = |map: &str| format!("(VAR x) (RULES f(x) -> x)\n(REPLACEMENT-MAP {map})");
    is_error(&cops("(g 1)"), "g", "not a symbol");
    is_error(&cops("(x)"), "x", "not a symbol");
    is_error(&cops("(f 1) (f)"), "f)", "listed twice");
    let wide = String::from_iter((0..20).map(|number| format!("(fun f{number} 255)")));
    is_error(&format!("(format CSTRS) {wide}"), "CSTRS", "the limit is 1000000");
}

#[test]
fn strict_rules_come_first_and_keep_their_numbers() {
    let ari = "(format TRS) (fun a 0) (fun b 0) (rule a b :cost 0) (rule b a) (rule a a :cost 2)";
    for text in [ari, "(RULES a ->= b  b -> a  a -> a)"] {
        let document = parse(text);
        assert_eq!(rules(text), ["(2) b -> a", "(3) a -> a", "(1) a -> b"]);
        assert_eq!(document.claim(Question::Termination), Ok(Claim::RelativeTermination(2)));
        assert!(matches!(document.claim(Question::Confluence), Err(NoClaim::Unsupported(_))));
        let others = [Claim::Confluence, Claim::Termination, Claim::RelativeTermination(1)];
        assert!(!others.into_iter().any(|claim| document.admits(claim)));
    }
    assert_eq!(parse("(format TRS) (fun a 0) (rule a a :cost 1)").claims, [Claim::Confluence]);
}

#[test]
fn faults_in_weak_rules() {
    for option in [":cost", ":cost -1", ":cost 0 0", ":guard 0"] {
        is_error(&format!("(format TRS) (fun a 0)\n(rule a a {option})"), ":", "no option but");
    }
    let both = diagnostic("(format CSTRS) (fun a 0) (rule a a :cost 0)");
    assert_eq!(both.message, "context-sensitive systems with relative rules are not supported");
}
