//! From written rules to rules: which names are symbols, bound variables and metavariables.

use std::collections::{HashMap, HashSet};

use critpair_certs::notation::{class_of_name, stem};
use critpair_certs::{Meta, Node, Problem, Rule, Term};

use super::MAX_WARNINGS;
use super::declarations::{Block, File, WrittenRule};
use super::signature::Signature;
use crate::Severity;
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, Name};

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
    /// Their indices and arities.
    seen: HashMap<String, (u32, usize)>,
    /// The bound variables, outermost first.
    scope: Vec<String>,
}

impl<'a> RuleReader<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (warnings, metas, seen, scope) = Default::default();
        Self {
            problem,
            signature: Signature::new(&problem.signature),
            warnings,
            metas,
            seen,
            scope,
        }
    }

    pub fn block(&mut self, file: &File, block: Block) -> Result<Vec<Rule>> {
        let (mut names, mut rules) = (HashSet::new(), Vec::new());
        for written in file.rules.iter().filter(|rule| rule.block == block) {
            let Name { text, span } = &written.name;
            if !names.insert(text) {
                let fault = Fault::error(*span, format!("this block has two rules named ({text})"));
                return Err(fault.hint("rename one of them"));
            }
            rules.push(self.rule(written)?);
        }
        Ok(rules)
    }

    fn rule(&mut self, WrittenRule { block, name, left, right }: &WrittenRule) -> Result<Rule> {
        let pattern = self.term(left, Place::Left)?;
        if *block != Block::Refinement && matches!(pattern.0[0], Node::Meta { .. }) {
            let message = format!("the left side is the metavariable `{}`", left.head.text);
            return Err(Fault::error(left.head.span, message).hint(self.constant_hint(&left.head)));
        }
        let right = self.term(right, Place::Right)?;
        self.seen.clear();
        Ok(Rule {
            name: name.text.clone(),
            metas: std::mem::take(&mut self.metas),
            left: pattern,
            right,
        })
    }

    pub fn single_term(
        mut self,
        expression: &Expression,
        closed: bool,
    ) -> Result<(Term, Vec<String>)> {
        let term = self.term(expression, if closed { Place::Closed } else { Place::Left })?;
        Ok((term, self.metas.into_iter().map(|meta| meta.name).collect()))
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
        let Expression { head, form, arguments, binders, .. } = expression;
        self.scope.extend(binders.iter().map(|binder| binder.text.clone()));
        let could_be_meta = (expression.bare().is_some() || *form == Form::Brackets)
            && head.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && !self.signature.declares(&head.text);
        nodes.push(if *form == Form::Hole {
            let fault = Fault::error(head.span, "a hole can stand only in `contexts`");
            return Err(fault.hint("to match any term, write a metavariable such as M"));
        } else if let Some(index) = self.bound(expression) {
            Node::Bound(index)
        } else if could_be_meta {
            self.meta(expression, place)?
        } else {
            self.signature.symbol(expression)?
        });
        arguments.iter().try_for_each(|argument| self.write(argument, place, nodes))?;
        self.scope.truncate(self.scope.len() - binders.len());
        Ok(())
    }

    fn bound(&self, expression: &Expression) -> Option<u32> {
        let name = expression.bare()?;
        self.scope.iter().rev().position(|bound| bound == name).map(|index| index as u32)
    }

    fn meta(&mut self, expression: &Expression, place: Place) -> Result<Node> {
        let Expression { head, arguments, .. } = expression;
        let name = &head.text;
        if !arguments.is_empty() && stem(name) == self.problem.contexts {
            return Err(Fault::unsupported(head.span, "context metavariables"));
        }
        let mut variables = HashSet::new();
        for argument in arguments {
            let is_new_variable = self.bound(argument).is_some_and(|index| variables.insert(index));
            if !argument.binders.is_empty() || (place == Place::Left && !is_new_variable) {
                let fault =
                    Fault::error(argument.head.span, format!("`{name}` cannot take this argument"));
                return Err(
                    fault.hint("on the left, a metavariable takes distinct bound variables")
                );
            }
        }
        let (index, arity) = match self.seen.get(name) {
            Some(&known) => known,
            None => self.introduce(head, arguments.len(), place)?,
        };
        if arity != arguments.len() {
            return Err(head.wrong_arity(arity, arguments.len()));
        }
        Ok(Node::Meta { index, arity: arity as u32 })
    }

    fn introduce(&mut self, head: &Name, arity: usize, place: Place) -> Result<(u32, usize)> {
        let name = &head.text;
        if place != Place::Left {
            let message = match place {
                Place::Right => format!("`{name}` is on the right side only"),
                _ => format!("`{name}` is not declared, and the term must be closed"),
            };
            return Err(Fault::error(head.span, message).hint(self.constant_hint(head)));
        }
        let class = class_of_name(self.problem, name);
        if class.is_none() && arity == 0 && self.warnings.len() < MAX_WARNINGS {
            self.warnings.extend(self.signature.lookalike(name, 0).map(|meant| {
                let message = format!("`{name}` is a metavariable here, and matches any term");
                Fault::new(Severity::Warning, head.span, message)
                    .hint(format!("did you mean `{meant}`?"))
            }));
        }
        if stem(name) == self.problem.contexts && self.warnings.len() < MAX_WARNINGS {
            let message = format!("`{name}` matches any term here, not a context");
            let warning = Fault::new(Severity::Warning, head.span, message);
            self.warnings.push(warning.hint("rename it, if that is what you mean"));
        }
        let entry = (self.metas.len() as u32, arity);
        self.seen.insert(name.clone(), entry);
        self.metas.push(Meta { name: name.clone(), class });
        Ok(entry)
    }

    fn constant_hint(&self, name: &Name) -> String {
        match self.signature.lookalike(&name.text, 0) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "an undeclared name is a metavariable; add it to `syntax` if it is a constant"
                .into(),
        }
    }
}
