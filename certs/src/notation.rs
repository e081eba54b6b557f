//! Names, terms and rules as text, in the syntax of `.ters` files.
//!
//! A reader trusts the printed statement, so no name may pass for syntax: an odd one is quoted,
//! and nested operators always get their parentheses.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

pub use crate::layout::abridged_term;
use crate::{Node, Problem, Rule, Sort, Term};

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

/// The nonterminal for a sort, or for a class, where `None` is all terms.
pub fn sort_name(problem: &Problem, sort: impl Into<Sort>) -> String {
    name(match sort.into() {
        Sort::Terms => &problem.terms,
        Sort::Class(class) => problem.classes.get(class as usize).map_or("", |class| &class.name),
        Sort::Contexts(index) => problem.contexts.get(index as usize).map_or("", |c| &c.name),
    })
}

/// A metavariable's name without its number and primes: `V` for `V1'`.
pub fn stem(text: &str) -> &str {
    text.trim_end_matches(|c: char| c.is_numeric() || matches!(c, '_' | '\'' | '′'))
}

/// The sort that a metavariable gets from its name.
pub fn sort_of_name(problem: &Problem, text: &str) -> Sort {
    let find = |text: &str| {
        let classes = (0..).map(Sort::Class).zip(problem.classes.iter().map(|class| &class.name));
        let contexts = (0..).map(Sort::Contexts).zip(problem.contexts.iter().map(|c| &c.name));
        classes.chain(contexts).find(|(_, name)| *name == text).map(|(sort, _)| sort)
    };
    find(text).or_else(|| find(stem(text))).unwrap_or(Sort::Terms)
}

/// A term, with `meta` giving the text of each metavariable. A malformed part shows as `?`.
pub fn term(problem: &Problem, term: &Term, meta: &dyn Fn(u32) -> String) -> String {
    abridged_term(problem, term, meta, &|_, _| 0, &[])
}

/// The name of the metavariable `index`, among `names`.
pub fn meta_name(names: &[String], index: u32) -> String {
    names.get(index as usize).map_or(format!("?{index}"), |text| name(text))
}

/// A rule as a source file has it, where each metavariable gets its sort from its name.
pub fn rule(problem: &Problem, rule: &Rule, arrow: &str) -> String {
    rule_and_parameters(problem, rule, arrow).0
}

/// A rule, and the variables that each of its contexts may mention. They are left out wherever they
/// have the names that they had first.
fn rule_and_parameters(
    problem: &Problem,
    rule: &Rule,
    arrow: &str,
) -> (String, BTreeMap<u32, Vec<String>>) {
    let names: Vec<String> = rule.metas.iter().map(|meta| meta.name.clone()).collect();
    let first: RefCell<BTreeMap<u32, Vec<String>>> = RefCell::default();
    let omits = |index: u32, arguments: &[Option<String>]| {
        let sort = rule.metas.get(index as usize).map(|meta| meta.sort);
        let (Some(Sort::Contexts(_)), Some((_, before))) = (sort, arguments.split_last()) else {
            return 0;
        };
        let Some(variables) = before.iter().cloned().collect::<Option<Vec<_>>>() else { return 0 };
        let same = *first.borrow_mut().entry(index).or_insert(variables.clone()) == variables;
        if same { variables.len() } else { 0 }
    };
    let [left, right] = [&rule.left, &rule.right].map(|side| {
        abridged_term(
            problem,
            side,
            &|index| meta_name(&names, index),
            &omits,
            &Vec::from_iter(&names),
        )
    });
    (format!("{} {left} {arrow} {right}", rule_name(&rule.name)), first.into_inner())
}

/// A rule, followed by the sort of each of its metavariables.
pub fn rule_with_sorts(problem: &Problem, subject: &Rule, arrow: &str) -> String {
    let (mut line, parameters) = rule_and_parameters(problem, subject, arrow);
    let mut sorts: BTreeMap<Sort, Vec<String>> = BTreeMap::new();
    let binds = subject.left.has_binders();
    let index = |node: &Node| if let Node::Meta { index, .. } = *node { Some(index) } else { None };
    let on_left: BTreeSet<u32> = subject.left.0.iter().filter_map(index).collect();
    let is_closed = on_left.len() < subject.metas.len() && problem.has_binders();
    let closed = if is_closed { " (with no free variable but its parameters)" } else { "" };
    for (index, meta) in (0..).zip(&subject.metas) {
        let mentioned = parameters.get(&index).map(|variables| match variables.join(", ") {
            list if list.is_empty() => " (with no variable of the rule)".into(),
            list => format!(" (which may mention {list})"),
        });
        let fresh = (!on_left.contains(&index)).then(|| closed.into());
        let remark: String = fresh.or(mentioned.filter(|_| binds)).unwrap_or_default();
        sorts.entry(meta.sort).or_default().push(name(&meta.name) + &remark);
    }
    for (number, (sort, names)) in sorts.into_iter().enumerate() {
        let lead = if number == 0 { "    where" } else { " and" };
        line += &format!("{lead} {} ∈ {}", names.join(", "), sort_name(problem, sort));
    }
    line
}
