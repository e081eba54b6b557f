//! The COPS format for higher-order rewrite systems:
//! `(FUN abs : (o -> o) -> o) (VAR x : o  F : o -> o) (RULES abs(\x. F x) -> …)`.
//!
//! Its terms are simply typed λ-terms up to αβη. In long normal form, those of a second-order
//! system are terms with binders and metavariables.

mod declarations;
mod long_form;
mod terms;

use crate::cops::reader::{Dialect, Reader};
use crate::cops::unknown_section;
use crate::diagnostic::{Fault, Result, Span};
use crate::questions::{Kind, System};
use declarations::{Declarations, Role};
use terms::Written;

pub fn parse(text: &str) -> Result<System> {
    let mut reader = Reader::new(text, Dialect::HigherOrder);
    let (mut declarations, mut sections) = (Declarations::default(), Vec::new());
    // Rules are read last, when every name has its type.
    while !reader.rest().is_empty() {
        reader.expect("(")?;
        let section = reader.name()?;
        match section.text.as_str() {
            "FUN" => declarations.section(&mut reader, Role::Symbol)?,
            "VAR" => declarations.section(&mut reader, Role::Variable)?,
            "RULES" => {
                sections.push(reader.clone());
                reader.skip_section()?;
            }
            "COMMENT" => reader.comment(section.span)?,
            _ => return Err(unknown_section(&section, "FUN, VAR, RULES or COMMENT")),
        }
    }
    if sections.is_empty() {
        return Err(Fault::error(Span::at(0), "there is no (RULES …) section"));
    }
    let mut rules = Vec::new();
    for mut reader in sections {
        while !reader.eat(")") {
            rules.push(Written::read(&mut reader, &mut declarations)?);
            if !reader.eat(",") && !reader.rest().starts_with(')') {
                return Err(reader.expected("`,` or `)`").hint("a comma separates two rules"));
            }
        }
    }
    Ok((long_form::problem(&declarations, &rules)?, Kind::HigherOrder))
}
