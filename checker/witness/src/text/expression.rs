//! Haskell expressions and patterns, with no more parentheses than they need.

use std::fmt::{self, Write};

/// It displays without spaces after commas, as `show` does. `{:#}` puts them in.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// A name, or anything else that never needs parentheses.
    Atom(String),
    /// A whole number.
    Number(i64),
    /// A character.
    Character(char),
    /// A constructor by its bare name, with some or all of its fields.
    Construct(String, Vec<Expression>),
    /// A function with arguments.
    Apply(Box<Expression>, Vec<Expression>),
    /// Variables, and a body.
    Lambda(Vec<String>, Box<Expression>),
    /// A variable, with its definition and the body.
    Let(String, Box<[Expression; 2]>),
    /// What is examined, and each pattern with its body.
    Case(Box<Expression>, Vec<[Expression; 2]>),
}

/// What may stand in a place without parentheses. Each admits those after it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Anything,
    Tail,
    Operand,
    Argument,
}

impl Expression {
    /// An [`Expression::Atom`].
    pub fn atom(text: impl Into<String>) -> Self {
        Self::Atom(text.into())
    }

    /// This with more arguments.
    pub fn applied(self, further: Vec<Self>) -> Self {
        match self {
            _ if further.is_empty() => self,
            Self::Construct(name, fields) => Self::Construct(name, [fields, further].concat()),
            Self::Apply(function, earlier) => Self::Apply(function, [earlier, further].concat()),
            _ => Self::Apply(self.into(), further),
        }
    }

    /// The text, in parentheses unless it can be an argument as it is.
    pub fn as_argument(&self) -> String {
        Placed(self, Place::Argument).to_string()
    }

    /// The same with spaces after commas.
    pub fn as_spaced_argument(&self) -> String {
        format!("{:#}", Placed(self, Place::Argument))
    }

    /// The elements before the first tail that is no `:`, and that tail.
    fn spine(&self) -> (Vec<&Self>, &Self) {
        let (mut elements, mut tail) = (Vec::new(), self);
        while let Self::Construct(name, fields) = tail
            && let (":", [first, rest]) = (name.as_str(), &fields[..])
        {
            elements.push(first);
            tail = rest;
        }
        (elements, tail)
    }

    fn is_nil(&self) -> bool {
        matches!(self, Self::Construct(name, _) if name == "[]")
            || matches!(self, Self::Atom(text) if text == "\"\"")
    }

    fn tightness(&self) -> Place {
        match self {
            Self::Atom(_) | Self::Character(_) | Self::Number(0..) => Place::Argument,
            Self::Construct(name, fields) => match fields.len() {
                2 if name == ":" && self.spine().1.is_nil() => Place::Argument,
                2 if name == ":" => Place::Tail,
                // The fixity of any other operator is not known here.
                2 if is_operator(name) => Place::Anything,
                count if count == 0 || is_tuple(name, count) => Place::Argument,
                _ => Place::Operand,
            },
            Self::Apply(..) => Place::Operand,
            Self::Number(_) | Self::Lambda(..) | Self::Let(..) | Self::Case(..) => Place::Anything,
        }
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, place: Place) -> fmt::Result {
        if self.tightness() < place {
            out.write_char('(')?;
            self.write(out, Place::Anything)?;
            return out.write_char(')');
        }
        match self {
            Self::Atom(text) => out.write_str(text),
            Self::Number(number) => write!(out, "{number}"),
            Self::Character(character) => out.write_str(&quoted(&[*character], '\'')),
            Self::Construct(name, fields) => match &fields[..] {
                [_, _] if name == ":" => self.write_list(out),
                [left, right] if is_operator(name) => {
                    left.write(out, Place::Operand)?;
                    write!(out, " {name} ")?;
                    right.write(out, Place::Operand)
                }
                _ if is_tuple(name, fields.len()) => write_commas(out, ['(', ')'], fields.iter()),
                _ => {
                    out.write_str(&prefix(name))?;
                    write_arguments(out, fields)
                }
            },
            Self::Apply(function, arguments) => {
                function.write(out, Place::Operand)?;
                write_arguments(out, arguments)
            }
            Self::Lambda(variables, body) => {
                write!(out, "\\{} -> ", variables.join(" "))?;
                body.write(out, Place::Anything)
            }
            Self::Let(name, parts) => {
                write!(out, "let {{ {name} = ")?;
                parts[0].write(out, Place::Anything)?;
                out.write_str(" } in ")?;
                parts[1].write(out, Place::Anything)
            }
            Self::Case(examined, alternatives) => {
                out.write_str("case ")?;
                examined.write(out, Place::Anything)?;
                out.write_str(" of { ")?;
                for (index, [pattern, body]) in alternatives.iter().enumerate() {
                    out.write_str(if index == 0 { "" } else { "; " })?;
                    pattern.write(out, Place::Anything)?;
                    out.write_str(" -> ")?;
                    body.write(out, Place::Anything)?;
                }
                out.write_str(" }")
            }
        }
    }

    fn write_list(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (elements, tail) = self.spine();
        if !tail.is_nil() {
            for element in elements {
                element.write(out, Place::Operand)?;
                out.write_str(" : ")?;
            }
            return tail.write(out, Place::Tail);
        }
        let characters = elements.iter().map(|element| match element {
            Self::Character(character) => Some(*character),
            _ => None,
        });
        match characters.collect::<Option<Vec<_>>>() {
            Some(characters) => out.write_str(&quoted(&characters, '"')),
            None => write_commas(out, ['[', ']'], elements.into_iter()),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Place::Anything)
    }
}

struct Placed<'a>(&'a Expression, Place);

impl fmt::Display for Placed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write(f, self.1)
    }
}

fn write_arguments(out: &mut fmt::Formatter<'_>, arguments: &[Expression]) -> fmt::Result {
    arguments.iter().try_for_each(|argument| {
        out.write_char(' ')?;
        argument.write(out, Place::Argument)
    })
}

fn write_commas<'a>(
    out: &mut fmt::Formatter<'_>,
    [open, close]: [char; 2],
    all: impl Iterator<Item = &'a Expression>,
) -> fmt::Result {
    let comma = if out.alternate() { ", " } else { "," };
    out.write_char(open)?;
    for (index, part) in all.enumerate() {
        out.write_str(if index == 0 { "" } else { comma })?;
        part.write(out, Place::Anything)?;
    }
    out.write_char(close)
}

fn is_tuple(name: &str, fields: usize) -> bool {
    name.starts_with("(,") && name.len() == fields + 1
}

/// Whether a name, which may be qualified, is made of symbols.
fn is_operator(name: &str) -> bool {
    name.ends_with(|last: char| !last.is_alphanumeric() && !"_')]#".contains(last))
}

/// A name as it is written before its arguments.
pub fn prefix(name: &str) -> String {
    if is_operator(name) { format!("({name})") } else { name.to_owned() }
}

/// A character or string literal, as `show` writes it.
fn quoted(characters: &[char], quote: char) -> String {
    const CONTROLS: [&str; 32] = [
        "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "a", "b", "t", "n", "v", "f", "r", "SO",
        "SI", "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC",
        "FS", "GS", "RS", "US",
    ];
    let mut text = String::from(quote);
    for (index, &character) in characters.iter().enumerate() {
        let next = characters.get(index + 1);
        // `\&` ends an escape that the next character would otherwise continue.
        let (escape, is_continued) = match character {
            _ if character == quote || character == '\\' => (character.to_string(), false),
            ' '..='~' => {
                text.push(character);
                continue;
            }
            '\x7f' => ("DEL".to_owned(), false),
            ..' ' => {
                (CONTROLS[character as usize].into(), character == '\x0e' && next == Some(&'H'))
            }
            _ => (u32::from(character).to_string(), next.is_some_and(char::is_ascii_digit)),
        };
        text.extend(["\\", &escape, if is_continued { "\\&" } else { "" }]);
    }
    text.push(quote);
    text
}
