//! The arguments of the theorems in `Checker.v`, in the notation of `Evidence.v`.

use critpair_certs::{
    CriticalPair, Divergence, Node, Proof, Separation, Status, Term, Transition, Valley, notation,
};

use super::System;
use crate::coq::names::Names;
use crate::coq::scope::{Metas, define};
use crate::coq::syntax::{column, comment, list};
use crate::export::Refusal;

/// The definitions, and the method's theorem applied to them.
pub fn write(system: &System, names: &mut Names) -> Result<(String, String), Refusal> {
    let (definitions, theorem, arguments) = match &system.signature.certificate.proof {
        Proof::KnuthBendix { order, pairs } => {
            let definitions = path_order(system, order) + &joins(system, names, pairs)?;
            (definitions, "knuth_bendix", " order pairs")
        }
        Proof::Orthogonal => (String::new(), "orthogonality", ""),
        Proof::StronglyClosed(pairs) => {
            (joins(system, names, pairs)?, "strongly_closed_pairs", " pairs")
        }
        Proof::Divergence(proof) => {
            let runs = runs(system, names, proof)?;
            match &proof.separation {
                Separation::NormalForms => (runs, "normal_forms", " runs"),
                Separation::Tcap => (runs, "tcap", " runs"),
                Separation::Automaton(transitions) => {
                    let definitions = runs + &automaton(system, names, &proof.names, transitions)?;
                    (definitions, "automaton", " runs transitions")
                }
                Separation::Approximation { .. } => return Err(system.signature.malformed()),
                Separation::Reducts(sets) => (
                    runs + &reducts(system, names, &proof.names, sets)?,
                    "reducts",
                    " runs reducts",
                ),
            }
        }
        _ => return Err(system.signature.malformed()),
    };
    Ok((definitions, format!("Checker.by_{theorem} Sigma rules{arguments}")))
}

fn path_order(system: &System, order: &[Status]) -> String {
    let mut symbols = system.signature.certificate.problem.signature.iter();
    let status = |Status { rank, arguments }: &Status| {
        let name = notation::name(symbols.next().map_or("", |symbol| &symbol.name));
        format!("Status {rank} {} {}", list(arguments), comment(&name))
    };
    format!(
        "(* A path order: each symbol's rank, and the order in which it compares arguments. *)\n\
         Definition order : list Evidence.status := {}.\n\n",
        column(2, order.iter().map(status))
    )
}

fn joins(system: &System, names: &mut Names, pairs: &[CriticalPair]) -> Result<String, Refusal> {
    let mut text = String::from(
        "(* Each critical pair: the peak, its inner and outer step, and their joins.\n   \
         A step has its rule, the path to its redex and its result. *)\n",
    );
    let mut identifiers = Vec::new();
    for (number, CriticalPair { names: variables, peak, inner, outer, valleys }) in (1..).zip(pairs)
    {
        let identifier = names.global(&format!("pair_{number}"));
        let head = (identifier.as_str(), "Evidence.critical_pair");
        text += &define(&system.signature, names, head, Metas::named(variables), |scope| {
            let peak = scope.term(peak)?;
            let (inner, outer) = (system.step(scope, inner)?, system.step(scope, outer)?);
            let valley = |Valley { left, right }: &Valley| {
                let (left, right) = (system.run(scope, 6, left)?, system.run(scope, 6, right)?);
                Ok(format!("Valley {left} {right}"))
            };
            let valleys = column(4, valleys.iter().map(valley).collect::<Result<Vec<_>, _>>()?);
            Ok(format!("Peak {peak}\n    ({inner})\n    ({outer}) {valleys}"))
        })?;
        text.push('\n');
        identifiers.push(identifier);
    }
    let pairs = column(2, identifiers);
    Ok(format!("{text}Definition pairs : list Evidence.critical_pair := {pairs}.\n"))
}

fn runs(system: &System, names: &mut Names, proof: &Divergence) -> Result<String, Refusal> {
    let Divergence { peak, left, right, .. } = proof;
    let metas = Metas::named(&proof.names);
    let definition =
        define(&system.signature, names, ("runs", "Evidence.divergence"), metas, |scope| {
            let peak = scope.term(peak)?;
            Ok(format!(
                "Runs {peak} {} {}",
                system.run(scope, 4, left)?,
                system.run(scope, 4, right)?
            ))
        })?;
    Ok(format!(
        "(* A term, and two runs from it that never meet.\n   \
         A step has its rule, the path to its redex and its result. *)\n{definition}"
    ))
}

fn reducts(
    system: &System,
    names: &mut Names,
    variables: &[String],
    sets: &[Vec<Term>; 2],
) -> Result<String, Refusal> {
    let (head, metas) = (("reducts", "list term * list term"), Metas::named(variables));
    let definition = define(&system.signature, names, head, metas, |scope| {
        let mut set = |terms: &[Term]| {
            let terms = terms.iter().map(|term| scope.term(term));
            terms.collect::<Result<Vec<_>, _>>().map(|terms| column(4, terms))
        };
        Ok(format!("({}, {})", set(&sets[0])?, set(&sets[1])?))
    })?;
    Ok(format!("\n(* Two disjoint sets of terms, which no step leaves. *)\n{definition}"))
}

fn automaton(
    system: &System,
    names: &mut Names,
    variables: &[String],
    transitions: &[Transition],
) -> Result<String, Refusal> {
    let metas = Metas::named(variables);
    let head = ("transitions", "list (term * term)");
    let definition = define(&system.signature, names, head, metas, |scope| {
        let transition = |Transition { head, arguments, state }: &Transition| {
            let head = match *head {
                Node::Symbol(symbol) => system.signature.identifier(symbol)?.to_owned(),
                _ => scope.term(&Term(vec![*head]))?,
            };
            let states: String = arguments.iter().map(|q| format!(" (State {q})")).collect();
            Ok(format!("({head}{states}, State {state})"))
        };
        let transitions = transitions.iter().map(transition).collect::<Result<Vec<_>, _>>()?;
        Ok(column(4, transitions))
    })?;
    Ok(format!("\n(* A tree automaton, in which no step changes a term's state. *)\n{definition}"))
}
