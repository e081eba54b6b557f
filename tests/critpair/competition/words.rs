//! The text of proofs in stages and of termination. The kernel accepts each of these.

use critpair_certs::{
    Certificate, Claim, CriticalPair, Cut, Derived, Filter, Interpretation, Label, Loop, Measure,
    Node, Order, ParallelPair, Precedence, Proof, Question, Removal, Rule, Stage, Step, Term,
    Termination, Valley,
};
use critpair_proofs::isabelle;
use critpair_proofs::text::{self, Detail};
use critpair_syntax::Document;

use crate::harness::parse;

fn term(document: &Document, text: &str) -> Term {
    document.term(text, false).unwrap().term
}

fn step(document: &Document, label: Label, position: &[u32], result: &str) -> Step {
    Step { label, position: position.into(), result: term(document, result) }
}

#[track_caller]
fn reads(document: &Document, claim: Claim, proof: Proof, parts: &[&str]) -> Certificate {
    let certificate = Certificate { problem: document.problem.clone(), claim, proof };
    critpair_kernel::verify(&certificate.encode()).unwrap();
    let words = text::proof(&certificate, Detail::Full);
    parts.iter().for_each(|part| assert!(words.contains(part), "`{part}` is not in:\n{words}"));
    certificate
}

fn linear(functions: &[(u32, &[u32], u32)]) -> Order {
    let function = |&(symbol, factors, constant): &(u32, &[u32], u32)| Interpretation {
        symbol,
        matrices: factors.iter().map(|&factor| vec![factor]).collect(),
        constant: vec![constant],
    };
    Order::Matrices { dimension: 1, symbols: functions.iter().map(function).collect() }
}

#[test]
fn a_later_stage_names_its_own_rules() {
    let document = parse("(RULES a -> c  a -> b  b -> c  f(b) -> f(c))");
    let by = |rule: u32, at: &[u32], result: &str| step(&document, Label::Rule(rule), at, result);
    let rules = &document.problem.rules;
    let kept = |index: u32| {
        let rule = rules[index as usize].clone();
        let step = Step { label: Label::Rule(index), position: vec![], result: rule.right.clone() };
        Derived { rule, steps: vec![step] }
    };
    let added = Derived {
        rule: Rule { name: "new".into(), left: term(&document, "f(a)"), ..rules[3].clone() },
        steps: vec![by(1, &[0], "f(b)"), by(3, &[], "f(c)")],
    };
    let join = |left: Vec<Step>| Valley { left, right: Vec::new() };
    let joins = vec![
        join(vec![by(0, &[], "b"), by(1, &[], "c")]),
        join(vec![by(0, &[], "b")]),
        join(vec![by(1, &[], "c")]),
        join(vec![by(1, &[0], "f(c)")]),
    ];
    let redundant = Stage::Redundant { rules: vec![kept(1), kept(2), added], joins };
    let pairs = vec![ParallelPair {
        names: Vec::new(),
        peak: term(&document, "f(a)"),
        inner: vec![by(0, &[0], "f(b)")],
        outer: by(2, &[], "f(c)"),
        valley: join(vec![by(1, &[0], "f(c)")]),
    }];
    let labelling = Stage::Labelling { labels: vec![1, 0, 2], pairs: pairs.clone() };
    let proof = Proof::Stages(vec![redundant.clone(), labelling, Stage::Orthogonal]);
    let parts = [
        "Stage 1 of 3, for 4 rules.\nBy redundant rules",
        "with 1 rule added and 2 removed",
        "added: (new) f(a) -> f(c)\n         f(a)\n  → (2)  f(b)\n  → (4)  f(c)",
        "removed: (1) a -> c\n  from its left side:\n           a\n    → (2)  b\n    → (3)  c",
        "label 0, left for the next stage: (3)\n  label 1: (2)\n  label 2: (new)",
        "critical pair 1: (2) against (new)",
        "Stage 3 of 3, for 1 rule.\nBy orthogonality",
    ];
    let certificate = reads(&document, Claim::Confluence, proof, &parts);
    let proof = &certificate.proof;
    assert_eq!((text::method(proof), text::critical_pairs(proof)), ("rule-labelling", Some(1)));
    assert_eq!(text::criteria(proof), ["redundant-rules", "rule-labelling", "orthogonal"]);
    assert_eq!(crate::isabelle::replayed(&certificate).lemmas.len(), 3);

    let order = linear(&[(0, &[], 1), (1, &[], 0), (2, &[], 0), (3, &[1], 0)]);
    let removals = vec![Removal { order, rules: vec![0, 1, 4] }];
    let termination = Termination { removals, cuts: Vec::new() };
    let system = Stage::PairSystem { subsystem: vec![false; 3], pairs, termination };
    let removed = "removed:\n  (pair1.inner) f(a) -> f(b)\n  (pair1.outer) f(a) -> f(c)\n  (new)";
    let parts = ["The subsystem is empty.", "[a] = 1", "[f](x1) = x1", removed, "Only weak rules"];
    reads(&document, Claim::Confluence, Proof::Stages(vec![redundant, system]), &parts);
}

#[test]
fn a_pair_says_which_step_it_assumes() {
    let document = parse("(VAR x) (REPLACEMENT-MAP (g)) (RULES f(x) -> g(x)  g(x) -> x)");
    let [x, y] = [0, 1].map(|index| Term(vec![Node::Meta { index, arity: 0 }]));
    let apply = |symbol, Term(nodes): &Term| Term([&[Node::Symbol(symbol)], &nodes[..]].concat());
    let by = |label: Label, at: &[u32], result: Term| Step { label, position: at.into(), result };
    let [first, second] = [0, 1].map(Label::Evaluation);
    let pair = CriticalPair {
        names: vec!["x".into(), "y".into()],
        peak: apply(0, &x),
        inner: by(Label::Assumed, &[0], apply(0, &y)),
        outer: by(first, &[], apply(1, &x)),
        valleys: vec![Valley {
            left: vec![by(first, &[], apply(1, &y)), by(second, &[], y.clone())],
            right: vec![by(second, &[], x.clone()), by(Label::Assumed, &[], y.clone())],
        }],
    };
    let stage = Stage::KnuthBendix { termination: Termination::default(), pairs: vec![pair] };
    let claim = Claim::ContextSensitive(Question::Confluence);
    let parts = ["a step x → y, in a variable that is also frozen, against (1)", "has no cycle"];
    let certificate = reads(&document, claim, Proof::Stages(vec![stage]), &parts);
    assert!(
        isabelle::export(&certificate).unwrap_err().to_string().contains("evaluation contexts")
    );
}

#[test]
fn cuts_show_their_pairs_and_measures() {
    let document = parse("(VAR x y) (RULES f(s(x), y) -> s(f(x, y))  g(s(x)) -> g(x))");
    let entry = |symbol, rank, filter| Precedence { symbol, rank, weight: 1, filter };
    let order = vec![entry(5, 0, Filter::Collapse(0)), entry(1, 1, Filter::Keep(vec![0]))];
    let matrices = [(5, vec![1, 1, 0, 0], vec![0, 0]), (1, vec![1, 0, 0, 1], vec![0, 2])].map(
        |(symbol, matrix, constant)| Interpretation { symbol, matrices: vec![matrix], constant },
    );
    for (order, part) in [
        (
            Order::KnuthBendix(order),
            "order: s\n    weights: s = 1\n    g♯ stands for its argument 1",
        ),
        (
            Order::Matrices { dimension: 2, symbols: matrices.into() },
            "[g♯](x1) = [1 1; 0 0] x1\n    [s](x1) = x1 + [0; 2]",
        ),
    ] {
        let cuts = vec![
            Cut { measure: Measure::Subterm(vec![(3, 0)]), pairs: vec![(0, vec![0])] },
            Cut { measure: Measure::Order(order), pairs: vec![(1, vec![])] },
        ];
        let proof = Proof::Termination(Termination { removals: Vec::new(), cuts });
        let first = "(1) f♯(s(x), y) -> f♯(x, y)\n  Subterm criterion, on argument 1 of f♯";
        let certificate = reads(&document, Claim::Termination, proof, &[first, part]);
        assert_eq!(text::method(&certificate.proof), "dependency-pairs");
        assert!(isabelle::export(&certificate).unwrap_err().to_string().contains("no join or run"));
    }
}

#[test]
fn a_loop_shows_the_instance() {
    let document = parse("(VAR x) (RULES f(x) -> g(f(g(x))))");
    let steps = vec![step(&document, Label::Rule(0), &[], "g(f(g(x)))")];
    let start = term(&document, "f(x)");
    let proof = Proof::Loop(Loop { names: vec!["x".into()], start, steps, position: vec![0] });
    let part = "holds an instance of the first: f(g(x))";
    let certificate = reads(&document, Claim::Termination, proof, &[part]);
    let witness = text::witness(&certificate).unwrap().map(|(role, term)| format!("{role} {term}"));
    assert_eq!(witness, ["term f(x)", "reduct g(f(g(x)))", "instance f(g(x))"]);
    assert_eq!(crate::isabelle::replayed(&certificate).lemmas.len(), 1);
}
