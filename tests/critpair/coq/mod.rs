//! The export to Coq, checked by Coq itself.

mod confluence;
mod directory;
mod hypotheses;
mod improvement;
mod names;
mod stages;
mod termination;
mod written;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, process::Command};

use critpair_certs::Certificate;

use crate::harness::{Outcome, Scratch, list, root};
use crate::prerequisites::has;

/// `coqc` also accepts a proof that rests on an axiom or is admitted, but then does not say this.
const CLOSED: &str = "Closed under the global context";
const MAKE: &str = "coq_makefile -f _CoqProject -o Makefile && MAKEFLAGS= make -j2";

/// Whether Coq is installed. If not, the test says that it was skipped.
pub fn installed() -> bool {
    has("coqc")
}

/// The certificates that are frozen in format version 1.
fn frozen_samples() -> impl Iterator<Item = Certificate> {
    let folder = root().join("certs/samples/v1");
    let names = list(&folder).into_iter().filter(|name| name.ends_with(".cert"));
    names.map(move |name| Certificate::decode(&fs::read(folder.join(name)).unwrap()).unwrap())
}

/// The certificate has an export just if the table in `docs/coq.md` says so of its method.
#[track_caller]
fn agrees_with_the_manual(certificate: &Certificate) {
    let manual = fs::read_to_string(root().join("docs/coq.md")).unwrap();
    let start = format!("| `{}` |", critpair_proofs::text::method(&certificate.proof));
    let row = manual.lines().find(|line| line.starts_with(&start)).expect(&start);
    let covered = row.split(" | ").nth(2).unwrap().starts_with("the claim");
    assert_eq!(covered, critpair_proofs::coq::export(certificate).is_ok(), "{row}");
}

/// An exported directory.
#[derive(Clone)]
pub struct Export {
    /// The text of `Claim.v`.
    pub claim: String,
    /// Every other file, by its path.
    pub library: BTreeMap<String, String>,
}

impl Export {
    /// By `critpair export`.
    #[track_caller]
    pub fn new(certificate: &Certificate) -> Self {
        let scratch = Scratch::new();
        scratch.write("claim.cert", certificate.encode());
        scratch.run(&["export", "claim.cert", "--to", "coq", "--out", "out"]).expect(0, &[]);
        let read = |path: &str| String::from_utf8(scratch.read(&format!("out/{path}"))).unwrap();
        let project = read("_CoqProject");
        let paths = project.lines().filter(|line| line.ends_with(".v")).chain(["_CoqProject"]);
        Self::of(paths.map(|path| (path.to_owned(), read(path))).collect())
    }

    /// By the library function, which the kernel does not guard.
    #[track_caller]
    pub fn unverified(certificate: &Certificate) -> Self {
        let files = critpair_proofs::coq::export(certificate).unwrap();
        Self::of(files.into_iter().map(|file| (file.path, file.text)).collect())
    }

    fn of(mut library: BTreeMap<String, String>) -> Self {
        Self { claim: library.remove("Claim.v").unwrap(), library }
    }

    /// With the first `old` in `Claim.v` replaced.
    #[track_caller]
    pub fn altered(&self, old: &str, new: &str) -> Self {
        assert!(self.claim.contains(old), "`{old}` is missing from:\n{}", self.claim);
        Self { claim: self.claim.replacen(old, new, 1), library: self.library.clone() }
    }

    /// Runs `coqc` on `Claim.v`, with the library built.
    pub fn check(&self) -> Outcome {
        let (library, scratch) = (self.built_library(), Scratch::new());
        scratch.write("Claim.v", &self.claim);
        let mut coqc = Command::new("coqc");
        let options = self.library["_CoqProject"].lines().filter(|line| line.starts_with("-arg "));
        coqc.args(options.flat_map(str::split_whitespace).filter(|&word| word != "-arg"));
        coqc.arg("-Q").arg(library).args(["Critpair", "-Q", ".", "Critpair", "Claim.v"]);
        scratch.outcome(&mut coqc)
    }

    /// Coq proves the claim without axioms, and has no warning.
    #[track_caller]
    pub fn expect_accepted(&self) {
        let Outcome { status, out, err } = self.check();
        let accepted = status == 0 && out.trim() == CLOSED && err.is_empty();
        assert!(accepted, "{}\n{out}{err}", self.claim);
    }

    /// Coq fails, with each of `parts` in its message. Line breaks there count as spaces.
    #[track_caller]
    pub fn expect_rejected(&self, parts: &[&str]) {
        let Outcome { status, out, err } = self.check();
        assert!(status != 0 && !out.contains(CLOSED), "Coq accepts:\n{}", self.claim);
        let err = err.split_whitespace().collect::<Vec<_>>().join(" ");
        Outcome { status, out, err }.expect(1, parts);
    }

    /// A folder with the compiled library. It is named by a hash of the sources and of Coq's
    /// version, and appears whole, so all tests and later runs can share it.
    pub fn built_library(&self) -> PathBuf {
        static VERSION: Mutex<Option<String>> = Mutex::new(None);
        // Holding the lock also keeps two tests from building at once.
        let mut version = VERSION.lock().unwrap_or_else(PoisonError::into_inner);
        version.get_or_insert_with(|| Outcome::of(Command::new("coqc").arg("--version")).out);
        let mut hasher = DefaultHasher::new();
        (&*version, &self.library).hash(&mut hasher);
        let parent = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let folder = parent.join(format!("coq-{:016x}", hasher.finish()));
        if !folder.is_dir() {
            fs::create_dir_all(parent).unwrap();
            let draft = tempfile::tempdir_in(parent).unwrap();
            for (path, text) in &self.library {
                let text =
                    if path == "_CoqProject" { &text.replace("\nClaim.v\n", "\n") } else { text };
                fs::create_dir_all(draft.path().join(path).parent().unwrap()).unwrap();
                fs::write(draft.path().join(path), text).unwrap();
            }
            let built = Outcome::of(Command::new("sh").args(["-c", MAKE]).current_dir(&draft));
            assert!(built.status == 0 && built.err.is_empty(), "{}{}", built.out, built.err);
            // Another process may have been first.
            assert!(fs::rename(draft.path(), &folder).is_ok() || folder.is_dir());
        }
        folder
    }
}
