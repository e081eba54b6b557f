//! The search for proofs and witnesses about Haskell rules. It is untrusted: only the kernel's
//! [`Theorem`] comes back as a verdict. This crate is internal to critpair.
//!
//! Each stage gets a fixed amount of work, so a search finds the same certificate on every machine
//! unless the deadline stops it.
//!
//! ```
//! use critpair_certs::haskell::Property;
//!
//! let source = br#"module M where
//! {-# RULES "and" forall b. b && False = False #-}"#;
//! let module = critpair_haskell::Module::load("M.hs".as_ref(), source).unwrap();
//! let rule = module.translate(0).unwrap();
//! let decide = |property| critpair_induction::decide(&rule.general, &rule.samples, property, None);
//! assert_eq!(decide(Property::Preserves).unwrap().verdict(), "proved");
//! assert_eq!(decide(Property::Reflects).unwrap().verdict(), "refuted");
//! ```

mod accumulator;
mod arithmetic;
mod bank;
mod certificate;
mod claim;
mod density;
mod descent;
mod enumeration;
mod exploration;
mod facts;
mod generalise;
mod goal;
mod normal;
mod order;
mod proof;
mod prover;
mod provisos;
mod rewrite;
mod search;
mod split;
mod step;
mod substitution;
mod totality;

use std::time::Instant;

use critpair_certs::haskell::{Head, Probe, Program, Property, Relation, Statement, Witness};
use critpair_certs::{Certificate, Claim, Problem, Proof};
use critpair_engine::isolated;
use critpair_kernel::{Rejection, Theorem};
use critpair_witness::{extended, refute, suspects};

use claim::{Attempt, QUICK, THOROUGH};
pub use provisos::provisos;

/// The effort for a witness before a proof is tried, and after.
const EFFORTS: [u32; 2] = [1, 30];

/// Why a claim was not decided.
#[derive(Clone, Debug)]
pub struct Unknown {
    /// The reason, as a phrase.
    pub reason: String,
    /// A lemma that a proof needed, and that passed its tests. It is about the last general program.
    pub lemma: Option<Box<Statement>>,
}

/// Proves a property for one of the `general` forms of a rule, or refutes it for one of the `samples`.
pub fn decide(
    general: &[Program],
    samples: &[Program],
    property: Property,
    deadline: Option<Instant>,
) -> Result<Theorem, Unknown> {
    Search { property, deadline, splits_calls: false, doubt: None }.isolated(general, samples)
}

/// Likewise, for sides that are two versions of one function. Those tend to differ in when they
/// match the result of a recursive call, so the search splits on such results first.
pub fn decide_versions(
    general: &[Program],
    samples: &[Program],
    property: Property,
    deadline: Option<Instant>,
) -> Result<Theorem, Unknown> {
    Search { property, deadline, splits_calls: true, doubt: None }.isolated(general, samples)
}

struct Search {
    property: Property,
    deadline: Option<Instant>,
    splits_calls: bool,
    /// What was found and could not be certified.
    doubt: Option<String>,
}

impl Search {
    fn isolated(mut self, general: &[Program], samples: &[Program]) -> Result<Theorem, Unknown> {
        let span = tracing::Span::current();
        isolated(|| span.in_scope(|| self.run(general, samples)))
            .map_err(|reason| Unknown { reason, lemma: None })?
    }

    fn run(&mut self, general: &[Program], samples: &[Program]) -> Result<Theorem, Unknown> {
        let start = |program| {
            (program, Attempt::new(program, self.property, self.splits_calls, self.deadline))
        };
        let mut attempts: Vec<(&Program, Attempt)> = general.iter().map(start).collect();
        for (effort, rounds) in EFFORTS.into_iter().zip([QUICK, THOROUGH]) {
            if let Some(theorem) =
                samples.iter().find_map(|s| self.refuted(s, effort, samples.len()))
            {
                return Ok(theorem);
            }
            for (program, attempt) in &mut attempts {
                let proof = tracing::info_span!("induction").in_scope(|| attempt.run(rounds));
                if let Some(theorem) =
                    proof.and_then(|p| self.certify(program, Proof::Induction(p)))
                {
                    return Ok(theorem);
                }
            }
        }
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let lemma =
            attempts.last().and_then(|last| last.1.missing()).filter(|_| self.doubt.is_none());
        let needs_laws = attempts.iter_mut().all(|attempt| attempt.1.needs_laws());
        let reason = match self.doubt.take() {
            Some(doubt) => doubt,
            None if is_late => "the time ran out; --timeout gives more".into(),
            None if samples.is_empty() => {
                "no proof was found, and no instance could be tested".into()
            }
            None if general.is_empty() => {
                "no instance that was tried has a witness, but the rule could not be translated \
                 for all types; give it a type to check it there"
                    .into()
            }
            None if needs_laws => {
                "no instance that could be tried has a witness, but other methods would break the \
                 rule, and no law of a class is assumed; give it a type to check it there"
                    .into()
            }
            None => "the tests found no witness, and the search no proof".into(),
        };
        Err(Unknown { reason, lemma: lemma.map(Box::new) })
    }

    /// A difference in the results says more than one in the steps, so it is sought first. Two
    /// values that differ on total arguments refute every property.
    fn witness(&self, sample: &Program, effort: u32) -> Option<Witness> {
        let against = |property: Property| refute(sample, property, effort, self.deadline);
        let own = match self.property {
            Property::Total => return against(Property::Total),
            Property::Improvement => {
                against(Property::Preserves).or_else(|| against(self.property))
            }
            _ => against(self.property),
        };
        own.or_else(|| {
            let mut witness = (effort > EFFORTS[0]).then(|| against(Property::Total))??;
            let further = witness.arguments.split_off(sample.equations.first()?.variables.len());
            witness.path.splice(..0, further.into_iter().map(Probe::Apply));
            self.verified(sample, Proof::Witness(witness.clone())).is_ok().then_some(witness)
        })
    }

    /// The greater effort is shared among this many `samples`.
    fn refuted(&mut self, sample: &Program, effort: u32, samples: usize) -> Option<Theorem> {
        let effort = effort.min((effort / samples as u32).max(EFFORTS[0] + 1));
        let _span = tracing::info_span!("witness", effort).entered();
        let found = self.witness(sample, effort);
        if let Some(theorem) =
            found.and_then(|witness| self.certify(sample, Proof::Witness(witness)))
        {
            return Some(theorem);
        } else if effort == EFFORTS[0] {
            return None;
        }
        suspects(sample, self.property, EFFORTS[0], self.deadline).into_iter().find_map(
            |(witness, left, of)| {
                if let Ok(theorem) = self.verified(sample, Proof::Witness(witness.clone())) {
                    return Some(theorem);
                }
                let extended = extended(sample, &witness);
                let (variables, premises, right) = (Vec::new(), Vec::new(), Head::Undefined.into());
                let hangs =
                    Statement { variables, premises, relation: Relation::Below, of, left, right };
                let Some(lemmas) =
                    Attempt::of_statement(&extended, &hangs, self.deadline).run(QUICK)
                else {
                    let doubt = "on one test a side seems to hang, but that could not be proved";
                    self.doubt.get_or_insert(doubt.into());
                    return None;
                };
                self.certify(sample, Proof::Witness(Witness { lemmas, ..witness }))
            },
        )
    }

    fn verified(&self, program: &Program, proof: Proof) -> Result<Theorem, Rejection> {
        let _span = tracing::info_span!("kernel").entered();
        let problem = Problem { program: Some(program.clone()), ..Problem::default() };
        let certificate = Certificate { problem, claim: Claim::Haskell(self.property), proof };
        critpair_kernel::verify(&certificate.encode())
    }

    /// For evidence that the kernel is expected to accept.
    fn certify(&mut self, program: &Program, proof: Proof) -> Option<Theorem> {
        let outcome = self.verified(program, proof);
        if let Err(rejection) = &outcome {
            let doubt = format!("the kernel rejected what the search found: {rejection}");
            tracing::warn!("{doubt}");
            self.doubt = Some(doubt);
        }
        outcome.ok()
    }
}
