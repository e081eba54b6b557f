//! How a test of any crate says that it was skipped.

use std::io::Write;
use std::process::Command;

/// Whether a program is installed. If not, the test says that it was skipped.
pub fn has(program: &str) -> bool {
    Command::new(program).arg("--version").output().inspect_err(|_| skip(program)).is_ok()
}

/// Says that this test is skipped, since it needs something that is missing.
pub fn skip(missing: &str) {
    // Written directly, since the test runner hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let notice = format!("SKIPPED {test}: {missing} is missing\n");
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
}
