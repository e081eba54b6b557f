//! The rules for each defined symbol, and what they can make of a term.

use critpair_engine::{Arguments, Bank, Head, Term};
use rustc_hash::FxHashMap;

pub struct Definitions {
    rules: FxHashMap<Head, Vec<[Term; 2]>>,
    /// No rule has a variable from here on.
    unused: u32,
}

impl Definitions {
    pub fn new(bank: &Bank, rules: &[[Term; 2]]) -> Self {
        let mut this = Self { rules: FxHashMap::default(), unused: 0 };
        for &sides in rules {
            this.rules.entry(bank.head(sides[0])).or_default().push(sides);
            this.unused = this.unused.max(bank.next_meta(&sides));
        }
        this
    }

    /// The number of defined symbols.
    pub fn len(&self) -> usize {
        self.rules.len()
    }

    pub fn of(&self, head: Head) -> &[[Term; 2]] {
        self.rules.get(&head).map_or(&[], Vec::as_slice)
    }

    /// A linear term of which each reduct of each instance of `term` is an instance. It shares no
    /// variable with a rule. `None` if the total work reaches `end`.
    pub fn tcap(&self, bank: &mut Bank, term: Term, end: u64) -> Option<Term> {
        self.capped(bank, term, &mut { self.unused }, end)
    }

    fn capped(&self, bank: &mut Bank, term: Term, next: &mut u32, end: u64) -> Option<Term> {
        let ((head, parts), first) = (bank.open(term), *next);
        if bank.past(end) {
            return None;
        } else if bank.as_meta(term).is_none() {
            let parts = parts.iter().map(|&part| self.capped(bank, part, next, end));
            let parts: Arguments = parts.collect::<Option<_>>()?;
            let whole = bank.build(head, &parts);
            if !self.of(head).iter().any(|&[left, _]| unifiable(bank, left, whole)) {
                return Some(whole);
            }
        }
        *next = first + 1;
        Some(bank.meta(first))
    }
}

pub fn unifiable(bank: &mut Bank, s: Term, t: Term) -> bool {
    may_unify(bank, s, t) && bank.unify(&[(s, t)]).is_some()
}

/// Whether no two symbols clash. Most attempts at unification fail here, and this is much quicker.
pub fn may_unify(bank: &Bank, s: Term, t: Term) -> bool {
    bank.budget.spend(1);
    match (bank.head(s), bank.head(t)) {
        (Head::Meta(_), _) | (_, Head::Meta(_)) => true,
        (f, g) => {
            let mut pairs = bank.arguments(s).iter().zip(bank.arguments(t));
            f == g && pairs.all(|(&s, &t)| may_unify(bank, s, t))
        }
    }
}
