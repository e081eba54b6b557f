//! Loads a module and makes a plan from what the oracle says of it.

use std::path::Path;
use std::time::Duration;

use critpair_builtin::Builtin;
use critpair_haskell::Module;
use critpair_oracle::{
    Declaration, Evaluator, Function, Head, Name, Oracle, Plan, Shape, Sort, SortId, Type, Variant,
};

#[track_caller]
pub fn load(text: &str) -> Module {
    Module::load(Path::new("M.hs"), text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// A plan for all exports, with type variables at `Int`. An export named `view` is one.
pub fn plan(oracle: &mut Builtin) -> Plan {
    let mut plan = Plan::default();
    for export in oracle.exports().unwrap() {
        let general = oracle.signature(&export.expression).unwrap().of;
        let of = sort(oracle, &mut plan, substituted(&general, &|_| Type::built_in("Int", [])));
        plan.functions.push(Function { expression: export.expression, of });
    }
    if let Some(view) = plan.functions.iter().position(|function| function.expression == "view")
        && let Shape::Function(from, to) = plan.sorts[plan.functions[view].of].shape
    {
        plan.sorts[from].shape = Shape::Abstract(Some((view, to)));
    }
    plan
}

/// Runs `test` on the plan for a module.
pub fn with_evaluator(text: &str, test: impl FnOnce(&Plan, &mut dyn Evaluator)) {
    let module = load(text);
    let mut oracle = Builtin::new(&module);
    // A search ends when its work is done, so no result depends on the speed of the machine.
    oracle.set_patience(Duration::MAX);
    let plan = plan(&mut oracle);
    test(&plan, &mut *oracle.prepare(&plan).unwrap());
}

fn substituted(of: &Type, variable: &impl Fn(&String) -> Type) -> Type {
    match &of.head {
        Head::Variable(name) => variable(name),
        Head::Named(_) => Type {
            head: of.head.clone(),
            arguments: of.arguments.iter().map(|of| substituted(of, variable)).collect(),
        },
    }
}

fn sort(oracle: &mut Builtin, plan: &mut Plan, of: Type) -> SortId {
    if let Some(known) = plan.sorts.iter().position(|sort| sort.of == of) {
        return known;
    }
    let id = plan.sorts.len();
    plan.sorts.push(Sort { of: of.clone(), shape: Shape::Abstract(None) });
    plan.sorts[id].shape = shape(oracle, plan, &of);
    id
}

fn shape(oracle: &mut Builtin, plan: &mut Plan, of: &Type) -> Shape {
    if of.is("->") {
        let [from, to] = [0, 1].map(|at| sort(oracle, plan, of.arguments[at].clone()));
        return Shape::Function(from, to);
    }
    let Head::Named(name) = &of.head else { panic!("a variable is left in {of:?}") };
    match oracle.declaration(name).unwrap() {
        Declaration::Scalar(scalar) => Shape::Scalar(scalar),
        Declaration::Data { parameters, constructors, is_abstract: false, .. } => {
            let argument = |name: &String| {
                of.arguments[parameters.iter().position(|other| other == name).unwrap()].clone()
            };
            let variants = constructors.into_iter().map(|constructor| {
                let fields = constructor.fields.iter().map(|(field, is_strict)| {
                    (sort(oracle, plan, substituted(field, &argument)), *is_strict)
                });
                Variant { fields: fields.collect(), name: constructor.name }
            });
            Shape::Data(variants.collect())
        }
        _ => Shape::Abstract(None),
    }
}

/// The sort of a type, which is written in prefix order without parentheses: `-> [] Int Bool`.
#[track_caller]
pub fn sort_of(plan: &Plan, text: &str) -> SortId {
    plan.sorts.iter().position(|sort| prefix(&sort.of) == text).unwrap()
}

/// A type in the notation of [`sort_of`].
pub fn prefix(of: &Type) -> String {
    let (Head::Variable(head) | Head::Named(Name { name: head, .. })) = &of.head;
    of.arguments.iter().fold(head.clone(), |text, argument| text + " " + &prefix(argument))
}
