//! What is observed of a value.

use critpair_certs::Observation;

use crate::{Arguments, Bank, Classifier, Substitution, Term};

impl Classifier<'_> {
    /// What is observed of a closed term, if it is a value. Metavariable 0 stands for each open part.
    pub fn observe(&mut self, bank: &mut Bank, term: Term) -> Option<Term> {
        let values = self.is_value(bank, term).then_some(self.grammar.values)?;
        self.shape(bank, values.filter(|_| self.grammar.observation == Observation::Shapes), term)
    }

    /// What the first matching production spells out of a member of `class`, down to binders.
    fn shape(&mut self, bank: &mut Bank, class: Option<u32>, term: Term) -> Option<Term> {
        if class.is_none() {
            return Some(bank.meta(0));
        }
        let mut productions = self.grammar.productions(class).iter();
        let (production, sigma) = productions.find_map(|p| Some((p, self.fit(bank, p, term)?)))?;
        let parts = (0..).zip(&production.slots).map(|(x, slot)| {
            self.shape(bank, slot.sort.class().filter(|_| slot.arity == 0), sigma.get(x)?)
        });
        let parts: Substitution = parts.collect::<Option<_>>()?;
        let spelled = bank.substitute(production.term, &parts);
        Some(down_to_binders(bank, spelled, false))
    }
}

/// `term` with metavariable 0 for each body of binders. One that is `bound` lies just under one.
fn down_to_binders(bank: &mut Bank, term: Term, bound: bool) -> Term {
    if bound && !bank.is_binder(term) {
        return bank.meta(0);
    } else if bank.is_first_order(term) {
        return term;
    }
    let (bound, (head, parts)) = (bank.is_binder(term), bank.open(term));
    let parts: Arguments =
        parts.into_iter().map(|part| down_to_binders(bank, part, bound)).collect();
    bank.build(head, &parts)
}
