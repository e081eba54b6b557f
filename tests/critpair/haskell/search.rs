//! Each way of proving or refuting, on a rule that needs it.

use crate::harness::Scratch;

const DEFINITIONS: &str = "
module M where
import Data.List (insert)
data Nat = Z | S Nat
data Rose a = Rose a [Rose a]
data Strict = Strict !Int !Int
data Stream a = Cons a (Stream a)
newtype Loop = Loop (Loop -> Bool)
copy Z = Z
copy (S n) = S (copy n)
plus Z n = n
plus (S m) n = S (plus m n)
minus (S m) (S n) = minus m n
minus m _ = m
leq Z _ = True
leq _ Z = False
leq (S m) (S n) = leq m n
isEven Z = True
isEven (S n) = isOdd n
isOdd Z = False
isOdd (S n) = isEven n
spin :: Nat -> a
spin n = spin (S n)
roses f (Rose x ts) = Rose (f x) (map (roses f) ts)
turn (Strict a b) = Strict b a
first (Cons x _) = x
ordered :: [Int] -> Bool
ordered (x : y : r) = x <= y && ordered (y : r)
ordered _ = True
grow n = if n <= 0 then Rose () [] else Rose () [grow (n - 1), grow (n - 1)]
doubled :: Int -> Int
doubled n = if n <= 0 then 1 else doubled (n - 1) + doubled (n - 1)
self l@(Loop f) = f l
";

/// The verdicts on `preserves`, `reflects`, `total` and `improvement`, by their first letters.
/// A `_` stands for a true claim that may stay unknown.
#[track_caller]
fn decides(rule: &str, expected: &str) {
    let scratch = Scratch::new();
    scratch.write("M.hs", format!("{DEFINITIONS}{{-# RULES \"r\" {rule} #-}}\n"));
    let claims = ["preserves", "reflects", "total", "improvement"].into_iter();
    for (claim, letter) in claims.zip(expected.chars()).filter(|pair| pair.1 != '_') {
        let outcome =
            scratch.run(&["check", "M.hs", "--json", "--timeout", "120", "--claim", claim]);
        assert!(outcome.fields("verdict")[0].starts_with(letter), "{}", outcome.out);
    }
}

#[test]
fn induction_on_data() {
    decides("forall n. copy (copy n) = n", "pppp");
    decides("forall f g t. roses f (roses g t) = roses (f . g) t", "pppp");
    decides("forall n. isEven (S (S n)) = isEven n", "pppp");
}

#[test]
fn induction_on_steps_needs_no_termination() {
    decides("forall f x. map f (repeat x) = repeat (f x)", "pppp");
    decides("forall n x. take n (repeat x) = replicate n x", "ppp_");
    decides("forall x. cycle [x] = repeat x", "pppp");
    decides("forall n. copy (spin n) = spin Z", "pppp");
}

#[test]
fn lemmas_come_from_generalising_and_from_exploring() {
    decides("forall m n. leq n (plus m n) = True", "prpp");
    decides("forall m n. minus (plus m n) n = m", "prp_");
    decides("forall p xs. filter p (reverse xs) = reverse (filter p xs)", "rppr");
}

#[test]
fn numbers_are_an_ordered_ring() {
    decides("forall (x :: Int). x * 2 = x + x", "ppp_");
    decides("forall (x :: Int). fromIntegral x = x", "ppp_");
    decides("forall (x :: Integer). toInteger (fromInteger x :: Int) = x", "uuu_");
    decides("forall (x :: Int). x * 0 = 0", "prpp");
    decides("forall (xs :: [Int]). ordered (foldr insert [] xs) = True", "prpp");
    decides("forall (x :: Int). x < x + 1 = True", "rrrr");
}

#[test]
fn strict_fields_are_defined() {
    decides("forall p. turn (turn p) = p", "pppp");
    decides("forall (p :: (a, b)). uncurry (,) p = p", "rppr");
}

#[test]
fn seq_tells_a_function_from_undefined() {
    decides("forall f. id . f = f", "rppr");
}

#[test]
fn undefined_equals_undefined_but_is_no_total_argument() {
    decides("forall (xs :: [Int]). head xs = xs !! 0", "ppp_");
    decides("forall (xs :: [Int]). take (head xs) [] = ([] :: [Int])", "prrp");
}

#[test]
fn a_hang_refutes_only_once_it_is_proved() {
    decides("forall n. const Z (n :: Nat) = spin n", "rprr");
}

#[test]
fn an_equal_rule_may_cost_steps() {
    decides("forall n. id n = copy n", "pppr");
}

#[test]
fn density_needs_total_values() {
    // No stream is finite, so this holds of all total ones.
    decides("forall s. first s = True", "rr_r");
    decides("forall l. self l = True", "rrur");
}

#[test]
fn a_huge_value_or_run_is_given_up() {
    decides("grow (40 :: Int) = grow (39 + 1)", "u___");
    decides("doubled (40 :: Int) = 1099511627776", "u___");
}

#[test]
fn no_law_of_a_class_is_assumed() {
    decides("forall x xs ys. elem x (xs ++ ys) = elem x xs || elem x ys", "ppp_");
    decides("forall x y. x == y = y == x", "__u_");
}
