//! A translation keeps the shape of its source, which is what the prover works on.

use critpair_certs::haskell::Program;

use crate::harness::{load, translation, value, with_stack};

/// The general program for the last line, which is a rule without its name.
fn program(text: &str) -> Program {
    let (definitions, rule) = text.rsplit_once('\n').unwrap();
    let module = load(&format!("{definitions}\n{{-# RULES \"r\" {rule} #-}}"));
    translation(&module, 0).general.remove(0)
}

fn equations(program: &Program) -> Vec<String> {
    let is_equation = |line: &String| line.contains(" = ") && !line.starts_with("data");
    program.definitions().into_iter().filter(is_equation).collect()
}

fn counted(program: &Program) -> Vec<&str> {
    program.symbols.iter().filter(|symbol| symbol.counted).map(|symbol| &*symbol.name).collect()
}

#[test]
fn a_function_is_its_first_match_and_guards_take_what_they_use() {
    let found = program(
        "keep _ [] = []\nkeep p (x : xs) | p x = x : rest | otherwise = rest where rest = keep p xs\n\
         forall p. keep p = id",
    );
    let expected = [
        "keep x0 [] = []",
        "keep x0 (x2 : x3) = keep#1 x0 x2 x3 (x0 x2)",
        "id x0 = x0",
        "keep#1 x0 x1 x2 False = keep x0 x2",
        "keep#1 x0 x1 x2 True = x1 : keep x0 x2",
    ];
    assert_eq!(equations(&found), expected);
    assert_eq!(counted(&found), ["keep"]);
}

#[test]
fn nothing_is_matched_twice() {
    let found = program(
        "f (Just True) = 'a'\nf Nothing = 'b'\nf (Just False) = error \"no\"\nforall m. f m = 'a'",
    );
    let expected =
        ["f Nothing = 'b'", "f (Just x1) = f#1 x1", "f#1 False = undefined", "f#1 True = 'a'"];
    assert_eq!(equations(&found), expected);
}

#[test]
fn named_recursive_functions_are_counted_and_no_others() {
    let found = program(
        "twice f = go where { go [] = []; go (x : xs) = f (f x) : go xs }\n\
         forall f xs. twice f xs = let ys = xs : ys in [f x | x <- head ys]",
    );
    let mut names = counted(&found);
    names.sort_unstable();
    assert_eq!(names, ["rule#each", "rule#ys", "twice#go"]);
    assert!(!counted(&program("a = b\nb = a\nnot a = a")).is_empty());
}

#[test]
fn aliases_vanish_and_equal_lambdas_are_one() {
    let found = program("apply = fmap\nforall xs y. apply (\\_ -> y) xs = map (\\x -> y) xs");
    assert_eq!(found.equations[0].left, found.equations[0].right);
    let found = program("\nforall xs. id [x | Just x <- xs] = id [y | Just y <- xs]");
    assert_eq!(found.equations[0].left, found.equations[0].right);
}

#[test]
fn a_value_that_is_used_twice_is_passed_to_a_function() {
    let found = program("f g x = (y, y) where y = g x\nforall g x. f g x = undefined");
    assert_eq!(equations(&found), ["f x0 x1 = f#1 (x0 x1)", "f#1 x0 = (x0, x0)"]);
}

#[test]
fn copies_do_not_grow_exponentially() {
    with_stack(|| {
        let count = 40;
        let names: String = (0..count).map(|n| format!(" a{n} b{n}")).collect();
        let mut text = format!("guards{names}\n");
        (0..count).for_each(|n| text += &format!("  | a{n}, b{n} = {n}\n"));
        for row in 0..count {
            let patterns = (0..count).map(|n| if n == row { " True True" } else { " _ _" });
            text += &format!("rows{} = {row}\n", patterns.collect::<String>());
        }
        text += "values x0 = x40 where\n";
        (0..count)
            .for_each(|n| text += &format!("  x{} = if x{n} > 0 then x{n} else x{n} + 1\n", n + 1));
        let module = load(&text);
        let arguments = " True False".repeat(count - 1) + " True True";
        for call in [format!("guards{arguments}"), format!("rows{arguments}"), "values 39".into()] {
            assert_eq!(value(&module, &call), "39");
            assert!(module.expression(&call).unwrap().symbols.len() < 1_500);
        }
    });
}
