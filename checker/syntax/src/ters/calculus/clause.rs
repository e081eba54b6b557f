//! From the written terms of one rule or production to schemas.

use std::collections::HashMap;

use critpair_calculus::{Clause, Condition, Meta, Notation, Schema, Sort};
use critpair_certs::Node;

use super::metas::Known;
use super::runs;
use super::sequences::Sequence;
use super::vocabulary::{Vocabulary, is_numeral};
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, Name};
use crate::ters::signature::Signature;

/// Where a term stands, which decides what a name means there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A production without conditions: each name is any member of its sort.
    Grammar,
    /// A new name is a new metavariable.
    Pattern,
    /// The subject of a condition, which sees all that the left side binds.
    Subject,
    Right,
    /// A term on its own: a new name is a free variable.
    Input,
}

pub struct Reader<'a> {
    pub vocabulary: &'a Vocabulary,
    pub signature: &'a Signature<'a>,
    pub metas: Vec<Meta>,
    pub known: HashMap<String, Known>,
    pub sequences: Vec<Sequence>,
    pub conditions: Vec<Condition>,
    pub warnings: Vec<Fault>,
    /// The variables that are bound around the current part, outermost first.
    pub scope: Vec<(String, u32)>,
    /// Each variable and metavariable of which a condition says `x ∉ fvs(e)`.
    pub apart: Vec<(u32, u32)>,
    /// Whether a metavariable may mention all that is in scope, without saying so.
    pub is_nominal: bool,
    /// The context grammar whose production this is.
    pub holes: Option<u32>,
    /// Inside a run that is not a grammar's, its first index and the metavariable for its last.
    pub range: Option<(i64, u32)>,
    /// The new names that a condition calls fresh.
    pub fresh: Vec<Name>,
    pub in_condition: bool,
    pub is_production: bool,
}

impl<'a> Reader<'a> {
    pub fn new(vocabulary: &'a Vocabulary, signature: &'a Signature<'a>) -> Self {
        let (metas, known, sequences, conditions, warnings, scope, apart) = Default::default();
        Self {
            vocabulary,
            signature,
            metas,
            known,
            sequences,
            conditions,
            warnings,
            scope,
            apart,
            is_nominal: vocabulary.is_nominal,
            holes: None,
            range: None,
            fresh: Vec::new(),
            in_condition: false,
            is_production: false,
        }
    }

    /// In a grammar, each part may mention all variables in scope.
    pub fn enter_grammar(&mut self, contexts: Option<u32>) {
        (self.is_production, self.is_nominal, self.holes) = (true, true, contexts);
    }

    pub fn finish(self, pattern: Schema) -> Clause {
        Clause { metas: self.metas, pattern, conditions: self.conditions }
    }

    pub fn whole(&mut self, expression: &Expression, place: Place) -> Result<Schema> {
        (self.scope, self.range) = (Vec::new(), None);
        if place == Place::Pattern {
            self.declare_sequences(expression)?;
            if self.in_condition && !self.is_nominal {
                // As on the left, a new metavariable has to list the variables that it mentions.
                let binders = self.known.iter().filter(|(_, known)| known.is_binder);
                self.scope = binders.map(|(name, known)| (name.clone(), known.meta)).collect();
                self.scope.sort_by_key(|&(_, variable)| variable);
            }
        }
        self.schema(expression, place)
    }

    /// An argument, with its binders.
    pub fn schema(&mut self, expression: &Expression, place: Place) -> Result<Schema> {
        let outer = self.scope.len();
        for name in &expression.binders {
            let variable = self.binder(name, place)?;
            self.scope.push((name.text.clone(), variable));
        }
        let body = self.body(expression, place)?;
        let inside_out = self.scope.drain(outer..).rev();
        Ok(inside_out.fold(body, |body, (_, variable)| Schema::Bind(variable, Box::new(body))))
    }

    /// A part that no symbol binds in.
    pub fn unbound(&mut self, expression: &Expression, place: Place) -> Result<Schema> {
        if let Some(binder) = expression.binders.first() {
            let fault = Fault::error(binder.span, "no variable is bound here");
            return Err(fault.hint("only a symbol binds, where its production says so"));
        }
        self.body(expression, place)
    }

    fn body(&mut self, expression: &Expression, place: Place) -> Result<Schema> {
        let Expression { head, form, arguments, .. } = expression;
        if let Some(variable) = expression.bare().and_then(|name| self.bound(name)) {
            return Ok(Schema::meta(variable));
        }
        let is_symbol = self.signature.declares(&head.text);
        match (form, &arguments[..]) {
            (Form::Hole, _) => Err(Fault::error(head.span, "□ cannot stand here").hint(
                "it stands alone, as a production of `contexts` or in a condition such as `E ≠ □`",
            )),
            (Form::Ellipsis, _) => Err(Fault::error(head.span, "`…` needs a term on either side")
                .hint("as in `⟨v1, …, vn⟩` or `e1; …; en`")),
            (Form::Indexed, _) => self.indexed(expression, place),
            (Form::Refill, [context, filler]) => {
                self.context(&context.head, &context.arguments, filler, place)
            }
            (Form::Application, [function, argument]) => {
                self.application(function, argument, place)
            }
            _ if is_symbol => self.symbol(expression, place),
            (Form::Prefix, []) if is_numeral(&head.text) => self.integer(head),
            (Form::Prefix, [argument]) if self.may_be_applied(&head.text, place) => {
                let function = Expression::new(head.clone(), Form::Prefix, Vec::new())?;
                self.application(&function, argument, place)
            }
            (Form::Prefix, []) | (Form::Brackets | Form::Braces, _)
                if head.text.starts_with(|c: char| c.is_alphabetic() || c == '_') =>
            {
                self.metavariable(expression, place)
            }
            _ => self.symbol(expression, place),
        }
    }

    /// The variable of the innermost binder of `name` around the current part.
    pub fn bound(&self, name: &str) -> Option<u32> {
        self.scope.iter().rev().find(|(bound, _)| bound == name).map(|&(_, variable)| variable)
    }

    /// Whether `name(a)` is an application. Otherwise it is more likely a misspelt symbol.
    fn may_be_applied(&self, name: &str, place: Place) -> bool {
        self.signature.declares("")
            && (place == Place::Input
                || is_numeral(name)
                || self.vocabulary.sort(name).is_some()
                || self.known.contains_key(name)
                || self.bound(name).is_some()
                || self.signature.lookalike(name, 1).is_none())
    }

    pub fn integer(&self, numeral: &Name) -> Result<Schema> {
        if !self.vocabulary.has_integers {
            let fault = Fault::error(numeral.span, format!("`{}` is not declared", numeral.text));
            return Err(fault.hint("add it to `syntax`, or declare `integers k` and add `k`"));
        }
        literal(numeral)
    }

    fn application(
        &mut self,
        function: &Expression,
        argument: &Expression,
        place: Place,
    ) -> Result<Schema> {
        let application = self.signature.index("");
        let Some(symbol) = application
            .filter(|&s| self.vocabulary.symbols[s as usize].notation == Notation::Application)
        else {
            let fault = Fault::error(argument.head.span, "no term is applied to another here");
            return Err(fault.hint("if that is meant, add a production like `e1(e2)` to `syntax`"));
        };
        Ok(Schema::Apply(
            symbol,
            vec![self.unbound(function, place)?, self.unbound(argument, place)?],
        ))
    }

    fn symbol(&mut self, expression: &Expression, place: Place) -> Result<Schema> {
        let Expression { head, form, arguments, .. } = expression;
        if let Some(symbol) = self.signature.index(&head.text) {
            let binders = self.vocabulary.symbols[symbol as usize].binders.as_deref();
            let is_constant = head.text == "[]" || binders == Some(&[]);
            if let (true, Form::Prefix, [argument]) = (is_constant, form, &arguments[..])
                && self.signature.declares("")
            {
                let constant = Expression::new(head.clone(), Form::Prefix, Vec::new())?;
                return self.application(&constant, argument, place);
            } else if binders.is_none() {
                return Ok(Schema::Apply(symbol, self.items(&Vec::from_iter(arguments), place)?));
            } else if let (Some([0, 0]), Some(operands)) = (binders, runs::chain(expression)) {
                return self.chain(symbol, &operands, place);
            }
        }
        let Node::Symbol(symbol) = self.signature.symbol(expression)? else {
            unreachable!("a declared name is a symbol")
        };
        let arguments = arguments.iter().map(|argument| self.schema(argument, place));
        Ok(Schema::Apply(symbol, arguments.collect::<Result<_>>()?))
    }

    pub fn add_meta(&mut self, name: &str, sort: Sort) -> u32 {
        self.metas.push(Meta { name: name.into(), sort, first: None });
        self.metas.len() as u32 - 1
    }
}

/// The value of a numeral.
pub fn literal(numeral: &Name) -> Result<Schema> {
    let too_large = |_| Fault::error(numeral.span, "this integer does not fit into 64 bits");
    numeral.text.parse().map(Schema::Integer).map_err(too_large)
}
