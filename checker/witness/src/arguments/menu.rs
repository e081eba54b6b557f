//! The shapes that a hole may take, and what each adds to the size of a test.

use critpair_certs::haskell::{Head, Meaning, Number, Program, Range, Term, Type};

use super::Shape;
use super::sketch::Hole;

/// More literals of a program than these would crowd out all other choices.
const MOST_LITERALS: usize = 12;

/// A function looks at no variables beyond these, so it ends even on an infinite argument.
const WIDEST: usize = 24;

#[derive(Clone, Copy)]
pub struct Offer {
    pub shape: Shape,
    pub size: u32,
}

pub struct Menu<'a> {
    program: &'a Program,
    /// Whether opaque types are abstract. If not, they stand for any type, and have literals.
    pub parametric: bool,
    /// Whether a number was asked for since the literals were set. Only some are ever offered.
    pub is_incomplete: bool,
    /// For each type with a closed total value, the height of the lowest.
    heights: Vec<Option<u32>>,
    numbers: Vec<Offer>,
    characters: Vec<Offer>,
    offers: Vec<Offer>,
}

impl<'a> Menu<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (heights, numbers, characters, offers) = Default::default();
        Self {
            program,
            parametric: false,
            is_incomplete: false,
            heights,
            numbers,
            characters,
            offers,
        }
    }

    /// Has to be called before there are any holes.
    pub fn prepare(&mut self, parametric: bool) {
        self.parametric = parametric;
        self.heights = vec![None; self.program.types.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, of) in self.program.types.iter().enumerate() {
                let height = match of {
                    Type::Opaque(_) => (!parametric).then_some(0),
                    Type::Number(_) => Some(0),
                    Type::Function(_, to) => self.heights[*to as usize],
                    Type::Data { constructors, .. } => {
                        constructors.iter().filter_map(|&one| self.height(one)).min()
                    }
                };
                changed |= std::mem::replace(&mut self.heights[index], height) != height;
            }
        }
    }

    /// Offers small literals, then those `met` with their neighbours, and perhaps the extremes.
    pub fn offer_literals(&mut self, met: &[i64], extremes: bool) {
        self.is_incomplete = false;
        let around = |size| {
            met.iter().flat_map(move |&literal| {
                [(literal, size), (literal.wrapping_add(1), 3), (literal.wrapping_sub(1), 3)]
            })
        };
        let small = [(0, 0), (1, 1), (2, 2), (-1, 2), (3, 3), (-2, 4), (4, 4)];
        let bounds = [(i64::MAX, 3), (i64::MIN, 3)].into_iter().filter(|_| extremes);
        self.numbers = literals(small.into_iter().chain(around(2)).chain(bounds));

        let common = [('a', 0), ('b', 1), ('c', 2), (' ', 2), ('\n', 3), ('A', 3), ('0', 3)];
        let bounds = [('\0', 4), (char::MAX, 4)].into_iter().filter(|_| extremes);
        let fixed = common.into_iter().chain(bounds).map(|(one, size)| (one as i64, size));
        // Literals have no type here, and the smallest are far more likely to be numbers.
        let likely = around(2).filter(|literal| (9..=char::MAX as i64).contains(&literal.0));
        self.characters = literals(fixed.chain(likely));
    }

    /// The shapes for a hole, the smallest first. Always taking the first ends, if anything does.
    pub fn offers(&mut self, index: u32, hole: &Hole, scope: &[u32]) -> &[Offer] {
        self.offers.clear();
        // What is total has no `undefined` to come first, so its lowest value is free instead.
        let unit = u32::from(hole.range == Range::Any);
        if hole.range == Range::Any {
            self.offer(Shape::Undefined, 0);
        }
        if scope.len() <= WIDEST {
            self.offer_tables(hole, scope);
        }
        let program = self.program;
        match &program.types[hole.of as usize] {
            Type::Function(..) => self.offer(Shape::Lambda, unit),
            Type::Opaque(_) if self.parametric => {}
            // By parametricity, values that all differ tell apart whatever equal ones do.
            Type::Opaque(_) => self.offer(Shape::Literal(index.into()), unit),
            Type::Number(number) => {
                self.is_incomplete = true;
                let all = if *number == Number::Char { &self.characters } else { &self.numbers };
                self.offers.extend(all.iter().map(|&one| Offer { size: one.size + unit, ..one }));
            }
            Type::Data { constructors, .. } => {
                let lowest = self.heights[hole.of as usize];
                let mut is_first = true;
                for &constructor in constructors {
                    let height = self.height(constructor);
                    let is_free = height == lowest && std::mem::take(&mut is_first);
                    if height.is_some() || !hole.is_total() || !scope.is_empty() {
                        let is_free = is_free && (height.is_some() || scope.is_empty());
                        self.offer(Shape::Construct(constructor), unit.max((!is_free).into()));
                    }
                }
            }
        }
        self.offer_variables(hole, scope);
        self.offers.sort_by_key(|offer| offer.size);
        &self.offers
    }

    fn offer(&mut self, shape: Shape, size: u32) {
        self.offers.push(Offer { shape, size });
    }

    /// A total function of an opaque argument tells most apart when it is a table, so where no
    /// one has to read it, that is the first choice.
    fn offer_tables(&mut self, hole: &Hole, scope: &[u32]) {
        let types = &self.program.types;
        if self.parametric || !hole.is_total() || is_function(&types[hole.of as usize]) {
            return;
        }
        let opaque = (0..).zip(scope).find(|&(variable, &of)| {
            hole.examined >> variable & 1 == 0 && matches!(types[of as usize], Type::Opaque(_))
        });
        if let Some((variable, _)) = opaque {
            self.offer(Shape::Examine { variable }, 0);
        }
    }

    fn offer_variables(&mut self, hole: &Hole, scope: &[u32]) {
        let types = &self.program.types;
        // Work before a lambda only shows under `seq`.
        let early = if is_function(&types[hole.of as usize]) { 2 } else { 0 };
        let has_table = self.offers.iter().any(|one| matches!(one.shape, Shape::Examine { .. }));
        for (variable, &own) in (0..).zip(scope) {
            let (mut of, mut arguments) = (own, 0);
            while let (true, &Type::Function(_, to)) = (of != hole.of, &types[of as usize]) {
                (of, arguments) = (to, arguments + 1);
            }
            if of == hole.of {
                let is_needed = hole.is_total() && self.heights[of as usize].is_none();
                let size = if is_needed && arguments == 0 { 0 } else { 1 };
                self.offer(Shape::Use { variable, arguments }, size);
            }
            if scope.len() > WIDEST {
                continue;
            }
            let only_forces = match types[own as usize] {
                Type::Function(..) => {
                    self.offer(Shape::Bind { variable }, 2 + early);
                    true
                }
                Type::Opaque(_) => self.parametric,
                Type::Number(_) | Type::Data { .. } => false,
            };
            if hole.examined >> variable & 1 == 0 && !has_table {
                let idle = u32::from(only_forces && hole.is_total());
                self.offer(Shape::Examine { variable }, 1 + early + 2 * idle);
            }
        }
    }

    fn height(&self, constructor: u32) -> Option<u32> {
        let fields = &self.program.symbols[constructor as usize].parameters;
        fields.iter().try_fold(0, |most, &field| Some(most.max(self.heights[field as usize]? + 1)))
    }
}

fn is_function(of: &Type) -> bool {
    matches!(of, Type::Function(..))
}

/// Each literal once, at the least of its sizes.
fn literals(all: impl Iterator<Item = (i64, u32)>) -> Vec<Offer> {
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|literal| literal.1);
    let mut offers: Vec<Offer> = Vec::new();
    for (literal, size) in all {
        if offers.iter().all(|offer| offer.shape != Shape::Literal(literal)) {
            offers.push(Offer { shape: Shape::Literal(literal), size });
        }
    }
    offers
}

/// The first few literals that evaluation of `terms` can meet, the nearest first.
pub fn literals_met<'a>(program: &'a Program, terms: &[&'a Term]) -> Vec<i64> {
    let mut terms = terms.to_vec();
    let mut seen = vec![false; program.symbols.len()];
    let mut met = Vec::new();
    let mut meet = |literal| {
        if met.len() < MOST_LITERALS && !met.contains(&literal) {
            met.push(literal);
        }
    };
    let mut next = 0;
    while let Some(&term) = terms.get(next) {
        for &(head, _) in &term.0 {
            match head {
                Head::Literal(literal) => meet(literal),
                Head::Symbol(symbol) if !std::mem::replace(&mut seen[symbol as usize], true) => {
                    let meaning = &program.symbols[symbol as usize].meaning;
                    if let Meaning::Select { cases, .. } = meaning {
                        cases.iter().for_each(|case| meet(case.0));
                    }
                    terms.extend(meaning.terms());
                }
                _ => {}
            }
        }
        next += 1;
    }
    met
}
