//! Reading input files, with errors in the form `file:line:column: error: …`.

use std::path::Path;

use critpair_certs::read_at_most;
use critpair_syntax::{Diagnostic, Document, Format, Severity, Source, limits};

use crate::console::{self, Status, shown};

/// Why a source file gave no system.
pub struct Unreadable {
    pub message: String,
    /// The reason, if the file is a valid system of a kind that the kernel cannot express.
    pub unsupported: Option<String>,
}

impl Unreadable {
    pub fn report(self) -> Status {
        console::fail(self.message)
    }
}

/// A file's bytes, up to one more than `limit`.
pub fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Unreadable> {
    read_at_most(path, limit).map_err(|error| Unreadable {
        message: format!("{}: error: cannot read the file: {error}", shown(path)),
        unsupported: None,
    })
}

/// Parses a source file, and prints its warnings.
pub fn read(path: &Path) -> Result<Document, Unreadable> {
    parse(path, critpair_syntax::parse, |document| &document.warnings)
}

/// The same for a file whose name may say nothing. The competitions' two formats start differently,
/// so between those the content decides.
#[tracing::instrument(name = "parse", skip_all, fields(file = %shown(path)))]
pub fn read_by_content(
    path: &Path,
    warnings: fn(&Document) -> &[Diagnostic],
) -> Result<Document, Unreadable> {
    let bytes = bytes(path, limits::FILE_BYTES)?;
    let format = match (Format::of_path(path), Format::of_content(&bytes)) {
        (Some(named @ Format::Ters), _) | (Some(named), Format::Ters) => named,
        (_, found) => found,
    };
    located(path, critpair_syntax::parse(format, &bytes), warnings)
}

/// The same for testing, which takes all of the `.ters` language.
pub fn read_calculus(path: &Path) -> Result<Source, Unreadable> {
    parse(path, Source::parse, |source| &source.warnings)
}

#[tracing::instrument(skip_all, fields(file = %shown(path)))]
fn parse<T>(
    path: &Path,
    reader: fn(Format, &[u8]) -> Result<T, Diagnostic>,
    warnings: fn(&T) -> &[Diagnostic],
) -> Result<T, Unreadable> {
    let (name, bytes) = (shown(path), bytes(path, limits::FILE_BYTES)?);
    let format = Format::of_path(path).ok_or_else(|| Unreadable {
        message: format!(
            "{name}:1:1: error: the format is not known\n  \
             hint: a source file's name ends in .ters, .ari or .trs, or for `check` and `run` in .hs"
        ),
        unsupported: None,
    })?;
    located(path, reader(format, &bytes), warnings)
}

/// What a reader made of the file at `path`. Its warnings are printed.
pub fn located<T>(
    path: &Path,
    read: Result<T, Diagnostic>,
    warnings: fn(&T) -> &[Diagnostic],
) -> Result<T, Unreadable> {
    let name = shown(path);
    let document = read.map_err(|diagnostic| Unreadable {
        message: format!("{name}:{diagnostic}"),
        unsupported: (diagnostic.severity == Severity::Unsupported).then_some(diagnostic.message),
    })?;
    for warning in warnings(&document) {
        console::complain(format_args!("{name}:{warning}"));
    }
    Ok(document)
}

/// A file's name without folders and extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
