//! How rules are read, and at which types they are given.

use critpair_certs::haskell::{Meaning, Program, Type};
use critpair_haskell::{Module, Phase};

use crate::harness::{load, translation};

fn instances(programs: &[Program]) -> Vec<&str> {
    let equations = programs.iter().flat_map(|program| &program.equations);
    equations.map(|equation| equation.instance.as_str()).collect()
}

fn variables(program: &Program) -> Vec<String> {
    let variables = program.equations[0].variables.iter();
    variables.map(|(name, of)| format!("{name} :: {}", program.type_name(*of))).collect()
}

#[test]
fn rules_have_names_places_and_phases() {
    let module = load(
        "-- {-# RULES \"comment\" id = id #-}\n\
         {- {-# RULES \"comment\" id = id #-} -}\n\
         text = \"{-# RULES \\\"string\\\" id = id #-}\"\n\
         {-# rules \"a\\\"b\" [2] not True = False; \"c\" [~1] forall x. id x = x ; #-}\n\
         {-# RULES\n\
         -- \"comment\" id = id\n\
         \"d\" [~] forall a. forall (x :: a) (+).\n  const x (x + x) = x\n\
         \x20 \"indented\" forall x.id x = x\n  #-}\n",
    );
    let found: Vec<_> =
        module.rules().iter().map(|r| (&*r.name, r.line, r.column, r.phase)).collect();
    let expected = [
        ("a\"b", 4, 11, Phase::From(2)),
        ("c", 4, 40, Phase::Before(1)),
        ("d", 7, 1, Phase::Never),
        ("indented", 9, 3, Phase::Always),
    ];
    assert_eq!(found, expected);
    assert_eq!(module.name(), "Main");
    assert_eq!(translation(&module, 0).general[0].rule, "a\"b");
    assert_eq!(variables(&translation(&module, 2).general[0]), ["x :: a", "+ :: a -> a -> b"]);
}

#[test]
fn sides_are_haskell_on_one_line() {
    let module = load(
        "{-# RULES\n\
         \"a\" forall m. maybe 0 {- no -} (+1)  m = case m of -- no\n\
         \x20  Nothing -> 0\n\
         \x20  Just n  -> let k = 1 in n+k\n\
         \"b\" forall x. id x = let a = x; b = a in b\n #-}",
    );
    let sides: Vec<_> = module.rules().iter().map(|rule| (&*rule.left, &*rule.right)).collect();
    let first = ("maybe 0 (+1) m", "case m of { Nothing -> 0 ; Just n -> let { k = 1 } in n+k }");
    assert_eq!(sides, [first, ("id x", "let a = x ; b = a in b")]);
}

#[test]
fn type_variables_are_opaque_and_samples_are_at_int() {
    let module = load("{-# RULES \"r\" forall f xs. map f (id xs) = map f xs #-}");
    let found = translation(&module, 0);
    assert_eq!(variables(&found.general[0]), ["f :: a -> b", "xs :: [a]"]);
    assert_eq!(variables(&found.samples[0]), ["f :: Int -> Int", "xs :: [Int]"]);
    assert_eq!((found.general.len(), instances(&found.samples)), (1, vec!["a = Int, b = Int"]));
}

#[test]
fn the_left_side_is_quantified_and_the_right_side_defaults() {
    let module = load(
        "f :: Num a => a -> Bool\nf _ = True\n\
         {-# RULES \"left\" f 1 = True ; \"right\" forall b. not b = f 1 #-}",
    );
    let is_unknown =
        |program: &Program| program.symbols.iter().any(|s| s.meaning == Meaning::Unknown);
    let (left, right) = (translation(&module, 0), translation(&module, 1));
    assert!(is_unknown(&left.general[0]) && !left.samples.iter().any(is_unknown));
    assert_eq!(instances(&left.samples)[..2], ["a = Int", "a = Integer"]);
    assert!(!is_unknown(&right.general[0]));
    assert!(right.general[0].definitions().contains(&"f :: Integer -> Bool".to_string()));
}

#[test]
fn samples_meet_the_constraints() {
    let module = load(
        "data Box a = Box a deriving Eq\ninstance Functor Box where fmap f (Box a) = Box (f a)\n\
         newtype Reader r m a = Reader (r -> m a)\n\
         {-# RULES\n\"functor\" forall x. fmap id x = x\n\
         \"monoid\" forall x. mappend mempty x = x\n\
         \"eq\" forall x. [x] == [x] = True\n\"kind\" forall (x :: Reader r m a). id x = x\n #-}",
    );
    let functor = translation(&module, 0);
    assert!(functor.general[0].types.contains(&Type::Opaque("a b".into())));
    let expected = ["a = [], b = Int", "a = Maybe, b = Int", "a = Box, b = Int"];
    assert_eq!(instances(&functor.samples)[..3], expected);
    assert_eq!(instances(&translation(&module, 1).samples)[0], "a = [Int]");
    assert_eq!(
        instances(&translation(&module, 2).samples)[..3],
        ["a = Int", "a = Bool", "a = Box Int"]
    );
    assert_eq!(instances(&translation(&module, 3).samples), ["r = Int, m = [], a = Int"]);
}

#[test]
fn instances_are_listed_only_if_all_are_known_and_ground() {
    let class = "data Nat = Z | S Nat\nclass C a where c :: a -> a\n\
        instance C Bool where c = id\ninstance C Nat where c = id\n\
        {-# RULES \"r\" forall (x :: m) y. const (c x) y = x #-}\n";
    let found = translation(&load(class), 0);
    assert_eq!(instances(&found.general), ["", "m = Bool", "m = Nat"]);
    assert_eq!(instances(&found.samples), ["m = Nat, a = Int", "m = Bool, a = Int"]);
    for more in [
        "instance C a => C [a] where c = id",
        "instance C Double where c = id",
        "instance C Int where c = (",
        "instance C Int where c _ = floor 1.5",
    ] {
        assert_eq!(translation(&load(&format!("{class}{more}")), 0).general.len(), 1, "{more}");
    }
}

#[test]
fn a_rank_two_variable_is_one_for_each_use_but_one_in_a_sample() {
    let module = load(
        "import GHC.Exts\n\
         {-# RULES \"r\" forall k z (g :: forall b. (a -> b -> b) -> b -> b).\n\
         \x20 foldr k z (build g) = g k z #-}",
    );
    let found = translation(&module, 0);
    let uses = ["g :: (a -> [a] -> [a]) -> [a] -> [a]", "g' :: (a -> b -> b) -> b -> b"];
    assert_eq!(variables(&found.general[0])[2..], uses);
    assert_eq!(variables(&found.samples[0])[2..], ["g :: (Int -> b -> b) -> b -> b"]);
    let symbols = found.samples[0].symbols.iter();
    assert_eq!(symbols.filter(|symbol| symbol.meaning == Meaning::Instance).count(), 2);
}

#[test]
fn a_rule_can_decide_a_restricted_type() {
    let module = load("n = 1\n{-# RULES \"a\" id n = n ; \"b\" negate n = (-1 :: Int) #-}");
    let program = &translation(&module, 0).general[0];
    assert_eq!(program.type_name(program.equations[0].of), "Int");
}

#[test]
fn a_translation_does_not_depend_on_earlier_ones() {
    let text = "import Data.List\nf x = g x\ng (x : xs) = f xs ++ [x]\n{-# RULES\n\
        \"a\" forall xs. f (sort xs) = nub xs\n\"b\" forall xs. g xs = reverse xs\n\
        \"c\" forall xs. sum (g xs) = sum xs\n #-}";
    let (forwards, backwards) = (load(text), load(text));
    let first: Vec<_> = (0..3).map(|rule| translation(&forwards, rule)).collect();
    for rule in (0..3).rev() {
        assert_eq!(translation(&backwards, rule), first[rule]);
        assert_eq!(translation(&forwards, rule), first[rule]);
    }
}

#[test]
fn a_module_can_be_shared_between_threads() {
    let module: &Module = &load("{-# RULES \"r\" forall x. id x = x #-}");
    let other = std::thread::scope(|scope| scope.spawn(|| translation(module, 0)).join().unwrap());
    assert_eq!(other, translation(module, 0));
}
