//! Each way in which a measure is kept, lowered or lost.

use super::{accepted, rejected, twins};

const CIRCULAR: &str = "[descent] lemma 0 rests on itself";

#[test]
fn a_lemma_does_not_prove_itself() {
    for claim in ["True = False", "True <= False", "True >~ False", "undefined is total"] {
        rejected(&format!("lemma |- Bool: {claim} by use 0"), CIRCULAR);
    }
    twins(
        "lemma |- Bool: True = {True/False} by use 1
         lemma |- Bool: True = {True/False} by use 2
         lemma |- Bool: True = {True/False} by {same/use 0}",
        CIRCULAR,
    );
    twins(
        "lemma |- Bool: True = {True/False} by use 1
         lemma |- Bool: True = {True by same/False by use 1}",
        "[descent] lemma 1 rests on itself",
    );
}

#[test]
fn only_a_proper_part_is_smaller() {
    twins(
        "lemma (total n : Nat) |- Bool: finite n = {True/finite Z} by split total Nat: n; parts;
            {unfold left;/} same;
            {unfold left; use 0 #1; parts/use 0 S #1; parts; parts}",
        CIRCULAR,
    );
    // A split of a number or a function gives a new variable for the same value.
    rejected("lemma (defined n : Int) |- Int: n = 0 by split Int: n; use 0 #1", CIRCULAR);
}

#[test]
fn the_fields_of_another_term_are_not_smaller() {
    twins(
        "lemma (n : Nat) |- Unit: U = U by split Nat: {n/copy (S n)}; same; same; use 0 #1",
        CIRCULAR,
    );
}

#[test]
fn what_falls_has_to_come_back_to_its_own_place() {
    // Each appeal lowers one variable and raises the other.
    let lemma = "lemma (total a : Nat) (total b : Nat) |- Bool: True = True by
        split total Nat: a; parts; split total Nat: b; parts; same;";
    twins(
        &format!(
            "{lemma} use 0 {{Z/S Z}}, #2; parts; {{/parts;}} parts; use 0 #2, S b; parts; parts;
             parts"
        ),
        CIRCULAR,
    );
    // With the variables exchanged, it takes two appeals to come back.
    accepted(&format!("{lemma} use 0 #2, Z; parts; parts; use 0 b, #2; parts; parts"));
    rejected(&format!("{lemma} same; use 0 S b, #2; parts; parts; parts"), CIRCULAR);
}

#[test]
fn a_smaller_value_in_another_variable_is_no_descent() {
    let lemma = "lemma (a : Nat) (b : Nat) (c : Nat) |- Unit: U = U by split Nat: a; same; same;";
    twins(&format!("{lemma} use 0 {{#3, S #3/S #3, #3}}, c"), CIRCULAR);
    // What is smaller is handed on twice, and then dropped.
    twins(&format!("{lemma} use 0 {{c/Z}}, #3, b"), CIRCULAR);
}

#[test]
fn steps_prove_inequalities_only() {
    twins("lemma |- Bool: loop {<=/=} True by unfold left; use 0", CIRCULAR);
    twins("lemma |- Bool: loop {>~ True/is total} by unfold left; use 0", CIRCULAR);
    twins(
        "lemma |- Bool: {loop <= True by unfold left/True <= loop by unfold right}; use 0",
        CIRCULAR,
    );
}

#[test]
fn only_a_counted_step_at_a_needed_place_lowers_the_steps() {
    twins(
        "{counted/let} spin : Bool = spin lemma |- Bool: spin <= True by unfold left; use 0",
        CIRCULAR,
    );
    for relation in ["<=", ">~"] {
        twins(
            &format!(
                "lemma |- Bool: {{and loop True/first True loop}} {relation} False
                 by unfold left {{0/1}}; use 0"
            ),
            CIRCULAR,
        );
    }
}

#[test]
fn steps_reach_under_constructors() {
    accepted(
        "lemma (n : Nat) |- Nat: copy n <= n
         by split Nat: n; unfold left; same; unfold left; same; unfold left; parts; use 0 #1",
    );
    accepted(
        "counted up : Nat = S up let down : Nat = S down
         lemma |- Nat: up >~ down by unfold left; unfold right; parts; use 0",
    );
}

#[test]
fn what_lies_above_the_left_side_may_take_more_steps() {
    rejected(
        "lemma |- Bool: tick True <= False
         by unfold left; replace left with tick True; unfold right; same; use 0",
        CIRCULAR,
    );
    // The steps that are saved afterwards were not in the lemma's left side.
    rejected(
        "lemma |- Bool: True <= False
         by replace left with tick True; unfold right; same; unfold left; use 0",
        CIRCULAR,
    );
    twins(
        "lemma |- Bool: loop {>~/<=} True by unfold left; replace left with loop; same; use 0",
        CIRCULAR,
    );
}

#[test]
fn a_link_keeps_the_steps_on_the_left_only() {
    accepted("lemma |- Bool: loop <= True by unfold left; replace left with True; use 0; same");
    accepted("lemma |- Bool: loop <= True by unfold left; replace right with True; same; use 0");
    rejected(
        "lemma |- Bool: tick True <= False
         by unfold left; replace right with tick True; use 0; unfold right; same",
        CIRCULAR,
    );
    rejected(
        "lemma |- Bool: tick True >~ False
         by unfold left; replace right with tick True; use 0; unfold right; same",
        CIRCULAR,
    );
}

#[test]
fn a_side_condition_has_no_steps() {
    rejected(
        "lemma |- Bool: tick True <= False by unfold left; absurd Bool: True, False; both;
            replace left with tick True; unfold right; same; use 0; use 1
         lemma |- Bool: False <= True by absurd Bool: True, False; both;
            replace left with tick True; unfold right; same; use 0; use 1",
        CIRCULAR,
    );
    rejected("lemma |- Bool: loop = True by both; unfold left; use 0; backward 0", CIRCULAR);
    rejected(
        "lemma |- Bool: tick True <= undefined by unfold left; absurd Bool: True, undefined;
            replace left with tick True; unfold right; same; both; use 0; same",
        CIRCULAR,
    );
}

#[test]
fn an_equation_does_not_pass_the_steps_on() {
    rejected(
        "lemma |- Bool: tick True <= undefined by unfold left; use 1
         lemma |- Bool: True = undefined
         by replace left with tick True; unfold right; same; both; use 0; same",
        CIRCULAR,
    );
}

#[test]
fn density_keeps_no_size() {
    twins(
        "lemma (total n : Nat) |- Bool: finite n = True by split total Nat: n; parts;
            unfold left; same;
            unfold left; both; {use 0 #1; parts/dense 0 #1}; backward 0 #1; parts",
        CIRCULAR,
    );
}
