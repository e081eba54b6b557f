//! What `--claim` asks of a file.

use critpair_certs::{Claim, Problem, Question};
use critpair_syntax::{Document, NoClaim};
use std::sync::Arc;

use crate::source::Unreadable;

/// A claim, with its system or the reason why critpair cannot express the two.
pub type Asked = (Claim, Result<Arc<Problem>, String>);

/// The kinds of claim about a rewrite relation as a whole.
pub const RELATIONS: [Claim; 4] = [
    Claim::Confluence,
    Claim::Termination,
    Claim::Evaluation(Question::Confluence),
    Claim::Evaluation(Question::Termination),
];

/// The claims of this `kind`, or without one those that the file makes by default.
pub fn of(
    read: Result<Document, Unreadable>,
    kind: Option<&str>,
) -> Result<Vec<Asked>, Unreadable> {
    let named = RELATIONS.into_iter().find(|claim| kind == Some(claim.kind()));
    let document = match read {
        Ok(document) => document,
        Err(Unreadable { unsupported: Some(reason), .. }) => {
            let claim = named.or(kind.is_none().then_some(Claim::Confluence));
            return Ok(Vec::from_iter(claim.map(|claim| (claim, Err(reason)))));
        }
        Err(unreadable) => return Err(unreadable),
    };
    // Termination is never the default, not even of relative rules.
    let is_relative = matches!(document.claims[..], [Claim::RelativeTermination(_)]);
    let claims = match named.or((kind.is_none() && is_relative).then_some(Claim::Confluence)) {
        Some(named) => match relation(&document, named) {
            Ok(claim) => vec![claim],
            Err(NoClaim::Unsupported(reason)) => return Ok(vec![(named, Err(reason.into()))]),
            Err(_) => Vec::new(),
        },
        None => {
            let is_wanted = |claim: &Claim| kind.is_none_or(|kind| kind == claim.kind());
            document.claims.into_iter().filter(is_wanted).collect()
        }
    };
    let problem = Arc::new(document.problem);
    Ok(claims.into_iter().map(|claim| (claim, Ok(problem.clone()))).collect())
}

fn relation(document: &Document, named: Claim) -> Result<Claim, NoClaim> {
    match named {
        Claim::Evaluation(question) => document.evaluation_claim(question),
        _ => document.claim(named.question().ok_or(NoClaim::Absent)?),
    }
}
