//! Unification of patterns (Miller, J. Logic and Computation 1(4), 1991).
//!
//! Loose variables and holes are constants that no metavariable mentions, except through its
//! arguments. An equation that is not between patterns is solved too if one side is a pattern
//! metavariable that can take the other as it is. Any other is a rejection, never a clash.

use crate::rejection::{Result, reject, require};
use crate::substitution::{Meta, Substitution, side_by_side};
use crate::term::{Head, Term, Terms};

const NO_PATTERN: &str = "an equation lies outside the pattern fragment";

impl Terms<'_> {
    /// A most general unifier of all the pairs, or `None` if they have no unifier.
    pub fn unifier(&self, pairs: &[(Term, Term)]) -> Result<Option<Substitution>> {
        // Invariant: no metavariable that `sigma` maps occurs in any of its bodies.
        let (mut pending, mut sigma) = (pairs.to_vec(), Substitution::new());
        while let Some((s, t)) = pending.pop() {
            let resolve =
                |t: Term| if self.is_meta(t)? { self.substitute(t, &sigma) } else { Ok(t) };
            let (s, t) = (resolve(s)?, resolve(t)?);
            let ((x, parameters), other) = match (self.open(s)?, self.open(t)?) {
                _ if s == t => continue,
                ((Head::Meta(x), ss), _) if self.are_parameters(&ss)? => ((x, ss), t),
                (_, (Head::Meta(x), ts)) if self.are_parameters(&ts)? => ((x, ts), s),
                ((Head::Meta(_), _), _) | (_, (Head::Meta(_), _)) => {
                    return Err(reject("pattern", NO_PATTERN));
                }
                ((f, ss), (g, ts)) if f == g => {
                    pending.extend(side_by_side(&ss, &ts));
                    continue;
                }
                _ => return Ok(None),
            };
            let other = self.substitute(other, &sigma)?;
            let Some((meta, body)) = self.binding(x, &parameters, other)? else { return Ok(None) };
            if meta != (x, parameters.len()) {
                pending.push((s, t));
            }
            let binding = Substitution::from([(meta, body)]);
            for body in sigma.values_mut() {
                *body = self.substitute(*body, &binding)?;
            }
            sigma.insert(meta, body);
        }
        Ok(Some(sigma))
    }

    /// A look at the two heads, which can only rule a unifier out.
    pub fn may_unify(&self, s: Term, t: Term) -> Result<bool> {
        Ok(self.head(s)? == self.head(t)? || self.is_meta(s)? || self.is_meta(t)?)
    }

    /// A binding of which every solution of `x[parameters] = term` is an instance: one that solves
    /// it, or one that takes arguments from another metavariable. `None` if there is no solution.
    fn binding(&self, x: usize, parameters: &[Term], term: Term) -> Result<Option<(Meta, Term)>> {
        let meta = (x, parameters.len());
        let (head, arguments) = self.open(term)?;
        if (head, arguments.len()) == (Head::Meta(x), parameters.len()) {
            require(self.are_parameters(&arguments)?, "pattern", NO_PATTERN)?;
            let agree = arguments.iter().zip(parameters).map(|(a, b)| a == b);
            return self.restriction(x, &agree.collect::<Vec<_>>()).map(Some);
        }
        // What stands outside the arguments of metavariables is in every instance of `term`.
        let (mut clash, mut pruned) = (false, None);
        self.visit(term, &mut |_, depth, part| {
            let allowed = |variable: Term| -> Result<bool> {
                self.spend(parameters.len())?;
                Ok(match self.head(variable)? {
                    Head::Bound(index) if index < depth => true,
                    Head::Bound(index) => parameters.contains(&self.bound(index - depth)?),
                    _ => parameters.contains(&variable),
                })
            };
            match self.open(part)? {
                (Head::Bound(_) | Head::Hole, _) => clash |= !allowed(part)?,
                (Head::Meta(y), given) if (y, given.len()) == meta => clash = true,
                (Head::Meta(y), given) if self.are_parameters(&given)? => {
                    let kept: Vec<bool> =
                        given.iter().map(|&v| allowed(v)).collect::<Result<_>>()?;
                    pruned = kept.contains(&false).then_some((y, kept)).or(pruned.take());
                }
                _ => {}
            }
            Ok(())
        })?;
        if clash {
            return Ok(None);
        } else if let Some((y, kept)) = pruned {
            return self.restriction(y, &kept).map(Some);
        }
        let occurs = self.holds(term, &|head| head == Head::Meta(x))?;
        let body = self.abstraction(term, parameters, u32::MAX)?.filter(|_| !occurs);
        Ok(Some((meta, body.ok_or_else(|| reject("pattern", NO_PATTERN))?)))
    }

    /// Binds `x` to a fresh metavariable that takes only the `kept` ones of its arguments.
    fn restriction(&self, x: usize, kept: &[bool]) -> Result<(Meta, Term)> {
        let all = self.variables(kept.len() as u32, 0)?.into_iter().zip(kept);
        let arguments: Vec<Term> = all.filter(|(_, kept)| **kept).map(|(v, _)| v).collect();
        Ok(((x, kept.len()), self.fresh(&arguments)?))
    }
}
