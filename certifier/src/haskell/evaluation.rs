//! One step of call-by-name evaluation, at the root of a term that may have variables.

use critpair_certs::haskell::{Meaning, Number, Primitive, Symbol};

use super::language::{Language, fits};
use super::term::{Head, Term, UNDEFINED};
use crate::rejection::{Result, all, nth};

/// The result of a step, and whether the step is counted.
pub type Step = (Term, bool);

impl Language<'_> {
    /// The arguments that `term` evaluates before it can take a step, with their indices.
    pub fn examined(&self, term: Term) -> Result<Vec<(u32, Term)>> {
        let (Head::Symbol(symbol), arguments) = self.parts(term)? else { return Ok(Vec::new()) };
        let symbol = self.symbol(symbol)?;
        let indices = match &symbol.meaning {
            _ if arguments.len() < symbol.parameters.len() => Vec::new(),
            Meaning::Constructor(strict) => strict.clone(),
            Meaning::Match { argument, .. } | Meaning::Select { argument, .. } => vec![*argument],
            Meaning::Primitive(_) => (0..symbol.parameters.len() as u32).collect(),
            Meaning::Term(_) | Meaning::Unknown | Meaning::Instance => Vec::new(),
        };
        indices.into_iter().map(|at| Ok((at, *nth(&arguments, at, "argument")?))).collect()
    }

    /// The position of a value's constructor, or its literal. A variable or a function has neither.
    pub fn form(&self, value: Term) -> Result<Option<i64>> {
        Ok(match self.parts(value)? {
            (Head::Literal(_, literal), _) => Some(literal),
            (Head::Symbol(index), fields) => {
                let Symbol { meaning, parameters, .. } = self.symbol(index)?;
                let whole =
                    matches!(meaning, Meaning::Constructor(_)) && fields.len() == parameters.len();
                whole.then(|| self.position(index).map(i64::from)).transpose()?
            }
            _ => None,
        })
    }

    /// Whether the term is made of constructors and literals alone.
    pub fn is_constant(&self, term: Term) -> Result<bool> {
        let (_, fields) = self.parts(term)?;
        Ok(self.form(term)?.is_some() && all(fields.iter(), |&field| self.is_constant(field))?)
    }

    /// Whether two terms of one type differ in every instance, by their outermost forms.
    pub fn differ(&self, [first, second]: [Term; 2]) -> Result<bool> {
        Ok(match (self.is_value(first)?, self.is_value(second)?) {
            (true, true) => self.form(first)?.zip(self.form(second)?).is_some_and(|(a, b)| a != b),
            (true, false) => second == UNDEFINED,
            (false, true) => first == UNDEFINED,
            (false, false) => false,
        })
    }

    /// The step that every instance of `term` takes next, if there is one.
    pub fn step(&self, term: Term) -> Result<Option<Step>> {
        let (Head::Symbol(index), arguments) = self.parts(term)? else { return Ok(None) };
        let (symbol, bodies) = (self.symbol(index)?, nth(&self.bodies, index, "symbol")?);
        let Some((own, further)) = arguments.split_at_checked(symbol.parameters.len()) else {
            return Ok(None);
        };
        let examined: Vec<Term> = self.examined(term)?.into_iter().map(|pair| pair.1).collect();
        if examined.contains(&UNDEFINED) {
            return Ok(Some((UNDEFINED, false)));
        } else if !all(&examined, |&argument| self.is_value(argument))? {
            return Ok(None);
        }
        let forms = examined.iter().map(|&value| self.form(value)).collect::<Result<Vec<_>>>()?;
        let body =
            |at: usize, values: &[Term]| self.substitute(*nth(bodies, at as u32, "case")?, values);
        let result = match (&symbol.meaning, forms.as_slice()) {
            (Meaning::Term(_), _) => Some(body(0, own)?),
            (Meaning::Instance, _) => own.first().copied(),
            (Meaning::Match { .. }, &[Some(position)]) => {
                let (_, fields) = self.parts(*nth(&examined, 0, "argument")?)?;
                Some(body(position as usize, &[own, &fields].concat())?)
            }
            (Meaning::Select { cases, .. }, &[form]) if form.is_some() || cases.is_empty() => {
                self.spend(cases.len())?;
                Some(body(cases.iter().take_while(|case| Some(case.0) != form).count(), own)?)
            }
            (Meaning::Primitive(operation), &[Some(a), Some(b)] | &[Some(a @ b)]) => {
                self.compute(*operation, symbol.result, a.into(), b.into())?
            }
            _ => None,
        };
        result.map(|result| Ok((self.apply(result, further)?, symbol.counted))).transpose()
    }

    fn compute(&self, operation: Primitive, of: u32, a: i128, b: i128) -> Result<Option<Term>> {
        let number = self.number(of)?;
        let overflows = number == Some(Number::Int) && (a, b) == (i64::MIN.into(), -1);
        let exact = match operation {
            Primitive::Add => Some(a + b),
            Primitive::Subtract => Some(a - b),
            Primitive::Multiply => Some(a * b),
            Primitive::Quot => a.checked_div(b).filter(|_| !overflows),
            Primitive::Rem => a.checked_rem(b),
            Primitive::Equal => Some((a == b).into()),
            Primitive::AtMost => Some((a <= b).into()),
            Primitive::Convert => Some(a),
        };
        let head = match (number, exact) {
            (Some(Number::Integer), Some(exact)) if i64::try_from(exact).is_err() => {
                return Ok(None);
            }
            (Some(number), Some(exact)) if fits(number, exact as i64) => {
                Head::Literal(number, exact as i64)
            }
            (None, Some(truth)) => {
                let truths = self.constructors(of)?.unwrap_or_default();
                Head::Symbol(*nth(truths, truth as u32, "constructor")?)
            }
            _ => Head::Undefined,
        };
        self.make(head, Vec::new()).map(Some)
    }
}
