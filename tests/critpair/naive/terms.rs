//! Terms to try: all small ones, and random ones that hold an instance of a left side.

use critpair_certs::Problem;
use fastrand::Rng;

use super::tree::{Name, Substitution, Tree, Tree::*, fresh};

type Inner<'a> = dyn Fn(&mut Rng, &[Name]) -> Tree + 'a;

/// The terms of exactly this size whose variables are those below `scope`.
fn of_size(problem: &Problem, leaves: &[Tree], scope: Name, size: usize) -> Vec<Tree> {
    let mut found: Vec<Tree> =
        (0..scope).map(Variable).chain(leaves.to_vec()).filter(|_| size == 1).collect();
    for (f, symbol) in (0..).zip(&problem.signature) {
        let mut partial = vec![(1, vec![])];
        for (place, bound) in symbol.binders.iter().enumerate() {
            let (inside, last) = (scope + bound.len() as Name, place + 1 == symbol.binders.len());
            let bind =
                |body: Tree| (scope..inside).rev().fold(body, |body, x| Bind(x, body.into()));
            let extend = |(used, done): &(usize, Vec<Tree>)| -> Vec<_> {
                let sizes =
                    (1..size).filter(|own| used + own == size || !last && used + own < size);
                let parts = sizes.flat_map(|own| of_size(problem, leaves, inside, own));
                parts.map(|t| (used + t.size(), [done.clone(), vec![bind(t)]].concat())).collect()
            };
            partial = partial.iter().flat_map(extend).collect();
        }
        found.extend(partial.into_iter().filter(|p| p.0 == size).map(|p| Apply(f, p.1)));
    }
    found
}

/// The first closed terms in order of size, over the signature and some metavariables.
pub fn smallest(problem: &Problem, metas: u32, count: usize) -> Vec<Tree> {
    let leaves: Vec<Tree> = (0..metas).map(|m| Meta(m, vec![])).collect();
    (1..9).flat_map(|size| of_size(problem, &leaves, 0, size)).take(count).collect()
}

/// A term over the signature and the variables in `scope`. It has `inner` at one place, if that is
/// given, which is then told the scope there.
pub fn random(
    rng: &mut Rng,
    problem: &Problem,
    depth: usize,
    scope: &[Name],
    inner: Option<&Inner>,
) -> Tree {
    if let (0, Some(inner)) = (depth, inner) {
        return inner(rng, scope);
    } else if inner.is_none() && !scope.is_empty() && rng.usize(..depth + 3) < 2 {
        return Variable(*rng.choice(scope).unwrap());
    }
    // At the bottom, only what can end at once: a constant, or a symbol that binds in each argument.
    let ends = |binders: &[Vec<u32>]| binders.iter().all(|bound| !bound.is_empty());
    let symbols = (0..).zip(&problem.signature).filter(|(_, s)| match inner {
        Some(_) => !s.binders.is_empty(),
        None => depth > 0 || ends(&s.binders),
    });
    let (f, symbol) = rng.choice(symbols.collect::<Vec<_>>()).unwrap();
    let chosen = rng.usize(..symbol.binders.len().max(1));
    let argument = |(place, bound): (usize, &Vec<u32>)| {
        let names: Vec<Name> = bound.iter().map(|_| fresh()).collect();
        let inner = inner.filter(|_| place == chosen);
        let depth = if inner.is_some() { depth - 1 } else { rng.usize(..depth.clamp(1, 3)) };
        let body = random(rng, problem, depth, &[scope, &names].concat(), inner);
        names.iter().rev().fold(body, |body, &x| Bind(x, body.into()))
    };
    Apply(f, symbol.binders.iter().enumerate().map(argument).collect())
}

/// Random bodies for the metavariables of `pattern`, whatever their sorts.
pub fn bodies(rng: &mut Rng, problem: &Problem, pattern: &Tree, scope: &[Name]) -> Substitution {
    let body = |(meta, arity): (u32, usize)| {
        let (parameters, depth): (Vec<Name>, _) =
            ((0..arity).map(|_| fresh()).collect(), rng.usize(..3));
        let body = random(rng, problem, depth, &[scope, &parameters].concat(), None);
        (meta, (parameters, body))
    };
    pattern.arities().into_iter().map(body).collect()
}

/// A closed term with an instance of `pattern` in it.
pub fn around(rng: &mut Rng, problem: &Problem, pattern: &Tree) -> Tree {
    let instance =
        |rng: &mut Rng, scope: &[Name]| pattern.substitute(&bodies(rng, problem, pattern, scope));
    let depth = rng.usize(..4);
    random(rng, problem, depth, &[], Some(&instance))
}
