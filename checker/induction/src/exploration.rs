//! Lemmas for the nested calls that goals got stuck with, such as `m + S n = S (m + n)`.
//!
//! The right side is sought among the small terms that agree with the call on samples.

use critpair_certs::haskell::{Range, Relation};
use rustc_hash::FxHashMap;

use crate::bank::{Head, Term, UNDEFINED};
use crate::enumeration::Enumeration;
use crate::goal::{Conjecture, Goal};
use crate::normal::is_auxiliary;
use crate::prover::Prover;
use crate::search::Reach;

const OBSTACLES: usize = 40;
const VARIABLES: usize = 4;

impl Prover<'_> {
    /// Remembers each recursive call on another call or a constructor, with variables for the rest.
    pub fn note_obstacles(&mut self, goal: &Goal) {
        if self.obstacles.len() >= OBSTACLES || goal.counts_steps() {
            return;
        }
        let parts: Vec<_> = goal.sides.iter().flat_map(|&side| self.bank.subterms(side)).collect();
        for (_, call) in parts {
            let is_recursive = self.bank.callee(call).is_some_and(|symbol| symbol.counted);
            for index in 0..if is_recursive { self.bank.arguments(call).len() } else { 0 } {
                for keeps_constants in [false, true] {
                    let outline = self.outline(call, Some(index), keeps_constants, &mut 0);
                    let is_new = |outline: &Term| !self.obstacles.contains(outline);
                    self.obstacles.extend(outline.filter(is_new));
                }
            }
        }
    }

    /// `call` with new variables for its arguments, but for the head of the one at `kept`.
    fn outline(
        &mut self,
        call: Term,
        kept: Option<usize>,
        constants: bool,
        count: &mut usize,
    ) -> Option<Term> {
        let head @ Head::Symbol(_) = self.bank.head(call) else { return None };
        self.bank.callee(call).filter(|symbol| !is_auxiliary(symbol))?;
        let mut arguments = self.bank.arguments(call).to_vec();
        let types = self.bank.signature(head, arguments.len()).0;
        for (index, (argument, of)) in arguments.iter_mut().zip(types).enumerate() {
            if kept == Some(index) {
                *argument = self.outline(*argument, None, constants, count)?;
            } else if !(constants
                && self.bank.is_value(*argument)
                && self.bank.is_closed(*argument))
            {
                *argument = self.bank.variable(*count, of, Range::Total);
                *count += 1;
            }
        }
        (*count <= VARIABLES).then(|| self.bank.make(head, &arguments))
    }

    /// Adds the rules that can be proved, for variables of this range if that holds.
    pub fn explore(&mut self, range: Range) {
        let mut obstacles = std::mem::take(&mut self.obstacles);
        obstacles.sort_by_key(|&term| self.bank.size(term));
        let mut enumerations: FxHashMap<Vec<Term>, Enumeration> = FxHashMap::default();
        let mut conjectures = Vec::new();
        for left in obstacles {
            let Some(of) = self.bank.type_of(left) else { continue };
            let (mut conjecture, _) =
                Conjecture::close(&mut self.bank, &[], (Relation::Equal, of, [left, UNDEFINED]));
            let left = conjecture.sides[0];
            if self
                .evaluator(&[], true)
                .evaluate(left, 0)
                .is_none_or(|outcome| outcome.term != left)
            {
                continue;
            }
            let variables = conjecture.variables.clone();
            let enumeration =
                enumerations.entry(variables).or_insert_with_key(|key| self.enumerate(key));
            let peers = self.peers(enumeration, of, left).unwrap_or_default();
            let right = peers.into_iter().take(6).find(|&right| {
                !self.holds_instance(right, left)
                    && self.is_plausible(&[], (Relation::Equal, of, [left, right]))
            });
            let Some(right) = right else { continue };
            conjecture.sides[1] = right;
            let wider = conjecture.ranging(&mut self.bank, range);
            let holds = self.is_plausible(&[], (Relation::Equal, of, wider.sides));
            conjectures.push(if holds { wider } else { conjecture });
        }
        for depth in [0, 1, 2, 2] {
            conjectures.retain(|conjecture| !self.add_rule(conjecture, depth));
        }
    }

    /// Says whether the conjecture is done with: it is a rule now, or would loop with one.
    fn add_rule(&mut self, conjecture: &Conjecture, depth: u8) -> bool {
        let lefts: Vec<Term> =
            self.rules.iter().map(|&rule| self.lemmas[rule].conjecture.sides[0]).collect();
        if lefts
            .iter()
            .any(|&left| conjecture.sides.iter().any(|&side| self.holds_instance(side, left)))
        {
            return true;
        }
        let index = self.share(8, |prover| prover.establish(conjecture, Reach::of_lemma(depth)));
        if let Some(index) = index {
            self.rules.push(index);
            self.forget_failures();
        }
        index.is_some()
    }

    fn holds_instance(&mut self, term: Term, pattern: Term) -> bool {
        let mut parts = self.bank.subterms(term).into_iter();
        parts.any(|(_, part)| self.bank.matches(pattern, part, &mut [None; VARIABLES]))
    }
}
