//! Confluence of a first-order rewrite system, on terms with variables.
//!
//! No left side is a variable. A variable that occurs only on the right stands for any term.

mod automaton;
mod critical_pairs;
mod divergence;
mod knuth_bendix;
mod orthogonal;
mod reducts;
mod strongly_closed;

use critpair_certs::{Label, Proof, Sort, Step};

use crate::clause::{Change, Clause, follow};
use crate::rejection::{Result, nth, reject, require};
use crate::rule::Rule;
use crate::term::{Term, Terms};

pub struct System<'a> {
    terms: &'a Terms<'a>,
    rules: Vec<Clause>,
    /// The same rules, renamed apart.
    copies: Vec<Clause>,
}

pub fn check(terms: &Terms, proof: &Proof) -> Result<()> {
    let system = System::new(terms)?;
    match proof {
        Proof::KnuthBendix { order, pairs } => knuth_bendix::check(&system, order, pairs),
        Proof::Orthogonal => orthogonal::check(&system),
        Proof::StronglyClosed(pairs) => strongly_closed::check(&system, pairs),
        Proof::Divergence(proof) => divergence::check(&system, proof),
        _ => Err(reject("claim", "the proof is not about confluence")),
    }
}

impl<'a> System<'a> {
    fn new(terms: &'a Terms<'a>) -> Result<Self> {
        require(!terms.has_variables, "first-order", "a symbol binds a variable")?;
        let mut rules = Vec::new();
        for rule in &terms.problem.rules {
            let unrestricted = rule.metas.iter().all(|meta| meta.sort == Sort::Terms);
            require(unrestricted, "well-formed", "a variable is restricted to a class")?;
            let rule = Rule::read(terms, rule)?.clause;
            require(!terms.is_meta(rule.left)?, "well-formed", "a left side is a variable")?;
            rules.push(rule);
        }
        let copies = rules.iter().map(|rule| rule.lift(terms, 1, 0)).collect::<Result<_>>()?;
        Ok(Self { terms, rules, copies })
    }

    /// Checks one step, and returns its result.
    fn step(&self, source: Term, step: &Step) -> Result<Term> {
        let Label::Rule(rule) = step.label else {
            return Err(reject("step", "a step by one of the rules is needed here"));
        };
        let change = Change::new(self.terms, source, step)?;
        let rule = nth(&self.rules, rule, "rule")?;
        if !self.terms.matches(&change.against(rule))? {
            return Err(reject("step", format_args!("not an instance of {}", rule.name)));
        }
        Ok(change.result)
    }

    /// Checks a sequence of steps, and returns its last term.
    fn rewrite(&self, source: Term, steps: &[Step]) -> Result<Term> {
        follow(source, steps, |term, step| self.step(term, step))
    }

    /// Requires `holds` of every rule.
    fn each_rule(
        &self,
        hypothesis: &'static str,
        otherwise: &str,
        mut holds: impl FnMut(&Clause) -> Result<bool>,
    ) -> Result<()> {
        self.rules.iter().try_for_each(|rule| {
            require(holds(rule)?, hypothesis, otherwise).map_err(|fault| fault.within(&rule.name))
        })
    }
}
