//! `critpair bundle`, and the two ways to check what it writes.

use std::sync::OnceLock;
use std::{fs, process::Command};

use critpair_bundle::Files;
use critpair_certs::Certificate;
use serde_json::Value;

use crate::coq::Export;
use crate::harness::{Scratch, decide, root};
use crate::prerequisites::has;

/// A bundle of all the examples, made twice in two places.
fn of_examples() -> &'static [u8] {
    static BYTES: OnceLock<Vec<u8>> = OnceLock::new();
    BYTES.get_or_init(|| {
        let (scratch, examples) = (Scratch::new(), root().join("examples"));
        scratch.run(&["check", examples.to_str().unwrap(), "--timeout", "60"]);
        scratch.run(&["bundle", "critpair-out", "--out", "a.tar.gz"]).expect(0, &["SHA-256: "]);
        let again = "mkdir b && cp -R critpair-out b/out && cd b && umask 077 && \
                     critpair bundle out --out b.tgz && cmp b.tgz ../a.tar.gz";
        scratch.shell(again).expect(0, &[]);
        scratch.read("a.tar.gz")
    })
}

fn unpacked() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.tar.gz", of_examples());
    scratch.shell("tar xzf a.tar.gz && mv critpair-bundle b").expect(0, &[]);
    scratch
}

/// The first block of shell in the README from this heading on.
fn command(scratch: &Scratch, heading: &str) -> String {
    let readme = scratch.text("b/README.md");
    let block = readme.split_once(heading).unwrap().1.split_once("```sh\n").unwrap().1;
    format!("cd b && {}", block.split_once("\n```").unwrap().0)
}

fn flipped(bytes: &[u8], place: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let place = place % bytes.len();
    bytes[place] ^= 1;
    bytes
}

#[test]
fn the_command_in_the_readme_checks_all_without_a_registry() {
    let scratch = unpacked();
    let before = scratch.tree("b");
    // Cargo has no cache here, and no leave to fetch. Without optimisation it builds sooner.
    let alone =
        "export CARGO_HOME=$PWD/home CARGO_NET_OFFLINE=true CARGO_PROFILE_RELEASE_OPT_LEVEL=0";
    let check = || scratch.shell(&format!("{alone}; {}", command(&scratch, "## Check it")));
    let outcome = check();
    outcome.expect(0, &["the rule (assoc) is a contextual improvement", "All files are as listed"]);
    let certificates = before.iter().filter(|path| path.starts_with("certificates/")).count();
    let verdicts = outcome.out.lines().filter(|line| line.starts_with("certificates/")).count();
    assert!(certificates > 100 && verdicts == certificates);
    assert_eq!(scratch.tree("b"), before);

    let mut kinds = before.clone();
    kinds.dedup_by_key(|path| path.split('/').next().unwrap().to_owned());
    for path in kinds {
        let (whole, path) = (scratch.read(&format!("b/{path}")), format!("b/{path}"));
        scratch.write(&path, flipped(&whole, 40));
        assert_eq!(check().status, 1, "{path}");
        scratch.write(&path, whole);
    }
    scratch.write("b/kernel/certs/build.rs", "");
    check().expect(1, &["kernel/certs/build.rs", "FAILED"]);
}

#[test]
fn a_flipped_byte_is_noticed_in_each_file() {
    let whole = Files::unpack(of_examples()).unwrap();
    let mut files = Files::default();
    for (number, (path, bytes)) in whole.under("").enumerate() {
        let is_kept = path == "SHA256SUMS" || bytes.is_empty();
        files.insert(path, if is_kept { bytes.into() } else { flipped(bytes, number * 7_919) });
    }
    let changed = files.under("").zip(whole.under("")).filter(|(new, old)| new != old);
    let named = files.discrepancies().unwrap().into_iter().map(|(path, _)| path);
    assert_eq!(Vec::from_iter(named), Vec::from_iter(changed.map(|(file, _)| file.0)));

    let mut small = Files::default();
    small.insert("a", "one");
    small.insert("b/c", "two");
    let mut small = small.sealed();
    let sums = small.get("SHA256SUMS").unwrap().to_vec();
    for place in 0..sums.len() {
        small.insert("SHA256SUMS", flipped(&sums, place));
        assert!(!small.discrepancies().is_ok_and(|found| found.is_empty()), "{place}");
    }
}

#[test]
fn verify_names_each_file_that_differs_and_writes_nothing() {
    let scratch = unpacked();
    let before = scratch.tree("");
    let verify = "mkdir -p tmp; TMPDIR=$PWD/tmp critpair verify";
    for bundle in ["a.tar.gz", "b"] {
        let parts = ["This is the problem in sources/Queue/Queue.hs.", "files are as listed"];
        scratch.shell(&format!("{verify} {bundle}")).expect(0, &parts);
    }
    assert_eq!(scratch.tree(""), before);

    fs::remove_file(scratch.path("b/manual/certificate-format.md")).unwrap();
    scratch.write("b/report.html", "all is proved");
    scratch.write("b/.extra", "");
    scratch.shell("tar czf changed.tgz b").expect(0, &[]);
    for bundle in ["changed.tgz", "b"] {
        let parts = [
            "/manual/certificate-format.md: rejected: [missing]",
            "/report.html: rejected: [altered]",
            "/.extra: rejected: [extra]",
            ": FAILED, for the reasons",
        ];
        scratch.run(&["verify", bundle]).expect(1, &parts);
    }
    for damaged in [flipped(of_examples(), 90_000), of_examples()[..90_000].into()] {
        scratch.write("damaged.tar.gz", damaged);
        scratch.run(&["verify", "damaged.tar.gz"]).expect(1, &["damaged.tar.gz", "rejected"]);
    }
}

#[test]
fn new_hashes_do_not_hide_another_source_or_verdict() {
    let (scratch, mut files) = (Scratch::new(), Files::unpack(of_examples()).unwrap());
    let other = decide("(RULES a -> b)");
    files.insert("sources/append/append.ters", "syntax t ::= a");
    files.insert("certificates/streams.confluence.cert", other.encode());
    let path = "certificates/group.confluence.cert";
    let unproved = Certificate::decode(files.get(path).unwrap()).unwrap();
    files.insert(path, Certificate { proof: other.proof, ..unproved }.encode());
    scratch.write("a.tar.gz", files.sealed().pack().unwrap());
    let parts = [
        "append.assoc.improvement.cert: rejected: [source]",
        "streams.confluence.cert: rejected: [bundle] the list of claims says something else",
        "streams.confluence.json: rejected: [bundle] this is not the JSON form",
        "group.confluence.cert: rejected: [",
    ];
    scratch.run(&["verify", "a.tar.gz"]).expect(1, &parts);
}

#[test]
fn an_archive_cannot_reach_outside_itself() {
    let scratch = Scratch::new();
    scratch.write("b/sources/a", "");
    let archives = [
        (
            "tar czPf a.tgz --transform 's|^b/sources|b/sources/../../../x|' b/sources/a",
            "no plain path",
        ),
        ("tar czPf a.tgz \"$PWD/b/sources/a\"", "no plain path"),
        ("tar czf a.tgz --hard-dereference b/sources/a b/sources/a", "in the archive twice"),
        ("ln -s ../.. b/sources/link && tar czf a.tgz b", "no regular file"),
    ];
    for (make, complaint) in archives {
        scratch.shell(&format!("{make} && critpair verify a.tgz")).expect(1, &[complaint]);
    }
    scratch.shell("touch b/SHA256SUMS b/claims.json; critpair verify b").expect(1, &["no regular"]);
}

#[test]
fn the_exports_are_one_coq_project() {
    let scratch = unpacked();
    let index: Vec<Value> = serde_json::from_slice(&scratch.read("b/claims.json")).unwrap();
    let project = scratch.text("b/coq/_CoqProject");
    for claim in index.iter().filter(|claim| claim["certificate"].is_string()) {
        let is_listed = |path: &str| project.contains(&format!("\n{}\n", &path["coq/".len()..]));
        assert_eq!(claim["coq"].as_str().is_some_and(is_listed), claim["coq_refusal"].is_null());
    }
    if !has("coqc") {
        return;
    }
    // This reads each file for its imports. The libraries are built once, for all tests.
    let make = command(&scratch, "with Coq\n");
    let made = scratch.shell(&format!("export MAKEFLAGS= TMPDIR=$PWD; {make} Definitions.vo"));
    assert_eq!((made.status, &made.err[..]), (0, ""));
    for name in ["streams", "inline"] {
        let claim = index.iter().find(|claim| claim["name"] == name).unwrap();
        let [certificate, file] =
            ["certificate", "coq"].map(|key| format!("b/{}", claim[key].as_str().unwrap()));
        let export = Export::new(&Certificate::decode(&scratch.read(&certificate)).unwrap());
        let mut coqc = Command::new("coqc");
        coqc.arg("-Q").arg(export.built_library());
        coqc.args(["Critpair", "-Q", "b/coq/Claims", "Critpair.Claims", &file]);
        scratch.outcome(&mut coqc).expect(0, &["Closed under the global context"]);
    }
}

#[test]
fn a_bundle_takes_a_citation_and_no_rejected_certificate() {
    let scratch = Scratch::with_examples(&["append.ters"]);
    scratch.write("mine.cff", "cff-version: 1.2.0\n");
    scratch.run(&["check", "append.ters"]);
    let bundle =
        |out| scratch.run(&["bundle", "critpair-out", "--citation", "mine.cff", "--out", out]);
    bundle("a.tar.gz").expect(0, &["1 claim: 1 proved"]);
    assert_eq!(
        scratch.shell("tar xzOf a.tar.gz critpair-bundle/CITATION.cff").out,
        scratch.text("mine.cff")
    );
    bundle("a.zip").expect(2, &["ends in .tar.gz"]);
    scratch.write("critpair-out/append.assoc.improvement.cert", "CRITPAIR");
    bundle("b.tar.gz").expect(1, &["cut off", "the bundle was not written"]);
    assert!(!scratch.path("b.tar.gz").exists());
}
