//! Runs and forks as data, for a page that draws them.
//!
//! A proof is put into words once. Where a figure is wanted, the printer keeps it, and writes a line
//! that refers to it. That line starts with a control character, which no printed name can hold.

use std::ops::Range;

use critpair_certs::{Node, Step, Term};

use super::position::span;
use super::printer::{Printer, is_refinement};

const MARK: char = '\u{1}';

/// A part of a paragraph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Lines of text, with their indentation.
    Words(String),
    /// Steps from one term.
    Run(Run),
    /// Two runs from one term.
    Fork([Run; 2], Bottom),
}

/// How the two runs of a fork end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bottom {
    /// In one term, or in two that count as equal.
    Joined,
    /// Nothing is said of that here.
    Open,
}

/// Terms, and an arrow from each to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// There is one more than there are arrows.
    pub terms: Vec<String>,
    /// The steps.
    pub arrows: Vec<Arrow>,
}

/// One step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The rule's name.
    pub label: String,
    /// Whether it is a refinement step, which is not counted.
    pub is_refinement: bool,
    /// The bytes of the redex, in the text of the term before it.
    pub redex: Option<Range<usize>>,
}

pub fn run(printer: Printer, start: &Term, steps: &[Step]) -> Run {
    let sources = || [start].into_iter().chain(steps.iter().map(|step| &step.result));
    let terms: Vec<String> = sources().map(|term| printer.term(term)).collect();
    let arrow = |((step, source), text): ((&Step, &Term), &String)| Arrow {
        label: printer.label(step),
        is_refinement: is_refinement(step),
        redex: place(printer, source, &step.position, text),
    };
    Run { arrows: steps.iter().zip(sources()).zip(&terms).map(arrow).collect(), terms }
}

/// Where the part at `position` is in `text`: that is what changes if a mark takes its place.
fn place(printer: Printer, term: &Term, position: &[u32], text: &str) -> Option<Range<usize>> {
    let mut marked = term.0.clone();
    marked
        .splice(span(printer.problem, term, position)?, [Node::Meta { index: u32::MAX, arity: 0 }]);
    let marked = printer.term_with(&Term(marked), Some(&MARK.to_string()));
    let (before, after) = marked.split_once(MARK)?;
    let inside = text.strip_prefix(before)?.strip_suffix(after)?;
    Some(before.len()..before.len() + inside.len())
}

/// The line that stands for the figure with this number.
pub fn reference(number: usize) -> String {
    format!("{MARK}{number}")
}

/// A paragraph, with the `figures` in place of the lines that refer to them.
pub fn resolve(paragraph: &str, figures: &mut [Option<Piece>]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for line in paragraph.lines() {
        let number = line.trim_start().strip_prefix(MARK).and_then(|n| n.parse::<usize>().ok());
        match (number.and_then(|number| figures.get_mut(number)?.take()), pieces.last_mut()) {
            (Some(figure), _) => pieces.push(figure),
            (None, Some(Piece::Words(words))) => *words += &format!("\n{line}"),
            (None, _) if line.is_empty() => {}
            (None, _) => pieces.push(Piece::Words(line.into())),
        }
    }
    pieces
}
