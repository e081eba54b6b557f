//! Context metavariables: finding each hole, and putting a context around another term.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use critpair_calculus::{Clause, Schema, Sort};
use smallvec::SmallVec;

use super::Rewriter;
use super::bindings::{Choice, Link, Place, START, Trail, UNTRACKED, Value};
use super::matching::{Receiver, Rest, WORK};
use super::scopes::{Move, Scope};
use super::tables::Descent;
use crate::store::{SYMBOLS, Term};

/// The links of a context, from its root to its hole.
pub type Links = SmallVec<[Link; 8]>;
/// The arguments that lead from a frame's root to its hole.
pub type Path = SmallVec<[u32; 2]>;

/// A filled context in a pattern.
struct Search<'a> {
    slot: usize,
    grammar: u32,
    descents: &'a [Vec<Descent<'a>>],
    filler: &'a Schema,
    /// The kind of head that the filler needs, if it needs one.
    kind: Option<u32>,
    index: i64,
    rest: Rest<'a>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn each_hole(
        &mut self,
        Choice { schema, place, index }: Choice<'a>,
        rest: Rest<'a>,
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        let Schema::Fill(meta, _, filler) = schema else { unreachable!("the choice is a context") };
        let Sort::Contexts(grammar) = self.sort_of(*meta) else { unreachable!("it has a grammar") };
        let kind =
            if let Schema::Apply(symbol, _) = **filler { Some(SYMBOLS + symbol) } else { None };
        let (slot, descents) = (self.bindings.slot(*meta), &self.tables.descents[grammar as usize]);
        let search = Search { slot, grammar, descents, filler, kind, index, rest };
        self.holes_below(&search, Place { trail: START, ..place }, receiver)
    }

    fn holes_below(
        &mut self,
        search: &Search<'a>,
        place: Place,
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        self.spend()?;
        let kind = self.store[place.term].kind;
        if search.kind.is_none_or(|needed| needed == kind) {
            let mark = self.bindings.mark();
            self.bindings.assign(search.slot, Value::Context(place.trail, place.scope));
            let flow =
                match self.bind(search.filler, Place { trail: UNTRACKED, ..place }, search.index) {
                    true => self.solve(search.rest, receiver),
                    false => Continue(()),
                };
            self.bindings.undo(mark);
            flow?;
        }
        let mut is_deep = false;
        for descent in &search.descents[kind as usize] {
            match descent {
                Descent::Into(index, alternatives) => {
                    let arguments = self.store.arguments(place.term);
                    if alternatives.iter().any(|masks| self.store.fit(arguments, masks)) {
                        self.holes_along(search, place, &[*index as u32], receiver)?;
                    }
                }
                Descent::Through(_) => is_deep = true,
            }
        }
        let deep = if is_deep { Some(self.deep_paths(search.grammar, place.term)?) } else { None };
        deep.iter()
            .flat_map(|paths| paths.iter())
            .try_for_each(|path| self.holes_along(search, place, path, receiver))
    }

    fn holes_along(
        &mut self,
        search: &Search<'a>,
        mut place: Place,
        path: &[u32],
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        let (links, binders) = (self.bindings.links.len(), self.bindings.binders.len());
        for &index in path {
            let binders = self.tables.binders(self.store[place.term].kind, index as usize);
            place = self.descend(place, index as usize);
            for _ in 0..binders {
                place.scope = self.bindings.enter(place.scope, None);
            }
        }
        let flow = self.holes_below(search, place, receiver);
        self.bindings.links.truncate(links);
        self.bindings.binders.truncate(binders);
        flow
    }

    /// The holes of the frames that need the matcher. A frame may hold a context, so without the
    /// table this would take exponential time. It has work of its own, so that it costs its caller
    /// the same whether it is known or not.
    fn deep_paths(&mut self, grammar: u32, term: Term) -> ControlFlow<(), Arc<[Path]>> {
        if !self.holes.contains_key(&(grammar, term)) {
            let (outer, mut paths) = (std::mem::replace(&mut self.work, WORK), Vec::new());
            for descent in &self.tables.descents[grammar as usize][self.store[term].kind as usize] {
                if let Descent::Through(frame) = descent {
                    let _ = self.paths_to_hole(frame, term, &mut paths);
                }
            }
            let is_whole = std::mem::replace(&mut self.work, outer) > 0;
            self.holes.insert((grammar, term), is_whole.then(|| paths.into()));
        }
        self.holes[&(grammar, term)].clone().map(Continue).unwrap_or_else(|| {
            self.work = 0;
            Break(())
        })
    }

    fn paths_to_hole(
        &mut self,
        frame: &'a Clause,
        term: Term,
        paths: &mut Vec<Path>,
    ) -> ControlFlow<()> {
        self.each_match(frame, Place { trail: START, ..Place::root(term) }, &mut |this| {
            let trail = this.bindings.active.hole.map_or(START, |hole| hole.trail);
            let path: Path = this.links(trail).iter().map(|link| link.index).collect();
            if !path.is_empty() && !paths.contains(&path) {
                paths.push(path);
            }
            Continue(())
        })
    }

    fn links(&self, mut trail: Trail) -> Links {
        let mut links = Links::new();
        while let Some(&link) = self.bindings.links.get(trail as usize) {
            links.push(link);
            trail = link.from.trail;
        }
        links.reverse();
        links
    }

    /// The links of the context `meta`, and the scope at its hole.
    pub(super) fn context(&self, meta: u32) -> (Links, Scope) {
        let Value::Context(trail, scope) = self.bindings.value(meta) else {
            unreachable!("a context is matched before it is used")
        };
        (self.links(trail), scope)
    }

    /// The terms beside a context's hole, each with its scope and the binders over it.
    pub(super) fn beside(&self, links: &[Link]) -> impl Iterator<Item = (Term, Scope, u32)> {
        links.iter().flat_map(move |&Link { from, index: hole }| {
            let kind = self.store[from.term].kind;
            let others = self.store.arguments(from.term).iter().enumerate();
            let others = others.filter(move |&(index, _)| index != hole as usize);
            others.map(move |(index, &term)| (term, from.scope, self.tables.binders(kind, index)))
        })
    }

    /// Builds `filler` inside the context with these `links`, whose hole had the scope `end`.
    pub(super) fn plug(
        &mut self,
        links: &[Link],
        end: Scope,
        way: Move<'a>,
        filler: &'a Schema,
    ) -> Term {
        let [Link { from, index: hole }, inner @ ..] = links else {
            return self.build(filler, way.to, way.index);
        };
        self.map_arguments(from.term, |this, index, argument, binders| {
            if index != *hole as usize {
                return this.carry(argument, from.scope, binders, way);
            }
            let below = inner.first().map_or(end, |link| link.from.scope);
            let crossed: SmallVec<[Scope; 2]> =
                this.bindings.originals(below).take(binders as usize).collect();
            let enter = |outer: Scope, &binder: &Scope| this.bindings.enter(outer, Some(binder));
            let to = crossed.iter().rev().fold(way.to, enter);
            this.plug(inner, end, Move { to, ..way }, filler)
        })
    }
}
