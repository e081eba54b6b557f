//! Terms, labels and runs, under the names of one problem and one case.

use critpair_certs::{Label, Problem, Rule, Step, Term, notation};
use unicode_width::UnicodeWidthStr;

use super::{Detail, count};

/// A summary shows this many items of a longer list.
const SUMMARY_ITEMS: usize = 20;

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub problem: &'a Problem,
    pub detail: Detail,
    pub lemmas: &'a [Rule],
    names: &'a [String],
}

/// The term in which a run ends.
pub fn last<'a>(start: &'a Term, steps: &'a [Step]) -> &'a Term {
    steps.last().map_or(start, |step| &step.result)
}

pub fn is_refinement(step: &Step) -> bool {
    matches!(step.label, Label::Refinement(_) | Label::Lemma(_))
}

/// `text`, filled with spaces to `width` columns.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

impl<'a> Printer<'a> {
    pub fn new(problem: &'a Problem, detail: Detail) -> Self {
        Self { problem, detail, lemmas: &[], names: &[] }
    }

    /// The same printer, with these names for metavariables.
    pub fn naming(self, names: &'a [String]) -> Self {
        Self { names, ..self }
    }

    pub fn term(&self, term: &Term) -> String {
        notation::named_term(self.problem, term, self.names)
    }

    pub fn label(&self, step: &Step) -> String {
        let (block, index) = match step.label {
            Label::Assumed => return "assumed".into(),
            Label::Evaluation(index) => (&self.problem.evaluation[..], index),
            Label::Refinement(index) => (&self.problem.refinement[..], index),
            Label::Lemma(index) => (self.lemmas, index),
            Label::Rule(index) => (&self.problem.rules[..], index),
        };
        notation::rule_name(block.get(index as usize).map_or("?", |rule| &rule.name))
    }

    /// One term on each line, after the arrow and the rule that lead to it.
    pub fn run(&self, start: &Term, steps: &[Step]) -> String {
        let width = steps.iter().map(|step| self.label(step).width()).max().unwrap_or(0);
        let line = |step: &Step| {
            let arrow = if is_refinement(step) { '⇒' } else { '→' };
            format!("{arrow} {}  {}", pad(&self.label(step), width), self.term(&step.result))
        };
        let margin = if steps.is_empty() { 0 } else { width + 4 };
        let mut lines = vec![pad("", margin) + &self.term(start)];
        if self.detail == Detail::Summary && steps.len() > 2 * SUMMARY_ITEMS {
            let skipped = steps.len() - SUMMARY_ITEMS;
            let (first, rest) = steps.split_at(SUMMARY_ITEMS / 2);
            lines.extend(first.iter().map(line));
            lines.push(format!("⋮ {}", count(skipped, "step")));
            lines.extend(rest[skipped..].iter().map(line));
        } else {
            lines.extend(steps.iter().map(line));
        }
        lines.join("\n")
    }

    /// A paragraph for each item, or in a summary for the first few.
    pub fn some<T>(&self, items: &[T], paragraph: impl Fn(usize, &T) -> String) -> Vec<String> {
        let shown = if self.detail == Detail::Full { items.len() } else { SUMMARY_ITEMS };
        let numbered = (1..).zip(items).take(shown);
        let mut paragraphs: Vec<String> = numbered.map(|(n, item)| paragraph(n, item)).collect();
        if items.len() > shown {
            paragraphs.push(format!("… and {} more", items.len() - shown));
        }
        paragraphs
    }
}
