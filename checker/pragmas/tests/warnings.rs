//! Warnings about modules that the front end has read.

use std::path::Path;
use std::time::{Duration, Instant};

use critpair_haskell::Module;
use critpair_pragmas::{Warning, warnings};

const DEFINITIONS: &str = "
{-# LANGUAGE RankNTypes #-}
module Rules where
import GHC.Exts (build)
data N = Z | S N
nothing :: (a -> b -> b) -> b -> b
nothing _ z = z
f, g, h :: N -> N
f n = S n
g n = S (S n)
h n = S (g n)
both, other :: N -> N -> N
both m _ = S m
other _ n = S n
twice :: (N -> N) -> N
twice k = k (k Z)
same, alike :: a -> a
same x = x `seq` x
alike x = same x
";

/// The warnings, and how long the search for them took.
fn in_module(source: &str) -> (Vec<Warning>, Duration) {
    let read = || {
        let module = Module::load(Path::new("Rules.hs"), source.as_bytes()).unwrap();
        let translate = |rule| module.translate(rule).unwrap().general.remove(0);
        let programs: Vec<_> = (0..module.rules().len()).map(translate).collect();
        let start = Instant::now();
        (warnings(&Vec::from_iter(module.rules().iter().zip(&programs))), start.elapsed())
    };
    let builder = std::thread::Builder::new().stack_size(critpair_engine::STACK_BYTES);
    std::thread::scope(|scope| builder.spawn_scoped(scope, read).unwrap().join().unwrap())
}

/// The warnings about rules that are named by their numbers.
fn about(rules: &[&str]) -> Vec<Warning> {
    let pragma = |(at, rule)| format!("{{-# RULES \"{at}\" {rule} #-}}\n");
    in_module(&(DEFINITIONS.to_owned() + &rules.iter().enumerate().map(pragma).collect::<String>()))
        .0
}

#[track_caller]
fn expect(rules: &[&str], expected: &[&str]) {
    let found = about(rules);
    let summary = |warning: &Warning| format!("{} {:?}", warning.kind.name(), warning.rules);
    assert_eq!(Vec::from_iter(found.iter().map(summary)), expected, "{found:#?}");
}

#[track_caller]
fn message(rules: &[&str]) -> String {
    let [warning] = <[Warning; 1]>::try_from(about(rules)).unwrap();
    warning.message
}

#[test]
fn a_rule_whose_right_side_has_an_instance_of_its_left_loops() {
    assert_eq!(
        message(&["forall m n. both m n = both n m"]),
        r#"the rule "0" can fire for ever: `both m n` becomes `both n m`, where "0" matches again"#
    );
    expect(&["forall n. f n = g (f (S n))"], &["loop [0]"]);
    expect(&["forall n. f (S n) = g (f n)"], &[]);
    expect(&["forall a b c. both (both a b) c = both a (both b c)"], &[]);
}

#[test]
fn rules_loop_together() {
    assert_eq!(
        message(&["forall x. f x = g x", "forall y. h y = y", "forall y. g y = f y"]),
        "the rules \"0\" and \"2\" can fire for ever: `f x` becomes `g x` by \"0\", then `f x` by \
         \"2\", where \"0\" matches again"
    );
    expect(&["forall x. f (S x) = g x", "forall x. g (S x) = f x"], &[]);
}

#[test]
fn a_rule_that_loops_alone_takes_the_blame_alone() {
    let rules =
        ["forall a b c. both (both a b) c = both a (both b c)", "forall a b. both a b = both b a"];
    expect(&rules, &["loop [1]"]);
}

#[test]
fn a_loop_may_need_more_than_any_one_left_side() {
    let text = message(&["forall y. both Z y = other Z y", "forall x. other x Z = both x Z"]);
    assert!(text.contains("`both Z Z` becomes `other Z Z`"), "{text}");
    expect(&["forall y. both Z y = other Z y", "forall x y. other (S x) y = both Z y"], &[]);
}

#[test]
fn only_rules_of_a_common_phase_meet() {
    let pair = |one: &str, other: &str| {
        about(&[&format!("{one} forall x. f x = g x"), &format!("{other} forall x. g x = f x")])
    };
    assert_eq!(pair("[~1]", "[1]"), []);
    assert_eq!(pair("[~]", ""), []);
    assert_eq!(pair("[0]", "[~0]"), []);
    assert!(pair("[~1]", "[2]")[0].message.contains("for ever in phase 2"));
    assert!(pair("[1]", "[2]")[0].message.contains("for ever in phase 0"));
    expect(&["[~1] forall x. f (g x) = x", "[1] forall x. g (h x) = x"], &[]);
    expect(&["[~1] forall x. f (g x) = x", "[2] forall x. g (h x) = x"], &["order [0, 1]"]);
}

#[test]
fn a_lambda_or_a_case_hides_no_loop() {
    let text = message(&["forall x. f x = twice (\\y -> f (both x y))"]);
    assert!(text.contains("`twice (\\v1 -> f (both x v1))`"), "{text}");
    let text = message(&["forall x. f x = case x of { Z -> Z; S n -> f n }"]);
    assert!(text.contains("`case x of { Z -> Z; S v1 -> f v1 }`"), "{text}");
    expect(
        &[
            "forall x. f x = twice (\\y -> both y x)",
            "forall k. twice k = k Z",
            "forall x. both Z x = f x",
        ],
        &["loop [0, 1, 2]"],
    );
}

#[test]
fn types_keep_rules_apart() {
    expect(&["forall (x :: N). same x = alike x", "forall (x :: Bool). alike x = same x"], &[]);
    expect(
        &["forall (x :: [a]). same x = alike x", "forall x. alike x = same x"],
        &["loop [0, 1]"],
    );
    expect(&["forall (x :: Maybe a). same x = x", "forall (x :: [a]). same x = alike x"], &[]);
    expect(
        &["forall (x :: (N, a)). same x = x", "forall (x :: (a, Bool)). same x = alike x"],
        &["order [0, 1]"],
    );
    expect(&["forall (x :: Int). x + 0 = x", "forall (x :: Integer). x + 0 = 1 * x"], &[]);
}

#[test]
fn an_alias_is_not_its_definition() {
    expect(&["forall k (xs :: [a]). fmap k xs = map k xs"], &[]);
}

#[test]
fn an_overlap_that_stays_apart_is_shown() {
    assert_eq!(
        message(&["forall x. f (g x) = x", "forall x. g (h x) = both x x"]),
        "the order of the rules \"0\" and \"1\" changes the result: `f (g (h x))` becomes `h x` if \
         \"0\" fires first, and `f (both x x)` if \"1\" does"
    );
    expect(&["forall y. both Z y = y", "forall x. both x Z = S x"], &["order [0, 1]"]);
    expect(&["forall x. f (g x) = x", "forall x. f (h x) = Z"], &[]);
}

#[test]
fn an_overlap_that_comes_together_is_not() {
    expect(&["forall y. both Z y = y", "forall x. both x Z = x"], &[]);
    let [outer, inner] = ["[~1] forall x. f (g x) = x", "[~1] forall x. g (h x) = both x x"];
    expect(&[outer, inner, "forall x. f (both x x) = h x"], &[]);
    expect(&[outer, inner, "[0] forall x. f (both x x) = h x"], &[]);
    expect(&[outer, inner, "[~] forall x. f (both x x) = h x"], &["order [0, 1]"]);
}

#[test]
fn lambdas_and_combinators_compare_by_what_they_do() {
    let fusion = "forall k j xs. map k (map j xs) = map (k . j) xs";
    expect(&[fusion], &[]);
    expect(&[fusion, "forall xs. map id xs = xs"], &[]);
    expect(&[fusion, "forall k j xs. map k (map j xs) = map (\\x -> k (j x)) xs"], &[]);
    let lambda = "forall x. f x = twice (\\y -> both x y)";
    expect(&[lambda, "forall x. f x = twice (\\y -> both y x)"], &["order [0, 1]"]);
}

#[test]
fn a_polymorphic_variable_is_one_variable() {
    let fusion = "forall k z (p :: forall b. (a -> b -> b) -> b -> b). foldr k z (build p) = p k z";
    expect(&[fusion, "forall k z. foldr k z (build nothing) = nothing k z"], &[]);
    let text = message(&[fusion, "forall xs. foldr (:) [] xs = xs"]);
    assert!(text.contains("becomes `p (:) []`") && text.contains("and `build p`"), "{text}");
}

#[test]
fn a_thousand_rules_are_quick() {
    let link = |at| {
        let next = (at + 1) % 500;
        format!(
            "f{at}, g{at} :: [a] -> [a]\nf{at} xs = reverse xs\ng{at} xs = reverse xs\n\
             {{-# RULES \"f{at}\" forall xs. f{at} xs = f{next} xs #-}}\n\
             {{-# RULES \"g{at}\" forall xs. init (tail xs) = g{at} xs #-}}\n"
        )
    };
    let (found, time) = in_module(&(0..500).map(link).collect::<String>());
    assert_eq!((found[0].kind.name(), found[0].rules.len()), ("loop", 500));
    assert!(found.iter().all(|warning| warning.message.len() < 1000));
    assert!(found.len() > 500 && time < Duration::from_secs(20), "{} in {time:?}", found.len());
    println!("{time:?}");
}
