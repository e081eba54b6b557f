//! What can be read off the table of types.

use std::collections::BTreeSet;

use critpair_certs::haskell::{Number, Type};

use super::{language::Language, term::Head};
use crate::rejection::{Result, all, nth, reject};

impl<'a> Language<'a> {
    pub fn declared(&self, of: u32) -> Result<&'a Type> {
        self.spend(0).and_then(|()| nth(self.types, of, "type"))
    }

    pub fn arrow(&self, of: u32) -> Result<Option<(u32, u32)>> {
        Ok(if let Type::Function(from, to) = self.declared(of)? {
            Some((*from, *to))
        } else {
            None
        })
    }

    pub fn number(&self, of: u32) -> Result<Option<Number>> {
        Ok(if let Type::Number(number) = self.declared(of)? { Some(*number) } else { None })
    }

    pub fn constructors(&self, of: u32) -> Result<Option<&'a [u32]>> {
        let Type::Data { constructors, .. } = self.declared(of)? else { return Ok(None) };
        self.spend(constructors.len()).map(|()| Some(constructors.as_slice()))
    }

    /// The place of a constructor among those of its type.
    pub fn position(&self, constructor: u32) -> Result<u32> {
        let listed = self.constructors(self.symbol(constructor)?.result)?.unwrap_or_default();
        let position = (0..).zip(listed).find(|(_, listed)| **listed == constructor);
        Ok(position.ok_or_else(|| reject("well-typed", "its type lacks a constructor"))?.0)
    }

    /// The types of at least `count` arguments of `head`, and the type of the call with them all.
    pub fn signature(&self, head: Head, count: usize) -> Result<(Vec<u32>, u32)> {
        let (mut types, mut result) = match head {
            Head::Symbol(index) => self.symbol(index).map(|s| (s.parameters.clone(), s.result))?,
            Head::Variable { of, .. } => (Vec::new(), of),
            _ => return Err(reject("well-typed", "a constant has no arguments")),
        };
        self.spend(types.len())?;
        while types.len() < count {
            let excess = || reject("well-typed", "a term has too many arguments");
            let (argument, rest) = self.arrow(result)?.ok_or_else(excess)?;
            types.push(argument);
            result = rest;
        }
        Ok((types, result))
    }

    /// `of`, and the types of all that its values can hold, take or give.
    pub fn reachable(&self, of: u32) -> Result<BTreeSet<u32>> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![of]);
        while let Some(of) = pending.pop() {
            self.spend(4)?;
            if found.insert(of) {
                pending.extend(self.arrow(of)?.into_iter().flat_map(<[u32; 2]>::from));
                for &constructor in self.constructors(of)?.unwrap_or_default() {
                    pending.extend(&self.symbol(constructor)?.parameters);
                }
            }
        }
        Ok(found)
    }

    /// Whether "total" has a meaning: no type is defined by functions that take it as an argument.
    pub fn has_totality(&self) -> Result<bool> {
        all((0..).zip(self.types), |(index, declared)| match declared {
            Type::Function(argument, _) => Ok(!self.reachable(*argument)?.contains(&index)),
            _ => Ok(true),
        })
    }
}
