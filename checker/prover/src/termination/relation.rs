//! The first-order system that a claim of termination is about.

use critpair_certs::{Claim, Problem, Rule, Sort, notation::rule_name};
use critpair_engine::{Bank, Head, Term};
use critpair_termination::System;

use crate::{Obstacle, Unknown};

/// For evaluation it has more steps: as the kernel does, it forgets what classes and frames ask for.
pub struct Relation<'a> {
    problem: &'a Problem,
    pub written: &'a [Rule],
    rules: Vec<[Term; 2]>,
    strict: usize,
    active: Option<Vec<Vec<bool>>>,
}

impl<'a> Relation<'a> {
    pub fn new(bank: &mut Bank, problem: &'a Problem, claim: Claim) -> Result<Self, Unknown> {
        if problem.has_binders() {
            return Err(unfit("first-order", "a symbol binds a variable".into()));
        }
        let written =
            if claim.is_about_evaluation() { &problem.evaluation } else { &problem.rules };
        let rules = written.iter().map(|rule| sides(bank, problem, claim, rule));
        let rules: Vec<[Term; 2]> = rules.collect::<Result<_, _>>()?;
        let strict = match claim {
            Claim::RelativeTermination(strict) => strict as usize,
            _ => rules.len(),
        };
        let active = claim.is_about_evaluation().then(|| replacement_map(bank, problem));
        Ok(Self { problem, written, rules, strict, active: active.transpose()? })
    }

    pub fn system(&self) -> System<'_> {
        let (problem, strict) = (self.problem, self.strict);
        System { problem, rules: &self.rules, strict, active: self.active.as_deref() }
    }
}

fn unfit(hypothesis: &'static str, fault: String) -> Unknown {
    let obstacles = vec![Obstacle::new(hypothesis, format!("no order applies, since {fault}"))];
    Unknown { obstacles, ..Unknown::because(super::UNDECIDED) }
}

fn sides(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    rule: &Rule,
) -> Result<[Term; 2], Unknown> {
    let sides = [&rule.left, &rule.right].map(|side| bank.import(problem, side));
    let has_classes = rule.metas.iter().any(|meta| meta.sort != Sort::Terms);
    let (hypothesis, fault) = if !sides.iter().all(|&side| bank.is_first_order(side)) {
        ("first-order", "has a context metavariable")
    } else if has_classes && !matches!(claim, Claim::Evaluation(_)) {
        ("well-formed", "restricts a metavariable to a class")
    } else if bank.as_meta(sides[0]).is_some() {
        ("well-formed", "has a metavariable for its left side")
    } else {
        return Ok(sides);
    };
    Err(unfit(hypothesis, format!("{} {fault}", rule_name(&rule.name))))
}

/// For each symbol, the arguments on the way to the hole of a frame.
pub fn replacement_map(bank: &mut Bank, problem: &Problem) -> Result<Vec<Vec<bool>>, Unknown> {
    let mut active: Vec<Vec<bool>> =
        problem.signature.iter().map(|symbol| vec![false; symbol.binders.len()]).collect();
    for frame in problem.contexts.iter().take(1).flat_map(|contexts| &contexts.frames) {
        let mut term = bank.import(problem, &frame.production.pattern);
        while bank.as_meta(term) != Some(frame.hole) {
            let has_hole =
                |&part: &Term| bank.subterms(part).any(|t| bank.as_meta(t) == Some(frame.hole));
            let way = (bank.head(term), bank.arguments(term).iter().position(has_hole));
            let (Head::Symbol(symbol), Some(index)) = way else {
                return Err(unfit("first-order", "a frame has its hole in another context".into()));
            };
            active[symbol as usize][index] = true;
            term = bank.arguments(term)[index];
        }
    }
    Ok(active)
}
