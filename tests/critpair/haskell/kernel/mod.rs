//! For each hypothesis in `docs/haskell-theory.md` and each side condition of an inference, a
//! certificate in which it alone fails, next to a twin that is accepted. Wherever the condition
//! guards the truth and not just the form, the rejected certificate states something false.

mod claims;
mod credit;
mod density;
mod descent;
mod inferences;
mod limits;
mod numbers;
mod statements;
pub(super) mod text;
mod totality;
mod typing;
mod witnesses;

use critpair_certs::haskell::{Lemma, Program, Witness};
use critpair_certs::{Certificate, Proof};

const PRELUDE: &str = "
    data Bool = False | True
    data Nat = Z | S Nat
    data Pair = P Bool Bool
    data Strict = T !Bool
    data Box = Box (Bool -> Bool)
    data Unit = U
    data Void
    let not (b : Bool) : Bool = case b of False -> True | True -> False
    let and (a : Bool) (b : Bool) : Bool = case a of False -> False | True -> b
    let first (a : Bool) (b : Bool) : Bool = a
    let force (f : (Bool -> Bool)) : Bool = select f of _ -> True
    counted tick (b : Bool) : Bool = b
    counted copy (n : Nat) : Nat = case n of Z -> Z | S m -> S (copy m)
    counted finite (n : Nat) : Bool = case n of Z -> True | S m -> finite m
    counted loop : Bool = loop
    let add (a : Int) (b : Int) : Int = <Add>
    let sub (a : Int) (b : Int) : Int = <Subtract>
    let mul (a : Int) (b : Int) : Int = <Multiply>
    let quot (a : Int) (b : Int) : Int = <Quot>
    let rem (a : Int) (b : Int) : Int = <Rem>
    let eq (a : Int) (b : Int) : Bool = <Equal>
    let le (a : Int) (b : Int) : Bool = <AtMost>
    let chr (a : Int) : Char = <Convert>
    let ord (a : Char) : Int = <Convert>
";

/// The certificate that `text` describes, with the definitions above.
fn written(text: &str) -> Certificate {
    text::certificate(&format!("{PRELUDE} {text}"))
}

fn outcome(certificate: &Certificate) -> Result<&'static str, String> {
    let outcome = critpair_kernel::verify(&certificate.encode());
    outcome.map(|theorem| theorem.verdict()).map_err(|rejection| rejection.to_string())
}

#[track_caller]
fn accepted(text: &str) {
    let verdict = if text.contains("against") { "refuted" } else { "proved" };
    assert_eq!(outcome(&written(text)), Ok(verdict), "{text}");
}

#[track_caller]
fn rejected(text: &str, reason: &str) {
    assert_eq!(outcome(&written(text)), Err(reason.into()), "{text}");
}

/// `text` is accepted with the first half of each `{…/…}`, and rejected with the second.
#[track_caller]
fn twins(text: &str, reason: &str) {
    let half = |index| {
        let pieces = text.split(['{', '}']).enumerate();
        let choose = |(at, piece): (usize, &str)| {
            if at % 2 == 0 { piece } else { piece.split('/').nth(index).unwrap() }.to_owned()
        };
        pieces.map(choose).collect::<String>()
    };
    accepted(&half(0));
    rejected(&half(1), reason);
}

/// `text` is accepted as it stands, and rejected after a change that the notation cannot express.
#[track_caller]
fn altered(text: &str, change: impl FnOnce(&mut Certificate), reason: &str) {
    accepted(text);
    let mut certificate = written(text);
    change(&mut certificate);
    assert_eq!(outcome(&certificate), Err(reason.into()), "{text}");
}

fn program(certificate: &mut Certificate) -> &mut Program {
    certificate.problem.program.as_mut().unwrap()
}

fn lemmas(certificate: &mut Certificate) -> &mut Vec<Lemma> {
    let Proof::Induction(lemmas) = &mut certificate.proof else { panic!("this is no proof") };
    lemmas
}

fn witness(certificate: &mut Certificate) -> &mut Witness {
    let Proof::Witness(witness) = &mut certificate.proof else { panic!("this is no witness") };
    witness
}
