//! How two versions are related.

use std::time::Instant;

use critpair_repair::{Answer, relate};

use crate::harness::{module, verdicts, version};

const EQUAL: [&str; 3] = ["proved", "proved", "proved"];
const LAZIER: [&str; 3] = ["proved", "proved", "refuted"];
const STRICTER: [&str; 3] = ["proved", "refuted", "proved"];
const WRONG: [&str; 3] = ["refuted", "refuted", "refuted"];

fn across(old: &str, new: &str) -> Result<[&'static str; 3], String> {
    verdicts(version(&module(old), "f"), version(&module(new), "f"))
}

#[test]
fn two_expressions_in_one_file() {
    let source = module("strict (a, b) = (b, a)\nlazy ~(a, b) = (b, a)");
    let between = |old, new| verdicts(version(&source, old), version(&source, new)).unwrap();
    assert_eq!(between("strict", "lazy"), LAZIER);
    assert_eq!(between("lazy", "strict"), STRICTER);
    assert_eq!(between("lazy", "\\x1 -> (snd x1, fst x1)"), EQUAL);
    assert_eq!(between("lazy", "id"), WRONG);
}

#[test]
fn a_change_to_a_function_that_is_called_is_seen() {
    let with = |last| format!("f xs = g (xs :: [Bool])\ng [] = {last}\ng (_ : xs) = f xs");
    assert_eq!(across(&with("True"), &with("True")).unwrap(), EQUAL);
    assert_eq!(across(&with("True"), &with("False")).unwrap(), WRONG);
}

#[test]
fn a_change_to_an_instance_is_seen() {
    let with = |answer| format!("data T = T\ninstance Eq T where _ == _ = {answer}\nf x = x == T");
    assert_eq!(across(&with("True"), &with("False")).unwrap(), WRONG);
}

#[test]
fn type_variables_and_methods_stay_apart() {
    let with = |test| format!("f :: Ord a => a -> a -> Bool\nf x y = x {test} y");
    assert_eq!(across(&with("<"), &with("<")).unwrap(), EQUAL);
    assert_eq!(across(&with("<"), &with(">")).unwrap(), WRONG);
    let renamed = across("f :: (a, b) -> (b, a)\nf (x, y) = (y, x)", "f ~(x, y) = (y, x)");
    assert_eq!(renamed.unwrap(), LAZIER);
}

#[test]
fn the_modules_may_have_different_names() {
    let old = "module Old where\ndata P = P Int Int\nf (P a b) = P b a\n";
    let new = "module New where\ndata P = P Int Int\ng ~(P a b) = P b a\n";
    assert_eq!(verdicts(version(old, "f"), version(new, "g")).unwrap(), LAZIER);
}

#[test]
fn versions_of_different_types_have_no_relation() {
    let differ = Err("the types of the two versions differ, or are defined differently".into());
    assert_eq!(across("f x = not x", "f x = [not x]"), differ);
    assert_eq!(across("data T = A | B\nf A = B", "data T = B | A\nf A = B"), differ);
}

#[test]
fn errors_are_located() {
    let error = across("f x = x", "f x = missing x").unwrap_err();
    assert!(error.starts_with("M.hs:3:7: ") && error.contains("missing"), "{error}");
    assert!(across("f x = {- x", "f x = x").unwrap_err().starts_with("M.hs:3:"));
}

#[test]
fn nothing_is_proved_after_the_deadline() {
    let source = module("f = reverse . reverse");
    let relation = relate(version(&source, "f"), version(&source, "id"), Instant::now()).unwrap();
    assert!(matches!(relation.total, Answer::Open(why) if why == "the time ran out"));
}
