//! A witness as a Haskeller reads it.

use std::collections::BTreeMap;

use critpair_certs::{Certificate, Claim, Proof};
use critpair_certs::{haskell::Type, notation::printable};
use critpair_haskell::{Module, Rule};
use critpair_witness::{Explanation, Steps, explain};

#[derive(PartialEq, Eq)]
pub struct Shown {
    explanation: Explanation,
    /// The types that were chosen.
    instance: String,
    /// Each side on the arguments, for GHCi. Without a `Show` instance, only the part that differs.
    lines: [String; 2],
}

impl Shown {
    /// The witness in an accepted certificate. Without the source, the sides are the translated ones.
    pub fn new(certificate: &Certificate, source: Option<(&Module, &Rule)>) -> Option<Self> {
        let (Some(program), Claim::Haskell(property), Proof::Witness(witness)) =
            (&certificate.problem.program, certificate.claim, &certificate.proof)
        else {
            return None;
        };
        let is_valid =
            |text: &str| source.is_none_or(|(module, _)| module.expression(text).is_ok());
        let explanation = explain(program, property, witness, &is_valid)?;
        let equation = program.equations.get(witness.equation as usize)?;
        let sides = match source {
            Some((_, rule)) => [rule.left.clone(), rule.right.clone()],
            None => program.equation(equation).1,
        };
        let result = |of: u32, _| match program.types[of as usize] {
            Type::Function(_, to) => to,
            _ => of,
        };
        let of = explanation.further.iter().fold(equation.of, result);
        let prints = source.is_some_and(|(module, _)| module.is_showable(program, of));
        let line = if prints { Explanation::line } else { Explanation::probe_line };
        let lines = sides.map(|side| printable(&line(&explanation, &side)));
        Some(Self { explanation, instance: printable(&equation.instance), lines })
    }

    /// Whether the sides yield different values, and not just more or less of one.
    pub fn clashes(&self) -> bool {
        matches!(&self.explanation.probed, [Some(left), Some(right)] if left != right)
    }

    fn arguments(&self) -> String {
        let bindings = self.explanation.bindings.iter();
        let mut parts: Vec<String> =
            bindings.map(|b| format!("{} = {}", b.name, b.expression)).collect();
        let further = &self.explanation.further;
        parts.extend((!further.is_empty()).then(|| format!("applied to {}", further.join(" "))));
        printable(&parts.join("; "))
    }

    fn steps(&self) -> Option<String> {
        let Steps { by_name: [left, right], shared } = self.explanation.steps?;
        let sharing = match shared {
            [first, second] if shared != [left, right] => {
                format!(" ({first} and {second} with sharing)")
            }
            _ => String::new(),
        };
        Some(format!("{left} on the left, {right} on the right{sharing}"))
    }

    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        let at = (!self.instance.is_empty()).then(|| format!("at {}", self.instance));
        let arguments = Some(self.arguments()).filter(|text| !text.is_empty());
        let setting: Vec<String> =
            arguments.map(|text| format!("with {text}")).into_iter().chain(at).collect();
        lines.extend((!setting.is_empty()).then(|| setting.join(", ")));
        let [left, right] = self.explanation.results.each_ref().map(|result| printable(result));
        lines.extend(
            self.explanation.focus.iter().map(|f| format!("seen through {}", printable(f))),
        );
        lines.extend([format!("left:  {left}"), format!("right: {right}")]);
        match self.steps() {
            Some(steps) => lines.push(format!("steps: {steps}")),
            None => lines.extend(self.lines.iter().map(|line| format!("ghci> {line}"))),
        }
        lines.join("\n")
    }

    /// The `witness` field of a JSON record.
    pub fn fields(&self) -> BTreeMap<&'static str, String> {
        let ([term, rewritten], [left, right]) =
            (self.lines.clone(), self.explanation.results.clone());
        let mut fields = BTreeMap::from([
            ("term", term),
            ("rewritten", rewritten),
            ("left", left),
            ("right", right),
            ("arguments", self.arguments()),
            ("instance", self.instance.clone()),
        ]);
        fields.extend(self.steps().map(|steps| ("steps", steps)));
        fields
    }
}
