//! The search for the proof of a claim, in rounds of growing effort.

use std::time::Instant;

use critpair_certs::haskell::{
    Equation, Lemma, Meaning, Program, Property, Range, Relation, Statement,
};

use crate::bank::Bank;
use crate::goal::Conjecture;
use crate::prover::Prover;
use crate::search::{Reach, Stage};

#[derive(Clone, Copy)]
pub enum Round {
    /// With lemmas nested this deep, and this much work for each equation.
    Prove(u8, u64),
    /// Looks for rules, with this much work.
    Explore(u64),
}

/// The rounds that settle most claims.
pub const QUICK: &[Round] =
    &[Round::Prove(0, 100_000), Round::Prove(1, 500_000), Round::Prove(2, 1_200_000)];

pub const THOROUGH: &[Round] = &[
    Round::Explore(4_000_000),
    Round::Prove(1, 500_000),
    Round::Prove(2, 1_500_000),
    Round::Prove(3, 4_000_000),
];

pub struct Attempt<'a> {
    prover: Prover<'a>,
    claims: Vec<Conjecture>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        program: &'a Program,
        property: Property,
        splits_calls: bool,
        deadline: Option<Instant>,
    ) -> Self {
        let range = if property == Property::Total { Range::Total } else { Range::Any };
        let mut prover = Prover::new(program, range, deadline);
        prover.splits_calls = splits_calls;
        let claims =
            program.equations.iter().map(|e| conjecture(&mut prover.bank, e, property)).collect();
        Self { prover, claims }
    }

    /// For one statement about all values.
    pub fn of_statement(
        program: &'a Program,
        statement: &Statement,
        deadline: Option<Instant>,
    ) -> Self {
        let mut prover = Prover::new(program, Range::Any, deadline);
        Self { claims: vec![Conjecture::read(&mut prover.bank, statement)], prover }
    }

    pub fn run(&mut self, rounds: &[Round]) -> Option<Vec<Lemma>> {
        // A test can take a slow term to hang, so the cheapest round is run in any case.
        let is_plausible = self.is_plausible();
        let mut rounds =
            rounds.iter().filter(|round| is_plausible || matches!(round, Round::Prove(0, _)));
        rounds.find_map(|&round| self.round(round))
    }

    fn is_plausible(&mut self) -> bool {
        self.prover.limit = u64::MAX;
        self.claims.iter().all(|c| self.prover.is_plausible(&[], (c.relation, c.of, c.sides)))
    }

    /// Whether the claim fails for some methods of an unknown instance.
    pub fn needs_laws(&mut self) -> bool {
        let mut symbols = self.prover.bank.program.symbols.iter();
        symbols.any(|symbol| symbol.meaning == Meaning::Unknown) && !self.is_plausible()
    }

    fn round(&mut self, round: Round) -> Option<Vec<Lemma>> {
        let Self { prover, claims } = self;
        match round {
            Round::Explore(work) => {
                let _span = tracing::debug_span!("explore").entered();
                prover.limit = prover.bank.work + work;
                prover.explore(prover.methods);
                None
            }
            Round::Prove(depth, work) => {
                let _span = tracing::debug_span!("prove", depth).entered();
                let proved = claims.iter().map(|claim| {
                    prover.limit = prover.bank.work + work;
                    prover.establish(claim, Reach::of_lemma(depth).at(Stage::Claim))
                });
                proved.collect::<Option<Vec<usize>>>().map(|claims| prover.certificate(&claims))
            }
        }
    }

    /// The smallest lemma that passed its tests, and could not be proved.
    pub fn missing(&self) -> Option<Statement> {
        let is_lemma = |c: &&Conjecture| c.relation != Relation::Total && !self.claims.contains(c);
        let missing = self.prover.unproved().filter(is_lemma);
        let size = |c: &&Conjecture| {
            let terms = c.sides.into_iter().chain(c.premises.iter().map(|premise| premise.term));
            terms.map(|term| self.prover.bank.size(term)).sum::<u32>()
        };
        missing.min_by_key(size).map(|conjecture| conjecture.write(&self.prover.bank))
    }
}

fn conjecture(bank: &mut Bank, equation: &Equation, property: Property) -> Conjecture {
    let (relation, range) = match property {
        Property::Preserves | Property::Reflects => (Relation::Below, Range::Any),
        Property::Total => (Relation::Equal, Range::Total),
        Property::Improvement => (Relation::ImprovedBy, Range::Any),
    };
    let mut variables = bank.scope(equation.variables.iter().map(|variable| (variable.1, range)));
    let mut of = equation.of;
    let mut sides = [&equation.left, &equation.right].map(|side| bank.read(side, of, &variables));
    while let Some((from, to)) = bank.arrow(of).filter(|_| property == Property::Total) {
        let argument = bank.variable(variables.len(), from, range);
        variables.push(argument);
        (of, sides) = (to, sides.map(|side| bank.apply(side, &[argument])));
    }
    if property == Property::Reflects {
        sides.reverse();
    }
    Conjecture { variables, premises: Vec::new(), relation, of, sides }
}
