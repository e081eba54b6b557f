//! The rule applications behind a step or a membership, which a certificate leaves out.

use std::collections::{HashMap, HashSet};

use critpair_certs::{Label, Sort};

use super::clauses::{Clause, Fact, Predicate, System};
use super::limits::{DEPTH, MALFORMED, Result, TOO_DEEP};
use super::terms::{Head, Substitution, Term};

pub enum Reason<'a> {
    /// The case's assumption with this index.
    Assumed(usize),
    /// The lemma assumes that the premises give the fact. The text says why that is right.
    Granted(&'static str),
    /// A rule whose instance the fact and the premises spell out.
    Rule(String),
    /// One more step, whose count is a sum of numerals.
    Counted,
    Instance(&'a Clause, Substitution),
    /// Arithmetic on numerals, or carrying out a substitution.
    Calculation,
}

/// A fact, and the earlier lines from which it follows.
pub struct Line<'a> {
    pub fact: Fact,
    pub reason: Reason<'a>,
    pub premises: Vec<usize>,
}

/// The index of the line that has a fact, if it follows.
type Found = Result<Option<usize>>;

pub struct Derivation<'a> {
    pub system: &'a System<'a>,
    pub assumptions: Vec<Fact>,
    /// Some are left over from attempts that failed.
    pub lines: Vec<Line<'a>>,
    derived: HashMap<Fact, usize>,
    /// What has failed or is being tried, since no derivation needs its own conclusion.
    tried: HashSet<Fact>,
    /// The rule of the step in question.
    label: Label,
    nesting: usize,
}

impl<'a> Derivation<'a> {
    pub fn new(system: &'a System<'a>, assumptions: Vec<Fact>) -> Self {
        let (lines, derived, tried) = Default::default();
        let label = Label::Assumed;
        let mut this = Self { system, assumptions, lines, derived, tried, label, nesting: 0 };
        for (index, fact) in this.assumptions.clone().into_iter().enumerate() {
            this.add(fact, Reason::Assumed(index), Vec::new());
        }
        this
    }

    pub fn add(&mut self, fact: Fact, reason: Reason<'a>, premises: Vec<usize>) -> usize {
        *self.derived.entry(fact.clone()).or_insert_with(|| {
            self.lines.push(Line { fact, reason, premises });
            self.lines.len() - 1
        })
    }

    /// Derives `fact`, where any step in it is by the rule that `label` names.
    pub fn derive(&mut self, fact: &Fact, label: Label) -> Found {
        (self.label, self.tried) = (label, HashSet::new());
        self.find(fact)
    }

    fn find(&mut self, fact: &Fact) -> Found {
        self.system.terms.spend(4)?;
        if let Some(&line) = self.derived.get(fact) {
            return Ok(Some(line));
        } else if !self.tried.insert(fact.clone()) {
            return Ok(None);
        } else if self.nesting > DEPTH {
            return Err(TOO_DEEP);
        }
        self.nesting += 1;
        // What Isabelle can check comes before what it would have to be granted.
        let ways = [Self::by_clause, Self::by_form, Self::by_assumption, Self::in_assumed_context];
        let found = ways.into_iter().find_map(|way| way(self, fact).transpose());
        self.nesting -= 1;
        found.transpose()
    }

    /// Adds `fact` if all `premises` follow.
    fn conclude(&mut self, fact: &Fact, reason: Reason<'a>, premises: &[Fact]) -> Found {
        let mut lines = Vec::new();
        for premise in premises {
            let Some(line) = self.find(premise)? else { return Ok(None) };
            lines.push(line);
        }
        Ok(Some(self.add(fact.clone(), reason, lines)))
    }

    fn by_clause(&mut self, fact: &Fact) -> Found {
        let (system, terms) = (self.system, self.system.terms);
        let others: &[Clause] = match fact.predicate {
            Predicate::Belongs(sort) => system.productions.get(&sort).ok_or(MALFORMED)?,
            Predicate::Step => &system.frames,
            _ => &[],
        };
        let rule =
            system.rules.get(&self.label).filter(|r| r.conclusion.predicate == fact.predicate);
        for clause in rule.into_iter().chain(others) {
            for sigma in terms.matches(clause, &fact.terms)? {
                let premises = clause.premises.iter().map(|premise| {
                    let instances = premise.terms.iter().map(|&term| terms.instance(term, &sigma));
                    Ok(premise.predicate.of(&instances.collect::<Result<Vec<_>>>()?))
                });
                let premises = premises.collect::<Result<Vec<_>>>()?;
                if let Some(line) =
                    self.conclude(fact, Reason::Instance(clause, sigma), &premises)?
                {
                    return Ok(Some(line));
                }
            }
        }
        Ok(None)
    }

    /// The rules that go by the root of a term, and that the problem does not spell out.
    fn by_form(&mut self, fact: &Fact) -> Found {
        let (system, terms) = (self.system, self.system.terms);
        let (head, parts) = terms.open(*fact.terms.first().ok_or(MALFORMED)?);
        let grammar = |sort: Sort| system.grammars.get(&sort).ok_or(MALFORMED);
        let constructor = |symbol: u32| system.constructors.get(symbol as usize).ok_or(MALFORMED);
        let (name, premises) = match (fact.predicate, head) {
            (Predicate::Variable, Head::Var(_)) => ("any_variable".into(), Vec::new()),
            (Predicate::Belongs(sort @ Sort::Contexts(_)), Head::Var(0)) => {
                (format!("hole_{}", grammar(sort)?), Vec::new())
            }
            (Predicate::Belongs(sort @ Sort::Class(class)), _)
                if terms
                    .problem
                    .classes
                    .get(class as usize)
                    .is_some_and(|class| class.variables) =>
            {
                (format!("variable_{}", grammar(sort)?), vec![Predicate::Variable.of(&fact.terms)])
            }
            (Predicate::Scoped(1..), Head::Var(0)) => ("scoped_0".into(), Vec::new()),
            (Predicate::Scoped(count @ 1..), Head::Var(index)) => (
                "scoped_Suc".into(),
                vec![Predicate::Scoped(count - 1).of(&[terms.var(index - 1)?])],
            ),
            (Predicate::Scoped(count), Head::Symbol(symbol)) => {
                let scoped = |(place, &part): (usize, &Term)| {
                    Predicate::Scoped(count + terms.binders(head, place)).of(&[part])
                };
                let premises = parts.iter().enumerate().map(scoped).collect();
                (format!("scoped_{}", constructor(symbol)?), premises)
            }
            (Predicate::Scoped(_), _) => {
                let why = "the case has closed terms, or its fork presupposes this";
                return self.conclude(fact, Reason::Granted(why), &[]);
            }
            (predicate, Head::Symbol(symbol)) if predicate == system.anywhere => {
                for (place, inner) in self.inner_steps(fact)? {
                    let name = format!("inside_{}_{}", place + 1, constructor(symbol)?);
                    if let Some(line) = self.conclude(fact, Reason::Rule(name), &[inner])? {
                        return Ok(Some(line));
                    }
                }
                return Ok(None);
            }
            _ => return Ok(None),
        };
        self.conclude(fact, Reason::Rule(name), &premises)
    }

    /// The arguments in which `step` may happen, as all others stay, each with the step in it.
    fn inner_steps(&self, step: &Fact) -> Result<Vec<(usize, Fact)>> {
        let &[source, result] = &step.terms[..] else { return Ok(Vec::new()) };
        let terms = self.system.terms;
        let ((head, before), (other, after)) = (terms.open(source), terms.open(result));
        terms.spend(before.len())?;
        let differs = |&place: &usize| before.get(place) != after.get(place);
        let changed = (0..before.len()).filter(differs).count();
        let places =
            (0..before.len()).filter(|p| head == other && changed == usize::from(differs(p)));
        Ok(places.map(|place| (place, step.predicate.of(&[before[place], after[place]]))).collect())
    }

    /// An assumption at other terms for its variables, or for a class that is part of this one.
    fn by_assumption(&mut self, fact: &Fact) -> Found {
        for index in 0..self.assumptions.len() {
            if let Some(premises) = self.conditions(index, fact)? {
                let why = match self.assumptions[index].predicate == fact.predicate {
                    true => "an assumption, by the substitution lemma",
                    false => "an assumption, by an inclusion and the substitution lemma",
                };
                if let Some(line) = self.conclude(fact, Reason::Granted(why), &premises)? {
                    return Ok(Some(line));
                }
            }
        }
        Ok(None)
    }

    /// What the substitution lemma asks for to turn an assumption into `fact`, if it can.
    fn conditions(&self, assumption: usize, fact: &Fact) -> Result<Option<Vec<Fact>>> {
        let (system, terms, general) =
            (self.system, self.system.terms, &self.assumptions[assumption]);
        terms.spend(1)?;
        let suits = match (general.predicate, fact.predicate) {
            (Predicate::Belongs(Sort::Class(part)), Predicate::Belongs(Sort::Class(whole))) => {
                part == whole || system.inclusions.contains(&(part, whole))
            }
            (one, other) => one == other,
        };
        let assignment = suits.then(|| terms.assignment(&general.terms, &fact.terms));
        let Some(images) = assignment.transpose()?.flatten() else { return Ok(None) };
        let is_context = matches!(fact.predicate, Predicate::Belongs(Sort::Contexts(_)));
        let mut premises = Vec::new();
        for (variable, image) in images {
            let is_hole = is_context && variable == 0;
            if is_hole && terms.index(image) != Some(0)
                || is_context && !is_hole && terms.abstraction(image, &[], 1)?.is_none()
            {
                return Ok(None);
            } else if terms.index(image).is_none() {
                if fact.predicate == Predicate::Variable {
                    return Ok(None);
                }
                let classes = system.asking_for_variables(fact.predicate)?;
                premises.extend(classes.into_iter().map(|c| Predicate::Belongs(c).of(&[image])));
            }
        }
        Ok(Some(premises))
    }

    /// A step or a context in the hole of a metavariable that is assumed to be a context.
    fn in_assumed_context(&mut self, fact: &Fact) -> Found {
        let terms = self.system.terms;
        let whole = *fact.terms.first().ok_or(MALFORMED)?;
        let (head, arguments) = terms.open(whole);
        let (Head::Meta(..), Some(&last)) = (head, arguments.last()) else { return Ok(None) };
        let hole = arguments.len() - 1;
        let (sort, outer, inner, why) = match fact.predicate {
            Predicate::Step => {
                let Some((_, inner)) = self.inner_steps(fact)?.pop().filter(|s| s.0 == hole) else {
                    return Ok(None);
                };
                (Sort::Contexts(0), terms.shift(whole, 1)?, inner, "a step in a context is a step")
            }
            Predicate::Belongs(sort @ Sort::Contexts(_)) => {
                (sort, whole, fact.predicate.of(&[last]), "a context in a context is a context")
            }
            _ => return Ok(None),
        };
        let context =
            Predicate::Belongs(sort).of(&[terms.replace(outer, &[hole], terms.var(0)?)?]);
        self.conclude(fact, Reason::Granted(why), &[context, inner])
    }
}
