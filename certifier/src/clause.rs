//! Rules, productions and frames, all as Horn clauses; their steps and their overlaps.

use critpair_certs::Step;

use crate::rejection::{Result, require};
use crate::substitution::Substitution;
use crate::term::{BAND, Head, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The term is in the class. `None` is the class of all terms.
    Member(Option<u32>),
    /// The first term evaluates to the second in one step.
    Evaluates,
    /// The term is a variable.
    Variable,
    /// The first term is the second, a context of this grammar, with the third in its hole.
    Fills(u32),
}

/// The loose variables of a fact stand for any distinct variables that its metavariables do not
/// mention. Those of two facts are unrelated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub relation: Relation,
    pub subject: Term,
    /// The terms after the first.
    pub objects: Vec<Term>,
}

/// If the premises hold, `left` is related to `right` and `filler`, as far as a relation has them.
#[derive(Clone)]
pub struct Clause {
    pub name: String,
    pub left: Term,
    pub right: Term,
    pub filler: Term,
    pub premises: Vec<Fact>,
}

/// Called with the position of an overlap, the inner clause as it applies there, and the unifier.
pub type OnOverlap<'a> = dyn FnMut(&[u32], &Clause, &Substitution) -> Result<()> + 'a;

impl Fact {
    pub fn new(relation: Relation, subject: Term, objects: &[Term]) -> Self {
        Self { relation, subject, objects: objects.into() }
    }

    pub fn terms(&self) -> Vec<Term> {
        [&[self.subject], self.objects.as_slice()].concat()
    }

    /// The number of binders that the fact lies under.
    pub fn scope(&self, terms: &Terms) -> Result<u32> {
        self.terms().into_iter().try_fold(0, |most, term| Ok(most.max(terms.scope(term)?)))
    }

    pub fn map(&self, image: impl Fn(Term) -> Result<Term>) -> Result<Self> {
        let objects = self.objects.iter().map(|&term| image(term)).collect::<Result<_>>()?;
        Ok(Self { relation: self.relation, subject: image(self.subject)?, objects })
    }
}

impl Clause {
    /// A production, which has one term.
    pub fn unary(name: String, term: Term, premises: Vec<Fact>) -> Self {
        Self { name, left: term, right: term, filler: term, premises }
    }

    /// The clause as it applies under `count` binders: each metavariable takes their variables
    /// too, and moves up to `band`.
    pub fn lift(&self, terms: &Terms, band: usize, count: u32) -> Result<Self> {
        let lift = |term: Term, depth: u32| {
            terms.map(term, depth, &|index, arguments, depth| {
                let arguments = [&terms.variables(count, depth)?, arguments].concat();
                terms.build(Head::Meta(index + band * BAND), &arguments)
            })
        };
        let premise = |fact: &Fact| {
            let scope = fact.scope(terms)?;
            fact.map(|term| lift(term, scope))
        };
        terms.spend(self.name.len() / 16)?;
        Ok(Self {
            name: self.name.clone(),
            left: lift(self.left, 0)?,
            right: lift(self.right, 0)?,
            filler: lift(self.filler, 0)?,
            premises: self.premises.iter().map(premise).collect::<Result<_>>()?,
        })
    }

    /// Each metavariable that is asked to be in a class or in all terms, with its parameters.
    pub fn memberships(&self) -> impl Iterator<Item = (Option<u32>, Term)> {
        self.premises.iter().filter_map(|premise| match premise.relation {
            Relation::Member(class) => Some((class, premise.subject)),
            _ => None,
        })
    }

    pub fn has_contexts(&self) -> bool {
        self.premises.iter().any(|premise| matches!(premise.relation, Relation::Fills(_)))
    }

    /// Unifies `inner`, which lies in band 1, with each part of the left side that is a symbol's
    /// term or a variable.
    pub fn overlaps(&self, terms: &Terms, inner: &Self, found: &mut OnOverlap) -> Result<()> {
        let is_variable = self.premises.first().is_some_and(|p| p.relation == Relation::Variable);
        terms.visit(self.left, &mut |position, depth, part| {
            let head = terms.head(part)?;
            let is_site = head != Head::Binder && (is_variable || !terms.is_meta(part)?);
            if !is_site || !terms.may_unify(part, inner.left)? {
                return Ok(());
            }
            let lifted = (depth > 0).then(|| inner.lift(terms, 0, depth)).transpose()?;
            let inner = lifted.as_ref().unwrap_or(inner);
            let sigma = terms.unifier(&[(part, inner.left)])?;
            sigma.map_or(Ok(()), |sigma| found(position, inner, &sigma))
        })
    }
}

/// A step of the certificate, taken apart.
pub struct Change {
    pub redex: Term,
    pub contractum: Term,
    pub result: Term,
}

impl Change {
    /// Checks that `step` changes `source` at its position alone.
    pub fn new(terms: &Terms, source: Term, step: &Step) -> Result<Self> {
        let result = terms.read_scoped(&step.result)?;
        let (redex, _) = terms.subterm(source, &step.position)?;
        let (contractum, _) = terms.subterm(result, &step.position)?;
        let local = terms.replace(source, &step.position, contractum)? == result;
        require(local, "step", "the term changes outside the redex")?;
        Ok(Self { redex, contractum, result })
    }

    /// The two sides of `rule`, each beside the term that has to be its instance.
    pub fn against(&self, rule: &Clause) -> [(Term, Term); 2] {
        [(rule.left, self.redex), (rule.right, self.contractum)]
    }
}

/// Follows `steps` from `source`, with `check` judging each, and returns the last term.
pub fn follow(
    source: Term,
    steps: &[Step],
    check: impl Fn(Term, &Step) -> Result<Term>,
) -> Result<Term> {
    (1..).zip(steps).try_fold(source, |term, (number, step): (usize, &Step)| {
        check(term, step).map_err(|rejection| rejection.within(format_args!("step {number}")))
    })
}
