//! Re-checks certificates with the kernel alone, and prints what each one states.

#![forbid(unsafe_code)]

use std::ffi::OsString;
use std::io::{self, Write};
use std::{env, path::Path, process::ExitCode};

use critpair_certs::{limits, notation::printable, read_at_most};

const USAGE: &str = "usage: critpair-verify CERT...
Re-checks each certificate, binary or JSON, and prints the statement that it proves.
Exit status: 0 if all are valid, 1 if one is rejected, 2 if one cannot be read.";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    // A closed pipe must not change the status, so failed writes are ignored.
    let say = |text: String| drop(writeln!(io::stdout(), "{text}"));
    let complain = |text: String| drop(writeln!(io::stderr(), "{text}"));
    let mut status = 0;
    match arguments.as_slice() {
        [] => {
            complain(USAGE.into());
            status = 2;
        }
        [flag] if flag == "--help" || flag == "-h" => say(USAGE.into()),
        [flag] if flag == "--version" => {
            say(format!("critpair-verify {}", env!("CARGO_PKG_VERSION")))
        }
        paths => {
            for path in paths.iter().map(Path::new) {
                let name = printable(&path.to_string_lossy());
                match read_at_most(path, limits::JSON_BYTES).map(|b| critpair_kernel::verify(&b)) {
                    Ok(Ok(theorem)) => say(format!("{name}: {theorem}")),
                    Ok(Err(rejection)) => {
                        complain(format!("{name}: rejected: {rejection}"));
                        status = status.max(1);
                    }
                    Err(error) => {
                        complain(format!("{name}: error: cannot read the file: {error}"));
                        status = 2;
                    }
                }
            }
        }
    }
    ExitCode::from(status)
}
