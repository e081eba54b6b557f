//! `critpair coco`.

use super::{scratch, text};
use crate::harness::{Outcome, Scratch, example};

#[track_caller]
fn answers(outcome: Outcome, first: &str, status: i32, parts: &[&str]) {
    assert_eq!(outcome.out.lines().next(), Some(first), "{outcome:?}");
    outcome.expect(status, parts);
}

#[test]
fn the_answer_stands_alone_before_the_proof() {
    let scratch = Scratch::with_examples(&["group.ari", "streams.trs"]);
    answers(scratch.run(&["coco", "group.ari"]), "YES", 0, &["are confluent", "critical pair 21"]);
    answers(scratch.run(&["coco", "streams.trs"]), "NO", 1, &["not confluent", "the other way"]);
    assert_eq!(scratch.list("."), ["group.ari", "streams.trs"]);
}

#[test]
fn the_content_gives_the_format() {
    let scratch = Scratch::new();
    let ters = "-- A choice.\nsyntax t ::= a | b | c\nrules\n(1) a -> b\n(2) a -> c";
    let ari = "; A choice.\n(format TRS) (fun a 0) (fun b 0) (fun c 0) (rule a b) (rule a c)";
    for (name, content) in
        [("problem", ari), ("problem.txt", &example("streams.trs")), ("p", ters), ("a.trs", ari)]
    {
        scratch.write(name, content);
        answers(scratch.run(&["coco", name]), "NO", 1, &[]);
    }
    answers(scratch.run(&["coco", "problem", "--out", "out"]), "NO", 1, &["out/problem.conf"]);
    let verified = scratch.run(&["verify", "out/problem.confluence.cert", "--source", "problem"]);
    verified.expect(0, &["This is the problem in problem."]);
}

#[test]
fn termination_can_be_asked() {
    let outcome = scratch().run(&["coco", "retry.ari", "--claim", "termination"]);
    answers(outcome, "NO", 1, &["do not terminate", "A loop of"]);
}

#[test]
fn other_kinds_of_problem_are_named() {
    let scratch = Scratch::new();
    let rules = "(fun a 0) (fun b 0) (rule a b)";
    let ari = [
        ("CTRS oriented", "conditional systems (format CTRS)"),
        ("CSCTRS join", "conditional systems (format CSCTRS)"),
        ("ETRS", "equational"),
        ("LCTRS :smtlib 2.6", "constrained"),
        ("MSTRS", "many-sorted"),
        ("higher-order", "higher-order systems in the ARI format"),
        ("TRS :number 2", "several systems"),
        ("CSTRS :number 2", "several systems"),
        ("TRS :problem infeasibility", "infeasibility"),
        ("TRS :strategy innermost", "options"),
    ];
    let cops = [
        ("(CONDITIONTYPE ORIENTED) (RULES a -> b | a == b)", "conditional"),
        ("(REPLACEMENT-MAP) (RULES a -> b | a == b)", "conditional"),
        ("(PROBLEM COMMUTATION) (RULES a -> b) (RULES b -> a)", "several systems"),
        ("(PROBLEM INFEASIBILITY) (RULES a -> b) (CONDITION a == b)", "infeasibility"),
        ("(SIG (a -> s)) (RULES a -> a)", "many-sorted"),
        ("(RULES a -> b) (STRATEGY INNERMOST)", "strategy"),
        ("(RULES a -> b) (THEORY (AC f))", "equational"),
        (&text("shuffled-queue.trs"), "relative rules"),
    ];
    let ari = ari.map(|(format, what)| (format!("(format {format}) {rules}"), what));
    for (content, what) in ari.into_iter().chain(cops.map(|(text, what)| (text.into(), what))) {
        scratch.write("problem", content);
        answers(scratch.run(&["coco", "problem"]), "MAYBE", 3, &[what, "not supported"]);
    }
}

#[test]
fn bad_input_and_no_time_still_get_an_answer() {
    let scratch = Scratch::with_examples(&["group.ari"]);
    scratch.write("a.ari", "(format TRS)\n(rule (f x) x)");
    answers(scratch.run(&["coco", "a.ari"]), "MAYBE", 2, &["a.ari:2:8: error"]);
    answers(scratch.run(&["coco", "none"]), "MAYBE", 2, &["cannot read"]);
    let hurried = scratch.run(&["coco", "group.ari", "--timeout", "1e-9"]);
    answers(hurried, "MAYBE", 3, &["the time ran out"]);
    answers(scratch.run(&["coco", "group.ari", "--timeout", "1e99"]), "YES", 0, &[]);
}
