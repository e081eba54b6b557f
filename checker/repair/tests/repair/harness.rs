//! Modules with their sites marked, and verdicts as words.

use std::path::Path;
use std::time::{Duration, Instant};

use critpair_oracle::{Construct, Site};
use critpair_repair::{Answer, Candidate, Version, candidates, relate};

/// Each stands before a site of its kind.
const MARKS: [(char, Construct); 5] = [
    ('‹', Construct::Pattern),
    ('¡', Construct::Bang),
    ('¿', Construct::Condition),
    ('§', Construct::Seq),
    ('†', Construct::Call),
];

pub fn module(body: &str) -> String {
    format!("{{-# LANGUAGE BangPatterns, LambdaCase, MultiWayIf #-}}\nmodule M where\n{body}\n")
}

/// A text without its marks, and the candidates for the sites that they mark.
pub fn repaired(path: &str, marked: &str) -> (String, Vec<Candidate>) {
    let (mut source, mut sites) = (String::new(), Vec::new());
    for c in marked.chars() {
        let Some(&(_, construct)) = MARKS.iter().find(|mark| mark.0 == c) else {
            source.push(c);
            continue;
        };
        let lines: Vec<_> = source.trim_start_matches('\u{feff}').split('\n').collect();
        let (line, column) = (lines.len(), lines[lines.len() - 1].chars().count() + 1);
        sites.push(Site { file: path.into(), line, column, construct, text: String::new() });
    }
    let found = with_stack(|| candidates(Path::new(path), &source, &sites));
    (source, found)
}

pub fn with_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let builder = std::thread::Builder::new().stack_size(critpair_engine::STACK_BYTES);
    std::thread::scope(|scope| builder.spawn_scoped(scope, work).unwrap().join().unwrap())
}

pub fn version<'a>(source: &'a str, expression: &'a str) -> Version<'a> {
    Version { path: Path::new("M.hs"), source, expression }
}

/// The verdicts on `total`, `preserves` and `reflects`. The kernel checks each certificate again.
pub fn verdicts(old: Version, new: Version) -> Result<[&'static str; 3], String> {
    let relation = relate(old, new, Instant::now() + Duration::from_secs(3600))?;
    Ok([relation.total, relation.preserves, relation.reflects].map(|answer| {
        let (word, certificate) = match answer {
            Answer::Proved(certificate) => ("proved", certificate),
            Answer::Refuted(certificate) => ("refuted", certificate),
            Answer::Open(_) => return "open",
        };
        critpair_kernel::verify(&certificate.encode()).unwrap();
        assert_eq!(certificate.proof.refutes(), word == "refuted");
        word
    }))
}
