//! From written rules to rules: which names are symbols, bound variables and metavariables.

use std::collections::{HashMap, HashSet};

use critpair_certs::notation::sort_of_name;
use critpair_certs::{Meta, Node, Problem, Rule, Sort, Term};

use super::MAX_WARNINGS;
use super::declarations::{Block, File, WrittenRule};
use super::productions::{filler, require_no_capture};
use super::scope::Scope;
use super::signature::Signature;
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, Name};
use crate::{Input, Severity, limits};

/// Where a term stands, which decides what a new metavariable means there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Left,
    Right,
    Closed,
}

pub struct RuleReader<'a> {
    problem: &'a Problem,
    signature: Signature<'a>,
    pub warnings: Vec<Fault>,
    /// The current rule's metavariables.
    metas: Vec<Meta>,
    /// Their indices, and how many arguments they are written with.
    seen: HashMap<String, (u32, usize)>,
    /// The names that it binds.
    bound: HashSet<String>,
    /// For each of its contexts, the names that are in scope wherever that occurs.
    parameters: HashMap<String, Vec<u32>>,
    pub scope: Scope,
}

impl<'a> RuleReader<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (warnings, metas, seen, bound, parameters) = Default::default();
        let (signature, scope) =
            (Signature::new(&problem.signature), Scope::new(&problem.variables));
        Self { problem, signature, warnings, metas, seen, bound, parameters, scope }
    }

    pub fn block(&mut self, file: &File, block: Block) -> Result<Vec<Rule>> {
        file.block(block)?.into_iter().map(|written| self.rule(written)).collect()
    }

    fn rule(&mut self, WrittenRule { block, name, left, right, .. }: &WrittenRule) -> Result<Rule> {
        (self.seen, self.bound, self.parameters) = Default::default();
        self.survey(left);
        self.survey(right);
        let pattern = self.term(left, Place::Left)?;
        if *block != Block::Refinement && matches!(pattern.0[0], Node::Meta { arity: 0, .. }) {
            let message = format!("the left side is the metavariable `{}`", left.head.text);
            return Err(Fault::error(left.head.span, message).hint(self.constant_hint(&left.head)));
        }
        let right = self.term(right, Place::Right)?;
        Ok(Rule {
            name: name.text.clone(),
            metas: std::mem::take(&mut self.metas),
            left: pattern,
            right,
        })
    }

    pub fn single_term(mut self, expression: &Expression, closed: bool) -> Result<Input> {
        let term = self.term(expression, if closed { Place::Closed } else { Place::Left })?;
        let names = self.metas.into_iter().map(|meta| meta.name).collect();
        Ok(Input { term, names, variables: self.scope.names })
    }

    /// Finds the names that a side binds, and the variables that its contexts may mention.
    fn survey(&mut self, expression: &Expression) {
        self.scope.enter(expression);
        self.bound.extend(expression.binders.iter().map(|binder| binder.text.clone()));
        if self.context_grammar(expression).is_some() {
            let name = expression.head.text.clone();
            let parameters = self.parameters.entry(name).or_insert_with(|| self.scope.visible());
            parameters.retain(|&name| self.scope.index(name).is_some());
        }
        expression.arguments.iter().for_each(|argument| self.survey(argument));
        self.scope.leave(expression);
    }

    fn context_grammar(&self, expression: &Expression) -> Option<u32> {
        let name = &expression.head.text;
        let filled = expression.form == Form::Brackets && !self.signature.declares(name);
        match filled.then(|| sort_of_name(self.problem, name)) {
            Some(Sort::Contexts(grammar)) => Some(grammar),
            _ => None,
        }
    }

    fn term(&mut self, expression: &Expression, place: Place) -> Result<Term> {
        let mut nodes = Vec::new();
        self.write(expression, place, &mut nodes)?;
        Ok(Term(nodes))
    }

    fn write(
        &mut self,
        expression: &Expression,
        place: Place,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        let Expression { head, form, arguments, .. } = expression;
        nodes.extend(self.scope.enter(expression));
        let could_be_meta = (expression.bare().is_some() || *form == Form::Brackets)
            && head.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && !self.signature.declares(&head.text);
        if let Some(grammar) = self.context_grammar(expression) {
            self.write_context(expression, grammar, place, nodes)?;
        } else {
            nodes.push(if *form == Form::Hole {
                let fault = Fault::error(head.span, "a hole can stand only in `contexts`");
                return Err(fault.hint("to match any term, write a metavariable such as M"));
            } else if let Some(index) = self.scope.variable(expression) {
                Node::Bound(index)
            } else if could_be_meta {
                self.require_arguments(expression, place)?;
                self.meta(expression, arguments.len(), place)?
            } else {
                self.signature.symbol(expression)?
            });
            arguments.iter().try_for_each(|argument| self.write(argument, place, nodes))?;
        }
        self.scope.leave(expression);
        Ok(())
    }

    /// Writes `E[t]` as a metavariable whose arguments are its parameters, and then `t`.
    fn write_context(
        &mut self,
        expression: &Expression,
        grammar: u32,
        place: Place,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        let (head, filler) = (&expression.head, filler(expression)?);
        if place == Place::Left && self.seen.contains_key(&head.text) {
            let fault = Fault::error(head.span, format!("`{}` is on the left twice", head.text));
            return Err(fault.hint("a context occurs there once; add a prime to name another"));
        }
        let parameters = self.parameters.get(&head.text).cloned().unwrap_or_default();
        nodes.push(self.meta(expression, parameters.len() + 1, place)?);
        nodes.extend(parameters.iter().filter_map(|&x| self.scope.index(x)).map(Node::Bound));
        let start = nodes.len();
        if start > 2 * limits::TERM_NODES {
            return Err(Fault::too_many(head.span, "nodes in a term", limits::TERM_NODES));
        }
        self.write(filler, place, nodes)?;
        if place == Place::Left && nodes[start..].iter().any(|n| matches!(n, Node::Meta { .. })) {
            require_no_capture(&self.problem.contexts[grammar as usize], head)?;
        }
        Ok(())
    }

    /// No argument of a metavariable binds, and on the left they make a pattern in Miller's sense.
    fn require_arguments(&self, expression: &Expression, place: Place) -> Result<()> {
        let (name, mut variables) = (&expression.head.text, HashSet::new());
        for argument in &expression.arguments {
            let Name { text, span } = &argument.head;
            let could_be_variable = argument.bare().is_some()
                && text.starts_with(char::is_lowercase)
                && !self.signature.declares(text);
            if let Some(binder) = argument.binders.first() {
                let fault = Fault::error(binder.span, format!("`{name}` cannot bind a variable"));
                return Err(fault.hint("only a symbol binds, where its production says so"));
            }
            let message = match self.scope.variable(argument) {
                _ if place != Place::Left => continue,
                Some(index) if variables.insert(index) => continue,
                Some(_) => format!("the left side is not a pattern: `{name}` takes `{text}` twice"),
                None if could_be_variable => format!("`{text}` is not bound here"),
                None => format!("the left side is not a pattern: `{name}` takes a term here"),
            };
            return Err(Fault::error(*span, message).hint(
                "on the left, a metavariable takes distinct bound variables, as in `x. y. M[x, y]`",
            ));
        }
        Ok(())
    }

    fn meta(&mut self, expression: &Expression, arity: usize, place: Place) -> Result<Node> {
        let head = &expression.head;
        let (index, written) = match self.seen.get(&head.text) {
            Some(&known) => known,
            None => self.introduce(expression, place)?,
        };
        if written != expression.arguments.len() {
            return Err(head.wrong_arity(written, expression.arguments.len()).hint(
                "a metavariable has one number of arguments in a rule, set by its first use",
            ));
        }
        Ok(Node::Meta { index, arity: arity as u32 })
    }

    fn introduce(&mut self, expression: &Expression, place: Place) -> Result<(u32, usize)> {
        let Expression { head, arguments, .. } = expression;
        let name = &head.text;
        if self.bound.contains(name) || (place != Place::Left && self.scope.knows(name)) {
            return Err(Fault::error(head.span, format!("`{name}` is not bound here")).hint(
                format!(
                    "a variable stands only under its binder `{name}.`, and has no arguments; \
                 a metavariable needs another name"
                ),
            ));
        } else if place != Place::Left {
            let message = match place {
                Place::Right => format!("`{name}` is on the right side only"),
                _ => format!("`{name}` is not declared, and the term must be closed"),
            };
            return Err(Fault::error(head.span, message).hint(self.constant_hint(head)));
        }
        let mut sort = sort_of_name(self.problem, name);
        let mut warn = |message: String, hint: String| {
            if self.warnings.len() < MAX_WARNINGS {
                self.warnings.push(Fault::new(Severity::Warning, head.span, message).hint(hint));
            }
        };
        if matches!(sort, Sort::Contexts(_)) && arguments.is_empty() {
            sort = Sort::Terms;
            let hint = format!("a context is written with a term in its hole, as in `{name}[x]`");
            warn(format!("`{name}` matches any term here, not a context"), hint);
        } else if sort == Sort::Terms
            && arguments.is_empty()
            && let Some(meant) = self.signature.lookalike(name, 0)
        {
            let message = format!("`{name}` is a metavariable here, and matches any term");
            warn(message, format!("did you mean `{meant}`?"));
        }
        let entry = (self.metas.len() as u32, arguments.len());
        self.seen.insert(name.clone(), entry);
        self.metas.push(Meta { name: name.clone(), sort });
        Ok(entry)
    }

    fn constant_hint(&self, name: &Name) -> String {
        match self.signature.lookalike(&name.text, 0) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if self.problem.has_binders() => format!(
                "a name here is a symbol of `syntax`, a metavariable of a rule's left side, or a \
                 variable under its binder `{}.`",
                name.text
            ),
            None => "an undeclared name is a metavariable; add it to `syntax` if it is a constant"
                .into(),
        }
    }
}
