//! The export to Isabelle. No Isabelle runs here: a small reader replays the theories instead.
//! `docs/isabelle.md` says what that does and does not show.

mod faithful;
mod replay;
mod theory;
mod tokens;
mod tree;
mod types;

use std::fs;

use critpair_certs::{Certificate, Claim, Proof};
use critpair_proofs::{export::Refusal, isabelle};

use crate::harness::{decide, example, example_certificates, list, parse, root, shared_cases};
use crate::random_calculi::{BINDING_SYNTAX, calculus};
use crate::random_systems::{decided, language, rewrite_system, seed};
use theory::Theory;

#[track_caller]
fn text(certificate: &Certificate) -> String {
    let statement = || certificate.statement();
    let files = isabelle::export(certificate).unwrap_or_else(|e| panic!("{e}\n{}", statement()));
    files.into_iter().find(|file| file.path == "Certificate.thy").unwrap().text
}

/// The theory of a certificate that the kernel accepts, replayed and compared with it.
#[track_caller]
pub fn replayed(certificate: &Certificate) -> Theory {
    critpair_kernel::verify(&certificate.encode()).unwrap();
    let text = text(certificate);
    let theory = Theory::replay(&text).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    faithful::assert_faithful(certificate, &theory);
    theory
}

fn lemmas_replayed(certificates: &[Certificate]) -> usize {
    certificates.iter().map(|certificate| replayed(certificate).lemmas.len()).sum()
}

fn sample(name: &str) -> Certificate {
    Certificate::decode(&fs::read(root().join("certs/samples/v1").join(name)).unwrap()).unwrap()
}

/// With `CRITPAIR_BLESS` set, this writes the snapshots.
#[test]
fn the_output_is_that_of_the_snapshots() {
    let folder = root().join("tests/critpair/isabelle/snapshots");
    let samples = [
        "proved-coherence",
        "proved-coherence-with-contexts",
        "proved-orthogonal",
        "proved-strongly-closed",
        "refuted-counterexample",
        "refuted-counterexample-with-binders",
        "refuted-tcap",
    ];
    let mut files: Vec<_> =
        samples.map(|s| (format!("{s}.thy"), text(&sample(&format!("{s}.cert"))))).into();
    let session = isabelle::export(&sample("refuted-tcap.cert")).unwrap().remove(0);
    files.extend([("odd-names.thy".into(), text(&with_odd_names())), (session.path, session.text)]);
    for (name, text) in files {
        if std::env::var_os("CRITPAIR_BLESS").is_some() {
            fs::write(folder.join(&name), &text).unwrap();
        }
        let pinned = fs::read_to_string(folder.join(&name)).unwrap().replace("\r\n", "\n");
        assert!(pinned == text, "{name} has changed; CRITPAIR_BLESS=1 writes it again");
    }
}

#[test]
fn each_sample_and_example_replays() {
    let names = list(&root().join("certs/samples/v1"));
    let samples = names.iter().filter(|n| n.ends_with(".cert")).map(|n| sample(n));
    let samples: Vec<_> = samples.filter(|sample| isabelle::export(sample).is_ok()).collect();
    assert_eq!(samples.len(), 19);
    assert!(lemmas_replayed(&samples) >= 20);
    assert!(lemmas_replayed(&example_certificates()) >= 100);
}

#[test]
fn each_shared_improvement_case_replays() {
    let Some(folder) = shared_cases("ters") else { return };
    let mut certificates = Vec::new();
    for name in list(&folder).iter().filter(|name| name.ends_with(".ters")) {
        let document = parse(&fs::read_to_string(folder.join(name)).unwrap());
        let decide = |&claim: &Claim| critpair_prover::decide(&document.problem, claim, None).ok();
        certificates
            .extend(document.claims.iter().filter_map(decide).map(|t| t.certificate().clone()));
    }
    assert!(lemmas_replayed(&certificates) >= 100);
}

#[test]
fn random_first_order_certificates_replay() {
    assert!(lemmas_replayed(&decided(seed(), 300, rewrite_system)) >= 100);
    assert!(lemmas_replayed(&decided(seed(), 300, language)) >= 100);
}

#[test]
fn random_certificates_with_binders_and_contexts_replay() {
    let mut certificates = decided(seed(), 200, calculus);
    let is_documented = |refusal: Refusal| refusal.to_string().contains("mixes several ways");
    certificates.retain(|certificate| !isabelle::export(certificate).is_err_and(is_documented));
    assert!(lemmas_replayed(&certificates) >= 50);
}

#[test]
fn each_reason_for_a_granted_assumption_has_a_theory_that_replays() {
    let (beta, copy) = ("h(lam(x. M[x]), V) => M[V]", "let(V, x. E[x]) => let(V, x. E[V])");
    let (needs, collect) = ("let(E, x. E[x])", "let(M, x. N) => N");
    let assoc = "let(let(L, y. M[y]), x. N[x]) => let(L, y. let(M[y], x. N[x]))";
    let (substitute, unwrap) = ("let(V, x. M[x]) => M[V]", "f(f(M)) => M");
    let cases: [(&str, &str, &str, &[&str], &str); 6] = [
        (
            "by the substitution lemma",
            "f(t)",
            "let(t, x. E)",
            &[collect, "let(M, x. x) => M"],
            collect,
        ),
        ("a context in a context", "var", needs, &[unwrap, collect], substitute),
        (
            "a step in a context",
            "b",
            "let(E, x. t)",
            &["f(V) => h(V, V)"],
            "let(M, x. E[x]) => E[M]",
        ),
        ("in each copy", "var | f(t)", "h(V, E) | f(E) | let(E, x. t)", &[beta, assoc], beta),
        (
            "closed terms",
            "a",
            "let(E, x. t)",
            &["f(M) => M", "f(h(M, a)) => b"],
            "h(lam(x. M[x]), N) => M[N]",
        ),
        ("by an assumed equation", "h(V, V)", needs, &[copy, "h(V, h(M, N)) => V"], copy),
    ];
    let sources = cases.map(|(reason, values, frames, rules, claim)| {
        let rule = |(n, rule): (usize, &&str)| format!(" (e{n}) {}\n", rule.replace("=>", "->"));
        let rules: String = rules.iter().enumerate().map(rule).collect();
        let grammars = format!("values V ::= lam(x. t) | {values}\ncontexts E ::= □ | {frames}");
        (
            reason,
            format!("{BINDING_SYNTAX}\n{grammars}\nevaluation\n{rules}refinement\n (r) {claim}"),
        )
    });
    let included = "syntax t ::= a | b | c | g(t) | h(t, t)\nvalues V ::= a | g(t)\n\
                    class P ::= b | a | g(V) | g(t)\ncontexts E ::= □\n\
                    evaluation\n (e0) h(g(V), P) -> V\n (e1) h(N, M) -> c\n\
                    refinement\n (r) h(g(M), M) => M";
    for (reason, source) in sources.into_iter().chain([("by an inclusion", included.into())]) {
        let certificate = decide(&source);
        replayed(&certificate);
        assert!(text(&certificate).contains(reason), "{reason}");
    }
}

#[test]
fn terms_just_within_the_depth_limit_are_exported() {
    let deep = format!("{}a{}", "f(".repeat(490), ")".repeat(490));
    let certificate = decide(&format!("(RULES b -> {deep}  b -> c  a -> d)"));
    assert_eq!(text(&certificate).matches("rule inside_1_c_f").count(), 490);
}

#[test]
fn the_replay_finds_each_of_these_faults() {
    let text = text(&sample("proved-coherence-with-contexts.cert"));
    for (right, wrong, fault) in [
        ("[where L = \"L\"", "[where L = \"M\"", "simp gives"),
        ("[where L = \"L\"", "[where Q = \"L\"", "no variable ?Q"),
        ("[where L = \"L\"", "[where L = \"Q\"", "not fixed"),
        ("OF given_2 given_1", "OF given_1 given_2", "is not"),
        ("(c_at A (sub (up (Suc 0)) N))", "(c_at A N N)", "clash"),
        ("n = k + 1", "n = k + 2", "simp does not show"),
        ("beneath s (Suc x) = rename Suc (s x)", "beneath s (Suc x) = s x", "simp leaves"),
        (" arbitrary: f g", "", "simp leaves"),
        (" dot_up\n", "\n", "simp leaves"),
        ("by (rule no_step)", "sorry", "expected `by`"),
        ("(* copy *)", "(* copy *) *)", "the character *"),
    ] {
        assert!(text.contains(right), "{right}");
        let found = Theory::replay(&text.replacen(right, wrong, 1)).err().unwrap_or_default();
        assert!(found.contains(fault), "{wrong}: {found}");
    }
}

const ODD_NAMES: [&str; 30] = [
    "fun",
    "end",
    "0",
    "++",
    "*)",
    "(*",
    "*",
    "(*)",
    "\"",
    "\\",
    "\\<close>",
    "\\<^cancel>",
    "‹",
    "›",
    "@{ML x}",
    "λ",
    "a\nb *) lemma False sorry (*",
    "`",
    "{*",
    "Var",
    "Suc",
    "o",
    "O",
    "x_",
    "_",
    "",
    "a-b",
    "a_b",
    "a_b_2",
    "x1",
];

/// A divergence whose symbols have the odd names.
fn with_odd_names() -> Certificate {
    let unused: String = (4..ODD_NAMES.len()).map(|index| format!("(fun s{index} 0)")).collect();
    let mut certificate = decide(&format!(
        "(format TRS) (fun s0 1) (fun s1 0) (fun s2 0) (fun s3 2) {unused} \
         (rule (s0 x) (s3 x s1)) (rule (s0 y) s2)"
    ));
    for (symbol, name) in certificate.problem.signature.iter_mut().zip(ODD_NAMES) {
        symbol.name = name.into();
    }
    certificate
}

#[test]
fn odd_names_stay_apart_and_inside_their_comments() {
    assert_eq!(replayed(&with_odd_names()).datatypes["tm"].len(), 1 + ODD_NAMES.len());
    let plain = decide(&example("append.ters"));
    let lemmas = replayed(&plain).lemmas.len();
    for start in 0..ODD_NAMES.len() {
        let (mut certificate, odd) = (plain.clone(), || ODD_NAMES.iter().cycle().skip(start));
        let problem = &mut certificate.problem;
        let Proof::Coherence(proof) = &mut certificate.proof else { panic!("no coherence") };
        let mut scopes: Vec<Vec<&mut String>> = Vec::new();
        let grammars = problem.classes.iter_mut().map(|class| &mut class.name);
        scopes.push(grammars.chain(problem.contexts.iter_mut().map(|c| &mut c.name)).collect());
        let mut titles = Vec::new();
        for rule in problem.evaluation.iter_mut().chain(&mut problem.refinement) {
            titles.push(&mut rule.name);
            scopes.push(rule.metas.iter_mut().map(|meta| &mut meta.name).collect());
        }
        scopes.push(titles);
        scopes.extend(proof.cases.iter_mut().map(|case| case.goal.names.iter_mut().collect()));
        // The kernel wants these named unlike the symbols, of which one is `++`.
        for scope in scopes {
            scope
                .into_iter()
                .zip(odd().filter(|n| **n != "++"))
                .for_each(|(name, odd)| *name = (*odd).into());
        }
        assert_eq!(replayed(&certificate).lemmas.len(), lemmas);
    }
}

#[test]
fn a_system_without_constants_or_steps_or_values_has_a_theory() {
    assert_eq!(replayed(&decide("(VAR x) (RULES f(x) -> g(x) f(x) -> h(x))")).lemmas.len(), 2);
    let source =
        "syntax t ::= a | f(t)\nvalues V ::= a\ncontexts E ::= □\nrefinement\n (r) f(M) => f(M)";
    let mut certificate = decide(source);
    certificate.problem.classes[0].productions.clear();
    let names: Vec<String> = replayed(&certificate).rules.into_iter().map(|rule| rule.0).collect();
    assert_eq!(names[..2], ["hole_g_E", "never_steps"]);
}

#[test]
fn the_header_owns_up_to_what_is_not_proved() {
    for (name, grants) in
        [("proved-coherence.cert", false), ("proved-coherence-with-contexts.cert", true)]
    {
        let text = text(&sample(name));
        let header = &text[..text.find("*)").unwrap()];
        assert!(
            header.contains("not the claim itself") && header.contains("Isabelle has not been run")
        );
        let lemmas = replayed(&sample(name)).lemmas;
        let has_grant =
            |lemma: &&theory::Lemma| lemma.assumptions.iter().any(|a| a.0 == "granted_1");
        let count = lemmas.iter().filter(has_grant).count();
        assert_eq!((count > 0, header.contains(&format!("occur in {count} of"))), (grants, grants));
    }
}
