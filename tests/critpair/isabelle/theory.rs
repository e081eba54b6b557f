//! Reads a theory's commands, and collects its constants and facts.

use std::collections::HashMap;

use super::tokens::{Result, Tokens, require};
use super::tree::{ARROW, Bindings, IMPLIES, Tree};
use super::types::Constants;

/// A lemma about a join or a run.
pub struct Lemma {
    pub name: String,
    pub assumptions: Vec<(String, Tree)>,
    pub conclusions: Vec<Tree>,
}

pub struct Theory {
    pub tokens: Tokens,
    pub constants: Constants,
    /// The constructors of each datatype, with the types of their arguments.
    pub datatypes: HashMap<String, Vec<(String, Vec<String>)>>,
    pub facts: HashMap<String, Vec<Tree>>,
    /// The equations of `primrec`, which `simp` uses unasked.
    pub equations: Vec<Tree>,
    /// The introduction rules, in order.
    pub rules: Vec<(String, Tree)>,
    pub lemmas: Vec<Lemma>,
}

/// The last of a chain of implications.
pub fn conclusion(rule: &Tree) -> &Tree {
    rule.sides(IMPLIES).map_or(rule, |(_, rest)| conclusion(rest))
}

impl Theory {
    /// Reads `text`, and replays each of its proofs.
    pub fn replay(text: &str) -> Result<Self> {
        let (datatypes, facts, equations, rules, lemmas) = Default::default();
        let (tokens, constants) = (Tokens::new(text)?, Constants::of_main());
        let mut theory = Self { tokens, constants, datatypes, facts, equations, rules, lemmas };
        let naturals = vec![("0".into(), vec![]), ("Suc".into(), vec!["nat".into()])];
        theory.datatypes.insert("nat".into(), naturals);
        theory.tokens.expect("theory Certificate imports Main begin")?;
        while !theory.tokens.accept("end") {
            let (command, name) = (theory.tokens.take()?, theory.tokens.name()?);
            theory
                .command(&command, &name)
                .map_err(|fault| format!("{command} {name}: {fault}"))?;
        }
        require(theory.tokens.peek().is_empty(), || "text after the end".into())?;
        Ok(theory)
    }

    fn command(&mut self, command: &str, name: &str) -> Result<()> {
        match command {
            "datatype" => self.datatype(name),
            "primrec" | "definition" | "inductive" => self.specification(command, name),
            "lemmas" => {
                self.tokens.expect("=")?;
                let facts = self.listed_facts()?;
                self.note(name, facts)
            }
            "lemma" => {
                self.tokens.expect(":")?;
                if self.tokens.peek().starts_with('"') {
                    self.equation(name)
                } else {
                    self.lemma(name)
                }
            }
            _ => Err("an unknown command".into()),
        }
    }

    fn declare(&mut self, name: &str, kind: Tree) -> Result<()> {
        require(self.constants.0.insert(name.into(), kind).is_none(), || format!("{name} again"))
    }

    pub fn note(&mut self, name: &str, facts: Vec<Tree>) -> Result<()> {
        require(self.facts.insert(name.into(), facts).is_none(), || format!("{name} again"))
    }

    pub fn proposition(&mut self, fixed: Option<&Bindings>) -> Result<Tree> {
        let tree = Tree::read(self.tokens.string()?)?;
        self.constants.check(&tree, "bool", fixed).map(|()| tree)
    }

    pub fn generalised(&self, tree: &Tree) -> Tree {
        tree.generalised(|head| self.constants.is_variable(head))
    }

    /// The facts whose names come next.
    pub fn listed_facts(&mut self) -> Result<Vec<Tree>> {
        let mut facts = Vec::new();
        while self.tokens.at_name() {
            let name = self.tokens.name()?;
            let flips = self.tokens.accept("[ symmetric ]");
            for fact in self.facts.get(&name).ok_or(format!("no fact {name}"))? {
                let (left, right) = fact.sides("=").ok_or("no equation")?;
                facts.push(if flips {
                    Tree::new("=", &[right.clone(), left.clone()])
                } else {
                    fact.clone()
                });
            }
        }
        Ok(facts)
    }

    fn datatype(&mut self, name: &str) -> Result<()> {
        let mut constructors = Vec::new();
        while self.tokens.accept(if constructors.is_empty() { "=" } else { "|" }) {
            let (constructor, arguments) = (self.tokens.name()?, self.tokens.names());
            let known =
                arguments.iter().all(|kind| kind == name || self.datatypes.contains_key(kind));
            require(known, || "an unknown type".into())?;
            let arrow = |to, from: &String| Tree::new(ARROW, &[Tree::leaf(from), to]);
            self.declare(&constructor, arguments.iter().rev().fold(Tree::leaf(name), arrow))?;
            constructors.push((constructor, arguments));
        }
        let is_inhabited = constructors.iter().any(|(_, kinds)| kinds.iter().all(|k| k != name));
        self.datatypes.insert(name.into(), constructors);
        require(is_inhabited, || "the datatype is empty".into())
    }

    fn specification(&mut self, command: &str, name: &str) -> Result<()> {
        self.tokens.expect("::")?;
        let kind = Tree::read(self.tokens.string()?)?;
        self.declare(name, kind)?;
        let mut entries = Vec::new();
        while self.tokens.accept(if entries.is_empty() { "where" } else { "|" }) {
            let label = self.tokens.names().pop().filter(|_| self.tokens.accept(":"));
            let entry = self.proposition(None)?;
            let entry = self.generalised(&entry);
            label.iter().try_for_each(|label| self.note(label, vec![entry.clone()]))?;
            if command == "inductive" {
                require(*conclusion(&entry).0 == *name, || "a rule for another predicate".into())?;
                self.rules.push((label.ok_or("a rule without a name")?, entry.clone()));
            } else {
                let (left, right) = entry.sides("=").ok_or("no equation")?;
                let is_bound = |x: &_| left.heads().contains(x) || !x.starts_with('?');
                require(*left.0 == *name && right.heads().iter().all(is_bound), || {
                    "no definition".into()
                })?;
            }
            entries.push(entry);
        }
        require(!entries.is_empty(), || "nothing is specified".into())?;
        match command {
            "definition" => self.note(&format!("{name}_def"), entries)?,
            "primrec" => self.equations.extend(entries),
            _ => {}
        }
        Ok(())
    }
}
