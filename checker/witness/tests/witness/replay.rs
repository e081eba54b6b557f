//! Witnesses in the installed GHC.

use std::fs;

use critpair_certs::haskell::Property::{self, Improvement, Preserves, Total};
use critpair_haskell::Module;
use critpair_witness::{refute, suspects};

use crate::ghc::{Agreement, Ghc};
use crate::harness::{NATURALS, load, sample, source};
use crate::prerequisites::has;

/// Replays the witness against `rule` in a module of which GHC is given another text.
fn replay(rule: &str, property: Property, edit: impl Fn(&str) -> String) -> Agreement {
    let text = source(NATURALS, rule);
    let module = load(&text);
    let program = sample(&module);
    let witness = refute(&program, property, 1, None);
    let witness = witness.unwrap_or_else(|| suspects(&program, property, 1, None).remove(0).0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("an \"odd\" name.hs");
    fs::write(&path, edit(&text)).unwrap();
    let rule = &module.rules()[0];
    let agreement = Ghc::new(&path).replay([&rule.left, &rule.right], &program, property, &witness);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    agreement
}

#[test]
fn ghc_reads_each_kind_of_witness() {
    if !has("ghc") {
        return;
    }
    let declarations = "
import Prelude hiding (Maybe (..), seq, show, undefined)
import Data.Maybe (isJust)
newtype Age = Age Int
data Sum = Int :+ Int | Sum :* !Sum
build :: (forall b. (a -> b -> b) -> b -> b) -> [a]
build g = g (:) []
same :: Age -> Age
same (Age n) = Age n
";
    let rules = [
        "forall (n :: Int). abs n = n",
        "forall c. max c 'b' = 'b'",
        "forall m. isJust m = False",
        "forall f (p :: (Bool, Char)). id (f p) = f (True, 'a')",
        "forall f s. id (f s) = f (s :* s)",
        "forall f a. id (f (same a)) = f (error \"no\" :: Age)",
        "forall (h :: (Bool -> Bool) -> Bool). id (h id) = h not",
        "forall k z (g :: forall b. (a -> b -> b) -> b -> b). foldr k z (build g) = z",
        "id [((), not)] = [((), \\b -> b)]",
        "(&&) True = \\b -> if b then False else b",
    ];
    let pragmas = rules.map(|rule| format!("{{-# RULES \"r\" {rule} #-}}\n")).concat();
    let text = source(&format!("{declarations}{pragmas}"), "id = not");
    let (module, folder) = (load(&text), tempfile::tempdir().unwrap());
    let path = folder.path().join("Example.hs");
    fs::write(&path, &text).unwrap();
    let mut ghc = Ghc::new(&path);
    for (index, rule) in module.rules().iter().enumerate() {
        let program = module.translate(index).unwrap().samples.remove(0);
        for property in [Preserves, Total] {
            let witness = refute(&program, property, 5, None).expect(&rule.left);
            let agreement = ghc.replay([&rule.left, &rule.right], &program, property, &witness);
            assert_eq!(agreement, Agreement::Agrees, "{}", rule.left);
        }
    }
}

#[test]
fn siblings_are_found_and_hidden_functions_are_in_scope() {
    if !has("ghc") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (sibling, path) =
        (folder.path().join("Shape/Box.hs"), folder.path().join("Shape/Rules.hs"));
    let text = "module Shape.Rules () where
import qualified Shape.Box as B
isEmpty :: B.Box -> Bool
isEmpty b = case b of { B.Empty -> True; _ -> False }
{-# RULES \"empty\" forall b. isEmpty b = True #-}
";
    fs::create_dir(folder.path().join("Shape")).unwrap();
    fs::write(sibling, "module Shape.Box where\ndata Box = Empty | Int :& Box\n").unwrap();
    fs::write(&path, text).unwrap();
    let program = sample(&Module::load(&path, text.as_bytes()).unwrap());
    let witness = refute(&program, Total, 1, None).unwrap();
    let agreement = Ghc::new(&path).replay(["isEmpty b", "True"], &program, Total, &witness);
    assert_eq!(agreement, Agreement::Agrees);
}

#[test]
fn hanging_is_told_from_yielding() {
    if has("ghc") {
        let rule = "forall n. copy n = spin n";
        assert_eq!(replay(rule, Preserves, str::to_owned), Agreement::Agrees);
        let agreement = replay(rule, Preserves, |text| text.replace("spin (S n)", "n"));
        assert_eq!(
            agreement,
            Agreement::Disagrees("the right side is defined, not undefined".into())
        );
    }
}

#[test]
fn what_cannot_be_run_has_a_reason() {
    if has("ghc") {
        let broken = replay("forall n. plus n n = n", Total, |text| format!("{text}\nx = y"));
        let slower = replay("forall n. copy n = copy (copy n)", Improvement, str::to_owned);
        for (agreement, part) in [(broken, "does not compile"), (slower, "steps")] {
            let has_part = matches!(&agreement, Agreement::NotRun(reason) if reason.contains(part));
            assert!(has_part, "{agreement:?}");
        }
    }
}
