//! Haskell with names resolved and most sugar gone. Inference fills in the cells.

use std::sync::{Arc, OnceLock};

use critpair_oracle::Construct;

use crate::fault::{Name, Place};
use crate::modules::ValueId;
use crate::syntax::literal::Integer;
use crate::types::{Scheme, Type};

/// A local name. It is unique within one top-level definition.
pub type LocalId = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Local(LocalId),
    Global(ValueId),
}

pub struct Expr {
    pub place: Place,
    pub kind: ExprKind,
    pub of: OnceLock<Type>,
    /// The variables in which an argument for a rank-2 parameter is polymorphic.
    pub quantified: OnceLock<Vec<Type>>,
}

pub enum ExprKind {
    /// With a type for each quantified variable. A use inside the name's own recursive group,
    /// where no signature breaks that up, has none.
    Use(Target, OnceLock<Vec<Type>>),
    Number {
        value: Integer,
        negated: bool,
    },
    Char(u32),
    Undefined,
    /// This `fail`, applied to GHC's message about a pattern in `do`.
    Fail(Box<Expr>),
    Apply(Box<Expr>, Vec<Expr>),
    /// `\x -> f x` for this `f`, as a left section is.
    Expanded(Box<Expr>),
    /// With the number of patterns in each clause.
    Lambda(usize, Vec<Clause>),
    /// `let` and `if` are this without scrutinees.
    Case(Vec<Expr>, Vec<Clause>),
    /// The result of a clause. If none of these holds, that clause fails.
    Guarded(Vec<Clause>),
    Typed(Box<Expr>, Type),
}

pub struct Clause {
    pub patterns: Vec<Pattern>,
    pub guards: Vec<Guard>,
    pub result: Expr,
}

pub enum Guard {
    Match(Pattern, Expr),
    Let(Bindings),
}

pub enum Pattern {
    Wildcard,
    As(LocalId, Box<Pattern>),
    /// With patterns for some fields, in the order in which they are matched.
    Constructor(ValueId, Vec<(usize, Pattern)>, Demand),
    Bang(Box<Pattern>, Place),
    /// With a use of each of its variables.
    Lazy(Box<Pattern>, Vec<(LocalId, Expr)>),
    View(Box<Expr>, Box<Pattern>),
    /// `==`, which has the place of the pattern, and the literal that is its second argument.
    Equals(Box<[Expr; 2]>),
    Typed(Box<Pattern>, Type, Place),
}

/// Source text that evaluates something.
pub type Demand = (Place, Construct);

/// The definitions of one `let` or `where`.
pub struct Bindings {
    /// The name of the first member. The others follow it.
    pub first: LocalId,
    pub members: Vec<Binding>,
    /// The indices of the members, in groups that are inferred one after the other.
    pub groups: Vec<Vec<usize>>,
    /// Whether each member refers to itself, perhaps through others.
    pub recursive: Vec<bool>,
}

pub struct Binding {
    pub name: Name,
    pub target: Target,
    pub form: Form,
    pub signature: Option<Arc<Scheme>>,
    pub body: Expr,
    /// The names from outside its body that it uses.
    pub uses: Vec<Target>,
    /// The type variables for which a use chooses types.
    pub variables: OnceLock<Vec<Type>>,
}

/// How a binding was written, which decides whether it is generalised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Function,
    Variable,
    /// The right side of a pattern binding.
    Whole,
    /// A variable of one.
    Part,
    /// The loop of a comprehension.
    Worker,
}

/// A rule, or an expression on its own.
pub struct Statement {
    /// Each has its index as its [`LocalId`].
    pub variables: Vec<(Name, Type)>,
    /// The type variables that are written in it.
    pub type_names: Vec<(Name, Type)>,
    pub left: Expr,
    pub right: Option<Expr>,
}

impl Expr {
    pub fn new(place: Place, kind: ExprKind) -> Self {
        Self { place, kind, of: OnceLock::new(), quantified: OnceLock::new() }
    }

    pub fn applied(self, arguments: impl IntoIterator<Item = Expr>) -> Self {
        let place = self.place;
        let (function, mut all) = match self.kind {
            ExprKind::Apply(function, earlier) => (function, earlier),
            _ => (Box::new(self), Vec::new()),
        };
        all.extend(arguments);
        if all.is_empty() { *function } else { Self::new(place, ExprKind::Apply(function, all)) }
    }

    /// Its type, once that is inferred.
    pub fn inferred(&self) -> Type {
        *self.of.get().expect("only inferred definitions are handed out")
    }
}

impl Clause {
    pub fn plain(patterns: Vec<Pattern>, result: Expr) -> Self {
        Self { patterns, guards: Vec::new(), result }
    }
}

impl Pattern {
    pub fn variable(local: LocalId) -> Self {
        Self::As(local, Box::new(Self::Wildcard))
    }

    pub fn constructor(
        value: ValueId,
        fields: impl IntoIterator<Item = Self>,
        place: Place,
    ) -> Self {
        Self::implied(value, fields, (place, Construct::Pattern))
    }

    /// A pattern for text that may be none.
    pub fn implied(value: ValueId, fields: impl IntoIterator<Item = Self>, demand: Demand) -> Self {
        Self::Constructor(value, fields.into_iter().enumerate().collect(), demand)
    }
}

impl Bindings {
    pub fn single(first: LocalId, member: Binding, recursive: bool) -> Self {
        Self { first, members: vec![member], groups: vec![vec![0]], recursive: vec![recursive] }
    }
}
