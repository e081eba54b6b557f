//! A lexicographic path order that orients all rules, found by a SAT solver.
//!
//! Each symbol has a rank in binary, and an order on its arguments. Every literal only implies what
//! it stands for, which is enough since no comparison occurs negated.

use std::{cell::Cell, time::Instant};

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use critpair_certs::Status;
use critpair_engine::{Bank, Head, Term};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::System;

/// A symbol with more arguments has them compared from left to right.
const PERMUTED_ARITY: usize = 6;
/// The encoding is given up when it has compared this many pairs of terms.
const MAX_COMPARISONS: usize = 500_000;
/// The solver is given up when it has asked this often whether to go on.
const MAX_POLLS: u64 = 2_000_000;

struct Patience {
    polls: Cell<u64>,
    deadline: Option<Instant>,
}

impl Callbacks for Patience {
    fn stop(&self) -> bool {
        self.polls.set(self.polls.get() + 1);
        self.polls.get() > MAX_POLLS || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

struct Encoding<'a> {
    bank: &'a Bank,
    solver: Solver<Patience>,
    yes: Lit,
    /// Each symbol's rank, least significant bit first.
    ranks: Vec<Vec<Lit>>,
    /// For a symbol and arguments i < j, whether i is compared before j.
    arguments: FxHashMap<(u32, usize, usize), Lit>,
    precedences: FxHashMap<(u32, u32), Lit>,
    comparisons: FxHashMap<(Term, Term), Lit>,
}

#[tracing::instrument(name = "path_order", skip_all)]
pub fn find(bank: &Bank, system: &System) -> Option<Vec<Status>> {
    if system.has_fresh_metas {
        return None;
    }
    let symbols = system.grammar.productions(None);
    let arities: Vec<usize> = symbols.iter().map(|symbol| symbol.slots.len()).collect();
    let mut encoding = Encoding::new(bank, &arities);
    for rule in system.rules.rules() {
        let oriented = encoding.greater(rule.left, rule.right)?;
        if !encoding.solver.add_clause_reuse(&mut vec![oriented]) {
            return None;
        }
    }
    let solved = encoding.solver.solve_limited(&[]) == lbool::TRUE;
    solved.then(|| encoding.statuses(&arities))
}

impl<'a> Encoding<'a> {
    fn new(bank: &'a Bank, arities: &[usize]) -> Self {
        let patience = Patience { polls: Cell::new(0), deadline: bank.budget.deadline() };
        let mut solver = Solver::new(SolverOpts::default(), patience);
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        let (ranks, arguments, precedences, comparisons) = Default::default();
        let mut this = Self { bank, solver, yes, ranks, arguments, precedences, comparisons };
        for (symbol, &arity) in (0..).zip(arities) {
            let bits = (0..=arities.len().ilog2()).map(|_| this.fresh()).collect();
            this.ranks.push(bits);
            let permuted = if arity <= PERMUTED_ARITY { 0..arity } else { 0..0 };
            for (i, j) in permuted.clone().tuple_combinations() {
                let first = this.fresh();
                this.arguments.insert((symbol, i, j), first);
            }
            for (i, j, k) in permuted.tuple_combinations() {
                let cycle = [(i, j), (j, k), (k, i)].map(|(a, b)| this.before(symbol, a, b));
                this.solver.add_clause_reuse(&mut cycle.to_vec());
                this.solver.add_clause_reuse(&mut cycle.map(|literal| !literal).to_vec());
            }
        }
        this
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// A literal that implies one of `literals`.
    fn any(&mut self, mut literals: Vec<Lit>) -> Lit {
        literals.retain(|&literal| literal != !self.yes);
        match literals[..] {
            _ if literals.contains(&self.yes) => self.yes,
            [] => !self.yes,
            [only] => only,
            _ => {
                let gate = self.fresh();
                literals.push(!gate);
                self.solver.add_clause_reuse(&mut literals);
                gate
            }
        }
    }

    /// A literal that implies all of `literals`.
    fn all(&mut self, mut literals: Vec<Lit>) -> Lit {
        literals.retain(|&literal| literal != self.yes);
        match literals[..] {
            _ if literals.contains(&!self.yes) => !self.yes,
            [] => self.yes,
            [only] => only,
            _ => {
                let gate = self.fresh();
                for literal in literals {
                    self.solver.add_clause_reuse(&mut vec![!gate, literal]);
                }
                gate
            }
        }
    }

    /// Argument `i` of `symbol` is compared before argument `j`.
    fn before(&self, symbol: u32, i: usize, j: usize) -> Lit {
        let ascending = *self.arguments.get(&(symbol, i.min(j), i.max(j))).unwrap_or(&self.yes);
        if i < j { ascending } else { !ascending }
    }

    fn precedes(&mut self, f: u32, g: u32) -> Lit {
        if let Some(&known) = self.precedences.get(&(f, g)) {
            return known;
        }
        let mut higher = !self.yes;
        for bit in 0..self.ranks[0].len() {
            let here = vec![self.ranks[f as usize][bit], !self.ranks[g as usize][bit]];
            let (wins, holds) = (self.all(here.clone()), self.any(here));
            let below = self.all(vec![holds, higher]);
            higher = self.any(vec![wins, below]);
        }
        self.precedences.insert((f, g), higher);
        higher
    }

    /// `s` is greater than `t`. `None` if the encoding grows too large.
    fn greater(&mut self, s: Term, t: Term) -> Option<Lit> {
        let bank = self.bank;
        bank.budget.spend(8);
        if let Some(&known) = self.comparisons.get(&(s, t)) {
            return Some(known);
        } else if self.comparisons.len() > MAX_COMPARISONS || bank.exhausted() {
            return None;
        }
        let (Head::Symbol(f), false) = (bank.head(s), s == t) else { return Some(!self.yes) };
        let mut reasons = Vec::new();
        for &part in bank.arguments(s) {
            reasons.push(if part == t { self.yes } else { self.greater(part, t)? });
        }
        if let (Head::Symbol(g), false) = (bank.head(t), reasons.contains(&self.yes)) {
            let parts = bank.arguments(t).iter().map(|&part| self.greater(s, part));
            let mut needed: Vec<Lit> = parts.collect::<Option<_>>()?;
            if !needed.contains(&!self.yes) {
                needed.push(if f == g { self.decreases(f, s, t)? } else { self.precedes(f, g) });
                reasons.push(self.all(needed));
            }
        }
        let greater = self.any(reasons);
        self.comparisons.insert((s, t), greater);
        Some(greater)
    }

    /// Of the arguments in which `s` and `t` differ, the one that is compared first decreases.
    fn decreases(&mut self, symbol: u32, s: Term, t: Term) -> Option<Lit> {
        let (ss, ts) = (self.bank.arguments(s), self.bank.arguments(t));
        let differing: Vec<usize> = (0..ss.len()).filter(|&i| ss[i] != ts[i]).collect();
        let mut choices = Vec::new();
        for &i in &differing {
            let others = differing.iter().filter(|&&j| j != i);
            let mut needed: Vec<Lit> = others.map(|&j| self.before(symbol, i, j)).collect();
            if !needed.contains(&!self.yes) {
                needed.push(self.greater(ss[i], ts[i])?);
                choices.push(self.all(needed));
            }
        }
        Some(self.any(choices))
    }

    fn statuses(&self, arities: &[usize]) -> Vec<Status> {
        let holds = |literal: Lit| self.solver.value_lit(literal) == lbool::TRUE;
        let status = |(symbol, &arity): (u32, &usize)| {
            let bits = self.ranks[symbol as usize].iter().rev();
            let earlier = |&i: &usize| {
                (0..arity).filter(|&j| j != i && holds(self.before(symbol, j, i))).count()
            };
            Status {
                rank: bits.fold(0, |rank, &bit| 2 * rank + u32::from(holds(bit))),
                arguments: (0..arity).sorted_by_cached_key(earlier).map(|i| i as u32).collect(),
            }
        };
        (0..).zip(arities).map(status).collect()
    }
}
