//! First-order rewriting on plain trees, which shares nothing with the kernel or the search.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use critpair_certs::{Claim, Label, Loop, Node, Problem, Term};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree(pub Node, pub Vec<Tree>);

pub type Bindings = BTreeMap<Node, Tree>;

impl Tree {
    pub fn read(problem: &Problem, term: &Term) -> Self {
        let mut stack = Vec::new();
        for &node in term.0.iter().rev() {
            let arguments = stack.split_off(stack.len() - problem.arity(node).unwrap());
            stack.push(Self(node, arguments.into_iter().rev().collect()));
        }
        stack.remove(0)
    }

    pub fn variable(index: u32) -> Self {
        Self(Node::Meta { index, arity: 0 }, Vec::new())
    }

    pub fn nodes(&self) -> Vec<Node> {
        [self.0].into_iter().chain(self.1.iter().flat_map(Self::nodes)).collect()
    }

    fn matches(&self, term: &Self, bindings: &mut Bindings) -> bool {
        match self.0 {
            Node::Meta { .. } => bindings.entry(self.0).or_insert_with(|| term.clone()) == term,
            root => {
                root == term.0 && self.1.iter().zip(&term.1).all(|(p, t)| p.matches(t, bindings))
            }
        }
    }

    pub fn instance(&self, bindings: &Bindings) -> Self {
        let rebuilt = || Self(self.0, self.1.iter().map(|part| part.instance(bindings)).collect());
        bindings.get(&self.0).cloned().unwrap_or_else(rebuilt)
    }

    fn at(&self, position: &[u32]) -> &Self {
        position.iter().fold(self, |term, &index| &term.1[index as usize])
    }

    fn with(&self, position: &[u32], new: Self) -> Self {
        let Some((&index, below)) = position.split_first() else { return new };
        let mut copy = self.clone();
        copy.1[index as usize] = self.1[index as usize].with(below, new);
        copy
    }
}

pub struct Naive<'a> {
    problem: &'a Problem,
    pub rules: Vec<[Tree; 2]>,
    pub strict: usize,
    /// For each symbol and argument, if there is a replacement map.
    pub active: Option<Vec<Vec<bool>>>,
}

impl<'a> Naive<'a> {
    pub fn new(problem: &'a Problem, claim: Claim) -> Self {
        let rules = problem.rules.iter().chain(&problem.evaluation);
        let rules =
            Vec::from_iter(rules.map(|r| [&r.left, &r.right].map(|t| Tree::read(problem, t))));
        let strict =
            if let Claim::RelativeTermination(n) = claim { n as usize } else { rules.len() };
        let active = problem.contexts.first().map(|contexts| {
            let is_active = |symbol, hole| {
                let mut frames = contexts.frames.iter();
                frames.any(|f| f.production.pattern.0[0] == Node::Symbol(symbol) && f.hole == hole)
            };
            let symbols = (0..).zip(&problem.signature);
            symbols
                .map(|(f, s)| (0..s.binders.len() as u32).map(|i| is_active(f, i)).collect())
                .collect()
        });
        Self { problem, rules, strict, active }
    }

    fn active_positions(&self, term: &Tree) -> Vec<Vec<u32>> {
        let mut positions = vec![Vec::new()];
        for (index, part) in term.1.iter().enumerate() {
            let Node::Symbol(f) = term.0 else { unreachable!() };
            if self.active.as_ref().is_none_or(|active| active[f as usize][index]) {
                let below = self.active_positions(part).into_iter();
                positions.extend(below.map(|below| [vec![index as u32], below].concat()));
            }
        }
        positions
    }

    /// Whether some small term is seen to come back, among the first so many `reducts` of each.
    pub fn finds_loop(&self, reducts: usize) -> bool {
        let lefts = self.rules.iter().map(|[left, _]| left.clone());
        let constants = (0..).zip(&self.problem.signature).filter(|(_, s)| s.binders.is_empty());
        let constants = constants.map(|(symbol, _)| Tree(Node::Symbol(symbol), Vec::new()));
        let fillers: BTreeSet<Tree> = lefts.clone().chain(constants).collect();
        let instances = lefts.clone().flat_map(|left| {
            let all =
                |filler: &Tree| (0..2).map(|x| (Tree::variable(x).0, filler.clone())).collect();
            fillers.iter().map(move |filler| left.instance(&all(filler)))
        });
        let starts: BTreeSet<Tree> = lefts.chain(instances).collect();
        starts.iter().any(|start| self.comes_back(start, reducts))
    }

    fn comes_back(&self, start: &Tree, reducts: usize) -> bool {
        let (mut pending, mut seen) = (VecDeque::from([(start.clone(), false)]), BTreeSet::new());
        while let Some((term, is_strict)) = pending.pop_front().filter(|_| seen.len() < reducts) {
            for position in self.active_positions(&term) {
                let part = term.at(&position);
                if is_strict && start.matches(part, &mut Bindings::new()) {
                    return true;
                }
                for (index, [left, right]) in self.rules.iter().enumerate() {
                    let mut bindings = Bindings::new();
                    if left.matches(part, &mut bindings) {
                        // A variable that is only on the right becomes the start.
                        Tree::variable(0).matches(start, &mut bindings);
                        let next = term.with(&position, right.instance(&bindings));
                        let next = (next, is_strict || index < self.strict);
                        if next.0.nodes().len() < 40 && seen.insert(next.clone()) {
                            pending.push_back(next);
                        }
                    }
                }
            }
        }
        false
    }

    /// Follows a loop, and panics unless it is one.
    pub fn follow(&self, proof: &Loop) {
        let start = Tree::read(self.problem, &proof.start);
        let (mut term, mut is_strict) = (start.clone(), false);
        for step in &proof.steps {
            let (Label::Rule(rule) | Label::Evaluation(rule)) = step.label else { panic!() };
            let ([left, right], bindings) = (&self.rules[rule as usize], &mut Bindings::new());
            let (next, at) = (Tree::read(self.problem, &step.result), &step.position);
            assert!(self.active_positions(&term).contains(at));
            assert!(left.matches(term.at(at), bindings) && right.matches(next.at(at), bindings));
            assert_eq!(term.with(at, next.at(at).clone()), next);
            (term, is_strict) = (next, is_strict || (rule as usize) < self.strict);
        }
        assert!(is_strict && self.active_positions(&term).contains(&proof.position));
        assert!(start.matches(term.at(&proof.position), &mut Bindings::new()));
    }
}
