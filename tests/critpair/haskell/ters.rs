//! The `.ters` form of a program can be read, and evaluates as the program does.

use std::path::Path;

use critpair_certs::haskell::Program;
use critpair_certs::{Node, Problem, Term};
use critpair_engine::{STACK_BYTES, Scope, Stop, run};
use critpair_haskell::Module;
use critpair_proofs::ters::translation;
use critpair_witness::{Limits, evaluate};
use fastrand::Rng;

use crate::harness::{list, on_reader_stack, parse, root, shared_cases};
use crate::random_systems::seed;

fn load(path: &Path, text: &[u8]) -> Module {
    Module::load(path, text).unwrap_or_else(|error| panic!("{error}"))
}

/// A numeral in decimal, or the name of a constant.
fn constant(problem: &Problem, term: &Term) -> String {
    let name = |node: &Node| match *node {
        Node::Symbol(symbol) => problem.signature[symbol as usize].name.as_str(),
        _ => panic!("{term:?} is not closed"),
    };
    let push = |number: Option<i128>, digit| match digit {
        "0" => Some(0),
        "minus1" => Some(-1),
        "bit0" => Some(2 * number?),
        "bit1" => Some(2 * number? + 1),
        _ => None,
    };
    let number = term.0.iter().rev().map(name).fold(None, push);
    number.map_or(name(&term.0[0]).into(), |number| number.to_string())
}

/// What a term comes to by the rules of a `.ters` file.
fn by_rules(problem: &Problem, start: &Term) -> String {
    let run = run(problem, Scope::Evaluation, start, 100_000);
    assert_eq!(run.choices, 0);
    match run.stop {
        Stop::Value => constant(problem, run.steps.last().map_or(start, |step| &step.result)),
        Stop::Stuck => "undefined".into(),
        stop => format!("{stop:?}"),
    }
}

/// Each expression must be a number or a constant. They share one file.
fn compare(source: &str, expressions: Vec<String>) {
    let check = || {
        let module = load(Path::new("Main.hs"), source.as_bytes());
        let translate =
            |text: &String| module.expression(text).unwrap_or_else(|e| panic!("{text}: {e}"));
        let programs: Vec<Program> = expressions.iter().map(translate).collect();
        let problem = parse(&translation(&Vec::from_iter(&programs))).problem;
        for (at, program) in programs.iter().enumerate() {
            let equation = &program.equations[0];
            let expected = evaluate(program, &equation.left, equation.of, Limits::default());
            assert_eq!(
                by_rules(&problem, &problem.refinement[at].left),
                expected,
                "{}",
                expressions[at]
            );
        }
    };
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
    std::thread::scope(|scope| builder.spawn_scoped(scope, check).unwrap().join().unwrap());
}

#[test]
fn evaluation_is_as_lazy_and_as_strict() {
    let source = "
data Strict = Strict !Bool Bool
newtype Wrapped = Wrapped Bool
data Odd = V | N | X1 | Undefined deriving Eq
t, values, plus :: Bool -> Bool
t b = not b
values b = t (t b)
plus True = False
(@@), (...), (|>) :: Bool -> Bool -> Bool
a @@ b = a && b
a ... b = a || b
a |> _ = not a
vowel :: Char -> Int
vowel 'a' = 1
vowel 'e' = -2
vowel _ = 0
";
    let expressions = [
        "length (take 3 (repeat undefined))",
        "sum (map (* 2) (filter odd [1, 2, 3]))",
        "and (zipWith (<) \"abc\" (tail \"abcd\"))",
        "foldr (&&) True (False : undefined)",
        "foldl (&&) True (False : undefined)",
        "(not . not . id) True",
        "const (const 1) undefined undefined",
        "map undefined `seq` True",
        "(undefined :: Int -> Int) `seq` True",
        "Strict undefined True `seq` True",
        "Strict True undefined `seq` True",
        "Strict undefined `seq` True",
        "case undefined of Wrapped _ -> True",
        "null (zipWith (:) [1] [[]])",
        "values True @@ plus True ... (True |> undefined)",
        "plus False",
        "(\\x -> not x && x) True",
        "(\\x -> not x || x) True",
        "sum (map (\\x -> x + 1) [1, 2])",
        "sum (map (\\x -> x * 3) [1, 2])",
        "V == N || X1 == Undefined",
        "vowel 'a' + vowel 'e' + vowel 'x'",
        "fromEnum (toEnum 1114111 :: Char)",
        "fromEnum (toEnum 1114112 :: Char)",
        "fromEnum (toEnum (-1) :: Char)",
    ];
    compare(source, expressions.map(Into::into).into());
}

#[test]
fn arithmetic_agrees_and_wraps_around() {
    let (mut rng, mut expressions) = (Rng::with_seed(seed()), Vec::new());
    for operator in ["+", "-", "*", "`quot`", "`rem`", "==", "<="] {
        for of in ["Int", "Integer"].repeat(12) {
            let [a, b] = [70, 9].map(|bound| rng.i32(-bound..bound));
            expressions.push(format!("({a} :: {of}) {operator} ({b})"));
        }
        for [a, b] in [["maxBound", "1"], ["minBound", "(-1)"], ["1", "0"], ["3", "maxBound"]] {
            // Long division of 64 bits takes more steps than a run may.
            if !(operator.starts_with('`') && a.ends_with("Bound")) {
                expressions.push(format!("({a} :: Int) {operator} {b}"));
            }
        }
    }
    compare("", expressions);
}

#[test]
fn the_rules_of_a_module_make_one_file() {
    for folder in shared_cases("haskell").into_iter().chain([root().join("examples/haskell")]) {
        for name in list(&folder).iter().filter(|name| name.ends_with(".hs")) {
            let path = folder.join(name);
            let translations: Vec<_> = on_reader_stack(|| {
                let module = load(&path, &std::fs::read(&path).unwrap());
                (0..module.rules().len()).filter_map(|rule| module.translate(rule).ok()).collect()
            });
            let programs = translations.iter().flat_map(|t| t.general.iter().chain(&t.samples));
            let programs: Vec<&Program> = programs.collect();
            let document = parse(&translation(&programs));
            let equations: usize = programs.iter().map(|program| program.equations.len()).sum();
            assert!(equations > 0 && document.claims.len() == equations, "{name}");
            assert!(document.warnings.is_empty(), "{name}: {:?}", document.warnings);
        }
    }
}
