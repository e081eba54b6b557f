//! The text that tree-sitter reads in place of a declaration.

use super::{Kind, Token};

pub fn is_fixity(token: &Token) -> bool {
    token.kind == Kind::Reserved && token.text.starts_with("infix")
}

/// The tokens on one line, with a stand-in for each name and literal.
pub fn mask(prefix: &str, tokens: &[Token]) -> (String, Vec<usize>) {
    let (mut text, mut starts) = (prefix.to_string(), Vec::with_capacity(tokens.len()));
    let (mut quantifying, mut deriving, mut in_fixity) = (false, false, false);
    let mut importing = tokens[0].is("import");
    let lists_names = importing || tokens[0].is("module");
    for (index, token) in tokens.iter().enumerate() {
        let after = |word| index > 0 && tokens[index - 1].is(word);
        let next = tokens.get(index + 1);
        let special = match &*token.text {
            "forall" | "-" | "*" => true,
            "." => std::mem::take(&mut quantifying),
            "as" | "qualified" | "hiding" => importing,
            "family" | "role" => after("type") || after("data"),
            "stock" | "anyclass" | "via" => deriving,
            "pattern" => lists_names && next.is_some_and(|next| next.kind == Kind::Constructor),
            _ => false,
        };
        quantifying |= token.is_word("forall");
        deriving |= token.is("deriving");
        importing &= !token.is("(");
        if (token.is(";") || token.is("}")) && std::mem::take(&mut in_fixity) {
            text.push_str("} ");
        }
        starts.push(text.len());
        // The grammar allows a fixity in a `where` but not in a `let`. `convert` unwraps it.
        if index > 0 && is_fixity(token) {
            text.push_str("x = x where { ");
            in_fixity = true;
        }
        text.push_str(match token.kind {
            _ if is_negative(tokens, index) => "0",
            _ if index > 0 && is_negative(tokens, index - 1) => "",
            _ if special => &token.text,
            Kind::Variable => "x",
            Kind::Constructor => "X",
            Kind::Operator => "+",
            Kind::ConstructorOperator => ":+",
            Kind::Integer => "0",
            Kind::Float => "0.0",
            Kind::Char => "'c'",
            Kind::String => "\"s\"",
            _ => &token.text,
        });
        if token.kind != Kind::Prefix && !token.is("@") && !next.is_some_and(|next| next.is("@")) {
            text.push(' ');
        }
    }
    (text, starts)
}

/// Whether a negative number starts at `index`. The grammar takes `(-1)` for a pattern wherever one
/// could start, so it is given a plain literal, and the tree gets its negation afterwards.
fn is_negative(tokens: &[Token], index: usize) -> bool {
    let is_operator = |token: &Token| {
        matches!(token.kind, Kind::Operator | Kind::ConstructorOperator) || token.is("`")
    };
    let after_operand = tokens[..index].last().is_some_and(|before| {
        let is_reserved = matches!(before.kind, Kind::Reserved | Kind::Implied);
        !is_operator(before) && (!is_reserved || before.closes() || before.is("_"))
    });
    let ends = |after: &Token| {
        after.closes() || is_operator(after) || [",", "::", ".."].iter().any(|word| after.is(word))
    };
    matches!(&tokens[index..], [minus, number, after, ..]
        if minus.is_word("-") && number.kind == Kind::Integer && ends(after) && !after_operand)
}
