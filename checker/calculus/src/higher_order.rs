//! A typed second-order problem as a calculus, with the same numbers for its symbols and rules.

use std::slice::Iter;

use critpair_certs::{Node, Problem, Typing};

use crate::first_order::symbols;
use crate::{
    Calculus, Clause, Condition, Grammar, MAX_CLASSES, Meta, Rule, Schema, Sort, Variables,
};

impl Calculus {
    /// The `rules` of a problem with binders, on the terms that `typing` allows.
    ///
    /// After the class of all terms comes one for each type, if there is room. A variable is in all
    /// of them, so they only guide the generator.
    pub fn higher_order(problem: &Problem, typing: &Typing) -> Self {
        let names = if typing.types.len() < MAX_CLASSES { &typing.types[..] } else { &[] };
        let class = |base: u32| if names.is_empty() { 0 } else { base + 1 };
        let productions = vec![Schema::Any(Sort::Variable).into()];
        let grammar =
            |name: &String| Grammar { name: name.clone(), productions: productions.clone() };
        let mut classes = Vec::from_iter([&problem.terms].into_iter().chain(names).map(grammar));
        let types = (1..).zip(names).map(|(class, _)| Schema::Any(Sort::Class(class)).into());
        classes[0].productions.extend(types);
        for (symbol, of) in (0..).zip(&typing.symbols) {
            let mut metas = Vec::new();
            let arguments = of.arguments.iter().map(|arrow| {
                let body = Schema::Any(Sort::Class(class(arrow.result)));
                let bind = |body, _| Schema::Bind(add(&mut metas, Sort::Variable), Box::new(body));
                arrow.parameters.iter().fold(body, bind)
            });
            let pattern = Schema::Apply(symbol, arguments.collect());
            let production = Clause { metas, pattern, conditions: Vec::new() };
            classes[class(of.result) as usize].productions.push(production);
        }
        Self {
            symbols: symbols(problem),
            sorts: classes.len(),
            classes,
            rules: problem.rules.iter().map(|written| rule(problem, written)).collect(),
            typing: Some(typing.clone()),
            ..Self::default()
        }
    }
}

fn add(metas: &mut Vec<Meta>, sort: Sort) -> u32 {
    metas.push(Meta { name: String::new(), sort, first: None });
    metas.len() as u32 - 1
}

fn rule(problem: &Problem, rule: &critpair_certs::Rule) -> Rule {
    let meta = |meta: &critpair_certs::Meta| Meta {
        name: meta.name.clone(),
        sort: Sort::Terms,
        first: None,
    };
    let mut naming = Naming {
        problem,
        metas: rule.metas.iter().map(meta).collect(),
        conditions: Vec::new(),
        scope: Vec::new(),
        parameters: vec![None; rule.metas.len()],
    };
    let pattern = naming.schema(&mut rule.left.0.iter(), true);
    let right = naming.schema(&mut rule.right.0.iter(), false);
    let Naming { metas, conditions, .. } = naming;
    Rule { name: rule.name.clone(), left: Clause { metas, pattern, conditions }, right }
}

/// From de Bruijn indices to binding as on paper. What `M[x]` may mention becomes conditions on the
/// left, and its arguments become a substitution on the right.
struct Naming<'a> {
    problem: &'a Problem,
    metas: Vec<Meta>,
    conditions: Vec<Condition>,
    /// The metavariables for the variables in scope, innermost last.
    scope: Vec<u32>,
    /// The variables that each of the rule's metavariables takes where it first stands.
    parameters: Vec<Option<Vec<u32>>>,
}

impl Naming<'_> {
    fn schema(&mut self, nodes: &mut Iter<Node>, is_pattern: bool) -> Schema {
        let node = *nodes.next().expect("the term is well formed");
        if let Node::Binder(_) = node {
            let variable = add(&mut self.metas, Sort::Variable);
            self.scope.push(variable);
            let body = self.schema(nodes, is_pattern);
            self.scope.pop();
            return Schema::Bind(variable, Box::new(body));
        }
        let arity = self.problem.arity(node).unwrap_or(0);
        let arguments = Vec::from_iter((0..arity).map(|_| self.schema(nodes, is_pattern)));
        match node {
            Node::Symbol(symbol) => Schema::Apply(symbol, arguments),
            Node::Bound(index) => Schema::meta(self.scope[self.scope.len() - 1 - index as usize]),
            Node::Meta { index, .. } => self.occurrence(index, arguments, is_pattern),
            Node::Binder(_) | Node::Hole => unreachable!("a rule has no hole"),
        }
    }

    fn occurrence(&mut self, meta: u32, arguments: Vec<Schema>, is_pattern: bool) -> Schema {
        let Some(parameters) = &self.parameters[meta as usize] else {
            let variable = |argument: &Schema| match *argument {
                Schema::Meta(variable, _) => variable,
                _ => unreachable!("a left side is a pattern"),
            };
            let parameters = Vec::from_iter(arguments.iter().map(variable));
            for &other in self.scope.iter().filter(|other| !parameters.contains(other)) {
                let occurs = Condition::Occurs(other, vec![Variables::Free(Schema::meta(meta))]);
                self.conditions.push(Condition::Not(vec![occurs]));
            }
            self.parameters[meta as usize] = Some(parameters);
            return Schema::meta(meta);
        };
        let instance = Schema::Meta(meta, parameters.iter().copied().zip(arguments).collect());
        if !is_pattern || parameters.is_empty() {
            return instance;
        }
        // A repeated `M[y]` is a term of its own, which has to equal the first with y in it.
        let own = add(&mut self.metas, Sort::Terms);
        self.conditions.push(Condition::Matches(instance, Schema::meta(own)));
        Schema::meta(own)
    }
}
