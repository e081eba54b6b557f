//! A term with open parts, on which patterns are imposed by unification.
//!
//! Where a pattern leaves a choice, such as the frames of a context or the length of a run, one is
//! made at random. There is no backtracking: after a clash, the sketch is thrown away.

use std::ops::Range;

use critpair_calculus::{Clause, Run, Schema, Sort};
use critpair_forks::Random;
use smallvec::SmallVec;

use super::random::MAX_RUN;
use crate::rewriting::{Tables, mask};
use crate::store::{IS_INTEGER, IS_VARIABLE};

/// The most frames that a context gets. One inside a frame gets fewer.
const FRAMES: usize = 3;
/// The operations on one sketch. A recursive grammar could go on for ever.
const WORK: usize = 2_000;

#[derive(Clone, Debug)]
pub enum Cell {
    /// Any term with these class bits.
    Open(u64),
    Same(usize),
    /// The variable of a binder.
    Name,
    Integer(i64),
    /// A symbol, and the cells of its arguments.
    Apply(u32, Range<usize>),
    /// A name, and the argument in which it is bound.
    Bind(usize, usize),
}

pub struct Sketch<'s, 'a> {
    pub tables: &'a Tables<'a>,
    pub random: &'s mut Random,
    pub cells: Vec<Cell>,
    /// Cells with a symbol that have yet to be put into these classes.
    pending: Vec<(usize, u64)>,
    work: usize,
    /// How many frames the current pattern lies in.
    nesting: usize,
}

/// One use of a clause.
struct Instance<'a> {
    clause: &'a Clause,
    /// The cell of each metavariable, and of each element of a sequence.
    metas: SmallVec<[(u32, i64, usize); 8]>,
    hole: Option<usize>,
}

impl<'s, 'a> Sketch<'s, 'a> {
    pub fn new(tables: &'a Tables<'a>, random: &'s mut Random) -> Self {
        Self {
            tables,
            random,
            cells: Vec::with_capacity(64),
            pending: Vec::new(),
            work: 0,
            nesting: 0,
        }
    }

    /// Starts again, with one open cell, number 0.
    pub fn reset(&mut self) {
        self.cells.clear();
        self.cells.push(Cell::Open(0));
        self.pending.clear();
        (self.work, self.nesting) = (WORK, 0);
    }

    pub fn resolve(&self, mut cell: usize) -> usize {
        while let Cell::Same(other) = self.cells[cell] {
            cell = other;
        }
        cell
    }

    fn add(&mut self, cell: Cell) -> usize {
        self.cells.push(cell);
        self.cells.len() - 1
    }

    fn spend(&mut self) -> Option<()> {
        self.work = self.work.checked_sub(1)?;
        Some(())
    }

    /// Makes `cell` an instance of the clause's pattern. Conditions are left to chance.
    pub fn impose(&mut self, clause: &'a Clause, cell: usize) -> Option<Option<usize>> {
        let mut instance = Instance { clause, metas: SmallVec::new(), hole: None };
        self.fit(&mut instance, &clause.pattern, cell, 0).map(|()| instance.hole)
    }

    fn fit(
        &mut self,
        of: &mut Instance<'a>,
        schema: &'a Schema,
        cell: usize,
        index: i64,
    ) -> Option<()> {
        self.spend()?;
        let cell = self.resolve(cell);
        match schema {
            Schema::Any(sort) => self.require(cell, mask(*sort)),
            Schema::Meta(meta, _) => self.fit_meta(of, (*meta, 0), cell),
            Schema::Element(meta, ..) => self.fit_meta(of, (*meta, index), cell),
            Schema::Integer(value) => self.fit_integer(*value, cell),
            Schema::Index => self.fit_integer(index, cell),
            Schema::Apply(symbol, items) => {
                let known = if let Cell::Apply(_, cells) = &self.cells[cell] {
                    Some(cells.len())
                } else {
                    None
                };
                let items = self.unroll(of, items, known, index)?;
                let arguments = self.fit_symbol(*symbol, items.len(), cell)?;
                (items.into_iter().zip(arguments))
                    .try_for_each(|((item, index), cell)| self.fit(of, item, cell, index))
            }
            Schema::Chain(symbol, items) => {
                let (mut items, mut cell) = (self.unroll(of, items, None, index)?, cell);
                let nested = usize::from(!self.tables.nests_left(*symbol));
                if nested == 0 {
                    items.reverse();
                }
                let (innermost, last_index) = items.pop()?;
                for (item, index) in items {
                    let first = self.fit_symbol(*symbol, 2, cell)?.start;
                    self.fit(of, item, first + 1 - nested, index)?;
                    cell = first + nested;
                }
                self.fit(of, innermost, cell, last_index)
            }
            Schema::Bind(variable, body) => {
                if let Cell::Open(_) = self.cells[cell] {
                    self.cells[cell] = Cell::Bind(self.add(Cell::Name), self.add(Cell::Open(0)));
                }
                let Cell::Bind(name, inside) = self.cells[cell] else { return None };
                of.metas.push((*variable, 0, name));
                self.fit(of, body, inside, index)
            }
            Schema::Fill(meta, _, filler) => {
                let Sort::Contexts(grammar) = of.clause.metas[*meta as usize].sort else {
                    return None;
                };
                let hole = self.fit_context(grammar, cell)?;
                self.fit(of, filler, hole, index)
            }
            Schema::Hole => of.hole.replace(cell).is_none().then_some(()),
            Schema::Run(_) | Schema::Arithmetic(..) => None,
        }
    }

    fn fit_meta(
        &mut self,
        of: &mut Instance,
        (meta, index): (u32, i64),
        cell: usize,
    ) -> Option<()> {
        if let Some(&(.., known)) =
            of.metas.iter().rfind(|entry| (entry.0, entry.1) == (meta, index))
        {
            return self.unify(known, cell);
        }
        of.metas.push((meta, index, cell));
        self.require(cell, mask(of.clause.metas[meta as usize].sort))
    }

    fn fit_integer(&mut self, value: i64, cell: usize) -> Option<()> {
        let integer = self.add(Cell::Integer(value));
        self.unify(cell, integer)
    }

    fn fit_symbol(&mut self, symbol: u32, arity: usize, cell: usize) -> Option<Range<usize>> {
        let cell = self.resolve(cell);
        if let Cell::Open(bits) = self.cells[cell] {
            let first = self.cells.len();
            self.cells.resize(first + arity, Cell::Open(0));
            self.cells[cell] = Cell::Apply(symbol, first..first + arity);
            self.require(cell, bits)?;
        }
        let Cell::Apply(own, arguments) = &self.cells[cell] else { return None };
        (*own == symbol && arguments.len() == arity).then(|| arguments.clone())
    }

    /// Puts a few frames at `cell`, and returns the hole.
    fn fit_context(&mut self, grammar: u32, mut cell: usize) -> Option<usize> {
        let frames = &self.tables.calculus.contexts[grammar as usize].productions;
        for _ in 2 * self.nesting..FRAMES {
            let frame = self.random.below(3) > 0;
            let Some(frame) = frame.then(|| self.pick(frames.iter(), cell)).flatten() else {
                break;
            };
            self.nesting += 1;
            cell = self.impose(frame, cell)??;
            self.nesting -= 1;
        }
        Some(cell)
    }

    /// The items with each run written out, to a `known` total if there is one.
    fn unroll(
        &mut self,
        of: &mut Instance,
        items: &'a [Schema],
        known: Option<usize>,
        index: i64,
    ) -> Option<SmallVec<[(&'a Schema, i64); 4]>> {
        let mut runs = items.iter().filter(|item| matches!(item, Schema::Run(_))).count();
        let mut spare = known.map(|known| known.saturating_sub(items.len() - runs));
        let mut unrolled = SmallVec::new();
        for item in items {
            let Schema::Run(run) = item else {
                unrolled.push((item, index));
                continue;
            };
            runs -= 1;
            let wanted = match spare {
                Some(spare) if runs == 0 => spare,
                _ => self.random.below(spare.unwrap_or(MAX_RUN - 1) + 1),
            };
            let length = self.length(of, run, wanted)?;
            spare = spare.map(|spare| spare.saturating_sub(length));
            unrolled.extend((run.first..).take(length).map(|index| (&run.element, index)));
        }
        Some(unrolled)
    }

    /// The length of a run: as `wanted`, unless its last index is settled.
    fn length(&mut self, of: &mut Instance, run: &Run, wanted: usize) -> Option<usize> {
        let Some(last) = run.last else { return Some(wanted) };
        let settled =
            of.metas.iter().find(|entry| entry.0 == last).map(|entry| self.resolve(entry.2));
        if let Some(&Cell::Integer(last)) = settled.map(|cell| &self.cells[cell]) {
            return usize::try_from(last.checked_sub(run.first - 1)?).ok().filter(|&n| n < WORK);
        }
        let cell = self.add(Cell::Integer(run.first + wanted as i64 - 1));
        self.fit_meta(of, (last, 0), cell).map(|()| wanted)
    }

    /// One of the `clauses` that do not clash with the head of `cell`.
    pub fn pick(
        &mut self,
        clauses: impl Iterator<Item = &'a Clause>,
        cell: usize,
    ) -> Option<&'a Clause> {
        let own = &self.cells[self.resolve(cell)];
        let fits = |clause: &&Clause| match (&clause.pattern, own) {
            (Schema::Apply(symbol, _), Cell::Apply(own, _)) => symbol == own,
            (Schema::Apply(..), own) => matches!(own, Cell::Open(_)),
            (Schema::Any(Sort::Variable | Sort::Integer), Cell::Apply(..)) => false,
            _ => true,
        };
        let fitting: SmallVec<[&Clause; 8]> = clauses.filter(fits).collect();
        self.random.choose(&fitting).copied()
    }

    pub fn require(&mut self, cell: usize, bits: u64) -> Option<()> {
        let cell = self.resolve(cell);
        let impossible = match &mut self.cells[cell] {
            Cell::Open(own) => {
                *own |= bits;
                0
            }
            Cell::Name => IS_INTEGER,
            Cell::Integer(_) => IS_VARIABLE,
            _ => {
                self.pending.push((cell, bits));
                IS_VARIABLE | IS_INTEGER
            }
        };
        (bits & impossible == 0).then_some(())
    }

    /// Puts each cell with a symbol into its classes, by a production of each.
    pub fn settle(&mut self) -> Option<()> {
        while let Some((cell, bits)) = self.pending.pop() {
            for class in
                (0..self.tables.calculus.classes.len()).filter(|class| bits >> class & 1 == 1)
            {
                let Cell::Apply(symbol, _) = self.cells[self.resolve(cell)] else { return None };
                let production = self.pick(self.tables.productions_of(class, symbol), cell)?;
                self.impose(production, cell)?;
            }
        }
        Some(())
    }

    fn unify(&mut self, one: usize, other: usize) -> Option<()> {
        self.spend()?;
        let (one, other) = (self.resolve(one), self.resolve(other));
        match (self.cells[one].clone(), self.cells[other].clone()) {
            _ if one == other => Some(()),
            (Cell::Open(bits), _) => {
                self.avoids(other, one)?;
                self.cells[one] = Cell::Same(other);
                self.require(other, bits)
            }
            (_, Cell::Open(_)) => self.unify(other, one),
            (Cell::Integer(a), Cell::Integer(b)) => (a == b).then_some(()),
            (Cell::Apply(f, left), Cell::Apply(g, right))
                if f == g && left.len() == right.len() =>
            {
                left.zip(right).try_for_each(|(a, b)| self.unify(a, b))
            }
            (Cell::Bind(x, a), Cell::Bind(y, b)) => {
                let (x, y) = (self.resolve(x), self.resolve(y));
                if x != y {
                    self.cells[x] = Cell::Same(y);
                }
                self.unify(a, b)
            }
            _ => None,
        }
    }

    /// The occurs check.
    fn avoids(&mut self, cell: usize, open: usize) -> Option<()> {
        self.spend()?;
        let cell = self.resolve(cell);
        match self.cells[cell].clone() {
            Cell::Apply(_, mut arguments) => arguments.try_for_each(|cell| self.avoids(cell, open)),
            Cell::Bind(_, inside) => self.avoids(inside, open),
            _ => (cell != open).then_some(()),
        }
    }
}
