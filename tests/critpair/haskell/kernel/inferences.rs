//! The side conditions of the inferences that all relations share.

use super::{accepted, rejected, twins};

const DIFFER: &str = "[inference] lemma 0: the sides differ";
const NO_STEP: &str = "[inference] lemma 0: there is no step";
const GOAL_LEFT: &str = "[inference] lemma 0: a goal is left";

#[test]
fn a_proof_covers_its_goals_exactly() {
    twins("lemma |- Pair: P True True <= P True {True/False} by parts; same {; same/}", GOAL_LEFT);
    twins(
        "lemma |- Bool: True <= True by same {/; same}",
        "[well-formed] a proof has steps left over",
    );
}

#[test]
fn undefined_is_only_below_everything() {
    twins("lemma |- Bool: undefined {<=/=} True by same", DIFFER);
    twins("lemma |- Bool: {undefined <= True/True <= undefined} by same", DIFFER);
    twins("lemma |- Bool: {undefined >~ True/True >~ undefined} by same", DIFFER);
    twins("lemma |- Bool: undefined {= undefined/is total} by same", DIFFER);
}

#[test]
fn a_step_waits_for_what_it_examines() {
    twins(
        "lemma ({defined/} f : (Bool -> Bool)) |- Bool: True <= force f by unfold right; same",
        NO_STEP,
    );
    twins(
        "lemma |- Bool: True <= force {not/u} by unfold right; same
           let u : (Bool -> Bool) = undefined",
        NO_STEP,
    );
    twins(
        "let u (b : Bool) : Bool = {b/<Unknown>}
         lemma |- Bool: True <= force u by unfold right; same",
        NO_STEP,
    );
    twins(
        "let open (s : Strict) : Bool = case s of T b -> True
         lemma ({defined/} b : Bool) |- Bool: True <= open (T b) by unfold right; same",
        NO_STEP,
    );
    twins(
        "let zero (n : Int) : Bool = select n of 0 -> True | _ -> False
         lemma (defined n : Int) |- Bool: zero {1/n} <= False by unfold left; same",
        NO_STEP,
    );
}

#[test]
fn a_defined_function_may_give_undefined() {
    twins(
        "let given (b : Bool) : Bool = select b of _ -> True
         lemma (defined f : (Bool -> Bool)) |- Bool: True <= {force f/given (f True)}
         by unfold right; same",
        NO_STEP,
    );
}

#[test]
fn only_a_whole_call_is_strict_and_only_in_what_it_examines() {
    twins(
        "lemma |- Bool: and {undefined False/False undefined} = undefined by unfold left; same",
        DIFFER,
    );
    twins(
        "lemma |- {Bool/(Bool -> Bool)}: and undefined {True/} <= undefined by unfold left; same",
        NO_STEP,
    );
    twins("lemma |- {Strict: T/Nat: S} undefined <= undefined by unfold left; same", NO_STEP);
}

#[test]
fn the_first_literal_that_fits_is_taken() {
    twins(
        "let f (n : Int) : Int = select n of 0 -> 1 | 0 -> 2 | _ -> 3
         lemma |- Int: f 0 = {1/2} by unfold left; same",
        DIFFER,
    );
}

#[test]
fn a_place_lies_in_the_goal() {
    twins(
        "lemma |- Bool: not (tick True) = not True by unfold left {0/1}; same",
        "[well-formed] lemma 0: there is no argument 1",
    );
}

#[test]
fn a_fact_is_used_for_its_own_term() {
    let unfit = "[inference] lemma 0: the fact does not fit";
    let lemma = "lemma (a : Bool) (b : Bool) if Bool: tick a = True |- Bool:";
    twins(&format!("{lemma} tick {{a/b}} = True by known 0 left; same"), unfit);
    twins(&format!("{lemma} {{tick/not}} a = True by known 0 left; same"), unfit);
    twins(
        &format!("{lemma} tick a = True by known {{0/1}} left; same"),
        "[well-formed] lemma 0: there is no fact 1",
    );
    twins(
        "lemma (f : (Bool -> Bool)) if {(Bool -> Bool): f/Bool: f True} = undefined
         |- Bool: {f True/force f} = undefined by {known 0 left/known 0 left 0; unfold left}; same",
        unfit,
    );
}

#[test]
fn a_replacement_goes_up_on_the_left_and_down_on_the_right() {
    accepted("lemma |- Nat: S undefined <= S Z by replace left 0 with Z; same; same");
    accepted("lemma |- Nat: S undefined <= S Z by replace right 0 with undefined; same; same");
    for relation in ["<=", ">~", "="] {
        let lemma = format!("lemma |- Nat: S Z {relation} S undefined by");
        rejected(&format!("{lemma} replace left 0 with undefined; same; same"), DIFFER);
        rejected(&format!("{lemma} replace right 0 with Z; same; same"), DIFFER);
    }
    twins(
        "lemma |- Bool: {True/undefined} is total by replace left with True; same; parts",
        DIFFER,
    );
}

#[test]
fn parts_need_one_head() {
    let heads = "[inference] lemma 0: the heads differ";
    twins("lemma (b : Bool) |- Bool: not b <= {not/tick} b by parts; same", heads);
    twins("lemma |- Int: 1 <= {1/2} by parts", heads);
    twins("lemma (a : Bool) (b : Bool) |- Bool: a <= {a/b} by parts", heads);
}

#[test]
fn functions_are_compared_by_results_only_if_both_are_defined() {
    let functions = "[inference] lemma 0: the sides may be no functions";
    let lemma = "let eta (f : (Bool -> Bool)) (b : Bool) : Bool = f b
                 lemma ({defined/} f : (Bool -> Bool)) |- (Bool -> Bool):";
    twins(&format!("{lemma} eta f <= f by apply; unfold left; same"), functions);
    twins(&format!("{lemma} f = eta f by apply; unfold right; same"), functions);
    rejected("lemma |- Bool: True <= False by apply; same", functions);
}

#[test]
fn the_new_argument_may_be_undefined() {
    twins(
        "let no (b : Bool) : Bool = case b of False -> False | True -> False
         lemma |- (Bool -> Bool): {no <= first False/first False <= no}
         by apply; split Bool: #0; {unfold left; same;/}
            unfold left; unfold right; same; unfold left; unfold right; same",
        DIFFER,
    );
}

#[test]
fn both_ways_needs_both_and_an_equation() {
    twins("lemma |- Bool: undefined = {undefined/True} by both; same; same", DIFFER);
    twins(
        "lemma |- Bool: undefined {= undefined/is total} by both; same; same",
        "[inference] lemma 0: the goal is no equation",
    );
}

#[test]
fn a_split_leaves_every_case() {
    let step = "unfold right; same";
    twins(
        &format!(
            "lemma ({{defined/}} b : Bool) |- Bool: False <= and b False
             by split Bool: b; {step}; {step}"
        ),
        DIFFER,
    );
    twins(
        &format!(
            "lemma (defined b : Bool) |- Bool: False <= and b {{False/True}}
             by split Bool: b; {step} {{; {step}/}}"
        ),
        GOAL_LEFT,
    );
    twins("lemma ({defined/} v : Void) |- Bool: True = False by split Void: v", GOAL_LEFT);
    twins(
        "lemma (defined v : Void) (defined f : (Unit -> Void)) |- Bool: True = False
         by split Void: {v/f U}",
        GOAL_LEFT,
    );
}

#[test]
fn only_a_strict_field_is_defined() {
    twins(
        "data Lazy = L {!/} Void
         lemma (defined x : Lazy) |- Bool: True = False by split Lazy: x; split Void: #1",
        GOAL_LEFT,
    );
}

#[test]
fn a_split_reaches_the_facts() {
    twins(
        "lemma (defined b : Bool) if Bool: {not/tick} b = True |- Bool: b = False
         by split Bool: b; same;
            absurd Bool: False, True; replace left with not True; unfold right; same;
            known 0 left; same",
        "[inference] lemma 0: the fact does not fit",
    );
}

#[test]
fn only_different_values_are_absurd() {
    let equal = "[inference] lemma 0: the values may be equal";
    let lemma = "lemma (defined b : Bool) |- Bool: True = False by absurd";
    rejected(&format!("{lemma} Bool: True, True; same"), equal);
    rejected(&format!("{lemma} Int: 1, 1; same"), equal);
    rejected(&format!("{lemma} Bool: b, b; same"), equal);
    rejected(&format!("{lemma} Bool: undefined, undefined; same"), equal);
    rejected(&format!("{lemma} Bool: not False, True; unfold left; same"), equal);
    rejected(&format!("{lemma} Strict: T undefined, undefined; unfold left; same"), equal);
    rejected(&format!("{lemma} Strict: undefined, T undefined; unfold right; same"), equal);
    twins(
        "lemma ({defined/} b : Bool) if Bool: b = undefined |- Bool: True = False
         by absurd Bool: b, undefined; known 0 left; same",
        equal,
    );
    // The values have to be equal. That one is below the other is no contradiction.
    rejected(&format!("{lemma} Bool: undefined, True; same"), DIFFER);
}

#[test]
fn a_lemma_gives_its_own_relation_or_a_weaker_one() {
    let kind = "[inference] lemma 1: the lemma is of another kind";
    let below = "lemma |- Bool: undefined <= True by same lemma |- Bool:";
    twins(&format!("{below} undefined {{<=/=}} True by use 0"), kind);
    twins(&format!("{below} {{undefined <= True by use/True <= undefined by backward}} 0"), kind);
    let equal = "lemma |- Bool: tick True = True by unfold left; same lemma |- Bool:";
    twins(&format!("{equal} True {{<=/>~}} tick True by backward 0"), kind);
    twins(
        "lemma |- Bool: True <= tick True by unfold right; same
           lemma |- Bool: True {<=/>~} tick True by use 0",
        kind,
    );
    twins(
        "lemma |- Bool: tick True >~ True by unfold left; same
           lemma |- Bool: {tick True >~ True by use/True >~ tick True by backward} 0",
        kind,
    );
    twins(
        "lemma |- Bool: undefined = undefined by same
           lemma |- Bool: undefined {= undefined/is total} by use 0",
        kind,
    );
}

#[test]
fn the_goal_is_an_instance_of_the_lemma() {
    let first = "lemma (b : Bool) |- Bool: tick b = b by unfold left; same";
    let instance = "[inference] lemma 1: the goal is no instance of the lemma";
    twins(&format!("{first} lemma |- Bool: tick True = {{True/False}} by use 0 True"), instance);
    twins(&format!("{first} lemma |- Bool: {{tick/not}} True = True by use 0 True"), instance);
    twins(
        &format!("{first} lemma |- Bool: tick True = True by use {{0/7}} True"),
        "[well-formed] lemma 1: there is no lemma 7",
    );
}

#[test]
fn each_variable_of_a_lemma_gets_a_term_in_its_range() {
    let vacuous = "lemma (defined v : Void) |- Bool: True = False by split Void: v";
    let goal = "|- Bool: True = False by use 0";
    twins(
        &format!("{vacuous} lemma ({{defined/}} v : Void) {goal} v"),
        "[inference] lemma 1: a term may be undefined",
    );
    twins(
        &format!("{vacuous} lemma {{(defined v : Void)/}} {goal} {{v/}}"),
        "[inference] lemma 1: the lemma is of another kind",
    );
    twins(
        &format!(
            "{} lemma ({{total/}} v : Void) {goal} v; parts",
            vacuous.replace("defined", "total")
        ),
        "[inference] lemma 1: the head may not be total",
    );
}

#[test]
fn the_premises_of_a_lemma_are_left_to_prove() {
    twins(
        "lemma (b : Bool) if Bool: b = True |- Bool: b = True by known 0 left; same
         lemma |- Bool: {True/undefined} = True by use 0 {True/undefined}; same",
        "[inference] lemma 1: the sides differ",
    );
}

#[test]
fn a_premise_is_flat() {
    for (of, value) in [("Nat", "n"), ("Nat", "S n"), ("Nat", "infinity"), ("(Nat -> Nat)", "S")] {
        twins(
            &format!(
                "let infinity : Nat = S infinity
                 lemma (n : Nat) (x : {of}) if {of}: x = {{undefined/{value}}} |- Nat: Z = Z
                 by same"
            ),
            "[admissible] a premise is not flat",
        );
    }
}
