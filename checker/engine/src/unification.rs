//! First-order unification. Bindings may mention bound metavariables until the end, so that
//! shared terms are never written out.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Bank, Head, Substitution, Term};

impl Bank {
    /// A most general unifier of all the pairs. Its terms may be oversized.
    ///
    /// Of two metavariables the one with the lower index survives, and with it its name.
    pub fn unify(&mut self, pairs: &[(Term, Term)]) -> Option<Substitution> {
        let (mut bindings, mut bound) = (Substitution::default(), Vec::new());
        let (mut pending, mut met) = (pairs.to_vec(), FxHashSet::default());
        while let Some((s, t)) = pending.pop() {
            self.budget.spend(2);
            let (given, s, t) = ((s, t), self.walk(s, &bindings), self.walk(t, &bindings));
            let (meta, term) = match (self.head(s), self.head(t)) {
                _ if s == t => continue,
                (Head::Meta(x), Head::Meta(y)) if x < y => (y, s),
                (Head::Meta(x), _) => (x, t),
                (_, Head::Meta(y)) => (y, s),
                (f, g) if f != g => return None,
                _ => {
                    // Only a binding can bring one pair up exponentially often.
                    if given == (s, t) || met.insert((s, t)) {
                        let (ss, ts) = (self.arguments(s), self.arguments(t));
                        pending.extend(ss.iter().copied().zip(ts.iter().copied()).rev());
                    }
                    continue;
                }
            };
            if self.occurs(meta, term, &bindings) {
                return None;
            }
            bindings.bind(meta, term);
            bound.push(meta);
        }
        let (mut unifier, mut resolved) = (Substitution::default(), FxHashMap::default());
        for meta in bound {
            unifier.bind(meta, self.resolve(meta, &bindings, &mut resolved)?);
        }
        Some(unifier)
    }

    fn walk(&self, mut term: Term, bindings: &Substitution) -> Term {
        while let Some(next) = self.as_meta(term).and_then(|meta| bindings.get(meta)) {
            term = next;
        }
        term
    }

    fn occurs(&self, meta: u32, term: Term, bindings: &Substitution) -> bool {
        let (mut pending, mut followed) = (vec![term], FxHashSet::default());
        while let Some(term) = pending.pop() {
            self.budget.spend(1);
            match self.as_meta(term) {
                Some(other) if other == meta => return true,
                Some(other) => {
                    pending.extend(bindings.get(other).filter(|_| followed.insert(other)))
                }
                None if self.is_ground(term) => {}
                None => pending.extend(self.arguments(term)),
            }
        }
        false
    }

    /// The final term for `meta`. The recursion passes each node of the equations at most once.
    fn resolve(
        &mut self,
        meta: u32,
        bindings: &Substitution,
        resolved: &mut FxHashMap<u32, Term>,
    ) -> Option<Term> {
        if let Some(&term) = resolved.get(&meta) {
            return Some(term);
        }
        let term =
            self.map(bindings.get(meta)?, &mut |bank, x| bank.resolve(x, bindings, resolved));
        resolved.insert(meta, term);
        Some(term)
    }
}
