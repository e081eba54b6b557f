//! **Theorem.** The lexicographic path order (Kamin and Lévy, 1980) and the weighted path order (Yamada,
//! Kusakari and Sakabe, arXiv 1404.6245) are well-founded, and closed under contexts and substitutions.
//! After an argument filter they make a reduction pair (Arts and Giesl, TCS 236, 2000).
//!
//! The latter compares weights first, which are sums, and where they may be equal goes on as the
//! former. It needs no condition on the weights, and includes the order of Knuth and Bendix.

use std::collections::{BTreeSet, HashMap};

use critpair_certs::{Filter, Precedence};

use super::order::{Comparison, Influence, Table};
use crate::rejection::{Result, all, any, nth, require};
use crate::term::{Head, Term, Terms};

pub struct PathOrder<'a> {
    terms: &'a Terms<'a>,
    pub table: Table<'a, Precedence>,
    is_weighted: bool,
    known: HashMap<(Term, Term), bool>,
}

impl<'a> PathOrder<'a> {
    pub fn new(terms: &'a Terms<'a>, entries: &'a [Precedence], is_weighted: bool) -> Result<Self> {
        // A repeated argument would weigh more than the others, which ordered rewriting rules out.
        let is_distinct = |entry: &Precedence| match &entry.filter {
            Filter::Keep(kept) => BTreeSet::from_iter(kept).len() == kept.len(),
            Filter::Collapse(_) => true,
        };
        require(
            entries.iter().all(is_distinct),
            "well-formed",
            "a filter keeps an argument twice",
        )?;
        let table = Table::new(terms, entries, |entry| entry.symbol)?;
        Ok(Self { terms, table, is_weighted, known: HashMap::new() })
    }

    fn kept(&self, symbol: u32) -> Result<&'a [u32]> {
        let kept = match &self.table.get(symbol)?.filter {
            Filter::Keep(kept) => kept,
            Filter::Collapse(kept) => std::slice::from_ref(kept),
        };
        self.terms.spend(kept.len()).map(|()| kept)
    }

    pub fn influence(&self, symbol: u32, argument: u32) -> Result<Influence> {
        Ok(if self.kept(symbol)?.contains(&argument) { Influence::Strict } else { Influence::None })
    }

    pub fn compare(&mut self, s: Term, t: Term) -> Result<Comparison> {
        let (s, t) = (self.filtered(s)?, self.filtered(t)?);
        Ok(match self.greater(s, t)? {
            true => Comparison::Greater,
            false if s == t => Comparison::AtLeast,
            false => Comparison::Unknown,
        })
    }

    fn filtered(&self, term: Term) -> Result<Term> {
        let (Head::Symbol(f), arguments) = self.terms.open(term)? else { return Ok(term) };
        let part = |index: u32| self.filtered(*nth(&arguments, index, "argument")?);
        if let Filter::Collapse(index) = self.table.get(f)?.filter {
            return part(index);
        }
        let parts: Vec<Term> = self.kept(f)?.iter().map(|&i| part(i)).collect::<Result<_>>()?;
        self.terms.build(Head::Symbol(f), &parts)
    }

    fn greater(&mut self, s: Term, t: Term) -> Result<bool> {
        if let Some(&known) = self.known.get(&(s, t)) {
            return self.terms.spend(4).map(|()| known);
        }
        self.terms.spend(16)?;
        let ((f, ss), (g, ts)) = (self.terms.open(s)?, self.terms.open(t)?);
        let greater = match self.by_weight(s, t)? {
            Comparison::AtLeast => {
                self.leads(f, &ss, g, &ts)? && all(ts.iter(), |&t| self.greater(s, t))?
                    || any(ss.iter(), |&s| Ok(s == t || self.greater(s, t)?))?
            }
            decided => decided == Comparison::Greater,
        };
        self.known.insert((s, t), greater);
        Ok(greater)
    }

    /// Whether f precedes g, or they are one symbol and the first arguments that differ decrease.
    fn leads(&mut self, f: Head, ss: &[Term], g: Head, ts: &[Term]) -> Result<bool> {
        let (Head::Symbol(f), Head::Symbol(g)) = (f, g) else { return Ok(false) };
        if f != g {
            return Ok(self.table.get(f)?.rank > self.table.get(g)?.rank);
        }
        ss.iter().zip(ts).find(|(s, t)| s != t).map_or(Ok(false), |(&s, &t)| self.greater(s, t))
    }

    /// How the weights of all instances compare.
    fn by_weight(&self, s: Term, t: Term) -> Result<Comparison> {
        if !self.is_weighted {
            return Ok(Comparison::AtLeast);
        }
        let counts = self.terms.counts(s)?;
        let covers = self.terms.counts(t)?.iter().all(|(x, count)| counts.get(x) >= Some(count));
        Ok(Comparison::of(covers, self.weight(s)?, self.weight(t)?))
    }

    /// The limit on work keeps the sum far below an overflow.
    fn weight(&self, term: Term) -> Result<u64> {
        let (Head::Symbol(f), arguments) = self.terms.open(term)? else { return Ok(0) };
        let own = u64::from(self.table.get(f)?.weight);
        arguments.iter().try_fold(own, |sum, &argument| Ok(sum + self.weight(argument)?))
    }
}
