//! Running the binary in a scratch folder, and calling the libraries on source text.

use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

use critpair_certs::Certificate;
use critpair_syntax::{Document, Format, Severity};
use serde_json::Value;
use walkdir::WalkDir;

use crate::prerequisites::skip;

pub const CRITPAIR: &str = env!("CARGO_BIN_EXE_critpair");

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with a copy of these examples.
    pub fn with_examples(names: &[&str]) -> Self {
        let scratch = Self::new();
        names.iter().for_each(|name| scratch.write(name, example(name)));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in a folder, in order, but for the record of a run. None if it does not exist.
    pub fn list(&self, folder: &str) -> Vec<String> {
        list(&self.path(folder)).into_iter().filter(|name| name != ".critpair").collect()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The paths of all files below a folder, from there and in order.
    pub fn tree(&self, folder: &str) -> Vec<String> {
        let top = self.path(folder);
        let entries = WalkDir::new(&top).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.map(|file| file.path().strip_prefix(&top).unwrap().to_str().unwrap().into()).collect()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.outcome(Command::new(CRITPAIR).args(arguments))
    }

    /// Runs a line of Bash, in which `critpair` is the binary under test.
    pub fn shell(&self, line: &str) -> Outcome {
        let (own, others) = (Path::new(CRITPAIR).parent().unwrap(), env::var_os("PATH").unwrap());
        let path = env::join_paths([own.into()].into_iter().chain(env::split_paths(&others)));
        self.outcome(Command::new("bash").args(["-c", line]).env("PATH", path.unwrap()))
    }

    /// Runs critpair with these `variables` and `arguments` on a terminal, which `script` provides.
    pub fn on_terminal(&self, variables: &str, arguments: &str) -> Outcome {
        let line = format!("script -qec 'stty cols 100; critpair {arguments}' /dev/null");
        self.shell(&format!("unset NO_COLOR CI; TERM=xterm {variables} {line}"))
    }

    pub fn outcome(&self, command: &mut Command) -> Outcome {
        Outcome::of(command.current_dir(self.0.path()))
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Self { status: output.status.code().unwrap(), out, err }
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One text field of each record.
    pub fn fields(&self, name: &str) -> Vec<String> {
        self.records().iter().map(|record| record[name].as_str().unwrap().into()).collect()
    }

    #[track_caller]
    pub fn expect(&self, status: i32, parts: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, status, "{all}");
        for part in parts {
            assert!(all.contains(part), "`{part}` is missing from:\n{all}");
        }
    }
}

/// Whether the `script` of util-linux is there. If not, the test says that it was skipped.
pub fn has_terminal() -> bool {
    let is_there =
        Command::new("script").arg("--version").output().is_ok_and(|o| o.status.success());
    if !is_there {
        skip("the `script` of util-linux");
    }
    is_there
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn list(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The examples that are rewrite systems. The Haskell modules have a folder of their own.
pub fn example_names() -> Vec<String> {
    let folder = root().join("examples");
    list(&folder).into_iter().filter(|name| folder.join(name).is_file()).collect()
}

pub fn example(name: &str) -> String {
    fs::read_to_string(root().join("examples").join(name)).unwrap()
}

/// A folder of the shared cases. If it is missing, the test says that it was skipped.
pub fn shared_cases(folder: &str) -> Option<PathBuf> {
    let path = root().join("../shared/cases").join(folder);
    if !path.is_dir() {
        skip(&format!("../shared/cases/{folder}"));
    }
    path.is_dir().then_some(path)
}

/// Parses text in the format that its first characters suggest.
#[track_caller]
pub fn parse(text: &str) -> Document {
    let format = match text.trim_start() {
        text if text.starts_with(';') || text.starts_with("(format") => Format::Ari,
        text if text.starts_with('(') => Format::Cops,
        _ => Format::Ters,
    };
    on_reader_stack(|| critpair_syntax::parse(format, text.as_bytes()))
        .unwrap_or_else(|e| panic!("{e}\n{text}"))
}

/// Runs `work` with the stack that the readers ask for.
pub fn on_reader_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let builder = std::thread::Builder::new().stack_size(16 << 20);
    std::thread::scope(|scope| builder.spawn_scoped(scope, work).unwrap().join().unwrap())
}

/// The certificate that decides the first claim.
#[track_caller]
pub fn decide(text: &str) -> Certificate {
    let document = parse(text);
    let theorem = critpair_prover::decide(&document.problem, document.claims[0], None);
    theorem.unwrap_or_else(|unknown| panic!("{unknown:?}\n{text}")).certificate().clone()
}

/// The examples that the kernel can express. The others are for `critpair test` alone.
pub fn core_examples() -> Vec<String> {
    let is_core = |name: &String| {
        let read = critpair_syntax::parse(
            Format::of_path(name.as_ref()).unwrap(),
            example(name).as_bytes(),
        );
        !read.is_err_and(|error| error.severity == Severity::Unsupported)
    };
    example_names().into_iter().filter(is_core).collect()
}

/// A certificate for each claim of those examples.
pub fn example_certificates() -> Vec<Certificate> {
    let mut certificates = Vec::new();
    for name in core_examples() {
        let document = parse(&example(&name));
        for &claim in &document.claims {
            let theorem = critpair_prover::decide(&document.problem, claim, None).unwrap();
            certificates.push(theorem.certificate().clone());
        }
    }
    certificates
}
