//! Exports, signatures, declarations and constraints.

use critpair_ghc::Ghc;
use critpair_oracle::{Constraint, Declaration, Export, Failure, Head, Oracle, Scalar, Type};

use crate::prerequisites::has;
use crate::{LIMIT, head, load};

const SHAPES: &str = r"{-# LANGUAGE GADTs, RankNTypes, MagicHash, TypeFamilies, ConstraintKinds #-}
module Deep.Shapes (zero, (\\\), lookup', Deep.Shapes.filter, Open (..), Shut (A), Size (..), é, module Data.Maybe) where
import Data.Maybe
import Deep.Sibling
import GHC.Exts
import GHC.Stack
zero :: Shut
zero = A
xs \\\ _ = xs
lookup' :: (HasCallStack, Both a) => Pair a -> String
lookup' = show
filter A = private
é = 'x'
private = True
type Pair a = (a, a)
type Both a = (Eq a, Show a)
data Open a b = a :+ !b | None
data Shut = A | B
newtype Wrap f a = Wrap (f a)
data Plain a where Plain :: b -> Plain b
data Indexed a where Indexed :: Indexed Int
data Some = forall a. Some a
data Poly = Poly (forall a. a -> a)
data Raw = Raw Int#
type family Family a
class Size a where size :: a -> Int
instance Size Shut where size _ = 0
instance Size a => Size [a] where size _ = 1
instance Size Bool where size _ = 2
higher :: (forall a. a -> a) -> Int
higher f = f 1
family' :: a -> Family a
family' = undefined
";

const SIBLING: &str = "{-# LANGUAGE StrictData #-}
module Deep.Sibling (Box, box, other) where
data Box = Box Int ~Int
box = Box 1 2
other = ()
";

fn show(of: &Type) -> String {
    let name = match &of.head {
        Head::Variable(name) => name.clone(),
        Head::Named(name) if name.module.is_empty() => name.name.clone(),
        Head::Named(name) => format!(".{}", name.name),
    };
    let arguments: Vec<_> = of.arguments.iter().map(show).collect();
    if arguments.is_empty() { name } else { format!("({name} {})", arguments.join(" ")) }
}

fn signature(ghc: &mut Ghc, expression: &str) -> String {
    let signature = ghc.signature(expression).unwrap();
    let context = signature.context.into_iter().map(|Constraint { class, arguments }| {
        show(&Type { head: Head::Named(class), arguments }) + " => "
    });
    context.collect::<String>() + &show(&signature.of)
}

/// The declaration of the head of an expression's type.
fn declaration(ghc: &mut Ghc, expression: &str) -> Declaration {
    let of = ghc.signature(expression).unwrap().of;
    ghc.declaration(head(&of)).unwrap()
}

fn described(ghc: &mut Ghc, expression: &str) -> String {
    let Declaration::Data { constructors, is_newtype, is_abstract, .. } =
        declaration(ghc, expression)
    else {
        return "no data".into();
    };
    let constructors = constructors.iter().map(|constructor| {
        let field =
            |(of, is_strict): &_| [" ", " !"][usize::from(*is_strict)].to_owned() + &show(of);
        constructor.name.clone() + &constructor.fields.iter().map(field).collect::<String>()
    });
    let kind = [(is_abstract, "abstract "), (is_newtype, "newtype ")].into_iter();
    let kind: String = kind.filter_map(|(is, word)| is.then_some(word)).collect();
    kind + &constructors.collect::<Vec<_>>().join(" | ")
}

fn interface(ghc: &mut Ghc, expression: &str) -> Vec<String> {
    let of = ghc.signature(expression).unwrap().of;
    ghc.interface(head(&of)).unwrap().into_iter().map(|export| export.expression).collect()
}

#[test]
fn a_module_is_described() {
    if !has("ghc") {
        return;
    }
    let (folder, ghc) = load(&[("Deep/Shapes.hs", SHAPES), ("Deep/Sibling.hs", SIBLING)]);
    let ghc = &mut ghc.unwrap();
    let exports =
        [("zero", 8), (r"(\\\)", 9), ("lookup'", 11), ("Deep.Shapes.filter", 12), ("é", 13)];
    let exports = exports.map(|(name, line)| Export { expression: name.into(), line: Some(line) });
    assert_eq!(ghc.exports().unwrap(), exports);

    for (expression, expected) in [
        (r"(\\\)", "(-> p1 (-> p2 p1))"),
        ("lookup'", "(.Eq a) => (.Show a) => (-> ((,) a a) ([] .Char))"),
        ("private -- a comment", "Bool"),
        ("(True:)", "(-> ([] Bool) ([] Bool))"),
        ("drop 4", "(-> ([] a) ([] a))"),
        ("(+ 1)", "(.Num a) => (-> a a)"),
        ("Just :: () -> Maybe ()", "(-> () (Maybe ()))"),
        ("length", "(.Foldable t) => (-> (t a) Int)"),
        ("\\f -> [e|e<-f$()]", "(-> (-> () ([] a)) ([] a))"),
        ("undefined", "a"),
    ] {
        assert_eq!(signature(ghc, expression), expected);
    }
    for (expression, reason) in [("higher", "`forall`"), ("family'", "type family `Family`")] {
        let failure = ghc.signature(expression).unwrap_err();
        assert!(matches!(&failure, Failure::Unable(text) if text.contains(reason)), "{failure:?}");
    }

    for (expression, expected) in [
        ("None", ":+ a0 !a1 | None"),
        ("A", "abstract A | B"),
        ("Wrap []", "abstract newtype Wrap !(a0 a1)"),
        ("Plain ()", "abstract Plain a0"),
        ("box", "abstract Box !Int Int"),
        ("[]", "[] | : a0 ([] a0)"),
        ("((), ())", "(,) a0 a1"),
        ("Nothing", "Nothing | Just a0"),
        ("LT", "LT | EQ | GT"),
    ] {
        assert_eq!(described(ghc, expression), expected);
    }
    for expression in ["Indexed", "Some ()", "Poly id", "undefined :: Raw", "getLine"] {
        assert_eq!(declaration(ghc, expression), Declaration::Opaque, "{expression}");
    }
    assert_eq!(interface(ghc, "A"), ["zero", "Deep.Shapes.filter"]);
    assert_eq!(interface(ghc, "box"), ["box"]);

    let size = ghc.signature("size").unwrap();
    assert_eq!(size.instances.iter().map(show).collect::<Vec<_>>(), [".Shut", "([] a)", "Bool"]);
    for (element, expected) in [("Bool", true), ("Int", false)] {
        let arguments = vec![Type::built_in("[]", [Type::built_in(element, [])])];
        let constraint = Constraint { class: size.context[0].class.clone(), arguments };
        assert_eq!(ghc.holds(&constraint), Ok(expected));
    }
    assert_eq!(folder.path().join("Deep").read_dir().unwrap().count(), 2);
}

#[test]
fn libraries_are_described_without_a_module() {
    if !has("ghc") {
        return;
    }
    let ghc = &mut Ghc::start(None, LIMIT).unwrap();
    assert_eq!(ghc.exports(), Ok(Vec::new()));
    assert_eq!(signature(ghc, "Data.List.inits"), "(-> ([] a) ([] ([] a)))");
    for (of, scalar) in [
        ("Integer", Scalar::Whole(i64::MIN, i64::MAX)),
        ("Numeric.Natural.Natural", Scalar::Whole(0, i64::MAX)),
        ("Data.Int.Int8", Scalar::Whole(-128, 127)),
        ("Data.Word.Word16", Scalar::Whole(0, 65535)),
        ("Char", Scalar::Char),
        ("Float", Scalar::Floating),
    ] {
        assert_eq!(declaration(ghc, &format!("undefined :: {of}")), Declaration::Scalar(scalar));
    }
    // The first two come from modules that no expression names.
    for (expression, builder) in [
        ("1 :: Rational", "(Data.Ratio.%)"),
        ("Data.Map.keysSet Data.Map.empty", "Data.Set.fromList"),
        ("Data.Map.empty", "Data.Map.insert"),
        ("Data.Sequence.empty", "(Data.Sequence.<|)"),
        ("Data.Text.Lazy.empty", "Data.Text.Lazy.pack"),
        ("Data.ByteString.empty", "Data.ByteString.pack"),
    ] {
        let declared = declaration(ghc, expression);
        let is_hidden =
            matches!(declared, Declaration::Opaque | Declaration::Data { is_abstract: true, .. });
        let functions = interface(ghc, expression);
        assert!(is_hidden && functions.iter().any(|one| one == builder), "{functions:?}");
        assert!(!functions.iter().any(|one| one.contains("Internal")), "{functions:?}");
        ghc.signature(builder).unwrap();
    }
    assert_eq!(described(ghc, "Data.List.NonEmpty.fromList []"), ":| a0 ([] a0)");
}

#[test]
fn a_literate_file_with_an_odd_name_and_no_header_exports_all() {
    if !has("ghc") {
        return;
    }
    let text = "Words.\r\n\r\n> import qualified Data.Set as S\r\n> main = print set\r\n> set = S.singleton 'x'\r\n";
    let (_folder, ghc) = load(&[("-an \"error\": é.lhs", text)]);
    let ghc = &mut ghc.unwrap();
    let exports = [("main", 4), ("set", 5)];
    let exports = exports.map(|(name, line)| Export { expression: name.into(), line: Some(line) });
    assert_eq!(ghc.exports().unwrap(), exports);
    assert!(interface(ghc, "S.empty").contains(&"Data.Set.toList".to_owned()));
}
