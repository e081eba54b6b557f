//! The signature, and a definition for each symbol.

use critpair_certs::{Certificate, notation};

use super::names::Names;
use super::syntax::{column, comment, list};
use crate::export::Refusal;

/// A certificate, with an identifier for each of its symbols.
pub struct Signature<'a> {
    pub certificate: &'a Certificate,
    identifiers: Vec<String>,
}

impl<'a> Signature<'a> {
    pub fn new(certificate: &'a Certificate, names: &mut Names) -> Self {
        let symbols = &certificate.problem.signature;
        Self { certificate, identifiers: symbols.iter().map(|s| names.global(&s.name)).collect() }
    }

    /// The refusal of a certificate that the kernel would not even have read.
    pub fn malformed(&self) -> Refusal {
        Refusal::new(&self.certificate.proof, "a malformed certificate")
    }

    pub fn identifier(&self, symbol: u32) -> Result<&str, Refusal> {
        self.identifiers.get(symbol as usize).map(String::as_str).ok_or_else(|| self.malformed())
    }

    /// Defines `Sigma`, and each symbol as a function of the bodies of its arguments.
    pub fn definitions(&self) -> String {
        let (mut entries, mut functions) = (Vec::new(), String::new());
        let symbols = self.certificate.problem.signature.iter().zip(&self.identifiers);
        for (index, (symbol, identifier)) in symbols.enumerate() {
            let name = comment(&notation::name(&symbol.name));
            let binders = symbol.binders.iter().map(Vec::len);
            entries.push(format!("({index}%N, {}) {name}", list(binders.clone())));
            let parameters: String = (1..=binders.len()).map(|i| format!(" t{i}")).collect();
            let arguments = list((1..).zip(binders).map(|(i, count)| match count {
                0 => format!("t{i}"),
                _ => format!("{}Bind t{i}{}", "Bind (".repeat(count - 1), ")".repeat(count - 1)),
            }));
            functions +=
                &format!("Definition {identifier}{parameters} := Fun {index} {arguments}.\n");
        }
        format!("Definition Sigma : signature := {}.\n\n{functions}", column(2, entries))
    }
}
