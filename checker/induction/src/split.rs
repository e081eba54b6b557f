//! Case splits, on what evaluation is stuck on.

use critpair_certs::haskell::{Meaning, Range, Relation};

use crate::bank::{Head, Term, UNDEFINED};
use crate::goal::{Fact, Goal};
use crate::normal::{Blocker, Outcome};
use crate::proof::{Proof, Rule};
use crate::prover::Prover;
use crate::search::{Reach, Stage};

/// How many splits are tried on one goal.
const CHOICES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Split(Term),
    /// Unrolls a call on each side for which this holds.
    Unroll([bool; 2]),
}

impl Prover<'_> {
    /// Tries the splits that `wanted` accepts. An urgent one only finishes an evaluation step.
    pub fn by_split(
        &mut self,
        goal: &Goal,
        outcomes: [&Outcome; 2],
        reach: Reach,
        wanted: impl Fn(bool) -> bool,
    ) -> Option<Proof> {
        let choices = self.choices(goal, outcomes);
        let urgent = choices.iter().find(|choice| choice.1).map(|choice| choice.0);
        let mut tried = Vec::new();
        for (choice, _) in choices {
            if !tried.contains(&choice) {
                tried.push(choice);
            }
        }
        tried.retain(|&choice| wanted(Some(choice) == urgent));
        tried.truncate(if goal.relation == Relation::Total && reach.stage == Stage::Case {
            1
        } else {
            CHOICES
        });
        let count = tried.len();
        tried.into_iter().enumerate().find_map(|(index, choice)| {
            let has_rival = index + 1 < count || Some(choice) == urgent;
            let is_first_split = goal.relation != Relation::Total && reach.stage != Stage::Case;
            let parts = if has_rival && is_first_split { 2 } else { 1 };
            self.share(parts, |prover| prover.take(goal, choice, reach))
        })
    }

    fn take(&mut self, goal: &Goal, choice: Choice, mut reach: Reach) -> Option<Proof> {
        let term = match choice {
            Choice::Split(term) => term,
            Choice::Unroll(sides) => {
                reach.splits = reach.splits.checked_sub(1)?;
                let unroll = (1..=3).map(|count| sides.map(|side| count * u32::from(side))).find(
                    |&unroll| {
                        let mut next = goal.clone();
                        self.evaluate_sides(&mut next, unroll).is_some() && next.sides != goal.sides
                    },
                )?;
                return self.solve_unrolled(goal, reach.in_case(), unroll);
            }
        };
        let of = self.bank.type_of(term)?;
        let is_flat = self.bank.constructors(of).is_none() || self.bank.is_enumeration(of);
        let is_test = is_flat || (self.splits_calls && self.is_product(of));
        let left = if is_test { &mut reach.tests } else { &mut reach.splits };
        let is_free = self.bank.as_variable(term).is_some() && self.bank.constructors(of).is_none();
        *left = left.checked_sub((!is_free).into())?;
        self.cases(goal, of, term, true, reach.in_case())
    }

    /// Proves the goal in each case of `term`. If that can be shown to be total, and `is_worth`
    /// showing, there is no case for `undefined`.
    pub fn cases(
        &mut self,
        goal: &Goal,
        of: u32,
        term: Term,
        is_worth: bool,
        reach: Reach,
    ) -> Option<Proof> {
        let is_variable = self.bank.as_variable(term).is_some();
        let totality = (is_worth || is_variable || self.bank.is_primitive(term))
            .then(|| self.total(goal, of, term))
            .flatten();
        let total = totality.is_some();
        let range = |strict: bool| match (total, strict) {
            (true, _) => Range::Total,
            (_, true) => Range::Defined,
            _ => Range::Any,
        };
        let mut cases = Vec::new();
        if !total && !self.bank.is_value(term) {
            cases.push((goal.clone(), UNDEFINED));
        }
        for &constructor in self.bank.constructors(of).unwrap_or_default() {
            let (mut case, symbol) = (goal.clone(), self.bank.symbol(constructor));
            let fields = symbol.parameters.iter().enumerate();
            let fields =
                fields.map(|(at, &of)| case.fresh(&mut self.bank, of, range(symbol.examines(at))));
            let fields: Vec<Term> = fields.collect();
            cases.push((case, self.bank.make(Head::Symbol(constructor), &fields)));
        }
        if self.bank.constructors(of).is_none() {
            let mut case = goal.clone();
            let value = case.fresh(&mut self.bank, of, range(true));
            cases.push((case, value));
        }
        let mut proofs = Vec::from_iter(totality);
        for (case, value) in cases {
            let case = case.assume(&mut self.bank, Fact { of, term, value });
            proofs.push(self.solve(&case, reach)?);
        }
        Some(Proof::new(Rule::Split { of, term, total }, proofs))
    }

    /// What to split on, the most promising first, and whether each is urgent.
    fn choices(&mut self, goal: &Goal, outcomes: [&Outcome; 2]) -> Vec<(Choice, bool)> {
        let mut choices = Vec::new();
        let unroll = outcomes.map(|outcome| outcome.can_unroll);
        for (right, outcome) in outcomes.into_iter().enumerate() {
            if outcome.can_unroll {
                choices.push((Choice::Unroll(unroll), false));
                choices.push((Choice::Unroll([right == 0, right == 1]), false));
            }
            if outcomes[1 - right].blockers.is_empty() && self.hides_twin(goal, &outcome.blockers) {
                choices.push((Choice::Unroll([right == 0, right == 1]), true));
            }
            self.add_choices(&outcome.blockers, true, &mut choices);
        }
        for index in 0..if goal.counts_steps() { 0 } else { goal.facts.len() } {
            let mut others = goal.clone();
            let fact = others.facts[index].take();
            if let Some(outcome) = fact.and_then(|fact| self.evaluate(&others, fact.term)) {
                self.add_choices(&outcome.blockers, goal.relation != Relation::Total, &mut choices);
            }
        }
        for side in goal.sides {
            for (_, part) in self.bank.subterms(side).into_iter().skip(1).take(40) {
                if let Some(outcome) = self.evaluate(goal, part) {
                    self.add_choices(&outcome.blockers, false, &mut choices);
                }
            }
        }
        let neutral = goal.sides.into_iter().filter(|&side| self.is_neutral(side));
        choices.extend(neutral.map(|side| (Choice::Split(side), false)));
        let is_test =
            |&side: &Term| self.bank.is_primitive(side) && self.bank.is_enumeration(goal.of);
        choices
            .extend(goal.sides.into_iter().filter(is_test).map(|side| (Choice::Split(side), true)));
        choices.retain(|(choice, _)| match *choice {
            Choice::Split(term) => goal.facts.iter().flatten().all(|fact| fact.term != term),
            Choice::Unroll(_) => true,
        });
        choices
    }

    /// Whether only a split can say more of the term.
    fn is_neutral(&self, term: Term) -> bool {
        let has_cases =
            self.bank.type_of(term).is_some_and(|of| self.bank.constructors(of).is_some());
        match self.bank.head(term) {
            Head::Variable(_) => has_cases || !self.bank.is_value(term),
            Head::Symbol(index) => self.bank.symbol(index).meaning == Meaning::Unknown,
            _ => false,
        }
    }

    /// The choices in one chain of blockers: the innermost test, and what the chain ends in.
    fn add_choices(
        &self,
        blockers: &[Blocker],
        is_needed: bool,
        choices: &mut Vec<(Choice, bool)>,
    ) {
        let Some(last) = blockers.last().map(|blocker| blocker.term) else { return };
        let is_flat = |term: Term| {
            let of = self.bank.type_of(term);
            of.is_some_and(|of| {
                self.bank.is_enumeration(of) || self.bank.constructors(of).is_none()
            })
        };
        let end = self.is_neutral(last).then_some(Choice::Split(last));
        if end.is_some() && is_flat(last) {
            choices.extend(end.map(|end| (end, is_needed)));
            return;
        }
        let is_test = |blocker: &Blocker| {
            let is_recursive = self.bank.callee(blocker.term).is_some_and(|symbol| symbol.counted);
            let of = self.bank.type_of(blocker.term);
            of.is_some_and(|of| self.bank.is_enumeration(of))
                && (is_recursive || self.bank.is_primitive(blocker.term))
        };
        let test = blockers.iter().rposition(is_test);
        // A number that `seq` waits for is split into undefined and defined.
        let forced = blockers.iter().rposition(|blocker| !self.bank.is_primitive(blocker.term));
        let forced = blockers.get(forced.map_or(0, |outer| outer + 1)).filter(|_| test.is_none());
        let mut found = Vec::from_iter(end.map(|end| (end, false)));
        if let Some(at) = test {
            let is_hidden = blockers[..=at].iter().any(|blocker| blocker.hidden);
            let is_late = self.bank.is_primitive(blockers[at].term) && end.is_some();
            let is_urgent = is_needed && !is_late && (is_hidden || end.is_none());
            found.insert(usize::from(is_late), (Choice::Split(blockers[at].term), is_urgent));
        }
        if let Some((term, is_hidden)) = self.awaited_call(blockers).filter(|_| test.is_none()) {
            let at = if is_hidden { 0 } else { found.len() };
            found.insert(at, (Choice::Split(term), is_needed && is_hidden));
        }
        choices.extend(
            found.into_iter().chain(forced.map(|blocker| (Choice::Split(blocker.term), false))),
        );
    }

    /// The innermost recursive call whose result is worth a split, and whether an equation waits
    /// for it. A split on its arguments would only bring up the next such call.
    fn awaited_call(&self, blockers: &[Blocker]) -> Option<(Term, bool)> {
        self.splits_calls.then_some(())?;
        let at = blockers.iter().rposition(|&Blocker { term, hidden }| {
            self.bank.callee(term).is_some_and(|symbol| symbol.counted)
                && (hidden || self.bank.type_of(term).is_some_and(|of| self.is_product(of)))
        })?;
        Some((blockers[at].term, blockers[..=at].iter().any(|blocker| blocker.hidden)))
    }

    /// Whether an equation waits for the other version of a call that has been split. A hypothesis
    /// can say what that yields, but only once the equation is unfolded.
    fn hides_twin(&mut self, goal: &Goal, blockers: &[Blocker]) -> bool {
        let Some((call, true)) = self.awaited_call(blockers) else { return false };
        let mut kind = |term| {
            let mut variables = Vec::new();
            self.bank.collect_variables(term, &mut variables);
            variables.sort();
            (self.bank.type_of(term), variables)
        };
        goal.facts.iter().flatten().any(|fact| kind(fact.term) == kind(call))
    }

    fn is_product(&self, of: u32) -> bool {
        self.bank.constructors(of).is_some_and(|all| all.len() == 1)
    }
}
