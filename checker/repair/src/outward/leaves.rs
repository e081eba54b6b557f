//! The results that a branching expression can have.

use critpair_haskell::outline::Tree;

use crate::rows::Row;
use crate::source::{Source, Span};
use crate::term::Term;

/// One result, with what is known where it stands.
#[derive(Clone)]
pub struct Leaf<'t> {
    pub tree: &'t Tree,
    pub scope: Scope<'t>,
}

#[derive(Clone, Default)]
pub struct Scope<'t> {
    /// The variables that are bound on the way to it. `..` stands for those of a record wildcard.
    pub bound: Vec<&'t str>,
    /// Variables that get another name.
    pub renamed: Vec<(&'t str, String)>,
    /// Patterns without their parentheses, each with the variable that has matched it.
    pub matched: Vec<(String, String)>,
}

/// A term as it is compared: without spaces and parentheses, and with `[]` for `""`.
pub fn gist(source: &Source, term: &Term) -> String {
    let (before, span, after) = term.parts();
    let words = source.words(&span).iter().map(|word| source.of(&word.span));
    let words = [before].into_iter().chain(words).chain([after]);
    words.filter(|word| !matches!(*word, "(" | ")")).collect::<String>().replace("\"\"", "[]")
}

impl<'t> Scope<'t> {
    pub fn bind(&mut self, source: &'t Source, pattern: &Span) {
        let words = source.words(pattern).iter();
        let names = words.filter(|word| word.is_variable || source.of(&word.span) == "..");
        self.bound.extend(names.map(|word| source.of(&word.span)));
    }

    /// Takes in the `where` or `let` of a tree.
    pub fn define(&mut self, source: &'t Source, tree: &'t Tree) {
        for definition in tree.within("binds") {
            match (Row::new(definition).and_then(|row| row.name), definition.get("pattern")) {
                (Some(name), _) => self.bound.push(source.name(name)),
                (None, Some(pattern)) => self.bind(source, &pattern.span),
                (None, None) => {}
            }
        }
    }

    pub fn name<'a>(&'a self, variable: &'a str) -> &'a str {
        self.renamed.iter().find(|(old, _)| *old == variable).map_or(variable, |(_, new)| new)
    }

    /// The leaves of the right sides of a row or a multi-way `if`.
    pub fn sides(&self, source: &'t Source, tree: &'t Tree) -> Vec<Leaf<'t>> {
        let mut leaves = Vec::new();
        for side in tree.all("match") {
            let mut scope = self.clone();
            for guard in side.within("guards") {
                guard.get("pattern").iter().for_each(|pattern| scope.bind(source, &pattern.span));
                scope.define(source, guard);
            }
            leaves.extend(side.all("expression").flat_map(|result| scope.leaves(source, result)));
        }
        leaves
    }

    pub fn leaves(&self, source: &'t Source, tree: &'t Tree) -> Vec<Leaf<'t>> {
        let mut scope = self.clone();
        match (tree.kind, &tree.parts[..]) {
            ("parens", [inner]) if inner.kind != "signature" => self.leaves(source, inner),
            ("conditional", [_, branches @ ..]) => {
                branches.iter().flat_map(|branch| self.leaves(source, branch)).collect()
            }
            ("multi_way_if", _) => self.sides(source, tree),
            ("let_in", [.., body]) => {
                scope.define(source, tree);
                scope.leaves(source, body)
            }
            ("case", [scrutinee, alternatives]) => {
                let each = |alternative| self.alternative(source, scrutinee, alternative);
                alternatives.parts.iter().flat_map(each).collect()
            }
            _ => vec![Leaf { tree, scope }],
        }
    }

    fn alternative(&self, source: &'t Source, scrutinee: &Tree, tree: &'t Tree) -> Vec<Leaf<'t>> {
        let (mut scope, subject) = (self.clone(), source.of(&scrutinee.span));
        if let Some(pattern) = tree.get("pattern") {
            if scrutinee.kind == "variable" && !self.bound.contains(&subject) {
                scope.matched.push((gist(source, &Term::new(pattern)), self.name(subject).into()));
            }
            scope.bind(source, &pattern.span);
        }
        scope.define(source, tree);
        scope.sides(source, tree)
    }
}
