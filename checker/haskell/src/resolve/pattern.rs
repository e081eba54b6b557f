//! Patterns. Their variables stay in scope, from left to right.

use rustc_hash::FxHashSet;

use super::expression::tuple;
use super::fixity::Grouped;
use super::{PATTERN_LEVEL, Resolver};
use crate::desugared::{Expr, ExprKind, Pattern, Target};
use crate::fault::{Place, Result};
use crate::modules::{ValueId, built_in};
use crate::syntax::Node;

impl Resolver<'_> {
    pub(super) fn patterns<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = &'n Node>,
    ) -> Result<Vec<Pattern>> {
        let (first, mut patterns) = (self.scope.len(), Vec::new());
        let mut names = FxHashSet::default();
        for node in nodes {
            patterns.push(self.pattern(node)?);
            for local in &self.scope[first + names.len()..] {
                if !names.insert(local.name.clone()) {
                    return Err(node.place.invalid(format!("`{}` is bound twice", local.name)));
                }
            }
        }
        Ok(patterns)
    }

    pub(super) fn pattern(&mut self, node: &Node) -> Result<Pattern> {
        let depth = self.depth;
        self.deepen(1, node.place)?;
        let pattern = self.shape(node);
        self.depth = depth;
        pattern
    }

    fn inner(&mut self, node: &Node) -> Result<Box<Pattern>> {
        self.pattern(node.need("pattern")?).map(Box::new)
    }

    fn shape(&mut self, node: &Node) -> Result<Pattern> {
        let place = node.place;
        Ok(match node.kind {
            "wildcard" => Pattern::Wildcard,
            "variable" | "prefix_id" if !node.is_constructor() => {
                Pattern::variable(self.bind(node.name()))
            }
            "as" => Pattern::As(self.bind(node.need("bind")?.name()), self.inner(node)?),
            "parens" => self.parenthesised(node)?,
            "strict" => Pattern::Bang(self.inner(node)?, place),
            "irrefutable" => {
                let (first, mut top) = (self.scope.len(), node.need("pattern")?);
                while matches!(top.kind, "parens" | "strict") {
                    top = top.need("pattern")?;
                }
                // GHC 9.0 lets later clauses see `x` in place of the argument, against the report.
                if top.kind == "as" {
                    return Err(place.unsupported("`~(x@p)`, which GHC 9.0 miscompiles,"));
                }
                let inner = self.inner(node)?;
                let bound: Vec<_> = self.scope[first..].iter().map(|local| local.id).collect();
                let uses = bound.into_iter().map(|id| (id, self.mention(Target::Local(id), place)));
                Pattern::Lazy(inner, uses.collect())
            }
            "view_pattern" => {
                Pattern::View(Box::new(self.part(node, "expression")?), self.inner(node)?)
            }
            "signature" => {
                let of = self.reader.binding_variables(node.need("type")?, PATTERN_LEVEL)?;
                Pattern::Typed(self.inner(node)?, of, place)
            }
            "literal" if node.has("string") => {
                let mut elements = Vec::new();
                for character in self.characters(node.only()?)? {
                    elements.push(self.equals(Expr::new(place, ExprKind::Char(character)), place)?);
                }
                Pattern::Typed(Box::new(list(elements, place)), self.string_type(), place)
            }
            "literal" | "negation" => {
                let inner = node.only()?;
                let literal =
                    self.literal(inner.only().unwrap_or(inner), node.kind == "negation")?;
                self.equals(literal, place)?
            }
            "unit" => Pattern::constructor(built_in::UNIT_VALUE, [], place),
            "tuple" => {
                let components = self.patterns(node.parts())?;
                self.saturated(tuple(node)?, components, place)?
            }
            "list" => {
                self.deepen(node.parts().count(), place)?;
                list(self.patterns(node.parts())?, place)
            }
            "infix" => self.infix_pattern(self.grouped(node)?)?,
            "record" => self.record_pattern(node)?,
            "apply" | "constructor" | "qualified" | "prefix_id" | "prefix_tuple" => {
                let (mut head, mut arguments) = (node, Vec::new());
                while head.kind == "apply" {
                    arguments.push(head.need("argument")?);
                    head = head.need("function")?;
                }
                let (constructor, fields) = (self.constructor(head)?, arguments.into_iter().rev());
                let fields = self.patterns(fields)?;
                self.saturated(constructor, fields, place)?
            }
            _ => return Err(node.unsupported()),
        })
    }

    /// Parentheses around a pattern of several words are part of its place.
    fn parenthesised(&mut self, node: &Node) -> Result<Pattern> {
        let mut pattern = *self.inner(node)?;
        if matches!(node.need("pattern")?.kind, "infix" | "apply" | "negation") {
            match &mut pattern {
                Pattern::Constructor(.., (place, _)) => *place = node.place,
                Pattern::Equals(parts) => parts[0].place = node.place,
                _ => {}
            }
        }
        Ok(pattern)
    }

    fn equals(&mut self, literal: Expr, place: Place) -> Result<Pattern> {
        Ok(Pattern::Equals(Box::new([self.known("==", place)?, literal])))
    }

    fn infix_pattern(&mut self, grouped: Grouped) -> Result<Pattern> {
        let place = grouped.place();
        match grouped {
            Grouped::Operand(node) => self.pattern(node),
            Grouped::Negation(_, operand) => match *operand {
                Grouped::Operand(node) if node.kind == "literal" => {
                    let literal = self.literal(node.only()?, true)?;
                    self.equals(literal, place)
                }
                _ => Err(place.invalid("this is no pattern")),
            },
            Grouped::Infix(operator, operands) => {
                let [left, right] = *operands;
                let fields = vec![self.infix_pattern(left)?, self.infix_pattern(right)?];
                self.saturated(self.constructor(operator)?, fields, place)
            }
        }
    }

    pub(super) fn constructor(&self, node: &Node) -> Result<ValueId> {
        if node.kind == "prefix_tuple" {
            return tuple(node);
        } else if !node.is_constructor() || matches!(node.kind, "record" | "apply") {
            return Err(node.place.invalid("expected a constructor"));
        }
        self.global(node.name(), node.place)
    }

    fn saturated(&self, value: ValueId, fields: Vec<Pattern>, place: Place) -> Result<Pattern> {
        if self.world.fields(value).len() != fields.len() {
            let name = &self.world.values[value].name;
            return Err(place.invalid(format!("`{name}` has another number of fields")));
        }
        Ok(Pattern::constructor(value, fields, place))
    }

    /// Whether `do` needs `fail` for a pattern.
    pub(super) fn can_fail(&self, pattern: &Pattern) -> bool {
        match pattern {
            Pattern::Wildcard | Pattern::Lazy(..) => false,
            Pattern::Equals(_) => true,
            Pattern::As(_, inner)
            | Pattern::Bang(inner, _)
            | Pattern::View(_, inner)
            | Pattern::Typed(inner, ..) => self.can_fail(inner),
            Pattern::Constructor(value, fields, _) => {
                let data = self.world.constructor(*value).map(|constructor| constructor.data);
                data.is_none_or(|data| self.world.constructors(data).len() > 1)
                    || fields.iter().any(|(_, field)| self.can_fail(field))
            }
        }
    }
}

fn list(elements: Vec<Pattern>, place: Place) -> Pattern {
    elements.into_iter().rfold(Pattern::constructor(built_in::NIL, [], place), |rest, element| {
        Pattern::constructor(built_in::CONS, [element, rest], place)
    })
}
