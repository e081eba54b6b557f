//! Terms with named variables, and substitution by renaming, as in a textbook.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{self as certs, Node, Problem};

pub type Name = u64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tree {
    Variable(Name),
    Bind(Name, Box<Tree>),
    Apply(u32, Vec<Tree>),
    Meta(u32, Vec<Tree>),
}
use Tree::{Apply, Bind, Meta, Variable};

/// The parameters and the body for each metavariable.
pub type Substitution = BTreeMap<u32, (Vec<Name>, Tree)>;

/// A name that no term has yet. The small ones are left to `canonical` and to the generators.
pub fn fresh() -> Name {
    thread_local!(static NEXT: Cell<Name> = const { Cell::new(1 << 32) });
    NEXT.replace(NEXT.get() + 1)
}

impl Tree {
    pub fn read(problem: &Problem, term: &certs::Term) -> Self {
        fn read(problem: &Problem, nodes: &mut std::slice::Iter<Node>, depth: Name) -> Tree {
            let node = *nodes.next().unwrap();
            let inside = depth + Name::from(matches!(node, Node::Binder(_)));
            let arguments = (0..problem.arity(node).unwrap()).map(|_| read(problem, nodes, inside));
            let mut arguments: Vec<Tree> = arguments.collect();
            match node {
                Node::Symbol(f) => Apply(f, arguments),
                Node::Meta { index, .. } => Meta(index, arguments),
                Node::Binder(_) => Bind(depth, arguments.remove(0).into()),
                Node::Bound(index) => Variable(depth - 1 - Name::from(index)),
                Node::Hole => unreachable!(),
            }
        }
        read(problem, &mut term.0.iter(), 0)
    }

    /// The term for a certificate, under binders for the names in `scope`.
    pub fn write(&self, scope: &[Name]) -> certs::Term {
        let (node, scope) = match self {
            Variable(x) => (
                Node::Bound(scope.iter().rev().position(|y| y == x).unwrap() as u32),
                scope.to_vec(),
            ),
            Bind(x, _) => (Node::Binder(None), [scope, &[*x]].concat()),
            Apply(f, _) => (Node::Symbol(*f), scope.to_vec()),
            Meta(m, ts) => (Node::Meta { index: *m, arity: ts.len() as u32 }, scope.to_vec()),
        };
        certs::Term(
            [node].into_iter().chain(self.parts().iter().flat_map(|t| t.write(&scope).0)).collect(),
        )
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Variable(_) => &[],
            Bind(_, body) => std::slice::from_ref(body),
            Apply(_, parts) | Meta(_, parts) => parts,
        }
    }

    pub fn with_parts(&self, mut parts: Vec<Self>) -> Self {
        match self {
            Variable(x) => Variable(*x),
            Bind(x, _) => Bind(*x, parts.remove(0).into()),
            Apply(f, _) => Apply(*f, parts),
            Meta(m, _) => Meta(*m, parts),
        }
    }

    pub fn with_part(&self, index: usize, part: Self) -> Self {
        let mut parts = self.parts().to_vec();
        parts[index] = part;
        self.with_parts(parts)
    }

    fn map(&self, image: impl FnMut(&Self) -> Self) -> Self {
        self.with_parts(self.parts().iter().map(image).collect())
    }

    /// Binders do not count.
    pub fn size(&self) -> usize {
        usize::from(!matches!(self, Bind(..))) + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub fn free(&self) -> BTreeSet<Name> {
        let below = self.parts().iter().flat_map(Self::free);
        match self {
            Variable(x) => BTreeSet::from([*x]),
            Bind(x, _) => below.filter(|y| y != x).collect(),
            _ => below.collect(),
        }
    }

    /// The number of arguments of each metavariable.
    pub fn arities(&self) -> BTreeMap<u32, usize> {
        let own = if let Meta(m, parts) = self { Some((*m, parts.len())) } else { None };
        self.parts().iter().flat_map(Self::arities).chain(own).collect()
    }

    /// Replaces free variables. Each binder is renamed on the way, so none captures.
    pub fn assign(&self, images: &BTreeMap<Name, Self>) -> Self {
        match self {
            Variable(x) => images.get(x).unwrap_or(self).clone(),
            Bind(x, body) => {
                let (renamed, mut images) = (fresh(), images.clone());
                images.insert(*x, Variable(renamed));
                Bind(renamed, body.assign(&images).into())
            }
            _ => self.map(|part| part.assign(images)),
        }
    }

    /// The same for all terms that differ only in the names of their bound variables.
    pub fn canonical(&self) -> Self {
        fn rename(tree: &Tree, scope: &[Name]) -> Tree {
            let level = |place: usize| (1 << 16) + place as Name;
            match tree {
                Variable(x) => Variable(scope.iter().rposition(|y| y == x).map_or(*x, level)),
                Bind(x, body) => {
                    Bind(level(scope.len()), rename(body, &[scope, &[*x]].concat()).into())
                }
                _ => tree.map(|part| rename(part, scope)),
            }
        }
        // A free variable may have the name of a level, if this is a part of a canonical term.
        assert!(self.free().iter().all(|x| !(1 << 16..1 << 32).contains(x)));
        rename(self, &[])
    }

    pub fn substitute(&self, sigma: &Substitution) -> Self {
        fn go(tree: &Tree, sigma: &Substitution) -> Tree {
            match tree.map(|part| go(part, sigma)) {
                Meta(m, arguments) if sigma.contains_key(&m) => {
                    let (parameters, body) = &sigma[&m];
                    body.assign(&parameters.iter().copied().zip(arguments).collect())
                }
                other => other,
            }
        }
        go(&self.assign(&BTreeMap::new()), sigma)
    }

    /// The body of a binder, with `name` for its variable.
    pub fn opened(&self, name: Name) -> Self {
        let Bind(x, body) = self else { unreachable!() };
        body.assign(&BTreeMap::from([(*x, Variable(name))]))
    }
}
