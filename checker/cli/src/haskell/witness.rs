//! A witness as a Haskeller reads it.

use std::collections::BTreeMap;

use critpair_certs::notation::printable;
use critpair_certs::{Certificate, Claim, Proof};
use critpair_haskell::{Module, Rule};
use critpair_witness::{Explanation, Steps, explain};

#[derive(PartialEq, Eq)]
pub struct Shown {
    explanation: Explanation,
    /// The types that were chosen.
    instance: String,
    /// Each side on the arguments, for GHCi.
    lines: [String; 2],
    /// The same, cut down to the part that differs, so that they need no `Show` instance.
    probes: [String; 2],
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
        let lines = sides.each_ref().map(|side| printable(&explanation.line(side)));
        let probes = sides.each_ref().map(|side| printable(&explanation.probe_line(side)));
        Some(Self { explanation, instance: printable(&equation.instance), lines, probes })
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
        for (line, result) in self.lines.iter().zip(&self.explanation.results) {
            lines.extend([format!("ghci> {line}"), format!("  is {}", printable(result))]);
        }
        lines.extend(self.steps().map(|steps| format!("steps: {steps}")));
        lines.join("\n")
    }

    /// The `witness` field of a JSON record.
    pub fn fields(&self) -> BTreeMap<&'static str, String> {
        let ([term, rewritten], [left, right]) =
            (self.lines.clone(), self.explanation.results.clone());
        let [left_probe, right_probe] = self.probes.clone();
        let mut fields = BTreeMap::from([
            ("term", term),
            ("rewritten", rewritten),
            ("left", left),
            ("right", right),
            ("left_probe", left_probe),
            ("right_probe", right_probe),
            ("arguments", self.arguments()),
            ("instance", self.instance.clone()),
        ]);
        fields.extend(self.steps().map(|steps| ("steps", steps)));
        fields
    }
}
