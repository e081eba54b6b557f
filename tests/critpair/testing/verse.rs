//! The Verse calculus, against what is known of it and against the same rules in Haskell.

use std::collections::BTreeSet;
use std::{fs, process::Command};

use critpair_calculus::Schema;
use critpair_interpreter::Plan;
use critpair_syntax::Source;

use super::{altered, each_term, read, record, steps};
use crate::harness::{Scratch, example, root};
use crate::prerequisites::skip;

/// The failure that `critpair test` reports for this term, unshrunk.
fn ends(rules: &str, term: &str) -> BTreeSet<String> {
    let scratch = Scratch::new();
    scratch.write("a.ters", rules);
    let outcome = scratch
        .run(&["test", "a.ters", "--term", term, "--shrink", "none", "--seed", "1", "--json"]);
    let witness = &outcome.records()[0]["witness"];
    ["left", "right"].iter().filter_map(|end| witness[end].as_str()).map(String::from).collect()
}

#[test]
fn the_known_failures_fail() {
    let verse = example("verse.ters");
    let both = ["λx. λy. x = ⟨⟩; y = ⟨⟩", "λx. λy. y = ⟨⟩; x = ⟨⟩"].map(String::from);
    assert_eq!(ends(&verse, "λx. λy. x = (x = y)"), both.into());
    assert_eq!(ends(&verse, "∃x. ∃y. x = ⟨1, y⟩; y = λz. x; x").len(), 2);
    assert_eq!(ends(&verse, "(0 ‖ 1); (0 ‖ 1)").len(), 0);
    assert_eq!(ends(&altered(&verse, "cf; C", "e; C"), "(0 ‖ 1); (0 ‖ 1)").len(), 2);
}

#[test]
fn the_smallest_failure_has_size_seven() {
    let found = record(&example("verse.ters"), "--terms exhaustive --size 7 --timeout 600");
    assert_eq!(
        ["enumerated_size", "original_size", "discarded"].map(|f| found[f].clone()),
        [6, 7, 0]
    );
}

/// A term in prefix order, as the Haskell program reads it.
fn in_haskell(source: &Source, text: &str) -> String {
    fn write(source: &Source, term: &Schema, scope: &[u32]) -> String {
        match term {
            Schema::Integer(value) => format!(" int {value}"),
            Schema::Meta(x, _) => format!(" var {}", scope.iter().position(|y| y == x).unwrap()),
            Schema::Bind(x, body) => write(source, body, &[&[*x], scope].concat()),
            Schema::Apply(symbol, parts) => {
                let head = match source.calculus.symbols[*symbol as usize].name.as_str() {
                    "⟨⟩" => &format!("tuple {}", parts.len()),
                    "λ" => "lam",
                    "∃" => "exi",
                    "‖" => "|",
                    "" => "@",
                    name => name,
                };
                parts
                    .iter()
                    .fold(format!(" {head}"), |text, part| text + &write(source, part, scope))
            }
            other => panic!("{other:?}"),
        }
    }
    write(source, &source.term(text).unwrap().0.pattern, &[])
}

#[test]
fn each_seed_finds_a_small_failure_and_haskell_agrees_on_it_and_on_every_step() {
    let (text, mut witnesses) = (example("verse.ters"), Vec::new());
    for seed in 1..=10 {
        let found = record(&text, &format!("--seed {seed} --jobs 1 --tests 50000"));
        assert!(found["verdict"] == "failed" && found["size"].as_u64().unwrap() <= 10, "{found}");
        witnesses.push(found["witness"]["term"].as_str().unwrap().to_owned());
    }

    let listed = Command::new("ghc-pkg").args(["latest", "QuickCheck"]).output();
    if !listed.is_ok_and(|output| output.status.success()) {
        return skip("GHC or its QuickCheck");
    }
    let (scratch, source, mut ghc) = (Scratch::new(), read(&text), Command::new("ghc"));
    ghc.current_dir(root().join("benchmarks/haskell")).args(["-v0", "Main.hs", "-outputdir"]);
    assert!(
        ghc.arg(scratch.path("")).arg("-o").arg(scratch.path("verse")).status().unwrap().success()
    );
    let ask = |question: &str, lines: &[String]| {
        scratch.write("input", lines.join("\n"));
        let input = fs::File::open(scratch.path("input")).unwrap();
        let output =
            Command::new(scratch.path("verse")).arg(question).stdin(input).output().unwrap();
        let answers: Vec<String> =
            String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
        assert_eq!(answers.len(), lines.len(), "{}", String::from_utf8_lossy(&output.stderr));
        answers
    };

    let forks: Vec<String> = witnesses.iter().map(|term| in_haskell(&source, term)).collect();
    assert!(ask("forks", &forks).iter().all(|count| count.parse::<u32>().unwrap() > 1));

    let (mut lines, mut fired) = (Vec::new(), BTreeSet::new());
    each_term(&source, Plan::new(&source.calculus), 2_500, |system, term| {
        let own = steps(system, term).unwrap();
        let pairs: Vec<String> =
            own.iter().map(|(rule, to)| format!(" {rule}{}", in_haskell(&source, to))).collect();
        lines.push(in_haskell(&source, &system.show(term)) + &pairs.concat());
        fired.extend(own.into_iter().map(|(rule, _)| rule));
    });
    assert_eq!(fired.len(), source.calculus.rules.len());
    for (answer, line) in ask("steps", &lines).iter().zip(&lines) {
        assert_eq!(answer, "True", "{line}");
    }
}
