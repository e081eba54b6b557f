//! What a type constructor is, apart from whether it is abstract.

use std::collections::HashSet;

use critpair_oracle::{Constructor, Declaration, Failure, Head, Name, Scalar, Type};

use crate::names::{Global, tuple_size};
use crate::tree::Tree;
use crate::types::{Reader, Unread, Variables, bound, key, spine};

/// A list or a tuple.
pub fn syntax(name: &Name) -> Declaration {
    let size = tuple_size(name);
    let parameters = parameters(size.unwrap_or(1));
    let mut fields: Vec<_> = parameters.iter().map(|name| (variable(name), false)).collect();
    let constructors = if size.is_some() {
        vec![Constructor { name: name.name.clone(), fields }]
    } else {
        fields.push((Type::built_in("[]", [variable(&parameters[0])]), false));
        let nil = Constructor { name: "[]".into(), fields: Vec::new() };
        vec![nil, Constructor { name: ":".into(), fields }]
    };
    Declaration::Data { parameters, constructors, is_newtype: false, is_abstract: false }
}

pub fn scalar(global: &Global) -> Option<Scalar> {
    if global.is_home() || !global.module.starts_with("GHC.") {
        return None;
    }
    Some(match global.name.as_str() {
        "Char" => Scalar::Char,
        "Double" | "Float" => Scalar::Floating,
        "Int" | "Int64" | "Integer" => Scalar::Whole(i64::MIN, i64::MAX),
        "Word" | "Word64" | "Natural" => Scalar::Whole(0, i64::MAX),
        "Int8" => Scalar::Whole(i8::MIN.into(), i8::MAX.into()),
        "Int16" => Scalar::Whole(i16::MIN.into(), i16::MAX.into()),
        "Int32" => Scalar::Whole(i32::MIN.into(), i32::MAX.into()),
        "Word8" => Scalar::Whole(0, u8::MAX.into()),
        "Word16" => Scalar::Whole(0, u16::MAX.into()),
        "Word32" => Scalar::Whole(0, u32::MAX.into()),
        _ => return None,
    })
}

impl Reader<'_> {
    /// A type that is neither syntax nor a scalar.
    pub fn declaration(&mut self, global: &Global) -> Result<Declaration, Failure> {
        let info = self.session.info(global.tree("type"))?;
        let ("TyConI", [declaration]) = info.node() else { return Ok(Declaration::Opaque) };
        let (binders, variants, is_newtype) = match declaration.node() {
            ("DataD", [_, _, binders, _, variants, _]) => (binders, variants.items(), false),
            ("NewtypeD", [_, _, binders, _, variant, _]) => {
                (binders, std::slice::from_ref(variant), true)
            }
            _ => return Ok(Declaration::Opaque),
        };
        let binders: Vec<_> = binders.items().iter().map(bound).collect();
        let variants = variants.iter().map(|variant| Variant::read(variant, &binders));
        let Some(variants) = variants.collect::<Option<Vec<_>>>() else {
            return Ok(Declaration::Opaque);
        };
        let arity = variants.first().map_or(binders.len(), |variant| variant.parameters.len());
        let parameters = parameters(arity);
        let names: Vec<_> = variants.iter().map(|one| one.name.tree("constructor")).collect();
        let strictness = self.session.reflect("strictness", &names)?;

        let mut constructors = Vec::new();
        for (variant, strictness) in variants.into_iter().zip(strictness) {
            let keys = variant.parameters.iter().map(|name| key(name));
            let mut variables: Variables =
                keys.zip(parameters.iter().map(|name| variable(name))).collect();
            let mut fields = Vec::new();
            for (index, field) in variant.fields.iter().enumerate() {
                let decided = strictness.items().get(index).map(|decided| decided.node().0);
                match (self.read(field, &mut variables), decided) {
                    (Ok(of), Some(decided)) => {
                        fields.push((of, is_newtype || decided != "DecidedLazy"))
                    }
                    (Err(Unread::Failed(failure)), _) => return Err(failure),
                    _ => return Ok(Declaration::Opaque),
                }
            }
            // Any further variable is existential.
            if variables.len() != arity {
                return Ok(Declaration::Opaque);
            }
            constructors.push(Constructor { name: variant.name.name, fields });
        }
        Ok(Declaration::Data { parameters, constructors, is_newtype, is_abstract: false })
    }
}

/// A constructor as Template Haskell has it.
struct Variant<'a> {
    name: Global,
    /// The variables that stand for the arguments of the type.
    parameters: Vec<&'a Tree>,
    fields: Vec<&'a Tree>,
}

impl<'a> Variant<'a> {
    /// None if it has a context, or builds the type only at some arguments.
    fn read(tree: &'a Tree, binders: &[&'a Tree]) -> Option<Self> {
        let (name, fields, parameters) = match tree.node() {
            ("NormalC" | "RecC", [name, fields]) => {
                (name, fields.items().iter().collect(), binders.to_vec())
            }
            ("InfixC", [left, name, right]) => (name, vec![left, right], binders.to_vec()),
            ("ForallC", [_, context, inner]) if context.items().is_empty() => {
                return Self::read(inner, binders);
            }
            ("GadtC" | "RecGadtC", [names, fields, result]) => {
                let parameters = spine(result).1.into_iter().map(|argument| {
                    let (head, arguments) = spine(argument);
                    let ("VarT", [name]) = head.node() else { return None };
                    arguments.is_empty().then_some(name)
                });
                let parameters: Vec<_> = parameters.collect::<Option<_>>()?;
                let distinct: HashSet<_> = parameters.iter().map(|name| key(name)).collect();
                if distinct.len() < parameters.len() {
                    return None;
                }
                (names.items().first()?, fields.items().iter().collect(), parameters)
            }
            _ => return None,
        };
        let fields = fields.into_iter().map(|field: &Tree| field.items().last());
        Some(Self { name: Global::read(name)?, parameters, fields: fields.collect::<Option<_>>()? })
    }
}

fn parameters(count: usize) -> Vec<String> {
    (0..count).map(|index| format!("a{index}")).collect()
}

fn variable(name: &str) -> Type {
    Type { head: Head::Variable(name.to_owned()), arguments: Vec::new() }
}
