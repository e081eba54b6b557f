//! Small random programs, with a rule whose sides tend to agree on total arguments.

use critpair_certs::haskell::*;
use fastrand::Rng;

use super::{naive::Tree, oracle::Oracle};
use crate::haskell::kernel::text::certificate;

/// The types have recursion, a strict field, a lone constructor, and a function as a field.
const BASE: &str = "
    data Bool = False | True
    data Nat = Z | S Nat
    data List = Nil | Cons !Bool List
    data Pair = P Bool Nat
    data Box = Box (Nat -> Bool)
    let add (a : Int) (b : Int) : Int = <Add>
    let sub (a : Int) (b : Int) : Int = <Subtract>
    let mul (a : Int) (b : Int) : Int = <Multiply>
    let quot (a : Int) (b : Int) : Int = <Quot>
    let le (a : Int) (b : Int) : Bool = <AtMost>
    let eq (a : Int) (b : Int) : Bool = <Equal>
    rule (f : (Nat -> Nat)) |- Bool: True = True claim total";

pub fn pick<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())].clone()
}

/// The types of the arguments with which a head of this signature has the type `of`.
fn fitting(program: &Program, parameters: &[u32], result: u32, of: u32) -> Option<Vec<u32>> {
    match (&program.types[result as usize], &program.types[of as usize], parameters) {
        _ if result == of => Some(parameters.to_vec()),
        (&Type::Function(from, to), ..) if to == of => Some([parameters, &[from]].concat()),
        (_, &Type::Function(from, to), [given @ .., last]) if (*last, result) == (from, to) => {
            Some(given.to_vec())
        }
        _ => None,
    }
}

/// A term of the type `of`, with variables of the types in `scope`.
pub fn term(rng: &mut Rng, program: &Program, scope: &[u32], of: u32, depth: u32) -> Term {
    let mut heads = vec![(Head::Undefined, Vec::new())];
    let mut offer = |head, arguments: Option<Vec<u32>>, weight| {
        let arguments = arguments.filter(|arguments| depth > 0 || arguments.is_empty());
        heads.extend(arguments.into_iter().flat_map(|arguments| vec![(head, arguments); weight]));
    };
    for (index, &variable) in (0..).zip(scope) {
        offer(Head::Variable(index), fitting(program, &[], variable, of), 24);
    }
    for (index, symbol) in (0..).zip(&program.symbols) {
        let weight = match symbol.meaning {
            Meaning::Constructor(_) => 8,
            Meaning::Primitive(_) if scope.contains(&symbol.parameters[0]) => 10,
            Meaning::Primitive(_) => 1,
            _ => 24,
        };
        offer(Head::Symbol(index), fitting(program, &symbol.parameters, symbol.result, of), weight);
    }
    if let Type::Number(_) = program.types[of as usize] {
        (0..3).for_each(|literal| offer(Head::Literal(literal), Some(Vec::new()), 5));
    }
    let (head, arguments) = pick(rng, &heads);
    Term::new(head, arguments.into_iter().map(|of| term(rng, program, scope, of, depth - 1)))
}

/// A body for the symbol at `index`. A recursive call is mostly on a field.
pub fn meaning(rng: &mut Rng, program: &Program, index: usize) -> Meaning {
    let Symbol { parameters, result, .. } = &program.symbols[index];
    let argument = rng.usize(..parameters.len());
    let mut known = program.clone();
    known.symbols.truncate(if rng.u8(..8) == 0 { usize::MAX } else { index });
    let body = |rng: &mut Rng, fields: &[u32]| {
        let mut scope = [parameters, fields].concat();
        let smaller = fields.iter().position(|&field| field == parameters[argument]);
        let Some(smaller) = smaller else {
            let depth = rng.u32(..3);
            return term(rng, &known, &scope, *result, depth);
        };
        let arguments = parameters.iter().enumerate().map(|(at, &of)| match rng.u8(..4) {
            _ if at == argument => Head::Variable((parameters.len() + smaller) as u32).into(),
            0 => term(rng, &known, &scope, of, 1),
            _ => Head::Variable(at as u32).into(),
        });
        let Term(call) = Term::new(Head::Symbol(index as u32), arguments);
        // The call enters as a further variable, and is then put in its place.
        let stand_in = Head::Variable(scope.len() as u32);
        scope.push(*result);
        let tries: Vec<_> =
            (0..3).map(|n| term(rng, &known, &scope, *result, 2 - n / 2).0).collect();
        let uses = tries.iter().find(|nodes| nodes.contains(&(stand_in, 0)));
        let nodes = uses.unwrap_or(&tries[0]).iter().flat_map(|&(head, count)| {
            let applied = [(call[0].0, call[0].1 + count)];
            if head == stand_in { [&applied, &call[1..]].concat() } else { vec![(head, count)] }
        });
        Term(nodes.collect())
    };
    match (&program.types[parameters[argument] as usize], rng.u8(..8), argument as u32) {
        (_, 0, _) => Meaning::Term(body(rng, &[])),
        (Type::Data { constructors, .. }, 2.., argument) => {
            let fields = constructors.iter().map(|&c| &program.symbols[c as usize].parameters);
            Meaning::Match { argument, alternatives: fields.map(|f| body(rng, f)).collect() }
        }
        (declared, choice, argument) => {
            let has_case = matches!(declared, Type::Number(_)) && choice > 3;
            let cases = has_case.then(|| (0, body(rng, &[]))).into_iter().collect();
            Meaning::Select { argument, cases, otherwise: body(rng, &[]) }
        }
    }
}

pub fn program(rng: &mut Rng) -> Program {
    let mut program = certificate(BASE).problem.program.unwrap();
    // Few types, so that the functions fit together.
    let mut types = vec![rng.u32(..3), rng.u32(1..3)];
    types.extend([rng.u32(..program.types.len() as u32); 2].iter().take(rng.usize(1..3)));
    let first = program.symbols.len();
    for index in 0..rng.usize(2..5) {
        let (name, module) = (format!("f{index}"), "M".into());
        let parameters = (0..rng.usize(1..3)).map(|_| pick(rng, &types)).collect();
        let (result, counted, meaning) = (pick(rng, &types), rng.u8(..4) > 0, Meaning::Unknown);
        program.symbols.push(Symbol { name, module, parameters, result, counted, meaning });
    }
    for index in first..program.symbols.len() {
        program.symbols[index].meaning = meaning(rng, &program, index);
    }
    program.equations = vec![rule(rng, &program, &types)];
    program
}

fn rule(rng: &mut Rng, program: &Program, types: &[u32]) -> Equation {
    let last = program.symbols.last().unwrap();
    let (mut scope, of) = (last.parameters.clone(), last.result);
    scope.extend(rng.bool().then(|| pick(rng, types)));
    let mut oracle = Oracle::new(program);
    let ranges: Vec<_> = scope.iter().map(|&of| (of, Range::Total)).collect();
    let samples = oracle.assignments(&ranges, false, 7);
    let terms: Vec<Term> = (0..40).map(|n| term(rng, program, &scope, of, 1 + n % 3)).collect();
    let glance = |term| samples.iter().map(|s| oracle.glance(&Tree::new(term, s), 3)).collect();
    let glances: Vec<String> = terms.iter().map(glance).collect();
    // Rules about constants, and rules without a call, are too easy.
    let has = |term: &Term, test: &dyn Fn(Head) -> bool| term.0.iter().any(|node| test(node.0));
    let is_call = |head| matches!(head, Head::Symbol(s) if program.symbols[s as usize].counted);
    let is_hard =
        |term| has(term, &is_call) && has(term, &|head| matches!(head, Head::Variable(_)));
    let pairs = (0..terms.len()).flat_map(|a| (0..terms.len()).map(move |b| [a, b]));
    let agree = |&[a, b]: &[usize; 2]| {
        glances[a] == glances[b] && glances[a].contains('(') && terms[a] != terms[b]
    };
    let mut pairs: Vec<_> = pairs.filter(agree).filter(|pair| is_hard(&terms[pair[0]])).collect();
    pairs.push([0, 1]);
    let [left, right] = pick(rng, &pairs).map(|index| terms[index].clone());
    let variables = scope.iter().enumerate().map(|(at, &of)| (format!("v{at}"), of)).collect();
    Equation { instance: String::new(), variables, of, left, right }
}
