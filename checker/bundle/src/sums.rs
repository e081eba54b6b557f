//! The list of hashes, in the format of `sha256sum`.

use std::collections::BTreeMap;
use std::io;

use sha2::{Digest, Sha256};

use crate::Files;

/// The list's path in a bundle.
pub const SUMS: &str = "SHA256SUMS";

/// How a file differs from the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discrepancy {
    /// It is listed, and not there.
    Missing,
    /// It has another hash.
    Altered,
    /// It is there, and not listed.
    Extra,
}

/// The hash of some bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

impl Files {
    fn hashes(&self) -> BTreeMap<&str, String> {
        self.under("")
            .filter(|file| file.0 != SUMS)
            .map(|(path, bytes)| (path, sha256(bytes)))
            .collect()
    }

    /// The same files, with their list.
    pub fn sealed(mut self) -> Self {
        let lines = self.hashes().into_iter().map(|(path, hash)| format!("{hash}  {path}\n"));
        let list = String::from_iter(lines);
        self.insert(SUMS, list);
        self
    }

    /// The files that differ from the list, or why that cannot be read.
    pub fn discrepancies(&self) -> io::Result<Vec<(String, Discrepancy)>> {
        let list = self.get(SUMS).ok_or_else(|| io::Error::other(format!("{SUMS} is missing")))?;
        let (mut found, mut differing) = (self.hashes(), Vec::new());
        for (number, line) in (1usize..).zip(String::from_utf8_lossy(list).split_inclusive('\n')) {
            let (hash, path) = (line.strip_suffix('\n').and_then(|line| line.split_once("  ")))
                .ok_or_else(|| io::Error::other(format!("{SUMS} is altered in line {number}")))?;
            match found.remove(path) {
                None => differing.push((path.into(), Discrepancy::Missing)),
                Some(own) if own != hash => differing.push((path.into(), Discrepancy::Altered)),
                Some(_) => {}
            }
        }
        differing.extend(found.into_keys().map(|path| (path.into(), Discrepancy::Extra)));
        Ok(differing)
    }
}
