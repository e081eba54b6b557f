//! The text of the theory as it grows, and the Isar proof of each lemma.

use super::clauses::{Predicate, System};
use super::derivation::{Line, Reason};
use super::lemma::Lemma;
use super::limits::{BYTES, Result, TOO_LONG};
use super::printer::Printer;

pub struct Script<'a> {
    pub system: &'a System<'a>,
    pub text: String,
    pub lemmas: usize,
    /// How many of the lemmas assume more than their case does.
    pub lemmas_with_grants: usize,
    /// Whether the text needs the definition of substitution.
    pub substitutes: bool,
}

impl<'a> Script<'a> {
    pub fn new(system: &'a System<'a>) -> Self {
        Self { system, text: String::new(), lemmas: 0, lemmas_with_grants: 0, substitutes: false }
    }

    /// Adds a line.
    pub fn say(&mut self, line: &str) -> Result<()> {
        self.text.extend([line, "\n"]);
        if self.text.len() > BYTES { Err(TOO_LONG) } else { Ok(()) }
    }

    pub fn lemma(&mut self, name: &str, comment: &str, lemma: &Lemma) -> Result<()> {
        let (lines, mut printer) =
            (&lemma.derivation.lines, Printer::new(self.system, lemma.names));
        let mut assumptions = Vec::new();
        for (number, fact) in (1..).zip(&lemma.derivation.assumptions) {
            assumptions.push(format!("given_{number}: {}", printer.proposition([fact])?));
        }
        let (given, mut proof) = (assumptions.len(), Script::new(self.system));
        let (mut labels, mut count) = (vec![String::new(); lines.len()], 0);
        for index in needed(lines, &lemma.conclusions) {
            let line = &lines[index];
            let mut granted = String::new();
            match line.reason {
                Reason::Assumed(index_of_assumption) => {
                    labels[index] = format!("given_{}", index_of_assumption + 1);
                    continue;
                }
                Reason::Granted(why) => {
                    let premises = line.premises.iter().map(|&premise| &lines[premise].fact);
                    let rule = printer.proposition(premises.chain([&line.fact]))?;
                    granted = format!("granted_{}", assumptions.len() - given + 1);
                    assumptions.push(format!("{granted}: {rule}  (* {why} *)"));
                    if line.premises.is_empty() {
                        labels[index] = granted;
                        continue;
                    }
                }
                _ => {}
            }
            count += 1;
            proof.say(&format!("  have f{count}: {}", printer.proposition([&line.fact])?))?;
            proof.say(&format!("    {}", justification(&mut printer, line, &labels, &granted)?))?;
            proof.substitutes |= matches!(line.reason, Reason::Instance(c, _) if c.substitutes);
            labels[index] = format!("f{count}");
        }
        let mut conclusions = Vec::new();
        for &index in &lemma.conclusions {
            let fact = printer.proposition([&lines[index].fact])?;
            proof.say(&format!("  show {fact}\n    by (rule {})", labels[index]))?;
            conclusions.push(fact);
        }

        self.say(&format!("\n(* {comment} *)\nlemma {name}:"))?;
        if !printer.variables.is_empty() {
            let variables: Vec<&str> = printer.variables.values().map(String::as_str).collect();
            self.say(&format!("  fixes {} :: tm", variables.join(" ")))?;
        }
        for (keyword, facts) in [("assumes", &assumptions), ("shows", &conclusions)] {
            if !facts.is_empty() {
                self.say(&format!("  {keyword} {}", facts.join("\n    and ")))?;
            }
        }
        self.lemmas += 1;
        self.lemmas_with_grants += usize::from(assumptions.len() > given);
        self.substitutes |= printer.substitutes || proof.substitutes;
        self.say(&format!("proof -\n{}qed", proof.text))
    }
}

/// The lines on which the `conclusions` rest, in order.
fn needed(lines: &[Line], conclusions: &[usize]) -> Vec<usize> {
    let mut is_needed = vec![false; lines.len()];
    conclusions.iter().for_each(|&index| is_needed[index] = true);
    for (index, line) in lines.iter().enumerate().rev() {
        if is_needed[index] {
            line.premises.iter().for_each(|&premise| is_needed[premise] = true);
        }
    }
    (0..lines.len()).filter(|&index| is_needed[index]).collect()
}

/// The proof of one line. `granted` is the name of its assumption, if it has one.
fn justification(
    printer: &mut Printer,
    line: &Line,
    labels: &[String],
    granted: &str,
) -> Result<String> {
    let mut attributes = Vec::new();
    if let Reason::Instance(clause, sigma) = &line.reason {
        let instances = clause.metas.iter().filter_map(|(meta, (name, _))| {
            Some(printer.quoted(*sigma.get(meta)?).map(|term| format!("{name} = {term}")))
        });
        let instances = instances.collect::<Result<Vec<_>>>()?;
        attributes
            .extend((!instances.is_empty()).then(|| format!("where {}", instances.join(" and "))));
    }
    let premises: Vec<&str> = line.premises.iter().map(|&premise| &*labels[premise]).collect();
    attributes.extend((!premises.is_empty()).then(|| format!("OF {}", premises.join(" "))));
    let attributes =
        if attributes.is_empty() { String::new() } else { format!("[{}]", attributes.join(", ")) };
    Ok(match &line.reason {
        Reason::Instance(clause, _) if clause.substitutes => {
            format!("using {}{attributes}\n    by (simp only: substitution)", clause.name)
        }
        Reason::Instance(clause, _) => format!("by (rule {}{attributes})", clause.name),
        Reason::Rule(name) => format!("by (rule {name}{attributes})"),
        Reason::Assumed(_) | Reason::Granted(_) => format!("by (rule {granted}{attributes})"),
        Reason::Counted => format!("by (rule next_step{attributes}) simp"),
        Reason::Calculation if line.fact.predicate == Predicate::Fills => {
            "by (simp only: substitution)".into()
        }
        Reason::Calculation => "by simp".into(),
    })
}
