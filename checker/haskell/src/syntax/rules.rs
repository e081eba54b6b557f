//! The rules in a `RULES` pragma.

use super::{Kind, Node, Parser, Token, layout, literal, outside_brackets};
use crate::fault::{Name, Place, Result};
use crate::{Phase, Rule};

/// A rule whose sides have not been parsed yet.
pub struct RuleText {
    pub place: Place,
    name: String,
    phase: Phase,
    /// What follows the phase.
    tokens: Vec<Token>,
}

/// The syntax of a rule.
pub struct RuleParts {
    /// The variables of the first `forall`, if there are two.
    pub type_variables: Vec<Name>,
    /// The rule's variables, each with its type if that is given.
    pub variables: Vec<(Name, Option<Node>)>,
    pub left: Node,
    pub right: Node,
}

/// The binders of each `forall`, and the two sides.
type Sections<'a> = (Vec<&'a [Token]>, [&'a [Token]; 2]);

/// The rules of a pragma in a module whose declarations start at `indent`.
pub fn split(mut tokens: Vec<Token>, indent: u32) -> Result<Vec<RuleText>> {
    // GHC wants each rule at the margin. One that is indented is plain enough if it has a `forall`.
    for at in 0..tokens.len() {
        if tokens[at].kind == Kind::String && tokens[at].starts_line {
            let after = phase(&tokens[at + 1..]).1;
            if after.first().is_some_and(|token| token.is_word("forall")) {
                tokens[at].indent = indent;
            }
        }
    }
    Ok(layout::declarations(tokens, indent)?.iter().map(|tokens| RuleText::new(tokens)).collect())
}

/// The phase that `tokens` start with, and the rest.
fn phase(tokens: &[Token]) -> (Phase, &[Token]) {
    let texts: Vec<&str> = tokens.iter().take(4).map(|token| &*token.text).collect();
    let phase = match texts[..] {
        ["[", "~", "]", ..] => Some((Phase::Never, 3)),
        ["[", "~", number, "]"] => number.parse().ok().map(|n| (Phase::Before(n), 4)),
        ["[", number, "]", ..] => number.parse().ok().map(|n| (Phase::From(n), 3)),
        _ => None,
    };
    let (phase, length) = phase.unwrap_or((Phase::Always, 0));
    (phase, &tokens[length..])
}

/// Tokens as Haskell on one line.
pub fn one_line(tokens: &[Token]) -> String {
    let lines = tokens.first().zip(tokens.last()).map(|(a, b)| (a.place.line, b.place.line));
    let broken = lines.is_some_and(|(first, last)| first != last);
    let (mut text, mut after_implied) = (String::new(), false);
    for token in tokens {
        let implied = token.kind == Kind::Implied;
        if broken || !implied || token.is(";") {
            if !text.is_empty() && (token.spaced || implied || after_implied) {
                text.push(' ');
            }
            text.push_str(&token.text.replace(['\n', '\t'], " "));
            after_implied = implied;
        }
    }
    text
}

impl RuleText {
    fn new(tokens: &[Token]) -> Self {
        let place = tokens[0].place;
        if tokens[0].kind != Kind::String {
            return Self {
                place,
                name: one_line(&tokens[..1]),
                phase: Phase::Always,
                tokens: vec![],
            };
        }
        let points = literal::characters(&tokens[0].text).unwrap_or_default();
        let (phase, rest) = phase(&tokens[1..]);
        let name = points.into_iter().filter_map(char::from_u32).collect();
        Self { place, name, phase, tokens: rest.to_vec() }
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Name> {
        self.tokens.iter().map(|token| &token.text)
    }

    fn sections(&self) -> Option<Sections<'_>> {
        let (mut binders, mut rest) = (Vec::new(), &self.tokens[..]);
        while rest.first()?.is_word("forall") && binders.len() < 2 {
            let (dot, _) = outside_brackets(rest).find(|(_, token)| token.is_word("."))?;
            binders.push(&rest[1..dot]);
            rest = &rest[dot + 1..];
        }
        let (equals, _) = outside_brackets(rest).find(|(_, token)| token.is("="))?;
        let sides = [&rest[..equals], &rest[equals + 1..]];
        sides.iter().all(|side| !side.is_empty()).then_some((binders, sides))
    }

    pub fn summary(&self) -> Rule {
        let [left, right] =
            self.sections().map(|(_, sides)| sides.map(one_line)).unwrap_or_default();
        let (line, column) = (self.place.line as usize, self.place.column as usize);
        Rule { name: self.name.clone(), line, column, phase: self.phase, left, right }
    }

    pub fn parse(&self) -> Result<RuleParts> {
        let Some((mut quantifiers, [left, right])) = self.sections() else {
            return Err(self.place.invalid("expected `\"name\" forall x. left = right`"));
        };
        if let Some(token) = self.tokens.iter().find(|token| token.preprocessed) {
            return Err(token.place.unsupported("code under `#if`"));
        }
        let mut parser = Parser::new();
        let variables = binders(quantifiers.pop().unwrap_or_default(), &mut parser)?;
        let type_variables = binders(quantifiers.pop().unwrap_or_default(), &mut parser)?;
        let type_variables = type_variables.into_iter().map(|(name, _)| name).collect();
        let (left, right) = (parser.expression(left)?, parser.expression(right)?);
        Ok(RuleParts { type_variables, variables, left, right })
    }
}

fn binders(mut tokens: &[Token], parser: &mut Parser) -> Result<Vec<(Name, Option<Node>)>> {
    let mut binders: Vec<(Name, _)> = Vec::new();
    while let Some(first) = tokens.first() {
        let end =
            if first.is("(") { outside_brackets(tokens).nth(1).map_or(0, |t| t.0) } else { 0 };
        let (name, signature) = match &tokens[..=end] {
            [name] if name.kind == Kind::Variable => (name, None),
            [_, name, _] if name.kind == Kind::Operator => (name, None),
            [_, name, colons, of @ .., _] | [_, _, name, _, colons, of @ .., _]
                if colons.is("::")
                    && !of.is_empty()
                    && matches!(name.kind, Kind::Variable | Kind::Operator) =>
            {
                (name, Some(parser.signature(of)?))
            }
            _ => return Err(first.place.invalid("expected a variable, or `(variable :: type)`")),
        };
        if binders.iter().any(|(other, _)| *other == name.text) {
            return Err(name.place.invalid(format!("`{}` is bound twice", name.text)));
        }
        binders.push((name.text.clone(), signature));
        tokens = &tokens[end + 1..];
    }
    Ok(binders)
}
