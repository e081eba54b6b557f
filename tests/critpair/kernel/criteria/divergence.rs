//! Refutations under a replacement map, on closed terms and with binders.
//! Each rejected system is confluent, unless a comment says otherwise.

use critpair_certs::Separation::{Approximation, Automaton, NormalForms, Tcap};
use critpair_certs::{Certificate, Claim, Question};

use super::super::{accepted, rejected};
use super::{BETA, Rules, with_binders, with_map};

#[test]
fn a_fork_takes_active_steps() {
    let claim = |map: &str| {
        with_map(map, "g(a) -> c  a -> b").diverging("g(a)", "1 c | 2@0 g(b)", NormalForms)
    };
    rejected(&claim("(g)"), "[step] step 1: the redex is not in an evaluation context");
    accepted(&claim("(g 1)"));
}

#[test]
fn only_a_frozen_redex_may_be_left() {
    let claims = |map: &str| {
        let s = with_map(map, "a -> f(b, g(b))  a -> f(b, g(c))  g(b) -> g(c)");
        let separations = [NormalForms, Tcap, s.sets([&["f(b, g(b))"], &["f(b, g(c))"]])];
        separations.map(|why| s.diverging("a", "1 f(b, g(b)) | 2 f(b, g(c))", why))
    };
    let reasons = [
        "[normal-forms] (3): the rule still applies",
        "[tcap] the two caps unify",
        "[closed] (3): a step leaves the set",
    ];
    claims("(f 2) (g)").iter().zip(reasons).for_each(|(claim, reason)| rejected(claim, reason));
    claims("(f 1)").iter().for_each(accepted);
}

#[test]
fn a_frozen_redex_may_become_active() {
    let s = with_map("(g)", "a -> g(b)  a -> c  g(x) -> x  b -> c");
    rejected(&s.diverging("a", "1 g(b) | 2 c", Tcap), "[tcap] the two caps unify");
}

#[test]
fn a_peak_of_evaluation_is_closed() {
    // Every closed term reaches c.
    let s = with_map("(f 1)", "f(x) -> g(x)  f(x) -> c  g(c) -> c");
    let open = s.diverging("f(x)", "1 g(x) | 2 c", Tcap);
    accepted(&open);
    let closed = Certificate { claim: Claim::Evaluation(Question::Confluence), ..open };
    rejected(&closed, "[closed] the peak has a variable");
}

#[test]
fn a_redex_under_a_binder_counts() {
    let claims = |body: &str| {
        let left = format!("lam(v. {body})");
        let s = with_binders(&[&format!("a -> {left}"), "a -> lam(v. v)", BETA]);
        let separations = [NormalForms, s.sets([&[&left], &["lam(v. v)"]])];
        separations.map(|why| s.diverging("a", &format!("1 {left} | 2 lam(v. v)"), why))
    };
    let [normal, sets] = claims("app(lam(w. v), b)");
    rejected(&normal, "[normal-forms] (3): the rule still applies");
    rejected(&sets, "[closed] (3): a step leaves the set");
    claims("app(v, b)").iter().for_each(accepted);
}

#[test]
fn a_step_frees_no_bound_variable() {
    let s = with_binders(&["lam(v. M) -> a", "lam(v. v) -> b"]);
    let claim = s.diverging("lam(v. v)", "1 a | 2 b", NormalForms);
    rejected(&claim, "[step] step 1: not an instance of (1)");
    let s = with_binders(&["lam(v. F[v]) -> a", "lam(v. v) -> b"]);
    accepted(&s.diverging("lam(v. v)", "1 a | 2 b", NormalForms));
}

#[test]
fn caps_and_automata_are_for_first_order_systems() {
    let redex = "app(lam(v. v), b)";
    let s = with_binders(&[&format!("a -> {redex}"), "a -> b", BETA]);
    for why in [Tcap, Automaton(vec![]), Approximation { transitions: vec![], states: [0, 1] }] {
        let claim = s.diverging("a", &format!("1 {redex} | 2 b"), why);
        rejected(&claim, "[first-order] a symbol binds a variable");
    }
}

fn typed(rules: &str) -> Rules {
    let symbols = "lam : (n -> n) -> n  g : n -> n  F : n -> n  a : n  b : n  c : n";
    Rules::new(&format!("(FUN {symbols}) (VAR M : n) (RULES {rules})"))
}

#[test]
fn a_redex_in_the_argument_of_a_variable_counts() {
    let fork = "| 1@0.0 g(F(b))";
    let s = typed("a -> b");
    let reason = "[normal-forms] (1): the rule still applies";
    rejected(&s.diverging("g(F(a))", fork, NormalForms), reason);
    let sets = s.sets([&["g(F(a))"], &["g(F(b))"]]);
    rejected(&s.diverging("g(F(a))", fork, sets), "[closed] (1): a step leaves the set");

    let s = typed("a -> b, a -> c");
    let mut claim = s.diverging("g(F(a))", &format!("2@0.0 g(F(c)) {fork}"), NormalForms);
    accepted(&claim);
    // This system is not confluent, but without types F(a) is no term.
    (claim.claim, claim.problem.typing) = (Claim::Confluence, None);
    rejected(&claim, "[well-formed] a variable of the peak has arguments");
}
