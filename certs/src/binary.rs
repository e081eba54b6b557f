//! The binary form: magic, version, length, the problem's hash, the body, and the file's hash.

use bincode::{config::standard, error::DecodeError, serde::decode_from_slice};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{Certificate, Claim, FormatError, Problem, limits};

/// The format version that this build writes.
pub const VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"CRITPAIR";
const HASH_BYTES: usize = 32;

fn serialize(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, standard()).expect("plain data always encodes")
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Problem {
    /// The SHA-256 of the problem's encoding, in hexadecimal.
    pub fn sha256(&self) -> String {
        hexadecimal(&Sha256::digest([serialize(self), self.appendix()].concat()))
    }

    /// What only some claims have.
    fn appendix(&self) -> Vec<u8> {
        let program = self.program.as_ref().map(serialize);
        program.or(self.typing.as_ref().map(serialize)).unwrap_or_default()
    }
}

impl Certificate {
    /// The binary form.
    pub fn encode(&self) -> Vec<u8> {
        let (problem, appendix) = (serialize(&self.problem), self.problem.appendix());
        let rest = serialize(&(&self.claim, &self.proof));
        let length = (problem.len() + rest.len() + appendix.len()) as u64;
        let mut bytes = [
            MAGIC.as_slice(),
            &VERSION.to_le_bytes(),
            &length.to_le_bytes(),
            &Sha256::new().chain_update(&problem).chain_update(&appendix).finalize(),
            &problem,
            &rest,
            &appendix,
        ]
        .concat();
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }
}

/// The hash that ends an encoded certificate, in hexadecimal.
pub(crate) fn closing_hash(bytes: &[u8]) -> String {
    hexadecimal(&bytes[bytes.len().saturating_sub(HASH_BYTES)..])
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Certificate, FormatError> {
    let cut_off = || FormatError::CutOff(bytes.len());
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(bytes) {
            cut_off()
        } else {
            FormatError::NotACertificate
        });
    };
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
    if u32::from_le_bytes(*version) != VERSION {
        return Err(FormatError::Version(u32::from_le_bytes(*version)));
    }
    if bytes.len() > limits::BINARY_BYTES {
        return Err(FormatError::TooLarge(limits::BINARY_BYTES));
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let (problem_hash, rest) = rest.split_first_chunk::<HASH_BYTES>().ok_or_else(cut_off)?;
    let (body, file_hash) = rest.split_last_chunk::<HASH_BYTES>().ok_or_else(cut_off)?;
    if (body.len() as u64) < u64::from_le_bytes(*length) {
        return Err(cut_off());
    }
    if Sha256::digest(&bytes[..bytes.len() - HASH_BYTES])[..] != file_hash[..] {
        return Err(FormatError::Altered("file"));
    }
    // Without a limit, bincode allocates whatever length a string announces.
    let config = standard().with_limit::<{ 8 * limits::BINARY_BYTES }>();
    let malformed = |error: DecodeError| match error {
        DecodeError::OtherString(detail) => FormatError::Malformed(detail),
        _ => FormatError::Malformed(error.to_string()),
    };
    let ((problem, claim, proof), read) = decode_from_slice(body, config).map_err(malformed)?;
    let mut certificate = Certificate { problem, claim, proof };
    if let Claim::Haskell(_) = claim {
        let (program, _) = decode_from_slice(&body[read..], config).map_err(malformed)?;
        certificate.problem.program = Some(program);
    } else if claim == Claim::TypedConfluence {
        let (typing, _) = decode_from_slice(&body[read..], config).map_err(malformed)?;
        certificate.problem.typing = Some(typing);
    }
    if certificate.problem.sha256() != hexadecimal(problem_hash) {
        return Err(FormatError::Altered("problem"));
    }
    // One certificate has one encoding: no padded numbers, no wrong length, no bytes left over.
    if certificate.encode() != bytes {
        return Err(FormatError::Malformed("the encoding is not the canonical one".into()));
    }
    Ok(certificate)
}
