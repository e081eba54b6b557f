//! Modules from source text, and the kernel's word on witnesses.

use std::path::Path;

use critpair_certs::haskell::{Program, Property, Witness};
use critpair_certs::{Certificate, Claim, Problem, Proof};
use critpair_haskell::Module;
use critpair_witness::{Explanation, explain, refute};

pub const HEADER: &str = "{-# LANGUAGE RankNTypes #-}\nmodule Example where\n";

pub const NATURALS: &str = "
data Nat = Z | S Nat

plus :: Nat -> Nat -> Nat
plus Z n = n
plus (S m) n = S (plus m n)

atMost :: Nat -> Nat -> Bool
atMost Z _ = True
atMost (S _) Z = False
atMost (S m) (S n) = atMost m n

copy :: Nat -> Nat
copy Z = Z
copy (S n) = S (copy n)

spin :: Nat -> Nat
spin n = spin (S n)
";

/// The source of a module with these declarations and one rule.
pub fn source(declarations: &str, rule: &str) -> String {
    format!("{HEADER}{declarations}\n{{-# RULES \"rule\" {rule} #-}}\n")
}

#[track_caller]
pub fn load(source: &str) -> Module {
    let module = Module::load(Path::new("Example.hs"), source.as_bytes());
    module.unwrap_or_else(|error| panic!("{error:?}\n{source}"))
}

/// The module's first rule, at its first choice of types.
#[track_caller]
pub fn sample(module: &Module) -> Program {
    module.translate(0).unwrap().samples.remove(0)
}

#[track_caller]
pub fn certify(program: &Program, property: Property, witness: &Witness) {
    let certificate = Certificate {
        problem: Problem { program: Some(program.clone()), ..Problem::default() },
        claim: Claim::Haskell(property),
        proof: Proof::Witness(witness.clone()),
    };
    if let Err(rejection) = critpair_kernel::verify(&certificate.encode()) {
        panic!("{}, {property:?}: {rejection}\n{witness:?}", program.rule);
    }
}

/// A witness against the module's first rule, which the kernel has accepted.
#[track_caller]
pub fn refuted(module: &Module, property: Property, effort: u32) -> Option<Explanation> {
    let program = sample(module);
    let witness = refute(&program, property, effort, None)?;
    certify(&program, property, &witness);
    Some(explain(&program, property, &witness, &|text| module.expression(text).is_ok()).unwrap())
}
