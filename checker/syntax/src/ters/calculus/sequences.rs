//! Runs, the sequences that they bind, and single elements of those.
//!
//! A right side is built only after its rule has been counted as a step, so it must not fail.
//! Whatever could make it fail, such as an index out of range, becomes a condition of the rule.

use critpair_calculus::{Condition, Operation, Relation, Run, Schema, Sort};

use super::clause::{Place, Reader};
use super::metas::Known;
use super::runs::{self, Item, plain};
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, INDEX};

/// `v1, …, vn`.
#[derive(Clone)]
pub struct Sequence {
    /// Its name, with `INDEX` in the place of the index.
    name: String,
    known: Known,
    first: i64,
    /// The metavariable for the last index.
    last: u32,
}

fn at_most(smaller: Schema, larger: Schema) -> Condition {
    Condition::Compares(smaller, Relation::AtMost, larger)
}

/// The parts of a run's element that name a sequence.
fn indexed_parts<'a>(element: &'a Expression, found: &mut Vec<&'a Expression>) {
    if element.form == Form::Indexed && element.head.text.len() > 1 {
        found.push(element);
    }
    element.arguments.iter().for_each(|argument| indexed_parts(argument, found));
}

impl Reader<'_> {
    /// Declares what the runs of a pattern bind, since `v1` or `n` may stand before their run.
    pub fn declare_sequences(&mut self, pattern: &Expression) -> Result<()> {
        let parts = runs::chain(pattern).unwrap_or_else(|| pattern.arguments.iter().collect());
        for item in runs::items(&parts, false)? {
            let run = match item {
                Item::Single(part) => {
                    self.declare_sequences(part)?;
                    continue;
                }
                Item::Run(run) => run,
            };
            let Some((first, letter)) = &run.range else { continue };
            if !self.known.contains_key(letter) {
                let meta = self.add_meta(letter, Sort::Integer);
                self.known.insert(letter.clone(), Known { meta, ..Known::default() });
            }
            let (last, mut parts) = (self.last_index(&run)?, Vec::new());
            indexed_parts(&run.element, &mut parts);
            for Expression { head, .. } in parts {
                match self.sequence(&head.text) {
                    Some(known) if (known.first, known.last) == (*first, last) => {}
                    Some(_) => {
                        let fault =
                            Fault::error(head.span, "this sequence has other ends elsewhere");
                        return Err(
                            fault.hint("in patterns, its runs all have the same two indices")
                        );
                    }
                    None => {
                        let meta = self.add_meta(&head.text, self.sort_of_sequence(&head.text));
                        self.metas[meta as usize].first = Some(*first);
                        let (name, known) = (head.text.clone(), Known { meta, ..Known::default() });
                        self.sequences.push(Sequence { name, known, first: *first, last });
                    }
                }
            }
        }
        Ok(())
    }

    fn sequence(&self, name: &str) -> Option<Sequence> {
        self.sequences.iter().find(|sequence| sequence.name == name).cloned()
    }

    fn sort_of_sequence(&self, name: &str) -> Sort {
        self.vocabulary.sort(&name.replace(INDEX, "1")).unwrap_or(Sort::Terms)
    }

    fn integer_meta(&self, name: &str) -> Option<u32> {
        let meta = self.known.get(name)?.meta;
        (self.metas[meta as usize].sort == Sort::Integer).then_some(meta)
    }

    fn last_index(&self, run: &runs::Run) -> Result<u32> {
        let Some((_, letter)) = &run.range else {
            let fault = Fault::error(run.span, "the two ends of `…` are the same");
            return Err(fault.hint("number them, as in `v1, …, vn`"));
        };
        self.integer_meta(letter).ok_or_else(|| {
            Fault::error(run.span, format!("`{letter}` is no integer of the left side"))
                .hint("a run ends at the last index of one on the left")
        })
    }

    /// Arguments, of which some may be runs.
    pub fn items(&mut self, parts: &[&Expression], place: Place) -> Result<Vec<Schema>> {
        let items = runs::items(parts, place == Place::Grammar)?.into_iter();
        let read = |item: Item| match item {
            Item::Single(part) => self.unbound(part, place),
            Item::Run(run) => self.run(&run, place),
        };
        items.map(read).collect()
    }

    pub fn chain(&mut self, symbol: u32, operands: &[&Expression], place: Place) -> Result<Schema> {
        let items = self.items(operands, place)?;
        let length = |item: &Schema| {
            let Schema::Run(run) = item else { return None };
            let operands = [Schema::meta(run.last?), Schema::Integer(run.first - 1)];
            Some(Schema::Arithmetic(Operation::Subtract, Box::new(operands)))
        };
        let lengths = items.iter().map(length).collect::<Option<Vec<Schema>>>();
        if let (Some(lengths), Place::Subject | Place::Right) = (lengths, place) {
            let empty = lengths.into_iter().map(|length| at_most(length, Schema::Integer(0)));
            self.conditions.push(Condition::Not(empty.collect()));
        }
        Ok(Schema::Chain(symbol, items))
    }

    fn run(&mut self, run: &runs::Run, place: Place) -> Result<Schema> {
        let last = (place != Place::Grammar).then(|| self.last_index(run)).transpose()?;
        let (first, mut parts) = (run.range.as_ref().map_or(1, |range| range.0), Vec::new());
        indexed_parts(&run.element, &mut parts);
        let mut sequences = Vec::new();
        for (Expression { head, .. }, last) in
            parts.into_iter().filter_map(|part| Some((part, last?)))
        {
            let Some(sequence) = self.sequence(&head.text).filter(|known| known.first <= first)
            else {
                let name = head.text.replace(INDEX, &first.to_string());
                let message = format!("no run on the left side has `{name}`");
                return Err(Fault::error(head.span, message));
            };
            if sequence.last != last {
                self.conditions.push(at_most(Schema::meta(last), Schema::meta(sequence.last)));
            }
            sequences.push(sequence.known.meta);
        }
        self.range = last.map(|last| (first, last));
        let element = self.unbound(&run.element, place)?;
        self.range = None;
        let run = Schema::Run(Box::new(Run { element, first, last, sequences }));
        if place == Place::Pattern {
            self.keep_out(&[], run.clone());
        }
        Ok(run)
    }

    /// The index itself, or the current element of a sequence.
    pub fn indexed(&mut self, expression: &Expression, place: Place) -> Result<Schema> {
        let name = &expression.head.text;
        if name.len() == 1 && expression.arguments.is_empty() && self.vocabulary.has_integers {
            return Ok(if place == Place::Grammar {
                Schema::Any(Sort::Integer)
            } else {
                Schema::Index
            });
        }
        let sort = self.sort_of_sequence(name);
        let is_plain = expression.arguments.is_empty();
        match self.sequences.iter().position(|sequence| sequence.name == *name) {
            _ if matches!(sort, Sort::Contexts(_)) => {}
            _ if place == Place::Grammar && is_plain && sort != Sort::Terms => {
                return Ok(Schema::Any(sort));
            }
            Some(index) if place != Place::Pattern || is_plain => {
                if place == Place::Pattern && self.sequences[index].known.under.is_empty() {
                    self.sequences[index].known.under = self.scope.clone();
                }
                let known = self.sequences[index].known.clone();
                let substitution = self.substitution(expression, &known, place)?;
                return Ok(Schema::Element(known.meta, Box::new(Schema::Index), substitution));
            }
            _ => {}
        }
        Err(Fault::error(expression.head.span, "this cannot change along a run").hint(
            "that is for a metavariable such as `v1`, and with `integers` for the index itself",
        ))
    }

    /// `v1` or `vi` outside its run, if `expression` is such an element.
    pub fn element(&mut self, expression: &Expression, place: Place) -> Result<Option<Schema>> {
        let name = plain(&expression.head.text);
        let position = |sequence: &Sequence| {
            let (prefix, suffix) = sequence.name.split_once(INDEX)?;
            let index = name.strip_prefix(prefix)?.strip_suffix(suffix)?;
            let number = index.parse().ok().filter(|&number: &i64| number >= sequence.first);
            let position =
                number.map(Schema::Integer).or(self.integer_meta(index).map(Schema::meta));
            Some((sequence.clone(), position?))
        };
        let Some((Sequence { known, first, last, .. }, position)) =
            self.sequences.iter().find_map(position)
        else {
            return Ok(None);
        };
        if place == Place::Pattern && (self.range.is_some() || !expression.arguments.is_empty()) {
            let message = "in a pattern, a single element stands bare, and outside any run";
            return Err(Fault::error(expression.head.span, message));
        }
        self.conditions.push(at_most(Schema::Integer(first), position.clone()));
        self.conditions.push(at_most(position.clone(), Schema::meta(last)));
        let substitution = self.substitution(expression, &known, place)?;
        let element = Schema::Element(known.meta, Box::new(position), substitution);
        if place != Place::Pattern {
            return Ok(Some(element));
        }
        let own = self.add_meta(&name, Sort::Terms);
        self.conditions.push(Condition::Matches(element, Schema::meta(own)));
        Ok(Some(Schema::meta(own)))
    }
}
