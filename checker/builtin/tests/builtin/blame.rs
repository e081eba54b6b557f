//! The places that are named for a hole.

use std::path::Path;

use critpair_oracle::Site;

use crate::harness::with_evaluator;
use crate::notation::call;

/// Each case is a call, a path into its result, and the sites.
#[track_caller]
fn assert_blames(text: &str, cases: &[(&str, &[usize], &[&str])]) {
    let show = |Site { file, line, column, construct, text }: &Site| {
        assert_eq!(file, Path::new("M.hs"));
        format!("{line}:{column} {construct:?} {text}")
    };
    with_evaluator(text, |plan, evaluator| {
        let found = cases.iter().map(|&(written, path, _)| {
            let (term, of) = call(plan, written);
            (written, evaluator.blame(&term, of, path).iter().map(show).collect::<Vec<_>>())
        });
        let wanted = cases.iter().map(|case| (case.0, case.2.iter().map(|&s| s.into()).collect()));
        assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
    });
}

#[test]
fn patterns_are_named_outermost_first_and_once() {
    let text = "module M where
split :: [(a, b)] -> ([a], [b])
split = foldr add ([], [])
  where add (x, y) (xs, ys) = (x : xs, y : ys)
prefixes :: [a] -> [[a]]
prefixes [] = [[]]
prefixes (x : xs) = [] : map (x :) (prefixes xs)
second :: [a] -> a
second (_ : y : _) = y
";
    assert_blames(
        text,
        &[
            ("split ((0, 0) : _)", &[], &["4:20 Pattern (xs, ys)", "3:9 Call foldr"]),
            ("split ((0, 0) : (1, 1) : _)", &[], &["4:20 Pattern (xs, ys)", "3:9 Call foldr"]),
            ("split (_ : [])", &[], &["4:13 Pattern (x, y)"]),
            ("prefixes _", &[], &["6:10 Pattern []"]),
            ("prefixes (0 : _)", &[1], &["7:26 Call map", "6:10 Pattern []"]),
            ("second (0 : _)", &[], &["9:13 Pattern y : _"]),
        ],
    );
}

#[test]
fn literals_and_conditions_are_named() {
    let text = "module M where
isZero :: Int -> Bool
isZero 0 = True
isZero _ = False
spaced :: [Int] -> [Int]
spaced (x : xs) | null xs = [x]
                | otherwise = x : 0 : spaced xs
pick b = if not  -- on two lines
              b then Just 'a' else Just 'b'
kept :: [Bool] -> [Bool]
kept xs = [x | x <- xs, x]
";
    assert_blames(
        text,
        &[
            ("isZero _", &[], &["3:8 Pattern 0"]),
            ("spaced (0 : _)", &[], &["6:19 Condition null xs", "6:19 Call null"]),
            ("pick _", &[], &["8:13 Condition not b", "8:13 Call not"]),
            ("kept (_ : [])", &[], &["11:25 Condition x"]),
            ("kept _", &[], &["11:16 Call x <- xs"]),
        ],
    );
}

#[test]
fn bangs_seq_and_strict_fields_are_named() {
    let text = "{-# LANGUAGE BangPatterns #-}
module M where
data Box = Box Int !Int
banged !x = Just x
bound x = let !y = x in Just y
forced x = x `seq` Just x
applied x = Just $! x
boxed x = Box 0 x
";
    assert_blames(
        text,
        &[
            ("banged _", &[], &["4:8 Bang !x"]),
            ("bound _", &[], &["5:15 Bang !y"]),
            ("forced _", &[], &["6:15 Seq seq"]),
            ("applied _", &[], &["7:18 Seq $!"]),
            ("boxed _", &[], &["8:11 StrictField Box"]),
        ],
    );
}

#[test]
fn code_that_the_user_did_not_write_is_named_by_its_use() {
    let text = "module M where
data Point = Point { across :: Int, up :: Int } deriving Eq
backwards :: [a] -> [a]
backwards = reverse
both :: [Int] -> [Int] -> ([Int], [Int])
both xs ys = (map (+ 1) xs, map (+ 1) ys)
height p = up p
same :: Point -> Bool
same p = p == p
";
    assert_blames(
        text,
        &[
            ("backwards (0 : _)", &[], &["4:13 Call reverse"]),
            ("both _ _", &[0], &["6:15 Call map"]),
            ("both [] (0 : _)", &[1, 1], &["6:29 Call map"]),
            ("both (_ : []) []", &[0, 0], &["6:20 Call +"]),
            ("height _", &[], &["7:12 Call up"]),
            ("same (Point _ 0)", &[], &["9:12 Call =="]),
        ],
    );
}

#[test]
fn lazy_patterns_and_newtypes_are_named_only_when_they_evaluate() {
    let text = "module M where
newtype Wrap = Wrap (Maybe Int)
swapped pair = (b, a) where (a, b) = pair
unwrapped (Wrap (Just n)) = n
passed (Wrap m) = Wrap m
";
    assert_blames(
        text,
        &[
            ("swapped _", &[0], &["3:29 Pattern (a, b)"]),
            ("unwrapped _", &[], &["4:17 Pattern (Just n)"]),
            ("passed _", &[], &[]),
        ],
    );
}

#[test]
fn nothing_is_named_where_no_hole_is_entered() {
    let text = "module M where
first :: [Int] -> Maybe Int
first xs = case head xs of 0 -> Nothing; n -> Just n
count :: Int -> Bool
count n = case count (n + 1) of True -> False
";
    assert_blames(
        text,
        &[
            ("first (1 : _)", &[], &[]),
            ("first []", &[], &[]),
            ("first (0 : _)", &[3], &[]),
            ("count 0", &[], &[]),
        ],
    );
}

#[test]
fn polymorphic_arguments_and_own_instances_keep_their_places() {
    let text = "{-# LANGUAGE RankNTypes #-}
module M (listed, sized) where
make :: (forall b. (a -> b -> b) -> b -> b) -> [a]
make g = g (:) []
listed b = make (\\c n -> if b then c b n else n)
class Sized a where size :: a -> Int
instance Sized Bool where size True = 1; size False = 1
sized b = size (b :: Bool)
";
    assert_blames(
        text,
        &[("listed _", &[], &["5:29 Condition b"]), ("sized _", &[], &["7:32 Pattern True"])],
    );
}
