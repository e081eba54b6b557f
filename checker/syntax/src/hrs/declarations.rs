//! Simple types, and the sections that give one to each name.

use std::collections::HashMap;

use crate::cops::reader::Reader;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Name, within_depth};
use crate::limits;

/// Equal types have one number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Base(u32),
    Function(Type, Type),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Symbol,
    Variable,
}

/// A declared name, by its index among those of its role.
pub type Declared = (Role, u32);

#[derive(Default)]
pub struct Declarations {
    pub bases: Vec<String>,
    pub symbols: Vec<(Name, Type)>,
    pub variables: Vec<(Name, Type)>,
    base_indices: HashMap<String, u32>,
    names: HashMap<String, Declared>,
    shapes: Vec<Shape>,
    types: HashMap<Shape, Type>,
}

impl Declarations {
    /// Reads `name : type` up to the end of a section.
    pub fn section(&mut self, reader: &mut Reader, role: Role) -> Result<()> {
        while !reader.eat(")") {
            let name = reader.name()?;
            reader.expect(":")?;
            let of = self.read_type(reader, 1)?;
            let list = if role == Role::Symbol { &mut self.symbols } else { &mut self.variables };
            if list.len() == limits::PRODUCTIONS {
                return Err(Fault::too_many(name.span, "declarations", limits::PRODUCTIONS));
            } else if self.names.insert(name.text.clone(), (role, list.len() as u32)).is_some() {
                return Err(Fault::error(name.span, format!("`{}` is declared twice", name.text)));
            }
            list.push((name, of));
        }
        Ok(())
    }

    fn read_type(&mut self, reader: &mut Reader, depth: usize) -> Result<Type> {
        within_depth(depth, reader.here())?;
        let first = if reader.eat("(") {
            let inner = self.read_type(reader, depth + 1)?;
            reader.expect(")").map(|()| inner)?
        } else {
            let Name { text, .. } = reader.name()?;
            let index = *self.base_indices.entry(text).or_insert_with_key(|text| {
                self.bases.push(text.clone());
                self.bases.len() as u32 - 1
            });
            self.intern(Shape::Base(index))
        };
        if !reader.eat_arrow() {
            return Ok(first);
        }
        let result = self.read_type(reader, depth + 1)?;
        Ok(self.intern(Shape::Function(first, result)))
    }

    pub fn intern(&mut self, shape: Shape) -> Type {
        *self.types.entry(shape).or_insert_with(|| {
            self.shapes.push(shape);
            Type(self.shapes.len() - 1)
        })
    }

    pub fn shape(&self, of: Type) -> Shape {
        self.shapes[of.0]
    }

    pub fn find(&self, name: &Name) -> Result<Declared> {
        self.names.get(&name.text).copied().ok_or_else(|| {
            Fault::error(name.span, format!("`{}` is not declared", name.text))
                .hint("give it a type in FUN, or in VAR, which lists bound variables too")
        })
    }

    pub fn entry(&self, (role, index): Declared) -> &(Name, Type) {
        &(if role == Role::Symbol { &self.symbols } else { &self.variables })[index as usize]
    }

    /// The types of all the arguments that a term of this type can take, and the base type then.
    pub fn spine(&self, mut of: Type, span: Span) -> Result<(Vec<Type>, u32)> {
        let mut arguments = Vec::new();
        while arguments.len() <= limits::ARITY {
            match self.shape(of) {
                Shape::Base(base) => return Ok((arguments, base)),
                Shape::Function(argument, result) => {
                    arguments.push(argument);
                    of = result;
                }
            }
        }
        Err(Fault::too_many(span, "arguments", limits::ARITY))
    }

    /// A type as the file writes it, cut short if it is long.
    pub fn text(&self, of: Type) -> String {
        let mut text = String::new();
        self.write(of, &mut text);
        text
    }

    fn write(&self, of: Type, text: &mut String) {
        const WIDTH: usize = 200;
        match self.shape(of) {
            _ if text.len() > WIDTH => text.push('…'),
            Shape::Base(base) => text.push_str(&self.bases[base as usize]),
            Shape::Function(argument, result) => {
                let is_base = matches!(self.shape(argument), Shape::Base(_));
                text.push_str(if is_base { "" } else { "(" });
                self.write(argument, text);
                text.push_str(if is_base { " -> " } else { ") -> " });
                self.write(result, text);
            }
        }
    }
}
