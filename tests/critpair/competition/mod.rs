//! The competitions' formats and protocol, and the claims about a whole rewrite relation.

mod claims;
mod first_order;
mod forks;
mod higher_order;
mod protocol;
mod words;

use critpair_certs::notation;
use critpair_syntax::{Diagnostic, Format, Severity, Source};

use crate::harness::{Scratch, example, list, on_reader_stack, parse, root, shared_cases};

fn names() -> Vec<String> {
    list(&root().join("examples/competition"))
}

fn text(name: &str) -> String {
    example(&format!("competition/{name}"))
}

/// A folder with a copy of each example.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    names().iter().for_each(|name| scratch.write(name, text(name)));
    scratch
}

/// The rules of a file, as a statement prints them.
#[track_caller]
fn rules(text: &str) -> Vec<String> {
    let problem = parse(text).problem;
    let rules = problem.rules.iter().chain(&problem.evaluation);
    rules.map(|rule| notation::rule(&problem, rule, "->")).collect()
}

#[track_caller]
fn diagnostic(text: &str) -> Diagnostic {
    let read = || critpair_syntax::parse(Format::of_content(text.as_bytes()), text.as_bytes());
    on_reader_stack(read).map(drop).expect_err(text)
}

/// Requires an error at the first `place` after the last line break.
#[track_caller]
fn is_error(text: &str, place: &str, message: &str) {
    let (found, line) = (diagnostic(text), text.lines().last().unwrap());
    assert!(found.severity == Severity::Error && found.message.contains(message), "{found}");
    let expected = (text.lines().count(), 1 + line.find(place).unwrap());
    assert_eq!((found.line, found.column), expected, "{found}");
}

#[test]
fn marks_line_ends_and_encodings_change_nothing() {
    for name in names() {
        let clean = text(&name).replace('\r', "");
        let marked = format!("\u{FEFF}{clean}");
        let variants: [Vec<u8>; 5] = [
            marked.clone().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace(' ', "\t").into(),
            clean.replace("->", "→").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        let expected = parse(&clean);
        for bytes in variants {
            let found = critpair_syntax::parse(Format::of_content(&bytes), &bytes).unwrap();
            assert_eq!((&found.problem, &found.claims), (&expected.problem, &expected.claims));
        }
    }
}

/// A proof of nothing gets as far as the kernel's reading of the rules.
#[track_caller]
fn assert_well_formed(document: critpair_syntax::Document, source: &str) {
    use critpair_certs::{Certificate, Proof, Question, Termination};
    let claim = document.claims[0];
    let proof = match claim.question() {
        Some(Question::Termination) => Proof::Termination(Termination::default()),
        _ => Proof::Stages(Vec::new()),
    };
    let certificate = Certificate { problem: document.problem, claim, proof };
    if let Err(rejection) = critpair_kernel::verify(&certificate.encode()) {
        let is_about_the_proof =
            ["subsystem", "terminating", "variables"].contains(&rejection.hypothesis());
        assert!(is_about_the_proof, "{rejection}\n{source}");
    }
}

#[test]
fn a_garbled_file_gives_a_located_error_or_a_problem_that_the_kernel_can_read() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    let pieces = ["", " ", "(", ")", ",", "\\x.", "->", "->=", ":", " x ", " F ", "0", "2", "é"];
    for name in names() {
        let (format, clean) = (Format::of_path(name.as_ref()).unwrap(), text(&name));
        for _ in 0..300 {
            let (mut bytes, start) = (clean.clone().into_bytes(), rng.usize(..clean.len()));
            let end = bytes.len().min(start + rng.usize(..4));
            bytes.splice(start..end, rng.choice(pieces).unwrap().bytes());
            let text = String::from_utf8_lossy(&bytes);
            drop(Source::parse(format, &bytes));
            match critpair_syntax::parse(format, &bytes) {
                Err(error) => assert!(error.line <= text.lines().count() + 1, "{error}\n{text}"),
                Ok(document) => {
                    assert_well_formed(document, &text);
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 200);
}

#[test]
fn each_shared_system_is_read_or_is_beyond_second_order() {
    for (folder, least) in [("context-sensitive", 63), ("higher-order", 51)] {
        let Some(folder) = shared_cases(folder) else { continue };
        let mut read = 0;
        for name in list(&folder) {
            let bytes = std::fs::read(folder.join(&name)).unwrap();
            match critpair_syntax::parse(Format::of_content(&bytes), &bytes) {
                Ok(document) => {
                    assert_well_formed(document, &name);
                    read += 1;
                }
                Err(error) => assert!(error.message.contains("beyond second order"), "{error}"),
            }
        }
        assert!(read >= least);
    }
}
