//! Terms whose metavariables have sorts: productions and left sides.

use critpair_certs::Sort;

use crate::{Bank, Fact, Head, Term};

/// What a metavariable ranges over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its sort.
    pub sort: Sort,
    /// The number of its arguments. For a context, that includes the hole.
    pub arity: u32,
}

/// A term whose metavariables are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The term as a source file has it.
    pub written: Term,
    /// Its metavariables.
    pub slots: Vec<Slot>,
    /// The term with a further metavariable for each filled context, which makes it a pattern.
    pub term: Term,
    /// How those decompose, outermost first. For the production `var`, that it is a variable.
    pub conditions: Vec<Fact>,
}

impl Slot {
    /// The number of variables that it takes.
    pub fn variables(self) -> u32 {
        self.arity - u32::from(matches!(self.sort, Sort::Contexts(_)))
    }

    /// Its body, given a member of its sort that lies under those variables.
    pub fn body(self, bank: &mut Bank, member: Term) -> Term {
        let Sort::Contexts(_) = self.sort else { return member };
        let hole = bank.hole();
        bank.abstraction(member, &[hole], 0).unwrap_or(member)
    }
}

impl Pattern {
    /// The pattern `written`, with metavariables of these sorts. Some may occur only `beside` it.
    pub fn new(bank: &mut Bank, written: Term, beside: &[Term], sorts: &[Sort]) -> Self {
        let mut slots: Vec<Slot> = sorts.iter().map(|&sort| Slot { sort, arity: 0 }).collect();
        for part in [&[written], beside].concat().into_iter().flat_map(|term| bank.subterms(term)) {
            if let Some(slot) = bank.as_meta(part).and_then(|meta| slots.get_mut(meta as usize)) {
                slot.arity = bank.arguments(part).len() as u32;
            }
        }
        let mut conditions = Vec::new();
        let term = bank.rebuild_metas(written, 0, &mut |bank, meta, mut arguments, _| {
            let filled = bank.build(Head::Meta(meta), &arguments);
            let Some(&Sort::Contexts(grammar)) = sorts.get(meta as usize) else { return filled };
            let filler = arguments.pop().expect("a context is filled");
            arguments.push(bank.hole());
            let context = bank.build(Head::Meta(meta), &arguments);
            let loose = bank.loose_variables(filled).into_iter();
            let loose: Vec<Term> = loose.map(|index| bank.bound(index)).collect();
            let whole = bank.build(Head::Meta((sorts.len() + conditions.len()) as u32), &loose);
            conditions.insert(0, Fact::Fills(grammar, whole, context, filler));
            whole
        });
        Self { written, slots, term, conditions }
    }

    /// The production `var`.
    pub(crate) fn variable(bank: &mut Bank) -> Self {
        let term = bank.meta(0);
        Self {
            conditions: vec![Fact::Variable(term)],
            ..Self::new(bank, term, &[], &[Sort::Terms])
        }
    }

    /// Whether this is the production `var`.
    pub fn is_variable(&self) -> bool {
        matches!(self.conditions[..], [Fact::Variable(_)])
    }

    /// The class of each metavariable, or `None` if it has none.
    pub fn classes(&self) -> impl Iterator<Item = Option<u32>> + Clone + '_ {
        self.slots.iter().map(|slot| slot.sort.class())
    }

    /// The number of filled contexts.
    pub fn contexts(&self) -> usize {
        self.conditions.iter().filter(|fact| matches!(fact, Fact::Fills(..))).count()
    }

    /// All that an instance has to satisfy.
    pub fn facts(&self, bank: &mut Bank) -> Vec<Fact> {
        let restricted = (0..).zip(&self.slots).filter(|(_, slot)| slot.sort.class().is_some());
        let member = |(meta, slot): (u32, &Slot)| {
            Fact::Member(slot.sort.class(), bank.meta_over(meta, slot.arity))
        };
        self.conditions.iter().copied().chain(restricted.map(member)).collect()
    }
}
