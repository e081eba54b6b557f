//! What a module and its imports declare. Bodies and types are still syntax here.

pub mod built_in;
mod declare;
mod exports;
mod group;
mod load;
mod refuse;
mod scope;

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

pub use declare::parameter;
pub use group::{Body, Declared, Fixity, Group, Side, head};
pub use load::{is_in_library, load, text};
use scope::Scope;

use crate::fault::{Fault, Name, Place, Result};
use crate::syntax::{Extensions, Node, RuleText};

/// An index of [`World::values`].
pub type ValueId = usize;
/// An index of [`World::types`].
pub type TypeId = usize;

/// All modules that were loaded.
#[derive(Default)]
pub struct World {
    /// Indexed by the `file` of a [`Place`].
    pub units: Vec<Unit>,
    pub values: Vec<Value>,
    pub types: Vec<TypeDeclaration>,
    pub instances: Vec<InstanceDeclaration>,
    pub refused_instances: Vec<RefusedInstance>,
    /// Whether a module of the user's could not be read, so that instances may be unknown.
    pub incomplete: bool,
    /// Whether an import of the user's was not found.
    pub lacks_import: bool,
    /// The user's modules, each after those that it imports.
    pub order: Vec<usize>,
    /// The module whose rules are checked.
    pub main: usize,
    /// The library module with the names that syntax stands for.
    pub base: usize,
}

/// One module.
#[derive(Default)]
pub struct Unit {
    pub name: Name,
    pub path: PathBuf,
    /// Its source, unless it is the library's.
    pub text: String,
    pub library: bool,
    pub extensions: Extensions,
    pub rules: Vec<RuleText>,
    /// Its `default` declaration.
    pub defaults: Option<Place>,
    /// The words of each declaration that was refused.
    pub refused_words: Vec<(FxHashSet<Name>, Fault)>,
    pub warnings: Vec<Fault>,
    fixities: FxHashMap<Name, Fixity>,
    /// The names in fixity declarations that were refused.
    unknown_fixities: FxHashMap<Name, Fault>,
    scope: Scope,
    exports: Vec<Entity>,
    /// The modules that it imports.
    imports: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Entity {
    Value(ValueId),
    Type(TypeId),
}

pub struct Value {
    pub name: Name,
    pub place: Place,
    pub kind: ValueKind,
}

pub enum ValueKind {
    /// In a [`Body::Part`], the index is a [`ValueId`].
    Binding(Declared),
    Constructor(Constructor),
    /// A field of this type.
    Selector(TypeId),
    Method {
        class: TypeId,
        signature: Node,
        default: Option<Declared>,
    },
    /// A built-in value with this signature.
    Primitive(Node),
    Refused(Fault),
}

pub struct Constructor {
    pub data: TypeId,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: Option<Name>,
    pub strict: bool,
    pub of: Node,
}

/// A type or a class.
pub struct TypeDeclaration {
    pub name: Name,
    pub place: Place,
    pub parameters: Vec<Name>,
    /// Its constructors and then its fields, or its methods.
    pub members: Vec<ValueId>,
    pub kind: TypeKind,
}

pub enum TypeKind {
    Data { constructors: usize, newtype: bool },
    Synonym(Node),
    Class,
    Refused(Fault),
}

pub struct InstanceDeclaration {
    pub class: Node,
    pub context: Option<Node>,
    pub head: InstanceHead,
    pub methods: Methods,
    /// Whether a pragma lets it overlap others.
    pub overlaps: bool,
}

pub enum InstanceHead {
    Written(Node),
    /// The type that a `deriving` clause belongs to.
    Of(TypeId),
}

pub enum Methods {
    Written(Vec<Declared>),
    /// With the strategy, if one is named.
    Derived(Option<Node>),
}

/// An instance of which only the words are known.
pub struct RefusedInstance {
    pub words: FxHashSet<Name>,
    pub overlaps: bool,
    pub fault: Fault,
}

impl World {
    pub fn in_library(&self, place: Place) -> bool {
        self.units.get(place.file).is_some_and(|unit| unit.library)
    }

    /// A fault in the library is reported where the user's code leads to it.
    pub fn blame(&self, fault: Fault, user: Place) -> Fault {
        if self.in_library(fault.place) { Fault { place: user, ..fault } } else { fault }
    }

    pub fn constructor(&self, value: ValueId) -> Option<&Constructor> {
        match &self.values[value].kind {
            ValueKind::Constructor(constructor) => Some(constructor),
            _ => None,
        }
    }

    pub fn constructors(&self, data: TypeId) -> &[ValueId] {
        match self.types[data].kind {
            TypeKind::Data { constructors, .. } => &self.types[data].members[..constructors],
            _ => &[],
        }
    }

    /// The fields of a constructor.
    pub fn fields(&self, value: ValueId) -> &[Field] {
        self.constructor(value).map_or(&[], |constructor| &constructor.fields)
    }

    pub fn is_newtype(&self, data: TypeId) -> bool {
        matches!(self.types[data].kind, TypeKind::Data { newtype: true, .. })
    }

    pub fn fixity(&self, value: ValueId) -> Result<Fixity> {
        let Value { name, place, .. } = &self.values[value];
        let unit = &self.units[place.file];
        match unit.unknown_fixities.get(name) {
            Some(fault) => Err(fault.clone()),
            None => Ok(unit.fixities.get(name).copied().unwrap_or(Fixity::DEFAULT)),
        }
    }
}
