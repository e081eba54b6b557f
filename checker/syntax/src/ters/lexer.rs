//! Tokens. Lexing never fails: the parser objects to a stray character if it matters.

use critpair_certs::notation::{is_operator_char, is_word_char};

use crate::diagnostic::Span;
use crate::expression::is_blank;

const KEYWORDS: [&str; 11] = [
    "observe",
    "infixl",
    "infixr",
    "infix",
    "syntax",
    "values",
    "class",
    "contexts",
    "evaluation",
    "refinement",
    "rules",
];
/// Directly before a parenthesis, these are symbols.
const SOFT_KEYWORDS: [&str; 3] = ["variables", "integers", "shrink"];
/// These are tokens of their own, even among operator characters.
const SEPARATE: [&str; 9] = ["⟨", "⟩", "\u{3008}", "\u{3009}", "{", "}", "…", "⋯", "..."];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `take`, `V1`, `0`, and also `[]` and `()`.
    Word,
    /// `++`, `∘`.
    Operator,
    /// `"any name"`.
    Quoted,
    /// One of the keywords, as the first token of a line.
    Keyword,
    /// Brackets, `,`, `|`, `::=`, `->`, `=>`, `…` and `□`, in this spelling.
    Mark(&'static str),
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
}

impl Kind {
    pub fn is_name(self) -> bool {
        matches!(self, Self::Word | Self::Operator | Self::Quoted)
    }
}

/// All tokens, the last of them `End`. The `signs` of binders, such as `λ`, need no space around.
pub fn tokens(text: &str, signs: &[String]) -> Vec<Token> {
    let (mut tokens, mut start, mut starts_line) = (Vec::<Token>::new(), 0, true);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        if rest.starts_with("--") {
            start += rest.find('\n').unwrap_or(rest.len());
        } else if is_blank(first) {
            starts_line |= first == '\n';
            start += first.len_utf8();
        } else {
            let (kind, length) = token(rest, first, signs);
            let (word, after) = rest.split_at(length);
            let is_soft = SOFT_KEYWORDS.contains(&word) && !after.starts_with('(');
            let is_keyword = starts_line && (is_soft || KEYWORDS.contains(&word));
            let kind = if is_keyword { Kind::Keyword } else { kind };
            tokens.push(Token { kind, span: Span { start, end: start + length }, starts_line });
            (start, starts_line) = (start + length, false);
        }
    }
    let span = Span::at(tokens.last().map_or(0, |last| last.span.end));
    tokens.push(Token { kind: Kind::End, span, starts_line: true });
    tokens
}

fn token(rest: &str, first: char, signs: &[String]) -> (Kind, usize) {
    let run = |inside: &dyn Fn(usize, char) -> bool| {
        rest.char_indices().find(|&(at, c)| !inside(at, c)).map_or(rest.len(), |(at, _)| at)
    };
    let separate = |text: &str| {
        let binds = |sign: &&str| {
            text.strip_prefix(sign)
                .is_some_and(|x| x.trim_start_matches(is_blank).starts_with(is_word_char))
        };
        let signs = signs.iter().map(String::as_str).filter(binds);
        SEPARATE.into_iter().chain(signs).find(|own| text.starts_with(own)).map(str::len)
    };
    let (kind, length) = if rest.starts_with("[]") || rest.starts_with("()") {
        (Kind::Word, 2)
    } else if first == '"' {
        quoted_length(rest).map_or((Kind::Stray, 1), |length| (Kind::Quoted, length))
    } else if is_word_char(first) {
        let length = run(&|_, c| is_word_char(c));
        let is_sign = |sign: &String| !first.is_ascii() && sign.chars().eq([first]);
        (Kind::Word, if signs.iter().any(is_sign) { first.len_utf8() } else { length })
    } else if let Some(own) = separate(rest) {
        (Kind::Operator, own)
    } else if is_operator_char(first) {
        let ends = |at: usize| rest[at..].starts_with("--") || separate(&rest[at..]).is_some();
        (Kind::Operator, run(&|at, c| is_operator_char(c) && !ends(at)))
    } else {
        (Kind::Stray, first.len_utf8())
    };
    let spelling = match &rest[..length] {
        "→" | "⟶" => "->",
        "⇒" | "⟹" => "=>",
        "_" | "◻" | "☐" => "□",
        "⩴" => "::=",
        "\u{3008}" => "⟨",
        "\u{3009}" => "⟩",
        "⋯" | "..." => "…",
        other => other,
    };
    let marks = ["(", ")", "[", "]", "{", "}", "⟨", "⟩", "…", ",", "|", "::=", "->", "=>", "□"];
    (marks.into_iter().find(|&mark| mark == spelling).map_or(kind, Kind::Mark), length)
}

fn quoted_length(rest: &str) -> Option<usize> {
    let mut chars = rest.char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    loop {
        match chars.next().filter(|&(at, _)| at <= 8 * crate::limits::NAME_BYTES)? {
            (at, '"') => return Some(at + 1),
            (_, '\\') => drop(chars.next()),
            _ => {}
        }
    }
}

/// The name that a quoted token spells, with `\"`, `\\` and `\u{…}` undone.
pub fn unquote(token: &str) -> Option<String> {
    let (mut name, mut chars) = (String::new(), token[1..token.len() - 1].chars());
    while let Some(c) = chars.next() {
        name.push(match if c == '\\' { chars.next() } else { None } {
            None => c,
            Some(escaped @ ('"' | '\\')) => escaped,
            Some('u') => {
                let (digits, rest) = chars.as_str().strip_prefix('{')?.split_once('}')?;
                chars = rest.chars();
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
            }
            Some(_) => return None,
        });
    }
    Some(name)
}
