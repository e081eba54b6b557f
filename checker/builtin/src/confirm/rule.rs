//! A term with one hole and a proposal for it, as a rule that the kernel can read.

use std::collections::HashMap;

use critpair_certs::haskell::{self as certs, Equation, Head, Meaning, Program, Symbol, Type};
use critpair_haskell::Planned;
use critpair_oracle::{Clause, Observed, Pattern, Plan, Shape, SortId, Term};

use super::finite::has_finite_parts;
use super::prune::prune;
use crate::load::constructors;

/// The module of the symbols that are added.
const MODULE: &str = "Critpair.Proposal";

pub struct Rule {
    pub program: Program,
    /// The types whose constructors a user cannot name.
    pub hidden: Vec<u32>,
}

/// In each term that it writes, the hole is variable 0.
struct Writer<'a> {
    plan: &'a Plan,
    planned: &'a Planned,
    program: Program,
    /// The type of the hole.
    hole: u32,
    constants: HashMap<usize, u32>,
}

/// Where a test leads: terms of the type `of`, for when it holds and when it fails.
struct Ends {
    of: u32,
    holds: certs::Term,
    fails: certs::Term,
}

impl Rule {
    /// There is none unless the term has exactly one hole, and total values can stand for all
    /// that is in it.
    pub fn new(
        plan: &Plan,
        planned: &Planned,
        term: &Term,
        of: SortId,
        proposed: &Observed,
    ) -> Option<Self> {
        let [hole] = holes(term)[..] else { return None };
        if !has_finite_parts(&planned.program, planned.sorts[hole]) {
            return None;
        }
        let (program, hole) = (planned.program.clone(), planned.sorts[hole]);
        let mut writer = Writer { plan, planned, program, hole, constants: HashMap::new() };
        let outcome = writer.program.types.len() as u32;
        let answers = ["Differs", "Agrees"].map(|name| {
            writer.add(name.into(), Vec::new(), outcome, Meaning::Constructor(Vec::new()))
        });
        writer
            .program
            .types
            .push(Type::Data { name: "Outcome".into(), constructors: answers.into() });
        let [fails, agrees] = answers.map(|answer| call(answer, []));
        let (subject, ends) =
            (writer.term(term), Ends { of: outcome, holds: agrees.clone(), fails });
        let right = writer.proposal(subject, of, proposed, ends);
        let (instance, variables) = (String::new(), vec![("x".into(), hole)]);
        writer.program.equations =
            vec![Equation { instance, variables, of: outcome, left: agrees, right }];
        writer.program.rule = "proposal".into();

        let (mut program, types) = prune(&writer.program);
        expose_lone_matches(&mut program);
        let sorts = plan.sorts.iter().zip(&planned.sorts);
        let hidden = sorts.filter(|(sort, _)| matches!(sort.shape, Shape::Abstract(_)));
        Some(Self {
            program,
            hidden: hidden.filter_map(|(_, of)| types.get(of).copied()).collect(),
        })
    }
}

/// The prover does not unfold a recursive call up to a match that is stuck, unless that match is
/// counted. Yet a match on a pair is the usual cause of a finding, and the proof has to get at the
/// call that it waits for. Neither `total` nor `preserves` depends on what is counted.
fn expose_lone_matches(program: &mut Program) {
    for symbol in program.symbols.iter_mut().filter(|symbol| symbol.module != MODULE) {
        symbol.counted |= matches!(&symbol.meaning, Meaning::Match { alternatives, .. } if alternatives.len() == 1);
    }
}

fn holes(term: &Term) -> Vec<SortId> {
    match term {
        Term::Hole(of, _) => vec![*of],
        Term::Literal(..) | Term::Constant(_) => Vec::new(),
        Term::Construct(.., parts) | Term::Call(_, parts) => parts.iter().flat_map(holes).collect(),
        Term::Table(_, clauses) => {
            clauses.iter().flat_map(|clause| holes(&clause.result)).collect()
        }
        Term::Unwrap(.., whole, arguments) => {
            arguments.iter().chain([&**whole]).flat_map(holes).collect()
        }
    }
}

fn call(symbol: u32, arguments: impl IntoIterator<Item = certs::Term>) -> certs::Term {
    certs::Term::new(Head::Symbol(symbol), arguments)
}

fn variable(index: usize) -> certs::Term {
    Head::Variable(index as u32).into()
}

fn applied(
    mut function: certs::Term,
    arguments: impl IntoIterator<Item = certs::Term>,
) -> certs::Term {
    if function.0[0].0 != Head::Undefined {
        for argument in arguments {
            function.0[0].1 += 1;
            function.0.extend(argument.0);
        }
    }
    function
}

impl Writer<'_> {
    fn add(&mut self, name: String, parameters: Vec<u32>, result: u32, meaning: Meaning) -> u32 {
        let module = MODULE.into();
        self.program.symbols.push(Symbol {
            name,
            module,
            parameters,
            result,
            counted: false,
            meaning,
        });
        self.program.symbols.len() as u32 - 1
    }

    /// Adds a function, with a number after its name.
    fn define(&mut self, name: &str, parameters: Vec<u32>, result: u32, meaning: Meaning) -> u32 {
        let number = self.program.symbols.len() - self.planned.program.symbols.len();
        self.add(format!("{name}#{number}"), parameters, result, meaning)
    }

    fn terms(&mut self, terms: &[Term]) -> Vec<certs::Term> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn term(&mut self, term: &Term) -> certs::Term {
        match term {
            Term::Hole(..) => variable(0),
            Term::Literal(_, literal) => Head::Literal(*literal).into(),
            Term::Construct(of, index, fields) => {
                call(constructors(self.planned, *of)[*index], self.terms(fields))
            }
            Term::Call(function, arguments) => {
                applied(self.planned.functions[*function].clone(), self.terms(arguments))
            }
            Term::Constant(index) => call(self.constant(*index), []),
            Term::Table(of, clauses) => self.table(*of, clauses),
            Term::Unwrap(of, index, whole, arguments) => {
                let all = constructors(self.planned, *of);
                let field = self.program.symbols[all[*index] as usize].parameters[0];
                let mut alternatives = vec![Head::Undefined.into(); all.len()];
                alternatives[*index] = variable(1);
                let meaning = Meaning::Match { argument: 0, alternatives };
                let selector = self.define("field", vec![self.planned.sorts[*of]], field, meaning);
                applied(call(selector, [self.term(whole)]), self.terms(arguments))
            }
        }
    }

    fn constant(&mut self, index: usize) -> u32 {
        if let Some(&symbol) = self.constants.get(&index) {
            return symbol;
        }
        let (of, term) = &self.plan.constants[index];
        let symbol = self.define("constant", Vec::new(), self.planned.sorts[*of], Meaning::Unknown);
        self.constants.insert(index, symbol);
        let meaning = Meaning::Term(self.term(term));
        let definition = &mut self.program.symbols[symbol as usize];
        (definition.meaning, definition.counted) = (meaning, true);
        symbol
    }

    /// Each clause is a function of the hole and the arguments, and falls back on the next.
    fn table(&mut self, of: SortId, clauses: &[Clause]) -> certs::Term {
        let (mut parameters, mut result) = (vec![self.hole], self.planned.sorts[of]);
        while let Type::Function(from, to) = self.program.types[result as usize]
            && parameters.len() <= clauses[0].patterns.len()
        {
            parameters.push(from);
            result = to;
        }
        let mut table = certs::Term::from(Head::Undefined);
        for clause in clauses.iter().rev() {
            let fails = applied(table, (1..parameters.len()).map(variable));
            let ends = Ends { of: result, holds: self.term(&clause.result), fails };
            let body = Meaning::Term(self.all(1, &clause.patterns, ends, Self::pattern));
            table = call(self.define("clause", parameters.clone(), result, body), [variable(0)]);
        }
        table
    }

    /// Tests the variables from `first` on, one against each of `wanted`, from left to right.
    fn all<T>(
        &mut self,
        first: usize,
        wanted: &[T],
        Ends { of, holds, fails }: Ends,
        test: impl Fn(&mut Self, certs::Term, &T, Ends) -> certs::Term,
    ) -> certs::Term {
        wanted.iter().enumerate().rfold(holds, |holds, (index, wanted)| {
            test(self, variable(first + index), wanted, Ends { of, holds, fails: fails.clone() })
        })
    }

    fn pattern(&mut self, subject: certs::Term, pattern: &Pattern, ends: Ends) -> certs::Term {
        match pattern {
            Pattern::Wildcard => ends.holds,
            Pattern::Literal(of, literal) => self.is_literal(subject, *of, *literal, ends),
            Pattern::Construct(of, index, fields) => {
                self.is_constructor(subject, (*of, *index), fields, ends, Self::pattern)
            }
        }
    }

    fn proposal(
        &mut self,
        subject: certs::Term,
        of: SortId,
        proposed: &Observed,
        ends: Ends,
    ) -> certs::Term {
        match (proposed, &self.plan.sorts[of].shape) {
            (Observed::Literal(literal), _) => self.is_literal(subject, of, *literal, ends),
            (Observed::Data(_, parts), Shape::Abstract(Some((view, seen)))) => {
                let view = applied(self.planned.functions[*view].clone(), [subject]);
                self.proposal(view, *seen, &parts[0], ends)
            }
            (Observed::Data(index, parts), Shape::Data(variants)) => {
                let fields: Vec<_> = variants[*index].fields.iter().zip(parts).collect();
                self.is_constructor(
                    subject,
                    (of, *index),
                    &fields,
                    ends,
                    |this, part, wanted, ends| this.proposal(part, wanted.0.0, wanted.1, ends),
                )
            }
            _ => ends.holds,
        }
    }

    fn is_literal(
        &mut self,
        subject: certs::Term,
        of: SortId,
        literal: i64,
        ends: Ends,
    ) -> certs::Term {
        let cases = vec![(literal, variable(1))];
        self.test(subject, of, Meaning::Select { argument: 0, cases, otherwise: variable(2) }, ends)
    }

    fn is_constructor<T>(
        &mut self,
        subject: certs::Term,
        (of, index): (SortId, usize),
        fields: &[T],
        ends: Ends,
        test: impl Fn(&mut Self, certs::Term, &T, Ends) -> certs::Term,
    ) -> certs::Term {
        let mut alternatives = vec![variable(2); constructors(self.planned, of).len()];
        let inner = Ends { of: ends.of, holds: variable(1), fails: variable(2) };
        alternatives[index] = self.all(3, fields, inner, test);
        self.test(subject, of, Meaning::Match { argument: 0, alternatives }, ends)
    }

    /// A call of a new function, whose arguments are the subject and the two ends.
    fn test(
        &mut self,
        subject: certs::Term,
        of: SortId,
        meaning: Meaning,
        ends: Ends,
    ) -> certs::Term {
        let parameters = vec![self.planned.sorts[of], ends.of, ends.of];
        call(self.define("test", parameters, ends.of, meaning), [subject, ends.holds, ends.fails])
    }
}
