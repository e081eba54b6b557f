//! Names, terms and rules as text, in the syntax of `.ters` files.
//!
//! A reader trusts the printed statement, so no name may pass for syntax: an odd one is quoted,
//! and nested operators always get their parentheses.

use std::collections::BTreeMap;

use crate::{Node, Problem, Rule, Term, limits};

/// Letters and symbols that print as blank space.
const BLANKS: [char; 5] = ['\u{115F}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{FFA0}'];

/// Whether a terminal shows `c` as itself, without moving, hiding or reordering other text.
pub fn is_visible(c: char) -> bool {
    matches!(c, '\'' | '"' | '\\') || (c.escape_debug().len() == 1 && !BLANKS.contains(&c))
}

/// Whether `c` can be part of a name such as `take`, `V'` or `0`.
pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\'' | '′')
}

/// Whether `c` can be part of a name such as `++` or `∘`.
pub fn is_operator_char(c: char) -> bool {
    is_visible(c) && !is_word_char(c) && !c.is_whitespace() && !"()[],\"□→⇒\u{FFFD}".contains(c)
}

/// `text` with each invisible character escaped.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if is_visible(c) { c.into() } else { c.escape_unicode().to_string() };
    text.chars().map(escape).collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(&text.replace('\\', "\\\\").replace('"', "\\\"")))
}

/// The name of a symbol, class or metavariable, in quotes unless it is one plain token.
pub fn name(text: &str) -> String {
    let reserved =
        matches!(text, "" | "_" | "var" | "∈" | "|" | "->" | "=>" | "::=") || text.contains("--");
    let token = text.chars().all(|c| is_word_char(c) && is_visible(c))
        || text.chars().all(is_operator_char)
        || matches!(text, "[]" | "()");
    if token && !reserved { text.into() } else { quoted(text) }
}

/// The name of a rule, in its parentheses.
pub fn rule_name(text: &str) -> String {
    let plain = |c: char| is_visible(c) && !c.is_whitespace() && !"()\"".contains(c);
    format!("({})", if text.chars().all(plain) { text.into() } else { quoted(text) })
}

/// The name of a class, or the nonterminal for all terms.
pub fn class_name(problem: &Problem, class: Option<u32>) -> String {
    match class {
        None => name(&problem.terms),
        Some(class) => name(problem.classes.get(class as usize).map_or("", |class| &class.name)),
    }
}

/// A metavariable's name without its number and primes: `V` for `V1'`.
pub fn stem(text: &str) -> &str {
    text.trim_end_matches(|c: char| c.is_numeric() || matches!(c, '_' | '\'' | '′'))
}

/// The class that a metavariable gets from its name.
pub fn class_of_name(problem: &Problem, text: &str) -> Option<u32> {
    let find = |text: &str| problem.classes.iter().position(|class| class.name == text);
    find(text).or_else(|| find(stem(text))).map(|class| class as u32)
}

/// What is still to be written of a term.
enum Pending {
    Text(String),
    Subterm { operand: bool, scope: u32 },
}

/// A term, with `meta` giving the text of each metavariable. A malformed part shows as `?`.
pub fn term(problem: &Problem, term: &Term, meta: &dyn Fn(u32) -> String) -> String {
    let mut text = String::new();
    let mut nodes = term.0.iter();
    let mut pending = vec![Pending::Subterm { operand: false, scope: 0 }];
    while let Some(next) = pending.pop() {
        match next {
            _ if text.len() > limits::STATEMENT_BYTES => return text + " … (too long to print)",
            Pending::Text(piece) => text += &piece,
            Pending::Subterm { operand, scope } => match nodes.next() {
                Some(&node) if problem.arity(node).is_some_and(|arity| arity <= nodes.len()) => {
                    pending.extend(layout(problem, node, operand, scope, meta).into_iter().rev());
                }
                _ => return text + "?",
            },
        }
    }
    text
}

/// The text and the arguments of one node, from left to right, under `scope` binders.
fn layout(
    problem: &Problem,
    node: Node,
    operand: bool,
    scope: u32,
    meta: &dyn Fn(u32) -> String,
) -> Vec<Pending> {
    let text = |piece: &str| Pending::Text(piece.into());
    let (head, binders, [open, close]) = match node {
        Node::Bound(index) => return vec![text(&format!("x{}", scope.saturating_sub(index)))],
        Node::Meta { index, arity } => (meta(index), vec![0; arity as usize], ["[", "]"]),
        Node::Symbol(index) => {
            let symbol = &problem.signature[index as usize];
            if symbol.infix && symbol.binders == [0, 0] {
                let (open, close) = if operand { ("(", ")") } else { ("", "") };
                let side = || Pending::Subterm { operand: true, scope };
                let operator = format!(" {} ", name(&symbol.name));
                return vec![text(open), side(), text(&operator), side(), text(close)];
            }
            (name(&symbol.name), symbol.binders.clone(), ["(", ")"])
        }
    };
    let mut pieces = vec![text(&head)];
    for (argument, &bound) in binders.iter().enumerate() {
        let inner = scope.saturating_add(bound.min(u8::MAX.into()));
        pieces.push(text(if argument == 0 { open } else { ", " }));
        pieces.extend((scope..inner).map(|level| text(&format!("x{}. ", level + 1))));
        pieces.push(Pending::Subterm { operand: false, scope: inner });
    }
    pieces.extend((!binders.is_empty()).then(|| text(close)));
    pieces
}

/// A term whose metavariables have these names.
pub fn named_term(problem: &Problem, subject: &Term, names: &[String]) -> String {
    let meta = |index: u32| names.get(index as usize).map_or(format!("?{index}"), |n| name(n));
    term(problem, subject, &meta)
}

/// A rule as a source file has it, where each metavariable gets its class from its name.
pub fn rule(problem: &Problem, rule: &Rule, arrow: &str) -> String {
    let names: Vec<String> = rule.metas.iter().map(|meta| meta.name.clone()).collect();
    let [left, right] = [&rule.left, &rule.right].map(|side| named_term(problem, side, &names));
    format!("{} {left} {arrow} {right}", rule_name(&rule.name))
}

/// A rule, followed by the class of each of its metavariables.
pub fn rule_with_classes(problem: &Problem, subject: &Rule, arrow: &str) -> String {
    let mut classes: BTreeMap<Option<u32>, Vec<String>> = BTreeMap::new();
    for meta in &subject.metas {
        classes.entry(meta.class).or_default().push(name(&meta.name));
    }
    let mut line = rule(problem, subject, arrow);
    for (number, (class, names)) in classes.into_iter().enumerate() {
        let lead = if number == 0 { "    where" } else { " and" };
        line += &format!("{lead} {} ∈ {}", names.join(", "), class_name(problem, class));
    }
    line
}
