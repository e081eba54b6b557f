//! Programs print as Haskell, and whatever differs looks different.

use std::collections::BTreeSet;
use std::path::Path;

use critpair_certs::haskell::{Head, Meaning, Program, Type};
use critpair_haskell::Module;
use fastrand::Rng;

use crate::harness::on_reader_stack;
use crate::random_systems::seed;

fn program(source: &str, expression: &str) -> Program {
    on_reader_stack(|| {
        Module::load(Path::new("Main.hs"), source.as_bytes())
            .unwrap()
            .expression(expression)
            .unwrap()
    })
}

fn left(program: &Program) -> String {
    let equation = &program.equations[0];
    program.term(&equation.left, equation.of, &|index| format!("v{index}"))
}

#[test]
fn terms_read_as_they_were_written() {
    for text in [
        "[(1, 'a'), (-2, '\\10')]",
        "Just (-1) : undefined : undefined",
        "([1] ++ [2]) ++ (3 : undefined)",
        "map (not . not) []",
        "map ((:) 1) [[], [2]]",
        "(1 : undefined) : undefined",
    ] {
        assert_eq!(left(&program("", text)), text);
    }
}

#[test]
fn one_definition_at_two_types_has_one_name_and_two_signatures() {
    let lines = program("", "(map not [], map id [()])").definitions();
    let expected = [
        "-- from Critpair.Base, counted",
        "map :: (Bool -> Bool) -> [Bool] -> [Bool]",
        "map :: (() -> ()) -> [()] -> [()]",
        "map x0 [] = []",
        "map x0 (x2 : x3) = x0 x2 : map x0 x3",
    ];
    assert!(lines.windows(5).any(|window| window == expected), "{lines:#?}");
    assert!(lines.contains(&"data [Bool] = [] | (:) Bool [Bool]".into()), "{lines:#?}");
}

#[test]
fn a_difference_in_a_callee_keeps_the_callers_apart() {
    let source = "twice :: Num a => a -> a\ntwice x = x + x";
    let program = program(source, "(twice (1 :: Int), twice (1 :: Integer))");
    let names = program.symbol_names();
    let copies: BTreeSet<_> = names.iter().filter(|name| name.starts_with("twice@")).collect();
    assert_eq!(copies.len(), 2, "{names:?}");
}

#[test]
fn no_name_passes_for_another_or_for_syntax() {
    let mut program = program("", "not True");
    let not = program.symbols.iter().position(|symbol| symbol.name == "not").unwrap();
    let variable = program.term(&Head::Variable(0).into(), 0, &|_| "not".into());
    assert_eq!(variable, "not@v0");
    for name in ["undefined", "id id", "1", "f\u{202E}", "f@1", "(x)", ""] {
        program.symbols[not].name = name.into();
        assert!(left(&program).starts_with('"') && left(&program).is_ascii(), "{}", left(&program));
    }
    let data = |name: &str| Type::Data { name: name.into(), constructors: Vec::new() };
    program.types = vec![data("a"), Type::Opaque("a".into()), Type::Function(0, 0), data("a -> a")];
    assert_eq!(BTreeSet::from_iter((0..4).map(|of| program.type_name(of))).len(), 4);
}

#[test]
fn damaged_programs_print_within_the_bound() {
    let whole = program("import Data.List", "(sort (words \"b a\"), splitAt 1 [1 .. 3])");
    let rng = &mut Rng::with_seed(seed());
    for _ in 0..300 {
        let mut program = whole.clone();
        for _ in 0..rng.usize(..20) {
            let index = |rng: &mut Rng| if rng.bool() { rng.u32(..40) } else { u32::MAX };
            let (of, at) = (rng.usize(..program.types.len()), rng.usize(..program.symbols.len()));
            match (&mut program.symbols[at].meaning, rng.u32(..4)) {
                (_, 0) => program.types[of] = Type::Function(index(rng), index(rng)),
                (Meaning::Term(term), _) if !term.0.is_empty() => {
                    let heads = [Head::Symbol(index(rng)), Head::Variable(index(rng))];
                    let node = rng.usize(..term.0.len());
                    term.0[node] =
                        (heads[rng.usize(..2)], [term.0[node].1, index(rng)][rng.usize(..2)]);
                }
                (Meaning::Match { argument, .. }, _) => *argument = index(rng),
                _ => program.symbols[at].parameters.push(index(rng)),
            }
        }
        let text = program.definitions().join("\n") + &left(&program);
        assert!(text.len() as u64 <= program.printed_bytes());
    }
}

#[test]
fn sharing_in_types_counts_towards_the_bound_and_depth_costs_no_stack() {
    let mut program = program("", "not True");
    let not = program.equations[0].left.0[0];
    program.equations[0].left.0.splice(0..0, [not].repeat(200_000));
    assert!(left(&program).starts_with("not (not (not"));
    let first = program.types.len() as u32 - 1;
    program.types.extend((first..first + 100).map(|of| Type::Function(of, of)));
    assert_eq!(program.printed_bytes(), u64::MAX);
}
