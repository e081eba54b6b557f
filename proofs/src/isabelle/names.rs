//! Users' names as identifiers and as comments. Nothing else of them reaches the theory.

use std::collections::{HashMap, HashSet};

/// Characters of an identifier that come from the user's name.
const LENGTH: usize = 32;

/// The identifiers that are taken in one name space.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    clashes: HashMap<String, usize>,
}

impl Names {
    /// An identifier for `name`. The prefix keeps it apart from keywords and from what Main has.
    pub fn fresh(&mut self, prefix: &str, name: &str) -> String {
        self.first_free(format!("{prefix}_{}", spelling(name)), |name| name)
    }

    /// A variable keeps a name such as `M1'` or `xs`. A longer one could be a constant of Main.
    ///
    /// In a rule none ends in a digit, which `where` would read as the index of a variable.
    pub fn variable(&mut self, name: &str, in_rule: bool) -> String {
        let finish = |name: String| {
            if in_rule && name.ends_with(|c: char| c.is_ascii_digit()) { name + "'" } else { name }
        };
        let stem = name.trim_end_matches('\'').trim_end_matches(|c: char| c.is_ascii_digit());
        // Main has the operators `o` and `O`.
        let is_letter =
            matches!(stem.as_bytes(), [c] if c.is_ascii_alphabetic() && !b"oO".contains(c));
        let is_plain = (is_letter || matches!(stem, "xs" | "ys" | "zs")) && name.len() <= LENGTH;
        if is_plain && self.taken.insert(finish(name.into())) {
            return finish(name.into());
        }
        self.first_free(format!("v_{}", spelling(name)), finish)
    }

    fn first_free(&mut self, base: String, finish: impl Fn(String) -> String) -> String {
        let mut name = finish(base.clone());
        while !self.taken.insert(name.clone()) {
            let clashes = self.clashes.entry(base.clone()).or_insert(1);
            *clashes += 1;
            name = finish(format!("{base}_{clashes}"));
        }
        name
    }
}

/// The name of the argument at `place`, where the user has given none.
pub fn argument(place: usize) -> String {
    "abcde".get(place..=place).map_or_else(|| format!("a{}", place + 1), String::from)
}

/// ASCII letters and digits, with single inner underscores: Isabelle reserves a final one.
fn spelling(name: &str) -> String {
    let mut text = String::new();
    for c in name.chars().take(LENGTH) {
        match c {
            _ if c.is_ascii_alphanumeric() => text.push(c),
            '-' | '_' | '/' | ' ' if name.contains(|c: char| c.is_ascii_alphanumeric()) => {
                text.push('_')
            }
            _ => text += &format!("_{}_", word(c).map_or(format!("u{:X}", c as u32), String::from)),
        }
    }
    text.truncate(LENGTH);
    let words: Vec<&str> = text.split('_').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "blank".into() } else { words.join("_") }
}

fn word(c: char) -> Option<&'static str> {
    Some(match c {
        '+' => "plus",
        '-' => "minus",
        '*' => "star",
        '/' => "slash",
        ':' => "colon",
        '.' => "dot",
        '@' => "at",
        '=' => "eq",
        '<' => "lt",
        '>' => "gt",
        '&' => "and",
        '|' => "bar",
        '!' => "bang",
        '\'' => "prime",
        '(' | '[' => "open",
        ')' | ']' => "close",
        _ => return None,
    })
}

/// `name` for a comment, between spaces. What could open or close anything, start one of Isabelle's
/// symbols or be no printable ASCII is written as `{U+2A}`.
pub fn commented(name: &str) -> String {
    let has_parenthesis = name.contains(['(', ')']);
    let escape = |c: char| {
        let is_safe =
            c.is_ascii_graphic() && !"\\\"`{}".contains(c) && !(c == '*' && has_parenthesis);
        if is_safe { c.into() } else { format!("{{U+{:X}}}", c as u32) }
    };
    name.chars().map(escape).collect()
}
