//! Whether a certificate is about the problem in a source file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use critpair_certs::{Certificate, Problem};
use critpair_haskell::Translation;
use critpair_syntax::Document;

use crate::haskell;
use crate::source::{self, Unreadable};

/// What a source file lets a certificate be about.
pub enum Expected {
    System(Box<Document>),
    Rules(Vec<Translation>),
}

/// Each source is read once.
#[derive(Default)]
pub struct Sources(HashMap<PathBuf, Result<Expected, Unreadable>>);

impl Sources {
    pub fn get(&mut self, path: &Path) -> Result<&Expected, &Unreadable> {
        let read = || match haskell::is_haskell(path) {
            true => haskell::translations(path).map(Expected::Rules),
            false => source::read_by_content(path, |_| &[]).map(|d| Expected::System(Box::new(d))),
        };
        self.0.entry(path.into()).or_insert_with(read).as_ref()
    }
}

impl Expected {
    /// The part in which the certificate's problem is another one.
    pub fn difference(&self, certificate: &Certificate) -> Option<&'static str> {
        match self {
            Self::System(document) => differing_part(&certificate.problem, &document.problem)
                .or((!document.admits(certificate.claim)).then_some("claims")),
            Self::Rules(rules) => (!rules.iter().any(|rule| haskell::decides(certificate, rule)))
                .then_some("rules or definitions"),
        }
    }
}

fn differing_part(found: &Problem, expected: &Problem) -> Option<&'static str> {
    let parts = [
        (found.signature != expected.signature, "symbols"),
        (found.evaluation != expected.evaluation, "evaluation rules"),
        (found.refinement != expected.refinement, "refinement rules"),
        (found.rules != expected.rules, "rules"),
        (found.typing != expected.typing, "types"),
        (found != expected, "grammars"),
    ];
    parts.into_iter().find(|part| part.0).map(|part| part.1)
}
