//! Expressions and patterns as constructors with fields, however they are written.

use critpair_haskell::outline::Tree;

use crate::source::{Source, Span};
use crate::writer::Edit;

/// The operators of base that bind no tighter than `:`, by precedence.
const LOOSE: [&str; 6] = [
    "$ $! $!! seq pseq deepseq on",
    ">> >>= =<< >=> <=< & <&>",
    "||",
    "&& <|>",
    "== /= < <= > >= elem notElem <$> <$ $> <*> <* *> <**> <$!>",
    ": ++ :| <| \\\\",
];

#[derive(Clone)]
pub enum Term<'t> {
    Tree(&'t Tree),
    /// Two operands or more, with the operators between them.
    Chain(Vec<&'t Tree>),
    /// The last elements of a list, perhaps none. The offset is where the list ends.
    Elements(&'t [Tree], usize),
    /// A literal that is part of a string, which ends at the offset.
    Literal(String, usize),
}

/// The operands and operators of a chain, in order.
pub fn chain(tree: &Tree) -> Vec<&Tree> {
    if tree.kind == "infix" { tree.parts.iter().flat_map(chain).collect() } else { vec![tree] }
}

pub fn precedence(source: &Source, operator: &Tree) -> usize {
    let name = source.name(operator);
    let fixities = source.outline.declarations.iter().filter(|tree| tree.kind == "fixity");
    let mut own = fixities.filter(|tree| tree.all("operator").any(|o| source.name(o) == name));
    let declared =
        own.next().and_then(|tree| source.of(&tree.get("precedence")?.span).parse().ok());
    declared.or(LOOSE.iter().position(|level| level.split(' ').any(|o| o == name))).unwrap_or(9)
}

fn is_constructor(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    last.starts_with(|c: char| c.is_uppercase() || c == ':')
}

/// The first character of a string literal and the rest, as literals.
fn uncons(string: &str) -> Option<(String, String)> {
    let inner = string.strip_prefix('"')?;
    let (first, rest) = match inner.chars().next()? {
        '\\' if inner[1..].starts_with(['n', 't', 'r', '\\', '"']) => inner.split_at(2),
        '\\' | '\'' | '"' => return None,
        first => inner.split_at(first.len_utf8()),
    };
    Some((format!("'{first}'"), format!("\"{rest}")))
}

impl<'t> Term<'t> {
    pub fn new(tree: &'t Tree) -> Self {
        Self::of(&chain(tree))
    }

    fn of(pieces: &[&'t Tree]) -> Self {
        if let [tree] = pieces { Self::Tree(tree) } else { Self::Chain(pieces.to_vec()) }
    }

    pub fn tree(&self) -> Option<&'t Tree> {
        if let Self::Tree(tree) = self { Some(tree) } else { None }
    }

    /// Without the parentheses that it needs only as an argument or operand.
    pub fn bare(&self) -> Self {
        match self.tree().map(|tree| (tree.kind, &tree.parts[..])) {
            Some(("parens", [inner]))
                if !matches!(inner.kind, "signature" | "view_pattern" | "multi_way_if") =>
            {
                Self::new(inner).bare()
            }
            _ => self.clone(),
        }
    }

    /// Whether it can be an argument as it is.
    pub fn is_atomic(&self) -> bool {
        const ATOMS: &str = "variable constructor qualified prefix_id literal wildcard unit \
            parens tuple list list_comprehension arithmetic_sequence left_section right_section";
        match self {
            Self::Tree(tree) => ATOMS.split(' ').any(|atom| atom == tree.kind),
            Self::Chain(_) => false,
            Self::Elements(..) | Self::Literal(..) => true,
        }
    }

    /// Its text: what comes before a span of the file, that span, and what comes after.
    pub fn parts(&self) -> (&str, Span, &'static str) {
        match self {
            Self::Tree(tree) => ("", tree.span.clone(), ""),
            Self::Chain(all) => ("", all[0].span.start..all[all.len() - 1].span.end, ""),
            Self::Elements([], end) => ("[]", *end..*end, ""),
            Self::Elements(all, _) => ("[", all[0].span.start..all[all.len() - 1].span.end, "]"),
            Self::Literal(text, end) => (text, *end..*end, ""),
        }
    }

    pub fn span(&self) -> Span {
        self.parts().1
    }

    /// The first of its loosest operators, with what stands on either side.
    pub fn operation<'s>(&self, source: &Source<'s>) -> Option<(Self, &'s str, Self)> {
        let Self::Chain(pieces) = self.bare() else { return None };
        let at = (1..pieces.len()).step_by(2).min_by_key(|&at| precedence(source, pieces[at]))?;
        Some((Self::of(&pieces[..at]), source.name(pieces[at]), Self::of(&pieces[at + 1..])))
    }

    /// Its constructor and fields. That of a tuple is its commas in parentheses.
    pub fn split(&self, source: &Source) -> Option<(String, Vec<Self>)> {
        match self.bare() {
            Self::Elements([], _) => Some(("[]".into(), Vec::new())),
            Self::Elements([first, rest @ ..], end) => {
                Some((":".into(), vec![Self::new(first), Self::Elements(rest, end)]))
            }
            Self::Literal(text, _) if text == "\"\"" => Some(("[]".into(), Vec::new())),
            Self::Literal(text, end) => {
                let (first, rest) = uncons(&text)?;
                Some((":".into(), vec![Self::Literal(first, end), Self::Literal(rest, end)]))
            }
            Self::Chain(_) => match self.operation(source)? {
                (left, "$", right) => left.applied(source, right),
                (left, name, right) => {
                    is_constructor(name).then(|| (name.into(), vec![left, right]))
                }
            },
            Self::Tree(tree) => match (tree.kind, &tree.parts[..]) {
                ("list", elements) => Self::Elements(elements, tree.span.end).split(source),
                ("literal", _) => {
                    Self::Literal(source.of(&tree.span).into(), tree.span.end).split(source)
                }
                ("unit", _) => Some(("()".into(), Vec::new())),
                ("tuple", fields) if !is_section(source, tree) => {
                    let name = format!("({})", ",".repeat(fields.len() - 1));
                    Some((name, fields.iter().map(Self::new).collect()))
                }
                ("apply", [function, last]) => Self::new(function).applied(source, Self::new(last)),
                ("constructor" | "qualified" | "prefix_id", _) => {
                    let name = source.name(tree);
                    is_constructor(name).then(|| (name.into(), Vec::new()))
                }
                _ => None,
            },
        }
    }

    fn applied(&self, source: &Source, argument: Self) -> Option<(String, Vec<Self>)> {
        let (name, mut fields) = self.split(source)?;
        fields.push(argument);
        Some((name, fields))
    }
}

/// Whether a tuple lacks a component.
fn is_section(source: &Source, tuple: &Tree) -> bool {
    let inside = tuple.parts.iter().map(|part| source.words(&part.span).len()).sum::<usize>();
    source.words(&tuple.span).len() != inside + tuple.parts.len() + 1
}

/// Edits that leave of `whole` only these terms in it, as a tuple if there are several.
pub fn keep(whole: &Span, terms: &[Term]) -> Vec<Edit> {
    let (open, close) = if terms.len() == 1 { ("", "") } else { ("(", ")") };
    let (mut edits, mut at, mut glue) = (Vec::new(), whole.start, open.to_string());
    for (index, term) in terms.iter().enumerate() {
        let term = term.bare();
        let (before, span, after) = term.parts();
        glue.extend([if index > 0 { ", " } else { "" }, before]);
        if !span.is_empty() {
            edits.push(Edit::new(at..span.start, std::mem::take(&mut glue)));
            at = span.end;
        }
        glue.push_str(after);
    }
    edits.push(Edit::new(at..whole.end, glue + close));
    edits.retain(|edit| !edit.span.is_empty() || !edit.text.is_empty());
    edits
}
