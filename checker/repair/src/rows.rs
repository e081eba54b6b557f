//! The clauses of a function and the alternatives of a `case`, as rows of patterns.

use critpair_haskell::outline::Tree;

use crate::source::{Source, Span};

/// A clause, an alternative or a lambda.
pub struct Row<'t> {
    pub tree: &'t Tree,
    /// The function that a clause defines.
    pub name: Option<&'t Tree>,
    pub patterns: Vec<&'t Tree>,
}

/// The rows of one match.
pub struct Rows<'t> {
    pub all: Vec<Row<'t>>,
    /// The index of the row that was asked for.
    pub own: usize,
}

impl<'t> Row<'t> {
    pub fn new(tree: &'t Tree) -> Option<Self> {
        let (name, mut patterns) = match tree.kind {
            "alternative" => (None, vec![tree.get("pattern")?]),
            "lambda" => (None, Vec::new()),
            "function" | "bind" if tree.get("name").is_some() => (tree.get("name"), Vec::new()),
            "function" => {
                let infix = tree.parts.iter().find(|part| part.kind == "infix")?;
                let operands = vec![infix.get("left_operand")?, infix.get("right_operand")?];
                (infix.get("operator"), operands)
            }
            _ => return None,
        };
        patterns.extend(tree.within("patterns"));
        Some(Self { tree, name, patterns })
    }

    /// Its right sides, each with its guards.
    pub fn sides(&self) -> Vec<&'t Tree> {
        self.tree.all("match").collect()
    }

    /// What comes before them.
    pub fn head(&self) -> Option<Span> {
        let end = self.patterns.last().copied().or(self.name)?.span.end;
        Some(self.tree.span.start..end)
    }

    /// Whether its guards may all fail.
    pub fn can_fall_through(&self, source: &Source) -> bool {
        self.sides().last().is_some_and(|last| !always_holds(source, last))
    }
}

/// Whether a right side has no guard, or only `otherwise`.
pub fn always_holds(source: &Source, side: &Tree) -> bool {
    side.within("guards").iter().all(|guard| matches!(source.of(&guard.span), "otherwise" | "True"))
}

impl<'t> Rows<'t> {
    /// The match with the row at an index of a path.
    pub fn around(source: &'t Source, path: &[&'t Tree], index: usize) -> Option<Self> {
        let row = Row::new(path[index])?;
        if row.tree.kind == "lambda" || row.patterns.is_empty() {
            return Some(Self { all: vec![row], own: 0 });
        }
        let siblings = match index.checked_sub(1) {
            Some(parent) => &path[parent].parts,
            None => &source.outline.declarations,
        };
        let name = |row: &Row| (row.name.map(|name| source.name(name)), row.patterns.len());
        let sibling = |tree| Row::new(tree).filter(|other| name(other) == name(&row));
        let at = siblings.iter().position(|tree| std::ptr::eq(tree, row.tree))?;
        let own = siblings[..at].iter().rev().map_while(sibling).count();
        Some(Self { all: siblings[at - own..].iter().map_while(sibling).collect(), own })
    }
}
