//! What several terms have in common.

use super::Moved;
use super::leaves::{Leaf, Scope, gist};
use crate::source::Source;
use crate::term::Term;

/// Nesting of the constructors that move.
const DEPTH: usize = 4;

/// A pattern or expression that is written anew.
#[derive(Clone, PartialEq, Eq)]
pub enum Shape {
    /// The part at this index of those in which the terms differ.
    Hole(usize),
    /// Code, and the tightest context in which it can stand as it is.
    Code(String, Context),
    Construct(String, Vec<Shape>),
    Lazy(Box<Shape>),
}

/// Where a shape stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Alone,
    Operand,
    Argument,
}

/// The common shape of some leaves.
pub struct Common<'t> {
    pub shape: Shape,
    /// For each hole, what each leaf has there. If the shape is a tuple of holes and the leaves
    /// are not all tuples, they have nothing and stay as they are.
    pub holes: Vec<Vec<Term<'t>>>,
}

/// The constructor that all terms have, and each of its fields in all of them.
pub fn fields<'t>(source: &Source, terms: &[Term<'t>]) -> Option<(String, Vec<Vec<Term<'t>>>)> {
    let splits = terms.iter().map(|term| term.split(source)).collect::<Option<Vec<_>>>()?;
    let (name, first) = splits.first()?;
    let field = |index: usize| splits.iter().map(|split| split.1[index].clone()).collect();
    let agree = splits.iter().all(|(other, fields)| other == name && fields.len() == first.len());
    agree.then(|| (name.clone(), (0..first.len()).map(field).collect()))
}

impl Shape {
    pub fn show(&self, context: Context, holes: &[String]) -> String {
        let all = |fields: &[Shape], context| -> Vec<String> {
            fields.iter().map(|field| field.show(context, holes)).collect()
        };
        let (text, loosest) = match self {
            Self::Hole(index) => (holes[*index].clone(), Context::Argument),
            Self::Code(text, context) => (text.clone(), *context),
            Self::Lazy(inner) => {
                (format!("~{}", inner.show(Context::Argument, holes)), Context::Argument)
            }
            Self::Construct(name, fields) if name.starts_with("(,") => {
                (format!("({})", all(fields, Context::Alone).join(", ")), Context::Argument)
            }
            Self::Construct(name, fields) => match &fields[..] {
                [left, right] if is_operator(name) => {
                    let continues = matches!(right, Self::Construct(next, _) if next == ":");
                    let context =
                        if continues && name == ":" { Context::Alone } else { Context::Operand };
                    let left = left.show(Context::Operand, holes);
                    (format!("{left} {name} {}", right.show(context, holes)), Context::Alone)
                }
                _ => {
                    let head = if is_operator(name) { format!("({name})") } else { name.clone() };
                    let words = [vec![head], all(fields, Context::Argument)].concat();
                    let loosest =
                        if fields.is_empty() { Context::Argument } else { Context::Operand };
                    (words.join(" "), loosest)
                }
            },
        };
        if context as u8 > loosest as u8 { format!("({text})") } else { text }
    }

    /// Whether it is a list whose only hole is at its end, so that any expression can follow.
    pub fn ends_open(&self) -> bool {
        match self {
            Self::Construct(name, fields) if name == ":" || name == "++" => {
                fields.get(1).is_some_and(Self::ends_open)
            }
            _ => *self == Self::Hole(0),
        }
    }
}

fn is_operator(name: &str) -> bool {
    name == "++" || name.rsplit('.').next().is_some_and(|last| last.starts_with(':'))
}

/// The ways to write a term outside its scope.
fn readings(source: &Source, term: &Term, scope: &Scope) -> Vec<Shape> {
    let term = term.bare();
    let (before, span, after) = term.parts();
    let (mut text, mut at, mut is_free) = (before.to_string(), span.start, true);
    for word in source.words(&span) {
        let name = source.of(&word.span);
        is_free &=
            !(scope.bound.contains(&name) || word.is_variable && scope.bound.contains(&".."));
        // Without its comments and line breaks, a layout block may mean something else.
        is_free &= word.block.is_none_or(|block| block <= span.start);
        text.extend([if at < word.span.start { " " } else { "" }, scope.name(name)]);
        at = word.span.end;
    }
    text.push_str(after);
    let gist = gist(source, &term);
    let matched = scope.matched.iter().filter(|(pattern, _)| *pattern == gist);
    let context = match term.tree() {
        _ if term.is_atomic() => Context::Argument,
        Some(tree) if tree.kind == "apply" => Context::Operand,
        _ => Context::Alone,
    };
    let own = is_free.then_some(Shape::Code(text, context));
    own.into_iter()
        .chain(matched.map(|(_, name)| Shape::Code(name.clone(), Context::Argument)))
        .collect()
}

impl<'t> Common<'t> {
    /// If it is `bold`, a constant in one leaf is taken to be what a variable in another is there.
    pub fn new(source: &Source, leaves: &[Leaf<'t>], bold: bool, moved: Moved) -> Option<Self> {
        let terms: Vec<_> = leaves.iter().map(|leaf| Term::new(leaf.tree)).collect();
        let mut builder = Builder { source, leaves, bold, moved, holes: Vec::new() };
        let shape = builder.shape(&terms, 0);
        if shape != Shape::Hole(0) {
            return Some(Self { shape, holes: builder.holes });
        }
        // One tuple shows that all leaves are tuples.
        let mut splits = terms.iter().filter_map(|term| term.split(source));
        let (name, fields) = splits.find(|(name, _)| name.starts_with("(,"))?;
        let shape = Shape::Construct(name, (0..fields.len()).map(Shape::Hole).collect());
        Some(Self { shape, holes: vec![Vec::new(); fields.len()] })
    }
}

struct Builder<'a, 't> {
    source: &'a Source<'a>,
    leaves: &'a [Leaf<'t>],
    bold: bool,
    moved: Moved,
    holes: Vec<Vec<Term<'t>>>,
}

impl<'t> Builder<'_, 't> {
    fn shape(&mut self, terms: &[Term<'t>], depth: usize) -> Shape {
        if let Some(shape) = self.shared(terms, depth > 0) {
            shape
        } else if let Some((name, fields)) = fields(self.source, terms).filter(|_| depth < DEPTH) {
            Shape::Construct(
                name,
                fields.iter().map(|field| self.shape(field, depth + 1)).collect(),
            )
        } else if let Some((prefix, rests)) = self.prefix(terms).filter(|_| depth < DEPTH) {
            Shape::Construct("++".into(), vec![prefix, self.shape(&rests, depth + 1)])
        } else {
            self.holes.push(terms.to_vec());
            Shape::Hole(self.holes.len() - 1)
        }
    }

    /// A list that each term is or starts with, and what each appends to it.
    fn prefix(&self, terms: &[Term<'t>]) -> Option<(Shape, Vec<Term<'t>>)> {
        (self.moved == Moved::Prefixes).then_some(())?;
        let halves = |term: &Term<'t>| match term.operation(self.source) {
            Some((left, "++", right)) => (left, right),
            _ => (term.clone(), Term::Literal("[]".into(), term.span().end)),
        };
        let (fronts, rests): (Vec<_>, Vec<_>) = terms.iter().map(halves).unzip();
        Some((self.shared(&fronts, false)?, rests))
    }

    /// What all terms are, in the scope outside.
    fn shared(&self, terms: &[Term], is_field: bool) -> Option<Shape> {
        let source = self.source;
        let all = terms.iter().zip(self.leaves);
        let all: Vec<_> = all.map(|(term, leaf)| readings(source, term, &leaf.scope)).collect();
        let kind = |term: &Term| term.bare().tree().map(|tree| tree.kind);
        let is_constant = |term: &Term| {
            kind(term) == Some("literal") || term.split(source).is_some_and(|s| s.1.is_empty())
        };
        let is_variable = |shape: &Shape| matches!(shape, Shape::Code(text, Context::Argument) if text.starts_with(char::is_lowercase));
        let suits = |shape: &&Shape| {
            let is_bold = self.bold && is_field && is_variable(shape);
            terms
                .iter()
                .zip(&all)
                .all(|(term, own)| own.contains(shape) || is_bold && is_constant(term))
        };
        all.iter().flatten().find(suits).cloned()
    }
}
