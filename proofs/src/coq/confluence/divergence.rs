//! Refutations of confluence, in the notation of `Evidence.v`.

use critpair_certs::{Divergence, Node, Separation, Term, Transition};

use super::{System, Text};
use crate::coq::scope::Metas;
use crate::coq::syntax::column;
use crate::export::Refusal;

impl System<'_> {
    /// Defines the evidence, and returns the method's theorem and its arguments.
    pub fn divergence(
        &self,
        text: &mut Text,
        Divergence { names, peak, left, right, separation }: &Divergence,
    ) -> Result<(&'static str, String), Refusal> {
        let metas = Metas::named(names);
        text.remark("A term, and two runs from it that never meet.");
        text.remark(super::STEP);
        let runs = text.define("runs", "Evidence.divergence", metas, |scope| {
            let (peak, left) = (scope.term(peak)?, self.run(scope, 4, left)?);
            Ok(format!("Runs {peak} {left} {}", self.run(scope, 4, right)?))
        })?;
        Ok(match separation {
            Separation::NormalForms => ("normal_forms", runs),
            Separation::Tcap => ("tcap", runs),
            Separation::Automaton(transitions) => {
                text.remark("A tree automaton, in which no step changes a term's state.");
                ("automaton", format!("{runs} {}", self.automaton(text, metas, transitions)?))
            }
            Separation::Approximation { transitions, states: [p, q] } => {
                text.remark("A tree automaton, in which no step takes a state from a term.");
                let automaton = self.automaton(text, metas, transitions)?;
                ("approximation", format!("{runs} {automaton} {p} {q}"))
            }
            Separation::Reducts(sets) => {
                ("reducts", format!("{runs} {}", reducts(text, metas, sets)?))
            }
        })
    }

    fn automaton(
        &self,
        text: &mut Text,
        metas: Metas,
        transitions: &[Transition],
    ) -> Result<String, Refusal> {
        text.define("transitions", "list (term * term)", metas, |scope| {
            let transition = |Transition { head, arguments, state }: &Transition| {
                let head = match *head {
                    Node::Symbol(symbol) => self.signature.identifier(symbol)?.to_owned(),
                    _ => scope.term(&Term(vec![*head]))?,
                };
                let states: String = arguments.iter().map(|q| format!(" (State {q})")).collect();
                Ok(format!("({head}{states}, State {state})"))
            };
            let transitions = transitions.iter().map(transition).collect::<Result<Vec<_>, _>>()?;
            Ok(column(4, transitions))
        })
    }
}

fn reducts(text: &mut Text, metas: Metas, sets: &[Vec<Term>; 2]) -> Result<String, Refusal> {
    text.remark("Two disjoint sets of terms, which no step leaves.");
    text.define("reducts", "list term * list term", metas, |scope| {
        let mut set = |terms: &[Term]| {
            let terms = terms.iter().map(|term| scope.term(term));
            terms.collect::<Result<Vec<_>, _>>().map(|terms| column(4, terms))
        };
        Ok(format!("({}, {})", set(&sets[0])?, set(&sets[1])?))
    })
}
