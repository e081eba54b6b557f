//! From syntax trees to desugared Haskell: resolves names and fixities.

mod binding;
mod expression;
mod fixity;
mod pattern;
mod record;
mod signature;
mod statement;

use std::sync::OnceLock;

pub use signature::Reader;

use crate::desugared::{Expr, ExprKind, LocalId, Statement, Target};
use crate::fault::{Name, Place, Result};
use crate::limits;
use crate::modules::{Fixity, ValueId, World};
use crate::syntax::{Extensions, Node, RuleParts};
use crate::types::{Level, Shape};

/// Names that generated code has for values of the user's.
pub type Aliases = Vec<(Name, ValueId)>;

/// Resolves one top-level definition.
pub struct Resolver<'a> {
    pub reader: Reader<'a>,
    pub aliases: Aliases,
    world: &'a World,
    scope: Vec<Local>,
    next_local: LocalId,
    /// Each use of a name so far.
    uses: Vec<Target>,
    /// The nesting that lists, strings and statements add when they are desugared.
    depth: usize,
}

struct Local {
    name: Name,
    id: LocalId,
    fixity: Fixity,
}

impl<'a> Resolver<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        let (world, aliases, scope, uses) = (reader.world, Vec::new(), Vec::new(), Vec::new());
        Self { reader, aliases, world, scope, next_local: 0, uses, depth: 0 }
    }

    pub fn rule(mut self, rule: &RuleParts) -> Result<Statement> {
        for name in &rule.type_variables {
            let unknown = self.reader.types.add(Shape::Unknown(1));
            self.reader.scope.push((name.clone(), unknown));
        }
        let mut variables = Vec::new();
        for (name, signature) in &rule.variables {
            let of = match signature {
                Some(signature) => self.reader.binding_variables(signature, 1)?,
                None => self.reader.types.add(Shape::Unknown(1)),
            };
            self.bind(name);
            variables.push((name.clone(), of));
        }
        let (left, right) = (self.expression(&rule.left)?, self.expression(&rule.right)?);
        Ok(Statement { variables, type_names: self.reader.scope, left, right: Some(right) })
    }

    pub fn lone_expression(mut self, node: &Node) -> Result<Statement> {
        let left = self.expression(node)?;
        Ok(Statement { variables: Vec::new(), type_names: Vec::new(), left, right: None })
    }

    fn extensions(&self) -> &'a Extensions {
        &self.world.units[self.reader.file].extensions
    }

    fn fresh(&mut self) -> LocalId {
        self.next_local += 1;
        self.next_local - 1
    }

    fn bind(&mut self, name: &Name) -> LocalId {
        let id = self.fresh();
        self.scope.push(Local { name: name.clone(), id, fixity: Fixity::DEFAULT });
        id
    }

    /// Runs `resolve`, and then forgets the names that it bound.
    fn scoped<T>(&mut self, resolve: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (values, types, depth) = (self.scope.len(), self.reader.scope.len(), self.depth);
        let resolved = resolve(self)?;
        self.scope.truncate(values);
        self.reader.scope.truncate(types);
        self.depth = depth;
        Ok(resolved)
    }

    /// Accounts for nesting until the end of the enclosing [`Resolver::scoped`].
    fn deepen(&mut self, levels: usize, place: Place) -> Result<()> {
        self.depth += levels;
        if self.depth > limits::NESTING {
            return Err(place.too_many("levels of nesting, or elements", limits::NESTING));
        } else if self.uses.len() + self.next_local > limits::DECLARATION_SIZE {
            return Err(place.too_many("expressions in a declaration", limits::DECLARATION_SIZE));
        }
        Ok(())
    }

    fn local(&self, name: &str) -> Option<&Local> {
        self.scope.iter().rev().find(|local| *local.name == *name)
    }

    fn global(&self, name: &str, place: Place) -> Result<ValueId> {
        match self.aliases.iter().find(|(alias, _)| **alias == *name) {
            Some(&(_, value)) => Ok(value),
            None => self.world.value(self.reader.file, name, place),
        }
    }

    fn target(&self, name: &str, place: Place) -> Result<Target> {
        match self.local(name) {
            Some(local) => Ok(Target::Local(local.id)),
            None => self.global(name, place).map(Target::Global),
        }
    }

    fn mention(&mut self, target: Target, place: Place) -> Expr {
        self.uses.push(target);
        Expr::new(place, ExprKind::Use(target, OnceLock::new()))
    }

    fn named(&mut self, name: &str, place: Place) -> Result<Expr> {
        Ok(self.mention(self.target(name, place)?, place))
    }

    /// A use of the library's value that syntax stands for, whatever is in scope.
    fn known(&mut self, name: &str, place: Place) -> Result<Expr> {
        Ok(self.mention(Target::Global(self.world.known(name, place)?), place))
    }
}

/// The level of a type variable that a pattern binds, until it is unified with the pattern's type.
const PATTERN_LEVEL: Level = Level::MAX;
