//! Whether a file goes beyond the core of the language, which is all that a certificate can hold.

use critpair_certs::notation::stem;

use super::declarations::{Block, File, Role};
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form};

/// The first thing in the file that is not in the core, and what such things are called. Shrink
/// rules are no part of a claim, so they may use anything.
pub fn first(file: &File) -> Result<Option<(Span, &'static str)>> {
    let syntax = || file.grammars.iter().filter(|grammar| grammar.role == Role::Syntax);
    let rules = || file.rules.iter().filter(|rule| rule.block != Block::Shrink);
    let provisos = file.grammars.iter().flat_map(|grammar| &grammar.provisos);
    let provisos = provisos.chain(rules().map(|rule| &rule.provisos)).flatten();
    let productions = file.grammars.iter().flat_map(|grammar| &grammar.productions);
    let terms = productions.chain(rules().flat_map(|rule| [&rule.left, &rule.right]));
    let is_nonterminal = |name: &str| syntax().any(|grammar| grammar.name.text == name);
    let applications = syntax().take(1).flat_map(|grammar| &grammar.productions);
    let applications = applications.filter(|term| is_application(term, &is_nonterminal));

    let found = (provisos.map(|proviso| (proviso.span, "side conditions")))
        .chain(file.integers.iter().map(|name| (name.span, "integers")))
        .chain(file.variables.iter().map(|name| (name.span, "metavariables for variables")))
        .chain(syntax().skip(1).map(|grammar| (grammar.keyword.span, "several sorts")))
        .chain(terms.filter_map(|term| {
            let part = term.find(&|part| described(part.form).is_some())?;
            Some((part.head.span, described(part.form)?))
        }))
        .chain(applications.map(|term| (term.head.span, "application without a symbol")))
        .next();
    match found {
        Some((span, what)) if file.header(&[Block::Evaluation, Block::Refinement]).is_some() => {
            let message = format!("a file with `evaluation` or `refinement` cannot have {what}");
            Err(Fault::error(span, message).hint("that is for `rules` alone, and `critpair test`"))
        }
        _ => Ok(found),
    }
}

fn described(form: Form) -> Option<&'static str> {
    match form {
        Form::Prefix | Form::Infix | Form::Brackets | Form::Hole => None,
        Form::Ellipsis | Form::Indexed => Some("sequences"),
        Form::Application => Some("application without a symbol"),
        Form::Refill => Some("substitution in a context"),
        Form::Braces | Form::List | Form::Binder => Some("notation such as f{…}, ⟨…⟩ or λx. …"),
    }
}

/// Whether a production is `v(e)` or `v1(v2)`. In `v1(e)`, `v1` is a symbol.
pub fn is_application(production: &Expression, is_nonterminal: &dyn Fn(&str) -> bool) -> bool {
    let (head, [argument]) = (&production.head.text, &production.arguments[..]) else {
        return false;
    };
    let is_numbered = argument.bare().is_some_and(|name| stem(name) != name);
    production.form == Form::Prefix
        && (is_nonterminal(head) || (is_numbered && is_nonterminal(stem(head))))
}
