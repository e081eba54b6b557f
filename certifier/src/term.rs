//! First-order terms, each stored once, so that equal terms have equal handles.
//!
//! Every look at a term spends work, and no term is deeper than the limit. That bounds the time,
//! memory and stack of everything built on this file.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use critpair_certs::{self as certs, Node, Problem, limits};

use crate::rejection::{Result, any, nth, reject, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Head {
    Symbol(u32),
    Variable(usize),
    /// A variable that counts as a constant.
    Frozen(usize),
}

/// A term's head and arguments.
pub type Parts = (Head, Rc<[Term]>);

/// Called with a position and the subterm there.
pub type Visitor<'a> = dyn FnMut(&[u32], Term) -> Result<()> + 'a;

pub struct Terms<'a> {
    pub problem: &'a Problem,
    /// Each term with its depth.
    stored: RefCell<Vec<(Parts, u32)>>,
    handles: RefCell<HashMap<Parts, Term>>,
    work: Cell<usize>,
}

impl<'a> Terms<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let mut binders = problem.signature.iter().flat_map(|symbol| &symbol.binders);
        require(binders.all(|&count| count == 0), "first-order", "a symbol binds a variable")?;
        let (stored, handles, work) = Default::default();
        Ok(Self { problem, stored, handles, work })
    }

    pub fn spend(&self, work: usize) -> Result<()> {
        self.work.set(self.work.get().saturating_add(work));
        require(self.work.get() <= limits::WORK, "limit", "checking takes too much work")
    }

    fn entry(&self, term: Term) -> Result<(Parts, u32)> {
        self.stored.borrow().get(term.0).cloned().ok_or_else(|| reject("internal", "no such term"))
    }

    pub fn open(&self, term: Term) -> Result<Parts> {
        let (parts, _) = self.entry(term)?;
        self.spend(1 + parts.1.len())?;
        Ok(parts)
    }

    pub fn build(&self, head: Head, arguments: &[Term]) -> Result<Term> {
        self.spend(4 + 2 * arguments.len())?;
        let parts = (head, Rc::from(arguments));
        if let Some(&term) = self.handles.borrow().get(&parts) {
            return Ok(term);
        }
        let mut depth = 1;
        for &argument in arguments {
            depth = depth.max(1 + self.entry(argument)?.1);
        }
        let term = Term(self.stored.borrow().len());
        require(depth <= limits::DEPTH, "limit", "a term is nested too deeply")?;
        require(term.0 < limits::TERMS, "limit", "there are too many terms")?;
        self.stored.borrow_mut().push((parts.clone(), depth));
        self.handles.borrow_mut().insert(parts, term);
        Ok(term)
    }

    pub fn variable(&self, index: usize) -> Result<Term> {
        self.build(Head::Variable(index), &[])
    }

    pub fn is_variable(&self, term: Term) -> Result<bool> {
        Ok(matches!(self.open(term)?.0, Head::Variable(_)))
    }

    /// A node of the certificate, and its arity.
    pub fn head(&self, node: Node) -> Result<(Head, usize)> {
        match node {
            Node::Symbol(index) => {
                let symbol = nth(&self.problem.signature, index, "symbol")?;
                Ok((Head::Symbol(index), symbol.binders.len()))
            }
            Node::Meta { index, arity: 0 } => {
                require(index < limits::METAS, "limit", "there are too many metavariables")?;
                Ok((Head::Variable(index as usize), 0))
            }
            _ => Err(reject("first-order", "a term has a bound variable or a meta-application")),
        }
    }

    /// A term of the certificate.
    pub fn read(&self, term: &certs::Term) -> Result<Term> {
        let malformed = || reject("well-formed", "a term has the wrong number of nodes");
        let mut stack = Vec::new();
        for &node in term.0.iter().rev() {
            let (head, arity) = self.head(node)?;
            let start = stack.len().checked_sub(arity).ok_or_else(malformed)?;
            let arguments: Vec<Term> = stack.drain(start..).rev().collect();
            stack.push(self.build(head, &arguments)?);
        }
        stack.pop().filter(|_| stack.is_empty()).ok_or_else(malformed)
    }

    pub fn subterm(&self, term: Term, position: &[u32]) -> Result<Term> {
        let descend = |term, &index| nth(&self.open(term)?.1, index, "argument").copied();
        position.iter().try_fold(term, descend)
    }

    /// `term` with `new` at `position`.
    pub fn replace(&self, term: Term, position: &[u32], new: Term) -> Result<Term> {
        let Some((&index, below)) = position.split_first() else { return Ok(new) };
        let (head, arguments) = self.open(term)?;
        let changed = self.replace(*nth(&arguments, index, "argument")?, below, new)?;
        let choose = |(at, &argument): (u32, &Term)| if at == index { changed } else { argument };
        self.build(head, &(0..).zip(arguments.iter()).map(choose).collect::<Vec<_>>())
    }

    /// Visits every position of `term`, which itself lies at `position`.
    pub fn visit(&self, term: Term, position: &mut Vec<u32>, visitor: &mut Visitor) -> Result<()> {
        visitor(position, term)?;
        for (index, &argument) in (0..).zip(self.open(term)?.1.iter()) {
            position.push(index);
            self.visit(argument, position, visitor)?;
            position.pop();
        }
        Ok(())
    }

    /// Whether `part` is `term` or a subterm of it.
    pub fn contains(&self, term: Term, part: Term) -> Result<bool> {
        Ok(term == part || any(self.open(term)?.1.iter(), |&below| self.contains(below, part))?)
    }

    /// How often each variable of `term` occurs in it.
    pub fn occurrences(&self, term: Term) -> Result<HashMap<Term, usize>> {
        let mut counts = HashMap::new();
        self.visit(term, &mut Vec::new(), &mut |_, subterm| {
            if self.is_variable(subterm)? {
                *counts.entry(subterm).or_default() += 1;
            }
            Ok(())
        })?;
        Ok(counts)
    }

    pub fn is_linear(&self, term: Term) -> Result<bool> {
        Ok(self.occurrences(term)?.values().all(|&count| count == 1))
    }
}
