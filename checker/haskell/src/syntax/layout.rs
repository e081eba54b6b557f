//! The layout rule: puts in the braces and semicolons that indentation stands for.
//!
//! Haskell also ends a block at any token that would be a syntax error in it. The cases of that
//! below are all certain. A case that is missing leaves a syntax error, never another program.

use super::{Kind, Token};
use crate::fault::Result;
use crate::limits;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keyword {
    Module,
    Let,
    Where,
    Do,
    Of,
    MultiWayIf,
}

/// How far the current item of a block has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Head,
    Signature,
    Guard,
    GuardedBody,
    Body,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Block(Keyword, u32, Part),
    Braces,
    Brackets,
    /// A keyword that waits for this other one.
    Awaits(&'static str),
}

struct Layout {
    contexts: Vec<Context>,
    current: Vec<Token>,
    finished: Vec<Vec<Token>>,
}

/// Splits tokens into the declarations that start at `indent`, or at semicolons.
pub fn declarations(tokens: Vec<Token>, indent: u32) -> Result<Vec<Vec<Token>>> {
    let contexts = vec![Context::Block(Keyword::Module, indent, Part::Head)];
    let mut layout = Layout { contexts, current: Vec::new(), finished: Vec::new() };
    let mut tokens = tokens.into_iter().peekable();
    let mut opening = None;
    while let Some(token) = tokens.next() {
        if layout.contexts.len() > limits::NESTING {
            return Err(token.place.too_many("levels of nesting", limits::NESTING));
        }
        let opened = opening.take().is_some_and(|keyword| layout.open(keyword, &token));
        if token.starts_line && !opened {
            layout.new_line(&token);
        }
        if !token.is("in") && !opened {
            layout.forget_let();
        }
        if token.is("if") && tokens.peek().is_some_and(|next| next.is("|")) {
            layout.current.push(Token { kind: Kind::Implied, text: "(".into(), ..token.clone() });
            opening = Some(Keyword::MultiWayIf);
        } else if token.kind == Kind::Reserved {
            opening = layout.reserved(&token);
        }
        if token.is(";") {
            layout.separate();
        } else {
            layout.push(token);
        }
    }
    if opening.is_some_and(|keyword| keyword != Keyword::MultiWayIf) {
        layout.imply("{");
        layout.imply("}");
    }
    if layout.contexts.contains(&Context::Braces) {
        return Err(layout.current[0].place.fault("a `{` in this declaration is not closed"));
    }
    layout.close_above(0);
    layout.separate();
    Ok(layout.finished)
}

impl Layout {
    fn push(&mut self, token: Token) {
        if token.is("}") {
            self.current.pop_if(|last| last.is(";"));
        }
        self.current.push(token);
    }

    fn imply(&mut self, text: &str) {
        if let Some(last) = self.current.last() {
            self.push(Token { kind: Kind::Implied, text: text.into(), ..last.clone() });
        }
    }

    /// The index, keyword and indentation of the block whose layout is in force.
    fn innermost(&self) -> Option<(usize, Keyword, u32)> {
        let at = self
            .contexts
            .iter()
            .rposition(|c| matches!(c, Context::Block(..) | Context::Braces))?;
        match self.contexts[at] {
            Context::Block(keyword, indent, _) => Some((at, keyword, indent)),
            _ => None,
        }
    }

    /// Starts the block after a keyword, and says whether `first` belongs to it.
    fn open(&mut self, keyword: Keyword, first: &Token) -> bool {
        if first.is("{") {
            return true;
        }
        let outer = self.innermost().map_or(0, |(_, _, indent)| indent);
        let inside = first.indent > outer || first.indent == outer && keyword == Keyword::Do;
        if keyword != Keyword::MultiWayIf {
            self.imply("{");
        }
        self.contexts.push(Context::Block(keyword, first.indent, Part::Head));
        if !inside {
            self.close();
        }
        inside
    }

    fn close(&mut self) {
        match self.contexts.pop() {
            Some(Context::Block(Keyword::MultiWayIf, ..)) => self.imply(")"),
            Some(Context::Block(..)) => self.imply("}"),
            _ => {}
        }
    }

    fn close_above(&mut self, index: usize) {
        while self.contexts.len() > index + 1 {
            self.close();
        }
    }

    /// A `let` whose block has ended with no `in` was a statement or a guard.
    fn forget_let(&mut self) {
        self.contexts.pop_if(|context| *context == Context::Awaits("in"));
    }

    fn separate(&mut self) {
        if let Some(Context::Block(_, _, part)) = self.contexts.last_mut() {
            *part = Part::Head;
        }
        match self.current.last() {
            None => {}
            Some(_) if self.contexts.len() == 1 => {
                self.finished.push(std::mem::take(&mut self.current));
            }
            Some(last) if last.is(";") || last.is("{") => {}
            Some(_) if matches!(self.contexts.last(), Some(Context::Awaits("then" | "else"))) => {}
            Some(_) => self.imply(";"),
        }
    }

    fn new_line(&mut self, token: &Token) {
        while let Some((at, keyword, indent)) = self.innermost() {
            if token.indent > indent || token.indent == indent && keyword == Keyword::MultiWayIf {
                return;
            } else if token.indent < indent && at > 0 {
                self.close_above(at - 1);
                continue;
            }
            let continues_if = |context: &Context| match context {
                Context::Awaits(word @ ("then" | "else")) => token.is(word),
                _ => false,
            };
            if self.contexts[at..].iter().any(continues_if) {
                return;
            }
            let is_infix = matches!(token.kind, Kind::Operator | Kind::ConstructorOperator);
            if at > 0 && (token.is("where") || token.is("`") || is_infix && !token.is_word("-")) {
                return self.close_above(at - 1);
            }
            self.close_above(at);
            return self.separate();
        }
    }

    /// Ends the blocks inside the nearest `wanted` context, and that context.
    fn leave(&mut self, wanted: Context) {
        let is_bound =
            |c: &Context| *c == wanted || matches!(c, Context::Braces | Context::Brackets);
        let bound = self.contexts.iter().rposition(is_bound);
        if let Some(at) = bound.filter(|&at| self.contexts[at] == wanted) {
            self.close_above(at - 1);
        }
    }

    /// Ends the innermost blocks in which the next token cannot stand.
    fn close_while(&mut self, refuses: impl Fn(Keyword, Part) -> bool) {
        while let Some(&Context::Block(keyword, _, part)) = self.contexts.last()
            && keyword != Keyword::Module
            && refuses(keyword, part)
        {
            self.close();
            self.forget_let();
        }
    }

    fn advance(&mut self, next: impl Fn(Keyword, Part) -> Part) {
        if let Some(Context::Block(keyword, _, part)) = self.contexts.last_mut() {
            *part = next(*keyword, *part);
        }
    }

    /// Takes in a reserved token, and gives the block that it opens.
    fn reserved(&mut self, token: &Token) -> Option<Keyword> {
        use Keyword::{Do, Let, MultiWayIf, Of, Where};
        let to_body = |part| match part {
            Part::Guard | Part::GuardedBody => Part::GuardedBody,
            _ => Part::Body,
        };
        match &*token.text {
            "(" | "[" => self.contexts.push(Context::Brackets),
            ")" | "]" => self.leave(Context::Brackets),
            "{" => self.contexts.push(Context::Braces),
            "}" => self.leave(Context::Braces),
            "if" => self.contexts.push(Context::Awaits("then")),
            "then" => {
                self.leave(Context::Awaits("then"));
                self.contexts.push(Context::Awaits("else"));
            }
            "else" => self.leave(Context::Awaits("else")),
            "\\" => self.contexts.push(Context::Awaits("->")),
            "case" if self.current.last().is_some_and(|last| last.is("\\")) => {
                self.leave(Context::Awaits("->"));
                return Some(Of);
            }
            "case" => self.contexts.push(Context::Awaits("of")),
            "of" => {
                self.leave(Context::Awaits("of"));
                return Some(Of);
            }
            "let" => {
                self.contexts.push(Context::Awaits("in"));
                return Some(Let);
            }
            "in" => self.leave(Context::Awaits("in")),
            "do" => return Some(Do),
            "where" => {
                self.close_while(|keyword, _| matches!(keyword, Do | MultiWayIf));
                return Some(Where);
            }
            ";" => self.close_while(|keyword, _| keyword == MultiWayIf),
            "," => self.close_while(|keyword, part| match keyword {
                Where => false,
                Let => !matches!(part, Part::Head | Part::Guard),
                _ => part != Part::Guard,
            }),
            "|" => {
                self.close_while(|keyword, part| {
                    keyword == Do || keyword != Where && part == Part::Body
                });
                self.advance(|_, _| Part::Guard);
            }
            "=" => {
                self.close_while(|keyword, part| match keyword {
                    Let => matches!(part, Part::Body | Part::GuardedBody),
                    _ => keyword != Where,
                });
                self.advance(|_, part| to_body(part));
            }
            "->" if self.contexts.last() == Some(&Context::Awaits("->")) => self.close(),
            "->" => self.advance(|keyword, part| match keyword {
                Of | MultiWayIf => to_body(part),
                _ => part,
            }),
            "::" => self.advance(|_, part| if part == Part::Head { Part::Signature } else { part }),
            _ => {}
        }
        None
    }
}
