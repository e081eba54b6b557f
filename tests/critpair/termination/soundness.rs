//! Verdicts on random small systems, against brute force.

use std::collections::BTreeMap;

use critpair_certs::{Certificate, Claim, Problem, Proof, Question, Removal, Termination};
use critpair_engine::{Bank, Budget, Term};
use critpair_proofs::text::{self, Detail};
use critpair_termination::{Kind, Orienter, System, prove, refute};
use fastrand::Rng;

use super::naive::Naive;
use super::techniques;
use crate::harness::parse;
use crate::random_systems::{pick, rewrite_system, seed, term};

const SYSTEMS: usize = 1_500;
/// How many reducts of each start the naive search looks at.
const REDUCTS: usize = 40;

/// Any rules, or definitions by recursion. To those belongs a rule that terminates, but grows in each
/// simple monotone order, so that they are left to dependency pairs.
fn random_system(rng: &mut Rng) -> String {
    if rng.u8(..3) == 0 {
        return rewrite_system(rng);
    }
    let definition = |_| {
        let root = pick(rng, &["f", "h", "h"]);
        let call = |rng: &mut Rng, depth: usize, variables: [&[&str]; 2]| {
            let arguments = variables.map(|variables| term(rng, depth, variables));
            format!("{root}({})", arguments[..if root == "h" { 2 } else { 1 }].join(", "))
        };
        let left = call(rng, 2, [&["x"], &["x", "y"]]);
        let used: Vec<&str> = ["x", "y"].into_iter().filter(|x| left.contains(x)).collect();
        let inner = call(rng, 1, [&used; 2]);
        let right = call(rng, 1, [&[&used[..], &[&inner]].concat(); 2]);
        format!(
            "{left} -> {}",
            term(rng, 0, &[&right, &right, &inner, used.first().unwrap_or(&"a")])
        )
    };
    let rules = (0..3).map(definition).collect::<Vec<_>>().join("\n");
    format!(
        "(VAR x y) (SIG (a 0) (b 0) (c 0) (f 1) (g 1) (h 2) (k 1) (m 2)) \
         (RULES {rules} k(k(x)) -> k(m(k(x), k(x))))"
    )
}

/// A plain, relative or context-sensitive system.
fn random_claim(rng: &mut Rng) -> (Problem, Claim) {
    let (text, kind) = (random_system(rng), rng.u8(..5));
    if kind == 0 {
        let [f, g, h] = [&["", "1"][..], &["", "1"], &["", "1", "2", "1 2"]].map(|o| pick(rng, o));
        let text = format!("{text} (REPLACEMENT-MAP (f {f}) (g {g}) (h {h}))");
        return (parse(&text).problem, Claim::ContextSensitive(Question::Termination));
    }
    let problem = parse(&text).problem;
    let strict = rng.u32(1..problem.rules.len() as u32);
    (problem, if kind == 1 { Claim::RelativeTermination(strict) } else { Claim::Termination })
}

/// What each search finds by itself.
fn proofs(problem: &Problem, naive: &Naive) -> Vec<Proof> {
    let bank = &mut Bank::new(Budget::until(None));
    let rules = problem.rules.iter().chain(&problem.evaluation);
    let rules: Vec<[Term; 2]> =
        rules.map(|r| [&r.left, &r.right].map(|t| bank.import(problem, t))).collect();
    let system =
        System { problem, rules: &rules, strict: naive.strict, active: naive.active.as_deref() };
    let all = Vec::from_iter(0..rules.len() as u32);
    let proof = prove(bank, &system, 1).map(Proof::Termination);
    let mut proofs =
        Vec::from_iter(proof.or_else(|| refute(bank, &system, &all, 1).map(Proof::Loop)));
    for kind in [Kind::Lexicographic, Kind::KnuthBendix] {
        let mut orienter = Orienter::new(bank, problem, kind);
        if rules.iter().all(|&sides| orienter.orient(bank, sides)) {
            let removals = vec![Removal { order: orienter.order(), rules: all.clone() }];
            proofs.push(Proof::Termination(Termination { removals, cuts: Vec::new() }));
        }
    }
    proofs
}

#[test]
fn termination_verdicts_agree_with_brute_force() {
    let mut seeds = Rng::with_seed(seed());
    let mut counts = BTreeMap::<String, usize>::new();
    let mut count = |name: &str| *counts.entry(name.into()).or_default() += 1;
    for _ in 0..SYSTEMS {
        let rng = &mut seeds.fork();
        let (problem, claim) = random_claim(rng);
        let naive = Naive::new(&problem, claim);
        let has_loop = naive.finds_loop(REDUCTS);
        let kind = match claim {
            Claim::Termination => "plain",
            Claim::RelativeTermination(_) => "relative",
            _ => "context-sensitive",
        };
        for proof in proofs(&problem, &naive) {
            let certificate = Certificate { problem: problem.clone(), claim, proof };
            let verdict = critpair_kernel::verify(&certificate.encode()).map(|t| t.verdict());
            count(&format!(
                "{kind} {}",
                verdict.unwrap_or_else(|r| panic!("{r}\n{certificate:?}"))
            ));
            match &certificate.proof {
                Proof::Loop(proof) => {
                    naive.follow(proof);
                    count(if has_loop { "loop seen naively" } else { "loop missed naively" });
                }
                Proof::Termination(proof) => {
                    assert!(!has_loop, "{}", certificate.statement());
                    assert!(!text::proof(&certificate, Detail::Full).contains('?'));
                    techniques(proof).iter().for_each(|name| count(name));
                    count(if holds_of_a_mutant(rng, certificate) {
                        "mutant proved"
                    } else {
                        "mutant rejected"
                    });
                }
                _ => unreachable!(),
            }
        }
    }
    println!("{counts:#?}");
    let kinds = ["plain", "relative", "context-sensitive"];
    let verdicts =
        kinds.iter().flat_map(|kind| ["proved", "refuted"].map(|v| format!("{kind} {v}")));
    let orders = ["lpo", "kbo", "dimension 1", "dimension 2"];
    let removals = orders.map(|order| format!("removal by {order}"));
    let cuts = ["subterms", "lpo", "dimension 1", "dimension 2"].map(|by| format!("cut by {by}"));
    let mutants = ["mutant proved", "mutant rejected"].map(String::from);
    for name in verdicts.chain(removals).chain(cuts).chain(mutants) {
        assert!(
            counts.keys().any(|key| key.starts_with(&name)),
            "{name} is missing from {counts:#?}"
        );
    }
    assert!(counts["loop seen naively"] > 4 * counts.get("loop missed naively").unwrap_or(&0));
}

/// Whether the kernel takes the proof for a system with another rule, in which case it is attacked.
fn holds_of_a_mutant(rng: &mut Rng, mut certificate: Certificate) -> bool {
    let problem = &mut certificate.problem;
    let rules = if problem.rules.is_empty() { &mut problem.evaluation } else { &mut problem.rules };
    let (index, other) =
        (rng.usize(..rules.len()), parse(&rewrite_system(rng)).problem.rules.remove(0));
    rules[index] = critpair_certs::Rule { name: rules[index].name.clone(), ..other };
    let holds = critpair_kernel::verify(&certificate.encode()).is_ok();
    let has_loop = || Naive::new(&certificate.problem, certificate.claim).finds_loop(REDUCTS);
    assert!(!(holds && has_loop()), "{}", certificate.statement());
    holds
}
