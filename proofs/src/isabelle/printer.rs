//! Terms and facts in Isabelle's inner syntax.

use std::collections::BTreeMap;

use super::clauses::{Fact, Predicate, System};
use super::limits::{BYTES, MALFORMED, Result, TOO_LONG};
use super::names::Names;
use super::terms::{Head, Meta, Term};

pub const IMPLIES: &str = " \\<Longrightarrow> ";

/// Prints for one clause or lemma, and names its metavariables as they come up.
pub struct Printer<'a> {
    system: &'a System<'a>,
    wanted: &'a [String],
    taken: Names,
    pub variables: BTreeMap<Meta, String>,
    /// Whether some term needs the definition of substitution.
    pub substitutes: bool,
    /// The bytes that it may still print. Shared subterms can make a small term enormous.
    room: usize,
}

/// `function` applied `count` times to `argument`, as an argument itself.
pub fn iterated(function: &str, count: u32, argument: &str) -> String {
    let count = count as usize;
    format!("{}{argument}{}", format!("({function} ").repeat(count), ")".repeat(count))
}

impl<'a> Printer<'a> {
    pub fn new(system: &'a System<'a>, wanted: &'a [String]) -> Self {
        let (taken, variables) = Default::default();
        Self { system, wanted, taken, variables, substitutes: false, room: BYTES }
    }

    /// The premises and the conclusion, as one proposition in quotes.
    pub fn proposition<'b>(&mut self, facts: impl IntoIterator<Item = &'b Fact>) -> Result<String> {
        let facts = facts.into_iter().map(|fact| self.fact(fact));
        Ok(format!("\"{}\"", facts.collect::<Result<Vec<_>>>()?.join(IMPLIES)))
    }

    pub fn quoted(&mut self, term: Term) -> Result<String> {
        let mut text = String::new();
        self.write(&mut text, term, false)?;
        Ok(format!("\"{text}\""))
    }

    fn fact(&mut self, Fact { predicate, terms }: &Fact) -> Result<String> {
        let mut text = match (*predicate, &terms[..]) {
            (Predicate::Variable, _) => "is_variable".into(),
            (Predicate::Scoped(count), _) => format!("scoped {}", iterated("Suc", count, "0")),
            (Predicate::Belongs(sort), _) => {
                format!("belongs {}", self.system.grammars.get(&sort).ok_or(MALFORMED)?)
            }
            (Predicate::Step, _) => "step".into(),
            (Predicate::Steps(count), _) => format!("steps {count}"),
            (Predicate::Refines, _) => "refines".into(),
            (Predicate::Refinements, _) => "refinements".into(),
            (Predicate::Cost(after, before), _) => format!("({after}::nat) \\<le> 1 + {before}"),
            (Predicate::Fills, &[whole, context, filler]) => {
                let mut text = String::new();
                self.substitutes = true;
                self.write(&mut text, whole, false)?;
                text += " = sub (dot ";
                self.write(&mut text, filler, true)?;
                text += " (up 0)) ";
                self.write(&mut text, context, true)?;
                return Ok(text);
            }
            (Predicate::Fills, _) => return Err(MALFORMED),
        };
        for &term in terms {
            text.push(' ');
            self.write(&mut text, term, true)?;
        }
        Ok(text)
    }

    fn push(&mut self, text: &mut String, piece: &str) -> Result<()> {
        self.room = self.room.checked_sub(1 + piece.len()).ok_or(TOO_LONG)?;
        *text += piece;
        Ok(())
    }

    /// Writes the normal form under the theory's `substitution` rules, so that the simplifier
    /// leaves a stated fact alone, and equal terms look alike to `rule`.
    fn write(&mut self, text: &mut String, term: Term, is_argument: bool) -> Result<()> {
        let terms = self.system.terms;
        let (head, arguments) = terms.open(term);
        let (open, close) = if is_argument { ("(", ")") } else { ("", "") };
        match head {
            Head::Var(index) => {
                self.push(text, &format!("{open}Var {}{close}", iterated("Suc", index, "0")))
            }
            Head::Symbol(symbol) => {
                let name = self.system.constructors.get(symbol as usize).ok_or(MALFORMED)?;
                if arguments.is_empty() {
                    return self.push(text, name);
                }
                self.push(text, &format!("{open}{name}"))?;
                for &argument in arguments.iter() {
                    text.push(' ');
                    self.write(text, argument, true)?;
                }
                self.push(text, close)
            }
            Head::Meta(meta, mut outside) => {
                let (name, mut arguments) = (self.variable(meta), &arguments[..]);
                terms.spend(arguments.len())?;
                while let [first, rest @ ..] = arguments
                    && terms.index(*first).is_some_and(|index| index + 1 == outside)
                {
                    (arguments, outside) = (rest, outside - 1);
                }
                if arguments.is_empty() && outside == 0 {
                    return self.push(text, &name);
                }
                self.substitutes = true;
                self.push(text, &format!("{open}sub "))?;
                for &argument in arguments.iter().rev() {
                    self.push(text, "(dot ")?;
                    self.write(text, argument, true)?;
                    text.push(' ');
                }
                let (outside, ends) = (iterated("Suc", outside, "0"), ")".repeat(arguments.len()));
                self.push(text, &format!("(up {outside}){ends} {name}{close}"))
            }
        }
    }

    fn variable(&mut self, meta: Meta) -> String {
        let wanted = self.wanted.get(meta.0 as usize).map_or("h", String::as_str);
        self.variables.entry(meta).or_insert_with(|| self.taken.variable(wanted, false)).clone()
    }
}
