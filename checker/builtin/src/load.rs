//! From the terms of a plan to cells of the machine.

use critpair_certs::haskell::Type;
use critpair_haskell::Planned;
use critpair_oracle::{Clause, Pattern, Plan, SortId, Term};
use critpair_witness::{Graph, Test};

pub struct Loader<'a> {
    pub plan: &'a Plan,
    pub graph: Graph<'a>,
    pub planned: &'a Planned,
    /// The constants that the term has mentioned, each with its cell.
    constants: Vec<(usize, u32)>,
    /// The cells of the arguments of all calls that are being loaded.
    arguments: Vec<u32>,
}

/// The symbols of a sort's constructors.
pub fn constructors(planned: &Planned, of: SortId) -> &[u32] {
    match &planned.program.types[planned.sorts[of] as usize] {
        Type::Data { constructors, .. } => constructors,
        _ => &[],
    }
}

impl<'a> Loader<'a> {
    pub fn new(plan: &'a Plan, planned: &'a Planned) -> Self {
        let graph = Graph::new(&planned.program, &planned.functions);
        Self { plan, graph, planned, constants: Vec::new(), arguments: Vec::new() }
    }

    /// The cell of a term, in a graph that holds nothing else.
    pub fn start(&mut self, term: &Term, fuel: u64) -> u32 {
        self.graph.restart(fuel);
        self.constants.clear();
        self.cell(term)
    }

    /// The cell of what the function at this index makes of an abstract value.
    pub fn view(&mut self, function: usize, value: u32) -> u32 {
        let function = self.graph.term(function);
        self.graph.apply(function, &[value])
    }

    fn cell(&mut self, term: &Term) -> u32 {
        match term {
            Term::Hole(_, label) => self.graph.labelled(*label),
            Term::Literal(_, literal) => self.graph.literal(*literal),
            Term::Construct(of, index, fields) => {
                let constructor = constructors(self.planned, *of)[*index];
                self.with_cells(fields, |graph, fields| graph.construct(constructor, fields))
            }
            Term::Call(function, arguments) => {
                let function = self.graph.term(*function);
                self.with_cells(arguments, |graph, arguments| graph.apply(function, arguments))
            }
            Term::Constant(index) => self.constant(*index),
            Term::Table(_, clauses) => self.table(clauses),
            Term::Unwrap(_, index, whole, arguments) => {
                let whole = self.cell(whole);
                let field = self.graph.only_field(whole, *index);
                self.with_cells(arguments, |graph, arguments| graph.apply(field, arguments))
            }
        }
    }

    fn with_cells(&mut self, terms: &[Term], build: impl FnOnce(&mut Graph, &[u32]) -> u32) -> u32 {
        let first = self.arguments.len();
        for term in terms {
            let cell = self.cell(term);
            self.arguments.push(cell);
        }
        let built = build(&mut self.graph, &self.arguments[first..]);
        self.arguments.truncate(first);
        built
    }

    fn constant(&mut self, index: usize) -> u32 {
        if let Some(&(_, cell)) = self.constants.iter().find(|known| known.0 == index) {
            return cell;
        }
        let reserved = self.graph.reserve();
        self.constants.push((index, reserved));
        let value = self.cell(&self.plan.constants[index].1);
        self.graph.tie(reserved, value);
        reserved
    }

    fn table(&mut self, clauses: &[Clause]) -> u32 {
        let row = |clause: &Clause| {
            let mut tests = Vec::new();
            flatten(&clause.patterns, &mut tests);
            (tests, self.cell(&clause.result))
        };
        let rows: Vec<_> = clauses.iter().map(row).collect();
        self.graph.table(clauses[0].patterns.len(), &rows)
    }
}

fn flatten(patterns: &[Pattern], tests: &mut Vec<Test>) {
    for pattern in patterns {
        match pattern {
            Pattern::Wildcard => tests.push(Test::Any),
            Pattern::Literal(_, literal) => tests.push(Test::Literal(*literal)),
            Pattern::Construct(_, index, fields) => {
                tests.push(Test::Data(*index));
                flatten(fields, tests);
            }
        }
    }
}
