//! What a reader could overlook in a proof of `total`.

use critpair_certs::haskell::{Meaning, Program, Range};

use crate::bank::Bank;

/// What limits the claim `total` about a program that the kernel has accepted, as phrases.
pub fn provisos(program: &Program) -> Vec<String> {
    let (mut bank, mut found) = (Bank::new(program), Vec::new());
    if program.symbols.iter().any(|symbol| symbol.meaning == Meaning::Unknown) {
        found.push("only for instances whose methods are total".into());
    }
    for &(_, of) in program.equations.iter().flat_map(|equation| &equation.variables) {
        let variable = bank.variable(0, of, Range::Total);
        let (_, result) = bank.signature(bank.head(variable), usize::MAX);
        let phrase =
            format!("says nothing, since `{}` has no finite value", program.type_name(result));
        if bank.empty_parts(result).contains(&result) && !found.contains(&phrase) {
            found.push(phrase);
        }
    }
    found
}
