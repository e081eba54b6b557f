//! The values of literals.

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
pub fn escape(text: &str) -> Option<(u32, usize)> {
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
