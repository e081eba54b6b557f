//! λ-terms as they are written, checked against their types.

use super::declarations::{Declarations, Declared, Role, Shape, Type};
use crate::cops::reader::Reader;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::within_depth;
use crate::limits;

/// A node of a λ-term, whose parts are indices into its rule's nodes.
#[derive(Clone, Copy)]
pub enum Lambda {
    Name(Declared, Span),
    /// Binds the declared variable with this index.
    Abstraction(u32, usize),
    Application(usize, usize),
}

#[derive(Clone, Copy)]
pub struct Typed {
    pub node: usize,
    pub of: Type,
    pub span: Span,
}

/// A rule with two sides of one type.
pub struct Written {
    pub nodes: Vec<Lambda>,
    pub left: Typed,
    pub right: Typed,
}

struct Parser<'p, 'a> {
    reader: &'p mut Reader<'a>,
    declarations: &'p mut Declarations,
    nodes: Vec<Lambda>,
}

impl Written {
    pub fn read(reader: &mut Reader, declarations: &mut Declarations) -> Result<Self> {
        let mut parser = Parser { reader, declarations, nodes: Vec::new() };
        let left = parser.term(1)?;
        if parser.reader.rest().starts_with("->=") {
            return Err(Fault::unsupported(parser.reader.here(), "relative higher-order rules"));
        } else if !parser.reader.eat_arrow() {
            return Err(parser.reader.expected("`->`"));
        }
        let right = parser.term(1)?;
        parser.require(right, left.of, "the left side has")?;
        Ok(Self { nodes: parser.nodes, left, right })
    }
}

impl Parser<'_, '_> {
    fn add(&mut self, node: Lambda, of: Type, span: Span) -> Result<Typed> {
        // Two sides, with an application for each name.
        if self.nodes.len() == 4 * limits::TERM_NODES {
            return Err(Fault::too_many(span, "nodes in a term", limits::TERM_NODES));
        }
        self.nodes.push(node);
        Ok(Typed { node: self.nodes.len() - 1, of, span })
    }

    fn require(&self, term: Typed, wanted: Type, because: &str) -> Result<()> {
        if term.of == wanted {
            return Ok(());
        }
        let [found, wanted] = [term.of, wanted].map(|of| self.declarations.text(of));
        let message = format!("this has the type `{found}`, but {because} `{wanted}`");
        Err(Fault::error(term.span, message))
    }

    /// Application goes to the left, and `s t(u, v)` is `((s t) u) v`.
    fn term(&mut self, depth: usize) -> Result<Typed> {
        within_depth(depth, self.reader.here())?;
        let mut term = if self.reader.eat("(") {
            let inner = self.term(depth + 1)?;
            self.reader.expect(")").map(|()| inner)?
        } else {
            self.operand(depth)?
        };
        loop {
            if self.reader.eat("(") {
                let mut more = true;
                while more {
                    let argument = self.term(depth + 1)?;
                    term = self.apply(term, argument)?;
                    more = self.reader.eat(",");
                }
                if !self.reader.eat(")") {
                    return Err(self.reader.expected("`,` or `)`"));
                }
            } else if self.reader.at_name() || self.reader.rest().starts_with('\\') {
                let argument = self.operand(depth)?;
                term = self.apply(term, argument)?;
            } else {
                return Ok(term);
            }
        }
    }

    /// A name, or an abstraction, which goes as far to the right as it can.
    fn operand(&mut self, depth: usize) -> Result<Typed> {
        let span = self.reader.here();
        if !self.reader.eat("\\") {
            let name = self.reader.name()?;
            let declared = self.declarations.find(&name)?;
            let of = self.declarations.entry(declared).1;
            return self.add(Lambda::Name(declared, name.span), of, name.span);
        }
        let mut bound = Vec::new();
        while bound.is_empty() || self.reader.at_name() {
            let name = self.reader.name()?;
            let (Role::Variable, variable) = self.declarations.find(&name)? else {
                let message = format!("`{}` is a symbol, and cannot be bound", name.text);
                return Err(Fault::error(name.span, message));
            };
            within_depth(depth + bound.len(), name.span)?;
            bound.push(variable);
        }
        self.reader.expect(".")?;
        let body = self.term(depth + bound.len())?;
        bound.into_iter().rev().try_fold(body, |body, variable| {
            let argument = self.declarations.entry((Role::Variable, variable)).1;
            let of = self.declarations.intern(Shape::Function(argument, body.of));
            self.add(Lambda::Abstraction(variable, body.node), of, span)
        })
    }

    fn apply(&mut self, function: Typed, argument: Typed) -> Result<Typed> {
        let Shape::Function(wanted, of) = self.declarations.shape(function.of) else {
            let of = self.declarations.text(function.of);
            let message = format!("this is an argument too many for a term of the type `{of}`");
            return Err(Fault::error(argument.span, message).hint("a comma separates two rules"));
        };
        self.require(argument, wanted, "the function takes")?;
        self.add(Lambda::Application(function.node, argument.node), of, function.span)
    }
}
