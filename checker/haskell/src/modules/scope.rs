//! Imports, exports, and what a name refers to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entity, TypeId, TypeKind, ValueId, ValueKind, World, built_in, is_in_library};
use crate::fault::{Cause, Name, Place, Result};
use crate::syntax::{Node, qualifier, unqualified};

#[derive(Default)]
pub struct Scope {
    names: FxHashMap<Name, Vec<Entity>>,
    entities: FxHashSet<Entity>,
    unavailable: Vec<Unavailable>,
}

/// An import whose names are not known. A name that is in scope anyway cannot come from it, as
/// GHC would find that name ambiguous.
pub struct Unavailable {
    pub qualifier: Name,
    pub qualified_only: bool,
    /// The words of its import list.
    pub listed: Option<Vec<Name>>,
    pub reason: String,
}

impl Scope {
    fn add(&mut self, name: Name, entity: Entity) {
        let known = self.names.entry(name).or_default();
        if !known.contains(&entity) {
            known.push(entity);
        }
        self.entities.insert(entity);
    }

    fn find(&self, name: &str) -> impl Iterator<Item = Entity> {
        self.names.get(name).into_iter().flatten().copied()
    }
}

/// The name of an item in an import or export list, and whether it is a type or a class.
fn item_name(item: &Node) -> Option<(&Name, bool)> {
    let name = item.get("type").or(item.get("variable")).or(item.get("operator"))?;
    let is_type = item.get("namespace").map_or(name.is_constructor(), |n| &*n.text == "type");
    Some((name.name(), is_type))
}

impl World {
    fn name(&self, entity: Entity) -> &Name {
        match entity {
            Entity::Value(value) => &self.values[value].name,
            Entity::Type(id) => &self.types[id].name,
        }
    }

    /// Brings entities into the scope of a module, as `qualifier.name` and perhaps as `name`.
    pub(super) fn bring(&mut self, file: usize, entities: &[Entity], qualifier: &str, plain: bool) {
        for &entity in entities {
            let name = self.name(entity).clone();
            let scope = &mut self.units[file].scope;
            scope.add(format!("{qualifier}.{name}").into(), entity);
            if plain {
                scope.add(name, entity);
            }
        }
    }

    pub(super) fn lack(&mut self, file: usize, import: Unavailable) {
        self.units[file].scope.unavailable.push(import);
    }

    /// The members of `parent` that an item such as `T (A, b)` or `T (..)` lists.
    fn listed_members(&self, parent: Entity, item: &Node) -> Vec<Entity> {
        let Entity::Type(parent) = parent else { return Vec::new() };
        let listed = |&&member: &&ValueId| {
            item.within("children").any(|child| {
                child.kind == "all_names" || unqualified(child.name()) == &*self.values[member].name
            })
        };
        self.types[parent].members.iter().filter(listed).map(|&m| Entity::Value(m)).collect()
    }

    /// What an import declaration takes from the module `from`.
    pub(super) fn imported(&self, from: usize, import: &Node) -> Vec<Entity> {
        let exports = &self.units[from].exports;
        let Some(list) = import.get("names") else { return exports.clone() };
        let hiding = import.has("hiding");
        let mut by_name: FxHashMap<&Name, Vec<Entity>> = FxHashMap::default();
        exports
            .iter()
            .for_each(|&entity| by_name.entry(self.name(entity)).or_default().push(entity));
        let mut listed = FxHashSet::default();
        for item in list.parts() {
            let Some((name, is_type)) = item_name(item) else { continue };
            // `hiding (C)` hides a constructor of that name too.
            let both = hiding && item.parts().count() == 1;
            for &entity in by_name.get(name).into_iter().flatten() {
                if both || matches!(entity, Entity::Type(_)) == is_type {
                    listed.insert(entity);
                    listed.extend(self.listed_members(entity, item));
                }
            }
        }
        exports.iter().copied().filter(|entity| listed.contains(entity) != hiding).collect()
    }

    /// What the export list of a module stands for.
    pub(super) fn exported(&self, file: usize, list: &Node) -> Vec<Entity> {
        let scope = &self.units[file].scope;
        let mut exports = Vec::new();
        for item in list.parts() {
            if let Some(module) = item.get("module") {
                exports.extend(scope.entities.iter().filter(|&&entity| {
                    let name = self.name(entity);
                    let is_called = |name: &str| scope.find(name).any(|other| other == entity);
                    is_called(name) && is_called(&format!("{}.{name}", module.text))
                }));
            } else if let Some((name, is_type)) = item_name(item) {
                for entity in scope.find(name).filter(|e| matches!(e, Entity::Type(_)) == is_type) {
                    let members = self.listed_members(entity, item).into_iter();
                    exports.push(entity);
                    exports.extend(members.filter(|member| scope.entities.contains(member)));
                }
            }
        }
        exports.sort_unstable();
        exports.dedup();
        exports
    }

    fn unique(&self, file: usize, name: &str, place: Place, found: &[usize]) -> Result<usize> {
        if let [only] = found {
            return Ok(*only);
        } else if !found.is_empty() {
            return Err(place.invalid(format!("`{name}` is ambiguous")));
        }
        let (plain, qualifier) = (unqualified(name), qualifier(name));
        let could_give = |import: &&Unavailable| {
            (*import.qualifier == *qualifier || qualifier.is_empty() && !import.qualified_only)
                && import
                    .listed
                    .iter()
                    .all(|words| words.iter().any(|w| &**w == plain || &**w == ".."))
        };
        let candidates = self.units[file].scope.unavailable.iter().filter(could_give);
        // An import that lists the name is likelier than one of everything, or of all of a type's.
        let doubt = |import: &&Unavailable| match &import.listed {
            Some(words) if words.iter().any(|word| &**word == plain) => 0,
            None => 1,
            Some(_) => 2,
        };
        if let Some(import) = candidates.min_by_key(doubt) {
            return Err(place.fault(format!("`{name}` may come from {}", import.reason)));
        }
        // Another qualifier may be that of a module which only GHC has in full.
        let is_own = qualifier.is_empty() || *qualifier == *self.units[file].name;
        let fault = place.fault(format!("`{name}` is not in scope, or not in critpair's library"));
        Err(if is_own { fault.because(Cause::Mistake) } else { fault })
    }

    /// What a name can refer to. As in GHCi, an expression on its own needs no import for a name
    /// that is qualified by its module.
    fn meanings(&self, file: usize, name: &str, place: Place) -> Vec<Entity> {
        let mut found: Vec<_> = self.units[file].scope.find(name).collect();
        if found.is_empty() && place.file == Place::EXPRESSION {
            let modules = self.units.iter().filter(|unit| *unit.name == *qualifier(name));
            let modules = modules.filter(|unit| !unit.library || is_in_library(&unit.name));
            let exports =
                modules.min_by_key(|unit| unit.library).into_iter().flat_map(|u| &u.exports);
            found.extend(exports.filter(|&&entity| **self.name(entity) == *unqualified(name)));
        }
        found
    }

    /// For each value in a module's scope, the shortest name that means nothing else.
    pub fn shortest_names(&self, file: usize) -> FxHashMap<ValueId, &Name> {
        let mut shortest: FxHashMap<ValueId, &Name> = FxHashMap::default();
        for (name, entities) in &self.units[file].scope.names {
            if let [Entity::Value(value)] = entities[..] {
                let best = shortest.entry(value).or_insert(name);
                *best = std::cmp::min_by_key(*best, name, |name| (name.len(), *name));
            }
        }
        shortest
    }

    /// The value that a name at `place` refers to in the module `file`.
    pub fn value(&self, file: usize, name: &str, place: Place) -> Result<ValueId> {
        if name == ":" {
            return Ok(built_in::CONS);
        }
        let value = |entity| if let Entity::Value(value) = entity { Some(value) } else { None };
        let found: Vec<_> =
            self.meanings(file, name, place).into_iter().filter_map(value).collect();
        for &value in &found {
            if let ValueKind::Refused(fault) = &self.values[value].kind {
                return Err(self.blame(fault.clone(), place));
            }
        }
        self.unique(file, name, place, &found)
    }

    /// The type or class that a name at `place` refers to in the module `file`.
    pub fn type_named(&self, file: usize, name: &str, place: Place) -> Result<TypeId> {
        let id = |entity| if let Entity::Type(id) = entity { Some(id) } else { None };
        let found: Vec<_> = self.meanings(file, name, place).into_iter().filter_map(id).collect();
        let id = self.unique(file, name, place, &found)?;
        match &self.types[id].kind {
            TypeKind::Refused(fault) => Err(self.blame(fault.clone(), place)),
            _ => Ok(id),
        }
    }

    /// Whether a value is in scope under any name.
    pub fn is_visible(&self, file: usize, value: ValueId) -> bool {
        self.units[file].scope.entities.contains(&Entity::Value(value))
    }

    /// The value of the library that syntax at `place` stands for.
    pub fn known(&self, name: &str, place: Place) -> Result<ValueId> {
        self.value(self.base, name, place)
    }
}
