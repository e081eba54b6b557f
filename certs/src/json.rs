//! The JSON form. It carries the hashes of the binary form, which it determines byte for byte.

use serde::{Deserialize, Serialize};

use crate::haskell::Program;
use crate::{Certificate, Claim, FormatError, Problem, Proof, Typing, VERSION, binary, limits};

const FORMAT: &str = "critpair-certificate";

/// The fields that every version has, read first so that a later version is named as such.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    format: String,
    version: u32,
    problem_sha256: String,
    sha256: String,
    problem: Problem,
    claim: Claim,
    proof: Proof,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    program: Option<Program>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    typing: Option<Typing>,
}

impl Certificate {
    /// The JSON form, on one line.
    pub fn to_json(&self) -> String {
        let document = Document {
            format: FORMAT.into(),
            version: VERSION,
            problem_sha256: self.problem.sha256(),
            sha256: binary::closing_hash(&self.encode()),
            problem: self.problem.clone(),
            claim: self.claim,
            proof: self.proof.clone(),
            program: self.problem.program.clone(),
            typing: self.problem.typing.clone(),
        };
        serde_json::to_string(&document).expect("plain data always encodes")
    }
}

/// The message can quote the input, at any length.
fn malformed(error: serde_json::Error) -> FormatError {
    let mut detail = error.to_string();
    if let Some((end, _)) = detail.char_indices().nth(300) {
        detail = format!("{}… at line {} column {}", &detail[..end], error.line(), error.column());
    }
    FormatError::Malformed(detail)
}

pub(crate) fn decode(text: &[u8]) -> Result<Certificate, FormatError> {
    if text.len() > limits::JSON_BYTES {
        return Err(FormatError::TooLarge(limits::JSON_BYTES));
    }
    // Each comma after the header stands for at least one byte of the binary form.
    if text.iter().filter(|&&byte| byte == b',').count() > limits::BINARY_BYTES {
        return Err(FormatError::TooLarge(limits::BINARY_BYTES));
    }
    let header: Header = serde_json::from_slice(text).map_err(malformed)?;
    match (header.format.as_deref(), header.version) {
        (Some(FORMAT), Some(VERSION)) => {}
        (Some(FORMAT), Some(version)) => return Err(FormatError::Version(version)),
        _ => return Err(FormatError::NotACertificate),
    }
    let Document { problem_sha256, sha256, problem, claim, proof, program, typing, .. } =
        serde_json::from_slice(text).map_err(malformed)?;
    if program.is_some() != matches!(claim, Claim::Haskell(_)) {
        return Err(FormatError::Malformed("a program goes with a claim about Haskell".into()));
    } else if typing.is_some() != (claim == Claim::TypedConfluence) {
        return Err(FormatError::Malformed("types go with a claim of typed confluence".into()));
    }
    let certificate = Certificate { problem: Problem { program, typing, ..problem }, claim, proof };
    let bytes = certificate.encode();
    if bytes.len() > limits::BINARY_BYTES {
        Err(FormatError::TooLarge(limits::BINARY_BYTES))
    } else if certificate.problem.sha256() != problem_sha256 {
        Err(FormatError::Altered("problem"))
    } else if binary::closing_hash(&bytes) != sha256 {
        Err(FormatError::Altered("file"))
    } else {
        Ok(certificate)
    }
}
