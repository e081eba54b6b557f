//! The comment that says what a theory proves, and what it does not.

use critpair_certs::{Certificate, Proof};

use super::script::Script;
use crate::text::{count, method};

pub fn header(Certificate { problem, claim, proof }: &Certificate, lemmas: &Script) -> String {
    let (shown, missing) = match proof {
        Proof::Orthogonal => (
            "It has no lemma, since an orthogonal system has no critical pair to join.",
            "that the system is orthogonal, or that it is confluent",
        ),
        Proof::KnuthBendix { .. } | Proof::StronglyClosed(_) => (
            "For each critical pair, it proves the two steps of the peak and each valley.",
            "that these are all the critical pairs, that the system\n   \
             terminates or is linear, or that it is confluent",
        ),
        Proof::Divergence(_) => (
            "It proves the two runs from the peak.",
            "that their ends have no common reduct, or that the system\n   is not confluent",
        ),
        Proof::Coherence(_) => (
            "For each case with a join, it proves the fork and the join from the case's\n   \
             assumptions, with the numbers of steps.",
            "the other cases, that the cases are exhaustive, or that the\n   rule is an improvement",
        ),
        Proof::Counterexample(_) => (
            "It proves the term's run to a value, the refinement step, and one run after it.",
            "that every run of the refined term is worse, or that the rule\n   is no improvement",
        ),
        Proof::Stages(_) => (
            "It proves the steps of the first stage alone: each critical pair with its valleys, or\n   \
             each rule that abbreviates steps.",
            "any other hypothesis of that stage, anything of a later\n   \
             one, or that the system is confluent",
        ),
        Proof::Loop(_) => (
            "It proves the steps of the loop, once. Weak rules count as rules.",
            "that they can be repeated, or that the system does not\n   terminate",
        ),
        _ => ("It has no lemma.", "the claim"),
    };
    let grants = match lemmas.lemmas_with_grants {
        0 => String::new(),
        some => format!(
            "\n   Assumptions named granted_N occur in {some} of its {}. They are not the case's own:\n   \
             the comment beside each says why it holds, and this theory does not prove that.",
            count(lemmas.lemmas, "lemma"),
        ),
    };
    format!(
        "(* Written by critpair export. Claim: {}. Proof method: {}.\n   \
         Problem SHA-256: {}\n\n   \
         This theory states the certificate's joins and runs, not the claim itself.\n   \
         {shown}\n   It does not prove {missing}.{grants}\n\n   \
         Isabelle has not been run on this file, nor on any other output of this exporter.\n   \
         Nothing here is checked until this command succeeds: isabelle build -D . *)",
        claim.kind(),
        method(proof),
        problem.sha256(),
    )
}
