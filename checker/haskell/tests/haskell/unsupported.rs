//! What is not translated is named and located, and stops only the rules that depend on it.

use crate::harness::{load, translation, value, with_stack};

/// The first rule is about `f`, and must fail so. The second must not mind.
#[track_caller]
fn assert_confined(text: &str, place: &str, message: &str) {
    let module =
        load(&format!("{text}\n{{-# RULES \"f\" id f = f ; \"other\" not True = False #-}}"));
    let found = module.translate(0).expect_err(text).to_string();
    assert!(found.starts_with(&format!("M.hs:{place}: ")) && found.contains(message), "{found}");
    translation(&module, 1);
}

#[test]
fn expressions() {
    assert_confined("f = g\ng = 1.5", "2:5", "a fractional number is not supported");
    assert_confined("f = id @Int", "1:8", "type application");
    assert_confined("f = [x | x <- [] | y <- []]", "1:5", "a parallel comprehension");
    assert_confined("f = 9223372036854775808 :: Integer", "1:5", "beyond 64 bits");
    assert_confined("f ~(a@[_]) 0 = a\nf b _ = b", "1:3", "GHC 9.0 miscompiles");
    assert_confined("f = readMaybe", "1:5", "`readMaybe` is not in scope, or not in critpair's");
    assert_confined("f = (0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0)", "1:5", "the limit is 15");
    assert_confined("f = True == True == True", "1:18", "need parentheses");
    assert_confined("map = ()\nf = map", "2:5", "`map` is ambiguous");
    assert_confined(
        "f = g id where\n g :: (forall a. a -> a) -> ()\n g h = h ()",
        "1:5",
        "an inner `forall`",
    );
}

#[test]
fn types_and_classes() {
    assert_confined("f :: Double -> ()\nf _ = ()", "1:6", "`Double` is not in scope");
    assert_confined("data T = A | B Double\nf = A", "1:16", "`Double` is not in scope");
    assert_confined("data T = forall a. T a\nf = T", "1:10", "an existential type");
    assert_confined("data T where { T :: T }\nf :: T\nf = f", "1:16", "GADT syntax");
    assert_confined("data T = T (forall a. a)\nf = T", "2:5", "an inner `forall`");
    assert_confined("type family F a\nf :: F ()\nf = f", "1:1", "type family");
    assert_confined("class C a b where { c :: a -> b }\nf = c", "1:1", "exactly one parameter");
    assert_confined("data T = T deriving Show\nf = show T", "1:21", "the derived `show`");
    assert_confined("f = not == not", "1:9", "`Eq (Bool -> Bool)` is missing");
    assert_confined("f = elem not []", "1:5", "`Eq (Bool -> Bool)` is missing");
    assert_confined("default (Int)\nf = 1 == 1", "1:1", "a `default` declaration");
    assert_confined("foreign import ccall \"sin\" f :: Int", "1:1", "a foreign declaration");
    let overlapping = "class C a where c :: a\ninstance C [a] where c = []\n\
        instance {-# OVERLAPPING #-} C [Int] where c = [1]\nf = c :: [Int]";
    assert_confined(overlapping, "3:30", "overlapping instances of `C`");
    let unknown = "data T = T\ninstance Semigroup T where { _ <> _ = T; times _ = id }\nf = T <> T";
    assert_confined(unknown, "2:42", "`times` is no method of `Semigroup`");
    let message = "data T a = T String\ninstance Monad T\ninstance MonadFail T where fail s = T s\n\
        f = do { [] <- T []; T [] }";
    assert_confined(message, "4:10", "may read its message");
}

#[test]
fn polymorphic_recursion() {
    with_stack(|| {
        assert_confined("f :: a -> ()\nf x = f [x]", "2:9", "a copy for each type");
        assert_confined("f :: a -> ()\nf x = f (x, x)", "2:9", "a copy for each type");
        assert_confined("data T a = E | T (T [a])\nf = E :: T ()", "3:15", "polymorphic recursion");
    });
}

#[test]
fn mistakes() {
    assert_confined(
        "f = not 'a'",
        "1:9",
        "`Char` where `Bool` is expected (GHC may reject this too)",
    );
    assert_confined("f :: a -> b\nf x = x", "2:7", "type error");
    assert_confined("f x = x x", "1:9", "type error");
    assert_confined("f = [] == []", "1:8", "ambiguous");
    assert_confined("f 0 = 1\nf n = (n +\nf _ = 2", "2:1", "syntax error");
    assert_confined("f 0 = 1\ng = ()\nf _ = 2", "3:1", "defined twice");
    assert_confined("f 0 = 1\nf _ _ = 2", "2:1", "differ in their arguments");
    assert_confined("f x x = x", "1:5", "bound twice");
    assert_confined("f :: Int ->\nf = 1", "1:1", "syntax error");
    assert_confined("f :: Int", "1:1", "has no definition");
    assert_confined("f = \"open", "1:5", "cannot read");
    assert_confined("infixr 12 %\na % b = a\nf = () % ()", "1:1", "bad precedence");
    assert_confined("type T = [T]\nf :: T\nf = f", "1:11", "too many levels");
}

#[test]
fn a_restricted_type_that_unread_code_may_decide() {
    assert_confined("f = 1\ng = f + 0.5", "2:9", "the type of `f` may depend on this");
    assert_eq!(value(&load("f = 1\ng = 0.5"), "f"), "1");
}

#[test]
fn extensions_that_change_a_part() {
    assert_confined("{-# LANGUAGE OverloadedStrings #-}\nf = \"a\"", "2:5", "OverloadedStrings");
    assert_confined("{-# LANGUAGE MagicHash #-}\nf = g# 1#", "2:8", "cannot read `1#`");
    let synonym = "{-# LANGUAGE PatternSynonyms #-}\npattern P = True\nf P = ()";
    assert_confined(synonym, "2:1", "a pattern synonym");
    let condition = "{-# LANGUAGE CPP #-}\n#if 0\nf 0 = 1\n#endif\nf _ = 2";
    assert_confined(condition, "3:1", "code under `#if`");
    assert_eq!(value(&load("import GHC.Stack\nf :: HasCallStack => ()\nf = ()"), "f"), "()");
}

#[test]
fn extensions_that_change_everything() {
    for (header, named) in [
        ("{-# LANGUAGE Strict #-}", "`Strict`"),
        ("{-# language GADTs,\n  RebindableSyntax #-}", "`RebindableSyntax`"),
        ("{-# LANGUAGE NegativeLiterals #-}", "`NegativeLiterals`"),
        ("{-# LANGUAGE OverloadedLists #-}", "`OverloadedLists`"),
        ("{-# LANGUAGE TemplateHaskell #-}\nderive ''T", "`TemplateHaskell`"),
        ("{-# OPTIONS_GHC -Wall -XStrict #-}", "`Strict`"),
        ("{-# OPTIONS_GHC -F -pgmF tool #-}", "`-F`"),
        ("{-# LANGUAGE CPP #-}\n#include \"macros.h\"", "`#include`"),
        ("{-# LANGUAGE CPP #-}\n#define True False", "the macro `True`"),
        ("{-# LANGUAGE CPP #-}\n#if 0\n{-# LANGUAGE StrictData #-}\n#endif", "under `#if`"),
    ] {
        let module = load(&format!("{header}\n{{-# RULES \"r\" not True = False #-}}"));
        let found = module.translate(0).expect_err(header).message;
        assert!(found.contains(named), "{found}");
        assert_eq!(module.warnings()[0].message, found);
    }
}

#[test]
fn what_the_preprocessor_reads_differently_is_located() {
    for (text, place) in [
        ("{-\n#if 0\n-}\nf = ()\n{-\n#endif\n-}", "3:1"),
        ("#if 0\n{-\n#endif\nf = ()\n#if 0\n-}\n#endif", "4:1"),
        ("f = () -- /*", "2:11"),
        ("f = () -- \\ \ng = ()", "2:11"),
    ] {
        let module = load(&format!("{{-# LANGUAGE CPP #-}}\n{text}\n"));
        let found = value(&module, "()");
        assert!(
            found.starts_with(&format!("M.hs:{place}: ")) && found.contains("`CPP`"),
            "{found}"
        );
    }
}

#[test]
fn layout_sees_a_pragma_that_is_a_token() {
    for (text, expected) in [
        ("f = do\n  const not\n  {-# SCC \"b\" #-} id", "True"),
        ("f = do\n  const not\n  {-# SCC \"b\" #-}\n    id", "True"),
        ("f = do {-# SCC \"a\" #-} const not\n       id", "True"),
        ("f = do\n  const not\n  {-# HLINT ignore #-} id", "False"),
        ("f = g where\n  {-# INLINE g #-}\n  g = not", "False"),
    ] {
        assert_eq!(value(&load(text), "f True"), expected, "{text}");
    }
}

#[test]
fn a_stock_instance_of_a_newtype_is_not_its_fields() {
    let module = load(
        "{-# LANGUAGE DerivingStrategies #-}\ndata W = W\n\
         instance Eq W where { _ == _ = True; _ /= _ = True }\n\
         newtype S = S W deriving stock Eq\nnewtype N = N W deriving Eq",
    );
    assert_eq!(
        value(&module, "(S W /= S W, N W /= N W, S undefined == S undefined)"),
        "(False,True,True)"
    );
}

#[test]
fn the_message_of_error_may_be_overloaded() {
    let module = load("{-# LANGUAGE OverloadedStrings #-}\nf = [error \"no\", ()]");
    assert_eq!(value(&module, "f"), "[undefined,()]");
}

#[test]
fn an_unknown_name_is_blamed_on_the_import_that_lists_it() {
    assert_confined("import A (T(..))\nimport B (g)\nf = g", "3:5", "`g` may come from `B`");
}

#[test]
fn a_broken_rule_leaves_the_others() {
    let module = load(
        "{-# RULES\n\"no equals\" forall x. id x\n\"binder\" forall 1. id 1 = 1\n\
         \"scope\" id x = x\n\
         \"where\" id 1 = a where a = 1\nnameless = 1\n\"fine\" not True = False\n #-}",
    );
    for rule in 0..5 {
        assert_eq!(module.translate(rule).expect_err("broken").line, rule + 2);
    }
    translation(&module, 5);
}
