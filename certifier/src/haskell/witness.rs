//! **By evaluation**, a claim is false if each symbol is *known*, and there are arguments that are
//!
//! - *well-typed* and *plain*: closed, and made of constructors, literals, `undefined` and functions
//!   that do not recurse;
//! - *total*, if the claim is about those: without `undefined`; and
//! - *differing*: the results have one form along the path, and at its end differ as the claim forbids.
//!
//! A term counts as undefined only if it reaches `undefined`, needs its own value, or is proved so.

use std::collections::HashMap;

use critpair_certs::haskell::{self as certs, Meaning, Probe, Program, Property, Range, Relation};
use critpair_certs::{haskell::Witness, limits};

use super::term::{Term, UNDEFINED};
use super::{has, induction, language::Language, statement};
use crate::rejection::{Result, nth, reject, require};

pub fn check(program: &Program, property: Property, witness: &Witness) -> Result<()> {
    // The program has to stand on its own, and a claim about unknown symbols may be vacuous.
    let is_known = !has(&Language::new(program, &[])?, &Meaning::Unknown);
    require(is_known, "known", "a symbol has no definition")?;
    let language = &Language::new(program, &witness.functions)?;
    plain(program, witness)?;
    if property == Property::Total {
        total(language, witness)?;
    }
    let equation = nth(&program.equations, witness.equation, "equation")?;
    let claim = statement(language, equation, property)?;
    let fits = claim.variables.len() == witness.arguments.len();
    require(fits, "well-typed", "each variable needs one argument")?;
    let pairs = witness.arguments.iter().zip(&claim.variables);
    let values =
        pairs.map(|(term, (of, _))| language.read(term, *of, &[])).collect::<Result<Vec<_>>>()?;
    let scope = language.scope(claim.variables.iter().copied())?;
    let instance = |side| language.substitute(language.read(side, claim.of, &scope)?, &values);
    let mut machine = Machine { language, known: hanging(language, witness)? };
    let mut sides = [(instance(&claim.left)?, 0), (instance(&claim.right)?, 0)];
    let (mut of, mut path) = (claim.of, witness.path.iter());
    loop {
        for (side, steps) in &mut sides {
            let (value, further) = machine.evaluate(*side, 0)?;
            (*side, *steps) = (value, sum(*steps, further)?);
        }
        let Some(probe) = path.next() else { break };
        of = follow(language, probe, of, &mut sides)?;
    }
    let [(left, few), (right, many)] = sides;
    let differ = language.differ([left, right])?;
    let refutes = match property {
        Property::Total => differ,
        Property::Preserves | Property::Reflects => left != UNDEFINED && differ,
        Property::Improvement => left != UNDEFINED && (differ || few < many),
    };
    require(refutes, "differing", "the results do not differ as they would have to")
}

/// The terms of the arguments and probes.
fn given(witness: &Witness) -> impl Iterator<Item = &certs::Term> {
    let probes = witness.path.iter();
    let applied = probes.filter_map(|p| if let Probe::Apply(term) = p { Some(term) } else { None });
    witness.arguments.iter().chain(applied)
}

fn plain(program: &Program, witness: &Witness) -> Result<()> {
    let first = program.symbols.len();
    let stays_below = |term: &certs::Term, end: usize| {
        term.0.iter().all(|&(head, _)| {
            let certs::Head::Symbol(symbol) = head else { return true };
            match program.symbols.get(symbol as usize) {
                Some(symbol) => matches!(symbol.meaning, Meaning::Constructor(_)),
                None => (symbol as usize) < end,
            }
        })
    };
    let functions = (first..).zip(&witness.functions).all(|(own, function)| {
        let terms = function.meaning.terms();
        let is_defined = !terms.is_empty() || matches!(function.meaning, Meaning::Match { .. });
        is_defined && !function.counted && terms.iter().all(|term| stays_below(term, own))
    });
    let arguments = given(witness).all(|term| stays_below(term, usize::MAX));
    require(functions && arguments, "plain", "the witness calls the program, or itself")
}

fn total(language: &Language, witness: &Witness) -> Result<()> {
    require(language.has_totality()?, "totality", "a type has no total values to speak of")?;
    let bodies = witness.functions.iter().flat_map(|function| function.meaning.terms());
    let mut nodes = given(witness).chain(bodies).flat_map(|term| &term.0);
    require(nodes.all(|node| node.0 != certs::Head::Undefined), "total", "an argument is partial")
}

/// The closed terms that the lemmas prove undefined.
fn hanging(language: &Language, witness: &Witness) -> Result<HashMap<Term, (Term, u64)>> {
    induction::check(language, Range::Any, &witness.lemmas)?;
    let statements = witness.lemmas.iter().map(|lemma| &lemma.statement).filter(|statement| {
        let always = statement.variables.is_empty() && statement.premises.is_empty();
        always
            && statement.relation == Relation::Below
            && statement.right == certs::Head::Undefined.into()
    });
    statements.map(|s| Ok((language.read(&s.left, s.of, &[])?, (UNDEFINED, 0)))).collect()
}

/// Takes two values of type `of` to the parts that `probe` names, and gives the type of those.
fn follow(
    language: &Language,
    probe: &Probe,
    of: u32,
    sides: &mut [(Term, u64); 2],
) -> Result<u32> {
    let [(left, _), (right, _)] = sides;
    match (probe, language.arrow(of)?, language.constructors(of)?, language.form(*left)?) {
        (Probe::Apply(argument), Some((from, to)), ..) => {
            let argument = [language.read(argument, from, &[])?];
            (*left, *right) =
                (language.apply(*left, &argument)?, language.apply(*right, &argument)?);
            Ok(to)
        }
        (Probe::Field(index), _, Some(all), Some(form)) if language.form(*right)? == Some(form) => {
            let field = |value: Term| nth(&language.parts(value)?.1, *index, "field").copied();
            (*left, *right) = (field(*left)?, field(*right)?);
            let constructor = language.symbol(*nth(all, form as u32, "constructor")?)?;
            nth(&constructor.parameters, *index, "field").copied()
        }
        _ => Err(reject("differing", "the results have no such part in common")),
    }
}

fn sum(first: u64, second: u64) -> Result<u64> {
    first.checked_add(second).ok_or_else(|| reject("limit", "there are too many steps to count"))
}

struct Machine<'a> {
    language: &'a Language<'a>,
    /// Terms with their values and steps. One that is under evaluation stands here as undefined,
    /// which it is if that evaluation comes to need it.
    known: HashMap<Term, (Term, u64)>,
}

impl Machine<'_> {
    /// The value of a closed term, or `undefined`, with the counted steps that lead there.
    fn evaluate(&mut self, mut term: Term, depth: u32) -> Result<(Term, u64)> {
        require(depth < limits::DEPTH, "limit", "an evaluation is nested too deeply")?;
        let (language, mut passed, mut steps) = (self.language, Vec::new(), 0);
        while term != UNDEFINED && !language.is_value(term)? {
            let (next, further) = if let Some(&outcome) = self.known.get(&term) {
                outcome
            } else {
                self.known.insert(term, (UNDEFINED, 0));
                passed.push((term, steps));
                self.advance(term, depth)?
            };
            (term, steps) = (next, sum(steps, further)?);
        }
        self.known.extend(passed.into_iter().map(|(past, then)| (past, (term, steps - then))));
        Ok((term, steps))
    }

    /// Takes a step, or evaluates the first argument that the step waits for.
    fn advance(&mut self, term: Term, depth: u32) -> Result<(Term, u64)> {
        if let Some((result, counted)) = self.language.step(term)? {
            return Ok((result, counted.into()));
        }
        for (index, argument) in self.language.examined(term)? {
            if !self.language.is_value(argument)? {
                let (value, steps) = self.evaluate(argument, depth + 1)?;
                return Ok((self.language.replace(term, &[index], value)?, steps));
            }
        }
        Err(reject("differing", "the evaluation is stuck"))
    }
}
