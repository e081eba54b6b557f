//! Bad input gets a located message, status 2, and no output.

use critpair_syntax::Format;

use crate::harness::{Scratch, example, example_names};

#[track_caller]
fn refuses(name: &str, content: impl AsRef<[u8]>, parts: &[&str]) {
    let scratch = Scratch::new();
    scratch.write(name, content);
    let outcome = scratch.run(&["check", name]);
    outcome.expect(2, parts);
    assert_eq!(outcome.out, "");
    assert_eq!(scratch.list("."), [name]);
}

fn append(old: &str, new: &str) -> String {
    assert!(example("append.ters").contains(old));
    example("append.ters").replacen(old, new, 1)
}

#[test]
fn faults_in_ters() {
    refuses("a.ters", append("-> ys", "ys"), &["a.ters:9:25: error: expected `->`"]);
    refuses("a.ters", append("-> ys", "=> ys"), &["a.ters:9:25: error", "hint"]);
    refuses("a.ters", append("(x : xs)", "(x : xs"), &["a.ters:10:24: error", "`)`"]);
    refuses(
        "a.ters",
        append("-> ys", "-> zs"),
        &["a.ters:9:28: error: `zs` is on the right", "hint"],
    );
    refuses("a.ters", append("E ++ t", "t ++ t"), &["a.ters:6:", "no hole", "hint"]);
    refuses("a.ters", append("E ++ t", "E ++ E"), &["a.ters:6:", "hole", "hint"]);
    refuses("a.ters", append("(cons)", "(nil)"), &["a.ters:10:", "two rules named (nil)"]);
    refuses("a.ters", append("values", "-- values"), &["a.ters:6:", "error"]);
    let arity = example("inline.ters").replace("add(z, V) ", "add(z) ");
    refuses("a.ters", arity, &["a.ters:7:12: error: `add` takes 2 arguments"]);
}

#[test]
fn faults_with_binders_say_what_is_allowed() {
    let distinct = "a metavariable takes distinct bound variables";
    for (rule, place, allowed) in [
        (
            "lam(x. M[V]) => V",
            "14: error: the left side is not a pattern: `M` takes a term",
            distinct,
        ),
        ("lam(x. M[x @ x]) => M", "16: error: the left side is not a pattern", distinct),
        (
            "lam(x. M[x, x]) => M",
            "17: error: the left side is not a pattern: `M` takes `x` twice",
            distinct,
        ),
        (
            "lam(x. M[x]) => M",
            "21: error: `M` takes 1 argument, but has 0 here",
            "one number of arguments",
        ),
        (
            "M @ lam(x. M[x]) => M",
            "16: error: `M` takes 0 arguments, but has 1",
            "one number of arguments",
        ),
        ("lam(x. M[y]) => M", "14: error: `y` is not bound here", distinct),
        ("lam(x. M[x]) => M[x]", "23: error: `x` is not bound here", "only under its binder `x.`"),
        ("lam(x. M[x]) @ x => M", "20: error: `x` is not bound here", "only under its binder `x.`"),
        (
            "lam(x. M[x]) => M[q]",
            "23: error: `q` is on the right side only",
            "under its binder `q.`",
        ),
        (
            "lam(M) => M",
            "9: error: `lam` binds 1 variable in this argument",
            "write `x.` before it",
        ),
        ("lam(x. M[x]) => M[y. y]", "23: error: `M` cannot bind a variable", "only a symbol binds"),
        ("lam(x. E[x, x]) => M", "12: error: `E` is a context, and has one hole", "as in `E[x]`"),
        ("lam(x. E[x] @ E[x]) => M", "19: error: `E` is on the left twice", "add a prime"),
        (
            "E[lam(x. M[x])] => M",
            "5: error: `E` binds variables",
            "only symbols and bound variables",
        ),
        ("lam(x. x) => lam(x. E[x])", "25: error: `E` is on the right side only", "left side"),
    ] {
        let text = format!("{}(r) {rule}", example("lambda-need.ters"));
        let line = text.lines().count();
        refuses("a.ters", text, &[&format!("a.ters:{line}:{place}"), allowed]);
    }
    let need = |old: &str, new: &str| example("lambda-need.ters").replacen(old, new, 1);
    refuses("a.ters", need("E'[x]", "E'[t]"), &["a.ters:8:", "`E'` binds variables"]);
    refuses(
        "a.ters",
        need("let(E, x. E'[x])", "let(t, x. E'[E])"),
        &["a.ters:8:", "inside another"],
    );
    refuses(
        "a.ters",
        need("x. A)", "x. E[x])"),
        &["a.ters:7:", "a class cannot mention a context"],
    );
    refuses("a.ters", need("x. A)", "x. A[x])"), &["a.ters:7:", "`A` takes no arguments"]);
    refuses(
        "a.ters",
        need("observe t", "contexts F ::= □ | E @ t\nobserve t"),
        &["a.ters:11:", "another grammar"],
    );
    refuses(
        "a.ters",
        need("termination", "values"),
        &["a.ters:11:9:", "`shapes` or `termination`"],
    );
    let scratch = Scratch::with_examples(&["lambda-cbv.ters"]);
    scratch
        .run(&["run", "lambda-cbv.ters", "lam(y. x)"])
        .expect(2, &["TERM:1:8: error: `x` is not bound"]);
}

#[test]
fn faults_in_the_competition_formats() {
    refuses(
        "a.ari",
        "(format TRS)\n(fun f 1)\n(rule (f x x) x)",
        &["a.ari:3:8: error: `f` takes 1"],
    );
    refuses("a.ari", "(format TRS)\n(fun f 1)\n(rule (f x) x", &["a.ari:3:", "error"]);
    refuses("a.ari", "(format TRS)\n(fun |f 1)", &["a.ari:2:6: error"]);
    refuses("a.ari", "(format TRS)\n(rule (g x) x)", &["a.ari:2:8: error", "(fun g 1)"]);
    refuses("a.ari", "(format TRS)\n(rule x x)", &["a.ari:2:7: error: the left side is the"]);
    refuses("a.trs", "(VAR x)\n(RULES f(x) -> f(x, x))", &["a.trs:2:16: error: `f` takes 1"]);
    refuses(
        "a.ari",
        "(format TRS)(fun a 0)\n(rule a a :guard a)",
        &["a.ari:2:11: error", "no option"],
    );
    refuses("a.trs", "(VAR x)\n(RULES f(x) -> )", &["a.trs:2:16: error"]);
}

#[test]
fn files_without_a_system() {
    for name in ["a.ters", "a.ari", "a.trs"] {
        refuses(name, "", &[&format!("{name}:1:1: error: the file is empty"), "hint"]);
        refuses(
            name,
            b"\x7fELF\x02\x01\0\0\xff",
            &[&format!("{name}:1:1: error: this is a binary")],
        );
    }
    refuses("a.ters", "-- nothing yet\n", &["a.ters:1:1: error", "hint"]);
    refuses("a.txt", example("append.ters"), &["a.txt:1:1: error", ".ters, .ari or .trs"]);
    Scratch::new().run(&["check", "none.ters"]).expect(2, &["none.ters: error: cannot read"]);
}

#[test]
fn input_past_a_limit() {
    let nested = |depth: usize| format!("{}a{}", "f(".repeat(depth), ")".repeat(depth));
    refuses("a.trs", format!("(RULES {} -> a)", nested(500_000)), &["a.trs:1:", "limit is 2000"]);
    let ters =
        |term: &str| format!("syntax t ::= a | f(t) | t + t\ninfixl 1 +\nrules\n(r) {term} -> a");
    for term in [nested(500_000), "(".repeat(500_000), "a + ".repeat(500_000) + "a"] {
        refuses("a.ters", ters(&term), &["a.ters:4:", "limit"]);
    }
    let ari = format!("(format TRS)(fun f 1)(rule {}", "(f ".repeat(500_000));
    refuses("a.ari", ari, &["a.ari:1:", "limit is 2000"]);
    refuses("a.ari", vec![b' '; 17 << 20], &["limit of 16 MiB"]);

    let scratch = Scratch::new();
    scratch.write("deep.trs", format!("(RULES {} -> a)", nested(1_990)));
    scratch.run(&["check", "deep.trs"]).expect(0, &["proved"]);
}

#[test]
fn a_cut_off_certificate_is_rejected() {
    let scratch = Scratch::with_examples(&["append.ters"]);
    scratch.run(&["check", "append.ters"]);
    let whole = scratch.read("critpair-out/append.assoc.improvement.cert");
    for length in [0, 5, 60, whole.len() - 1] {
        scratch.write("cut.cert", &whole[..length]);
        let message = format!("cut.cert: rejected: [format] the file is cut off at byte {length}");
        for command in [&["verify"][..], &["show"], &["show", "--json"]] {
            let outcome = scratch.run(&[command, &["cut.cert"]].concat());
            outcome.expect(1, &[&message, "hint"]);
            assert_eq!(outcome.out, "");
        }
    }
    scratch.run(&["verify", "append.ters"]).expect(1, &["not a certificate"]);
}

#[test]
fn a_misspelt_constant_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("a.ters", "syntax t ::= true | false | not(t)\nrules\n  (r) not(ture) -> false");
    scratch.run(&["check", "a.ters"]).expect(0, &["a.ters:3:11: warning", "did you mean `true`?"]);
}

#[test]
fn an_empty_class_and_a_context_in_a_rule_get_warnings() {
    let scratch = Scratch::new();
    scratch.write(
        "a.ters",
        "syntax t ::= a | f(t)\nvalues V ::= f(V)\ncontexts E ::= □\nrefinement\n(r) f(E) => f(E)",
    );
    let warnings =
        ["a.ters:2:8: warning: no term is in `V`", "a.ters:5:7: warning: `E` matches any"];
    scratch.run(&["check", "a.ters"]).expect(0, &warnings);
}

#[test]
fn a_garbled_source_gives_a_located_error_or_a_problem_that_the_kernel_can_read() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    let pieces =
        ["(", ")", "|", ",", "\n", "□", "E", "V", "t", "->", "\"", "x.", "[", "é", "\u{301}"];
    for name in example_names() {
        let format = Format::of_path(name.as_ref()).unwrap();
        for _ in 0..600 {
            let mut bytes = example(&name).into_bytes();
            for _ in 0..rng.usize(1..3) {
                let start = rng.usize(..bytes.len());
                let end = bytes.len().min(start + rng.usize(..4));
                bytes.splice(start..end, rng.choice(pieces).unwrap().bytes());
            }
            let text = String::from_utf8_lossy(&bytes);
            match critpair_syntax::parse(format, &bytes) {
                Err(error) => assert!(error.line <= text.lines().count() + 1, "{error}\n{text}"),
                Ok(document) => {
                    let deadline = std::time::Instant::now() + std::time::Duration::from_millis(5);
                    let Some(&claim) = document.claims.first() else { continue };
                    let outcome = critpair_prover::decide(&document.problem, claim, Some(deadline));
                    let reason = outcome.err().map(|unknown| unknown.reason).unwrap_or_default();
                    assert!(
                        !reason.contains("kernel") && !reason.contains("internal"),
                        "{reason}\n{text}"
                    );
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 500);
}
