//! A program, read and found *well-typed*: simply typed, with each type's constructors listed in
//! full and an alternative for each in every match. So evaluation never goes wrong, and a term that
//! is defined has one of the forms that its type allows.

use std::{collections::BTreeSet, ops::Deref, slice};

use critpair_certs::haskell::{self as certs, Meaning, Number, Primitive, Program, Range};
use critpair_certs::{haskell::Symbol, haskell::Type, limits};

use super::term::{Head, Term, Terms};
use crate::rejection::{Result, all, nth, reject, require};

pub struct Language<'a> {
    pub types: &'a [Type],
    terms: Terms<'a>,
    /// For each symbol, the terms of its meaning.
    pub bodies: Vec<Vec<Term>>,
}

impl<'a> Deref for Language<'a> {
    type Target = Terms<'a>;

    fn deref(&self) -> &Terms<'a> {
        &self.terms
    }
}

fn typed(holds: bool, otherwise: &str) -> Result<()> {
    require(holds, "well-typed", otherwise)
}

impl<'a> Language<'a> {
    pub fn new(program: &'a Program, further: &'a [Symbol]) -> Result<Self> {
        let terms = Terms::new(program.symbols.iter().chain(further).collect());
        let mut language = Self { types: &program.types, terms, bodies: Vec::new() };
        for (index, declared) in (0..).zip(&program.types) {
            language.declaration(index, declared).map_err(|e| e.within(format!("type {index}")))?;
        }
        for index in 0..language.symbols.len() as u32 {
            let body = language.definition(index).map_err(|e| e.within(format!("symbol {index}")));
            language.bodies.push(body?);
        }
        for equation in &program.equations {
            let scope = language.scope(equation.variables.iter().map(|v| (v.1, Range::Any)))?;
            language.read(&equation.left, equation.of, &scope)?;
            language.read(&equation.right, equation.of, &scope)?;
        }
        Ok(language)
    }

    fn declaration(&self, index: u32, declared: &Type) -> Result<()> {
        match declared {
            Type::Function(from, to) => typed(*from.max(to) < index, "it has a later part"),
            Type::Data { constructors, .. } => {
                let distinct = BTreeSet::from_iter(constructors).len() == constructors.len();
                let own = all(constructors, |&constructor| {
                    let Symbol { meaning, result, .. } = self.symbol(constructor)?;
                    Ok(matches!(meaning, Meaning::Constructor(_)) && *result == index)
                })?;
                typed(distinct && own, "it lists something other than its constructors")
            }
            Type::Opaque(_) | Type::Number(_) => Ok(()),
        }
    }

    fn definition(&self, index: u32) -> Result<Vec<Term>> {
        let symbol @ Symbol { parameters, result, meaning, .. } = self.symbol(index)?;
        let scope = |fields: &[u32]| {
            self.scope(parameters.iter().chain(fields).map(|&of| (of, Range::Any)))
        };
        let own = scope(&[]).and_then(|own| self.declared(*result).map(|_| own))?;
        match meaning {
            Meaning::Constructor(strict) => {
                let ascending = strict.is_sorted_by(|first, second| first < second);
                let are_fields = ascending && strict.iter().all(|&at| (at as usize) < own.len());
                typed(are_fields && !symbol.counted, "a constructor is badly declared")?;
                self.position(index)?;
            }
            Meaning::Match { argument, alternatives } => {
                let constructors = self.constructors(*nth(parameters, *argument, "parameter")?)?;
                let fits = constructors.is_some_and(|all| all.len() == alternatives.len());
                typed(fits, "a match needs one alternative for each constructor")?;
                let pairs = constructors.into_iter().flatten().zip(alternatives);
                return pairs
                    .map(|(&c, term)| {
                        self.read(term, *result, &scope(&self.symbol(c)?.parameters)?)
                    })
                    .collect();
            }
            Meaning::Select { argument, cases, .. } => {
                let number = self.number(*nth(parameters, *argument, "parameter")?)?;
                typed(cases.is_empty() || number.is_some(), "only a number has literal cases")?;
            }
            Meaning::Primitive(operation) => {
                typed(self.suits(*operation, symbol)?, "a primitive has the wrong type")?;
            }
            Meaning::Instance => typed(own.len() == 1, "an instance takes one argument")?,
            Meaning::Term(_) | Meaning::Unknown => {}
        }
        meaning.terms().into_iter().map(|term| self.read(term, *result, &own)).collect()
    }

    fn suits(&self, operation: Primitive, symbol: &Symbol) -> Result<bool> {
        let (parameters, result) = (symbol.parameters.as_slice(), symbol.result);
        Ok(match (operation, parameters) {
            (Primitive::Convert, &[from]) => self.number(from)?.and(self.number(result)?).is_some(),
            (Primitive::Equal | Primitive::AtMost, &[first, second]) => {
                let truths = self.constructors(result)?.unwrap_or_default();
                let constant = all(truths, |&truth| Ok(self.symbol(truth)?.parameters.is_empty()))?;
                first == second && self.number(first)?.is_some() && truths.len() == 2 && constant
            }
            (_, &[first, second]) if operation != Primitive::Convert => {
                let adds = matches!(self.number(result)?, Some(Number::Int | Number::Integer));
                adds && first == result && second == result
            }
            _ => false,
        })
    }

    /// Variables of these types and ranges, numbered from 0.
    pub fn scope(&self, variables: impl IntoIterator<Item = (u32, Range)>) -> Result<Vec<Term>> {
        let mut scope = Vec::new();
        for (of, range) in variables {
            self.fresh(&mut scope, of, range)?;
        }
        Ok(scope)
    }

    /// Adds a variable to `scope`.
    pub fn fresh(&self, scope: &mut Vec<Term>, of: u32, range: Range) -> Result<Term> {
        self.declared(of)?;
        let variable = self.make(Head::Variable { index: scope.len(), of, range }, Vec::new())?;
        scope.push(variable);
        Ok(variable)
    }

    /// A certificate's term, if it has the type `of` and its variables are in `scope`.
    pub fn read(&self, term: &certs::Term, of: u32, scope: &[Term]) -> Result<Term> {
        let mut nodes = term.0.iter();
        let term = self.next(&mut nodes, of, scope, 0)?;
        require(nodes.next().is_none(), "well-formed", "a term has nodes left over").map(|()| term)
    }

    fn next(
        &self,
        nodes: &mut slice::Iter<(certs::Head, u32)>,
        of: u32,
        scope: &[Term],
        depth: u32,
    ) -> Result<Term> {
        require(depth < limits::DEPTH, "limit", "a term is nested too deeply")?;
        let &(head, count) =
            nodes.next().ok_or_else(|| reject("well-formed", "a term is cut off"))?;
        let head = match (head, self.number(of)?) {
            (certs::Head::Symbol(symbol), _) => Head::Symbol(symbol),
            (certs::Head::Variable(index), _) => self.parts(*nth(scope, index, "variable")?)?.0,
            (certs::Head::Literal(value), Some(number)) if count == 0 && fits(number, value) => {
                return self.make(Head::Literal(number, value), Vec::new());
            }
            (certs::Head::Undefined, _) if count == 0 => return self.make(Head::Undefined, vec![]),
            _ => return Err(reject("well-typed", "a literal or `undefined` is out of place")),
        };
        let (mut types, result) = self.signature(head, count as usize)?;
        let mut expected = Some(of);
        for missing in types.split_off(count as usize) {
            let arrow = expected.map(|of| self.arrow(of)).transpose()?.flatten();
            expected = arrow.filter(|arrow| arrow.0 == missing).map(|arrow| arrow.1);
        }
        typed(expected == Some(result), "a term has the wrong type")?;
        let arguments = types.into_iter().map(|of| self.next(nodes, of, scope, depth + 1));
        self.make(head, arguments.collect::<Result<_>>()?)
    }
}

/// Whether `value` is a literal of this type.
pub fn fits(number: Number, value: i64) -> bool {
    number != Number::Char || (0..=0x10_FFFF).contains(&value)
}
