//! Many exports as one Coq project, which has the library once.

use critpair_certs::Certificate;
use critpair_proofs::coq;
use critpair_proofs::export::{File, Refusal, bounded};

use crate::Files;

/// The exports so far.
#[derive(Default)]
pub struct Project {
    files: Files,
    /// The lines of `_CoqProject`.
    lines: Vec<String>,
    claims: usize,
}

impl Project {
    /// Adds the export of `certificate`, and returns the path of its claim.
    pub fn add(&mut self, certificate: &Certificate) -> Result<String, Refusal> {
        let files = bounded(&certificate.proof, coq::export(certificate)?)?;
        self.claims += 1;
        let own = format!("Claims/Claim{}.v", self.claims);
        // The theorem gives the full name of its system, so that no import can take its place.
        let module = format!("Critpair.Claims.Claim{}.", self.claims);
        let renamed = |path: &str| if path == "Claim.v" { own.clone() } else { path.into() };
        for File { path, text } in files {
            if path == "_CoqProject" {
                let new = text.lines().map(renamed).filter(|line| !self.lines.contains(line));
                self.lines.extend(Vec::from_iter(new));
            } else if path == "Claim.v" {
                self.files.insert(&own, text.replace("Critpair.Claim.", &module));
            } else {
                self.files.insert(path, text);
            }
        }
        Ok(own)
    }

    /// Its files. There are none without a claim.
    pub fn finish(mut self) -> Files {
        if self.claims > 0 {
            self.files.insert("_CoqProject", self.lines.join("\n") + "\n");
        }
        self.files
    }
}
