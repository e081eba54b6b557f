//! Faulty calculi and options get a located error, and never a panic.

use critpair_forks::Options;
use critpair_interpreter::{Interpreter, Plan, Program};
use critpair_syntax::{Format, Source, limits};

use super::run;
use crate::harness::{example, on_reader_stack};

const GRAMMAR: &str = "infixr 1 ;\nvariables x y\nintegers k\n\
    syntax e ::= x | k | a | e; e | f(e) | λx. e | ⟨e1, …, en⟩ | e(e)\ncontexts C ::= □ | f(C)\n";

#[test]
fn each_mistake_in_a_calculus_is_named_at_its_place() {
    // `¦` marks the place.
    for (text, message) in [
        ("rules (r) f(e) -> ¦e2", "`e2` is on the right side only"),
        ("rules (r) f(λx. e) -> ¦x", "`x` is not bound here"),
        ("rules (r) f(x) -> λ¦x. a", "`x` is a metavariable of the left side"),
        ("rules (r) λx. λ¦x. e -> a", "`x` is bound here already"),
        ("rules (r) λx. ¦e[x] -> a", "`e` cannot take these arguments"),
        ("rules (r) f(e) -> e[a/¦y]", "expected a variable of the left side"),
        ("rules (r) f(¦C) -> a", "the context `C` is not filled"),
        ("rules (r) C[a]; ¦C[a] -> a", "`C` is on the left twice"),
        ("rules (r) ¦M -> a", "the left side is the metavariable `M`"),
        ("rules (r) ⟨e1, …, ¦e2⟩ -> a", "differ here in more than their index"),
        ("rules (r) ⟨e, ¦…, e⟩ -> a", "the two ends of `…` are the same"),
        ("rules (r) ⟨e1, ¦…⟩ -> a", "`…` needs a term on either side"),
        ("rules (r) ⟨e1, …, en⟩ -> ⟨e1, ¦…, em⟩", "`m` is no integer of the left side"),
        ("rules (r) ⟨e1, …, en⟩ -> ⟨¦k1, …, kn⟩", "no run on the left side has `k1`"),
        ("rules (r) ⟨e1, …, a, ¦…, en⟩ -> a", "each run has its own ends"),
        ("rules (r) f(e) -> a if ¦e > 0", "expected an integer of the left side"),
        ("rules (r) f(e) -> a if e ≠ ¦M", "`M` is not on the left side"),
        ("rules (r) f(x) -> a if x ∉ ¦bvs(x)", "expected a class, or a set of variables"),
        ("rules (r) f(x) -> a if ¦x fresh", "only the variable of a binder can be fresh"),
        ("rules (r) f(e) -> a if e¦", "expected one of = ≠"),
        ("rules (r) f(e) -> a if (¦s) does not match", "no rule is named (s)"),
        ("rules (¦r) f(e) -> a if (r) does not match", "go round in a circle"),
        ("rules (r) f(e) -> ¦9223372036854775808", "does not fit into 64 bits"),
        ("shrink (r) f(e) -> a ¦otherwise", "only a rule of `rules` can ask"),
        ("class P ::= f(¦p)", "`p` is not declared"),
        ("class P ::= e ¦if f(e) ∈ P", "cannot build a term"),
        ("contexts D ::= □ | D¦; D", "this production needs one hole"),
        ("syntax v ::= ¦f(e, e)", "`f` is declared twice"),
        ("class ¦P ::= e if e ∉ P", "denies itself"),
        ("rules (r) f(e) -> a if e ≠ ¦e2", "`e2` is not on the left side"),
        ("rules (r) f(e) -> a if ¦y ∉ fvs(e)", "`y` is on neither side"),
        ("rules (r) f(k) -> a if 0 < k ¦< 5", "a condition has one relation"),
        ("rules (r) λx. e -> f(e)¦[a/x]", "only a metavariable takes brackets"),
        ("integers ¦x", "`x` already names"),
    ] {
        let (before, after) = text.split_once('¦').unwrap();
        let place = format!("a.ters:6:{}: error: ", before.chars().count() + 1);
        run(&format!("{GRAMMAR}{before}{after}"), "").expect(2, &[&place, message]);
    }
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let text = format!("{GRAMMAR}class A ::= a\nclass None ::= f(None)\nrules (r) f(e) -> e");
    let capturing = "syntax t ::= a | f(t) | lam(x. t)\ncontexts C ::= □ | lam(x. C)\nrules (r) f(C[M]) -> M if M ≠ a";
    run(capturing, "").expect(2, &["a.ters:3:13: error: `C` binds variables"]);
    run(&text, "--class B").expect(2, &["no class `B`", "it has e, A, None"]);
    run(&text, "--class None").expect(2, &["the grammar has no term to test"]);
    run(&text, "--class A --term f(a)").expect(2, &["the term is outside --class"]);
    run(&text, "--term f(a").expect(2, &["TERM:1:4: error"]);
    run(&text, "--terms exhaustive --size 999").expect(2, &["up to --size 40"]);
    run(&text, "--tests 0").expect(2, &["--tests"]);
    run(&example("verse.ters"), "--term fail=0").expect(2, &["not in the grammar"]);
    run(&example("append.ters"), "")
        .expect(2, &["a.ters:1:1: error: the file has no `rules` block"]);
    run(&(example("append.ters") + "integers k"), "").expect(2, &["cannot have integers"]);
}

#[test]
fn the_deepest_terms_fit_the_stack_and_deeper_ones_are_refused() {
    for (open, close) in [
        ("f(", ")"),
        ("(f(", "))"),
        ("⟨", "⟩"),
        ("λy. ", ""),
        ("a; ", ""),
        ("a(", ")"),
        ("C[", "]"),
        ("", "(a)"),
    ] {
        let read = |depth: usize| {
            let text = format!(
                "{GRAMMAR}rules (r) C[a] -> {}a{}",
                open.repeat(depth),
                close.repeat(depth)
            );
            on_reader_stack(|| Source::parse(Format::Ters, text.as_bytes()).map(drop))
        };
        read(limits::DEPTH - 2).unwrap();
        assert!(read(50 * limits::DEPTH).unwrap_err().message.contains("nesting"));
    }
}

#[test]
fn matching_that_takes_too_long_discards_the_test() {
    let runs: Vec<String> =
        "abcdefghij".chars().map(|s| format!("{s}x1, …, {s}x{}", s.to_uppercase())).collect();
    let text = format!("{GRAMMAR}rules (r) ⟨{}, k⟩ -> a", runs.join(", "));
    run(&text, &format!("--tests 1 --term ⟨{}a⟩", "a,".repeat(200))).expect(3, &["1 discarded"]);
}

#[test]
fn a_garbled_calculus_gives_a_located_error_or_rules_that_run() {
    let rounds = std::env::var("CRITPAIR_GARBLINGS").map_or(1_500, |n| n.parse().unwrap());
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(rounds), 0);
    let pieces = [
        "(",
        ")",
        "⟨",
        "⟩",
        "…",
        ", …, ",
        ";",
        "|",
        "□",
        "x",
        "v",
        "e",
        "k",
        "n",
        "1",
        "vn",
        "v1",
        "C[",
        "]",
        "λx. ",
        "[v/x]",
        " if ",
        " = ",
        " ≠ ",
        " ∉ ",
        "fvs(",
        " otherwise",
        "\n",
        "",
        " ",
    ];
    for name in ["verse.ters", "exceptions.ters"] {
        let lines: Vec<String> = example(name)
            .lines()
            .filter(|line| !line.trim().starts_with("--"))
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        for _ in 0..rounds {
            let mut text: Vec<char> = lines.join("\n").chars().collect();
            let near = rng.usize(..text.len());
            for _ in 0..rng.usize(1..4) {
                let start = text.len().min(near + rng.usize(..30));
                text.splice(
                    start..text.len().min(start + rng.usize(..3)),
                    rng.choice(pieces).unwrap().chars(),
                );
            }
            let text = String::from_iter(text);
            let outcome =
                std::panic::catch_unwind(|| match Source::parse(Format::Ters, text.as_bytes()) {
                    Err(error) => assert!(error.line <= text.lines().count() + 1),
                    Ok(Source { calculus, .. }) => {
                        let (program, mut options) =
                            (Program::new(&calculus, Plan::new(&calculus)), Options::default());
                        (options.tests, options.fuel) = (200, 15);
                        let system = &mut Interpreter::new(&program);
                        let report = critpair_forks::test(system, &options, |_| ());
                        report.fork.inspect(|fork| assert!(!system.show(fork.term).contains('?')));
                    }
                });
            assert!(outcome.is_ok(), "{text}");
            accepted += usize::from(Source::parse(Format::Ters, text.as_bytes()).is_ok());
        }
    }
    assert!(accepted > 100);
}
