//! Which terms are total, and for which programs that has a meaning.

use super::{accepted, twins};

const PARTIAL: &str = "[inference] lemma 0: the head may not be total";

#[test]
fn a_total_term_has_a_total_head_and_total_arguments() {
    twins("lemma |- Nat: S {Z/undefined} is total by parts; parts", PARTIAL);
    twins("lemma |- Bool: {True/loop} is total by parts", PARTIAL);
    twins("lemma ({total/defined} n : Nat) |- Nat: n is total by parts", PARTIAL);
    twins("lemma ({defined/} n : Int) |- Int: n is total by parts", PARTIAL);
    twins("lemma ({total/defined} f : (Int -> Int)) |- Int: f 0 is total by parts; parts", PARTIAL);
    twins(
        "lemma (total f : (Int -> Int)) |- Int: f {0/undefined} is total by parts; parts",
        PARTIAL,
    );
}

#[test]
fn some_primitives_are_partial() {
    for (operation, divisor) in [("quot", "0"), ("quot", "-1"), ("quot", "n"), ("rem", "0")] {
        twins(
            &format!(
                "lemma (total n : Int) |- Int: {operation} n {{2/{divisor}}} is total
                 by parts; parts; parts"
            ),
            PARTIAL,
        );
    }
    twins("lemma |- (Int -> Int): {add/quot} 2 is total by parts; parts", PARTIAL);
    twins("lemma |- {Int: ord 1/Char: chr -1} is total by parts; parts", PARTIAL);
}

#[test]
fn an_unknown_symbol_is_total_for_that_claim_only() {
    twins(
        "let u : Bool = <Unknown>
         lemma |- Bool: False {=/<=} and u False by split total Bool: u; parts;
            known 0 right 0; unfold right; same; known 0 right 0; unfold right; same",
        PARTIAL,
    );
}

#[test]
fn a_split_gives_total_fields_only_after_showing_the_term_total() {
    twins(
        "lemma ({total/defined} n : Nat) |- Nat: n is total
         by split total Nat: n; parts; parts; parts; parts",
        PARTIAL,
    );
    twins(
        "lemma (total n : Nat) |- Nat: n is total
         by split {total Nat: n; parts/Nat: n}; parts; parts; parts",
        PARTIAL,
    );
}

#[test]
fn a_total_function_is_defined_and_is_tried_on_total_arguments() {
    accepted("lemma |- (Bool -> Bool): tick is total by apply; unfold left; parts");
    twins(
        "lemma ({defined/} f : (Void -> Bool)) |- (Void -> Bool): f is total
         by apply; split Void: #1",
        "[inference] lemma 0: the sides may be no functions",
    );
}

#[test]
fn a_type_that_recurs_in_an_argument_has_no_totality() {
    let reason = "a type has no total values to speak of";
    let types = "data Knot = K {(Bool -> Knot)/(Knot -> Bool)}";
    let indirect = "data Inner = I Knot data Knot = K {(Bool -> Inner)/((Inner -> Bool) -> Bool)}";
    for types in [types, indirect] {
        let plain = format!("[totality] {reason}");
        twins(&format!("{types} lemma (total k : Knot) |- Knot: k = k by same"), &plain);
        twins(&format!("{types} rule |- Bool: True = False against total"), &plain);
        let within = format!("[totality] lemma 0: {reason}");
        twins(
            &format!("{types} lemma |- Unit: U <= U by split total Unit: U; parts; same"),
            &within,
        );
    }
    accepted("data Knot = K (Knot -> Bool) lemma (k : Knot) |- Knot: k <= k by same");
}
