//! What follows from some assumptions by the clauses of the language.
//!
//! Whatever is derived here holds of every instance that satisfies the assumptions. For a term
//! without metavariables, whatever holds is derived.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use critpair_certs::limits;

use super::language::Language;
use crate::binding::Assignment;
use crate::clause::{Clause, Fact, Relation};
use crate::rejection::{Result, all, any, require};
use crate::substitution::{Match, Substitution};
use crate::term::{Head, Term};

/// Each way to see a term as a context and what fills it.
type Decompositions = Rc<BTreeSet<Vec<Term>>>;

pub struct Assumptions<'a> {
    pub language: &'a Language<'a>,
    pub facts: &'a [Fact],
    /// Whether no metavariable stands for a term with a free variable.
    pub closed: bool,
    /// Without these, an ambiguous grammar takes exponential time.
    members: RefCell<HashMap<(u32, Term), bool>>,
    decompositions: RefCell<HashMap<(u32, Term), Decompositions>>,
    /// How many of those are being derived, one inside the other.
    nesting: Cell<u32>,
}

impl<'a> Assumptions<'a> {
    pub fn new(language: &'a Language<'a>, facts: &'a [Fact], closed: bool) -> Self {
        let (members, decompositions, nesting) = Default::default();
        Self {
            language,
            facts,
            closed: closed || !language.terms.has_variables,
            members,
            decompositions,
            nesting,
        }
    }

    /// The substitutions that turn each pattern into the term beside it, and under which the
    /// `premises` follow. The pairs and the earlier premises have to determine each one's subject.
    pub fn solutions(
        &self,
        pairs: &[(Term, Term)],
        premises: &[Fact],
    ) -> Result<Vec<Substitution>> {
        let terms = self.language.terms;
        let mut partial: Vec<Match> = terms.start_match(pairs)?.into_iter().collect();
        for premise in premises {
            for found in std::mem::take(&mut partial) {
                let scope = premise.scope(terms)?;
                let (subject, determined) = terms.instance(premise.subject, scope, &found.sigma)?;
                let options = determined.then(|| self.objects(premise.relation, subject));
                for objects in options.transpose()?.into_iter().flatten() {
                    // Only a premise with objects can multiply the matches, and so the memory.
                    let size = found.sigma.len() + found.deferred.len();
                    terms.spend((16 + size) * (1 + 4 * premise.objects.len()))?;
                    let (mut found, pairs) = (found.clone(), premise.objects.iter().zip(objects));
                    if all(pairs, |(&pattern, term)| {
                        terms.extend(&mut found, pattern, term, scope)
                    })? {
                        partial.push(found);
                    }
                }
            }
            if partial.is_empty() {
                break;
            }
        }
        let mut solutions = Vec::new();
        for found in partial {
            solutions
                .extend(terms.confirm(&found, |s, t| self.equal(s, t))?.then_some(found.sigma));
        }
        Ok(solutions)
    }

    /// Matches a clause's left side against `term`, such that its premises follow.
    pub fn fit(&self, clause: &Clause, term: Term) -> Result<Option<Substitution>> {
        Ok(self.solutions(&[(clause.left, term)], &clause.premises)?.pop())
    }

    /// The lists of terms that `subject` is known to be related to.
    pub fn objects(&self, relation: Relation, subject: Term) -> Result<Vec<Vec<Term>>> {
        let holds = match relation {
            Relation::Member(None) => true,
            Relation::Member(Some(class)) => self.member(class, subject)?,
            Relation::Variable if self.is_bound(subject)? => true,
            Relation::Variable => !self.assumed(|r| r == relation, subject)?.is_empty(),
            Relation::Evaluates => return self.assumed(|r| r == relation, subject),
            Relation::Fills(grammar) => {
                return Ok(self.decompose(grammar, subject)?.iter().cloned().collect());
            }
        };
        Ok(if holds { vec![Vec::new()] } else { Vec::new() })
    }

    fn is_bound(&self, term: Term) -> Result<bool> {
        Ok(matches!(self.language.terms.head(term)?, Head::Bound(_)))
    }

    /// The objects of the `wanted` assumptions whose subject becomes `term` by a safe assignment.
    fn assumed(&self, wanted: impl Fn(Relation) -> bool, term: Term) -> Result<Vec<Vec<Term>>> {
        let (terms, mut found) = (self.language.terms, Vec::new());
        terms.spend(4 + 4 * self.facts.len())?;
        for fact in self.facts.iter().filter(|fact| wanted(fact.relation)) {
            if let Some(rho) = terms.assignment(fact.subject, term)?
                && self.is_safe(&rho, fact.relation)?
            {
                let objects = fact.objects.iter().map(|&object| terms.assigned(object, &rho));
                found.extend(objects.collect::<Result<Option<Vec<Term>>>>()?);
            }
        }
        Ok(found)
    }

    /// **Substitution lemma.** A derivation asks nothing of a free variable but to be a variable,
    /// and only for the production `var`. So every relation but that one survives if a variable
    /// is replaced by a term that is in each class with that production on which it depends.
    fn is_safe(&self, rho: &Assignment, relation: Relation) -> Result<bool> {
        let classes = match relation {
            Relation::Member(_) => &self.language.with_variables,
            _ => &self.language.evaluated_variables,
        };
        all(rho.values(), |&term| {
            Ok(self.is_bound(term)?
                || relation != Relation::Variable
                    && all(classes, |&class| self.member(class, term))?)
        })
    }

    /// Through assumptions, a derivation can be deeper than any term, and so than the stack allows.
    fn enter(&self) -> Result<()> {
        self.nesting.set(self.nesting.get() + 1);
        require(
            self.nesting.get() <= 2 * limits::DEPTH,
            "limit",
            "a derivation is nested too deeply",
        )
    }

    pub fn member(&self, class: u32, term: Term) -> Result<bool> {
        self.language.terms.spend(4)?;
        if let Some(&known) = self.members.borrow().get(&(class, term)) {
            return Ok(known);
        }
        self.language.terms.spend(16 + 16 * self.facts.len())?;
        let within = |relation: Relation| {
            matches!(relation, Relation::Member(Some(part))
                if part == class || self.language.inclusions.contains(&(part, class)))
        };
        let productions = self.language.productions(Some(class))?;
        // Assumptions can lead back here, but no derivation needs its own conclusion.
        self.members.borrow_mut().insert((class, term), false);
        self.enter()?;
        let found = !self.assumed(within, term)?.is_empty()
            || any(productions, |production| Ok(self.fit(production, term)?.is_some()))?;
        self.nesting.set(self.nesting.get() - 1);
        self.members.borrow_mut().insert((class, term), found);
        Ok(found)
    }

    /// The positions that one layer of a context leads to: the hole of a frame, or the last
    /// argument of a metavariable that is assumed to be such a context.
    pub fn layers(&self, grammar: u32, term: Term) -> Result<BTreeSet<Vec<u32>>> {
        let (terms, mut found) = (self.language.terms, BTreeSet::new());
        for frame in self.language.frames(grammar)? {
            if self.fit(&frame.production, term)?.is_some() {
                terms.spend(frame.hole.len())?;
                found.insert(frame.hole.clone());
            }
        }
        if let (Head::Meta(_), arguments) = terms.open(term)?
            && let Some(last) = (arguments.len() as u32).checked_sub(1)
        {
            let context = terms.replace(term, &[last], terms.leaf(Head::Hole)?)?;
            terms.spend(self.facts.len())?;
            for fact in self.facts.iter().filter(|fact| fact.relation == Relation::Fills(grammar)) {
                if let &[assumed, _] = fact.objects.as_slice()
                    && let Some(rho) = terms.assignment(assumed, context)?
                    && self.is_safe(&rho, fact.relation)?
                {
                    found.insert(vec![last]);
                }
            }
        }
        Ok(found)
    }

    fn decompose(&self, grammar: u32, term: Term) -> Result<Decompositions> {
        let terms = self.language.terms;
        let known = self.decompositions.borrow().get(&(grammar, term)).cloned();
        if let Some(known) = known {
            return terms.spend(4 + 4 * known.len()).map(|()| known);
        }
        self.decompositions.borrow_mut().insert((grammar, term), Rc::default());
        self.enter()?;
        let mut found = BTreeSet::from([vec![terms.leaf(Head::Hole)?, term]]);
        found.extend(self.assumed(|relation| relation == Relation::Fills(grammar), term)?);
        for position in self.layers(grammar, term)? {
            let (inner, depth) = terms.subterm(term, &position)?;
            for decomposition in self.decompose(grammar, inner)?.iter() {
                // A filler mentions no variable that its context binds.
                if let &[context, filler] = decomposition.as_slice()
                    && let Some(filler) = terms.abstraction(filler, &[], depth)?
                {
                    terms.spend(32)?;
                    found.insert(vec![terms.replace(term, &position, context)?, filler]);
                }
            }
        }
        self.nesting.set(self.nesting.get() - 1);
        let found = Rc::new(found);
        self.decompositions.borrow_mut().insert((grammar, term), Rc::clone(&found));
        Ok(found)
    }

    /// Whether two terms are equal, given that a context around its filler is the assumed whole.
    pub fn equal(&self, one: Term, other: Term) -> Result<bool> {
        Ok(one == other || self.fold(one)? == self.fold(other)?)
    }

    fn fold(&self, term: Term) -> Result<Term> {
        let terms = self.language.terms;
        terms.map(term, 0, &|index, arguments, _| {
            let term = terms.build(Head::Meta(index), arguments)?;
            terms.spend(self.facts.len())?;
            for fact in self.facts {
                if let &[context, filler] = fact.objects.as_slice()
                    && terms.head(context)? == Head::Meta(index)
                    && let Some(rho) = terms.assignment(terms.plug(context, filler)?, term)?
                    && let Some(whole) = terms.assigned(fact.subject, &rho)?
                {
                    return Ok(whole);
                }
            }
            Ok(term)
        })
    }

    /// Whether both terms are in `class` and can be parsed alike, down to binders and to the parts
    /// that the grammar leaves open. Where parsing decides the shape, they then have one shape.
    pub fn parse_alike(&self, class: u32, one: Term, other: Term) -> Result<bool> {
        let terms = self.language.terms;
        if one == other {
            return self.member(class, one);
        }
        any(self.language.productions(Some(class))?, |production| {
            let (Some(sigma), Some(tau)) =
                (self.fit(production, one)?, self.fit(production, other)?)
            else {
                return Ok(false);
            };
            all(production.memberships(), |(class, part)| match class {
                Some(class) if terms.scope(part)? == 0 => self.parse_alike(
                    class,
                    terms.substitute(part, &sigma)?,
                    terms.substitute(part, &tau)?,
                ),
                _ => Ok(true),
            })
        })
    }
}
