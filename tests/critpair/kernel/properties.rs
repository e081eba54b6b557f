//! Laws of unification, substitution and the path order, in the kernel and in the engine. The
//! kernel's are private, so they are observed through its verdicts.

use critpair_certs::{Label, Proof, Status};
use critpair_engine::{Bank, Budget, Rule, RuleSet, Substitution, Term};
use fastrand::Rng;

use super::System;
use crate::harness::parse;
use crate::naive::Naive;
use crate::random_systems::term;

const SIGNATURE: &str = "(VAR x y z u v w) (SIG (a 0) (b 0) (c 0) (f 1) (g 1) (h 2) (top 1))";

/// The hypothesis that fails, if one does.
fn failure(rules: &str, proof: Proof) -> Option<&'static str> {
    let certificate = System::new(&format!("{SIGNATURE} (RULES {rules})")).claiming(proof);
    critpair_kernel::verify(&certificate.encode()).err().map(|rejection| rejection.hypothesis())
}

fn statuses(rng: &mut Rng) -> Vec<Status> {
    let mut order: Vec<Status> = [0, 0, 0, 1, 1, 2, 1]
        .map(|arity| Status { rank: rng.u32(..6), arguments: (0..arity).collect() })
        .into();
    rng.shuffle(&mut order[5].arguments);
    order[6].rank = 9;
    order
}

#[test]
fn the_path_order_is_a_simplification_order() {
    let (mut rng, mut chains) = (Rng::with_seed(1), 0);
    for _ in 0..600 {
        let order = statuses(&mut rng);
        let greater = |s: &str, t: &str| {
            let proof = Proof::KnuthBendix { order: order.clone(), pairs: vec![] };
            matches!(failure(&format!("{s} -> {t}"), proof), None | Some("joinable"))
        };
        let mut compound =
            || format!("h({}, {})", term(&mut rng, 2, &["x"]), term(&mut rng, 1, &["x"]));
        let [s, t, u] = [compound(), compound(), compound()];
        assert!(!greater(&s, &s) && greater(&format!("f({s})"), &s) && !greater(&s, "y"));
        if greater(&s, &t) {
            assert!(!greater(&t, &s), "{s} {t}");
            assert!(greater(&s.replace('x', &u), &t.replace('x', &u)), "{s} {t} {u}");
            assert!(greater(&format!("h({u}, {s})"), &format!("h({u}, {t})")), "{s} {t} {u}");
            if greater(&t, &u) {
                assert!(greater(&s, &u), "{s} {t} {u}");
                chains += 1;
            }
        }
    }
    assert!(chains > 20);
}

/// Two random terms with no variable in common, as the arguments of one term.
fn two_terms(rng: &mut Rng, bank: &mut Bank) -> ([String; 2], critpair_certs::Problem, [Term; 2]) {
    let texts = [["x", "y"], ["u", "v"]]
        .map(|xs| format!("h({}, {})", term(rng, 2, &xs), term(rng, 1, &xs)));
    let problem = parse(&format!("{SIGNATURE} (RULES h({}, {}) -> a)", texts[0], texts[1])).problem;
    let both = bank.import(&problem, &problem.rules[0].left);
    (texts, problem, [0, 1].map(|side| bank.arguments(both)[side]))
}

#[test]
fn the_kernel_the_engine_and_the_index_agree_on_what_unifies() {
    let (mut rng, mut counts) = (Rng::with_seed(1), [0, 0]);
    let bank = &mut Bank::new(Budget::until(None));
    for _ in 0..1_500 {
        let ([one, other], _, [s, t]) = two_terms(&mut rng, bank);
        let unifiable = bank.unify(&[(s, t)]).is_some();
        let proof = Proof::KnuthBendix { order: statuses(&mut rng), pairs: vec![] };
        let overlap = failure(&format!("top({one}) -> a  top({other}) -> b"), proof);
        assert_eq!(overlap, unifiable.then_some("joinable"), "{one} {other}");
        let rule = Rule::new(bank, Label::Rule(0), "".into(), vec![], [s, s]);
        let rules = RuleSet::new(bank, vec![rule]);
        assert!(!unifiable || rules.unifying(bank, t).count() == 1);
        assert!(bank.matcher(s, t).is_none() || rules.matching(bank, t).count() == 1);
        counts[usize::from(unifiable)] += 1;
    }
    assert!(counts[0] > 100 && counts[1] > 100, "{counts:?}");
}

#[test]
fn a_unifier_is_idempotent_and_most_general() {
    let (mut rng, mut instances) = (Rng::with_seed(2), 0);
    let bank = &mut Bank::new(Budget::until(None));
    for _ in 0..1_500 {
        let (_, problem, [s, t]) = two_terms(&mut rng, bank);
        let common = bank.unify(&[(s, t)]).map(|sigma| {
            let common = bank.substitute(s, &sigma);
            assert_eq!([bank.substitute(t, &sigma), bank.substitute(common, &sigma)], [common; 2]);
            common
        });
        // Any instance of s that is one of t too, by naive matching, is one of their unification.
        let small: Vec<Term> = bank.subterms(t).collect();
        for _ in 0..10 {
            let tau: Substitution = (0..4).map(|_| *rng.choice(&small).unwrap()).collect();
            let instance = bank.substitute(s, &tau);
            let recovered = bank.matcher(s, instance).unwrap();
            assert_eq!(bank.substitute(s, &recovered), instance);
            let [pattern, subject] = [t, instance].map(|x| Naive(&problem).tree(&bank.export(x)));
            let matches = !Naive(&problem).matches(&pattern, &[], &subject).is_empty();
            assert_eq!(bank.matcher(t, instance).is_some(), matches);
            assert!(!matches || bank.matcher(common.unwrap(), instance).is_some());
            instances += usize::from(matches);
        }
    }
    assert!(instances > 100);
}
