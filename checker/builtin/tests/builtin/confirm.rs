//! What the kernel makes of true and false proposals.

use std::time::Instant;

use critpair_builtin::Builtin;
use critpair_certs::haskell::Property;
use critpair_certs::{Claim, Proof};
use critpair_oracle::{Clause, Confirmation, Oracle, Pattern, Term};

use crate::harness::{load, plan, sort_of, with_evaluator};
use crate::notation::{call, observed};

/// The name of an outcome, once its certificates have been checked again.
#[track_caller]
fn checked(confirmation: Confirmation) -> &'static str {
    let [total, preserves] = match confirmation {
        Confirmation::Certified(certificates) => *certificates,
        Confirmation::Refuted => return "refuted",
        Confirmation::Open => return "open",
    };
    assert_eq!(total.problem, preserves.problem);
    assert_eq!(total.claim, Claim::Haskell(Property::Total));
    assert_eq!(preserves.claim, Claim::Haskell(Property::Preserves));
    assert!(matches!((&total.proof, &preserves.proof), (Proof::Induction(_), Proof::Witness(_))));
    for certificate in [total, preserves] {
        critpair_kernel::verify(&certificate.encode()).unwrap();
    }
    "certified"
}

/// Each case is a call, a proposal, and the outcome.
#[track_caller]
fn assert_confirms(text: &str, cases: &[(&str, &str, &str)]) {
    with_evaluator(text, |plan, evaluator| {
        let found = cases.iter().map(|&(written, proposal, _)| {
            let (term, of) = call(plan, written);
            (
                written,
                proposal,
                checked(evaluator.confirm(&term, of, &observed(plan, proposal, of))),
            )
        });
        assert_eq!(found.collect::<Vec<_>>(), cases);
    });
}

const LISTS: &str = "module M where
split :: [(a, b)] -> ([a], [b])
split = foldr (\\(x, y) (xs, ys) -> (x : xs, y : ys)) ([], [])
prefixes :: [a] -> [[a]]
prefixes [] = [[]]
prefixes (x : xs) = [] : map (x :) (prefixes xs)
backwards :: [a] -> [a]
backwards = reverse
atMost :: Bool -> Bool -> Bool
atMost a b = compare a b /= GT
isShort :: [a] -> Bool
isShort xs = null (drop 6 xs)
isOrdinary :: Int -> Bool
isOrdinary n = n /= 123456789
lead :: [a] -> Maybe a
lead (x : _) = Just x
firstWord :: [Int] -> [Int]
firstWord xs = case break (== 0) xs of { (word, []) -> word; (word, _) -> word ++ [0] }
";

#[test]
fn true_proposals_are_certified() {
    assert_confirms(
        LISTS,
        &[
            ("split ((0, 1) : _)", "(0 : _, 1 : _)", "certified"),
            ("firstWord (1 : _)", "1 : _", "certified"),
            ("prefixes _", "[] : _", "certified"),
            ("backwards (0 : _)", "_ : _", "certified"),
            ("atMost False _", "True", "certified"),
        ],
    );
}

#[test]
fn the_certificates_state_the_call_and_the_proposal() {
    with_evaluator(LISTS, |plan, evaluator| {
        let (term, of) = call(plan, "prefixes _");
        let Confirmation::Certified(certificates) =
            evaluator.confirm(&term, of, &observed(plan, "[] : _", of))
        else {
            panic!("it is not certified");
        };
        let claims = ["holds on total arguments", "does not preserve"];
        for (certificate, claim) in certificates.iter().zip(claims) {
            let statement = certificate.statement();
            for wanted in [
                claim,
                "forall (x :: [Int]). Agrees = test#3 (prefixes x) Agrees Differs",
                "test#3 [] x1 x2 = x2",
                "test#3 (x3 : x4) x1 x2 = test#2 x3 x1 x2",
                "test#2 [] x1 x2 = x1",
                "test#2 (x3 : x4) x1 x2 = x2",
            ] {
                assert!(statement.contains(wanted), "{wanted}\n{statement}");
            }
            assert!(!statement.contains("atMost"), "{statement}");
        }
    });
}

#[test]
fn false_proposals_are_refuted() {
    assert_confirms(
        LISTS,
        &[
            ("split ((0, 1) : _)", "(0 : _, 0 : _)", "refuted"),
            ("split ((0, 1) : _)", "(0 : [], _)", "refuted"),
            ("backwards (0 : _)", "0 : _", "refuted"),
            ("atMost True _", "True", "refuted"),
            ("isShort _", "True", "refuted"),
            ("isOrdinary _", "True", "refuted"),
            ("lead _", "Just _", "refuted"),
            ("firstWord (1 : _)", "1 : _ : _", "refuted"),
        ],
    );
}

#[test]
fn a_proposal_has_to_add_to_a_term_with_one_hole() {
    assert_confirms(
        LISTS,
        &[
            ("prefixes (0 : _)", "[] : _", "open"),
            ("prefixes _", "_", "open"),
            ("prefixes []", "[] : _", "open"),
            ("split (_ : _)", "(_, _)", "open"),
        ],
    );
}

#[test]
fn nothing_is_certified_for_want_of_finite_values() {
    let text = "module M where
data Stream = More Bool Stream
search (More found rest) = if found then False else search rest
drain (More _ rest) = drain rest && True
perhaps m = maybe True drain m
";
    assert_confirms(
        text,
        &[
            ("search _", "False", "open"),
            ("drain _", "True", "open"),
            ("perhaps _", "True", "open"),
        ],
    );
}

#[test]
fn abstract_values_are_viewed_and_never_forged() {
    let text = "module M (Stack, empty, push, view, isLegal) where
data Stack = Stack Bool [Int]
empty = Stack True []
push n (Stack legal ns) = Stack legal (n : ns)
view (Stack _ ns) = ns
isLegal (Stack legal _) = legal
";
    assert_confirms(
        text,
        &[
            ("push 1 _", "1 : _", "certified"),
            ("push _ empty", "0 : _", "refuted"),
            ("isLegal _", "True", "open"),
        ],
    );
}

#[test]
fn tables_constants_and_fields_are_part_of_the_rule() {
    let text = "module M where
tagged :: (Int -> Bool) -> [Int] -> Maybe (Int -> [Int])
tagged p (x : _) = Just (\\n -> if p x then [x, n] else [x])
";
    let module = load(text);
    let mut oracle = Builtin::new(&module);
    oracle.set_patience(std::time::Duration::MAX);
    let mut plan = plan(&mut oracle);
    let [int, truth, list, test, maybe] =
        ["Int", "Bool", "[] Int", "-> Int Bool", "Maybe -> Int [] Int"]
            .map(|of| sort_of(&plan, of));
    let fours = Term::Construct(list, 1, vec![Term::Literal(int, 4), Term::Constant(0)]);
    plan.constants.push((list, fours));
    let mut evaluator = oracle.prepare(&plan).unwrap();
    for (key, proposal, wanted) in [
        (4, "4 : _", "certified"),
        (4, "4 : 7 : _", "refuted"),
        (5, "4 : []", "open"),
        (5, "4 : 7 : _", "refuted"),
    ] {
        let clauses = vec![
            Clause { patterns: vec![Pattern::Literal(int, key)], result: Term::Hole(truth, 0) },
            Clause { patterns: vec![Pattern::Wildcard], result: Term::Construct(truth, 0, vec![]) },
        ];
        let whole = Term::Call(0, vec![Term::Table(test, clauses), Term::Constant(0)]);
        let term = Term::Unwrap(maybe, 1, Box::new(whole), vec![Term::Literal(int, 7)]);
        let outcome = evaluator.confirm(&term, list, &observed(&plan, proposal, list));
        assert_eq!(checked(outcome), wanted, "{key} {proposal}");
    }
}

#[test]
fn after_the_deadline_all_is_open() {
    let module = load(LISTS);
    let mut oracle = Builtin::new(&module);
    let plan = plan(&mut oracle);
    oracle.set_deadline(Instant::now());
    let (term, of) = call(&plan, "atMost False _");
    let outcome = oracle.prepare(&plan).unwrap().confirm(&term, of, &observed(&plan, "True", of));
    assert_eq!(checked(outcome), "open");
}
