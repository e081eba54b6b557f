//! Goals that hold because numbers are a commutative ring.

use std::collections::BTreeMap;

use critpair_certs::haskell::{Inference, Meaning, Number, Primitive, Relation, Type};

use crate::bank::{Bank, Head, Term};
use crate::goal::Goal;
use crate::proof::Proof;
use crate::prover::Prover;

/// For each sorted product of factors, its coefficient.
type Polynomial = BTreeMap<Vec<Term>, i128>;

const SUMMANDS: usize = 200;

impl Prover<'_> {
    pub fn by_arithmetic(&mut self, goal: &Goal) -> Option<Proof> {
        (self.bank.is_number(goal.of) && !goal.counts_steps()).then_some(())?;
        let ([left, right], mut lefts, mut rights) = (goal.sides, Vec::new(), Vec::new());
        (expand(&self.bank, left, &mut lefts)? == expand(&self.bank, right, &mut rights)?)
            .then_some(())?;
        let lost = lefts.iter().filter(|f| goal.relation == Relation::Equal && !rights.contains(f));
        let alone = lost.chain(rights.iter().filter(|factor| !lefts.contains(factor)));
        let proofs =
            self.attempt(|prover| alone.map(|&f| prover.total(goal, goal.of, f)).collect())?;
        Some(Proof::by(Inference::Arithmetic, proofs))
    }
}

/// The operand, if `term` converts one from the first type of numbers to the second.
fn converted(bank: &Bank, term: Term, types: [Number; 2]) -> Option<Term> {
    let symbol =
        bank.callee(term).filter(|s| s.meaning == Meaning::Primitive(Primitive::Convert))?;
    let found = [symbol.parameters[0], symbol.result].map(|of| &bank.program.types[of as usize]);
    (found == types.map(Type::Number).each_ref()).then(|| bank.arguments(term)[0])
}

fn expand(bank: &Bank, term: Term, factors: &mut Vec<Term>) -> Option<Polynomial> {
    let wide = converted(bank, term, [Number::Integer, Number::Int]);
    if let Some(original) =
        wide.and_then(|wide| converted(bank, wide, [Number::Int, Number::Integer]))
    {
        return expand(bank, original, factors);
    }
    let operation = bank.callee(term).map(|symbol| &symbol.meaning);
    let mut summands: Vec<(Vec<Term>, i128)> = Vec::new();
    match (bank.head(term), operation, &*bank.arguments(term)) {
        (Head::Literal(_, value), ..) => summands.push((Vec::new(), value.into())),
        (_, Some(&Meaning::Primitive(p @ (Primitive::Add | Primitive::Subtract))), &[a, b]) => {
            summands.extend(expand(bank, a, factors)?);
            for (product, times) in expand(bank, b, factors)? {
                summands.push((
                    product,
                    if p == Primitive::Add { times } else { times.checked_neg()? },
                ));
            }
        }
        (_, Some(Meaning::Primitive(Primitive::Multiply)), &[a, b]) => {
            let (a, b) = (expand(bank, a, factors)?, expand(bank, b, factors)?);
            for ((p, m), (q, n)) in
                a.iter().flat_map(|first| b.iter().map(move |second| (first, second)))
            {
                summands.push(([&p[..], q].concat(), m.checked_mul(*n)?));
            }
        }
        _ => {
            factors.push(term);
            summands.push((vec![term], 1));
        }
    }
    let mut sum = Polynomial::new();
    for (mut product, times) in summands {
        product.sort_unstable();
        let entry = sum.entry(product).or_default();
        *entry = entry.checked_add(times)?;
    }
    sum.retain(|_, times| *times != 0);
    (sum.len() <= SUMMANDS).then_some(sum)
}
