//! A forgiving lexer. It finds literals and comments in any module that GHC takes, also in those
//! that the front end refuses.

const SYMBOLS: &str = "!#$%&*+./<=>?@\\^|-~:";

#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme<'a> {
    /// It may be qualified.
    Name(&'a str),
    /// An operator, a bracket, or any other character.
    Symbol(&'a str),
    Number(i64),
    Character(char),
    Text(String),
    /// Without its delimiters.
    Comment(&'a str),
}

/// Each lexeme with its offset. That of a comment is where its content starts.
pub fn lexemes(text: &str) -> impl Iterator<Item = (usize, Lexeme<'_>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (length, lexeme) = first(rest)?;
        let delimiter = match lexeme {
            Lexeme::Comment(_) if rest.starts_with('{') => 2,
            Lexeme::Comment(_) => span(rest, |c| c == '-'),
            _ => 0,
        };
        let offset = text.len() - rest.len() + delimiter;
        rest = &rest[length..];
        Some((offset, lexeme))
    })
}

pub fn is_operator(symbol: &str) -> bool {
    symbol.chars().all(|c| SYMBOLS.contains(c) || !c.is_ascii())
}

fn span(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|c| !wanted(c)).unwrap_or(text.len())
}

fn first(text: &str) -> Option<(usize, Lexeme<'_>)> {
    let start = text.chars().next()?;
    let symbols = span(text, |c| SYMBOLS.contains(c));
    Some(match start {
        '-' if symbols >= 2 && symbols == span(text, |c| c == '-') => {
            let end = span(text, |c| c != '\n');
            (end, Lexeme::Comment(&text[symbols..end]))
        }
        '{' if text.starts_with("{-") => block(text),
        '"' => string(text),
        '\'' => match character(&text[1..]) {
            Some((length, c)) if text[1 + length..].starts_with('\'') => {
                (length + 2, Lexeme::Character(c))
            }
            _ => (1, Lexeme::Symbol("'")),
        },
        '0'..='9' => {
            let end = span(text, |c| c.is_ascii_alphanumeric() || c == '_');
            (end, number(&text[..end]).map_or(Lexeme::Symbol(&text[..end]), Lexeme::Number))
        }
        _ if start.is_alphabetic() || start == '_' => {
            let end = name(text);
            (end, Lexeme::Name(&text[..end]))
        }
        _ => {
            let end = symbols.max(start.len_utf8());
            (end, Lexeme::Symbol(&text[..end]))
        }
    })
}

fn name(text: &str) -> usize {
    let mut start = 0;
    loop {
        let end = start + span(&text[start..], |c| c.is_alphanumeric() || "_'".contains(c));
        let goes_on =
            text[end..].strip_prefix('.').is_some_and(|r| r.starts_with(char::is_alphabetic));
        if !goes_on || !text[start..].starts_with(char::is_uppercase) {
            return end;
        }
        start = end + 1;
    }
}

fn number(text: &str) -> Option<i64> {
    let text = text.replace('_', "").to_lowercase();
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)].into_iter();
    let mut readings = prefixed.filter_map(|(p, radix)| Some((text.strip_prefix(p)?, radix)));
    readings.next().and_then(|(digits, radix)| i64::from_str_radix(digits, radix).ok())
}

fn block(text: &str) -> (usize, Lexeme<'_>) {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 1, 2);
    while at < bytes.len() {
        match &bytes[at..bytes.len().min(at + 2)] {
            b"-}" if depth == 1 => return (at + 2, Lexeme::Comment(&text[2..at])),
            b"-}" => (depth, at) = (depth - 1, at + 2),
            b"{-" => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    (text.len(), Lexeme::Comment(&text[2..]))
}

/// A string ends with its line at the latest, so that a stray quote hides little.
fn string(text: &str) -> (usize, Lexeme<'_>) {
    let (mut content, mut at) = (String::new(), 1);
    while !text[at..].starts_with(['"', '\n']) {
        let gap = text[at..].strip_prefix('\\').map_or(0, |rest| span(rest, char::is_whitespace));
        if gap > 0 && text[at + 1 + gap..].starts_with('\\') {
            at += gap + 2;
            continue;
        }
        let Some((length, c)) = character(&text[at..]) else { break };
        content.extend((!text[at..].starts_with("\\&")).then_some(c));
        at += length;
    }
    (at + usize::from(text[at..].starts_with('"')), Lexeme::Text(content))
}

/// One character of a literal, with its length. A named escape such as `\DEL` is misread.
fn character(text: &str) -> Option<(usize, char)> {
    let Some(rest) = text.strip_prefix('\\') else {
        return text.chars().next().map(|c| (c.len_utf8(), c));
    };
    let (skipped, radix) = if rest.starts_with('x') { (1, 16) } else { (0, 10) };
    let digits = span(&rest[skipped..], |c| c.is_digit(radix));
    let code = u32::from_str_radix(&rest[skipped..skipped + digits], radix).ok();
    if let Some(c) = code.and_then(char::from_u32) {
        return Some((1 + skipped + digits, c));
    }
    let c = rest.chars().next()?;
    let control = "abtnvfr".find(c).map(|index| char::from(7 + index as u8));
    Some((1 + c.len_utf8(), control.unwrap_or(c)))
}

#[cfg(test)]
mod tests {
    use super::{Lexeme::*, *};

    #[test]
    fn comments_are_told_from_strings_and_operators() {
        let text = "x' --> \"-- \\\"a\\n\" '\"' {- a {- b -} -} M.f.g 0x1F --- c\n'\\65'";
        let all: Vec<_> = lexemes(text).map(|(_, lexeme)| lexeme).collect();
        let expected = [
            Name("x'"),
            Symbol("-->"),
            Text("-- \"a\n".into()),
            Character('"'),
            Comment(" a {- b -} "),
            Name("M.f"),
            Symbol("."),
            Name("g"),
            Number(31),
            Comment(" c"),
            Character('A'),
        ];
        assert_eq!(all, expected);
    }

    #[test]
    fn any_text_is_read_to_its_end() {
        let (mut random, pieces) = (fastrand::Rng::with_seed(1), "\"'\\{-} \nxé0.M");
        let pieces: Vec<char> = pieces.chars().collect();
        for _ in 0..5_000 {
            let text: String = (0..8).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let offsets: Vec<_> = lexemes(&text).map(|(offset, _)| offset).collect();
            assert!(offsets.is_sorted() && offsets.iter().all(|&at| text.is_char_boundary(at)));
        }
    }
}
