//! The exported functions that build and view the values of an abstract type.

use critpair_oracle::{Declaration, Failure, Head, Name, Oracle, Signature, Type};

use crate::source::Source;
use crate::types::{self, Assignment, ground, matches, substitute, subterms, uncurry};

/// More would crowd the useful ones out of the enumeration.
const BUILDERS: usize = 8;
/// By convention, functions with these names reach all values, and read best.
const PLAIN_BUILDERS: [&str; 7] =
    ["empty", "singleton", "cons", "snoc", "insert", "fromList", "pack"];
/// By convention, a function with one of these in its name trusts its caller to keep an invariant.
const UNCHECKED: [&str; 7] =
    ["unsafe", "Unsafe", "nchecked", "Asc", "Desc", "Monotonic", "Distinct"];
const PLAIN_VIEWS: [&str; 2] = ["toList", "unpack"];

/// An expression, at a type without variables.
pub struct Member {
    pub expression: String,
    pub of: Type,
}

#[derive(Default)]
pub struct Interface {
    /// Each returns the type, or `Maybe` it.
    pub builders: Vec<Member>,
    pub view: Option<Member>,
    /// Whether any exported function mentions the type.
    pub is_public: bool,
}

/// The interface of `of`, an instance of `name` without variables. Comments override the choice.
pub fn choose(
    oracle: &mut dyn Oracle,
    source: &Source,
    name: &Name,
    of: &Type,
) -> Result<Interface, Failure> {
    let (mut interface, mut views) = (Interface::default(), Vec::new());
    let wrapped = wrapped(oracle, name, of)?;
    for export in oracle.interface(name)? {
        let Ok(signature) = oracle.signature(&export.expression) else { continue };
        let expression = export.expression.as_str();
        interface.is_public |= subterms(&signature.of).iter().any(|part| part.head == of.head);
        if !UNCHECKED.iter().any(|word| bare(expression).contains(word)) {
            interface.builders.extend(as_builder(oracle, expression, &signature, of)?);
        }
        if let Some(view) = as_view(oracle, expression, &signature, of)? {
            views.extend(rank(&view, &signature, of, wrapped.as_ref()).map(|rank| (rank, view)));
        }
    }
    interface.builders.sort_by_key(|builder| {
        let is_plain = PLAIN_BUILDERS.contains(&bare(&builder.expression));
        (!is_plain, is_derived(builder, of), uncurry(&builder.of).0.len())
    });
    interface.builders.truncate(BUILDERS);
    interface.view = views.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, view)| view);

    if let Some(choice) = source.builders(&name.name) {
        interface.builders.clear();
        for expression in &choice.functions {
            let signature = oracle.signature(expression).map_err(|why| choice.blame(why))?;
            let why = || format!("`{expression}` builds no {} from data", types::text(of));
            let builder = as_builder(oracle, expression, &signature, of)?;
            interface.builders.push(builder.ok_or_else(|| choice.blame(Failure::Invalid(why())))?);
        }
    }
    if let Some(choice) = source.view(&name.name) {
        let expression = &choice.functions[0];
        let signature = oracle.signature(expression).map_err(|why| choice.blame(why))?;
        let why = || format!("`{expression}` is no function of one {}", types::text(of));
        let view = as_view(oracle, expression, &signature, of)?;
        interface.view = Some(view.ok_or_else(|| choice.blame(Failure::Invalid(why())))?);
    }
    Ok(interface)
}

/// Whether a builder only transforms or combines values of the type.
pub fn is_derived(builder: &Member, of: &Type) -> bool {
    let parameters = uncurry(&builder.of).0;
    let own = parameters.iter().filter(|parameter| subterms(parameter).contains(&of)).count();
    own > 1 || (own == 1 && parameters.len() == 1)
}

/// A name without its qualifier.
fn bare(expression: &str) -> &str {
    expression.rsplit('.').next().unwrap_or(expression)
}

/// The type of the only field of a type with one constructor.
fn wrapped(oracle: &mut dyn Oracle, name: &Name, of: &Type) -> Result<Option<Type>, Failure> {
    if let Declaration::Data { parameters, constructors, .. } = oracle.declaration(name)?
        && let [only] = &constructors[..]
        && let [(field, _)] = &only.fields[..]
    {
        let assignment = parameters.into_iter().zip(of.arguments.iter().cloned()).collect();
        return Ok(Some(substitute(field, &assignment)));
    }
    Ok(None)
}

fn as_builder(
    oracle: &mut dyn Oracle,
    expression: &str,
    signature: &Signature,
    of: &Type,
) -> Result<Option<Member>, Failure> {
    let (parameters, result) = uncurry(&signature.of);
    let built = if result.is("Maybe") { result.arguments.first() } else { Some(result) };
    let is_first_order = parameters.into_iter().flat_map(subterms).all(|part| !part.is("->"));
    match built.filter(|_| is_first_order) {
        Some(built) => specialise(oracle, expression, signature, built, of),
        None => Ok(None),
    }
}

fn as_view(
    oracle: &mut dyn Oracle,
    expression: &str,
    signature: &Signature,
    of: &Type,
) -> Result<Option<Member>, Failure> {
    match uncurry(&signature.of) {
        (parameters, result) if parameters.len() == 1 && result.head != of.head => {
            specialise(oracle, expression, signature, parameters[0], of)
        }
        _ => Ok(None),
    }
}

/// The instance of a signature in which `part` is `of`, and other variables are `Int`.
fn specialise(
    oracle: &mut dyn Oracle,
    expression: &str,
    signature: &Signature,
    part: &Type,
    of: &Type,
) -> Result<Option<Member>, Failure> {
    let mut assignment = Assignment::default();
    if matches!(part.head, Head::Variable(_))
        || types::variables(&signature.of).any(|(_, arguments)| arguments > 0)
        || !matches(part, of, &mut assignment)
    {
        return Ok(None);
    }
    for constraint in &signature.context {
        let mut constraint = types::substitute_constraint(constraint, &assignment);
        constraint.arguments = constraint.arguments.iter().map(ground).collect();
        if !oracle.holds(&constraint)? {
            return Ok(None);
        }
    }
    let of = ground(&substitute(&signature.of, &assignment));
    Ok(Some(Member { expression: expression.into(), of }))
}

/// How likely a view is to show a whole value, 0 being best. One such as `size` has no rank.
fn rank(view: &Member, signature: &Signature, of: &Type, wrapped: Option<&Type>) -> Option<usize> {
    let (parameters, general) = uncurry(&signature.of);
    let shown: Vec<_> = types::variables(general).collect();
    let is_whole = types::variables(parameters[0]).all(|variable| shown.contains(&variable));
    let result = uncurry(&view.of).1;
    let mentions = |wanted: &Type| subterms(result).contains(&wanted);
    let ranks = [
        PLAIN_VIEWS.contains(&bare(&view.expression)),
        is_whole && result.is("[]") && !mentions(of),
        wrapped == Some(result),
        // As `uncons`: a part of the value, and the rest.
        !result.is("[]")
            && mentions(of)
            && !(result.is("Maybe") && result.arguments == [of.clone()])
            && result.arguments.iter().any(|argument| argument != of),
        is_whole && types::is_tuple(result) && !mentions(of),
    ];
    ranks.iter().position(|&applies| applies)
}
