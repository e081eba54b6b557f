//! A first-order problem as a calculus, with the same numbers for its symbols and rules.

use critpair_certs::{Node, Problem};

use crate::{Calculus, Clause, Condition, Grammar, Meta, Notation, Rule, Schema, Sort, Symbol};

impl Calculus {
    /// The `rules` of a problem without binders, classes or contexts, on terms with variables.
    pub fn first_order(problem: &Problem) -> Self {
        let symbol = |symbol: &critpair_certs::Symbol| Symbol {
            name: symbol.name.clone(),
            notation: if symbol.infix { Notation::Infix(None) } else { Notation::Prefix },
            binders: Some(vec![0; symbol.binders.len()]),
        };
        let applied = (0..).zip(&problem.signature).map(|(index, symbol)| {
            Schema::Apply(index, vec![Schema::Any(Sort::Class(0)); symbol.binders.len()])
        });
        let productions = applied.chain([Schema::Any(Sort::Variable)]).map(Clause::from).collect();
        Self {
            symbols: problem.signature.iter().map(symbol).collect(),
            classes: vec![Grammar { name: problem.terms.clone(), productions }],
            sorts: 1,
            rules: problem.rules.iter().map(|written| rule(problem, written)).collect(),
            ..Self::default()
        }
    }
}

fn rule(problem: &Problem, rule: &critpair_certs::Rule) -> Rule {
    let mut on_left = vec![false; rule.metas.len()];
    for node in &rule.left.0 {
        if let Node::Meta { index, .. } = *node {
            on_left[index as usize] = true;
        }
    }
    let invented = (0..).zip(on_left).filter(|(_, on_left)| !on_left);
    let meta = |meta: &critpair_certs::Meta| Meta {
        name: meta.name.clone(),
        sort: Sort::Terms,
        first: None,
    };
    let left = Clause {
        metas: rule.metas.iter().map(meta).collect(),
        pattern: schema(problem, &mut rule.left.0.iter()),
        conditions: invented.map(|(index, _)| Condition::Arbitrary(index)).collect(),
    };
    Rule { name: rule.name.clone(), left, right: schema(problem, &mut rule.right.0.iter()) }
}

fn schema(problem: &Problem, nodes: &mut std::slice::Iter<Node>) -> Schema {
    match nodes.next() {
        Some(&Node::Symbol(symbol)) => {
            let arguments = problem.signature[symbol as usize].binders.iter();
            Schema::Apply(symbol, arguments.map(|_| schema(problem, nodes)).collect())
        }
        Some(&Node::Meta { index, .. }) => Schema::meta(index),
        _ => unreachable!("the problem is first-order"),
    }
}
