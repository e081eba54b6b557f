//! What a witness may be made of, and how the sides have to differ on it.

use critpair_certs::haskell::Meaning;

use super::{accepted, altered, program, rejected, twins, witness, written};

const ALIKE: &str = "[differing] the results do not differ as they would have to";
const NO_PART: &str = "[differing] the results have no such part in common";
const NOT_PLAIN: &str = "[plain] the witness calls the program, or itself";
const PARTIAL: &str = "[total] an argument is partial";

#[test]
fn each_claim_forbids_its_own_differences() {
    for (sides, refuted) in [
        ("True = False", "preserves reflects total improvement"),
        ("True = undefined", "preserves total improvement"),
        ("undefined = True", "reflects total"),
        ("True = tick True", "improvement"),
        ("tick True = tick True", ""),
        ("tick True = True", ""),
        ("True = first True loop", ""),
        ("undefined = tick undefined", ""),
        ("undefined = tick True", "reflects total"),
    ] {
        for claim in ["preserves", "reflects", "total", "improvement"] {
            let text = format!("rule |- Bool: {sides} against {claim}");
            if refuted.contains(claim) { accepted(&text) } else { rejected(&text, ALIKE) }
        }
    }
}

#[test]
fn two_functions_differ_only_on_an_argument() {
    twins("rule |- (Bool -> Bool): not = tick against preserves {at apply True/}", ALIKE);
    twins("rule |- (Bool -> Bool): not = {undefined/first undefined} against preserves", ALIKE);
    twins(
        "data Either = L Bool | R Bool
         rule |- (Bool -> Either): L = R against preserves {at apply True/}",
        ALIKE,
    );
}

#[test]
fn the_path_goes_through_what_both_results_have() {
    twins("rule |- Pair: P True True = P True False against preserves at field {1/0}", ALIKE);
    twins("rule |- Nat: S Z = {S undefined/undefined} against preserves at field 0", NO_PART);
    twins("rule |- Nat: S Z = {S (S Z)/Z} against preserves at field 0", NO_PART);
    twins("rule |- Nat: S Z = S undefined against preserves at {field 0/apply Z}", NO_PART);
    twins(
        "rule |- (Bool -> Pair): P True = P False against preserves at {apply True;/} field 0",
        NO_PART,
    );
    twins(
        "rule |- Nat: S Z = S undefined against preserves at field {0/1}",
        "[well-formed] there is no field 1",
    );
}

#[test]
fn steps_are_counted_all_along_the_path() {
    twins(
        "{let/counted} wrap : Pair = P True True
         rule |- Pair: wrap = P (tick True) True against improvement at field 0",
        ALIKE,
    );
    twins(
        "data Lazy = L {!/} Bool rule |- Lazy: L True = L (tick True) against improvement",
        ALIKE,
    );
}

#[test]
fn nothing_is_shared_but_what_is_examined() {
    twins(
        "let twice (b : Bool) : Bool = {and b b/case b of False -> b | True -> and b b}
         rule |- Bool: tick True = twice (tick True) against improvement",
        ALIKE,
    );
    // A term that an evaluation passes through costs only the steps after it.
    twins(
        "rule |- Bool: tick (tick {True/(tick True)}) = and (tick (tick True)) (tick True)
         against improvement",
        ALIKE,
    );
    // The second evaluation of one term costs as much as the first.
    twins(
        "rule |- Bool: and (tick True) {True/(tick True)} = tick (tick True) against improvement",
        ALIKE,
    );
}

#[test]
fn arguments_are_closed_and_typed() {
    let rule = "rule (b : Bool) |- Bool: b = True against preserves";
    let count = "[well-typed] each variable needs one argument";
    twins(&format!("{rule} {{False/}}"), count);
    twins(&format!("{rule} False {{/, False}}"), count);
    twins(&format!("{rule} {{False/Z}}"), "[well-typed] a term has the wrong type");
    twins(&format!("{rule} {{False/#0}}"), "[well-formed] there is no variable 0");
    twins("rule |- (Bool -> Bool): not = tick against total {True/at apply True}", count);
    twins(
        "rule |- (Bool -> Bool): first True = first False against preserves at apply {True/Z}",
        "[well-typed] a term has the wrong type",
    );
}

#[test]
fn a_witness_calls_neither_the_program_nor_itself() {
    // Each of these would pass a hanging argument off as total.
    let rule = "rule (b : Bool) |- Bool: and b False = {True/False} against total";
    twins(&format!("{rule} {{True/loop}}"), NOT_PLAIN);
    twins(&format!("supply h : Bool = {{True/loop}} {rule} h"), NOT_PLAIN);
    twins(&format!("supply h : Bool = {{True/h}} {rule} h"), NOT_PLAIN);
    twins(&format!("supply g : Bool = {{True/h}} supply h : Bool = g {rule} h"), NOT_PLAIN);
    twins(
        &format!(
            "supply h (a : Int) (b : Int) : Int = {{a/<Quot>}}
                  supply g (n : Int) : Bool = select n of _ -> True {rule} g (h 1 0)"
        ),
        NOT_PLAIN,
    );
    twins(
        "let no (b : Bool) : Bool = and b False
         rule |- Box: Box no = Box (first {True/False})
         against total at field 0; apply {True/loop}",
        NOT_PLAIN,
    );
    let text = "supply h : Bool = True rule (b : Bool) |- Bool: b = False against preserves h";
    altered(text, |c| witness(c).functions[0].counted = true, NOT_PLAIN);
    altered(text, |c| witness(c).functions[0].meaning = Meaning::Unknown, NOT_PLAIN);
}

#[test]
fn a_total_witness_is_free_of_undefined() {
    let rule = "rule (b : Bool) |- Bool: False = and b False against {preserves/total}";
    twins(&format!("{rule} undefined"), PARTIAL);
    twins(&format!("supply h : Bool = undefined {rule} h"), PARTIAL);
    twins(
        "let no (b : Bool) : Bool = and b False
         rule |- Box: Box (first False) = Box no
         against {preserves/total} at field 0; apply undefined",
        PARTIAL,
    );
}

#[test]
fn a_claim_about_an_unknown_symbol_may_be_vacuous() {
    accepted("let u : Void = <Unknown> lemma |- Bool: True = False by split total Void: u; parts");
    twins(
        "let u : Void = {undefined/<Unknown>} rule |- Bool: True = False against total",
        "[known] a symbol has no definition",
    );
}

#[test]
fn a_witness_does_not_define_what_the_program_calls() {
    let text = "let h : Bool = False rule |- Bool: h = True against preserves";
    let missing = program(&mut written(text)).symbols.len() - 1;
    twins(
        &text.replace("let", "{let/supply}"),
        &format!("[well-formed] there is no symbol {missing}"),
    );
}

#[test]
fn an_evaluation_that_cannot_go_on_shows_nothing() {
    let stuck = "[differing] the evaluation is stuck";
    twins(
        "let square (a : Integer) (b : Integer) : Integer = <Multiply>
         rule |- Integer: 1 = square {2/4294967296} 4294967296 against preserves",
        stuck,
    );
}

#[test]
fn a_term_that_needs_its_own_value_is_undefined() {
    accepted("rule |- Bool: True = loop against preserves");
    twins(
        "let knot : Bool = {and knot True/and True True} rule |- Bool: True = knot
         against preserves",
        ALIKE,
    );
    // A term that comes up again after its evaluation has ended is no loop.
    rejected("rule |- Bool: True = and (tick True) (tick True) against preserves", ALIKE);
}

#[test]
fn only_a_lemma_that_puts_a_term_below_undefined_makes_it_hang() {
    accepted(
        "counted climb (n : Nat) : Bool = climb (S n) rule |- Bool: True = climb Z against preserves
         lemma (n : Nat) |- Bool: climb n <= undefined by unfold left; use 0 S n
         lemma |- Bool: climb Z <= undefined by use 0 Z",
    );
    let rule = "rule |- Bool: True = tick True against preserves lemma";
    let sides = "|- Bool: tick True <= undefined by";
    rejected(&format!("{rule} {sides} use 0"), "[descent] lemma 0 rests on itself");
    for lemma in [
        format!("(defined v : Void) {sides} split Void: v"),
        format!("if Bool: True = False {sides} absurd Bool: True, False; known 0 left; same"),
        "|- Bool: tick True <= True by unfold left; same".into(),
        "|- Bool: tick True is total by unfold left; parts".into(),
    ] {
        rejected(&format!("{rule} {lemma}"), ALIKE);
    }
}

#[test]
fn a_polymorphic_variable_gets_a_parametric_term() {
    twins(
        "let cast (f : (a -> a)) : (Bool -> Bool) = <Instance>
         supply h (x : {a/Bool}) : {a/Bool} = {x/False}
         rule (f : (a -> a)) |- Bool: cast f True = {False/True} against preserves h",
        "[well-typed] a term has the wrong type",
    );
}
