//! The COPS format: `(VAR x y) (SIG (f 2)) (RULES f(x, y) -> x) (COMMENT …)`, with a
//! `(REPLACEMENT-MAP (f 1))` or weak rules `l ->= r` if need be.

pub mod reader;

use std::collections::HashSet;

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, Name, is_blank, within_depth};
use crate::hrs;
use crate::plain_rules::{PlainRules, Undeclared};
use crate::questions::System;
use reader::{Dialect, Reader};

/// Sections that change what the rules mean, and the systems that have them.
const UNSUPPORTED: [(&str, &str); 6] = [
    ("CONDITIONTYPE", "conditional systems"),
    ("CONDITION", "infeasibility problems"),
    ("EQUATIONS", "equational systems"),
    ("PROBLEM", "problems of several systems"),
    ("STRATEGY", "systems with a strategy"),
    ("THEORY", "equational systems"),
];
const SECTIONS: [&str; 6] = ["VAR", "SIG", "FUN", "REPLACEMENT-MAP", "RULES", "COMMENT"];

/// The two sides of a rule, and its arrow if that is the weak one.
type Written = (Expression, Expression, Option<Span>);

pub fn parse(text: &str) -> Result<System> {
    if declares_types(text).unwrap_or(false) {
        return hrs::parse(text);
    }
    let mut reader = Reader::new(text, Dialect::FirstOrder);
    let (mut variables, mut signature, mut rules, mut map) = (HashSet::new(), None, None, None);
    while !reader.rest().is_empty() {
        reader.expect("(")?;
        let section = reader.name()?;
        match section.text.as_str() {
            "VAR" => variables.extend(reader.until_closed(Reader::variable)?),
            "SIG" => signature.get_or_insert(vec![]).extend(reader.until_closed(Reader::symbol)?),
            "RULES" => rules.get_or_insert(vec![]).extend(reader.until_closed(Reader::rule)?),
            "REPLACEMENT-MAP" => {
                let entries = reader.until_closed(Reader::active_arguments)?;
                map.get_or_insert((section.span, vec![])).1.extend(entries);
            }
            "COMMENT" => reader.comment(section.span)?,
            "PROBLEM" if reader.eat("INFEASIBILITY") => {
                return Err(Fault::unsupported(section.span, "infeasibility problems"));
            }
            _ => {
                let expected = "VAR, SIG, REPLACEMENT-MAP, RULES or COMMENT";
                return Err(unknown_section(&section, expected));
            }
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
    for (left, right, weak) in &rules {
        system.add_rule(left, right, *weak)?;
    }
    for (name, active) in map.iter().flat_map(|(_, entries)| entries) {
        system.activate(name, active)?;
    }
    system.finish(map.map(|(span, _)| span))
}

/// Whether there is a FUN section, which only a higher-order system has.
fn declares_types(text: &str) -> Result<bool> {
    let mut reader = Reader::new(text, Dialect::FirstOrder);
    while reader.eat("(") {
        let section = reader.name()?;
        match section.text.as_str() {
            "FUN" => return Ok(true),
            "COMMENT" => reader.comment(section.span)?,
            _ => reader.skip_section()?,
        }
    }
    Ok(false)
}

pub fn unknown_section(Name { text, span }: &Name, expected: &str) -> Fault {
    let fault = Fault::error(*span, format!("expected {expected}"));
    match UNSUPPORTED.iter().find(|section| section.0 == text) {
        Some((_, systems)) => Fault::unsupported(*span, systems),
        None if text == "format" => fault.hint("a file in the ARI format needs the extension .ari"),
        None => fault,
    }
}

pub fn starts_section(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('(') else { return false };
    let mut names = SECTIONS.into_iter().chain(UNSUPPORTED.map(|section| section.0));
    let rest = rest.trim_start_matches(is_blank);
    names.any(|name| rest.strip_prefix(name).is_some_and(|r| !r.starts_with(char::is_alphanumeric)))
}

impl Reader<'_> {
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
            let fault = Fault::error(name.span, "a variable has a type, but no symbol has one");
            return Err(fault.hint("a higher-order system needs a (FUN …) section"));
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

    /// An entry of a replacement map: `(f 1, 3)`, with or without the commas.
    fn active_arguments(&mut self) -> Result<(Name, Vec<Name>)> {
        self.expect("(")?;
        let name = self.name()?;
        let argument = |reader: &mut Self| reader.name().inspect(|_| _ = reader.eat(","));
        Ok((name, self.until_closed(argument)?))
    }

    fn rule(&mut self) -> Result<Written> {
        let (left, arrow) = (self.term(1)?, self.here());
        let is_weak = self.eat("->=") || self.eat("→=");
        if !is_weak && !self.eat_arrow() {
            return Err(self.expected("`->`"));
        }
        let right = self.term(1)?;
        if self.rest().starts_with('|') {
            return Err(Fault::unsupported(self.here(), "conditional systems"));
        }
        self.eat(",");
        Ok((left, right, is_weak.then_some(arrow)))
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
}
