//! Symbols, terms and defining equations as Haskell text. Nested operators get parentheses.

use std::collections::{HashMap, HashSet};

use super::{Head, Meaning, Number, Primitive, Program, Term, Type};
use crate::notation::{is_operator_char, is_visible, is_word_char, printable};

/// The name and, if it is known, the type of each variable.
type Scope<'a> = &'a dyn Fn(u32) -> (String, Option<u32>);

/// What may stand in a place without parentheses.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Anything,
    /// The right of `:`, where another `:` may stand.
    Tail,
    Operand,
    Argument,
    /// The rest of a list in brackets.
    Items,
}

enum Piece {
    Text(String),
    Node(usize, Option<u32>, Place),
}

pub(super) struct Printer<'a> {
    program: &'a Program,
    pub(super) symbols: Vec<String>,
    taken: HashSet<&'a str>,
    /// The place of each constructor in its type.
    positions: HashMap<u32, usize>,
}

impl<'a> Printer<'a> {
    /// Copies share a name if their equations read the same and call no symbol with a suffix.
    pub(super) fn new(program: &'a Program) -> Self {
        let symbols: Vec<_> = program.symbols.iter().map(|symbol| spelling(&symbol.name)).collect();
        let taken = program.symbols.iter().map(|symbol| symbol.name.as_str()).collect();
        let cases = (0..program.types.len() as u32).map(|of| program.cases(Some(of)));
        let positions = cases.flat_map(|all| all.iter().copied().zip(0..)).collect();
        let (groups, mut printer) = (groups(&symbols), Self { program, symbols, taken, positions });
        let (mut work, mut callers) = (Vec::new(), HashMap::<u32, Vec<_>>::new());
        let mut shared: HashSet<usize> = HashSet::new();
        for copies in groups.iter().filter(|copies| copies.len() > 1) {
            let shape = |&at: &usize| {
                let symbol = &program.symbols[at];
                (&symbol.module, symbol.counted, printer.equations(at))
            };
            shared.insert(copies[0]);
            if copies.iter().map(shape).collect::<HashSet<_>>().len() > 1 {
                work.push(copies);
            }
            for symbol in copies.iter().map(|&at| &program.symbols[at]) {
                let nodes = symbol.meaning.terms().into_iter().flat_map(|term| &term.0);
                let called =
                    nodes.filter_map(|n| if let Head::Symbol(at) = n.0 { Some(at) } else { None });
                for at in called.chain(program.cases(program.examined(symbol)).iter().copied()) {
                    callers.entry(at).or_default().push(copies);
                }
            }
        }
        while let Some(copies) = work.pop() {
            if shared.remove(&copies[0]) {
                for &at in copies {
                    printer.symbols[at] += &format!("@{at}");
                    work.extend(callers.remove(&(at as u32)).unwrap_or_default());
                }
            }
        }
        printer
    }

    pub(super) fn variable(&self, name: &str, index: u32, repeated: bool) -> String {
        let lower = name.starts_with(|c: char| c == '_' || c.is_lowercase());
        let text = if lower { spelling(name) } else { quoted(name) };
        if repeated || self.taken.contains(name) { format!("{text}@v{index}") } else { text }
    }

    pub(super) fn equations(&self, at: usize) -> Vec<String> {
        let (program, symbol) = (self.program, &self.program.symbols[at]);
        let name = |index: u32| self.variable(&format!("x{index}"), index, false);
        let arity = symbol.parameters.len() as u32;
        let line =
            |pattern: Option<(u32, String)>, fields: &[u32], right: Result<&Term, String>| {
                let argument = |index| match &pattern {
                    Some((at, text)) if *at == index => format!(" {text}"),
                    _ => format!(" {}", name(index)),
                };
                let scope = |index: u32| {
                    let field = || fields.get((index - arity) as usize);
                    (name(index), symbol.parameters.get(index as usize).or_else(field).copied())
                };
                let right =
                    right.map_or_else(|text| text, |t| self.term(t, Some(symbol.result), &scope));
                let arguments: String = (0..arity).map(argument).collect();
                format!("{}{arguments} = {right}", prefix(&self.symbols[at]))
            };
        // An examined argument keeps its name only where the body needs it.
        let bind = |index: u32, term: &Term, pattern: String| {
            let used = term.0.iter().any(|node| node.0 == Head::Variable(index));
            Some((index, if used { format!("{}@{pattern}", name(index)) } else { pattern }))
        };
        let built_in = |text: String| vec![line(None, &[], Err(format!("<{text}>")))];
        match &symbol.meaning {
            Meaning::Term(term) => vec![line(None, &[], Ok(term))],
            Meaning::Match { argument, alternatives } if alternatives.is_empty() => {
                let pattern = (*argument, format!("!{}", name(*argument)));
                vec![line(Some(pattern), &[], Err("undefined".into()))]
            }
            Meaning::Match { argument, alternatives } => {
                let cases = program.cases(program.examined(symbol)).iter().zip(alternatives);
                let case = |(&constructor, term): (&u32, &Term)| {
                    let found = program.symbols.get(constructor as usize);
                    let fields = found.map_or(&[][..], |found| &found.parameters);
                    let variables =
                        (arity..).take(fields.len()).map(|at| Head::Variable(at).into());
                    let pattern = Term::new(Head::Symbol(constructor), variables);
                    let pattern =
                        self.placed(&pattern, None, &|at| (name(at), None), Place::Argument);
                    line(bind(*argument, term, pattern), fields, Ok(term))
                };
                cases.map(case).collect()
            }
            Meaning::Select { argument, cases, otherwise } => {
                let literal =
                    |value| self.literal(value, program.examined(symbol), Place::Argument);
                let case = |(value, term): &(i64, Term)| {
                    line(bind(*argument, term, literal(*value)), &[], Ok(term))
                };
                let last =
                    line(Some((*argument, format!("!{}", name(*argument)))), &[], Ok(otherwise));
                cases.iter().map(case).chain([last]).collect()
            }
            Meaning::Primitive(operation) => {
                let number =
                    |of: Option<&u32>| match of.and_then(|&of| program.types.get(of as usize)) {
                        Some(Type::Number(number)) => format!("{number:?}"),
                        _ => "?".into(),
                    };
                let answer = |at: &u32| self.symbols.get(*at as usize).map_or("?", String::as_str);
                let result = match (operation, program.cases(Some(symbol.result))) {
                    (Primitive::Convert, _) => format!(", to {}", number(Some(&symbol.result))),
                    (_, [no, yes]) => format!(": {} if so, else {}", answer(yes), answer(no)),
                    _ => String::new(),
                };
                built_in(format!("{operation:?} on {}{result}", number(symbol.parameters.first())))
            }
            Meaning::Constructor(strict) => {
                let position = self.positions.get(&(at as u32));
                built_in(format!("constructor {position:?}, strict in {strict:?}"))
            }
            Meaning::Unknown => built_in(format!("any value, number {at}")),
            Meaning::Instance => built_in("its argument, at this type".into()),
        }
    }

    pub(super) fn term(&self, term: &Term, of: Option<u32>, scope: Scope<'_>) -> String {
        self.placed(term, of, scope, Place::Anything)
    }

    fn placed(
        &self,
        Term(nodes): &Term,
        of: Option<u32>,
        scope: Scope<'_>,
        place: Place,
    ) -> String {
        let named = |head, name: &str| matches!(head, Head::Symbol(at) if self.symbols.get(at as usize).is_some_and(|s| s == name));
        // The arguments of each node, and whether it is a list that ends.
        let (mut arguments, mut lists) = (vec![Vec::new(); nodes.len()], vec![false; nodes.len()]);
        let mut roots: Vec<usize> = Vec::new();
        for (at, &(head, count)) in nodes.iter().enumerate().rev() {
            let Some(rest) = roots.len().checked_sub(count as usize) else { return "?".into() };
            arguments[at] = roots.drain(rest..).rev().collect();
            lists[at] = match arguments[at][..] {
                [] => named(head, "[]"),
                [_, tail] => named(head, ":") && lists[tail],
                _ => false,
            };
            roots.push(at);
        }
        if roots != [0] {
            return "?".into();
        }
        let (mut text, mut work) = (String::new(), vec![Piece::Node(0, of, place)]);
        while let Some(piece) = work.pop() {
            let (at, of, place) = match piece {
                Piece::Text(piece) => {
                    text += &piece;
                    continue;
                }
                Piece::Node(at, of, place) => (at, of, place),
            };
            let (name, parameters, mut rest) = match nodes[at].0 {
                Head::Symbol(index) => match self.program.symbols.get(index as usize) {
                    Some(s) => {
                        (self.symbols[index as usize].clone(), &s.parameters[..], Some(s.result))
                    }
                    None => ("?".into(), &[][..], None),
                },
                Head::Variable(index) => {
                    let (name, of) = scope(index);
                    (name, &[][..], of)
                }
                Head::Literal(value) => (self.literal(value, of, place), &[][..], None),
                Head::Undefined => ("undefined".into(), &[][..], None),
            };
            let count = arguments[at].len();
            let (symbol, cons) = (matches!(nodes[at].0, Head::Symbol(_)), name == ":");
            let wrap = |needed| if needed { ("(", ")") } else { ("", "") };
            let tuple = count > 1 && name == format!("({})", ",".repeat(count - 1));
            // What comes before, between and after the arguments, and their places.
            let (open, gap, close, places) = if lists[at] && count == 2 {
                let gap = if arguments[arguments[at][1]].is_empty() { "" } else { ", " };
                let open = if place == Place::Items { "" } else { "[" };
                (open.into(), gap.into(), "", [Place::Anything, Place::Items])
            } else if place == Place::Items {
                ("]".into(), String::new(), "", [place; 2])
            } else if tuple {
                ("(".into(), ", ".into(), ")", [Place::Anything; 2])
            } else if symbol && count == 2 && is_operator(&name) {
                let (open, close) = wrap(place > if cons { Place::Tail } else { Place::Anything });
                let right = if cons { Place::Tail } else { Place::Operand };
                (open.into(), format!(" {name} "), close, [Place::Operand, right])
            } else {
                let (open, close) = wrap(count > 0 && place == Place::Argument);
                let name = if symbol { prefix(&name) } else { name };
                let space = if count > 0 { " " } else { "" };
                (format!("{open}{name}{space}"), " ".into(), close, [Place::Argument; 2])
            };
            text += &open;
            let start = work.len();
            for (position, &argument) in arguments[at].iter().enumerate() {
                let of = parameters.get(position).copied().or_else(|| {
                    let Type::Function(from, to) = self.program.types.get(rest.take()? as usize)?
                    else {
                        return None;
                    };
                    rest = Some(*to);
                    Some(*from)
                });
                work.extend((position > 0).then(|| Piece::Text(gap.clone())));
                work.push(Piece::Node(argument, of, places[position.min(1)]));
            }
            work.push(Piece::Text(close.into()));
            work[start..].reverse();
        }
        text
    }

    fn literal(&self, value: i64, of: Option<u32>, place: Place) -> String {
        let of = of.and_then(|of| self.program.types.get(of as usize));
        match (of, u8::try_from(value)) {
            (Some(Type::Number(Number::Char)), Ok(byte @ b' '..=b'~'))
                if !b"'\\".contains(&byte) =>
            {
                format!("'{}'", char::from(byte))
            }
            (Some(Type::Number(Number::Char)), _) => format!("'\\{value}'"),
            _ if value < 0 && place != Place::Anything => format!("({value})"),
            _ => value.to_string(),
        }
    }
}

/// The indices that have the same name, in the order of the first of each.
pub(super) fn groups(names: &[String]) -> Vec<Vec<usize>> {
    let (mut groups, mut known) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (at, name) in names.iter().enumerate() {
        let group = *known.entry(name).or_insert(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(at);
    }
    groups
}

fn is_operator(name: &str) -> bool {
    name.starts_with(is_operator_char)
}

/// A name as it stands before its arguments.
pub(super) fn prefix(name: &str) -> String {
    if is_operator(name) { format!("({name})") } else { name.into() }
}

/// A name, in quotes unless it is one token that cannot pass for syntax or a literal.
pub(super) fn spelling(name: &str) -> String {
    let is_letter = |c: char| is_word_char(c) && is_visible(c) || "#.".contains(c);
    // What the translation adds to an operator's name begins with `#`.
    let (stem, suffix) = name.split_once('#').unwrap_or((name, ""));
    let is_symbol = |c: char| is_operator_char(c) && !"`;{}".contains(c);
    let word =
        name.starts_with(|c: char| c == '_' || c.is_alphabetic()) && name.chars().all(is_letter);
    let operator = is_operator(name)
        && stem.chars().all(is_symbol)
        && suffix.chars().all(|c| is_symbol(c) && c != '@' || is_letter(c));
    let tuple = name.strip_prefix('(').is_some_and(|rest| rest.trim_start_matches(',') == ")");
    let reserved =
        matches!(name, "undefined" | "=" | "::" | "->" | "|" | "?" | "@") || name.starts_with("--");
    if (word || operator || tuple || name == "[]") && !reserved {
        name.into()
    } else {
        quoted(name)
    }
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", printable(&name.replace('\\', "\\\\").replace('"', "\\\"")))
}
