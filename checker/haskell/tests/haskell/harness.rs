//! Loads modules, and has the kernel check the types of each program.

use std::path::Path;

use critpair_certs::haskell::{Program, Property};
use critpair_certs::{Certificate, Claim, Problem, Proof};
use critpair_haskell::{Module, Translation};
use critpair_witness::{Limits, evaluate};

#[track_caller]
pub fn load(text: &str) -> Module {
    Module::load(Path::new("M.hs"), text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// The kernel looks at an empty proof only after it has found the program well-typed.
#[track_caller]
fn assert_well_typed(program: &Program) {
    let certificate = Certificate {
        problem: Problem { program: Some(program.clone()), ..Problem::default() },
        claim: Claim::Haskell(Property::Preserves),
        proof: Proof::Induction(Vec::new()),
    };
    let rejection = critpair_kernel::verify(&certificate.encode()).expect_err("no proof");
    assert!(!rejection.hypothesis().starts_with("well-"), "{rejection}\n{program:?}");
}

/// The value of an expression, or why it has no translation.
#[track_caller]
pub fn value(module: &Module, expression: &str) -> String {
    match module.expression(expression) {
        Ok(program) => {
            assert_well_typed(&program);
            let equation = &program.equations[0];
            evaluate(&program, &equation.left, equation.of, Limits::default())
        }
        Err(unsupported) => unsupported.to_string(),
    }
}

#[track_caller]
pub fn translation(module: &Module, rule: usize) -> Translation {
    let translation = module.translate(rule).unwrap_or_else(|why| panic!("{why}"));
    translation.general.iter().chain(&translation.samples).for_each(assert_well_typed);
    translation
}

/// Runs `test` with the stack that critpair has.
pub fn with_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap();
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}
