//! Reads Template Haskell's types as the oracle's.

use std::collections::HashMap;

use critpair_oracle::{Constraint, Failure, Head, Name, Signature, Type};

use crate::names::{Global, Names};
use crate::session::Session;
use crate::tree::Tree;

/// The types that variables stand for, by the text that tells one variable from another.
pub type Variables = HashMap<String, Type>;

/// Why a type has no [`Type`].
pub enum Unread {
    /// It has this, which a [`Type`] cannot express.
    Has(String),
    Failed(Failure),
}

impl From<Failure> for Unread {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Unread> for Failure {
    fn from(unread: Unread) -> Self {
        match unread {
            Unread::Has(what) => Self::Unable(format!("its type has {what}")),
            Unread::Failed(failure) => failure,
        }
    }
}

pub struct Reader<'a> {
    pub session: &'a mut Session,
    pub names: &'a mut Names,
}

impl Reader<'_> {
    /// It has no instances.
    pub fn signature(&mut self, mut tree: &Tree) -> Result<Signature, Unread> {
        let (mut variables, mut context) = (Variables::new(), Vec::new());
        while let ("ForallT", [_, constraints, body]) = tree.node() {
            for constraint in constraints.items() {
                self.constraints(constraint, &mut variables, &mut context)?;
            }
            tree = body;
        }
        Ok(Signature { context, of: self.read(tree, &mut variables)?, instances: Vec::new() })
    }

    fn constraints(
        &mut self,
        tree: &Tree,
        variables: &mut Variables,
        context: &mut Vec<Constraint>,
    ) -> Result<(), Unread> {
        let mut pending = vec![self.read(tree, variables)?];
        while let Some(Type { head, arguments }) = pending.pop() {
            match head {
                Head::Named(class) if class.name.starts_with('(') => {
                    pending.extend(arguments.into_iter().rev());
                }
                Head::Named(class) => context.push(Constraint { class, arguments }),
                Head::Variable(_) => return Err(Unread::Has("a variable for a class".into())),
            }
        }
        Ok(())
    }

    /// A variable that is new gets a name of its own.
    pub fn read(&mut self, tree: &Tree, variables: &mut Variables) -> Result<Type, Unread> {
        let (head, arguments) = spine(tree);
        let has = |what: &str| Err(Unread::Has(what.into()));
        let mut read_all = |reader: &mut Self, trees: &[&Tree]| -> Result<Vec<_>, _> {
            trees.iter().map(|tree| reader.read(tree, variables)).collect()
        };
        let (name, arguments) = match head.node() {
            ("VarT", [name]) => {
                let arguments = read_all(self, &arguments)?;
                let mut of = variable(name, variables);
                of.arguments.extend(arguments);
                return Ok(of);
            }
            ("ConT", [name]) => {
                let Some(global) = Global::read(name) else { return has("a local name") };
                if global.module == "GHC.Classes" && global.name == "IP" {
                    return implicit(arguments.first().is_some_and(|name| is_call_stack(name)));
                }
                let arguments = read_all(self, &arguments)?;
                return self.named(&global, arguments);
            }
            ("ArrowT", _) => ("->".into(), &arguments[..]),
            ("MulArrowT", _) => ("->".into(), arguments.get(1..).unwrap_or_default()),
            ("ListT", _) => ("[]".into(), &arguments[..]),
            ("TupleT", [size]) => {
                let size: usize = size.node().0.parse().unwrap_or(0);
                (format!("({})", ",".repeat(size.saturating_sub(1))), &arguments[..])
            }
            ("ImplicitParamT", [name, _]) => return implicit(is_call_stack(name)),
            ("ForallT" | "ForallVisT", _) => return has("a `forall` or a context inside it"),
            ("EqualityT", _) => return has("an equation between types"),
            ("UnboxedTupleT" | "UnboxedSumT", _) => return has("an unboxed part"),
            _ => return has("a kind, a literal or a promoted constructor"),
        };
        Ok(Type::built_in(&name, read_all(self, arguments)?))
    }

    /// A synonym is replaced by what it stands for.
    fn named(&mut self, global: &Global, mut arguments: Vec<Type>) -> Result<Type, Unread> {
        let has = |what: &str| Err(Unread::Has(format!("{what} `{}`", global.name)));
        if global.name.starts_with("(%") {
            return Ok(Type::built_in("()", arguments));
        }
        if global.module == "GHC.Types" && global.name.starts_with('~') {
            return has("an equation between types,");
        }
        let info = self.session.info(global.tree("type"))?;
        match info.node() {
            ("FamilyI", _) => return has("the type family"),
            ("PrimTyConI", _) => return has("the primitive type"),
            ("TyConI", [declaration]) => {
                if let ("TySynD", [_, binders, body]) = declaration.node() {
                    if arguments.len() < binders.items().len() {
                        return has("too few arguments for the synonym");
                    }
                    let rest = arguments.split_off(binders.items().len());
                    let keys = binders.items().iter().map(|binder| key(bound(binder)));
                    let mut of = self.read(body, &mut keys.zip(arguments).collect())?;
                    of.arguments.extend(rest);
                    return Ok(of);
                }
            }
            _ => {}
        }
        let name: Name = self.names.name(global);
        Ok(Type { head: Head::Named(name), arguments })
    }
}

/// GHC supplies a call stack itself, so that is the empty constraint.
fn implicit(is_call_stack: bool) -> Result<Type, Unread> {
    let parameter = || Unread::Has("an implicit parameter".into());
    is_call_stack.then(|| Type::built_in("()", [])).ok_or_else(parameter)
}

fn is_call_stack(name: &Tree) -> bool {
    name.text() == "\"callStack" || name.items().iter().any(is_call_stack)
}

/// The head of a type and its arguments, without kinds.
pub fn spine(mut tree: &Tree) -> (&Tree, Vec<&Tree>) {
    let mut arguments = Vec::new();
    loop {
        match tree.node() {
            ("AppT", [function, argument]) => {
                arguments.insert(0, argument);
                tree = function;
            }
            ("SigT" | "AppKindT" | "ParensT", [inner, ..]) => tree = inner,
            _ => return (tree, arguments),
        }
    }
}

/// The name that a `TyVarBndr` binds.
pub fn bound(binder: &Tree) -> &Tree {
    binder.node().1.first().unwrap_or(binder)
}

/// What tells a variable from others.
pub fn key(name: &Tree) -> String {
    name.to_string()
}

fn variable(name: &Tree, variables: &mut Variables) -> Type {
    if let Some(known) = variables.get(&key(name)) {
        return known.clone();
    }
    let base = name.node().1.first().map_or("a", Tree::text);
    let (mut head, mut suffix) = (Head::Variable(base.to_owned()), 0);
    while variables.values().any(|taken| taken.head == head) {
        suffix += 1;
        head = Head::Variable(format!("{base}{suffix}"));
    }
    let of = Type { head, arguments: Vec::new() };
    variables.insert(key(name), of.clone());
    of
}
