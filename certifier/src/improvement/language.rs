//! The problem as clauses, which define membership, contexts, → and ⇒ inductively.
//!
//! A frame F is the clause `F[M] → F[N] if M → N`. So an evaluation step is derived by some
//! frames and then one evaluation rule. It is also the clause that `F[M]` is `F[C]` around P, if M
//! is C around P.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{self as certs, Label, Sort, limits, notation};

use crate::clause::{Clause, Fact, Relation};
use crate::rejection::{Result, nth, reject, require};
use crate::rule::{Rule, binds, hole, production};
use crate::term::{Head, Term, Terms};

pub struct Frame {
    pub production: Clause,
    pub hole: Vec<u32>,
    /// Its clause for →.
    pub step: Clause,
    /// Its clause for filling.
    pub filling: Clause,
}

/// A class or all terms, and whether the members in question may have free variables.
pub type Place = (Option<u32>, bool);

pub struct Language<'a> {
    pub terms: &'a Terms<'a>,
    pub values: u32,
    /// Whether evaluation goes under binders.
    pub evaluates_open_terms: bool,
    /// The grammar of all terms.
    symbols: Vec<Clause>,
    classes: Vec<Vec<Clause>>,
    /// Pairs of a class and one that includes it. `grammar::inclusions` justifies them.
    pub inclusions: BTreeSet<(u32, u32)>,
    /// The frames of each context grammar.
    pub contexts: Vec<Vec<Frame>>,
    pub evaluation: Vec<Rule>,
    /// The claimed rule and the lemmas.
    pub refinement: BTreeMap<Label, Rule>,
    /// The classes with the production `var`.
    pub with_variables: Vec<u32>,
    /// Those of them that an evaluation rule or a frame depends on.
    pub evaluated_variables: Vec<u32>,
}

impl<'a> Language<'a> {
    pub fn new(
        terms: &'a Terms<'a>,
        claimed: Option<u32>,
        lemmas: &[certs::Rule],
        inclusions: &[(u32, u32)],
    ) -> Result<Self> {
        let problem = terms.problem;
        let values = problem.values.ok_or_else(|| reject("well-formed", "there are no values"))?;
        nth(&problem.classes, values, "class")?;
        let claim = |rule| Ok((Label::Refinement(rule), nth(&problem.refinement, rule, "rule")?));
        let refinement = (0..).map(Label::Lemma).zip(lemmas).chain(claimed.map(claim).transpose()?);
        let refinement = refinement.map(|(label, rule)| Ok((label, Rule::read(terms, rule)?)));
        let var = |member: bool| (member && terms.has_variables).then(|| variable(terms));
        let class = |class: &certs::Class| {
            let productions = (1..).zip(&class.productions).map(|(n, p)| of_class(terms, n, p));
            productions.chain(var(class.variables)).collect()
        };
        let symbols = (0..).zip(&problem.signature).map(|(index, s)| symbol(terms, index, s));
        let contexts = (0..).zip(&problem.contexts).map(|(grammar, contexts)| {
            (1..).zip(&contexts.frames).map(|(n, f)| frame(terms, grammar, n, f)).collect()
        });
        let evaluation = problem.evaluation.iter().map(|rule| evaluation(terms, rule));
        let with_variables = (0..).zip(&problem.classes).filter(|(_, class)| class.variables);
        let mut language = Self {
            terms,
            values,
            evaluates_open_terms: binds(terms, 0)?,
            symbols: symbols.chain(var(true)).collect::<Result<_>>()?,
            classes: problem.classes.iter().map(class).collect::<Result<_>>()?,
            inclusions: inclusions.iter().copied().collect(),
            contexts: contexts.collect::<Result<_>>()?,
            evaluation: evaluation.collect::<Result<_>>()?,
            refinement: refinement.collect::<Result<_>>()?,
            with_variables: with_variables.map(|(class, _)| class).collect(),
            evaluated_variables: Vec::new(),
        };
        language.evaluated_variables =
            language.asking_for_variables(language.rules().chain(language.all_frames()))?;
        Ok(language)
    }

    pub fn productions(&self, class: Option<u32>) -> Result<&[Clause]> {
        Ok(match class {
            Some(class) => nth(&self.classes, class, "class")?,
            None => &self.symbols,
        })
    }

    pub fn frames(&self, grammar: u32) -> Result<&[Frame]> {
        Ok(nth(&self.contexts, grammar, "context grammar")?)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Clause> {
        self.evaluation.iter().map(|rule| &rule.clause)
    }

    /// The clauses that define →.
    pub fn step_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.rules().chain(self.contexts.iter().take(1).flatten().map(|frame| &frame.step))
    }

    /// The frames of all context grammars, as productions.
    pub fn all_frames(&self) -> impl Iterator<Item = &Clause> {
        self.contexts.iter().flatten().map(|frame| &frame.production)
    }

    /// The classes that `clause` mentions. A part is open under a binder, and in an `open` term.
    pub fn places(&self, clause: &Clause, open: bool) -> Result<Vec<Place>> {
        self.terms.spend(4 + 4 * clause.premises.len())?;
        let place = |(class, part)| Ok((class, open || self.terms.scope(part)? > 0));
        clause.memberships().map(place).collect()
    }

    /// The classes with the production `var` that these clauses mention, directly or not.
    pub fn asking_for_variables<'b>(
        &self,
        clauses: impl Iterator<Item = &'b Clause>,
    ) -> Result<Vec<u32>> {
        let places: Vec<Vec<Place>> =
            clauses.map(|c| self.places(c, true)).collect::<Result<_>>()?;
        let reached = self.closure(places.concat())?;
        Ok(self
            .with_variables
            .iter()
            .copied()
            .filter(|&c| reached.contains(&(Some(c), true)))
            .collect())
    }

    /// These places, and all that their grammars mention.
    pub fn closure(&self, mut pending: Vec<Place>) -> Result<BTreeSet<Place>> {
        let mut reached = BTreeSet::new();
        while let Some((class, open)) = pending.pop() {
            if reached.insert((class, open)) && class.is_some() {
                for production in self.productions(class)? {
                    pending.extend(self.places(production, open)?);
                }
            }
        }
        Ok(reached)
    }
}

/// The production `var`.
fn variable(terms: &Terms) -> Result<Clause> {
    let x = terms.leaf(Head::Meta(0))?;
    Ok(Clause::unary("var".into(), x, vec![Fact::new(Relation::Variable, x, &[])]))
}

fn symbol(terms: &Terms, index: u32, symbol: &certs::Symbol) -> Result<Clause> {
    require(symbol.binders.len() < limits::METAS as usize, "limit", "too many arguments")?;
    let argument = |(meta, bound): (usize, &Vec<u32>)| {
        bound.iter().try_for_each(|&x| nth(&terms.problem.variables, x, "variable").map(drop))?;
        let count = bound.len() as u32;
        terms.bind(terms.build(Head::Meta(meta), &terms.variables(count, 0)?)?, count)
    };
    let arguments: Vec<Term> =
        symbol.binders.iter().enumerate().map(argument).collect::<Result<_>>()?;
    let term = terms.build(Head::Symbol(index), &arguments)?;
    Ok(Clause::unary(notation::name(&symbol.name), term, Vec::new()))
}

fn of_class(terms: &Terms, number: usize, written: &certs::Production) -> Result<Clause> {
    let plain = !written.sorts.iter().any(|sort| matches!(sort, Sort::Contexts(_)));
    require(plain, "well-formed", "a class mentions a context")?;
    production(terms, format!("production {number}"), written)
}

fn frame(terms: &Terms, grammar: u32, number: usize, frame: &certs::Frame) -> Result<Frame> {
    let production = production(terms, format!("frame {number}"), &frame.production)?;
    let unrestricted = *nth(&frame.production.sorts, frame.hole, "metavariable")? == Sort::Terms;
    require(unrestricted, "well-formed", "a hole is restricted to a class")?;
    let hole = hole(terms, frame, production.left)?;
    let unused = frame.production.sorts.len();
    require(unused + 1 < limits::METAS as usize, "limit", "there are too many metavariables")?;
    let (before, depth) = terms.subterm(production.left, &hole)?;
    let variables = terms.variables(depth, 0)?;
    let after = terms.build(Head::Meta(unused), &variables)?;
    let inner =
        terms.build(Head::Meta(unused), &[variables, vec![terms.leaf(Head::Hole)?]].concat())?;
    let filler = terms.leaf(Head::Meta(unused + 1))?;
    let clause = |relation: Relation, part: Term, more: &[Term]| -> Result<Clause> {
        let mut clause = production.clone();
        clause.right = terms.replace(clause.left, &hole, part)?;
        clause.premises.push(Fact::new(relation, before, &[&[part], more].concat()));
        Ok(clause)
    };
    let step = clause(Relation::Evaluates, after, &[])?;
    let filling = Clause { filler, ..clause(Relation::Fills(grammar), inner, &[filler])? };
    Ok(Frame { production, hole, step, filling })
}

fn evaluation(terms: &Terms, rule: &certs::Rule) -> Result<Rule> {
    let rule = Rule::read(terms, rule)?;
    let is_bare = terms.is_meta(rule.written)? && rule.written == rule.clause.left;
    let fault = "an evaluation rule has a metavariable as its left side, or only on its right";
    require(!is_bare && rule.fresh.is_empty(), "well-formed", fault)?;
    Ok(rule)
}
