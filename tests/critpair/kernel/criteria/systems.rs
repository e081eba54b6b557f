//! What a claim asks of its system, and which systems each criterion takes.

use critpair_certs::{
    Certificate, Claim, Contexts, Node, Problem, Proof, Question, Separation, Sort, Stage, Term,
};

use super::super::{accepted, rejected};
use super::{BETA, NONLINEAR, Rules, plain, removing, with_binders, with_map};

/// The criteria over parallel critical pairs, for a system that has none.
fn compositional(s: &Rules) -> [Stage; 2] {
    let count = s.0.0.problem.rules.len() + s.0.0.problem.evaluation.len();
    let (subsystem, termination) = (vec![false; count], Default::default());
    [
        Stage::Labelling { labels: vec![1; count], pairs: vec![] },
        Stage::PairSystem { subsystem, pairs: vec![], termination },
    ]
}

fn ordered(s: &Rules) -> Stage {
    Stage::Ordered { order: s.path_order(), pairs: vec![] }
}

fn calculus(contexts: &str, evaluation: &str) -> Rules {
    let grammars = "syntax t ::= a | b | c | f(t, t) | g(t)\nvalues V ::= a";
    let mut s =
        Rules::new(&format!("{grammars}\ncontexts E ::= {contexts}\nevaluation\n{evaluation}"));
    s.0.0.claims = vec![Claim::Evaluation(Question::Confluence)];
    s
}

#[track_caller]
fn altered(original: &Certificate, change: impl FnOnce(&mut Problem), reason: &str) {
    let mut certificate = original.clone();
    change(&mut certificate.problem);
    rejected(&certificate, reason);
}

#[test]
fn no_rule_may_be_left() {
    let (s, reason) = (plain("a -> b  a -> c"), "[subsystem] some rules are not shown confluent");
    let (subsystem, termination) = (vec![true; 2], Default::default());
    rejected(&s.by([]), reason);
    rejected(&s.by([Stage::PairSystem { subsystem, pairs: vec![], termination }]), reason);
    let lowest = || Stage::Labelling { labels: vec![0, 0], pairs: vec![] };
    rejected(&s.by([lowest(), lowest()]), reason);
    let reason = "[trivial-pairs] stage 2: the critical pair of (2) in (1) at [] is left open";
    rejected(&s.by([lowest(), Stage::Orthogonal]), reason);
    accepted(&plain("a -> b  b -> c").by([lowest(), Stage::Orthogonal]));
}

#[test]
fn left_linear() {
    let (s, twin) = (plain(NONLINEAR), plain("eq(x, s(y)) -> no  c -> s(c)"));
    let stages = |s| [&compositional(s)[..], &[Stage::DevelopmentClosed(vec![])]].concat();
    for stage in stages(&s) {
        rejected(&s.by([stage]), "[left-linear] stage 1: (1): the left side repeats a variable");
    }
    stages(&twin).into_iter().for_each(|stage| accepted(&twin.by([stage])));
}

#[test]
fn unrestricted() {
    let stages = |s: &Rules| {
        [&compositional(s)[..], &[Stage::DevelopmentClosed(vec![]), ordered(s)]].concat()
    };
    let rules = "f(x) -> g(x)  a -> b";
    let (s, twin) = (with_map("(g)", rules), plain(rules));
    for stage in stages(&s) {
        rejected(&s.by([stage]), "[unrestricted] stage 1: steps are restricted to contexts");
    }
    stages(&twin).into_iter().for_each(|stage| accepted(&twin.by([stage])));
}

#[test]
fn variables() {
    let (s, twin) = (plain("f(x) -> g(y)"), plain("f(x) -> g(x)"));
    let stages = |s: &Rules| {
        [&compositional(s)[..], &[Stage::DevelopmentClosed(vec![]), ordered(s)]].concat()
    };
    for stage in stages(&s) {
        rejected(&s.by([stage]), "[variables] stage 1: (1): a variable occurs only on the right");
    }
    stages(&twin).into_iter().for_each(|stage| accepted(&twin.by([stage])));

    let forget = |rule: &mut critpair_certs::Rule| rule.left = Term(vec![Node::Symbol(0)]);
    let reason = "[variables] (1): a variable occurs only on the right";
    let second_order = with_binders(&["g(M) -> s(M)"]).by([Stage::Orthogonal]);
    accepted(&second_order);
    altered(&second_order, |p| forget(&mut p.rules[0]), reason);
    let evaluation = calculus("□", "(1) g(M) -> f(M, M)").by([Stage::Orthogonal]);
    accepted(&evaluation);
    altered(&evaluation, |p| forget(&mut p.evaluation[0]), reason);
}

#[test]
fn first_order() {
    // With β, some term t reaches s(t).
    let s = with_binders(&[BETA, "eq(M, M) -> yes", "eq(M, s(M)) -> no"]);
    let termination = removing(s.path_order(), 3);
    let others = [Stage::KnuthBendix { termination, pairs: vec![] }, Stage::StronglyClosed(vec![])];
    for stage in [&compositional(&s)[..], &others, &[ordered(&s)]].concat() {
        rejected(&s.by([stage]), "[first-order] stage 1: a symbol binds a variable");
    }
    // The claim is true, but a replacement map says nothing of binders.
    let certificate = calculus("□", "(1) b -> a").by([Stage::Orthogonal]);
    let binding = |p: &mut Problem| p.signature[4].binders[0] = vec![0];
    altered(&certificate, binding, "[first-order] a symbol binds a variable");
}

#[test]
fn classes_are_not_forgotten_in_a_refutation() {
    let claim = |rule: &str| {
        let s = calculus("□", &format!("(1) {rule} -> a\n(2) g(b) -> c"));
        s.diverging("g(b)", "1 a | 2 c", Separation::Tcap)
    };
    rejected(&claim("g(V)"), "[well-formed] a variable is restricted to a class");
    accepted(&claim("g(M)"));
}

#[test]
fn frames_are_those_of_a_replacement_map() {
    let claim = |frame: &str| {
        let s = calculus(&format!("□ | {frame}"), "(1) f(c, b) -> c\n(2) b -> a");
        s.diverging("f(c, b)", "1 c | 2@1 f(c, a)", Separation::Tcap)
    };
    for frame in ["f(V, E)", "f(a, E)", "f(t, g(E))"] {
        rejected(&claim(frame), "[replacement-map] a frame asks something of its arguments");
    }
    accepted(&claim("f(t, E)"));
    let reason = "[well-formed] a frame has no hole under a symbol";
    altered(&claim("f(t, E)"), |p| p.contexts[0].frames[0].hole = 2, reason);
    let reason = "[well-formed] there is no context grammar 0";
    altered(&claim("f(t, E)"), |p| p.contexts.clear(), reason);
}

/// The claim is true, but printing such a production would take memory quadratic in its length.
#[test]
fn every_printed_grammar_is_well_formed() {
    let certificate = calculus("□ | g(E)", "(1) b -> a").by([Stage::Orthogonal]);
    accepted(&certificate);
    let nested = Term(vec![Node::Meta { index: 0, arity: 500 }; 1_000]);
    let reason = "[well-formed] a term has the wrong number of nodes";
    altered(&certificate, |p| p.classes[0].productions[0].pattern = nested.clone(), reason);
    let (mut two, frames) = (certificate.clone(), certificate.problem.contexts[0].frames.clone());
    two.problem.contexts.push(Contexts { name: "K".into(), frames });
    accepted(&two);
    altered(&two, |p| p.contexts[1].frames[0].production.pattern = nested.clone(), reason);
    let reason = "[well-formed] there is no class 7";
    altered(&two, |p| p.contexts[1].frames[0].production.sorts[0] = Sort::Class(7), reason);
}

/// Its well-typed terms terminate, and it has no critical pair.
fn typed() -> Rules {
    Rules::new(
        r"(FUN lam : (n -> n) -> fn  app : fn -> n -> n  s : n -> n
               eq : n -> n -> truth  yes : truth  no : truth)
          (VAR v : n  M : n  F : n -> n)
          (RULES app(lam(\v. F v), M) -> F M, eq(M, M) -> yes, eq(M, s(M)) -> no)",
    )
}

#[test]
fn a_peak_is_typed() {
    let half = "lam(v. s(app(v, v)))";
    let t = format!("app({half}, {half})");
    let fork = format!("2 yes | 1@1 eq({t}, s({t})); 3 no");
    let mut claim = typed().diverging(&format!("eq({t}, {t})"), &fork, Separation::NormalForms);
    rejected(&claim, "[typed] the peak has no type");
    (claim.claim, claim.problem.typing) = (Claim::Confluence, None);
    accepted(&claim);
}

/// The claim is true, but such peaks do not show it.
#[test]
fn a_variable_of_a_peak_has_one_type() {
    let s = Rules::new(
        "(FUN f : m -> n -> n  a : n  b : n) (VAR x : m  y : n) (RULES f(x, y) -> a, f(x, y) -> b)",
    );
    let claim = |peak| s.diverging(peak, "1 a | 2 b", Separation::NormalForms);
    accepted(&claim("f(x, y)"));
    for peak in ["f(x, x)", "f(a, y)"] {
        rejected(&claim(peak), "[typed] the peak has no type");
    }
}

/// With such types, there is no system to speak of.
#[test]
fn rules_are_typed() {
    let text = r"(FUN lam : (n -> n) -> fn  app : fn -> n -> n) (VAR v : n  M : n  F : n -> n)
                 (RULES app(lam(\v. F v), M) -> F M)";
    let s = Rules::new(text);
    let (certificate, lam) = (s.0.claiming(Proof::Orthogonal), s.symbol("lam") as usize);
    accepted(&certificate);
    let retyped = |change: &dyn Fn(&mut Vec<critpair_certs::SymbolType>), reason: &str| {
        altered(&certificate, |p| change(&mut p.typing.as_mut().unwrap().symbols), reason);
    };
    let reason = "[typed] the types do not fit the symbols";
    retyped(&|types| drop(types.pop()), reason);
    retyped(&|types| types[lam].result = 2, reason);
    retyped(&|types| types[lam].arguments[0].parameters.clear(), reason);
    let reason = "[typed] (1): the two sides are not of one type";
    retyped(&|types| types[lam].result ^= 1, reason);
    retyped(&|types| types[lam].arguments[0].result ^= 1, reason);
    retyped(&|types| types[lam].arguments[0].parameters[0] ^= 1, reason);
}
