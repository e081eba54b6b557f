//! From a sketch to closed terms, by lambda lifting.

use critpair_certs::haskell::{Head, Meaning, Symbol, Term, Type};

use super::{Chooser, Shape, Sketch};

/// Holes without a shape get their first offer, which for some types never comes to an end.
const DEEPEST: u32 = 400;

pub struct Extraction<'s, 'a> {
    sketch: &'s mut Sketch<'a>,
    /// The functions that the terms so far need, numbered on from the program's symbols.
    pub functions: Vec<Symbol>,
}

impl<'s, 'a> Extraction<'s, 'a> {
    pub fn new(sketch: &'s mut Sketch<'a>) -> Self {
        sketch.chooser = Chooser::First;
        Self { sketch, functions: Vec::new() }
    }

    /// The term for a hole that sees no variables. Fails if a part cannot be made total.
    pub fn closed(&mut self, hole: u32) -> Option<Term> {
        self.term(hole, 0)
    }

    fn term(&mut self, hole: u32, depth: u32) -> Option<Term> {
        if depth > DEEPEST {
            return None;
        }
        let shape = self.sketch.refine(hole)?;
        let (width, parts) = (self.sketch[hole].width, self.sketch[hole].parts.clone());
        let seen = (0..width).map(|variable| Term::from(Head::Variable(variable)));
        let head = match shape {
            Shape::Undefined => Head::Undefined,
            Shape::Literal(literal) => Head::Literal(literal),
            Shape::Construct(constructor) => Head::Symbol(constructor),
            Shape::Use { variable, .. } => Head::Variable(variable),
            Shape::Lambda => {
                let mut body = parts.start;
                while self.sketch.refine(body)? == Shape::Lambda {
                    body = self.sketch[body].parts.start;
                }
                return Some(Term::new(self.lift(body, depth + 1)?, seen));
            }
            Shape::Examine { .. } => return Some(Term::new(self.lift(hole, depth)?, seen)),
            Shape::Bind { variable } => {
                let argument = self.term(parts.start, depth + 1)?;
                let result = Term::new(Head::Variable(variable), [argument]);
                let function = self.lift(parts.start + 1, depth + 1)?;
                return Some(Term::new(function, seen.chain([result])));
            }
        };
        let parts: Option<Vec<_>> = parts.map(|part| self.term(part, depth + 1)).collect();
        Some(Term::new(head, parts?))
    }

    /// A function from the variables that a hole sees to the hole.
    fn lift(&mut self, hole: u32, depth: u32) -> Option<Head> {
        let meaning = match self.sketch.refine(hole)? {
            Shape::Examine { variable } => self.examination(hole, variable, depth + 1)?,
            _ => Meaning::Term(self.term(hole, depth)?),
        };
        let symbol = self.sketch.program.symbols.len() + self.functions.len();
        self.functions.push(Symbol {
            name: format!("witness#{}", self.functions.len() + 1),
            module: String::new(),
            parameters: self.sketch.scope(hole).to_vec(),
            result: self.sketch[hole].of,
            counted: false,
            meaning,
        });
        Some(Head::Symbol(symbol as u32))
    }

    fn examination(&mut self, hole: u32, argument: u32, depth: u32) -> Option<Meaning> {
        let of = self.sketch.scope(hole)[argument as usize];
        if let Type::Data { constructors, .. } = &self.sketch.program.types[of as usize] {
            let alternatives = (0..constructors.len() as i64).map(|position| {
                let branch = self.sketch.branch(hole, argument, position)?;
                self.term(branch, depth)
            });
            let alternatives = alternatives.collect::<Option<_>>()?;
            return Some(Meaning::Match { argument, alternatives });
        }
        if self.sketch.branches(hole).next().is_none() {
            self.sketch.branch(hole, argument, 0)?;
        }
        let mut branches: Vec<_> = self.sketch.branches(hole).collect();
        branches.sort_unstable();
        let cases =
            branches.into_iter().map(|(key, branch)| Some((key, self.term(branch, depth)?)));
        let mut cases: Vec<_> = cases.collect::<Option<_>>()?;
        // No other literal was met, so any case can stand for them all.
        let (_, otherwise) = cases.pop()?;
        cases.retain(|case| case.1 != otherwise);
        Some(Meaning::Select { argument, cases, otherwise })
    }
}
