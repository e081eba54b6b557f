//! A closed term that evaluates to two terms which never meet.

use critpair_certs::{Divergence, Separation};
use critpair_engine::{Bank, Pattern, Reach, Rewriter, Step, Term};

use super::Evaluation;

/// The most reducts of one peak whose own reducts are listed.
const CLOSURES: usize = 16;

struct Fork {
    reach: Reach,
    /// Two disjoint sets that no step leaves. The peak reaches the first term of each.
    sets: [Vec<Term>; 2],
}

#[tracing::instrument(name = "divergence", skip_all)]
pub fn search(
    bank: &mut Bank,
    evaluation: &Evaluation,
    suspects: Vec<Pattern>,
) -> Option<Divergence> {
    let (rewriter, limit) = (&mut evaluation.rewriter(), evaluation.effort.steps);
    let peak =
        evaluation.find(bank, suspects, |bank, t| fork(bank, rewriter, t, limit).is_some())?;
    let Fork { reach, sets } = fork(bank, rewriter, peak, limit)?;
    let [left, right] = sets
        .each_ref()
        .map(|set| reach.path(bank, rewriter, set[0]).map(|steps| Step::export_all(&steps, bank)));
    let separation = match sets.iter().all(|set| rewriter.reducts(bank, set[0]).is_empty()) {
        true => Separation::NormalForms,
        false => Separation::Reducts(sets.map(|set| set.iter().map(|&t| bank.export(t)).collect())),
    };
    let (names, peak) = (Vec::new(), bank.export(peak));
    Some(Divergence { names, peak, left: left?, right: right?, separation })
}

/// At most about `limit` reducts of a term are looked at.
fn fork(bank: &mut Bank, rewriter: &mut Rewriter, peak: Term, limit: usize) -> Option<Fork> {
    let reach = Reach::explore(bank, rewriter, peak, limit, limit);
    let counts: Vec<usize> =
        reach.terms().iter().map(|&t| rewriter.reducts(bank, t).len()).collect();
    if counts.iter().all(|&count| count < 2) {
        return None;
    }
    let (normal, running): (Vec<_>, Vec<_>) =
        reach.terms().iter().zip(counts).partition(|&(_, count)| count == 0);
    let mut closures: Vec<Reach> = Vec::new();
    // The farthest terms have the fewest reducts left.
    for (&term, _) in normal.into_iter().chain(running.into_iter().rev()).take(CLOSURES) {
        let closure = Reach::explore(bank, rewriter, term, limit, limit);
        if !closure.is_complete_within(usize::MAX - 1) {
            continue;
        }
        let is_apart =
            |other: &&Reach| closure.terms().iter().all(|&t| other.distance(t).is_none());
        if let Some(other) = closures.iter().find(is_apart) {
            let sets = [other, &closure].map(|set| set.terms().to_vec());
            return Some(Fork { reach, sets });
        }
        closures.push(closure);
    }
    None
}
