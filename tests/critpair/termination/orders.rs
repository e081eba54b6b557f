//! The laws of a reduction pair, for random orders as the kernel reads them.

use std::collections::BTreeSet;

use critpair_certs::{
    Certificate, Claim, Filter, Interpretation, Meta, Node, Order, Precedence, Problem, Proof,
    Question, Removal, Rule, Sort, Term, Termination,
};
use critpair_engine::{Bank, Budget};
use critpair_termination::{Kind, Orienter};
use fastrand::Rng;

use super::naive::Tree;
use crate::harness::parse;
use crate::random_systems::seed;

const ARITIES: [usize; 5] = [0, 0, 1, 1, 2];
/// No argument is active, so that any order may remove a rule.
const SIGNATURE: &str =
    "(SIG (a 0) (b 0) (f 1) (g 1) (h 2)) (REPLACEMENT-MAP (f) (g) (h)) (RULES a -> b)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Comparison {
    Unknown,
    AtLeast,
    Greater,
}
use Comparison::{AtLeast, Greater, Unknown};

fn application(rng: &mut Rng, depth: usize) -> Tree {
    let symbol = rng.usize(..if depth == 0 { 2 } else { ARITIES.len() });
    Tree(Node::Symbol(symbol as u32), (0..ARITIES[symbol]).map(|_| term(rng, depth - 1)).collect())
}

fn term(rng: &mut Rng, depth: usize) -> Tree {
    if rng.u8(..4) == 0 { Tree::variable(rng.u32(..2)) } else { application(rng, depth) }
}

fn random_order(rng: &mut Rng, family: usize, is_monotone: bool) -> Order {
    let symbols = (0..).zip(ARITIES);
    if family < 2 {
        let entries = symbols.map(|(symbol, arity)| {
            let mut kept: Vec<u32> =
                (0..arity as u32).filter(|_| is_monotone || rng.u8(..4) > 0).collect();
            rng.shuffle(&mut kept);
            let filter = match kept[..] {
                [only] if rng.u8(..4) == 0 => Filter::Collapse(only),
                _ => Filter::Keep(kept),
            };
            Precedence { symbol, rank: rng.u32(..4), weight: rng.u32(..3), filter }
        });
        return [Order::Lexicographic, Order::KnuthBendix][family](entries.collect());
    }
    let dimension = family - 1;
    let mut entries = |count: usize, first: bool| -> Vec<u32> {
        (0..count).map(|index| rng.u32(u32::from(first && index == 0)..3)).collect()
    };
    let symbols = symbols.map(|(symbol, arity)| Interpretation {
        symbol,
        matrices: (0..arity).map(|_| entries(dimension * dimension, is_monotone)).collect(),
        constant: entries(dimension, false),
    });
    Order::Matrices { dimension: dimension as u32, symbols: symbols.collect() }
}

/// What the kernel says of the rule `s -> t`, whose left side is no variable.
fn compare(base: &Problem, order: &Order, s: &Tree, t: &Tree) -> Comparison {
    let nodes = s.nodes().into_iter().chain(t.nodes());
    let variables = BTreeSet::from_iter(nodes.filter(|node| matches!(node, Node::Meta { .. })));
    let dense = variables.iter().zip(0..).map(|(&old, new)| (old, Tree::variable(new))).collect();
    let [left, right] = [s, t].map(|side| Term(side.instance(&dense).nodes()));
    let metas = (0..variables.len()).map(|n| Meta { name: format!("x{n}"), sort: Sort::Terms });
    let evaluation = vec![Rule { name: "r".into(), metas: metas.collect(), left, right }];
    let problem = Problem { evaluation, ..base.clone() };
    let fault = |rules: Vec<u32>| {
        let removals = vec![Removal { order: order.clone(), rules }];
        let proof = Proof::Termination(Termination { removals, cuts: Vec::new() });
        let claim = Claim::ContextSensitive(Question::Termination);
        let certificate = Certificate { problem: problem.clone(), claim, proof };
        critpair_kernel::verify(&certificate.encode()).err().map(|r| r.hypothesis())
    };
    match fault(vec![]) {
        Some("compatible") => Unknown,
        None | Some("variables" | "terminating") if fault(vec![0]).is_none() => Greater,
        None | Some("variables" | "terminating") => AtLeast,
        Some(other) => panic!("{other}"),
    }
}

#[test]
fn orders_are_reduction_pairs() {
    let (rng, base) = (&mut Rng::with_seed(seed()), parse(SIGNATURE).problem);
    let mut chains = [0; 4];
    for round in 0..1_600 {
        let (family, is_monotone) = (round % 4, rng.bool());
        let order = random_order(rng, family, is_monotone);
        let compare = |s: &Tree, t: &Tree| compare(&base, &order, s, t);
        let [s, t, u] = [3, 2, 1].map(|depth| application(rng, depth));
        let first = compare(&s, &t);
        if first == Unknown {
            continue;
        }
        let case = format!("{order:?}\n{s:?}\n{t:?}\n{u:?}");
        assert_eq!(compare(&s, &s), AtLeast, "{case}");
        assert!(first != Greater || compare(&t, &s) == Unknown, "{case}");
        let second = compare(&t, &u);
        if second != Unknown {
            assert!(compare(&s, &u) >= first.max(second), "{case}");
            chains[family] += 1;
        }
        let bindings = (0..2).map(|x| (Tree::variable(x).0, term(rng, 2))).collect();
        assert!(compare(&s.instance(&bindings), &t.instance(&bindings)) >= first, "{case}");
        let symbol = rng.usize(2..ARITIES.len());
        let hole = rng.usize(..ARITIES[symbol]);
        let [above_s, above_t] = [&s, &t].map(|side| {
            let arguments = (0..ARITIES[symbol]).map(|i| if i == hole { side } else { &u }.clone());
            Tree(Node::Symbol(symbol as u32), arguments.collect())
        });
        assert!(compare(&above_s, &above_t) >= if is_monotone { first } else { AtLeast }, "{case}");
    }
    assert!(chains.iter().all(|&count| count >= 20), "{chains:?}");
}

#[test]
fn an_orienter_keeps_all_that_it_has_oriented() {
    let (rng, base) = (&mut Rng::with_seed(seed()), parse(SIGNATURE).problem);
    let (bank, mut answers) = (&mut Bank::new(Budget::until(None)), [0; 2]);
    for kind in [Kind::Lexicographic, Kind::KnuthBendix].repeat(20) {
        let (mut orienter, mut oriented) = (Orienter::new(bank, &base, kind), Vec::new());
        for _ in 0..12 {
            let (rule, before) = ([application(rng, 3), term(rng, 2)], orienter.order());
            let sides = rule.each_ref().map(|side| bank.import(&base, &Term(side.nodes())));
            let succeeds = orienter.orient(bank, sides);
            assert!(succeeds || orienter.order() == before);
            answers[usize::from(succeeds)] += 1;
            oriented.extend(succeeds.then_some(rule));
        }
        for [s, t] in &oriented {
            assert_eq!(compare(&base, &orienter.order(), s, t), Greater);
        }
    }
    assert!(answers.iter().all(|&count| count >= 50), "{answers:?}");
}
