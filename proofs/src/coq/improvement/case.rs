//! One case of a proof by local coherence, in the notation of `Sequents.v` and `Cases.v`.

use critpair_certs::{Case, Evidence, Fact, Goal, Label, Obligation, Step, Term, Valley};

use super::binders::{Opened, leading, open};
use super::system::{System, fresh};
use crate::coq::scope::{Scope, occurrences};
use crate::coq::syntax::{column, list};
use crate::export::Refusal;

/// Writes terms that lie under the same binders.
pub struct Writer<'a, 'b> {
    pub system: &'a System<'a>,
    pub scope: &'a mut Scope<'b>,
    pub binders: usize,
}

impl Writer<'_, '_> {
    pub fn case(&mut self, Case { goal, evidence }: &Case) -> Result<String, Refusal> {
        let (obligation, terms) = (self.obligation(goal.obligation)?, self.terms(goal)?);
        let closed = goal.assumptions.contains(&Fact::Closed) || !self.has_binders();
        let facts = goal.assumptions.iter().filter_map(|fact| self.fact(fact).transpose());
        let facts = column(6, facts.collect::<Result<Vec<_>, _>>()?);
        let (binders, evidence) = (self.binders, self.evidence(goal, evidence)?);
        Ok(format!(
            "Case {obligation}\n    (Sequent {closed} {binders} {terms} {facts})\n    {evidence}"
        ))
    }

    /// A list with one step on each line.
    pub fn moves(&mut self, steps: &[Step]) -> Result<String, Refusal> {
        let mut moves = Vec::new();
        for Step { label, result, .. } in steps {
            let head = match *label {
                Label::Assumed => "AsAssumed".into(),
                Label::Evaluation(_) => format!("Evaluate {}", self.system.rule(*label)?.0),
                _ => format!("Refine {}", self.system.rule(*label)?.0),
            };
            let result = self.open(result, self.binders, false)?.term;
            moves.push(format!("{head} {}", self.scope.term(&result)?));
        }
        Ok(column(6, moves))
    }

    fn has_binders(&self) -> bool {
        self.system.signature.certificate.problem.has_binders()
    }

    fn open(&self, term: &Term, count: usize, is_context: bool) -> Result<Opened, Refusal> {
        let signature = &self.system.signature;
        open(&signature.certificate.problem, term, count, is_context)
            .ok_or_else(|| signature.malformed())
    }

    /// Coq needs no reason why a goal has no instance, so several obligations are one there.
    fn obligation(&self, obligation: Obligation) -> Result<String, Refusal> {
        Ok(match obligation {
            Obligation::Coherent => "Coherent".into(),
            Obligation::Diamond => "Diamond".into(),
            Obligation::Unique => "Unique".into(),
            Obligation::Stays(class) => format!("(Stays {})", self.system.class(class)?),
            Obligation::KeepsShape(class) => format!("(KeepsShape {})", self.system.class(class)?),
            Obligation::KeepsContext(g) => format!("(KeepsContext {})", self.system.grammar(g)?),
            Obligation::Impossible
            | Obligation::Rigid(_)
            | Obligation::Unambiguous(_)
            | Obligation::KeepsFiller => "Impossible".into(),
        })
    }

    /// The source, its refinement, its reducts and the subjects, with a context before its filler.
    /// Subjects that are to be equal may be contexts, so all of those are written as contexts.
    fn terms(&mut self, goal: &Goal) -> Result<String, Refusal> {
        let mut fork = Vec::from_iter(&goal.fork);
        fork.sort_by_key(|step| step.label.is_evaluation());
        let mut terms = vec![(&goal.source, false, String::new())];
        for Step { label, result, .. } in fork {
            let reason = match label {
                Label::Assumed => "as assumed".into(),
                _ => format!("by {}", self.system.rule(*label)?.0),
            };
            let verb = if label.is_evaluation() { "evaluates" } else { "refines" };
            terms.push((result, false, format!("(* {verb} {reason} to *) ")));
        }
        if let Obligation::KeepsContext(_) = goal.obligation {
            let subjects = goal.subjects.iter().enumerate().rev();
            terms.extend(subjects.map(|(index, term)| (term, index == 1, String::new())));
        } else {
            terms.extend(goal.subjects.iter().map(|term| (term, true, String::new())));
        }
        let mut lines = Vec::new();
        for (term, is_context, remark) in terms {
            let term = self.open(term, self.binders, is_context)?.term;
            lines.push(remark + &self.scope.bare(&term)?);
        }
        Ok(column(6, lines))
    }

    /// The number of variables that these terms have once their binders are gone, and their list.
    fn subjects<'t>(
        &mut self,
        terms: impl IntoIterator<Item = &'t Term>,
        is_context: impl Fn(usize) -> bool,
    ) -> Result<String, Refusal> {
        let (mut depth, mut subjects) = (0, Vec::new());
        for (index, term) in terms.into_iter().enumerate() {
            let Opened { term, scope } = self.open(term, leading(term), is_context(index))?;
            depth = depth.max(scope);
            subjects.push(self.scope.bare(&term)?);
        }
        Ok(format!("{depth} {}", list(subjects)))
    }

    fn fact(&mut self, fact: &Fact) -> Result<Option<String>, Refusal> {
        let judgement = match *fact {
            Fact::Member(Some(class), _) => format!("(Member {})", self.system.class(class)?),
            Fact::Member(None, _) => "IsTerm".into(),
            Fact::Variable(_) => "IsVariable".into(),
            Fact::Evaluates(..) => "Steps".into(),
            Fact::Fills(grammar, ..) => format!("(Fills {})", self.system.grammar(grammar)?),
            Fact::Closed => return Ok(None),
        };
        let is_context = |index: usize| index == 1 && matches!(fact, Fact::Fills(..));
        Ok(Some(format!("Fact {judgement} {}", self.subjects(terms_of(fact), is_context)?)))
    }

    fn evidence(&mut self, goal: &Goal, evidence: &Evidence) -> Result<String, Refusal> {
        Ok(match (evidence, goal.obligation) {
            (Evidence::Join(valley), Obligation::KeepsContext(_)) => self.around(goal, valley)?,
            (Evidence::Join(Valley { left, right }), _) => {
                format!("(Join {} {})", self.moves(left)?, self.moves(right)?)
            }
            (Evidence::Grammar, _) => "ByGrammar".into(),
            (Evidence::Induction { case, terms, cases }, _) => {
                let terms = self.subjects(terms, |index| index > 0)?;
                format!("(Induction {case} {terms} {})", list(cases))
            }
            (Evidence::Split { assumption, cases }, _) => {
                let before = goal.assumptions.iter().take(*assumption as usize);
                let index = before.filter(|fact| **fact != Fact::Closed).count();
                format!("(Split {index} {})", list(cases))
            }
        })
    }

    /// The steps from one context to another, with a metavariable in the hole that the goal lacks.
    fn around(&mut self, goal: &Goal, valley: &Valley) -> Result<String, Refusal> {
        // Coq lets that metavariable be an open term, which a fresh one cannot stand for.
        for step in valley.left.iter().take_while(|_| !self.has_binders()) {
            if !fresh(self.system.rule(step.label)?.1).is_empty() {
                let feature = "a step between two contexts by a rule with a metavariable only on \
                               its right, in a language without binders";
                return Err(Refusal::new(&self.system.signature.certificate.proof, feature));
            }
        }
        let facts = goal.assumptions.iter().flat_map(terms_of);
        let results = goal.fork.iter().map(|step| &step.result);
        let terms = facts.chain(results).chain(&goal.subjects).chain([&goal.source]);
        let unused = terms.flat_map(occurrences).map(|(index, _)| u64::from(index) + 1).max();
        Ok(format!("(Around {} {})", unused.unwrap_or(0), self.moves(&valley.left)?))
    }
}

fn terms_of(fact: &Fact) -> Vec<&Term> {
    match fact {
        Fact::Member(_, term) | Fact::Variable(term) => vec![term],
        Fact::Evaluates(source, result) => vec![source, result],
        Fact::Fills(_, whole, context, filler) => vec![whole, context, filler],
        Fact::Closed => vec![],
    }
}
