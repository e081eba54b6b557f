//! All small terms over some variables, grouped by their values on a few samples.

use critpair_certs::haskell::Meaning;
use rustc_hash::FxHashMap;

use crate::bank::{Head, Term};
use crate::goal::Fact;
use crate::normal::is_auxiliary;
use crate::prover::Prover;

const SAMPLES: usize = 10;
const LARGEST: usize = 7;
/// How many terms are evaluated.
const TERMS: usize = 2_500;
/// The literals that stand for the values of a type without constructors.
const LITERALS: i64 = 3;

/// Values for the variables, and for the tests among them.
struct Sample {
    values: Vec<Term>,
    facts: Vec<Option<Fact>>,
}

/// A term, its type, and its value in each sample.
type Entry = (Term, u32, Vec<Term>);

pub struct Enumeration {
    samples: Vec<Sample>,
    /// For a type and the values, the terms that have them, smallest first.
    classes: FxHashMap<(u32, Vec<Term>), Vec<Term>>,
}

impl Prover<'_> {
    pub fn enumerate(&mut self, variables: &[Term]) -> Enumeration {
        let mut random = fastrand::Rng::with_seed(1);
        let samples = (0..SAMPLES).map(|_| self.sample(variables, &mut random)).collect();
        let mut enumeration = Enumeration { samples, classes: FxHashMap::default() };
        let mut by_size: Vec<Vec<Entry>> = vec![Vec::new(); LARGEST + 1];
        for (index, &variable) in variables.iter().enumerate() {
            let values: Vec<Term> = enumeration.samples.iter().map(|s| s.values[index]).collect();
            let Some(of) = self.bank.type_of(variable) else { continue };
            enumeration.classes.entry((of, values.clone())).or_default().push(variable);
            by_size[1].push((variable, of, values));
        }
        let mut symbols: Vec<_> = (0..).zip(&self.bank.program.symbols).collect();
        symbols.retain(|(_, symbol)| !is_auxiliary(symbol) && symbol.meaning != Meaning::Unknown);
        symbols.sort_by_key(|(_, symbol)| !matches!(symbol.meaning, Meaning::Constructor(_)));
        let mut left = TERMS;
        for size in 1..=LARGEST {
            for &(index, symbol) in &symbols {
                let mut found = Vec::new();
                for arguments in tuples(&by_size, &symbol.parameters, size - 1, left) {
                    left = left.saturating_sub(1);
                    let Some(entry) = self.entry(&enumeration, index, &arguments) else { continue };
                    let class = enumeration.classes.entry((entry.1, entry.2.clone())).or_default();
                    class.push(entry.0);
                    found.extend((class.len() == 1).then_some(entry));
                }
                by_size[size].extend(found);
            }
        }
        enumeration
    }

    /// The call, unless evaluation would change it.
    fn entry(
        &mut self,
        enumeration: &Enumeration,
        symbol: u32,
        arguments: &[&Entry],
    ) -> Option<Entry> {
        self.spend(0)?;
        let terms: Vec<Term> = arguments.iter().map(|entry| entry.0).collect();
        let term = self.bank.make(Head::Symbol(symbol), &terms);
        (self.evaluator(&[], true).evaluate(term, 0)?.term == term).then_some(())?;
        let values = enumeration.samples.iter().enumerate().map(|(at, sample)| {
            let values: Vec<Term> = arguments.iter().map(|entry| entry.2[at]).collect();
            let call = self.bank.make(Head::Symbol(symbol), &values);
            Some(self.evaluator(&sample.facts, true).evaluate(call, 0)?.term)
        });
        let values = values.collect::<Option<_>>()?;
        Some((term, self.bank.symbol(symbol).result, values))
    }

    /// The terms that have the same values as `term`.
    pub fn peers(&mut self, enumeration: &Enumeration, of: u32, term: Term) -> Option<Vec<Term>> {
        let values = enumeration.samples.iter().map(|sample| {
            let instance = self.bank.substitute(term, &sample.values);
            Some(self.evaluator(&sample.facts, true).evaluate(instance, 0)?.term)
        });
        enumeration.classes.get(&(of, values.collect::<Option<_>>()?)).cloned()
    }

    /// A function stays a variable. If it is a test on literals, facts give its results.
    fn sample(&mut self, variables: &[Term], random: &mut fastrand::Rng) -> Sample {
        let mut sample = Sample { values: Vec::new(), facts: Vec::new() };
        for &variable in variables {
            let of = self.bank.type_of(variable).expect("a variable has a type");
            let budget = random.u32(0..5);
            sample.values.push(self.value(of, budget, 0, random).unwrap_or(variable));
            let is_test =
                |&(from, to): &(u32, u32)| self.is_literal(from) && self.bank.is_enumeration(to);
            let Some((from, to)) = self.bank.arrow(of).filter(is_test) else { continue };
            for literal in 0..LITERALS {
                let argument = self.bank.make(Head::Literal(from, literal), &[]);
                let term = self.bank.apply(variable, &[argument]);
                sample.facts.push(self.value(to, 0, 0, random).map(|value| Fact {
                    of: to,
                    term,
                    value,
                }));
            }
        }
        sample
    }

    fn is_literal(&self, of: u32) -> bool {
        self.bank.constructors(of).is_none() && self.bank.arrow(of).is_none()
    }

    /// A total value in which the type recurs about `budget` times.
    fn value(
        &mut self,
        of: u32,
        budget: u32,
        depth: u32,
        random: &mut fastrand::Rng,
    ) -> Option<Term> {
        if self.is_literal(of) {
            return Some(self.bank.make(Head::Literal(of, random.i64(0..LITERALS)), &[]));
        }
        let all = self.bank.constructors(of).filter(|_| depth < 8)?;
        let recurs = |c: &u32| self.bank.symbol(*c).parameters.contains(&of);
        let fitting: Vec<u32> = all.iter().copied().filter(|c| recurs(c) == (budget > 0)).collect();
        let &constructor = random.choice(if fitting.is_empty() { all } else { &fitting })?;
        let fields = &self.bank.symbol(constructor).parameters;
        let branches = fields.iter().filter(|&&field| field == of).count();
        let fields = fields.iter().map(|&field| {
            let budget = match branches {
                1 if field == of => budget.saturating_sub(1),
                _ if field == of => random.u32(0..budget.max(1)),
                _ => random.u32(0..3),
            };
            self.value(field, budget, depth + 1, random)
        });
        let fields: Vec<Term> = fields.collect::<Option<_>>()?;
        Some(self.bank.make(Head::Symbol(constructor), &fields))
    }
}

/// Up to `most` lists of entries of these types, whose sizes add up to `size`.
fn tuples<'e>(
    by_size: &'e [Vec<Entry>],
    types: &[u32],
    size: usize,
    most: usize,
) -> Vec<Vec<&'e Entry>> {
    let Some((&last, others)) = types.split_last() else {
        return if size == 0 && most > 0 { vec![Vec::new()] } else { Vec::new() };
    };
    let mut found = Vec::new();
    for own in 1..=size.saturating_sub(others.len()) {
        let firsts = tuples(by_size, others, size - own, most - found.len());
        let entries = by_size[own].iter().filter(|entry| entry.1 == last);
        let all = entries
            .flat_map(|entry| firsts.iter().map(move |first| [first, &[entry][..]].concat()));
        found.extend(all.take(most - found.len()));
    }
    found
}
