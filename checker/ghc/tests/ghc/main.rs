//! The oracle against the installed GHC. Starting that takes a second, so each test asks much.

mod agreement;
mod failures;
#[path = "../../../../tests/prerequisites.rs"]
mod prerequisites;
mod terms;
mod types;

use std::time::Duration;

use critpair_ghc::Ghc;
use critpair_oracle::{
    Declaration, Failure, Function, Head, Name, Oracle, Plan, Shape, Sort, SortId, Type, Variant,
};
use tempfile::TempDir;

const LIMIT: Duration = Duration::from_secs(300);

/// A new folder with these files.
fn written(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// Writes files to a new folder, and loads the first.
fn load(files: &[(&str, &str)]) -> (TempDir, Result<Ghc, Failure>) {
    let folder = written(files);
    let ghc = Ghc::start(Some(&folder.path().join(files[0].0)), LIMIT);
    (folder, ghc)
}

fn head(of: &Type) -> &Name {
    let Head::Named(name) = &of.head else { panic!("{of:?} is a variable") };
    name
}

/// Adds an expression whose type has no variables to a plan.
fn function(ghc: &mut Ghc, plan: &mut Plan, expression: &str) -> usize {
    let of = ghc.signature(expression).unwrap().of;
    let of = sort(ghc, plan, &of);
    plan.functions.push(Function { expression: expression.into(), of });
    plan.functions.len() - 1
}

/// Adds a type and those of its parts to a plan. An abstract one gets no view.
fn sort(ghc: &mut Ghc, plan: &mut Plan, of: &Type) -> SortId {
    if let Some(known) = plan.sorts.iter().position(|sort| sort.of == *of) {
        return known;
    }
    let id = plan.sorts.len();
    plan.sorts.push(Sort { of: of.clone(), shape: Shape::Abstract(None) });
    if of.is("->") {
        let [from, to] = [0, 1].map(|index| sort(ghc, plan, &of.arguments[index]));
        plan.sorts[id].shape = Shape::Function(from, to);
        return id;
    }
    plan.sorts[id].shape = match ghc.declaration(head(of)).unwrap() {
        Declaration::Scalar(scalar) => Shape::Scalar(scalar),
        Declaration::Data { parameters, constructors, is_abstract: false, .. } => {
            let variants = constructors.into_iter().map(|constructor| {
                let fields = constructor.fields.iter().map(|(field, is_strict)| {
                    (sort(ghc, plan, &substituted(field, &parameters, &of.arguments)), *is_strict)
                });
                Variant { fields: fields.collect(), name: constructor.name }
            });
            Shape::Data(variants.collect())
        }
        _ => Shape::Abstract(None),
    };
    id
}

fn substituted(of: &Type, parameters: &[String], arguments: &[Type]) -> Type {
    if let Head::Variable(name) = &of.head {
        return arguments[parameters.iter().position(|one| one == name).unwrap()].clone();
    }
    let parts = of.arguments.iter().map(|part| substituted(part, parameters, arguments));
    Type { head: of.head.clone(), arguments: parts.collect() }
}
