//! Moves a constructor that all branches return out of the test that chooses between them.
//!
//! The results are *leaves*, and what they share is a *shape* with holes. The shape is written
//! first. The old branches stay, with only what fills the holes left in each leaf.

mod heads;
mod leaves;
mod shape;
mod text;

use critpair_haskell::outline::Tree;

use crate::Change;
use crate::rows::{Row, Rows};
use crate::source::Source;
use heads::Head;
use leaves::{Leaf, Scope};
use shape::{Common, Shape};
use text::Hoist;

/// Rows that are joined into one.
const ROWS: usize = 32;

/// What may move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moved {
    Constructors,
    /// A common left operand of `++` too.
    Prefixes,
}

/// The moves out of the branchings around a site, innermost first.
pub fn changes(source: &Source, at: usize, moved: Moved) -> Vec<Change> {
    let (path, mut changes) = (source.path(at), Vec::new());
    for (index, &tree) in path.iter().enumerate().rev() {
        let parent = index.checked_sub(1).map(|parent| path[parent]);
        if matches!(tree.kind, "case" | "conditional" | "multi_way_if") {
            changes.extend(joined_case(source, tree, at, moved));
            let leaves = Scope::default().leaves(source, tree);
            let is_operand = parent.is_some_and(|parent| matches!(parent.kind, "infix" | "apply"));
            let each = hoists(source, &leaves, at, moved).into_iter();
            changes.extend(each.map(|hoist| hoist.expression(tree, is_operand)));
        } else if let Some(rows) = Rows::around(source, &path, index) {
            let row = &rows.all[rows.own];
            let is_in_head = row.head().is_some_and(|head| head.contains(&at));
            let is_guarded = row.sides().iter().any(|side| side.get("guards").is_some());
            let is_last = rows.own + 1 == rows.all.len();
            if is_guarded && !is_in_head && (is_last || !row.can_fall_through(source)) {
                let leaves = Scope::default().sides(source, tree);
                changes.extend(
                    hoists(source, &leaves, at, moved).iter().filter_map(|h| h.guards(row)),
                );
            }
            let is_in_case = index.checked_sub(2).is_some_and(|outer| path[outer].kind == "case");
            changes.extend(runs(source, &rows, is_in_case, at, moved));
        }
    }
    changes
}

/// What can move out of some leaves, unless the site is in one.
fn hoists<'a>(source: &'a Source, leaves: &[Leaf<'a>], at: usize, moved: Moved) -> Vec<Hoist<'a>> {
    if leaves.is_empty() || leaves.iter().any(|leaf| leaf.tree.span.contains(&at)) {
        return Vec::new();
    }
    let mut all: Vec<_> = [true, false].map(|bold| Common::new(source, leaves, bold, moved)).into();
    all.dedup_by_key(|common| common.as_ref().map(|common| common.shape.clone()));
    all.into_iter().flatten().map(|common| Hoist::new(source, leaves, common)).collect()
}

/// The head and leaves of some rows, once they are joined.
fn join<'a>(source: &'a Source, rows: &[Row<'a>]) -> Option<(Head<'a>, Vec<Leaf<'a>>)> {
    let head = Head::new(source, rows, rows.first()?.tree.span.start..rows.last()?.tree.span.end);
    let mut leaves = Vec::new();
    for (row, scope) in rows.iter().zip(&head.scopes) {
        let mut scope = scope.clone();
        scope.define(source, row.tree);
        leaves.extend(scope.sides(source, row.tree));
    }
    Some((head, leaves))
}

fn joined(source: &Source, rows: &[Row], at: usize, moved: Moved) -> Vec<Change> {
    let Some((head, leaves)) = join(source, rows) else { return Vec::new() };
    hoists(source, &leaves, at, moved).iter().filter_map(|hoist| hoist.rows(rows, &head)).collect()
}

/// All alternatives of a `case` as one, if they have a constructor in common. That can then be
/// matched lazily, and its fields can be part of the shape.
fn joined_case(source: &Source, case: &Tree, at: usize, moved: Moved) -> Vec<Change> {
    let rows: Vec<_> = case.within("alternatives").iter().filter_map(Row::new).collect();
    let is_shared = |(head, _): (Head, _)| matches!(head.patterns[..], [Shape::Lazy(_)]);
    if (2..=ROWS).contains(&rows.len()) && join(source, &rows).is_some_and(is_shared) {
        joined(source, &rows, at, moved)
    } else {
        Vec::new()
    }
}

/// The longest run of rows around the site's own whose results have a constructor in common.
fn runs(
    source: &Source,
    Rows { all, own }: &Rows,
    is_in_case: bool,
    at: usize,
    moved: Moved,
) -> Vec<Change> {
    let shares = |rows: &[Row]| {
        let leaves = join(source, rows).filter(|_| rows.len() <= ROWS).map(|(_, leaves)| leaves);
        leaves.is_some_and(|leaves| Common::new(source, &leaves, false, moved).is_some())
    };
    let (mut first, mut last) = (*own, *own);
    while last + 1 < all.len() && shares(&all[first..=last + 1]) {
        last += 1;
    }
    while first > 0 && shares(&all[first - 1..=last]) {
        first -= 1;
    }
    let run = &all[first..=last];
    // A whole `case` moves as an expression.
    let is_whole = is_in_case && run.len() == all.len() || all[*own].tree.kind == "lambda";
    let falls_out = last + 1 < all.len() && all[last].can_fall_through(source);
    let is_in_head = all[*own].head().is_some_and(|head| head.contains(&at));
    let branches = || join(source, run).is_some_and(|(_, leaves)| leaves.len() > 1);
    if falls_out || is_whole || run.len() == 1 && !(is_in_head && branches()) {
        return Vec::new();
    }
    joined(source, run, at, moved)
}
