//! Mechanical repairs of Haskell functions that are too strict. This crate is internal to critpair.
//!
//! [`candidates`] looks only at syntax, so a candidate may change the function's meaning or fail
//! to type. [`relate`] asks the rule verifier how two versions differ. Both need the stack that
//! the Haskell front end needs.
//!
//! ```
//! use critpair_oracle::{Construct, Site};
//!
//! let source = "module M where\nswap (a, b) = (b, a)\n";
//! let (file, text) = ("M.hs".into(), "(a, b)".into());
//! let site = Site { file, line: 2, column: 6, construct: Construct::Pattern, text };
//! let repairs = critpair_repair::candidates("M.hs".as_ref(), source, &[site]);
//! assert!(repairs[0].diff.contains("+swap ~(a, b) = (b, a)"));
//! ```

mod forcing;
mod lazy;
mod merge;
mod outward;
mod relate;
mod rows;
mod saved;
mod shortcut;
mod source;
mod term;
mod writer;

use std::path::Path;

use critpair_oracle::{Construct, Site};

use outward::Moved;
pub use relate::{Answer, Relation, Version, relate};
use saved::Saved;
use source::Source;

/// Candidates for one finding.
const CANDIDATES: usize = 8;
/// Sites that are looked at, from the innermost.
const SITES: usize = 16;

/// A change that may make a function lazier.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// What it does, as a phrase: "match `(as, bs)` lazily".
    pub description: String,
    /// The whole new file.
    pub source: String,
    /// A unified diff, which `patch -p0` applies to the file as it is saved.
    pub diff: String,
}

/// A candidate, with `\n` for line ends.
struct Change {
    description: String,
    text: String,
}

/// Changes to a file, the likeliest and smallest first. `source` is the file as it is saved.
/// `sites` are the places in it that were waiting for an undefined part, outermost first.
pub fn candidates(path: &Path, source: &str, sites: &[Site]) -> Vec<Candidate> {
    let saved = Saved::new(source);
    let Some(source) = &Source::read(&saved.text) else { return Vec::new() };
    let sites = sites.iter().rev().take(SITES);
    let sites = sites.filter_map(|site| Some((site.construct, source.offset(site)?)));
    let sites: Vec<(Construct, usize)> = sites.collect();
    let offsets = || sites.iter().map(|site| site.1);
    let moves = |moved| offsets().flat_map(move |at| outward::changes(source, at, moved));
    // Where `xs` is a shortcut for `xs ++ ys`, deleting it is simpler than moving `xs ++`.
    let changes = (local(source, &sites).into_iter())
        .chain(moves(Moved::Constructors))
        .chain(offsets().flat_map(|at| shortcut::changes(source, at)))
        .chain(moves(Moved::Prefixes));
    let mut candidates: Vec<Candidate> = Vec::new();
    for Change { description, text } in changes {
        let Some(text) = source.finished(text) else { continue };
        let new = saved.restored(&text);
        if candidates.iter().all(|known| known.source != new) {
            candidates.push(Candidate { description, diff: saved.diff(path, &new), source: new });
        }
        if candidates.len() == CANDIDATES {
            break;
        }
    }
    candidates
}

/// Lazy patterns and dropped evaluations: at each site, and then at all of them.
fn local(source: &Source, sites: &[(Construct, usize)]) -> Vec<Change> {
    let options = |&(construct, at): &(Construct, usize)| match construct {
        Construct::Pattern => lazy::touches(source, at),
        Construct::Bang => forcing::bang(source, at),
        Construct::Seq | Construct::Call => forcing::seq(source, at).into_iter().collect(),
        Construct::Condition | Construct::StrictField => Vec::new(),
    };
    let options: Vec<_> = sites.iter().map(options).collect();
    // The widest option for each site.
    let together: Vec<_> = options.iter().filter_map(|each| each.last()).collect();
    let together = (together.len() > 1).then(|| writer::Touch::together(&together));
    let mut touches: Vec<_> = options.into_iter().flatten().collect();
    touches.truncate(CANDIDATES / 2);
    touches.into_iter().chain(together).map(|touch| touch.change(source)).collect()
}
