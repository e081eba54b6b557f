//! The COPS format: `(VAR x y) (SIG (f 2)) (RULES f(x, y) -> x) (COMMENT …)`.

use std::collections::HashSet;

use critpair_certs::Problem;

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, Name, is_blank, within_depth};
use crate::plain_rules::{PlainRules, Undeclared};

/// Sections that change what the rules mean, and the systems that have them.
const UNSUPPORTED: [(&str, &str); 8] = [
    ("CONDITIONTYPE", "conditional systems"),
    ("CONDITION", "infeasibility problems"),
    ("EQUATIONS", "equational systems"),
    ("FUN", "higher-order systems"),
    ("PROBLEM", "problems of several systems"),
    ("REPLACEMENT-MAP", "context-sensitive systems"),
    ("STRATEGY", "systems with a strategy"),
    ("THEORY", "equational systems"),
];
const SECTIONS: [&str; 4] = ["VAR", "SIG", "RULES", "COMMENT"];

struct Reader<'a> {
    text: &'a str,
    offset: usize,
}

pub fn parse(text: &str) -> Result<Problem> {
    let mut reader = Reader { text, offset: 0 };
    let (mut variables, mut signature, mut rules) = (HashSet::new(), None, None);
    while !reader.rest().is_empty() {
        reader.expect("(")?;
        let section = reader.name()?;
        match section.text.as_str() {
            "VAR" => variables.extend(reader.until_closed(Reader::variable)?),
            "SIG" => signature.get_or_insert(vec![]).extend(reader.until_closed(Reader::symbol)?),
            "RULES" => rules.get_or_insert(vec![]).extend(reader.until_closed(Reader::rule)?),
            "COMMENT" => reader.comment(section.span)?,
            other => return Err(unknown_section(other, section.span)),
        }
    }
    let rules = rules.ok_or_else(|| Fault::error(Span::at(0), "there is no (RULES …) section"))?;
    let mut system = PlainRules::new(match signature {
        Some(_) => Undeclared::Error(variables),
        None => Undeclared::Symbol(variables),
    });
    for (name, arity) in signature.iter().flatten() {
        system.declare(name, arity)?;
    }
    for (left, right) in &rules {
        system.add_rule(left, right)?;
    }
    Ok(system.problem)
}

fn unknown_section(name: &str, span: Span) -> Fault {
    let fault = Fault::error(span, "expected VAR, SIG, RULES or COMMENT");
    match UNSUPPORTED.iter().find(|section| section.0 == name) {
        Some((_, systems)) => Fault::unsupported(span, systems),
        None if name == "format" => fault.hint("a file in the ARI format needs the extension .ari"),
        None => fault,
    }
}

fn starts_section(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('(') else { return false };
    let mut names = SECTIONS.into_iter().chain(UNSUPPORTED.map(|section| section.0));
    let rest = rest.trim_start_matches(is_blank);
    names.any(|name| rest.strip_prefix(name).is_some_and(|r| !r.starts_with(char::is_alphanumeric)))
}

impl<'a> Reader<'a> {
    /// The text from the next token on.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.offset..].trim_start_matches(is_blank);
        self.offset = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.offset += if found { token.len() } else { 0 };
        found
    }

    fn expected(&mut self, what: &str) -> Fault {
        if self.rest().is_empty() {
            let end = Span::at(self.text.trim_end().len());
            return Fault::error(end, format!("expected {what}, but the file ends"));
        }
        Fault::error(Span::at(self.offset), format!("expected {what}"))
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn name(&mut self) -> Result<Name> {
        let rest = self.rest();
        let ends = |&(at, c): &(usize, char)| {
            is_blank(c) || "(),\"|→".contains(c) || rest[at..].starts_with("->")
        };
        let length = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
        if length == 0 {
            return Err(self.expected("a name"));
        }
        self.offset += length;
        Name::new(&rest[..length], Span { start: self.offset - length, end: self.offset })
    }

    fn until_closed<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(")") {
            if self.rest().is_empty() {
                return Err(self.expected("`)`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn variable(&mut self) -> Result<String> {
        let name = self.name()?;
        if name.text == ":" {
            return Err(Fault::unsupported(name.span, "higher-order systems"));
        }
        Ok(name.text)
    }

    fn symbol(&mut self) -> Result<(Name, Name)> {
        self.expect("(")?;
        let name = self.name()?;
        if self.rest().split(')').next().is_some_and(|declaration| declaration.contains("->")) {
            return Err(Fault::unsupported(name.span, "many-sorted systems"));
        }
        let arity = self.name()?;
        self.expect(")").map(|()| (name, arity))
    }

    fn rule(&mut self) -> Result<(Expression, Expression)> {
        let left = self.term(1)?;
        if self.eat("->=") {
            return Err(Fault::unsupported(Span::at(self.offset - 3), "relative rules"));
        } else if !self.eat("→") {
            self.expect("->")?;
        }
        let right = self.term(1)?;
        if self.eat("|") {
            return Err(Fault::unsupported(Span::at(self.offset - 1), "conditional systems"));
        }
        self.eat(",");
        Ok((left, right))
    }

    fn term(&mut self, depth: usize) -> Result<Expression> {
        let head = self.name()?;
        within_depth(depth, head.span)?;
        let mut arguments = Vec::new();
        if self.eat("(") && !self.eat(")") {
            arguments.push(self.term(depth + 1)?);
            while !self.eat(")") {
                if !self.eat(",") {
                    return Err(self.expected("`,` or `)`"));
                }
                arguments.push(self.term(depth + 1)?);
            }
        }
        Expression::new(head, Form::Prefix, arguments)
    }

    /// A comment ends where its parentheses balance. They need not, if it ends the file and holds
    /// nothing that could be a section: a slip must never add or drop rules.
    fn comment(&mut self, keyword: Span) -> Result<()> {
        let (rest, mut depth) = (self.rest(), 1);
        let balanced = rest.match_indices(['(', ')']).find(|&(_, parenthesis)| {
            depth += if parenthesis == "(" { 1 } else { -1 };
            depth == 0
        });
        let after = balanced.map(|(close, _)| rest[close + 1..].trim_start_matches(is_blank));
        if let Some(after) = after.filter(|after| after.is_empty() || starts_section(after)) {
            self.offset = self.text.len() - after.len();
        } else if rest.trim_end_matches(is_blank).ends_with(')')
            && !rest.match_indices('(').any(|(open, _)| starts_section(&rest[open..]))
        {
            self.offset = self.text.len();
        } else {
            let fault = Fault::error(keyword, "it is not clear where this comment ends");
            return Err(
                fault.hint("balance its parentheses, and put nothing but sections after it")
            );
        }
        Ok(())
    }
}
