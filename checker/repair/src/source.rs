//! The file under repair, and questions about its syntax.

use std::ops::Range;

use critpair_haskell::outline::{Outline, Tree, Word};
use critpair_oracle::Site;

pub type Span = Range<usize>;

/// Constructors of base whose types have others.
const ONE_OF_SEVERAL: [&str; 11] =
    [":", "[]", "True", "False", "Nothing", "Just", "Left", "Right", "LT", "EQ", "GT"];

pub struct Source<'a> {
    pub text: &'a str,
    pub outline: Outline,
}

/// The column, from 0, at which `text` ends, with tab stops eight apart.
pub fn column(text: &str) -> usize {
    let line = text.rsplit('\n').next().unwrap_or_default();
    line.chars().fold(0, |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 })
}

/// A text on one line, with single spaces.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl<'a> Source<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        Some(Self { text, outline: Outline::read(text, 0..text.len())? })
    }

    pub fn offset(&self, site: &Site) -> Option<usize> {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(site.line.checked_sub(1)?).map(str::len).sum();
        Some(start + lines.next()?.char_indices().nth(site.column.checked_sub(1)?)?.0)
    }

    pub fn of(&self, span: &Span) -> &'a str {
        &self.text[span.clone()]
    }

    /// Code for a description.
    pub fn quoted(&self, span: &Span) -> String {
        let mut text = String::new();
        for word in self.words(span) {
            let is_spaced = self.text[..word.span.start].ends_with(char::is_whitespace);
            text.extend(Some(' ').filter(|_| is_spaced && !text.is_empty()));
            text.push_str(&squeezed(self.of(&word.span)));
        }
        match text.char_indices().nth(50) {
            Some((cut, _)) => format!("`{}…`", &text[..cut]),
            None => format!("`{text}`"),
        }
    }

    /// The name that a tree is, without parentheses or backquotes.
    pub fn name(&self, tree: &Tree) -> &'a str {
        match (tree.kind, &tree.parts[..]) {
            ("prefix_id" | "infix_id", [inner]) => self.of(&inner.span),
            _ => self.of(&tree.span),
        }
    }

    pub fn column(&self, at: usize) -> usize {
        column(&self.text[..at])
    }

    /// The column of the first thing in the line of `at`.
    pub fn indentation(&self, at: usize) -> usize {
        let line = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        self.column(self.text.len() - self.text[line..].trim_start_matches([' ', '\t']).len())
    }

    /// The first word that starts at `at` or later.
    pub fn word_from(&self, at: usize) -> Option<&Word> {
        self.words(&(at..self.text.len())).first()
    }

    /// The last word that starts before `at`.
    pub fn word_before(&self, at: usize) -> Option<&Word> {
        self.words(&(0..at)).last()
    }

    pub fn words(&self, span: &Span) -> &[Word] {
        let index = |at| self.outline.words.partition_point(|word| word.span.start < at);
        &self.outline.words[index(span.start)..index(span.end.max(span.start))]
    }

    pub fn variables(&self, span: &Span) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        self.words(span).iter().filter(|word| word.is_variable).map(|word| self.of(&word.span))
    }

    /// The trees around an offset, outermost first.
    pub fn path(&self, at: usize) -> Vec<&Tree> {
        let (mut path, mut trees) = (Vec::new(), &self.outline.declarations);
        while let Some(tree) = trees.iter().find(|tree| tree.span.contains(&at)) {
            path.push(tree);
            trees = &tree.parts;
        }
        path
    }

    /// Whether a constructor is the only one of its type. An imported one is taken to be.
    pub fn is_alone(&self, constructor: &str) -> bool {
        let names = |tree: &Tree| {
            let tree = tree.get("constructor").unwrap_or(tree);
            let name = tree.get("name").or(tree.get("operator"));
            name.is_some_and(|name| self.name(name) == constructor)
        };
        let mut types = self.outline.declarations.iter().map(|tree| tree.within("constructors"));
        match types.find(|constructors| constructors.iter().any(names)) {
            Some(constructors) => constructors.len() == 1,
            None => !ONE_OF_SEVERAL.contains(&constructor),
        }
    }

    /// A name like `base` that is new to the top level, to the declarations `around`, and to
    /// `taken`, to which it is added.
    pub fn fresh(&self, base: &str, around: &Span, taken: &mut Vec<String>) -> String {
        let declarations = &self.outline.declarations;
        let own = declarations.iter().filter(|tree| tree.span.start < around.end);
        let own = own.filter(|tree| around.start < tree.span.end);
        let globals = declarations.iter().filter_map(|tree| match tree.kind {
            "function" | "bind" => tree.get("name").or(tree.get("pattern")),
            "signature" | "instance" => None,
            _ => Some(tree),
        });
        let used: Vec<_> = own.chain(globals).flat_map(|tree| self.variables(&tree.span)).collect();
        let mut name = base.to_string();
        while used.contains(&&*name) || taken.contains(&name) {
            name.push('\'');
        }
        taken.push(name.clone());
        name
    }

    /// A changed text, if it differs and parses. Comments that the change has lost are put above
    /// their declaration.
    pub fn finished(&self, mut text: String) -> Option<String> {
        let same = |pair: &(u8, u8)| pair.0 == pair.1;
        let before = self.text.bytes().zip(text.bytes()).take_while(same).count();
        let (old, new) = (&self.text.as_bytes()[before..], &text.as_bytes()[before..]);
        let after =
            old.iter().copied().rev().zip(new.iter().copied().rev()).take_while(same).count();
        if text == self.text || Outline::read(&text, before..text.len() - after)?.broken > 0 {
            return None;
        }
        let first = self.outline.declarations.iter().find(|tree| before <= tree.span.end)?;
        let start = first.span.start.min(before);
        let end = self.word_from(self.text.len() - after).map_or(self.text.len(), |w| w.span.end);
        let start = self.text[..start].rfind('\n').map_or(0, |end| end + 1);
        let kept = squeezed(&text[start..]);
        let gaps = self.words(&(start..end)).windows(2);
        let gaps = gaps.map(|pair| self.text[pair[0].span.end..pair[1].span.start].trim());
        let lost = gaps.filter(|comment| !kept.contains(&squeezed(comment)));
        text.insert_str(start, &lost.map(|comment| format!("{comment}\n")).collect::<String>());
        Some(text)
    }
}
