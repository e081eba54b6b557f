//! Systems with binders and filled contexts, as a user meets them.

use critpair_certs::{Proof, notation};
use critpair_proofs::text::{self, Detail};

use crate::harness::{Scratch, decide, example, parse};
use crate::naive::{Naive, terms};

const STREAMS: &str = "infixr 5 :
syntax   t ::= var | z | t : t | [] | map(x. t, t) | head(t) | repeat(t) | zip(x. y. t, t, t)
values   V ::= z | [] | t : t
contexts E ::= □ | map(x. t, E) | head(E) | zip(x. y. t, E, t) | zip(x. y. t, t : t, E)
evaluation
  (nil)    map(x. F[x], [])     -> []
  (cons)   map(x. F[x], M : MS) -> F[M] : map(x. F[x], MS)
  (head)   head(M : MS)         -> M
  (repeat) repeat(M)            -> M : repeat(M)
  (zip)    zip(x. y. F[x, y], M : MS, N : NS) -> F[M, N] : zip(x. y. F[x, y], MS, NS)
refinement
";

const CONTROL: &str = "infixl 9 @
syntax   t ::= var | unit | lam(x. t) | t @ t | raise(t) | try(t, x. t) | reset(t) | shift(k. t)
values   V ::= var | unit | lam(x. t)
contexts E ::= □ | E @ t | V @ E | raise(E) | try(E, x. t) | reset(E)
contexts F ::= □ | F @ t | V @ F | raise(F)
evaluation
  (beta)  lam(x. M[x]) @ V          -> M[V]
  (pass)  try(V, x. H[x])           -> V
  (catch) try(F[raise(V)], x. H[x]) -> H[V]
  (reset) reset(V)                  -> V
  (shift) reset(F[shift(k. M[k])])  -> reset(M[lam(x. reset(F[x]))])
refinement
";

fn run(file: &str, term: &str) -> Vec<String> {
    let outcome = Scratch::with_examples(&[file]).run(&["run", file, term]);
    outcome.expect(0, &[]);
    outcome.out.lines().map(|line| line.rsplit("  ").next().unwrap().into()).collect()
}

#[test]
fn a_run_keeps_the_names_of_the_term() {
    let lines = run("lambda-cbv.ters", "lam(one. lam(two. one)) @ lam(a. a) @ lam(b. b)");
    assert_eq!(lines[1..3], ["lam(two. lam(a. a)) @ lam(b. b)", "lam(a. a)"]);
    // The rule moves the binder from `op` to `lam`, and calls it y.
    let term = "handle(op(true, v. return(v)), r. return(r), p. resume. resume @ p)";
    let lines = run("effect-handlers.ters", term);
    assert_eq!(lines[1], "lam(v. handle(return(v), r. return(r), p. resume. resume @ p)) @ true");
}

#[test]
fn a_run_renames_a_variable_only_where_it_would_capture() {
    let lines = run("lambda-need.ters", "let(lam(i. i), a. let(lam(b. a), f. let(a, a. f @ a)))");
    assert_eq!(lines[0], "let(lam(i. i), a. let(lam(b. a), f. let(a, a. f @ a)))");
    assert_eq!(lines[1], "let(lam(i. i), a. let(lam(b. a), f. let(a, a1. lam(b. a) @ a1)))");
}

#[test]
fn a_printed_term_reads_back_as_itself() {
    let mut rng = fastrand::Rng::with_seed(1);
    let document = parse(&example("effect-handlers.ters"));
    // These clash with each other's numbered forms, and with a symbol.
    let variables = ["x", "x1", "true"].map(String::from).into();
    let problem = critpair_certs::Problem { variables, ..document.problem.clone() };
    for _ in 0..2_000 {
        let tree = terms::random(&mut rng, &problem, 4, &[], None);
        let mut term = tree.write(&[]);
        for node in &mut term.0 {
            if let critpair_certs::Node::Binder(name) = node {
                *name = Some(rng.u32(..3));
            }
        }
        let printed = notation::term(&problem, &term, &|_| unreachable!());
        let read = Naive(&problem).tree(&document.term(&printed, true).unwrap().term);
        assert_eq!(read.canonical(), tree.canonical(), "{printed}");
    }
}

#[test]
fn a_proof_and_a_counterexample_have_the_names_of_the_rule() {
    let proof = decide(&format!(
        "{STREAMS}(r) map(out. F[out], map(in. G[in], MS)) => map(in. F[G[in]], MS)"
    ));
    let shown = text::proof(&proof, Detail::Full);
    assert!(shown.contains("map(out. F[out], G[M] : map(in. G[in], "), "{shown}");
    assert!(proof.statement().contains("map(out. F[out], map(in. G[in], MS))"));
    let refutation = decide(&format!("{STREAMS}(r) map(item. F[item], MS) => MS"));
    let [(_, term), ..] = text::witness(&refutation).unwrap();
    assert!(term.contains("map(item. "), "{term}");
}

#[test]
fn each_witness_of_the_calculi_can_be_run() {
    for file in ["lambda-cbv.ters", "lambda-need.ters", "effect-handlers.ters", "map-fusion.ters"] {
        let records = Scratch::with_examples(&[file]).run(&["check", file, "--json"]).records();
        let witnesses: Vec<_> = records.iter().filter_map(|record| record.get("witness")).collect();
        assert!(!witnesses.is_empty());
        for witness in witnesses {
            let lines = run(file, witness["term"].as_str().unwrap());
            assert_eq!(lines[lines.len() - 2], witness["value"], "{file}");
        }
    }
}

#[test]
fn lemmas_are_found_with_binders_and_under_them() {
    let lemmas = |text: String| {
        let certificate = decide(&text);
        let Proof::Coherence(proof) = &certificate.proof else { panic!("refuted: {text}") };
        let show = |lemma| notation::rule(&certificate.problem, lemma, "=>");
        proof.lemmas.iter().map(show).collect::<Vec<_>>()
    };
    let found =
        lemmas(format!("{STREAMS}(r) zip(x. y. F[x, y], repeat(M), NS) => map(y. F[M, y], NS)"));
    assert_eq!(found, ["(lemma1) zip(x. y. F[x, y], M : repeat(M), NS) => map(x. F[M, x], NS)"]);
    let found = lemmas(
        "syntax t ::= var | z | lam(x. t) | app(t, t) | slow | fast | f(t)
         values V ::= z | lam(x. t)
         contexts E ::= □ | app(E, t)
         evaluation
           (beta) app(lam(x. M[x]), N) -> M[N]
           (f) f(M) -> z
           (slow) slow -> lam(x. lam(y. app(f(f(x)), y)))
           (fast) fast -> lam(x. lam(y. app(f(x), y)))
         refinement
           (r) slow => fast"
            .into(),
    );
    assert_eq!(found[0], "(lemma1) f(f(M)) => f(M)");
}

#[test]
fn a_metavariable_is_split_under_a_binder() {
    let certificate = decide(
        "syntax t ::= var | a | lam(x. t) | known(t) | run(x. t)
         values A ::= a
         class V ::= var | a | lam(x. t)
         contexts E ::= □
         evaluation
           (known) known(lam(x. V[x])) -> a
           (own) run(x. x) -> a
           (constant) run(x. a) -> a
           (function) run(x. lam(y. M[x, y])) -> a
         refinement
           (r) known(lam(x. V[x])) => run(x. V[x])",
    );
    let shown = text::proof(&certificate, Detail::Summary);
    assert!(
        shown.contains("(known) against (r), in 3 cases") && shown.contains("known(lam(x. x))"),
        "{shown}"
    );
}

#[test]
fn a_class_may_be_asked_of_a_body_that_is_a_variable() {
    let certificate = decide(
        "syntax t ::= var | a | lam(x. t) | app(t, t)\nvalues V ::= var | a | lam(x. t)\ncontexts E ::= □
         evaluation\n(beta) app(lam(x. V[x]), V') -> V[V']\nrefinement\n(id) app(lam(x. x), V) => V",
    );
    assert!(!certificate.proof.refutes());
}

#[test]
fn a_second_context_grammar_delimits_control() {
    for (rule, refutes) in [
        ("lam(x. M[x]) @ V => M[V]", false),
        ("try(F[raise(V)], x. H[x]) => H[V]", false),
        ("reset(F[shift(k. M[k])]) => reset(M[lam(x. reset(F[x]))])", false),
        ("raise(V) @ M => raise(V)", false),
        ("reset(reset(M)) => reset(M)", false),
        ("reset(M) => M", true),
        ("try(F[raise(V)], x. H[x]) => F[H[V]]", true),
    ] {
        let certificate = decide(&format!("{CONTROL}(r) {rule}"));
        assert_eq!(certificate.proof.refutes(), refutes, "{rule}");
        Naive::agree(&certificate, 500);
    }
}

#[test]
fn a_hypothesis_about_binders_or_contexts_is_named() {
    let scratch = Scratch::new();
    let unknown = |text: &str, parts: &[&str]| {
        scratch.write("a.ters", text);
        scratch.run(&["check", "a.ters", "--timeout", "600"]).expect(3, parts);
    };
    // All three are true, since nothing reaches a value. The theorem cannot see that.
    let start = "syntax t ::= var | a | b | f(t) | g(t) | let(t, x. t)\nvalues A ::= a\n\
                 class V ::= var\ncontexts E ::= □\ncontexts K ::= □ | g(K)\nevaluation\n";
    unknown(
        &format!("{start}(beta) let(b, x. M[x]) -> f(M[b])\nrefinement\n(r) f(V) => b"),
        &["open [substitution]: variables are in V, but (beta) may replace one"],
    );
    unknown(&format!("{start}(e) f(K[b]) -> b\nrefinement\n(r) b => g(b)"), &["open [fillers]"]);
    unknown(
        &format!("{start}(e) f(K[b]) -> b\nrefinement\n(r) g(M) => f(M)"),
        &["open [contexts]"],
    );
}

#[test]
fn the_dot_can_be_composition_too() {
    let scratch = Scratch::new();
    let text = "infixr 9 .\nsyntax t ::= var | lam(x. t) | app(t, t) | t . t\nrules\n\
                (compose) F . G -> lam(x. app(F, app(G, x)))";
    scratch.write("a.ters", text);
    let outcome = scratch.run(&["run", "a.ters", "lam(f. app(f.f, f))"]);
    outcome.expect(0, &["lam(f. app(f . f, f))", "lam(f. app(lam(x. app(f, app(f, x))), f))"]);
}

#[test]
fn a_run_stops_where_contexts_match_in_too_many_ways() {
    let left: String =
        (0..30).map(|n| format!("K{n}[")).chain(["b".into(), "]".repeat(30)]).collect();
    let scratch = Scratch::new();
    let grammars =
        "syntax t ::= a | b | f(t)\nvalues V ::= a\ncontexts E ::= □\ncontexts K ::= □ | f(K)";
    scratch.write("a.ters", format!("{grammars}\nevaluation\n(e) {left} -> a"));
    let term = format!("{}b{}", "f(".repeat(20), ")".repeat(20));
    scratch.run(&["run", "a.ters", &term]).expect(3, &["stopped after 0 steps"]);
}

#[test]
fn rules_with_binders_are_checked_and_run() {
    let scratch = Scratch::new();
    let text =
        "syntax t ::= var | lam(x. t) | app(t, t)\nrules\n(beta) app(lam(x. M[x]), N) -> M[N]";
    scratch.write("a.ters", text);
    scratch.run(&["check", "a.ters"]).expect(0, &["By orthogonality"]);
    let outcome = scratch.run(&["run", "a.ters", "app(lam(f. lam(y. app(f, y))), y)"]);
    outcome.expect(0, &["lam(y1. app(y, y1))", "a normal form, after 1 step"]);
}
