//! Small certificates that ask for much time, memory or stack.

use critpair_certs::haskell::{Head, Inference, Term, Type};
use critpair_certs::limits::DEPTH;

use super::{altered, lemmas, outcome, program, rejected, written};

const WORK: &str = "the check takes too much work";

/// `S` this many times around `Z`.
fn numeral(size: u32) -> Term {
    let nodes = (0..size).map(|_| (Head::Symbol(3), 1));
    Term(nodes.chain([(Head::Symbol(2), 0)]).collect())
}

#[test]
fn a_term_is_read_up_to_the_depth_limit() {
    let with = |size| {
        let mut certificate = written("rule |- Nat: Z = Z against preserves");
        program(&mut certificate).equations[0].left = numeral(size);
        outcome(&certificate)
    };
    assert_eq!(with(DEPTH - 1), Ok("refuted"));
    for size in [DEPTH, 10 * DEPTH] {
        assert_eq!(with(size), Err("[limit] a term is nested too deeply".into()));
    }
}

#[test]
fn running_long_proves_nothing() {
    let rule = "rule |- Bool: True = climb 0 against preserves";
    let terms = "[limit] a term is nested too deeply";
    rejected(&format!("let climb (n : Int) : Bool = climb (add n 1) {rule}"), terms);
    let strict = "let climb (n : Int) : Bool = select n of _ ->";
    let nested = "[limit] an evaluation is nested too deeply";
    rejected(&format!("{strict} not (climb (add n 1)) {rule}"), nested);
    rejected(&format!("{strict} climb (add n 1) {rule}"), "[limit] there are too many terms");
}

#[test]
fn a_count_of_steps_does_not_wrap_around() {
    rejected(
        "let steps (n : Int) : Bool = select n of 0 -> tick True | _ -> both (steps (sub n 1))
         let both (b : Bool) : Bool = and b b
         rule |- Bool: steps 64 = tick True against improvement",
        "[limit] there are too many steps to count",
    );
}

#[test]
fn a_proof_is_followed_up_to_the_depth_limit() {
    let with = |depth: u32| {
        let links = "replace left with True; ".repeat(depth as usize);
        let rest = "; same".repeat(depth as usize);
        outcome(&written(&format!("lemma |- Bool: True <= True by {links} same {rest}")))
    };
    assert_eq!(with(DEPTH - 1), Ok("proved"));
    assert_eq!(with(DEPTH), Err("[limit] lemma 0: a proof is nested too deeply".into()));
}

#[test]
fn shared_terms_do_not_multiply_out_for_free() {
    // Each step doubles a term that is stored once.
    let steps = "unfold left 0; unfold left; ".repeat(60);
    let text = format!(
        "let grow (n : Int) (x : Int) : Int = select n of 0 -> x | _ -> grow (sub n 1) (add x x)
         lemma (x : Int) |- Int: grow (add 60 0) x <= x by {steps} unfold left 0; unfold left; same"
    );
    let mut certificate = written(&text);
    *lemmas(&mut certificate)[0].proof.last_mut().unwrap() = Inference::Arithmetic;
    assert_eq!(outcome(&certificate), Err(format!("[limit] lemma 0: {WORK}")));
}

#[test]
fn the_closure_of_the_appeals_is_paid_for() {
    // A rotation and an exchange generate all 12! orders, each with the first variable smaller.
    let names: Vec<String> = (0..12).map(|index| format!("x{index}")).collect();
    let binders: String = names.iter().map(|name| format!("({name} : Nat)")).collect();
    let (rotated, rest) = (names[1..].join(", "), names[2..].join(", "));
    let text = format!(
        "lemma (n : Nat) {binders} |- Unit: U <= U by split Nat: n; same; same;
         replace left with U; use 0 #13, {rotated}, x0; use 0 #13, x1, x0, {rest}"
    );
    rejected(&text, &format!("[limit] {WORK}"));
}

#[test]
fn the_arcs_of_an_appeal_are_paid_for() {
    // Each `U` is what the splits have made of each variable, which gives 10 million arcs.
    let (split, given) = (500, 20_000);
    let splits: String = (0..split).map(|index| format!("split Unit: #{index}; ")).collect();
    let (few, many) = ("(defined u : Unit)".repeat(split), "(u : Unit)".repeat(given));
    let terms = vec!["U"; given].join(", ");
    let text = format!(
        "lemma {few} |- Unit: U <= U by {splits} use 1 {terms} lemma {many} |- Unit: U <= U by same"
    );
    assert_eq!(outcome(&written(&text)), Err(format!("[limit] lemma 0: {WORK}")));
}

#[test]
fn a_statement_that_would_print_too_long_is_refused() {
    altered(
        "lemma |- Bool: True <= True by same",
        |certificate| {
            let types = &mut program(certificate).types;
            (0..80).for_each(|_| {
                types.push(Type::Function(types.len() as u32 - 1, types.len() as u32 - 1))
            });
        },
        "[limit] the statement is too long to print",
    );
}
