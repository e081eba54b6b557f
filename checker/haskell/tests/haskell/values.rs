//! The modules in `values/` have lines `-- > expression  ==>  value`. The translation must give
//! each value, and so must GHC.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use critpair_haskell::Module;

use crate::harness::value;

fn modules() -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/haskell/values");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn examples(text: &str) -> Vec<(&str, &str)> {
    let lines = text.lines().filter_map(|line| line.strip_prefix("-- > "));
    lines.map(|line| line.split_once("  ==>  ").unwrap()).collect()
}

#[track_caller]
fn assert_values(text: &str, found: &[String]) {
    let examples = examples(text);
    assert!(!examples.is_empty() && examples.len() == found.len(), "{found:#?}");
    let wrong: Vec<_> = examples.iter().zip(found).filter(|(e, found)| e.1 != *found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_translation_gives_each_value() {
    for (path, text) in modules() {
        let module = Module::load(&path, text.as_bytes()).unwrap();
        assert_eq!(module.warnings(), []);
        let found: Vec<_> = examples(&text).iter().map(|each| value(&module, each.0)).collect();
        assert_values(&text, &found);
    }
}

#[test]
fn ghc_gives_each_value() {
    for (path, text) in modules() {
        // Without extended defaulting, and with the module's extensions, as in the module itself.
        let pragmas = text.lines().filter_map(|line| line.strip_prefix("{-# LANGUAGE "));
        let names = pragmas.flat_map(|line| line.trim_end_matches(" #-}").split(", "));
        let flags: String = names.map(|name| format!(" -X{name}")).collect();
        let mut ghc = Command::new("ghc");
        ghc.arg(&path).args(["-w", "-ignore-dot-ghci", "-e"]);
        ghc.arg(format!(":seti -XNoExtendedDefaultRules -XMonomorphismRestriction{flags}"));
        let report = "let report text = Control.Exception.catch \
            (Control.Exception.evaluate (length text) >> putStrLn text) \
            (\\e -> const (putStrLn \"undefined\") (e :: Control.Exception.SomeException))";
        ghc.args(["-e", report]).env("LC_ALL", "C.UTF-8");
        for (expression, expected) in examples(&text) {
            let shown = if expected == "undefined" { "(`seq` \"defined\")" } else { "show" };
            ghc.arg("-e").arg(format!("report ({shown} ({expression}))"));
        }
        let output = ghc.output().expect("this test needs `ghc` on the PATH");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_values(&text, &printed.lines().map(String::from).collect::<Vec<_>>());
    }
}
