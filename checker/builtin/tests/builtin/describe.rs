//! What the oracle says of a module.

use critpair_builtin::Builtin;
use critpair_oracle::{
    Constraint, Declaration, Export, Failure, Head, Name, Oracle, Scalar, Signature, Type,
};

use crate::harness::{load, prefix};

const TEXT: &str = "module M (Bag, Pair (..), Age (..), none, add, (+++), weigh, older, map) where
data Bag a = Bag [a]
data Pair a b = Pair !a [b]
newtype Age = Age Int
type Ages = [Age]
class Heavy a where weight :: a -> Int
instance Heavy Bool where weight _ = 1
instance Heavy [a] where weight = length
none = Bag []
add x (Bag xs) = Bag (x : xs)
Bag xs +++ Bag ys = Bag (xs ++ ys)
weigh x = weight x + hidden
older :: Ages -> Pair Age Char
older = undefined
hidden = 1 :: Int
";

fn own(name: &str) -> Name {
    Name { module: "M".into(), name: name.into() }
}

fn listed(exports: Vec<Export>) -> Vec<String> {
    let show = |export: Export| format!("{} {}", export.line.unwrap(), export.expression);
    exports.into_iter().map(show).collect()
}

#[test]
fn exports_are_the_modules_own_functions() {
    let module = load(TEXT);
    let mut oracle = Builtin::new(&module);
    let all = ["9 none", "10 add", "11 (+++)", "12 weigh", "14 older"];
    assert_eq!(listed(oracle.exports().unwrap()), all);
    assert_eq!(listed(oracle.interface(&own("Bag")).unwrap()), all[..3]);
}

#[test]
fn signatures_are_general_and_without_synonyms() {
    let module = load(TEXT);
    let mut oracle = Builtin::new(&module);
    let mut of = |expression| prefix(&oracle.signature(expression).unwrap().of);
    assert_eq!(of("older"), "-> [] Age Pair Age Char");
    assert_eq!(of("add hidden"), "-> Bag Int Bag Int");
    assert_eq!(of("Data.List.inits . map not"), "-> [] Bool [] [] Bool");

    let Signature { context, of, instances } = oracle.signature("weigh").unwrap();
    let arguments = vec![of.arguments[0].clone()];
    assert!(matches!(arguments[0].head, Head::Variable(_)));
    assert_eq!(context, [Constraint { class: own("Heavy"), arguments }]);
    assert!(matches!(&instances[..], [first, second] if first.is("Bool") && second.is("[]")));
    for (name, wanted) in [("Bool", true), ("Int", false)] {
        let constraint =
            Constraint { class: own("Heavy"), arguments: vec![Type::built_in(name, [])] };
        assert_eq!(oracle.holds(&constraint), Ok(wanted));
    }
}

#[test]
fn declarations_tell_strictness_and_abstraction() {
    let module = load(TEXT);
    let mut oracle = Builtin::new(&module);
    let mut summary = |name| {
        let Ok(Declaration::Data { constructors, is_newtype, is_abstract, .. }) =
            oracle.declaration(&own(name))
        else {
            panic!("`{name}` is no data type");
        };
        let fields = constructors[0].fields.iter();
        let fields =
            fields.map(|(of, is_strict)| ["", "!"][*is_strict as usize].to_owned() + &prefix(of));
        (fields.collect::<Vec<_>>().join(", "), is_newtype, is_abstract)
    };
    assert_eq!(summary("Bag"), ("[] a".into(), false, true));
    assert_eq!(summary("Pair"), ("!a, [] b".into(), false, false));
    assert_eq!(summary("Age"), ("!Int".into(), true, false));
    let int = oracle.declaration(&Name::built_in("Int"));
    assert_eq!(int, Ok(Declaration::Scalar(Scalar::Whole(i64::MIN, i64::MAX))));
}

#[test]
fn the_users_mistakes_are_told_from_our_limits() {
    let module = load("module M where\nhalf :: Double -> Double\nhalf x = x / 2\nfine = not");
    let mut oracle = Builtin::new(&module);
    for mistake in ["missing", "fine 'a'", "fine (", ""] {
        let answer = oracle.signature(mistake);
        assert!(matches!(answer, Err(Failure::Invalid(_))), "{mistake}: {answer:?}");
    }
    let answer = oracle.signature("half");
    assert!(matches!(&answer, Err(Failure::Unable(why)) if why.starts_with("M.hs:")), "{answer:?}");
    assert!(oracle.signature("fine").is_ok());
}
