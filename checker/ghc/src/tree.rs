//! The text that we exchange with our Haskell modules. Its other end is `Wire.hs`.

use std::fmt;

/// Written with one space between any two tokens, parentheses too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tree {
    Word(String),
    List(Vec<Tree>),
}

impl Tree {
    pub fn word(word: impl ToString) -> Self {
        Self::Word(word.to_string())
    }

    /// A list that starts with a word.
    pub fn tagged(tag: &str, rest: impl IntoIterator<Item = Tree>) -> Self {
        Self::List([Self::word(tag)].into_iter().chain(rest).collect())
    }

    pub fn parse(line: &str) -> Vec<Self> {
        let (mut outer, mut done) = (Vec::new(), Vec::new());
        for token in line.split_ascii_whitespace() {
            match token {
                "(" => outer.push(std::mem::take(&mut done)),
                ")" => {
                    let list = std::mem::replace(&mut done, outer.pop().unwrap_or_default());
                    done.push(Self::List(list));
                }
                _ => done.push(Self::word(token)),
            }
        }
        done
    }

    /// The word, or nothing for a list.
    pub fn text(&self) -> &str {
        match self {
            Self::Word(word) => word,
            Self::List(_) => "",
        }
    }

    /// The items, or none for a word.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Word(_) => &[],
            Self::List(items) => items,
        }
    }

    /// The word that a list starts with, and the other items.
    pub fn node(&self) -> (&str, &[Self]) {
        self.items().split_first().map_or(("", &[]), |(tag, rest)| (tag.text(), rest))
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::List(items) => {
                f.write_str("(")?;
                items.iter().try_for_each(|item| write!(f, " {item}"))?;
                f.write_str(" )")
            }
        }
    }
}
