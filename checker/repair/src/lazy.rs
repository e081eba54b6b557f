//! Makes patterns lazy.

use critpair_haskell::outline::Tree;

use crate::rows::Rows;
use crate::source::{Source, Span};
use crate::term::Term;
use crate::writer::{Edit, Touch};

/// The way to a part of a row: a column, and then a constructor and a field for each level.
pub struct Position {
    column: usize,
    steps: Vec<(String, usize)>,
}

/// The pattern inside a name or a bang.
pub fn core<'t>(pattern: &Term<'t>) -> Term<'t> {
    let wrapper = pattern.bare().tree().filter(|tree| matches!(tree.kind, "as" | "strict"));
    match wrapper.and_then(|tree| tree.get("pattern")) {
        Some(inner) => core(&Term::new(inner)),
        None => pattern.clone(),
    }
}

pub fn is_irrefutable(pattern: &Term) -> bool {
    let tree = core(pattern).bare().tree();
    tree.is_some_and(|tree| matches!(tree.kind, "variable" | "wildcard" | "irrefutable"))
}

/// Whether a pattern matches each total value.
pub fn cannot_fail(source: &Source, pattern: &Term) -> bool {
    let pattern = core(pattern).bare();
    if let Some(record) = pattern.tree().filter(|tree| tree.kind == "record") {
        let mut fields = record.all("field").filter_map(|field| field.get("pattern"));
        return record.get("constructor").is_some_and(|name| source.is_alone(source.name(name)))
            && fields.all(|field| cannot_fail(source, &Term::new(field)));
    }
    is_irrefutable(&pattern)
        || pattern.split(source).is_some_and(|(name, fields)| {
            source.is_alone(&name) && fields.iter().all(|field| cannot_fail(source, field))
        })
}

impl Position {
    /// That of the innermost pattern at an offset that `is_wanted`.
    pub fn find(
        source: &Source,
        patterns: &[&Tree],
        at: usize,
        is_wanted: impl Fn(&Term) -> bool,
    ) -> Option<Self> {
        let column = patterns.iter().position(|pattern| pattern.span.contains(&at))?;
        let (mut term, mut steps, mut depth) = (Term::new(patterns[column]), Vec::new(), None);
        loop {
            depth = is_wanted(&term).then_some(steps.len()).or(depth);
            let inner = core(&term).split(source).and_then(|(name, mut fields)| {
                let index = fields.iter().position(|field| field.span().contains(&at))?;
                Some((name, index, fields.swap_remove(index)))
            });
            let Some((name, index, field)) = inner else { break };
            steps.push((name, index));
            term = field;
        }
        steps.truncate(depth?);
        Some(Self { column, steps })
    }

    /// The pattern that a row has here.
    pub fn of<'t>(&self, source: &Source, patterns: &[&'t Tree]) -> Option<Term<'t>> {
        self.steps.iter().try_fold(Term::new(patterns.get(self.column)?), |term, (name, index)| {
            let (own, fields) = core(&term).split(source)?;
            fields.into_iter().nth(*index).filter(|_| own == *name)
        })
    }

    /// Those that this one lies in, innermost first.
    fn and_outer(&self) -> impl Iterator<Item = Self> {
        let depths = (0..=self.steps.len()).rev();
        depths.map(|depth| Self { column: self.column, steps: self.steps[..depth].to_vec() })
    }
}

/// The patterns of each row of the match at an offset, that row's index, and whether failing to
/// match it is an error. Guards and statements are rows too.
pub fn matching<'t>(source: &'t Source, at: usize) -> Option<(Vec<Vec<&'t Tree>>, usize, bool)> {
    let path = source.path(at);
    (0..path.len()).rev().find_map(|index| {
        let tree = path[index];
        let is_statement = tree.kind == "bind" && tree.get("match").is_none();
        if is_statement || matches!(tree.kind, "generator" | "pattern_guard") {
            let pattern = tree.get("pattern").filter(|pattern| pattern.span.contains(&at))?;
            return Some((vec![vec![pattern]], 0, false));
        }
        let Rows { all, own } = Rows::around(source, &path, index)?;
        all[own].patterns.iter().find(|pattern| pattern.span.contains(&at))?;
        let is_only = all.len() == 1;
        Some((all.into_iter().map(|row| row.patterns).collect(), own, is_only))
    })
}

/// Edits that put `~` before a pattern, in place of its bang if it has one.
fn tilde(source: &Source, pattern: &Term) -> Option<Vec<Edit>> {
    let pattern = core(pattern);
    let ("", Span { start, end }, "") = pattern.parts() else { return None };
    let is_record = pattern.tree().is_some_and(|tree| tree.kind == "record");
    let (open, close) = if pattern.is_atomic() || is_record { ("", "") } else { ("(", ")") };
    let before = &source.text[..start];
    let from = before.strip_suffix('!').map_or(start, str::len);
    let (open, close) = match source.text[..from].chars().next_back() {
        Some('@') => (format!("(~{open}"), format!("{close})")),
        Some(c) if c.is_whitespace() || "([{,;".contains(c) => (format!("~{open}"), close.into()),
        _ => (format!(" ~{open}"), close.into()),
    };
    Some(vec![Edit::new(from..start, open), Edit::insert(end, close)])
}

/// Lazy patterns for a site: in all rows that have one there, and also around it.
pub fn touches(source: &Source, at: usize) -> Vec<Touch> {
    let Some((rows, own, is_only)) = matching(source, at) else { return Vec::new() };
    let position = Position::find(source, &rows[own], at, |term| !is_irrefutable(term));
    let (mut touches, mut edits) = (Vec::new(), Vec::new());
    for position in position.iter().flat_map(Position::and_outer) {
        let Some(pattern) = position.of(source, &rows[own]) else { break };
        let column = rows.iter().filter_map(|row| position.of(source, row));
        let column: Vec<_> = column.filter(|term| !is_irrefutable(term)).collect();
        let constructor = |term| core(term).split(source).map(|(name, _)| name);
        let fits = |term| cannot_fail(source, term) && constructor(term) == constructor(&pattern);
        if !is_only && !column.iter().all(fits) {
            break;
        }
        edits.extend(column.iter().filter_map(|term| tilde(source, term)).flatten());
        let mut description = format!("match {} lazily", source.quoted(&core(&pattern).span()));
        if column.len() > 1 {
            description.push_str(", in each clause");
        }
        touches.push(Touch { description, edits: edits.clone() });
    }
    touches
}
