//! Replays witnesses in the installed GHC, as a check on the translation from Haskell.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use critpair_certs::haskell::{Program, Property, Witness};
use critpair_ghc::{Prompt, Silence};
use critpair_oracle::Failure;

/// Our own evaluator finishes a witness in milliseconds, so a side that takes this long hangs.
const HANG: Duration = Duration::from_secs(2);

/// A loop that does not allocate cannot be interrupted, so GHC is ended after this much more.
const GRACE: Duration = Duration::from_secs(3);

const LOADING: Duration = Duration::from_secs(120);

/// What came of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// The sides differ in GHC as the witness says.
    Agrees,
    /// They do not. This says what GHC gave.
    Disagrees(String),
    /// GHC could not tell, for this reason.
    NotRun(String),
}

/// What GHC made of one side, at the end of the witness's path.
#[derive(PartialEq, Eq)]
enum Outcome {
    Yields(String),
    Raises,
    /// It ran into the time limit or the heap limit.
    Hangs,
}

/// GHC's interpreter with one module loaded. It starts at the first replay.
pub struct Ghc {
    module: PathBuf,
    /// An error stays, so that a module that does not compile is tried only once.
    prompt: Option<Result<Prompt, String>>,
}

impl Ghc {
    pub fn new(module: &Path) -> Self {
        Self { module: module.to_owned(), prompt: None }
    }

    /// Evaluates both sides of a rule, given as source text, on a witness that the kernel accepts.
    pub fn replay(
        &mut self,
        sides: [&str; 2],
        program: &Program,
        property: Property,
        witness: &Witness,
    ) -> Agreement {
        // With no name taken to be in scope, all are qualified, and the module can hide none.
        let Some(explanation) = critpair_witness::explain(program, property, witness, &|_| false)
        else {
            return Agreement::NotRun("the witness is too large to write down".into());
        };
        if explanation.steps.is_some() {
            return Agreement::NotRun(
                "the sides differ only in steps, which GHC does not count".into(),
            );
        }
        let mut disagreements = Vec::new();
        let mut is_late = false;
        for (index, name) in ["left", "right"].into_iter().enumerate() {
            let outcome = match self.evaluate(&explanation.probe_line(sides[index])) {
                Ok(outcome) => outcome,
                Err(reason) => return Agreement::NotRun(reason),
            };
            match (&explanation.probed[index], outcome) {
                (None, Outcome::Raises | Outcome::Hangs) => {}
                (Some(expected), Outcome::Yields(given)) if *expected == given => {}
                (Some(_), Outcome::Hangs) => is_late = true,
                (expected, outcome) => {
                    let expected = expected.clone().map_or(Outcome::Raises, Outcome::Yields);
                    disagreements.push(format!("the {name} side is {outcome}, not {expected}"));
                }
            }
        }
        if !disagreements.is_empty() {
            Agreement::Disagrees(disagreements.join(", and "))
        } else if is_late {
            Agreement::NotRun("GHC reached its time or heap limit".into())
        } else {
            Agreement::Agrees
        }
    }

    /// Evaluates an expression of the type `String`.
    fn evaluate(&mut self, expression: &str) -> Result<Outcome, String> {
        // A second line would be a command to GHCi.
        if expression.contains(['\n', '\r']) {
            return Err("the rule does not fit on one line".into());
        }
        let prompt = self.prompt.get_or_insert_with(|| {
            let started = Prompt::start(Some(&self.module), &[], Instant::now() + LOADING);
            started.map_err(|(Failure::Invalid(reason) | Failure::Unable(reason))| reason)
        });
        let prompt = prompt.as_mut().map_err(|reason| reason.clone())?;
        let (mark, microseconds) = (prompt.mark(), HANG.as_micros());
        let action = format!(
            "_ <- Control.Exception.catch \
               (Prelude.fmap (Prelude.maybe \"hangs\" (\"yields \" Prelude.++)) \
                 (System.Timeout.timeout {microseconds} (Control.Exception.evaluate \
                   ((\\s -> Prelude.foldr Prelude.seq s s) ({expression}))))) \
               (\\e -> Prelude.return (case Control.Exception.fromException e of {{ \
                 Prelude.Just (Control.Exception.SomeAsyncException _) -> \"hangs\"; \
                 _ -> \"raises\" }})) \
             Prelude.>>= \\s -> Prelude.putStrLn (Prelude.concat [\"\\n\", {mark}, s])"
        );
        let printed = match prompt.ask(&action, Instant::now() + HANG + GRACE) {
            Ok(printed) => printed,
            Err(silence) => {
                self.prompt = None;
                return match silence {
                    Silence::Late => Ok(Outcome::Hangs),
                    Silence::Ended(printed) if printed.is_out_of_memory() => Ok(Outcome::Hangs),
                    Silence::Ended(printed) => Err(printed.complaint("GHC stopped")),
                };
            }
        };
        match printed.answer.as_deref() {
            Some("raises") => Ok(Outcome::Raises),
            Some("hangs") => Ok(Outcome::Hangs),
            Some(answer) => Ok(Outcome::Yields(answer.trim_start_matches("yields ").to_owned())),
            None => Err(printed.complaint("GHC rejects the witness")),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Yields(text) => f.write_str(text),
            Self::Raises | Self::Hangs => f.write_str("undefined"),
        }
    }
}
