//! `--claim`, and the other commands on what it gives.

use critpair_certs::{Certificate, Claim, Proof, Question, Termination};

use super::{scratch, text};
use crate::harness::{Scratch, example, parse};

#[test]
fn each_example_gets_its_verdict_and_a_certificate_of_its_source() {
    let scratch = scratch();
    for (name, claim, verdict) in [
        ("lazy-counter.ari", "confluence", "proved"),
        ("quote.trs", "termination", "proved"),
        ("quote.trs", "confluence", "refuted"),
        ("shuffled-queue.trs", "termination", "proved"),
        ("retry.ari", "termination", "refuted"),
        ("let-pairs.trs", "confluence", "proved"),
        ("empty-sum.trs", "confluence", "refuted"),
    ] {
        let outcome = scratch.run(&["check", name, "--claim", claim, "--json", "--timeout", "60"]);
        assert_eq!([outcome.fields("claim"), outcome.fields("verdict")], [[claim], [verdict]]);
        let certificate = &outcome.fields("certificate")[0];
        scratch.run(&["verify", certificate, "--source", name]).expect(0, &[verdict]);
        let named = scratch.run(&["verify", certificate, "--json"]).fields("name");
        assert_eq!(named, outcome.fields("name"));
        let shown = scratch.run(&["show", certificate]);
        assert!(shown.status == 0 && !shown.out.contains('?'), "{shown:?}");
    }
}

#[test]
fn a_question_that_no_certificate_can_state_is_unknown() {
    let scratch = scratch();
    let relative = ["confluence: unknown", "confluence of relative rules is not supported"];
    scratch.run(&["check", "shuffled-queue.trs"]).expect(3, &relative);
    scratch.run(&["test", "shuffled-queue.trs"]).expect(3, &relative);
    let outcome = scratch.run(&["check", "let-pairs.trs", "--claim", "termination"]);
    outcome.expect(3, &["termination: unknown", "termination of higher-order systems"]);
    let outcome = scratch.run(&["check", "quote.trs", "--claim", "evaluation-confluence"]);
    outcome.expect(2, &["makes no claim of evaluation-confluence"]);
}

#[test]
fn without_a_rules_block_the_question_is_about_evaluation() {
    let (scratch, append) = (Scratch::new(), example("append.ters"));
    scratch.write("alone.ters", &append);
    scratch.write("both.ters", format!("{append}\nrules\n(r) [] ++ [] -> []"));
    for (file, asked, claim) in [
        ("alone.ters", "confluence", "evaluation-confluence"),
        ("alone.ters", "termination", "evaluation-termination"),
        ("both.ters", "termination", "termination"),
        ("both.ters", "evaluation-termination", "evaluation-termination"),
    ] {
        let outcome = scratch.run(&["check", file, "--claim", asked, "--json"]);
        assert_eq!(outcome.fields("claim"), [claim]);
    }
    assert_eq!(scratch.run(&["check", "alone.ters", "--json"]).fields("claim"), ["improvement"]);
}

#[test]
fn a_valid_proof_of_another_claim_is_not_about_the_source() {
    let scratch = scratch();
    let nothing = || Proof::Termination(Termination::default());
    for (name, claim, proof) in [
        ("quote.trs", Claim::Confluence, Proof::Orthogonal),
        ("retry.ari", Claim::RelativeTermination(0), nothing()),
        ("shuffled-queue.trs", Claim::RelativeTermination(0), nothing()),
        ("quote.trs", Claim::Evaluation(Question::Termination), nothing()),
    ] {
        let problem = parse(&text(name)).problem;
        scratch.write("a.cert", Certificate { problem, claim, proof }.encode());
        scratch.run(&["verify", "a.cert"]).expect(0, &["proved"]);
        scratch.run(&["verify", "a.cert", "--source", name]).expect(1, &["[source]", "claims"]);
    }
    let (problem, claim) = (parse(&text("let-pairs.trs")).problem, Claim::TypedConfluence);
    scratch.write("a.cert", Certificate { problem, claim, proof: Proof::Orthogonal }.encode());
    scratch.write("other.trs", text("let-pairs.trs").replace("tm", "term"));
    scratch.run(&["verify", "a.cert", "--source", "other.trs"]).expect(1, &["the types in"]);
}

#[test]
fn a_run_respects_the_map_and_the_types() {
    let scratch = scratch();
    let outcome = scratch.run(&["run", "lazy-counter.ari", "(rest (count n))"]);
    outcome.expect(0, &["more(next(n), count(next(next(n))))\na normal form, after 3 steps"]);
    let outcome = scratch.run(&["run", "let-pairs.trs", "split(pair(a, b), x. y. pair(y, x))"]);
    outcome.expect(0, &["pair(b, a)\na normal form, after 3 steps"]);
    scratch.run(&["run", "empty-sum.trs", "sum(one, i. one)"]).expect(2, &["has no type"]);
}
