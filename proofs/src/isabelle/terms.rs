//! Terms as the theory has them: de Bruijn indices, and binders implied by the signature.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::{rc::Rc, slice};

use critpair_certs::{self as certs, Node, Problem};

use super::limits::{DEPTH, MALFORMED, Result, TOO_DEEP, TOO_HARD, WORK};

/// Equal terms have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(usize);

/// A metavariable's index and its number of arguments.
pub type Meta = (u32, u32);

/// A body for each of some metavariables. Its first variables are the parameters, last first.
pub type Substitution = BTreeMap<Meta, Term>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Var(u32),
    Symbol(u32),
    /// The body's variables other than its parameters start at this index.
    Meta(Meta, u32),
}

type Layer = (Head, Rc<[Term]>);

pub struct Terms<'a> {
    pub problem: &'a Problem,
    /// Each term, with its depth.
    layers: RefCell<Vec<(Layer, usize)>>,
    handles: RefCell<HashMap<Layer, Term>>,
    work: Cell<usize>,
}

/// The number of binders at the root of `term`.
pub fn scope(term: &certs::Term) -> u32 {
    term.0.iter().take_while(|node| matches!(node, Node::Binder(_))).count() as u32
}

impl<'a> Terms<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (layers, handles, work) = Default::default();
        Self { problem, layers, handles, work }
    }

    pub fn spend(&self, work: usize) -> Result<()> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() > WORK { Err(TOO_HARD) } else { Ok(()) }
    }

    pub fn build(&self, head: Head, arguments: &[Term]) -> Result<Term> {
        self.spend(1 + arguments.len())?;
        let (layer, mut layers) = ((head, Rc::from(arguments)), self.layers.borrow_mut());
        let depth = 1 + arguments.iter().map(|term| layers[term.0].1).max().unwrap_or(0);
        if depth > DEPTH {
            return Err(TOO_DEEP);
        }
        Ok(*self.handles.borrow_mut().entry(layer.clone()).or_insert_with(|| {
            layers.push((layer, depth));
            Term(layers.len() - 1)
        }))
    }

    pub fn open(&self, term: Term) -> Layer {
        self.layers.borrow()[term.0].0.clone()
    }

    pub fn var(&self, index: u32) -> Result<Term> {
        self.build(Head::Var(index), &[])
    }

    /// The index of `term`, if it is a variable.
    pub fn index(&self, term: Term) -> Option<u32> {
        if let Head::Var(index) = self.open(term).0 { Some(index) } else { None }
    }

    /// The metavariable, applied to nothing but its own parameters.
    pub fn bare(&self, meta @ (_, arity): Meta) -> Result<Term> {
        let parameters = (0..arity).rev().map(|index| self.var(index));
        self.build(Head::Meta(meta, arity), &parameters.collect::<Result<Vec<_>>>()?)
    }

    /// The number of variables that `head` binds in one of its arguments.
    pub fn binders(&self, head: Head, place: usize) -> u32 {
        let Head::Symbol(symbol) = head else { return 0 };
        let symbol = self.problem.signature.get(symbol as usize);
        symbol.and_then(|symbol| symbol.binders.get(place)).map_or(0, |bound| bound.len() as u32)
    }

    /// `term` without the binders at its root, of which there are at most `scope`.
    pub fn read(&self, term: &certs::Term, scope: u32) -> Result<Term> {
        self.read_next(&mut term.0.iter(), (scope, false), 0, 0)
    }

    /// As [`Self::read`], where the hole becomes variable 0.
    pub fn read_context(&self, term: &certs::Term, scope: u32) -> Result<Term> {
        self.read_next(&mut term.0.iter(), (scope, true), 0, 0)
    }

    fn read_next(
        &self,
        nodes: &mut slice::Iter<Node>,
        root @ (scope, has_hole): (u32, bool),
        depth: u32,
        nesting: usize,
    ) -> Result<Term> {
        if nesting > DEPTH {
            return Err(TOO_DEEP);
        }
        let node = *nodes.find(|node| !matches!(node, Node::Binder(_))).ok_or(MALFORMED)?;
        let hole = u32::from(has_hole);
        let head = match node {
            Node::Symbol(symbol) => Head::Symbol(symbol),
            Node::Meta { index, arity } => Head::Meta((index, arity), scope + hole + depth),
            Node::Bound(index) if index < depth => Head::Var(index),
            Node::Bound(index) if index < depth + scope => Head::Var(index + hole),
            Node::Hole if has_hole => Head::Var(depth),
            _ => return Err(MALFORMED),
        };
        let arguments = (0..self.problem.arity(node).ok_or(MALFORMED)?).map(|place| {
            self.read_next(nodes, root, depth + self.binders(head, place), nesting + 1)
        });
        self.build(head, &arguments.collect::<Result<Vec<_>>>()?)
    }

    /// `term` with the `images` for its first variables, and the others moved to start at `rest`.
    /// There is none if an image that it needs is missing.
    pub fn rebind(&self, term: Term, images: &[Option<Term>], rest: u32) -> Result<Option<Term>> {
        if images.is_empty() && rest == 0 {
            return Ok(Some(term));
        }
        self.rebind_under(term, images, rest, 0)
    }

    fn rebind_under(
        &self,
        term: Term,
        images: &[Option<Term>],
        rest: u32,
        depth: u32,
    ) -> Result<Option<Term>> {
        let (head, arguments) = self.open(term);
        let moved =
            |index: u32| Some(index.checked_sub(depth + images.len() as u32)? + depth + rest);
        let head = match head {
            Head::Var(index) if index >= depth => match moved(index) {
                Some(index) => Head::Var(index),
                None => {
                    let image = images[(index - depth) as usize];
                    return image.map(|image| self.shift(image, depth)).transpose();
                }
            },
            Head::Meta(meta, outside) => Head::Meta(meta, moved(outside).ok_or(MALFORMED)?),
            _ => head,
        };
        let mut parts = Vec::new();
        for (place, &argument) in arguments.iter().enumerate() {
            match self.rebind_under(argument, images, rest, depth + self.binders(head, place))? {
                Some(part) => parts.push(part),
                None => return Ok(None),
            }
        }
        self.build(head, &parts).map(Some)
    }

    /// `term`, moved under `count` binders.
    pub fn shift(&self, term: Term, count: u32) -> Result<Term> {
        self.spend(1)?;
        self.rebind(term, &[], count)?.ok_or(MALFORMED)
    }

    /// `context` with `filler` in its hole.
    pub fn plug(&self, context: Term, filler: Term) -> Result<Term> {
        self.rebind(context, &[Some(filler)], 0)?.ok_or(MALFORMED)
    }

    /// The body that gives `term` for these `parameters`. There is none unless they are distinct
    /// variables of the `depth` nearest binders, and `term` has no other of those.
    pub fn abstraction(&self, term: Term, parameters: &[Term], depth: u32) -> Result<Option<Term>> {
        self.spend(1 + depth as usize)?;
        let mut images = vec![None; depth as usize];
        for (place, &parameter) in (0..).zip(parameters.iter().rev()) {
            match self.index(parameter).and_then(|index| images.get_mut(index as usize)) {
                Some(image @ None) => *image = Some(self.var(place)?),
                _ => return Ok(None),
            }
        }
        self.rebind(term, &images, parameters.len() as u32)
    }

    /// `term` with the body that `sigma` has, if any, for each metavariable.
    pub fn instance(&self, term: Term, sigma: &Substitution) -> Result<Term> {
        let (head, arguments) = self.open(term);
        let arguments = arguments.iter().map(|&argument| self.instance(argument, sigma));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        if let Head::Meta(meta, outside) = head
            && let Some(&body) = sigma.get(&meta)
        {
            let images: Vec<_> = arguments.into_iter().rev().map(Some).collect();
            return self.rebind(body, &images, outside)?.ok_or(MALFORMED);
        }
        self.build(head, &arguments)
    }

    /// Each occurrence of a metavariable in `term`.
    pub fn occurrences(&self, term: Term) -> Result<Vec<(Meta, Term)>> {
        let (mut found, mut pending) = (Vec::new(), vec![term]);
        while let Some(term) = pending.pop() {
            self.spend(1)?;
            let (head, arguments) = self.open(term);
            if let Head::Meta(meta, _) = head {
                found.push((meta, term));
            }
            pending.extend(arguments.iter());
        }
        Ok(found)
    }

    /// `term` with `part` at `path`. The binders above it capture its variables.
    pub fn replace(&self, term: Term, path: &[usize], part: Term) -> Result<Term> {
        let Some((&place, path)) = path.split_first() else { return Ok(part) };
        let (head, arguments) = self.open(term);
        let mut arguments = arguments.to_vec();
        let argument = arguments.get_mut(place).ok_or(MALFORMED)?;
        *argument = self.replace(*argument, path, part)?;
        self.build(head, &arguments)
    }

    /// The part of `term` at a certificate's `position`, which counts binders, and whether it lies
    /// in an argument of a metavariable.
    pub fn at(&self, mut term: Term, mut position: &[u32]) -> Result<(Term, bool)> {
        let mut in_meta = false;
        while let Some((&place, rest)) = position.split_first() {
            let (head, arguments) = self.open(term);
            in_meta |= matches!(head, Head::Meta(..));
            term = *arguments.get(place as usize).ok_or(MALFORMED)?;
            position = rest.get(self.binders(head, place as usize) as usize..).ok_or(MALFORMED)?;
        }
        Ok((term, in_meta))
    }
}
