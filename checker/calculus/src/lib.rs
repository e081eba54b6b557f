//! Rules as a paper states them: with several sorts, side conditions, sequences and integers. This
//! is plain data, for testing. What the kernel can certify is a [`critpair_certs::Problem`].
//!
//! The crate is internal to critpair.
//!
//! ```
//! use critpair_syntax::{Format, Source};
//!
//! let calculus = Source::parse(Format::Cops, b"(VAR x) (RULES f(x) -> a)").unwrap().calculus;
//! assert_eq!((calculus.symbols.len(), calculus.rules.len()), (2, 1));
//! ```

mod first_order;
mod higher_order;
mod schema;
mod strata;

pub use schema::{Condition, Operation, Relation, Run, Schema, Substitution, Variables};

/// The most classes, with the grammars of `syntax`. A term keeps its classes in one machine word.
pub const MAX_CLASSES: usize = 60;

/// A language and its rules.
#[derive(Clone, Debug, Default)]
pub struct Calculus {
    /// The symbols.
    pub symbols: Vec<Symbol>,
    /// The grammars of `syntax`, and then the other classes. The first holds the terms to test.
    pub classes: Vec<Grammar>,
    /// How many of the classes come from `syntax`.
    pub sorts: usize,
    /// The context grammars, without their empty context.
    pub contexts: Vec<Grammar>,
    /// The rules, which apply anywhere outside the frozen arguments.
    pub rules: Vec<Rule>,
    /// The user's ways to make a failing term simpler.
    pub shrinks: Vec<Rule>,
    /// Names for variables.
    pub variables: Vec<String>,
    /// With a replacement map: for each argument of each symbol, whether no step happens in it.
    pub frozen: Option<Vec<Vec<bool>>>,
    /// In a higher-order system, the types that a term has to respect.
    pub typing: Option<critpair_certs::Typing>,
}

/// A function symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The user's name for it. A list has its two brackets, and application has none.
    pub name: String,
    /// How it is written.
    pub notation: Notation,
    /// How many variables it binds in each argument, or `None` if it takes any number of those.
    pub binders: Option<Vec<u32>>,
}

/// How a symbol is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `f` or `f(a, b)`.
    Prefix,
    /// `f{a, b}`.
    Braces,
    /// `a + b`.
    Infix(Option<Fixity>),
    /// `λx. a`.
    Binder,
    /// `a(b)`.
    Application,
    /// `⟨a, b⟩`.
    List,
}

/// How an operator groups with its equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    /// `infixl`.
    Left,
    /// `infixr`.
    Right,
    /// `infix`.
    None,
}

/// How an operator groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixity {
    /// With operators of the same precedence.
    pub associativity: Associativity,
    /// A higher number binds tighter.
    pub precedence: u32,
}

/// A set of terms or of contexts.
#[derive(Clone, Debug, Default)]
pub struct Grammar {
    /// The nonterminal.
    pub name: String,
    /// The alternatives. In a context grammar, each has one [`Schema::Hole`].
    pub productions: Vec<Clause>,
}

/// What a metavariable ranges over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// All terms.
    Terms,
    /// The members of a class.
    Class(u32),
    /// Object variables.
    Variable,
    /// Integers.
    Integer,
    /// The contexts of a grammar.
    Contexts(u32),
}

/// A metavariable.
#[derive(Clone, Debug)]
pub struct Meta {
    /// The user's name for it.
    pub name: String,
    /// What it ranges over. For a sequence, that holds of each element.
    pub sort: Sort,
    /// The first index, if it is a sequence.
    pub first: Option<i64>,
}

/// A pattern with side conditions.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The metavariables, with those of a rule's right side.
    pub metas: Vec<Meta>,
    /// The pattern.
    pub pattern: Schema,
    /// They are checked in this order, and may give further metavariables a value.
    pub conditions: Vec<Condition>,
}

/// A rule.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The user's name for it.
    pub name: String,
    /// The left side, and the conditions.
    pub left: Clause,
    /// The right side.
    pub right: Schema,
}

impl Calculus {
    /// Whether some symbol binds a variable.
    pub fn has_binders(&self) -> bool {
        self.symbols.iter().flat_map(|symbol| symbol.binders.iter().flatten()).any(|&n| n > 0)
    }

    /// The rules in an order in which each comes after those that its conditions ask about, and
    /// else as written. The error is a rule that waits for itself, or for one that does.
    pub fn rule_order(&self) -> Result<Vec<usize>, usize> {
        let awaited = |rule: usize| {
            self.rules[rule].left.conditions.iter().flat_map(|condition| match condition {
                Condition::Unmatched(rules) => &rules[..],
                _ => &[],
            })
        };
        let (mut order, mut placed) = (Vec::new(), vec![false; self.rules.len()]);
        let mut waiting: Vec<usize> = (0..self.rules.len()).collect();
        while let Some(&first) = waiting.first() {
            let only_fallbacks = waiting.iter().all(|&rule| self.rules[rule].is_fallback());
            let (ready, rest): (Vec<usize>, Vec<usize>) = waiting.iter().partition(|&&rule| {
                (only_fallbacks || !self.rules[rule].is_fallback())
                    && awaited(rule).all(|&other| placed[other])
            });
            if ready.is_empty() {
                return Err(first);
            }
            ready.iter().for_each(|&rule| placed[rule] = true);
            order.extend(ready);
            waiting = rest;
        }
        Ok(order)
    }
}

impl Rule {
    /// Whether it applies only where no other rule does.
    pub fn is_fallback(&self) -> bool {
        self.left.conditions.iter().any(|condition| matches!(condition, Condition::Otherwise))
    }
}

impl From<Schema> for Clause {
    fn from(pattern: Schema) -> Self {
        Self { metas: Vec::new(), pattern, conditions: Vec::new() }
    }
}
