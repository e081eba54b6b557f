//! How long a program's text can be. Types share their parts, so it can be exponential.

use super::{Head, Meaning, Program, Symbol, Term, Type};

impl Program {
    /// No less than the bytes of [`Program::definitions`], all type names and all equations.
    pub fn printed_bytes(&self) -> u64 {
        // Escaping makes at most six bytes of one. The constant covers a suffix and punctuation.
        let text = |text: &str| 6 * text.len() as u64 + 48;
        let total = |sizes: &mut dyn Iterator<Item = u64>| sizes.fold(0, u64::saturating_add);
        let at = |sizes: &[u64], index: u32| sizes.get(index as usize).copied().unwrap_or(48);
        let mut types = Vec::new();
        for of in &self.types {
            types.push(match of {
                Type::Function(from, to) => {
                    total(&mut [at(&types, *from), at(&types, *to), 8].into_iter())
                }
                Type::Opaque(name) | Type::Data { name, .. } => text(name),
                Type::Number(_) => 48,
            });
        }
        let signature = |symbol: &Symbol| {
            let parts = symbol.parameters.iter().chain([&symbol.result]);
            total(
                &mut parts.map(|&of| at(&types, of).saturating_add(48)).chain([text(&symbol.name)]),
            )
        };
        let heads: Vec<u64> = self.symbols.iter().map(signature).collect();
        let declared = |of: &Type| match of {
            Type::Data { constructors, .. } => {
                total(&mut constructors.iter().map(|&c| at(&heads, c)))
            }
            _ => 0,
        };
        let declarations: Vec<u64> = self.types.iter().map(declared).collect();
        let term = |term: &Term, variable: u64| {
            total(&mut term.0.iter().map(|node| match node.0 {
                Head::Symbol(symbol) => {
                    self.symbols.get(symbol as usize).map_or(48, |s| text(&s.name))
                }
                _ => variable,
            }))
        };
        let symbols = self.symbols.iter().zip(&heads).flat_map(|(symbol, &head)| {
            let terms = symbol.meaning.terms();
            let patterns = self.examined(symbol).map_or(0, |of| at(&declarations, of));
            let bodies = total(&mut terms.iter().map(|body| term(body, 48)));
            let result = at(&declarations, symbol.result);
            let result = if matches!(symbol.meaning, Meaning::Primitive(_)) { result } else { 0 };
            [
                text(&symbol.module),
                head.saturating_mul(terms.len() as u64 + 3),
                patterns,
                bodies,
                result,
            ]
        });
        let equations = self.equations.iter().flat_map(|equation| {
            let widest = equation.variables.iter().map(|v| text(&v.0)).max().unwrap_or(48);
            let binders = equation.variables.iter().flat_map(|v| [text(&v.0), at(&types, v.1)]);
            let binders = binders.chain([at(&types, equation.of)]);
            binders.chain([&equation.left, &equation.right].map(|side| term(side, widest)))
        });
        total(&mut symbols.chain(equations).chain(types.iter().chain(&declarations).copied()))
    }
}
