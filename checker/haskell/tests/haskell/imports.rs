//! Imports and exports, of the library and of modules beside the file.

use std::fs;

use critpair_haskell::Module;

use crate::harness::{load, translation, value};

/// Writes files to a new folder, and loads the first.
fn project(files: &[(&str, &str)]) -> Module {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Module::load(&folder.path().join(files[0].0), files[0].1.as_bytes()).unwrap()
}

#[track_caller]
fn assert_fails(module: &Module, expression: &str, message: &str) {
    let found = module.expression(expression).expect_err(expression).message;
    assert!(found.contains(message), "{found}");
}

#[test]
fn import_lists_and_qualifiers() {
    let module = load(
        "import Prelude hiding (Just, id)\nimport qualified Prelude as P\n\
         import Data.List (sort, (\\\\))\nimport Data.Maybe qualified\n\
         import safe Data.Char as C (ord)\n\
         id = 'a'\nrenamed = Data.Char.ord",
    );
    assert_eq!(value(&module, "(id, P.id 1, sort [2, 1] \\\\ [1], C.ord 'a')"), "('a',1,[2],97)");
    assert_eq!(value(&module, "Data.Maybe.fromJust (P.Just 1)"), "1");
    // As in GHCi, a lone expression needs no import for a qualified name. A definition does.
    assert_eq!(value(&module, "Data.Char.ord 'a'"), "97");
    for hidden in ["Just", "nub", "fromJust", "renamed", "primAdd", "viaAll"] {
        assert_fails(&module, hidden, "not in scope");
    }
}

#[test]
fn siblings_with_hierarchical_names_and_re_exports() {
    let module = project(&[
        (
            "App/Main.hs",
            "module App.Main where\nimport App.All\n{-# RULES \"r\" forall x. c x = x #-}",
        ),
        (
            "App/All.hs",
            "module App.All (module T, C (..), n) where\nimport App.Types as T hiding (n)\n\
            import qualified App.Types as Q\nimport Class\nn = Q.n\ninstance C T where c = id",
        ),
        (
            "App/Types.hs",
            "module App.Types (T (A), (%), n) where\ndata T = A | B\ninfixr 1 %\n\
            a % b = a - b\nn = 1\nprivate = n :: Int",
        ),
        ("Class.hs", "module Class where\nclass C a where c :: a -> a"),
    ]);
    assert_eq!(module.warnings(), []);
    assert_eq!(value(&module, "(c A, 9 % 3 % n, n + maxBound < 0)"), "(A,7,True)");
    assert_fails(&module, "B", "not in scope");
    assert_fails(&module, "private", "not in scope");
    assert_eq!(translation(&module, 0).general.len(), 2);
}

#[test]
fn a_sibling_hides_a_library_module_only_from_the_user() {
    let module = project(&[
        ("M.hs", "import Data.Char\nimport Data.List"),
        ("Data/Char.hs", "module Data.Char where\nord _ = 'x'"),
    ]);
    assert_eq!(value(&module, "(ord 1, sort \"ba\")"), "('x',\"ab\")");
}

#[test]
fn an_unavailable_import_stops_only_its_names() {
    let module = project(&[
        (
            "M.hs",
            "module M where\nimport qualified Data.Map as Map\nimport Cycle (b)\n\
             import Broken (c)\n\
            import Strict (d)\nimport Other (e)\nimport Critpair.Base (f)\nimport Part\n\
            a = 1 :: Int",
        ),
        ("Cycle.hs", "module Cycle where\nimport M\nb = a"),
        ("Broken.hs", "module Broken where\nc = 1\n) ("),
        ("Strict.hs", "{-# LANGUAGE Strict #-}\nmodule Strict where\nd = 1"),
        ("Other.hs", "module Different where\ne = 1"),
        ("Part.hs", "module Part where\n\ng = 0.5\nh = ()"),
    ]);
    assert_eq!(value(&module, "(a, h)"), "(1,())");
    assert_fails(&module, "Map.empty", "may come from `Data.Map`, which is neither beside");
    assert_fails(&module, "b", "import cycles are not supported");
    assert_fails(&module, "c", "Broken.hs:3:1: syntax error");
    assert_fails(&module, "d", "the extension `Strict`");
    assert_fails(&module, "e", "it holds the module `Different`");
    assert_fails(&module, "f", "private to the library");
    let fault = module.expression("g").unwrap_err();
    assert!(fault.file.ends_with("Part.hs") && (fault.line, fault.column) == (3, 5), "{fault}");
    assert_eq!(module.warnings().iter().map(|w| w.line).collect::<Vec<_>>(), [2, 4, 5, 6, 7]);
}

#[test]
fn an_unavailable_import_may_have_instances() {
    let module = project(&[
        ("M.hs", "import Class\nimport Elsewhere ()\n{-# RULES \"r\" forall x. c x = x #-}"),
        ("Class.hs", "module Class where\nclass C a where c :: a -> a\ninstance C () where c = id"),
    ]);
    assert_eq!(translation(&module, 0).general.len(), 1);
}

#[test]
fn every_library_module_loads() {
    let mut folders = vec![(format!("{}/library", env!("CARGO_MANIFEST_DIR")), String::new())];
    while let Some((folder, prefix)) = folders.pop() {
        for entry in fs::read_dir(&folder).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            match name.strip_suffix(".hs") {
                Some(stem) => assert_eq!(load(&format!("import {prefix}{stem}")).warnings(), []),
                None if name == "Critpair" || name.contains('.') => {}
                None => folders.push((format!("{folder}/{name}"), format!("{prefix}{name}."))),
            }
        }
    }
}
