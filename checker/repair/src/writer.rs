//! Writes a changed file, and keeps its layout.
//!
//! An edit can move the first token of a block. Each later line of that block moves with it.

use rustc_hash::FxHashMap;

use crate::Change;
use crate::source::{Source, Span, column};

/// A replacement.
#[derive(Clone, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A change that needs no new lines.
pub struct Touch {
    pub description: String,
    pub edits: Vec<Edit>,
}

pub struct Writer<'a> {
    source: &'a Source<'a>,
    text: String,
    /// How many columns each word that starts a block has moved.
    moved: FxHashMap<usize, isize>,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

impl Touch {
    pub fn together(touches: &[&Touch]) -> Self {
        let (mut descriptions, mut edits) = (Vec::new(), Vec::new());
        for touch in touches {
            if !touch.edits.iter().all(|edit| edits.contains(edit)) {
                edits.extend(touch.edits.iter().cloned());
                descriptions.push(&*touch.description);
            }
        }
        descriptions.dedup();
        Self { description: descriptions.join(", and "), edits }
    }

    pub fn change(self, source: &Source) -> Change {
        let mut writer = Writer::new(source, 0);
        writer.copy(0..source.text.len(), &self.edits, None);
        Change { description: self.description, text: writer.text }
    }
}

impl<'a> Writer<'a> {
    /// Starts with the text before `at`.
    pub fn new(source: &'a Source<'a>, at: usize) -> Self {
        Self { source, text: source.text[..at].into(), moved: FxHashMap::default() }
    }

    /// Ends with the text from `at`.
    pub fn finish(mut self, at: usize) -> String {
        self.copy(at..self.source.text.len(), &[], None);
        self.text
    }

    pub fn column(&self) -> usize {
        column(&self.text)
    }

    pub fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn new_line(&mut self, indentation: usize) {
        self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
        self.text.push('\n');
        self.write(&" ".repeat(indentation));
    }

    /// Copies a span with edits. An edit that starts inside an earlier one is left out. With
    /// `shift`, lines that belong to no block inside the span move by that many columns.
    pub fn copy(&mut self, span: Span, edits: &[Edit], shift: Option<isize>) {
        let mut edits: Vec<&Edit> = edits.iter().collect();
        edits.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty(), !edit.span.end));
        edits.dedup();
        let (outer, mut at) = (shift.map(|shift| (span.start, shift)), span.start);
        for edit in edits {
            if at <= edit.span.start && edit.span.end <= span.end {
                self.verbatim(at..edit.span.start, outer);
                self.note(edit.span.start, outer);
                self.write(&edit.text);
                at = edit.span.end;
            }
        }
        self.verbatim(at..span.end, outer);
    }

    /// Records how far a block that starts at `at` has moved.
    fn note(&mut self, at: usize, outer: Option<(usize, isize)>) {
        let starts_block = self.source.word_from(at).is_some_and(|word| word.block == Some(at));
        if starts_block && outer.is_none_or(|(start, _)| start < at) {
            let moved = self.column() as isize - self.source.column(at) as isize;
            self.moved.entry(at).or_insert(moved);
        }
    }

    /// How far the line of the word at or after `at` moves.
    fn shift(&self, at: usize, outer: Option<(usize, isize)>) -> isize {
        let Some(mut word) = self.source.word_from(at) else { return 0 };
        // The first line of a block follows the block around it.
        while word.block == Some(word.span.start) && !self.moved.contains_key(&word.span.start) {
            let Some(before) = self.source.word_before(word.span.start) else { break };
            word = before;
        }
        match (word.block, outer) {
            (block, Some((start, shift))) if block.is_none_or(|block| block <= start) => shift,
            (block, _) => block.and_then(|block| self.moved.get(&block)).copied().unwrap_or(0),
        }
    }

    fn verbatim(&mut self, span: Span, outer: Option<(usize, isize)>) {
        let (source, mut at) = (self.source, span.start);
        for word in source.words(&span) {
            self.blank(at..word.span.start, outer);
            self.note(word.span.start, outer);
            self.write(source.of(&word.span));
            at = word.span.end;
        }
        self.blank(at..span.end.max(at), outer);
    }

    /// Copies white space and comments.
    fn blank(&mut self, span: Span, outer: Option<(usize, isize)>) {
        let mut lines = self.source.of(&span).split('\n').peekable();
        self.write(lines.next().unwrap_or_default());
        let shift = if lines.peek().is_some() { self.shift(span.end, outer) } else { 0 };
        while let Some(line) = lines.next() {
            let rest = line.trim_start_matches([' ', '\t']);
            let indentation = column(&line[..line.len() - rest.len()]);
            self.write("\n");
            let is_empty = rest.is_empty() && lines.peek().is_some();
            if shift == 0 || is_empty {
                self.write(line);
            } else {
                self.write(&" ".repeat(indentation.saturating_add_signed(shift)));
                self.write(rest);
            }
        }
    }
}
