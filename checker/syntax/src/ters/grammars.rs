//! From the written grammars to a signature, classes and frames.

use std::collections::{HashMap, HashSet};

use critpair_certs::notation::stem;
use critpair_certs::{Class, Frame, Node, Problem, Production, Symbol, Term};

use super::declarations::{Grammar, Role};
use super::signature::Signature;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, Name};
use crate::{Severity, limits};

/// What a name in a production can be, other than a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nonterminal {
    /// A class, or all terms.
    Terms(Option<u32>),
    Context,
}

struct Reader<'a> {
    signature: Signature<'a>,
    nonterminals: HashMap<&'a str, Nonterminal>,
    /// The name of the context grammar.
    context: &'a str,
}

/// A production under construction.
#[derive(Default)]
struct Draft {
    nodes: Vec<Node>,
    classes: Vec<Option<u32>>,
    holes: Vec<(u32, Span)>,
}

/// A problem without rules.
pub fn problem(grammars: &[Grammar]) -> Result<Problem> {
    let syntax = only(grammars, Role::Syntax)?.ok_or_else(|| {
        let fault = Fault::error(Span::at(0), "the file has no `syntax` declaration");
        fault.hint("declare the symbols first, as in `syntax t ::= z | s(t)`")
    })?;
    let contexts = only(grammars, Role::Contexts)?;
    only(grammars, Role::Values)?;
    let written: Vec<&Grammar> = classes_among(grammars).collect();
    if let Some(extra) = written.get(limits::CLASSES) {
        return Err(Fault::too_many(extra.keyword.span, "classes", limits::CLASSES));
    }

    let symbols = symbols(syntax)?;
    let context = contexts.map_or("", |grammar| &grammar.name.text);
    let mut reader =
        Reader { signature: Signature::new(&symbols), nonterminals: HashMap::new(), context };
    reader.declare(&syntax.name, Nonterminal::Terms(None))?;
    for (class, grammar) in (0..).zip(&written) {
        reader.declare(&grammar.name, Nonterminal::Terms(Some(class)))?;
    }
    if let Some(grammar) = contexts {
        reader.declare(&grammar.name, Nonterminal::Context)?;
    }
    let classes =
        (0..written.len()).map(|class| reader.class(&written, class)).collect::<Result<_>>()?;
    let frames = contexts.map_or(Ok(Vec::new()), |grammar| reader.frames(grammar))?;
    Ok(Problem {
        terms: syntax.name.text.clone(),
        classes,
        values: written.iter().position(|grammar| grammar.role == Role::Values).map(|v| v as u32),
        contexts: context.into(),
        frames,
        signature: symbols,
        ..Problem::default()
    })
}

/// A warning for each class without a member. Without values, every rule is an improvement.
pub fn empty_classes<'a>(
    problem: &Problem,
    grammars: &'a [Grammar],
) -> impl Iterator<Item = Fault> + use<'a> {
    let mut inhabited: Vec<bool> = problem.classes.iter().map(|class| class.variables).collect();
    for _ in &problem.classes {
        for (index, class) in problem.classes.iter().enumerate() {
            let has_member = |production: &Production| {
                production.classes.iter().flatten().all(|&part| inhabited[part as usize])
            };
            inhabited[index] = inhabited[index] || class.productions.iter().any(has_member);
        }
    }
    let written = classes_among(grammars);
    written.zip(inhabited).filter(|(_, inhabited)| !inhabited).map(|(Grammar { name, .. }, _)| {
        Fault::new(Severity::Warning, name.span, format!("no term is in `{}`", name.text))
            .hint("add a base case, such as a constant")
    })
}

/// The grammars that become the problem's classes, in that order.
fn classes_among(grammars: &[Grammar]) -> impl Iterator<Item = &Grammar> {
    grammars.iter().filter(|grammar| matches!(grammar.role, Role::Values | Role::Class))
}

fn only(grammars: &[Grammar], role: Role) -> Result<Option<&Grammar>> {
    let mut found = grammars.iter().filter(|grammar| grammar.role == role);
    match (found.next(), found.next()) {
        (_, Some(Grammar { keyword, .. })) => {
            let message =
                format!("a file has one `{}` grammar, and this is a second", keyword.text);
            Err(Fault::error(keyword.span, message)
                .hint("a line that starts with `|` continues the first"))
        }
        (first, None) => Ok(first),
    }
}

fn symbols(syntax: &Grammar) -> Result<Vec<Symbol>> {
    let (sort, mut symbols, mut seen) = (syntax.name.text.as_str(), Vec::new(), HashSet::new());
    for production in syntax.productions.iter().filter(|p| p.bare() != Some("var")) {
        let Expression { head, form, arguments, .. } = production;
        if matches!(form, Form::Hole | Form::Brackets) {
            return Err(Fault::error(head.span, "expected a symbol"));
        } else if !seen.insert(&head.text) {
            let fault = Fault::error(head.span, format!("`{}` is declared twice", head.text));
            return Err(fault.hint("a symbol has one number of arguments"));
        }
        let is_sort = |name: &str| name == sort || stem(name) == sort;
        if let Some(wrong) = arguments.iter().find(|argument| !argument.bare().is_some_and(is_sort))
        {
            let fault =
                Fault::error(wrong.head.span, format!("each argument in `syntax` is `{sort}`"));
            return Err(fault.hint("`class` can name a smaller set of terms"));
        }
        let binders = arguments.iter().map(|argument| argument.binders.len() as u32).collect();
        symbols.push(Symbol { name: head.text.clone(), binders, infix: *form == Form::Infix });
    }
    Ok(symbols)
}

impl<'a> Reader<'a> {
    fn declare(&mut self, name: &'a Name, meaning: Nonterminal) -> Result<()> {
        let again = self.nonterminals.insert(&name.text, meaning).is_some();
        if again || self.signature.declares(&name.text) || name.text.is_empty() {
            let message = format!("`{}` already names a symbol or a grammar", name.text);
            return Err(Fault::error(name.span, message));
        }
        Ok(())
    }

    /// What `expression` names, as `t` or `t1` does.
    fn nonterminal(&self, expression: &Expression) -> Option<Nonterminal> {
        let name = expression.bare().filter(|name| !self.signature.declares(name))?;
        self.nonterminals.get(name).or_else(|| self.nonterminals.get(stem(name))).copied()
    }

    /// A class, with the productions of each class that stands alone in it put in that place.
    fn class(&self, written: &[&Grammar], index: usize) -> Result<Class> {
        let name = &written[index].name;
        let mut class =
            Class { name: name.text.clone(), variables: false, productions: Vec::new() };
        let mut included = vec![index];
        let mut pending: Vec<&Expression> = written[index].productions.iter().rev().collect();
        while let Some(expression) = pending.pop() {
            if expression.bare() == Some("var") {
                class.variables = true;
            } else if let Some(Nonterminal::Terms(Some(other))) = self.nonterminal(expression) {
                if !included.contains(&(other as usize)) {
                    included.push(other as usize);
                    pending.extend(written[other as usize].productions.iter().rev());
                }
            } else if class.productions.len() == limits::PRODUCTIONS {
                return Err(Fault::too_many(name.span, "productions", limits::PRODUCTIONS));
            } else {
                let (production, holes) = self.production(expression)?;
                if let Some(&(_, span)) = holes.first() {
                    return Err(Fault::error(span, "a hole can stand only in `contexts`"));
                }
                class.productions.push(production);
            }
        }
        Ok(class)
    }

    fn frames(&self, grammar: &Grammar) -> Result<Vec<Frame>> {
        let (context, mut frames) = (self.context, Vec::new());
        for expression in grammar.productions.iter().filter(|p| p.form != Form::Hole) {
            let (production, holes) = self.production(expression)?;
            let fault = match holes[..] {
                [] => Fault::error(expression.head.span, "this context has no hole"),
                [_, (_, second), ..] => Fault::error(second, "this context has two holes"),
                [(_, span)] if expression.arguments.is_empty() => {
                    Fault::error(span, format!("`{context}` alone adds nothing to its own grammar"))
                }
                [(hole, _)] => {
                    frames.push(Frame { production, hole });
                    continue;
                }
            };
            let hint =
                format!("each production is □, or has `{context}` exactly once under a symbol");
            return Err(fault.hint(hint));
        }
        if frames.len() == grammar.productions.len() {
            let fault = Fault::error(grammar.name.span, "these contexts have no hole");
            return Err(fault.hint(format!("add the empty context: `{context} ::= □ | …`")));
        }
        Ok(frames)
    }

    fn production(&self, expression: &Expression) -> Result<(Production, Vec<(u32, Span)>)> {
        let mut draft = Draft::default();
        self.write(expression, 0, &mut draft)?;
        Ok((Production { classes: draft.classes, pattern: Term(draft.nodes) }, draft.holes))
    }

    /// Writes a part of a production that lies under `scope` binders.
    fn write(&self, expression: &Expression, scope: u32, draft: &mut Draft) -> Result<()> {
        let Expression { head, form, arguments, .. } = expression;
        let Some(nonterminal) = self.nonterminal(expression) else {
            if *form == Form::Hole {
                let fault =
                    Fault::error(head.span, "□ stands alone, as a production of `contexts`");
                let hint = "under a symbol, write the name of that grammar once, as in `E ::= □ | f(E, t)`";
                return Err(fault.hint(hint));
            }
            draft.nodes.push(self.signature.symbol(expression)?);
            let under = |argument: &Expression| scope + argument.binders.len() as u32;
            return arguments.iter().try_for_each(|a| self.write(a, under(a), draft));
        };
        let index = draft.classes.len() as u32;
        draft.nodes.push(Node::Meta { index, arity: scope });
        draft.nodes.extend((0..scope).rev().map(Node::Bound));
        if draft.nodes.len() > 2 * limits::TERM_NODES {
            return Err(Fault::too_many(head.span, "nodes in a term", limits::TERM_NODES));
        }
        match nonterminal {
            Nonterminal::Terms(class) => draft.classes.push(class),
            Nonterminal::Context => {
                draft.classes.push(None);
                draft.holes.push((index, head.span));
            }
        }
        Ok(())
    }
}
