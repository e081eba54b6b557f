//! Replays witnesses in the installed GHC, as a check on the translation from Haskell.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use critpair_certs::haskell::{Program, Property, Witness};
use tempfile::TempDir;

/// Our own evaluator finishes a witness in milliseconds, so a side that takes this long hangs.
const HANG: Duration = Duration::from_secs(2);

/// A loop that does not allocate cannot be interrupted, so GHC is ended after this much more.
const GRACE: Duration = Duration::from_secs(3);

const LOADING: Duration = Duration::from_secs(120);
const HEAP: &str = "-M1g";

/// A module's extensions do not hold at the prompt. These only allow more, so all are turned on.
const EXTENSIONS: &str = "-XBangPatterns -XEmptyCase -XFlexibleContexts -XLambdaCase -XMultiWayIf \
    -XRankNTypes -XScopedTypeVariables -XTupleSections -XTypeApplications";

/// Sets our lines apart from whatever the module prints.
const MARK: &str = "\u{1}critpair ";
const LINE_BYTES: u64 = 4096;
const MOST_LINES: usize = 12;

/// What came of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// The sides differ in GHC as the witness says.
    Agrees,
    /// They do not. This says what GHC gave.
    Disagrees(String),
    /// GHC could not tell, for this reason.
    NotRun(String),
}

/// What GHC made of one side, at the end of the witness's path.
#[derive(PartialEq, Eq)]
enum Outcome {
    Yields(String),
    Raises,
    /// It ran into the time limit or the heap limit.
    Hangs,
}

/// GHC's interpreter with one module loaded. It starts at the first replay.
pub struct Ghc {
    module: PathBuf,
    /// An error stays, so that a module that does not compile is tried only once.
    session: Option<Result<Session, String>>,
}

impl Ghc {
    pub fn new(module: &Path) -> Self {
        Self { module: module.to_owned(), session: None }
    }

    /// Evaluates both sides of a rule, given as source text, on a witness that the kernel accepts.
    pub fn replay(
        &mut self,
        sides: [&str; 2],
        program: &Program,
        property: Property,
        witness: &Witness,
    ) -> Agreement {
        // With no name taken to be in scope, all are qualified, and the module can hide none.
        let Some(explanation) = critpair_witness::explain(program, property, witness, &|_| false)
        else {
            return Agreement::NotRun("the witness is too large to write down".into());
        };
        if explanation.steps.is_some() {
            return Agreement::NotRun(
                "the sides differ only in steps, which GHC does not count".into(),
            );
        }
        let mut disagreements = Vec::new();
        let mut is_late = false;
        for (index, name) in ["left", "right"].into_iter().enumerate() {
            let outcome = match self.evaluate(&explanation.probe_line(sides[index])) {
                Ok(outcome) => outcome,
                Err(reason) => return Agreement::NotRun(reason),
            };
            match (&explanation.probed[index], outcome) {
                (None, Outcome::Raises | Outcome::Hangs) => {}
                (Some(expected), Outcome::Yields(given)) if *expected == given => {}
                (Some(_), Outcome::Hangs) => is_late = true,
                (expected, outcome) => {
                    let expected = expected.clone().map_or(Outcome::Raises, Outcome::Yields);
                    disagreements.push(format!("the {name} side is {outcome}, not {expected}"));
                }
            }
        }
        if !disagreements.is_empty() {
            Agreement::Disagrees(disagreements.join(", and "))
        } else if is_late {
            Agreement::NotRun("GHC reached its time or heap limit".into())
        } else {
            Agreement::Agrees
        }
    }

    /// Evaluates an expression of the type `String`.
    fn evaluate(&mut self, expression: &str) -> Result<Outcome, String> {
        // A second line would be a command to GHCi.
        if expression.contains(['\n', '\r']) {
            return Err("the rule does not fit on one line".into());
        }
        let session = self.session.get_or_insert_with(|| Session::start(&self.module));
        let session = session.as_mut().map_err(|reason| reason.clone())?;
        let (mark, microseconds) = (haskell_string(MARK), HANG.as_micros());
        let action = format!(
            "Control.Exception.catch \
               (Prelude.fmap (Prelude.maybe \"hangs\" (\"yields \" Prelude.++)) \
                 (System.Timeout.timeout {microseconds} (Control.Exception.evaluate \
                   ((\\s -> Prelude.foldr Prelude.seq s s) ({expression}))))) \
               (\\e -> Prelude.return (case Control.Exception.fromException e of {{ \
                 Prelude.Just (Control.Exception.SomeAsyncException _) -> \"hangs\"; \
                 _ -> \"raises\" }})) \
             Prelude.>>= \\s -> Prelude.putStrLn (Prelude.concat [\"\\n\", {mark}, s])"
        );
        let lines = match session.ask(&action, HANG + GRACE) {
            Ok(lines) => lines,
            Err(silence) => {
                self.session = None;
                return match silence {
                    Silence::Late => Ok(Outcome::Hangs),
                    Silence::Ended(lines)
                        if lines.iter().any(|line| line.contains("eap exhausted")) =>
                    {
                        Ok(Outcome::Hangs)
                    }
                    Silence::Ended(lines) => Err(complaint("GHC stopped", &lines)),
                };
            }
        };
        match lines.iter().find_map(|line| line.strip_prefix(MARK)) {
            Some("raises") => Ok(Outcome::Raises),
            Some("hangs") => Ok(Outcome::Hangs),
            Some(answer) => Ok(Outcome::Yields(answer.trim_start_matches("yields ").to_owned())),
            None => Err(complaint("GHC rejects the witness", &lines)),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Yields(text) => f.write_str(text),
            Self::Raises | Self::Hangs => f.write_str("undefined"),
        }
    }
}

/// Why GHC did not finish with a line.
enum Silence {
    Late,
    /// It exited, after printing this.
    Ended(Vec<String>),
}

/// A running `ghc --interactive`.
struct Session {
    child: Child,
    input: ChildStdin,
    output: Receiver<String>,
    /// Takes whatever GHC writes, which would otherwise land beside the module.
    _scratch: TempDir,
}

impl Session {
    fn start(module: &Path) -> Result<Self, String> {
        let module =
            module.canonicalize().map_err(|error| format!("the module is gone: {error}"))?;
        let name = module.file_name().and_then(|name| name.to_str());
        let (Some(folder), Some(name)) = (module.parent(), name) else {
            return Err("GHC cannot take the module's file name".into());
        };
        let mut session = Self::spawn(folder).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => "`ghc` is not on the PATH".to_owned(),
            _ => format!("`ghc` did not start: {error}"),
        })?;
        // The star puts the whole top level in scope, and not only the exports.
        let load = format!(":load {}\n:seti {EXTENSIONS}", haskell_string(&format!("*./{name}")));
        match session.ask(&load, LOADING) {
            Ok(lines) if lines.iter().any(|line| line.contains("error")) => {
                Err(complaint("GHC does not compile the module", &lines))
            }
            Ok(_) => Ok(session),
            Err(Silence::Late) => Err("GHC reached its time limit in loading the module".into()),
            Err(Silence::Ended(lines)) => Err(complaint("GHC stopped", &lines)),
        }
    }

    fn spawn(folder: &Path) -> io::Result<Self> {
        let scratch = tempfile::tempdir()?;
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new("ghc");
        command.args(["--interactive", "-ignore-dot-ghci", "-fno-ghci-history", "-v0", "-w"]);
        command.args(["-fno-enable-rewrite-rules", "-fno-diagnostics-show-caret"]);
        command.arg("-outputdir").arg(scratch.path()).arg("-tmpdir").arg(scratch.path());
        // `A.B.C` lies in `A/B`, and finds its siblings from the folder above that.
        let is_module_name = |name: &str| name.starts_with(char::is_uppercase);
        let levels =
            folder.iter().rev().take_while(|name| name.to_str().is_some_and(is_module_name));
        command.args((1..=levels.count()).map(|up| format!("-i{}", "../".repeat(up))));
        command.args(["+RTS", HEAP, "-RTS"]).current_dir(folder).env("LC_ALL", "C.UTF-8");
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let mut child = command.spawn()?;
        let input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;

        let (sender, output) = mpsc::sync_channel(64);
        thread::Builder::new().spawn(move || {
            let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
            while matches!(reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line), Ok(1..))
                && sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(Self { child, input, output, _scratch: scratch })
    }

    /// Enters text at the prompt, and returns the first lines that GHC prints, with all of ours.
    fn ask(&mut self, text: &str, limit: Duration) -> Result<Vec<String>, Silence> {
        let end = format!("{MARK}end");
        // If GHC has exited, what it printed says more than the broken pipe does.
        let _ = writeln!(self.input, "{text}\nPrelude.putStrLn {}", haskell_string(&end));
        let (deadline, mut lines) = (Instant::now() + limit, Vec::new());
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Late)?;
            match self.output.recv_timeout(left) {
                Ok(line) if line.ends_with(&end) => return Ok(lines),
                Ok(line) if line.is_empty() => {}
                Ok(line) if lines.len() < MOST_LINES || line.starts_with(MARK) => lines.push(line),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return Err(Silence::Late),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended(lines)),
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A reason, with the start of GHC's message on the same line.
fn complaint(reason: &str, lines: &[String]) -> String {
    let words = lines.iter().take(3).flat_map(|line| line.split_whitespace());
    let message: String = words.collect::<Vec<_>>().join(" ").replace(char::is_control, "");
    if message.is_empty() { reason.to_owned() } else { format!("{reason}: {message}") }
}

fn haskell_string(text: &str) -> String {
    let escaped = text.chars().map(|one| match one {
        ' '..='~' if one != '"' && one != '\\' => one.to_string(),
        _ => format!("\\{}\\&", u32::from(one)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
