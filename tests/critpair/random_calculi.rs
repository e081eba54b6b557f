//! Small random systems with binders, as source text.

use fastrand::Rng;

use crate::random_systems::{pick, some};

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
