//! Expressions.

use critpair_oracle::Construct;

use super::Resolver;
use super::binding::function;
use super::fixity::{Grouped, is_open};
use crate::desugared::{Clause, Expr, ExprKind, Guard, Pattern, Target};
use crate::fault::{Place, Result};
use crate::limits;
use crate::modules::{ValueId, built_in};
use crate::syntax::{Node, literal};
use crate::types::Type;

impl Resolver<'_> {
    pub(super) fn expression(&mut self, node: &Node) -> Result<Expr> {
        self.scoped(|this| {
            this.deepen(1, node.place)?;
            this.construct(node)
        })
    }

    pub(super) fn part(&mut self, node: &Node, role: &'static str) -> Result<Expr> {
        self.expression(node.need(role)?)
    }

    /// The guard that a condition is.
    pub(super) fn condition(&mut self, node: &Node) -> Result<Guard> {
        let truth = Pattern::implied(built_in::TRUE, [], (node.place, Construct::Condition));
        Ok(Guard::Match(truth, self.expression(node)?))
    }

    fn construct(&mut self, node: &Node) -> Result<Expr> {
        let place = node.place;
        let new = |kind| Expr::new(place, kind);
        Ok(match node.kind {
            "variable" | "constructor" | "qualified" | "prefix_id" => {
                self.named(node.name(), place)?
            }
            "parens" => self.part(node, "expression")?,
            "literal" => self.literal(node.only()?, false)?,
            "apply" => {
                let function = self.part(node, "function")?;
                match self.message(&function, node.need("argument")?) {
                    Some(message) => function.applied([message]),
                    None => function.applied([self.part(node, "argument")?]),
                }
            }
            "infix" | "negation" => self.operators(self.grouped(node)?)?,
            "left_section" => {
                let operator = node.need("operator")?;
                let operator = self.named(operator.name(), operator.place)?;
                let call = operator.applied([self.part(node, "left_operand")?]);
                let postfix = self.extensions().postfix_operators;
                if postfix { call } else { new(ExprKind::Expanded(Box::new(call))) }
            }
            "right_section" => {
                let operator = node.parts().next().ok_or_else(|| node.unsupported())?;
                let (operator, left) = (self.named(operator.name(), operator.place)?, self.fresh());
                let operands =
                    [self.mention(Target::Local(left), place), self.part(node, "right_operand")?];
                let clause =
                    Clause::plain(vec![Pattern::variable(left)], operator.applied(operands));
                new(ExprKind::Lambda(1, vec![clause]))
            }
            "unit" => self.mention(Target::Global(built_in::UNIT_VALUE), place),
            "prefix_tuple" => self.mention(Target::Global(tuple(node)?), place),
            "tuple" => self.tuple(node)?,
            "list" => {
                self.deepen(node.parts().count(), place)?;
                let elements = node.parts().map(|element| self.expression(element));
                let elements = elements.collect::<Result<_>>()?;
                self.list(elements, place)
            }
            "arithmetic_sequence" => {
                let then = if node.get("step").is_some() { "Then" } else { "" };
                let to = if node.get("to").is_some() { "To" } else { "" };
                let bounds = node.parts().map(|bound| self.expression(bound));
                let bounds = bounds.collect::<Result<Vec<_>>>()?;
                self.known(&format!("enumFrom{then}{to}"), place)?.applied(bounds)
            }
            "lambda" => {
                let patterns = self.patterns(node.within("patterns"))?;
                let clause = Clause::plain(patterns, self.part(node, "expression")?);
                function(clause.patterns.len(), vec![clause], place)
            }
            "lambda_case" => new(ExprKind::Lambda(1, self.alternatives(node)?)),
            "case" => {
                let scrutinee = node.parts().next().ok_or_else(|| node.unsupported())?;
                new(ExprKind::Case(vec![self.expression(scrutinee)?], self.alternatives(node)?))
            }
            "conditional" => {
                let guards = vec![self.condition(node.need("if")?)?];
                let then =
                    Clause { patterns: Vec::new(), guards, result: self.part(node, "then")? };
                let otherwise = Clause::plain(Vec::new(), self.part(node, "else")?);
                new(ExprKind::Case(Vec::new(), vec![then, otherwise]))
            }
            "multi_way_if" => new(ExprKind::Case(Vec::new(), self.guarded(node)?)),
            "let_in" => {
                let guards = self.bindings(node)?;
                after(guards, self.part(node, "expression")?)
            }
            "signature" if !is_open(node.need("expression")?) => self.annotated(node)?,
            "do" if !node.has("do_module") => {
                self.statements(&node.parts().collect::<Vec<_>>(), place)?
            }
            "list_comprehension" => self.comprehension(node)?,
            "record" => self.record(node)?,
            _ => return Err(node.unsupported()),
        })
    }

    fn operators(&mut self, grouped: Grouped) -> Result<Expr> {
        match grouped {
            Grouped::Operand(node) => self.expression(node),
            Grouped::Negation(place, operand) => match *operand {
                Grouped::Operand(node) if node.kind == "literal" && node.has("integer") => {
                    self.literal(node.only()?, true)
                }
                operand => Ok(self.known("negate", place)?.applied([self.operators(operand)?])),
            },
            Grouped::Infix(operator, operands) => self.scoped(|this| {
                this.deepen(1, operator.place)?;
                let [left, right] = *operands;
                let (left, right) = (this.operators(left)?, this.operators(right)?);
                let target = this.target(operator.name(), operator.place)?;
                // GHC types `f $ x` as `f x`, so that `x` may be polymorphic.
                Ok(if target == Target::Global(this.world.known("$", operator.place)?) {
                    left.applied([right])
                } else {
                    this.mention(target, operator.place).applied([left, right])
                })
            }),
        }
    }

    /// The literal that `error` is called with is a `String` whatever the extensions, and is not read.
    fn message(&mut self, function: &Expr, argument: &Node) -> Option<Expr> {
        let ExprKind::Use(Target::Global(callee), _) = function.kind else { return None };
        let callee = &self.world.values[callee];
        let raises = matches!(&*callee.name, "error" | "errorWithoutStackTrace");
        let is_string = argument.kind == "literal" && argument.only().ok()?.kind == "string";
        (raises && is_string && self.world.in_library(callee.place))
            .then(|| Expr::new(argument.place, ExprKind::Undefined))
    }

    pub(super) fn literal(&mut self, node: &Node, negated: bool) -> Result<Expr> {
        let new = |kind| Expr::new(node.place, kind);
        match node.kind {
            "integer" => {
                let value = literal::integer(&node.text).ok_or_else(|| node.unsupported())?;
                Ok(new(ExprKind::Number { value, negated }))
            }
            "char" => Ok(new(ExprKind::Char(self.characters(node)?[0]))),
            "string" => {
                let characters = self.characters(node)?.into_iter().map(|c| new(ExprKind::Char(c)));
                let list = self.list(characters.collect(), node.place);
                Ok(new(ExprKind::Typed(Box::new(list), self.string_type())))
            }
            _ => Err(node.place.unsupported("a fractional number")),
        }
    }

    pub(super) fn characters(&mut self, node: &Node) -> Result<Vec<u32>> {
        if node.kind == "string" && self.extensions().overloaded_strings {
            return Err(node.place.unsupported("a string under `OverloadedStrings`"));
        }
        let characters = literal::characters(&node.text).ok_or_else(|| node.unsupported())?;
        self.scoped(|this| this.deepen(characters.len(), node.place))?;
        Ok(characters)
    }

    pub(super) fn string_type(&mut self) -> Type {
        let [list, char] = [built_in::LIST, built_in::CHAR].map(Type::constructor);
        self.reader.types.apply(list, [char])
    }

    fn list(&mut self, elements: Vec<Expr>, place: Place) -> Expr {
        let nil = self.mention(Target::Global(built_in::NIL), place);
        elements.into_iter().rfold(nil, |rest, element| {
            self.mention(Target::Global(built_in::CONS), element.place).applied([element, rest])
        })
    }

    /// A tuple, or a section of one.
    fn tuple(&mut self, node: &Node) -> Result<Expr> {
        let (mut components, mut missing) = (Vec::new(), Vec::new());
        for pair in node.children.windows(2).filter(|pair| !pair[0].named) {
            components.push(if pair[1].named {
                self.expression(&pair[1])?
            } else {
                let local = self.fresh();
                missing.push(Pattern::variable(local));
                self.mention(Target::Local(local), node.place)
            });
        }
        let whole = self.mention(Target::Global(tuple(node)?), node.place).applied(components);
        Ok(function(missing.len(), vec![Clause::plain(missing, whole)], node.place))
    }

    fn alternatives(&mut self, node: &Node) -> Result<Vec<Clause>> {
        let alternatives = node.within("alternatives");
        alternatives.map(|each| self.clause(&[each.need("pattern")?], each)).collect()
    }
}

/// The constructor of the tuple with a node's commas.
pub fn tuple(node: &Node) -> Result<ValueId> {
    let size = 1 + node.children.iter().filter(|child| child.kind == ",").count();
    let too_large = || node.place.too_many("components", limits::TUPLE);
    Ok(built_in::tuple(size).ok_or_else(too_large)?.1)
}

/// `result` in the scope of guards that cannot fail.
pub fn after(guards: Vec<Guard>, result: Expr) -> Expr {
    let place = result.place;
    Expr::new(
        place,
        ExprKind::Case(Vec::new(), vec![Clause { patterns: Vec::new(), guards, result }]),
    )
}
