//! The hypotheses that concern binders and filled contexts. Most of these claims are false.

use critpair_certs::Label::{Evaluation, Lemma, Refinement};
use critpair_certs::{
    Certificate, Evidence, Fact, Frame, Node, Obligation, Observation, Problem, Production, Proof,
    Sort, Term, Valley,
};
use critpair_engine::{Bank, Budget, Grammar};

use super::{System, accepted, rejected};
use crate::harness::{decide, example, parse};

const M: Node = Node::Meta { index: 0, arity: 0 };

fn text(grammars: &str, evaluation: &str, claimed: &str) -> String {
    let contexts = if grammars.contains("contexts E") { "" } else { "contexts E ::= □; " };
    let text = format!(
        "syntax t ::= var | a | b | p | f(t) | g(t) | h(t, t) | lam(x. t) | let(t, x. t); \
         {contexts}{grammars}; evaluation; {evaluation}; refinement; (r) {claimed}"
    );
    text.replace("; ", "\n")
}

fn without_cases(grammars: &str, evaluation: &str, claimed: &str) -> Certificate {
    System::new(&text(grammars, evaluation, claimed)).proving(vec![])
}

/// The proof that is found for one text, offered for the text with `old` replaced by `new`. Its
/// inclusions are those that hold there.
fn transplanted(text: &str, old: &str, new: &str) -> Certificate {
    let mut certificate = decide(text);
    assert!(!certificate.proof.refutes() && text.contains(old));
    certificate.problem = parse(&text.replace(old, new)).problem;
    let grammar = Grammar::new(&mut Bank::new(Budget::until(None)), &certificate.problem);
    if let Proof::Coherence(proof) = &mut certificate.proof {
        proof.inclusions = grammar.inclusions;
    }
    certificate
}

#[test]
fn substitution() {
    let rules = "(beta) let(W, x. M[x]) -> M[W]; (f) f(V) -> h(V, V)";
    let text = text("values V ::= var | a; class W ::= a", rules, "f(V) => h(V, V)");
    let reason =
        "[substitution] (beta): a variable is replaced by a term that may be outside its class";
    rejected(&transplanted(&text, "W ::= a", "W ::= a | p"), reason);
    // The same, where the rule asks for the class through another, or through a context.
    let beta = "(beta) let(N, x. M[x]) -> M[N]";
    rejected(
        &without_cases("values V ::= a; class P ::= g(Q); class Q ::= var", beta, "f(P) => b"),
        reason,
    );
    let grammars = "values V ::= a; class Q ::= var; contexts K ::= □ | h(Q, K)";
    rejected(&without_cases(grammars, beta, "f(K[p]) => b"), reason);
    accepted(&without_cases(grammars, beta, "f(p) => b"));
}

#[test]
fn an_assumption_holds_only_of_terms_that_are_in_the_classes_of_a_variable() {
    let grammars = "values V ::= var | a | lam(x. t); contexts E ::= □ | let(t, x. E)";
    let text = text(grammars, "(f) f(V) -> b", "let(W, x. M[x]) => M[W]") + "\nclass W ::= a";
    let text =
        text.replace("values V ::= var | a | lam(x. t)", "values A ::= b\nclass V ::= var | a");
    let reason = "[step] case 0: step 1: the step is not among the assumptions";
    rejected(&transplanted(&text, "W ::= a", "W ::= a | p"), reason);
}

#[test]
fn an_assumption_about_a_variable_alone_says_nothing_of_other_terms() {
    let s = System::new(&text("values V ::= var | a", "", "p => b"));
    let mut case =
        s.case(Obligation::Stays(0), "p", &[s.step(Refinement(0), &[], "b")], Evidence::Grammar);
    case.goal
        .assumptions
        .push(Fact::Member(Some(0), Term(vec![Node::Binder(None), Node::Bound(0)])));
    rejected(&s.proving(vec![case]), "[classes] case 0: the term leaves its class");
}

#[test]
fn an_overlap_under_a_binder_may_mention_its_variable() {
    let s = System::new(&text("values V ::= a", "(e) lam(x. f(g(x))) -> a", "g(M) => M"));
    rejected(&s.proving(vec![]), "[coherence] no case for (e) against (r)");
    // A rule that is a metavariable applies to a variable, in a pattern and in a class.
    let grammars = "values V ::= a; class X ::= var";
    let certificate = decide(&text(grammars, "(e) f(a) -> a", "X => p"));
    let with = |rule: &str| Certificate {
        problem: parse(&text(grammars, rule, "X => p")).problem,
        ..certificate.clone()
    };
    rejected(
        &with("(e) f(a) -> a; (id) lam(x. x) -> a"),
        "[coherence] no case for (id) against (r)",
    );
    rejected(
        &with("(e) f(a) -> a; (id) lam(x. X[x]) -> a"),
        "[classes] no case for var against (r)",
    );
}

#[test]
fn only_what_evaluation_meets_closed_may_be_assumed_closed() {
    // This holds of closed terms only because V is then no variable.
    let grammars = "values A ::= a | let(t, x. A); class V ::= var | b; contexts E ::= □ | h(E, t)";
    let text = text(grammars, "(f) f(M) -> a; (g) g(b) -> a", "f(V) => g(V)");
    rejected(
        &transplanted(&text, "h(E, t)", "let(t, x. E)"),
        "[coherence] no case for (f) against (r)",
    );

    // An inner value is open, although the outer one is not.
    let grammars = "values V ::= lam(x. t) | let(t, x. t); class W ::= var | lam(x. t)";
    let text = self::text(grammars, "", "lam(x. h(W, x)) => W");
    rejected(
        &transplanted(&text, "V ::= lam(x. t) | let(t, x. t)", "V ::= lam(x. t) | let(t, x. V)"),
        "[classes] no case for production 1 against (r)",
    );
}

#[test]
fn a_fresh_metavariable_stands_for_a_closed_term() {
    let s = System::new(&text("values V ::= a", "(e) p -> lam(x. b)", "p => lam(x. x)"));
    let mut lemma = s.0.problem.refinement[0].clone();
    (lemma.name, lemma.left, lemma.right) = ("any".into(), s.term("b"), Term(vec![M]));
    lemma.metas.push(critpair_certs::Meta { name: "M".into(), sort: Sort::Terms });
    let fork = [s.step(Evaluation(0), &[], "lam(x. b)"), s.step(Refinement(0), &[], "lam(x. x)")];
    let left = vec![s.step(Lemma(0), &[0, 0], "lam(x. x)")];
    let case =
        s.case(Obligation::Coherent, "p", &fork, Evidence::Join(Valley { left, right: vec![] }));
    let mut certificate = s.proving(vec![case]);
    let Proof::Coherence(proof) = &mut certificate.proof else { unreachable!() };
    proof.lemmas.push(lemma);
    rejected(
        &certificate,
        "[step] case 0: step 1: a fresh metavariable gets a term that may be open",
    );
}

#[test]
fn fillers() {
    let grammars = "values V ::= a; contexts K ::= □ | g(K)";
    let reason = "[fillers] no case for (e) against (r)";
    rejected(&without_cases(grammars, "(e) f(K[p]) -> a", "p => b"), reason);
    let grammars = "values V ::= a; contexts E ::= □ | h(K[p], E); contexts K ::= □";
    rejected(
        &without_cases(grammars, "(e) b -> a", "p => g(p)"),
        "[fillers] no case for frame 1 against (r)",
    );
}

#[test]
fn contexts() {
    let grammars = "values V ::= a | b; contexts K ::= □ | g(K) | h(K, t)";
    let reason = "[contexts] no case for frame 1 against (r)";
    rejected(&without_cases(grammars, "(e) f(K[p]) -> a", "g(M) => lam(x. M)"), reason);
    let reason = "[contexts] case 0: the term is no longer such a context";
    let text = text(grammars, "(e) f(K[p]) -> a", "g(M) => h(M, a)");
    rejected(&transplanted(&text, " | h(K, t)", " | h(K, b)"), reason);
    // Once the context is part of the result, it has to follow the step with any term in its hole.
    rejected(&transplanted(&text, "-> a", "-> K[a]"), "[contexts] no case for frame 1 against (r)");
    // What stands beside the hole has to stay in its class.
    let grammars = "values V ::= a; class P ::= b; contexts K ::= □ | h(P, K)";
    rejected(
        &without_cases(grammars, "(e) f(K[p]) -> a", "b => a"),
        "[classes] no case for production 1 against (r)",
    );
}

#[test]
fn one_context_has_to_follow_the_step_for_every_term_in_its_hole() {
    // Both h(□, p) and h(p, □) are contexts around p. The second serves for N, and the first for `a`.
    let grammars = "values V ::= b; contexts K ::= □ | g(K) | h(K, t) | h(t, K)";
    let s = System::new(&text(grammars, "(e) f(K[p]) -> let(K[a], x. K[b])", "g(a) => h(a, p)"));
    let split = Evidence::Split { assumption: 0, cases: vec![] };
    let mut case = s.case(
        Obligation::KeepsContext(1),
        "g(a)",
        &[s.step(Refinement(0), &[], "h(a, p)")],
        split,
    );
    case.goal.subjects = vec![s.term("p"), Term(vec![Node::Symbol(4), Node::Hole])];
    case.goal.assumptions.push(Fact::Member(None, Term(vec![Node::Hole])));
    rejected(
        &s.proving(vec![case.clone()]),
        "[well-formed] case 0: a hole stands outside a context",
    );

    // A metavariable that the case has assumptions about is not the one in the hole.
    let s = System::new(&text(grammars, "", "g(V) => h(V, p)"));
    let left = vec![s.step(Refinement(0), &[], "h(V, p)")];
    (case.goal.source, case.goal.fork) = (s.term("g(V)"), left.clone());
    case.goal.assumptions = vec![Fact::Member(Some(0), s.term("V"))];
    case.evidence = Evidence::Join(Valley { left, right: vec![] });
    rejected(&s.proving(vec![case]), "[step] case 0: step 1: not an instance of (r)");
}

#[test]
fn without_binders_there_is_no_variable_to_assume_anything_of() {
    let s = System::new(
        "syntax t ::= a | b | p\nvalues V ::= a | b\ncontexts E ::= □\nevaluation\n(e) p -> a\nrefinement\n(r) p => b",
    );
    let fork = [s.step(Evaluation(0), &[], "a"), s.step(Refinement(0), &[], "b")];
    let mut case =
        s.case(Obligation::Coherent, "p", &fork, Evidence::Split { assumption: 0, cases: vec![] });
    case.goal.assumptions.push(Fact::Member(None, Term(vec![Node::Binder(None), Node::Bound(0)])));
    rejected(&s.proving(vec![case]), "[well-formed] case 0: no symbol binds a variable");
}

#[test]
fn a_small_certificate_cannot_cause_endless_or_huge_work() {
    let meta = |index: u32| Term(vec![Node::Meta { index, arity: 0 }]);
    let s = System::new(&text(
        "values V ::= a; contexts K ::= □ | h(K, K[h(K[b], t)])",
        "",
        "f(M) => h(M, M)",
    ));
    let fork = [s.step(Refinement(0), &[], "h(M, M)")];
    let mut case =
        s.case(Obligation::KeepsContext(1), "f(M)", &fork, Evidence::Join(Valley::default()));
    case.goal.subjects.push(s.term("p"));
    let context = Term(vec![Node::Meta { index: 1, arity: 1 }, Node::Hole]);
    case.goal.assumptions.push(Fact::Fills(1, meta(0), context, s.term("h(M, M)")));
    rejected(&s.proving(vec![case]), "[contexts] case 0: the term is no longer such a context");

    // A frame is looked at for each mention of its grammar, even an empty one.
    let mentions: String = (0..900).map(|_| "h(K[b], ").chain(["E", &")".repeat(900)]).collect();
    let mut certificate = without_cases(
        &format!("values V ::= a; contexts E ::= □ | {mentions}; contexts K ::= □"),
        "",
        "p => b",
    );
    let empty = Frame { production: Production { sorts: vec![], pattern: Term(vec![]) }, hole: 0 };
    certificate.problem.contexts[1].frames = vec![empty; 120_000];
    rejected(&certificate, "[limit] checking takes too much work");

    // Each of these can stand for each, in 9⁹ ways.
    let evidence = Evidence::Induction { case: 0, terms: vec![meta(0)], cases: vec![] };
    let mut case = s.case(Obligation::Impossible, "M", &[], evidence);
    case.goal.assumptions = (1..10).map(|index| Fact::Evaluates(meta(0), meta(index))).collect();
    rejected(&s.proving(vec![case]), "[limit] case 0: checking takes too much work");
}

#[test]
fn a_rule_with_a_filled_context_may_have_two_results() {
    let grammars = "values V ::= a | f(t); contexts K ::= □ | h(K, t)";
    let rules = "(e) g(K[b]) -> f(K[a]); (p) p -> lam(x. x); (l) lam(x. x) -> a";
    let mut certificate = decide(&text(grammars, rules, "p => a"));
    let Proof::Coherence(proof) = &mut certificate.proof else { panic!() };
    let twice =
        proof.cases.iter_mut().rev().find(|case| case.goal.obligation == Obligation::Diamond);
    twice.unwrap().goal.assumptions.push(Fact::Variable(Term(vec![M])));
    rejected(&certificate, "[diamond] no case for (e) against (e)");
}

#[test]
fn the_shape_is_observed_unless_the_problem_says_otherwise() {
    let document = parse(&example("lambda-need.ters"));
    let mut gc = critpair_prover::decide(&document.problem, document.claims[4], None)
        .unwrap()
        .certificate()
        .clone();
    gc.problem.observation = Observation::Shapes;
    rejected(&gc, "[values] no case for production 2 against (gc)");
    let mut shaped = decide(&text("values V ::= a | b", "", "a => b"));
    shaped.problem.observation = Observation::Termination;
    let Proof::Counterexample(proof) = &mut shaped.proof else { panic!() };
    proof.shape = Term(vec![M]);
    rejected(&shaped, "[worse] the refined term reaches such a value in time");
}

#[test]
fn an_equation_outside_the_pattern_fragment_is_no_clash() {
    let s = System::new(&text("values V ::= b", "", "p => p"));
    let mut case =
        s.case(Obligation::Impossible, "a", &[], Evidence::Split { assumption: 0, cases: vec![] });
    let applied = Term(vec![Node::Meta { index: 0, arity: 1 }, Node::Symbol(0)]);
    case.goal.assumptions.push(Fact::Member(Some(0), applied));
    rejected(
        &s.proving(vec![case]),
        "[pattern] case 0: an equation lies outside the pattern fragment",
    );
}

#[test]
fn well_formed_and_pattern() {
    let grammars = "values V ::= lam(x. t); contexts E ::= □ | let(t, x. E)";
    let plain =
        without_cases(grammars, "(e) f(lam(x. M[x])) -> M[a]; (c) g(E[a]) -> E[b]", "p => p");
    accepted(&plain);
    let fault = |change: fn(&mut Problem), reason: &str| {
        let mut certificate = plain.clone();
        change(&mut certificate.problem);
        rejected(&certificate, reason);
    };
    let reason =
        "[pattern] (e): a metavariable on the left takes other than distinct bound variables";
    fault(|p| p.evaluation[0].left.0[4] = Node::Symbol(0), reason);
    fault(
        |p| p.evaluation[0].left.0[4] = Node::Bound(1),
        "[well-formed] (e): a variable has no binder",
    );
    fault(
        |p| p.evaluation[0].right.0[1] = Node::Hole,
        "[well-formed] (e): a hole stands outside a context",
    );
    fault(
        |p| p.evaluation[0].right.0.insert(0, Node::Binder(None)),
        "[well-formed] (e): a binder has no symbol",
    );
    fault(
        |p| p.evaluation[0].left.0.retain(|node| !matches!(node, Node::Binder(_))),
        "[well-formed] (e): an argument has the wrong number of binders",
    );
    fault(
        |p| p.evaluation[0].right = Term(vec![M]),
        "[well-formed] (e): a metavariable has two numbers of arguments",
    );
    fault(
        |p| p.evaluation[1].left = Term(vec![Node::Symbol(0)]),
        "[well-formed] (c): a context is not on the left once",
    );
    let capturing = |p: &mut Problem| {
        p.evaluation[1].metas.push(critpair_certs::Meta { name: "N".into(), sort: Sort::Terms });
        p.evaluation[1].left.0[2] = Node::Meta { index: 1, arity: 0 };
    };
    fault(capturing, "[well-formed] (c): a context that binds has a metavariable in its hole");
    let narrow = |p: &mut Problem| drop(p.classes[0].productions[0].pattern.0.splice(2.., [M]));
    fault(narrow, "[well-formed] a part of a production lacks a variable");
    fault(
        |p| p.classes[0].productions[0].sorts[0] = Sort::Contexts(0),
        "[well-formed] a class mentions a context",
    );
}

#[test]
fn a_statement_renames_a_variable_that_would_capture_or_pass_for_a_symbol() {
    let rule = "(e) lam(x. lam(y. h(x, h(a, M)))) -> lam(y. lam(x. x))";
    let mut certificate = without_cases("values V ::= a", rule, "p => p");
    for (names, expected) in [
        (["x", "y"], "lam(x. lam(y. h(x, h(a, M)))) -> lam(y. lam(x. x))"),
        (["x", "x"], "lam(x. lam(x1. h(x, h(a, M)))) -> lam(x. lam(x. x))"),
        (["a", "M"], "lam(a1. lam(M1. h(a1, h(a, M)))) -> lam(M1. lam(a1. a1))"),
    ] {
        certificate.problem.variables = names.map(String::from).into();
        let statement = critpair_kernel::verify(&certificate.encode()).unwrap().to_string();
        assert!(statement.contains(expected), "{statement}");
    }
}

#[test]
fn a_statement_tells_a_variable_from_a_nonterminal_and_says_what_is_closed() {
    let mut certificate = without_cases("values V ::= a; class P ::= lam(x. x)", "", "p => p");
    certificate.problem.variables[0] = "t".into();
    let rule = &mut certificate.problem.refinement[0];
    (rule.right, rule.metas) =
        (Term(vec![M]), vec![critpair_certs::Meta { name: "X".into(), sort: Sort::Terms }]);
    let statement = critpair_kernel::verify(&certificate.encode()).unwrap().to_string();
    assert!(statement.contains("P ::= lam(t1. t1)"), "{statement}");
    assert!(
        statement.contains("p => X    where X (with no free variable but its parameters) ∈ t"),
        "{statement}"
    );
}

#[test]
fn a_statement_says_which_variables_a_context_may_mention() {
    for (rule, expected) in [
        ("let(M, x. E[x]) -> let(M, x. E[M])", "M ∈ t and E (which may mention x) ∈ E"),
        ("let(M, x. E[x]) -> E[M]", "M ∈ t and E (with no variable of the rule) ∈ E"),
    ] {
        let certificate = without_cases("values V ::= a", &format!("(e) {rule}"), "p => p");
        let statement = critpair_kernel::verify(&certificate.encode()).unwrap().to_string();
        assert!(statement.contains(&format!("{rule}    where {expected}")), "{statement}");
    }
}
