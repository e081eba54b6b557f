//! Families of small random rewrite systems, each of which leans on some criteria of confluence.

use fastrand::Rng;

use crate::random_calculi::{Metas, binding_term};
use crate::random_systems::{pick, sides, term};

fn cops(sections: &str, rules: &[String]) -> String {
    let signature = "(SIG (a 0) (b 0) (c 0) (f 1) (g 1) (h 2))";
    format!("(VAR x y z) {signature} {sections} (RULES {})", rules.join("\n"))
}

fn rules(rng: &mut Rng, count: std::ops::Range<usize>) -> Vec<String> {
    (0..rng.usize(count)).map(|_| sides(rng, &["x", "y"]).join(" -> ")).collect()
}

/// h commutes, and may associate.
pub fn commutative(rng: &mut Rng) -> String {
    let mut rules = rules(rng, 0..2);
    let (left, metas) = [("h(a, x)", &["x"][..]), ("h(f(x), y)", &["x", "y"])][rng.usize(..2)];
    let right =
        if rng.bool() { term(rng, 2, metas) } else { ["x", "f(h(y, x))"][metas.len() - 1].into() };
    rules.extend([format!("{left} -> {right}"), "h(x, y) -> h(y, x)".into()]);
    rules.extend(rng.bool().then(|| "h(h(x, y), z) -> h(x, h(y, z))".into()));
    cops("", &rules)
}

/// Left-linear and not terminating, with rules that tend to join the others' pairs.
pub fn nearly_confluent(rng: &mut Rng) -> String {
    let kinds = [
        ["a -> b", "a -> f(a)", "a -> h(a, a)", "a -> h(a, h(a, a))"],
        ["f(x) -> x", "f(x) -> h(x, x)", "f(x) -> g(f(x))", "f(a) -> a"],
        ["h(x, a) -> x", "h(x, y) -> x", "h(a, a) -> b", "h(x, y) -> h(y, x)"],
        ["g(a) -> a", "g(x) -> h(x, x)", "g(f(x)) -> f(g(x))", "g(a) -> g(g(a))"],
    ];
    let mut chosen: Vec<String> = kinds.iter().map(|kind| pick(rng, kind).into()).collect();
    chosen.extend(rules(rng, 0..2));
    cops("", &chosen)
}

/// One rule does at once what others do in turn, and a copying rule rules out strongly closed pairs.
pub fn simultaneous(rng: &mut Rng) -> String {
    let mut rules = rules(rng, 0..2);
    let end = pick(rng, &["h(b, b)", "h(b, b)", "h(b, a)", "g(b)"]);
    rules.extend(["h(a, a)", "h(a, b)", "h(b, a)"].map(|left| format!("{left} -> {end}")));
    rules.extend(["a -> b", "f(x) -> h(g(x), g(x))", "c -> c"].map(String::from));
    cops("", &rules)
}

/// Each side of a fork has infinitely many reducts, and no part that stays.
pub fn growing(rng: &mut Rng) -> String {
    let mut rules = vec!["a -> f(c)".to_string(), format!("a -> g({})", term(rng, 1, &[]))];
    for (from, to) in [("f", "g"), ("g", "f")] {
        rules.push(format!(
            "{from}(x) -> {to}({})",
            pick(rng, &["h(x, b)", "h(b, x)", "h(x, x)", "f(x)"])
        ));
    }
    cops("", &rules)
}

pub fn context_sensitive(rng: &mut Rng) -> String {
    let [f, g] = [(); 2].map(|()| pick(rng, &["", "1"]));
    let map =
        format!("(REPLACEMENT-MAP (f {f}) (g {g}) (h {}))", pick(rng, &["", "1", "2", "1, 2"]));
    cops(&map, &rules(rng, 2..5))
}

pub fn second_order(rng: &mut Rng) -> String {
    let mut rules = Vec::new();
    while rules.len() < 2 {
        let mut metas = Metas::new();
        let left = binding_term(rng, 2, &[], &mut metas, true);
        let right = binding_term(rng, 2, &[], &mut metas, false);
        if left.starts_with(char::is_lowercase) {
            rules.push([left, right].map(|side| side.replace(['V', 'P'], "M")));
        }
    }
    // A rule that takes a step in each of two parts at once makes a pair that only a multistep closes.
    if rng.u8(..3) == 0 {
        rules[0] = ["a", "b"].map(String::from);
        rules.push(["lam(x. h(a, h(x, a)))", "lam(x. h(b, h(x, b)))"].map(String::from));
    }
    let rules: String =
        (0..).zip(rules).map(|(n, [l, r])| format!(" (r{n}) {l} -> {r}\n")).collect();
    format!("syntax t ::= var | a | b | f(t) | h(t, t) | lam(x. t) | let(t, x. t)\nrules\n{rules}")
}
