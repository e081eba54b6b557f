//! From a parsed file to a calculus.

mod clause;
mod conditions;
mod metas;
mod runs;
mod sequences;
mod vocabulary;

use std::collections::HashMap;

use critpair_calculus::{Calculus, Clause, Grammar, Rule, Schema, Sort};

use super::declarations::{self, Block, File, Role, WrittenRule};
use super::productions::no_empty_context;
use super::signature::Signature;
use super::{MAX_WARNINGS, Notations};
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, Name};
use clause::{Place, Reader};
pub use vocabulary::Vocabulary;

/// The calculus, its names, and warnings. A file `in_core` has also been read as a problem.
pub fn read(
    file: &File,
    notations: &Notations,
    in_core: bool,
) -> Result<(Calculus, Vocabulary, Vec<Fault>)> {
    let vocabulary = Vocabulary::of_file(file, notations)?;
    let (signature, mut warnings) = (Signature::new(&vocabulary.signature), Vec::new());
    let mut calculus = Calculus {
        symbols: vocabulary.symbols.clone(),
        variables: vocabulary.variables.clone(),
        sorts: file.grammars.iter().filter(|grammar| grammar.role == Role::Syntax).count(),
        ..Calculus::default()
    };
    let reader = || Reader::new(&vocabulary, &signature);
    for written in vocabulary::classes(file) {
        calculus.classes.push(grammar(written, None, &reader)?);
    }
    for (index, written) in (0..).zip(vocabulary::contexts(file)) {
        calculus.contexts.push(grammar(written, Some(index), &reader)?);
    }
    if let Some(written) = calculus.strata().err().and_then(|c| vocabulary::classes(file).nth(c)) {
        let fault = Fault::error(written.name.span, "this class rests on one that denies itself");
        return Err(
            fault.hint("no class can ask that the same term is not in it, even by way of others")
        );
    }
    let (rules, shrinks) = (file.block(Block::Rules)?, file.block(Block::Shrink)?);
    let numbers = rules.iter().map(|rule| rule.name.text.as_str()).zip(0..).collect();
    for written in &rules {
        calculus.rules.push(rule(reader(), written, Some(&numbers), &mut warnings)?);
    }
    for written in shrinks {
        calculus.shrinks.push(rule(reader(), written, None, &mut warnings)?);
    }
    if let Err(waiting) = calculus.rule_order() {
        let message = "the conditions about other rules go round in a circle from here";
        let fault = Fault::error(rules[waiting].name.span, message);
        return Err(fault.hint("a rule cannot depend on whether it matches itself"));
    }
    // Plain first-order rules are claimed to be confluent on terms with variables.
    let mut metas = calculus.rules.iter().flat_map(|rule| &rule.left.metas);
    let is_plain = in_core && metas.all(|meta| meta.sort == Sort::Terms);
    if is_plain || (calculus.has_binders() && !vocabulary.is_nominal) {
        calculus.classes[0].productions.push(Schema::Any(Sort::Variable).into());
    }
    Ok((calculus, vocabulary, warnings))
}

/// A term on its own, and the metavariables for its free variables.
pub fn open_term(vocabulary: &Vocabulary, term: &Expression) -> Result<(Clause, Vec<u32>)> {
    let signature = Signature::new(&vocabulary.signature);
    let mut reader = Reader::new(vocabulary, &signature);
    let term = reader.whole(term, Place::Input)?;
    let mut free: Vec<u32> = reader.known.values().map(|known| known.meta).collect();
    free.sort_unstable();
    Ok((reader.finish(term), free))
}

/// A class, or the context grammar with the number `contexts`.
fn grammar<'a>(
    written: &declarations::Grammar,
    contexts: Option<u32>,
    reader: &dyn Fn() -> Reader<'a>,
) -> Result<Grammar> {
    let (name, mut productions) = (&written.name, Vec::new());
    for (production, provisos) in written.productions.iter().zip(&written.provisos) {
        if contexts.is_some() && production.form == Form::Hole && provisos.is_empty() {
            continue;
        }
        let mut reader = reader();
        reader.enter_grammar(contexts);
        let place = if provisos.is_empty() { Place::Grammar } else { Place::Pattern };
        let pattern = reader.whole(production, place)?;
        if contexts.is_some() {
            require_one_hole(&pattern, production, &name.text)?;
        }
        provisos.iter().try_for_each(|proviso| reader.production_condition(proviso))?;
        productions.push(reader.finish(pattern));
    }
    if contexts.is_some() && productions.len() == written.productions.len() {
        return Err(no_empty_context(name));
    }
    Ok(Grammar { name: name.text.clone(), productions })
}

fn require_one_hole(frame: &Schema, written: &Expression, grammar: &str) -> Result<()> {
    let holes = |schema: &Schema| {
        let mut holes = 0;
        schema.each_part(&mut |part| holes += usize::from(*part == Schema::Hole));
        holes
    };
    let mut is_hidden = false;
    frame.each_part(&mut |part| {
        is_hidden |= matches!(part, Schema::Run(_) | Schema::Fill(..)) && holes(part) > 0;
    });
    if holes(frame) == 1 && *frame != Schema::Hole && !is_hidden {
        return Ok(());
    }
    Err(Fault::error(written.head.span, "this production needs one hole").hint(format!(
        "each is □, or has `{grammar}` exactly once under a symbol, and not in a run or a context"
    )))
}

/// `numbers` has those of the rules that a condition may ask about.
fn rule(
    mut reader: Reader,
    WrittenRule { name, left, right, provisos, .. }: &WrittenRule,
    numbers: Option<&HashMap<&str, usize>>,
    warnings: &mut Vec<Fault>,
) -> Result<Rule> {
    let pattern = reader.whole(left, Place::Pattern)?;
    if let (Schema::Meta(meta, _), Some(_)) = (&pattern, numbers)
        && reader.metas[*meta as usize].sort == Sort::Terms
    {
        let message = format!("the left side is the metavariable `{}`", left.head.text);
        let fault = Fault::error(left.head.span, message);
        return Err(
            fault.hint("an undeclared name is a metavariable; is it missing from `syntax`?")
        );
    }
    provisos.iter().try_for_each(|proviso| reader.condition(proviso, numbers))?;
    let is_bound = |name: &&Name| {
        right.find(&|part| part.binders.iter().any(|binder| binder.text == name.text)).is_some()
    };
    if let Some(Name { text, span }) = reader.fresh.iter().find(|name| !is_bound(name)) {
        let fault = Fault::error(*span, format!("`{text}` is on neither side of the rule"));
        return Err(fault.hint("a fresh variable needs a binder on the right"));
    }
    let right = reader.whole(right, Place::Right)?;
    warnings.append(&mut reader.warnings);
    warnings.truncate(MAX_WARNINGS);
    Ok(Rule { name: name.text.clone(), left: reader.finish(pattern), right })
}
