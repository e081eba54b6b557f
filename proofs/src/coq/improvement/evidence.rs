//! The arguments of the theorems in `Checker.v`.

use critpair_certs::{Coherence, Counterexample, Label, Proof};

use super::binders::leading;
use super::case::Writer;
use super::system::System;
use crate::coq::names::Names;
use crate::coq::scope::{Metas, define};
use crate::coq::syntax::{column, list};
use crate::export::Refusal;

/// The definitions, and the method's theorem applied to them.
pub fn write(system: &System, names: &mut Names) -> Result<(String, String), Refusal> {
    let (definitions, theorem) = match &system.signature.certificate.proof {
        Proof::Coherence(proof) => {
            (coherence(system, names, proof)?, "coherence L claimed lemmas inclusions cases")
        }
        Proof::Counterexample(proof) => {
            (counterexample(system, names, proof)?, "counterexample L claimed counterexample")
        }
        _ => return Err(system.signature.malformed()),
    };
    Ok((definitions, format!("Checker.by_{theorem}")))
}

fn coherence(system: &System, names: &mut Names, proof: &Coherence) -> Result<String, Refusal> {
    let mut text = String::from("(* The rules that are proved together with the claimed one. *)\n");
    let lemmas = system.define_rules(&mut text, names, |label| matches!(label, Label::Lemma(_)))?;
    let pair = |&(part, whole): &(u32, u32)| {
        Ok(format!("({}, {})", system.class(part)?, system.class(whole)?))
    };
    text += &format!(
        "\nDefinition lemmas : list rule := {}.\n\n\
         (* Each first class is part of the second. *)\n\
         Definition inclusions : list (nat * nat) := {}.\n\n\
         (* Each case: what it shows, whether its terms are closed, how many binders they lie\n   \
         under, these terms, its assumptions and its reason. A join has the steps from the\n   \
         first reduct, and then those from the other term. A step has its rule and its result. *)\n",
        column(2, lemmas),
        list(proof.inclusions.iter().map(pair).collect::<Result<Vec<_>, _>>()?),
    );
    let mut identifiers = Vec::new();
    for (number, case) in proof.cases.iter().enumerate() {
        let identifier = names.global(&format!("case_{number}"));
        let (metas, binders) = (Metas::named(&case.goal.names), leading(&case.goal.source));
        text += &define(&system.signature, names, (&identifier, "Cases.case"), metas, |scope| {
            Writer { system, scope, binders }.case(case)
        })?;
        text.push('\n');
        identifiers.push(identifier);
    }
    Ok(format!("{text}Definition cases : list Cases.case := {}.\n", column(2, identifiers)))
}

fn counterexample(
    system: &System,
    names: &mut Names,
    proof: &Counterexample,
) -> Result<String, Refusal> {
    let Counterexample { source, run, refinement, refined_run, .. } = proof;
    let metas = Metas::named(&[]);
    let head = ("counterexample", "Counterexample.counterexample");
    let definition = define(&system.signature, names, head, metas, |scope| {
        let (source, refined) = (scope.term(source)?, scope.term(&refinement.result)?);
        let mut writer = Writer { system, scope, binders: 0 };
        let (run, refined_run) = (writer.moves(run)?, writer.moves(refined_run)?);
        Ok(format!("Counterexample\n    {source} {run}\n    {refined} {refined_run}"))
    })?;
    Ok(format!(
        "(* A closed term with its run to a value, and its refinement with one of its runs. Coq\n   \
         explores the others itself. A step has its rule and its result. *)\n{definition}"
    ))
}
