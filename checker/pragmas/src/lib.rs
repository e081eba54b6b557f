//! Warnings about how the rules of a Haskell module fire. This crate is internal to critpair.
//!
//! A rule is read as GHC's simplifier reads it: it rewrites any subterm that matches its left side,
//! types included, and lambdas are applied. Definitions are not inlined. The searches are bounded,
//! and are silent where they reach a bound, so each warning comes with the term that shows it.
//!
//! ```
//! let source = br#"module M where
//! {-# RULES "swap" forall a b. a && b = b && a #-}"#;
//! let module = critpair_haskell::Module::load("M.hs".as_ref(), source).unwrap();
//! let program = &module.translate(0).unwrap().general[0];
//! let warnings = critpair_pragmas::warnings(&[(&module.rules()[0], program)]);
//! assert_eq!(warnings[0].kind.name(), "loop");
//! ```

mod import;
mod loops;
mod overlaps;
mod phases;
mod system;
mod text;
mod types;
mod vocabulary;

use critpair_certs::haskell::Program;
use critpair_engine::STACK_BYTES;
use critpair_haskell::Rule;

use system::System;

/// What a warning is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The rules can fire for ever.
    Loop,
    /// The result depends on which of two rules fires first.
    Order,
}

/// Something that may go wrong when GHC applies the rules, even if each of them is true.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    /// The indices of the rules among those given, ascending.
    pub rules: Vec<usize>,
    /// What goes wrong.
    pub kind: Kind,
    /// One line, with a term and how it rewrites.
    pub message: String,
}

impl Kind {
    /// The kind's name in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loop => "loop",
            Self::Order => "order",
        }
    }
}

/// The warnings about rules with their well-typed programs, in the order of the rules.
pub fn warnings(rules: &[(&Rule, &Program)]) -> Vec<Warning> {
    let search = || {
        let mut system = System::new(rules);
        let mut found = loops::find(&mut system);
        found.extend(overlaps::find(&mut system));
        found.sort();
        found
    };
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => search(),
        }
    })
}
