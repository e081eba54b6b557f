//! The program for several expressions, each at one type.

use super::Built;
use super::rule::{Sides, build};
use super::term::Term;
use crate::fault::{Place, Result};
use crate::infer::{Catalogue, Quantified};
use crate::types::{Constraint, Shape, Type, Types};

/// A program with an equation `f = f` for each expression, and then `⊥ = ⊥` for each of `sorts`.
pub fn planned(
    catalogue: &Catalogue,
    types: &mut Types,
    expressions: &[(Quantified, Type)],
    sorts: &[Type],
    has_marks: bool,
) -> Result<Built> {
    let choices =
        expressions.iter().map(|(expression, of)| choice(catalogue, types, expression, *of));
    let choices = choices.collect::<Result<Vec<_>>>()?;
    build(catalogue, types, Place::start(Place::EXPRESSION), |specialiser| {
        specialiser.marks = has_marks.then(Default::default);
        let mut equations = Vec::new();
        for ((expression, _), choice) in expressions.iter().zip(&choices) {
            equations.push(specialiser.sides(expression, choice, true)?);
        }
        equations.extend(sorts.iter().map(|&of| Sides {
            instance: String::new(),
            variables: Vec::new(),
            of,
            terms: [Term::undefined(), Term::undefined()],
        }));
        Ok(equations)
    })
}

/// The types for an expression's variables that give it the type `of`.
fn choice(
    catalogue: &Catalogue,
    types: &mut Types,
    expression: &Quantified,
    of: Type,
) -> Result<Vec<Type>> {
    let (place, general) = (expression.statement.left.place, expression.statement.left.inferred());
    let variables: Vec<_> = expression.variables.iter().map(|named| named.1).collect();
    let unknowns: Vec<_> = variables.iter().map(|_| types.add(Shape::Unknown(0))).collect();
    types.steps = 0;
    let open = types.substitute(general, &variables, &unknowns);
    open.and_then(|open| types.unify(open, of)).map_err(|clash| clash.at(place))?;
    let choice = unknowns.iter().map(|&unknown| types.ground(unknown, &|_| None));
    let choice =
        choice.map(|of| of.map_err(|clash| clash.at(place))).collect::<Result<Vec<_>>>()?;
    for &Constraint { class, of } in &expression.context {
        let of = types.substitute(of, &variables, &choice).map_err(|clash| clash.at(place))?;
        catalogue.reduce(types, vec![(Constraint { class, of }, place)], true)?;
    }
    Ok(choice)
}
