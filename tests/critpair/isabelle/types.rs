//! Type inference, to see that each proposition is well typed and leaves no type open by accident.

use std::collections::HashMap;

use super::tokens::{Result, require};
use super::tree::{ARROW, AT_MOST, Bindings, IMPLIES, Tree};

/// The type of each constant.
pub struct Constants(pub HashMap<String, Tree>);

struct Inference<'a> {
    constants: &'a Constants,
    variables: Bindings,
    solved: Bindings,
    unknowns: usize,
}

impl Constants {
    /// Those of Main that a theory may use. Numerals are taken for natural numbers.
    pub fn of_main() -> Self {
        let types = [
            ("Suc", "nat > nat"),
            ("+", "nat > nat > nat"),
            (AT_MOST, "nat > nat > bool"),
            ("=", "'a > 'a > bool"),
            (IMPLIES, "bool > bool > bool"),
            ("False", "bool"),
        ];
        let parse =
            |(name, text): (&str, &str)| (name.into(), Tree::parse(&text.replace('>', ARROW)));
        Self(types.map(parse).into())
    }

    pub fn is_variable(&self, head: &str) -> bool {
        head.starts_with(|c: char| c.is_ascii_alphabetic()) && !self.0.contains_key(head)
    }

    /// Checks `tree` against `expected`. With `fixed` variables, it may have no others.
    pub fn check(&self, tree: &Tree, expected: &str, fixed: Option<&Bindings>) -> Result<()> {
        let variables = fixed.cloned().unwrap_or_default();
        let mut inference =
            Inference { constants: self, variables, solved: Bindings::new(), unknowns: 0 };
        let found = inference.infer(tree)?;
        inference
            .unify(&found, &Tree::leaf(expected))
            .map_err(|fault| format!("{fault}: {tree:?}"))?;
        let is_closed = fixed.is_none_or(|fixed| fixed.len() == inference.variables.len());
        require(is_closed, || format!("a variable is not fixed in {tree:?}"))?;
        let is_open =
            |kind| inference.resolved(kind).heads().iter().any(|head| head.starts_with('?'));
        // The equation of a polymorphic constant is as general as its declared type.
        let defined = tree.sides("=").and_then(|(left, _)| self.0.get(&*left.0));
        let is_generic = defined.is_some_and(|kind| kind.heads().contains(&"'a".into()));
        require(is_generic || !inference.variables.values().any(is_open), || {
            format!("an open type in {tree:?}")
        })
    }
}

impl Inference<'_> {
    fn unknown(&mut self) -> Tree {
        self.unknowns += 1;
        Tree::leaf(&format!("?{}", self.unknowns))
    }

    fn infer(&mut self, tree: &Tree) -> Result<Tree> {
        if let Some((term, kind)) = tree.sides("::") {
            let found = self.infer(term)?;
            return self.unify(&found, kind).map(|()| found);
        }
        let unknown = self.unknown();
        let mut kind = match self.constants.0.get(&*tree.0) {
            Some(kind) => kind.replaced(&[("'a".into(), unknown)].into()),
            None if tree.0.parse::<u64>().is_ok() => Tree::leaf("nat"),
            None => self.variables.entry(tree.0.clone()).or_insert(unknown).clone(),
        };
        for argument in &*tree.1 {
            let (from, to) = (self.infer(argument)?, self.unknown());
            self.unify(&kind, &Tree::new(ARROW, &[from, to.clone()]))?;
            kind = to;
        }
        Ok(kind)
    }

    fn resolved(&self, kind: &Tree) -> Tree {
        match self.solved.get(&kind.0) {
            Some(solution) => self.resolved(solution),
            None => Tree(kind.0.clone(), kind.1.iter().map(|part| self.resolved(part)).collect()),
        }
    }

    fn unify(&mut self, one: &Tree, other: &Tree) -> Result<()> {
        let (one, other) = (self.resolved(one), self.resolved(other));
        for (unknown, solution) in [(&one, &other), (&other, &one)] {
            if unknown.0.starts_with('?') && !solution.heads().contains(&unknown.0) {
                self.solved.insert(unknown.0.clone(), solution.clone());
                return Ok(());
            }
        }
        require(one.0 == other.0, || format!("the types {one:?} and {other:?} clash"))?;
        one.1.iter().zip(&*other.1).try_for_each(|(one, other)| self.unify(one, other))
    }
}
