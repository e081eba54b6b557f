//! Proof trees, which share their parts, and the kernel's flat form of them.

use std::rc::Rc;

use critpair_certs::haskell::{Inference, Place, Reading};

use crate::bank::{Bank, Term};

/// A change to a term.
#[derive(Clone)]
pub enum Move {
    Unfold {
        counted: bool,
    },
    /// Uses the fact with this index.
    Known(u32),
    /// Puts this term in its place, for this reason.
    Replace(Term, Proof),
    Inside {
        index: u32,
        examined: bool,
        moves: Moves,
    },
}

pub type Moves = Rc<[Move]>;

/// What an evaluation costs: a counted step, or the evaluation in a fact.
pub type Coin = Option<u32>;

#[derive(Clone)]
pub enum Rule {
    Plain(Inference),
    /// Changes the right side, or else the left.
    Moves {
        right: bool,
        moves: Moves,
    },
    Split {
        of: u32,
        term: Term,
        total: bool,
    },
    Absurd {
        of: u32,
        values: [Term; 2],
    },
    Lemma {
        index: usize,
        terms: Vec<Term>,
        reading: Reading,
    },
}

/// A rule, and the proofs of the goals that it leaves.
#[derive(Clone)]
pub struct Proof(Rc<(Rule, Vec<Proof>)>);

impl Move {
    /// This move, at the end of `path`.
    pub fn at(self, path: &[u32]) -> Self {
        let inside = |inner: Self, &index: &u32| Self::Inside {
            index,
            examined: false,
            moves: [inner].into(),
        };
        path.iter().rev().fold(self, inside)
    }
}

/// The costs of those `moves` that the term's evaluation starts with.
pub fn coins(moves: &[Move]) -> Vec<Coin> {
    let of_move = |change: &Move| match change {
        Move::Unfold { counted: true } => vec![None],
        Move::Known(fact) => vec![Some(*fact)],
        Move::Inside { examined: true, moves, .. } => coins(moves),
        _ => Vec::new(),
    };
    moves.iter().flat_map(of_move).collect()
}

impl Proof {
    pub fn new(rule: Rule, rest: Vec<Self>) -> Self {
        Self(Rc::new((rule, rest)))
    }

    pub fn by(inference: Inference, rest: Vec<Self>) -> Self {
        Self::new(Rule::Plain(inference), rest)
    }

    pub fn same() -> Self {
        Self::by(Inference::Same, Vec::new())
    }

    /// This proof, after `moves` on one side.
    pub fn after(self, right: bool, moves: impl Into<Moves>) -> Self {
        let moves: Moves = moves.into();
        if moves.is_empty() { self } else { Self::new(Rule::Moves { right, moves }, vec![self]) }
    }

    /// Appends the inferences. A lemma keeps the index that the search gave it.
    pub fn flatten(&self, bank: &Bank, out: &mut Vec<Inference>) {
        let (rule, rest) = &*self.0;
        match rule {
            Rule::Plain(inference) => out.push(inference.clone()),
            Rule::Moves { right, moves } => {
                flatten_moves(bank, &mut Place { right: *right, path: Vec::new() }, moves, out);
            }
            &Rule::Split { of, term, total } => {
                out.push(Inference::Split { of, term: bank.write(term), total });
            }
            &Rule::Absurd { of, values } => {
                out.push(Inference::Absurd { of, values: values.map(|value| bank.write(value)) });
            }
            Rule::Lemma { index, terms, reading } => {
                let terms = terms.iter().map(|&term| bank.write(term)).collect();
                out.push(Inference::Lemma { index: *index as u32, terms, reading: *reading });
            }
        }
        rest.iter().for_each(|proof| proof.flatten(bank, out));
    }
}

fn flatten_moves(bank: &Bank, place: &mut Place, moves: &[Move], out: &mut Vec<Inference>) {
    for change in moves {
        match change {
            Move::Unfold { .. } => out.push(Inference::Unfold(place.clone())),
            Move::Known(fact) => out.push(Inference::Known(place.clone(), *fact)),
            Move::Replace(term, reason) => {
                out.push(Inference::Replace(place.clone(), bank.write(*term)));
                reason.flatten(bank, out);
            }
            Move::Inside { index, moves, .. } => {
                place.path.push(*index);
                flatten_moves(bank, place, moves, out);
                place.path.pop();
            }
        }
    }
}
