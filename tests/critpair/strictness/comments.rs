//! `critpair:` comments.

use super::{examples, strict};
use crate::harness::{Outcome, Scratch};

const PAIRS: &str = "pairs :: [(a, b)] -> ([a], [b])\n\
                     pairs = foldr (\\(a, b) (as, bs) -> (a : as, b : bs)) ([], [])\n";
const BAG: &str = "module M (Bag, none, add, twice, items, sorted, front) where\n\
                   data Bag = Bag [Int] Int\n\
                   none = Bag [] 0\n\
                   add x (Bag xs n) = Bag (x : xs) n\n\
                   twice x = add x (add x none)\n\
                   items (Bag xs _) = xs\n\
                   sorted (Bag xs _) = filter (> 0) xs\n\
                   front (Bag xs _) ys = ys `seq` (xs ++ ys)\n";

fn run(text: &str, function: &str) -> Outcome {
    let scratch = Scratch::new();
    scratch.write("M.hs", text);
    scratch.run(&["strict", "M.hs", function])
}

#[test]
fn a_pattern_excludes_just_its_class() {
    let inputs = |comments: &str| {
        let scratch = Scratch::new();
        scratch.write("M.hs", format!("{comments}\n{PAIRS}"));
        let record = strict(&scratch.path("M.hs"), &[]).remove(0);
        let all = examples(&record, "too-strict");
        all.iter().map(|[input, ..]| input.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(inputs("")[0], "undefined");
    assert_eq!(inputs("-- critpair: allow pairs undefined")[0], "((0, 0) : undefined)");
    let proposals = inputs("{- critpair: allow pairs _ = (undefined, _) -}");
    assert_eq!(proposals[0], "((0, 0) : undefined)");
    let tails = inputs("-- | critpair: allow pairs (_ ++ undefined) -- any partial spine");
    assert!(!tails.is_empty() && tails.iter().all(|input| input.starts_with('[')), "{tails:?}");
    let both = "-- critpair: allow pairs (_ ++ ⊥)\n-- critpair: allow pairs (_ ++ undefined : _)";
    assert_eq!(inputs(both), [""; 0]);
}

#[test]
fn what_is_allowed_is_counted_and_an_idle_comment_is_named() {
    run(&format!("-- critpair: allow pairs\n{PAIRS}"), "pairs")
        .expect(0, &["pairs: no-gap", "allowed by a comment"]);
    run(&format!("\n-- critpair: allow pairs (Just 'x')\n{PAIRS}"), "pairs")
        .expect(1, &["M.hs:2: warning: this comment allows nothing"]);
    run(&format!("{PAIRS}text = \"-- critpair: allow pairs\"\n"), "pairs").expect(1, &[]);
}

#[test]
fn a_bad_comment_is_a_located_error() {
    let deep = format!("allow pairs {}", "(".repeat(100_000));
    for (comment, message) in [
        ("permit pairs", "M.hs:1:14: error: expected `allow"),
        ("allow", "M.hs:1:19: error: expected a name"),
        ("allow pairs (_ : ", "M.hs:1:30: error: expected a pattern"),
        ("allow pairs _ : _", "M.hs:1:28: error: expected a pattern, with parentheses"),
        ("allow pairs [_ _]", "M.hs:1:27: error: this takes no arguments"),
        ("allow pears _", "M.hs:1: error:"),
        ("view T a b", "M.hs:1:23: error: expected the end"),
        (&deep, "nested at most 100 deep"),
    ] {
        run(&format!("-- critpair: {comment}\n{PAIRS}"), "pairs").expect(2, &[message]);
    }
}

#[test]
fn comments_choose_the_builders_and_the_view() {
    run(BAG, "front").expect(1, &["seen through items", "front (add 0 none) undefined"]);
    let chosen = format!("{BAG}-- critpair: build Bag twice\n-- critpair: view Bag sorted\n");
    run(&chosen, "front").expect(1, &["built with twice and is seen through sorted", "(twice 0)"]);
    run(&format!("{BAG}-- critpair: view Bag twice\n"), "front")
        .expect(2, &["`twice` is no function of one Bag, in the comment on line 9"]);
}
