//! One program from the translations of two versions of a file.
//!
//! Each has the rule `f xs = f xs`. The result has the old left side and the new right side. Types
//! and symbols become one if nothing in their names or definitions tells them apart.

use std::hash::Hash;

use critpair_certs::haskell::{Equation, Head, Meaning, Program, Symbol, Term, Type};
use rustc_hash::{FxHashMap, FxHashSet};

/// New indices for types and symbols.
struct Renumbering<'a> {
    of: &'a dyn Fn(u32) -> u32,
    symbol: &'a dyn Fn(u32) -> u32,
}

impl Renumbering<'_> {
    fn term(&self, term: &Term) -> Term {
        let node = |&(head, count)| match head {
            Head::Symbol(symbol) => (Head::Symbol((self.symbol)(symbol)), count),
            _ => (head, count),
        };
        Term(term.0.iter().map(node).collect())
    }

    fn of(&self, of: &Type) -> Type {
        match of {
            Type::Function(from, to) => Type::Function((self.of)(*from), (self.of)(*to)),
            Type::Data { name, constructors } => {
                let constructors = constructors.iter().map(|&c| (self.symbol)(c)).collect();
                Type::Data { name: name.clone(), constructors }
            }
            Type::Opaque(_) | Type::Number(_) => of.clone(),
        }
    }

    fn symbol(&self, symbol: &Symbol) -> Symbol {
        let meaning = match &symbol.meaning {
            Meaning::Term(term) => Meaning::Term(self.term(term)),
            Meaning::Match { argument, alternatives } => Meaning::Match {
                argument: *argument,
                alternatives: alternatives.iter().map(|term| self.term(term)).collect(),
            },
            Meaning::Select { argument, cases, otherwise } => Meaning::Select {
                argument: *argument,
                cases: cases.iter().map(|(literal, term)| (*literal, self.term(term))).collect(),
                otherwise: self.term(otherwise),
            },
            Meaning::Constructor(_)
            | Meaning::Primitive(_)
            | Meaning::Unknown
            | Meaning::Instance => symbol.meaning.clone(),
        };
        Symbol {
            name: symbol.name.clone(),
            module: symbol.module.clone(),
            parameters: symbol.parameters.iter().map(|&of| (self.of)(of)).collect(),
            result: (self.of)(symbol.result),
            counted: symbol.counted,
            meaning,
        }
    }

    fn program(&self, program: &Program) -> Program {
        let equation = |equation: &Equation| Equation {
            instance: equation.instance.clone(),
            variables: equation
                .variables
                .iter()
                .map(|(x, of)| (x.clone(), (self.of)(*of)))
                .collect(),
            of: (self.of)(equation.of),
            left: self.term(&equation.left),
            right: self.term(&equation.right),
        };
        Program {
            rule: program.rule.clone(),
            types: program.types.iter().map(|of| self.of(of)).collect(),
            symbols: program.symbols.iter().map(|symbol| self.symbol(symbol)).collect(),
            equations: program.equations.iter().map(equation).collect(),
        }
    }
}

/// Numbers keys in the order in which each first occurs.
fn classes<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Vec<u32> {
    let mut numbers = FxHashMap::default();
    let number = |key| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    };
    keys.map(number).collect()
}

/// All that a symbol is, in a form that can be hashed.
fn key(symbol: &Symbol) -> impl Eq + Hash {
    let (numbers, primitive) = match &symbol.meaning {
        Meaning::Constructor(strict) => (strict.iter().map(|&field| field.into()).collect(), None),
        Meaning::Match { argument, .. } => (vec![i64::from(*argument)], None),
        Meaning::Select { argument, cases, .. } => {
            (cases.iter().map(|case| case.0).chain([i64::from(*argument)]).collect(), None)
        }
        Meaning::Primitive(primitive) => (Vec::new(), Some(*primitive)),
        Meaning::Term(_) | Meaning::Unknown | Meaning::Instance => (Vec::new(), None),
    };
    let Symbol { name, module, parameters, result, counted, meaning } = symbol;
    let meaning = (std::mem::discriminant(meaning), numbers, primitive, meaning.terms());
    (name, module, parameters, result, counted, meaning)
}

/// The coarsest partition of types and of symbols in which the members of a class have the same
/// definition, and the program in terms of those classes.
fn partition(whole: &Program) -> (Vec<u32>, Vec<u32>, Program) {
    let (mut types, mut symbols) = (vec![0; whole.types.len()], vec![0; whole.symbols.len()]);
    loop {
        let (of, symbol) = (|of| types[of as usize], |symbol| symbols[symbol as usize]);
        let quotient = Renumbering { of: &of, symbol: &symbol }.program(whole);
        let finer = (classes(quotient.types.iter()), classes(quotient.symbols.iter().map(key)));
        if finer.0 == types && finer.1 == symbols {
            return (types, symbols, quotient);
        }
        (types, symbols) = finer;
    }
}

/// The first member of each class.
fn representatives<T>(members: Vec<T>, classes: &[u32]) -> Vec<T> {
    let mut seen = FxHashSet::default();
    let firsts = members.into_iter().zip(classes).filter(|(_, class)| seen.insert(**class));
    firsts.map(|(member, _)| member).collect()
}

/// Whether two of one version's own types, or two of its unknown methods, have become one. A proof
/// would then be about less than the rule.
fn conflates(version: &Program, types: &[u32], symbols: &[u32]) -> bool {
    let unknown =
        version.symbols.iter().zip(symbols).filter(|(s, _)| s.meaning == Meaning::Unknown);
    let opaque = version.types.iter().zip(types).filter(|(of, _)| matches!(of, Type::Opaque(_)));
    let mut seen = FxHashSet::default();
    let mut all = unknown.map(|(_, class)| (0, class)).chain(opaque.map(|(_, class)| (1, class)));
    !all.all(|class| seen.insert(class))
}

/// The merged program, if the equations of the two are at the same types. `modules` names the old
/// and the new module, which count as one.
pub fn merge(old: &Program, new: &Program, modules: [&str; 2]) -> Option<Program> {
    let (old_types, old_symbols) = (old.types.len(), old.symbols.len());
    let (of, symbol) = (|of| of + old_types as u32, |symbol| symbol + old_symbols as u32);
    let mut moved = Renumbering { of: &of, symbol: &symbol }.program(new);
    for symbol in moved.symbols.iter_mut().filter(|symbol| symbol.module == modules[1]) {
        symbol.module = modules[0].into();
    }
    let mut whole = old.clone();
    whole.types.extend(moved.types);
    whole.symbols.extend(moved.symbols);
    whole.equations.extend(moved.equations);

    let (types, symbols, mut merged) = partition(&whole);
    if old.equations.len() != new.equations.len()
        || conflates(old, &types, &symbols)
        || conflates(new, &types[old_types..], &symbols[old_symbols..])
    {
        return None;
    }
    let rights = merged.equations.split_off(old.equations.len());
    for (equation, right) in merged.equations.iter_mut().zip(rights) {
        let signature =
            |e: &Equation| e.variables.iter().map(|x| x.1).chain([e.of]).collect::<Vec<_>>();
        if signature(equation) != signature(&right) {
            return None;
        }
        equation.right = right.right;
    }
    merged.types = representatives(merged.types, &types);
    merged.symbols = representatives(merged.symbols, &symbols);
    let shared = symbols[..old_symbols].iter().max().map_or(0, |&last| last as usize + 1);
    tell_apart(&mut merged, shared);
    Some(merged)
}

/// Gives a prime to each function of the new version alone that has the name of an old one.
fn tell_apart(program: &mut Program, shared: usize) {
    let names: FxHashSet<String> = program.symbols.iter().map(|s| s.name.clone()).collect();
    let (old, new) = program.symbols.split_at_mut(shared);
    let old: FxHashSet<_> = old.iter().map(|symbol| (&symbol.module, &symbol.name)).collect();
    for symbol in new.iter_mut().filter(|symbol| !symbol.meaning.terms().is_empty()) {
        if old.contains(&(&symbol.module, &symbol.name)) {
            let is_word = symbol.name.starts_with(|c: char| c.is_alphabetic() || c == '_');
            while names.contains(&symbol.name) {
                symbol.name.push_str(if is_word { "'" } else { "!" });
            }
        }
    }
}
