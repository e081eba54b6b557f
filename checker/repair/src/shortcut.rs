//! Deletes a clause, guard or branch whose arguments a later one can take.

use critpair_haskell::outline::Tree;

use crate::Change;
use crate::lazy::{core, is_irrefutable};
use crate::rows::{Row, Rows, always_holds};
use crate::source::{Source, Span};
use crate::term::Term;
use crate::writer::{Edit, Touch};

/// The deletions of tests around a site, innermost first.
pub fn changes(source: &Source, at: usize) -> Vec<Change> {
    let (path, mut touches) = (source.path(at), Vec::new());
    for (index, &tree) in path.iter().enumerate().rev() {
        let inner = path.get(index + 1).map_or("", |inner| inner.role);
        let next_is_guard = path.get(index + 2).is_some_and(|inner| inner.role == "guards");
        if tree.kind == "conditional" && inner == "if" {
            touches.extend(["else", "then"].into_iter().filter_map(|to| branch(source, tree, to)));
        } else if tree.kind == "case" && inner != "alternatives" {
            // The site is in the scrutinee.
            touches.extend(last_alternative(source, tree));
        } else if let Some(rows) = Rows::around(source, &path, index) {
            let row = &rows.all[rows.own];
            if next_is_guard && row.sides().len() > 1 {
                touches.extend(guard(source, row, path[index + 1]));
            }
            if next_is_guard || row.patterns.iter().any(|pattern| pattern.span.contains(&at)) {
                touches.extend(clause(source, &rows));
            }
        }
    }
    touches.into_iter().map(|touch| touch.change(source)).collect()
}

/// Removes an item, so that the next takes its place.
fn removal(source: &Source, item: &Span) -> Edit {
    let rest = source.text[item.end..].trim_start();
    let rest = rest.strip_prefix(';').map_or(rest, str::trim_start);
    Edit::new(item.start..source.text.len() - rest.len(), "")
}

/// Whether some value may match both patterns.
fn overlap(source: &Source, one: &Term, other: &Term) -> bool {
    match (core(one).split(source), core(other).split(source)) {
        (Some((name, fields)), Some((other, others))) => {
            name == other && fields.iter().zip(&others).all(|(a, b)| overlap(source, a, b))
        }
        _ => true,
    }
}

fn clause(source: &Source, Rows { all, own }: &Rows) -> Option<Touch> {
    let row = &all[*own];
    let covers = |later: &&Row| {
        let mut pairs = row.patterns.iter().zip(&later.patterns);
        pairs.all(|(a, b)| overlap(source, &Term::new(a), &Term::new(b)))
    };
    all[own + 1..].iter().find(covers)?;
    let what = if row.name.is_some() { "clause" } else { "alternative" };
    let description = format!("delete the {what} for {}", source.quoted(&row.head()?));
    Some(Touch { description, edits: vec![removal(source, &row.tree.span)] })
}

fn guard(source: &Source, row: &Row, side: &Tree) -> Option<Touch> {
    let description = format!("delete the guard {}", source.quoted(&side.get("guards")?.span));
    let edit = match row.sides()[..] {
        [first, last] if std::ptr::eq(first, side) && always_holds(source, last) => {
            let head = source.word_before(first.span.start)?.span.end;
            Edit::new(head..last.get("guards")?.span.end, "")
        }
        [.., last] if std::ptr::eq(last, side) => return None,
        _ => removal(source, &side.span),
    };
    Some(Touch { description, edits: vec![edit] })
}

/// Leaves only one part of an expression.
fn only(whole: &Tree, part: &Tree) -> Vec<Edit> {
    let before = Edit::new(whole.span.start..part.span.start, "");
    vec![before, Edit::new(part.span.end..whole.span.end, "")]
}

fn branch(source: &Source, conditional: &Tree, role: &'static str) -> Option<Touch> {
    let test = source.quoted(&conditional.get("if")?.span);
    let description = format!("drop the test {test}, and keep its `{role}` branch");
    Some(Touch { description, edits: only(conditional, conditional.get(role)?) })
}

/// A `case` whose last alternative does not use the scrutinee.
fn last_alternative(source: &Source, case: &Tree) -> Option<Touch> {
    let row = Row::new(case.within("alternatives").last()?)?;
    let pattern = row.patterns[0];
    let is_free =
        is_irrefutable(&Term::new(pattern)) && source.variables(&pattern.span).count() == 0;
    let [side] = row.sides()[..] else { return None };
    if !is_free || !always_holds(source, side) || row.tree.get("binds").is_some() {
        return None;
    }
    let test = source.quoted(&case.parts.first()?.span);
    let description = format!("drop the `case` on {test}, and keep its last alternative");
    Some(Touch { description, edits: only(case, side.get("expression")?) })
}
