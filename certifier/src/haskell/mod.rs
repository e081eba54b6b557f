//! Claims about a Haskell rule. `docs/haskell-theory.md` defines them, and proves each file sound.

mod arithmetic;
mod density;
mod descent;
mod evaluation;
mod goal;
mod induction;
mod language;
mod order;
mod term;
mod types;
mod witness;

use critpair_certs::haskell::{Equation, Head, Meaning, Program, Property, Range, Relation};
use critpair_certs::haskell::{Lemma, Statement};
use critpair_certs::{Problem, Proof, limits};

use crate::rejection::{Result, reject, require};
use language::Language;

pub fn check(problem: &Problem, property: Property, proof: &Proof) -> Result<()> {
    let Some(program) = &problem.program else {
        return Err(reject("well-formed", "the problem has no program"));
    };
    let alone = Problem { program: None, ..problem.clone() } == Problem::default();
    require(alone, "well-formed", "the problem has more than a program")?;
    let fits = program.printed_bytes() <= limits::STATEMENT_BYTES as u64;
    require(fits, "limit", "the statement is too long to print")?;
    require(!program.equations.is_empty(), "well-formed", "the rule has no equation")?;
    match proof {
        Proof::Induction(lemmas) => proved(program, property, lemmas),
        Proof::Witness(witness) => witness::check(program, property, witness),
        _ => Err(reject("well-formed", "the method does not fit the claim")),
    }
}

/// The last lemmas state the claim, one for each equation.
fn proved(program: &Program, property: Property, lemmas: &[Lemma]) -> Result<()> {
    let language = Language::new(program, &[])?;
    let methods = if property == Property::Total { Range::Total } else { Range::Any };
    induction::check(&language, methods, lemmas)?;
    let mut stated = lemmas.iter().rev().map(|lemma| &lemma.statement);
    for equation in program.equations.iter().rev() {
        let claimed = statement(&language, equation, property)?;
        require(stated.next() == Some(&claimed), "claimed", "the last lemmas are not the claim")?;
    }
    Ok(())
}

/// What `property` says of an equation.
fn statement(language: &Language, equation: &Equation, property: Property) -> Result<Statement> {
    let Equation { mut of, mut left, mut right, variables, .. } = equation.clone();
    let (relation, range) = match property {
        Property::Preserves | Property::Reflects => (Relation::Below, Range::Any),
        Property::Total => (Relation::Equal, Range::Total),
        Property::Improvement => (Relation::ImprovedBy, Range::Any),
    };
    let mut variables: Vec<_> = variables.into_iter().map(|(_, of)| (of, range)).collect();
    while let Some((argument, result)) = language.arrow(of)?.filter(|_| range == Range::Total) {
        for side in [&mut left.0, &mut right.0] {
            if let Some((Head::Symbol(_) | Head::Variable(_), arguments)) = side.first_mut() {
                *arguments = arguments.saturating_add(1);
                side.push((Head::Variable(variables.len() as u32), 0));
            }
        }
        variables.push((argument, range));
        of = result;
    }
    if property == Property::Reflects {
        (left, right) = (right, left);
    }
    Ok(Statement { variables, premises: Vec::new(), relation, of, left, right })
}

/// Whether some symbol of the program has this meaning.
fn has(language: &Language, meaning: &Meaning) -> bool {
    language.symbols.iter().any(|symbol| symbol.meaning == *meaning)
}
