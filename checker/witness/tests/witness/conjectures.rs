//! The tester, on statements that are known to be true or false.

use critpair_certs::haskell::{Head, Premise, Range, Relation, Statement, Term};
use critpair_witness::Tester;

use crate::harness::{NATURALS, load, source};

const EFFORT: u32 = 200;

const LISTS: &str = "
sorted :: [Nat] -> Bool
sorted (x : y : rest) = atMost x y && sorted (y : rest)
sorted _ = True

insert :: Nat -> [Nat] -> [Nat]
insert n [] = [n]
insert n (x : xs) = if atMost n x then n : x : xs else x : insert n xs
";

/// Tests a rule's two sides. With `is_conditional`, its left side is instead the premise, and its
/// right side what follows.
#[track_caller]
fn falsifies(rule: &str, relation: Relation, range: Range, is_conditional: bool) -> bool {
    let module = load(&source(&format!("{NATURALS}{LISTS}"), rule));
    let program = module.translate(0).unwrap().general.remove(0);
    let equation = program.equations[0].clone();
    let variables = equation.variables.iter().map(|variable| (variable.1, range)).collect();
    let (of, left, right) = (equation.of, equation.left, equation.right);
    let mut statement = Statement { variables, premises: Vec::new(), relation, of, left, right };
    if is_conditional {
        let truth = program.symbols.iter().position(|symbol| symbol.name == "True").unwrap();
        let value = Term::from(Head::Symbol(truth as u32));
        let term = std::mem::replace(&mut statement.left, value.clone());
        statement.premises.push(Premise { of, term, value });
    }
    let mut tester = Tester::new(&program);
    let answer = tester.falsifies(&statement, EFFORT);
    assert_eq!(tester.falsifies(&statement, EFFORT), answer, "{rule}");
    answer
}

#[track_caller]
fn expect(relation: Relation, range: Range, holding: &[&str], failing: &[&str]) {
    for rule in holding.iter().chain(failing) {
        assert_eq!(falsifies(rule, relation, range, false), failing.contains(rule), "{rule}");
    }
}

#[test]
fn equations_on_total_values() {
    let holding = [
        "forall m n. plus m n = plus n m",
        "forall xs. reverse (reverse xs) = xs",
        "forall p xs. filter p (reverse xs) = reverse (filter p xs)",
        "forall n. spin n = undefined",
    ];
    let failing = [
        "forall xs. reverse xs = xs",
        "forall xs. take 4 xs = xs",
        "forall m n. atMost (plus m n) (S (S (S (S (S (S Z)))))) = True",
        "forall x xs. sorted (insert x xs) = sorted (take 2 xs) && sorted (drop 2 xs)",
        "forall p xs. filter p xs = takeWhile p xs",
        "forall f g xs. map (f . g) xs = map (g . f) xs",
        "forall f z xs. foldr f z xs = foldl (flip f) z xs",
        "forall n. spin n = n",
    ];
    expect(Relation::Equal, Range::Total, &holding, &failing);
}

#[test]
fn ranges_decide_what_is_undefined() {
    let (commutes, forced) = ("forall m n. plus m n = plus n m", "forall (n :: Nat). seq n Z = Z");
    expect(Relation::Equal, Range::Any, &["forall n. copy n = n"], &[commutes, forced]);
    expect(Relation::Equal, Range::Defined, &[forced], &[commutes]);
}

#[test]
fn below_has_a_direction() {
    let holding = ["forall xs. reverse (reverse xs) = xs", "forall n. spin n = n"];
    let failing = ["forall xs. id xs = reverse (reverse xs)", "forall n. copy n = spin n"];
    expect(Relation::Below, Range::Any, &holding, &failing);
}

#[test]
fn improvements_count_steps_and_uses() {
    let holding = ["forall n. copy (copy n) = copy n"];
    let failing = ["forall n. copy n = copy (copy n)", "forall b. not b = not b && not b"];
    expect(Relation::ImprovedBy, Range::Any, &holding, &failing);
}

#[test]
fn totality_needs_finite_defined_results() {
    let holding = ["forall m n. plus m n = undefined", "forall f xs. map f xs = undefined"];
    let failing = [
        "forall xs. head xs = undefined",
        "forall n. spin n = undefined",
        "forall x. repeat x = undefined",
    ];
    expect(Relation::Total, Range::Total, &holding, &failing);
    expect(Relation::Total, Range::Any, &[], &holding);
}

#[test]
fn premises_are_met() {
    let is_false = |rule| falsifies(rule, Relation::Equal, Range::Total, true);
    assert!(!is_false("forall x xs. sorted xs = sorted (insert x xs)"));
    assert!(!is_false("forall a b c. atMost a b && atMost b c = atMost a c"));
    assert!(is_false("forall a b. atMost a b = atMost b a"));
    assert!(is_false("forall xs. sorted xs = sorted (take 1 xs ++ reverse (drop 1 xs))"));
}

#[test]
fn unknown_methods_are_arbitrary_functions() {
    let holding = ["forall x y. elem x [y] = x == y"];
    expect(Relation::Equal, Range::Total, &holding, &["forall x y. max x y = min x y"]);
}
