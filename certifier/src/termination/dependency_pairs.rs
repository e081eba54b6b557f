//! **Theorem** (Arts and Giesl, TCS 236, 2000). A *dependency pair* is a left side with a call in its
//! right side, both with their roots marked. Rules without a variable only on the right (*variables*)
//! terminate if no minimal chain of such pairs is infinite. Every argument counts as active here.
//!
//! One pair can follow another only if its left side unifies with the tcap of the other's call. Pairs
//! can be cut from this graph if they are *decreasing*, no other pair on a cycle with them increases
//! (*compatible*), and the measure is
//!
//! - an argument under the subterm relation (Hirokawa and Middeldorp, I&C 205(4), 2007); or
//! - a reduction pair in which no usable rule increases either (Giesl, Thiemann, Schneider-Kamp and
//!   Falke, JAR 37(3), 2006, Theorem 26). Each of our orders extends to their rules for choice.
//!
//! In the end no cycle may be left (*terminating*).

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{Cut, Measure};

use super::order::{Influence, Order};
use crate::clause::Clause;
use crate::rejection::{Result, nth, reject, require};
use crate::system::System;
use crate::term::{Head, Term};

type Nodes = BTreeSet<usize>;
/// A rule, and the position of a call in its right side.
type Name = (u32, Vec<u32>);

struct Graph<'a> {
    system: &'a System<'a>,
    /// The rules for each defined symbol.
    definitions: BTreeMap<Head, Vec<&'a Clause>>,
    pairs: BTreeMap<usize, [Term; 2]>,
    /// The successors of each pair, and its predecessors.
    edges: [BTreeMap<usize, Vec<usize>>; 2],
}

/// `indices` has the number by which the cuts know each rule.
pub fn check(system: &System, indices: &[u32], cuts: &[Cut]) -> Result<()> {
    system.no_fresh_variables()?;
    let (mut graph, numbers) = Graph::new(system, indices)?;
    for Cut { measure, pairs } in cuts {
        let missing = || reject("well-formed", "there is no such dependency pair");
        let number =
            |key| numbers.get(key).filter(|n| graph.pairs.contains_key(n)).ok_or_else(missing);
        let cut: Nodes = pairs.iter().map(|key| number(key).copied()).collect::<Result<_>>()?;
        let [after, before] = graph.edges.each_ref().map(|edges| graph.reach(edges, &cut));
        let cycles = &after? & &before?;
        let sides = cycles.iter().filter_map(|n| Some((*graph.pairs.get(n)?, cut.contains(n))));
        graph.measure(measure, &sides.collect::<Vec<_>>())?;
        cut.iter().for_each(|number| _ = graph.pairs.remove(number));
    }
    require(graph.is_acyclic(), "terminating", "dependency pairs may follow each other for ever")
}

impl<'a> Graph<'a> {
    /// The graph, and the number of the pair at each rule and position. A call that is a proper
    /// part of the left side terminates in a minimal chain, and makes no pair (Dershowitz, ICLP 2004).
    fn new(system: &'a System, indices: &[u32]) -> Result<(Self, BTreeMap<Name, usize>)> {
        let (terms, (definitions, pairs, edges)) = (system.terms, Default::default());
        let (mut graph, mut numbers) =
            (Self { system, definitions, pairs, edges }, BTreeMap::new());
        for rule in &system.rules {
            graph.definitions.entry(terms.head(rule.left)?).or_default().push(rule);
        }
        let mut starting: BTreeMap<Head, Vec<(usize, Term)>> = BTreeMap::new();
        for (&index, rule) in indices.iter().zip(&system.rules) {
            let (left, parts) = (graph.marked(rule.left)?, graph.proper_parts(rule.left)?);
            terms.visit(rule.right, &mut |position, _, call| {
                if graph.definitions.contains_key(&terms.head(call)?) && !parts.contains(&call) {
                    terms.spend(32 + position.len())?;
                    starting.entry(terms.head(left)?).or_default().push((numbers.len(), left));
                    graph.pairs.insert(numbers.len(), [left, graph.marked(call)?]);
                    numbers.insert((index, position.to_vec()), numbers.len());
                }
                Ok(())
            })?;
        }
        for (&from, &[_, call]) in &graph.pairs {
            let (cap, mut last) = (graph.tcap(call)?, None);
            for &(to, left) in starting.get(&terms.head(call)?).into_iter().flatten() {
                let known =
                    last.filter(|&(other, _)| other == left).map(|(_, follows)| Ok(follows));
                let follows =
                    known.unwrap_or_else(|| Ok(terms.unifier(&[(cap, left)])?.is_some()))?;
                last = Some((left, follows));
                terms.spend(4)?;
                for (edges, (a, b)) in graph.edges.iter_mut().zip([(from, to), (to, from)]) {
                    edges.entry(a).or_default().extend(follows.then_some(b));
                }
            }
        }
        Ok((graph, numbers))
    }

    fn marked(&self, term: Term) -> Result<Term> {
        let terms = self.system.terms;
        let (Head::Symbol(f), arguments) = terms.open(term)? else { return Ok(term) };
        terms.build(Head::Symbol(f + terms.problem.signature.len() as u32), &arguments)
    }

    fn proper_parts(&self, term: Term) -> Result<BTreeSet<Term>> {
        let mut parts = BTreeSet::new();
        self.system.terms.visit(term, &mut |_, _, part| Ok(_ = parts.insert(part)))?;
        parts.remove(&term);
        Ok(parts)
    }

    /// A linear term of which each reduct of each instance of `term` is an instance.
    fn tcap(&self, term: Term) -> Result<Term> {
        let terms = self.system.terms;
        let (head @ Head::Symbol(_), parts) = terms.open(term)? else { return terms.fresh(&[]) };
        let parts: Vec<Term> = parts.iter().map(|&part| self.tcap(part)).collect::<Result<_>>()?;
        let rules = self.definitions.get(&head).into_iter().flatten().copied();
        self.system.capped(rules, terms.build(head, &parts)?)
    }

    /// The pairs that are left and that `edges` lead to from `start`, which is included.
    fn reach(&self, edges: &BTreeMap<usize, Vec<usize>>, start: &Nodes) -> Result<Nodes> {
        let (mut reached, mut pending) = (start.clone(), Vec::from_iter(start));
        while let Some(number) = pending.pop() {
            let next = edges.get(number).map_or(&[][..], Vec::as_slice);
            self.system.terms.spend(4 + next.len())?;
            pending
                .extend(next.iter().filter(|n| self.pairs.contains_key(n) && reached.insert(**n)));
        }
        Ok(reached)
    }

    /// Whether taking away pairs without a predecessor, again and again, leaves none.
    fn is_acyclic(&self) -> bool {
        let [successors, _] = &self.edges;
        let after = |number: &usize| successors.get(number).into_iter().flatten();
        let mut waiting: BTreeMap<usize, usize> = self.pairs.keys().map(|&n| (n, 0)).collect();
        for next in self.pairs.keys().flat_map(after) {
            waiting.entry(*next).and_modify(|count| *count += 1);
        }
        let mut free = Vec::from_iter(waiting.iter().filter(|(_, c)| **c == 0).map(|(&n, _)| n));
        while let Some(number) = free.pop() {
            waiting.remove(&number);
            for next in after(&number) {
                if let Some(count) = waiting.get_mut(next) {
                    *count -= 1;
                    free.extend((*count == 0).then_some(next));
                }
            }
        }
        waiting.is_empty()
    }

    /// Each of the `pairs` comes with whether it has to decrease.
    fn measure(&self, measure: &Measure, pairs: &[([Term; 2], bool)]) -> Result<()> {
        let terms = self.system.terms;
        let order = match measure {
            Measure::Order(order) => order,
            Measure::Subterm(choices) => return self.by_subterms(choices, pairs),
        };
        let (mut order, mut usable) = (Order::new(terms, order)?, BTreeSet::new());
        let mut pending = Vec::new();
        for &(sides @ [_, call], is_cut) in pairs {
            pending.push(call);
            match is_cut {
                true => order.decreases("decreasing", sides, "a dependency pair")?,
                false => order.does_not_increase(sides, "a dependency pair")?,
            }
        }
        // The rules of each symbol that the order sees in a call, or in the right side of such a rule.
        while let Some(term) = pending.pop() {
            let (head @ Head::Symbol(f), arguments) = terms.open(term)? else { continue };
            for rule in
                self.definitions.get(&head).filter(|_| usable.insert(f)).into_iter().flatten()
            {
                order.does_not_increase([rule.left, rule.right], &rule.name)?;
                pending.push(rule.right);
            }
            for (index, &argument) in (0..).zip(arguments.iter()) {
                pending.extend((order.influence(f, index)? != Influence::None).then_some(argument));
            }
        }
        Ok(())
    }

    fn by_subterms(&self, choices: &[(u32, u32)], pairs: &[([Term; 2], bool)]) -> Result<()> {
        let terms = self.system.terms;
        let choices =
            BTreeMap::from_iter(choices.iter().map(|&(f, index)| (Head::Symbol(f), index)));
        let chosen = |term: Term| {
            let (head, arguments) = terms.open(term)?;
            nth(&arguments, choices.get(&head).copied().unwrap_or(u32::MAX), "argument").copied()
        };
        pairs.iter().try_for_each(|&([left, call], is_cut)| {
            let (s, t) = (chosen(left)?, chosen(call)?);
            let holds = self.proper_parts(s)?.contains(&t) || s == t && !is_cut;
            let hypothesis = if is_cut { "decreasing" } else { "compatible" };
            require(holds, hypothesis, "a call's argument is no part of the left side's")
        })
    }
}
