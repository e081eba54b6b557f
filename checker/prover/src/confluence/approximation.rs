//! A tree automaton for a set that holds all reducts of a term (Genet, RTA 1998).
//!
//! Whenever a left side has a state that the right side lacks, transitions are added. The first few
//! times they lead through new states. After that each place in a right side has one state for good,
//! so that the automaton stays finite.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{Separation, Transition};
use critpair_engine::{Arguments, Bank, Head, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::System;

type State = u32;
type Source = (Head, Vec<State>);
/// Each occurrence of a variable, with its state.
type Assignment = BTreeSet<(u32, State)>;
/// A rule, and the owner of the state at which it applies.
type Site = (usize, State);
type Pairs = FxHashSet<(State, State)>;

/// How fine an automaton is.
#[derive(Clone, Copy)]
pub struct Precision {
    /// How many states may be made before places share theirs.
    pub exact: usize,
    /// Whether a part of a right side takes the state that the same transition already leads to.
    pub reuses: bool,
    /// Whether places share a state only if they lie below the same part of the term.
    pub is_local: bool,
}

pub struct Automaton {
    /// The left sides of the transitions to each state.
    sources: Vec<BTreeSet<Source>>,
    /// The state that each left side was first given.
    first: FxHashMap<Source, State>,
    /// The state for each site and part of its rule's right side.
    places: FxHashMap<(Site, Term), State>,
    /// For each state, that of the part of the term below which it was made.
    owners: Vec<State>,
    precision: Precision,
    root: State,
    end: u64,
}

impl Automaton {
    /// Completes the automaton for `term`, unless the work reaches `end`.
    pub fn of(
        bank: &mut Bank,
        system: &System,
        term: Term,
        precision: Precision,
        end: u64,
    ) -> Option<Self> {
        let (sources, first, places, owners) = Default::default();
        let mut this = Self { sources, first, places, owners, precision, root: 0, end };
        this.root = this.seed(bank, term);
        this.precision.exact += this.sources.len();
        let is_linear = system.non_left_linear(bank).is_none();
        let mut grows = true;
        while std::mem::take(&mut grows) {
            let shared = if is_linear { Pairs::default() } else { this.shared(bank, &this, end)? };
            for (number, [left, right]) in system.sides().into_iter().enumerate() {
                for state in 0..this.sources.len() as State {
                    for found in this.runs(bank, left, state, vec![Assignment::new()], &shared)? {
                        if !this.has(bank, right, state, &found) {
                            let site = (number, this.owners[state as usize]);
                            this.give(bank, (site, right), state, &found)?;
                            grows = true;
                        }
                    }
                }
            }
        }
        Some(this)
    }

    /// The evidence that no term is in both sets, if that is so.
    pub fn apart_from(&self, bank: &Bank, other: &Self, end: u64) -> Option<Separation> {
        if self.shared(bank, other, end)?.contains(&(self.root, other.root)) {
            return None;
        }
        let (offset, mut transitions) = (self.sources.len() as State, Vec::new());
        for (automaton, offset) in [(self, 0), (other, offset)] {
            for (state, sources) in (offset..).zip(&automaton.sources) {
                transitions.extend(sources.iter().map(|(head, below)| Transition {
                    head: head.node(0),
                    arguments: below.iter().map(|state| state + offset).collect(),
                    state,
                }));
            }
        }
        Some(Separation::Approximation { transitions, states: [self.root, other.root + offset] })
    }

    fn seed(&mut self, bank: &Bank, term: Term) -> State {
        let source =
            (bank.head(term), bank.arguments(term).iter().map(|&t| self.seed(bank, t)).collect());
        self.first.get(&source).copied().unwrap_or_else(|| {
            let owner = if self.precision.is_local { self.sources.len() as State } else { 0 };
            let state = self.fresh(owner);
            self.add(source, state);
            state
        })
    }

    fn fresh(&mut self, owner: State) -> State {
        self.owners.push(owner);
        self.sources.push(BTreeSet::new());
        self.sources.len() as State - 1
    }

    fn add(&mut self, source: Source, state: State) {
        self.first.entry(source.clone()).or_insert(state);
        self.sources[state as usize].insert(source);
    }

    /// Adds transitions by which a `part` of a rule's right side has `state`.
    fn give(
        &mut self,
        bank: &Bank,
        (site, part): (Site, Term),
        state: State,
        found: &Assignment,
    ) -> Option<()> {
        let given = |x: u32| found.range((x, 0)..=(x, State::MAX)).next().map(|entry| entry.1);
        let sources = match bank.as_meta(part) {
            Some(x) => self.sources[given(x)? as usize].clone(),
            None => BTreeSet::from([self.source(bank, (site, part), found)?]),
        };
        bank.budget.spend(20 * sources.len());
        sources.into_iter().for_each(|source| self.add(source, state));
        Some(())
    }

    fn source(
        &mut self,
        bank: &Bank,
        (site, part): (Site, Term),
        found: &Assignment,
    ) -> Option<Source> {
        let mut below = Vec::new();
        for &argument in bank.arguments(part) {
            if let Some(x) = bank.as_meta(argument) {
                below.push(found.range((x, 0)..=(x, State::MAX)).next()?.1);
                continue;
            }
            let source = self.source(bank, (site, argument), found)?;
            let known = self.first.get(&source).filter(|_| self.precision.reuses);
            let place = self
                .places
                .get(&(site, argument))
                .filter(|_| self.sources.len() >= self.precision.exact);
            let state = known.or(place).copied().unwrap_or_else(|| self.fresh(site.1));
            self.places.insert((site, argument), state);
            self.add(source, state);
            below.push(state);
        }
        Some((bank.head(part), below))
    }

    fn has(&self, bank: &Bank, part: Term, state: State, found: &Assignment) -> bool {
        let sources = &self.sources[state as usize];
        bank.budget.spend(2 + sources.len());
        if let Some(x) = bank.as_meta(part) {
            let mut given = found.range((x, 0)..=(x, State::MAX));
            return given.any(|&(_, q)| q == state || self.sources[q as usize].is_subset(sources));
        }
        !bank.past(self.end)
            && sources.iter().filter(|source| source.0 == bank.head(part)).any(|(_, below)| {
                bank.arguments(part).iter().zip(below).all(|(&t, &q)| self.has(bank, t, q, found))
            })
    }

    /// All extensions of the `partial` assignments under which `pattern` may have `state`.
    fn runs(
        &self,
        bank: &Bank,
        pattern: Term,
        state: State,
        mut partial: Vec<Assignment>,
        shared: &Pairs,
    ) -> Option<Vec<Assignment>> {
        bank.budget.spend(2 + 10 * partial.len());
        if bank.past(self.end) {
            return None;
        } else if let Some(x) = bank.as_meta(pattern) {
            partial.retain_mut(|found| {
                found.insert((x, state));
                found
                    .range((x, 0)..=(x, State::MAX))
                    .all(|&(_, q)| q == state || shared.contains(&(q, state)))
            });
            return Some(partial);
        }
        let ((head, parts), mut found): ((Head, Arguments), _) =
            (bank.open(pattern), BTreeSet::new());
        for (_, below) in self.sources[state as usize].iter().filter(|source| source.0 == head) {
            let next = |so_far, (&part, &state): (&Term, &State)| {
                self.runs(bank, part, state, so_far, shared)
            };
            found.extend(parts.iter().zip(below).try_fold(partial.clone(), next)?);
        }
        Some(found.into_iter().collect())
    }

    /// The pairs of a state of each automaton that some term has both of.
    fn shared(&self, bank: &Bank, other: &Self, end: u64) -> Option<Pairs> {
        let mut by_head: BTreeMap<Head, Vec<(State, &[State])>> = BTreeMap::new();
        for (state, sources) in (0..).zip(&other.sources) {
            sources
                .iter()
                .for_each(|(head, below)| by_head.entry(*head).or_default().push((state, below)));
        }
        let (mut shared, mut known) = (Pairs::default(), usize::MAX);
        while std::mem::replace(&mut known, shared.len()) != known {
            for (p, sources) in (0..).zip(&self.sources) {
                for (head, below) in sources {
                    let others = by_head.get(head).map_or(&[][..], Vec::as_slice);
                    bank.budget.spend(2 + others.len());
                    for &(q, theirs) in others {
                        if below.iter().zip(theirs).all(|(&a, &b)| shared.contains(&(a, b))) {
                            shared.insert((p, q));
                        }
                    }
                }
                if bank.past(end) {
                    return None;
                }
            }
        }
        Some(shared)
    }
}
