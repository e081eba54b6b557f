//! What `Definitions.v` cannot state, and what the library has no theorem for.

use critpair_certs::{Certificate, Claim, Proof, Stage};

use crate::export::Refusal;

/// Refuses a certificate whose claim or method has no export.
pub fn require(Certificate { problem, claim, proof }: &Certificate) -> Result<(), Refusal> {
    let feature = match (claim, proof) {
        (Claim::Haskell(_), _) | (_, Proof::Induction(_) | Proof::Witness(_)) => {
            return Err(Refusal::of_haskell(proof));
        }
        (Claim::Improvement(_), _) => return Ok(()),
        (Claim::ContextSensitive(_), _) => "context-sensitive rewriting",
        (Claim::Evaluation(_), _) => "confluence or termination of evaluation",
        (Claim::TypedConfluence, _) => "typed higher-order systems",
        _ if problem.has_binders() => "rewrite systems with binders",
        (_, Proof::Stages(stages))
            if stages.iter().any(|stage| matches!(stage, Stage::DevelopmentClosed(_))) =>
        {
            "development closed pairs"
        }
        (Claim::Confluence | Claim::Termination | Claim::RelativeTermination(_), _) => {
            return Ok(());
        }
    };
    Err(Refusal::new(proof, feature))
}
