//! The holes of one test, and the shapes that they have been given.

use std::ops;

use critpair_certs::haskell::{Number, Program, Range, Type};

use super::Chooser;
use super::menu::Menu;

/// Ends a test whose arguments keep growing, as those of a type without finite values do.
const MOST_HOLES: usize = 4000;

/// One layer of a term. Variables are counted from the outermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Undefined,
    Literal(i64),
    /// The parts are the fields.
    Construct(u32),
    /// The part is the body.
    Lambda,
    /// A variable, applied to the parts.
    Use {
        variable: u32,
        arguments: u32,
    },
    /// Applies a variable to the first part. The second sees the result as a further variable.
    Bind {
        variable: u32,
    },
    /// Evaluates a variable, and has a branch for each constructor or literal that it has met.
    Examine {
        variable: u32,
    },
}

/// What a hole without a parent stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Variable(u32),
    /// The result of a symbol that has no definition.
    Unknown(u32),
    /// The argument for a function in the results, by the order in which those are met.
    Probe(u32),
}

#[derive(Clone)]
pub struct Hole {
    pub of: u32,
    pub range: Range,
    /// The number of variables that it sees.
    pub width: u32,
    /// Where their types start.
    scope: u32,
    /// A bit for each of them that is evaluated already.
    pub examined: u64,
    /// The number of constructors of its own type that lie directly above it.
    pub depth: u32,
    pub shape: Option<Shape>,
    pub parts: ops::Range<u32>,
    /// The newest of its branches.
    last_branch: Option<u32>,
    /// If it is a branch: the position or literal that leads to it, and the branch before it.
    key: i64,
    sibling: Option<u32>,
}

impl Hole {
    pub fn is_total(&self) -> bool {
        self.range == Range::Total
    }

    /// A hole without a shape, directly below this one.
    fn part(&self, of: u32) -> Self {
        let range = if self.is_total() { Range::Total } else { Range::Any };
        let depth = if of == self.of { self.depth + 1 } else { 0 };
        Self { of, range, depth, shape: None, parts: 0..0, last_branch: None, ..*self }
    }
}

/// The part of a sketch that a test changes.
#[derive(Clone, Default)]
pub struct Holes {
    all: Vec<Hole>,
    roots: Vec<(Root, u32)>,
    scopes: Vec<u32>,
}

pub struct Sketch<'a> {
    pub program: &'a Program,
    pub menu: Menu<'a>,
    pub chooser: Chooser,
    pub holes: Holes,
}

impl ops::Index<u32> for Sketch<'_> {
    type Output = Hole;

    fn index(&self, hole: u32) -> &Hole {
        &self.holes.all[hole as usize]
    }
}

impl<'a> Sketch<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, menu: Menu::new(program), chooser: Chooser::First, holes: Holes::default() }
    }

    pub fn clear(&mut self) {
        self.holes.all.clear();
        self.holes.roots.clear();
        self.holes.scopes.clear();
    }

    /// The hole for `root`, which is made if there is none at this type.
    pub fn root(&mut self, root: Root, scope: &[u32], of: u32, range: Range) -> u32 {
        let mut roots = self.holes.roots.iter();
        if let Some(&(_, hole)) = roots.find(|known| known.0 == root && self[known.1].of == of) {
            return hole;
        }
        let hole = self.add(Hole {
            of,
            range,
            width: scope.len() as u32,
            scope: self.holes.scopes.len() as u32,
            examined: 0,
            depth: 0,
            shape: None,
            parts: 0..0,
            last_branch: None,
            key: 0,
            sibling: None,
        });
        self.holes.scopes.extend(scope);
        self.holes.roots.push((root, hole));
        hole
    }

    /// The types of the variables that a hole sees.
    pub fn scope(&self, hole: u32) -> &[u32] {
        &self.holes.scopes[self[hole].scope as usize..][..self[hole].width as usize]
    }

    /// A hole's shape, which is chosen now if it has none. Fails if it can have none.
    pub fn refine(&mut self, index: u32) -> Option<Shape> {
        let hole = &self.holes.all[index as usize];
        if hole.shape.is_some() {
            return hole.shape;
        }
        if self.holes.all.len() > MOST_HOLES {
            return None;
        }
        let scope = &self.holes.scopes[hole.scope as usize..][..hole.width as usize];
        let offers = self.menu.offers(index, hole, scope);
        let shape = self.chooser.choose(self.program, hole, offers)?;
        self.give(index, shape);
        Some(shape)
    }

    /// Gives a hole a shape, with new holes as its parts.
    pub fn give(&mut self, index: u32, shape: Shape) {
        let (program, hole) = (self.program, self[index].clone());
        let arrow = |of: u32| match program.types[of as usize] {
            Type::Function(from, to) => (from, to),
            _ => (of, of),
        };
        let start = self.holes.all.len() as u32;
        match shape {
            Shape::Undefined | Shape::Literal(_) | Shape::Examine { .. } => {}
            Shape::Construct(constructor) => {
                let fields = &program.symbols[constructor as usize].parameters;
                self.holes.all.extend(fields.iter().map(|&field| hole.part(field)));
            }
            Shape::Lambda => {
                let (from, to) = arrow(hole.of);
                self.add_wider(hole.part(to), &[from]);
            }
            Shape::Use { variable, arguments } => {
                let mut of = self.scope(index)[variable as usize];
                for _ in 0..arguments {
                    self.add(hole.part(arrow(of).0));
                    of = arrow(of).1;
                }
            }
            Shape::Bind { variable } => {
                let (from, to) = arrow(self.scope(index)[variable as usize]);
                self.add(hole.part(from));
                self.add_wider(hole.part(hole.of), &[to]);
            }
        }
        let parts = start..self.holes.all.len() as u32;
        self.holes.all[index as usize] =
            Hole { shape: Some(shape), parts, last_branch: None, ..hole };
    }

    /// The branch that a hole takes when its variable has the constructor or the literal `key`.
    pub fn branch(&mut self, index: u32, variable: u32, key: i64) -> Option<u32> {
        let program = self.program;
        let (key, fields) = match &program.types[self.scope(index)[variable as usize] as usize] {
            Type::Data { constructors, .. } => {
                (key, &program.symbols[*constructors.get(key as usize)? as usize].parameters[..])
            }
            Type::Opaque(_) if self.menu.parametric => (0, &[][..]),
            _ => (key, &[][..]),
        };
        if let Some((_, branch)) = self.branches(index).find(|branch| branch.0 == key) {
            return Some(branch);
        }
        if self.holes.all.len() > MOST_HOLES {
            return None;
        }
        let hole = &self[index];
        let examined = hole.examined | 1 << variable;
        let (depth, sibling) = (hole.depth, hole.last_branch);
        let branch = Hole { examined, depth, key, sibling, ..hole.part(hole.of) };
        let branch = self.add_wider(branch, fields);
        self.holes.all[index as usize].last_branch = Some(branch);
        Some(branch)
    }

    /// The keys and holes of the branches that were taken, the newest first.
    pub fn branches(&self, hole: u32) -> impl Iterator<Item = (i64, u32)> {
        std::iter::successors(self[hole].last_branch, |&branch| self[branch].sibling)
            .map(|branch| (self[branch].key, branch))
    }

    /// The holes that have a shape and lie at or below `starts`, from the top down.
    pub fn shaped(&self, starts: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let is_shaped = |hole: &u32| self[*hole].shape.is_some();
        let mut found: Vec<_> = starts.into_iter().filter(is_shaped).collect();
        let mut next = 0;
        while let Some(&hole) = found.get(next) {
            let branches = self.branches(hole).map(|branch| branch.1);
            found.extend(self[hole].parts.clone().chain(branches).filter(is_shaped));
            next += 1;
        }
        found
    }

    pub fn is_character(&self, hole: u32) -> bool {
        self.program.types[self[hole].of as usize] == Type::Number(Number::Char)
    }

    pub fn roots(&self) -> impl Iterator<Item = u32> {
        self.holes.roots.iter().map(|root| root.1)
    }

    /// Takes a hole's shape away.
    pub fn erase(&mut self, hole: u32) {
        let hole = &mut self.holes.all[hole as usize];
        (hole.shape, hole.parts, hole.last_branch) = (None, 0..0, None);
    }

    /// Gives a hole the shape and parts of one below it that has the same type and variables.
    pub fn hoist(&mut self, hole: u32, from: u32) {
        let from = self[from].clone();
        let hole = &mut self.holes.all[hole as usize];
        (hole.shape, hole.parts, hole.last_branch) = (from.shape, from.parts, from.last_branch);
    }

    fn add(&mut self, hole: Hole) -> u32 {
        self.holes.all.push(hole);
        self.holes.all.len() as u32 - 1
    }

    /// Adds a hole that sees further variables.
    fn add_wider(&mut self, mut hole: Hole, variables: &[u32]) -> u32 {
        if !variables.is_empty() {
            let scopes = &mut self.holes.scopes;
            let start = hole.scope as usize;
            hole.scope = scopes.len() as u32;
            scopes.extend_from_within(start..start + hole.width as usize);
            scopes.extend(variables);
            hole.width += variables.len() as u32;
        }
        self.add(hole)
    }
}
