//! The problem as clauses, which define membership, → and ⇒ inductively.
//!
//! A frame F is the clause `F[M] → F[N] if M → N`. So an evaluation step is derived by some
//! frames and then one evaluation rule.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{self as certs, Label, Node, Production, Rule, limits, notation};

use crate::clause::{Clause, Fact};
use crate::rejection::{Result, nth, reject, require};
use crate::term::{Head, Term, Terms};

pub struct Frame {
    pub clause: Clause,
    pub hole: Vec<u32>,
}

pub struct Language<'a> {
    pub terms: &'a Terms<'a>,
    pub values: u32,
    /// One production for each symbol: the grammar of all terms.
    symbols: Vec<Clause>,
    classes: Vec<Vec<Clause>>,
    /// Pairs of a class and one that includes it. `grammar::inclusions` justifies them.
    pub inclusions: BTreeSet<(u32, u32)>,
    pub frames: Vec<Frame>,
    pub evaluation: Vec<Clause>,
    /// The claimed rule and the lemmas.
    pub refinement: BTreeMap<Label, Clause>,
}

impl<'a> Language<'a> {
    pub fn new(
        terms: &'a Terms<'a>,
        claimed: u32,
        lemmas: &[Rule],
        inclusions: &[(u32, u32)],
    ) -> Result<Self> {
        let problem = terms.problem;
        let values = problem.values.ok_or_else(|| reject("well-formed", "there are no values"))?;
        nth(&problem.classes, values, "class")?;
        let claim = (Label::Refinement(claimed), nth(&problem.refinement, claimed, "rule")?);
        let refinement = (0..).map(Label::Lemma).zip(lemmas).chain([claim]);
        let refinement = refinement.map(|(label, rule)| Ok((label, Clause::of_rule(terms, rule)?)));
        let class = |class: &certs::Class| {
            let name = |number: usize| format!("production {number}");
            let productions = (1..).zip(&class.productions);
            productions.map(|(number, p)| production(terms, name(number), p)).collect()
        };
        let symbols = (0..).zip(&problem.signature).map(|(index, s)| symbol(terms, index, s));
        let frames = (1..).zip(&problem.frames).map(|(number, f)| frame(terms, number, f));
        let evaluation = problem.evaluation.iter().map(|rule| evaluation(terms, rule));
        Ok(Self {
            terms,
            values,
            symbols: symbols.collect::<Result<_>>()?,
            classes: problem.classes.iter().map(class).collect::<Result<_>>()?,
            inclusions: inclusions.iter().copied().collect(),
            frames: frames.collect::<Result<_>>()?,
            evaluation: evaluation.collect::<Result<_>>()?,
            refinement: refinement.collect::<Result<_>>()?,
        })
    }

    pub fn productions(&self, class: Option<u32>) -> Result<&[Clause]> {
        Ok(match class {
            Some(class) => nth(&self.classes, class, "class")?,
            None => &self.symbols,
        })
    }

    /// The clauses that define →.
    pub fn step_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.evaluation.iter().chain(self.frames.iter().map(|frame| &frame.clause))
    }

    /// These classes, and all that their grammars mention. It holds `None` if that is mentioned.
    pub fn closure(&self, mut pending: Vec<Option<u32>>) -> Result<BTreeSet<Option<u32>>> {
        let mut reached = BTreeSet::new();
        while let Some(class) = pending.pop() {
            if reached.insert(class) && class.is_some() {
                for production in self.productions(class)? {
                    self.terms.spend(4 + 4 * production.premises.len())?;
                    pending.extend(memberships(production).map(|(class, _)| class));
                }
            }
        }
        Ok(reached)
    }
}

/// Each metavariable of a clause, with its class.
pub fn memberships(clause: &Clause) -> impl Iterator<Item = (Option<u32>, Term)> {
    clause.premises.iter().filter_map(|&premise| match premise {
        Fact::Member(class, variable) => Some((class, variable)),
        Fact::Evaluates(..) => None,
    })
}

fn symbol(terms: &Terms, index: u32, symbol: &certs::Symbol) -> Result<Clause> {
    require(symbol.binders.len() < limits::METAS as usize, "limit", "too many arguments")?;
    let variables = (0..symbol.binders.len()).map(|index| terms.variable(index));
    let left = terms.build(Head::Symbol(index), &variables.collect::<Result<Vec<_>>>()?)?;
    Ok(Clause { name: notation::name(&symbol.name), left, right: left, premises: Vec::new() })
}

/// A production is linear, and puts each class under a symbol, so that induction on terms works.
fn production(terms: &Terms, name: String, production: &Production) -> Result<Clause> {
    let clause = Clause::new(terms, name, [&production.pattern; 2], &production.classes)?;
    require(terms.is_linear(clause.left)?, "well-formed", "a production repeats a metavariable")?;
    let guarded = !terms.is_variable(clause.left)? || production.classes == [None];
    require(guarded, "well-formed", "a production is a class alone")?;
    Ok(clause)
}

fn frame(terms: &Terms, number: usize, frame: &certs::Frame) -> Result<Frame> {
    let mut clause = production(terms, format!("frame {number}"), &frame.production)?;
    let unrestricted = nth(&frame.production.classes, frame.hole, "metavariable")?.is_none();
    require(unrestricted, "well-formed", "a hole is restricted to a class")?;
    let before = terms.variable(frame.hole as usize)?;
    let unused = u32::try_from(frame.production.classes.len()).unwrap_or(u32::MAX);
    let after = terms.read(&certs::Term(vec![Node::Meta { index: unused, arity: 0 }]))?;
    let mut hole = Vec::new();
    terms.visit(clause.left, &mut Vec::new(), &mut |position, part| {
        if part == before {
            hole = position.to_vec();
        }
        Ok(())
    })?;
    require(!hole.is_empty(), "well-formed", "a frame is a hole alone")?;
    clause.right = terms.replace(clause.left, &hole, after)?;
    clause.premises.push(Fact::Evaluates(before, after));
    Ok(Frame { clause, hole })
}

fn evaluation(terms: &Terms, rule: &Rule) -> Result<Clause> {
    let clause = Clause::of_rule(terms, rule)?;
    let proper = !terms.is_variable(clause.left)? && clause.determines_its_result(terms)?;
    let fault = "an evaluation rule has a metavariable as its left side, or only on its right";
    require(proper, "well-formed", fault)?;
    Ok(clause)
}
