//! The time and memory of a process.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const RUNS: usize = 21;

/// The median time, in milliseconds, to run `commands` one after the other.
pub fn milliseconds(commands: &mut [Command]) -> f64 {
    let once = |_| {
        let start = Instant::now();
        for command in commands.iter_mut() {
            let status = command.stdin(Stdio::null()).stdout(Stdio::null()).status();
            assert!(matches!(status.expect("it starts").code(), Some(0 | 1)), "{command:?}");
        }
        start.elapsed().as_secs_f64() * 1e3
    };
    median((0..RUNS).map(once))
}

/// The middle one of some figures, or the upper of two.
pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures: Vec<f64> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}

/// What `command` prints, and the seconds that it takes.
pub fn timed(command: &mut Command) -> (String, f64) {
    let start = Instant::now();
    (output(command), start.elapsed().as_secs_f64())
}

/// A number in a record.
pub fn figure(record: &Value, field: &str) -> f64 {
    record[field].as_f64().unwrap_or_else(|| panic!("no {field} in {record}"))
}

/// What `command` prints, its seconds, and its peak resident MiB by GNU time, or NaN without that.
pub fn observed(command: &mut Command) -> (String, f64, f64) {
    let (mut watched, start) = (Command::new("time"), Instant::now());
    watched.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let Ok(output) = watched.output() else {
        let (printed, seconds) = timed(command);
        return (printed, seconds, f64::NAN);
    };
    let seconds = start.elapsed().as_secs_f64();
    let last = String::from_utf8_lossy(&output.stderr).lines().last().map(str::parse::<f64>);
    let kibibytes = last.and_then(Result::ok).unwrap_or(f64::NAN);
    (String::from_utf8_lossy(&output.stdout).into(), seconds, kibibytes / 1024.0)
}

/// That memory alone, as text.
pub fn memory(command: &Command) -> String {
    let mut copy = Command::new(command.get_program());
    format!("{:.1}", observed(copy.args(command.get_args())).2)
}

/// What `command` prints.
pub fn output(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.output().expect("it starts").stdout).into()
}

/// The JSON lines that `command` prints.
pub fn records(command: &mut Command) -> Vec<Value> {
    output(command).lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// Whether a peer can be run.
pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}
