//! Compiles clauses to a decision tree, which examines values in just the order that Haskell does:
//! clause by clause, and from left to right.

use std::cell::RefCell;
use std::rc::Rc;

use critpair_oracle::Construct;

use super::Specialiser;
use super::environment::{Block, Environment, Subject, Value};
use super::term::{Body, Branches, Term};
use crate::desugared::{Clause, Demand, Expr, ExprKind, Guard, Pattern};
use crate::fault::Result;
use crate::modules::{ValueId, built_in};
use crate::types::Type;

/// Once a match has come to this many nodes, a clause that is reached again is not copied.
const COPIED_NODES: usize = 1_000;

/// Clauses that are being compiled.
pub struct Rows<'a, 'r> {
    clauses: &'a [Clause],
    arguments: Vec<Value<'a>>,
    result: Type,
    environment: Environment<'a>,
    /// What comes after the last clause.
    next: Option<Fallback<'a, 'r>>,
    nodes_before: usize,
    /// For each clause that has been reached, the term for it and the later ones, once needed.
    reached: RefCell<Vec<Option<Option<Term>>>>,
}

/// The clauses from an index on.
pub type Fallback<'a, 'r> = (&'r Rows<'a, 'r>, usize);

/// What is left to do in a clause.
#[derive(Clone)]
enum Step<'a> {
    Match(&'a Pattern, Value<'a>),
    Constructor(ValueId, &'a [(usize, Pattern)], Rc<Subject>, Demand),
    Guards(&'a [Guard]),
}

/// A clause that is under way.
#[derive(Clone)]
struct Attempt<'a, 'r> {
    /// The next one is last.
    steps: Vec<Step<'a>>,
    environment: Environment<'a>,
    result: &'a Expr,
    of: Type,
    next: Option<Fallback<'a, 'r>>,
}

impl<'a> Specialiser<'a, '_> {
    pub(super) fn clauses<'r>(
        &mut self,
        clauses: &'a [Clause],
        arguments: Vec<Value<'a>>,
        result: Type,
        environment: &Environment<'a>,
        next: Option<Fallback<'a, 'r>>,
    ) -> Result<Body> {
        let (reached, nodes_before) = (RefCell::new(vec![None; clauses.len()]), self.nodes);
        let rows = Rows {
            clauses,
            arguments,
            result,
            environment: environment.clone(),
            next,
            nodes_before,
            reached,
        };
        self.fall_back(Some((&rows, 0)), environment)
    }

    /// The body for some clauses, with all that is known at `here`.
    fn fall_back(
        &mut self,
        fallback: Option<Fallback<'a, '_>>,
        here: &Environment<'a>,
    ) -> Result<Body> {
        let Some((rows, from)) = fallback else { return Ok(Body::Term(Term::undefined())) };
        let is_open = |&index: &usize| {
            let mut tests = rows.clauses[index].patterns.iter().zip(&rows.arguments);
            let decided = tests.try_for_each(|(pattern, argument)| match argument {
                Value::Subject(subject) => decide(pattern, subject, here),
                _ => Ok(()),
            });
            decided != Err(Undecided::Fails)
        };
        let found = (from..rows.clauses.len()).find(is_open);
        self.types.steps += (found.unwrap_or(rows.clauses.len()) - from) / 16;
        self.types.step(0).map_err(|clash| clash.at(self.user))?;
        let Some(index) = found else { return self.fall_back(rows.next, here) };
        let mut environment = rows.environment.clone();
        let reached = rows.reached.borrow()[index].clone();
        match reached.filter(|_| self.nodes - rows.nodes_before > COPIED_NODES) {
            Some(Some(term)) => Ok(Body::Term(term)),
            Some(None) => {
                let body = self.start(rows, index, environment)?;
                let term = self.close(body, rows.result, &rows.environment)?;
                let term = self.small(term, rows.result, &rows.environment)?;
                rows.reached.borrow_mut()[index] = Some(Some(term.clone()));
                Ok(Body::Term(term))
            }
            None => {
                rows.reached.borrow_mut()[index] = Some(None);
                environment.known = here.known.clone();
                self.start(rows, index, environment)
            }
        }
    }

    fn start(
        &mut self,
        rows: &Rows<'a, '_>,
        index: usize,
        environment: Environment<'a>,
    ) -> Result<Body> {
        let clause = &rows.clauses[index];
        let mut steps = vec![Step::Guards(&clause.guards)];
        let tests = clause.patterns.iter().zip(&rows.arguments).rev();
        steps.extend(tests.map(|(pattern, argument)| Step::Match(pattern, argument.clone())));
        let next = Some((rows, index + 1));
        self.proceed(Attempt { steps, environment, result: &clause.result, of: rows.result, next })
    }

    fn proceed(&mut self, mut attempt: Attempt<'a, '_>) -> Result<Body> {
        self.nested(|this| {
            while let Some(step) = attempt.steps.pop() {
                let finished = match step {
                    Step::Guards(guards) => this.guard(guards, &mut attempt)?,
                    Step::Match(pattern, value) => this.pattern(pattern, value, &mut attempt)?,
                    Step::Constructor(wanted, fields, subject, demand) => {
                        this.test(wanted, fields, subject, demand, &mut attempt)?
                    }
                };
                if let Some(body) = finished {
                    return Ok(body);
                }
            }
            let Attempt { environment, result, of, next, .. } = attempt;
            match &result.kind {
                ExprKind::Guarded(clauses) => {
                    this.clauses(clauses, Vec::new(), of, &environment, next)
                }
                _ => this.body(result, &environment),
            }
        })
    }

    /// Takes one guard. It gives a body if that has compiled the rest of the attempt.
    fn guard(
        &mut self,
        guards: &'a [Guard],
        attempt: &mut Attempt<'a, '_>,
    ) -> Result<Option<Body>> {
        let [first, rest @ ..] = guards else { return Ok(None) };
        attempt.steps.push(Step::Guards(rest));
        let scope = self.scope();
        let shares = match first {
            Guard::Let(bindings) => {
                let reused = self.reused(bindings, guards, attempt.result)?;
                let shares = reused.contains(&true);
                attempt.environment.enter(Rc::new(Block { bindings, scope, reused }));
                shares
            }
            Guard::Match(pattern, value) => {
                let subject = self.scrutinee(value, Some(pattern), scope, &attempt.environment)?;
                attempt.steps.push(Step::Match(pattern, Value::Subject(subject)));
                !self.scopes[scope].is_empty()
            }
        };
        if !shares {
            return Ok(None);
        }
        let body = self.proceed(attempt.clone())?;
        self.enclose(scope, body, attempt.of, &attempt.environment).map(Some)
    }

    /// Takes one step in a pattern. It gives a body if that has compiled the rest of the attempt.
    fn pattern(
        &mut self,
        pattern: &'a Pattern,
        value: Value<'a>,
        attempt: &mut Attempt<'a, '_>,
    ) -> Result<Option<Body>> {
        let environment = &mut attempt.environment;
        let (inner, subject) = match (pattern, &value) {
            (Pattern::As(local, inner), _) => {
                environment.bind(*local, value.clone());
                attempt.steps.push(Step::Match(inner, value));
                return Ok(None);
            }
            (Pattern::Typed(inner, ..), Value::Subject(subject)) => (&**inner, subject.clone()),
            (Pattern::Bang(inner, place), Value::Subject(subject)) => {
                let is_value = environment.is_evaluated(subject)
                    || subject.parts.is_some()
                    || subject.term.as_ref().is_some_and(|term| self.is_partial(term));
                if !is_value && !self.forces(inner) {
                    let (variable, demand) = (subject.variable, (*place, Construct::Bang));
                    let scrutinee =
                        self.marked(variable, subject.term.clone(), demand, environment)?;
                    environment.known.push((variable, None));
                    attempt.steps.push(Step::Match(inner, value));
                    let body = self.proceed(attempt.clone())?;
                    let branches =
                        Branches::Seq(self.close(body, attempt.of, &attempt.environment)?);
                    return Ok(Some(Body::Examine { variable, scrutinee, branches }));
                }
                (&**inner, subject.clone())
            }
            (Pattern::Lazy(inner, variables), Value::Subject(subject)) => {
                let outside = environment.clone();
                for (local, result) in variables {
                    let of = self.ground(result.inferred(), &outside)?;
                    let whole = self.again(subject, &outside)?;
                    let steps = vec![Step::Match(inner, Value::Subject(whole))];
                    let body = self.proceed(Attempt {
                        steps,
                        environment: outside.clone(),
                        result,
                        of,
                        next: None,
                    })?;
                    let part = self.close(body, of, &outside)?;
                    environment.bind(*local, Value::Subject(self.subject(part, of)));
                }
                return Ok(None);
            }
            (Pattern::View(view, inner), Value::Subject(subject)) => {
                let of = self.ground(view.inferred(), environment)?;
                let call =
                    self.term(view, environment)?.applied([self.value(subject, environment)?]);
                (&**inner, self.subject(call, self.parameters(of, 1).1))
            }
            (Pattern::Equals(parts), Value::Subject(subject)) => {
                let operands =
                    [self.value(subject, environment)?, self.term(&parts[1], environment)?];
                let (mut inside, demand) =
                    (environment.clone(), (parts[0].place, Construct::Pattern));
                inside.caller.get_or_insert(demand);
                let test = self.term(&parts[0], &inside)?.applied(operands);
                let test = self.subject(test, Type::constructor(built_in::BOOL));
                attempt.steps.push(Step::Constructor(built_in::TRUE, &[], test, demand));
                return Ok(None);
            }
            (Pattern::Constructor(wanted, fields, own), Value::Subject(subject)) => {
                if let Some(demand) =
                    self.forcing(pattern).or_else(|| environment.parts(subject).map(|_| *own))
                {
                    attempt.steps.push(Step::Constructor(*wanted, fields, subject.clone(), demand));
                    return Ok(None);
                }
                let Some((_, inner)) = fields.first() else { return Ok(None) };
                (inner, self.unwrapped(subject, environment)?)
            }
            _ => return Ok(None),
        };
        attempt.steps.push(Step::Match(inner, Value::Subject(subject)));
        Ok(None)
    }

    fn test(
        &mut self,
        wanted: ValueId,
        fields: &'a [(usize, Pattern)],
        subject: Rc<Subject>,
        demand: Demand,
        attempt: &mut Attempt<'a, '_>,
    ) -> Result<Option<Body>> {
        if let Some((found, parts)) = attempt.environment.parts(&subject) {
            if *found != wanted {
                return self
                    .nested(|this| this.fall_back(attempt.next, &attempt.environment).map(Some));
            }
            let step = |(at, field): &'a (usize, Pattern)| {
                Step::Match(field, Value::Subject(parts[*at].clone()))
            };
            attempt.steps.extend(fields.iter().rev().map(step));
            return Ok(None);
        }
        let (variable, mut alternatives) = (subject.variable, Vec::new());
        let scrutinee =
            subject.term.clone().filter(|_| !attempt.environment.is_evaluated(&subject));
        self.nodes += scrutinee.as_ref().map_or(0, |term| term.size);
        let scrutinee = self.marked(variable, scrutinee, demand, &attempt.environment)?;
        for (constructor, variables) in self.alternatives(&subject)? {
            let mut inside = attempt.clone();
            let parts = variables.iter().map(|&field| Subject::bound(field)).collect();
            inside.environment.known.push((variable, Some((constructor, parts))));
            inside.steps.push(Step::Constructor(wanted, fields, subject.clone(), demand));
            let body = self.proceed(inside)?;
            alternatives.push((variables, self.close(body, attempt.of, &attempt.environment)?));
        }
        Ok(Some(Body::Examine { variable, scrutinee, branches: Branches::Match(alternatives) }))
    }
}

#[derive(PartialEq, Eq)]
enum Undecided {
    Fails,
    Open,
}

/// Whether a pattern matches, as far as is known without evaluating anything.
fn decide(
    pattern: &Pattern,
    subject: &Subject,
    here: &Environment,
) -> std::result::Result<(), Undecided> {
    match pattern {
        Pattern::Wildcard | Pattern::Lazy(..) => Ok(()),
        Pattern::As(_, inner) | Pattern::Typed(inner, ..) => decide(inner, subject, here),
        Pattern::Constructor(wanted, fields, _) => match here.parts(subject) {
            Some((found, _)) if found != wanted => Err(Undecided::Fails),
            Some((_, parts)) => {
                fields.iter().try_for_each(|(at, field)| decide(field, &parts[*at], here))
            }
            None => Err(Undecided::Open),
        },
        _ => Err(Undecided::Open),
    }
}
