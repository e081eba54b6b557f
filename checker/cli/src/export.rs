//! `critpair export`.

use std::path::Path;

use critpair_proofs::export::{File, bounded};
use critpair_proofs::{coq, isabelle, text::count};

use crate::arguments::{Assistant, Export};
use crate::console::{self, Status, shown};
use crate::{destination, verify};

pub fn export(Export { certificate: path, to, out }: &Export) -> Status {
    let theorem = match verify::read(path).map(|bytes| critpair_kernel::verify(&bytes)) {
        Ok(Ok(theorem)) => theorem,
        Ok(Err(rejection)) => return verify::reject(path, rejection),
        Err(unreadable) => return unreadable.report(),
    };
    let certificate = theorem.certificate();
    let (files, claim) = match to {
        Assistant::Coq => (coq::export(certificate), "Claim.v"),
        Assistant::Isabelle => (isabelle::export(certificate), "Certificate.thy"),
    };
    let files = match files.and_then(|files| bounded(&certificate.proof, files)) {
        Ok(files) => files,
        Err(refusal) => {
            console::complain(format_args!("{}: refused: {refusal}", shown(path)));
            return Status::Unknown;
        }
    };
    match destination::write(out, &files, claim) {
        Ok(written) => {
            console::say(format_args!("{}: exported to {}", shown(path), shown(out)));
            console::say(summary(&files, &written));
            console::say(advice(*to, out));
            Status::Fine
        }
        Err(failure) => console::fail(failure),
    }
}

fn summary(files: &[File], written: &[bool]) -> String {
    let new = files.iter().zip(written).filter(|(_, written)| **written);
    let mut lines: Vec<String> = new.map(|(file, _)| format!("  wrote {}", file.path)).collect();
    if lines.len() < files.len() {
        lines.push(format!(
            "  kept {}, already up to date",
            count(files.len() - lines.len(), "file")
        ));
    }
    lines.join("\n")
}

/// The command that checks the export.
fn advice(assistant: Assistant, folder: &Path) -> String {
    let word = shell_word(folder);
    match assistant {
        Assistant::Coq => {
            // `coq_makefile` would overwrite a Makefile of the user's. Its own has a `.conf` beside it.
            let is_taken =
                folder.join("Makefile").exists() && !folder.join("Makefile.conf").exists();
            let rest =
                if is_taken { "CoqMakefile && make -f CoqMakefile" } else { "Makefile && make" };
            format!(
                "To check it, run this and look for \"Closed under the global context\":\n  \
                 cd {word} && coq_makefile -f _CoqProject -o {rest}"
            )
        }
        Assistant::Isabelle => format!(
            "The theory has the joins and runs, not the claim, and Isabelle has not been run on it.\n\
             To check it, run:\n  isabelle build -D {word}"
        ),
    }
}

/// A path as one word for a POSIX shell, and as no option.
fn shell_word(path: &Path) -> String {
    let text = shown(path);
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
