//! Refutations in a system with binders: distinct normal forms, or two finite sets of reducts.

use critpair_certs::{Claim, Divergence, Separation};
use critpair_engine::{Arguments, Bank, Head, Reach, Rewriter, Term};
use itertools::Itertools;

use super::{System, divergence::export, join::Valley, pairs::Pair};

/// The work for each unit of effort.
const WORK: u64 = 2_000_000;

/// Looks below the critical peaks.
#[tracing::instrument(name = "divergence", skip_all)]
pub fn search(
    bank: &mut Bank,
    system: &System,
    pairs: &[Pair],
    effort: usize,
) -> Option<Divergence> {
    let (end, mut rewriter) = (bank.budget.work() + WORK * effort as u64, system.rewriter(bank, 0));
    for Pair { peak, names, .. } in pairs.iter().unique_by(|pair| pair.peak) {
        let peaks = match system.claim {
            Claim::TypedConfluence => vec![*peak],
            _ => instances(bank, system, *peak),
        };
        for peak in peaks {
            if bank.past(end) {
                return None;
            }
            let reach = Reach::explore(bank, &mut rewriter, peak, usize::MAX, 40 * effort);
            if let Some((ends, separation)) = apart(bank, &mut rewriter, reach.terms(), effort) {
                let [left, right] = ends.map(|end| reach.path(bank, &mut rewriter, end));
                return Some(export(
                    bank,
                    system,
                    (peak, names),
                    &Valley([left?, right?]),
                    separation,
                ));
            }
        }
    }
    None
}

/// Without types, a variable of a term takes no arguments. So each metavariable drops them, becomes
/// one of them, or puts them under a symbol.
fn instances(bank: &mut Bank, system: &System, peak: Term) -> Vec<Term> {
    let symbols = (0..).zip(&system.problem.signature);
    let symbols =
        symbols.filter(|(_, f)| !f.binders.is_empty() && f.binders.iter().all(Vec::is_empty));
    let wrappers = symbols.take(6).map(|(index, f)| Some((Head::Symbol(index), f.binders.len())));
    let choices = [None].into_iter().chain(wrappers).cartesian_product(0..3);
    let instance = |(wrapper, choice): (Option<(Head, usize)>, usize)| {
        bank.rebuild_metas(peak, 0, &mut |bank, meta, arguments, _| {
            let parts: Arguments = [bank.meta(meta)].into_iter().chain(arguments).collect();
            let mut parts = parts.iter().copied().cycle().skip(choice);
            match wrapper {
                Some((head, arity)) if parts.clone().next() != parts.clone().nth(1) => {
                    bank.build(head, &parts.take(arity).collect::<Arguments>())
                }
                _ => parts.next().expect("the cycle has no end"),
            }
        })
    };
    choices.map(instance).unique().collect()
}

/// Two of the `terms` that have no common reduct.
fn apart(
    bank: &mut Bank,
    rewriter: &mut Rewriter,
    terms: &[Term],
    effort: usize,
) -> Option<([Term; 2], Separation)> {
    let normal = terms.iter().copied().filter(|&term| rewriter.reducts(bank, term).is_empty());
    if let Some((s, t)) = normal.take(2).collect_tuple() {
        return Some(([s, t], Separation::NormalForms));
    }
    let small =
        terms.iter().copied().k_smallest_by_key(8, |&term| (bank.size(term), term)).collect_vec();
    let reaches =
        small.into_iter().map(|term| Reach::explore(bank, rewriter, term, usize::MAX, 20 * effort));
    let finite: Vec<Reach> =
        reaches.filter(|reach| reach.is_complete_within(usize::MAX - 1)).collect();
    let is_disjoint =
        |(one, other): &(&Reach, &Reach)| one.terms().iter().all(|&t| other.distance(t).is_none());
    let sets: [&Reach; 2] = finite.iter().tuple_combinations().find(is_disjoint)?.into();
    let listed = sets.map(|set| set.terms().iter().map(|&term| bank.export(term)).collect());
    Some((sets.map(|set| set.terms()[0]), Separation::Reducts(listed)))
}
