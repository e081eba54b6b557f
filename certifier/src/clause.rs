//! Rules, productions and frames, all as Horn clauses; their steps and their overlaps.

use critpair_certs::{self as certs, Step, notation};

use crate::rejection::{Result, all, nth, reject, require};
use crate::term::{Term, Terms};
use crate::unification::Substitution;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    /// The term is in the class. `None` is the class of all terms.
    Member(Option<u32>, Term),
    /// The first term evaluates to the second in one step.
    Evaluates(Term, Term),
}

/// `left` steps to `right` if the premises hold. In a production, both sides are the pattern.
pub struct Clause {
    pub name: String,
    pub left: Term,
    pub right: Term,
    pub premises: Vec<Fact>,
}

/// Called with the position of an overlap and its unifier.
pub type OnOverlap<'a> = dyn FnMut(&[u32], &Substitution) -> Result<()> + 'a;

impl Fact {
    pub fn map(self, image: impl Fn(Term) -> Result<Term>) -> Result<Self> {
        Ok(match self {
            Self::Member(class, term) => Self::Member(class, image(term)?),
            Self::Evaluates(from, to) => Self::Evaluates(image(from)?, image(to)?),
        })
    }
}

impl Clause {
    /// A clause whose metavariables range over these classes.
    pub fn new(
        terms: &Terms,
        name: String,
        [left, right]: [&certs::Term; 2],
        classes: &[Option<u32>],
    ) -> Result<Self> {
        let (left, right) = (terms.read(left)?, terms.read(right)?);
        // A premise about a metavariable that does not occur would be assumed without cause.
        let mut occurring = terms.occurrences(left)?;
        occurring.extend(terms.occurrences(right)?);
        let mut premises = Vec::new();
        for (index, &class) in classes.iter().enumerate() {
            class.map(|class| nth(&terms.problem.classes, class, "class")).transpose()?;
            let variable = terms.variable(index)?;
            let occurs = occurring.remove(&variable).is_some();
            require(occurs, "well-formed", "a declared metavariable does not occur")?;
            premises.push(Fact::Member(class, variable));
        }
        require(occurring.is_empty(), "well-formed", "a metavariable is not declared")?;
        Ok(Self { name, left, right, premises })
    }

    pub fn of_rule(terms: &Terms, rule: &certs::Rule) -> Result<Self> {
        let classes: Vec<Option<u32>> = rule.metas.iter().map(|meta| meta.class).collect();
        let name = notation::rule_name(&rule.name);
        Self::new(terms, name.clone(), [&rule.left, &rule.right], &classes)
            .map_err(|rejection| rejection.within(name))
    }

    /// A copy that shares no variable with any term of the certificate.
    pub fn rename_apart(&self, terms: &Terms) -> Result<Self> {
        let rename = |term: Term| terms.rename_apart(term);
        let premises = self.premises.iter().map(|fact| fact.map(rename)).collect::<Result<_>>()?;
        let (left, right) = (rename(self.left)?, rename(self.right)?);
        terms.spend(self.name.len() / 16)?;
        Ok(Self { name: self.name.clone(), left, right, premises })
    }

    /// Whether every variable on the right occurs on the left.
    pub fn determines_its_result(&self, terms: &Terms) -> Result<bool> {
        let left = terms.occurrences(self.left)?;
        all(terms.occurrences(self.right)?.keys(), |variable| Ok(left.contains_key(variable)))
    }

    /// Unifies `inner`, renamed apart, with each part of the left side that is not a variable.
    pub fn overlaps(&self, terms: &Terms, inner: &Self, found: &mut OnOverlap) -> Result<()> {
        terms.visit(self.left, &mut Vec::new(), &mut |position, part| {
            if terms.is_variable(part)? {
                return Ok(());
            }
            terms.unifier(&[(part, inner.left)])?.map_or(Ok(()), |sigma| found(position, &sigma))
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
        let result = terms.read(&step.result)?;
        let redex = terms.subterm(source, &step.position)?;
        let contractum = terms.subterm(result, &step.position)?;
        let local = terms.replace(source, &step.position, contractum)? == result;
        require(local, "step", "the term changes outside the redex")?;
        Ok(Self { redex, contractum, result })
    }

    /// The substitution under which the change is an instance of `rule`.
    pub fn instance_of(&self, terms: &Terms, rule: &Clause) -> Result<Substitution> {
        let sigma = terms.matcher(&[(rule.left, self.redex), (rule.right, self.contractum)])?;
        sigma.ok_or_else(|| reject("step", format_args!("not an instance of {}", rule.name)))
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
