//! Witnesses as they are shown.

use critpair_certs::haskell::Property::{Reflects, Total};

use crate::harness::{NATURALS, load, refuted, source};

#[test]
fn a_line_binds_the_variables() {
    let module = load(&source(NATURALS, "forall n. plus n n = n"));
    let explanation = refuted(&module, Total, 1).unwrap();
    assert_eq!(explanation.results, ["S (S Z)", "S Z"]);
    assert_eq!(explanation.line("plus n n"), "let { n = S Z :: Nat } in (plus n n :: Nat)");
    assert_eq!(
        explanation.probe_line("n"),
        "let { n = S Z :: Nat } in case (n :: Nat) of r -> case r of \
         { S r1 -> case r1 of { S _ -> \"S\"; Z -> \"Z\" }; _ -> \"other\" }"
    );
    assert_eq!(explanation.probed, [Some("S".into()), Some("Z".into())]);
}

#[test]
fn hidden_names_are_qualified() {
    let declarations = "import Prelude (reverse)\n";
    let module = load(&source(declarations, "forall xs. reverse (reverse xs) = xs"));
    assert_eq!(
        refuted(&module, Reflects, 1).unwrap().line("xs"),
        "let { xs = Prelude.undefined : Prelude.undefined :: [Prelude.Int] } \
         in (xs :: [Prelude.Int])"
    );
}

#[test]
fn functions_in_results_are_applied() {
    let explanation = refuted(&load(&source("", "(&&) True = not")), Total, 1).unwrap();
    assert_eq!(explanation.line("not"), "(not :: Bool -> Bool) False");
    assert_eq!(explanation.results, ["False", "True"]);

    let explanation = refuted(&load(&source("", "id (Just id) = Just not")), Total, 1).unwrap();
    assert_eq!(explanation.focus.unwrap(), "\\r -> case r of { Just r1 -> r1 False }");
    assert_eq!(explanation.results, ["False", "True"]);
}

#[test]
fn results_are_deep_enough_for_the_difference() {
    let module = load(&source("", "repeat 'a' = replicate 60 'a'"));
    let [left, right] = refuted(&module, Total, 1).unwrap().results;
    assert!(left.matches(" : ").count() > 60, "{left}");
    assert_eq!(right, format!("\"{}\"", "a".repeat(60)));
}
