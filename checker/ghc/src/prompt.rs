//! A running `ghc --interactive`, and the lines that go in and out.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Instant;
use std::{fs, thread};

use critpair_oracle::Failure;
use tempfile::TempDir;

use crate::process::Process;

const OPTIONS: &str = "--interactive -ignore-dot-ghci -fno-ghci-history -v0 -w \
    -fno-enable-rewrite-rules -fpedantic-bottoms -fno-diagnostics-show-caret \
    -fdiagnostics-color=never -ddump-minimal-imports +RTS -M1g -A16m -I0 -T -RTS";

/// A module's extensions do not hold at the prompt. These only allow more, so all are turned on.
const EXTENSIONS: &str = "-XBangPatterns -XEmptyCase -XFlexibleContexts -XLambdaCase -XMultiWayIf \
    -XRankNTypes -XScopedTypeVariables -XTupleSections -XTypeApplications";

/// The module may print without end. Of lines that are not marked, so much is kept.
const LINE_BYTES: u64 = 4096;
const MOST_LINES: usize = 20_000;

/// The lines of GHC's output that a message quotes.
const QUOTED_LINES: usize = 4;

/// GHC's interpreter, with the whole top level of a module in scope. Dropping it ends the process.
pub struct Prompt {
    /// Its folder takes whatever GHC writes, which would otherwise land beside the module.
    process: Process,
    output: Receiver<String>,
    mark: String,
}

/// What GHC printed.
#[derive(Debug, Default)]
pub struct Printed {
    /// The rest of the last line that starts with [`Prompt::mark`].
    pub answer: Option<String>,
    /// The other lines, without empty ones.
    pub lines: Vec<String>,
}

/// Why GHC did not finish.
#[derive(Debug)]
pub enum Silence {
    /// The deadline passed.
    Late,
    /// It exited, after printing this.
    Ended(Printed),
}

impl Prompt {
    /// Loads a module, if there is one, and modules of our own, given by file name and text.
    pub fn start(
        module: Option<&Path>,
        own: &[(&str, &str)],
        deadline: Instant,
    ) -> Result<Self, Failure> {
        let located = module.map(locate).transpose()?;
        let folder = located.as_ref().map(|(folder, _)| folder.as_path());
        let unable = |error| Failure::Unable(format!("GHC has no temporary folder: {error}"));
        let scratch = tempfile::tempdir().map_err(unable)?;
        // The star puts the whole top level in scope, and not only the exports.
        let mut targets: Vec<_> = located.iter().map(|(_, name)| format!("*./{name}")).collect();
        for (name, text) in own {
            let path = scratch.path().join(name);
            fs::write(&path, text).map_err(unable)?;
            targets.push(path.to_string_lossy().into_owned());
        }
        let mut prompt = Self::spawn(folder, scratch).map_err(|error| {
            Failure::Invalid(match error.kind() {
                io::ErrorKind::NotFound => "`ghc` is not on the PATH; install it with GHCup \
                    (https://www.haskell.org/ghcup/) or your system's package `ghc`"
                    .to_owned(),
                _ => format!("`ghc` did not start: {error}"),
            })
        })?;
        let targets: Vec<_> = targets.iter().map(|target| haskell_string(target)).collect();
        let load = format!(":set -v1\n:load {}\n:set -v0\n:seti {EXTENSIONS}", targets.join(" "));
        let mut printed = prompt.ask(&load, deadline)?;
        if printed.lines.iter().any(|line| line.starts_with("Ok, ")) {
            return Ok(prompt);
        }
        printed
            .lines
            .retain(|line| !line.contains("] Compiling ") && !line.starts_with("Failed, "));
        Err(Failure::Invalid(printed.complaint("GHC does not compile the module")))
    }

    fn spawn(folder: Option<&Path>, scratch: TempDir) -> io::Result<Self> {
        let mark = format!("\u{1}critpair{:016x}", fastrand::u64(..));
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new("ghc");
        command.args(OPTIONS.split_whitespace());
        command.arg("-outputdir").arg(scratch.path()).arg("-tmpdir").arg(scratch.path());
        // `A.B.C` lies in `A/B`, and finds its siblings from the folder above that.
        let is_module_name = |name: &str| name.starts_with(char::is_uppercase);
        let levels = folder.into_iter().flat_map(|folder| folder.iter().rev());
        let levels = levels.take_while(|name| name.to_str().is_some_and(is_module_name));
        command.args((1..=levels.count()).map(|up| format!("-i{}", "../".repeat(up))));
        command.current_dir(folder.unwrap_or(scratch.path()));
        command.env("LC_ALL", "C.UTF-8").env("CRITPAIR_MARK", &mark);
        // The C compiler that GHC calls has temporary files too.
        command.env("TMPDIR", scratch.path());
        command.stdout(writer.try_clone()?).stderr(writer);

        let (sender, output) = mpsc::sync_channel(64);
        let marked = mark.clone();
        thread::Builder::new().spawn(move || forward(reader, &marked, &sender))?;
        Ok(Self { process: Process::spawn(command, scratch)?, output, mark })
    }

    /// A Haskell literal for the text that an answer's line starts with.
    pub fn mark(&self) -> String {
        haskell_string(&self.mark)
    }

    /// Enters lines at the prompt, and waits until GHC is done with them. An action should come
    /// after `_ <-`, or GHCi binds `it`, which may be a name of the user's.
    pub fn ask(&mut self, text: &str, deadline: Instant) -> Result<Printed, Silence> {
        self.send(&format!("{text}\n{}", self.closing()));
        self.receive(deadline, false)
    }

    /// A statement that ends [`Self::receive`].
    fn closing(&self) -> String {
        format!("_ <- System.IO.putStrLn {}", haskell_string(&format!("\n{}.", self.mark)))
    }

    pub(crate) fn send(&mut self, line: &str) {
        // If GHC has exited, what it printed says more than the broken pipe does.
        let _ = self.process.input.write_all(format!("{line}\n").as_bytes());
    }

    /// Reads up to the output of [`Self::closing`], or only up to an answer.
    pub(crate) fn receive(&mut self, deadline: Instant, only: bool) -> Result<Printed, Silence> {
        let mut printed = Printed::default();
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Late)?;
            let line = match self.output.recv_timeout(left) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => return Err(Silence::Late),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended(printed)),
            };
            match line.strip_prefix(&self.mark) {
                Some(".") => return Ok(printed),
                Some(answer) => printed.answer = Some(answer.to_owned()),
                None if printed.lines.len() < MOST_LINES => printed.lines.push(line),
                None => {}
            }
            if only && printed.answer.is_some() {
                return Ok(printed);
            }
        }
    }

    /// The modules that a loaded module imports.
    pub(crate) fn imports(&self, module: &str) -> Vec<String> {
        let path = self.process.scratch.path().join(format!("{module}.imports"));
        let text = fs::read_to_string(path).unwrap_or_default();
        let imports = text.lines().filter_map(|line| line.strip_prefix("import "));
        let names = imports.filter_map(|rest| {
            rest.split_whitespace()
                .find(|word| word.starts_with(char::is_uppercase) && *word != "SOURCE")
        });
        names.map(str::to_owned).collect()
    }
}

impl Printed {
    /// Whether GHC says that it has reached the heap limit.
    pub fn is_out_of_memory(&self) -> bool {
        self.lines
            .iter()
            .any(|line| line.contains("eap exhausted") || line.contains("eap overflow"))
    }

    /// A reason, with the start of GHC's first message on the same line.
    pub fn complaint(&self, reason: &str) -> String {
        let is_start = |line: &String| line.contains(": error");
        let first = self.lines.iter().position(is_start).unwrap_or(0);
        let lines = self.lines[first..].iter().enumerate().take(QUOTED_LINES);
        // What follows the fault itself is about the text that we put around the user's.
        let lines = lines.take_while(|&(index, line)| {
            index == 0 || !(is_start(line) || line.contains("ritpair'") || line.contains("• In "))
        });
        let words = lines.flat_map(|(_, line)| line.split_whitespace());
        let words = words.skip_while(|word| word.starts_with("<interactive>") || *word == "error:");
        let message = words.filter(|word| *word != "•").collect::<Vec<_>>().join(" ");
        let message = message.replace(char::is_control, "");
        if message.is_empty() { reason.to_owned() } else { format!("{reason}: {message}") }
    }
}

impl From<Silence> for Failure {
    fn from(silence: Silence) -> Self {
        Self::Unable(match silence {
            Silence::Late => "GHC reached the time limit".into(),
            Silence::Ended(printed) if printed.is_out_of_memory() => {
                "GHC reached the heap limit".into()
            }
            Silence::Ended(printed) => printed.complaint("GHC stopped"),
        })
    }
}

/// The folder and the name of a module's file.
fn locate(module: &Path) -> Result<(PathBuf, String), Failure> {
    let invalid = |reason: &dyn ToString| {
        Failure::Invalid(format!("GHC cannot read {}: {}", module.display(), reason.to_string()))
    };
    let path = module.canonicalize().map_err(|error| invalid(&error))?;
    match (path.parent(), path.file_name().and_then(|name| name.to_str())) {
        (Some(folder), Some(name)) if path.is_file() => Ok((folder.to_owned(), name.to_owned())),
        _ => Err(invalid(&"it is not a file with a name in UTF-8")),
    }
}

/// Passes on the lines that are not empty, until either end is closed.
fn forward(reader: PipeReader, mark: &str, sender: &SyncSender<String>) -> io::Result<()> {
    let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
    while reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        if line.starts_with(mark.as_bytes()) && !line.ends_with(b"\n") {
            reader.read_until(b'\n', &mut line)?;
        }
        let text = String::from_utf8_lossy(&line).trim_end().to_owned();
        if !text.is_empty() && sender.send(text).is_err() {
            break;
        }
        line.clear();
    }
    Ok(())
}

pub fn haskell_string(text: &str) -> String {
    let escaped = text.chars().map(|one| match one {
        ' '..='~' if one != '"' && one != '\\' => one.to_string(),
        _ => format!("\\{}\\&", u32::from(one)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
