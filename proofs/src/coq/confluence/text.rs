//! The evidence of a `Claim.v`, one definition after the other.

use std::collections::HashMap;

use critpair_certs::Term;

use crate::coq::names::Names;
use crate::coq::scope::{Metas, Scope, define};
use crate::coq::signature::Signature;
use crate::coq::syntax::comment;
use crate::export::Refusal;

/// Definitions of one kind are numbered, as in `pair_1`. Each method returns the new identifier.
pub struct Text<'a> {
    signature: &'a Signature<'a>,
    names: Names,
    counts: HashMap<&'static str, usize>,
    pub written: String,
}

impl<'a> Text<'a> {
    pub fn new(signature: &'a Signature<'a>, names: Names) -> Self {
        Self { signature, names, counts: HashMap::new(), written: String::new() }
    }

    /// A comment on what comes next.
    pub fn remark(&mut self, remark: &str) {
        self.written += &format!("{}\n", comment(remark));
    }

    /// A definition without terms.
    pub fn plain(&mut self, kind: &'static str, of_type: &str, body: &str) -> String {
        let identifier = self.identifier(kind);
        self.written += &format!("Definition {identifier} : {of_type} := {body}.\n\n");
        identifier
    }

    /// A definition whose terms have these variables.
    pub fn define(
        &mut self,
        kind: &'static str,
        of_type: &str,
        metas: Metas,
        body: impl Fn(&mut Scope) -> Result<String, Refusal>,
    ) -> Result<String, Refusal> {
        let identifier = self.identifier(kind);
        self.written +=
            &define(self.signature, &mut self.names, (&identifier, of_type), metas, body)?;
        self.written.push('\n');
        Ok(identifier)
    }

    pub fn rule(
        &mut self,
        kind: &'static str,
        metas: Metas,
        sides: [&Term; 2],
    ) -> Result<String, Refusal> {
        self.define(kind, "term * term", metas, |scope| rule(scope, sides))
    }

    fn identifier(&mut self, kind: &'static str) -> String {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        self.names.global(&format!("{kind}_{count}"))
    }
}

/// A rule is the pair of its sides.
pub fn rule(scope: &mut Scope, [left, right]: [&Term; 2]) -> Result<String, Refusal> {
    Ok(format!("({}, {})", scope.bare(left)?, scope.bare(right)?))
}
