//! Types, with unification. One table holds those of inference and those of the output.

mod notation;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::fault::{Fault, Name, Place};
use crate::limits;
use crate::modules::{TypeId, World, built_in};

/// Types without variables that were made by [`Types::ground`] are equal only if identical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

/// How many generalisations enclose a variable. The monomorphism restriction leaves some at 0.
pub type Level = u32;

#[derive(Clone)]
pub enum Shape {
    Constructor(TypeId),
    Apply(Type, Type),
    /// Not inferred yet.
    Unknown(Level),
    Link(Type),
    /// A quantified variable.
    Rigid(Level, Name),
    Forall(Arc<Scheme>),
    /// It depends on a declaration that could not be read.
    Undecided(Fault),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Constraint {
    pub class: TypeId,
    pub of: Type,
}

pub struct Scheme {
    pub variables: Vec<Type>,
    pub context: Vec<Constraint>,
    pub body: Type,
}

/// Why an operation on types failed.
pub enum Clash {
    Mismatch,
    Polymorphic,
    TooLarge,
    Undecided(Fault),
}

type Outcome<T> = Result<T, Clash>;

pub struct Types {
    shapes: Vec<Shape>,
    applications: FxHashMap<(Type, Type), Type>,
    /// The work done since it was last set to 0.
    pub steps: usize,
    /// Constraints on the variables at level 0.
    pub pending: Vec<(Constraint, Place)>,
}

impl Type {
    pub fn constructor(id: TypeId) -> Self {
        Self(id as u32)
    }
}

impl Scheme {
    pub fn monomorphic(body: Type) -> Arc<Self> {
        Arc::new(Self { variables: Vec::new(), context: Vec::new(), body })
    }
}

impl Clash {
    pub fn at(self, place: Place) -> Fault {
        match self {
            Self::Mismatch => place.invalid("type error"),
            Self::Polymorphic => place.unsupported("this use of a type with an inner `forall`"),
            Self::TooLarge => place.fault(format!(
                "the types here are too large or too many, as with polymorphic recursion: \
                 the limits are {} levels and {} steps",
                limits::TYPE_DEPTH,
                limits::STEPS
            )),
            Self::Undecided(fault) => fault,
        }
    }
}

impl Types {
    pub fn new(world: &World) -> Self {
        let shapes = (0..world.types.len()).map(Shape::Constructor).collect();
        Self { shapes, applications: FxHashMap::default(), steps: 0, pending: Vec::new() }
    }

    pub fn add(&mut self, shape: Shape) -> Type {
        self.shapes.push(shape);
        Type(self.shapes.len() as u32 - 1)
    }

    pub fn set(&mut self, variable: Type, shape: Shape) {
        self.shapes[variable.0 as usize] = shape;
    }

    pub fn rigid(&mut self, name: &Name) -> Type {
        self.add(Shape::Rigid(0, name.clone()))
    }

    pub fn apply(&mut self, head: Type, arguments: impl IntoIterator<Item = Type>) -> Type {
        arguments.into_iter().fold(head, |function, argument| {
            *self.applications.entry((function, argument)).or_insert_with(|| {
                self.shapes.push(Shape::Apply(function, argument));
                Type(self.shapes.len() as u32 - 1)
            })
        })
    }

    pub fn function(&mut self, parameters: &[Type], result: Type) -> Type {
        let arrow = Type::constructor(built_in::ARROW);
        parameters.iter().rfold(result, |result, &parameter| self.apply(arrow, [parameter, result]))
    }

    /// The type that a chain of links ends in.
    pub fn find(&self, mut of: Type) -> Type {
        while let Shape::Link(next) = self.shapes[of.0 as usize] {
            of = next;
        }
        of
    }

    pub fn shape(&self, of: Type) -> &Shape {
        &self.shapes[self.find(of).0 as usize]
    }

    /// The head of an application, and its arguments.
    pub fn spine(&self, mut of: Type) -> (Type, Vec<Type>) {
        let mut arguments = Vec::new();
        while let &Shape::Apply(function, argument) = self.shape(of) {
            arguments.push(argument);
            of = function;
        }
        arguments.reverse();
        (self.find(of), arguments)
    }

    /// The type constructor that is applied, and its arguments.
    pub fn data(&self, of: Type) -> Option<(TypeId, Vec<Type>)> {
        let (head, arguments) = self.spine(of);
        if let &Shape::Constructor(id) = self.shape(head) { Some((id, arguments)) } else { None }
    }

    /// The parameter and result of a function type.
    pub fn arrow(&self, of: Type) -> Option<(Type, Type)> {
        let &Shape::Apply(function, result) = self.shape(of) else { return None };
        let &Shape::Apply(head, parameter) = self.shape(function) else { return None };
        (self.find(head) == Type::constructor(built_in::ARROW)).then_some((parameter, result))
    }

    pub fn forall(&self, of: Type) -> Option<Arc<Scheme>> {
        if let Shape::Forall(scheme) = self.shape(of) { Some(scheme.clone()) } else { None }
    }

    pub fn step(&mut self, depth: usize) -> Outcome<()> {
        self.steps += 1;
        let fits = self.steps <= limits::STEPS && depth <= limits::TYPE_DEPTH;
        if fits { Ok(()) } else { Err(Clash::TooLarge) }
    }

    /// Visits all that is no application, with the number of its arguments.
    pub fn leaves(
        &mut self,
        of: Type,
        visit: &mut impl FnMut(&mut Self, Type, usize) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut open = vec![(of, 0, 0)];
        while let Some((of, arguments, depth)) = open.pop() {
            self.step(depth)?;
            match self.shape(of) {
                &Shape::Apply(function, argument) => {
                    open.extend([(argument, 0, depth + 1), (function, arguments + 1, depth + 1)]);
                    continue;
                }
                Shape::Forall(scheme) => open.push((scheme.body, 0, depth + 1)),
                _ => {}
            }
            visit(self, self.find(of), arguments)?;
        }
        Ok(())
    }

    /// Adds the unknowns at `level` or deeper, from left to right.
    pub fn unknowns(&mut self, of: Type, level: Level, found: &mut Vec<Type>) -> Outcome<()> {
        self.leaves(of, &mut |types, leaf, _| {
            if matches!(*types.shape(leaf), Shape::Unknown(own) if own >= level) {
                types.steps += found.len() / 16;
                found.extend(Some(leaf).filter(|leaf| !found.contains(leaf)));
            }
            Ok(())
        })
    }

    /// To how many arguments `variable` is applied in a type, if it occurs there.
    pub fn occurrence(&mut self, variable: Type, of: Type) -> Outcome<Option<usize>> {
        let mut found = None;
        self.leaves(of, &mut |_, leaf, arguments| {
            found = found.max((leaf == variable).then_some(arguments));
            Ok(())
        })?;
        Ok(found)
    }

    /// Keeps the unknowns of a type from being generalised inside `level`.
    pub fn lower(&mut self, of: Type, level: Level) -> Outcome<()> {
        self.leaves(of, &mut |types, leaf, _| {
            if let Shape::Unknown(own) = &mut types.shapes[leaf.0 as usize] {
                *own = level.min(*own);
            }
            Ok(())
        })
    }

    pub fn unify(&mut self, a: Type, b: Type) -> Outcome<()> {
        self.unify_at(a, b, 0)
    }

    fn unify_at(&mut self, a: Type, b: Type, depth: usize) -> Outcome<()> {
        self.step(depth)?;
        let (a, b) = (self.find(a), self.find(b));
        // Newer unknowns are linked to older ones, which keeps chains short.
        let (a, b) = if a.0 < b.0 { (b, a) } else { (a, b) };
        match (self.shape(a), self.shape(b)) {
            _ if a == b => Ok(()),
            (&Shape::Unknown(level), _) => self.bind(a, level, b),
            (_, &Shape::Unknown(level)) => self.bind(b, level, a),
            (&Shape::Apply(f, x), &Shape::Apply(g, y)) => {
                self.unify_at(f, g, depth + 1)?;
                self.unify_at(x, y, depth + 1)
            }
            (Shape::Undecided(fault), _) | (_, Shape::Undecided(fault)) => {
                Err(Clash::Undecided(fault.clone()))
            }
            (Shape::Forall(_), _) | (_, Shape::Forall(_)) => Err(Clash::Polymorphic),
            _ => Err(Clash::Mismatch),
        }
    }

    fn bind(&mut self, unknown: Type, level: Level, to: Type) -> Outcome<()> {
        self.leaves(to, &mut |types, leaf, _| match &mut types.shapes[leaf.0 as usize] {
            _ if leaf == unknown => Err(Clash::Mismatch),
            Shape::Rigid(own, _) if *own > level => Err(Clash::Mismatch),
            Shape::Forall(_) => Err(Clash::Polymorphic),
            Shape::Unknown(own) => {
                *own = level.min(*own);
                Ok(())
            }
            _ => Ok(()),
        })?;
        self.set(unknown, Shape::Link(to));
        Ok(())
    }

    /// A copy without links, in which each of `variables` is replaced by its `argument`.
    pub fn substitute(
        &mut self,
        of: Type,
        variables: &[Type],
        arguments: &[Type],
    ) -> Outcome<Type> {
        self.copy(of, 0, &|leaf, _| {
            Ok(variables.iter().zip(arguments).find(|(v, _)| **v == leaf).map_or(leaf, |p| *p.1))
        })
    }

    /// A copy with the `choice` for each quantified variable. A type that nothing determines
    /// becomes `()`.
    pub fn ground(&mut self, of: Type, choice: &dyn Fn(Type) -> Option<Type>) -> Outcome<Type> {
        self.copy(of, 0, &|leaf, shape| match shape {
            Shape::Unknown(_) => Ok(Type::constructor(built_in::UNIT)),
            Shape::Rigid(..) => choice(leaf).ok_or(Clash::Polymorphic),
            Shape::Forall(_) => Err(Clash::Polymorphic),
            Shape::Undecided(fault) => Err(Clash::Undecided(fault.clone())),
            _ => Ok(leaf),
        })
    }

    fn copy(
        &mut self,
        of: Type,
        depth: usize,
        replace: &dyn Fn(Type, &Shape) -> Outcome<Type>,
    ) -> Outcome<Type> {
        self.step(depth)?;
        let of = self.find(of);
        if let &Shape::Apply(function, argument) = self.shape(of) {
            let function = self.copy(function, depth + 1, replace)?;
            let argument = self.copy(argument, depth + 1, replace)?;
            return Ok(self.apply(function, [argument]));
        }
        let replaced = replace(of, self.shape(of))?;
        let Some(scheme) = self.forall(of) else { return Ok(replaced) };
        let mut context = scheme.context.clone();
        for constraint in &mut context {
            constraint.of = self.copy(constraint.of, depth + 1, replace)?;
        }
        let (variables, body) =
            (scheme.variables.clone(), self.copy(scheme.body, depth + 1, replace)?);
        Ok(self.add(Shape::Forall(Arc::new(Scheme { variables, context, body }))))
    }
}
