//! Small random first-order systems, as source text, and their verdicts.

use std::time::{Duration, Instant};

use critpair_certs::Certificate;
use fastrand::Rng;

use crate::harness::parse;

pub fn pick<'a>(rng: &mut Rng, options: &[&'a str]) -> &'a str {
    options[rng.usize(..options.len())]
}

pub fn some(rng: &mut Rng, options: &[&str], percent: u8) -> String {
    options.iter().filter(|_| rng.u8(..100) < percent).map(|o| format!(" | {o}")).collect()
}

/// A term over a, b, c, f, g and h, and these metavariables.
pub fn term(rng: &mut Rng, depth: usize, metas: &[&str]) -> String {
    match rng.u8(..10) {
        _ if depth == 0 && !metas.is_empty() && rng.u8(..10) < 6 => pick(rng, metas).into(),
        _ if depth == 0 => pick(rng, &["a", "b", "c"]).into(),
        0..3 => term(rng, 0, metas),
        3..8 => format!("{}({})", pick(rng, &["f", "g"]), term(rng, depth - 1, metas)),
        _ => format!("h({}, {})", term(rng, depth - 1, metas), term(rng, depth - 1, metas)),
    }
}

/// Two sides, of which the left is no metavariable and holds those of the right.
pub fn sides(rng: &mut Rng, metas: &[&str]) -> [String; 2] {
    loop {
        let depth = rng.usize(1..3);
        let left = term(rng, depth, metas);
        if !metas.contains(&left.as_str()) {
            let used: Vec<&str> = metas.iter().copied().filter(|m| left.contains(m)).collect();
            let depth = rng.usize(..3);
            return [left, term(rng, depth, &used)];
        }
    }
}

pub fn language(rng: &mut Rng) -> String {
    let metas = ["M", "N", "M", "N", "V", "P"];
    let values = some(rng, &["b", "b", "g(V)", "g(t)", "h(V, V)", "h(P, t)", "f(b)"], 22);
    let class = some(rng, &["a", "c", "f(P)", "g(V)", "g(t)"], 30);
    let frames = ["f(E)", "f(E)", "g(E)", "h(E, t)", "h(V, E)", "h(t, E)", "h(P, E)", "f(g(E))"];
    let frames = some(rng, &frames, 30);
    let rules: Vec<[String; 2]> = (0..rng.usize(2..6)).map(|_| sides(rng, &metas)).collect();
    // A rule that resembles evaluation is the most likely to be true for a reason.
    let [left, right] = match (rng.u8(..4), &rules[0]) {
        (0, _) => sides(rng, &metas),
        (1, [left, right]) => [left, right].map(|side| side.replace(['V', 'P'], "M")),
        (2, [left, right]) => {
            let outer = pick(rng, &["f", "g"]);
            [
                format!("{outer}({left})"),
                if rng.bool() { right.clone() } else { format!("{outer}({right})") },
            ]
        }
        (_, [left, _]) => {
            let used: Vec<&str> = metas.into_iter().filter(|m| left.contains(m)).collect();
            [left.clone(), term(rng, 1, &used)]
        }
    };
    let rules: String =
        (0..).zip(&rules).map(|(n, [l, r])| format!(" (e{n}) {l} -> {r}\n")).collect();
    format!(
        "syntax t ::= a | b | c | f(t) | g(t) | h(t, t)\nvalues V ::= a{values}\n\
         class P ::= b{class}\ncontexts E ::= □{frames}\n\
         evaluation\n{rules}refinement\n (r) {left} => {right}\n"
    )
}

pub fn rewrite_system(rng: &mut Rng) -> String {
    let rules = (0..rng.usize(2..5)).map(|_| sides(rng, &["x", "y"]).join(" -> "));
    let rules = rules.collect::<Vec<_>>().join("\n");
    let fresh = if rng.u8(..12) == 0 { "g(c) -> f(x)" } else { "" };
    format!("(VAR x y) (SIG (a 0) (b 0) (c 0) (f 1) (g 1) (h 2)) (RULES {rules} {fresh})")
}

/// The certificates of those among `count` systems that are decided quickly.
pub fn decided(seed: u64, count: usize, system: fn(&mut Rng) -> String) -> Vec<Certificate> {
    decided_within(Duration::from_millis(40), seed, count, system)
}

pub fn decided_within(
    time: Duration,
    seed: u64,
    count: usize,
    system: fn(&mut Rng) -> String,
) -> Vec<Certificate> {
    let mut rng = Rng::with_seed(seed);
    let decide = |_| {
        let text = system(&mut rng);
        let (document, deadline) = (parse(&text), Instant::now() + time);
        let outcome =
            critpair_prover::decide(&document.problem, document.claims[0], Some(deadline));
        let reason = outcome.as_ref().err().map_or("", |unknown| &unknown.reason);
        assert!(!reason.contains("kernel") && !reason.contains("internal"), "{reason}\n{text}");
        Some(outcome.ok()?.certificate().clone())
    };
    (0..count).filter_map(decide).collect()
}

/// `CRITPAIR_SEED` picks other systems, for a longer hunt than the test suite has time for.
pub fn seed() -> u64 {
    std::env::var("CRITPAIR_SEED").map_or(1, |seed| seed.parse().unwrap())
}
