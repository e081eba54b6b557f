//! tcap: the top of a term that no step can change.
//!
//! In a cap, metavariable 0 marks each hole. The term's own variables are frozen there.

use critpair_engine::{Bank, Head, Term};
use rustc_hash::FxHashMap;

use super::System;

pub struct Caps<'a> {
    system: &'a System<'a>,
    known: FxHashMap<Term, Term>,
}

impl<'a> Caps<'a> {
    pub fn new(system: &'a System<'a>) -> Self {
        Self { system, known: FxHashMap::default() }
    }

    pub fn of(&mut self, bank: &mut Bank, term: Term) -> Term {
        bank.budget.spend(2);
        if let Some(&cap) = self.known.get(&term) {
            return cap;
        }
        let (head, mut arguments) = bank.open(term);
        if let Head::Meta(variable) = head {
            return bank.build(Head::Frozen(variable), &[]);
        }
        for (index, argument) in arguments.iter_mut().enumerate() {
            *argument = match self.system.is_active(head, index) {
                true => self.of(bank, *argument),
                false => bank.map(*argument, &mut |bank, x| Some(bank.build(Head::Frozen(x), &[]))),
            };
        }
        let top = bank.build(head, &arguments);
        let may_step = self.system.rules.unifying(bank, top).any(|rule| {
            compatible(bank, rule.left, top)
                && (bank.is_linear(rule.left) || {
                    let mut next = rule.metas.len() as u32..;
                    let linear = bank.map(top, &mut |bank, _| Some(bank.meta(next.next()?)));
                    bank.unify(&[(rule.left, linear)]).is_some()
                })
        });
        let cap = if may_step { bank.meta(0) } else { top };
        self.known.insert(term, cap);
        cap
    }
}

/// Whether two terms agree wherever neither has a metavariable.
pub fn compatible(bank: &Bank, s: Term, t: Term) -> bool {
    bank.budget.spend(1);
    let mut pairs = bank.arguments(s).iter().zip(bank.arguments(t));
    s == t
        || bank.as_meta(s).is_some()
        || bank.as_meta(t).is_some()
        || (bank.head(s) == bank.head(t) && pairs.all(|(&s, &t)| compatible(bank, s, t)))
}
