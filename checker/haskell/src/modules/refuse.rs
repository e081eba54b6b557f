//! Confines a declaration that cannot be read or translated to the names that it is about.
//!
//! To miss the name of a type, constructor or method only makes a message worse: its uses are then
//! out of scope. To miss an equation, a signature or a fixity would change what a name means.

use rustc_hash::FxHashSet;

use super::declare::Declarer;
use super::{RefusedInstance, TypeDeclaration, TypeKind, ValueKind};
use crate::fault::{Fault, Name, Result};
use crate::syntax::{Kind, Token, outside_brackets, unqualified};

impl Declarer<'_> {
    /// Gives the fault back if it cannot be confined.
    pub fn refuse(&mut self, tokens: &[Token], fault: Fault) -> Result<()> {
        let words: FxHashSet<Name> =
            tokens.iter().map(|token| unqualified(&token.text).into()).collect();
        let unit = &mut self.world.units[self.file];
        unit.refused_words.push((words.clone(), fault.clone()));
        let first = &tokens[0];
        let is_name = |token: &&Token| {
            matches!(token.kind, Kind::Variable | Kind::Operator) || is_constructor(token)
        };
        let names: Vec<&Token> = match &*first.text {
            "default" => {
                unit.defaults = Some(first.place);
                Vec::new()
            }
            "instance" | "deriving" => {
                let overlaps = tokens.iter().any(|token| token.overlaps);
                self.world.refused_instances.push(RefusedInstance { words, overlaps, fault });
                return Ok(());
            }
            "data" | "newtype" | "type" | "class" => {
                self.refuse_type(tokens, words, &fault);
                Vec::new()
            }
            "infix" | "infixl" | "infixr" => {
                unit.unknown_fixities.extend(words.into_iter().map(|word| (word, fault.clone())));
                Vec::new()
            }
            "foreign" if tokens.get(1).is_some_and(|token| token.is("import")) => tokens
                .iter()
                .take_while(|token| !token.is("::"))
                .filter(is_name)
                .last()
                .into_iter()
                .collect(),
            "foreign" => Vec::new(),
            "pattern" if unit.extensions.pattern_synonyms => {
                tokens.iter().find(|token| is_constructor(token)).into_iter().collect()
            }
            _ => defined(tokens).ok_or_else(|| fault.clone())?,
        };
        names.into_iter().for_each(|name| self.group.refuse(&name.text, &fault));
        Ok(())
    }

    fn refuse_type(&mut self, tokens: &[Token], words: FxHashSet<Name>, fault: &Fault) {
        if tokens.iter().any(|token| token.is("deriving")) {
            let instance = RefusedInstance { words, overlaps: false, fault: fault.clone() };
            self.world.refused_instances.push(instance);
        }
        let ends_head = |token: &Token| token.is("=") || token.is("where") || token.is("::");
        let end = outside_brackets(tokens).find(|t| ends_head(t.1)).map_or(tokens.len(), |t| t.0);
        let start = tokens[..end].iter().rposition(|token| token.is("=>")).unwrap_or(0);
        let name = tokens[start..end].iter().find(|token| is_constructor(token));
        let Some(name) = name.filter(|_| !tokens[1].is("instance")) else { return };
        let mut members = Vec::new();
        let has_constructors = tokens[0].is("data") || tokens[0].is("newtype");
        for window in tokens[end..].windows(2).zip(end + 2..) {
            let ([before, token], after) = window else { continue };
            let listed = ["{", ";", ","].iter().any(|separator| before.is(separator));
            let signed = listed && tokens.get(after).is_some_and(|next| next.is("::"));
            let leads = ["=", "|", ".", "=>"].contains(&&*before.text);
            if signed || has_constructors && leads && is_constructor(token) {
                let kind = ValueKind::Refused(fault.clone());
                members.push(self.value(token.text.clone(), token.place, kind));
            }
        }
        self.world.types.push(TypeDeclaration {
            name: name.text.clone(),
            place: name.place,
            parameters: Vec::new(),
            members,
            kind: TypeKind::Refused(fault.clone()),
        });
    }
}

fn is_constructor(token: &Token) -> bool {
    matches!(token.kind, Kind::Constructor | Kind::ConstructorOperator)
}

/// Names among which are all that an equation or a signature is about.
fn defined(tokens: &[Token]) -> Option<Vec<&Token>> {
    let ends_head = |token: &Token| token.is("=") || token.is("|") || token.is("::");
    // If a bracket is not closed, the head ends inside it.
    let outside = outside_brackets(tokens).find(|(_, token)| ends_head(token)).map(|(at, _)| at);
    let head = &tokens[..outside.or_else(|| tokens.iter().position(ends_head))?];
    let first = head.first()?;
    if !(first.opens() || first.is("_"))
        && matches!(first.kind, Kind::Operator | Kind::Reserved | Kind::Invalid)
    {
        return None;
    }
    let level: Vec<&Token> = outside_brackets(head).map(|(_, token)| token).collect();
    let mut backquoted = level.windows(3).filter(|w| w[0].is("`") && w[2].is("`")).map(|w| w[1]);
    let mut infix = level.iter().copied().filter(|token| token.kind == Kind::Operator);
    if let Some(operator) = infix.next().or(backquoted.find(|t| t.kind == Kind::Variable)) {
        // The operator may also be a slip in an equation for the first name.
        let first = Some(first).filter(|first| first.kind == Kind::Variable);
        return Some([operator].into_iter().chain(infix).chain(first).collect());
    }
    let is_pattern =
        |token: &&Token| token.is(",") || token.is("`") || token.kind == Kind::ConstructorOperator;
    if first.kind == Kind::Variable
        && !level.iter().any(is_pattern)
        && !head.get(1).is_some_and(|token| token.is("@"))
    {
        return Some(vec![first]);
    }
    Some(
        head.iter().filter(|token| matches!(token.kind, Kind::Variable | Kind::Operator)).collect(),
    )
}
