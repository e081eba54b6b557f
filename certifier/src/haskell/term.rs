//! Terms without binders, each stored once. Every look at one spends work, and none is deeper than
//! the limit. That bounds the time, memory and stack of everything built on this file.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use critpair_certs::haskell::{Meaning, Number, Range, Symbol};
use critpair_certs::limits;

use crate::rejection::{Result, all, nth, reject, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(usize);

pub const UNDEFINED: Term = Term(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Symbol(u32),
    Variable { index: usize, of: u32, range: Range },
    Literal(Number, i64),
    Undefined,
}

type Parts = (Head, Rc<[Term]>);

#[derive(Clone)]
struct Entry {
    parts: Parts,
    depth: u32,
    is_closed: bool,
    is_value: bool,
}

pub struct Terms<'a> {
    pub symbols: Vec<&'a Symbol>,
    stored: RefCell<Vec<Entry>>,
    handles: RefCell<HashMap<Parts, Term>>,
    work: Cell<usize>,
}

impl<'a> Terms<'a> {
    pub fn new(symbols: Vec<&'a Symbol>) -> Self {
        let parts = (Head::Undefined, Rc::from([]));
        let stored = vec![Entry { parts, depth: 1, is_closed: true, is_value: false }].into();
        Self { symbols, stored, handles: RefCell::default(), work: Cell::new(0) }
    }

    pub fn spend(&self, work: usize) -> Result<()> {
        self.work.set(self.work.get().saturating_add(work).saturating_add(1));
        require(self.work.get() <= limits::WORK, "limit", "the check takes too much work")
    }

    pub fn symbol(&self, index: u32) -> Result<&'a Symbol> {
        nth(&self.symbols, index, "symbol").copied()
    }

    fn entry(&self, Term(index): Term) -> Result<Entry> {
        let entry = self.stored.borrow().get(index).cloned();
        let entry = entry.ok_or_else(|| reject("internal", "a term is missing"))?;
        self.spend(entry.parts.1.len()).map(|()| entry)
    }

    pub fn parts(&self, term: Term) -> Result<Parts> {
        Ok(self.entry(term)?.parts)
    }

    pub fn is_closed(&self, term: Term) -> Result<bool> {
        Ok(self.entry(term)?.is_closed)
    }

    /// Whether each instance of the term is evaluated as far as `seq` goes, and so is defined.
    pub fn is_value(&self, term: Term) -> Result<bool> {
        Ok(self.entry(term)?.is_value)
    }

    /// `head` applied to `arguments`. Applying `undefined` gives `undefined`.
    pub fn make(&self, head: Head, arguments: Vec<Term>) -> Result<Term> {
        self.spend(arguments.len())?;
        let parts = (head, Rc::from(arguments));
        if head == Head::Undefined {
            return Ok(UNDEFINED);
        } else if let Some(&term) = self.handles.borrow().get(&parts) {
            return Ok(term);
        }
        let (mut depth, mut is_closed) = (1, !matches!(head, Head::Variable { .. }));
        for &argument in parts.1.iter() {
            let entry = self.entry(argument)?;
            (depth, is_closed) = (depth.max(entry.depth + 1), is_closed && entry.is_closed);
        }
        require(depth <= limits::DEPTH, "limit", "a term is nested too deeply")?;
        let is_value = self.forms_value(head, &parts.1)?;
        let mut stored = self.stored.borrow_mut();
        require(stored.len() < limits::TERMS, "limit", "there are too many terms")?;
        let term = Term(stored.len());
        stored.push(Entry { parts: parts.clone(), depth, is_closed, is_value });
        self.handles.borrow_mut().insert(parts, term);
        Ok(term)
    }

    fn forms_value(&self, head: Head, arguments: &[Term]) -> Result<bool> {
        let symbol = match head {
            Head::Symbol(index) => self.symbol(index)?,
            Head::Variable { range, .. } => return Ok(range > Range::Any && arguments.is_empty()),
            Head::Literal(..) | Head::Undefined => return Ok(head != Head::Undefined),
        };
        match &symbol.meaning {
            Meaning::Unknown => Ok(false),
            _ if arguments.len() < symbol.parameters.len() => Ok(true),
            Meaning::Constructor(strict) => {
                all(strict, |&field| self.is_value(*nth(arguments, field, "field")?))
            }
            _ => Ok(false),
        }
    }

    pub fn apply(&self, function: Term, further: &[Term]) -> Result<Term> {
        let (head, arguments) = self.parts(function)?;
        self.make(head, [&arguments, further].concat())
    }

    /// `term` with each variable replaced by the entry at its index.
    pub fn substitute(&self, term: Term, values: &[Term]) -> Result<Term> {
        self.substituted(term, values, &mut HashMap::new())
    }

    fn substituted(
        &self,
        t: Term,
        values: &[Term],
        done: &mut HashMap<Term, Term>,
    ) -> Result<Term> {
        let Entry { parts: (head, arguments), is_closed, .. } = self.entry(t)?;
        if let Some(&result) = done.get(&t).or(is_closed.then_some(&t)) {
            return Ok(result);
        }
        let arguments = arguments.iter().map(|&argument| self.substituted(argument, values, done));
        let arguments = arguments.collect::<Result<Vec<Term>>>()?;
        let result = match head {
            Head::Variable { index, .. } => {
                self.apply(*nth(values, index as u32, "variable")?, &arguments)?
            }
            _ => self.make(head, arguments)?,
        };
        done.insert(t, result);
        Ok(result)
    }

    /// `term` with `new` at the end of `path`.
    pub fn replace(&self, term: Term, path: &[u32], new: Term) -> Result<Term> {
        let Some((&index, rest)) = path.split_first() else { return Ok(new) };
        let (head, arguments) = self.parts(term)?;
        let inner = self.replace(*nth(&arguments, index, "argument")?, rest, new)?;
        let arguments = (0..).zip(arguments.iter());
        self.make(head, arguments.map(|(at, &old)| if at == index { inner } else { old }).collect())
    }
}
