//! The command line.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};
use critpair_certs::Claim;

use crate::{claims, examples, output::Output, shard::Shard, strict::Strict, test::Test};

const STATUS: &str = "Example:\n  critpair check rules.ters\n  critpair report critpair-out --out report.html\n\n\
                      Exit status: 2 if an input was bad; else 1 if a claim is refuted, a test \
                      failed, a function is too strict or a certificate rejected; else 3 if a claim \
                      is unknown or an export refused; else 0. Of the claims about a Haskell rule \
                      only `preserves` counts, unless --claim names another.";

const CLAIMS: [&str; 8] = [
    "improvement",
    "confluence",
    "termination",
    "evaluation-confluence",
    "evaluation-termination",
    "preserves",
    "reflects",
    "total",
];

/// A certified checker for rewrite rules.
#[derive(Parser)]
#[command(version, after_help = STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print each stage with its time to standard error; twice for each attempt at a lemma
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Subcommand)]
pub enum Command {
    /// Prove or refute each claim, and write its certificate
    #[command(after_help = examples::CHECK)]
    Check(Check),
    /// Answer YES, NO or MAYBE for one system, as in the Confluence Competition
    #[command(after_help = examples::COCO)]
    Coco(Coco),
    /// Re-check certificates with the kernel, and print what they state
    #[command(after_help = examples::VERIFY)]
    Verify(Verify),
    /// Print a certificate for people, or as JSON
    #[command(after_help = examples::SHOW)]
    Show(Show),
    /// Evaluate a term, and print each step
    #[command(after_help = examples::RUN)]
    Run(Run),
    /// Look for a term with two normal forms, by random testing
    #[command(after_help = examples::TEST)]
    Test(Test),
    /// Find Haskell functions that are stricter than they need to be
    #[command(after_help = examples::STRICT)]
    Strict(Strict),
    /// Write a certificate out for a proof assistant
    #[command(after_help = examples::EXPORT)]
    Export(Export),
    /// Check the certificates in a folder again, and write a web page or LaTeX with their proofs
    #[command(after_help = examples::REPORT)]
    Report(Report),
    /// Pack a folder's certificates with all that it takes to check them
    #[command(after_help = examples::BUNDLE)]
    Bundle(Bundle),
    /// Print a script that completes critpair's commands in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn output(&self) -> Option<&Output> {
        match self {
            Self::Check(Check { output, .. })
            | Self::Verify(Verify { output, .. })
            | Self::Test(Test { output, .. })
            | Self::Strict(Strict { output, .. }) => Some(output),
            _ => None,
        }
    }
}

#[derive(Args)]
pub struct Check {
    /// Source files (.ters, .ari, .trs or .hs), or folders with such
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Check only the claims of this kind
    #[arg(long, value_name = "KIND", value_parser = CLAIMS)]
    pub claim: Option<String>,
    /// Check only the rules with this name; may be repeated
    #[arg(long = "rule", value_name = "NAME")]
    pub rules: Vec<String>,
    /// Where the certificates go
    #[arg(long, value_name = "DIR", default_value = "critpair-out")]
    pub out: PathBuf,
    /// The time that the search gets for each claim
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// How many claims, or methods for one claim, to work on at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Search again, even for a claim whose certificate in --out still verifies
    #[arg(long)]
    pub fresh: bool,
    /// Take only part I of N of the batch, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub output: Output,
    /// Haskell: replay each witness in the installed GHC, and say whether it agrees
    #[arg(long)]
    pub ghc: bool,
    /// Haskell: print the translation as a .ters file, and check nothing
    #[arg(long, conflicts_with_all = ["json", "format", "ghc", "claim", "shard"])]
    pub emit_ters: bool,
}

impl Check {
    /// Whether `--rule` lets a rule with this name through.
    pub fn wants(&self, name: &str) -> bool {
        self.rules.is_empty() || self.rules.iter().any(|wanted| wanted == name)
    }
}

#[derive(Args)]
pub struct Coco {
    /// A system in the ARI, COPS or .ters format, whatever its name ends in
    pub file: PathBuf,
    /// The question
    #[arg(long, value_name = "KIND", default_value = "confluence")]
    #[arg(value_parser = claims::RELATIONS.map(Claim::kind))]
    pub claim: String,
    /// The time for the whole run, from reading the file to printing the proof
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub timeout: Duration,
    /// How many methods to work on at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Save the certificate in this folder [default: write no file]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Verify {
    /// Certificates (binary or JSON), output folders, or bundles (packed or not)
    #[arg(required = true, value_name = "CERT")]
    pub certificates: Vec<PathBuf>,
    /// Reject a certificate that is not about the system in this file
    #[arg(long, value_name = "FILE")]
    pub source: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Show {
    /// A certificate, binary or JSON
    #[arg(value_name = "CERT")]
    pub certificate: PathBuf,
    /// Print the lossless JSON form, which `verify` also reads
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Run {
    /// The source file
    pub file: PathBuf,
    /// The term, written as in a .ters file, or a Haskell expression for a .hs file
    #[arg(allow_hyphen_values = true)]
    pub term: String,
    /// Stop after this many steps
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    pub steps: usize,
}

#[derive(Args)]
pub struct Export {
    /// A certificate, binary or JSON
    #[arg(value_name = "CERT")]
    pub certificate: PathBuf,
    /// The proof assistant
    #[arg(long, value_name = "ASSISTANT")]
    pub to: Assistant,
    /// Where the files go
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Report {
    /// Folders that `check` or `test` wrote to. Several are merged
    #[arg(required = true, value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    /// The report, whose name ends in .html or .tex
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Bundle {
    /// Folders that `check` or `test` wrote to. Several are merged
    #[arg(required = true, value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    /// The archive, whose name ends in .tar.gz
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Your CITATION.cff [default: one to fill in]
    #[arg(long, value_name = "FILE")]
    pub citation: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Assistant {
    /// A proof of the claim itself
    Coq,
    /// Proofs of the joins and runs
    Isabelle,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let positive = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let duration = positive.map(|s| Duration::try_from_secs_f64(s).unwrap_or(Duration::MAX));
    duration.ok_or("expected a positive number of seconds, such as 2 or 0.5")
}
