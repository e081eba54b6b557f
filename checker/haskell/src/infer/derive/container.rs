//! Derived `Functor`, `Foldable` and `Traversable`.

use super::applied;
use crate::fault::{Place, Result};
use crate::infer::Catalogue;
use crate::modules::{ValueId, World, built_in};
use crate::types::{Type, Types};

/// Where the last parameter of a type occurs in a field.
pub enum Elements {
    Absent,
    Here,
    /// In the last argument of this type. It is `plain` if that surely holds its argument.
    Inside {
        container: Type,
        plain: bool,
        inner: Box<Elements>,
    },
    Tuple(Vec<Elements>),
    /// In the result of a function.
    Result(Box<Elements>),
}

impl Catalogue {
    pub(super) fn elements(
        &self,
        types: &mut Types,
        constructor: ValueId,
        arguments: &[Type],
        place: Place,
    ) -> Result<Vec<Elements>> {
        let last = self.scheme(types, constructor)?.variables.last().copied();
        let fields = self.fields(types, constructor, arguments)?;
        let elements = fields.into_iter().map(|of| Elements::of(&self.world, types, last?, of));
        elements
            .collect::<Option<_>>()
            .ok_or_else(|| place.unsupported("deriving for these fields"))
    }
}

impl Elements {
    fn of(world: &World, types: &mut Types, variable: Type, of: Type) -> Option<Self> {
        if of == variable {
            return Some(Self::Here);
        } else if types.occurrence(variable, of).ok()?.is_none() {
            return Some(Self::Absent);
        }
        let (data, (head, mut arguments)) = (types.data(of).map(|data| data.0), types.spine(of));
        if data.is_some_and(built_in::is_tuple) {
            let components = arguments.into_iter().map(|of| Self::of(world, types, variable, of));
            return components.collect::<Option<_>>().map(Self::Tuple);
        }
        let inner = Box::new(Self::of(world, types, variable, arguments.pop()?)?);
        let container = types.apply(head, arguments);
        let plain = data.is_none_or(|data| {
            let mut fields = world.constructors(data).iter().flat_map(|&each| world.fields(each));
            fields.any(|field| {
                field.of.kind == "variable"
                    && world.types[data].parameters.last() == Some(&field.of.text)
            })
        });
        match types.occurrence(variable, container).ok()? {
            Some(_) => None,
            None if data == Some(built_in::ARROW) => Some(Self::Result(inner)),
            None => Some(Self::Inside { container, plain, inner }),
        }
    }

    /// Adds the types whose instances it needs.
    pub fn containers(&self, found: &mut Vec<Type>) {
        match self {
            Self::Absent | Self::Here => {}
            Self::Inside { container, inner, .. } => {
                found.push(*container);
                inner.containers(found);
            }
            Self::Tuple(components) => components.iter().for_each(|each| each.containers(found)),
            Self::Result(inner) => inner.containers(found),
        }
    }

    fn is_sure(&self) -> bool {
        match self {
            Self::Inside { plain, inner, .. } => *plain && inner.is_sure(),
            other => matches!(other, Self::Here),
        }
    }

    /// `value` after `fmap f`, or after `f <$` if it is `replaced`.
    fn mapped(&self, value: &str, replaced: bool) -> String {
        match self {
            Self::Absent => value.into(),
            Self::Here if replaced => "f".into(),
            Self::Here => format!("(f {value})"),
            Self::Inside { inner, .. } if matches!(**inner, Self::Here) => {
                format!("(method f {value})")
            }
            Self::Inside { inner, .. } => {
                format!("(fmap (\\v -> {}) {value})", inner.mapped("v", replaced))
            }
            Self::Result(inner) => {
                let name = format!("r{}", value.len());
                format!("(\\{name} -> {})", inner.mapped(&format!("({value} {name})"), replaced))
            }
            Self::Tuple(components) => {
                let names: Vec<_> =
                    (0..components.len()).map(|index| format!("t{index}")).collect();
                let mapped =
                    components.iter().zip(&names).map(|(each, name)| each.mapped(name, replaced));
                let (names, mapped) = (names.join(", "), mapped.collect::<Vec<_>>().join(", "));
                format!("(case {value} of {{ ({names}) -> ({mapped}) }})")
            }
        }
    }

    /// The function that visits the elements: `innermost`, lifted through each container.
    fn lifted(&self, innermost: &str, lift: &dyn Fn(String) -> String) -> Option<String> {
        match self {
            Self::Here => Some(innermost.into()),
            Self::Inside { inner, .. } => Some(lift(inner.lifted(innermost, lift)?)),
            _ => None,
        }
    }
}

/// The text of a method: `Some(None)` if it takes its default, and `None` if we cannot write it.
pub fn method(class: &str, name: &str, constructors: &[Vec<Elements>]) -> Option<Option<String>> {
    // GHC does not look at a value whose parameter is a phantom, which takes roles to tell.
    if class != "Functor" && !constructors.iter().flatten().any(Elements::is_sure) {
        return None;
    }
    let parameters = match name {
        "fmap" | "<$" | "foldMap" | "traverse" => "f",
        "foldr" => "f z",
        "null" => "",
        _ => return Some(None),
    };
    let mut text = String::new();
    for (index, fields) in constructors.iter().enumerate() {
        let pattern = applied(index, fields.len(), 'x');
        text += &format!("it {parameters} {pattern} = {}\n", body(name, index, fields)?);
    }
    Some(Some(if text.is_empty() { "it f x = undefined".into() } else { text }))
}

fn body(method: &str, index: usize, fields: &[Elements]) -> Option<String> {
    let present =
        || fields.iter().enumerate().filter(|(_, field)| !matches!(field, Elements::Absent));
    let visits = |lift: &dyn Fn(String) -> String| -> Option<Vec<String>> {
        present().map(|(at, field)| Some(format!("{} x{at}", field.lifted("f", lift)?))).collect()
    };
    let joined = |parts: Vec<String>, join: &str, empty: &str| {
        let joined =
            parts.into_iter().rev().reduce(|rest, part| format!("{join} ({part}) ({rest})"));
        joined.unwrap_or(empty.into())
    };
    Some(match method {
        "foldr" => visits(&|inner| format!("(\\v w -> foldr {inner} w v)"))?
            .into_iter()
            .rfold("z".into(), |rest, visit| format!("{visit} ({rest})")),
        "foldMap" => joined(visits(&|inner| format!("(foldMap {inner})"))?, "mappend", "mempty"),
        "null" if fields.iter().any(|field| matches!(field, Elements::Here)) => "False".into(),
        "null" => {
            let lift = |inner: String| {
                if inner == "f" { "null".into() } else { format!("(viaAll {inner})") }
            };
            joined(visits(&lift)?, "(&&)", "True")
        }
        "traverse" => {
            let names: String = present().map(|(at, _)| format!(" x{at}")).collect();
            let built = applied(index, fields.len(), 'x');
            match &visits(&|inner| format!("(traverse {inner})"))?[..] {
                [] => format!("pure {built}"),
                [only] => format!("fmap (\\{names} -> {built}) ({only})"),
                [first, second, rest @ ..] => {
                    let rest: String = rest.iter().map(|visit| format!(" <*> {visit}")).collect();
                    format!("liftA2 (\\{names} -> {built}) ({first}) ({second}){rest}")
                }
            }
        }
        _ => {
            let mapped =
                |(at, field): (usize, &Elements)| field.mapped(&format!("x{at}"), method == "<$");
            format!(
                "C{index} {}",
                fields.iter().enumerate().map(mapped).collect::<Vec<_>>().join(" ")
            )
        }
    })
}
