//! A program as Haskell text. A reader trusts this text, so whatever differs must look different.
//! The program need not be well formed.

use std::collections::HashSet;

use super::printer::{Printer, groups, prefix, quoted, spelling};
use super::{Equation, Meaning, Program, Symbol, Term, Type};
use crate::notation::printable;

impl Program {
    /// The type at this index. A name that an earlier type has gets `@` and the index.
    /// The length is bounded only by [`Program::printed_bytes`].
    pub fn type_name(&self, of: u32) -> String {
        self.arrows(&self.leaves(), &[], of)
    }

    /// A term of the type `of`, whose variables have these distinct names. If symbols that share
    /// a name are not one definition at several types, each gets `@` and its index.
    pub fn term(&self, term: &Term, of: u32, names: &dyn Fn(u32) -> String) -> String {
        let printer = Printer::new(self);
        printer.term(term, Some(of), &|at| (printer.variable(&names(at), at, false), None))
    }

    /// The name of each symbol in terms. Two are equal only for one definition at two types.
    pub fn symbol_names(&self) -> Vec<String> {
        Printer::new(self).symbols
    }

    /// The names of an equation's variables, kept apart from symbols and each other, and its sides.
    pub fn equation(&self, equation: &Equation) -> (Vec<String>, [String; 2]) {
        Self::sides(&Printer::new(self), equation)
    }

    /// Each equation, with the types of its variables and of its sides.
    pub(super) fn rules(&self) -> Vec<String> {
        let (printer, leaves) = (Printer::new(self), self.leaves());
        let rule = |equation: &Equation| {
            let (names, [left, right]) = Self::sides(&printer, equation);
            let binder = |(name, variable): (&String, &(String, u32))| {
                format!(" ({name} :: {})", self.arrows(&leaves, &[], variable.1))
            };
            let binders: String = names.iter().zip(&equation.variables).map(binder).collect();
            format!(
                "forall{binders}. {left} = {right} :: {}",
                self.arrows(&leaves, &[], equation.of)
            )
        };
        self.equations.iter().map(rule).collect()
    }

    fn sides(printer: &Printer, equation: &Equation) -> (Vec<String>, [String; 2]) {
        let (mut seen, names) = (HashSet::new(), (0..).zip(&equation.variables));
        let names: Vec<_> =
            names.map(|(at, v)| printer.variable(&v.0, at, !seen.insert(&v.0))).collect();
        let scope = |at: u32| match names.get(at as usize) {
            Some(name) => (name.clone(), Some(equation.variables[at as usize].1)),
            None => ("?".into(), None),
        };
        let sides = [&equation.left, &equation.right]
            .map(|side| printer.term(side, Some(equation.of), &scope));
        (names, sides)
    }

    /// The lines that declare the data types, and then those that define the functions. One
    /// definition at several types has several signatures.
    pub fn definitions(&self) -> Vec<String> {
        let (printer, leaves, mut lines) = (Printer::new(self), self.leaves(), Vec::new());
        for (of, leaf) in self.types.iter().zip(&leaves) {
            let Type::Data { constructors, .. } = of else { continue };
            let declare = |&at: &u32| {
                let Some(symbol) = self.symbols.get(at as usize) else { return "?".into() };
                let strict: HashSet<_> = match &symbol.meaning {
                    Meaning::Constructor(strict) => strict.iter().copied().collect(),
                    _ => HashSet::new(),
                };
                let fields = (0..).zip(&symbol.parameters).map(|(field, &of)| {
                    let (name, bang) = (self.arrows(&leaves, &[], of), strict.contains(&field));
                    let name = if name.contains(' ') { format!("({name})") } else { name };
                    format!(" {}{name}", if bang { "!" } else { "" })
                });
                prefix(&printer.symbols[at as usize]) + &fields.collect::<String>()
            };
            let cases: Vec<String> = constructors.iter().map(declare).collect();
            lines.push(format!("data {leaf} = {}", cases.join(" | ")));
        }
        for copies in groups(&printer.symbols) {
            let symbol = &self.symbols[copies[0]];
            if matches!(symbol.meaning, Meaning::Constructor(_)) {
                continue;
            }
            let cost = if symbol.counted { ", counted" } else { "" };
            lines.push(format!("-- from {}{cost}", spelling(&symbol.module)));
            for &at in &copies {
                let of =
                    self.arrows(&leaves, &self.symbols[at].parameters, self.symbols[at].result);
                lines.push(format!("{} :: {of}", prefix(&printer.symbols[at])));
            }
            lines.extend(printer.equations(copies[0]));
        }
        lines
    }

    /// The names of the types other than function types.
    fn leaves(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let leaf = |(at, of): (usize, &Type)| {
            let name = match of {
                Type::Opaque(name) if name.starts_with(char::is_lowercase) => spelling(name),
                Type::Opaque(name) => quoted(name),
                Type::Number(number) => format!("{number:?}"),
                Type::Function(..) => return String::new(),
                Type::Data { name, .. } if is_one_type(name) => printable(name),
                Type::Data { name, .. } => quoted(name),
            };
            if seen.insert(name.clone()) { name } else { format!("{name}@{at}") }
        };
        self.types.iter().enumerate().map(leaf).collect()
    }

    fn arrows(&self, leaves: &[String], parameters: &[u32], result: u32) -> String {
        let (mut text, mut work) = (String::new(), vec![Ok((result, false))]);
        work.extend(parameters.iter().rev().flat_map(|&of| [Err(" -> "), Ok((of, true))]));
        while let Some(piece) = work.pop() {
            match piece.map(|(at, left)| (at, left, self.types.get(at as usize))) {
                Err(punctuation) => text += punctuation,
                Ok((at, left, Some(&Type::Function(from, to)))) if from.max(to) < at => {
                    let (open, close) = if left { ("(", ")") } else { ("", "") };
                    work.extend([
                        Err(close),
                        Ok((to, false)),
                        Err(" -> "),
                        Ok((from, true)),
                        Err(open),
                    ]);
                }
                Ok((_, _, None | Some(Type::Function(..)))) => text += "?",
                Ok((at, ..)) => text += &leaves[at as usize],
            }
        }
        text
    }

    pub(super) fn examined(&self, symbol: &Symbol) -> Option<u32> {
        let (Meaning::Match { argument, .. } | Meaning::Select { argument, .. }) = symbol.meaning
        else {
            return None;
        };
        symbol.parameters.get(argument as usize).copied()
    }

    pub(super) fn cases(&self, of: Option<u32>) -> &[u32] {
        match of.and_then(|of| self.types.get(of as usize)) {
            Some(Type::Data { constructors, .. }) => constructors,
            _ => &[],
        }
    }
}

/// Whether a data type's name can pass for neither a function type nor a name with a suffix.
fn is_one_type(name: &str) -> bool {
    let mut depth = 0_i64;
    let fits = |c| {
        depth += i64::from("([".contains(c)) - i64::from(")]".contains(c));
        depth >= i64::from(c == '>') && !"@\"=|".contains(c)
    };
    name.chars().all(fits) && depth == 0
}
