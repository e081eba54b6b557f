//! Terms in which redexes overlap: random instances of random critical peaks.
//!
//! One left side is imposed on an empty sketch, and one or two more on parts of it. The open parts
//! get small random terms. The result is then wrapped until it is closed and in the tested class.

use critpair_calculus::{Clause, Sort};
use critpair_forks::Random;
use smallvec::SmallVec;

use super::random::Generator;
use super::shapes::{Part, Shape, Shapes};
use super::sketch::{Cell, Sketch};
use crate::rewriting::{Rewriter, Tables, mask};
use crate::store::{HAS_FREE, Head, IS_INTEGER, IS_VARIABLE, SYMBOLS, Term};

/// Sketches that are tried for one term.
const ATTEMPTS: usize = 24;
/// The most symbols that are put around an overlap.
const WRAPPERS: usize = 6;
/// The free variable for a sketch's binder is this plus the number of its cell.
const NAMES: u32 = 1 << 10;

/// A symbol that can go around a term.
struct Wrapper<'a> {
    symbol: u32,
    parts: &'a [Part],
    /// The part that takes the term, and its class bits.
    slot: usize,
    bits: u64,
}

pub struct Overlaps<'a> {
    tables: &'a Tables<'a>,
    shapes: &'a Shapes,
    class: usize,
    /// The classes that a term of the tested one may hold.
    inner: Vec<usize>,
    /// Those that bind nothing around the term, and those that do.
    wrappers: [Vec<Wrapper<'a>>; 2],
}

/// A sketch on its way to a term.
struct Completion<'c, 'g, 'a> {
    generator: Generator<'g, 'a>,
    cells: &'c [Cell],
    terms: Vec<Option<Term>>,
    room: usize,
}

impl<'a> Overlaps<'a> {
    pub fn new(tables: &'a Tables<'a>, shapes: &'a Shapes, class: usize) -> Self {
        let mut inner = shapes.reachable(class);
        inner.retain(|&nonterminal| matches!(shapes.sort(nonterminal), Some(Sort::Class(_))));
        let mut wrappers = [Vec::new(), Vec::new()];
        for shape in inner.iter().flat_map(|&class| &shapes.nonterminals[class].shapes) {
            let Shape::Apply(symbol, parts) = shape else { continue };
            for (slot, part) in parts.iter().enumerate() {
                let Some(bits) = shapes.sort(part.nonterminal).map(mask) else { continue };
                let wrapper = Wrapper { symbol: *symbol, parts, slot, bits };
                wrappers[usize::from(part.binders > 0)].push(wrapper);
            }
        }
        Self { tables, shapes, class, inner, wrappers }
    }

    /// A term of the class that mentions at most `free` variables. Its open parts have about a
    /// quarter of `size` each.
    pub fn term(
        &self,
        rewriter: &mut Rewriter<'a>,
        random: &mut Random,
        size: usize,
        free: u32,
    ) -> Option<Term> {
        let mut sketch = Sketch::new(self.tables, random);
        for _ in 0..ATTEMPTS {
            if self.sketch(&mut sketch).is_none() {
                continue;
            }
            let outer = if self.wrappers[1].is_empty() { 0 } else { sketch.random.below(4) as u32 };
            let (shapes, random) = (self.shapes, &mut *sketch.random);
            let generator =
                Generator { rewriter, shapes, random, free: (0..free + outer).collect() };
            let (cells, terms) = (&sketch.cells[..], vec![None; sketch.cells.len()]);
            let mut completion = Completion { generator, cells, terms, room: size.div_ceil(4) };
            let overlap = completion.term(0);
            if let Some(term) =
                overlap.and_then(|term| self.wrap(&mut completion.generator, term, free))
            {
                return Some(term);
            }
        }
        None
    }

    fn sketch(&self, sketch: &mut Sketch<'_, 'a>) -> Option<()> {
        sketch.reset();
        let rules = &self.tables.calculus.rules;
        let outer = &sketch.random.choose(rules)?.left;
        sketch.impose(outer, 0)?;
        for _ in 0..1 + usize::from(sketch.random.below(3) == 0) {
            // A redex in an open part matters if that part is repeated, or has to be in a class.
            let in_open = sketch.random.below(4) == 0;
            let mut cells = (0..sketch.cells.len()).filter(|&cell| match sketch.cells[cell] {
                Cell::Open(bits) => in_open && bits & (IS_VARIABLE | IS_INTEGER) == 0,
                Cell::Apply(..) => !in_open,
                _ => false,
            });
            let cell = cells.nth(sketch.random.below(cells.clone().count()))?;
            let inner: &Clause = match sketch.cells[cell] {
                Cell::Apply(symbol, _) => {
                    let candidates = &self.tables.rules[(SYMBOLS + symbol) as usize];
                    &sketch.random.choose(candidates)?.rule.left
                }
                _ => &sketch.random.choose(rules)?.left,
            };
            // A rule overlaps with itself at the root only if it matches in several ways.
            if cell == 0 && std::ptr::eq(inner, outer) && sketch.random.below(4) > 0 {
                return None;
            }
            sketch.impose(inner, cell)?;
        }
        if let Cell::Apply(symbol, _) = sketch.cells[sketch.resolve(0)] {
            let has_symbol =
                |&&class: &&usize| self.tables.productions_of(class, symbol).next().is_some();
            sketch.require(0, 1 << self.inner.iter().find(has_symbol)?)?;
        }
        sketch.settle()
    }

    fn wrap(&self, generator: &mut Generator<'_, 'a>, mut term: Term, free: u32) -> Option<Term> {
        for _ in 0..WRAPPERS {
            let classes = generator.rewriter.store[term].classes;
            let mut heads = Vec::new();
            if classes & HAS_FREE != 0 && !self.wrappers[1].is_empty() {
                generator.rewriter.variables(term, 0, &mut heads);
            }
            let number =
                |head: Head| if let Head::Free(number) = head { Some(number) } else { None };
            let mut unbound: SmallVec<[u32; 8]> = heads.into_iter().filter_map(number).collect();
            unbound.retain(|number| *number >= free);
            if unbound.is_empty() && classes >> self.class & 1 == 1 && generator.random.below(6) > 0
            {
                return Some(term);
            }
            let binds = !unbound.is_empty() && generator.random.below(6) > 0;
            let wrappers = &self.wrappers[usize::from(binds)];
            let mut draws = (0..8).filter_map(|_| generator.random.choose(wrappers));
            let Some(wrapper) = draws.find(|wrapper| classes & wrapper.bits == wrapper.bits) else {
                continue;
            };
            generator.free = (0..free).chain(unbound.iter().copied()).collect();
            let mut arguments = SmallVec::<[Term; 4]>::new();
            for (slot, part) in wrapper.parts.iter().enumerate() {
                if slot == wrapper.slot {
                    for inner in 0..part.binders {
                        let chosen = generator.random.choose(&unbound).copied();
                        term = bind(generator.rewriter, term, inner, chosen);
                    }
                    arguments.push(term);
                } else if !part.repeated {
                    let size = 1 + generator.random.below(3);
                    arguments.push(generator.term(part.nonterminal, size, part.binders)?);
                }
            }
            term = generator.rewriter.apply(wrapper.symbol, &arguments);
        }
        None
    }
}

/// Binds the free variable `name` in `body`, outside the `inner` binders of the same argument.
fn bind(rewriter: &mut Rewriter, body: Term, inner: u32, name: Option<u32>) -> Term {
    rewriter.map_variables(body, inner, &mut |rewriter, head, depth| match head {
        Head::Free(number) if Some(number) == name => rewriter.bound(depth),
        _ => rewriter.variable(head, depth),
    })
}

impl Completion<'_, '_, '_> {
    /// Until their binder is built, its variables are free ones.
    fn term(&mut self, cell: usize) -> Option<Term> {
        if let Some(known) = self.terms[cell] {
            return Some(known);
        }
        let term = match self.cells[cell].clone() {
            Cell::Same(other) => self.term(other)?,
            Cell::Name => self.generator.rewriter.free(NAMES + cell as u32),
            Cell::Integer(value) => self.generator.rewriter.integer(value),
            Cell::Open(bits) => self.member(bits)?,
            Cell::Bind(name, inside) => self.under(name, inside)?,
            Cell::Apply(symbol, cells) => {
                let arguments: SmallVec<[Term; 4]> =
                    cells.map(|cell| self.term(cell)).collect::<Option<_>>()?;
                self.generator.rewriter.apply(symbol, &arguments)
            }
        };
        self.terms[cell] = Some(term);
        Some(term)
    }

    fn under(&mut self, name: usize, inside: usize) -> Option<Term> {
        let name = self.term(name)?;
        let Head::Free(number) = self.generator.rewriter.store[name].head() else { return None };
        self.generator.free.push(number);
        let body = self.term(inside);
        self.generator.free.pop();
        let (mut cell, mut inner) = (inside, 0);
        while let Cell::Bind(_, next) | Cell::Same(next) = self.cells[cell] {
            inner += u32::from(matches!(self.cells[cell], Cell::Bind(..)));
            cell = next;
        }
        Some(bind(self.generator.rewriter, body?, inner, Some(number)))
    }

    /// A small term with these class bits, from one of those classes.
    fn member(&mut self, bits: u64) -> Option<Term> {
        let sorts: SmallVec<[Sort; 4]> = match bits {
            0 => [Sort::Terms].into_iter().collect(),
            _ if bits & IS_VARIABLE != 0 => [Sort::Variable].into_iter().collect(),
            _ if bits & IS_INTEGER != 0 => [Sort::Integer].into_iter().collect(),
            _ => (0..64).filter(|class| bits >> class & 1 == 1).map(Sort::Class).collect(),
        };
        let Self { generator, room, .. } = self;
        (0..6).find_map(|_| {
            let nonterminal = generator.shapes.nonterminal(*generator.random.choose(&sorts)?);
            let most = 1 + generator.random.below(*room);
            let size = 1 + generator.random.below(most);
            let term = generator.term(nonterminal, size, 0)?;
            (generator.rewriter.store[term].classes & bits == bits).then_some(term)
        })
    }
}
