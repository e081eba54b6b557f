//! Witnesses of each kind, all checked by the kernel.

use std::time::Instant;

use critpair_certs::haskell::Property::{self, Improvement, Preserves, Reflects, Total};
use critpair_witness::{Explanation, refute, suspects};

use crate::harness::{NATURALS, load, refuted, sample, source};

#[track_caller]
fn witness(rule: &str, property: Property, effort: u32) -> Option<Explanation> {
    refuted(&load(&source(NATURALS, rule)), property, effort)
}

#[track_caller]
fn arguments(rule: &str, property: Property, effort: u32) -> Vec<String> {
    let bindings = witness(rule, property, effort).expect(rule).bindings;
    bindings.into_iter().map(|binding| binding.expression).collect()
}

#[test]
fn witnesses_are_smallest() {
    let rule = "forall xs. reverse (reverse xs) = xs";
    assert_eq!(arguments(rule, Reflects, 1), ["undefined : undefined"]);
    assert_eq!(witness(rule, Preserves, 1), None);
    assert_eq!(witness(rule, Total, 1), None);
    assert_eq!(arguments("forall n. plus n n = n", Total, 1), ["S Z"]);
    assert_eq!(arguments("forall xs. take 5 xs = xs", Total, 1), ["[0,0,0,0,0,0]"]);
}

#[test]
fn literals_come_from_the_program_and_the_bounds() {
    assert_eq!(arguments("forall n. min n (1000 :: Int) = n", Total, 1), ["1001"]);
    assert_eq!(arguments("forall (n :: Int). abs n = n", Total, 1), ["-1"]);
    assert_eq!(arguments("forall c. elem c \"xy\" = c == 'x'", Total, 1), ["'y'"]);
    let rule = "forall (n :: Int). n + 1 > n = True";
    assert_eq!(arguments(rule, Total, 30), [i64::MAX.to_string()]);
    assert_eq!(witness(&rule.replace("Int", "Integer"), Total, 30), None);
}

#[test]
fn seq_tells_undefined_from_a_lambda() {
    let rule = "forall (f :: Int -> Int). id . f = f";
    assert_eq!(witness(rule, Preserves, 1).unwrap().results, ["<function>", "undefined"]);
    assert_eq!(witness(rule, Total, 1), None);
}

#[test]
fn functions_examine_and_call_their_arguments() {
    let rule = "forall f (xs :: [Nat]). map f xs = map f (reverse xs)";
    assert!(arguments(rule, Total, 1)[0].starts_with("\\x -> case x of"));
    let rule = "forall (h :: (Nat -> Nat) -> Bool). const (h copy) () = h (plus (S Z))";
    assert!(arguments(rule, Total, 5)[0].starts_with("\\f -> let"));
}

#[test]
fn rank_two_arguments_are_parametric() {
    let build = "build :: (forall b. (a -> b -> b) -> b -> b) -> [a]\nbuild g = g (:) []\n";
    let rule = "forall k z (g :: forall b. (a -> b -> b) -> b -> b). foldr k z (build g) = g k z";
    let module = load(&source(build, rule));
    assert!(refuted(&module, Preserves, 1).unwrap().bindings[2].expression.contains("seq"));
    assert_eq!(refuted(&module, Total, 3), None);
    let wrong = load(&source(build, &rule.replace("= g k z", "= z")));
    assert_eq!(refuted(&wrong, Total, 1).unwrap().bindings[2].expression, "\\f -> f 0");
}

#[test]
fn slower_sides_are_slower_with_sharing_if_they_can_be() {
    let steps = witness("forall n. copy n = copy (copy n)", Improvement, 1).unwrap().steps.unwrap();
    assert_eq!((steps.by_name, steps.shared), ([1, 2], [1, 2]));
    let rule = "forall n. copy n = (\\m -> case m of { Z -> m; S _ -> m }) (copy n)";
    assert_eq!(witness(rule, Preserves, 1), None);
    assert_eq!(witness("forall n. copy (copy n) = copy n", Improvement, 1), None);
}

#[test]
fn a_side_that_may_hang_is_only_a_suspect() {
    let program = sample(&load(&source(NATURALS, "forall n. id (S n) = S (spin n)")));
    assert_eq!(refute(&program, Preserves, 1, None), None);
    assert_eq!(suspects(&program, Reflects, 1, None), []);
    let (witness, term, of) = suspects(&program, Preserves, 1, None).remove(0);
    assert_eq!(witness.path.len(), 1);
    let hanging = program.term(&term, of, &|_| String::new());
    assert!(hanging.starts_with("spin") && hanging.ends_with('Z'), "{hanging}");
}

#[test]
fn the_deadline_stops_any_effort() {
    let program = sample(&load(&source(NATURALS, "forall n. copy n = n")));
    assert_eq!(refute(&program, Total, u32::MAX, Some(Instant::now())), None);
}
