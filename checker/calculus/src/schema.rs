//! Patterns, right sides and side conditions.
//!
//! Binding is as on paper. A binder's variable is a metavariable, and every other metavariable may
//! mention whatever is in scope, also the variables that a context binds around it.

use crate::Sort;

/// Each variable, as its metavariable, with the term that replaces it. All are replaced at once.
pub type Substitution = Vec<(u32, Schema)>;

/// A term with metavariables, which are indices into those of the enclosing clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Schema {
    /// Any member of a sort. It has no name, so it stands only in patterns.
    Any(Sort),
    /// A metavariable. In a pattern, it has no substitution.
    Meta(u32, Substitution),
    /// The element of a sequence that has this index.
    Element(u32, Box<Schema>, Substitution),
    /// An integer.
    Integer(i64),
    /// Inside a run, the index of the current element.
    Index,
    /// An operation on integers, in a condition.
    Arithmetic(Operation, Box<[Schema; 2]>),
    /// A symbol and its arguments. Those of a symbol without a fixed number may be runs.
    Apply(u32, Vec<Schema>),
    /// An argument under a binder of this variable. On the right, a new one is fresh.
    Bind(u32, Box<Schema>),
    /// `a ‖ … ‖ b`: one or more operands, some of them runs, nested as the operator associates.
    Chain(u32, Vec<Schema>),
    /// `v1, …, vn`.
    Run(Box<Run>),
    /// A context, with a substitution in it, around a term that it may capture.
    Fill(u32, Substitution, Box<Schema>),
    /// In a context grammar, the inner context.
    Hole,
}

/// The instances of a schema for each index in a range, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The schema.
    pub element: Schema,
    /// The first index.
    pub first: i64,
    /// The metavariable for the last index. A grammar needs none.
    pub last: Option<u32>,
    /// The sequences that a pattern binds.
    pub sequences: Vec<u32>,
}

/// An operation on integers. Division rounds down, and by zero it fails the condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

/// A relation between integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// A set of variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variables {
    /// The free ones of a term, or of each element of a run.
    Free(Schema),
    /// The free ones of a context.
    FreeInContext(u32),
    /// Those that a context binds around its hole.
    BoundByContext(u32),
}

/// A side condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The first is equal to the second, which is a pattern.
    Matches(Schema, Schema),
    /// The first integer has this relation to the second.
    Compares(Schema, Relation, Schema),
    /// The variable is in one of the sets.
    Occurs(u32, Vec<Variables>),
    /// Some variable is in the union of the first sets, and in that of the second.
    Meet(Vec<Variables>, Vec<Variables>),
    /// The metavariable has a value. One that stands only in an empty run has none.
    Matched(u32),
    /// The context is `□`.
    Empty(u32),
    /// None of these rules applies at the same place.
    Unmatched(Vec<usize>),
    /// The metavariable is any term at all. Tests try only a few.
    Arbitrary(u32),
    /// No rule without this condition applies at the same place.
    Otherwise,
    /// These do not all hold, whatever their new metavariables stand for.
    Not(Vec<Condition>),
}

impl Schema {
    /// A metavariable without a substitution.
    pub fn meta(index: u32) -> Self {
        Self::Meta(index, Vec::new())
    }

    /// Calls `visit` on this schema and on all inside it, outermost first.
    pub fn each_part<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let (parts, substitution): (&[Self], &[(u32, Self)]) = match self {
            Self::Any(_) | Self::Integer(_) | Self::Index | Self::Hole => return,
            Self::Meta(_, substitution) => (&[], substitution),
            Self::Element(_, part, substitution) | Self::Fill(_, substitution, part) => {
                (std::slice::from_ref(part), substitution)
            }
            Self::Arithmetic(_, parts) => (&parts[..], &[]),
            Self::Apply(_, parts) | Self::Chain(_, parts) => (parts, &[]),
            Self::Bind(_, part) => (std::slice::from_ref(part), &[]),
            Self::Run(run) => (std::slice::from_ref(&run.element), &[]),
        };
        for part in parts.iter().chain(substitution.iter().map(|(_, part)| part)) {
            part.each_part(visit);
        }
    }

    /// The schema inside any binders.
    pub fn body(&self) -> &Self {
        if let Self::Bind(_, body) = self { body.body() } else { self }
    }
}
