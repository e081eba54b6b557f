//! The problem as the introduction rules of some predicates.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{Certificate, Claim, Frame, Label, Production, Proof, Rule, Sort};

use super::limits::{MALFORMED, Result};
use super::names::{self, Names};
use super::terms::{Head, Meta, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    Variable,
    /// The term has no free variable but this many.
    Scoped(u32),
    /// The term is in a class, or a context of a grammar.
    Belongs(Sort),
    /// Evaluation or, for confluence, rewriting.
    Step,
    Steps(usize),
    Refines,
    Refinements,
    /// The first term is the second, a context, around the third.
    Fills,
    /// The first count is at most one more than the second.
    Cost(usize, usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub predicate: Predicate,
    pub terms: Vec<Term>,
}

impl Predicate {
    pub fn of(self, terms: &[Term]) -> Fact {
        Fact { predicate: self, terms: terms.into() }
    }
}

/// A rule, a production or a frame. Its premises are about bare metavariables, so that a fact fits
/// one without any calculation.
pub struct Clause {
    pub name: String,
    /// For a rule, the user's name.
    pub title: Option<String>,
    pub metas: BTreeMap<Meta, (String, Sort)>,
    pub premises: Vec<Fact>,
    pub conclusion: Fact,
    /// 1 if the conclusion is a context, and so has the hole as a variable.
    pub scope: u32,
    /// Whether the conclusion substitutes into a metavariable.
    pub substitutes: bool,
}

impl Clause {
    pub fn sort(&self, meta: Meta) -> Sort {
        self.metas.get(&meta).map_or(Sort::Terms, |&(_, sort)| sort)
    }
}

pub struct System<'a> {
    pub terms: &'a Terms<'a>,
    /// The constructor for each symbol.
    pub constructors: Vec<String>,
    /// The constructor for each class and context grammar.
    pub grammars: BTreeMap<Sort, String>,
    pub productions: BTreeMap<Sort, Vec<Clause>>,
    /// The steps inside each frame of the first context grammar.
    pub frames: Vec<Clause>,
    pub rules: BTreeMap<Label, Clause>,
    /// Pairs of a class and one that includes it.
    pub inclusions: BTreeSet<(u32, u32)>,
    /// The predicate that is closed under all symbols.
    pub anywhere: Predicate,
}

impl<'a> System<'a> {
    pub fn new(terms: &'a Terms<'a>, certificate: &Certificate) -> Result<Self> {
        let (problem, mut names) = (terms.problem, Names::default());
        let constructors = problem.signature.iter().map(|s| names.fresh("c", &s.name)).collect();
        let (grammars, productions, frames, rules, inclusions) = Default::default();
        let anywhere = Predicate::Step;
        let mut system = Self {
            terms,
            constructors,
            grammars,
            productions,
            frames,
            rules,
            inclusions,
            anywhere,
        };
        let Claim::Improvement(claimed) = certificate.claim else {
            for (index, rule) in (0..).zip(&problem.rules) {
                system.add_rule(Label::Rule(index), names.fresh("rule", &rule.name), rule)?;
            }
            return Ok(system);
        };
        system.anywhere = Predicate::Refines;
        for (sort, class) in (0..).map(Sort::Class).zip(&problem.classes) {
            let name = names.fresh("g", &class.name);
            let clauses = (1..).zip(&class.productions).map(|(number, production)| {
                let clause =
                    system.production(format!("production_{number}_{name}"), production)?;
                let conclusion = Predicate::Belongs(sort).of(&clause.conclusion.terms);
                Ok(Clause { conclusion, ..clause })
            });
            system.productions.insert(sort, clauses.collect::<Result<_>>()?);
            system.grammars.insert(sort, name);
        }
        for (sort, contexts) in (0..).map(Sort::Contexts).zip(&problem.contexts) {
            let (name, mut clauses) = (names.fresh("g", &contexts.name), Vec::new());
            for (number, frame) in (1..).zip(&contexts.frames) {
                clauses.push(system.nesting(format!("frame_{number}_{name}"), sort, frame)?);
                if sort == Sort::Contexts(0) {
                    system.frames.push(system.step_inside(format!("in_frame_{number}"), frame)?);
                }
            }
            system.productions.insert(sort, clauses);
            system.grammars.insert(sort, name);
        }
        for (index, rule) in (0..).zip(&problem.evaluation) {
            system.add_rule(Label::Evaluation(index), names.fresh("rule", &rule.name), rule)?;
        }
        let rule = certificate.claim.rule(problem).ok_or(MALFORMED)?;
        system.add_rule(Label::Refinement(claimed), names.fresh("claimed", &rule.name), rule)?;
        if let Proof::Coherence(proof) = &certificate.proof {
            system.inclusions.extend(&proof.inclusions);
            for (index, rule) in (0..).zip(&proof.lemmas) {
                system.add_rule(Label::Lemma(index), names.fresh("further", &rule.name), rule)?;
            }
        }
        Ok(system)
    }

    /// The clauses of all predicates.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.productions.values().flatten().chain(self.rules.values()).chain(&self.frames)
    }

    /// The classes with the production `var` that a derivation of `predicate` may ask for.
    pub fn asking_for_variables(&self, predicate: Predicate) -> Result<Vec<Sort>> {
        let problem = self.terms.problem;
        let mut pending: Vec<&Clause> = self.clauses().collect();
        let mut reached = BTreeSet::new();
        self.terms.spend(pending.len())?;
        pending.retain(|clause| {
            matches!(
                clause.conclusion.predicate,
                Predicate::Step | Predicate::Belongs(Sort::Contexts(_))
            )
        });
        while let Some(clause) = pending.pop() {
            self.terms.spend(clause.metas.len())?;
            for &(_, sort) in clause.metas.values().filter(|meta| reached.insert(meta.1)) {
                pending.extend(self.productions.get(&sort).into_iter().flatten());
            }
        }
        let is_membership = matches!(predicate, Predicate::Belongs(Sort::Class(_)));
        let classes = (0..).map(Sort::Class).zip(&problem.classes);
        let asked =
            classes.filter(|(sort, c)| c.variables && (is_membership || reached.contains(sort)));
        Ok(asked.map(|(sort, _)| sort).collect())
    }

    fn add_rule(&mut self, label: Label, name: String, rule: &Rule) -> Result<()> {
        let (terms, refines) =
            (self.terms, matches!(label, Label::Refinement(_) | Label::Lemma(_)));
        let sides = [terms.read(&rule.left, 0)?, terms.read(&rule.right, 0)?];
        let conclusion = if refines { Predicate::Refines } else { Predicate::Step }.of(&sides);
        let declared: Vec<_> =
            rule.metas.iter().map(|meta| (meta.name.clone(), meta.sort)).collect();
        let mut clause = self.clause(name, conclusion, &declared, 0)?;
        let on_left: BTreeSet<Meta> = terms.occurrences(sides[0])?.iter().map(|o| o.0).collect();
        for &meta in clause.metas.keys() {
            if terms.problem.has_binders() && !on_left.contains(&meta) {
                clause.premises.push(Predicate::Scoped(meta.1).of(&[terms.bare(meta)?]));
            }
        }
        self.rules.insert(label, Clause { title: Some(rule.name.clone()), ..clause });
        Ok(())
    }

    /// The pattern and the premises of a production. The caller sets the predicate.
    fn production(&self, name: String, production: &Production) -> Result<Clause> {
        let conclusion = Predicate::Variable.of(&[self.terms.read(&production.pattern, 0)?]);
        self.clause(name, conclusion, &parts(production), 0)
    }

    /// A frame around a context is a context.
    fn nesting(&self, name: String, sort: Sort, frame: &Frame) -> Result<Clause> {
        let terms = self.terms;
        let (pattern, hole @ (_, depth)) = self.open_frame(frame)?;
        let inner = (frame.production.sorts.len() as u32, depth + 1);
        // Shifting frees variable 0 for the hole, which the inner context takes as its last argument.
        let arguments = (0..depth).rev().chain([depth]).map(|index| terms.var(index));
        let body =
            terms.build(Head::Meta(inner, depth + 1), &arguments.collect::<Result<Vec<_>>>()?)?;
        let context = self.put(terms.shift(pattern, 1)?, hole, body)?;
        let declared = [parts(&frame.production), vec![("C".into(), Sort::Terms)]].concat();
        let mut clause =
            self.clause(name, Predicate::Belongs(sort).of(&[context]), &declared, 1)?;
        clause.premises.push(Predicate::Belongs(sort).of(&[terms.bare(inner)?]));
        Ok(clause)
    }

    /// A step in the hole of a frame is a step.
    fn step_inside(&self, name: String, frame: &Frame) -> Result<Clause> {
        let (pattern, hole @ (_, depth)) = self.open_frame(frame)?;
        let bare =
            |place: usize| self.terms.bare(((frame.production.sorts.len() + place) as u32, depth));
        let inner = [bare(0)?, bare(1)?];
        let sides = [self.put(pattern, hole, inner[0])?, self.put(pattern, hole, inner[1])?];
        let more = ["s", "t"].map(|name| (name.into(), Sort::Terms));
        let declared = [parts(&frame.production), more.into()].concat();
        let mut clause = self.clause(name, Predicate::Step.of(&sides), &declared, 0)?;
        clause.premises.push(Predicate::Step.of(&inner));
        Ok(clause)
    }

    /// A frame's pattern, and the metavariable for its hole.
    fn open_frame(&self, frame: &Frame) -> Result<(Term, Meta)> {
        let pattern = self.terms.read(&frame.production.pattern, 0)?;
        let mut metas = self.terms.occurrences(pattern)?.into_iter().map(|(meta, _)| meta);
        Ok((pattern, metas.find(|meta| meta.0 == frame.hole).ok_or(MALFORMED)?))
    }

    /// `pattern` with `part` for the occurrence of `hole`, as it stands.
    fn put(&self, pattern: Term, hole: Meta, part: Term) -> Result<Term> {
        let (head, arguments) = self.terms.open(pattern);
        if matches!(head, Head::Meta(meta, _) if meta == hole) {
            return Ok(part);
        }
        let arguments = arguments.iter().map(|&argument| self.put(argument, hole, part));
        self.terms.build(head, &arguments.collect::<Result<Vec<_>>>()?)
    }

    /// The clause that concludes `conclusion` if each of its metavariables is of its sort.
    fn clause(
        &self,
        name: String,
        conclusion: Fact,
        declared: &[(String, Sort)],
        scope: u32,
    ) -> Result<Clause> {
        let (terms, mut occurring, mut substitutes) = (self.terms, BTreeSet::new(), false);
        for &term in &conclusion.terms {
            for (meta, occurrence) in terms.occurrences(term)? {
                occurring.insert(meta);
                substitutes |= occurrence != terms.bare(meta)?;
            }
        }
        let (mut metas, mut premises, mut names) = (BTreeMap::new(), Vec::new(), Names::default());
        for meta in occurring {
            let (name, sort) = declared.get(meta.0 as usize).ok_or(MALFORMED)?;
            metas.insert(meta, (names.variable(name, true), *sort));
            if *sort != Sort::Terms {
                premises.push(Predicate::Belongs(*sort).of(&[terms.bare(meta)?]));
            }
        }
        Ok(Clause { name, title: None, metas, premises, conclusion, scope, substitutes })
    }
}

fn parts(production: &Production) -> Vec<(String, Sort)> {
    production
        .sorts
        .iter()
        .enumerate()
        .map(|(place, &sort)| (names::argument(place), sort))
        .collect()
}
