//! `critpair report`: what it says of each claim.

mod browser;
mod latex;

use std::fs;

use critpair_bundle::sha256;

use crate::harness::{Scratch, decide, root};

/// Names that mean something in HTML, in LaTeX or to a terminal.
const ODD_FILE: &str = "<img src=x onerror=alert(1)>\\input{x}$%&#_^~\u{1b}[2J.ari";
const ODD_RULES: &str = r#"(format TRS) (fun |</pre><script>document.title='x'</script>| 0)
    (fun |\end{document}%^^5c$| 1) (fun |"'&amp;<b>λ漢| 0)
    (rule (|\end{document}%^^5c$| x) |"'&amp;<b>λ漢|)
    (rule (|\end{document}%^^5c$| x) |</pre><script>document.title='x'</script>|)"#;

/// A report of a proof, counterexamples, an unknown claim and odd names, in five claims.
fn mixed(out: &str) -> Scratch {
    let scratch = Scratch::with_examples(&["append.ters", "inline.ters"]);
    scratch.write("open.ari", "(format CTRS oriented)");
    scratch.write(ODD_FILE, ODD_RULES);
    let checked = scratch.run(&["check", "."]);
    assert!(!checked.out.contains('\u{1b}'));
    let summary = "5 claims: 2 proved, 2 refuted, 1 unknown";
    scratch.run(&["report", "critpair-out", "--out", out]).expect(0, &[summary]);
    scratch
}

/// A report of each kind of proof.
fn of_samples(out: &str) -> Scratch {
    let (scratch, samples) = (Scratch::new(), root().join("certs/samples/v1"));
    let summary = "29 claims: 19 proved, 10 refuted";
    scratch.run(&["report", samples.to_str().unwrap(), "--out", out]).expect(0, &[summary]);
    scratch
}

#[test]
fn the_page_has_statements_diagrams_reasons_and_hashes() {
    let scratch = mixed("r.html");
    let page = scratch.text("r.html");
    let parts = [
        "proved: the rule (assoc) is a contextual improvement.",
        "(cons) (x : xs) ++ ys -&gt; x : (xs ++ ys)",
        "A peak, with 1 step on the left and 1 step, 1 refinement on the right",
        "<mark>double(",
        "conditional",
        &sha256(&scratch.read("critpair-out/append.assoc.improvement.cert")),
        &sha256(&scratch.read("append.ters")),
        "certificate format 1",
        "Unknown, passed and failed claims have no certificate.",
    ];
    for part in parts {
        assert!(page.contains(part), "`{part}` is missing");
    }
    assert!(!page.contains('\u{1b}') && !page.contains("<img") && !page.contains("<b>"));
}

#[test]
fn a_certificate_that_no_longer_holds_is_rejected() {
    let scratch = mixed("r.html");
    let path = |name: &str| format!("critpair-out/{name}.improvement.cert");
    scratch.write(&path("append.assoc"), decide("(RULES a -> b)").encode());
    scratch.write(&path("inline.inline"), &scratch.read(&path("inline.inline"))[..99]);
    fs::remove_file(scratch.path(&path("inline.inline-value"))).unwrap();
    let reasons = ["[source] valid, but for another problem", "[format]", "[missing]"];
    scratch.run(&["verify", "critpair-out"]).expect(1, &reasons);
    let outcome = scratch.run(&["report", "critpair-out", "--out", "r.html"]);
    outcome.expect(1, &["5 claims: 1 refuted, 1 unknown, 3 rejected"]);
    assert!(reasons.iter().all(|reason| scratch.text("r.html").contains(reason)));
}

#[test]
fn an_edited_record_cannot_claim_a_proof() {
    let scratch = mixed("r.html");
    for path in scratch.tree("").iter().filter(|path| path.ends_with(".note")) {
        let note = scratch.text(path).replace("\"unknown\"", "\"proved\"");
        scratch.write(path, note.replace("\"refuted\"", "\"proved\""));
    }
    let outcome = scratch.run(&["report", "critpair-out", "--out", "r.html"]);
    outcome.expect(0, &["2 proved, 2 refuted, 1 unknown"]);
}

#[test]
fn a_report_follows_the_last_version_of_a_source() {
    let scratch = Scratch::new();
    for rules in ["(RULES a -> b)", "(RULES a -> b  a -> c)"] {
        scratch.write("a.trs", rules);
        scratch.run(&["check", "a.trs"]);
    }
    scratch.run(&["report", "critpair-out", "--out", "r.html"]).expect(0, &["1 proved, 1 refuted"]);
    let page = scratch.text("r.html");
    let (current, earlier) = page.split_once("<article id=\"claim-2\"").unwrap();
    assert!(current.contains("not confluent") && earlier.contains("it may have changed since"));
}

#[test]
fn bad_arguments_are_named_and_other_files_are_kept() {
    let scratch = mixed("r.html");
    let report = |folder, out| scratch.run(&["report", folder, "--out", out]);
    scratch.write("empty/paper.tex", "my paper");
    report("critpair-out", "empty/paper.tex").expect(2, &["critpair did not write it"]);
    assert_eq!(scratch.text("empty/paper.tex"), "my paper");
    report("critpair-out", "r.pdf").expect(2, &["ends in .html or .tex"]);
    report("empty", "r.html").expect(2, &["run `critpair check` first"]);
    report("append.ters", "r.html").expect(2, &["this is no folder"]);
}
