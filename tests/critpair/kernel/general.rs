//! What every certificate must meet.

use critpair_certs::{Certificate, Claim, Meta, Node, Problem, Proof, Sort, Symbol, Term};

use super::{System, accepted, order, rejected};
use crate::harness::{decide, example};

const X: Node = Node::Meta { index: 0, arity: 0 };

#[track_caller]
fn altered(original: &Certificate, change: impl FnOnce(&mut Problem), reason: &str) {
    let mut certificate = original.clone();
    change(&mut certificate.problem);
    rejected(&certificate, reason);
}

fn plain() -> Certificate {
    decide("(VAR x) (RULES f(x) -> a)")
}

#[test]
fn first_order() {
    let reason = "[well-formed] (1): an argument has the wrong number of binders";
    altered(&plain(), |p| p.signature[0].binders[0] = vec![0], reason);
    let reason = "[first-order] (1): a term has a bound variable or a meta-application";
    altered(&plain(), |p| p.rules[0].right = Term(vec![Node::Bound(0)]), reason);
}

#[test]
fn well_formed_rules() {
    let fault = |change: fn(&mut Problem), why: &str| {
        altered(&plain(), change, &format!("[well-formed] {why}"));
    };
    fault(|p| p.rules[0].right.0.push(X), "(1): a term has the wrong number of nodes");
    fault(|p| p.rules[0].right.0[0] = Node::Symbol(9), "(1): there is no symbol 9");
    fault(|p| p.rules[0].metas.clear(), "(1): a metavariable is not declared");
    fault(
        |p| p.rules[0].metas.push(Meta { name: "y".into(), sort: Sort::Terms }),
        "(1): a declared metavariable does not occur",
    );
    fault(|p| p.rules[0].left = Term(vec![X]), "a left side is a variable");
    fault(|p| p.rules[0].metas[0].sort = Sort::Class(0), "a variable is restricted to a class");
}

#[test]
fn well_formed_grammars() {
    let append = decide(&example("append.ters"));
    let fault = |change: fn(&mut Problem), why: &str| {
        altered(&append, change, &format!("[well-formed] {why}"));
    };
    fault(|p| p.values = None, "there are no values");
    fault(
        |p| p.contexts[0].frames[0].production.sorts[0] = Sort::Class(0),
        "a hole is restricted to a class",
    );
    fault(
        |p| {
            let cons = &mut p.classes[0].productions[1];
            (cons.pattern.0[2], cons.sorts) = (X, vec![Sort::Class(0)]);
        },
        "a production repeats a metavariable",
    );
    fault(
        |p| {
            let cons = &mut p.classes[0].productions[1];
            (cons.pattern, cons.sorts) = (Term(vec![X]), vec![Sort::Class(0)]);
        },
        "a production is a class alone",
    );
    fault(
        |p| p.evaluation[0].left = Term(vec![Node::Symbol(0)]),
        "an evaluation rule has a metavariable as its left side, or only on its right",
    );
}

#[test]
fn distinct_names() {
    let reason = "[distinct-names] one name stands for two things";
    altered(&plain(), |p| p.signature[1].name = "f".into(), reason);
    altered(&plain(), |p| p.rules[0].metas[0].name = "a".into(), reason);
    altered(&decide(&example("append.ters")), |p| p.classes[0].name = "t".into(), reason);
}

#[test]
fn claim() {
    let append = decide(&example("append.ters"));
    let other = Certificate { proof: Proof::Orthogonal, ..append.clone() };
    rejected(&other, "[claim] the proof is not about improvement");
    let other = Certificate { claim: Claim::Confluence, ..append };
    rejected(&other, "[claim] the proof is not about confluence");
}

#[test]
fn limit_on_depth() {
    let mut certificate = plain();
    let right = &mut certificate.problem.rules[0].right.0;
    right.splice(0..0, [Node::Symbol(0); 9_999]);
    accepted(&certificate);
    let deeper = |p: &mut Problem| p.rules[0].right.0.insert(0, Node::Symbol(0));
    altered(&certificate, deeper, "[limit] (1): a term is nested too deeply");
}

#[test]
fn limit_on_work() {
    // The unifier of these two left sides, written out, has 2⁶⁰ nodes.
    let list = |item: &dyn Fn(usize) -> String| (0..60).map(item).collect::<Vec<_>>().join(",");
    let (xs, ys) = (list(&|i| format!("x{}", i + 1)), list(&|i| format!("y{i}")));
    let pairs = list(&|i| format!("p(x{i},x{i})"));
    let variables = format!("x0,{xs},{ys}").replace(',', " ");
    let text = format!("(VAR {variables}) (RULES f({xs},{pairs}) -> x60  f({ys},{ys}) -> a)");
    let system = System::new(&text);
    let certificate = system.claiming(Proof::KnuthBendix { order: order(&system), pairs: vec![] });
    rejected(&certificate, "[limit] checking takes too much work");
}

#[test]
fn limits_on_names_and_on_the_statement() {
    altered(&plain(), |p| p.terms = "t".repeat(1_025), "[limit] a name is too long");
    let wide = |p: &mut Problem| {
        p.terms = "t".repeat(1_000);
        p.signature.push(Symbol {
            name: "wide".into(),
            binders: vec![vec![]; 40_000],
            infix: false,
        });
    };
    altered(&plain(), wide, "[limit] the statement is too long to print");
    let escaped =
        |n| Symbol { name: format!("{n}{}", "\u{1}".repeat(1_000)), binders: vec![], infix: false };
    let many = |p: &mut Problem| p.signature.extend((0..7_000).map(escaped));
    altered(&plain(), many, "[limit] the statement is too long to print");
}

#[test]
fn a_statement_leaves_nothing_to_be_guessed_from_a_name() {
    let statement = |original: &Certificate, change: fn(&mut Problem)| {
        let mut certificate = original.clone();
        change(&mut certificate.problem);
        critpair_kernel::verify(&certificate.encode()).unwrap().to_string()
    };
    let renamed = [
        (statement(&plain(), |p| p.signature[1].name = "var".into()), r#"f(x) -> "var""#),
        (statement(&plain(), |p| p.signature[1].name = "f\u{3164}".into()), r#""f\u{3164}""#),
        (statement(&plain(), |p| p.signature[1].name = "\u{445}".into()), "names use х U+0445"),
    ];
    for (text, part) in renamed {
        assert!(text.contains(part), "{text}");
    }
    let inline = decide(&example("inline.ters"));
    let text = statement(&inline, |p| p.evaluation[1].metas[0].name = "t'".into());
    assert!(text.contains("where t', V2 ∈ V") && text.contains("where M ∈ t"), "{text}");
}
