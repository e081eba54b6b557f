//! GHC describes a module as the built-in evaluator does. Only then do they get the same questions.

use std::fs;
use std::path::{Path, PathBuf};

use critpair_builtin::Builtin;
use critpair_ghc::Ghc;
use critpair_haskell::Module;
use critpair_oracle::{Declaration, Head, Name, Oracle, Type};

use crate::prerequisites::{has, skip};
use crate::{LIMIT, written};

const STORE: &str =
    "module Store (Store, Row (..), Size (..), Part (Left'), (+++), total, stock, parts, \
    weigh, new) where
import Stack
data Row = Row { width :: !Int, depth :: Maybe Char }
newtype Store a = Store (Stack a)
data Part = Left' | Right' Integer
class Size a where
  size :: a -> Int
instance Size Row where size = width
instance Size Bool where size _ = 1
weigh :: (Size a, Eq b) => b -> [a] -> Int
weigh _ = sum . map size
new :: Store a
new = Store none
(+++) :: Store a -> a -> Store a
Store stack +++ x = Store (add x stack)
stock :: Store item -> Stack item
stock (Store stack) = stack
total :: Either String Ordering -> ()
parts :: [Part]
(total, parts) = (const (), [Left'])
";

const STACK: &str = "module Stack (Stack, add, items, none) where
data Stack a = Stack [a]
none :: Stack a
none = Stack []
items :: Stack a -> [a]
items (Stack xs) = xs
add :: a -> Stack a -> Stack a
add x (Stack xs) = Stack (x : xs)
";

/// Writes a type without its modules, and notes the type constructors that are new.
fn show(of: &Type, parameters: &[String], met: &mut Vec<Name>) -> String {
    let head = match &of.head {
        Head::Variable(name) => {
            parameters.iter().position(|one| one == name).map_or(name.clone(), |at| at.to_string())
        }
        Head::Named(name) => {
            if !of.is("->") && !met.contains(name) {
                met.push(name.clone());
            }
            format!("{}{}", if name.module.is_empty() { "" } else { "." }, name.name)
        }
    };
    let arguments = of.arguments.iter().map(|part| format!(" {}", show(part, parameters, met)));
    format!("({head}{})", arguments.collect::<String>())
}

/// Their names may differ, so they are told by their order.
fn note_variables(of: &Type, variables: &mut Vec<String>) {
    if let Head::Variable(name) = &of.head {
        variables.push(name.clone());
    }
    of.arguments.iter().for_each(|part| note_variables(part, variables));
}

/// A line for each export, and for each type that those lead to.
fn description(oracle: &mut dyn Oracle) -> Vec<String> {
    let (mut lines, mut met) = (Vec::new(), Vec::new());
    for export in oracle.exports().unwrap() {
        let signature = oracle.signature(&export.expression).unwrap();
        let mut line = format!("{export:?} ::");
        let mut variables = Vec::new();
        note_variables(&signature.of, &mut variables);
        for constraint in signature.context {
            let of = show(&constraint.arguments[0], &variables, &mut met);
            line += &format!(" {} {of} =>", constraint.class.name);
        }
        let types = [&signature.of].into_iter().chain(&signature.instances);
        lines.push(types.fold(line, |line, of| line + " " + &show(of, &variables, &mut met)));
    }
    let mut done = 0;
    while let Some(name) = met.get(done).cloned() {
        done += 1;
        let declaration = oracle.declaration(&name).unwrap();
        let Declaration::Data { parameters, constructors, is_newtype, is_abstract } = declaration
        else {
            lines.push(format!("{} is {declaration:?}", name.name));
            continue;
        };
        let mut line = format!("{} {} {is_newtype}", name.name, parameters.len());
        for constructor in constructors {
            line += &format!(" | {}", constructor.name);
            for (of, is_strict) in &constructor.fields {
                line += &format!(" {} {is_strict}", show(of, &parameters, &mut met));
            }
        }
        lines.push(line);
        if is_abstract {
            lines.push(format!("through {:?}", oracle.interface(&name).unwrap()));
        }
    }
    lines
}

fn assert_agreement(file: &Path) {
    let module = Module::load(file, &fs::read(file).unwrap()).unwrap();
    let expected = description(&mut Builtin::new(&module));
    let found = description(&mut Ghc::start(Some(file), LIMIT).unwrap());
    assert!(!expected.is_empty(), "{}", file.display());
    for (found, expected) in found.iter().zip(&expected) {
        assert_eq!(found, expected, "{}", file.display());
    }
    assert_eq!(found.len(), expected.len(), "{}", file.display());
}

/// The Haskell files of a folder, given from the repository's root.
fn modules(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder));
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "hs")).collect()
}

#[test]
fn on_records_classes_and_a_siblings_abstract_type() {
    if has("ghc") {
        let folder = written(&[("Store.hs", STORE), ("Stack.hs", STACK)]);
        assert_agreement(&folder.path().join("Store.hs"));
    }
}

#[test]
fn on_the_examples() {
    let files = modules("examples/haskell");
    assert!(!files.is_empty());
    if has("ghc") {
        files.iter().for_each(|file| assert_agreement(file));
    }
}

#[test]
fn on_the_problem_set() {
    let files = modules("../shared/cases/strictness");
    if files.is_empty() {
        skip("../shared");
    } else if has("ghc") {
        files.iter().for_each(|file| assert_agreement(file));
    }
}
