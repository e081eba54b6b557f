//! The page in Chromium.

use serde_json::{Value, json};

use super::{mixed, of_samples};
use crate::harness::{Outcome, Scratch};
use crate::prerequisites::has;

/// No name resolves, so the page has to do without a network. Root has no sandbox.
fn chromium(scratch: &Scratch, arguments: &str) -> Outcome {
    scratch.shell(&format!(
        "HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
         --disable-background-networking --disable-component-update --user-data-dir=profile \
         --host-resolver-rules='MAP * ~NOTFOUND' $([ $(id -u) = 0 ] && echo --no-sandbox) {arguments}"
    ))
}

/// What `probe.js` finds in the page, in a frame as narrow as a phone.
fn probed(scratch: &Scratch) -> Value {
    let page = scratch.text("r.html").replace('&', "&amp;").replace('"', "&quot;");
    let (frame, probe) = ("<iframe width=340 height=600", include_str!("probe.js"));
    let wrapper =
        format!("<meta charset=utf-8>{frame} srcdoc=\"{page}\"></iframe><script>{probe}</script>");
    scratch.write("frame.html", wrapper);
    let outcome = chromium(scratch, "--dump-dom frame.html");
    let found = outcome.out.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    serde_json::from_str(found.expect(&outcome.err).0).unwrap()
}

#[test]
fn the_filter_works_and_names_stay_text() {
    if !has("chromium") {
        return;
    }
    let expected = json!({
        "title": "critpair report: 5 claims: 2 proved, 2 refuted, 1 unknown",
        "active": 1,
        "loaded": 0,
        "scrolls": false,
        "clipped": 0,
        "all": [5, 5],
        "searched": [2, 2],
        "unproved": [1, 1],
    });
    assert_eq!(probed(&mixed("r.html")), expected);
}

#[test]
fn each_kind_of_proof_fits_a_phone_and_prints() {
    if !has("chromium") || !has("pdftotext") {
        return;
    }
    let scratch = of_samples("r.html");
    let found = probed(&scratch);
    assert_eq!((&found["scrolls"], &found["clipped"]), (&json!(false), &json!(0)));
    chromium(&scratch, "--print-to-pdf=r.pdf r.html").expect(0, &[]);
    let printed = scratch.shell("pdftotext r.pdf -").out;
    assert_eq!(printed.matches("STATEMENT").count(), 29);
    assert!(printed.contains("What is trusted") && !printed.contains("Filter by"));
}
