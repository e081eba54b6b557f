//! The options that choose how verdicts are printed.

use clap::{Args, ValueEnum};

#[derive(Args, Clone)]
pub struct Output {
    /// Print one JSON object for each verdict, as with --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// How to print the verdicts
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One object on each line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

impl Output {
    /// Whether each verdict is one line, made from its record.
    pub fn is_records(&self) -> bool {
        self.json || self.format != Format::Text
    }

    pub fn is_github(&self) -> bool {
        self.format == Format::Github
    }
}
