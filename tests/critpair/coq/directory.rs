//! The exported directory, and the library in it.

use std::collections::BTreeMap;
use std::fs;

use critpair_certs::{Certificate, Claim};

use super::{CLOSED, Export, MAKE, agrees_with_the_manual, frozen_samples, installed};
use crate::harness::{Scratch, list, root};

/// Each `.v` file under `proofs/coq`, by its path from there.
fn sources() -> BTreeMap<String, String> {
    let (top, mut pending, mut sources) = (root().join("proofs/coq"), vec![], BTreeMap::new());
    pending.extend(list(&top));
    while let Some(path) = pending.pop() {
        pending.extend(list(&top.join(&path)).iter().map(|name| format!("{path}/{name}")));
        if path.ends_with(".v") {
            sources.insert(path.clone(), fs::read_to_string(top.join(path)).unwrap());
        }
    }
    sources
}

#[test]
fn make_checks_an_export_and_coqchk_agrees() {
    if !installed() {
        return;
    }
    let scratch = Scratch::with_examples(&["group.ari"]);
    let certificate = &scratch.run(&["check", "--json", "group.ari"]).fields("certificate")[0];
    scratch.run(&["export", certificate, "--to", "coq", "--out", "coq"]).expect(0, &[]);
    let made = scratch.shell(&format!("cd coq && {MAKE}"));
    made.expect(0, &[CLOSED]);
    assert_eq!(made.err, "");
    // Every module of ours is checked again. The standard library would take a minute more.
    let project = String::from_utf8(scratch.read("coq/_CoqProject")).unwrap();
    let files = project.lines().filter_map(|line| line.strip_suffix(".v"));
    let modules: String =
        files.map(|f| format!(" -norec Critpair.{}", f.replace('/', "."))).collect();
    let checked = scratch.shell(&format!("cd coq && coqchk -Q . Critpair{modules}"));
    checked.expect(0, &["Modules were successfully checked"]);
}

#[test]
fn the_table_in_the_manual_says_which_methods_are_covered() {
    // Whatever the method, the manual says that these are refused.
    let is_beyond = |claim| {
        matches!(claim, Claim::Evaluation(_) | Claim::ContextSensitive(_) | Claim::TypedConfluence)
    };
    for sample in frozen_samples() {
        match is_beyond(sample.claim) {
            true => assert!(critpair_proofs::coq::export(&sample).is_err()),
            false => agrees_with_the_manual(&sample),
        }
    }
}

#[test]
fn the_library_assumes_nothing() {
    let forbidden = "Admitted admit give_up Axiom Axioms Parameter Parameters Conjecture \
                     Conjectures bypass_check Checking Declare Primitive";
    let sources = sources();
    assert!(sources.contains_key("Definitions.v") && sources.len() > 1);
    for (path, text) in sources {
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_') {
            assert!(!forbidden.split(' ').any(|other| other == word), "{path} has `{word}`");
        }
    }
}

#[test]
fn every_source_is_in_some_export_and_no_export_has_both_libraries() {
    let mut exported = BTreeMap::new();
    for name in ["proved-knuth-bendix", "proved-coherence", "refuted-counterexample"] {
        let bytes = fs::read(root().join(format!("certs/samples/v1/{name}.cert"))).unwrap();
        let mut library = Export::new(&Certificate::decode(&bytes).unwrap()).library;
        assert!(library.remove("_CoqProject").unwrap().starts_with("-Q . Critpair\n"));
        let mut folders = library.keys().filter_map(|path| Some(path.split_once('/')?.0));
        let is_rewriting = name == "proved-knuth-bendix";
        assert!(folders.all(|folder| (folder != "Improvement") == is_rewriting), "{name}");
        exported.extend(library);
    }
    let sources = sources();
    assert_eq!(Vec::from_iter(exported.keys()), Vec::from_iter(sources.keys()));
    assert!(exported == sources);
}
