//! Terms, each stored once and without names, so that terms that differ only in the names of
//! their bound variables have equal handles.
//!
//! Every look at a term spends work, and no term is deeper than the limit. That bounds the time,
//! memory and stack of everything built on this file.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use critpair_certs::{Problem, limits};

use crate::rejection::{Result, any, nth, reject, require};

/// Metavariables come in bands of this many, so that copies of a clause share none. The first band
/// holds the certificate's own, the next two hold copies, and those above are fresh.
pub const BAND: usize = 2 * limits::METAS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Head {
    Symbol(u32),
    /// A metavariable. With another number of arguments, it is another one.
    Meta(usize),
    /// A metavariable that counts as a constant.
    Frozen(usize),
    /// Binds a variable in its one argument.
    Binder,
    /// A variable, as a de Bruijn index. It is *loose* in a term that does not hold its binder.
    Bound(u32),
    /// The hole of a context. Like a loose variable, it gets into a metavariable only as an argument.
    Hole,
}

/// A term's head and arguments.
pub type Parts = (Head, Rc<[Term]>);

/// Called with a position, the number of binders above it, and the subterm there.
pub type Visitor<'a> = dyn FnMut(&[u32], u32, Term) -> Result<()> + 'a;

#[derive(Clone)]
struct Entry {
    parts: Parts,
    depth: u32,
    scope: u32,
    has_hole: bool,
}

pub struct Terms<'a> {
    pub problem: &'a Problem,
    /// Whether metavariables with arguments may be read.
    pub second_order: bool,
    /// Whether variables are terms.
    pub has_variables: bool,
    stored: RefCell<Vec<Entry>>,
    handles: RefCell<HashMap<Parts, Term>>,
    work: Cell<usize>,
    fresh: Cell<usize>,
}

impl Head {
    /// The number of binders above an argument, if there are `depth` above this head.
    pub fn under(self, depth: u32) -> u32 {
        depth + u32::from(self == Self::Binder)
    }
}

impl<'a> Terms<'a> {
    pub fn new(problem: &'a Problem, second_order: bool) -> Self {
        let (stored, handles, work) = Default::default();
        let (has_variables, fresh) = (problem.has_binders(), Cell::new(3 * BAND));
        Self { problem, second_order, has_variables, stored, handles, work, fresh }
    }

    pub fn spend(&self, work: usize) -> Result<()> {
        self.work.set(self.work.get().saturating_add(work));
        require(self.work.get() <= limits::WORK, "limit", "checking takes too much work")
    }

    fn entry(&self, term: Term) -> Result<Entry> {
        self.stored.borrow().get(term.0).cloned().ok_or_else(|| reject("internal", "no such term"))
    }

    pub fn open(&self, term: Term) -> Result<Parts> {
        let Entry { parts, .. } = self.entry(term)?;
        self.spend(1 + parts.1.len())?;
        Ok(parts)
    }

    /// The least number of binders around `term` that leaves no variable loose.
    pub fn scope(&self, term: Term) -> Result<u32> {
        self.spend(1)?;
        Ok(self.entry(term)?.scope)
    }

    pub fn has_hole(&self, term: Term) -> Result<bool> {
        Ok(self.entry(term)?.has_hole)
    }

    pub fn build(&self, head: Head, arguments: &[Term]) -> Result<Term> {
        self.spend(4 + 2 * arguments.len())?;
        let parts = (head, Rc::from(arguments));
        if let Some(&term) = self.handles.borrow().get(&parts) {
            return Ok(term);
        }
        let (mut depth, mut scope, mut has_hole) = (1, 0, head == Head::Hole);
        if let Head::Bound(index) = head {
            require(index < limits::DEPTH, "limit", "a term is nested too deeply")?;
            scope = index + 1;
        }
        for &argument in arguments {
            let below = self.entry(argument)?;
            depth = depth.max(1 + below.depth);
            has_hole |= below.has_hole;
            scope = scope.max(below.scope.saturating_sub(head.under(0)));
        }
        let term = Term(self.stored.borrow().len());
        require(depth <= limits::DEPTH, "limit", "a term is nested too deeply")?;
        require(term.0 < limits::TERMS, "limit", "there are too many terms")?;
        self.stored.borrow_mut().push(Entry { parts: parts.clone(), depth, scope, has_hole });
        self.handles.borrow_mut().insert(parts, term);
        Ok(term)
    }

    pub fn leaf(&self, head: Head) -> Result<Term> {
        self.build(head, &[])
    }

    /// A metavariable that occurs nowhere else, with these arguments.
    pub fn fresh(&self, arguments: &[Term]) -> Result<Term> {
        self.build(Head::Meta(self.fresh.replace(self.fresh.get() + 1)), arguments)
    }

    pub fn head(&self, term: Term) -> Result<Head> {
        self.spend(1)?;
        Ok(self.entry(term)?.parts.0)
    }

    pub fn is_meta(&self, term: Term) -> Result<bool> {
        Ok(matches!(self.head(term)?, Head::Meta(_)))
    }

    /// The subterm at `position`, and the number of binders above it.
    pub fn subterm(&self, term: Term, position: &[u32]) -> Result<(Term, u32)> {
        position.iter().try_fold((term, 0), |(term, depth), &index| {
            let (head, arguments) = self.open(term)?;
            Ok((*nth(&arguments, index, "argument")?, head.under(depth)))
        })
    }

    /// `term` with `new` at `position`, where the binders above capture its loose variables.
    pub fn replace(&self, term: Term, position: &[u32], new: Term) -> Result<Term> {
        let Some((&index, below)) = position.split_first() else { return Ok(new) };
        let (head, arguments) = self.open(term)?;
        let changed = self.replace(*nth(&arguments, index, "argument")?, below, new)?;
        let choose = |(at, &argument): (u32, &Term)| if at == index { changed } else { argument };
        self.build(head, &(0..).zip(arguments.iter()).map(choose).collect::<Vec<_>>())
    }

    /// Visits each position that every instance of `term` has: none in a metavariable's argument.
    pub fn visit(&self, term: Term, visitor: &mut Visitor) -> Result<()> {
        self.visit_from(term, &mut Vec::new(), 0, visitor)
    }

    fn visit_from(&self, term: Term, at: &mut Vec<u32>, depth: u32, f: &mut Visitor) -> Result<()> {
        f(at, depth, term)?;
        let (head, arguments) = self.open(term)?;
        for (index, &argument) in (0..).zip(arguments.iter()) {
            if !matches!(head, Head::Meta(_)) {
                at.push(index);
                self.visit_from(argument, at, head.under(depth), f)?;
                at.pop();
            }
        }
        Ok(())
    }

    /// Whether `term` or any subterm has a head that passes `test`.
    pub fn holds(&self, term: Term, test: &dyn Fn(Head) -> bool) -> Result<bool> {
        let (head, arguments) = self.open(term)?;
        Ok(test(head) || any(arguments.iter(), |&t| self.holds(t, test))?)
    }

    pub fn is_ground(&self, term: Term) -> Result<bool> {
        Ok(!self.holds(term, &|head| matches!(head, Head::Meta(_)))?)
    }
}
