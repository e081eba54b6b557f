//! What modules export, and through which of them the user meets a type.

use std::collections::HashSet;
use std::fs;

use critpair_oracle::{Constraint, Constructor, Export, Failure, Head, Name, Type};

use crate::Ghc;
use crate::names::Global;
use crate::tree::Tree;
use crate::types::{Unread, Variables};

/// A line and a column.
type Place = (usize, usize);

/// It sorts last.
const NOWHERE: Place = (usize::MAX, 0);

/// An exported function or constant.
struct Value {
    global: Global,
    of: Tree,
}

impl Ghc {
    pub(crate) fn own_exports(&mut self) -> Result<Vec<Export>, Failure> {
        let Some(module) = self.session.module.clone() else { return Ok(Vec::new()) };
        let mut values = self.values(&module)?;
        values.retain(|value| self.is_own(&value.global));
        self.exports_of(&module, &values)
    }

    pub(crate) fn functions_over(&mut self, name: &Name) -> Result<Vec<Export>, Failure> {
        let global = self.names.global(name)?.clone();
        let (mut exports, mut seen) = (Vec::new(), HashSet::new());
        for module in self.providers(&global)? {
            let mut values = Vec::new();
            for value in self.values(&module)? {
                match self.reader().signature(&value.of) {
                    Ok(signature) if mentions(&signature.of, name) => values.push(value),
                    Err(Unread::Failed(failure)) => return Err(failure),
                    _ => {}
                }
            }
            values.retain(|value| seen.insert(value.global.clone()));
            exports.extend(self.exports_of(&module, &values)?);
        }
        Ok(exports)
    }

    /// Whether no module through which the user meets a type exports all its constructors.
    pub(crate) fn hides(&mut self, of: &Global, all: &[Constructor]) -> Result<bool, Failure> {
        let expected: Vec<_> = all.iter().map(|one| Some(of.beside(&one.name))).collect();
        for module in self.providers(of)? {
            let qualifier = self.qualifier(&module)?;
            let texts: Vec<_> = all.iter().map(|one| format!("{qualifier}.{}", one.name)).collect();
            if self.session.look_up("values", &texts)? == expected {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The types with an instance of a class in the context that the user wrote.
    pub(crate) fn instances(&mut self, context: &[Constraint]) -> Result<Vec<Type>, Failure> {
        let mut found = Vec::new();
        for constraint in context {
            let class = self.names.global(&constraint.class)?.clone();
            if !class.is_home() {
                continue;
            }
            let info = self.session.info(class.tree("type"))?;
            let ("ClassI", [_, instances]) = info.node() else { continue };
            // `:info!` has the class and then its instances, in the order that `reify` has them.
            let places = self.places_of(&written(&format!("{}.", class.module), &class.name))?;
            for (index, instance) in instances.items().iter().enumerate() {
                let ("InstanceD", [_, _, head, _]) = instance.node() else { continue };
                let place = places.get(index + 1).copied().flatten().unwrap_or(NOWHERE);
                match self.reader().read(head, &mut Variables::new()) {
                    Ok(head) => found.extend(head.arguments.into_iter().map(|of| (place, of))),
                    Err(Unread::Has(_)) => {}
                    Err(Unread::Failed(failure)) => return Err(failure),
                }
            }
        }
        found.sort_by_key(|(place, _)| *place);
        let mut seen = HashSet::new();
        Ok(found.into_iter().map(|(_, of)| of).filter(|of| seen.insert(of.clone())).collect())
    }

    /// Notes the qualifiers in an expression. Some may be no modules.
    pub(crate) fn meet(&mut self, expression: &str) {
        for word in expression.split(|one: char| !one.is_alphanumeric() && !"._'".contains(one)) {
            let Some((qualifier, _)) = word.rsplit_once('.') else { continue };
            let parts =
                qualifier.split('.').take_while(|part| part.starts_with(char::is_uppercase));
            let module = parts.collect::<Vec<_>>().join(".");
            if !module.is_empty() && !self.met.contains(&module) {
                self.met.push(module);
            }
        }
    }

    fn is_own(&self, global: &Global) -> bool {
        global.is_home() && self.session.module.as_ref() == Some(&global.module)
    }

    /// The modules that export a type to the user. If none does, the one that the user would import.
    fn providers(&mut self, of: &Global) -> Result<Vec<String>, Failure> {
        if self.is_own(of) {
            return Ok(vec![of.module.clone()]);
        }
        let mut known = [&self.met[..], &self.session.imports[..]].concat();
        let mut seen = HashSet::new();
        known
            .retain(|module| (of.is_home() || !is_internal(module)) && seen.insert(module.clone()));
        let providers = self.exporting(of, known)?;
        if !providers.is_empty() {
            return Ok(providers);
        }
        let public: Vec<_> = of.module.split('.').filter(|part| *part != "Internal").collect();
        let parent = of.module.split(".Internal").next().unwrap_or_default();
        let mut usual = vec![format!("Data.{}", of.name), public.join("."), parent.to_owned()];
        if of.is_home() {
            usual = vec![of.module.clone()];
        } else if !of.module.starts_with("GHC.") {
            usual.rotate_left(1);
        }
        usual.retain(|module| {
            module.chars().all(|one| one.is_alphanumeric() || "._'".contains(one))
        });
        Ok(self.exporting(of, usual)?.into_iter().take(1).collect())
    }

    /// Those of the modules that export a type.
    fn exporting(&mut self, of: &Global, modules: Vec<String>) -> Result<Vec<String>, Failure> {
        let mut texts = Vec::new();
        for module in &modules {
            texts.push(format!("{}.{}", self.qualifier(module)?, of.name));
        }
        let found = self.session.look_up("types", &texts)?;
        let pairs = modules.into_iter().zip(found);
        Ok(pairs.filter(|(_, found)| found.as_ref() == Some(of)).map(|pair| pair.0).collect())
    }

    /// A file without a header counts as exporting all that it defines, and not only `main`.
    fn qualifier(&mut self, module: &str) -> Result<String, Failure> {
        if let ("Main", Some(file)) = (module, &self.session.file) {
            let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned();
            let mut starts =
                text.lines().map(|line| line.trim_start_matches(['\u{feff}', '>', ' ']));
            if !starts.any(|line| line.split_whitespace().next() == Some("module")) {
                return Ok(module.to_owned());
            }
        }
        self.session.qualifier(module)
    }

    fn values(&mut self, module: &str) -> Result<Vec<Value>, Failure> {
        let qualifier = self.qualifier(module)?;
        // GHCi does not list the module's own names under its name.
        let prefix = if qualifier == module { String::new() } else { format!("{qualifier}.") };
        let mut names = self.session.names(&prefix)?;
        names.retain(|name| !name.starts_with(|one: char| one.is_uppercase() || one == ':'));
        let texts: Vec<_> = names.iter().map(|name| format!("{qualifier}.{name}")).collect();
        let globals: Vec<_> =
            self.session.look_up("values", &texts)?.into_iter().flatten().collect();
        let trees: Vec<_> = globals.iter().map(|global| global.tree("value")).collect();
        let values = globals.into_iter().zip(self.session.reify(&trees)?);
        let values = values.filter_map(|(global, info)| match info.node() {
            ("VarI", [_, of, _]) => Some(Value { global, of: of.clone() }),
            _ => None,
        });
        Ok(values.collect())
    }

    /// Those of the user's modules come first, in source order. They go without a qualifier where
    /// that is not ambiguous.
    fn exports_of(&mut self, module: &str, values: &[Value]) -> Result<Vec<Export>, Failure> {
        let names: Vec<_> = values.iter().map(|value| value.global.name.clone()).collect();
        let unqualified = self.session.look_up("values", &names)?;
        let mut exports = Vec::new();
        for (Value { global, .. }, unqualified) in values.iter().zip(unqualified) {
            let is_own = self.is_own(global);
            let is_here = self.session.module.as_deref() == Some(module);
            let is_plain = (is_here || global.is_home()) && unqualified.as_ref() == Some(global);
            let home = if is_here { &global.module } else { module };
            let qualifier = if is_plain { String::new() } else { format!("{home}.") };
            let expression = written(&qualifier, &global.name);
            let places = if global.is_home() { self.places_of(&expression)? } else { Vec::new() };
            let place = places.last().copied().flatten();
            let line = place.filter(|_| is_own).map(|(line, _)| line);
            let order =
                (!is_own, place.is_none(), place.map(|at| (&global.module, at.0, &global.name)));
            exports.push((order, Export { expression, line }));
        }
        exports.sort_by_key(|(order, _)| *order);
        Ok(exports.into_iter().map(|(_, export)| export).collect())
    }

    /// The place of each definition that `:info!` shows for a name.
    fn places_of(&mut self, name: &str) -> Result<Vec<Option<Place>>, Failure> {
        let printed = self.session.ask(&format!(":info! {name}"))?;
        let text = printed.lines.join("\n");
        let places = text.split("-- Defined").skip(1).map(|place| {
            let place = place.trim_start().strip_prefix("at")?.trim_start().lines().next()?;
            let mut numbers = place.rsplit(':').map(|number| number.parse().ok());
            let column = numbers.next()??;
            Some((numbers.next()??, column))
        });
        Ok(places.collect())
    }
}

/// A name as an expression.
fn written(qualifier: &str, name: &str) -> String {
    let is_operator = !name.starts_with(|one: char| one.is_alphabetic() || one == '_');
    if is_operator { format!("({qualifier}{name})") } else { format!("{qualifier}{name}") }
}

fn is_internal(module: &str) -> bool {
    module.split('.').any(|part| part == "Internal")
}

fn mentions(of: &Type, name: &Name) -> bool {
    matches!(&of.head, Head::Named(head) if head == name)
        || of.arguments.iter().any(|argument| mentions(argument, name))
}
