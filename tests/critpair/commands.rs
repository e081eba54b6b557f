//! The command line's contract, and what each command prints.

use serde_json::json;

use crate::harness::{Scratch, example, root};

const ASSOC: &str = "critpair-out/append.assoc.improvement.cert";

#[test]
fn the_readme_command_proves_append_and_prints_what_the_readme_shows() {
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap().replace('\r', "");
    let command = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- "));
    let scratch = Scratch::new();
    scratch.write("examples/append.ters", example("append.ters"));
    let outcome = scratch.run(&command.unwrap().split(' ').collect::<Vec<_>>());
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    outcome.expect(0, &shown.lines().filter(|line| line.trim() != "…").collect::<Vec<_>>());
    assert_eq!(outcome.out.matches("critpair-out/").count(), 1);
    scratch.run(&["verify", ASSOC]).expect(0, &["proved: the rule (assoc) is a contextual"]);
}

#[test]
fn a_json_record_has_the_fields_of_the_contract() {
    let outcome = Scratch::with_examples(&["append.ters"]).run(&["check", "append.ters", "--json"]);
    let mut record = outcome.records().pop().unwrap();
    assert!(record["seconds"].take().as_f64().unwrap() > 0.0);
    let expected = json!({
        "file": "append.ters", "claim": "improvement", "name": "assoc", "verdict": "proved",
        "certificate": ASSOC, "seconds": null, "method": "coherence", "critical_pairs": 2,
        "line": 13,
    });
    assert_eq!(record, expected);
}

#[test]
fn a_counterexample_shows_both_runs_and_can_be_run() {
    let scratch = Scratch::with_examples(&["inline.ters"]);
    let runs = ["of the shape z in 4 steps", "Refined by (inline), it takes 5 steps", "→ (add-z)"];
    scratch.run(&["check", "inline.ters"]).expect(1, &runs);
    let witness = &scratch.run(&["check", "inline.ters", "--json"]).records()[0]["witness"];
    assert_eq!(witness["term"], "double(double(z))");
    for (role, steps) in [("term", "after 4 steps"), ("refined", "after 5 steps")] {
        scratch.run(&["run", "inline.ters", witness[role].as_str().unwrap()]).expect(0, &[steps]);
    }
    scratch.run(&["verify", "critpair-out/inline.inline.improvement.cert"]).expect(0, &["refuted"]);
}

#[test]
fn the_worst_outcome_sets_the_status() {
    let scratch = Scratch::with_examples(&["append.ters", "streams.trs"]);
    scratch.write("conditional.ari", "(format CTRS oriented)\n(fun a 0)\n(rule a a (= a a))");
    let mut arguments = vec!["check", "--json"];
    let files = [("append.ters", 0), ("conditional.ari", 3), ("streams.trs", 1), ("none.ters", 2)];
    for (file, status) in files {
        arguments.insert(2, file);
        assert_eq!(scratch.run(&arguments).status, status, "{file}");
    }
    assert_eq!(scratch.run(&arguments).fields("verdict"), ["refuted", "unknown", "proved"]);
}

#[test]
fn claim_picks_one_kind() {
    let scratch = Scratch::with_examples(&["append.ters"]);
    scratch.write("both.ters", example("append.ters") + "rules\n  (nil) [] ++ ys -> ys\n");
    let claims = |extra: &[&str]| {
        scratch.run(&[&["check", "both.ters", "--json"], extra].concat()).fields("claim")
    };
    assert_eq!(claims(&[]), ["improvement", "confluence"]);
    assert_eq!(claims(&["--claim", "confluence"]), ["confluence"]);
    let none = scratch.run(&["check", "append.ters", "--claim", "total"]);
    none.expect(2, &["makes no claim of total"]);
}

#[test]
fn a_timeout_gives_unknown_and_no_certificate() {
    let scratch = Scratch::with_examples(&["take-ones.ters"]);
    let outcome = scratch.run(&["check", "take-ones.ters", "--timeout", "0.000000001"]);
    outcome.expect(3, &["unknown", "the time ran out"]);
    assert!(scratch.list("critpair-out").is_empty());
    scratch.run(&["check", "take-ones.ters", "--timeout", "1e300"]).expect(0, &["proved"]);
    for bad in ["0", "NaN", "soon"] {
        scratch.run(&["check", "take-ones.ters", "--timeout", bad]).expect(2, &["positive number"]);
    }
}

#[test]
fn source_catches_a_valid_certificate_for_another_problem() {
    let scratch = Scratch::with_examples(&["append.ters"]);
    scratch.run(&["check", "append.ters"]);
    let source = example("append.ters");
    scratch.write("commented.ters", format!("-- a remark\n{source}"));
    scratch.run(&["verify", ASSOC, "--source", "commented.ters"]).expect(0, &["is the problem in"]);
    for (old, new, part) in [
        ("-> ys", "-> []", "the evaluation rules"),
        (" | V : E", "", "the grammars"),
        ("=> xs ++ (ys ++ zs)", "=> xs", "the refinement rules"),
    ] {
        scratch.write("other.ters", source.replace(old, new));
        let outcome = scratch.run(&["verify", ASSOC, "--source", "other.ters", "--json"]);
        outcome.expect(1, &["for another problem", part]);
        assert_eq!(outcome.fields("verdict"), ["rejected"]);
    }
}

#[test]
fn shown_json_is_verified_like_the_binary_form() {
    let scratch = Scratch::with_examples(&["append.ters"]);
    scratch.run(&["check", "append.ters"]);
    let json = scratch.run(&["show", ASSOC, "--json"]).out;
    let value: serde_json::Value = serde_json::from_str(&json).unwrap();
    let pretty = serde_json::to_string_pretty(&value).unwrap().replace('\n', "\r\n");
    let utf16 = format!("\u{FEFF}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [json.clone().into_bytes(), format!("\u{FEFF}{pretty}").into_bytes(), utf16] {
        scratch.write("a.json", bytes);
        scratch.run(&["verify", "a.json", "--source", "append.ters"]).expect(0, &["proved"]);
        assert_eq!(scratch.run(&["show", "a.json", "--json"]).out, json);
    }
    scratch.write("a.json", json.replace("assoc", "other"));
    scratch.run(&["verify", "a.json"]).expect(1, &["SHA-256 of the problem does not match"]);
    scratch.run(&["show", "a.json"]).expect(1, &["rejected"]);
}

#[test]
fn show_gives_the_statement_and_every_case() {
    let scratch = Scratch::with_examples(&["append.ters", "clocks.trs", "group.ari"]);
    scratch.run(&["check", "append.ters", "clocks.trs", "group.ari"]);
    let parts = ["(nil) [] ++ ys -> ys", "critical pair 2", "meet evenly", "it cannot be that"];
    scratch.run(&["show", ASSOC]).expect(0, &parts);
    scratch.run(&["show", "critpair-out/clocks.confluence.cert"]).expect(0, &["tock → ⟨"]);
    let group = scratch.run(&["show", "critpair-out/group.confluence.cert"]);
    group.expect(0, &["path order: inv > ", "critical pair 21:"]);
}

#[test]
fn run_prints_a_labelled_trace_and_how_it_ends() {
    let scratch = Scratch::with_examples(&["append.ters", "take-ones.ters", "group.ari"]);
    let trace = "          ([] : []) ++ []\n\
                 → (cons)  [] : ([] ++ [])\n\
                 → (nil)   [] : []\n\
                 a value, after 2 steps\n";
    assert_eq!(scratch.run(&["run", "append.ters", "([] : []) ++ []"]).out, trace);
    scratch.run(&["run", "take-ones.ters", "replicate([])"]).expect(0, &["stuck, after 0 steps"]);
    for term in ["(inv (inv a))", "inv(inv(a))"] {
        scratch.run(&["run", "group.ari", term]).expect(0, &["→ (7)  a\na normal form"]);
    }
    scratch.write("loops.trs", "(VAR x) (RULES a -> a  f(x) -> f(s(x))  d(x) -> d(p(x, x)))");
    scratch.run(&["run", "loops.trs", "a"]).expect(0, &["a loop"]);
    scratch.run(&["run", "loops.trs", "f(y)", "--steps", "5"]).expect(3, &["running after 5"]);
    scratch.run(&["run", "loops.trs", "d(y)"]).expect(3, &["grow too large"]);
    scratch.run(&["run", "append.ters", "[] ++ xs"]).expect(2, &["TERM:1:7: error", "closed"]);
}

#[test]
fn verbose_shows_spans_on_standard_error_only() {
    let scratch = Scratch::with_examples(&["append.ters"]);
    let outcome = scratch.run(&["check", "-v", "append.ters", "--json"]);
    assert_eq!(outcome.fields("verdict"), ["proved"]);
    for span in ["parse{", "improvement:", "kernel:", "time.busy"] {
        assert!(outcome.err.contains(span), "{span} is missing from {}", outcome.err);
    }
}

#[test]
fn names_cannot_pass_for_syntax_or_reach_the_terminal_raw() {
    let scratch = Scratch::new();
    scratch.write(
        "odd.ari",
        "(format TRS)(fun |a -> b| 0)(fun |\u{1b}[2J| 0)(rule |a -> b| |\u{1b}[2J|)",
    );
    scratch.run(&["check", "odd.ari"]).expect(0, &["proved"]);
    let outcome = scratch.run(&["verify", "critpair-out/odd.confluence.cert"]);
    outcome.expect(0, &[r#"(1) "a -> b" -> "\u{1b}[2J""#]);
}

#[test]
fn a_wrong_result_is_not_reported_as_a_slow_one() {
    let scratch = Scratch::new();
    scratch.write(
        "a.ters",
        "syntax t ::= a | b | p | q | r | box(t, t)\nvalues V ::= a | b | box(t, V)\ncontexts E ::= □
         evaluation\n (p) p -> box(p, a)\n (q) q -> r\n (r) r -> box(box(p, a), b)
         refinement\n (bad) p => q",
    );
    scratch.run(&["check", "a.ters"]).expect(1, &["a value of another shape in 2 steps"]);
}

#[test]
fn a_lemma_in_a_record_has_its_classes() {
    let outcome =
        Scratch::with_examples(&["take-ones.ters"]).run(&["check", "take-ones.ters", "--json"]);
    let lemma = "(lemma1) take(N, s(z) : ones) => replicate(N)    where N ∈ t";
    assert_eq!(outcome.records()[0]["lemmas"], json!([lemma]));
}
