//! Small random systems, as source text.

use std::time::{Duration, Instant};

use critpair_certs::Certificate;
use fastrand::Rng;

use crate::harness::parse;

fn pick<'a>(rng: &mut Rng, options: &[&'a str]) -> &'a str {
    options[rng.usize(..options.len())]
}

fn some(rng: &mut Rng, options: &[&str], percent: u8) -> String {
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
fn sides(rng: &mut Rng, metas: &[&str]) -> [String; 2] {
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

/// The metavariables that a random left side has got so far, with their numbers of arguments.
pub type Metas = Vec<(String, usize)>;

/// A term over a, b, f, h, lam and let, under the binders of `scope`. On the `left`, it is a pattern
/// that may add to the `metas`; otherwise it applies those to any terms.
pub fn binding_term(
    rng: &mut Rng,
    depth: usize,
    scope: &[&str],
    metas: &mut Metas,
    left: bool,
) -> String {
    let inside =
        [scope, &[["x", "y", "z"][scope.len() % 3]][..usize::from(scope.len() < 3)]].concat();
    let mut part = |rng: &mut Rng, scope: &[&str]| binding_term(rng, depth - 1, scope, metas, left);
    match rng.u8(..12) {
        3..5 if depth > 0 => format!("f({})", part(rng, scope)),
        5..8 if depth > 0 => format!("h({}, {})", part(rng, scope), part(rng, scope)),
        8..10 if depth > 0 => format!("lam({}. {})", inside[inside.len() - 1], part(rng, &inside)),
        10..12 if depth > 0 => {
            format!(
                "let({}, {}. {})",
                part(rng, scope),
                inside[inside.len() - 1],
                part(rng, &inside)
            )
        }
        _ if rng.u8(..10) < 7 && (left || !metas.is_empty()) => {
            let mut variables = scope.to_vec();
            rng.shuffle(&mut variables);
            let known =
                rng.choice(metas.iter()).filter(|(_, arity)| !left || *arity <= scope.len());
            let (name, arity) =
                known.filter(|_| !left || rng.u8(..10) == 0).cloned().unwrap_or_else(|| {
                    let arity =
                        if rng.u8(..4) == 0 { rng.usize(..=scope.len()) } else { scope.len() };
                    metas.push((
                        format!("{}{}", pick(rng, &["M", "M", "M", "V", "P"]), metas.len()),
                        arity,
                    ));
                    metas[metas.len() - 1].clone()
                });
            let argument = |place: usize| match left {
                true => variables[place].into(),
                false => binding_term(
                    rng,
                    depth.saturating_sub(1),
                    scope,
                    &mut metas.iter().filter(|m| depth > 0 || m.1 == 0).cloned().collect(),
                    false,
                ),
            };
            let arguments: Vec<String> = (0..arity).map(argument).collect();
            if arity == 0 { name } else { format!("{name}[{}]", arguments.join(", ")) }
        }
        _ if !scope.is_empty() && rng.u8(..4) > 0 => pick(rng, scope).into(),
        _ => pick(rng, &["a", "b"]).into(),
    }
}

fn binding_sides(rng: &mut Rng) -> [String; 2] {
    loop {
        let mut metas = Metas::new();
        let left = binding_term(rng, 2, &[], &mut metas, true);
        if left.contains('(') {
            let depth = rng.usize(..3);
            return [left, binding_term(rng, depth, &[], &mut metas, false)];
        }
    }
}

pub const BINDING_SYNTAX: &str =
    "syntax t ::= var | a | b | f(t) | h(t, t) | lam(x. t) | let(t, y. t)";

/// Rules of the usual calculi, of which a random choice is seldom a sensible one.
const FAMILIAR: [[&str; 2]; 18] = [
    ["h(lam(x. M[x]), V)", "M[V]"],
    ["h(lam(x. M[x]), N)", "M[N]"],
    ["h(lam(x. M[x]), N)", "let(N, x. M[x])"],
    ["let(V, x. M[x])", "M[V]"],
    ["let(P, x. M[x])", "M[P]"],
    ["let(V, x. E[x])", "let(V, x. E[V])"],
    ["let(M, x. E[x])", "E[M]"],
    ["let(M, x. N)", "N"],
    ["let(M, x. x)", "M"],
    ["let(let(L, y. M[y]), x. N[x])", "let(L, y. let(M[y], x. N[x]))"],
    ["let(let(L, y. P[y]), x. E[x])", "let(L, y. let(P[y], x. E[x]))"],
    ["h(let(L, x. M[x]), N)", "let(L, x. h(M[x], N))"],
    ["lam(x. h(V, x))", "V"],
    ["f(V)", "h(V, V)"],
    ["f(M)", "M"],
    ["h(V, M)", "M"],
    ["f(K[b])", "K[a]"],
    ["let(K[f(V)], x. M[x])", "M[V]"],
];

/// A language with binders, and often with filled contexts and evaluation under binders.
pub fn calculus(rng: &mut Rng) -> String {
    let values = some(rng, &["var", "var", "a", "b", "h(V, V)", "let(t, x. V)", "f(t)"], 25);
    let class = some(rng, &["var", "a", "lam(x. t)", "lam(x. P)", "let(t, x. P)", "f(V)"], 35);
    let frames = [
        "h(E, t)",
        "h(E, t)",
        "h(V, E)",
        "f(E)",
        "let(E, x. t)",
        "let(t, x. E)",
        "let(E, x. E[x])",
    ];
    let frames = some(rng, &frames, 35) + &some(rng, &["lam(x. E)", "h(K[b], E)"], 8);
    let others = some(rng, &["h(K, t)", "h(V, K)", "f(K)", "let(K, x. t)"], 45);
    let rule = |rng: &mut Rng| match rng.u8(..4) {
        0 => binding_sides(rng),
        _ => rng.choice(FAMILIAR).unwrap().map(String::from),
    };
    let rules: Vec<[String; 2]> = (0..rng.usize(2..5)).map(|_| rule(rng)).collect();
    let [left, right] = match rng.u8(..4) {
        0 => rules[0].clone(),
        1 => rules[0].clone().map(|side| side.replace(['V', 'P'], "Q")),
        _ => rule(rng),
    };
    let rules: String =
        (0..).zip(&rules).map(|(n, [l, r])| format!(" (e{n}) {l} -> {r}\n")).collect();
    format!(
        "{BINDING_SYNTAX}\nvalues V ::= lam(x. t){values}\nclass P ::= b{class}\n\
         contexts E ::= □{frames}\ncontexts K ::= □{others}\nobserve {}\n\
         evaluation\n{rules}refinement\n (r) {left} => {right}\n",
        pick(rng, &["shapes", "shapes", "termination"])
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
    let mut rng = Rng::with_seed(seed);
    let decide = |_| {
        let text = system(&mut rng);
        let (document, deadline) = (parse(&text), Instant::now() + Duration::from_millis(40));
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
