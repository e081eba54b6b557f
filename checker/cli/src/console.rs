//! The two output streams, and the exit status.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt::Display, path::Path, process::ExitCode};

use critpair_certs::notation::printable;

use crate::annotation;

/// The outcome of a command. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    Unknown,
    Negative,
    BadInput,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Fine => 0,
            Status::Negative => 1,
            Status::BadInput => 2,
            Status::Unknown => 3,
        })
    }
}

static OUTPUT_LOST: AtomicBool = AtomicBool::new(false);

/// Writes a line to standard output. A reader that has gone away, such as `head`, is no error.
pub fn say(text: impl Display) {
    if let Err(error) = io::stdout().write_all(format!("{text}\n").as_bytes())
        && error.kind() != ErrorKind::BrokenPipe
        && !OUTPUT_LOST.swap(true, Ordering::Relaxed)
    {
        complain(format_args!("critpair: error: cannot write the output: {error}"));
    }
}

pub fn output_was_lost() -> bool {
    OUTPUT_LOST.load(Ordering::Relaxed)
}

/// Writes a line to standard error, if that is possible.
pub fn complain(text: impl Display) {
    let text = text.to_string();
    let text = if annotation::is_wanted() { annotation::of_complaint(&text) } else { text };
    drop(io::stderr().write_all(format!("{text}\n").as_bytes()));
}

/// Reports bad input.
pub fn fail(text: impl Display) -> Status {
    complain(text);
    Status::BadInput
}

/// A path, safe to send to a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A message that is safe to send to a terminal, with its line breaks.
pub fn lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
