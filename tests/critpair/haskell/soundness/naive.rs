//! Call-by-name evaluation by substitution, which shares no code with the kernel or the search.

use std::rc::Rc;

use critpair_certs::haskell::{Head, Meaning, Primitive, Symbol, Term};

#[derive(Clone, Debug)]
pub struct Tree(pub Head, pub Rc<[Tree]>);

#[derive(Clone, Debug)]
pub enum Outcome {
    /// A value, with the counted steps that it took.
    Value(Tree, u64),
    Undefined,
    OutOfFuel,
}

impl Tree {
    /// `term`, with `values` for its variables.
    pub fn new(term: &Term, values: &[Self]) -> Self {
        let mut done: Vec<Self> = Vec::new();
        for &(head, count) in term.0.iter().rev() {
            let arguments: Vec<Self> = done.drain(done.len() - count as usize..).rev().collect();
            done.push(match head {
                Head::Variable(index) => values[index as usize].apply(&arguments),
                _ => Self(head, arguments.into()),
            });
        }
        done.remove(0)
    }

    pub fn apply(&self, further: &[Self]) -> Self {
        if further.is_empty() {
            return self.clone();
        }
        Self(self.0, self.1.iter().chain(further).cloned().collect())
    }
}

struct Run<'a> {
    symbols: &'a [Symbol],
    fuel: u32,
    steps: u64,
}

/// Numbers are taken for `Int`. Types are known only by the order of `symbols`.
pub fn evaluate(symbols: &[Symbol], tree: &Tree, fuel: u32) -> Outcome {
    let mut run = Run { symbols, fuel, steps: 0 };
    run.value(tree.clone()).map_or_else(|stop| stop, |value| Outcome::Value(value, run.steps))
}

impl Run<'_> {
    fn value(&mut self, mut tree: Tree) -> Result<Tree, Outcome> {
        loop {
            self.fuel = self.fuel.checked_sub(1).ok_or(Outcome::OutOfFuel)?;
            let symbol = match tree.0 {
                Head::Symbol(index) => &self.symbols[index as usize],
                Head::Undefined => return Err(Outcome::Undefined),
                _ => return Ok(tree),
            };
            let Some((own, further)) = tree.1.split_at_checked(symbol.parameters.len()) else {
                return Ok(tree);
            };
            let mut own = own.to_vec();
            let mut force = |index: u32| {
                own[index as usize] = self.value(own[index as usize].clone())?;
                Ok(own[index as usize].clone())
            };
            let result = match &symbol.meaning {
                Meaning::Constructor(strict) => {
                    strict.iter().try_for_each(|&field| force(field).map(drop))?;
                    return Ok(Tree(tree.0, own.into()));
                }
                Meaning::Term(body) => Tree::new(body, &own),
                Meaning::Match { argument, alternatives } => {
                    let Tree(head, fields) = force(*argument)?;
                    let of = symbol.parameters[*argument as usize];
                    let position = self.constructors(of).position(|c| c == head).unwrap();
                    Tree::new(&alternatives[position], &[&own[..], &fields].concat())
                }
                Meaning::Select { argument, cases, otherwise } => {
                    let Tree(head, _) = force(*argument)?;
                    let case = cases.iter().find(|case| Head::Literal(case.0) == head);
                    Tree::new(case.map_or(otherwise, |case| &case.1), &own)
                }
                Meaning::Primitive(operation) => {
                    let (Head::Literal(a), Head::Literal(b)) = (force(0)?.0, force(1)?.0) else {
                        panic!("an operand is no number")
                    };
                    Tree(self.compute(*operation, symbol.result, a, b), Rc::new([]))
                }
                other => panic!("{other:?} is not generated"),
            };
            self.steps += u64::from(symbol.counted);
            tree = result.apply(further);
        }
    }

    fn constructors(&self, of: u32) -> impl Iterator<Item = Head> {
        let builds =
            move |s: &Symbol| s.result == of && matches!(s.meaning, Meaning::Constructor(_));
        (0..).zip(self.symbols).filter(move |(_, s)| builds(s)).map(|(at, _)| Head::Symbol(at))
    }

    fn compute(&self, operation: Primitive, of: u32, a: i64, b: i64) -> Head {
        let truth = |holds: bool| self.constructors(of).nth(holds.into()).unwrap();
        match operation {
            Primitive::Add => Head::Literal(a.wrapping_add(b)),
            Primitive::Subtract => Head::Literal(a.wrapping_sub(b)),
            Primitive::Multiply => Head::Literal(a.wrapping_mul(b)),
            Primitive::Quot => a.checked_div(b).map_or(Head::Undefined, Head::Literal),
            Primitive::Equal => truth(a == b),
            Primitive::AtMost => truth(a <= b),
            Primitive::Rem | Primitive::Convert => panic!("{operation:?} is not generated"),
        }
    }
}
