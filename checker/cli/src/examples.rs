//! The examples at the end of each `--help`.

pub const CHECK: &str = "Examples:
  # Decide each claim of a file
  critpair check append.ters
  # Termination of each system below a folder
  critpair check --claim termination problems/
  # A quarter of a batch
  critpair check problems/ --shard 1/4 --out part1";

pub const COCO: &str = "Example:
  # Is this system confluent?
  critpair coco problem.ari --timeout 60";

pub const VERIFY: &str = "Examples:
  # Is this a valid proof about my file?
  critpair verify critpair-out/append.assoc.improvement.cert --source append.ters
  # All that a run wrote
  critpair verify critpair-out
  # A paper's archive
  critpair verify proofs.tar.gz";

pub const SHOW: &str = "Example:
  # The whole proof
  critpair show critpair-out/append.assoc.improvement.cert";

pub const RUN: &str = "Example:
  # Each step of a term
  critpair run append.ters '([] : []) ++ []'";

pub const TEST: &str = "Examples:
  # Look for a term with two normal forms
  critpair test verse.ters
  # A quarter of a long run
  critpair test verse.ters --seed 1 --tests 4000000 --shard 1/4";

pub const STRICT: &str = "Examples:
  # Each exported function
  critpair strict Pipeline.hs
  # A function of base, in GHC
  critpair strict --ghc Data.List.inits";

pub const EXPORT: &str = "Example:
  # A proof that needs no trust in critpair
  critpair export critpair-out/append.assoc.improvement.cert --to coq --out append";

pub const REPORT: &str = "Examples:
  # One page for a browser
  critpair report critpair-out --out report.html
  # Rules and diagrams for a paper
  critpair report critpair-out --out report.tex
  # The shards of a batch, merged
  critpair report part1 part2 part3 part4 --out report.html";

pub const BUNDLE: &str = "Example:
  # An archive to go with a paper
  critpair bundle critpair-out --out proofs.tar.gz";

pub const COMPLETIONS: &str = "Examples:
  # For this session of Bash
  source <(critpair completions bash)
  # For fish, from now on
  critpair completions fish > ~/.config/fish/completions/critpair.fish";
