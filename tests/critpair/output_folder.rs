//! The names and bytes of the certificates that `check` writes.

use crate::harness::{Scratch, example, example_names};

#[test]
fn a_rule_name_cannot_leave_the_folder_or_collide() {
    let scratch = Scratch::new();
    let long = "n".repeat(300);
    let names = ["map/map", "../up", "Unit", "unit", &format!("{long}1"), &format!("{long}2")];
    let rules: String = names.iter().map(|name| format!("  ({name}) xs ++ [] => xs\n")).collect();
    scratch.write("a.ters", example("append.ters") + &rules);
    let outcome = scratch.run(&["check", "a.ters", "--json", "--out", "deep/er"]);
    assert_eq!(scratch.list("deep/er").len(), 7);
    let paths = outcome.fields("certificate");
    assert_eq!(paths[1], "deep/er/a.map%2Fmap.improvement.cert");
    assert_ne!(paths[3].to_lowercase(), paths[4].to_lowercase());
    for (path, name) in paths[1..].iter().zip(names) {
        assert_eq!(scratch.run(&["verify", path, "--json"]).fields("name"), [name]);
    }
}

#[test]
fn two_sources_with_one_stem_keep_both_certificates() {
    let scratch = Scratch::new();
    scratch.write("one/x.trs", "(RULES a -> b)");
    scratch.write("two/x.trs", "(RULES a -> b  a -> c)");
    let together =
        scratch.run(&["check", "one/x.trs", "two/x.trs", "--json"]).fields("certificate");
    assert_ne!(together[0], together[1]);
    for (source, path) in ["one/x.trs", "two/x.trs"].into_iter().zip(&together).rev() {
        assert_eq!(scratch.run(&["check", source, "--json"]).fields("certificate"), [&path[..]]);
        scratch.run(&["verify", path, "--source", source]).expect(0, &[]);
    }
    assert_eq!(scratch.list("critpair-out").len(), 2);
}

#[test]
fn a_damaged_certificate_is_replaced_and_another_file_is_not() {
    let scratch = Scratch::with_examples(&["streams.trs"]);
    let path = "critpair-out/streams.confluence.cert";
    scratch.run(&["check", "streams.trs"]);
    let whole = scratch.read(path);
    scratch.write(path, &whole[..60]);
    scratch.run(&["check", "streams.trs"]);
    assert_eq!(scratch.read(path), whole);
    scratch.write(path, "my notes");
    scratch.run(&["check", "streams.trs"]);
    assert_eq!((scratch.read(path), scratch.list("critpair-out").len()), (b"my notes".into(), 2));
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error() {
    let scratch = Scratch::with_examples(&["append.ters"]);
    let outcome = scratch.run(&["check", "append.ters", "--out", "append.ters/out"]);
    outcome.expect(2, &["cannot write a certificate", "--out"]);
}

#[test]
fn jobs_change_neither_the_bytes_nor_the_order() {
    let names = example_names();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let [one, many] = ["1", "8"].map(|jobs| {
        let scratch = Scratch::with_examples(&names);
        let out = scratch.run(&[&["check", "--jobs", jobs], &names[..]].concat()).out;
        let files = scratch.list("critpair-out").into_iter();
        (out, files.map(|f| scratch.read(&format!("critpair-out/{f}"))).collect::<Vec<_>>())
    });
    assert!(one.1.len() >= names.len());
    assert_eq!(one, many);
}
