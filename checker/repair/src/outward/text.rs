//! Writes a branching with its common shape outside.

use critpair_haskell::outline::Tree;

use super::heads::Head;
use super::leaves::Leaf;
use super::shape::{Common, Context, Shape};
use crate::Change;
use crate::rows::Row;
use crate::source::{Source, Span};
use crate::term::{Term, keep};
use crate::writer::{Edit, Writer};

pub struct Hoist<'a> {
    source: &'a Source<'a>,
    shape: Shape,
    holes: usize,
    /// They leave in each leaf what fills the holes.
    edits: Vec<Edit>,
}

fn tuple(names: &[String]) -> String {
    if let [name] = names { name.clone() } else { format!("({})", names.join(", ")) }
}

/// The `=` or `->` of a right side.
fn separator(source: &Source, side: &Tree) -> Option<Span> {
    Some(source.word_before(side.get("expression")?.span.start)?.span.clone())
}

/// Where a span ends, with a comment on the rest of its last line.
fn end_with_comment(source: &Source, span: &Span) -> usize {
    let line = source.text[span.end..].split('\n').next().unwrap_or_default();
    span.end + if line.trim_start().starts_with("--") { line.len() } else { 0 }
}

/// A column for new lines that continue what stands at `at`.
fn margin(source: &Source, at: usize) -> usize {
    let block = source.word_from(at).and_then(|word| word.block);
    source.indentation(at).max(block.map_or(0, |block| source.column(block))) + 2
}

impl<'a> Hoist<'a> {
    pub fn new(source: &'a Source, leaves: &[Leaf], Common { shape, holes }: Common) -> Self {
        let mut edits = Vec::new();
        for (index, leaf) in leaves.iter().enumerate() {
            let terms: Option<Vec<Term>> = holes.iter().map(|h| h.get(index).cloned()).collect();
            edits.extend(terms.into_iter().flat_map(|terms| keep(&leaf.tree.span, &terms)));
        }
        Self { source, shape, holes: holes.len(), edits }
    }

    fn change(&self, out_of: &str, text: String) -> Change {
        let shape = self.shape.show(Context::Alone, &vec!["…".into(); self.holes]);
        Change { description: format!("move `{shape}` out of the {out_of}"), text }
    }

    /// Names for the holes.
    fn names(&self, around: &Span, mut taken: Vec<String>) -> Vec<String> {
        let base = |n| if self.holes == 1 { "result".into() } else { format!("part{n}") };
        (1..=self.holes).map(|n| self.source.fresh(&base(n), around, &mut taken)).collect()
    }

    fn is_open(&self) -> bool {
        self.holes == 1 && self.shape.ends_open()
    }

    /// The shape up to its only hole.
    fn opening(&self) -> String {
        self.shape.show(Context::Alone, &[String::new()])
    }

    /// Copies a span so that each of its later lines lies to the right of `least`.
    fn indented(&self, writer: &mut Writer, span: Span, edits: &[Edit], least: usize) {
        let source = self.source;
        let later = source.words(&span).iter().map(|word| word.span.start).skip(1);
        let columns = later.map(|at| (source.column(at), source.indentation(at)));
        let leftmost = columns.filter(|(column, first)| column == first).map(|pair| pair.0).min();
        let shift = leftmost.map_or(0, |leftmost| least as isize + 2 - leftmost as isize);
        writer.copy(span, edits, Some(shift));
    }

    /// For a `case` or an `if`.
    pub fn expression(&self, tree: &Tree, is_operand: bool) -> Change {
        let (source, span) = (self.source, tree.span.clone());
        let (open, close) = if is_operand { ("(", ")") } else { ("", "") };
        let mut writer = Writer::new(source, span.start);
        writer.write(open);
        if self.holes == 0 {
            writer.write(&self.shape.show(Context::Alone, &[]));
        } else if self.is_open() {
            writer.write(&self.opening());
            writer.copy(span.clone(), &self.edits, Some(0));
        } else {
            let (names, column) = (self.names(&span, Vec::new()), writer.column());
            writer.write(&format!("let {} =", tuple(&names)));
            writer.new_line(column + 6);
            self.indented(&mut writer, span.clone(), &self.edits, column + 6);
            writer.new_line(column + 1);
            writer.write(&format!("in {}", self.shape.show(Context::Alone, &names)));
        }
        writer.write(close);
        self.change(if tree.kind == "case" { "`case`" } else { "`if`" }, writer.finish(span.end))
    }

    /// For the guards of one row. Its `where` stays in scope.
    pub fn guards(&self, row: &Row) -> Option<Change> {
        let (source, sides) = (self.source, row.sides());
        let span = sides.first()?.span.start..sides.last()?.span.end;
        let span = span.start..end_with_comment(source, &span);
        let (names, margin) = (self.names(&span, Vec::new()), margin(source, row.tree.span.start));
        let shape = self.shape.show(Context::Alone, &names);
        let mut edits = self.edits.clone();
        edits
            .extend(sides.iter().filter_map(|side| Some(Edit::new(separator(source, side)?, "="))));
        let mut writer = Writer::new(source, source.word_before(span.start)?.span.end);
        writer.write(if row.name.is_some() { " =" } else { " ->" });
        let uses_let = row.tree.get("binds").is_some() || row.name.is_none();
        if self.holes == 0 {
            writer.write(&format!(" {shape}"));
            return Some(self.change("guards", writer.finish(span.end)));
        } else if uses_let {
            writer.new_line(margin);
            writer.write("let ");
        } else {
            writer.write(&format!(" {shape}"));
            writer.new_line(margin);
            writer.write("where");
            writer.new_line(margin + 2);
        }
        let column = writer.column() + 2;
        writer.write(&tuple(&names));
        writer.new_line(column);
        self.indented(&mut writer, span.clone(), &edits, column - 2);
        if uses_let {
            writer.new_line(margin + 1);
            writer.write(&format!("in {shape}"));
        }
        Some(self.change("guards", writer.finish(span.end)))
    }

    /// For rows that become the alternatives of a `case` in one row.
    pub fn rows(&self, rows: &[Row], head: &Head) -> Option<Change> {
        let source = self.source;
        let span = rows.first()?.tree.span.start..rows.last()?.tree.span.end;
        // A written semicolon after the rows would become part of the new block.
        if source.word_from(span.end).is_some_and(|word| source.of(&word.span) == ";") {
            return None;
        }
        let span = span.start..end_with_comment(source, &span);
        let subjects: Vec<_> = head.residues.iter().map(|(name, _)| name.clone()).collect();
        let names = self.names(&span, head.names.clone());
        let shape = self.shape.show(Context::Alone, &names);
        let (mut writer, margin) = (Writer::new(source, span.start), margin(source, span.start));
        writer.write(&self.head(&rows[0], head, &subjects));
        let out_of = if rows[0].name.is_some() { "clauses" } else { "alternatives" };
        if self.holes == 0 {
            writer.write(&shape);
            return Some(self.change(out_of, writer.finish(span.end)));
        }
        let column = if self.is_open() {
            writer.write(&self.opening());
            margin
        } else {
            writer.write(&shape);
            writer.new_line(margin);
            writer.write("where");
            writer.new_line(margin + 2);
            writer.write(&format!("{} = ", tuple(&names)));
            margin + 4
        };
        writer.write(&format!("case {} of", tuple(&subjects)));
        writer.new_line(column);
        let shift = column as isize - source.column(span.start) as isize;
        writer.copy(span.clone(), &self.alternatives(rows, head)?, Some(shift));
        Some(self.change(out_of, writer.finish(span.end)))
    }

    /// The joined row, up to its result.
    fn head(&self, first: &Row, head: &Head, subjects: &[String]) -> String {
        let show = |context| -> Vec<_> {
            head.patterns.iter().map(|pattern| pattern.show(context, subjects)).collect()
        };
        let Some(name) = first.name else {
            return format!("{} -> ", show(Context::Alone).concat());
        };
        let mut words = show(Context::Argument);
        words.insert(usize::from(name.role == "operator"), self.source.of(&name.span).into());
        format!("{} = ", words.join(" "))
    }

    /// Edits that turn rows into alternatives.
    fn alternatives(&self, rows: &[Row], head: &Head) -> Option<Vec<Edit>> {
        let (source, mut edits) = (self.source, self.edits.clone());
        for (index, (row, scope)) in rows.iter().zip(&head.scopes).enumerate() {
            let residue: Vec<_> = head.residues.iter().map(|(_, all)| all[index].clone()).collect();
            edits.extend(keep(&row.head()?, &residue));
            for side in row.sides() {
                edits.push(Edit::new(separator(source, side)?, "->"));
            }
            for word in source.words(&row.tree.span) {
                let old = source.of(&word.span);
                let is_edited = edits.iter().any(|edit| edit.span.contains(&word.span.start));
                if scope.name(old) != old && !is_edited {
                    edits.push(Edit::new(word.span.clone(), scope.name(old)));
                }
            }
        }
        Some(edits)
    }
}
