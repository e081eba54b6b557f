//! **Theorem** (a special case of Korp and Middeldorp's compatible automata, Information and
//! Computation 207(11), 2009). Two terms have no common reduct if a tree automaton is
//!
//! - *deterministic*: a term has at most one state;
//! - *closed*: if a left side has the state q, with states for its variables, so has the right
//!   side; and
//! - *separating*: both terms have states, and these differ.
//!
//! By the first two, a step never changes a term's state. A saturated e-graph is such an automaton.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::Transition;

use crate::rejection::{Result, all, require};
use crate::system::System;
use crate::term::{Head, Term, Terms};

/// A state for each of some variables.
type Assignment = BTreeMap<usize, u32>;

struct Automaton<'a> {
    terms: &'a Terms<'a>,
    forward: BTreeMap<(Head, &'a [u32]), u32>,
    backward: BTreeMap<(Head, u32), Vec<&'a [u32]>>,
}

pub fn check(system: &System, transitions: &[Transition], s: Term, t: Term) -> Result<()> {
    let automaton = Automaton::deterministic(system.terms, transitions)?;
    automaton.closed(system)?;
    let constant = |x: usize| automaton.forward.get(&(Head::Meta(x), &[])).copied();
    let (p, q) = (automaton.state(s, &constant)?, automaton.state(t, &constant)?);
    require(p.is_some() && q.is_some() && p != q, "separating", "the terms lack distinct states")
}

impl<'a> Automaton<'a> {
    fn deterministic(terms: &'a Terms<'a>, transitions: &'a [Transition]) -> Result<Self> {
        let mut automaton = Self { terms, forward: BTreeMap::new(), backward: BTreeMap::new() };
        for Transition { head, arguments, state } in transitions {
            let (head, places) = terms.node(*head)?;
            require(
                arguments.len() == places.len(),
                "well-formed",
                "a transition has the wrong arity",
            )?;
            let new = automaton.forward.insert((head, arguments), *state).is_none();
            require(new, "deterministic", "two transitions have one left side")?;
            automaton.backward.entry((head, *state)).or_default().push(arguments);
        }
        Ok(automaton)
    }

    fn closed(&self, system: &System) -> Result<()> {
        let states: BTreeSet<u32> = self.forward.values().copied().collect();
        system.each_rule("closed", "the automaton is not closed under the rule", |rule| {
            all(&states, |&state| {
                all(self.matches(rule.left, state, BTreeSet::from([Assignment::new()]))?, |found| {
                    // A variable that is only on the right has no state, so such a rule fails.
                    Ok(self.state(rule.right, &|x| found.get(&x).copied())? == Some(state))
                })
            })
        })
    }

    fn state(&self, term: Term, variable: &dyn Fn(usize) -> Option<u32>) -> Result<Option<u32>> {
        let (head, arguments) = self.terms.open(term)?;
        if let Head::Meta(x) = head {
            return Ok(variable(x));
        }
        self.terms.spend(8)?;
        let states = arguments.iter().map(|&argument| self.state(argument, variable));
        let states: Option<Vec<u32>> = states.collect::<Result<_>>()?;
        Ok(states.and_then(|states| self.forward.get(&(head, states.as_slice())).copied()))
    }

    /// All extensions of the `partial` assignments under which `pattern` has `state`.
    fn matches(
        &self,
        pattern: Term,
        state: u32,
        partial: BTreeSet<Assignment>,
    ) -> Result<BTreeSet<Assignment>> {
        let weight = |set: &BTreeSet<Assignment>| set.iter().map(|a| 32 + 2 * a.len()).sum();
        let cost = weight(&partial);
        let (head, parts) = self.terms.open(pattern)?;
        if let Head::Meta(x) = head {
            self.terms.spend(cost)?;
            let extend = |mut a: Assignment| (*a.entry(x).or_insert(state) == state).then_some(a);
            return Ok(partial.into_iter().filter_map(extend).collect());
        }
        self.terms.spend(8)?;
        let mut found = BTreeSet::new();
        for &states in self.backward.get(&(head, state)).into_iter().flatten() {
            self.terms.spend(cost + 1)?;
            let mut parts = parts.iter().zip(states);
            let next = |so_far, (&part, &state): (&Term, &u32)| self.matches(part, state, so_far);
            let extended = parts.try_fold(partial.clone(), next)?;
            self.terms.spend(weight(&extended))?;
            found.extend(extended);
        }
        Ok(found)
    }
}
