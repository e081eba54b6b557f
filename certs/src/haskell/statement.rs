//! What a claim about a Haskell rule says, in words and definitions.

use super::{Equation, Meaning, Program, Property, Type};
use crate::notation::printable;

impl Property {
    /// What the claim says, in lines.
    pub fn meaning(self) -> &'static [&'static str] {
        match self {
            Self::Preserves => &[
                "Whatever the left side yields, the right side yields too, on partial and",
                "infinite arguments as well.",
            ],
            Self::Reflects => &[
                "Whatever the right side yields, the left side yields too, on partial and",
                "infinite arguments as well.",
            ],
            Self::Total => {
                &["The sides are equal on finite, fully defined arguments and total functions."]
            }
            Self::Improvement => &[
                "In every program, the right side yields what the left does, in no more steps.",
                "A step is a call of a recursive function, under call-by-name. Other calls are",
                "free, as if inlined, and nothing is shared. Steps are not GHC's run time.",
            ],
        }
    }
}

impl Program {
    /// Every name in the program.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let types = self.types.iter().filter_map(|declared| match declared {
            Type::Opaque(name) | Type::Data { name, .. } => Some(name),
            Type::Number(_) | Type::Function(..) => None,
        });
        let variables = self.equations.iter().flat_map(|equation| &equation.variables);
        (self.symbols.iter().flat_map(|symbol| [&symbol.name, &symbol.module]))
            .chain(types.chain(variables.map(|variable| &variable.0)))
            .chain([&self.rule])
    }

    pub(crate) fn statement(&self, property: Property, refutes: bool) -> Vec<String> {
        let (name, rule) = (property.name(), printable(&self.rule));
        let verdict = if refutes { "does not hold" } else { "holds" };
        let mut lines = vec![format!("`{name}` {verdict} of the Haskell rule {rule:?}.")];
        lines.push("  The claim is:".into());
        lines.extend(property.meaning().iter().map(|line| format!("    {line}")));
        if self.symbols.iter().any(|symbol| symbol.meaning == Meaning::Unknown) {
            let total = if property == Property::Total { "total " } else { "" };
            lines.push(format!("    A symbol without a definition stands for any {total}value."));
        }
        lines.push("  rule".into());
        lines.extend(self.equations.iter().map(|equation| format!("    {}", self.rule(equation))));
        lines.push("  translated definitions".into());
        lines.extend(
            self.definitions()
                .iter()
                .flat_map(|text| text.lines())
                .map(|line| format!("    {line}")),
        );
        lines
    }

    fn rule(&self, equation: &Equation) -> String {
        let (names, [left, right]) = self.equation(equation);
        let types = equation.variables.iter().map(|variable| self.type_name(variable.1));
        let binders: String =
            names.iter().zip(types).map(|(name, of)| format!(" ({name} :: {of})")).collect();
        format!("forall{binders}. {left} = {right}")
    }
}
