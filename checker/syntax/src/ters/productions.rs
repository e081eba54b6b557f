//! The productions of classes and of context grammars.

use std::collections::HashMap;

use critpair_certs::notation::stem;
use critpair_certs::{Class, Contexts, Frame, Node, Production, Sort, Term};

use super::declarations::Grammar;
use super::scope::Scope;
use super::signature::Signature;
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, Name};
use crate::limits;

pub struct Reader<'a> {
    signature: Signature<'a>,
    nonterminals: HashMap<&'a str, Sort>,
    pub scope: Scope,
    /// Each context that has a nonterminal in its hole, with its grammar.
    pub open_fillers: Vec<(u32, Name)>,
}

/// A production under construction.
#[derive(Default)]
struct Draft {
    nodes: Vec<Node>,
    sorts: Vec<Sort>,
    /// Each context grammar that stands bare, as its metavariable, its number and its name.
    holes: Vec<(u32, u32, Name)>,
}

impl<'a> Reader<'a> {
    pub fn new(signature: Signature<'a>, scope: Scope) -> Self {
        Self { signature, nonterminals: HashMap::new(), scope, open_fillers: Vec::new() }
    }

    pub fn declare(&mut self, name: &'a Name, meaning: Sort) -> Result<()> {
        let again = self.nonterminals.insert(&name.text, meaning).is_some();
        if again || self.signature.declares(&name.text) || name.text.is_empty() {
            return Err(name.taken());
        }
        Ok(())
    }

    /// What `expression` names, as `t` or `t1` does.
    fn nonterminal(&self, expression: &Expression) -> Option<Sort> {
        let filled = (expression.form == Form::Brackets).then_some(expression.head.text.as_str());
        let name = expression.bare().or(filled).filter(|name| !self.signature.declares(name))?;
        self.nonterminals.get(name).or_else(|| self.nonterminals.get(stem(name))).copied()
    }

    /// A class, with the productions of each class that stands alone in it put in that place.
    pub fn class(&mut self, written: &[&Grammar], index: usize) -> Result<Class> {
        let name = &written[index].name;
        let mut class =
            Class { name: name.text.clone(), variables: false, productions: Vec::new() };
        let mut included = vec![index];
        let mut pending: Vec<&Expression> = written[index].productions.iter().rev().collect();
        while let Some(expression) = pending.pop() {
            if expression.bare() == Some("var") {
                class.variables = true;
            } else if let (Some(Sort::Class(other)), Some(_)) =
                (self.nonterminal(expression), expression.bare())
            {
                if !included.contains(&(other as usize)) {
                    included.push(other as usize);
                    pending.extend(written[other as usize].productions.iter().rev());
                }
            } else if class.productions.len() == limits::PRODUCTIONS {
                return Err(Fault::too_many(name.span, "productions", limits::PRODUCTIONS));
            } else {
                let Draft { nodes, sorts, holes } = self.production(expression)?;
                if let Some((_, _, hole)) = holes.first() {
                    return Err(Fault::error(hole.span, "a hole can stand only in `contexts`"));
                } else if sorts.iter().any(|sort| matches!(sort, Sort::Contexts(_))) {
                    let fault =
                        Fault::error(expression.head.span, "a class cannot mention a context");
                    return Err(fault.hint("a filled context can stand in rules and in `contexts`"));
                }
                class.productions.push(Production { sorts, pattern: Term(nodes) });
            }
        }
        Ok(class)
    }

    pub fn contexts(&mut self, index: u32, grammar: &Grammar) -> Result<Contexts> {
        let (context, mut frames) = (&grammar.name.text, Vec::new());
        for expression in grammar.productions.iter().filter(|p| p.form != Form::Hole) {
            let Draft { nodes, sorts, holes } = self.production(expression)?;
            let fault = match &holes[..] {
                [] => Fault::error(expression.head.span, "this context has no hole"),
                [_, (_, _, second), ..] => Fault::error(second.span, "this context has two holes"),
                [(_, other, hole)] if *other != index => {
                    Fault::error(hole.span, format!("`{}` is another grammar", hole.text))
                }
                [(_, _, hole)] if expression.arguments.is_empty() => Fault::error(
                    hole.span,
                    format!("`{context}` alone adds nothing to its own grammar"),
                ),
                &[(hole, ..)] => {
                    frames.push(Frame {
                        production: Production { sorts, pattern: Term(nodes) },
                        hole,
                    });
                    continue;
                }
            };
            let hint =
                format!("each production is □, or has `{context}` exactly once under a symbol");
            return Err(fault.hint(hint));
        }
        if frames.len() == grammar.productions.len() {
            return Err(no_empty_context(&grammar.name));
        }
        Ok(Contexts { name: context.clone(), frames })
    }

    fn production(&mut self, expression: &Expression) -> Result<Draft> {
        let mut draft = Draft::default();
        self.write(expression, &mut draft).map(|()| draft)
    }

    fn write(&mut self, expression: &Expression, draft: &mut Draft) -> Result<()> {
        draft.nodes.extend(self.scope.enter(expression));
        if let Some(index) = self.scope.variable(expression) {
            draft.nodes.push(Node::Bound(index));
        } else if let Some(sort) = self.nonterminal(expression) {
            self.write_nonterminal(expression, sort, draft)?;
        } else if expression.form == Form::Hole {
            let message = "□ stands alone, as a production of `contexts`";
            return Err(Fault::error(expression.head.span, message).hint(
                "under a symbol, write the name of that grammar once, as in `E ::= □ | f(E, t)`",
            ));
        } else {
            draft.nodes.push(self.signature.symbol(expression)?);
            expression.arguments.iter().try_for_each(|argument| self.write(argument, draft))?;
        }
        self.scope.leave(expression);
        Ok(())
    }

    /// Writes a metavariable that takes all variables in scope.
    fn write_nonterminal(
        &mut self,
        expression: &Expression,
        sort: Sort,
        draft: &mut Draft,
    ) -> Result<()> {
        let (head, filled) = (&expression.head, expression.form == Form::Brackets);
        let (index, scope) = (draft.sorts.len() as u32, self.scope.depth());
        draft.nodes.push(Node::Meta { index, arity: scope + u32::from(filled) });
        draft.nodes.extend((0..scope).rev().map(Node::Bound));
        if draft.nodes.len() > 2 * limits::TERM_NODES {
            return Err(Fault::too_many(head.span, "nodes in a term", limits::TERM_NODES));
        }
        match (sort, filled) {
            (Sort::Contexts(grammar), false) => {
                draft.sorts.push(Sort::Terms);
                draft.holes.push((index, grammar, head.clone()));
            }
            (Sort::Contexts(grammar), true) => {
                let holes = draft.holes.len();
                draft.sorts.push(sort);
                self.write(filler(expression)?, draft)?;
                if let Some((_, _, inner)) = draft.holes.get(holes) {
                    let fault = Fault::error(inner.span, "the hole lies inside another context");
                    return Err(fault.hint("write that context's productions out in this grammar"));
                } else if draft.sorts.len() > index as usize + 1 {
                    self.open_fillers.push((grammar, head.clone()));
                }
            }
            (_, false) => draft.sorts.push(sort),
            (_, true) => {
                let fault = Fault::error(head.span, format!("`{}` takes no arguments", head.text));
                return Err(
                    fault.hint("in a grammar, each part may mention all variables in scope")
                );
            }
        }
        Ok(())
    }
}

/// On paper, a metavariable in a hole may mention the variables that the context binds. Here it
/// could not, so the rule would quietly mean less.
pub fn require_no_capture(contexts: &Contexts, context: &Name) -> Result<()> {
    let binds = |frame: &Frame| {
        let under_binder =
            |node: &Node| matches!(*node, Node::Meta { index, arity: 1.. } if index == frame.hole);
        frame.production.pattern.0.iter().any(under_binder)
    };
    if contexts.frames.iter().any(binds) {
        let message = format!("`{}` binds variables, which could capture", context.text);
        return Err(Fault::error(context.span, message).hint(
            "in a pattern, the hole of such a context holds only symbols and bound variables",
        ));
    }
    Ok(())
}

/// That the context grammar `name` lacks the production `□`.
pub fn no_empty_context(name: &Name) -> Fault {
    Fault::error(name.span, "these contexts have no hole")
        .hint(format!("add the empty context: `{} ::= □ | …`", name.text))
}

/// A context has one hole, and so one argument.
pub fn filler(context: &Expression) -> Result<&Expression> {
    match &context.arguments[..] {
        [filler] if filler.binders.is_empty() => Ok(filler),
        _ => {
            let Name { text, span } = &context.head;
            let fault = Fault::error(*span, format!("`{text}` is a context, and has one hole"));
            Err(fault.hint(format!("write one term in the brackets, as in `{text}[x]`")))
        }
    }
}
