//! The `.ters` language, which `docs/input.md` and `docs/calculi.md` describe.
//!
//! One parser reads all of it. Its core becomes a problem, which the kernel can speak of, and the
//! `rules` of any file become a calculus, which can be tested.

mod calculus;
mod declarations;
mod extensions;
mod grammars;
mod lexer;
mod notations;
mod productions;
mod provisos;
mod rules;
mod scope;
mod signature;
mod terms;

use critpair_certs::{Claim, Problem};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::Expression;
use crate::questions::Kind;
use crate::{Diagnostic, Document, Format, Input, Severity, Source};
pub use calculus::{Vocabulary, open_term};
use declarations::{Block, File};
pub use notations::Notations;
use rules::RuleReader;
use terms::Parser;

/// Further warnings would only repeat a pattern.
const MAX_WARNINGS: usize = 20;

pub fn parse(text: &str) -> std::result::Result<Document, Diagnostic> {
    read(text, |text, file, notations| {
        let extension = extensions::first(file)?;
        if extension.is_some() || file.header(&[Block::Shrink]).is_some() {
            calculus::read(file, &notations, extension.is_none())?;
        }
        let Some((span, what)) = extension else { return document(text, file, notations) };
        let message = format!("the kernel cannot express {what}; `critpair test` tests such rules");
        Err(Fault::new(Severity::Unsupported, span, message))
    })
}

pub fn source(text: &str) -> std::result::Result<Source, Diagnostic> {
    read(text, |text, file, notations| {
        let is_core = extensions::first(file)?.is_none();
        let core = is_core.then(|| document(text, file, notations.clone())).transpose()?;
        let (calculus, vocabulary, faults) = calculus::read(file, &notations, is_core)?;
        let (problem, warnings) = match core {
            Some(document) => (Some(document.problem), document.warnings),
            None => (None, faults.into_iter().map(|fault| fault.locate(text)).collect()),
        };
        let (claims_confluence, format) = (file.header(&[Block::Rules]).is_some(), Format::Ters);
        Ok(Source { calculus, problem, claims_confluence, warnings, format, notations, vocabulary })
    })
}

fn read<T>(
    text: &str,
    meaning: impl FnOnce(&str, &File, Notations) -> Result<T>,
) -> std::result::Result<T, Diagnostic> {
    let text: String = text.nfc().collect();
    let result = Notations::of_file(&text)
        .and_then(|notations| meaning(&text, &declarations::parse(&text, &notations)?, notations));
    result.map_err(|fault| fault.locate(&text))
}

fn document(text: &str, file: &File, notations: Notations) -> Result<Document> {
    let mut problem = grammars::problem(&file.grammars)?;
    let mut reader = RuleReader::new(&problem);
    let evaluation = reader.block(file, Block::Evaluation)?;
    let refinement = reader.block(file, Block::Refinement)?;
    let rules = reader.block(file, Block::Rules)?;
    let warnings = grammars::empty_classes(&problem, &file.grammars).chain(reader.warnings);
    let warnings = warnings.map(|fault| fault.locate(text)).collect();
    problem.variables = reader.scope.names;
    problem.observation = file.observation.unwrap_or_default();
    (problem.evaluation, problem.refinement, problem.rules) = (evaluation, refinement, rules);

    if let Some(span) = file.header(&[Block::Evaluation, Block::Refinement]) {
        require_evaluation_grammars(&problem, span)?;
    }
    let improvements = (0..problem.refinement.len() as u32).map(Claim::Improvement);
    let confluence = file.header(&[Block::Rules]).map(|_| Claim::Confluence);
    let claims = improvements.chain(confluence).collect();
    let evaluation = file.header(&[Block::Evaluation]).is_some();
    let kind = Kind::Blocks { evaluation, rules: confluence.is_some() };
    let breaks = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let starts = file.block(Block::Refinement)?.into_iter().map(|rule| rule.name.span.start);
    let lines = starts.map(|start| 1 + breaks.partition_point(|&end| end < start)).collect();
    Ok(Document { problem, claims, warnings, format: Format::Ters, kind, notations, lines })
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
pub fn expression(text: &str, notations: &Notations) -> Result<Expression> {
    let mut parser = Parser::new(text, notations);
    let expression = parser.term()?;
    if parser.at_end() { Ok(expression) } else { Err(parser.expected("the end of the term")) }
}

/// Looks up the names in a single term.
pub fn term(problem: &Problem, expression: &Expression, closed: bool) -> Result<Input> {
    RuleReader::new(problem).single_term(expression, closed)
}
