//! Proofs and counterexamples as text, with a diagram for each join.
//!
//! Nothing here checks anything: give it what the kernel has accepted, or say that it has not.

mod confluence;
mod counterexample;
mod diagram;
mod figure;
mod improvement;
mod induction;
mod order;
mod position;
mod printer;
mod stages;
mod termination;

use std::cell::{Cell, RefCell};

use critpair_certs::{Case, Certificate, CriticalPair, Goal, Problem, Proof, Stage, Step, Term};

pub use figure::{Arrow, Bottom, Piece, Run};
pub use induction::{discovered, statement};
use printer::{Printer, ROOM};

/// How much of a proof to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The first few joins, and the two ends of a long run.
    Summary,
    /// Everything.
    Full,
}

/// The evidence in a certificate.
pub fn proof(certificate: &Certificate, detail: Detail) -> String {
    paragraphs(Printer::new(&certificate.problem, detail, &Cell::new(ROOM)), certificate)
        .join("\n\n")
}

/// The same in paragraphs, with its runs and forks as data. `None` if its terms take more `bytes`.
pub fn illustrated(
    certificate: &Certificate,
    detail: Detail,
    bytes: usize,
) -> Option<Vec<Vec<Piece>>> {
    let (room, figures) = (Cell::new(bytes), RefCell::default());
    let mut printer = Printer::new(&certificate.problem, detail, &room);
    printer.figures = Some(&figures);
    let (paragraphs, mut figures) = (paragraphs(printer, certificate), figures.take());
    (room.get() > 0)
        .then(|| paragraphs.iter().map(|text| figure::resolve(text, &mut figures)).collect())
}

fn paragraphs<'a>(
    printer: Printer<'a>,
    Certificate { problem, claim, proof }: &'a Certificate,
) -> Vec<String> {
    let detail = printer.detail;
    let rules = if claim.is_about_evaluation() { &problem.evaluation } else { &problem.rules };
    match proof {
        Proof::Coherence(proof) => improvement::coherence(printer, proof),
        Proof::Counterexample(proof) => counterexample::runs(printer, proof),
        Proof::KnuthBendix { order, pairs } => confluence::knuth_bendix(printer, order, pairs),
        Proof::Orthogonal => confluence::orthogonal(),
        Proof::StronglyClosed(pairs) => confluence::strongly_closed(printer, pairs),
        Proof::Divergence(proof) => confluence::divergence(printer, *claim, proof),
        Proof::Induction(lemmas) => {
            problem.program.iter().flat_map(|p| induction::lemmas(p, lemmas, detail)).collect()
        }
        Proof::Witness(_) => vec!["The kernel evaluated both sides on a witness.".into()],
        Proof::Stages(list) => stages::stages(printer, rules, list),
        Proof::Termination(proof) => termination::claimed(printer, *claim, rules, proof),
        Proof::Loop(proof) => termination::looping(printer, *claim, proof),
        Proof::Diamond(proof) => improvement::diamond(printer, proof),
    }
}

/// The joins among the cases of an unfinished improvement proof without lemmas.
pub fn joins(problem: &Problem, cases: &[Case]) -> String {
    improvement::joins(
        Printer::new(problem, Detail::Summary, &Cell::new(ROOM)),
        improvement::classify(cases),
    )
    .join("\n\n")
}

/// An obligation that has no evidence.
pub fn open_goal(problem: &Problem, goal: &Goal) -> String {
    improvement::goal(Printer::new(problem, Detail::Summary, &Cell::new(ROOM)), goal, None, true)
}

/// A critical pair that has no join.
pub fn open_pair(problem: &Problem, pair: &CriticalPair) -> String {
    confluence::square(Printer::new(problem, Detail::Summary, &Cell::new(ROOM)), pair, None)
}

/// A term and the steps from it, one on each line.
pub fn run(problem: &Problem, names: &[String], start: &Term, steps: &[Step]) -> String {
    Printer::new(problem, Detail::Full, &Cell::new(ROOM)).naming(names).run(start, steps)
}

/// The name of a proof's method. Of several stages, it is the first that does more than change
/// the rules.
pub fn method(proof: &Proof) -> &'static str {
    use critpair_certs::Separation::{Approximation, Automaton, NormalForms, Reducts, Tcap};
    match proof {
        Proof::Coherence(_) => "coherence",
        Proof::Counterexample(_) => "counterexample",
        Proof::KnuthBendix { .. } => "knuth-bendix",
        Proof::Induction(_) => "induction",
        Proof::Witness(_) => "witness",
        Proof::Orthogonal => "orthogonal",
        Proof::StronglyClosed(_) => "strongly-closed",
        Proof::Divergence(proof) => match proof.separation {
            NormalForms => "normal-forms",
            Tcap => "tcap",
            Automaton(_) => "automaton",
            Reducts(_) => "reducts",
            Approximation { .. } => "approximation",
        },
        Proof::Stages(list) => {
            let main = list.iter().find(|stage| !matches!(stage, Stage::Redundant { .. }));
            main.or(list.first()).map_or("orthogonal", stages::criterion)
        }
        Proof::Termination(proof) if proof.cuts.is_empty() && !proof.removals.is_empty() => {
            "rule-removal"
        }
        Proof::Termination(_) => "dependency-pairs",
        Proof::Loop(_) => "loop",
        Proof::Diamond(_) => "diamond",
    }
}

/// The criterion of each stage, in a proof of confluence that has stages.
pub fn criteria(proof: &Proof) -> Vec<&'static str> {
    let Proof::Stages(list) = proof else { return Vec::new() };
    list.iter().map(stages::criterion).collect()
}

/// In a proof, the number of critical pairs: of the claimed rule, or with distinct sides in all stages.
pub fn critical_pairs(proof: &Proof) -> Option<usize> {
    match proof {
        Proof::Coherence(proof) => Some(improvement::classify(&proof.cases).claimed_pairs()),
        Proof::KnuthBendix { pairs, .. } | Proof::StronglyClosed(pairs) => Some(pairs.len()),
        Proof::Orthogonal => Some(0),
        Proof::Counterexample(_) | Proof::Divergence(_) => None,
        Proof::Induction(_) | Proof::Witness(_) => None,
        Proof::Stages(list) => Some(list.iter().map(stages::critical_pairs).sum()),
        Proof::Termination(_) | Proof::Loop(_) | Proof::Diamond(_) => None,
    }
}

/// The terms of a counterexample, by their roles. The first is `term`, where it starts.
pub fn witness(certificate: &Certificate) -> Option<[(&'static str, String); 3]> {
    let room = Cell::new(ROOM);
    let printer = Printer::new(&certificate.problem, Detail::Full, &room);
    match &certificate.proof {
        Proof::Counterexample(proof) => Some([
            ("term", printer.term(&proof.source)),
            ("refined", printer.term(&proof.refinement.result)),
            ("value", printer.term(printer::last(&proof.source, &proof.run))),
        ]),
        Proof::Divergence(proof) => {
            let printer = printer.naming(&proof.names);
            Some([
                ("term", printer.term(&proof.peak)),
                ("left", printer.term(printer::last(&proof.peak, &proof.left))),
                ("right", printer.term(printer::last(&proof.peak, &proof.right))),
            ])
        }
        Proof::Loop(proof) => {
            let (printer, (end, instance)) =
                (printer.naming(&proof.names), termination::ends(printer, proof));
            Some([
                ("term", printer.term(&proof.start)),
                ("reduct", printer.term(end)),
                ("instance", printer.term(&instance)),
            ])
        }
        _ => None,
    }
}

/// `1 step`, `2 steps`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `text` moved two columns to the right.
pub fn indent(text: &str) -> String {
    let shift = |line: &str| if line.is_empty() { String::new() } else { format!("  {line}") };
    text.lines().map(shift).collect::<Vec<_>>().join("\n")
}
