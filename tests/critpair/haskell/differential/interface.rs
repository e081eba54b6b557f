//! What some modules export, as GHCi reports it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::process::{Command, Stdio};

use super::types::{Choice, Scheme, Type};

const SEPARATOR: &str = "-- not currently imported\n";

/// A function, method or constructor.
#[derive(Clone, Debug)]
pub struct Export {
    pub module: String,
    pub name: String,
    /// Its name, qualified by the module that defines it.
    pub origin: String,
    pub scheme: Scheme,
    pub fixity: Option<String>,
    pub is_method: bool,
}

/// A type or class is named by the first module that exports it, so that two libraries agree.
#[derive(Default)]
pub struct Interface {
    pub values: Vec<Export>,
    /// The modules and names of the types and classes.
    pub types: BTreeSet<(String, String)>,
    /// The instances of those classes for those types.
    pub instances: Vec<Scheme>,
}

impl Export {
    /// Its name, as an expression where the Prelude is imported and the rest is qualified.
    pub fn expression(&self) -> String {
        let name = qualified(&self.module, &self.name);
        if self.name.starts_with(char::is_alphabetic) { name } else { format!("({name})") }
    }

    pub fn is_constructor(&self) -> bool {
        self.name.starts_with(|c: char| c.is_uppercase() || c == ':')
    }
}

impl Interface {
    /// Asks a GHCi with these `flags` about the names that `keep` accepts, given their module.
    pub fn read(flags: &[String], modules: &[String], keep: impl Fn(&str, &str) -> bool) -> Self {
        let browse: String = modules.iter().map(|module| format!(":browse! {module}\n")).collect();
        let listings = ghci(flags, &browse);
        let listings: Vec<&str> = listings.split(SEPARATOR).skip(1).collect();
        assert_eq!(listings.len(), modules.len(), "each module exports something");
        let (mut interface, mut names) = (Self::default(), Choice::new());
        let mut questions: String = modules.iter().map(|m| format!("import {m} ()\n")).collect();
        let mut synonyms = Vec::new();
        for (module, line) in
            modules.iter().zip(listings).flat_map(|(m, text)| text.lines().map(move |l| (m, l)))
        {
            if let Some((name, body)) = line.strip_prefix("type ").and_then(|l| l.split_once(" = "))
            {
                synonyms.push((name.to_owned(), Scheme::parse(body).body));
            }
            let Some((left, of)) = line.split_once(" :: ") else { continue };
            let origin = left.trim_start_matches("type ").trim_matches(['(', ')']).to_owned();
            let name = unqualified(&origin).to_owned();
            if left.trim_start_matches("type ").contains(' ') || !keep(module, &name) {
                continue;
            }
            if left.starts_with("type ") {
                if of.ends_with("Constraint") {
                    questions += &format!(":info! {module}.{name}\n");
                }
                names.entry(origin).or_insert(Type::new(&qualified(module, &name), []));
                interface.types.insert((module.clone(), name));
            } else {
                questions += &format!(":info {module}.{name}\n");
                let (module, scheme) = (module.clone(), Scheme::parse(of));
                interface.values.push(Export {
                    module,
                    name,
                    origin,
                    scheme,
                    fixity: None,
                    is_method: false,
                });
            }
        }
        // Twice, since a synonym may be defined by a later one.
        for (name, body) in synonyms.iter().chain(&synonyms) {
            names.insert(name.clone(), body.substitute(&names));
        }
        interface
            .values
            .iter_mut()
            .for_each(|value| value.scheme = value.scheme.substitute(&names));
        interface.add_details(&ghci(flags, &questions), &names);
        interface
    }

    fn add_details(&mut self, answers: &str, names: &Choice) {
        let (mut fixities, mut methods, mut in_class) = (BTreeMap::new(), BTreeSet::new(), false);
        for line in answers.lines() {
            in_class = line.starts_with("class ") || in_class && line.starts_with(' ');
            if let Some((fixity, name)) =
                line.rsplit_once(' ').filter(|_| line.starts_with("infix"))
            {
                fixities.insert(name.trim_matches('`'), fixity);
            } else if let Some((name, _)) = line.split_once(" :: ").filter(|_| in_class) {
                methods.insert(name.trim_matches([' ', '(', ')']));
            } else if let Some(rest) = line.strip_prefix("instance ") {
                let text = rest.trim_start_matches("[safe] ").split(" -- ").next().unwrap();
                let instance = Scheme::parse(text);
                let is_known =
                    |part: &&Type| !part.head.contains('.') || names.contains_key(&part.head);
                let public = instance.substitute(names);
                if instance.body.parts().iter().all(is_known) && !self.instances.contains(&public) {
                    self.instances.push(public);
                }
            }
        }
        for value in &mut self.values {
            let fixity = fixities.get(&*value.origin).filter(|&&fixity| fixity != "infixl 9");
            value.fixity = fixity.map(|&fixity| fixity.into());
            value.is_method = methods.contains(&*value.origin);
        }
    }

    pub fn exports(&self, module: &str, name: &str) -> bool {
        self.value(module, name).is_some() || self.types.contains(&(module.into(), name.into()))
    }

    pub fn value(&self, module: &str, name: &str) -> Option<&Export> {
        self.values.iter().find(|value| value.name == name && value.module == module)
    }
}

fn qualified(module: &str, name: &str) -> String {
    if module == "Prelude" { name.into() } else { format!("{module}.{name}") }
}

/// A name without its package and module.
fn unqualified(origin: &str) -> &str {
    let package = origin.split_once(':').filter(|_| origin.starts_with(char::is_lowercase));
    let mut name = package.map_or(origin, |(_, rest)| rest);
    while let Some((_, rest)) =
        name.split_once('.').filter(|_| name.starts_with(char::is_uppercase))
    {
        name = rest;
    }
    name
}

/// The output of commands, with no name in scope, so that each shows where it is defined.
fn ghci(flags: &[String], commands: &str) -> String {
    let mut command = Command::new("ghc");
    command.args(["--interactive", "-v0", "-w", "-ignore-dot-ghci", "-dppr-cols=9999"]);
    command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || {
            write!(input, ":seti -XNoImplicitPrelude\n:module\n{commands}").unwrap()
        });
        child.wait_with_output().unwrap()
    });
    assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
