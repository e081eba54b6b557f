//! Derived instances. Each method is written out as Haskell, in the way that GHC 9.0 writes it.
//!
//! The text is read in the scope of `Critpair.Base`. In it, `it` is the method being defined,
//! `method` is the method of the class, and `C0`, `C1` and so on are the type's constructors.

mod comparison;
mod container;
mod wrapper;

use super::{Catalogue, Instance};
use crate::fault::Result;
use crate::modules::{Body, Declared, Methods, TypeId, ValueId};
use crate::resolve::Aliases;
use crate::syntax::generated;
use crate::types::{Constraint, Shape, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strategy {
    /// From the constructors: `Eq`, `Ord`, `Enum`, `Bounded`, and `Show`, which is not written.
    Stock,
    /// From where the last parameter occurs: `Functor`, `Foldable` and `Traversable`.
    Container,
    /// The instance of a newtype's field.
    Wrapper,
}

/// `C1 x0 x1`, for the constructor at `index` with `fields` fields named after `letter`.
fn applied(index: usize, fields: usize, letter: char) -> String {
    let fields: String = (0..fields).map(|field| format!(" {letter}{field}")).collect();
    format!("(C{index}{fields})")
}

impl Catalogue {
    /// The type of a newtype's field for these arguments, without the parameters that are left.
    fn representation(&self, types: &mut Types, data: TypeId, arguments: &[Type]) -> Option<Type> {
        let &constructor =
            self.world.constructors(data).first().filter(|_| self.world.is_newtype(data))?;
        let scheme = self.scheme(types, constructor).ok()?;
        let mut of = *self.fields(types, constructor, arguments).ok()?.first()?;
        for &parameter in scheme.variables.get(arguments.len()..)?.iter().rev() {
            let &Shape::Apply(function, argument) = types.shape(of) else { return None };
            let is_last =
                argument == parameter && types.occurrence(parameter, function).ok()?.is_none();
            of = is_last.then_some(function)?;
        }
        Some(of)
    }

    fn strategy(&self, types: &mut Types, instance: &Instance, data: TypeId) -> Result<Strategy> {
        let (class, declaration) =
            (&self.world.types[instance.class], &self.world.instances[instance.declaration]);
        let place = declaration.class.place;
        let named = match &declaration.methods {
            Methods::Derived(Some(strategy)) => &*strategy.text,
            _ => "",
        };
        let standard = if self.world.in_library(class.place) { &*class.name } else { "" };
        let extensions = &self.world.units[place.file].extensions;
        let arguments = types.spine(instance.head).1;
        let coerced = extensions.newtype_deriving
            && !extensions.derive_any_class
            && self.representation(types, data, &arguments).is_some();
        match (named, standard, self.world.is_newtype(data)) {
            ("", "Eq" | "Ord" | "Bounded", true) => Some(Strategy::Wrapper),
            ("stock", "Eq" | "Ord" | "Bounded", true)
            | ("" | "stock", "Eq" | "Ord" | "Bounded" | "Enum", false)
            | ("" | "stock", "Show", _) => Some(Strategy::Stock),
            ("", "Functor" | "Foldable", true) if coerced => Some(Strategy::Wrapper),
            ("" | "stock", "Functor" | "Foldable" | "Traversable", _) => Some(Strategy::Container),
            ("", _, true) if !extensions.derive_any_class => Some(Strategy::Wrapper),
            ("newtype", _, true) => Some(Strategy::Wrapper),
            _ => None,
        }
        .ok_or_else(|| place.unsupported(format!("deriving `{}` in this way", class.name)))
    }

    /// What a `deriving` clause needs for these arguments of its type.
    pub(super) fn derived_context(
        &self,
        types: &mut Types,
        instance: &Instance,
        data: TypeId,
        arguments: &[Type],
    ) -> Result<Vec<Constraint>> {
        let (strategy, mut needed) = (self.strategy(types, instance, data)?, Vec::new());
        let (class, place) =
            (instance.class, self.world.instances[instance.declaration].class.place);
        if strategy == Strategy::Wrapper {
            let refusal = || {
                place.unsupported(format!(
                    "deriving `{}` for this field",
                    self.world.types[class].name
                ))
            };
            return Ok(vec![Constraint {
                class,
                of: self.representation(types, data, arguments).ok_or_else(refusal)?,
            }]);
        }
        for &constructor in self.world.constructors(data) {
            if strategy == Strategy::Container {
                for field in self.elements(types, constructor, arguments, place)? {
                    field.containers(&mut needed);
                }
            } else {
                needed.extend(self.fields(types, constructor, arguments)?);
            }
        }
        Ok(needed.into_iter().map(|of| Constraint { class, of }).collect())
    }

    /// The equations of a derived method, and what their names stand for. There are none if the
    /// default is taken.
    pub(super) fn derive(
        &self,
        types: &mut Types,
        instance: &Instance,
        method: ValueId,
    ) -> Result<Option<(Declared, Aliases)>> {
        let place = self.world.instances[instance.declaration].class.place;
        let (class, name) =
            (&*self.world.types[instance.class].name, &self.world.values[method].name);
        let refusal = || place.unsupported(format!("the derived `{name}` of `{class}`"));
        let (data, _) = types.data(instance.head).ok_or_else(refusal)?;
        let constructors = self.world.constructors(data);
        let arities: Vec<_> = constructors.iter().map(|&c| self.world.fields(c).len()).collect();
        let is_enumeration = !arities.is_empty() && arities.iter().all(|&arity| arity == 0);
        let text = match (self.strategy(types, instance, data)?, class) {
            (Strategy::Stock, "Eq") => comparison::equality(name, &arities),
            (Strategy::Stock, "Ord") => comparison::order(name, &arities),
            (Strategy::Stock, "Enum") if is_enumeration => {
                comparison::enumeration(name, arities.len())
            }
            (Strategy::Stock, "Bounded") if is_enumeration || arities.len() == 1 => {
                Some(comparison::bound(name, &arities))
            }
            (Strategy::Stock, _) => return Err(refusal()),
            (Strategy::Container, _) => {
                let mut fields = Vec::new();
                for &constructor in constructors {
                    fields.push(self.elements(types, constructor, &[], place)?);
                }
                container::method(class, name, &fields).ok_or_else(refusal)?
            }
            (Strategy::Wrapper, _) => {
                let scheme = self.scheme(types, method)?;
                Some(wrapper::method(types, &scheme).ok_or_else(refusal)?)
            }
        };
        let Some(text) = text else { return Ok(None) };
        let body = Body::Equations(generated(&text, place)?);
        let aliases = constructors.iter().enumerate().map(|(at, &c)| (format!("C{at}").into(), c));
        let aliases = aliases.chain([("method".into(), method)]).collect();
        Ok(Some((Declared { name: name.clone(), place, signature: None, body }, aliases)))
    }
}
