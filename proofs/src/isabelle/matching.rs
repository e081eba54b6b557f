//! Matching: a certificate gives the terms of a step, and the theory needs the instance.

use std::collections::BTreeMap;

use critpair_certs::Sort;

use super::clauses::Clause;
use super::limits::Result;
use super::terms::{Head, Substitution, Term, Terms};

/// A pattern, a term, and the number of the pattern's binders above both.
type Equation = (Term, Term, u32);

impl Terms<'_> {
    /// The substitutions that make the terms of `clause`'s conclusion the `targets`.
    pub fn matches(&self, clause: &Clause, targets: &[Term]) -> Result<Vec<Substitution>> {
        let sides = || clause.conclusion.terms.iter().copied().zip(targets.iter().copied());
        let start: Vec<Equation> = sides().rev().map(|(p, t)| (p, t, clause.scope)).collect();
        let (mut found, mut attempts) = (Vec::new(), vec![(Substitution::new(), start)]);
        'attempts: while let Some((mut sigma, mut pending)) = attempts.pop() {
            while let Some((pattern, term, depth)) = pending.pop() {
                self.spend(1)?;
                let ((head, patterns), (other, parts)) = (self.open(pattern), self.open(term));
                match head {
                    Head::Meta(meta, _) if sigma.contains_key(&meta) => {}
                    Head::Meta(meta, _) if matches!(clause.sort(meta), Sort::Contexts(_)) => {
                        let Some((&sought, parameters)) = patterns.split_last() else { continue };
                        let parameters = parameters.iter().map(|&x| self.shift(x, 1));
                        let parameters =
                            parameters.chain([self.var(0)]).collect::<Result<Vec<_>>>()?;
                        for (context, filler) in self.decompositions(term, sought)? {
                            if let Some(body) = self.abstraction(context, &parameters, depth + 1)? {
                                self.spend(4 * (sigma.len() + pending.len()))?;
                                let mut sigma = sigma.clone();
                                sigma.insert(meta, body);
                                let pending = [&pending[..], &[(sought, filler, depth)]].concat();
                                attempts.push((sigma, pending));
                            }
                        }
                        continue 'attempts;
                    }
                    // An occurrence that is no pattern determines nothing, and is compared below.
                    Head::Meta(meta, _) => {
                        sigma.extend(self.abstraction(term, &patterns, depth)?.map(|t| (meta, t)));
                    }
                    _ if head != other => continue 'attempts,
                    _ => pending.extend((0..parts.len()).rev().map(|place| {
                        (patterns[place], parts[place], depth + self.binders(head, place))
                    })),
                }
            }
            let mut holds = clause.metas.keys().all(|meta| sigma.contains_key(meta));
            for (pattern, term) in sides() {
                holds = holds && self.instance(pattern, &sigma)? == term;
            }
            found.extend(holds.then_some(sigma));
        }
        Ok(found)
    }

    /// Each way to see `term` as a context of no particular grammar around a filler that starts
    /// like `sought`.
    pub fn decompositions(&self, term: Term, sought: Term) -> Result<Vec<(Term, Term)>> {
        let (shifted, wanted) = (self.shift(term, 1)?, self.open(sought).0);
        let (mut found, mut pending) = (Vec::new(), vec![(term, Vec::new(), 0)]);
        while let Some((part, path, depth)) = pending.pop() {
            let (head, arguments) = self.open(part);
            self.spend((1 + path.len()) * (1 + arguments.len()))?;
            let alike = match wanted {
                Head::Var(_) => matches!(head, Head::Var(_)),
                Head::Symbol(_) => head == wanted,
                Head::Meta(..) => true,
            };
            if alike && let Some(filler) = self.abstraction(part, &[], depth)? {
                found.push((self.replace(shifted, &path, self.var(depth)?)?, filler));
            }
            for (place, &argument) in arguments.iter().enumerate() {
                let depth = depth + self.binders(head, place);
                pending.push((argument, [&path[..], &[place]].concat(), depth));
            }
        }
        Ok(found)
    }

    /// Terms for the loose variables of the `general` terms that turn them into the `targets`.
    pub fn assignment(
        &self,
        general: &[Term],
        targets: &[Term],
    ) -> Result<Option<BTreeMap<u32, Term>>> {
        let mut pending: Vec<Equation> =
            general.iter().zip(targets).map(|(&g, &t)| (g, t, 0)).collect();
        let mut found = BTreeMap::new();
        while let Some((general, term, depth)) = pending.pop() {
            self.spend(1)?;
            let ((head, patterns), (other, parts)) = (self.open(general), self.open(term));
            let agrees = match (head, other) {
                (Head::Var(index), _) if index >= depth => self
                    .abstraction(term, &[], depth)?
                    .is_some_and(|image| *found.entry(index - depth).or_insert(image) == image),
                (Head::Meta(one, _), Head::Meta(other, _)) => one == other,
                _ => head == other,
            };
            if !agrees {
                return Ok(None);
            }
            let under = |place: usize| depth + self.binders(head, place);
            pending.extend((0..patterns.len()).map(|i| (patterns[i], parts[i], under(i))));
        }
        Ok(Some(found))
    }
}
