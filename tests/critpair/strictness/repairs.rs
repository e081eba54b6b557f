//! Repairs, and the certificates of findings.

use std::process::Command;

use super::{all, named};
use crate::harness::{Scratch, example};
use crate::prerequisites::has;

#[test]
fn a_repair_applies_and_removes_the_finding() {
    if !has("patch") {
        return;
    }
    let text = example("strictness/Pipeline.hs");
    for saved in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let scratch = Scratch::new();
        scratch.write("Pipeline.hs", saved);
        let before = scratch.run(&["strict", "Pipeline.hs", "split", "--json"]).records().remove(0);
        scratch.write("repair.diff", before["findings"][0]["repair"]["diff"].as_str().unwrap());
        let mut patch = Command::new("patch");
        patch.args(["-s", "--binary", "-p0", "-i", "repair.diff"]).current_dir(scratch.path(""));
        assert!(patch.status().unwrap().success());
        let after = scratch.run(&["strict", "Pipeline.hs", "split", "--json"]).records().remove(0);
        assert_eq!(before["verdict"], "too-strict");
        assert_ne!(after["witness"], before["witness"]);
    }
}

#[test]
fn what_is_called_certified_has_certificates_that_verify() {
    let scratch = Scratch::new();
    scratch.write(
        "M.hs",
        "suffixes :: [a] -> [[a]]\nsuffixes [] = [[]]\nsuffixes (x : xs) = (x : xs) : suffixes xs\n\
         swap :: (a, b) -> (b, a)\nswap (a, b) = (b, a)\n",
    );
    let arguments = ["strict", "M.hs", "--json", "--timeout", "3000"];
    scratch.run(&arguments).expect(1, &[]);
    assert_eq!(scratch.list(""), ["M.hs"]);

    let records = scratch.run(&[&arguments[..], &["--out", "out"]].concat()).records();
    for name in ["suffixes", "swap"] {
        let finding = &named(&records, name)["findings"][0];
        assert_eq!(finding["evidence"], "certified", "{finding:#}");
        let claims = all(&finding["repair"], "claims").iter().map(|claim| &claim["certificate"]);
        let paths = all(finding, "certificates").iter().chain(claims).map(|p| p.as_str().unwrap());
        let verified =
            scratch.run(&["verify", "--json"].into_iter().chain(paths).collect::<Vec<_>>());
        assert_eq!(
            verified.fields("claim"),
            ["total", "preserves", "total", "preserves", "reflects"]
        );
        assert_eq!(
            verified.fields("verdict"),
            ["proved", "refuted", "proved", "proved", "refuted"]
        );
    }
}

#[test]
fn a_change_of_meaning_is_no_repair() {
    let scratch = Scratch::new();
    // With a lazy pattern, `[]` would be mapped to `[Just undefined]`.
    scratch.write("M.hs", "g :: [a] -> [Maybe a]\ng (x : _) = [Just x]\ng [] = [Nothing]\n");
    let record = scratch.run(&["strict", "M.hs", "g", "--json"]).records().remove(0);
    assert_eq!(record["verdict"], "too-strict");
    let diff = record["findings"][0]["repair"]["diff"].as_str().unwrap_or_default();
    assert!(!diff.contains('~'), "{diff}");
}
