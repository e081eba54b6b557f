//! The `critpair` command. `docs/commands.md` describes it.

mod annotation;
mod arguments;
mod batch;
mod bundle;
mod check;
mod claims;
mod coco;
mod collection;
mod console;
mod deadline;
mod destination;
mod examples;
mod export;
mod haskell;
mod journal;
mod output;
mod progress;
mod record;
mod report;
mod run;
mod schedule;
mod shard;
mod show;
mod source;
mod store;
mod strict;
mod system;
mod test;
mod unknown;
mod verify;
mod writing;

use std::{io, process::ExitCode, thread, time::Instant};

use clap::{CommandFactory, Parser};
use tracing::Level;
use tracing_subscriber::fmt::format::FmtSpan;

use arguments::{Arguments, Command};
use console::Status;
use output::Output;

fn main() -> ExitCode {
    let start = Instant::now();
    let Arguments { command, verbose } = Arguments::parse();
    if command.output().is_some_and(Output::is_github) {
        annotation::want();
    }
    if verbose > 0 {
        tracing_subscriber::fmt()
            .with_max_level(if verbose > 1 { Level::DEBUG } else { Level::INFO })
            .with_span_events(FmtSpan::CLOSE)
            .with_target(false)
            .with_timer(tracing_subscriber::fmt::time::uptime())
            .with_writer(io::stderr)
            .log_internal_errors(false)
            .init();
    }
    let work = move || match command {
        Command::Check(arguments) => check::check(&arguments),
        Command::Coco(arguments) => coco::coco(&arguments, start),
        Command::Verify(arguments) => verify::verify(&arguments),
        Command::Show(arguments) => show::show(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Test(arguments) => test::test(&arguments),
        Command::Strict(arguments) => strict::strict(&arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Report(arguments) => report::report(&arguments),
        Command::Bundle(arguments) => bundle::bundle(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "critpair", &mut script);
            console::say(String::from_utf8_lossy(&script).trim_end());
            Status::Fine
        }
    };
    // Reading and running recurse on terms, which may be nested more deeply than `main` can take.
    let outcome = thread::Builder::new().stack_size(critpair_engine::STACK_BYTES).spawn(work);
    let status = match outcome.map(thread::JoinHandle::join) {
        Ok(Ok(status)) => status,
        Ok(Err(_)) => console::fail("critpair: internal error; please report it"),
        Err(error) => console::fail(format_args!("critpair: error: cannot start: {error}")),
    };
    status.max(if console::output_was_lost() { Status::BadInput } else { Status::Fine }).into()
}
