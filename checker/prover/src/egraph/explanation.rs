//! From egg's explanations to rewrite steps.

use std::rc::Rc;

use critpair_engine::{Bank, Rewriter, Step, Term};
use egg::{Id, TreeTerm};

use super::{Graph, Node};

/// egg's search for a short explanation takes too long in a graph with more nodes than this.
const OPTIMISED_NODES: usize = 150;
/// An explanation shares its parts, so written out it can be exponentially long.
const MAX_VISITS: usize = 20_000;

/// One use of a rule in an explanation.
#[derive(Clone, Debug)]
pub struct Hop {
    /// The rule's number.
    pub rule: usize,
    pub position: Vec<u32>,
    /// Whether the rule is used from left to right.
    pub forward: bool,
}

impl Graph<'_> {
    /// How `from` converts to `to`, which must have been merged. `None` if that is too long.
    pub fn explain(&mut self, bank: &Bank, from: Id, to: Id) -> Option<Vec<Hop>> {
        self.egraph.rebuild();
        let (nodes, egraph) = (self.egraph.nodes().len(), std::mem::take(&mut self.egraph));
        self.egraph = if nodes > OPTIMISED_NODES {
            egraph.without_explanation_length_optimization()
        } else {
            egraph.with_explanation_length_optimization()
        };
        let explanation = self.egraph.explain_id_equivalence(from, to);
        let mut walk = Walk { hops: Vec::new(), position: Vec::new(), visits: 0 };
        let whole = walk.follow(&explanation.explanation_trees);
        bank.budget.spend(super::NODE_WORK * nodes + walk.visits);
        whole.map(|()| walk.hops)
    }
}

struct Walk {
    hops: Vec<Hop>,
    position: Vec<u32>,
    visits: usize,
}

impl Walk {
    fn follow(&mut self, chain: &[Rc<TreeTerm<Node>>]) -> Option<()> {
        for link in chain {
            self.visits += 1;
            if self.visits > MAX_VISITS {
                return None;
            }
            if let Some(name) = link.forward_rule.or(link.backward_rule) {
                let (rule, forward) = (name.as_str().parse().ok()?, link.forward_rule.is_some());
                self.hops.push(Hop { rule, position: self.position.clone(), forward });
                // Below a rule's link there is only the resulting term.
                continue;
            }
            for (index, below) in (0..).zip(&link.child_proofs) {
                self.position.push(index);
                self.follow(below)?;
                self.position.pop();
            }
        }
        Some(())
    }
}

/// The steps from `term` by those of the `hops` that apply when their turn comes.
pub fn replay<'a>(
    bank: &mut Bank,
    rewriter: &mut Rewriter,
    mut term: Term,
    hops: impl Iterator<Item = &'a Hop>,
) -> Vec<Step> {
    let mut steps = Vec::new();
    for Hop { rule, position, .. } in hops {
        let rule = &rewriter.rules.rules()[*rule];
        let Some(redex) = bank.at(term, position) else { continue };
        let Some(&contractum) = rewriter.apply(bank, rule, redex).first() else { continue };
        term = bank.replace(term, position, contractum);
        if bank.is_oversized(term) {
            break;
        }
        steps.push(Step { label: rule.label, position: position.clone(), result: term });
    }
    steps
}
