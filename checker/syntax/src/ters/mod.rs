//! The `.ters` language, which `docs/input.md` describes.

mod declarations;
mod grammars;
mod lexer;
mod productions;
mod rules;
mod scope;
mod signature;
mod terms;

use critpair_certs::{Claim, Problem};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::Expression;
use crate::{Diagnostic, Document, Format, Input};
use declarations::Block;
use rules::RuleReader;
pub use terms::Fixities;
use terms::Parser;

/// Further warnings would only repeat a pattern.
const MAX_WARNINGS: usize = 20;

pub fn parse(text: &str) -> std::result::Result<Document, Diagnostic> {
    let text: String = text.nfc().collect();
    document(&text).map_err(|fault| fault.locate(&text))
}

fn document(text: &str) -> Result<Document> {
    let (file, fixities) = declarations::parse(text)?;
    let mut problem = grammars::problem(&file.grammars)?;
    let mut reader = RuleReader::new(&problem);
    let evaluation = reader.block(&file, Block::Evaluation)?;
    let refinement = reader.block(&file, Block::Refinement)?;
    let rules = reader.block(&file, Block::Rules)?;
    let warnings = grammars::empty_classes(&problem, &file.grammars).chain(reader.warnings);
    let warnings = warnings.map(|fault| fault.locate(text)).collect();
    problem.variables = reader.scope.names;
    problem.observation = file.observation.unwrap_or_default();
    (problem.evaluation, problem.refinement, problem.rules) = (evaluation, refinement, rules);

    let header =
        |wanted: &dyn Fn(Block) -> bool| file.headers.iter().find(|header| wanted(header.0));
    if let Some(&(_, span)) = header(&|block| block != Block::Rules) {
        require_evaluation_grammars(&problem, span)?;
    }
    let improvements = (0..problem.refinement.len() as u32).map(Claim::Improvement);
    let confluence = header(&|block| block == Block::Rules).map(|_| Claim::Confluence);
    let claims = improvements.chain(confluence).collect();
    Ok(Document { problem, claims, warnings, format: Format::Ters, fixities })
}

fn require_evaluation_grammars(problem: &Problem, header: Span) -> Result<()> {
    if problem.values.is_none() {
        let fault = Fault::error(header, "this block needs a `values` grammar");
        Err(fault.hint("say which terms are results, as in `values V ::= z | s(V)`"))
    } else if problem.contexts.is_empty() {
        let fault = Fault::error(header, "this block needs a `contexts` grammar");
        Err(fault.hint("say where evaluation happens; `contexts E ::= □` means at the root only"))
    } else {
        Ok(())
    }
}

/// Reads a single term.
pub fn expression(text: &str, fixities: &Fixities) -> Result<Expression> {
    let mut parser = Parser::new(text, lexer::tokens(text), fixities);
    let expression = parser.term()?;
    if parser.at_end() { Ok(expression) } else { Err(parser.expected("the end of the term")) }
}

/// Looks up the names in a single term.
pub fn term(problem: &Problem, expression: &Expression, closed: bool) -> Result<Input> {
    RuleReader::new(problem).single_term(expression, closed)
}
