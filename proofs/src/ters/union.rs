//! Several programs as one, in which they share their types and definitions.

use std::collections::HashMap;

use critpair_certs::haskell::{Equation, Head, Meaning, Program, Symbol, Term, Type};

/// A symbol's module, name and types, and which of those that have all these alike it is.
type Key = (String, String, Vec<u32>, (usize, usize));

#[derive(Default)]
struct Union {
    whole: Program,
    /// Each type without its constructors, and the modules that define those.
    types: HashMap<(Type, Vec<String>), u32>,
    symbols: HashMap<Key, u32>,
}

/// One program with the equations of all, in order.
pub fn union(programs: &[&Program]) -> Program {
    let mut union = Union::default();
    for (number, program) in programs.iter().enumerate() {
        union.add(number, program);
    }
    union.whole
}

impl Union {
    fn add(&mut self, number: usize, program: &Program) {
        let mut types = Vec::new();
        for of in &program.types {
            let index = self.add_type(program, of, &types);
            types.push(index);
        }
        let mut part = Part { union: self, program, types, keys: Vec::new(), pending: Vec::new() };
        part.assign_keys(number);
        for (of, at) in program.types.iter().zip(part.types.clone()) {
            if let Type::Data { name, constructors } = of {
                let constructors = constructors.iter().map(|&symbol| part.symbol(symbol)).collect();
                part.union.whole.types[at as usize] =
                    Type::Data { name: name.clone(), constructors };
            }
        }
        for equation in &program.equations {
            let variables =
                equation.variables.iter().map(|v| (v.0.clone(), part.types[v.1 as usize]));
            let (variables, of) = (variables.collect(), part.types[equation.of as usize]);
            let [left, right] = [&equation.left, &equation.right].map(|side| part.term(side));
            let instance = equation.instance.clone();
            part.union.whole.equations.push(Equation { instance, variables, of, left, right });
        }
        while let Some((own, shared)) = part.pending.pop() {
            let meaning = part.meaning(&program.symbols[own as usize].meaning);
            part.union.whole.symbols[shared as usize].meaning = meaning;
        }
    }

    fn add_type(&mut self, program: &Program, of: &Type, earlier: &[u32]) -> u32 {
        let key = match of {
            Type::Function(from, to) => {
                (Type::Function(earlier[*from as usize], earlier[*to as usize]), Vec::new())
            }
            Type::Data { name, constructors } => {
                let modules =
                    constructors.iter().map(|&at| program.symbols[at as usize].module.clone());
                (Type::Data { name: name.clone(), constructors: Vec::new() }, modules.collect())
            }
            Type::Opaque(_) | Type::Number(_) => (of.clone(), Vec::new()),
        };
        *self.types.entry(key).or_insert_with_key(|key| {
            self.whole.types.push(key.0.clone());
            self.whole.types.len() as u32 - 1
        })
    }
}

/// A program on its way into the union.
struct Part<'a> {
    union: &'a mut Union,
    program: &'a Program,
    types: Vec<u32>,
    keys: Vec<Key>,
    /// The symbols whose meanings are yet to be copied, by their indices here and in the union.
    pending: Vec<(u32, u32)>,
}

impl Part<'_> {
    fn assign_keys(&mut self, number: usize) {
        let mut counts = HashMap::new();
        for symbol in &self.program.symbols {
            let types = symbol.parameters.iter().chain([&symbol.result]);
            let types: Vec<u32> = types.map(|&of| self.types[of as usize]).collect();
            let count = counts.entry((&symbol.module, &symbol.name, types.clone())).or_insert(0);
            *count += 1;
            // The name of a function that the translation made holds in one program only.
            let owner = if symbol.name.contains('#') { number } else { 0 };
            self.keys.push((symbol.module.clone(), symbol.name.clone(), types, (owner, *count)));
        }
    }

    fn symbol(&mut self, own: u32) -> u32 {
        let (key, symbols) = (&self.keys[own as usize], &mut self.union.whole.symbols);
        *self.union.symbols.entry(key.clone()).or_insert_with(|| {
            let (shared, mut parameters) = (symbols.len() as u32, key.2.clone());
            let result = parameters.pop().unwrap_or_default();
            symbols.push(Symbol {
                parameters,
                result,
                ..self.program.symbols[own as usize].clone()
            });
            self.pending.push((own, shared));
            shared
        })
    }

    fn term(&mut self, term: &Term) -> Term {
        let node = |&(head, count): &(Head, u32)| match head {
            Head::Symbol(own) => (Head::Symbol(self.symbol(own)), count),
            _ => (head, count),
        };
        Term(term.0.iter().map(node).collect())
    }

    fn meaning(&mut self, meaning: &Meaning) -> Meaning {
        let mut meaning = meaning.clone();
        let terms: Vec<&mut Term> = match &mut meaning {
            Meaning::Term(term) => vec![term],
            Meaning::Match { alternatives, .. } => alternatives.iter_mut().collect(),
            Meaning::Select { cases, otherwise, .. } => {
                cases.iter_mut().map(|case| &mut case.1).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        };
        terms.into_iter().for_each(|term| *term = self.term(term));
        meaning
    }
}
