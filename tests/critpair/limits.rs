//! Input past a limit of the format or of a bundle. `kernel/` and `bad_input.rs` have the others.

use critpair_certs::{
    Case, Certificate, Claim, Coherence, Evidence, Fact, Goal, Interpretation, Obligation, Order,
    Problem, Proof, Removal, Stage, Symbol, Term, Termination, haskell, limits,
};

use crate::harness::{Scratch, parse, root};

fn rejection(problem: Problem, claim: Claim, proof: Proof) -> String {
    let bytes = Certificate { problem, claim, proof }.encode();
    critpair_kernel::verify(&bytes).unwrap_err().to_string()
}

#[test]
fn a_flood_of_small_items_is_not_decoded() {
    let stages = |count| Proof::Stages(vec![Stage::Orthogonal; count]);
    let goal = Goal {
        obligation: Obligation::Impossible,
        names: vec![],
        assumptions: vec![Fact::Closed; limits::ITEMS / 2 + 1],
        source: Term(vec![]),
        fork: vec![],
        subjects: vec![],
    };
    let cases = vec![Case { goal, evidence: Evidence::Grammar }; 2];
    let assumptions = Proof::Diamond(Coherence { lemmas: vec![], inclusions: vec![], cases });
    let sample = std::fs::read(root().join("certs/samples/v1/proved-induction.cert")).unwrap();
    let mut inferences = Certificate::decode(&sample).unwrap().proof;
    let Proof::Induction(lemmas) = &mut inferences else { panic!() };
    lemmas[0].proof = vec![haskell::Inference::Same; limits::ITEMS + 1];
    for proof in [stages(limits::ITEMS + 1), assumptions, inferences] {
        let found = rejection(Problem::default(), Claim::Confluence, proof);
        assert!(found.contains("certificate: more than 1000000 stages, assumptions"), "{found}");
    }
    let (problem, proof) = (Problem::default(), stages(limits::ITEMS));
    assert!(
        Certificate::decode(&Certificate { problem, claim: Claim::Confluence, proof }.encode())
            .is_ok()
    );
}

#[test]
fn each_name_that_is_tried_for_a_binder_counts_towards_the_statement() {
    let symbol = Symbol { name: "f".into(), binders: vec![vec![0; 8_000]], infix: false };
    let (signature, variables) = (vec![symbol], vec!["x".repeat(1_000)]);
    let problem = Problem { signature, variables, ..Problem::default() };
    assert!(rejection(problem, Claim::Confluence, Proof::Orthogonal).starts_with("[limit]"));
}

/// Each level of the term holds 5,000 coefficients while the one below it is evaluated.
#[test]
fn the_coefficients_of_a_matrix_interpretation_are_paid_for() {
    let variables = Vec::from_iter((0..20).map(|index| format!("x{index}")));
    let (open, close) = (format!("f({}, ", variables.join(", ")).repeat(250), ")".repeat(250));
    let text = format!("(VAR {}) (RULES {open}a{close} -> a)", variables.join(" "));
    let problem = parse(&text).problem;
    let matrix = Vec::from_iter((0..256).map(|entry| (entry == 0).into()));
    let symbols = (0..).zip(&problem.signature).map(|(symbol, declared)| Interpretation {
        symbol,
        matrices: vec![matrix.clone(); declared.binders.len()],
        constant: vec![1; 16],
    });
    let order = Order::Matrices { dimension: 16, symbols: symbols.collect() };
    let removals = vec![Removal { rules: vec![0], order }];
    let proof = Proof::Termination(Termination { removals, cuts: vec![] });
    assert!(rejection(problem, Claim::Termination, proof).starts_with("[limit]"));
}

#[test]
fn an_archive_that_announces_a_huge_file_is_refused_unread() {
    let scratch = Scratch::new();
    let make = "mkdir b; truncate -s 2G b/large; tar c b/large | head -c 2048 | gzip >a.tgz";
    scratch
        .shell(&format!("{make}; critpair verify a.tgz"))
        .expect(1, &["a bundle may have 1024 MiB"]);
    scratch.shell("touch b/SHA256SUMS b/claims.json; critpair verify b").expect(1, &["1024 MiB"]);
}
