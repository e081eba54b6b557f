//! The ARI format: `(format TRS)`, then `(fun f 2)` and `(rule l r)` as S-expressions.
//! A rule with `:cost 0` is weak, and in `(format CSTRS)` a symbol may have a `:replacement-map`.

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, Name, is_blank, within_depth};
use crate::plain_rules::{PlainRules, Undeclared};
use crate::questions::System;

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

pub fn parse(text: &str) -> Result<System> {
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
    let context_sensitive = match commands.first() {
        Some((keyword, rest)) if keyword.text == "format" => format(keyword, rest)?,
        first => {
            let span = first.map_or(Span::at(0), |(keyword, _)| keyword.span);
            let fault = Fault::error(span, "expected `(format TRS)` at the start");
            return Err(fault.hint("a file with (VAR …) and (RULES …) needs the extension .trs"));
        }
    };
    // Symbols come first, so that one declared late is not read as a variable.
    let (mut system, mut rules) = (PlainRules::new(Undeclared::Variable), Vec::new());
    for &(keyword, rest) in &commands[1..] {
        match (keyword.text.as_str(), rest) {
            ("fun", [Item::Atom(name), Item::Atom(arity)]) => system.declare(name, arity)?,
            ("fun", [Item::Atom(name), Item::Atom(arity), Item::Atom(option), rest @ ..])
                if option.text == ":replacement-map" =>
            {
                if context_sensitive.is_none() {
                    return Err(Fault::error(option.span, "this needs (format CSTRS)"));
                }
                system.declare(name, arity)?;
                system.activate(name, &active_arguments(option, rest)?)?;
            }
            ("fun", _) => return Err(Fault::error(keyword.span, "expected (fun NAME ARITY)")),
            ("rule", [left, right]) => rules.push((left, right, None)),
            ("rule", [left, right, Item::Atom(option), rest @ ..])
                if option.text.starts_with(':') =>
            {
                rules.push((left, right, (cost(option, rest)? == 0).then_some(option.span)));
            }
            ("rule", _) => {
                let fault = Fault::error(keyword.span, "expected (rule LEFT RIGHT)");
                return Err(fault.hint("a symbol and its arguments share parentheses: (f x y)"));
            }
            _ => return Err(Fault::error(keyword.span, "expected `fun` or `rule`")),
        }
    }
    for (left, right, weak) in rules {
        system.add_rule(&convert(left)?, &convert(right)?, weak)?;
    }
    system.finish(context_sensitive)
}

fn active_arguments(option: &Name, rest: &[Item]) -> Result<Vec<Name>> {
    let fault = |span| Fault::error(span, "expected one list of arguments, such as (1 3) or ()");
    let [Item::List(list, _)] = rest else { return Err(fault(option.span)) };
    let argument = |item: &Item| match item {
        Item::Atom(name) => Ok(name.clone()),
        Item::List(_, span) => Err(fault(*span)),
    };
    list.iter().map(argument).collect()
}

fn cost(option: &Name, rest: &[Item]) -> Result<usize> {
    match rest {
        [Item::Atom(cost)] if option.text == ":cost" => cost.natural(),
        _ => None,
    }
    .ok_or_else(|| Fault::error(option.span, "a rule takes no option but `:cost` and a number"))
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

/// Where the format says that the system is context-sensitive, if it does.
fn format(keyword: &Name, rest: &[Item]) -> Result<Option<Span>> {
    let Some((Item::Atom(name), options)) = rest.split_first() else {
        return Err(Fault::error(keyword.span, "expected (format TRS)"));
    };
    let has = |word: &str| options.iter().any(|o| matches!(o, Item::Atom(o) if o.text == word));
    let systems = match name.text.as_str() {
        "TRS" if options.is_empty() => return Ok(None),
        "CSTRS" if options.is_empty() => return Ok(Some(name.span)),
        _ if has("infeasibility") => "infeasibility problems",
        _ if has(":number") => "problems of several systems",
        "TRS" | "CSTRS" => "systems with options",
        "CTRS" | "CSCTRS" => "conditional systems",
        "ETRS" => "equational systems",
        "LCTRS" => "constrained systems",
        "MSTRS" => "many-sorted systems",
        "PTRS" => "probabilistic systems",
        "higher-order" => "higher-order systems in the ARI format",
        _ => {
            return Err(Fault::error(name.span, "unknown format")
                .hint("critpair reads (format TRS) and (format CSTRS)"));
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
