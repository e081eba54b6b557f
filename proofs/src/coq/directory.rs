//! The files of an export, and the parts that every `Claim.v` has.

use super::names::Names;
use crate::export::File;

/// The part of `proofs/coq` that one kind of claim needs.
pub struct Library {
    /// The folder whose `Checker.v` has the theorems that a claim applies.
    pub folder: &'static str,
    /// Each file's path from `proofs/coq`, and its text.
    pub files: &'static [(&'static str, &'static str)],
    /// All that `Claim.v` imports from each module, so that no other name is hidden.
    pub imports: &'static [(&'static str, &'static str)],
}

impl Library {
    /// The identifiers of a `Claim.v` that uses this library, and has `defined` ones of its own.
    pub fn names(&self, defined: &[&'static str]) -> Names {
        let imported = self.imports.iter().flat_map(|(_, names)| names.split(", "));
        Names::new(&Vec::from_iter(imported.chain(defined.iter().copied())))
    }

    fn header(&self) -> String {
        let imports =
            self.imports.iter().map(|(module, names)| format!("Import {module}({names}).\n"));
        format!("From Critpair Require {}.Checker.\n{}", self.folder, String::from_iter(imports))
    }
}

/// Rocq 9 warns of spellings for which Coq 8.16 has no other.
const QUIET: &str = "-deprecated-since-9.0,-deprecated-since-9.2,-register-all";

/// Embeds the named files of some folders: `library!("Confluence": "Terms", "Newman"; [imports])`.
macro_rules! library {
    ($($folder:literal: $($name:literal),+;)+ [$($import:expr),+ $(,)?]) => {
        Library {
            folder: [$($folder),+][0],
            files: &[$($((
                concat!($folder, "/", $name, ".v"),
                include_str!(
                    concat!(env!("CARGO_MANIFEST_DIR"), "/coq/", $folder, "/", $name, ".v")
                ),
            )),+),+],
            imports: &[$($import),+],
        }
    };
}
pub(super) use library;

/// What the two halves of a `Claim.v` and its theorem say.
pub struct Claim<'a> {
    /// What a reader has to trust. It sees nothing of the library but `Definitions.v`.
    pub system: &'a str,
    /// What Coq checks.
    pub evidence: &'a str,
    /// The theorem, in absolute names, which no import can hide.
    pub statement: &'a str,
    /// The library's theorem that concludes it, applied to all but a list of unmet hypotheses.
    pub theorem: &'a str,
}

impl Claim<'_> {
    fn text(&self, header: &str) -> String {
        let [system, evidence, statement, theorem] =
            [self.system, self.evidence, self.statement, self.theorem].map(str::trim);
        format!(
            "\
(** Written by critpair. To check it:

      coq_makefile -f _CoqProject -o Makefile && make

    The claim holds if Coq prints: Closed under the global context. What it means is fixed by
    Definitions.v, the system below and the theorem at the end. Coq checks all the rest. *)
From Coq Require Import List NArith.
From Critpair Require Import Definitions.
Import ListNotations.

(** * The system *)

{system}

(** * The evidence *)

{header}
{evidence}

(** * The claim *)

Theorem claim : {statement}.
Proof.
  apply ({theorem}).
  vm_compute. reflexivity.
Qed.

Print Assumptions claim.
"
        )
    }

    /// The whole directory.
    pub fn files(&self, library: &Library) -> Vec<File> {
        let claim = self.text(&library.header());
        let definitions = ("Definitions.v", include_str!("../../coq/Definitions.v"));
        let sources = [&[definitions], library.files, &[("Claim.v", &claim)]].concat();
        let paths: String = sources.iter().map(|(path, _)| format!("{path}\n")).collect();
        let project = format!("-Q . Critpair\n-arg -w -arg {QUIET}\n{paths}");
        let files = [("_CoqProject", project.as_str())].into_iter().chain(sources);
        files.map(|(path, text)| File { path: path.into(), text: text.into() }).collect()
    }
}
