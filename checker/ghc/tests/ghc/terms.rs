//! Each kind of term, shape and extent.

use critpair_oracle::Observed::{Data, Error, Evaluated, Hole, Literal, Unknown, Unseen};
use critpair_oracle::{Clause, Extent, Observed, Oracle, Pattern, Plan, Shape, Term, Type};

use crate::prerequisites::has;
use crate::{function, load, sort};

const MODULE: &str = "\u{feff}{-# OPTIONS_GHC -O2 #-}
module Terms (Strict (..), Age (..), Parser (..), Never) where
import Debug.Trace
import System.IO.Unsafe
data Strict = Strict !Int Int
newtype Age = Age Int
newtype Parser = Parser (Int -> Bool)
data Never
knot, spin, grow, noisy :: Int -> Int
knot n = let x = x + n in x
spin n = spin n
grow n = 1 + grow (n + 1)
noisy n = trace (replicate 5000 'x') (unsafePerformIO (putStr \"( h 1 )\" >> pure n))
quadratic :: Int -> Int
quadratic n = length (slow [1 .. n]) where
  slow [] = []
  slow (x : xs) = append (slow xs) [x]
  append [] ys = ys
  append (x : xs) ys = x : append xs ys
";

const ALL: Extent = Extent::Parts(100);

fn hole(label: u32) -> Term {
    Term::Hole(0, label)
}

#[test]
fn terms_are_evaluated_as_in_haskell() {
    if !has("ghc") {
        return;
    }
    let (_folder, ghc) = load(&[("Terms.hs", MODULE)]);
    let (ghc, mut plan) = (&mut ghc.unwrap(), Plan::default());
    let types = [
        "Int",
        "Bool",
        "[Int]",
        "([Int], Int)",
        "Strict",
        "Age",
        "Parser",
        "Never",
        "Integer",
        "Char",
        "Float",
        "Int -> Int",
        "Age -> Int -> Int",
        "Data.Set.Set Int",
    ];
    let [
        int,
        bool,
        list,
        pair,
        strict,
        age,
        parser,
        never,
        integer,
        char,
        float,
        unary,
        binary,
        set,
    ] = types.map(|of| {
        let of = ghc.signature(&format!("undefined :: {of}")).unwrap().of;
        sort(ghc, &mut plan, &of)
    });
    let functions = [
        "knot",
        "spin",
        "grow",
        "noisy",
        "quadratic",
        "head :: [Int] -> Int",
        "length :: [Int] -> Int",
        "(^ 64) :: Integer -> Integer",
        "succ :: Char -> Char",
        "(/ 2) :: Float -> Float",
        "\\f -> f (Age undefined) (1 :: Int) + (0 :: Int)",
        "id :: (Age -> Int -> Int) -> Age -> Int -> Int",
        "Data.Set.fromList @Int",
        "Data.Set.toList @Int",
    ];
    let [knot, spin, grow, noisy, quadratic, head, length, power, succ, half, run, apply, from, to] =
        functions.map(|expression| function(ghc, &mut plan, expression));
    let viewed = plan.sorts.len();
    plan.sorts.push(plan.sorts[set].clone());
    plan.sorts[viewed].shape = Shape::Abstract(Some((to, list)));

    let number = |n| Term::Literal(int, n);
    let nil = || Term::Construct(list, 0, vec![]);
    let cons = |x, xs| Term::Construct(list, 1, vec![x, xs]);
    let call = |function, argument| Term::Call(function, vec![argument]);
    let bits = |x: f64| x.to_bits() as i64;
    let clause = |patterns, result| Clause { patterns, result };
    let table = || {
        let young = Pattern::Construct(age, 0, vec![Pattern::Wildcard]);
        let first = clause(vec![young, Pattern::Literal(int, 1)], number(10));
        Term::Table(binary, vec![first, clause(vec![Pattern::Wildcard; 2], hole(9))])
    };
    let applied = |x, y| Term::Call(apply, vec![table(), x, y]);
    let one = || Term::Construct(age, 0, vec![number(1)]);
    let yes = clause(vec![Pattern::Wildcard], Term::Construct(bool, 1, vec![]));
    let accepting = Term::Construct(parser, 0, vec![Term::Table(unary, vec![yes])]);
    plan.constants.push((list, cons(number(7), Term::Constant(0))));
    let seen = |x, xs| Data(1, vec![x, xs]);

    let mut evaluator = ghc.prepare(&plan).unwrap();
    for (term, of, expected) in [
        (number(i64::MIN), int, Literal(i64::MIN)),
        (cons(hole(1), hole(2)), list, seen(Hole(1), Hole(2))),
        (Term::Construct(strict, 0, vec![hole(1), number(0)]), strict, Hole(1)),
        (Term::Construct(age, 0, vec![hole(1)]), age, Hole(1)),
        (one(), age, Data(0, vec![Literal(1)])),
        (hole(3), never, Hole(3)),
        (call(head, nil()), int, Error),
        (call(knot, number(1)), int, Error),
        (cons(call(knot, number(1)), nil()), list, seen(Error, Data(0, vec![]))),
        (call(spin, number(1)), int, Unknown),
        (call(grow, number(1)), int, Unknown),
        (call(length, Term::Constant(0)), int, Unknown),
        (call(head, Term::Constant(0)), int, Literal(7)),
        (call(noisy, number(5)), int, Literal(5)),
        (call(quadratic, number(300)), int, Literal(300)),
        (call(power, Term::Literal(integer, -1)), integer, Literal(1)),
        (call(power, Term::Literal(integer, 2)), integer, Unknown),
        (call(succ, Term::Literal(char, 955)), char, Literal(956)),
        (call(half, Term::Literal(float, bits(-3.0))), float, Literal(bits(-1.5))),
        (Term::Call(knot, vec![]), unary, Evaluated),
        (hole(4), unary, Hole(4)),
        (applied(one(), number(1)), int, Literal(10)),
        (applied(one(), number(2)), int, Hole(9)),
        (applied(one(), hole(2)), int, Hole(2)),
        (applied(hole(1), hole(2)), int, Hole(1)),
        (Term::Call(apply, vec![table(), hole(1)]), unary, Evaluated),
        (call(run, table()), int, Error),
        (Term::Unwrap(parser, 0, Box::new(accepting), vec![hole(1)]), bool, Data(1, vec![])),
        (call(from, nil()), set, Evaluated),
        (call(from, nil()), viewed, Data(0, vec![Data(0, vec![])])),
        (hole(1), viewed, Data(0, vec![Hole(1)])),
    ] {
        assert_eq!(evaluator.observe(&term, of, ALL), Ok(expected), "{term:?}");
    }

    let both = |x, y| Data(0, vec![x, y]);
    let term = Term::Construct(pair, 0, vec![Term::Constant(0), call(grow, number(1))]);
    let finite = Term::Construct(pair, 0, vec![Term::Constant(0), number(1)]);
    let guides: [Observed; 3] = [
        both(seen(Unseen, seen(Literal(0), Hole(1))), Error),
        both(Data(0, vec![]), Unknown),
        both(seen(Literal(7), Unseen), Literal(0)),
    ];
    for (term, extent, expected) in [
        (&term, Extent::Parts(0), Unseen),
        (&term, Extent::Parts(2), both(seen(Unseen, Unseen), Unseen)),
        (&finite, Extent::Parts(4), both(seen(Literal(7), Unseen), Literal(1))),
        (&term, Extent::Parts(4), both(seen(Unknown, Unseen), Unknown)),
        (&term, Extent::Within(&guides[0]), both(seen(Unseen, seen(Literal(7), Unseen)), Unseen)),
        (&term, Extent::Within(&guides[1]), both(seen(Unseen, Unseen), Unseen)),
        (&term, Extent::Within(&guides[2]), both(seen(Unknown, Unseen), Unknown)),
    ] {
        assert_eq!(evaluator.observe(term, pair, extent), Ok(expected), "{extent:?}");
    }
    drop(evaluator);

    // GHC checks the plan, so a wrong type is never run.
    plan.functions[knot].of = sort(ghc, &mut plan, &Type::built_in("Bool", []));
    assert!(ghc.prepare(&plan).is_err());
    assert_eq!(ghc.signature("True").unwrap().of, Type::built_in("Bool", []));
}
