//! No name that a user picks can break a `Claim.v`, or add to it.

use std::collections::BTreeSet;

use critpair_certs::{Certificate, Proof, Symbol};

use super::{Export, installed};
use crate::harness::decide;

const HOSTILE: &[&str] = &[
    "fun",
    "end",
    "0",
    "++",
    "*)",
    "(*",
    "(*)",
    "*",
    "\"",
    "'\"'",
    "λ",
    "→",
    "日本",
    "x₁",
    "x1",
    "_",
    "__",
    "'",
    "x'",
    "x′",
    "t'1",
    "t1",
    "a b",
    "a-b",
    "a_b",
    "[]",
    "nil",
    "plus_plus",
    "fun_",
    "a\nb",
    "a\u{202E}b",
    ".",
    "%",
    "rule_1",
    "pair_1",
    "S",
    "O",
    "Checker",
    "Evidence",
    "Claim",
    "*) Axiom cheat : False. (*",
    "\" *) Axiom cheat : False. (* \"",
];

/// A proof with a critical pair, in which f is applied to a constant and has rules with variables.
fn sample() -> Certificate {
    decide("(VAR x y z) (RULES f(f(x, y), z) -> f(x, f(y, z))  f(e, x) -> x)")
}

/// Adds a constant of each name that is not yet a symbol's.
fn with_constants<'a>(
    mut certificate: Certificate,
    names: impl IntoIterator<Item = &'a str>,
) -> Certificate {
    for name in names {
        if certificate.problem.signature.iter().all(|symbol| symbol.name != name) {
            let symbol = Symbol { name: name.into(), binders: vec![], infix: false };
            certificate.problem.signature.push(symbol);
            let Proof::KnuthBendix { order, .. } = &mut certificate.proof else { unreachable!() };
            order.push(critpair_certs::Status { rank: 0, arguments: vec![] });
        }
    }
    certificate
}

/// The text outside comments. No comment is nested, and no string opens in one.
pub fn code(claim: &str) -> String {
    assert!(!claim.contains('"'), "{claim}");
    let mut parts = claim.split("(*");
    let first = parts.next().unwrap();
    let code: String = parts.map(|part| part.split_once("*)").unwrap().1).collect();
    assert!(!code.contains("*)") && code.is_ascii(), "{claim}");
    format!("{first}{code}")
}

#[test]
fn hostile_names_stay_in_their_comments() {
    let certificate = with_constants(sample(), HOSTILE.iter().copied());
    let export = Export::unverified(&certificate);
    for line in ["fun_ :=", "end_ :=", "_0 :=", "plus_plus :=", "star_close :=", "lambda :="] {
        assert!(export.claim.contains(&format!("\nDefinition {line}")), "{}", export.claim);
    }
    assert!(!code(&export.claim).contains("Axiom "));
    if installed() {
        export.expect_accepted();
    }
}

#[test]
fn hostile_names_of_symbols_rules_and_variables_in_use() {
    if !installed() {
        return;
    }
    for names in HOSTILE.chunks_exact(7) {
        let mut certificate = sample();
        let problem = &mut certificate.problem;
        (problem.signature[0].name, problem.signature[1].name) = (names[0].into(), names[1].into());
        (problem.rules[0].name, problem.rules[1].name) = (names[5].into(), names[6].into());
        let Proof::KnuthBendix { pairs, .. } = &mut certificate.proof else { unreachable!() };
        let in_rule = problem.rules[0].metas.iter_mut().map(|meta| &mut meta.name);
        let variables = in_rule.zip(&names[2..]).chain(pairs[0].names.iter_mut().zip(&names[2..]));
        variables.for_each(|(variable, name)| *variable = (*name).into());
        let export = Export::new(&certificate);
        assert!(!code(&export.claim).contains("Axiom "));
        export.expect_accepted();
    }
}

#[test]
fn any_word_of_an_export_can_name_a_symbol() {
    if !installed() {
        return;
    }
    let Export { claim, library } = Export::new(&sample());
    let keywords = "as at by cofix else exists2 fix for if IF in let ltac mod return then using \
                    where with Axiom CoFixpoint Eval Hypothesis Inline Parameter SProp Set State";
    let texts = library.values().map(String::as_str).chain([&claim, keywords]);
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: BTreeSet<&str> = words.filter(|word| !word.is_empty()).collect();
    Export::unverified(&with_constants(sample(), words)).expect_accepted();
}

#[test]
fn the_command_exports_odd_names_from_a_source_file() {
    if !installed() {
        return;
    }
    let export = Export::new(&decide(
        "(format TRS) (fun |fun| 1) (fun end 0) (fun 0 0) (fun ++ 2) (fun |*)| 0) (fun λ 1)
         (rule (++ 0 x) (|fun| x)) (rule (++ x end) (λ |*)|))",
    ));
    assert!(export.claim.contains("(plus_plus x end_, lambda star_close)"), "{}", export.claim);
    export.expect_accepted();
}
