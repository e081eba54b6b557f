//! Reads types and signatures, and expands synonyms.

use std::sync::Arc;

use crate::fault::{Name, Result};
use crate::limits;
use crate::modules::{TypeId, TypeKind, World, built_in, parameter};
use crate::syntax::Node;
use crate::types::{Constraint, Level, Scheme, Shape, Type, Types};

/// Type variables, by their names.
pub type Variables = Vec<(Name, Type)>;

pub struct Reader<'a> {
    pub world: &'a World,
    pub types: &'a mut Types,
    /// The module whose scope is in force.
    pub file: usize,
    /// The type variables in scope.
    pub scope: Variables,
    depth: usize,
    steps: usize,
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a World, types: &'a mut Types, file: usize) -> Self {
        Self { world, types, file, scope: Vec::new(), depth: 0, steps: 0 }
    }

    /// Brings quantified variables into scope.
    pub fn quantify(&mut self, names: &[Name]) -> Vec<Type> {
        let variables: Vec<_> = names.iter().map(|name| self.types.rigid(name)).collect();
        self.scope.extend(names.iter().cloned().zip(variables.iter().copied()));
        variables
    }

    /// The type variables in a node that are not in scope.
    pub fn free(&self, node: &Node) -> Result<Vec<Name>> {
        let mut names: Vec<Name> = self.scope.iter().map(|(name, _)| name.clone()).collect();
        let mut free = Vec::new();
        collect(node, &mut names, &mut free)?;
        Ok(free)
    }

    /// The type in a pattern, whose new variables stay in scope and stand for whatever fits.
    pub fn binding_variables(&mut self, node: &Node, level: Level) -> Result<Type> {
        for name in self.free(node)? {
            let unknown = self.types.add(Shape::Unknown(level));
            self.scope.push((name, unknown));
        }
        self.read(node)
    }

    /// A signature, and those of its variables that are in scope in the definition.
    pub fn signature(&mut self, node: &Node) -> Result<(Arc<Scheme>, Variables)> {
        let outer = self.scope.len();
        let mut variables = self.quantify(&self.free(node)?);
        let of = self.read(node)?;
        self.scope.truncate(outer);
        let inner = self.types.forall(of).unwrap_or_else(|| Scheme::monomorphic(of));
        let mut scoped = Vec::new();
        if node.kind == "forall" && self.world.units[self.file].extensions.scoped_type_variables {
            for (name, &variable) in node.within("variables").zip(&inner.variables) {
                scoped.push((parameter(name)?, variable));
            }
        }
        variables.extend(&inner.variables);
        let scheme = Scheme { variables, context: inner.context.clone(), body: inner.body };
        Ok((Arc::new(scheme), scoped))
    }

    pub fn class(&self, node: &Node) -> Result<TypeId> {
        if !matches!(node.kind, "name" | "qualified") {
            return Err(node.place.unsupported("a constraint that is not a class and one type"));
        }
        let class = self.world.type_named(self.file, node.name(), node.place)?;
        match self.world.types[class].kind {
            TypeKind::Class => Ok(class),
            _ => Err(node.place.unsupported(format!("`{}` as a constraint", node.name()))),
        }
    }

    pub fn context(&mut self, node: &Node, context: &mut Vec<Constraint>) -> Result<()> {
        match node.kind {
            "tuple" | "parens" | "unit" => node.parts().try_for_each(|c| self.context(c, context)),
            "apply" => {
                let class = self.class(node.need("constructor")?)?;
                context.push(Constraint { class, of: self.read(node.need("argument")?)? });
                Ok(())
            }
            // A constraint on no type, such as `HasCallStack`, decides nothing.
            "name" | "qualified" => Ok(()),
            _ => Err(node.place.unsupported("this kind of constraint")),
        }
    }

    pub fn read(&mut self, node: &Node) -> Result<Type> {
        self.applied(node, Vec::new())
    }

    fn applied(&mut self, node: &Node, arguments: Vec<Type>) -> Result<Type> {
        (self.depth, self.steps) = (self.depth + 1, self.steps + 1);
        if self.depth > limits::TYPE_DEPTH || self.steps > limits::DECLARATION_SIZE {
            return Err(node.place.too_many("levels or parts in a type", limits::TYPE_DEPTH));
        }
        let read = self.application(node, arguments);
        self.depth -= 1;
        read
    }

    fn application(&mut self, node: &Node, mut arguments: Vec<Type>) -> Result<Type> {
        let tuple = |size| built_in::tuple(size).ok_or_else(|| node.unsupported());
        let (id, operands): (TypeId, Vec<&Node>) = match node.kind {
            "parens" => return self.applied(node.only()?, arguments),
            // A type with its kind.
            "signature" => return self.applied(node.need("type")?, arguments),
            "apply" => {
                arguments.insert(0, self.read(node.need("argument")?)?);
                return self.applied(node.need("constructor")?, arguments);
            }
            "variable" => {
                let found = self.scope.iter().rev().find(|(name, _)| *name == node.text);
                let message = || format!("the type variable `{}` is not in scope", node.text);
                let variable = found.ok_or_else(|| node.place.invalid(message()))?.1;
                return Ok(self.types.apply(variable, arguments));
            }
            "forall" | "context" if arguments.is_empty() => return self.quantified(node),
            "function" => (built_in::ARROW, vec![node.need("parameter")?, node.need("result")?]),
            "prefix_id" if &**node.name() == "->" => (built_in::ARROW, Vec::new()),
            "list" => (built_in::LIST, vec![node.only()?]),
            "prefix_list" => (built_in::LIST, Vec::new()),
            "unit" | "tuple" => (tuple(node.parts().count())?.0, node.parts().collect()),
            "prefix_tuple" => (tuple(node.children.len() - 1)?.0, Vec::new()),
            "name" | "qualified" | "prefix_id" => {
                (self.world.type_named(self.file, node.name(), node.place)?, Vec::new())
            }
            "infix" if !node.has("infix") => {
                let operator = node.need("operator")?;
                let id = self.world.type_named(self.file, operator.name(), operator.place)?;
                (id, vec![node.need("left_operand")?, node.need("right_operand")?])
            }
            _ => return Err(node.unsupported()),
        };
        let operands = operands.into_iter().map(|operand| self.read(operand));
        let arguments = [operands.collect::<Result<_>>()?, arguments].concat();
        let declaration = &self.world.types[id];
        let (name, parameters) = (&declaration.name, &declaration.parameters);
        match &declaration.kind {
            TypeKind::Data { .. } if arguments.len() <= parameters.len() => {
                Ok(self.types.apply(Type::constructor(id), arguments))
            }
            TypeKind::Synonym(body) if arguments.len() >= parameters.len() => {
                let scope = parameters.iter().cloned().zip(arguments.iter().copied()).collect();
                let scope = std::mem::replace(&mut self.scope, scope);
                let file = std::mem::replace(&mut self.file, declaration.place.file);
                let expanded = self.applied(body, arguments[parameters.len()..].to_vec());
                (self.scope, self.file) = (scope, file);
                expanded.map_err(|fault| self.world.blame(fault, node.place))
            }
            _ => Err(node.place.invalid(format!("`{name}` is no type with these arguments"))),
        }
    }

    fn quantified(&mut self, node: &Node) -> Result<Type> {
        let outer = self.scope.len();
        let names = node.within("variables").map(parameter).collect::<Result<Vec<_>>>()?;
        let (mut variables, mut context) = (self.quantify(&names), Vec::new());
        node.all("context").try_for_each(|constraints| self.context(constraints, &mut context))?;
        let mut body = self.read(node.need("type")?)?;
        self.scope.truncate(outer);
        if let Some(inner) = self.types.forall(body) {
            variables.extend(&inner.variables);
            context.extend(&inner.context);
            body = inner.body;
        }
        Ok(self.types.add(Shape::Forall(Arc::new(Scheme { variables, context, body }))))
    }
}

fn collect(node: &Node, bound: &mut Vec<Name>, free: &mut Vec<Name>) -> Result<()> {
    if node.kind == "variable" && !bound.contains(&node.text) && !free.contains(&node.text) {
        free.push(node.text.clone());
    }
    let outer = bound.len();
    for variable in node.within("variables") {
        bound.push(parameter(variable)?);
    }
    if bound.len() + free.len() > limits::TYPE_DEPTH {
        return Err(node.place.too_many("type variables", limits::TYPE_DEPTH));
    }
    node.parts().try_for_each(|part| collect(part, bound, free))?;
    bound.truncate(outer);
    Ok(())
}
