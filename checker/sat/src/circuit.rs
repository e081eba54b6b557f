//! Boolean gates over a SAT solver, whose work is counted.

use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};
use critpair_engine::{Alarm, Bank};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use batsat::Lit;

/// What the solver's steps cost, in the engine's units of work.
const CLAUSE_WORK: u64 = 16;
const PROPAGATION_WORK: u64 = 12;
/// With its variables and gates, a circuit of this many clauses takes about 100 MB.
const MAX_CLAUSES: u64 = 1_000_000;

pub type Literals = SmallVec<[Lit; 4]>;

/// Stops the solver after some conflicts. It does not tell its callbacks of propagations.
struct Patience {
    conflicts: u64,
    alarm: Alarm,
}

impl Callbacks for Patience {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts = self.conflicts.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts == 0 || self.alarm.rings()
    }
}

/// Each gate is equivalent to what it stands for, so a model tells the value of every comparison.
pub struct Circuit {
    solver: Solver<Patience>,
    /// The constant true.
    pub yes: Lit,
    gates: FxHashMap<Literals, Lit>,
    clause: Vec<Lit>,
    clauses: u64,
    /// The clauses that the budget has been charged for.
    charged: u64,
    /// The total work at which encoding is given up.
    pub end: u64,
}

impl Circuit {
    /// One that may grow until the total work reaches `end`.
    pub fn new(bank: &Bank, end: u64) -> Self {
        let patience = Patience { conflicts: 0, alarm: bank.budget.alarm().clone() };
        let mut solver = Solver::new(SolverOpts::default(), patience);
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        let (gates, clause) = Default::default();
        Self { solver, yes, gates, clause, clauses: 0, charged: 0, end }
    }

    /// Charges for what has been encoded. `None` if nothing more may be.
    pub fn proceed(&mut self, bank: &Bank) -> Option<()> {
        bank.budget.spend((8 + CLAUSE_WORK * (self.clauses - self.charged)) as usize);
        self.charged = self.clauses;
        (self.clauses < MAX_CLAUSES && !bank.past(self.end)).then_some(())
    }

    /// A new unknown.
    pub fn fresh(&mut self) -> Lit {
        self.clauses += 1;
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires one of the literals.
    pub fn require(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        if !self.clause.contains(&self.yes) {
            self.clauses += 1;
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// The conjunction.
    pub fn all(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let mut inputs: Literals = literals.into_iter().filter(|&l| l != self.yes).collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return self.yes,
            [only] => return only,
            _ if inputs.contains(&!self.yes) => return !self.yes,
            _ => {}
        }
        if let Some(&known) = self.gates.get(&inputs) {
            return known;
        }
        let gate = self.fresh();
        inputs.iter().for_each(|&input| self.require([!gate, input]));
        self.require(inputs.iter().map(|&input| !input).chain([gate]));
        self.gates.insert(inputs, gate);
        gate
    }

    /// The disjunction.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(literals.into_iter().map(|literal| !literal))
    }

    /// Whether a model in which the `assumptions` hold is found within about this much `work`.
    pub fn solve(&mut self, bank: &Bank, assumptions: &[Lit], work: u64) -> bool {
        let (end, mut slice) = (bank.budget.work() + work, 32);
        loop {
            let before = self.solver.num_propagations();
            self.solver.cb_mut().conflicts = slice;
            let answer = self.solver.solve_limited(assumptions);
            let propagations = self.solver.num_propagations() - before;
            let cost = PROPAGATION_WORK * (propagations + 16 * slice);
            bank.budget.spend(cost as usize);
            if answer != lbool::UNDEF || bank.past(end) || bank.budget.alarm().rings() {
                return answer == lbool::TRUE;
            }
            let affordable = slice.saturating_mul(end.saturating_sub(bank.budget.work())) / cost;
            slice = affordable.clamp(16, 4 * slice);
        }
    }

    /// The value of a literal in the model that was just found.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
