//! Proofs of termination and loops, in the notation of `Evidence.v`.

use std::collections::BTreeMap;

use critpair_certs::{
    Cut, Filter, Interpretation, Loop, Measure, Order, Precedence, Removal, Termination, notation,
};

use super::{System, Text};
use crate::coq::scope::Metas;
use crate::coq::syntax::{column, comment, list};
use crate::export::Refusal;

impl System<'_> {
    /// Defines the proof, and returns its identifier.
    pub fn termination(&self, text: &mut Text, proof: &Termination) -> Result<String, Refusal> {
        let (mut removals, mut cuts) = (Vec::new(), Vec::new());
        for Removal { order, rules } in &proof.removals {
            let rules = rules.iter().map(|&index| self.rule(index));
            let rules = list(rules.collect::<Result<Vec<_>, _>>()?);
            removals.push(format!("Remove {} {rules}", self.order(text, order, false)));
        }
        for Cut { measure, pairs } in &proof.cuts {
            let measure = match measure {
                Measure::Subterm(places) => format!("Subterm {}", self.places(places)),
                Measure::Order(order) => format!("Reduction {}", self.order(text, order, true)),
            };
            let call = |(rule, position): &(u32, Vec<u32>)| {
                Ok(format!("({}, {})", self.rule(*rule)?, list(position)))
            };
            let calls = list(pairs.iter().map(call).collect::<Result<Vec<_>, Refusal>>()?);
            cuts.push(format!("Cut ({measure}) {calls}"));
        }
        text.remark(
            "Rules are removed. Then dependency pairs are cut, each a rule and the path to a call.",
        );
        let body = format!("Terminates {} {}", column(2, removals), column(2, cuts));
        Ok(text.plain("termination", "Evidence.termination", &body))
    }

    /// Defines the order, and returns its identifier. Only dependency pairs have `marked` symbols.
    ///
    /// The kernel reads no more of an order than its terms need, so the rest is left out here.
    pub fn order(&self, text: &mut Text, order: &Order, marked: bool) -> String {
        let statuses = |entries: &[Precedence]| {
            let status = |Precedence { symbol, rank, weight, filter }: &Precedence| {
                let (arity, name) = self.symbol(*symbol, marked)?;
                let (places, filter) = match filter {
                    Filter::Keep(places) => (&places[..], format!("Keep {}", list(places))),
                    Filter::Collapse(place) => (&[*place][..], format!("Collapse {place}")),
                };
                let fits = places.iter().all(|&place| (place as usize) < arity);
                fits.then(|| format!("Status {symbol} {arity} {rank} {weight} ({filter}) {name}"))
            };
            column(2, entries.iter().filter_map(status))
        };
        let (remark, body) = match order {
            Order::Lexicographic(entries) => (STATUS, format!("PathOrder {}", statuses(entries))),
            Order::KnuthBendix(entries) => (STATUS, format!("WeightOrder {}", statuses(entries))),
            Order::Matrices { dimension, symbols } => {
                let function = |Interpretation { symbol, matrices, constant }: &Interpretation| {
                    let (arity, name) = self.symbol(*symbol, marked)?;
                    let rows = |m: &Vec<u32>| list(m.chunks(*dimension.max(&1) as usize).map(list));
                    let matrices = list(matrices.iter().take(arity).map(rows));
                    Some(format!("Linear {symbol} {matrices}%N {}%N {name}", list(constant)))
                };
                let functions = column(2, symbols.iter().filter_map(function));
                (FUNCTION, format!("Matrices {dimension} {functions}"))
            }
        };
        text.remark(remark);
        text.plain("order", "Evidence.order", &body)
    }

    /// Defines the loop, and returns its identifier.
    pub fn looping(&self, text: &mut Text, proof: &Loop) -> Result<String, Refusal> {
        text.remark(
            "A term, some steps from it, and the path to an instance of it in the last term.",
        );
        text.define("loop", "Evidence.loop", Metas::named(&proof.names), |scope| {
            let (start, steps) = (scope.term(&proof.start)?, self.run(scope, 4, &proof.steps)?);
            Ok(format!("Loop {start} {steps} {}", list(&proof.position)))
        })
    }

    /// As in the kernel, a symbol's last entry counts.
    fn places(&self, places: &[(u32, u32)]) -> String {
        let place = |(symbol, place): (u32, u32)| {
            let (arity, name) = self.symbol(symbol, true)?;
            ((place as usize) < arity).then(|| format!("({symbol}%N, {place}) {name}"))
        };
        list(BTreeMap::from_iter(places.iter().copied()).into_iter().filter_map(place))
    }

    /// A symbol's arity, and a comment with its name.
    pub fn symbol(&self, index: u32, marked: bool) -> Option<(usize, String)> {
        let signature = &self.signature.certificate.problem.signature;
        let (index, mark) = match (index as usize).checked_sub(signature.len()) {
            Some(index) if marked => (index, "#"),
            _ => (index as usize, ""),
        };
        let symbol = signature.get(index)?;
        Some((symbol.binders.len(), comment(&format!("{}{mark}", notation::name(&symbol.name)))))
    }
}

pub const STATUS: &str =
    "Each symbol's number, arity, rank and weight, and the arguments that it compares.";
const FUNCTION: &str = "Each symbol's number, a matrix for each argument, and a vector.";
