//! Case analysis: the certificate's cases are checked one by one, and then discharge goals.
//!
//! **Lemma.** An accepted case holds for all closed instances that satisfy its assumptions,
//! provided that no proper subterm of its source is in an inert class and takes a step. So does
//! each goal that is an instance of it and entails its assumptions.
//!
//! A split is inversion: a fact holds only if one of the clauses that define it applies.

use critpair_certs::{self as certs, Case, Coherence, Evidence, Obligation, Valley};

use super::derivation::Assumptions;
use super::language::Language;
use crate::clause::{Clause, Fact, follow};
use crate::rejection::{Result, all, any, nth, reject, require};
use crate::term::{Term, Terms};
use crate::unification::{Substitution, side_by_side};

pub struct Goal {
    pub obligation: Obligation,
    /// The source, then the result of each step that the obligation speaks of.
    pub terms: Vec<Term>,
    pub facts: Vec<Fact>,
}

impl Goal {
    /// The instance of `terms` under `sigma`, assuming that of each list of `facts`.
    pub fn instance(
        store: &Terms,
        obligation: Obligation,
        terms: &[Term],
        facts: &[&[Fact]],
        sigma: &Substitution,
    ) -> Result<Self> {
        let image = |term: Term| store.substitute(term, sigma);
        let terms = terms.iter().map(|&term| image(term)).collect::<Result<_>>()?;
        let facts = facts.iter().copied().flatten().map(|fact| fact.map(image));
        Ok(Self { obligation, terms, facts: facts.collect::<Result<_>>()? })
    }
}

pub struct Cases<'a> {
    pub language: &'a Language<'a>,
    inert: &'a [u32],
    accepted: Vec<Goal>,
    /// Whether some join evaluates the reduct further, and so needs random descent.
    pub runs_ahead: bool,
}

impl<'a> Cases<'a> {
    pub fn check(language: &'a Language<'a>, proof: &'a Coherence) -> Result<Self> {
        let mut cases = Self { language, inert: &proof.inert, accepted: vec![], runs_ahead: false };
        for (index, case) in proof.cases.iter().enumerate() {
            cases
                .accept(case)
                .map_err(|rejection| rejection.within(format_args!("case {index}")))?;
        }
        Ok(cases)
    }

    /// Requires a case for `goal`, which arises from these `clauses`.
    pub fn discharge(
        &self,
        goal: &Goal,
        hypothesis: &'static str,
        clauses: &[&Clause],
    ) -> Result<()> {
        if any(&self.accepted, |case| self.covers(case, goal))? {
            return Ok(());
        }
        let names: Vec<&str> = clauses.iter().map(|clause| clause.name.as_str()).collect();
        Err(reject(hypothesis, format_args!("no case for {}", names.join(" against "))))
    }

    fn covers(&self, case: &Goal, goal: &Goal) -> Result<bool> {
        let terms = self.language.terms;
        terms.spend(1)?;
        if case.obligation != goal.obligation {
            return Ok(false);
        }
        let pairs: Vec<(Term, Term)> = side_by_side(&case.terms, &goal.terms).collect();
        let Some(sigma) = terms.matcher(&pairs)? else { return Ok(false) };
        let known = Assumptions::new(self.language, &goal.facts);
        all(&case.facts, |fact| known.entail(fact.map(|term| terms.substitute(term, &sigma))?))
    }

    fn accept(&mut self, Case { goal, evidence }: &Case) -> Result<()> {
        let goal = self.read(goal)?;
        let known = Assumptions::new(self.language, &goal.facts);
        match (evidence, goal.obligation, goal.terms.as_slice()) {
            (Evidence::Split { assumption, cases }, ..) => {
                self.split(&goal, *nth(&goal.facts, *assumption, "assumption")?, cases)?;
            }
            (Evidence::Inert(assumption), _, &[source, ..]) => {
                self.impossible_step(
                    &known,
                    source,
                    *nth(&goal.facts, *assumption, "assumption")?,
                )?;
            }
            (Evidence::Join(valley), Obligation::Coherent, &[_, reduct, refined]) => {
                self.runs_ahead |= counted_join(&known, reduct, refined, valley)? > 0;
            }
            (Evidence::Join(valley), Obligation::Diamond, &[_, left, right]) => {
                even_join(&known, left, right, valley)?;
            }
            (Evidence::Grammar, Obligation::Stays(class), &[_, refined]) => {
                require(known.member(class, refined)?, "classes", "the term leaves its class")?;
            }
            (Evidence::Grammar, Obligation::KeepsShape(class), &[source, refined]) => {
                require(known.parse_alike(class, source, refined)?, "values", "the shape changes")?;
            }
            _ => return Err(reject("well-formed", "the evidence does not suit the obligation")),
        }
        self.accepted.push(goal);
        Ok(())
    }

    /// Reads a goal. Its fork is checked so that the labels shown to people are right.
    fn read(&self, goal: &certs::Goal) -> Result<Goal> {
        let store = self.language.terms;
        let facts = goal.assumptions.iter().map(|fact| match fact {
            certs::Fact::Member(class, term) => Ok(Fact::Member(*class, store.read(term)?)),
            certs::Fact::Evaluates(from, to) => {
                Ok(Fact::Evaluates(store.read(from)?, store.read(to)?))
            }
        });
        let facts: Vec<Fact> = facts.collect::<Result<_>>()?;
        let known = Assumptions::new(self.language, &facts);
        let source = store.read(&goal.source)?;
        let (evaluate, refine) = (|s| known.evaluate(source, s), |s| known.refine(source, s));
        let terms = match (goal.obligation, goal.fork.as_slice()) {
            (Obligation::Coherent, [one, other]) => vec![source, evaluate(one)?, refine(other)?],
            (Obligation::Diamond, [one, other]) => vec![source, evaluate(one)?, evaluate(other)?],
            (Obligation::Stays(_) | Obligation::KeepsShape(_) | Obligation::Rigid(_), [step]) => {
                vec![source, refine(step)?]
            }
            (Obligation::Inert(_), [step]) => vec![source, evaluate(step)?],
            (Obligation::Unambiguous(_), []) => vec![source],
            _ => return Err(reject("well-formed", "the fork does not suit the obligation")),
        };
        // Otherwise what a case covers would depend on how a kernel numbers a goal's variables.
        let occurs = |x: usize| {
            let variable = store.variable(x)?;
            let occurs = any(&terms, |&term| store.contains(term, variable))?;
            require(occurs, "well-formed", "a metavariable occurs in an assumption only")?;
            Ok(variable)
        };
        facts.iter().try_for_each(|fact| fact.map(|term| store.map(term, &occurs)).map(drop))?;
        Ok(Goal { obligation: goal.obligation, terms, facts })
    }

    fn split(&self, goal: &Goal, fact: Fact, cases: &[u32]) -> Result<()> {
        let terms = self.language.terms;
        let cases = cases.iter().map(|&case| nth(&self.accepted, case, "earlier case"));
        let cases: Vec<&Goal> = cases.collect::<Result<_>>()?;
        let (clauses, left, right): (Vec<&Clause>, Term, Term) = match fact {
            Fact::Member(class, t) => (self.language.productions(class)?.iter().collect(), t, t),
            Fact::Evaluates(from, to) => (self.language.step_clauses().collect(), from, to),
        };
        for clause in clauses {
            let clause = clause.rename_apart(terms)?;
            if let Some(sigma) = terms.unifier(&[(clause.right, right), (clause.left, left)])? {
                let facts = [goal.facts.as_slice(), &clause.premises];
                let part = Goal::instance(terms, goal.obligation, &goal.terms, &facts, &sigma)?;
                if !any(&cases, |case| self.covers(case, &part))? {
                    return Err(reject("split", format_args!("no case for {}", clause.name)));
                }
            }
        }
        Ok(())
    }

    fn impossible_step(&self, known: &Assumptions, source: Term, fact: Fact) -> Result<()> {
        let Fact::Evaluates(part, _) = fact else {
            return Err(reject("inert", "the assumption is not a step"));
        };
        // Inertness is itself shown by cases, by induction on the size of the source.
        let smaller = part != source && self.language.terms.contains(source, part)?;
        require(smaller, "inert", "the step is not in a proper subterm")?;
        let inert = any(self.inert, |&class| known.member(class, part))?;
        require(inert, "inert", "the term that steps is not in an inert class")
    }
}

/// Checks `reduct` →ᵏ · ⇒* · ᵐ← `refined` with m ≤ 1 + k, and returns k.
fn counted_join(
    known: &Assumptions,
    reduct: Term,
    refined: Term,
    valley: &Valley,
) -> Result<usize> {
    let k = valley.left.iter().take_while(|step| step.label.is_evaluation()).count();
    let (evaluation, refinement) = valley.left.split_at(k);
    let left = follow(reduct, evaluation, |term, step| known.evaluate(term, step))?;
    let left = follow(left, refinement, |term, step| known.refine(term, step))?;
    let right = follow(refined, &valley.right, |term, step| known.evaluate(term, step))?;
    require(left == right, "join", "the two sides end in different terms")?;
    require(valley.right.len() <= 1 + k, "cost", "the refined term takes more steps")?;
    Ok(k)
}

/// Checks that `left` and `right` are equal, or meet in one evaluation step each.
fn even_join(known: &Assumptions, left: Term, right: Term, valley: &Valley) -> Result<()> {
    let even = matches!((valley.left.len(), valley.right.len()), (0, 0) | (1, 1));
    require(even, "diamond", "the reducts must meet in no step, or in one step each")?;
    let left = follow(left, &valley.left, |term, step| known.evaluate(term, step))?;
    let right = follow(right, &valley.right, |term, step| known.evaluate(term, step))?;
    require(left == right, "join", "the two sides end in different terms")
}
