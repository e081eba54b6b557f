//! What a user of the main module can get at.

use super::{Body, Entity, TypeId, ValueId, ValueKind, World};

impl World {
    /// The functions and constants that a module exports, in source order.
    pub fn exported_functions(&self, file: usize) -> Vec<ValueId> {
        let function = |entity: &Entity| match *entity {
            Entity::Value(value) => Some(value).filter(|&value| self.is_function(value)),
            Entity::Type(_) => None,
        };
        let mut functions: Vec<_> = self.units[file].exports.iter().filter_map(function).collect();
        functions.sort_by_key(|&value| {
            let value = &self.values[value];
            (value.place.file, value.place.line, &value.name)
        });
        functions
    }

    fn is_function(&self, value: ValueId) -> bool {
        let value = &self.values[value];
        match &value.kind {
            ValueKind::Binding(declared) => !matches!(declared.body, Body::Whole(_)),
            ValueKind::Selector(_) | ValueKind::Primitive(_) => true,
            ValueKind::Refused(_) => {
                !value.name.starts_with(|c: char| c.is_uppercase() || c == ':')
            }
            ValueKind::Constructor(_) | ValueKind::Method { .. } => false,
        }
    }

    /// The imports that offer a type to the main module. Without any, the module that defines it.
    pub fn providers(&self, data: TypeId) -> Vec<usize> {
        let offers = |&&file: &&usize| self.units[file].exports.contains(&Entity::Type(data));
        let imports: Vec<_> =
            self.units[self.main].imports.iter().filter(offers).copied().collect();
        if imports.is_empty() { vec![self.types[data].place.file] } else { imports }
    }

    /// Whether none of the providers of a user's type exports all its constructors.
    pub fn is_abstract(&self, data: TypeId) -> bool {
        let shows_all = |file: usize| {
            let exports = &self.units[file].exports;
            self.constructors(data).iter().all(|&value| exports.contains(&Entity::Value(value)))
        };
        !self.in_library(self.types[data].place) && !self.providers(data).into_iter().any(shows_all)
    }
}
