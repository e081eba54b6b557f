//! The top level of a file: fixities, grammars, and blocks of rules.

use std::collections::HashSet;

use critpair_certs::Observation;

use super::lexer::{Kind, Token};
use super::notations::Notations;
use super::provisos::{self, Proviso};
use super::terms::Parser;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Name, is_blank};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Syntax,
    Values,
    Class,
    Contexts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Evaluation,
    Refinement,
    Rules,
    Shrink,
}

pub struct Grammar {
    pub role: Role,
    pub keyword: Name,
    pub name: Name,
    pub productions: Vec<Expression>,
    /// The side conditions of each production.
    pub provisos: Vec<Vec<Proviso>>,
}

pub struct WrittenRule {
    pub block: Block,
    pub name: Name,
    pub left: Expression,
    pub right: Expression,
    pub provisos: Vec<Proviso>,
}

#[derive(Default)]
pub struct File {
    pub grammars: Vec<Grammar>,
    pub observation: Option<Observation>,
    pub headers: Vec<(Block, Span)>,
    pub rules: Vec<WrittenRule>,
    /// The stems of metavariables for object variables, and for integers.
    pub variables: Vec<Name>,
    pub integers: Vec<Name>,
}

impl File {
    /// The rules of a block, which have distinct names.
    pub fn block(&self, block: Block) -> Result<Vec<&WrittenRule>> {
        let rules: Vec<&WrittenRule> =
            self.rules.iter().filter(|rule| rule.block == block).collect();
        let mut names = HashSet::new();
        match rules.iter().find(|rule| !names.insert(&rule.name.text)) {
            Some(WrittenRule { name: Name { text, span }, .. }) => {
                let fault = Fault::error(*span, format!("this block has two rules named ({text})"));
                Err(fault.hint("rename one of them"))
            }
            None => Ok(rules),
        }
    }

    /// Where the first block of one of these kinds starts.
    pub fn header(&self, blocks: &[Block]) -> Option<Span> {
        self.headers.iter().find(|(block, _)| blocks.contains(block)).map(|&(_, span)| span)
    }
}

pub fn parse(text: &str, notations: &Notations) -> Result<File> {
    let mut parser = Parser::new(text, notations);
    let (mut file, mut open_block) = (File::default(), None);
    while !parser.at_end() {
        let Token { kind, span, starts_line } = parser.peek();
        if let (Kind::Mark("("), Some(block)) = (kind, open_block) {
            file.rules.push(rule(&mut parser, block)?);
            continue;
        } else if kind != Kind::Keyword {
            return Err(misplaced(&parser, starts_line, open_block.is_some()));
        }
        parser.advance();
        let keyword = Name::new(parser.spelling(span), span)?;
        open_block = None;
        match keyword.text.as_str() {
            "syntax" => file.grammars.push(grammar(&mut parser, Role::Syntax, keyword)?),
            "values" => file.grammars.push(grammar(&mut parser, Role::Values, keyword)?),
            "class" => file.grammars.push(grammar(&mut parser, Role::Class, keyword)?),
            "contexts" => file.grammars.push(grammar(&mut parser, Role::Contexts, keyword)?),
            "observe" if file.observation.is_some() => {
                return Err(Fault::error(span, "a file has one `observe`, and this is a second"));
            }
            "observe" => file.observation = Some(observation(&mut parser)?),
            "evaluation" => open_block = Some(Block::Evaluation),
            "refinement" => open_block = Some(Block::Refinement),
            "rules" => open_block = Some(Block::Rules),
            "shrink" => open_block = Some(Block::Shrink),
            "variables" => stems(&mut parser, &mut file.variables)?,
            "integers" => stems(&mut parser, &mut file.integers)?,
            _ => {
                while !parser.peek().starts_line {
                    parser.advance();
                }
            }
        }
        file.headers.extend(open_block.map(|block| (block, span)));
    }
    Ok(file)
}

fn misplaced(parser: &Parser, starts_line: bool, in_block: bool) -> Fault {
    const KEYWORDS: &str = "syntax, values, class, contexts, variables, integers, observe, \
                            evaluation, refinement, rules, shrink or infix";
    match parser.peek().kind {
        _ if !starts_line => parser.unexpected("the end of the line").hint(ARGUMENTS),
        Kind::Mark("(") => parser
            .unexpected("a declaration")
            .hint("rules go under `evaluation`, `refinement` or `rules`"),
        _ if in_block => parser
            .unexpected("a rule or a declaration")
            .hint(format!("a rule starts with its (name), and a declaration with {KEYWORDS}")),
        _ => parser.unexpected("a declaration").hint(format!(
            "a line starts with {KEYWORDS}; `|` continues a grammar, `--` starts a comment"
        )),
    }
}

const ARGUMENTS: &str = "arguments go in parentheses, as in f(x, y)";

/// The words on the rest of the line, of which there is at least one.
fn stems(parser: &mut Parser, stems: &mut Vec<Name>) -> Result<()> {
    loop {
        if parser.peek().starts_line || parser.peek().kind != Kind::Word {
            return Err(parser.expected("a name").hint("as in `variables x y z` or `integers k`"));
        }
        stems.push(parser.name("a name")?);
        parser.eat(",");
        if parser.peek().starts_line {
            return Ok(());
        }
    }
}

fn observation(parser: &mut Parser) -> Result<Observation> {
    let Token { span, starts_line, .. } = parser.peek();
    let observation = match parser.spelling(span) {
        "shapes" if !starts_line => Observation::Shapes,
        "termination" if !starts_line => Observation::Termination,
        _ => return Err(parser.expected("`shapes` or `termination`")),
    };
    parser.advance();
    Ok(observation)
}

fn grammar(parser: &mut Parser, role: Role, keyword: Name) -> Result<Grammar> {
    let name = parser.name("a name for the grammar")?;
    parser.expect("::=")?;
    parser.eat("|");
    let (mut productions, mut provisos) = (vec![parser.term()?], vec![provisos::parse(parser)?]);
    while parser.eat("|") {
        if productions.len() == limits::PRODUCTIONS {
            return Err(Fault::too_many(parser.peek().span, "productions", limits::PRODUCTIONS));
        }
        productions.push(parser.term()?);
        provisos.push(provisos::parse(parser)?);
    }
    Ok(Grammar { role, keyword, name, productions, provisos })
}

fn rule(parser: &mut Parser, block: Block) -> Result<WrittenRule> {
    let name = rule_name(parser)?;
    let left = parser.term()?;
    let (arrow, other) = if block == Block::Refinement { ("=>", "->") } else { ("->", "=>") };
    if parser.peek().kind == Kind::Mark(other) {
        let hint = "`=>` is for `refinement`, and `->` for `evaluation` and `rules`";
        return Err(parser.unexpected(&format!("`{arrow}`")).hint(hint));
    }
    let hint = format!("a rule is written (name) left {arrow} right, and {ARGUMENTS}");
    parser.expect(arrow).map_err(|fault| fault.hint(hint))?;
    let right = parser.term()?;
    Ok(WrittenRule { block, name, left, right, provisos: provisos::parse(parser)? })
}

/// Any text without spaces or parentheses, in parentheses.
pub fn rule_name(parser: &mut Parser) -> Result<Name> {
    let open = parser.advance().span;
    while !matches!(parser.peek().kind, Kind::Mark("(" | ")")) && !parser.peek().starts_line {
        parser.advance();
    }
    let span = Span { start: open.end, end: parser.peek().span.start.max(open.end) };
    let text = parser.spelling(span).trim_matches(is_blank);
    if text.is_empty() || text.contains(is_blank) || !parser.eat(")") {
        let fault = Fault::error(open, "expected the rule's name in parentheses");
        return Err(fault.hint("a name has no spaces, as in (map/map)"));
    }
    Name::new(text, span)
}
