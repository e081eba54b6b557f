//! Archives in which certificates can be re-checked on their own. This is internal to critpair.
//!
//! ```
//! use critpair_bundle::{Discrepancy, Files};
//!
//! let mut files = Files::default();
//! files.insert("a.txt", "one");
//! let mut read = Files::unpack(&files.sealed().pack()?[..])?;
//! assert_eq!(read.discrepancies()?, []);
//! read.insert("a.txt", "two");
//! assert_eq!(read.discrepancies()?, [("a.txt".into(), Discrepancy::Altered)]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod archive;
mod common;
mod coq;
mod sums;

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

pub use coq::Project;
pub use sums::{Discrepancy, SUMS, sha256};

/// The files of a bundle, by their paths, which have `/` between their parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// Adds other files, with `prefix` before their paths.
    pub fn extend(&mut self, prefix: &str, other: Self) {
        self.0.extend(other.0.into_iter().map(|(path, bytes)| (format!("{prefix}{path}"), bytes)));
    }

    /// One file's bytes.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// The files whose paths start with `prefix`, in order.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        let files = self.0.iter().map(|(path, bytes)| (&path[..], &bytes[..]));
        files.filter(move |(path, _)| path.starts_with(prefix))
    }

    /// Writes those files into `folder`, which nothing else may use.
    pub fn write(&self, prefix: &str, folder: &Path) -> io::Result<()> {
        self.under(prefix).try_for_each(|(path, bytes)| {
            let path = folder.join(path);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)
        })
    }
}
