//! The stand-alone `critpair-verify`, on the frozen samples of every format version.

use std::path::{Path, PathBuf};
use std::{fs, process::Command};

fn verify(paths: &[&Path]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_critpair-verify")).args(paths).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../certs/samples")
}

#[test]
fn every_frozen_sample_keeps_its_verdict() {
    let mut seen = 0;
    for version in fs::read_dir(samples()).unwrap() {
        for entry in fs::read_dir(version.unwrap().path()).unwrap() {
            let path = entry.unwrap().path();
            let verdict = path.file_name().unwrap().to_str().unwrap().split('-').next().unwrap();
            let (status, out, err) = verify(&[&path]);
            assert_eq!((status, err.as_str()), (0, ""));
            assert!(out.contains(&format!(": {verdict}: ")), "{out}");
            seen += 1;
        }
    }
    assert!(seen >= 58);
}

#[test]
fn the_statement_holds_every_definition() {
    let (_, out, _) = verify(&[&samples().join("v1/proved-coherence.cert")]);
    for part in [
        "the rule (assoc) is a contextual improvement.",
        "values   V ::= [] | V : V",
        "contexts E ::= □ | E ++ t | V ++ E | E : t | V : E",
        "(cons) (x : xs) ++ ys -> x : (xs ++ ys)",
        "(assoc) (xs ++ ys) ++ zs => xs ++ (ys ++ zs)",
    ] {
        assert!(out.contains(part), "{part} is missing from {out}");
    }
}

#[test]
fn a_bad_file_sets_the_status_and_the_others_are_still_checked() {
    let good = samples().join("v1/proved-orthogonal.cert");
    let cut = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cut.cert");
    fs::write(&cut, &fs::read(&good).unwrap()[..70]).unwrap();
    let (status, out, err) = verify(&[&cut, &good]);
    assert_eq!(status, 1);
    assert!(err.contains("rejected: [format] the file is cut off at byte 70"), "{err}");
    assert!(out.contains("proved: the rules are confluent."));
    assert_eq!(verify(&[Path::new("no-such.cert"), &cut]).0, 2);
    assert_eq!(verify(&[]).0, 2);
}
