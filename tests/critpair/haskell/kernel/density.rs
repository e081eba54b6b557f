//! An equation about total values, read as an inequality about all values.

use super::{accepted, twins};

const INCOMPLETE: &str = "[completable] lemma 1: a partial value may lie below no total one";
const TOO_STRICT: &str = "[least-strict] lemma 1: the right side may be stricter than it has to be";

/// A proof that `and b False` is `False` for a total `b`.
const CASES: &str = "split Bool: b; unfold left; same; unfold left; same";

#[test]
fn density_gives_an_inequality_from_left_to_right() {
    let lemma = format!("lemma (total b : Bool) |- Bool: and b False = False by {CASES}");
    twins(
        &format!("{lemma} lemma (b : Bool) |- Bool: and b False {{<=/=}} False by dense 0 b"),
        "[inference] lemma 1: density gives an inequality",
    );
    twins(
        &format!(
            "{lemma} lemma (b : Bool) |- Bool: {{and b False <= False/False <= and b False}}
             by dense 0 b"
        ),
        "[inference] lemma 1: the goal is no instance of the lemma",
    );
}

#[test]
fn each_type_has_a_total_value() {
    twins(
        "data Wrap = W {Bool/Void}
         lemma (total w : Wrap)
         |- Bool: True = {True by same/False by split total Wrap: w; parts; split Void: #1}
         lemma |- Bool: True <= {True/False} by dense 0 undefined",
        INCOMPLETE,
    );
    // The type has a total value, and `Some undefined` lies below none.
    twins(
        "data Maybe = None | Some {Bool/Void}
         let empty (m : Maybe) : Bool = case m of None -> True | Some x -> {True/False}
         lemma (total m : Maybe) |- Bool: empty m = True
         by split total Maybe: m; parts; unfold left; same; {unfold left; same/split Void: #1}
         lemma (m : Maybe) |- Bool: empty m <= True by dense 0 m",
        INCOMPLETE,
    );
    twins(
        "data Stream = {End |/} More Stream
         lemma (total s : Stream)
         |- Bool: True = {True by same/False by split total Stream: s; parts; use 0 #1; parts}
         lemma |- Bool: True <= {True/False} by dense 0 undefined",
        INCOMPLETE,
    );
}

#[test]
fn each_variable_is_data_or_a_function_on_data() {
    for of in ["((Bool -> Bool) -> Bool)", "Box", "(Bool -> Box)", "(Bool -> Void)"] {
        twins(
            &format!(
                "lemma (total f : {{(a -> (Int -> Nat))/{of}}}) |- Bool: True = True by same
                 lemma |- Bool: True <= True by dense 0 undefined"
            ),
            INCOMPLETE,
        );
    }
}

#[test]
fn no_symbol_is_unknown() {
    twins(
        "let u : Bool = {True/<Unknown>}
         lemma |- Bool: True = True by same lemma |- Bool: True <= True by dense 0",
        INCOMPLETE,
    );
}

#[test]
fn no_premise_says_that_a_term_is_undefined() {
    twins(
        "lemma (total b : Bool) if Bool: b = {True/undefined} |- Bool: True = {True/False}
         by {same/absurd Bool: b, undefined; known 0 left; same}
         lemma |- Bool: True <= {True/False} by dense 0 {True/undefined}; same",
        "[persistent] lemma 1: a premise fails of total values",
    );
}

#[test]
fn the_right_side_calls_nothing_on_a_variable() {
    twins(
        "lemma (total b : Bool) |- Bool: False = {and False False/and b False}
         by split Bool: b; unfold right; same; unfold right; same
         lemma (b : Bool) |- Bool: False <= {and False False/and b False} by dense 0 b",
        TOO_STRICT,
    );
    twins(
        "lemma (total b : Bool) |- Pair: P b False = P b {False/(and b False)}
         by {same/split Bool: b; unfold right 1; same; unfold right 1; same}
         lemma (b : Bool) |- Pair: P b False <= P b {False/(and b False)} by dense 0 b",
        TOO_STRICT,
    );
}

#[test]
fn a_lone_constructor_is_known_without_looking() {
    twins(
        "lemma (total u : Unit) |- Unit: {u = U/U = u} by split Unit: u; same
         lemma (u : Unit) |- Unit: {u <= U/U <= u} by dense 0 u",
        TOO_STRICT,
    );
    twins(
        "data Maybe = None | Some {Bool/Unit}
         let fill (m : Maybe) : Maybe = case m of None -> None | Some x -> Some {x/U}
         lemma (total m : Maybe) |- Maybe: fill m = m by split total Maybe: m; parts;
            unfold left; same; {/split Unit: #1;} unfold left; same
         lemma (m : Maybe) |- Maybe: fill m <= m by dense 0 m",
        TOO_STRICT,
    );
    accepted("lemma (total x : a) |- a: x = x by same lemma (x : a) |- a: x <= x by dense 0 x");
}

#[test]
fn the_right_side_holds_no_function() {
    twins(
        "let eta (f : (Bool -> Bool)) (b : Bool) : Bool = f b
         lemma (total f : (Bool -> Bool))
         |- {Bool: True = True by same/(Bool -> Bool): eta f = f by apply; unfold left; same}
         lemma (f : (Bool -> Bool)) |- {Bool: True <= True/(Bool -> Bool): eta f <= f}
         by dense 0 f",
        TOO_STRICT,
    );
}
