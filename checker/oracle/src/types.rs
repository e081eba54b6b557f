//! Haskell's types, without synonyms.

/// A type constructor or a class.
///
/// Syntax has the empty module: `->`, `[]`, `()`, `(,)`, `(,,)` and so on. So do `Int`, `Bool` and
/// `Maybe`, which the test has to name. Other modules are whatever the oracle calls them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name {
    /// Where it is defined.
    pub module: String,
    /// Without a qualifier or parentheses around an operator.
    pub name: String,
}

/// The head of a [`Type`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    /// A type variable.
    Variable(String),
    /// A type constructor.
    Named(Name),
}

/// A head with its arguments, which may be fewer than it takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    /// The head.
    pub head: Head,
    /// The arguments.
    pub arguments: Vec<Type>,
}

/// A class with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    /// The class.
    pub class: Name,
    /// Its arguments.
    pub arguments: Vec<Type>,
}

/// A type of rank 1. All its variables are quantified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The constraints, without implicit parameters such as `HasCallStack`.
    pub context: Vec<Constraint>,
    /// The type.
    pub of: Type,
    /// Types that have an instance of a class in the context that the user wrote, in source order.
    /// They may have variables.
    pub instances: Vec<Type>,
}

/// What a type constructor is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// A type of literals.
    Scalar(Scalar),
    /// An algebraic type.
    Data {
        /// The variables in its fields.
        parameters: Vec<String>,
        /// In the order of their declaration.
        constructors: Vec<Constructor>,
        /// Whether it is a `newtype`. Its field then counts as strict.
        is_newtype: bool,
        /// Whether the module defines it and does not export all its constructors, or imports it
        /// from modules none of which does.
        is_abstract: bool,
    },
    /// One whose constructors cannot be used, as they are primitive, unboxed, existential or
    /// polymorphic. It is abstract.
    Opaque,
}

/// A constructor of an algebraic type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constructor {
    /// Without a qualifier or parentheses around an operator: `Just`, `:`, `[]`, `(,)`.
    pub name: String,
    /// The type of each field, and whether that is strict.
    pub fields: Vec<(Type, bool)>,
}

/// A type whose values are written as one `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// Whole numbers. Those between these bounds are used.
    Whole(i64, i64),
    /// Code points.
    Char,
    /// `Double` and `Float`, as the bits of a `Double`.
    Floating,
}

impl Name {
    /// One with the empty module.
    pub fn built_in(name: &str) -> Self {
        Self { module: String::new(), name: name.into() }
    }
}

impl Type {
    /// A type constructor with the empty module, applied to arguments.
    pub fn built_in(name: &str, arguments: impl IntoIterator<Item = Type>) -> Self {
        Self { head: Head::Named(Name::built_in(name)), arguments: arguments.into_iter().collect() }
    }

    /// Whether the head is this type constructor with the empty module.
    pub fn is(&self, built_in: &str) -> bool {
        matches!(&self.head, Head::Named(Name { module, name }) if module.is_empty() && name == built_in)
    }
}
