//! Makes one symbol of local functions that are the same, so that equal lambdas are equal terms.

use critpair_certs::haskell::{Head, Meaning, Program, Symbol, Term, Type};
use rustc_hash::FxHashMap;

/// Symbols times rounds that are spent. Past that, nothing is merged.
const EFFORT: usize = 2_000_000;

pub fn callees(symbol: &Symbol) -> Vec<usize> {
    let heads = symbol.meaning.terms().into_iter().flat_map(|term| &term.0);
    heads
        .filter_map(
            |(head, _)| if let Head::Symbol(callee) = head { Some(*callee as usize) } else { None },
        )
        .collect()
}

fn rename(term: &mut Term, new: &impl Fn(u32) -> u32) {
    for (head, _) in &mut term.0 {
        if let Head::Symbol(symbol) = head {
            *symbol = new(*symbol);
        }
    }
}

fn terms(meaning: &mut Meaning) -> &mut [Term] {
    match meaning {
        Meaning::Term(term) | Meaning::Select { otherwise: term, .. } => std::slice::from_mut(term),
        Meaning::Match { alternatives, .. } => alternatives,
        _ => &mut [],
    }
}

/// Numbers keys in the order in which each first occurs, and counts them.
fn classes<K: Eq + std::hash::Hash>(keys: impl Iterator<Item = K>) -> (Vec<u32>, usize) {
    let mut numbers = FxHashMap::default();
    let classes = keys.map(|key| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    });
    (classes.collect(), numbers.len())
}

/// Merges by partition refinement, and gives the old index of each symbol that is left.
pub fn merge(program: &mut Program, local: &[bool]) -> Vec<usize> {
    let symbols = &program.symbols;
    let calls: Vec<_> = symbols.iter().map(callees).collect();
    let (mut class, mut count) = classes(symbols.iter().enumerate().map(|(index, symbol)| {
        if !local[index] {
            return Err(index);
        }
        let mut meaning = symbol.meaning.clone();
        terms(&mut meaning).iter_mut().for_each(|term| rename(term, &|_| 0));
        let examined = (0..symbol.parameters.len()).find(|&at| symbol.examines(at));
        let shape = (std::mem::discriminant(&meaning), examined, terms(&mut meaning).to_vec());
        Ok((&symbol.name, &symbol.parameters, symbol.result, symbol.counted, shape))
    }));
    for round in 0.. {
        if round * symbols.len() > EFFORT {
            return (0..symbols.len()).collect();
        }
        let refine = |(own, calls): (&u32, &Vec<usize>)| {
            (*own, calls.iter().map(|&c| class[c]).collect::<Vec<_>>())
        };
        let (finer, more) = classes(class.iter().zip(&calls).map(refine));
        if more == count {
            break;
        }
        (class, count) = (finer, more);
    }

    let (new, mut kept) = (|symbol: u32| class[symbol as usize], Vec::new());
    for (index, mut symbol) in std::mem::take(&mut program.symbols).into_iter().enumerate() {
        if class[index] as usize == kept.len() {
            terms(&mut symbol.meaning).iter_mut().for_each(|term| rename(term, &new));
            program.symbols.push(symbol);
            kept.push(index);
        }
    }
    for equation in &mut program.equations {
        rename(&mut equation.left, &new);
        rename(&mut equation.right, &new);
    }
    for of in &mut program.types {
        if let Type::Data { constructors, .. } = of {
            constructors.iter_mut().for_each(|constructor| *constructor = new(*constructor));
        }
    }
    kept
}
