//! The shortest traces to a fork's two normal forms. Those of a depth-first search wander.

use rustc_hash::FxHashSet;

use crate::fork::Traces;
use crate::walk::Meter;
use crate::{Branch, Fork, Reducts, Step, System};

/// Terms in breadth-first order, each with the step to it and the place of that step's source.
type Tree<T> = Vec<(Step<T>, usize)>;

/// The fork with its components. A trace is replaced if `fuel` steps find a shorter one.
pub fn fork<S: System>(
    system: &mut S,
    meter: &mut Meter,
    Traces { term, traces }: Traces<S::Term>,
    fuel: u64,
) -> Fork<S::Term> {
    let branches = traces.map(|mut steps| {
        let end = steps.last().map_or(&term, |step| &step.result);
        // A search has been all through this component, so it is finite.
        let (members, _) = explore(system, end, |_| false, || true);
        let mut component: Vec<S::Term> = members.into_iter().map(|(to, _)| to.result).collect();
        let (goal, mut left): (FxHashSet<&S::Term>, u64) = (component.iter().collect(), fuel);
        let affordable = || {
            left = left.saturating_sub(1);
            left > 0 && meter.tick().is_ok()
        };
        if let (tree, true) = explore(system, &term, |term| goal.contains(term), affordable) {
            steps = path_to_last(&tree);
            let end = &tree[tree.len() - 1].0.result;
            let place = component.iter().position(|member| member == end);
            component.swap(0, place.unwrap_or(0));
        }
        Branch { steps, component }
    });
    Fork { term, branches }
}

/// What `start` reaches, and whether the last of it is `wanted`.
fn explore<S: System>(
    system: &mut S,
    start: &S::Term,
    wanted: impl Fn(&S::Term) -> bool,
    mut affordable: impl FnMut() -> bool,
) -> (Tree<S::Term>, bool) {
    let mut tree = vec![(Step { rule: 0, result: start.clone() }, 0)];
    let mut seen = FxHashSet::from_iter([start.clone()]);
    for source in 0.. {
        let Some(term) = tree.get(source).map(|(step, _)| step.result.clone()) else { break };
        let Some(reducts) = system.reducts(&term) else { continue };
        for index in 0..reducts.count() {
            if !affordable() {
                return (tree, false);
            }
            let step = system.step(&term, &reducts, index);
            if seen.insert(step.result.clone()) {
                let arrived = wanted(&step.result);
                tree.push((step, source));
                if arrived {
                    return (tree, true);
                }
            }
        }
    }
    (tree, false)
}

fn path_to_last<T: Clone>(tree: &Tree<T>) -> Vec<Step<T>> {
    let places = std::iter::successors(Some(tree.len() - 1), |&place| Some(tree[place].1));
    let mut steps: Vec<Step<T>> =
        places.take_while(|&place| place > 0).map(|place| tree[place].0.clone()).collect();
    steps.reverse();
    steps
}
