//! Bound variables, as de Bruijn indices. One is *loose* in a term that does not hold its binder.

use smallvec::SmallVec;

use crate::{Arguments, Bank, Head, Term};

/// Copying a term with more nodes than this under many binders could outlast the deadline.
const LARGE: u32 = 1_000;

/// A term for each of some loose variables.
pub type Assignment = SmallVec<[(u32, Term); 4]>;

impl Bank {
    /// The variable with this index.
    pub fn bound(&mut self, index: u32) -> Term {
        self.build(Head::Bound(index), &[])
    }

    /// The hole of a context.
    pub fn hole(&mut self) -> Term {
        self.build(Head::Hole, &[])
    }

    /// The variables of the innermost `count` binders, outermost first.
    pub fn variables(&mut self, count: u32) -> Arguments {
        (0..count).rev().map(|index| self.bound(index)).collect()
    }

    /// The metavariable `index`, applied to the variables of the innermost `count` binders.
    pub fn meta_over(&mut self, index: u32, count: u32) -> Term {
        let variables = self.variables(count);
        self.build(Head::Meta(index), &variables)
    }

    /// `term` under `count` binders without names.
    pub fn bind(&mut self, term: Term, count: u32) -> Term {
        (0..count).fold(term, |body, _| self.build(Head::Binder(None), &[body]))
    }

    /// Whether `term` is a binder, which is a part of a symbol and no term by itself.
    pub fn is_binder(&self, term: Term) -> bool {
        matches!(self.head(term), Head::Binder(_))
    }

    /// What lies under the binders at the root of `term`.
    pub fn body(&self, mut term: Term) -> Term {
        while self.is_binder(term) {
            term = self.arguments(term)[0];
        }
        term
    }

    /// The number of binders above `position`, which `term` must have.
    pub fn binders_above(&self, mut term: Term, position: &[u32]) -> u32 {
        let mut count = 0;
        for &index in position {
            count += u32::from(self.is_binder(term));
            term = self.arguments(term)[index as usize];
        }
        count
    }

    /// `term` with `image(i)` for each loose variable i, and with `hole` for each hole. No binder
    /// captures anything in these. `None` if an image is missing. An oversized term is left as it
    /// is, and so is a large one once the time is up.
    pub(crate) fn rebind(
        &mut self,
        term: Term,
        depth: u32,
        hole: Option<Term>,
        image: &mut dyn FnMut(&mut Self, u32) -> Option<Term>,
    ) -> Option<Term> {
        if self.scope(term) <= depth && (hole.is_none() || !self.has_hole(term)) {
            return Some(term);
        }
        let (head, mut arguments) = self.open(term);
        let new = match head {
            Head::Bound(index) => image(self, index - depth)?,
            Head::Hole => hole?,
            _ if self.is_oversized(term) || self.size(term) > LARGE && self.exhausted() => {
                return Some(term);
            }
            _ => {
                for argument in &mut arguments {
                    *argument = self.rebind(*argument, head.under(depth), hole, image)?;
                }
                return Some(self.build(head, &arguments));
            }
        };
        Some(self.raise(new, depth))
    }

    /// `term`, moved under `count` binders.
    pub fn raise(&mut self, term: Term, count: u32) -> Term {
        let mut raised = |bank: &mut Self, index: u32| Some(bank.bound(index + count));
        if count == 0 { term } else { self.rebind(term, 0, None, &mut raised).unwrap_or(term) }
    }

    /// `term`, moved out from under `count` binders, unless it mentions one of their variables.
    pub fn lower(&mut self, term: Term, count: u32) -> Option<Term> {
        self.rebind(term, 0, None, &mut |bank, index| Some(bank.bound(index.checked_sub(count)?)))
    }

    /// `context` with `filler` in its hole.
    pub fn plug(&mut self, context: Term, filler: Term) -> Term {
        self.rebind(context, 0, Some(filler), &mut |bank, index| Some(bank.bound(index)))
            .unwrap_or(context)
    }

    /// `term` with the metavariable `fresh + i` for each loose variable i. Its other metavariables
    /// lose those arguments instead, since they may mention any variable from outside.
    pub fn without_loose_variables(&mut self, term: Term, fresh: u32) -> Term {
        let term = self.rebuild_metas(term, 0, &mut |bank, meta, mut arguments, depth| {
            arguments.retain(|&mut part| !matches!(bank.head(part), Head::Bound(i) if i >= depth));
            bank.build(Head::Meta(meta), &arguments)
        });
        self.rebind(term, 0, None, &mut |bank, index| Some(bank.meta(fresh + index)))
            .unwrap_or(term)
    }

    /// The loose variables of `term`, outermost first.
    pub fn loose_variables(&mut self, term: Term) -> Vec<u32> {
        let mut found = Vec::new();
        self.rebind(term, 0, None, &mut |bank, index| {
            found.push(index);
            Some(bank.bound(index))
        });
        found.sort_unstable_by(|a, b| b.cmp(a));
        found.dedup();
        found
    }

    /// Whether the `arguments` are distinct variables or holes, as in a pattern.
    pub fn are_parameters(&self, arguments: &[Term]) -> bool {
        arguments.iter().enumerate().all(|(index, term)| {
            matches!(self.head(*term), Head::Bound(_) | Head::Hole)
                && !arguments[..index].contains(term)
        })
    }

    /// The body that gives `term`, under `depth` binders, when it is applied to `parameters`. Its
    /// variables are the parameters, last first, and then those from beyond the binders.
    pub fn abstraction(&mut self, term: Term, parameters: &[Term], depth: u32) -> Option<Term> {
        let places: SmallVec<[Head; 4]> = parameters.iter().rev().map(|&p| self.head(p)).collect();
        let place = |head: Head| places.iter().position(|&p| p == head).map(|place| place as u32);
        let hole = place(Head::Hole).map(|place| self.bound(place));
        if self.is_binder(term) || (hole.is_none() && self.has_hole(term)) {
            return None;
        } else if places.iter().copied().eq((0..depth).map(Head::Bound)) {
            return Some(term);
        }
        self.rebind(term, 0, hole, &mut |bank, index| {
            let beyond = || Some(index.checked_sub(depth)? + places.len() as u32);
            Some(bank.bound(place(Head::Bound(index)).or_else(beyond)?))
        })
    }

    /// The terms for its loose variables that turn `general` into `term`.
    pub fn assignment(&mut self, general: Term, term: Term) -> Option<Assignment> {
        if self.scope(general) == 0 {
            return (general == term).then(Assignment::new);
        }
        let (mut found, mut pending) = (Assignment::new(), vec![(general, term, 0)]);
        while let Some((general, term, depth)) = pending.pop() {
            self.budget.spend(1);
            match self.head(general) {
                Head::Bound(index) if index >= depth => {
                    let entry = (index - depth, self.abstraction(term, &[], depth)?);
                    if found.iter().any(|other| other.0 == entry.0 && *other != entry) {
                        return None;
                    }
                    found.push(entry);
                }
                head if head.erased() == self.head(term).erased() => {
                    let pairs = self.arguments(general).iter().zip(self.arguments(term));
                    pending.extend(pairs.map(|(&s, &t)| (s, t, head.under(depth))));
                }
                _ => return None,
            }
        }
        Some(found)
    }

    /// `term` under `assignment`, if that covers its loose variables.
    pub(crate) fn assigned(&mut self, term: Term, assignment: &Assignment) -> Option<Term> {
        self.rebind(term, 0, None, &mut |_, index| {
            Some(assignment.iter().find(|a| a.0 == index)?.1)
        })
    }

    /// `term` without names on its binders, as searches have it.
    pub fn erase(&mut self, term: Term) -> Term {
        if !self.has_names(term) {
            return term;
        }
        let (head, arguments) = self.open(term);
        let arguments: Arguments = arguments.into_iter().map(|part| self.erase(part)).collect();
        self.build(head.erased(), &arguments)
    }
}
