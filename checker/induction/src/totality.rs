//! That a term is total: part by part, with a lemma for each function.

use critpair_certs::haskell::{
    Inference, Meaning, Number, Primitive, Range, Reading, Relation, Type,
};

use crate::bank::{Head, Term, UNDEFINED};
use crate::goal::{Conjecture, Goal};
use crate::proof::Proof;
use crate::prover::Prover;
use crate::search::Reach;

impl Prover<'_> {
    /// Proves that a term is total, or fails quickly.
    pub fn total(&mut self, goal: &Goal, of: u32, term: Term) -> Option<Proof> {
        let mut variables = Vec::new();
        self.bank.collect_variables(term, &mut variables);
        let is_partial =
            |&v: &Term| self.bank.as_variable(v).is_some_and(|v| v.range == Range::Any);
        if goal.counts_steps() || variables.iter().any(is_partial) {
            return None;
        }
        let goal = goal.condition(Relation::Total, of, [term, UNDEFINED]);
        self.attempt(|prover| prover.total_by_parts(&goal, Reach::of_condition()))
    }

    /// Whether that would succeed.
    pub fn is_total(&mut self, goal: &Goal, of: u32, term: Term) -> bool {
        self.succeeds(|prover| prover.total(goal, of, term))
    }

    /// Closes a goal about totality without a split of its own.
    pub fn total_by_parts(&mut self, goal: &Goal, reach: Reach) -> Option<Proof> {
        self.spend(4)?;
        let reach = reach.deeper()?;
        let [term, _] = goal.sides;
        let (head, arguments) = (self.bank.head(term), self.bank.arguments(term));
        if self.has_total_head(term, goal.of) {
            let types = self.bank.signature(head, arguments.len()).0;
            let parts = types.into_iter().zip(arguments.iter());
            let proofs = parts
                .map(|(of, &part)| self.total_by_parts(&goal.about(of, [part, UNDEFINED]), reach));
            return Some(Proof::by(Inference::Parts, proofs.collect::<Option<_>>()?));
        } else if self.bank.is_value(term) {
            let goal = self.applied(goal)?;
            return Some(Proof::by(Inference::Apply, vec![self.total_by_parts(&goal, reach)?]));
        }
        self.bank.callee(term)?;
        let types = self.bank.signature(head, arguments.len()).0;
        let variables = self.bank.scope(types.into_iter().map(|of| (of, Range::Total)));
        let sides = [self.bank.make(head, &variables), UNDEFINED];
        let (premises, relation) = (Vec::new(), Relation::Total);
        let general = Conjecture { variables, premises, relation, of: goal.of, sides };
        let by_function = self.is_plausible(&[], (relation, goal.of, sides)).then(|| {
            self.invoke(goal, (&general, arguments.to_vec()), Reading::Forward, Vec::new(), 0)
        });
        by_function.flatten().or_else(|| self.total_as_it_is(goal, &general, reach))
    }

    /// A call of a partial function may be total, by its arguments or by the facts.
    fn total_as_it_is(&mut self, goal: &Goal, general: &Conjecture, reach: Reach) -> Option<Proof> {
        let outcome = self.evaluate(goal, goal.sides[0])?;
        if outcome.term != goal.sides[0] {
            let rest =
                self.total_by_parts(&goal.about(goal.of, [outcome.term, UNDEFINED]), reach)?;
            return Some(rest.after(false, outcome.moves));
        }
        let &current = self.open.last()?;
        let own = self.lemmas[current].conjecture.clone();
        if own.relation == Relation::Total {
            let mut values = vec![None; own.variables.len()];
            self.bank.matches(own.sides[0], goal.sides[0], &mut values).then_some(())?;
            let values: Vec<Term> = values.into_iter().collect::<Option<_>>()?;
            return self.cite(goal, current, &values, Reading::Forward);
        }
        let premises = goal.premises(&self.bank);
        self.is_plausible(&premises, goal.conclusion()).then_some(())?;
        let premises = self.needed(premises, goal.conclusion());
        let (conjecture, values) = Conjecture::close(&mut self.bank, &premises, goal.conclusion());
        let proofs =
            premises.iter().map(|&fact| self.evident(goal, fact)).collect::<Option<_>>()?;
        (conjecture != *general).then_some(())?;
        self.invoke(goal, (&conjecture, values), Reading::Forward, proofs, 0)
    }

    /// Whether the kernel takes the term to be total if its arguments are.
    fn has_total_head(&self, term: Term, of: u32) -> bool {
        let symbol = match self.bank.head(term) {
            Head::Symbol(index) => self.bank.symbol(index),
            Head::Variable(variable) if variable.range == Range::Defined => {
                return self.bank.size(term) == 1 && self.bank.is_number(of);
            }
            Head::Variable(variable) => return variable.range == Range::Total,
            head => return head != Head::Undefined,
        };
        match symbol.meaning {
            Meaning::Primitive(Primitive::Quot | Primitive::Rem) => {
                let divisor = self.bank.arguments(term).get(1).and_then(|&d| self.bank.form(d));
                divisor.is_some_and(|divisor| divisor != 0 && divisor != -1)
            }
            Meaning::Primitive(Primitive::Convert) => {
                self.bank.program.types[symbol.result as usize] != Type::Number(Number::Char)
            }
            Meaning::Constructor(_) | Meaning::Primitive(_) => true,
            Meaning::Unknown => self.methods == Range::Total,
            _ => false,
        }
    }
}
