//! Case analysis: the certificate's cases are checked one by one, and then discharge goals.
//!
//! **Lemma.** If all cases are accepted, each holds for all instances that satisfy its assumptions.
//! So does each goal that is an instance of one and entails its assumptions.
//!
//! Induct on the size of the source's instance, binders included, and then on the case's number. A split is inversion:
//! a fact holds only if one of the clauses that define it applies. It keeps the source, and names
//! earlier cases. Only a proper subterm of the source may be given to a case of any number.

use critpair_certs::{self as certs, Case, Evidence, Obligation};

use super::contexts;
use super::goal::{Goal, read_fact};
use super::language::Language;
use crate::clause::{Clause, Fact, Relation};
use crate::rejection::{Result, all, any, nth, reject, require};
use crate::substitution::{Substitution, side_by_side};
use crate::term::{Head, Term};

pub struct Cases<'a> {
    pub language: &'a Language<'a>,
    goals: Vec<Goal>,
    /// Whether some join evaluates the reduct further, and so needs random descent.
    pub runs_ahead: bool,
}

impl<'a> Cases<'a> {
    pub fn check(language: &'a Language<'a>, cases: &[Case]) -> Result<Self> {
        let within =
            |index: usize| move |fault: crate::Rejection| fault.within(format!("case {index}"));
        let read =
            |(index, case): (usize, &Case)| Goal::read(language, &case.goal).map_err(within(index));
        let goals = cases.iter().enumerate().map(read).collect::<Result<_>>()?;
        let mut checked = Self { language, goals, runs_ahead: false };
        for (index, case) in cases.iter().enumerate() {
            checked.runs_ahead |= checked.accept(index, case).map_err(within(index))?;
        }
        Ok(checked)
    }

    /// Requires a case for the instance of `goal` under `sigma`, which arises from these `clauses`.
    pub fn discharge(
        &self,
        goal: &Goal,
        sigma: &Substitution,
        hypothesis: &'static str,
        clauses: &[&Clause],
    ) -> Result<()> {
        if self.covered(goal, sigma, &self.goals)? {
            return Ok(());
        }
        let names: Vec<&str> = clauses.iter().map(|clause| clause.name.as_str()).collect();
        Err(reject(hypothesis, format_args!("no case for {}", names.join(" against "))))
    }

    fn covered<'b>(
        &self,
        goal: &Goal,
        sigma: &Substitution,
        cases: impl IntoIterator<Item = &'b Goal>,
    ) -> Result<bool> {
        let Some(goal) = goal.instance(self.language.terms, sigma)? else { return Ok(true) };
        let known = goal.known(self.language);
        any(cases, |case| {
            self.language.terms.spend(1)?;
            Ok(case.obligation == goal.obligation && case.applies(&goal.terms, &known)?)
        })
    }

    /// Checks a case's evidence, and returns whether it evaluates a reduct further.
    fn accept(&self, index: usize, case: &Case) -> Result<bool> {
        let goal = nth(&self.goals, index as u32, "case")?;
        let known = goal.known(self.language);
        let earlier = |cases: &[u32]| -> Result<Vec<&Goal>> {
            let earlier = self.goals.get(..index).unwrap_or_default();
            cases.iter().map(|&case| nth(earlier, case, "earlier case")).collect()
        };
        match (&case.evidence, goal.obligation, goal.terms.as_slice()) {
            (Evidence::Split { assumption, cases }, ..) => {
                let fact = nth(&case.goal.assumptions, *assumption, "assumption")?;
                let unsuited = || reject("split", "closedness has no cases");
                let fact = read_fact(self.language.terms, fact)?.ok_or_else(unsuited)?;
                self.split(goal, &fact, &earlier(cases)?)?;
            }
            (Evidence::Induction { case, terms, cases }, _, &[source, ..]) => {
                let cited = nth(&self.goals, *case, "case")?;
                self.induction(goal, source, cited, terms, &earlier(cases)?)?;
            }
            (Evidence::Join(valley), Obligation::Coherent, &[_, reduct, refined]) => {
                return Ok(known.counted_join(reduct, refined, valley)? > 0);
            }
            (Evidence::Join(valley), Obligation::Diamond, &[_, left, right]) => {
                known.even_join(left, right, valley)?;
            }
            (Evidence::Join(valley), Obligation::KeepsContext(grammar), _) => {
                contexts::kept(&known, grammar, &goal.terms, valley)?;
            }
            (Evidence::Grammar, Obligation::Stays(class), &[_, refined]) => {
                require(known.member(class, refined)?, "classes", "the term leaves its class")?;
            }
            (Evidence::Grammar, Obligation::KeepsShape(class), &[source, refined]) => {
                require(known.parse_alike(class, source, refined)?, "values", "the shape changes")?;
            }
            (Evidence::Grammar, Obligation::Unique, [_, subjects @ ..]) => {
                let equal = all(equations(subjects), |(s, t)| known.equal(s, t))?;
                require(equal, "unique", "two subjects differ")?;
            }
            _ => return Err(reject("well-formed", "the evidence does not suit the obligation")),
        }
        Ok(false)
    }

    fn split(&self, goal: &Goal, fact: &Fact, cases: &[&Goal]) -> Result<()> {
        let terms = self.language.terms;
        for clause in self.definition(fact, goal)? {
            let conclusion = [clause.left, clause.right, clause.filler];
            // The last equation is solved first, and the subject determines the rest.
            let equations: Vec<_> =
                side_by_side(&fact.terms(), &conclusion).into_iter().rev().collect();
            if let Some(sigma) = terms.unifier(&equations)? {
                let mut part = goal.clone();
                part.facts.retain(|other| other != fact);
                part.facts.extend(clause.premises);
                if !self.covered(&part, &sigma, cases.iter().copied())? {
                    return Err(reject("split", format_args!("no case for {}", clause.name)));
                }
            }
        }
        Ok(())
    }

    /// The clauses that may derive `fact`, as they apply under its binders.
    fn definition(&self, fact: &Fact, goal: &Goal) -> Result<Vec<Clause>> {
        let (language, terms) = (self.language, self.language.terms);
        let (scope, any_term) = (fact.scope(terms)?, terms.leaf(Head::Meta(0))?);
        let mut empty = Clause::unary("□".into(), any_term, Vec::new());
        empty.right = terms.leaf(Head::Hole)?;
        let clauses: Vec<&Clause> = match fact.relation {
            Relation::Member(class) => language.productions(class)?.iter().collect(),
            Relation::Evaluates => language.step_clauses().collect(),
            Relation::Fills(grammar) => {
                language.frames(grammar)?.iter().map(|f| &f.filling).chain([&empty]).collect()
            }
            Relation::Variable => {
                // It is one of the fact's own variables, or one that is free in a metavariable.
                let own = |x: Term| Clause::unary("a bound variable".into(), x, Vec::new());
                let mut clauses: Vec<Clause> =
                    terms.variables(scope, 0)?.into_iter().map(own).collect();
                if !goal.known(language).closed && terms.is_meta(fact.subject)? {
                    let x = terms.fresh(&[])?;
                    let premises = vec![Fact::new(Relation::Variable, x, &[])];
                    clauses.push(Clause::unary("a free variable".into(), x, premises));
                }
                return Ok(clauses);
            }
        };
        let mut lifted = Vec::new();
        for clause in clauses {
            if terms.may_unify(clause.left, fact.subject)? {
                lifted.push(clause.lift(terms, 1, scope)?);
            }
        }
        Ok(lifted)
    }

    /// `cited` holds of a proper subterm of `source`. So the goal has no instance, or only such as
    /// make the subjects equal.
    fn induction(
        &self,
        goal: &Goal,
        source: Term,
        cited: &Goal,
        instance: &[certs::Term],
        cases: &[&Goal],
    ) -> Result<()> {
        let terms = self.language.terms;
        let instance: Vec<Term> =
            instance.iter().map(|t| terms.body(terms.read_context(t)?)).collect::<Result<_>>()?;
        let suits = matches!(cited.obligation, Obligation::Impossible | Obligation::Unique);
        // Under a binder of a closed term, there are open ones.
        let applies =
            suits && !cited.closed && cited.applies(&instance, &goal.known(self.language))?;
        let (Some((&subject, subjects)), true) = (instance.split_first(), applies) else {
            return Err(reject("induction", "the case does not apply"));
        };
        let mut smaller = false;
        terms.visit(source, &mut |position, _, part| {
            smaller = smaller || !position.is_empty() && terms.assignment(subject, part)?.is_some();
            Ok(())
        })?;
        require(smaller, "induction", "the term is no proper subterm of the source")?;
        if cited.obligation == Obligation::Unique
            && let Some(sigma) = terms.unifier(&equations(subjects))?
        {
            let covered = self.covered(goal, &sigma, cases.iter().copied())?;
            require(covered, "induction", "no case for the goal with equal subjects")?;
        }
        Ok(())
    }
}

/// The first term with the second, the third with the fourth, and so on.
fn equations(subjects: &[Term]) -> Vec<(Term, Term)> {
    subjects.as_chunks().0.iter().map(|&[one, other]| (one, other)).collect()
}
