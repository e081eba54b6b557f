//! Random changes to a certificate. Most keep it well typed and keep its last lemma the claim, so
//! that it is the proof itself that has to fail.

use critpair_certs::haskell::*;
use critpair_certs::{Certificate, Claim, Proof};
use fastrand::Rng;

use super::oracle::Oracle;
use super::programs::{meaning, pick, term};

pub fn change(rng: &mut Rng, certificate: &mut Certificate) {
    let (Some(program), Claim::Haskell(property)) =
        (&mut certificate.problem.program, &mut certificate.claim)
    else {
        panic!("the claim is not about Haskell")
    };
    match (rng.u8(..10), &mut certificate.proof) {
        (0, _) => *property = pick(rng, &Property::ALL),
        (1..4, _) => definition(rng, program),
        (4..6, _) => side(rng, program),
        (_, Proof::Induction(lemmas)) => {
            let index = rng.usize(..lemmas.len());
            if rng.bool() {
                statement(rng, &mut lemmas[index].statement)
            } else {
                inference(rng, &mut lemmas[index].proof)
            }
            return;
        }
        (_, Proof::Witness(witness)) => evidence(rng, program, witness),
        (_, other) => panic!("{other:?} is not about Haskell"),
    }
    if let Proof::Induction(lemmas) = &mut certificate.proof {
        let claim = Oracle::new(program).claim(&program.equations[0], *property);
        let old = lemmas.last().unwrap().statement.relation;
        for lemma in lemmas.iter_mut().filter(|lemma| lemma.statement.relation == old) {
            lemma.statement.relation = claim.relation;
        }
        lemmas.last_mut().unwrap().statement = claim;
    }
}

fn definition(rng: &mut Rng, program: &mut Program) {
    let index = rng.usize(..program.symbols.len());
    let Symbol { meaning: old, parameters, .. } = program.symbols[index].clone();
    match old {
        Meaning::Constructor(_) => {
            let strict = (0..parameters.len() as u32).filter(|_| rng.bool()).collect();
            program.symbols[index].meaning = Meaning::Constructor(strict);
        }
        Meaning::Primitive(_) => {
            use Primitive::*;
            let operation = pick(rng, &[Add, Subtract, Multiply, Quot, Equal, AtMost]);
            program.symbols[index].meaning = Meaning::Primitive(operation);
        }
        _ if rng.bool() => program.symbols[index].counted ^= true,
        _ => {
            let mut new = meaning(rng, program, index);
            // Keeping the other alternatives lets more of the proof go through.
            if let (
                Meaning::Match { argument, alternatives },
                Meaning::Match { argument: before, alternatives: kept },
            ) = (&mut new, old)
                && *argument == before
            {
                let keep = rng.usize(..kept.len());
                alternatives[keep] = kept[keep].clone();
            }
            program.symbols[index].meaning = new;
        }
    }
}

fn side(rng: &mut Rng, program: &mut Program) {
    let Equation { variables, of, .. } = &program.equations[0];
    let (scope, depth): (Vec<u32>, _) = (variables.iter().map(|v| v.1).collect(), rng.u32(..2));
    let new = term(rng, program, &scope, *of, depth);
    let Equation { left, right, .. } = &mut program.equations[0];
    match rng.u8(..4) {
        0 => std::mem::swap(left, right),
        1 => *(if rng.bool() { left } else { right }) = new,
        _ => {
            let Term(nodes) = if rng.bool() { left } else { right };
            let variable = Head::Variable(rng.u32(..scope.len() as u32));
            let leaves: Vec<usize> = (0..nodes.len()).filter(|&at| nodes[at].1 == 0).collect();
            nodes[pick(rng, &leaves)].0 = pick(rng, &[Head::Undefined, variable]);
        }
    }
}

fn statement(rng: &mut Rng, statement: &mut Statement) {
    match rng.u8(..5) {
        0 => std::mem::swap(&mut statement.left, &mut statement.right),
        1 => {
            statement.relation = pick(
                rng,
                &[Relation::Equal, Relation::Below, Relation::ImprovedBy, Relation::Total],
            )
        }
        2 if statement.premises.pop().is_some() => {}
        _ => {
            for variable in &mut statement.variables {
                variable.1 = pick(rng, &[variable.1, Range::Any, Range::Defined]);
            }
        }
    }
}

fn inference(rng: &mut Rng, proof: &mut Vec<Inference>) {
    use Inference::*;
    let at = rng.usize(..proof.len());
    match (rng.u8(..4), &mut proof[at]) {
        (0, _) if at > 0 => drop(proof.remove(at)),
        (1, inference) => {
            *inference = pick(rng, &[Same, Parts, Apply, BothWays, Arithmetic, Order, Constant])
        }
        (_, Unfold(place) | Known(place, _) | Replace(place, _)) => place.right ^= true,
        (_, Split { total, .. }) => *total ^= true,
        (_, Lemma { reading, .. }) => {
            *reading = pick(rng, &[Reading::Forward, Reading::Backward, Reading::Dense])
        }
        _ => {
            let other = pick(rng, proof);
            proof.insert(at, other);
        }
    }
}

fn evidence(rng: &mut Rng, program: &Program, witness: &mut Witness) {
    let variables = &program.equations[0].variables;
    let at = rng.usize(..variables.len());
    match rng.u8(..4) {
        0 if witness.path.pop().is_some() => {}
        1 => witness.path.push(Probe::Field(rng.u32(..2))),
        _ => {
            let mut constructors = program.clone();
            constructors.symbols.retain(|symbol| matches!(symbol.meaning, Meaning::Constructor(_)));
            witness.arguments[at] = term(rng, &constructors, &[], variables[at].1, 2);
        }
    }
}
