//! **Theorem** (compatible automata; after Genet, RTA 1998; Zankl, Felgenhauer and Middeldorp, CADE 2011).
//! Two terms have no common reduct if a tree automaton, which need not be deterministic, is
//!
//! - *closed*: if a left side has the state q, with a state for each occurrence of a variable, so has
//!   the right side, with any of those for each variable; and
//! - *separating*: the terms have two states that no one term has both of.
//!
//! A step then never takes a state from a term. The occurrences of one variable hold one term, so
//! *closed* passes over the cases in which two of their states share none.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::Transition;

use crate::rejection::{Result, all, require};
use crate::system::System;
use crate::term::{Head, Term, Terms};

/// Each occurrence of a variable, with its state.
type Assignment = BTreeSet<(usize, u32)>;

struct Automaton<'a> {
    terms: &'a Terms<'a>,
    /// The left sides that lead to each state.
    sources: BTreeMap<u32, BTreeSet<(Head, &'a [u32])>>,
    /// The pairs of states that some term has both of.
    shared: BTreeSet<(u32, u32)>,
}

pub fn check(system: &System, transitions: &[Transition], sides: [(Term, u32); 2]) -> Result<()> {
    let automaton = Automaton::new(system.terms, transitions)?;
    system.each_rule("closed", "the automaton is not closed under the rule", |rule| {
        all(automaton.sources.keys(), |&state| {
            all(automaton.runs(rule.left, state, vec![Assignment::new()])?, |found| {
                Ok(automaton.states(rule.right, Some(&found))?.contains(&state))
            })
        })
    })?;
    let [(_, p), (_, q)] = sides;
    let holds = all(sides, |(term, state)| Ok(automaton.states(term, None)?.contains(&state)))?;
    require(
        holds && !automaton.shared.contains(&(p, q)),
        "separating",
        "the states do not keep the terms apart",
    )
}

impl<'a> Automaton<'a> {
    fn new(terms: &'a Terms<'a>, transitions: &'a [Transition]) -> Result<Self> {
        let (mut this, mut by_head) =
            (Self { terms, sources: BTreeMap::new(), shared: BTreeSet::new() }, BTreeMap::new());
        for transition @ Transition { head, arguments, state } in transitions {
            let (head, places) = terms.node(*head)?;
            require(
                arguments.len() == places.len(),
                "well-formed",
                "a transition has the wrong arity",
            )?;
            this.sources.entry(*state).or_default().insert((head, arguments));
            by_head.entry(head).or_insert_with(Vec::new).push(transition);
        }
        let mut known = usize::MAX;
        while std::mem::replace(&mut known, this.shared.len()) != known {
            for (s, t) in by_head
                .values()
                .flat_map(|all| all.iter().flat_map(move |s| all.iter().map(move |t| (s, t))))
            {
                terms.spend(4 + 2 * s.arguments.len())?;
                let mut below = s.arguments.iter().zip(&t.arguments);
                if below.all(|(&p, &q)| this.shared.contains(&(p, q)))
                    && this.shared.insert((s.state, t.state))
                {
                    terms.spend(32)?;
                }
            }
        }
        Ok(this)
    }

    /// States that `term` has. Without an assignment, its variables are constants.
    fn states(&self, term: Term, assignment: Option<&Assignment>) -> Result<BTreeSet<u32>> {
        let (head, arguments) = self.terms.open(term)?;
        let below: Vec<BTreeSet<u32>> =
            arguments.iter().map(|&t| self.states(t, assignment)).collect::<Result<_>>()?;
        let mut states = BTreeSet::new();
        for (&state, sources) in &self.sources {
            let has = if let (Head::Meta(x), Some(assignment)) = (head, assignment) {
                // A state has all the terms of one whose transitions it has.
                let mut given = assignment.range((x, 0)..=(x, u32::MAX));
                let size: usize = sources.iter().map(|(_, states)| 1 + states.len()).sum();
                self.terms.spend(size * given.clone().count().max(1))?;
                given.any(|(_, q)| self.sources.get(q).is_none_or(|fewer| fewer.is_subset(sources)))
            } else {
                self.terms.spend(sources.len() * (1 + below.len()))?;
                let fits =
                    |states: &[u32]| states.iter().zip(&below).all(|(q, all)| all.contains(q));
                sources.iter().any(|&(f, states)| f == head && fits(states))
            };
            states.extend(has.then_some(state));
        }
        Ok(states)
    }

    /// All extensions of the `partial` assignments under which `pattern` may have `state`.
    fn runs(
        &self,
        pattern: Term,
        state: u32,
        mut partial: Vec<Assignment>,
    ) -> Result<Vec<Assignment>> {
        let weight = |all: &[Assignment]| all.iter().map(|one| 32 + 2 * one.len()).sum();
        let cost = weight(&partial);
        let (head, parts) = self.terms.open(pattern)?;
        if let Head::Meta(x) = head {
            partial.retain_mut(|assignment| {
                assignment.insert((x, state));
                assignment
                    .range((x, 0)..=(x, u32::MAX))
                    .all(|&(_, q)| self.shared.contains(&(q, state)))
            });
            return self.terms.spend(cost).map(|()| partial);
        }
        let mut found = BTreeSet::new();
        for &(f, states) in self.sources.get(&state).into_iter().flatten() {
            self.terms.spend(if f == head { 1 + cost } else { 1 })?;
            if f == head {
                let next = |so_far, (&part, &state): (&Term, &u32)| self.runs(part, state, so_far);
                let extended = parts.iter().zip(states).try_fold(partial.clone(), next)?;
                self.terms.spend(weight(&extended))?;
                found.extend(extended);
            }
        }
        Ok(found.into_iter().collect())
    }
}
