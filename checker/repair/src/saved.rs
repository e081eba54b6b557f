//! A file as it is saved, with its own line ends and byte order mark.

use std::path::Path;

use similar::{Algorithm, DiffTag, TextDiff};

const MARK: &str = "\u{feff}";

pub struct Saved<'a> {
    original: &'a str,
    /// What the front end reads: no mark, and `\n` for line ends.
    pub text: String,
}

/// The lines as `patch` sees them.
fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

impl<'a> Saved<'a> {
    pub fn new(original: &'a str) -> Self {
        let text = original.strip_prefix(MARK).unwrap_or(original);
        Self { original, text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// A new text as it would be saved. A new line ends like the one that it replaces.
    pub fn restored(&self, text: &str) -> String {
        let ends = self.original.match_indices(['\r', '\n']).filter_map(|(at, end)| match end {
            "\r" if self.original[at..].starts_with("\r\n") => Some("\r\n"),
            "\n" if self.original[..at].ends_with('\r') => None,
            _ => Some(end),
        });
        let ends: Vec<&str> = ends.collect();
        let (old, new) = (lines(&self.text), lines(text));
        let mut restored = String::from(if self.original.starts_with(MARK) { MARK } else { "" });
        for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (tag, from, to) = operation.as_tag_tuple();
            for (index, line) in new[to].iter().enumerate() {
                let like = from.start + if tag == DiffTag::Equal { index } else { 0 };
                let end = ends.get(like).or(ends.last()).unwrap_or(&"\n");
                restored.push_str(&line.replace('\n', end));
            }
        }
        restored
    }

    /// The unified diff from this file to another as it is saved.
    pub fn diff(&self, path: &Path, new: &str) -> String {
        let name = header(&path.to_string_lossy());
        let mut text = format!("--- {name}\n+++ {name}\n");
        let (old, new) = (lines(self.original), lines(new));
        let diff = TextDiff::from_slices(&old, &new);
        for hunk in diff.unified_diff().iter_hunks() {
            text.push_str(&format!("{}\n", hunk.header()));
            for change in hunk.iter_changes() {
                text.push_str(&format!("{}{}", change.tag(), change.value()));
                // To `similar`, but not to `patch`, a lone `\r` ends a line too.
                if !text.ends_with('\n') {
                    text.push_str("\n\\ No newline at end of file\n");
                }
            }
        }
        text
    }
}

/// A file's name, in C's quotes if `patch` would misread it.
fn header(name: &str) -> String {
    if !name.contains(|c: char| c.is_ascii_control() || " \"\\".contains(c)) {
        return name.into();
    }
    let escaped = name.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_ascii_control() => format!("\\{:03o}", u32::from(c)),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
