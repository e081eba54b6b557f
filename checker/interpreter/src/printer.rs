//! Terms as text, in the notation of their file. Bound variables are named by their depth.

use critpair_calculus::{Associativity, Calculus, Fixity, Notation, Symbol};
use critpair_certs::notation::name;

use crate::store::{Head, Store, Term};

pub struct Printer<'p> {
    pub calculus: &'p Calculus,
    pub store: &'p Store,
    /// The names of the first free variables, if the user gave any.
    pub given: &'p [String],
    pub text: String,
}

impl Printer<'_> {
    /// The `number`th name that neither a symbol nor the user has taken, ending in `mark`.
    fn variable(&self, number: u32, mark: &str) -> String {
        let defaults = ["x", "y", "z"].map(String::from);
        let Calculus { variables, symbols, .. } = self.calculus;
        let stems = if variables.is_empty() { &defaults[..] } else { variables };
        let rounds =
            (0u32..).map(|round| if round == 0 { String::new() } else { round.to_string() });
        let names = rounds.flat_map(|round| stems.iter().map(move |x| format!("{x}{round}{mark}")));
        let mut unused = names.filter(|name| {
            !self.given.contains(name) && symbols.iter().all(|symbol| symbol.name != *name)
        });
        unused.nth(number as usize).unwrap_or_default()
    }

    /// Where symbols bind, a prime tells a free variable from a bound one.
    pub fn free_name(&self, number: u32) -> String {
        match number.checked_sub(self.given.len() as u32) {
            None => self.given[number as usize].clone(),
            Some(number) => {
                self.variable(number, if self.calculus.has_binders() { "'" } else { "" })
            }
        }
    }

    pub fn write(&mut self, term: Term, scope: &mut Vec<String>) {
        let symbol = match self.store[term].head() {
            Head::Symbol(symbol) => &self.calculus.symbols[symbol as usize],
            Head::Bound(index) => {
                let bound = scope.iter().rev().nth(index as usize);
                return self.text += bound.map_or("?", String::as_str);
            }
            Head::Free(number) => return self.text += &name(&self.free_name(number)),
            Head::Integer(value) => return self.text += &value.to_string(),
        };
        let arguments = self.store.arguments(term);
        match (symbol.notation, arguments) {
            (Notation::Infix(fixity), &[left, right]) => {
                self.operand(left, fixity.map(|fixity| (fixity, Associativity::Left)), scope);
                let space = if symbol.name == ";" { "" } else { " " };
                self.text += &format!("{space}{} ", name(&symbol.name));
                self.operand(right, fixity.map(|fixity| (fixity, Associativity::Right)), scope);
            }
            (Notation::Application, &[function, argument]) => {
                self.operand(function, None, scope);
                let is_list =
                    matches!(self.notation(argument), Some((Notation::List, name)) if name == "⟨⟩");
                self.enclosed(argument, !is_list, scope);
            }
            (Notation::Binder, _) => {
                let is_word = symbol.name.ends_with(|c: char| c.is_ascii_alphanumeric());
                self.text += &format!("{}{}", symbol.name, if is_word { " " } else { "" });
                self.arguments(symbol, arguments, scope);
            }
            (Notation::List, _) => {
                let mut brackets = symbol.name.chars();
                self.text.extend(brackets.next());
                self.arguments(symbol, arguments, scope);
                self.text.extend(brackets);
            }
            (Notation::Prefix, []) if symbol.binders.is_some() => self.text += &name(&symbol.name),
            (notation, _) => {
                let (open, close) =
                    if notation == Notation::Braces { ('{', '}') } else { ('(', ')') };
                self.text += &format!("{}{open}", name(&symbol.name));
                self.arguments(symbol, arguments, scope);
                self.text.push(close);
            }
        }
    }

    fn notation(&self, term: Term) -> Option<(Notation, &str)> {
        let Head::Symbol(symbol) = self.store[term].head() else { return None };
        let symbol = &self.calculus.symbols[symbol as usize];
        Some((symbol.notation, &symbol.name))
    }

    fn arguments(&mut self, symbol: &Symbol, arguments: &[Term], scope: &mut Vec<String>) {
        for (index, &argument) in arguments.iter().enumerate() {
            self.text += if index > 0 { ", " } else { "" };
            let outer = scope.len();
            for _ in 0..symbol.binders.as_ref().map_or(0, |binders| binders[index]) {
                let variable = name(&self.variable(scope.len() as u32, ""));
                self.text += &format!("{variable}. ");
                scope.push(variable);
            }
            self.write(argument, scope);
            scope.truncate(outer);
        }
    }

    /// An operand, on this side of an operator with this fixity.
    fn operand(
        &mut self,
        term: Term,
        outer: Option<(Fixity, Associativity)>,
        scope: &mut Vec<String>,
    ) {
        let needs_parentheses = match (self.notation(term), outer) {
            (Some((Notation::Infix(Some(inner)), _)), Some((outer, side))) => {
                inner.precedence <= outer.precedence
                    && (inner != outer || inner.associativity != side)
            }
            (Some((Notation::Infix(_) | Notation::Binder, _)), _) => true,
            _ => matches!(self.store[term].head(), Head::Integer(..0)),
        };
        self.enclosed(term, needs_parentheses, scope);
    }

    fn enclosed(&mut self, term: Term, in_parentheses: bool, scope: &mut Vec<String>) {
        self.text += if in_parentheses { "(" } else { "" };
        self.write(term, scope);
        self.text += if in_parentheses { ")" } else { "" };
    }
}
