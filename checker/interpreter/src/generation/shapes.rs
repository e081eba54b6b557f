//! The classes as a regular tree grammar, with one symbol in each alternative.
//!
//! It ignores conditions and takes a filled context for any term, so it may give more than a class
//! holds. Whoever needs a member checks the result.

use critpair_calculus::{Calculus, Clause, Condition, Schema, Sort};
use rustc_hash::FxHashSet;

/// The size of what does not exist.
pub const NONE: usize = usize::MAX;
/// Of the integers that the rules mention, tests use this many, and their neighbours.
const LITERALS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Any variable in scope.
    Variable,
    Bound(u32),
    /// Any of the grammar's integers.
    Integer,
    Literal(i64),
    Apply(u32, Vec<Part>),
    /// The shapes of another nonterminal. None is left in the finished grammar.
    Alias(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub nonterminal: usize,
    pub binders: u32,
    /// Whether it stands for any number of arguments.
    pub repeated: bool,
}

#[derive(Default)]
pub struct Nonterminal {
    /// Those without arguments come first.
    pub shapes: Vec<Shape>,
    pub leaves: usize,
    /// The least size of a term, and its shape: without variables in scope, and with some.
    pub least: [(usize, usize); 2],
}

pub struct Shapes {
    /// The classes have their own numbers. Then come variables, integers and parts of productions.
    pub nonterminals: Vec<Nonterminal>,
    classes: usize,
    /// The simplest first.
    pub integers: Vec<i64>,
}

impl Shapes {
    pub fn new(calculus: &Calculus) -> Self {
        let classes = calculus.classes.len();
        let mut shapes = Self { nonterminals: Vec::new(), classes, integers: integers(calculus) };
        shapes.nonterminals.resize_with(classes, Nonterminal::default);
        shapes.add(vec![Shape::Variable]);
        shapes.add(vec![Shape::Integer]);
        for (index, class) in calculus.classes.iter().enumerate() {
            for production in &class.productions {
                let shape = shapes.shape(production, &production.pattern, &mut Vec::new());
                shapes.nonterminals[index].shapes.push(shape);
            }
        }
        (0..shapes.nonterminals.len()).for_each(|index| shapes.flatten(index));
        while shapes.lower_sizes() {}
        shapes
    }

    pub fn nonterminal(&self, sort: Sort) -> usize {
        match sort {
            Sort::Class(class) => class as usize,
            Sort::Variable => self.classes,
            Sort::Integer => self.classes + 1,
            Sort::Terms | Sort::Contexts(_) => 0,
        }
    }

    /// The sort of a nonterminal, unless it is a part of a production.
    pub fn sort(&self, nonterminal: usize) -> Option<Sort> {
        match nonterminal.checked_sub(self.classes) {
            None => Some(Sort::Class(nonterminal as u32)),
            Some(extra) => [Sort::Variable, Sort::Integer].get(extra).copied(),
        }
    }

    pub fn least_of_part(&self, part: &Part, has_variables: bool) -> usize {
        self.nonterminals[part.nonterminal].least[usize::from(has_variables || part.binders > 0)].0
    }

    pub fn least(&self, shape: &Shape, has_variables: bool) -> usize {
        match shape {
            Shape::Variable if !has_variables => NONE,
            Shape::Apply(_, parts) => {
                let fixed = parts.iter().filter(|part| !part.repeated);
                fixed
                    .map(|part| self.least_of_part(part, has_variables))
                    .fold(1, usize::saturating_add)
            }
            _ => 1,
        }
    }

    /// The nonterminals that a term of `start` may hold, `start` first.
    pub fn reachable(&self, start: usize) -> Vec<usize> {
        let (mut found, mut seen) = (vec![start], FxHashSet::from_iter([start]));
        for next in 0.. {
            let Some(&nonterminal) = found.get(next) else { break };
            for shape in &self.nonterminals[nonterminal].shapes {
                let Shape::Apply(_, parts) = shape else { continue };
                found.extend(parts.iter().map(|part| part.nonterminal).filter(|&n| seen.insert(n)));
            }
        }
        found
    }

    fn add(&mut self, shapes: Vec<Shape>) -> usize {
        self.nonterminals.push(Nonterminal { shapes, ..Nonterminal::default() });
        self.nonterminals.len() - 1
    }

    fn shape(&mut self, clause: &Clause, schema: &Schema, bound: &mut Vec<u32>) -> Shape {
        match schema {
            Schema::Any(sort) => Shape::Alias(self.nonterminal(*sort)),
            Schema::Meta(meta, _) | Schema::Element(meta, ..) => {
                match bound.iter().rev().position(|variable| variable == meta) {
                    Some(index) => Shape::Bound(index as u32),
                    None => Shape::Alias(self.nonterminal(clause.metas[*meta as usize].sort)),
                }
            }
            Schema::Integer(value) => Shape::Literal(*value),
            Schema::Index => Shape::Integer,
            Schema::Apply(symbol, items) => {
                Shape::Apply(*symbol, items.iter().map(|i| self.part(clause, i, bound)).collect())
            }
            Schema::Chain(symbol, items) => {
                let operand =
                    |item: &Schema| Shape::Alias(self.part(clause, item, bound).nonterminal);
                let mut shapes: Vec<Shape> = items.iter().map(operand).collect();
                let part =
                    Part { nonterminal: self.nonterminals.len(), binders: 0, repeated: false };
                shapes.push(Shape::Apply(*symbol, vec![part; 2]));
                Shape::Alias(self.add(shapes))
            }
            _ => Shape::Alias(0),
        }
    }

    fn part(&mut self, clause: &Clause, schema: &Schema, bound: &mut Vec<u32>) -> Part {
        match schema {
            Schema::Run(run) => Part { repeated: true, ..self.part(clause, &run.element, bound) },
            Schema::Bind(variable, body) => {
                bound.push(*variable);
                let part = self.part(clause, body, bound);
                bound.pop();
                Part { binders: part.binders + 1, ..part }
            }
            _ => {
                let nonterminal = match self.shape(clause, schema, bound) {
                    Shape::Alias(nonterminal) => nonterminal,
                    shape => self.add(vec![shape]),
                };
                Part { nonterminal, binders: 0, repeated: false }
            }
        }
    }

    fn flatten(&mut self, index: usize) {
        let mut seen = FxHashSet::from_iter([Shape::Alias(index)]);
        let (mut pending, mut shapes) = (self.nonterminals[index].shapes.clone(), Vec::new());
        pending.reverse();
        while let Some(shape) = pending.pop() {
            match shape {
                _ if !seen.insert(shape.clone()) => {}
                Shape::Alias(other) => {
                    pending.extend(self.nonterminals[other].shapes.iter().rev().cloned());
                }
                _ => shapes.push(shape),
            }
        }
        let has_parts =
            |shape: &Shape| matches!(shape, Shape::Apply(_, parts) if !parts.is_empty());
        shapes.sort_by_key(has_parts);
        let leaves = shapes.iter().take_while(|shape| !has_parts(shape)).count();
        self.nonterminals[index] = Nonterminal { shapes, leaves, least: [(NONE, 0); 2] };
    }

    /// One round towards the least sizes. Says whether any changed.
    fn lower_sizes(&mut self) -> bool {
        let mut changed = false;
        for (index, has_variables) in
            (0..self.nonterminals.len()).flat_map(|i| [(i, false), (i, true)])
        {
            let shapes = self.nonterminals[index].shapes.iter();
            let least = shapes.map(|shape| self.least(shape, has_variables)).zip(0..).min();
            let known = &mut self.nonterminals[index].least[usize::from(has_variables)];
            if let Some(least) = least.filter(|least| least.0 < known.0) {
                (*known, changed) = (least, true);
            }
        }
        changed
    }
}

/// 0, 1 and 2, and each integer that the rules mention with those next to it.
fn integers(calculus: &Calculus) -> Vec<i64> {
    let mut literals = Vec::new();
    let mut note = |schema: &Schema| {
        schema.each_part(&mut |part| {
            if let Schema::Integer(value) = *part
                && literals.len() < LITERALS
                && !literals.contains(&value)
            {
                literals.push(value);
            }
        });
    };
    let productions = calculus.classes.iter().flat_map(|class| &class.productions);
    for clause in calculus.rules.iter().map(|rule| &rule.left).chain(productions) {
        note(&clause.pattern);
        let conditions = clause.conditions.iter().flat_map(|condition| match condition {
            Condition::Not(inner) => &inner[..],
            _ => std::slice::from_ref(condition),
        });
        for condition in conditions {
            if let Condition::Compares(a, _, b) | Condition::Matches(a, b) = condition {
                [a, b].into_iter().for_each(&mut note);
            }
        }
    }
    let near = literals.into_iter().flat_map(|k| [k.saturating_sub(1), k, k.saturating_add(1)]);
    let mut integers: Vec<i64> = [0, 1, 2].into_iter().chain(near).collect();
    integers.sort_by_key(|&k| (k < 0, k.unsigned_abs()));
    integers.dedup();
    integers
}
