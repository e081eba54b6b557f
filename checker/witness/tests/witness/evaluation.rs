//! What closed terms come to.

use critpair_witness::{Limits, evaluate};

use crate::harness::{HEADER, NATURALS, load};

const DECLARATIONS: &str = "
data Strict = Strict !Int Int
data Sum = Int :+ Int | Sum :* Sum

knot :: Int
knot = knot + 1

stay :: Int -> Int
stay n = stay n

depth :: Int -> Int
depth n = if n == 0 then 0 else 1 + depth (n - 1)

doubled :: Int -> Int
doubled n = if n == 0 then 1 else twice (doubled (n - 1))

twice :: Int -> Int
twice n = n + n
";

#[track_caller]
fn expect(limits: Limits, cases: &[(&str, &str)]) {
    let module = load(&format!("{HEADER}{NATURALS}{DECLARATIONS}"));
    for (expression, value) in cases {
        let program = module.expression(expression).unwrap();
        let equation = &program.equations[0];
        assert_eq!(evaluate(&program, &equation.left, equation.of, limits), *value, "{expression}");
    }
}

#[test]
fn values_read_as_haskell() {
    let cases = [
        ("1 : undefined :: [Int]", "1 : undefined"),
        ("[1, negate 2] :: [Int]", "[1,-2]"),
        ("S (S undefined)", "S (S undefined)"),
        ("(Just (negate 1 :: Int), (), ['a' : undefined])", "(Just (-1),(),['a' : undefined])"),
        (r#"["ab", "", "\"\n\1234\&5\SO\&H"]"#, r#"["ab","","\"\n\1234\&5\SO\&H"]"#),
        (r"('\'', '\55296')", r"('\'','\55296')"),
        ("((1 :+ 2) :* undefined) : undefined", "((1 :+ 2) :* undefined) : undefined"),
        ("(not, undefined :: Bool -> Bool)", "(<function>,undefined)"),
        ("(Strict undefined 1, Strict 1 undefined)", "(undefined,Strict 1 undefined)"),
    ];
    expect(Limits::default(), &cases);
}

#[test]
fn running_out_of_fuel_is_not_undefined() {
    let cases = [
        ("[spin Z, Z]", "[<out of fuel>,Z]"),
        ("[knot, stay 1]", "[undefined,undefined]"),
        ("(2 :: Integer) ^ (70 :: Int)", "<stuck>"),
    ];
    expect(Limits::default(), &cases);
}

#[test]
fn arithmetic_has_the_edges_of_base() {
    let cases = [
        ("maxBound + 1 == (minBound :: Int)", "True"),
        (
            "[quot 1 0, quot minBound (negate 1), rem minBound (negate 1)] :: [Int]",
            "[undefined,undefined,0]",
        ),
        ("toEnum 1114112 :: Char", "undefined"),
    ];
    expect(Limits::default(), &cases);
}

#[test]
fn work_is_shared_and_recursion_needs_no_stack() {
    let limits = Limits { fuel: 10_000_000, ..Limits::default() };
    expect(limits, &[("doubled 60", "1152921504606846976"), ("depth 50000", "50000")]);
}

#[test]
fn memory_is_bounded_whatever_the_fuel() {
    expect(Limits { fuel: u64::MAX, ..Limits::default() }, &[("spin Z", "<out of fuel>")]);
}

#[test]
fn infinite_values_are_cut_off() {
    let limits = Limits::default();
    expect(Limits { depth: 3, ..limits }, &[("repeat Z", "Z : Z : … : …")]);
    expect(Limits { size: 4, ..limits }, &[("repeat Z", "Z : Z : …")]);
}
