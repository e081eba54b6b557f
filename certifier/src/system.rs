//! A rewrite system on terms with variables, and its steps.
//!
//! No left side is a variable. In a first-order system, a variable that occurs only on the right
//! stands for any term. Evaluation contexts become a replacement map (Lucas, JFLP 1998(1)): the
//! frame `f(t, E)` makes the second argument of f *active*, and steps happen below such ones only.

use std::collections::BTreeSet;

use critpair_certs::{self as certs, Claim, Label, Problem, Sort, Step};

use crate::clause::{Change, Clause, follow};
use crate::rejection::{Result, all, any, nth, reject, require};
use crate::rule::{Rule, hole, production};
use crate::substitution::Substitution;
use crate::term::{Head, Term, Terms};
use crate::typing;

/// Called with a position and the subterm there.
type OnPart<'a> = dyn FnMut(&[u32], Term) -> Result<()> + 'a;

pub struct System<'a> {
    pub terms: &'a Terms<'a>,
    pub claim: Claim,
    pub rules: Vec<Clause>,
    /// The active arguments, if not all are.
    active: Option<BTreeSet<(Head, u32)>>,
}

impl<'a> System<'a> {
    /// The claim's system. If it may be `wider`, it forgets what classes and deep frames ask for.
    pub fn new(terms: &'a Terms<'a>, claim: Claim, wider: bool) -> Result<Self> {
        let mut system = Self { terms, claim, rules: Vec::new(), active: None };
        let mut block = &terms.problem.rules;
        if claim.is_about_evaluation() {
            system.first_order()?;
            well_formed_grammars(terms.problem)?;
            (block, system.active) =
                (&terms.problem.evaluation, Some(replacement_map(terms, wider)?));
        }
        let is_wider = wider && matches!(claim, Claim::Evaluation(_));
        system.rules =
            block.iter().map(|rule| system.read(rule, is_wider)).collect::<Result<_>>()?;
        if claim == Claim::TypedConfluence {
            typing::rules(&system)?;
        }
        if terms.has_variables || matches!(claim, Claim::TypedConfluence | Claim::Evaluation(_)) {
            system.no_fresh_variables()?;
        }
        Ok(system)
    }

    pub fn read(&self, rule: &certs::Rule, has_classes: bool) -> Result<Clause> {
        let is_allowed = |sort: Sort| sort == Sort::Terms || has_classes && sort.class().is_some();
        let unrestricted = rule.metas.iter().all(|meta| is_allowed(meta.sort));
        require(unrestricted, "well-formed", "a variable is restricted to a class")?;
        let rule = Rule::read(self.terms, rule)?.clause;
        require(!self.terms.is_meta(rule.left)?, "well-formed", "a left side is a variable")?;
        Ok(rule)
    }

    /// Other rules, with the same active arguments.
    pub fn with(&self, rules: impl IntoIterator<Item = Clause>) -> Result<Self> {
        let (rules, active) = (Vec::from_iter(rules), self.active.clone());
        let size = |rule: &Clause| 8 + 4 * rule.premises.len() + rule.name.len() / 16;
        self.terms
            .spend(rules.iter().map(size).sum::<usize>() + active.iter().flatten().count())?;
        Ok(Self { rules, active, ..*self })
    }

    pub fn subsystem(&self, has_rule: impl Fn(u32) -> bool) -> Result<Self> {
        self.with((0..).zip(&self.rules).filter(|rule| has_rule(rule.0)).map(|rule| rule.1.clone()))
    }

    /// What a step by the rule with this index is called.
    pub fn label(&self, rule: u32) -> Label {
        if self.active.is_some() { Label::Evaluation(rule) } else { Label::Rule(rule) }
    }

    /// The index of a step's rule.
    pub fn index(&self, step: &Step) -> Result<u32> {
        match step.label {
            Label::Rule(rule) | Label::Evaluation(rule) if step.label == self.label(rule) => {
                Ok(rule)
            }
            _ => Err(reject("step", "a step by one of the rules is needed here")),
        }
    }

    pub fn is_active(&self, head: Head, argument: u32) -> bool {
        self.active.as_ref().is_none_or(|active| active.contains(&(head, argument)))
    }

    pub fn is_active_position(&self, mut term: Term, position: &[u32]) -> Result<bool> {
        all(position.iter().take_while(|_| self.active.is_some()), |&index| {
            let head = self.terms.head(term)?;
            (term, _) = self.terms.subterm(term, &[index])?;
            Ok(self.is_active(head, index))
        })
    }

    /// Visits each active position, in the arguments of metavariables too.
    pub fn visit(&self, term: Term, at: &mut Vec<u32>, visitor: &mut OnPart) -> Result<()> {
        visitor(at, term)?;
        let (head, arguments) = self.terms.open(term)?;
        for (index, &argument) in (0..).zip(arguments.iter()).filter(|a| self.is_active(head, a.0))
        {
            at.push(index);
            self.visit(argument, at, visitor)?;
            at.pop();
        }
        Ok(())
    }

    /// Checks one step, which may be the `assumed` one, and returns its result.
    pub fn step(&self, source: Term, step: &Step, assumed: Option<[Term; 2]>) -> Result<Term> {
        let change = Change::new(self.terms, source, step)?;
        if step.label != Label::Assumed || assumed != Some([change.redex, change.contractum]) {
            let rule = nth(&self.rules, self.index(step)?, "rule")?;
            if !self.terms.matches(&change.against(rule))? {
                return Err(reject("step", format_args!("not an instance of {}", rule.name)));
            }
        }
        let is_active = self.is_active_position(source, &step.position)?;
        require(is_active, "step", "the redex is not in an evaluation context")?;
        Ok(change.result)
    }

    /// Checks a sequence of steps, and returns its last term.
    pub fn rewrite(&self, source: Term, steps: &[Step]) -> Result<Term> {
        follow(source, steps, |term, step| self.step(term, step, None))
    }

    /// The substitution by which `rule` applies at the root of `term`, if it does.
    pub fn matcher(&self, rule: &Clause, term: Term) -> Result<Option<Substitution>> {
        let Some(found) = self.terms.start_match(&[(rule.left, term)])? else { return Ok(None) };
        Ok(self.terms.confirm(&found, |s, t| Ok(s == t))?.then_some(found.sigma))
    }

    /// A fresh variable if the left side of one of `rules` unifies with `term`, and else that term.
    pub fn capped<'b>(&self, rules: impl Iterator<Item = &'b Clause>, term: Term) -> Result<Term> {
        let terms = self.terms;
        let may_step = any(rules, |rule| {
            Ok(terms.may_unify(rule.left, term)? && terms.unifier(&[(rule.left, term)])?.is_some())
        })?;
        if may_step { terms.fresh(&[]) } else { Ok(term) }
    }

    /// Requires `holds` of every rule.
    pub fn each_rule(
        &self,
        hypothesis: &'static str,
        otherwise: &str,
        mut holds: impl FnMut(&Clause) -> Result<bool>,
    ) -> Result<()> {
        self.rules.iter().try_for_each(|rule| {
            require(holds(rule)?, hypothesis, otherwise).map_err(|fault| fault.within(&rule.name))
        })
    }

    pub fn first_order(&self) -> Result<()> {
        require(!self.terms.has_variables, "first-order", "a symbol binds a variable")
    }

    /// Requires that all arguments are active, and that no variable occurs only on a right side.
    pub fn unrestricted(&self) -> Result<()> {
        require(self.active.is_none(), "unrestricted", "steps are restricted to contexts")?;
        self.no_fresh_variables()
    }

    pub fn no_fresh_variables(&self) -> Result<()> {
        self.each_rule("variables", "a variable occurs only on the right", |rule| {
            let left = self.terms.counts(rule.left)?;
            Ok(self.terms.counts(rule.right)?.keys().all(|meta| left.contains_key(meta)))
        })
    }

    pub fn left_linear(&self) -> Result<()> {
        let fault = "the left side repeats a variable";
        self.each_rule("left-linear", fault, |rule| self.terms.is_linear(rule.left))
    }
}

/// The statement shows every grammar, also those that the system does not depend on.
fn well_formed_grammars(problem: &Problem) -> Result<()> {
    let terms = Terms::new(problem, true);
    problem.productions().try_for_each(|one| production(&terms, String::new(), one).map(drop))
}

/// The arguments on the way to the hole of an evaluation frame.
fn replacement_map(terms: &Terms, wider: bool) -> Result<BTreeSet<(Head, u32)>> {
    let mut active = BTreeSet::new();
    for frame in &nth(&terms.problem.contexts, 0, "context grammar")?.frames {
        let pattern = production(terms, "a frame".into(), &frame.production)?.left;
        let is_plain = frame.production.sorts.iter().all(|&sort| sort == Sort::Terms)
            && all(terms.open(pattern)?.1.iter(), |&argument| terms.is_meta(argument))?;
        require(wider || is_plain, "replacement-map", "a frame asks something of its arguments")?;
        hole(terms, frame, pattern)?.iter().try_fold(pattern, |term, &index| {
            active.insert((terms.head(term)?, index));
            Ok(terms.subterm(term, &[index])?.0)
        })?;
    }
    Ok(active)
}
