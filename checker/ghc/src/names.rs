//! GHC's names for things, and the oracle's names for types and classes.

use std::collections::HashMap;

use critpair_oracle::{Failure, Head, Name, Type};

use crate::tree::Tree;

/// A name with the place of its definition, which works whether or not it is in scope.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Global {
    pub package: String,
    pub module: String,
    pub name: String,
}

impl Global {
    pub fn read(tree: &Tree) -> Option<Self> {
        let ("global", [package, module, name]) = tree.node() else { return None };
        let [package, module, name] = [package, module, name].map(|part| part.text().to_owned());
        Some(Self { package, module, name })
    }

    /// For a request. The space is `value`, `constructor` or `type`.
    pub fn tree(&self, space: &str) -> Tree {
        Tree::tagged(space, [&self.package, &self.module, &self.name].map(Tree::word))
    }

    /// Whether the user's module or a sibling defines it.
    pub fn is_home(&self) -> bool {
        self.package == "main"
    }

    /// Another name of the same module.
    pub fn beside(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }
    }
}

/// The types and classes that have come up.
#[derive(Default)]
pub struct Names(HashMap<Name, Global>);

impl Names {
    pub fn add_built_in(&mut self, global: Global) {
        self.0.insert(Name::built_in(&global.name), global);
    }

    pub fn name(&mut self, global: &Global) -> Name {
        let built_in = Name::built_in(&global.name);
        if global.name.starts_with(['(', '[']) || self.0.get(&built_in) == Some(global) {
            return built_in;
        }
        let mut name = Name { module: global.module.clone(), name: global.name.clone() };
        // Two packages may have modules of one name.
        if self.0.get(&name).is_some_and(|known| known != global) {
            name.module = format!("{}:{}", global.package, global.module);
        }
        self.0.insert(name.clone(), global.clone());
        name
    }

    /// Syntax has none.
    pub fn global(&self, name: &Name) -> Result<&Global, Failure> {
        let unknown = || Failure::Unable(format!("GHC has not mentioned `{}`", name.name));
        self.0.get(name).ok_or_else(unknown)
    }

    /// A type without variables, for a request.
    pub fn type_tree(&self, of: &Type) -> Result<Tree, Failure> {
        match &of.head {
            Head::Named(name) => self.applied(name, &of.arguments),
            Head::Variable(name) => Err(Failure::Unable(format!("the type `{name}` is not fixed"))),
        }
    }

    /// A type constructor or a class with its arguments, for a request.
    pub fn applied(&self, name: &Name, arguments: &[Type]) -> Result<Tree, Failure> {
        let head = match tuple_size(name) {
            Some(size) => Tree::word(size),
            None if is_syntax(name) => Tree::word(&name.name),
            None => self.global(name)?.tree("type"),
        };
        let arguments = arguments.iter().map(|argument| self.type_tree(argument));
        Ok(Tree::List([Ok(head)].into_iter().chain(arguments).collect::<Result<_, _>>()?))
    }
}

pub fn is_syntax(name: &Name) -> bool {
    name.module.is_empty() && name.name.starts_with(['(', '[', '-'])
}

pub fn tuple_size(name: &Name) -> Option<usize> {
    let commas = name.name.strip_prefix('(')?.strip_suffix(')')?.len();
    Some(if commas == 0 { 0 } else { commas + 1 })
}
