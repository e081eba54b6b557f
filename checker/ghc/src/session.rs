//! The questions that we put to one GHC process, and what it keeps of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use critpair_oracle::Failure;

use crate::names::Global;
use crate::prompt::{Printed, Prompt, Silence, haskell_string};
use crate::tree::Tree;

const OWN: [(&str, &str); 3] = [
    ("Wire.hs", include_str!("../haskell/CritpairGhc/Wire.hs")),
    ("Evaluate.hs", include_str!("../haskell/CritpairGhc/Evaluate.hs")),
    ("Reflect.hs", include_str!("../haskell/CritpairGhc/Reflect.hs")),
];

pub struct Session {
    /// None once GHC has stopped, or was stopped.
    prompt: Option<Prompt>,
    pub deadline: Instant,
    pub file: Option<PathBuf>,
    /// The name of the user's module.
    pub module: Option<String>,
    /// What it imports, and the Prelude.
    pub imports: Vec<String>,
    /// The variable that stands for each expression.
    bound: HashMap<String, Tree>,
    /// The qualifier under which the exports of each module are in scope.
    qualifiers: HashMap<String, String>,
    reified: HashMap<String, Tree>,
}

impl Session {
    pub fn start(file: Option<&Path>, deadline: Instant) -> Result<Self, Failure> {
        let mut prompt = Prompt::start(file, &OWN, deadline)?;
        let scope = if file.is_some() { ":show imports" } else { ":module" };
        let printed = prompt.ask(&format!(":seti -XNoExtendedDefaultRules\n{scope}"), deadline)?;
        let module = printed.lines.iter().find_map(|line| line.strip_prefix(":module +*"));
        let module = module.and_then(|rest| rest.split(' ').next()).map(str::to_owned);
        if file.is_some() && module.as_ref().is_none_or(|name| name.starts_with("CritpairGhc.")) {
            return Err(Failure::Unable("GHC does not interpret the module".into()));
        }
        let mut imports: Vec<_> = module.iter().flat_map(|name| prompt.imports(name)).collect();
        imports.push("Prelude".into());
        let (bound, qualifiers, reified) = Default::default();
        let (prompt, file) = (Some(prompt), file.map(Path::to_owned));
        Ok(Self { prompt, deadline, file, module, imports, bound, qualifiers, reified })
    }

    pub fn is_running(&self) -> bool {
        self.prompt.is_some()
    }

    pub fn stop(&mut self) {
        self.prompt = None;
    }

    /// Comes before each question. It starts another process if need be.
    pub fn wake(&mut self) -> Result<(), Failure> {
        if Instant::now() >= self.deadline {
            return Err(Silence::Late.into());
        }
        if !self.is_running() {
            *self = Self::start(self.file.as_deref(), self.deadline)?;
        }
        Ok(())
    }

    /// Does something at the prompt. If GHC does not finish it, the process is ended.
    fn at_prompt(
        &mut self,
        action: impl FnOnce(&mut Prompt) -> Result<Printed, Silence>,
    ) -> Result<Printed, Silence> {
        let prompt = self.prompt.as_mut().ok_or(Silence::Ended(Printed::default()))?;
        action(prompt).inspect_err(|_| self.prompt = None)
    }

    pub fn ask(&mut self, text: &str) -> Result<Printed, Failure> {
        let deadline = self.deadline;
        Ok(self.at_prompt(|prompt| prompt.ask(text, deadline))?)
    }

    /// Sends one line, to which the loop of `Evaluate.hs` has to answer by this time.
    pub fn exchange(&mut self, line: &str, by: Instant) -> Result<Vec<Tree>, Silence> {
        let printed = self.at_prompt(|prompt| {
            prompt.send(line);
            prompt.receive(by, true)
        })?;
        Ok(Tree::parse(&printed.answer.unwrap_or_default()))
    }

    /// Starts the loop of `Evaluate.hs`.
    pub fn enter_loop(&mut self, plan: &[Tree]) -> Result<(), Failure> {
        // Nothing may follow the statement, as the loop would read it. So the statement is bound
        // first, which shows whether it compiles.
        let bind = format!("let critpair'serve = {}", splice("serve", plan));
        let printed = self.ask(&with_splices(&bind))?;
        if !printed.lines.is_empty() {
            return Err(Failure::Unable(printed.complaint("GHC rejects the test")));
        }
        self.exchange("_ <- critpair'serve", self.deadline)?;
        Ok(())
    }

    /// Puts a request to `Reflect.hs`.
    pub fn request(&mut self, kind: &str, items: &[Tree]) -> Result<Printed, Failure> {
        self.ask(&with_splices(&format!("_ <- {}", splice(kind, items))))
    }

    /// Puts a request that always has an answer.
    pub fn reflect(&mut self, kind: &str, items: &[Tree]) -> Result<Vec<Tree>, Failure> {
        let printed = self.request(kind, items)?;
        match &printed.answer {
            Some(answer) => Ok(Tree::parse(answer)),
            None => Err(Failure::Unable(printed.complaint("GHC gives no answer"))),
        }
    }

    /// Template Haskell's `Info` for each name.
    pub fn reify(&mut self, names: &[Tree]) -> Result<Vec<Tree>, Failure> {
        let is_new = |name: &&Tree| !self.reified.contains_key(&name.to_string());
        let new: Vec<_> = names.iter().filter(is_new).cloned().collect();
        if !new.is_empty() {
            let infos = self.reflect("reify", &new)?;
            self.reified.extend(new.iter().map(Tree::to_string).zip(infos));
        }
        let info = |name: &Tree| self.reified.get(&name.to_string()).cloned();
        Ok(names.iter().map(|name| info(name).unwrap_or(Tree::List(Vec::new()))).collect())
    }

    pub fn info(&mut self, name: Tree) -> Result<Tree, Failure> {
        Ok(self.reify(&[name])?.remove(0))
    }

    /// What each text names among the `values` or the `types`, if it names just one thing.
    pub fn look_up(
        &mut self,
        among: &str,
        texts: &[String],
    ) -> Result<Vec<Option<Global>>, Failure> {
        let texts: Vec<_> = texts.iter().map(Tree::word).collect();
        Ok(self.reflect(among, &texts)?.iter().map(Global::read).collect())
    }

    /// A variable whose value is that of the user's expression, at its most general type.
    pub fn bind(&mut self, expression: &str) -> Result<Tree, Failure> {
        if let Some(variable) = self.bound.get(expression) {
            return Ok(variable.clone());
        }
        // A second line would be a command to GHCi.
        if expression.contains(|one: char| one.is_control() && one != '\t') {
            return Err(Failure::Invalid("an expression has to be on one line".into()));
        }
        // `:type` takes one expression and nothing else. The comment keeps it from reading a flag.
        let printed = self.ask(&format!(":type {{--}} {expression}"))?;
        if !printed.lines.first().is_some_and(|line| line.starts_with("{--}")) {
            return Err(Failure::Invalid(
                printed.complaint(&format!("GHC rejects `{expression}`")),
            ));
        }
        let variable = format!("critpair'{}", self.bound.len());
        let printed = self.ask(&format!("let {variable} = {expression}"))?;
        if !printed.lines.is_empty() {
            return Err(Failure::Unable(printed.complaint("GHC cannot give it a name")));
        }
        self.bound.insert(expression.to_owned(), Tree::word(&variable));
        Ok(Tree::Word(variable))
    }

    /// A qualifier under which just the exports of a module are in scope. If there is no such
    /// module, nothing is.
    pub fn qualifier(&mut self, module: &str) -> Result<String, Failure> {
        if let Some(qualifier) = self.qualifiers.get(module) {
            return Ok(qualifier.clone());
        }
        let qualifier = format!("Critpair'{}", self.qualifiers.len());
        self.ask(&format!("import qualified {module} as {qualifier}"))?;
        self.qualifiers.insert(module.to_owned(), qualifier.clone());
        Ok(qualifier)
    }

    /// The names that are in scope and start with a prefix, without it.
    pub fn names(&mut self, prefix: &str) -> Result<Vec<String>, Failure> {
        let printed = self.ask(&format!(":complete repl {}", haskell_string(prefix)))?;
        let names = printed.lines.iter().filter_map(|line| {
            let literal = line.strip_prefix('"')?.strip_suffix('"')?;
            Some(unescaped(literal)?.strip_prefix(prefix)?.to_owned())
        });
        Ok(names.collect())
    }
}

fn splice(kind: &str, items: &[Tree]) -> String {
    let request = items.iter().fold(kind.to_owned(), |text, item| text + " " + &item.to_string());
    format!("$(CritpairGhc.Reflect.answer {})", haskell_string(&request))
}

/// Splices are on for our statement alone, since they change how the user's text is read.
fn with_splices(statement: &str) -> String {
    format!(
        ":seti -XTemplateHaskell\n{statement}\n:seti -XNoTemplateHaskell -XNoTemplateHaskellQuotes"
    )
}

/// Undoes what `show` does to a name.
fn unescaped(mut literal: &str) -> Option<String> {
    let mut text = String::new();
    while let Some((before, escape)) = literal.split_once('\\') {
        text.push_str(before);
        literal = escape.trim_start_matches(|one: char| one.is_ascii_digit());
        if let Ok(code) = escape[..escape.len() - literal.len()].parse() {
            text.push(char::from_u32(code)?);
        } else if let Some(rest) = escape.strip_prefix('&') {
            literal = rest;
        } else {
            literal = escape.strip_prefix('\\')?;
            text.push('\\');
        }
    }
    Some(text + literal)
}
