//! Joins in which a given side takes at most one step.

use critpair_engine::{Bank, Reach, Rewriter, Step, Term};

use super::{
    System,
    join::{Valley, path_to},
    pairs::Pair,
};

/// One such join for each side, or one that serves for both.
pub fn close(bank: &mut Bank, system: &System, pair: &Pair, effort: usize) -> Option<Vec<Valley>> {
    let mut rewriter = system.rewriter(bank, pair.names.len());
    let [left, right] = pair.sides();
    let [short, long] = join(bank, &mut rewriter, left, right, effort)?;
    if long.len() <= 1 {
        return Some(vec![Valley([short, long])]);
    }
    let [other_short, other_long] = join(bank, &mut rewriter, right, left, effort)?;
    let second = Valley([other_long, other_short]);
    Some(if second.0[0].len() <= 1 { vec![second] } else { vec![Valley([short, long]), second] })
}

/// At most one step from `near`, and any number from `far`, to one term.
fn join(
    bank: &mut Bank,
    rewriter: &mut Rewriter,
    near: Term,
    far: Term,
    effort: usize,
) -> Option<[Vec<Step>; 2]> {
    let targets = Reach::explore(bank, rewriter, near, 1, usize::MAX);
    let is_target = |term: Term| targets.distance(term).is_some();
    let (meeting, long) = path_to(bank, rewriter, far, is_target, effort)?;
    Some([targets.path(bank, rewriter, meeting)?, long])
}
