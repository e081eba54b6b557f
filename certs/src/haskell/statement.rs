//! What a claim about a Haskell rule says, in words and definitions.

use super::printer::quoted;
use super::{Meaning, Program, Property, Type};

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
        let [yes, no] = match property {
            Property::Preserves => ["preserves", "does not preserve"],
            Property::Reflects => ["reflects", "does not reflect"],
            Property::Total => ["holds on total arguments", "fails on total arguments"],
            Property::Improvement => ["is an improvement", "is no improvement"],
        };
        let mut lines =
            vec![format!("the rule {} {}.", quoted(&self.rule), if refutes { no } else { yes })];
        lines.push("  The claim is:".into());
        lines.extend(property.meaning().iter().map(|line| format!("    {line}")));
        if self.symbols.iter().any(|symbol| symbol.meaning == Meaning::Unknown) {
            let total = if property == Property::Total { "total " } else { "" };
            lines.push(format!("    A symbol without a definition stands for any {total}value."));
        }
        lines.push("  rule".into());
        lines.extend(self.rules().iter().map(|rule| format!("    {rule}")));
        lines.push("  translated definitions".into());
        lines.extend(
            self.definitions()
                .iter()
                .flat_map(|text| text.lines())
                .map(|line| format!("    {line}")),
        );
        lines
    }
}
