//! Groups a chain of operators by their fixities, as in section 10.6 of the Haskell report.

use std::iter::Peekable;

use super::Resolver;
use crate::fault::{Place, Result};
use crate::modules::{Fixity, Side};
use crate::syntax::Node;

const NEGATION: Fixity = Fixity { side: Side::Left, precedence: 6 };

pub enum Grouped<'n> {
    Operand(&'n Node),
    Infix(&'n Node, Box<[Grouped<'n>; 2]>),
    Negation(Place, Box<Grouped<'n>>),
}

impl Grouped<'_> {
    /// The place of all its text.
    pub fn place(&self) -> Place {
        self.outermost(0).through(self.outermost(1))
    }

    fn outermost(&self, side: usize) -> Place {
        match self {
            Self::Operand(node) => node.place,
            Self::Infix(_, operands) => operands[side].outermost(side),
            Self::Negation(place, operand) => place.through(operand.outermost(1)),
        }
    }
}

enum Piece<'n> {
    Operand(&'n Node),
    Operator(&'n Node, Fixity),
    Minus(Place),
}

/// Whether an expression goes on as far to the right as it can.
pub fn is_open(node: &Node) -> bool {
    match node.kind {
        "lambda" | "let_in" | "conditional" => true,
        "infix" | "negation" | "apply" => node.parts().last().is_some_and(is_open),
        _ => false,
    }
}

impl Resolver<'_> {
    pub(super) fn grouped<'n>(&self, node: &'n Node) -> Result<Grouped<'n>> {
        let mut pieces = Vec::new();
        self.flatten(node, &mut pieces)?;
        group(None, &mut pieces.into_iter().peekable(), node.place)
    }

    fn flatten<'n>(&self, node: &'n Node, pieces: &mut Vec<Piece<'n>>) -> Result<()> {
        if node.kind == "infix" {
            let (left, operator) = (node.need("left_operand")?, node.need("operator")?);
            if is_open(left) {
                return Err(operator.unsupported());
            }
            let fixity = match self.local(operator.name()) {
                Some(local) => local.fixity,
                None => self.world.fixity(self.global(operator.name(), operator.place)?)?,
            };
            self.flatten(left, pieces)?;
            pieces.push(Piece::Operator(operator, fixity));
            self.flatten(node.need("right_operand")?, pieces)
        } else if let Some(operand) = node.get("expression").filter(|_| node.kind == "negation") {
            pieces.push(Piece::Minus(node.place));
            self.flatten(operand, pieces)
        } else {
            pieces.push(Piece::Operand(node));
            Ok(())
        }
    }
}

/// The right operand of an operator with the fixity `outer`.
fn group<'n>(
    outer: Option<Fixity>,
    pieces: &mut Peekable<std::vec::IntoIter<Piece<'n>>>,
    start: Place,
) -> Result<Grouped<'n>> {
    let unclear = |place: Place| place.invalid("these operators need parentheses");
    let mut left = match pieces.next() {
        Some(Piece::Operand(node)) => Grouped::Operand(node),
        Some(Piece::Minus(place)) if outer.is_none_or(|o| o.precedence < NEGATION.precedence) => {
            Grouped::Negation(place, Box::new(group(Some(NEGATION), pieces, start)?))
        }
        _ => return Err(unclear(start)),
    };
    while let Some(&Piece::Operator(operator, fixity)) = pieces.peek() {
        if let Some(outer) = outer {
            let level = outer.precedence == fixity.precedence;
            if level && (outer.side != fixity.side || outer.side == Side::Neither) {
                return Err(unclear(operator.place));
            } else if outer.precedence > fixity.precedence || level && outer.side == Side::Left {
                break;
            }
        }
        pieces.next();
        left = Grouped::Infix(operator, Box::new([left, group(Some(fixity), pieces, start)?]));
    }
    Ok(left)
}
