//! The dependency graph, as the kernel estimates it, and its cycles.

use critpair_engine::{Bank, Head, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::System;
use crate::definitions::{Definitions, unifiable};

/// The most edges, and the most steps in the positions of all calls. They bound the memory.
const MAX_SIZE: usize = 8_000_000;

pub struct Pair {
    /// The rule, and the position of the call in its right side.
    pub name: (u32, Vec<u32>),
    /// The left side and the call, with their roots marked.
    pub sides: [Term; 2],
}

pub struct Graph {
    pub definitions: Definitions,
    pub pairs: Vec<Pair>,
    /// The pairs that may follow each pair.
    successors: Vec<Vec<u32>>,
}

impl Graph {
    /// The graph of the `rules` with these indices. `None` if it is too large, or the total work
    /// reaches `end`.
    pub fn new(bank: &mut Bank, system: &System, rules: &[u32], end: u64) -> Option<Self> {
        let definitions = Definitions::new(bank, &system.sides(rules));
        let (mut pairs, mut steps) = (Vec::new(), 0);
        for &rule in rules {
            let [left, right] = system.rules[rule as usize];
            let parts: FxHashSet<Term> = bank.subterms(left).skip(1).collect();
            for (position, call) in bank.positions(right) {
                if bank.past(end) || steps > MAX_SIZE {
                    return None;
                } else if !definitions.of(bank.head(call)).is_empty() && !parts.contains(&call) {
                    let sides = [left, call].map(|side| marked(bank, system, side));
                    steps += position.len();
                    pairs.push(Pair { name: (rule, position), sides });
                }
            }
        }
        let mut starting: FxHashMap<Head, Vec<(u32, Term)>> = FxHashMap::default();
        for (number, &Pair { sides: [left, _], .. }) in (0..).zip(&pairs) {
            starting.entry(bank.head(left)).or_default().push((number, left));
        }
        let (mut successors, mut edges) = (Vec::new(), 0);
        for &Pair { sides: [_, call], .. } in &pairs {
            let (cap, mut next) = (definitions.tcap(bank, call, end)?, Vec::new());
            let candidates = starting.get(&bank.head(call)).map_or(&[][..], Vec::as_slice);
            for alike in candidates.chunk_by(|a, b| a.1 == b.1) {
                if unifiable(bank, cap, alike[0].1) {
                    next.extend(alike.iter().map(|&(number, _)| number));
                }
            }
            bank.budget.spend(candidates.len());
            edges += next.len();
            successors.push(next);
            if edges > MAX_SIZE {
                return None;
            }
        }
        Some(Self { definitions, pairs, successors })
    }

    /// The strongly connected components with a cycle among `nodes`, by Tarjan's algorithm.
    pub fn components(&self, bank: &Bank, nodes: &[u32]) -> Vec<Vec<u32>> {
        const UNSEEN: usize = usize::MAX;
        const DONE: usize = usize::MAX - 1;
        // For each node, the lowest place on the stack that it is known to reach.
        let mut lowest: FxHashMap<u32, usize> = nodes.iter().map(|&n| (n, UNSEEN)).collect();
        let (mut components, mut stack) = (Vec::new(), Vec::new());
        let mut path = vec![(None, nodes.iter())];
        while let Some((visited, next)) = path.last_mut() {
            bank.budget.spend(2);
            let reached = match next.next() {
                Some(&node) if lowest.get(&node) == Some(&UNSEEN) => {
                    lowest.insert(node, stack.len());
                    path.push((Some((node, stack.len())), self.successors[node as usize].iter()));
                    stack.push(node);
                    continue;
                }
                Some(node) => lowest.get(node).copied().unwrap_or(DONE),
                None => {
                    let Some((node, place)) = *visited else { break };
                    path.pop();
                    if lowest[&node] == place {
                        let mut component = stack.split_off(place);
                        lowest.extend(component.iter().map(|&member| (member, DONE)));
                        component.sort_unstable();
                        if component.len() > 1 || self.successors[node as usize].contains(&node) {
                            components.push(component);
                        }
                    }
                    lowest[&node]
                }
            };
            if let Some((Some((node, _)), _)) = path.last() {
                lowest.entry(*node).and_modify(|place| *place = reached.min(*place));
            }
        }
        components
    }
}

fn marked(bank: &mut Bank, system: &System, term: Term) -> Term {
    let (Head::Symbol(f), arguments) = bank.open(term) else { return term };
    bank.build(Head::Symbol(f + system.problem.signature.len() as u32), &arguments)
}
