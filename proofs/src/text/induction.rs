//! A proof about a Haskell rule: its lemmas, and what each rests on.

use std::collections::BTreeSet;

use critpair_certs::haskell::{Inference, Lemma, Program, Range, Reading, Relation};
use critpair_certs::haskell::{Statement, Term, Type};

use super::{Detail, count};

/// A statement with more nodes than this is not written out, since each repeats a name.
const NODES: usize = 2_000;

/// How many lemmas are written out.
const LEMMAS: usize = 200;

/// The paragraphs of a proof. The summary leaves out the lemmas that only say what is total.
pub fn lemmas(program: &Program, lemmas: &[Lemma], detail: Detail) -> Vec<String> {
    let paragraph = |(index, lemma): (usize, &Lemma)| {
        let is_claim = index + program.equations.len() >= lemmas.len();
        let title = if is_claim { "claim".into() } else { format!("lemma {index}") };
        format!("{title}: {}\n  {}", statement(program, &lemma.statement), reason(index, lemma))
    };
    let shown = lemmas
        .iter()
        .enumerate()
        .filter(|(_, lemma)| detail == Detail::Full || lemma.statement.relation != Relation::Total);
    let mut paragraphs: Vec<String> = shown.take(LEMMAS).map(paragraph).collect();
    if paragraphs.len() < lemmas.len() {
        paragraphs
            .push(format!("and {} not shown", count(lemmas.len() - paragraphs.len(), "lemma")));
    }
    paragraphs
}

/// The lemmas that lead up to the claim, other than those that say what is total.
pub fn discovered(program: &Program, lemmas: &[Lemma]) -> Vec<String> {
    let earlier = &lemmas[..lemmas.len().saturating_sub(program.equations.len())];
    let statements = earlier.iter().map(|lemma| &lemma.statement).take(LEMMAS);
    statements.filter(|s| s.relation != Relation::Total).map(|s| statement(program, s)).collect()
}

/// A statement on one line, such as `(x0 <= x1) = False ⟹ (x1 <= x0) = True, for total x0, x1`.
pub fn statement(program: &Program, statement: &Statement) -> String {
    let Statement { variables, premises, relation, of, left, right } = statement;
    let assumed: usize = premises.iter().map(|premise| premise.term.0.len()).sum();
    if variables.len() + assumed + left.0.len() + right.0.len() > NODES {
        return "a statement that is too long to print".into();
    }
    let name = |index: u32| {
        let declared = variables.get(index as usize).and_then(|v| program.types.get(v.0 as usize));
        match declared {
            Some(Type::Function(..)) => format!("f{index}"),
            Some(Type::Data { name, .. }) if name.starts_with('[') => format!("xs{index}"),
            _ => format!("x{index}"),
        }
    };
    let term = |term: &Term, of: u32| program.term(term, of, &name);
    let mut text: String = (premises.iter())
        .map(|p| format!("{}  =  {}  ⟹  ", term(&p.term, p.of), term(&p.value, p.of)))
        .collect();
    let (left, right) = (term(left, *of), term(right, *of));
    text += &match relation {
        Relation::Equal => format!("{left}  =  {right}"),
        Relation::Below => format!("{left}  ⊑  {right}"),
        Relation::ImprovedBy => format!("{left}  is improved by  {right}"),
        Relation::Total => format!("{left}  is total"),
    };
    for (range, word) in [(Range::Total, "total"), (Range::Defined, "defined")] {
        let within = (0..).zip(variables).filter(|(_, variable)| variable.1 == range);
        let names: Vec<String> = within.map(|(index, _)| name(index)).collect();
        if !names.is_empty() {
            text += &format!(",  for {word} {}", names.join(" "));
        }
    }
    text
}

fn reason(own: usize, lemma: &Lemma) -> String {
    let (mut splits, mut steps, mut used) = (0, 0, BTreeSet::new());
    let (mut dense, mut arithmetic) = (false, false);
    for inference in &lemma.proof {
        match inference {
            Inference::Split { .. } => splits += 1,
            Inference::Unfold(_) => steps += 1,
            Inference::Arithmetic | Inference::Order => arithmetic = true,
            Inference::Lemma { index, reading, .. } => {
                used.insert(*index as usize);
                dense |= *reading == Reading::Dense;
            }
            _ => {}
        }
    }
    let mut means: Vec<String> =
        used.remove(&own).then(|| "induction".into()).into_iter().collect();
    means.extend((splits > 0).then(|| count(splits, "case split")));
    means.extend((steps > 0).then(|| count(steps, "evaluation step")));
    means.extend(used.iter().map(|index| format!("lemma {index}")));
    means.extend(arithmetic.then(|| "arithmetic".into()));
    means.extend(dense.then(|| "the density of total values".into()));
    if means.is_empty() { "as it stands".into() } else { format!("by {}", means.join(", ")) }
}
