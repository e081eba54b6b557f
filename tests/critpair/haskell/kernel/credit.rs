//! Goals about improvement, where the right side may not take a step that the left does not.

use super::{accepted, twins};

const UNPAID: &str = "[credit] lemma 0: a step is not paid for";
const NO_CONDITIONS: &str = "an improvement has no conditions";

#[test]
fn each_step_on_the_right_spends_one_from_the_left() {
    twins(
        "lemma (b : Bool) |- Bool: {tick/first b} b >~ tick b by unfold left; unfold right; same",
        UNPAID,
    );
    twins(
        "lemma (b : Bool) |- Bool: tick {(tick b)/b} >~ tick (tick b)
         by unfold left; {unfold left;/} unfold right; unfold right; same",
        UNPAID,
    );
    accepted("lemma (b : Bool) |- Bool: b >~ first b b by unfold right; same");
}

#[test]
fn a_step_that_may_not_be_taken_earns_nothing() {
    twins(
        "lemma (b : Bool)
         |- Bool: {and (tick True) b/first (and True b) (tick b)} >~ tick (and True b)
         by unfold left {0/1}; {/unfold left;} unfold right; same",
        UNPAID,
    );
    twins(
        "lemma |- Bool: and {(tick False) True/False (tick True)} >~ tick False
         by unfold left {0/1}; unfold left; unfold right; same",
        UNPAID,
    );
    // A partial application examines nothing yet.
    twins(
        "counted made : (Bool -> Bool) = and True
         lemma |- (Bool -> Bool): {made/and (tick True)} >~ made
         by unfold left {/0}; unfold right; same",
        UNPAID,
    );
    // The inner step is needed by its parent, which is not needed itself.
    twins(
        "lemma (b : Bool)
         |- Bool: {not/first (not b)} (not (tick b)) >~ tick {(not (not b))/(not b)}
         by unfold left {0/1} 0; {/unfold left;} unfold right; same",
        UNPAID,
    );
}

#[test]
fn a_step_that_may_be_taken_twice_cannot_be_paid_for() {
    twins(
        "let twice (b : Bool) : Bool = and b b
         lemma (b : Bool) |- Bool: tick ({not/twice} b) >~ {not/twice} (tick b)
         by unfold left; unfold right 0; same",
        UNPAID,
    );
    twins(
        "data Lazy = L {!/} Bool
         lemma |- Lazy: L (tick True) >~ L (tick True) by unfold left 0; unfold right 0; same",
        UNPAID,
    );
}

#[test]
fn credit_does_not_pass_to_arguments_or_results() {
    twins(
        "counted wrap (b : Bool) : Pair = P b True
         lemma (b : Bool) |- Pair: wrap {(tick b)/b} >~ P (tick b) True
         by unfold left; parts; {unfold left;/} unfold right; same; same",
        UNPAID,
    );
    twins(
        "counted made : (Bool -> Bool) = {tick/and True}
         lemma |- (Bool -> Bool): made >~ tick
         by unfold left; apply; unfold left; unfold right; same",
        UNPAID,
    );
}

#[test]
fn credit_is_not_spent_both_in_a_link_and_after_it() {
    twins(
        "lemma (b : Bool) |- Bool: tick {(tick b)/b} >~ tick (tick b)
         by unfold left; replace left with tick b; {unfold left;/} unfold right; same;
         unfold right; same",
        UNPAID,
    );
}

#[test]
fn the_evaluation_of_a_variable_is_paid_for_each_time() {
    // On the right, `and b b` evaluates `b` twice if it is true.
    twins(
        "lemma (b : Bool) |- Bool: and b {b/True} >~ and b b by split Bool: b;
            known 0 left 0; unfold left; same;
            known 0 left 0; known 0 right 0; unfold left; unfold right; same;
            known 0 left 0; known 0 right 0; unfold left; unfold right;
            {known 0 left;/} known 0 right; same",
        UNPAID,
    );
}

#[test]
fn one_cost_does_not_pay_for_another() {
    twins(
        "let after (u : Unit) (b : Bool) : Bool = case u of U -> b
         lemma (u : Unit) |- Bool: after u {(tick True)/True} >~ tick True by split Unit: u;
            known 0 left 0; unfold left; same;
            known 0 left 0; unfold left; {unfold left;/} unfold right; same",
        UNPAID,
    );
    twins(
        "lemma (a : Bool) (b : Bool) if Bool: a = True if Bool: b = True |- Bool: {b/a} >~ b
         by known {1/0} left; known 1 right; same",
        UNPAID,
    );
}

#[test]
fn an_improvement_leaves_no_goal_that_ignores_steps() {
    twins(
        "lemma |- Unit: U {<=/>~} U by split total Unit: U; parts; same",
        &format!("[inference] lemma 0: {NO_CONDITIONS}"),
    );
    twins(
        "lemma (b : Bool) if Bool: b = True |- Bool: True {<=/>~} True by same
         lemma |- Bool: True {<=/>~} True by use 0 True; same",
        &format!("[inference] lemma 1: {NO_CONDITIONS}"),
    );
    twins(
        "lemma (b : Int) |- Int: mul 2 b {<=/>~} add b b by arithmetic",
        "[inference] lemma 0: the sides are no numbers",
    );
    twins(
        "lemma (a : Int) (b : Int) if Bool: eq a b = True |- Int: a {<=/>~} b by order",
        "[decisive] lemma 0: the order of numbers leaves it open",
    );
}

#[test]
fn only_a_constant_takes_no_steps() {
    let steps = "[inference] lemma 0: the right side may take steps";
    twins("lemma |- Bool: True >~ {True/tick True} by constant; {/unfold right;} same", steps);
    twins("lemma |- Nat: S Z >~ S {Z/(copy Z)} by constant; {/unfold right 0;} same", steps);
    twins("lemma (b : Bool) |- Bool: {True/b} >~ {True/b} by constant; same", steps);
    twins("lemma |- Bool: undefined {>~/=} True by constant; same", steps);
    twins(
        "lemma |- Bool: True >~ {True/False} by constant; same",
        "[inference] lemma 0: the sides differ",
    );
}
