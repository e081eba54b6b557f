//! Runs a [`Calculus`](critpair_calculus::Calculus): its steps, a generator and a shrinker, as a
//! [`System`] for `critpair-forks`. The crate is internal to critpair.
//!
//! The engine of the provers keeps every term and works on terms with metavariables. This one works
//! on millions of small concrete terms, and forgets them between tests. It recurses on terms, whose
//! size it bounds, so it needs a stack of 64 MiB.
//!
//! ```
//! use critpair_interpreter::{Interpreter, Plan, Program};
//! use critpair_syntax::{Format, Source};
//!
//! let calculus = &Source::parse(Format::Cops, b"(RULES a -> b  a -> c)").unwrap().calculus;
//! let program = Program::new(calculus, Plan::new(calculus));
//! let mut interpreter = Interpreter::new(&program);
//! let report = critpair_forks::test(&mut interpreter, &Default::default(), |_| {});
//! assert_eq!(interpreter.show(report.fork.unwrap().term), "a");
//! ```

mod generation;
mod plan;
mod printer;
mod rewriting;
mod shrinking;
mod store;
mod typing;

use std::sync::Arc;

use critpair_certs::{self as certs, Divergence, Label, Node, Separation};
use critpair_forks::{Fork, Random, Reducts, Step, System};

use generation::{Enumerator, Generator, Overlaps};
pub use plan::{Plan, Program, Terms};
use printer::Printer;
use rewriting::Rewriter;
pub use rewriting::Steps;
use shrinking::Shrinker;
pub use store::Term;
use store::{HAS_FREE, Head, TAINTED};

/// Before a test, all terms are forgotten if there are more than this. They then fit in the cache.
const KEPT_NODES: usize = 1 << 14;
/// One test, or the shrinking, is given up at this many terms, about 1 GiB.
const MAX_NODES: usize = 20 << 20;
/// A generated term that is outside the tested class is drawn again, up to this many times.
const DRAWS: usize = 10;
/// Shrinking tries up to this many of the smallest terms of each sort in any place.
const ATOMS: u64 = 8;

/// One thread's terms.
#[derive(Clone)]
pub struct Interpreter<'a> {
    program: &'a Program<'a>,
    rewriter: Rewriter<'a>,
    enumerator: Enumerator<'a>,
    overlaps: Arc<Overlaps<'a>>,
}

impl<'a> Interpreter<'a> {
    /// An interpreter without terms.
    pub fn new(program: &'a Program<'a>) -> Self {
        let Program { plan, tables, shapes, .. } = program;
        Self {
            program,
            rewriter: Rewriter::new(tables),
            enumerator: Enumerator::new(shapes, plan.free_variables),
            overlaps: Arc::new(Overlaps::new(tables, shapes, plan.class.unwrap_or(0))),
        }
    }

    /// The rules and grammars.
    pub fn calculus(&self) -> &'a critpair_calculus::Calculus {
        self.program.tables.calculus
    }

    /// Whether `term` is in a grammar of `syntax`. A faulty rule can leave them.
    pub fn is_well_formed(&self, term: Term) -> bool {
        self.rewriter.store[term].classes & ((1 << self.program.tables.calculus.sorts) - 1) != 0
            && self.is_typed(term)
    }

    fn is_typed(&self, term: Term) -> bool {
        let typing = self.calculus().typing.as_ref();
        typing.is_none_or(|typing| typing::is_typed(&self.rewriter.store, typing, term))
    }

    /// The term as text.
    pub fn show(&self, term: Term) -> String {
        self.printing(|mut printer| {
            printer.write(term, &mut Vec::new());
            printer.text
        })
    }

    fn printing<R>(&self, print: impl FnOnce(Printer) -> R) -> R {
        let given: Vec<String> = match &self.program.plan.terms {
            Terms::Given(term, free) => {
                free.iter().map(|&x| term.metas[x as usize].name.clone()).collect()
            }
            _ => Vec::new(),
        };
        let (calculus, store) = (self.program.tables.calculus, &self.rewriter.store);
        print(Printer { calculus, store, given: &given, text: String::new() })
    }

    /// A fork of a calculus that a problem can express, in the form of a certificate.
    pub fn divergence(&mut self, fork: &Fork<Term>) -> Divergence {
        let mut variables = 0;
        let label = if self.calculus().frozen.is_some() { Label::Evaluation } else { Label::Rule };
        let peak = self.export(fork.term, &mut variables);
        let [left, right] = fork.branches.each_ref().map(|branch| {
            let mut source = fork.term;
            let step = |step: &Step<Term>| {
                let from = std::mem::replace(&mut source, step.result);
                let count = self.rewriter.steps(from).map_or(0, |steps| steps.count() as u32);
                let index = (0..count).find(|&index| self.rewriter.step(from, index) == *step);
                certs::Step {
                    label: label(step.rule as u32),
                    position: index
                        .map(|index| self.rewriter.position(from, index))
                        .unwrap_or_default(),
                    result: self.export(step.result, &mut variables),
                }
            };
            branch.steps.iter().map(step).collect()
        });
        let components = fork.branches.each_ref().map(|branch| {
            branch.component.iter().map(|&term| self.export(term, &mut variables)).collect()
        });
        let names = self.printing(|printer| (0..variables).map(|x| printer.free_name(x)).collect());
        Divergence { names, peak, left, right, separation: Separation::Reducts(components) }
    }

    fn export(&self, term: Term, variables: &mut u32) -> certs::Term {
        let (store, mut pending, mut nodes) = (&self.rewriter.store, vec![(term, 0)], Vec::new());
        while let Some((term, binders)) = pending.pop() {
            nodes.extend((0..binders).map(|_| Node::Binder(None)));
            nodes.push(match store[term].head() {
                Head::Symbol(symbol) => Node::Symbol(symbol),
                Head::Free(index) => {
                    *variables = (index + 1).max(*variables);
                    Node::Meta { index, arity: 0 }
                }
                Head::Bound(index) => Node::Bound(index),
                Head::Integer(_) => Node::Hole,
            });
            let binders = |index: usize| self.program.tables.binders(store[term].kind, index);
            let arguments = store.arguments(term).iter().enumerate().rev();
            pending.extend(arguments.map(|(index, &argument)| (argument, binders(index))));
        }
        certs::Term(nodes)
    }

    fn draw(&mut self, aimed: bool, random: &mut Random) -> Option<Term> {
        let Program { plan, shapes, .. } = self.program;
        let (rewriter, size) = (&mut self.rewriter, 1 + random.below(plan.size));
        let overlap =
            aimed.then(|| self.overlaps.term(rewriter, random, size, plan.free_variables));
        overlap.flatten().or_else(|| {
            let free = (0..plan.free_variables).collect();
            Generator { rewriter, shapes, random, free }.term(plan.class.unwrap_or(0), size, 0)
        })
    }
}

impl System for Interpreter<'_> {
    type Term = Term;
    type Reducts = Steps;

    fn generate(&mut self, test: u64, random: &mut Random) -> Option<Term> {
        if self.rewriter.load() > KEPT_NODES {
            self.rewriter.clear();
        }
        let Program { plan, totals, .. } = self.program;
        let aimed = match &plan.terms {
            Terms::Given(term, free) => return Some(self.rewriter.instance(term, free)),
            Terms::Exhaustive => {
                let smaller = totals.partition_point(|&total| total <= test);
                let number = test - smaller.checked_sub(1).map_or(0, |size| totals[size]);
                let class = plan.class.unwrap_or(0);
                return self.enumerator.term(&mut self.rewriter, class, (smaller + 1, 0), number);
            }
            Terms::Mixed => test % 2 == 1,
            Terms::Random => false,
            Terms::Overlaps => true,
        };
        (0..DRAWS).find_map(|_| self.draw(aimed, random).filter(|term| self.admits(term)))
    }

    fn reducts(&mut self, term: &Term) -> Option<Steps> {
        if self.rewriter.load() > MAX_NODES { None } else { self.rewriter.steps(*term) }
    }

    fn step(&mut self, term: &Term, _reducts: &Steps, index: usize) -> Step<Term> {
        self.rewriter.step(*term, index as u32)
    }

    fn shrink(&mut self, term: &Term) -> Vec<Term> {
        let mut atoms = Vec::new();
        for (size, sort) in [1, 2]
            .into_iter()
            .flat_map(|size| (0..self.program.tables.calculus.sorts).map(move |sort| (size, sort)))
        {
            let atom = |number| self.enumerator.term(&mut self.rewriter, sort, (size, 0), number);
            let found: Vec<Term> = (0..ATOMS / size as u64).map_while(atom).collect();
            atoms
                .extend(found.into_iter().filter(|atom| !atoms.contains(atom)).collect::<Vec<_>>());
        }
        Shrinker { rewriter: &mut self.rewriter, atoms }.candidates(*term)
    }

    fn admits(&self, term: &Term) -> bool {
        let (node, plan) = (&self.rewriter.store[*term], &self.program.plan);
        let is_open = self.program.tables.free_variables > 0;
        let forbidden = if is_open { TAINTED } else { TAINTED | HAS_FREE };
        let in_class = match plan.class {
            Some(class) => node.classes >> class & 1 == 1 && self.is_typed(*term),
            None => self.is_well_formed(*term),
        };
        in_class && node.loose == 0 && node.classes & forbidden == 0
    }

    fn size(&self, term: &Term) -> usize {
        self.rewriter.store[*term].size.into()
    }
}
