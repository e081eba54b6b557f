//! Programs and terms are simply typed. A split or a match that missed a case would prove anything.

use critpair_certs::Certificate;
use critpair_certs::haskell::{Head, Meaning, Symbol, Type};

use super::{altered, lemmas, program, twins, written};

const TRIVIAL: &str = "lemma |- Bool: True <= True by same";

/// The reason for a fault in the first symbol after the prelude.
fn in_symbol(hypothesis: &str, detail: &str) -> String {
    format!("[{hypothesis}] symbol {}: {detail}", program(&mut written(TRIVIAL)).symbols.len())
}

fn symbol<'a>(certificate: &'a mut Certificate, name: &str) -> &'a mut Symbol {
    program(certificate).symbols.iter_mut().find(|symbol| symbol.name == name).unwrap()
}

fn truths(certificate: &mut Certificate) -> &mut Vec<u32> {
    let Type::Data { constructors, .. } = &mut program(certificate).types[0] else { panic!() };
    constructors
}

#[test]
fn a_type_lists_its_constructors_once_each() {
    let foreign = "[well-typed] type 0: it lists something other than its constructors";
    altered(TRIVIAL, |c| truths(c).push(0), foreign);
    altered(TRIVIAL, |c| truths(c).push(2), foreign);
    altered(TRIVIAL, |c| symbol(c, "True").meaning = Meaning::Unknown, foreign);
    altered(
        TRIVIAL,
        |c| truths(c).truncate(1),
        "[well-typed] symbol 1: its type lacks a constructor",
    );
    altered(TRIVIAL, |c| truths(c).push(999), "[well-formed] type 0: there is no symbol 999");
}

#[test]
fn a_function_type_is_made_of_earlier_ones() {
    for (from, to) in [(1, 0), (0, 1)] {
        let later = "[well-typed] type 1: it has a later part";
        altered(TRIVIAL, |c| program(c).types[1] = Type::Function(from, to), later);
    }
    let missing = "[well-formed] there is no type 999";
    altered(TRIVIAL, |c| program(c).equations[0].variables.push(("x".into(), 999)), missing);
}

#[test]
fn a_constructor_is_free_and_strict_in_its_own_fields() {
    let bad = "[well-typed] symbol 4: a constructor is badly declared";
    altered(TRIVIAL, |c| symbol(c, "P").counted = true, bad);
    for strict in [vec![2], vec![0, 0], vec![1, 0]] {
        altered(TRIVIAL, |c| symbol(c, "P").meaning = Meaning::Constructor(strict), bad);
    }
}

#[test]
fn a_definition_fits_its_signature() {
    let cases = "a match needs one alternative for each constructor";
    let primitive = "a primitive has the wrong type";
    for (definition, detail) in [
        ("(b : Bool) : Bool = case b of False -> b {| True -> b/}", cases),
        ("(u : Unit) : Unit = case u of U -> u {/| U -> u}", cases),
        ("(x : {Void/a}) : Unit = case x of", cases),
        (
            "(x : {Int/Bool}) : Unit = select x of 0 -> U | _ -> U",
            "only a number has literal cases",
        ),
        ("(x : {Unit/Bool}) : Unit = x", "a term has the wrong type"),
        (
            "(n : Nat) : {Nat/Bool} = case n of Z -> undefined | S m -> m",
            "a term has the wrong type",
        ),
        ("(x : Int) : Unit = select x of 0 -> {U/Z} | _ -> U", "a term has the wrong type"),
        ("(a : Int) (b : {Int/Integer}) : Int = <Add>", primitive),
        ("(a : {Int/Integer}) (b : Int) : Int = <Add>", primitive),
        ("(a : {Int/Char}) (b : {Int/Char}) : {Int/Char} = <Add>", primitive),
        ("(a : Int) {(b : Int)/} : Int = <Add>", primitive),
        ("(a : Int) {/(b : Int)} : Int = <Convert>", primitive),
        ("(a : {Int/Bool}) : Int = <Convert>", primitive),
        ("(a : Int) : {Int/Bool} = <Convert>", primitive),
        ("(a : Char) (b : {Char/Int}) : Bool = <Equal>", primitive),
        ("(a : {Int/Bool}) (b : {Int/Bool}) : Bool = <Equal>", primitive),
        ("(a : Int) (b : Int) : {Bool/Nat} = <AtMost>", primitive),
        ("(a : Int) (b : Int) : {Bool/Unit} = <AtMost>", primitive),
    ] {
        twins(&format!("let f {definition} {TRIVIAL}"), &in_symbol("well-typed", detail));
    }
    twins(
        &format!("let f (n : Nat) : Nat = case n of Z -> {{n/#1}} | S m -> #1 {TRIVIAL}"),
        &in_symbol("well-formed", "there is no variable 1"),
    );
}

#[test]
fn a_term_has_the_type_of_its_place() {
    let (wrong, misplaced) =
        ("a term has the wrong type", "a literal or `undefined` is out of place");
    for (term, detail) in [
        ("Bool: not {True/Z}", wrong),
        ("Bool: and True {True/}", wrong),
        ("({Bool/Nat} -> Bool): not", wrong),
        ("(Bool -> {Bool/Nat}): not", wrong),
        ("Bool: not True {/True}", "a term has too many arguments"),
        ("{Int/Bool}: 1", misplaced),
        ("Int: 1 {/1}", misplaced),
        ("Char: {1114111/1114112}", misplaced),
        ("Char: {0/-1}", misplaced),
        ("Bool: undefined {/True}", misplaced),
    ] {
        let rules = format!("rule |- Bool: True = False rule |- {term} = undefined");
        twins(&format!("{rules} against preserves"), &format!("[well-typed] {detail}"));
    }
}

#[test]
fn the_terms_in_a_proof_are_typed_too() {
    let wrong = "a term has the wrong type";
    // At the type `Void`, a value would have no case at all.
    twins(
        "lemma |- Bool: True = {True/False} by split {Unit: U; same/Void: U}",
        &format!("[well-typed] lemma 0: {wrong}"),
    );
    twins(
        "lemma |- Nat: S undefined <= S Z by replace left 0 with {Z/False}; same; same",
        &format!("[well-typed] lemma 0: {wrong}"),
    );
    twins(
        "lemma (defined v : Void) |- Bool: True = False by split Void: v
         lemma {(defined v : Void)/} |- Bool: True = False by use 0 {v/U}",
        &format!("[well-typed] lemma 1: {wrong}"),
    );
    twins(
        "lemma if Bool: True = {True/Z} |- Unit: U = U by same",
        &format!("[well-typed] {wrong}"),
    );
    twins(
        "lemma |- Nat: S undefined <= S Z by replace left 0 with {Z/#0}; same; same",
        "[well-formed] lemma 0: there is no variable 0",
    );
}

#[test]
fn a_term_is_one_tree() {
    let extra = (Head::Undefined, 0);
    let left_over = "[well-formed] a term has nodes left over";
    altered(TRIVIAL, |c| lemmas(c)[0].statement.left.0.push(extra), left_over);
    altered(TRIVIAL, |c| lemmas(c)[0].statement.left.0.clear(), "[well-formed] a term is cut off");
}

#[test]
fn no_proof_uses_a_polymorphic_variable() {
    let reason = "[well-typed] a proof cannot speak of a polymorphic variable";
    twins(&format!("let cast (f : (a -> a)) : (a -> a) = {{f/<Instance>}} {TRIVIAL}"), reason);
    twins(
        &format!(
            "let cast (f : (a -> a)) : (Bool -> Bool) = <Instance>
             rule |- Bool: True = False against preserves {{/{TRIVIAL}}}"
        ),
        reason,
    );
    twins(
        "let cast (f : (a -> a)) {/(g : a)} : (Bool -> Bool) = <Instance>
         rule |- Bool: True = False against preserves",
        &in_symbol("well-typed", "an instance takes one argument"),
    );
}
