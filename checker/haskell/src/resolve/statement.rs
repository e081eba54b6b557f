//! `do` blocks and list comprehensions.

use std::sync::OnceLock;

use critpair_oracle::Construct;

use super::Resolver;
use super::expression::after;
use crate::desugared::{
    Binding, Bindings, Clause, Expr, ExprKind, Form, Guard, LocalId, Pattern, Target,
};
use crate::fault::{Place, Result};
use crate::modules::built_in;
use crate::syntax::Node;

/// What follows the elements that a comprehension's qualifiers give.
#[derive(Clone, Copy)]
enum Rest {
    Nil,
    /// This loop, on this remainder of its list.
    Loop(LocalId, LocalId),
}

impl Resolver<'_> {
    pub(super) fn statements(&mut self, statements: &[&Node], place: Place) -> Result<Expr> {
        let [first, rest @ ..] = statements else {
            return Err(place.invalid("a `do` block must end in an expression"));
        };
        self.deepen(1, first.place)?;
        match first.kind {
            "exp" if rest.is_empty() => self.expression(first.only()?),
            "exp" => {
                let operands = [self.expression(first.only()?)?, self.statements(rest, place)?];
                Ok(self.known(">>", first.place)?.applied(operands))
            }
            "let" => {
                let guards = self.bindings(first)?;
                Ok(after(guards, self.statements(rest, place)?))
            }
            "bind" => {
                let action = self.part(first, "expression")?;
                let patterns = self.patterns([first.need("pattern")?])?;
                let can_fail = self.can_fail(&patterns[0]);
                let mut clauses = vec![Clause::plain(patterns, self.statements(rest, place)?)];
                if can_fail {
                    let fail = ExprKind::Fail(Box::new(self.known("fail", first.place)?));
                    clauses
                        .push(Clause::plain(vec![Pattern::Wildcard], Expr::new(first.place, fail)));
                }
                let next = Expr::new(first.place, ExprKind::Lambda(1, clauses));
                Ok(self.known(">>=", first.place)?.applied([action, next]))
            }
            _ => Err(first.unsupported()),
        }
    }

    pub(super) fn comprehension(&mut self, node: &Node) -> Result<Expr> {
        if node.all("qualifiers").count() != 1 {
            return Err(node.place.unsupported("a parallel comprehension"));
        }
        let qualifiers: Vec<_> = node.within("qualifiers").collect();
        let element = node.need("expression")?;
        let clause = self.qualified(Vec::new(), &qualifiers, element, Rest::Nil)?;
        if clause.guards.is_empty() {
            return Ok(clause.result);
        }
        let otherwise = Clause::plain(Vec::new(), self.rest(Rest::Nil, node.place));
        Ok(Expr::new(node.place, ExprKind::Case(Vec::new(), vec![clause, otherwise])))
    }

    fn rest(&mut self, rest: Rest, place: Place) -> Expr {
        match rest {
            Rest::Nil => self.mention(Target::Global(built_in::NIL), place),
            Rest::Loop(worker, list) => {
                let list = self.mention(Target::Local(list), place);
                self.mention(Target::Local(worker), place).applied([list])
            }
        }
    }

    /// A clause whose guards are the qualifiers before the first generator.
    fn qualified(
        &mut self,
        patterns: Vec<Pattern>,
        qualifiers: &[&Node],
        element: &Node,
        rest: Rest,
    ) -> Result<Clause> {
        let tests = qualifiers.iter().take_while(|qualifier| qualifier.kind != "generator").count();
        let guards = self.guards(qualifiers[..tests].iter().copied())?;
        let result = match &qualifiers[tests..] {
            [generator, later @ ..] => self.generator(generator, later, element, rest)?,
            [] => {
                let operands = [self.expression(element)?, self.rest(rest, element.place)];
                self.mention(Target::Global(built_in::CONS), element.place).applied(operands)
            }
        };
        Ok(Clause { patterns, guards, result })
    }

    /// Wadler's translation, which GHC uses too: a loop over the list that appends nothing.
    fn generator(
        &mut self,
        node: &Node,
        later: &[&Node],
        element: &Node,
        rest: Rest,
    ) -> Result<Expr> {
        let place = node.place;
        self.deepen(2, place)?;
        let list = self.part(node, "expression")?;
        let (worker, remainder, skipped) = (self.fresh(), self.fresh(), self.fresh());
        let demand = (place, Construct::Call);
        let cell = |head, tail| {
            vec![Pattern::implied(built_in::CONS, [head, Pattern::variable(tail)], demand)]
        };
        let head = self.patterns([node.need("pattern")?])?.remove(0);
        let clauses = vec![
            Clause::plain(
                vec![Pattern::implied(built_in::NIL, [], demand)],
                self.rest(rest, place),
            ),
            self.qualified(cell(head, remainder), later, element, Rest::Loop(worker, remainder))?,
            Clause::plain(
                cell(Pattern::Wildcard, skipped),
                self.rest(Rest::Loop(worker, skipped), place),
            ),
        ];
        let member = Binding {
            name: "each".into(),
            target: Target::Local(worker),
            form: Form::Worker,
            signature: None,
            body: Expr::new(place, ExprKind::Lambda(1, clauses)),
            uses: Vec::new(),
            variables: OnceLock::new(),
        };
        let call = self.mention(Target::Local(worker), place).applied([list]);
        Ok(after(vec![Guard::Let(Bindings::single(worker, member, true))], call))
    }
}
