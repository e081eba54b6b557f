//! One evaluation step at the root of a term, as the kernel takes it.

use critpair_certs::haskell::{Meaning, Number, Primitive, Type};

use crate::bank::{Bank, Head, Term, UNDEFINED};

impl Bank<'_> {
    /// The indices of the arguments that a call evaluates first.
    pub fn examined(&self, term: Term) -> Vec<usize> {
        let Some(symbol) = self.callee(term) else { return Vec::new() };
        (0..symbol.parameters.len()).filter(|&index| symbol.examines(index)).collect()
    }

    /// The position of a value's constructor, or its literal.
    pub fn form(&self, value: Term) -> Option<i64> {
        match self.head(value) {
            Head::Literal(_, literal) => Some(literal),
            Head::Symbol(index) if self.is_constructed(value) => {
                let listed = self.constructors(self.symbol(index).result)?;
                (0..).zip(listed).find(|(_, listed)| **listed == index).map(|found| found.0)
            }
            _ => None,
        }
    }

    /// Whether two terms differ in every instance, by their outermost forms.
    pub fn differ(&self, first: Term, second: Term) -> bool {
        match (self.is_value(first), self.is_value(second)) {
            (true, true) => self.form(first).zip(self.form(second)).is_some_and(|(a, b)| a != b),
            (true, false) => second == UNDEFINED,
            (false, true) => first == UNDEFINED,
            (false, false) => false,
        }
    }

    /// The result of the step, and whether it is counted.
    pub fn step(&mut self, term: Term) -> Option<(Term, bool)> {
        let (symbol, Head::Symbol(index)) = (self.callee(term)?, self.head(term)) else {
            return None;
        };
        let arguments = self.arguments(term);
        let (own, further) = arguments.split_at(symbol.parameters.len());
        let examined: Vec<Term> = self.examined(term).into_iter().map(|at| own[at]).collect();
        if examined.contains(&UNDEFINED) {
            return Some((UNDEFINED, false));
        } else if !examined.iter().all(|&argument| self.is_value(argument)) {
            return None;
        }
        let body = |bank: &mut Self, at: usize, values: &[Term]| {
            bank.substitute(bank.bodies[index as usize][at], values)
        };
        let result = match &symbol.meaning {
            Meaning::Term(_) => body(self, 0, own),
            Meaning::Match { .. } => {
                let position = self.form(examined[0])? as usize;
                body(self, position, &[own, &self.arguments(examined[0])].concat())
            }
            Meaning::Select { cases, .. } if cases.is_empty() => body(self, 0, own),
            Meaning::Select { cases, .. } => {
                let literal = self.form(examined[0])?;
                body(self, cases.iter().take_while(|case| case.0 != literal).count(), own)
            }
            Meaning::Primitive(operation) => {
                let (first, last) = (self.form(own[0])?, self.form(own[own.len() - 1])?);
                self.compute(*operation, symbol.result, first, last)?
            }
            Meaning::Constructor(_) | Meaning::Unknown | Meaning::Instance => return None,
        };
        Some((self.apply(result, further), symbol.counted))
    }

    fn compute(&mut self, operation: Primitive, of: u32, a: i64, b: i64) -> Option<Term> {
        let is = |number: Number| self.program.types[of as usize] == Type::Number(number);
        let (value, overflows) = match operation {
            Primitive::Equal | Primitive::AtMost => {
                let truth = if operation == Primitive::Equal { a == b } else { a <= b };
                return Some(
                    self.make(Head::Symbol(self.constructors(of)?[usize::from(truth)]), &[]),
                );
            }
            Primitive::Quot | Primitive::Rem if b == 0 => return Some(UNDEFINED),
            Primitive::Quot if is(Number::Int) && (a, b) == (i64::MIN, -1) => {
                return Some(UNDEFINED);
            }
            Primitive::Convert if is(Number::Char) && !(0..=0x10_FFFF).contains(&a) => {
                return Some(UNDEFINED);
            }
            Primitive::Add => a.overflowing_add(b),
            Primitive::Subtract => a.overflowing_sub(b),
            Primitive::Multiply => a.overflowing_mul(b),
            Primitive::Quot => a.overflowing_div(b),
            Primitive::Rem => (a.wrapping_rem(b), false),
            Primitive::Convert => (a, false),
        };
        (!overflows || is(Number::Int)).then(|| self.make(Head::Literal(of, value), &[]))
    }
}
