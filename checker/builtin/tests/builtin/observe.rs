//! What is seen of the values of terms.

use critpair_builtin::Builtin;
use critpair_oracle::{Clause, Extent, Oracle, Pattern, Term};

use crate::harness::{load, plan, sort_of, with_evaluator};
use crate::notation::{call, observed, show};

/// Each case is a call, and its first nine parts.
#[track_caller]
fn assert_observes(text: &str, cases: &[(&str, &str)]) {
    with_evaluator(text, |plan, evaluator| {
        // The second round shows that no answer depends on the questions before it.
        for &(written, wanted) in cases.iter().chain(cases.iter().rev()) {
            let (term, of) = call(plan, written);
            let seen = evaluator.observe(&term, of, Extent::Parts(9)).unwrap();
            assert_eq!(show(plan, &seen, of), wanted, "{written}");
        }
    });
}

#[test]
fn a_part_shows_which_hole_it_needs() {
    let text = "module M where
zipped xs ys = zip xs ys
sum2 :: Int -> Int -> Maybe Int
sum2 a b = Just (b `seq` a + b)
";
    assert_observes(
        text,
        &[
            ("zipped _ _", "_0"),
            ("zipped (1 : _) _", "_1"),
            ("zipped (1 : _) (_ : _)", "(1, _1) : _0"),
            ("zipped [] _", "[]"),
            ("sum2 _ _", "Just _1"),
            ("sum2 2 3", "Just 5"),
            ("sum2 _", "Evaluated"),
        ],
    );
}

#[test]
fn only_certain_failures_are_errors() {
    let text = "module M where
first :: [Int] -> Int
first = head
circular :: Int -> Int
circular n = let m = m + n in m
endless :: Int -> Int -> Int
endless n m = if n < 0 then m else endless (n + 1) m
slow :: Int -> Int
slow n = length [1 .. 10000000 :: Int] `seq` n
huge :: Integer -> Integer
huge n = n * n
";
    assert_observes(
        text,
        &[
            ("first []", "Error"),
            ("circular 1", "Error"),
            ("endless 0 _", "Unknown"),
            ("endless -1 _", "_0"),
            ("slow _", "Unknown"),
            ("huge 9999999999", "Unknown"),
        ],
    );
}

#[test]
fn strict_fields_newtypes_and_views_are_respected() {
    let text = "module M (Box (..), Wrap (..), Stack, open, ignore, wrap, empty, push, view) where
data Box = Box Int !Int
newtype Wrap = Wrap Int
data Stack = Stack [Int]
open (Box a _) = Just a
ignore (Wrap _) = True
wrap n = Wrap n
empty = Stack []
push n ~(Stack ns) = Stack (n : ns)
view (Stack ns) = ns
";
    assert_observes(
        text,
        &[
            ("open (Box _ 1)", "Just _0"),
            ("open (Box 1 _)", "_0"),
            ("ignore _", "True"),
            ("wrap _", "_0"),
            ("wrap 1", "Wrap 1"),
            ("push 1 (push _ empty)", "<Stack> (1 : _0 : [])"),
            ("push 1 _", "<Stack> (1 : _0)"),
        ],
    );
}

#[test]
fn the_extent_limits_what_is_evaluated() {
    with_evaluator("module M where\nboth n = ([n :: Int ..], [n])", |plan, evaluator| {
        let (term, of) = call(plan, "both 1");
        let mut look = |extent| show(plan, &evaluator.observe(&term, of, extent).unwrap(), of);
        let guides = ["(_ : 0 : _, _)", "([], 1 : _)"].map(|text| observed(plan, text, of));
        assert_eq!(look(Extent::Parts(0)), "..");
        assert_eq!(look(Extent::Parts(5)), "(1 : .. : .., .. : ..)");
        assert_eq!(look(Extent::Within(&guides[0])), "(.. : 2 : .., ..)");
        assert_eq!(look(Extent::Within(&guides[1])), "(.. : .., 1 : ..)");
    });
}

#[test]
fn tables_match_from_left_to_right() {
    let text = "module M where
use :: (Maybe Int -> Int -> Int) -> [Int]
use f = [f (Just 1) undefined, f (Just 2) 3, f Nothing 4, f undefined 3]
";
    with_evaluator(text, |plan, evaluator| {
        let (int, maybe) = (sort_of(plan, "Int"), sort_of(plan, "Maybe Int"));
        let just_one = Pattern::Construct(maybe, 1, vec![Pattern::Literal(int, 1)]);
        let clauses = [
            ([just_one, Pattern::Wildcard], Term::Literal(int, 7)),
            ([Pattern::Wildcard, Pattern::Literal(int, 3)], Term::Hole(int, 5)),
            ([Pattern::Wildcard, Pattern::Wildcard], Term::Literal(int, 9)),
        ];
        let clauses =
            clauses.map(|(patterns, result)| Clause { patterns: patterns.into(), result });
        let table = Term::Table(sort_of(plan, "-> Maybe Int -> Int Int"), clauses.into());
        let (term, of) = (Term::Call(0, vec![table]), sort_of(plan, "[] Int"));
        let seen = evaluator.observe(&term, of, Extent::Parts(9)).unwrap();
        assert_eq!(show(plan, &seen, of), "7 : _5 : 9 : Error : []");
    });
}

#[test]
fn a_field_can_be_unwrapped_and_applied() {
    let text = "module M where\nadder n = if n > 0 then Just (+ n) else Nothing";
    with_evaluator(text, |plan, evaluator| {
        let int = sort_of(plan, "Int");
        for (written, wanted) in [("adder 2", "5"), ("adder 0", "Error"), ("adder _", "_0")] {
            let (whole, of) = call(plan, written);
            let term = Term::Unwrap(of, 1, Box::new(whole), vec![Term::Literal(int, 3)]);
            let seen = evaluator.observe(&term, int, Extent::Parts(1)).unwrap();
            assert_eq!(show(plan, &seen, int), wanted);
        }
    });
}

#[test]
fn constants_may_mention_each_other() {
    let module = load("module M where\nfront = take 3 :: [Int] -> [Int]");
    let mut oracle = Builtin::new(&module);
    let mut plan = plan(&mut oracle);
    let (int, list) = (sort_of(&plan, "Int"), sort_of(&plan, "[] Int"));
    let cell =
        |n, next| Term::Construct(list, 1, vec![Term::Literal(int, n), Term::Constant(next)]);
    plan.constants = vec![(list, cell(4, 1)), (list, cell(5, 0))];
    let mut evaluator = oracle.prepare(&plan).unwrap();
    let term = Term::Call(0, vec![Term::Constant(0)]);
    let seen = evaluator.observe(&term, list, Extent::Parts(9)).unwrap();
    assert_eq!(show(&plan, &seen, list), "4 : 5 : 4 : []");
}
