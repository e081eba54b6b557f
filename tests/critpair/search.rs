//! What the search finds without help, and what it says when it finds nothing.

use critpair_certs::{Evidence, Proof, notation};
use critpair_prover::Standing;

use crate::harness::{Scratch, decide, example};

const LISTS: &str = "infixr 5 : ++
syntax   t ::= z | s(t) | [] | t : t | t ++ t | rev(t) | onto(t, t) | len(t)
values   V ::= z | s(V) | [] | V : V
contexts E ::= □ | s(E) | E : t | V : E | E ++ t | rev(E) | onto(E, t) | len(E)
evaluation
  (nil)   [] ++ ys         -> ys
  (cons)  (V : V1) ++ ys   -> V : (V1 ++ ys)
  (rev0)  rev([])          -> []
  (rev1)  rev(V : V1)      -> rev(V1) ++ (V : [])
  (onto0) onto([], ys)     -> ys
  (onto1) onto(V : V1, ys) -> onto(V1, V : ys)
  (len0)  len([])          -> z
  (len1)  len(V : V1)      -> s(len(V1))
refinement
";

fn lemmas(text: &str) -> Vec<String> {
    let certificate = decide(text);
    let Proof::Coherence(proof) = &certificate.proof else { panic!("refuted: {text}") };
    proof.lemmas.iter().map(|lemma| notation::rule(&certificate.problem, lemma, "=>")).collect()
}

#[test]
fn an_open_pair_becomes_a_lemma() {
    let found = lemmas(&example("take-ones.ters"));
    assert_eq!(found, ["(lemma1) take(N, s(z) : ones) => replicate(N)"]);
}

#[test]
fn other_rules_of_the_file_serve_as_lemmas_unless_they_are_false() {
    let rules = "  (fast)  rev(xs) => onto(xs, [])
                   (wrong) rev(xs) ++ ys => onto(ys, xs)
                   (step)  rev(xs) ++ ys => onto(xs, ys)
                   (assoc) (xs ++ ys) ++ zs => xs ++ (ys ++ zs)";
    let found = lemmas(&format!("{LISTS}{rules}")).join("\n");
    assert!(found.contains("(step)") && found.contains("(assoc)") && !found.contains("(wrong)"));
}

#[test]
fn a_stuck_term_may_be_refined_to_anything() {
    let found = lemmas(
        "syntax t ::= a | nil | cons(t) | head(t) | f(t) | g(t)
         values V ::= a | nil | cons(t)
         contexts E ::= □ | head(E)
         evaluation
           (head) head(cons(M)) -> M
           (f) f(M) -> head(nil)
           (g) g(M) -> cons(g(cons(M)))
         refinement
           (r) f(M) => g(M)",
    );
    assert_eq!(found, ["(lemma1) head(nil) => M"]);
}

#[test]
fn a_metavariable_is_split_by_its_class() {
    let certificate = decide(
        "syntax t ::= yes | no | not(t) | twice(t)
         values V ::= yes | no
         contexts E ::= □ | not(E)
         evaluation
           (twice) twice(V) -> not(not(V))
           (n1) not(yes) -> no
           (n2) not(no) -> yes
         refinement
           (r) twice(V) => V",
    );
    let Proof::Coherence(proof) = &certificate.proof else { panic!() };
    assert!(proof.lemmas.is_empty());
    let two = |e: &Evidence| matches!(e, Evidence::Split { cases, .. } if cases.len() == 2);
    assert!(proof.cases.iter().any(|case| two(&case.evidence)));
    let text = critpair_proofs::text::proof(&certificate, critpair_proofs::text::Detail::Summary);
    assert!(text.contains("critical pair 1: (twice) against (r), in 2 cases"), "{text}");
}

#[test]
fn a_counterexample_beyond_enumeration_is_found_and_shrunk() {
    let deep = format!("{}z{}", "s(".repeat(9), ")".repeat(9));
    let certificate = decide(&format!(
        "syntax t ::= z | s(t) | pair(t, t) | test(t) | on | off
         values V ::= z | s(V) | pair(V, V)
         contexts E ::= □ | s(E) | pair(E, t) | pair(V, E) | test(E)
         evaluation
           (test) test(pair({deep}, on)) -> z
         refinement
           (switch) on => off"
    ));
    let [(_, term), ..] = critpair_proofs::text::witness(&certificate).unwrap();
    assert_eq!(term, format!("test(pair({deep}, on))"));
}

#[test]
fn an_open_pair_is_shown_with_its_hypothesis_and_a_rule_that_is_suggested_once() {
    let scratch = Scratch::new();
    let source = format!("{LISTS}  (twice) rev(rev(xs)) => xs\n");
    scratch.write("a.ters", &source);
    let rule = "(lemma1) rev(rev(M) ++ (M1 : [])) => M1 : M";
    let parts =
        ["critical pair 1: (rev0)", "open [coherence]", "↓ (rev1)", "?", "try adding", rule];
    scratch.run(&["check", "a.ters", "--timeout", "600"]).expect(3, &parts);
    let document = crate::harness::parse(&(source + rule));
    let unknown = critpair_prover::decide(&document.problem, document.claims[0], None).unwrap_err();
    let again = unknown.obstacles[0].suggestion.as_ref().unwrap();
    assert_eq!((again.standing, &again.rule), (Standing::Stated, &document.problem.refinement[1]));
}

#[test]
fn a_hypothesis_about_the_language_is_named() {
    let scratch = Scratch::new();
    let unknown = |text: &str, hypothesis: &str| {
        scratch.write("a.ters", format!("contexts E ::= □\n{text}"));
        scratch.run(&["check", "a.ters", "--timeout", "600"]).expect(3, &[hypothesis]);
    };
    // True, since no term with `same` in it returns. The theorem cannot see that.
    unknown(
        "syntax t ::= a | b | c | same(t, t)\nvalues V ::= a
         evaluation\n (same) same(M, M) -> b\n refinement\n (r) b => c",
        "open [left-linear]: (same) compares two terms",
    );
    unknown(
        "syntax t ::= a | b | c | box(t)\nvalues V ::= box(a) | box(t)
         evaluation\n refinement\n (r) b => c",
        "open [unambiguous]",
    );
    // The join runs ahead to `a`, and the lemma `q => a` would take a term out of P.
    unknown(
        "syntax t ::= a | b | p | q | coin | use(t)\nvalues V ::= a | b\nclass P ::= q
         evaluation\n (p) p -> q\n (q) q -> a\n (use) use(P) -> b
         (heads) coin -> a\n (tails) coin -> b\n refinement\n (r) p => a",
        "open [diamond]",
    );
}
