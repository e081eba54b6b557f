//! Unification of patterns. Bindings may mention bound metavariables until the end, so that shared
//! terms are never written out.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Arguments, Bank, Head, Substitution, Term};

struct Unifier<'a> {
    bank: &'a mut Bank,
    equations: &'a [(Term, Term)],
    bindings: Substitution,
    bound: Vec<u32>,
    /// The first index that the equations do not use, once it is needed.
    unused: Option<u32>,
    /// For each metavariable from there on, the one that it was pruned from.
    origins: Vec<u32>,
}

impl Bank {
    /// A most general unifier of all the pairs. Its terms may be oversized. Loose variables and
    /// holes are constants, which a metavariable can only get as arguments. A term that is no
    /// pattern can only be the body of a metavariable that takes all its variables.
    ///
    /// Of two metavariables the one with the lower index survives, and with it its name. One that
    /// loses arguments keeps its index too, so a unifier is to be applied only once.
    pub fn unify(&mut self, equations: &[(Term, Term)]) -> Option<Substitution> {
        let (bindings, bound, origins) = Default::default();
        let mut unifier = Unifier { bank: self, equations, bindings, bound, unused: None, origins };
        unifier.solve()?;
        unifier.finish()
    }
}

impl Unifier<'_> {
    fn solve(&mut self) -> Option<()> {
        let (mut pending, mut met) = (self.equations.to_vec(), FxHashSet::default());
        while let Some(given) = pending.pop() {
            self.bank.budget.spend(2);
            let (s, t) = (self.walk(given.0), self.walk(given.1));
            match (self.flexible(s), self.flexible(t)) {
                _ if s == t => {}
                (Some(x), Some(y)) if x == y => {
                    let pairs = self.bank.arguments(s).iter().zip(self.bank.arguments(t));
                    self.restrict(x, pairs.map(|(a, b)| a == b).collect());
                }
                (Some(x), Some(y)) if x < y => self.eliminate(t, s)?,
                (Some(_), _) => self.eliminate(s, t)?,
                (_, Some(_)) => self.eliminate(t, s)?,
                _ if self.bank.head(s) != self.bank.head(t) => return None,
                // Only a binding can bring one pair up exponentially often.
                _ if given == (s, t) || met.insert((s, t)) => {
                    let (ss, ts) = (self.bank.arguments(s), self.bank.arguments(t));
                    pending.extend(ss.iter().copied().zip(ts.iter().copied()).rev());
                }
                _ => {}
            }
        }
        Some(())
    }

    fn flexible(&self, term: Term) -> Option<u32> {
        self.bank.as_meta(term).filter(|_| self.bank.are_parameters(self.bank.arguments(term)))
    }

    fn walk(&mut self, mut term: Term) -> Term {
        while let Some(body) = self.bank.as_meta(term).and_then(|meta| self.bindings.get(meta)) {
            let (_, arguments) = self.bank.open(term);
            term = self.bank.apply(body, &arguments, 0);
        }
        term
    }

    fn bind(&mut self, meta: u32, body: Term) {
        self.bindings.bind(meta, body);
        self.bound.push(meta);
    }

    /// Solves `flexible = term`.
    fn eliminate(&mut self, flexible: Term, term: Term) -> Option<()> {
        let (meta, (_, parameters)) = (self.bank.as_meta(flexible)?, self.bank.open(flexible));
        if self.occurs(meta, term) {
            return None;
        }
        let pruned = self.prune(term, &parameters, 0);
        let body = self.bank.abstraction(pruned, &parameters, u32::MAX)?;
        self.bind(meta, body);
        Some(())
    }

    /// `term`, once its metavariables have lost each loose argument that is not `allowed`.
    fn prune(&mut self, term: Term, allowed: &[Term], depth: u32) -> Term {
        if self.bank.scope(term) <= depth && !self.bank.has_hole(term) {
            return term;
        }
        let term = self.walk(term);
        let (head, arguments) = self.bank.open(term);
        let Some(meta) = self.flexible(term) else {
            let parts = arguments.iter().map(|&part| self.prune(part, allowed, head.under(depth)));
            let parts: Arguments = parts.collect();
            return self.bank.build(head, &parts);
        };
        let stays =
            |variable| self.bank.lower(variable, depth).is_none_or(|v| allowed.contains(&v));
        let kept: Vec<bool> = arguments.into_iter().map(stays).collect();
        if kept.contains(&false) {
            self.restrict(meta, kept);
        }
        self.walk(term)
    }

    /// Binds `meta` to a new metavariable that takes only the `kept` ones of its arguments.
    fn restrict(&mut self, meta: u32, kept: Vec<bool>) {
        let sides = || self.equations.iter().flat_map(|&(s, t)| [s, t]).collect::<Vec<Term>>();
        let unused = *self.unused.get_or_insert_with(|| self.bank.next_meta(&sides()));
        let variables = self.bank.variables(kept.len() as u32).into_iter().zip(kept);
        let arguments: Arguments = variables.filter(|pair| pair.1).map(|pair| pair.0).collect();
        let body = self.bank.build(Head::Meta(unused + self.origins.len() as u32), &arguments);
        self.origins.push(self.origin(meta));
        self.bind(meta, body);
    }

    fn origin(&self, meta: u32) -> u32 {
        let pruned = self.unused.and_then(|unused| meta.checked_sub(unused));
        pruned.map_or(meta, |index| self.origins[index as usize])
    }

    fn occurs(&self, meta: u32, term: Term) -> bool {
        let (mut pending, mut followed) = (vec![term], FxHashSet::default());
        while let Some(term) = pending.pop() {
            self.bank.budget.spend(1);
            match self.bank.as_meta(term) {
                Some(other) if other == meta => return true,
                Some(other) => {
                    pending.extend(self.bindings.get(other).filter(|_| followed.insert(other)))
                }
                None if self.bank.is_ground(term) => continue,
                None => {}
            }
            pending.extend(self.bank.arguments(term));
        }
        false
    }

    fn finish(self) -> Option<Substitution> {
        let (mut unifier, mut resolved) = (Substitution::default(), FxHashMap::default());
        let origins: FxHashMap<u32, u32> = (self.unused.unwrap_or(0)..).zip(self.origins).collect();
        for &meta in self.bound.iter().filter(|meta| !origins.contains_key(meta)) {
            let mut body = resolve(self.bank, meta, &self.bindings, &mut resolved)?;
            if !origins.is_empty() {
                body = self.bank.renumber(body, |x| origins.get(&x).copied().unwrap_or(x));
            }
            unifier.bind(meta, body);
        }
        Some(unifier)
    }
}

/// The final body for `meta`. The recursion passes each node of the equations at most once.
fn resolve(
    bank: &mut Bank,
    meta: u32,
    bindings: &Substitution,
    resolved: &mut FxHashMap<u32, Term>,
) -> Option<Term> {
    if let Some(&term) = resolved.get(&meta) {
        return Some(term);
    }
    let term = bank.map(bindings.get(meta)?, &mut |bank, x| resolve(bank, x, bindings, resolved));
    resolved.insert(meta, term);
    Some(term)
}
