//! The generic tester, on rewriters that are plain functions.

use std::collections::BTreeSet;
use std::time::Duration;

use critpair_forks::{Options, Property, Random, Tester};

const PROPERTIES: [Property; 5] = [
    Property::AllNormalForms,
    Property::TwoRandom,
    Property::RandomFork,
    Property::Trace,
    Property::OneStep,
];

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn reach(graph: &[Vec<usize>], start: usize) -> BTreeSet<usize> {
    let mut seen = BTreeSet::from([start]);
    for _ in graph {
        seen.extend(seen.clone().iter().flat_map(|&node| &graph[node]));
    }
    seen
}

/// The terminal components below `start`, by the definition.
fn normal_forms(graph: &[Vec<usize>], start: usize) -> BTreeSet<BTreeSet<usize>> {
    let is_terminal =
        |&node: &usize| reach(graph, node).iter().all(|&to| reach(graph, to).contains(&node));
    reach(graph, start).into_iter().filter(is_terminal).map(|node| reach(graph, node)).collect()
}

#[test]
fn on_random_graphs_with_loops_each_fork_is_real_and_none_is_missed() {
    let (mut rng, mut forks) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..600 {
        let nodes = rng.usize(1..9);
        let edges = |_| (0..rng.usize(0..4)).map(|_| rng.usize(..nodes)).collect();
        let graph: Vec<Vec<usize>> = (0..nodes).map(edges).collect();
        let is_confluent = (0..nodes).all(|node| normal_forms(&graph, node).len() == 1);
        let tester = Tester::new(|&node: &usize| graph[node].clone(), |random| random.below(nodes));
        for property in PROPERTIES {
            let options = options(|o| (o.property, o.seed, o.tests) = (property, round, 600));
            let report = tester.clone().shrink(|&node| (0..node).collect()).run(&options);
            assert_eq!(report.tally.discarded, 0);
            assert_eq!(report.fork.is_none(), is_confluent, "{property:?} {graph:?}");
            let Some(fork) = report.fork else { continue };
            let ends = fork.branches.map(|branch| {
                let end = branch.steps.iter().fold(fork.term, |from, step| {
                    assert!(graph[from].contains(&step.result));
                    step.result
                });
                assert_eq!(branch.component[0], end);
                BTreeSet::from_iter(branch.component)
            });
            assert_ne!(ends[0], ends[1]);
            assert!(ends.iter().all(|end| normal_forms(&graph, fork.term).contains(end)));
            forks += 1;
        }
    }
    assert!(forks > 300);
}

#[test]
fn a_long_trace_is_halved_to_the_step_that_decides() {
    // Each number counts down. Only 40 can also leave the line.
    let step = |&n: &i32| match n {
        ..=0 => vec![],
        40 => vec![(0, 39), (1, -1)],
        _ => vec![(0, n - 1)],
    };
    let report = Tester::labelled(step, |_| 900).run(&Options::default());
    let fork = report.fork.unwrap();
    assert_eq!(fork.term, 40);
    assert_eq!(
        fork.branches.map(|branch| (branch.steps.len(), branch.steps[0].rule)),
        [(40, 0), (1, 1)]
    );
    assert_eq!(report.tally.fired[1], 1);

    let within = Tester::labelled(step, |_| 900).only(|&n| n >= 100).run(&Options::default());
    assert!(within.fork.unwrap().term >= 100);
}

#[test]
fn a_run_without_fuel_neither_passes_nor_fails() {
    // 0 has the normal forms -1 and 50, of which one is far away.
    let step = |&n: &i32| match n {
        0 => vec![1, -1],
        1..50 => vec![n + 1],
        _ => vec![],
    };
    for property in PROPERTIES {
        let run = |fuel| {
            let options = options(|o| (o.property, o.fuel, o.tests) = (property, fuel, 50));
            let endless = Tester::new(|&n: &u64| vec![n + 1], |_| 0).run(&options).tally;
            assert_eq!((endless.discarded, endless.tests()), (50, 50));
            Tester::new(step, |_| 0).run(&options)
        };
        assert!(run(50).fork.is_some());
        assert_eq!(run(49).fork.is_some(), property == Property::AllNormalForms);
    }
}

#[test]
fn threads_change_neither_the_fork_nor_the_counts() {
    let step = |&n: &usize| {
        if n % 3001 == 7 { vec![(0, 0), (1, 1)] } else { vec![(2, 0); usize::from(n > 1)] }
    };
    let tester = Tester::labelled(step, |random: &mut Random| random.below(1 << 30));
    for (seed, keep_going) in [(1, false), (2, false), (3, true)] {
        let [one, many] = [1, 7].map(|jobs| {
            let set = |o: &mut Options| {
                (o.seed, o.jobs, o.keep_going, o.tests) = (seed, jobs, keep_going, 100_000)
            };
            let report = tester.run(&options(set));
            (report.fork.unwrap(), report.tally)
        });
        assert_eq!(one, many);
        assert_eq!(one.1.failed > 1, keep_going);
    }
}

#[test]
fn endless_tests_and_endless_shrinks_come_to_an_end() {
    let unlimited = |o: &mut Options| {
        (o.tests, o.fuel, o.jobs, o.timeout) =
            (u64::MAX, u64::MAX, 2, Some(Duration::from_millis(20)));
    };
    let report = Tester::new(|&n: &u64| vec![n + 1], |_| 0).run(&options(unlimited));
    assert!(report.timed_out && report.tally.tests() == 0);

    let forks = Tester::new(|&n: &u64| if n > 1 { vec![0, 1] } else { vec![] }, |_| 2);
    let report = forks.shrink(|&n| vec![n + 1]).run(&Options::default());
    assert!(report.fork.is_some() && !report.minimal);
}
