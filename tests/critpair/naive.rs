//! An interpreter straight from the definitions. It shares no code with the engine or the kernel.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{self as certs, Claim, Node, Problem, Rule};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tree {
    Variable(u32),
    Apply(u32, Vec<Tree>),
}
use Tree::{Apply, Variable};

pub type Substitution = BTreeMap<u32, Tree>;

impl Tree {
    pub fn size(&self) -> usize {
        1 + self.arguments().iter().map(Self::size).sum::<usize>()
    }

    pub fn arguments(&self) -> &[Self] {
        if let Apply(_, arguments) = self { arguments } else { &[] }
    }

    pub fn matches(&self, term: &Self, sigma: &mut Substitution) -> bool {
        match (self, term) {
            (Variable(x), _) => sigma.entry(*x).or_insert_with(|| term.clone()) == term,
            (Apply(f, ps), Apply(g, ts)) => {
                f == g && ps.iter().zip(ts).all(|(p, t)| p.matches(t, sigma))
            }
            _ => false,
        }
    }

    pub fn substitute(&self, sigma: &Substitution) -> Self {
        match self {
            Variable(x) => sigma.get(x).unwrap_or(self).clone(),
            Apply(f, ts) => Apply(*f, ts.iter().map(|t| t.substitute(sigma)).collect()),
        }
    }
}

pub struct Naive<'a>(pub &'a Problem);

impl Naive<'_> {
    pub fn tree(&self, term: &certs::Term) -> Tree {
        fn read(problem: &Problem, nodes: &mut std::slice::Iter<Node>) -> Tree {
            match *nodes.next().unwrap() {
                Node::Symbol(f) => {
                    let arguments = problem.signature[f as usize].binders.iter();
                    Apply(f, arguments.map(|_| read(problem, nodes)).collect())
                }
                Node::Meta { index, .. } => Variable(index),
                Node::Bound(_) => unreachable!(),
            }
        }
        read(self.0, &mut term.0.iter())
    }

    /// The first terms in order of size, over the signature and some variables.
    pub fn terms(&self, variables: u32, count: usize) -> Vec<Tree> {
        let mut found: Vec<Tree> = (0..variables).map(Variable).collect();
        for size in 1..9 {
            let smaller = found.clone();
            for (f, symbol) in (0..).zip(&self.0.signature) {
                let mut partial = vec![(1, vec![])];
                for _ in &symbol.binders {
                    let extend = |(used, done): &(usize, Vec<Tree>)| -> Vec<_> {
                        let fitting = smaller.iter().filter(|t| used + t.size() <= size);
                        let with = |t: &Tree| [&done[..], std::slice::from_ref(t)].concat();
                        fitting.map(|t| (used + t.size(), with(t))).collect()
                    };
                    partial = partial.iter().flat_map(extend).collect();
                }
                found.extend(partial.into_iter().filter(|p| p.0 == size).map(|p| Apply(f, p.1)));
            }
            if found.len() >= count {
                break;
            }
        }
        found.truncate(count);
        found
    }

    fn fit(
        &self,
        pattern: &certs::Term,
        classes: &[Option<u32>],
        term: &Tree,
    ) -> Option<Substitution> {
        let mut sigma = Substitution::new();
        let fits = self.tree(pattern).matches(term, &mut sigma)
            && sigma.iter().all(|(x, t)| self.shape(classes[*x as usize], t).is_some());
        fits.then_some(sigma)
    }

    fn shape(&self, class: Option<u32>, term: &Tree) -> Option<Tree> {
        let Some(class) = class else { return Some(Variable(0)) };
        self.0.classes[class as usize].productions.iter().find_map(|production| {
            let mut sigma = self.fit(&production.pattern, &production.classes, term)?;
            for (x, part) in &mut sigma {
                *part = self.shape(production.classes[*x as usize], part)?;
            }
            Some(self.tree(&production.pattern).substitute(&sigma))
        })
    }

    /// A variable that is only on the right becomes each of two variables.
    fn contract(&self, rules: &[Rule], term: &Tree) -> BTreeSet<Tree> {
        let mut results = BTreeSet::new();
        for rule in rules {
            let classes: Vec<_> = rule.metas.iter().map(|meta| meta.class).collect();
            let Some(sigma) = self.fit(&rule.left, &classes, term) else { continue };
            for filler in [Variable(0), Variable(1)] {
                let fill = |x| (x, sigma.get(&x).unwrap_or(&filler).clone());
                let sigma = (0..classes.len() as u32).map(fill).collect();
                results.insert(self.tree(&rule.right).substitute(&sigma));
            }
        }
        results
    }

    pub fn rewrite(&self, rules: &[Rule], term: &Tree) -> BTreeSet<Tree> {
        let mut results = self.contract(rules, term);
        if let Apply(f, arguments) = term {
            for (index, argument) in arguments.iter().enumerate() {
                for result in self.rewrite(rules, argument) {
                    let mut arguments = arguments.clone();
                    arguments[index] = result;
                    results.insert(Apply(*f, arguments));
                }
            }
        }
        results
    }

    fn evaluate(&self, term: &Tree) -> BTreeSet<Tree> {
        let mut results = self.contract(&self.0.evaluation, term);
        for certs::Frame { production, hole } in &self.0.frames {
            if let Some(mut sigma) = self.fit(&production.pattern, &production.classes, term) {
                for result in self.evaluate(&sigma[hole].clone()) {
                    sigma.insert(*hole, result);
                    results.insert(self.tree(&production.pattern).substitute(&sigma));
                }
            }
        }
        results
    }

    /// The fewest steps to each shape, as far as runs were followed, and how far that was.
    fn results(&self, term: &Tree, steps: usize) -> (BTreeMap<Tree, usize>, usize) {
        let (mut results, mut layer) = (BTreeMap::new(), BTreeSet::from([term.clone()]));
        for taken in 0..=steps {
            for shape in layer.iter().filter_map(|term| self.shape(self.0.values, term)) {
                results.entry(shape).or_insert(taken);
            }
            if layer.iter().map(Tree::size).sum::<usize>() > 400 {
                return (results, taken);
            }
            layer = layer.iter().flat_map(|term| self.evaluate(term)).collect();
        }
        (results, steps)
    }

    /// Whether one use of the rule in `term` is seen to make it worse.
    pub fn gets_worse(&self, rule: u32, term: &Tree, steps: usize) -> bool {
        let refined = self.rewrite(&self.0.refinement[rule as usize..][..1], term);
        !refined.is_empty() && {
            let (before, _) = self.results(term, steps);
            refined.iter().any(|refined| {
                let (after, seen) =
                    self.results(refined, before.values().copied().max().unwrap_or(0));
                before.iter().any(|(shape, k)| *k <= seen && after.get(shape).is_none_or(|m| m > k))
            })
        }
    }

    /// Some reducts of `term`, and whether they are all.
    pub fn reducts(&self, term: &Tree, count: usize) -> (BTreeSet<Tree>, bool) {
        let (mut found, mut next) = (vec![term.clone()], 0);
        while next < found.len() && found.len() < count && found[next].size() < 30 {
            let new = self.rewrite(&self.0.rules, &found[next]);
            found.extend(new.into_iter().filter(|t| !found.contains(t)).collect::<Vec<_>>());
            next += 1;
        }
        let fresh = self.0.rules.iter().any(|rule| {
            rule.right.0.iter().any(|n| matches!(n, Node::Meta { .. }) && !rule.left.0.contains(n))
        });
        let complete = next == found.len() && !fresh;
        (found.into_iter().collect(), complete)
    }

    /// Whether `term` is seen to have two reducts that never meet.
    fn diverges(&self, term: &Tree) -> bool {
        let below = self.reducts(term, 12).0.into_iter().map(|t| self.reducts(&t, 12));
        let finite: Vec<_> = below.filter(|(_, complete)| *complete).map(|(all, _)| all).collect();
        finite.iter().any(|one| finite.iter().any(|other| one.is_disjoint(other)))
    }

    /// A counterexample to `claim` among the `count` smallest terms.
    pub fn counterexample(&self, claim: Claim, count: usize) -> Option<Tree> {
        match claim {
            Claim::Improvement(rule) => {
                self.terms(0, count).into_iter().find(|term| self.gets_worse(rule, term, 6))
            }
            Claim::Confluence => self.terms(2, count / 4).into_iter().find(|t| self.diverges(t)),
        }
    }

    /// Panics if brute force contradicts the verdict of an accepted certificate.
    #[track_caller]
    pub fn agree(certificate: &certs::Certificate, count: usize) {
        let naive = Naive(&certificate.problem);
        let agrees = match (&certificate.proof, certificate.claim) {
            (certs::Proof::Counterexample(proof), Claim::Improvement(rule)) => {
                let source = naive.tree(&proof.source);
                let (_, followed) = naive.results(&source, proof.run.len());
                followed < proof.run.len() || naive.gets_worse(rule, &source, proof.run.len())
            }
            (certs::Proof::Divergence(proof), _) => {
                let [left, right] = [&proof.left, &proof.right].map(|steps| {
                    let end = steps.last().map_or(&proof.peak, |step| &step.result);
                    naive.reducts(&naive.tree(end), 60).0
                });
                left.is_disjoint(&right)
            }
            (_, claim) => naive.counterexample(claim, count).is_none(),
        };
        assert!(agrees, "wrongly accepted: {}\n{}", certificate.statement(), certificate.to_json());
    }
}
