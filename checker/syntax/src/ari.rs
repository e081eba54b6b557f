//! The ARI format: `(format TRS)`, then `(fun f 2)` and `(rule l r)` as S-expressions.

use critpair_certs::Problem;

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, Name, is_blank, within_depth};
use crate::plain_rules::{PlainRules, Undeclared};

enum Item {
    Atom(Name),
    /// A list, and its opening parenthesis.
    List(Vec<Item>, Span),
}

impl Item {
    fn span(&self) -> Span {
        match self {
            Self::Atom(Name { span, .. }) | Self::List(_, span) => *span,
        }
    }
}

pub fn parse(text: &str) -> Result<Problem> {
    let items = items(text)?;
    let mut commands = Vec::new();
    for item in &items {
        let Item::List(list, _) = item else {
            let fault = Fault::error(item.span(), "expected `(`");
            return Err(fault.hint("a comment starts with `;`"));
        };
        match list.split_first() {
            Some((Item::Atom(keyword), _)) if keyword.text == "meta-info" => {}
            Some((Item::Atom(keyword), rest)) => commands.push((keyword, rest)),
            _ => return Err(Fault::error(item.span(), "expected `format`, `fun` or `rule`")),
        }
    }
    match commands.first() {
        Some((keyword, rest)) if keyword.text == "format" => format(keyword, rest)?,
        first => {
            let span = first.map_or(Span::at(0), |(keyword, _)| keyword.span);
            let fault = Fault::error(span, "expected `(format TRS)` at the start");
            return Err(fault.hint("a file with (VAR …) and (RULES …) needs the extension .trs"));
        }
    }
    // Symbols come first, so that one declared late is not read as a variable.
    let (mut system, mut rules) = (PlainRules::new(Undeclared::Variable), Vec::new());
    for &(keyword, rest) in &commands[1..] {
        match (keyword.text.as_str(), rest) {
            ("fun", [Item::Atom(name), Item::Atom(arity)]) => system.declare(name, arity)?,
            ("fun", _) => return Err(Fault::error(keyword.span, "expected (fun NAME ARITY)")),
            ("rule", [left, right]) => rules.push((left, right)),
            ("rule", [_, _, Item::Atom(option), ..]) if option.text.starts_with(':') => {
                return Err(Fault::error(option.span, "a rule of (format TRS) takes no option"));
            }
            ("rule", _) => {
                let fault = Fault::error(keyword.span, "expected (rule LEFT RIGHT)");
                return Err(fault.hint("a symbol and its arguments share parentheses: (f x y)"));
            }
            _ => return Err(Fault::error(keyword.span, "expected `fun` or `rule`")),
        }
    }
    for (left, right) in rules {
        system.add_rule(&convert(left)?, &convert(right)?)?;
    }
    Ok(system.problem)
}

/// Reads a single term.
pub fn expression(text: &str) -> Result<Expression> {
    match items(text)?.as_slice() {
        [item] => convert(item),
        items => {
            Err(Fault::error(items.get(1).map_or(Span::at(0), Item::span), "expected one term"))
        }
    }
}

fn format(keyword: &Name, rest: &[Item]) -> Result<()> {
    let Some(Item::Atom(name)) = rest.first() else {
        return Err(Fault::error(keyword.span, "expected (format TRS)"));
    };
    let systems = match name.text.as_str() {
        "TRS" if rest.len() == 1 => return Ok(()),
        "TRS" => return Err(Fault::unsupported(name.span, "problems of several systems")),
        "CSTRS" => "context-sensitive systems",
        "CTRS" | "CSCTRS" => "conditional systems",
        "ETRS" => "equational systems",
        "LCTRS" => "constrained systems",
        "MSTRS" => "many-sorted systems",
        "PTRS" => "probabilistic systems",
        "higher-order" => "higher-order systems",
        _ => {
            return Err(
                Fault::error(name.span, "unknown format").hint("critpair reads (format TRS)")
            );
        }
    };
    Err(Fault::unsupported(name.span, &format!("{systems} (format {})", name.text)))
}

fn convert(item: &Item) -> Result<Expression> {
    let (head, arguments) = match item {
        Item::Atom(name) => (name, &[][..]),
        Item::List(list, span) => match list.split_first() {
            Some((Item::Atom(name), arguments)) => (name, arguments),
            _ => return Err(Fault::error(*span, "expected a symbol after `(`")),
        },
    };
    let arguments = arguments.iter().map(convert).collect::<Result<_>>()?;
    Expression::new(head.clone(), Form::Prefix, arguments)
}

fn items(text: &str) -> Result<Vec<Item>> {
    let mut current = Vec::new();
    let mut open: Vec<(Vec<Item>, Span)> = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = match first {
            ';' => rest.find('\n').unwrap_or(rest.len()),
            '|' => {
                match rest[1..].find(['|', '\n']).filter(|&end| rest[1 + end..].starts_with('|')) {
                    Some(end) => end + 2,
                    None => return Err(Fault::error(Span::at(start), "this `|` is never closed")),
                }
            }
            _ if is_blank(first) || "()".contains(first) => first.len_utf8(),
            _ => rest.find(|c: char| is_blank(c) || "();|".contains(c)).unwrap_or(rest.len()),
        };
        let span = Span { start, end: start + length };
        match first {
            '(' => {
                within_depth(open.len(), span)?;
                open.push((std::mem::take(&mut current), span));
            }
            ')' => {
                let (outer, span) =
                    open.pop().ok_or_else(|| Fault::error(span, "this `)` closes nothing"))?;
                let list = std::mem::replace(&mut current, outer);
                current.push(Item::List(list, span));
            }
            '|' => current.push(Item::Atom(Name::new(&rest[1..length - 1], span)?)),
            _ if first == ';' || is_blank(first) => {}
            _ => current.push(Item::Atom(Name::new(&rest[..length], span)?)),
        }
        start += length;
    }
    match open.first() {
        Some(&(_, span)) => Err(Fault::error(span, "this `(` is never closed")),
        None => Ok(current),
    }
}
