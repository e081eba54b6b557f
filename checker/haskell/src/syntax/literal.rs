//! Where literals end, and their values.

use super::Kind;
use super::lexer::span;

const CONTROLS: &str = "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 \
    DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP";

/// The value of an integer literal.
#[derive(Clone, Copy, Debug)]
pub struct Integer {
    /// The value modulo 2⁶⁴, which is what it is as an `Int`.
    pub wrapped: u64,
    /// Whether that is the value itself.
    pub exact: bool,
}

pub fn integer(text: &str) -> Option<Integer> {
    let (radix, digits) = match text.get(..2) {
        Some("0x" | "0X") => (16, &text[2..]),
        Some("0o" | "0O") => (8, &text[2..]),
        Some("0b" | "0B") => (2, &text[2..]),
        _ => (10, text),
    };
    let mut value = Integer { wrapped: 0, exact: true };
    for digit in digits.chars().filter(|&c| c != '_') {
        let next = u128::from(value.wrapped) * u128::from(radix);
        let next = next + u128::from(digit.to_digit(radix)?);
        value = Integer { wrapped: next as u64, exact: value.exact && next >> 64 == 0 };
    }
    Some(value)
}

/// The code points between the quotes of a string or a character.
pub fn characters(quoted: &str) -> Option<Vec<u32>> {
    let mut rest = quoted.get(1..quoted.len().checked_sub(1)?)?;
    let mut points = Vec::new();
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        if next.is_control() || next == char::REPLACEMENT_CHARACTER {
            return None;
        } else if next != '\\' {
            points.push(next.into());
        } else if rest.starts_with(char::is_whitespace) {
            rest = rest.trim_start().strip_prefix('\\')?;
        } else if let Some(after) = rest.strip_prefix('&') {
            rest = after;
        } else {
            let (point, length) = escape(rest)?;
            points.push(point);
            rest = &rest[length..];
        }
    }
    Some(points)
}

/// The value and length of the escape that `text` starts with, after its backslash.
fn escape(text: &str) -> Option<(u32, usize)> {
    let number = |skipped: usize, radix: u32| {
        let length = text[skipped..].chars().take_while(|c| c.is_digit(radix)).count();
        let point = u32::from_str_radix(&text[skipped..skipped + length], radix).ok()?;
        (point <= 0x10FFFF).then_some((point, skipped + length))
    };
    match text.as_bytes() {
        [quoted @ (b'\\' | b'"' | b'\''), ..] => Some((u32::from(*quoted), 1)),
        [b'^', control @ b'@'..=b'_', ..] => Some((u32::from(control - b'@'), 2)),
        [b'x' | b'X', ..] => number(1, 16),
        [b'o' | b'O', ..] => number(1, 8),
        [b'0'..=b'9', ..] => number(0, 10),
        [letter @ b'a'..=b'z', ..] => Some((7 + "abtnvfr".find(char::from(*letter))? as u32, 1)),
        // `SOH` comes before `SO`, so the longer one wins.
        _ => (CONTROLS.split(' ').zip(0..).chain([("DEL", 127)]))
            .find(|(name, _)| text.starts_with(name))
            .map(|(name, point)| (point, name.len())),
    }
}

/// The kind and length of the token that starts with a double quote.
pub fn scan_string(text: &str) -> (Kind, usize) {
    let mut at = 1;
    while let Some(next) = text[at..].chars().next().filter(|&c| c != '\n') {
        at += next.len_utf8();
        let rest = &text[at..];
        if next == '"' {
            let valid = characters(&text[..at]).is_some();
            return (if valid { Kind::String } else { Kind::Invalid }, at);
        } else if next == '\\' {
            let gap = span(rest, char::is_whitespace);
            at += match escape(rest) {
                Some((_, length)) => length,
                None if rest[gap..].starts_with('\\') => gap + 1,
                None => 0,
            };
        }
    }
    (Kind::Invalid, at)
}

pub fn scan_character(text: &str) -> (Kind, usize) {
    let inner = match text[1..].chars().next() {
        Some('\\') => escape(&text[2..]).map(|(_, length)| 1 + length),
        Some(c) if c != '\'' => Some(c.len_utf8()),
        _ => None,
    };
    match inner.filter(|length| text[1 + length..].starts_with('\'')) {
        Some(length) if characters(&text[..length + 2]).is_some() => (Kind::Char, length + 2),
        _ => (Kind::Invalid, 1),
    }
}

/// Letters directly after a number are refused: extensions decide where such a token ends.
pub fn scan_number(text: &str) -> (Kind, usize) {
    let word = |at: usize| at + span(&text[at..], |c| c.is_ascii_alphanumeric() || c == '_');
    let digit_after = |at: usize, signs: &[char]| {
        text[at..].strip_prefix(signs).is_some_and(|r| r.starts_with(|c: char| c.is_ascii_digit()))
    };
    let mut end = word(0);
    if digit_after(end, &['.']) {
        end = word(end + 1);
    }
    if integer(&text[..end]).is_some() && !text[..end].ends_with(['x', 'X', 'o', 'O']) {
        return (Kind::Integer, end);
    }
    if text[..end].ends_with(['e', 'E']) && digit_after(end, &['+', '-']) {
        end = word(end + 1);
    }
    (if text[..end].parse::<f64>().is_ok() { Kind::Float } else { Kind::Invalid }, end)
}
