//! Shared terms, with de Bruijn indices and no names, so that equality up to renaming is `==`.
//!
//! A symbol's binders belong to its node. Each node also keeps what is known of it: its classes,
//! its free variables and how many steps it has.

use hashbrown::{HashTable, hash_table::Entry};

/// A term of one [`Interpreter`](crate::Interpreter). Its number depends on what was built before,
/// so terms have no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(pub(crate) u32);

/// What is at the root of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Symbol(u32),
    Bound(u32),
    Free(u32),
    Integer(i64),
}

/// The kinds of head come first, and each symbol's is `SYMBOLS` more than its number.
pub const BOUND: u32 = 0;
pub const FREE: u32 = 1;
pub const INTEGER: u32 = 2;
pub const SYMBOLS: u32 = 3;

/// In a node's classes, beside the user's.
pub const IS_VARIABLE: u64 = 1 << 60;
pub const IS_INTEGER: u64 = 1 << 61;
/// These two are inherited from the arguments. A tainted term discards the test that meets it.
pub const HAS_FREE: u64 = 1 << 62;
pub const TAINTED: u64 = 1 << 63;

/// In a node's loose indices: there may be one of 31 or more.
pub const FAR: u32 = 1 << 31;
/// For a node's steps: they have not been counted.
pub const UNCOUNTED: u16 = u16::MAX;
/// A table that one large test has grown past this would slow down all later ones.
const KEPT_CAPACITY: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Node {
    pub classes: u64,
    pub kind: u32,
    /// Up to two arguments, or where more of them start. A leaf has its value here.
    words: [Term; 2],
    /// A bit for each index that may be loose. Without `FAR`, it is exact.
    pub loose: u32,
    /// One more than the largest loose index.
    pub reach: u16,
    pub size: u16,
    pub arity: u16,
    /// The number of steps anywhere in the term.
    pub steps: u16,
    /// The steps at its root, as a range of the interpreter's.
    pub first_redex: u32,
    pub redexes: u16,
    /// Whether a rule that invents a term applies somewhere in it.
    pub sampled: bool,
}

#[derive(Clone, Default)]
pub struct Store {
    nodes: Vec<Node>,
    spilled: Vec<Term>,
    table: HashTable<Term>,
}

fn hash(kind: u32, words: &[Term]) -> u64 {
    let mix = |hash: u64, word: &Term| {
        (hash ^ u64::from(word.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
    };
    words
        .iter()
        .fold(u64::from(kind) << 32, mix)
        .wrapping_mul(0xF135_7AEA_2E62_A9C5)
        .rotate_left(26)
}

impl Node {
    fn words<'a>(&'a self, spilled: &'a [Term]) -> &'a [Term] {
        match self.arity as usize {
            _ if self.kind < SYMBOLS => &self.words,
            arity @ 0..=2 => &self.words[..arity],
            arity => &spilled[self.words[0].0 as usize..][..arity],
        }
    }

    pub fn head(&self) -> Head {
        let [Term(low), Term(high)] = self.words;
        match self.kind {
            BOUND => Head::Bound(low),
            FREE => Head::Free(low),
            INTEGER => Head::Integer((u64::from(high) << 32 | u64::from(low)) as i64),
            kind => Head::Symbol(kind - SYMBOLS),
        }
    }

    /// Whether it has no variable that is free, or loose outside `binders` binders.
    pub fn is_closed_under(&self, binders: u32) -> bool {
        u32::from(self.reach) <= binders && self.classes & HAS_FREE == 0
    }

    /// The loose indices, as seen from outside `binders` more binders.
    pub fn loose_outside(&self, binders: u32) -> u32 {
        match (self.loose & FAR, binders) {
            (0, 0..32) => self.loose >> binders,
            (0, _) => 0,
            (_, 0..32) => ((self.loose as i32) >> binders) as u32,
            _ => u32::MAX,
        }
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.nodes.len() + self.spilled.len() / 8
    }

    pub fn clear(&mut self) {
        if self.table.capacity() > KEPT_CAPACITY {
            self.table = HashTable::with_capacity(KEPT_CAPACITY / 4);
        }
        self.nodes.clear();
        self.spilled.clear();
        self.table.clear();
    }

    pub fn arguments(&self, term: Term) -> &[Term] {
        let node = &self[term];
        if node.arity == 0 { &[] } else { node.words(&self.spilled) }
    }

    pub fn argument(&self, term: Term, index: usize) -> Term {
        let node = &self[term];
        match node.arity {
            0..=2 => node.words[index],
            _ => self.spilled[node.words[0].0 as usize + index],
        }
    }

    /// Whether there is one mask for each of the `terms`, and each has the class bits of its own.
    pub fn fit(&self, terms: &[Term], masks: &[u64]) -> bool {
        let has = |(&term, &bits): (&Term, &u64)| self[term].classes & bits == bits;
        terms.len() == masks.len() && terms.iter().zip(masks).all(has)
    }

    /// The term, and whether it is new. A new one has only its kind and arguments so far. The
    /// `words` of a leaf are the two halves of its value.
    pub fn intern(&mut self, kind: u32, words: &[Term]) -> (Term, bool) {
        let Self { nodes, spilled, table } = self;
        let same = |term: &Term| {
            let node = &nodes[term.0 as usize];
            let own = node.words(spilled);
            node.kind == kind && own.len() == words.len() && own.iter().eq(words)
        };
        let rehash = |term: &Term| {
            let node = &nodes[term.0 as usize];
            hash(node.kind, node.words(spilled))
        };
        let term = Term(nodes.len() as u32);
        match table.entry(hash(kind, words), same, rehash) {
            Entry::Occupied(known) => return (*known.get(), false),
            Entry::Vacant(entry) => drop(entry.insert(term)),
        }
        let arity = if kind < SYMBOLS { 0 } else { words.len() as u16 };
        let words = match *words {
            [] => [Term(0); 2],
            [only] => [only; 2],
            [first, second] => [first, second],
            _ => {
                spilled.extend(words);
                [Term((spilled.len() - words.len()) as u32); 2]
            }
        };
        nodes.push(Node {
            classes: 0,
            kind,
            words,
            loose: 0,
            reach: 0,
            size: 1,
            arity,
            steps: UNCOUNTED,
            first_redex: 0,
            redexes: 0,
            sampled: false,
        });
        (term, true)
    }
}

impl std::ops::Index<Term> for Store {
    type Output = Node;

    fn index(&self, term: Term) -> &Node {
        &self.nodes[term.0 as usize]
    }
}

impl std::ops::IndexMut<Term> for Store {
    fn index_mut(&mut self, term: Term) -> &mut Node {
        &mut self.nodes[term.0 as usize]
    }
}
