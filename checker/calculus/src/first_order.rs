//! A first-order problem as a calculus, with the same numbers for its symbols and rules.

use critpair_certs::{Node, Problem};

use crate::{Calculus, Clause, Condition, Grammar, Meta, Notation, Rule, Schema, Sort, Symbol};

impl Calculus {
    /// The `rules` of a problem without binders, classes or contexts, on terms with variables.
    pub fn first_order(problem: &Problem) -> Self {
        Self::of_rules(problem, &problem.rules)
    }

    /// The same for its `evaluation` rules, where the contexts are those of a replacement map.
    pub fn context_sensitive(problem: &Problem) -> Self {
        let all = |symbol: &critpair_certs::Symbol| vec![true; symbol.binders.len()];
        let mut frozen = Vec::from_iter(problem.signature.iter().map(all));
        for frame in problem.contexts.iter().take(1).flat_map(|contexts| &contexts.frames) {
            if let [Node::Symbol(symbol), arguments @ ..] = &frame.production.pattern.0[..] {
                let hole = Node::Meta { index: frame.hole, arity: 0 };
                for (is_frozen, &argument) in frozen[*symbol as usize].iter_mut().zip(arguments) {
                    *is_frozen &= argument != hole;
                }
            }
        }
        Self { frozen: Some(frozen), ..Self::of_rules(problem, &problem.evaluation) }
    }

    fn of_rules(problem: &Problem, rules: &[critpair_certs::Rule]) -> Self {
        let applied = (0..).zip(&problem.signature).map(|(index, symbol)| {
            Schema::Apply(index, vec![Schema::Any(Sort::Class(0)); symbol.binders.len()])
        });
        let productions = applied.chain([Schema::Any(Sort::Variable)]).map(Clause::from).collect();
        Self {
            symbols: symbols(problem),
            classes: vec![Grammar { name: problem.terms.clone(), productions }],
            sorts: 1,
            rules: rules.iter().map(|written| rule(problem, written)).collect(),
            ..Self::default()
        }
    }
}

pub(crate) fn symbols(problem: &Problem) -> Vec<Symbol> {
    let symbol = |symbol: &critpair_certs::Symbol| Symbol {
        name: symbol.name.clone(),
        notation: if symbol.infix { Notation::Infix(None) } else { Notation::Prefix },
        binders: Some(symbol.binders.iter().map(|bound| bound.len() as u32).collect()),
    };
    problem.signature.iter().map(symbol).collect()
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
