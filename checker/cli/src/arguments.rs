//! The command line.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};
use critpair_certs::Claim;

use crate::{claims, strict::Strict, test::Test};

const STATUS: &str = "Exit status: 2 if an input was bad; else 1 if a claim is refuted, a test \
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
    Check(Check),
    /// Answer YES, NO or MAYBE for one system, as in the Confluence Competition
    Coco(Coco),
    /// Re-check certificates with the kernel, and print what they state
    Verify(Verify),
    /// Print a certificate for people, or as JSON
    Show(Show),
    /// Evaluate a term, and print each step
    Run(Run),
    /// Look for a term with two normal forms, by random testing
    Test(Test),
    /// Find Haskell functions that are stricter than they need to be
    Strict(Strict),
    /// Write a certificate out for a proof assistant
    Export(Export),
}

#[derive(Args)]
pub struct Check {
    /// Source files: .ters, .ari, .trs or .hs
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
    /// Print one JSON object for each claim
    #[arg(long)]
    pub json: bool,
    /// Haskell: replay each witness in the installed GHC, and say whether it agrees
    #[arg(long)]
    pub ghc: bool,
    /// Haskell: print the translation as a .ters file, and check nothing
    #[arg(long, conflicts_with_all = ["json", "ghc", "claim"])]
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
    /// Certificates, binary or JSON
    #[arg(required = true, value_name = "CERT")]
    pub certificates: Vec<PathBuf>,
    /// Reject a certificate that is not about the system in this file
    #[arg(long, value_name = "FILE")]
    pub source: Option<PathBuf>,
    /// Print one JSON object for each certificate
    #[arg(long)]
    pub json: bool,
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
