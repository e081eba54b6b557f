//! The subterm criterion: an argument of each marked symbol that never grows, and sometimes shrinks.

use std::collections::BTreeMap;

use critpair_certs::Measure;
use critpair_engine::{Bank, Head, Term};
use critpair_sat::{Circuit, Lit};
use rustc_hash::FxHashSet;

/// The measure, and for each pair whether it decreases.
pub fn project(bank: &Bank, pairs: &[[Term; 2]], work: u64) -> Option<(Measure, Vec<bool>)> {
    let circuit = &mut Circuit::new(bank, bank.budget.work() + work);
    let mut choices: BTreeMap<u32, Vec<Lit>> = BTreeMap::new();
    let mut strict = Vec::new();
    for &sides @ [left, call] in pairs {
        let [from, to] = sides.map(|side| {
            let Head::Symbol(f) = bank.head(side) else { return Vec::new() };
            let arity = bank.arguments(side).len();
            choices.entry(f).or_insert_with(|| one_of(circuit, arity)).clone()
        });
        let mut decreases = Vec::new();
        for (&chosen, &s) in from.iter().zip(bank.arguments(left)) {
            circuit.proceed(bank)?;
            bank.budget.spend(to.len());
            let parts: FxHashSet<Term> = bank.subterms(s).collect();
            let within = || to.iter().zip(bank.arguments(call)).filter(|(_, t)| parts.contains(t));
            circuit.require(within().map(|(&literal, _)| literal).chain([!chosen]));
            let proper = circuit.any(within().filter(|(_, t)| **t != s).map(|(&l, _)| l));
            decreases.push(circuit.all([chosen, proper]));
        }
        strict.push(circuit.any(decreases));
    }
    circuit.require(strict.iter().copied());
    if !circuit.solve(bank, &[], work) {
        return None;
    }
    let chosen = |(&symbol, literals): (&u32, &Vec<Lit>)| {
        Some((symbol, literals.iter().position(|&literal| circuit.holds(literal))? as u32))
    };
    let measure = Measure::Subterm(choices.iter().map(chosen).collect::<Option<_>>()?);
    Some((measure, strict.iter().map(|&literal| circuit.holds(literal)).collect()))
}

/// So many literals, of which exactly one holds.
fn one_of(circuit: &mut Circuit, count: usize) -> Vec<Lit> {
    let literals: Vec<Lit> = (0..count).map(|_| circuit.fresh()).collect();
    let mut earlier = !circuit.yes;
    for &literal in &literals {
        circuit.require([!earlier, !literal]);
        earlier = circuit.any([earlier, literal]);
    }
    circuit.require([earlier]);
    literals
}
