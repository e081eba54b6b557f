//! Random total values, up to sizes that enumeration does not reach.

use critpair_oracle::{SortId, Term};

use crate::grammar::{Grammar, Maker, Production, make};
use crate::terms;
use crate::universe::Universe;

/// Tokens in completions lie above those in inputs.
pub const FRESH_TOKENS: i64 = 1 << 20;
/// The index of `:`.
const CONS: usize = 1;
/// How many characters of a string are used.
const TEXT: usize = 200;

pub struct Generator<'a> {
    universe: &'a Universe,
    grammar: &'a Grammar,
    random: fastrand::Rng,
    /// The indices of the scalars in use. A few make for repeats, and for hits in tables.
    palette: std::ops::Range<usize>,
    next_token: i64,
    /// The value of each string, if it is not to be random.
    pub text: Option<&'a str>,
}

impl<'a> Generator<'a> {
    pub fn new(universe: &'a Universe, grammar: &'a Grammar) -> Self {
        let random = fastrand::Rng::with_seed(0);
        Self { universe, grammar, random, palette: 0..1, next_token: FRESH_TOKENS, text: None }
    }

    /// Gives a value tokens that no other has.
    fn freshen(&mut self, value: &mut Term) {
        terms::number_tokens(self.universe, value, &mut self.next_token);
    }

    /// A term with values of about this size in its holes, other than the one that is `kept`.
    pub fn complete(&mut self, term: &Term, kept: Option<u32>, size: usize) -> Term {
        let first = if self.random.bool() { 0 } else { self.random.usize(..12) };
        self.palette = first..first + [1, 2, 3, 6, 20][self.random.usize(..5)];
        let is_open = |term: &Term| matches!(term, Term::Hole(_, label) if Some(*label) != kept);
        let mut complete = term.clone();
        terms::rewrite(&mut complete, &mut |part| {
            if let Term::Table(sort, clauses) = part
                && clauses.last().is_some_and(|last| is_open(&last.result))
                && let Term::Table(_, further) = self.value(*sort, size)
            {
                clauses.pop();
                clauses.extend(further);
            }
        });
        terms::rewrite(&mut complete, &mut |part| {
            if is_open(part) {
                let size = if self.random.u8(..4) == 0 { self.random.usize(..=size) } else { size };
                *part = self.value(self.universe.sort_of(part), size);
            }
        });
        complete
    }

    fn value(&mut self, sort: SortId, size: usize) -> Term {
        let grammar = self.grammar;
        if self.universe.tokens.contains(&sort) {
            self.next_token += 1;
            return Term::Literal(sort, self.next_token - 1);
        } else if let scalars @ [_, ..] = &grammar.scalars[sort][..] {
            let index = self.random.usize(self.palette.clone()) % scalars.len();
            return Term::Literal(sort, scalars[index]);
        }
        if let Some(text) = self.text.filter(|_| self.universe.is_string(sort)) {
            let of = self.universe.field(sort, CONS, 0).0;
            let cons =
                |rest, c| Term::Construct(sort, CONS, vec![Term::Literal(of, c as i64), rest]);
            return text.chars().rev().take(TEXT).fold(grammar.least(sort).0.clone(), cons);
        }
        let grows = |p: &Production| p.fields.iter().any(|&field| grammar.grows[field]);
        let suits = |p: &&Production| match p.maker {
            Maker::Table(_) => size > 0 || !p.is_recursive,
            _ if size == 0 => !p.is_recursive,
            _ => grows(p) || !grammar.grows[sort] || size == 1,
        };
        let suitable: Vec<_> = grammar.productions[sort].iter().filter(suits).collect();
        let Some(production) = self.random.choice(suitable) else {
            let mut least = grammar.least(sort).0.clone();
            self.freshen(&mut least);
            return least;
        };
        let sizes = self.share(sort, production, size.saturating_sub(production.size));
        let fields = production.fields.iter().zip(sizes).map(|(&of, size)| self.value(of, size));
        let fields = fields.collect();
        make(self.universe, sort, production.maker, fields)
    }

    /// The size of each field. Most goes along the spine, so that a list has the length asked for.
    fn share(&mut self, sort: SortId, production: &Production, size: usize) -> Vec<usize> {
        let fields = &production.fields;
        let has_spine = fields.contains(&sort);
        let is_main =
            |&field: &SortId| if has_spine { field == sort } else { self.grammar.grows[field] };
        let main: Vec<bool> = fields.iter().map(is_main).collect();
        let shares = main.iter().filter(|&&is_main| is_main).count();
        if matches!(production.maker, Maker::Table(_)) {
            return fields.iter().map(|_| self.random.usize(..=size.min(2))).collect();
        } else if has_spine && self.random.usize(..=2 * size + 8) == 0 {
            // A short list of long elements.
            return main.iter().map(|&is_main| if is_main { 0 } else { size }).collect();
        }
        let lucky = self.random.bool().then(|| self.random.usize(..shares.max(1)));
        let mut turns = 0..;
        let share = |&is_main: &bool| match (is_main, lucky) {
            (false, _) => self.random.usize(..=size.min(2)),
            (true, Some(lucky)) => size * usize::from(turns.next() == Some(lucky)),
            (true, None) => size / shares,
        };
        main.iter().map(share).collect()
    }
}
