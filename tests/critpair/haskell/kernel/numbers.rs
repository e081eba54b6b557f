//! The primitives, and the inferences `arithmetic` and `order`.

use super::{accepted, rejected, twins};

const MAX: i64 = i64::MAX;
const MIN: i64 = i64::MIN;
const OPEN: &str = "[decisive] lemma 0: the order of numbers leaves it open";

#[test]
fn primitives_compute_as_haskell_does() {
    for (call, result, other) in [
        (format!("Int: add {MAX} 1"), MIN.to_string(), "undefined"),
        (format!("Int: sub {MIN} 1"), MAX.to_string(), "undefined"),
        (format!("Int: mul {MAX} 2"), "-2".into(), "undefined"),
        (format!("Int: quot {MIN} -1"), "undefined".into(), "0"),
        (format!("Int: rem {MIN} -1"), "0".into(), "undefined"),
        ("Int: quot -7 2".into(), "-3".into(), "-4"),
        ("Int: rem -7 2".into(), "-1".into(), "1"),
        ("Int: quot 1 0".into(), "undefined".into(), "0"),
        ("Int: rem 1 0".into(), "undefined".into(), "1"),
        ("Int: mul 0 undefined".into(), "undefined".into(), "0"),
        ("Bool: le 1 1".into(), "True".into(), "False"),
        ("Bool: le 0 -1".into(), "False".into(), "True"),
        ("Bool: eq 1 2".into(), "False".into(), "True"),
        ("Char: chr 1114111".into(), "1114111".into(), "undefined"),
        ("Char: chr 1114112".into(), "undefined".into(), "0"),
        ("Char: chr -1".into(), "undefined".into(), "0"),
    ] {
        twins(
            &format!("lemma |- {call} = {{{result}/{other}}} by unfold left; same"),
            "[inference] lemma 0: the sides differ",
        );
    }
}

#[test]
fn an_integer_does_not_wrap_around() {
    twins(
        &format!(
            "let plus (a : {{Int/Integer}}) (b : {{Int/Integer}}) : {{Int/Integer}} = <Add>
             lemma |- {{Int/Integer}}: plus {MAX} 1 = {MIN} by unfold left; same"
        ),
        "[inference] lemma 0: there is no step",
    );
}

#[test]
fn only_an_int_survives_a_conversion_and_back() {
    for (outer, middle) in [("{Int/Integer}", "{Integer/Int}"), ("Int", "{Integer/Char}")] {
        twins(
            &format!(
                "let there (a : {outer}) : {middle} = <Convert>
                 let back (a : {middle}) : {outer} = <Convert>
                 lemma (a : {outer}) |- {outer}: back (there a) = a by arithmetic"
            ),
            "[polynomial] lemma 0: the sides multiply out to different sums",
        );
    }
}

#[test]
fn the_sides_are_one_polynomial() {
    for sides in [
        "mul (add a b) (sub a b) = {sub/add} (mul a a) (mul b b)",
        "{add a b = add/sub a b = sub} b a",
        "add a a = mul {2/3} a",
        "{mul (quot a 2) 2 = mul 2 (quot a 2)/mul (quot a 2) 2 = a}",
    ] {
        twins(
            &format!("lemma (a : Int) (b : Int) |- Int: {sides} by arithmetic"),
            "[polynomial] lemma 0: the sides multiply out to different sums",
        );
    }
    twins(
        "lemma |- Int: undefined {= undefined/is total} by arithmetic",
        "[inference] lemma 0: the sides are no numbers",
    );
}

#[test]
fn a_factor_that_one_side_lacks_has_to_be_total() {
    let partial = "[inference] lemma 0: the head may not be total";
    for sides in ["0 <= mul 0 a", "0 = mul a 0", "mul a 0 = 0"] {
        twins(&format!("lemma ({{total/}} a : Int) |- Int: {sides} by arithmetic; parts"), partial);
    }
    accepted("lemma (a : Int) |- Int: mul a 0 <= 0 by arithmetic");
}

#[test]
fn a_coefficient_does_not_wrap_around() {
    // 2¹²⁸ would pass for 0.
    let power = "(mul 4294967296 4294967296)";
    twins(
        &format!("lemma |- Int: mul {power} {{0/{power}}} = 0 by arithmetic"),
        "[limit] lemma 0: a coefficient is too large",
    );
}

#[test]
fn facts_about_order_have_to_clash() {
    for facts in [
        "le a b = True if Bool: le b c = True if Bool: le {a c/c a} = False",
        "le a b = False if Bool: le b a = {False/True}",
        "le a b = True if Bool: le b a = {True/False} if Bool: eq a b = False",
        "eq a b = True if Bool: eq b {a/c} = False",
        "le a 0 = True if Bool: le {1/0} a = True",
        "eq a 0 = True if Bool: eq a {1/0} = True",
        "{le/eq} a 0 = False if Bool: le a -1 = True",
        "le a a = {False/undefined}",
    ] {
        let variables = "(a : Int) (b : Int) (c : Int)";
        twins(&format!("lemma {variables} if Bool: {facts} |- Bool: True = False by order"), OPEN);
    }
}

#[test]
fn order_makes_sides_equal_only_both_ways() {
    let lemma = "lemma (a : Int) (b : Int) if Bool: le a b = True";
    twins(&format!("{lemma} {{if Bool: le b a = True/}} |- Int: a <= b by order"), OPEN);
    // `Int` wraps around, so a successor may be smaller.
    rejected(
        "lemma (a : Int) if Bool: le a (add a 1) = False |- Bool: True = False by order",
        OPEN,
    );
}
