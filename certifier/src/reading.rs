//! From the certificate's flat terms to the kernel's.

use critpair_certs::{self as certs, Node, limits};

use crate::rejection::{Result, nth, reject, require};
use crate::term::{Head, Term, Terms};

impl Terms<'_> {
    /// A node's head, and for each argument the number of binders at its root, if that is fixed.
    pub fn node(&self, node: Node) -> Result<(Head, Vec<Option<usize>>)> {
        let first_order = matches!(node, Node::Symbol(_) | Node::Meta { arity: 0, .. });
        let fault = "a term has a bound variable or a meta-application";
        require(self.second_order || first_order, "first-order", fault)?;
        // Otherwise a variable could be written down, although a split knows that there is none.
        let binds = matches!(node, Node::Binder(_) | Node::Bound(_));
        require(self.has_variables || !binds, "well-formed", "no symbol binds a variable")?;
        Ok(match node {
            Node::Symbol(index) => {
                let symbol = nth(&self.problem.signature, index, "symbol")?;
                (Head::Symbol(index), symbol.binders.iter().map(|b| Some(b.len())).collect())
            }
            Node::Meta { index, arity } => {
                require(index < limits::METAS, "limit", "there are too many metavariables")?;
                require(arity < limits::METAS, "limit", "too many arguments")?;
                (Head::Meta(index as usize), vec![Some(0); arity as usize])
            }
            Node::Binder(name) => {
                name.map(|name| nth(&self.problem.variables, name, "variable")).transpose()?;
                (Head::Binder, vec![None])
            }
            Node::Bound(index) => (Head::Bound(index), Vec::new()),
            Node::Hole => (Head::Hole, Vec::new()),
        })
    }

    /// A term that may have holes, and binders at its root.
    pub fn read_context(&self, term: &certs::Term) -> Result<Term> {
        let malformed = || reject("well-formed", "a term has the wrong number of nodes");
        // Each finished subterm, with the number of binders at its root.
        let mut stack: Vec<(Term, usize)> = Vec::new();
        for &node in term.0.iter().rev() {
            let (head, expected) = self.node(node)?;
            let start = stack.len().checked_sub(expected.len()).ok_or_else(malformed)?;
            let (arguments, found): (Vec<Term>, Vec<usize>) = stack.drain(start..).rev().unzip();
            let agree = expected.iter().zip(&found).all(|(e, found)| e.is_none_or(|e| e == *found));
            require(agree, "well-formed", "an argument has the wrong number of binders")?;
            let binders = if head == Head::Binder { 1 + found.iter().sum::<usize>() } else { 0 };
            stack.push((self.build(head, &arguments)?, binders));
        }
        let (term, _) = stack.pop().filter(|_| stack.is_empty()).ok_or_else(malformed)?;
        require(self.scope(term)? == 0, "well-formed", "a variable has no binder")?;
        Ok(term)
    }

    /// A term that may have binders at its root.
    pub fn read_scoped(&self, term: &certs::Term) -> Result<Term> {
        let term = self.read_context(term)?;
        require(!self.has_hole(term)?, "well-formed", "a hole stands outside a context")?;
        Ok(term)
    }

    pub fn read(&self, term: &certs::Term) -> Result<Term> {
        let term = self.read_scoped(term)?;
        require(self.head(term)? != Head::Binder, "well-formed", "a binder has no symbol")?;
        Ok(term)
    }
}
