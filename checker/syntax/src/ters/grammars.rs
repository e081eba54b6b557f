//! From the written grammars to a signature, classes and context grammars.

use std::collections::HashSet;

use critpair_certs::notation::stem;
use critpair_certs::{Contexts, Problem, Production, Sort, Symbol};

use super::declarations::{Grammar, Role};
use super::productions::{Reader, require_no_capture};
use super::scope::Scope;
use super::signature::Signature;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form};
use crate::{Severity, limits};

/// A problem without rules.
pub fn problem(grammars: &[Grammar]) -> Result<Problem> {
    let syntax = first_syntax(grammars)?;
    only(grammars, Role::Values)?;
    let written: Vec<&Grammar> = classes_among(grammars).collect();
    let contexts: Vec<&Grammar> = grammars.iter().filter(|g| g.role == Role::Contexts).collect();
    for (list, what) in [(&written, "classes"), (&contexts, "context grammars")] {
        if let Some(extra) = list.get(limits::CLASSES) {
            return Err(Fault::too_many(extra.keyword.span, what, limits::CLASSES));
        }
    }

    let mut scope = Scope::default();
    let symbols = symbols(syntax, &mut scope)?;
    let mut reader = Reader::new(Signature::new(&symbols), scope);
    reader.declare(&syntax.name, Sort::Terms)?;
    let sorts =
        (0..).map(Sort::Class).zip(&written).chain((0..).map(Sort::Contexts).zip(&contexts));
    for (sort, grammar) in sorts {
        reader.declare(&grammar.name, sort)?;
    }
    let classes =
        (0..written.len()).map(|class| reader.class(&written, class)).collect::<Result<_>>()?;
    let contexts = (0..).zip(contexts).map(|(index, grammar)| reader.contexts(index, grammar));
    let contexts: Vec<Contexts> = contexts.collect::<Result<_>>()?;
    for (grammar, name) in &reader.open_fillers {
        require_no_capture(&contexts[*grammar as usize], name)?;
    }
    Ok(Problem {
        variables: reader.scope.names,
        terms: syntax.name.text.clone(),
        classes,
        values: written.iter().position(|grammar| grammar.role == Role::Values).map(|v| v as u32),
        contexts,
        signature: symbols,
        ..Problem::default()
    })
}

pub fn first_syntax(grammars: &[Grammar]) -> Result<&Grammar> {
    grammars.iter().find(|grammar| grammar.role == Role::Syntax).ok_or_else(|| {
        let fault = Fault::error(Span::at(0), "the file has no `syntax` declaration");
        fault.hint("declare the symbols first, as in `syntax t ::= z | s(t)`")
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
                production
                    .sorts
                    .iter()
                    .filter_map(|sort| sort.class())
                    .all(|c| inhabited[c as usize])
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

fn symbols(syntax: &Grammar, scope: &mut Scope) -> Result<Vec<Symbol>> {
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
        let bound =
            |argument: &Expression| argument.binders.iter().map(|x| scope.declare(x)).collect();
        let binders = arguments.iter().map(bound).collect();
        symbols.push(Symbol { name: head.text.clone(), binders, infix: *form == Form::Infix });
    }
    Ok(symbols)
}
