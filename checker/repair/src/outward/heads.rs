//! One head for several rows: the patterns that they share, with variables where they differ.

use super::leaves::{Scope, gist};
use super::shape::{Context, Shape, fields};
use crate::lazy::core;
use crate::rows::Row;
use crate::source::{Source, Span};
use crate::term::Term;

pub struct Head<'t> {
    /// Each hole is a variable.
    pub patterns: Vec<Shape>,
    /// The name of each hole, and what each row has still to match there.
    pub residues: Vec<(String, Vec<Term<'t>>)>,
    /// For each row, the scope of its right sides.
    pub scopes: Vec<Scope<'t>>,
    /// The variables of the head.
    pub names: Vec<String>,
}

struct Builder<'a, 't> {
    source: &'t Source<'t>,
    rows: &'a [Row<'t>],
    span: Span,
    head: Head<'t>,
}

impl<'t> Head<'t> {
    pub fn new(source: &'t Source<'t>, rows: &[Row<'t>], span: Span) -> Self {
        let scopes = vec![Scope::default(); rows.len()];
        let head = Self { patterns: Vec::new(), residues: Vec::new(), scopes, names: Vec::new() };
        let mut builder = Builder { source, rows, span, head };
        for column in 0..rows[0].patterns.len() {
            let terms: Vec<_> = rows.iter().map(|row| Term::new(row.patterns[column])).collect();
            let shape = builder.shape(&terms);
            builder.head.patterns.push(shape);
        }
        builder.head
    }
}

impl<'t> Builder<'_, 't> {
    fn shape(&mut self, terms: &[Term<'t>]) -> Shape {
        let source = self.source;
        let is = |term: &Term, kind| term.bare().tree().is_some_and(|tree| tree.kind == kind);
        if terms.iter().all(|term| is(term, "wildcard")) {
            return Shape::Code("_".into(), Context::Argument);
        } else if terms.iter().all(|term| is(term, "wildcard") || is(term, "variable")) {
            return Shape::Code(self.name(terms), Context::Argument);
        } else if let Some((name, fields)) = fields(source, terms) {
            let is_alone = source.is_alone(&name);
            let fields: Vec<_> = fields.iter().map(|f| self.shape(f)).collect();
            let is_lazy = is_alone && fields.iter().all(cannot_fail);
            let shape = Shape::Construct(name, fields);
            return if is_lazy { Shape::Lazy(Box::new(shape)) } else { shape };
        }
        let name = self.name(terms);
        let mut residue = Vec::new();
        for (term, scope) in terms.iter().zip(&mut self.head.scopes) {
            let rest = match term.bare().tree().map(|tree| (tree.kind, tree.get("pattern"))) {
                Some(("variable", _)) => Term::Literal("_".into(), term.span().end),
                Some(("as", Some(inner))) => Term::new(inner),
                _ => term.clone(),
            };
            scope.bind(source, &rest.span());
            scope.matched.push((gist(source, &core(&rest)), name.clone()));
            residue.push(rest);
        }
        self.head.residues.push((name, residue));
        Shape::Hole(self.head.residues.len() - 1)
    }

    /// One name for what the rows have at a position. Their own names for it are changed to that.
    fn name(&mut self, terms: &[Term<'t>]) -> String {
        let source = self.source;
        let own = |term: &Term<'t>| {
            let tree = term.bare().tree()?;
            let variable = if tree.kind == "as" { tree.get("bind")? } else { tree };
            (variable.kind == "variable").then(|| source.of(&variable.span))
        };
        let own: Vec<Option<&str>> = terms.iter().map(own).collect();
        let captures = |name: &str| {
            let mut others = self.rows.iter().zip(&own).filter(|(_, own)| **own != Some(name));
            others.any(|(row, _)| source.variables(&row.tree.span).any(|used| used == name))
        };
        let is_free =
            |name: &&&str| !captures(name) && !self.head.names.iter().any(|n| n == **name);
        let name = match own.iter().flatten().find(is_free) {
            Some(name) => {
                self.head.names.push(name.to_string());
                name.to_string()
            }
            None => {
                let is_list = |term: &Term| {
                    core(term).split(source).is_some_and(|(name, _)| name == ":" || name == "[]")
                };
                let base = if terms.iter().any(is_list) { "list" } else { "value" };
                let base = own.iter().flatten().next().unwrap_or(&base);
                source.fresh(base, &self.span, &mut self.head.names)
            }
        };
        for (own, scope) in own.into_iter().zip(&mut self.head.scopes) {
            scope.renamed.extend(own.filter(|own| *own != name).map(|own| (own, name.clone())));
        }
        name
    }
}

fn cannot_fail(shape: &Shape) -> bool {
    !matches!(shape, Shape::Construct(..))
}
