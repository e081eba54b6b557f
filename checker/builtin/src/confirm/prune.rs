//! Leaves out of a program what its equations do not need.

use std::collections::HashMap;

use critpair_certs::haskell::{Head, Meaning, Program, Term, Type};

struct Pruner<'a> {
    source: &'a Program,
    types: Vec<Type>,
    type_indices: HashMap<u32, u32>,
    /// The old index of each symbol that is kept, and the reverse.
    symbols: Vec<u32>,
    symbol_indices: HashMap<u32, u32>,
}

/// The smaller program, and the new index of each type that it has.
pub fn prune(source: &Program) -> (Program, HashMap<u32, u32>) {
    let (types, type_indices, symbols, symbol_indices) = Default::default();
    let mut pruner = Pruner { source, types, type_indices, symbols, symbol_indices };
    let (mut equations, mut symbols) = (source.equations.clone(), Vec::new());
    for equation in &mut equations {
        let variables = equation.variables.iter_mut().map(|variable| &mut variable.1);
        variables.chain([&mut equation.of]).for_each(|of| pruner.keep_type(of));
        pruner.keep_term(&mut equation.left);
        pruner.keep_term(&mut equation.right);
    }
    while let Some(&old) = pruner.symbols.get(symbols.len()) {
        let mut symbol = source.symbols[old as usize].clone();
        symbol
            .parameters
            .iter_mut()
            .chain([&mut symbol.result])
            .for_each(|of| pruner.keep_type(of));
        let terms = match &mut symbol.meaning {
            Meaning::Term(term) => vec![term],
            Meaning::Match { alternatives, .. } => alternatives.iter_mut().collect(),
            Meaning::Select { cases, otherwise, .. } => {
                cases.iter_mut().map(|case| &mut case.1).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        };
        terms.into_iter().for_each(|term| pruner.keep_term(term));
        symbols.push(symbol);
    }
    let program = Program { rule: source.rule.clone(), types: pruner.types, symbols, equations };
    (program, pruner.type_indices)
}

/// Each of these changes old indices to new ones.
impl Pruner<'_> {
    fn keep_symbol(&mut self, symbol: &mut u32) {
        *symbol = *self.symbol_indices.entry(*symbol).or_insert_with(|| {
            self.symbols.push(*symbol);
            self.symbols.len() as u32 - 1
        });
    }

    fn keep_term(&mut self, term: &mut Term) {
        for (head, _) in &mut term.0 {
            if let Head::Symbol(symbol) = head {
                self.keep_symbol(symbol);
            }
        }
    }

    fn keep_type(&mut self, of: &mut u32) {
        if !self.type_indices.contains_key(of) {
            let mut kept = self.source.types[*of as usize].clone();
            match &mut kept {
                Type::Function(from, to) => {
                    [from, to].into_iter().for_each(|of| self.keep_type(of))
                }
                Type::Data { constructors, .. } => {
                    constructors.iter_mut().for_each(|symbol| self.keep_symbol(symbol));
                }
                Type::Opaque(_) | Type::Number(_) => {}
            }
            self.type_indices.insert(*of, self.types.len() as u32);
            self.types.push(kept);
        }
        *of = self.type_indices[of];
    }
}
