//! A module, loaded for the strictness test.

use std::path::{Path, PathBuf};
use std::time::Duration;

use critpair_builtin::Builtin;
use critpair_certs::notation::printable;
use critpair_ghc::Ghc;
use critpair_haskell::Module;
use critpair_oracle::{Export, Failure, Oracle};
use critpair_strictness::Source;
use critpair_syntax::limits::FILE_BYTES;

use super::Strict;
use crate::console::{self, Status, shown};
use crate::source::{self, Unreadable};

/// GHC gets this long to load a module, even if each function gets less.
const LOADING: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Workspace {
    /// There is none for library functions.
    pub path: Option<PathBuf>,
    /// The file as it is saved, if that is UTF-8.
    pub saved: Option<String>,
    pub source: Source,
    /// With `--ghc`, only if the front end reads the file.
    pub module: Option<Module>,
}

impl Workspace {
    /// Reports what is wrong with the module, if anything is.
    pub fn open(path: Option<&Path>, arguments: &Strict) -> Result<(Self, Option<Ghc>), Status> {
        let workspace = match path {
            Some(path) => Self::read(path, arguments.ghc).map_err(Unreadable::report)?,
            None if arguments.ghc => Self::default(),
            None => {
                return Err(console::fail(
                    "critpair: error: no module is given\n  hint: a module's name ends in .hs; \
                     for a library function such as Data.List.inits, add --ghc",
                ));
            }
        };
        let ghc = arguments.ghc.then(|| Ghc::start(path, arguments.timeout.max(LOADING)));
        let mut ghc = ghc.transpose().map_err(|failure| workspace.fail(failure))?;
        let mistakes = workspace.ask(ghc.as_mut(), |oracle| workspace.source.mistakes(oracle));
        let report = |(line, why): &(usize, String)| {
            console::fail(format_args!(
                "{}: error: {}",
                workspace.place(Some(*line)),
                printable(why)
            ))
        };
        mistakes.iter().map(report).max().map_or(Ok(()), Err)?;
        Ok((workspace, ghc))
    }

    fn read(path: &Path, has_ghc: bool) -> Result<Self, Unreadable> {
        let bytes = source::bytes(path, FILE_BYTES)?;
        let module = match Module::load(path, &bytes) {
            loaded if has_ghc && bytes.len() <= FILE_BYTES => loaded.ok(),
            loaded => Some(source::located(path, loaded, |_| &[])?),
        };
        let source =
            source::located(path, Source::read(&critpair_syntax::decode(&bytes)), |_| &[])?;
        Ok(Self { path: Some(path.into()), saved: String::from_utf8(bytes).ok(), source, module })
    }

    /// Puts a question to GHC or, without that, to the built-in evaluator.
    pub fn ask<T>(&self, ghc: Option<&mut Ghc>, question: impl FnOnce(&mut dyn Oracle) -> T) -> T {
        match (ghc, &self.module) {
            (Some(ghc), _) => question(ghc),
            (None, Some(module)) => question(&mut Builtin::new(module)),
            (None, None) => unreachable!("a workspace has a module unless it has GHC"),
        }
    }

    /// The functions that are named or, if none is, those that are exported.
    pub fn subjects(&self, ghc: Option<&mut Ghc>, named: &[&str]) -> Result<Vec<Export>, Status> {
        let exports = self.ask(ghc, |oracle| oracle.exports());
        if named.is_empty() {
            let exports = exports.map_err(|failure| self.fail(failure))?;
            if exports.is_empty() {
                let place = self.place(None);
                console::complain(format_args!("{place}: warning: the module exports no function"));
            }
            return Ok(exports);
        }
        let exports = exports.unwrap_or_default();
        let subject = |name: &&str| {
            let expression = expression(name);
            let line = exports.iter().find(|e| e.expression == expression).and_then(|e| e.line);
            Export { expression, line }
        };
        Ok(named.iter().map(subject).collect())
    }

    pub fn place(&self, line: Option<usize>) -> String {
        let file = self.path.as_deref().map_or("critpair".into(), shown);
        line.map_or(file.clone(), |line| format!("{file}:{line}"))
    }

    pub fn file(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new(""))
    }

    pub fn stem(&self) -> String {
        source::stem(self.file())
    }

    /// Reports a function that cannot be tested through the user's mistake.
    pub fn refuse(&self, subject: &Export, why: &str) -> Status {
        let (place, name) = (self.place(subject.line), printable(&subject.expression));
        console::fail(format_args!("{place}: error: `{name}`: {}", console::lines(why)))
    }

    fn fail(&self, failure: Failure) -> Status {
        let (Failure::Invalid(why) | Failure::Unable(why)) = failure;
        console::fail(format_args!("{}: error: {}", self.place(None), console::lines(&why)))
    }
}

/// What the user wrote, with a bare operator in parentheses.
pub fn expression(text: &str) -> String {
    let text = text.trim();
    let is_symbol = |c: char| "!#$%&*+./<=>?@\\^|-~:".contains(c);
    let is_operator = text.ends_with(is_symbol) && !text.contains([' ', '(']);
    if is_operator { format!("({text})") } else { text.into() }
}
