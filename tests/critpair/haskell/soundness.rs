//! Verdicts on random small Haskell programs, and on altered certificates, against brute force.

mod changes;
mod naive;
mod oracle;
mod programs;

use std::time::{Duration, Instant};
use std::{slice, thread};

use critpair_certs::haskell::{Inference, Property};
use critpair_certs::{Certificate, Proof};
use fastrand::Rng;

use super::kernel::text::certificate;
use crate::random_systems::seed;
use oracle::objection;

/// The naive interpreter recurses as deep as its fuel goes.
fn on_large_stack(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(256 << 20).spawn(work).unwrap().join().unwrap();
}

/// The certificates for all four claims about this many random rules.
fn decided(rng: &mut Rng, rules: usize) -> Vec<Certificate> {
    let mut certificates = Vec::new();
    for _ in 0..rules {
        let program = programs::program(rng);
        for property in Property::ALL {
            let (forms, deadline) =
                (slice::from_ref(&program), Instant::now() + Duration::from_millis(100));
            match critpair_induction::decide(forms, forms, property, Some(deadline)) {
                Ok(theorem) => certificates.push(theorem.certificate().clone()),
                Err(unknown) => assert!(
                    !unknown.reason.contains("kernel rejected")
                        && !unknown.reason.contains("internal error"),
                    "{property:?}: {}\n{:?}\n{}",
                    unknown.reason,
                    program.equation(&program.equations[0]),
                    program.definitions().join("\n"),
                ),
            }
        }
    }
    certificates
}

#[track_caller]
fn agree(certificate: &Certificate) {
    if let Some(objection) = objection(certificate) {
        panic!("{}\n{objection}\n{:?}", certificate.statement(), certificate.proof);
    }
}

#[test]
fn the_naive_interpreter_objects_to_wrong_verdicts() {
    on_large_stack(|| {
        let base = "data Bool = False | True data Nat = Z | S Nat
            let and (a : Bool) (b : Bool) : Bool = case a of False -> False | True -> b
            counted copy (n : Nat) : Nat = case n of Z -> Z | S m -> S (copy m)
            let loop : Bool = loop";
        for (rule, holding) in [
            ("(b : Bool) |- Bool: and b False = False", "preserves total improvement"),
            ("(b : Bool) |- Bool: False = and b False", "reflects total"),
            ("(b : Bool) |- Bool: b = and b b", "preserves reflects total"),
            ("(n : Nat) |- Nat: S n = S (copy n)", "preserves reflects total"),
            ("|- (Bool -> Bool): and True = and False", ""),
            ("|- Bool: True = loop", "reflects"),
        ] {
            for name in Property::ALL.map(Property::name) {
                let proof = certificate(&format!("{base} rule {rule} claim {name}"));
                assert_eq!(objection(&proof).is_none(), holding.contains(name), "{name}: {rule}");
            }
        }
        for (evidence, is_right) in [
            ("preserves undefined", true),
            ("preserves True", false),
            ("reflects undefined", false),
            ("total undefined", false),
        ] {
            let text =
                format!("{base} rule (b : Bool) |- Bool: False = and b False against {evidence}");
            assert_eq!(objection(&certificate(&text)).is_none(), is_right, "{evidence}");
        }
    });
}

#[test]
fn verdicts_agree_with_brute_force() {
    on_large_stack(|| {
        let (mut proved, mut by_lemmas, mut refuted) = (0, 0, 0);
        for certificate in decided(&mut Rng::with_seed(seed()), 80) {
            agree(&certificate);
            if let Proof::Induction(lemmas) = &certificate.proof {
                let mut inferences = lemmas.iter().flat_map(|lemma| &lemma.proof);
                by_lemmas += usize::from(inferences.any(|i| matches!(i, Inference::Lemma { .. })));
                proved += 1;
            } else {
                refuted += 1;
            }
        }
        let counts = format!("{proved} proved, {by_lemmas} of them by lemmas, {refuted} refuted");
        println!("{counts}");
        assert!(proved >= 100 && by_lemmas >= 20 && refuted >= 30, "{counts}");
    });
}

#[test]
fn altered_certificates_are_rejected_or_still_right() {
    on_large_stack(|| {
        let (mut rng, mut accepted, mut rejected) = (Rng::with_seed(!seed()), 0, 0);
        for mut certificate in decided(&mut rng, 30) {
            // An accepted change stays, so the certificate drifts from what the search finds.
            for _ in 0..20 {
                let mut altered = certificate.clone();
                (0..rng.u8(1..3)).for_each(|_| changes::change(&mut rng, &mut altered));
                match critpair_kernel::verify(&altered.encode()) {
                    Ok(_) if altered == certificate => {}
                    Ok(_) => {
                        agree(&altered);
                        (certificate, accepted) = (altered, accepted + 1);
                    }
                    Err(rejection) => {
                        assert_ne!(rejection.hypothesis(), "internal", "{altered:?}");
                        rejected += 1;
                    }
                }
            }
        }
        let counts = format!("{accepted} accepted, {rejected} rejected");
        println!("{counts}");
        assert!(accepted >= 150 && rejected >= 500, "{counts}");
    });
}
