//! Terms, labels and runs, under the names of one problem and one case.

use std::cell::{Cell, RefCell};

use critpair_certs::{Fact, Goal, Label, Node, Problem, Rule, Sort, Step, Symbol, Term, notation};
use unicode_width::UnicodeWidthStr;

use super::figure::{self, Piece};
use super::{Detail, count, indent};

/// A summary shows this many items of a longer list.
const SUMMARY_ITEMS: usize = 20;
/// Long names at many nodes could fill the memory, so after this many bytes terms print as `…`.
pub const ROOM: usize = 128 << 20;
/// The terms of a run are aligned behind labels up to this wide.
const LABEL_WIDTH: usize = 24;

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub problem: &'a Problem,
    pub detail: Detail,
    pub lemmas: &'a [Rule],
    /// In a stage of a proof, the rules that labels count.
    current: Option<&'a [&'a Rule]>,
    names: &'a [String],
    /// They say which metavariables are contexts.
    assumptions: &'a [Fact],
    /// The bytes that are left of [`ROOM`].
    room: &'a Cell<usize>,
    /// Where runs and forks go, if they are not to be written out.
    pub figures: Option<&'a RefCell<Vec<Option<Piece>>>>,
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
    pub fn new(problem: &'a Problem, detail: Detail, room: &'a Cell<usize>) -> Self {
        Self {
            problem,
            detail,
            lemmas: &[],
            current: None,
            names: &[],
            assumptions: &[],
            room,
            figures: None,
        }
    }

    /// The line that stands for a figure, if figures are wanted.
    pub fn draw(&self, figure: impl FnOnce() -> Piece) -> Option<String> {
        let mut figures = self.figures?.borrow_mut();
        figures.push(Some(figure()));
        Some(figure::reference(figures.len() - 1))
    }

    fn if_room(&self, write: impl FnOnce() -> String) -> String {
        let text = if self.room.get() == 0 { "…".into() } else { write() };
        self.spend(text.len());
        text
    }

    fn spend(&self, bytes: usize) {
        self.room.set(self.room.get().saturating_sub(bytes));
    }

    /// The same printer, with these names for metavariables.
    pub fn naming(self, names: &'a [String]) -> Self {
        Self { names, ..self }
    }

    /// The same printer, for steps by these rules.
    pub fn among(self, rules: &'a [&'a Rule]) -> Self {
        Self { current: Some(rules), ..self }
    }

    /// The same printer, for the terms of `goal`.
    pub fn within(self, goal: &'a Goal) -> Self {
        Self { names: &goal.names, assumptions: &goal.assumptions, ..self }
    }

    /// A term. As in a rule, a context is written without the variables that it may mention.
    pub fn term(&self, term: &Term) -> String {
        self.term_with(term, None)
    }

    /// The same, with `last` for the metavariable with the greatest index there is.
    pub fn term_with(&self, term: &Term, last: Option<&str>) -> String {
        let omits = |meta: u32, arguments: &[Option<String>]| match arguments.split_last() {
            Some((_, before)) if before.iter().all(Option::is_some) && self.is_context(meta) => {
                before.len()
            }
            _ => 0,
        };
        let name = |meta: u32| match last {
            Some(text) if meta == u32::MAX => text.into(),
            _ => notation::meta_name(self.names, meta),
        };
        // Naming its variables looks at every symbol.
        if term.has_binders() {
            self.spend(self.problem.signature.len());
        }
        self.if_room(|| notation::abridged_term(self.problem, term, &name, &omits, &[]))
    }

    fn is_context(&self, meta: u32) -> bool {
        self.spend(self.assumptions.len());
        self.room.get() > 0
            && self.assumptions.iter().any(|fact| {
                let Fact::Fills(_, _, Term(context), _) = fact else { return false };
                let head = context.iter().find(|node| !matches!(node, Node::Binder(_)));
                matches!(head, Some(Node::Meta { index, .. }) if *index == meta)
            })
    }

    /// A term, with `meta` giving the text of each metavariable.
    pub fn pattern(&self, term: &Term, meta: &dyn Fn(u32) -> String) -> String {
        self.if_room(|| notation::term(self.problem, term, meta))
    }

    pub fn lemma(&self, lemma: &Rule) -> String {
        self.if_room(|| notation::rule_with_sorts(self.problem, lemma, "=>"))
    }

    pub fn rule(&self, rule: &Rule) -> String {
        self.if_room(|| notation::rule(self.problem, rule, "->"))
    }

    pub fn rule_names(&self, rules: &[&Rule]) -> String {
        self.some(rules, |_, rule| self.if_room(|| notation::rule_name(&rule.name))).join(" ")
    }

    /// The symbol with this index, or whose marked copy has it.
    pub fn declaration(&self, index: u32) -> Option<&'a Symbol> {
        self.problem.signature.iter().chain(&self.problem.signature).nth(index as usize)
    }

    /// The name of a symbol, or of its marked copy.
    pub fn symbol(&self, index: u32) -> String {
        let Some(symbol) = self.declaration(index) else { return "?".into() };
        let mark = if (index as usize) < self.problem.signature.len() { "" } else { "♯" };
        self.if_room(|| notation::name(&symbol.name) + mark)
    }

    pub fn sort(&self, sort: impl Into<Sort>) -> String {
        self.if_room(|| notation::sort_name(self.problem, sort))
    }

    pub fn label(&self, step: &Step) -> String {
        if step.label == Label::Assumed {
            return "assumed".into();
        }
        let rule = match (step.label, self.current) {
            (Label::Rule(index) | Label::Evaluation(index), Some(rules)) => {
                rules.get(index as usize).copied()
            }
            (label, _) => label.rule(self.problem, self.lemmas),
        };
        let name = rule.map_or("?", |rule| &rule.name);
        self.if_room(|| notation::rule_name(name))
    }

    /// One term on each line, after the arrow and the rule that lead to it.
    pub fn run(&self, start: &Term, steps: &[Step]) -> String {
        if let Some(line) = self.draw(|| Piece::Run(figure::run(*self, start, steps))) {
            return line;
        }
        let width =
            steps.iter().map(|step| self.label(step).width()).max().unwrap_or(0).min(LABEL_WIDTH);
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

    /// An indented line for each item, or in a summary for the first few.
    pub fn list<T>(&self, items: &[T], line: impl Fn(&T) -> String) -> String {
        indent(&self.some(items, |_, item| line(item)).join("\n"))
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
