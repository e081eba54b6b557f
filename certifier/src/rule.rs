//! Well-formed rules and productions, and their translation to clauses.
//!
//! A filled context `E[x, p]` on the left is no pattern. It becomes a new metavariable `Z[x]`, with
//! the premise that `Z[x]` is `E[x, □]` around p.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{self as certs, Node, Sort, limits, notation};

use crate::clause::{Clause, Fact, Relation};
use crate::rejection::{Result, nth, reject, require};
use crate::term::{Head, Term, Terms};

pub struct Rule {
    pub clause: Clause,
    /// The left side with its filled contexts.
    pub written: Term,
    /// The metavariables that occur only on the right, with their parameters.
    pub fresh: Vec<Term>,
}

impl Rule {
    pub fn read(terms: &Terms, rule: &certs::Rule) -> Result<Self> {
        let sorts: Vec<Sort> = rule.metas.iter().map(|meta| meta.sort).collect();
        let name = notation::rule_name(&rule.name);
        Self::new(terms, name.clone(), [&rule.left, &rule.right], &sorts)
            .map_err(|rejection| rejection.within(name))
    }

    /// A rule whose metavariables have these sorts.
    pub fn new(
        terms: &Terms,
        name: String,
        sides: [&certs::Term; 2],
        sorts: &[Sort],
    ) -> Result<Self> {
        let (written, right) = (terms.read(sides[0])?, terms.read(sides[1])?);
        let (on_left, mut arities) = (terms.counts(written)?, BTreeMap::new());
        for &(index, arity) in on_left.keys().chain(terms.counts(right)?.keys()) {
            let same = *arities.entry(index).or_insert(arity) == arity;
            require(same, "well-formed", "a metavariable has two numbers of arguments")?;
        }
        let (mut members, mut fresh) = (Vec::new(), Vec::new());
        for (index, &sort) in sorts.iter().enumerate() {
            // A premise about a metavariable that does not occur would be assumed without cause.
            let absent = || reject("well-formed", "a declared metavariable does not occur");
            let arity = arities.remove(&index).ok_or_else(absent)?;
            let count = on_left.get(&(index, arity));
            if let Sort::Contexts(_) = sort {
                require(count == Some(&1), "well-formed", "a context is not on the left once")?;
                continue;
            }
            sort.class().map(|class| nth(&terms.problem.classes, class, "class")).transpose()?;
            let meta = terms.build(Head::Meta(index), &terms.variables(arity as u32, 0)?)?;
            members.push(Fact::new(Relation::Member(sort.class()), meta, &[]));
            fresh.extend(count.is_none().then_some(meta));
        }
        require(arities.is_empty(), "well-formed", "a metavariable is not declared")?;
        let (left, fillings) = pattern(terms, written, sorts)?;
        let premises = [fillings, members].concat();
        Ok(Self { clause: Clause { name, left, right, filler: left, premises }, written, fresh })
    }
}

/// The left side without its filled contexts, and a premise for each, outermost first.
fn pattern(terms: &Terms, written: Term, sorts: &[Sort]) -> Result<(Term, Vec<Fact>)> {
    let fillings = RefCell::new(Vec::new());
    let left = terms.map(written, 0, &|index, arguments, _| {
        let fault = "a metavariable on the left takes other than distinct bound variables";
        let Sort::Contexts(grammar) = *nth(sorts, index as u32, "metavariable")? else {
            require(terms.are_parameters(arguments)?, "pattern", fault)?;
            return terms.build(Head::Meta(index), arguments);
        };
        let unfilled = || reject("well-formed", "a context has nothing in its hole");
        let (&filler, parameters) = arguments.split_last().ok_or_else(unfilled)?;
        require(terms.are_parameters(parameters)?, "pattern", fault)?;
        // A reader would take such a metavariable to range over the context's variables, too.
        let captures = binds(terms, grammar)? && !terms.is_ground(filler)?;
        require(!captures, "well-formed", "a context that binds has a metavariable in its hole")?;
        let context =
            terms.build(Head::Meta(index), &[parameters, &[terms.leaf(Head::Hole)?]].concat())?;
        let loose: BTreeSet<u32> =
            &terms.loose_variables(context)? | &terms.loose_variables(filler)?;
        let loose: Vec<Term> =
            loose.into_iter().rev().map(|x| terms.bound(x)).collect::<Result<_>>()?;
        let whole = terms.build(Head::Meta(index + limits::METAS as usize), &loose)?;
        fillings.borrow_mut().push(Fact::new(Relation::Fills(grammar), whole, &[context, filler]));
        Ok(whole)
    })?;
    Ok((left, fillings.into_inner().into_iter().rev().collect()))
}

/// Whether some frame of a context grammar has its hole under a binder.
pub fn binds(terms: &Terms, grammar: u32) -> Result<bool> {
    let frames = &nth(&terms.problem.contexts, grammar, "context grammar")?.frames;
    terms.spend(frames.iter().map(|frame| 1 + frame.production.pattern.0.len()).sum())?;
    Ok(frames.iter().any(|certs::Frame { production, hole }| {
        let under_binder =
            |node: &Node| matches!(node, Node::Meta { index, arity: 1.. } if index == hole);
        production.pattern.0.iter().any(under_binder)
    }))
}

/// Where the hole is in a frame's pattern.
pub fn hole(terms: &Terms, frame: &certs::Frame, pattern: Term) -> Result<Vec<u32>> {
    let mut hole = Vec::new();
    terms.visit(pattern, &mut |position, _, part| {
        if terms.head(part)? == Head::Meta(frame.hole as usize) {
            hole = position.to_vec();
        }
        Ok(())
    })?;
    require(!hole.is_empty(), "well-formed", "a frame has no hole under a symbol").map(|()| hole)
}

/// A production is linear, and puts each class under a symbol, so that induction on terms works.
/// Each metavariable takes all variables in scope, as a reader of the grammar assumes.
pub fn production(terms: &Terms, name: String, production: &certs::Production) -> Result<Clause> {
    let Rule { clause, written, .. } =
        Rule::new(terms, name, [&production.pattern; 2], &production.sorts)?;
    require(terms.is_linear(written)?, "well-formed", "a production repeats a metavariable")?;
    let guarded = !terms.is_meta(written)? || production.sorts == [Sort::Terms];
    require(guarded, "well-formed", "a production is a class alone")?;
    terms.map(written, 0, &|index, arguments, depth| {
        let filled = matches!(production.sorts.get(index), Some(Sort::Contexts(_)));
        let all = arguments.starts_with(&terms.variables(depth, 0)?)
            && arguments.len() == depth as usize + usize::from(filled);
        require(all, "well-formed", "a part of a production lacks a variable")?;
        terms.build(Head::Meta(index), arguments)
    })?;
    Ok(Clause::unary(clause.name, clause.left, clause.premises))
}
