//! A lemma under construction: its assumptions, and the runs that it shows.

use critpair_certs::{self as certs, Label, Sort, Step};

use super::clauses::{Fact, Predicate, System};
use super::derivation::{Derivation, Reason};
use super::limits::{MALFORMED, Result, Uncovered};
use super::terms::{Head, Substitution, Term, Terms, scope};

/// The kernel rewrites with such equations at will. The export reads each step by one set of them.
const EQUATIONS: Uncovered = "a join that mixes several ways to see one term as a filled context";

pub struct Lemma<'a> {
    pub derivation: Derivation<'a>,
    /// The lines that it shows.
    pub conclusions: Vec<usize>,
    /// The user's names for the metavariables.
    pub names: &'a [String],
    /// The number of variables that its terms may have, apart from those in metavariables.
    scope: u32,
    /// A metavariable that is assumed to be a filled context is written as that.
    definitions: Substitution,
    /// For each equation that the definitions leave over, those that start from it instead.
    alternatives: Vec<Substitution>,
}

/// A term of a certificate as it stands there, since positions refer to that form.
#[derive(Clone, Copy)]
pub struct Written {
    pub term: Term,
    /// The binders that it had at its root.
    pub binders: u32,
}

impl<'a> Lemma<'a> {
    pub fn new(
        system: &'a System<'a>,
        names: &'a [String],
        assumptions: &[certs::Fact],
        scope: u32,
    ) -> Result<Self> {
        let (terms, mut definitions, mut facts) = (system.terms, Substitution::new(), Vec::new());
        let mut alternatives = Vec::new();
        for assumption in assumptions {
            facts.extend(read(terms, assumption, &mut definitions)?);
            if matches!(assumption, certs::Fact::Fills(..))
                && facts.last().is_some_and(|fact| fact.predicate == Predicate::Fills)
            {
                let mut alternative = Substitution::new();
                for fact in [assumption].into_iter().chain(assumptions) {
                    terms.spend(1)?;
                    read(terms, fact, &mut alternative)?;
                }
                alternatives.push(alternative);
            }
        }
        for term in facts.iter_mut().flat_map(|fact| &mut fact.terms) {
            *term = terms.instance(*term, &definitions)?;
        }
        let derivation = Derivation::new(system, facts);
        Ok(Self { derivation, conclusions: Vec::new(), names, scope, definitions, alternatives })
    }

    pub fn terms(&self) -> &'a Terms<'a> {
        self.derivation.system.terms
    }

    pub fn read(&self, term: &certs::Term) -> Result<Written> {
        Ok(Written { term: self.terms().read(term, self.scope)?, binders: scope(term) })
    }

    /// `term` as the lemma states it.
    pub fn stated(&self, term: Term) -> Result<Term> {
        self.terms().instance(term, &self.definitions)
    }

    /// Requires the two sides of a join to end in one term.
    pub fn meet(&self, left: Written, right: Written) -> Result<()> {
        if self.stated(left.term)? == self.stated(right.term)? {
            Ok(())
        } else {
            Err(self.failure())
        }
    }

    pub fn failure(&self) -> Uncovered {
        if self.alternatives.is_empty() {
            "a step that it cannot derive rule by rule"
        } else {
            EQUATIONS
        }
    }

    pub fn show_calculation(&mut self, fact: Fact) {
        self.conclusions.push(self.derivation.add(fact, Reason::Calculation, Vec::new()));
    }

    pub fn show_member(&mut self, sort: Sort, term: Written) -> Result<()> {
        let line = self.require(Predicate::Belongs(sort), &[term.term], Label::Assumed)?;
        self.conclusions.push(line);
        Ok(())
    }

    /// Shows one step, and returns its result.
    pub fn show_step(&mut self, source: Written, step: &Step) -> Result<Written> {
        let (line, result) = self.step(source, step)?;
        self.conclusions.push(line);
        Ok(result)
    }

    /// Shows some counted steps, and returns the last term.
    pub fn show_run(&mut self, source: Written, steps: &[Step]) -> Result<Written> {
        let (start, mut term) = (self.stated(source.term)?, source);
        let empty = Predicate::Steps(0).of(&[start, start]);
        let mut run = self.derivation.add(empty, Reason::Rule("no_step".into()), Vec::new());
        for (count, step) in (1..).zip(steps) {
            let line;
            (line, term) = self.step(term, step)?;
            let longer = Predicate::Steps(count).of(&[start, self.stated(term.term)?]);
            run = self.derivation.add(longer, Reason::Counted, vec![run, line]);
        }
        self.conclusions.push(run);
        Ok(term)
    }

    /// Shows some steps of refinement, and returns the last term.
    pub fn show_refinements(&mut self, source: Written, steps: &[Step]) -> Result<Written> {
        let (start, mut term) = (self.stated(source.term)?, source);
        let empty = Predicate::Refinements.of(&[start, start]);
        let mut run = self.derivation.add(empty, Reason::Rule("no_refinement".into()), Vec::new());
        for step in steps {
            let line;
            (line, term) = self.step(term, step)?;
            let is_single = self.derivation.lines[line].fact.predicate == Predicate::Refines;
            let rule = if is_single { "next_refinement" } else { "next_refinements" };
            let longer = Predicate::Refinements.of(&[start, self.stated(term.term)?]);
            run = self.derivation.add(longer, Reason::Rule(rule.into()), vec![run, line]);
        }
        self.conclusions.push(run);
        Ok(term)
    }

    fn step(&mut self, source: Written, step: &Step) -> Result<(usize, Written)> {
        let (terms, result) = (self.terms(), self.read(&step.result)?);
        let sides = [source.term, result.term];
        if !matches!(step.label, Label::Refinement(_) | Label::Lemma(_)) {
            return Ok((self.require(Predicate::Step, &sides, step.label)?, result));
        }
        let position = step.position.get(source.binders as usize..).ok_or(MALFORMED)?;
        let (redex, in_meta) = terms.at(source.term, position)?;
        if !in_meta {
            return Ok((self.require(Predicate::Refines, &sides, step.label)?, result));
        }
        let (contractum, _) = terms.at(result.term, position)?;
        let inner = self.require(Predicate::Refines, &[redex, contractum], step.label)?;
        let copies = Predicate::Refinements.of(&[self.stated(sides[0])?, self.stated(sides[1])?]);
        let reason = Reason::Granted("one step in each copy of a metavariable's argument");
        Ok((self.derivation.add(copies, reason, vec![inner]), result))
    }

    fn require(&mut self, predicate: Predicate, terms: &[Term], label: Label) -> Result<usize> {
        let store = self.terms();
        let fact = |definitions| {
            let terms = terms.iter().map(|&term| store.instance(term, definitions));
            terms.collect::<Result<_>>().map(|terms| Fact { predicate, terms })
        };
        let stated = fact(&self.definitions)?;
        if let Some(line) = self.derivation.derive(&stated, label)? {
            return Ok(line);
        }
        for alternative in &self.alternatives {
            if let Some(line) = self.derivation.derive(&fact(alternative)?, label)? {
                let reason = Reason::Granted("the same terms, by an assumed equation");
                return Ok(self.derivation.add(stated, reason, vec![line]));
            }
        }
        Err(self.failure())
    }
}

/// What the lemma assumes for one assumption of a case. It may add to the `definitions`.
fn read(terms: &Terms, fact: &certs::Fact, definitions: &mut Substitution) -> Result<Vec<Fact>> {
    let plain = |predicate: Predicate, written: &[&certs::Term]| {
        let scope = written.iter().map(|term| scope(term)).max().unwrap_or(0);
        let read = written.iter().map(|term| terms.read(term, scope));
        Ok(vec![Fact { predicate, terms: read.collect::<Result<_>>()? }])
    };
    match fact {
        certs::Fact::Member(None, _) | certs::Fact::Closed => Ok(Vec::new()),
        certs::Fact::Member(Some(class), t) => plain(Predicate::Belongs(Sort::Class(*class)), &[t]),
        certs::Fact::Variable(term) => plain(Predicate::Variable, &[term]),
        certs::Fact::Evaluates(source, result) => plain(Predicate::Step, &[source, result]),
        certs::Fact::Fills(grammar, whole, context, filler) => {
            let scope = scope(whole).max(scope(context)).max(scope(filler));
            let (whole, filler) = (terms.read(whole, scope)?, terms.read(filler, scope)?);
            let context = terms.read_context(context, scope)?;
            let mut facts = vec![Predicate::Belongs(Sort::Contexts(*grammar)).of(&[context])];
            if !define(terms, whole, terms.plug(context, filler)?, scope, definitions)? {
                facts.push(Predicate::Fills.of(&[whole, context, filler]));
            }
            Ok(facts)
        }
    }
}

/// Solves `whole` = `filled` for the metavariable at the root of `whole`, if that is possible.
fn define(
    terms: &Terms,
    whole: Term,
    filled: Term,
    scope: u32,
    definitions: &mut Substitution,
) -> Result<bool> {
    let (Head::Meta(meta, _), parameters) = terms.open(whole) else { return Ok(false) };
    let filled = terms.instance(filled, definitions)?;
    let is_new = !definitions.contains_key(&meta)
        && terms.occurrences(filled)?.iter().all(|&(other, _)| other != meta);
    let Some(body) = terms.abstraction(filled, &parameters, scope)?.filter(|_| is_new) else {
        return Ok(false);
    };
    let definition = Substitution::from([(meta, body)]);
    for earlier in definitions.values_mut() {
        *earlier = terms.instance(*earlier, &definition)?;
    }
    definitions.extend(definition);
    Ok(true)
}
