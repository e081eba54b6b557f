//! An `unknown` verdict in words: what closed, what stays open, and what to try.

use critpair_certs::{Problem, notation};
use critpair_proofs::text::{self, indent};
use critpair_prover::{Obstacle, Standing, Subject, Unknown};

pub fn explain(problem: &Problem, unknown: &Unknown) -> String {
    let mut paragraphs = vec![format!("Reason: {}.", unknown.reason)];
    paragraphs.push(text::joins(problem, &unknown.closed));
    paragraphs.extend(unknown.obstacles.iter().map(|found| obstacle(problem, found)));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

fn obstacle(problem: &Problem, obstacle: &Obstacle) -> String {
    let mut lines = vec![format!("open [{}]: {}", obstacle.hypothesis, obstacle.explanation)];
    lines.extend(obstacle.subject.iter().map(|subject| match subject {
        Subject::Goal(goal) => indent(&text::open_goal(problem, goal)),
        Subject::Pair(pair) => indent(&text::open_pair(problem, pair)),
    }));
    if let Some(suggestion) = &obstacle.suggestion {
        let advice = match suggestion.standing {
            Standing::TooGeneral => "try adding a narrower form of this rule, which fails a test",
            Standing::Stated => "this rule of the file would close it, but is not proved itself",
            _ => "try adding this rule to `refinement`",
        };
        lines.push(format!("  {advice}:\n    {}", notation::rule(problem, &suggestion.rule, "=>")));
    }
    lines.join("\n")
}

/// The hypotheses that could not be shown.
pub fn hypotheses(unknown: &Unknown) -> Vec<&'static str> {
    let mut names: Vec<&str> = unknown.obstacles.iter().map(|found| found.hypothesis).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The rules to try adding, as far as they are new and pass the tests.
pub fn suggestions(problem: &Problem, unknown: &Unknown) -> Vec<String> {
    let all = unknown.obstacles.iter().filter_map(|obstacle| obstacle.suggestion.as_ref());
    all.filter(|s| s.standing == Standing::Plausible)
        .map(|s| notation::rule(problem, &s.rule, "=>"))
        .collect()
}
