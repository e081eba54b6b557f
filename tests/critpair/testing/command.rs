//! The options and the output of `critpair test`.

use std::process::Command;

use serde_json::json;

use super::{record, rules_used, run};
use crate::harness::{Scratch, example, has_terminal, list, shared_cases};
use crate::prerequisites::skip;

const FORK: &str = "syntax t ::= a | b | c | f(t) | g(t)\nrules\n(ab) f(a) -> b\n(ac) f(x) -> c\n(never) g(g(b)) -> g(g(b))";

#[test]
fn a_first_order_failure_becomes_a_certificate_in_each_format() {
    let scratch = Scratch::with_examples(&["group-axioms.trs"]);
    scratch.write("fork.ters", format!("{FORK}\nshrink\n(s) g(x) -> f(x) if x ≠ a"));
    scratch.write("loops.ari", "(format TRS) (fun a 0) (fun b 0) (fun c 0) (fun d 0) (fun e 0) (rule a b) (rule b c) (rule c b) (rule a d) (rule d e) (rule e d)");
    scratch.write("invents.trs", "(VAR x) (RULES a -> f(x))");
    scratch.write("open.trs", "(VAR x y) (RULES f(x, y) -> x  f(x, y) -> y)");
    for (file, method) in [
        ("group-axioms.trs", "normal-forms"),
        ("fork.ters", "normal-forms"),
        ("loops.ari", "reducts"),
        ("invents.trs", "normal-forms"),
        ("open.trs", "normal-forms"),
    ] {
        let outcome = scratch.run(&["test", file, "--seed", "1", "--json"]);
        assert_eq!((outcome.status, outcome.fields("method")), (1, vec![method.into()]), "{file}");
        let certificate = &outcome.fields("certificate")[0];
        let again = scratch.run(&["verify", certificate, "--source", file, "--json"]);
        assert_eq!((again.status, again.fields("verdict")), (0, vec!["refuted".into()]));
        assert_eq!(again.records()[0]["witness"], outcome.records()[0]["witness"]);
    }
}

#[test]
fn a_large_loop_is_certified_by_an_automaton() {
    let text = "syntax t ::= a | q | o | i | w(t, t, t, t, t)\nrules\n\
        (1) a -> w(o, o, o, o, o)\n(2) a -> q\n(3) q -> q\n(4) o -> i\n(5) i -> o";
    assert_eq!(record(text, "--seed 1 --term a")["method"], "automaton");
}

#[test]
fn check_refutes_by_the_same_search() {
    let scratch = Scratch::new();
    // Neither caps nor automata tell these two loops apart, and only the tester lists reducts.
    scratch.write("a.trs", "(VAR x) (RULES a -> b  f(b, b) -> f(a, b)  f(x, a) -> f(a, b))");
    assert_eq!(scratch.run(&["check", "a.trs", "--json"]).fields("method"), ["reducts"]);
}

#[test]
fn a_failure_with_binders_and_classes_has_a_witness_and_no_certificate() {
    let text = "syntax t ::= a | lam(x. t) | app(t, t)\nclass A ::= a\nrules\n(beta) app(lam(x. M[x]), N) -> M[N]\n(wrong) app(M, A) -> M";
    assert_eq!(record(&text.replace("M, A", "M, a"), "--seed 1")["verdict"], "refuted");
    let found = record(text, "--seed 1");
    let fields =
        ["verdict", "certificate", "claim", "name", "size"].map(|field| found[field].clone());
    assert_eq!(fields, [json!("failed"), json!(null), json!("confluence"), json!("a"), json!(4)]);
    assert_eq!(rules_used(&found), ["beta", "wrong"].into());
    run(text, "--seed 1")
        .expect(1, &["a.ters: confluence: failed", "→ (wrong)", "There is no certificate"]);
}

#[test]
fn the_summary_has_the_seed_the_counts_and_the_idle_rules() {
    let text =
        "syntax t ::= a | b | f(t)\nclass B ::= b\nrules\n(used) f(x) -> x\n(idle) f(f(B)) -> b";
    let outcome = run(&format!("{text}\nclass A ::= a | f(A)"), "--seed 5 --tests 300 --class A");
    outcome.expect(
        0,
        &[
            "passed",
            "seed 5,",
            "300 tests in",
            "a second: 300 passed, 0 failed, 0 discarded",
            "(idle) ",
        ],
    );
    assert_eq!(outcome.err, "a.ters: warning: 1 rule never fired: (idle)\n");
    let found = record(text, "--tests 300");
    assert!(
        found["fired"]["idle"].as_u64().unwrap() > 0
            && found["tests_per_second"].as_f64().unwrap() > 0.0
    );
    assert_eq!(
        record(text, &format!("--tests 300 --seed {}", found["seed"]))["fired"],
        found["fired"]
    );
}

#[test]
fn jobs_change_nothing_but_the_times() {
    for options in ["", "--terms random --property 2", "--keep-going --tests 9000 --shrink local"] {
        let [one, many] = [1, 5].map(|jobs| {
            let mut found = record(
                &example("verse.ters"),
                &format!("--seed 7 --jobs {jobs} --timeout 600 {options}"),
            );
            found.as_object_mut().unwrap().retain(|field, _| !field.contains("second"));
            found
        });
        assert_eq!(one["verdict"], "failed");
        assert_eq!(one, many);
    }
}

#[test]
fn each_property_finds_the_fork() {
    for property in ["all-normal-forms", "two-random", "random-fork", "trace", "one-step"] {
        let found = record(FORK, &format!("--seed 1 --property {property}"));
        assert_eq!([&found["property"], &found["witness"]["term"]], [property, "f(a)"]);
    }
}

#[test]
fn a_run_in_which_nothing_ends_has_not_passed() {
    let endless = "syntax t ::= a | s(t)\nrules (grow) a -> s(a)";
    run(endless, "--tests 20 --free-variables 0")
        .expect(3, &["unknown", "every test was discarded", "20 discarded"]);
    let wide = "syntax t ::= a | ⟨t, …, t⟩\nrules (r) ⟨t1, …, tn⟩ -> ⟨t1, …, tn, t1, …, tn, a⟩";
    assert!(record(wide, "--tests 50 --seed 1")["discarded"].as_u64().unwrap() > 20);
}

#[test]
fn a_class_or_an_exclusion_gets_past_a_known_failure() {
    let text =
        format!("{FORK}\n(other) g(g(g(x))) -> a\nclass G ::= a | b | g(G)\nclass Known ::= f(t)");
    assert_eq!(record(&text, "--seed 1")["witness"]["term"], "f(a)");
    for options in ["--class G", "--exclude Known"] {
        assert!(rules_used(&record(&text, &format!("--seed 1 {options}"))).contains("other"));
    }
    let next = record(&example("verse.ters"), "--seed 3 --exclude known --timeout 600");
    assert!(next["size"].as_u64().unwrap() > 7, "{next}");
}

#[test]
fn the_users_shrink_rules_reach_what_subterms_cannot() {
    let text = "syntax t ::= a | b | big(t, t, t) | small(t) | f(t)\nrules\n\
        (1) f(big(f(x), f(y), f(z))) -> a\n(2) f(small(small(x))) -> a\n(3) f(big(x, y, z)) -> b\n(4) f(small(x)) -> b";
    let shrunk = |text: &str| {
        record(text, "--seed 1 --term f(big(f(b),f(b),f(b)))")["witness"]["term"].clone()
    };
    assert_eq!(shrunk(text), "f(big(f(a), f(a), f(a)))");
    assert_eq!(
        shrunk(&format!("{text}\nshrink\n(s) big(x, y, z) -> small(small(x))")),
        "f(small(small(a)))"
    );
    assert_eq!(shrunk(&format!("{text}\nshrink\n(grow) a -> f(a)")), "f(big(f(a), f(a), f(a)))");
}

#[test]
fn the_graph_is_drawn_with_names_as_text() {
    let scratch = Scratch::new();
    let text = "syntax t ::= a | \"\\\"]; x -> y [\" | \"\\\\N &lt;\"\nrules\n(<b>) a -> \"\\\"]; x -> y [\"\n(2) a -> \"\\\\N &lt;\"";
    scratch.write("a.ters", text);
    scratch
        .run(&["test", "a.ters", "--dot", "a.ters"])
        .expect(2, &["this exists, and is no graph"]);
    assert_eq!(scratch.read("a.ters"), text.as_bytes());
    scratch.write("fine.ters", example("exceptions.ters"));
    scratch.run(&["test", "fine.ters", "--tests", "99", "--dot", "a.dot"]).expect(0, &[]);
    assert!(String::from_utf8(scratch.read("a.dot")).unwrap().contains("n0 -> n1"));
    scratch.run(&["test", "a.ters", "--dot", "a.dot"]).expect(1, &[]);

    let Ok(drawn) = Command::new("dot").arg("-Tsvg").arg(scratch.path("a.dot")).output() else {
        return skip("Graphviz");
    };
    let picture = String::from_utf8(drawn.stdout).unwrap();
    assert_eq!(
        [r#"class="node""#, r#"class="edge""#].map(|part| picture.matches(part).count()),
        [3, 2]
    );
    assert!(picture.contains("(&lt;b&gt;)") && picture.contains(r"\\N &amp;lt;"), "{picture}");
}

#[test]
fn the_progress_bar_shows_on_a_terminal_only() {
    let scratch = Scratch::with_examples(&["exceptions.ters"]);
    assert_eq!(scratch.run(&["test", "exceptions.ters", "--timeout", "0.5"]).err, "");
    if has_terminal() {
        let shown = scratch.on_terminal("", "test exceptions.ters --timeout 1");
        shown.expect(0, &[" discarded, seed "]);
    }
}

#[test]
fn run_and_check_take_a_calculus_too() {
    let scratch = Scratch::with_examples(&["verse.ters"]);
    let outcome = scratch.run(&["run", "verse.ters", "(λx. add⟨x, 1⟩)(2)"]);
    outcome
        .expect(0, &["→ (APP-LAM)    ∃x. x = 2; add⟨x, 1⟩\n", "→ (APP-ADD)    3\na normal form"]);
    scratch.run(&["run", "verse.ters", "x = y"]).expect(0, &["y = x\na loop, after 1 step"]);
    scratch
        .run(&["check", "verse.ters"])
        .expect(3, &["unknown", "`critpair test` tests such rules"]);
}

#[test]
fn no_confluent_system_of_the_competition_fails() {
    let Some(folder) = shared_cases("confluence") else { return };
    let (answers, scratch) =
        (std::fs::read_to_string(folder.join("answers.tsv")).unwrap(), Scratch::new());
    let mut refuted = 0;
    for file in list(&folder).iter().filter(|file| file.ends_with(".ari")) {
        let path = folder.join(file).display().to_string();
        let options = ["--seed", "1", "--tests", "200", "--fuel", "50", "--jobs", "1", "--json"];
        let verdict =
            scratch.run(&[&["test", &path], &options[..]].concat()).fields("verdict").remove(0);
        let is_confluent = answers.contains(&format!("\n{file}\tYES"));
        assert!(
            !is_confluent || verdict == "passed" || verdict == "unknown",
            "{file} is {verdict}"
        );
        assert_ne!(verdict, "failed", "{file}");
        refuted += usize::from(verdict == "refuted");
    }
    assert!(refuted > 50);
}
