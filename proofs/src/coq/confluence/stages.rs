//! Criteria for confluence and their critical pairs, in the notation of `Evidence.v`.

use std::collections::BTreeSet;

use critpair_certs::{CriticalPair, Derived, Label, ParallelPair, Stage, Step, Valley};

use super::{STEP, System, Text};
use crate::coq::scope::{Metas, Scope};
use crate::coq::syntax::{column, list};
use crate::export::Refusal;

impl System<'_> {
    /// Defines the list of stages, and returns its identifier.
    pub fn stages(&self, text: &mut Text, stages: &[Stage]) -> Result<String, Refusal> {
        let (mut current, mut written) = (self.clone(), Vec::new());
        for stage in stages {
            let (stage, next) = current.stage(text, stage)?;
            written.push(stage);
            current = next;
        }
        text.remark("Each criterion leaves a system to the next, and the last leaves none.");
        Ok(text.plain("stages", "list Evidence.stage", &column(2, written)))
    }

    /// The stage, and the system that it leaves.
    fn stage(&self, text: &mut Text, stage: &Stage) -> Result<(String, Self), Refusal> {
        let written = match stage {
            Stage::Redundant { rules, joins } => return self.redundant(text, rules, joins),
            Stage::Labelling { labels, pairs } => {
                // Coq counts labels in unary, and only their order and the label 0 matter.
                let distinct = Vec::from_iter(BTreeSet::from_iter(labels.iter().chain([&0])));
                let ranks = labels.iter().map(|label| distinct.partition_point(|&k| k < label));
                let pairs = self.parallel_pairs(text, pairs)?;
                let next = self.only(labels.iter().map(|&label| label == 0));
                return Ok((format!("Labelling {} {pairs}", list(ranks)), next));
            }
            Stage::PairSystem { subsystem, pairs, termination } => {
                let labels = list(subsystem.iter().map(|&is_inside| u8::from(!is_inside)));
                let joins = self.parallel_pairs(text, pairs)?;
                let peaks = self.peaks(text, subsystem, pairs)?;
                let proof =
                    self.with([&peaks[..], &self.rules].concat()).termination(text, termination)?;
                let next = self.only(subsystem.iter().copied());
                return Ok((format!("PairSystem {labels} {joins} {} {proof}", list(peaks)), next));
            }
            Stage::Orthogonal => "Orthogonal".into(),
            Stage::StronglyClosed(pairs) => format!("StronglyClosed {}", self.pairs(text, pairs)?),
            Stage::DevelopmentClosed(_) => return Err(self.signature.malformed()),
            Stage::KnuthBendix { termination, pairs } => {
                let proof = self.termination(text, termination)?;
                format!("KnuthBendix {proof} {}", self.pairs(text, pairs)?)
            }
            Stage::Ordered { order, pairs } => {
                format!("Ordered {} {}", self.order(text, order, false), self.pairs(text, pairs)?)
            }
        };
        Ok((written, self.with(Vec::new())))
    }

    fn only(&self, stays: impl Iterator<Item = bool>) -> Self {
        self.with(
            self.rules
                .iter()
                .zip(stays)
                .filter(|(_, stays)| *stays)
                .map(|(rule, _)| rule.clone())
                .collect(),
        )
    }

    fn redundant(
        &self,
        text: &mut Text,
        rules: &[Derived],
        joins: &[Valley],
    ) -> Result<(String, Self), Refusal> {
        text.remark("Other rules, each with the steps from its left side to its right.");
        text.remark(STEP);
        let (mut next, mut derived, mut valleys) = (Vec::new(), Vec::new(), Vec::new());
        for Derived { rule, steps } in rules {
            let variables = Vec::from_iter(rule.metas.iter().map(|meta| meta.name.clone()));
            let metas = Metas::named(&variables);
            let identifier = text.rule("derived", metas, [&rule.left, &rule.right])?;
            let run = |scope: &mut Scope| self.run(scope, 4, steps);
            let steps = text.define("derivation", "list Evidence.move", metas, run)?;
            derived.push(format!("({identifier}, {steps})"));
            next.push(identifier);
        }
        text.remark("For each former rule, a join of its two sides by those.");
        let next = self.with(next);
        for join in joins {
            let valley = |scope: &mut Scope| next.valley(scope, 4, join);
            valleys.push(text.define("join", "Evidence.valley", Metas::named(&[]), valley)?);
        }
        Ok((format!("Redundant {} {}", column(4, derived), column(4, valleys)), next))
    }

    /// Defines the list of pairs, and returns its identifier.
    pub fn pairs(&self, text: &mut Text, pairs: &[CriticalPair]) -> Result<String, Refusal> {
        text.remark("Each critical pair: the peak, its inner and outer step, and their joins.");
        text.remark(STEP);
        let mut identifiers = Vec::new();
        for CriticalPair { names, peak, inner, outer, valleys } in pairs {
            let pair = |scope: &mut Scope| {
                let peak = scope.term(peak)?;
                let (inner, outer) = (self.step(scope, inner)?, self.step(scope, outer)?);
                let valleys = valleys.iter().map(|valley| self.valley(scope, 6, valley));
                let valleys = column(4, valleys.collect::<Result<Vec<_>, _>>()?);
                Ok(format!("Peak {peak}\n    ({inner})\n    ({outer}) {valleys}"))
            };
            identifiers.push(text.define(
                "pair",
                "Evidence.critical_pair",
                Metas::named(names),
                pair,
            )?);
        }
        Ok(text.plain("pairs", "list Evidence.critical_pair", &column(2, identifiers)))
    }

    fn parallel_pairs(&self, text: &mut Text, pairs: &[ParallelPair]) -> Result<String, Refusal> {
        text.remark("Each parallel critical pair: the peak, its inner steps, its outer step and their join.");
        text.remark(STEP);
        let mut identifiers = Vec::new();
        for ParallelPair { names, peak, inner, outer, valley } in pairs {
            let pair = |scope: &mut Scope| {
                let (peak, inner) = (scope.term(peak)?, self.run(scope, 4, inner)?);
                let (outer, valley) = (self.step(scope, outer)?, self.valley(scope, 6, valley)?);
                Ok(format!("Peaks {peak} {inner}\n    ({outer})\n    ({valley})"))
            };
            identifiers.push(text.define(
                "pair",
                "Evidence.parallel_pair",
                Metas::named(names),
                pair,
            )?);
        }
        Ok(text.plain("pairs", "list Evidence.parallel_pair", &column(2, identifiers)))
    }

    /// Defines the rules of the critical pair system, and returns their identifiers.
    fn peaks(
        &self,
        text: &mut Text,
        subsystem: &[bool],
        pairs: &[ParallelPair],
    ) -> Result<Vec<String>, Refusal> {
        let is_inside = |step: &Step| matches!(step.label, Label::Rule(rule) if subsystem.get(rule as usize) == Some(&true));
        text.remark(
            "Rules from a peak to its sides, for the pairs that the subsystem does not join.",
        );
        let mut rules = Vec::new();
        for ParallelPair { names, peak, inner, outer, valley } in pairs {
            if !valley.left.iter().chain(&valley.right).all(is_inside) {
                for side in [inner.last().map_or(peak, |step| &step.result), &outer.result] {
                    rules.push(text.rule("peak", Metas::named(names), [peak, side])?);
                }
            }
        }
        Ok(rules)
    }

    fn valley(&self, scope: &mut Scope, indent: usize, valley: &Valley) -> Result<String, Refusal> {
        let left = self.run(scope, indent, &valley.left)?;
        Ok(format!("Valley {left} {}", self.run(scope, indent, &valley.right)?))
    }
}
