//! An interpreter straight from the definitions, on terms with named variables. It shares no code
//! with the engine or the kernel.

pub mod terms;
pub mod tree;

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{
    self as certs, Claim, Frame, Node, Observation, Problem, Question, Rule, Sort,
};
use fastrand::Rng;

use tree::{Name, Substitution, Tree, Tree::*, fresh};

pub struct Naive<'a>(pub &'a Problem);

impl Naive<'_> {
    pub fn tree(&self, term: &certs::Term) -> Tree {
        Tree::read(self.0, term)
    }

    /// The substitutions that turn `pattern` into `term`, and give each metavariable its sort.
    pub fn matches(&self, pattern: &Tree, sorts: &[Sort], term: &Tree) -> Vec<Substitution> {
        self.extend(Substitution::new(), [pattern, term], sorts, &[])
    }

    /// Here both lie under binders of the pattern, which have been opened with the names in `own`.
    fn extend(
        &self,
        sigma: Substitution,
        [pattern, term]: [&Tree; 2],
        sorts: &[Sort],
        own: &[Name],
    ) -> Vec<Substitution> {
        let name = |variable: &Tree| if let Variable(x) = variable { *x } else { unreachable!() };
        let takes = |parameters: &[Name], body: &Tree| {
            body.free().iter().all(|x| parameters.contains(x) || !own.contains(x))
        };
        let with = |meta: u32, parameters: Vec<Name>, body: Tree| {
            sigma.clone().into_iter().chain([(meta, (parameters, body))]).collect::<Substitution>()
        };
        match (pattern, term) {
            (Bind(..), Bind(..)) => {
                let x = fresh();
                self.extend(
                    sigma,
                    [&pattern.opened(x), &term.opened(x)],
                    sorts,
                    &[own, &[x]].concat(),
                )
            }
            (_, Bind(..)) => vec![],
            (Meta(m, arguments), _) if sigma.contains_key(m) => {
                let (parameters, body) = &sigma[m];
                let known =
                    body.assign(&parameters.iter().copied().zip(arguments.clone()).collect());
                let [known, term] = [&known, term].map(|t| t.canonical());
                Vec::from_iter((known == term).then_some(sigma))
            }
            (Meta(m, arguments), _) => match sorts.get(*m as usize).unwrap_or(&Sort::Terms) {
                Sort::Contexts(grammar) => {
                    let (hole, (filler, variables)) = (fresh(), arguments.split_last().unwrap());
                    let parameters: Vec<Name> = variables.iter().map(name).chain([hole]).collect();
                    let found = self.contexts(*grammar, term, hole).into_iter();
                    let extend = |(context, inner): (Tree, Tree)| {
                        self.extend(
                            with(*m, parameters.clone(), context),
                            [filler, &inner],
                            sorts,
                            own,
                        )
                    };
                    found
                        .filter(|(context, _)| takes(&parameters, context))
                        .flat_map(extend)
                        .collect()
                }
                sort => {
                    let parameters: Vec<Name> = arguments.iter().map(name).collect();
                    let fits = takes(&parameters, term) && self.shape(sort.class(), term).is_some();
                    Vec::from_iter(fits.then(|| with(*m, parameters, term.clone())))
                }
            },
            (Apply(f, ps), Apply(g, ts)) if f == g => {
                ps.iter().zip(ts).fold(vec![sigma], |found, (p, t)| {
                    found
                        .into_iter()
                        .flat_map(|sigma| self.extend(sigma, [p, t], sorts, own))
                        .collect()
                })
            }
            _ => Vec::from_iter((pattern == term).then_some(sigma)),
        }
    }

    /// Each term that a frame of `grammar` leads to, with its variables and a way to put another there.
    fn frames(
        &self,
        grammar: u32,
        term: &Tree,
    ) -> Vec<(Vec<Name>, Tree, impl Fn(Tree) -> Tree + use<>)> {
        let mut found = Vec::new();
        for Frame { production, hole } in
            self.0.contexts.get(grammar as usize).into_iter().flat_map(|c| &c.frames)
        {
            let (pattern, hole) = (self.tree(&production.pattern), *hole);
            for sigma in self.matches(&pattern, &production.sorts, term) {
                let ((bound, inner), pattern) = (sigma[&hole].clone(), pattern.clone());
                found.push((bound, inner, move |new: Tree| {
                    let mut sigma = sigma.clone();
                    sigma.get_mut(&hole).unwrap().1 = new;
                    pattern.substitute(&sigma)
                }));
            }
        }
        found
    }

    /// Each context that `term` consists of, with the variable `hole` in it, and what fills that.
    fn contexts(&self, grammar: u32, term: &Tree, hole: Name) -> Vec<(Tree, Tree)> {
        let mut found = vec![(Variable(hole), term.clone())];
        for (bound, inner, rebuild) in self.frames(grammar, term) {
            for (context, filler) in self.contexts(grammar, &inner, hole) {
                if !bound.iter().any(|x| filler.free().contains(x)) {
                    found.push((rebuild(context), filler));
                }
            }
        }
        found
    }

    fn shape(&self, class: Option<u32>, term: &Tree) -> Option<Tree> {
        let Some(class) = class.map(|class| &self.0.classes[class as usize]) else {
            return Some(Meta(0, vec![]));
        };
        fn outside_binders(tree: &Tree) -> Tree {
            match tree {
                Bind(..) => Meta(0, vec![]),
                _ => tree.with_parts(tree.parts().iter().map(outside_binders).collect()),
            }
        }
        let variable = (class.variables && matches!(term, Variable(_))).then(|| term.clone());
        variable.or_else(|| {
            class.productions.iter().find_map(|production| {
                let pattern = self.tree(&production.pattern);
                let mut sigma = self.matches(&pattern, &production.sorts, term).pop()?;
                for (x, (_, part)) in &mut sigma {
                    *part = self.shape(production.sorts[*x as usize].class(), part)?;
                }
                Some(outside_binders(&pattern.substitute(&sigma)))
            })
        })
    }

    fn observe(&self, term: &Tree) -> Option<Tree> {
        let shape = self.shape(self.0.values, term)?;
        Some(if self.0.observation == Observation::Shapes { shape } else { Meta(0, vec![]) })
    }

    /// A metavariable that is only on the right becomes each of two.
    fn contract(&self, rules: &[Rule], term: &Tree) -> BTreeSet<Tree> {
        let mut results = BTreeSet::new();
        for rule in rules {
            let sorts: Vec<Sort> = rule.metas.iter().map(|meta| meta.sort).collect();
            for sigma in self.matches(&self.tree(&rule.left), &sorts, term) {
                for filler in 0..if sigma.len() < sorts.len() { 2 } else { 1 } {
                    let fillers =
                        (0..sorts.len() as u32).map(|x| (x, (vec![], Meta(filler, vec![]))));
                    results.insert(
                        self.tree(&rule.right).substitute(&fillers.chain(sigma.clone()).collect()),
                    );
                }
            }
        }
        results
    }

    pub fn rewrite(&self, rules: &[Rule], term: &Tree) -> BTreeSet<Tree> {
        let mut results = self.contract(rules, term);
        if let Bind(..) = term {
            let x = fresh();
            results.extend(
                self.rewrite(rules, &term.opened(x)).into_iter().map(|t| Bind(x, t.into())),
            );
        } else {
            for (index, part) in term.parts().iter().enumerate() {
                results.extend(
                    self.rewrite(rules, part).into_iter().map(|t| term.with_part(index, t)),
                );
            }
        }
        results
    }

    pub fn evaluate(&self, term: &Tree) -> BTreeSet<Tree> {
        let mut results = self.contract(&self.0.evaluation, term);
        for (_, inner, rebuild) in self.frames(0, term) {
            results.extend(self.evaluate(&inner).into_iter().map(&rebuild));
        }
        results.iter().map(Tree::canonical).collect()
    }

    /// The fewest steps to each shape, as far as runs were followed, and how far that was.
    fn results(&self, term: &Tree, steps: usize) -> (BTreeMap<Tree, usize>, usize) {
        let (mut results, mut layer) = (BTreeMap::new(), BTreeSet::from([term.clone()]));
        for taken in 0..=steps {
            for shape in layer.iter().filter_map(|term| self.observe(term)) {
                results.entry(shape).or_insert(taken);
            }
            // Without any memo, nested frames and classes take exponential time.
            if layer.iter().map(Tree::size).sum::<usize>()
                > if self.0.has_binders() { 32 } else { 400 }
            {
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

    /// Some reducts of `term` in the relation of `claim`, and whether they are all.
    pub fn reducts(&self, claim: Claim, term: &Tree, count: usize) -> (BTreeSet<Tree>, bool) {
        let (mut found, mut next) = (vec![term.canonical()], 0);
        while next < found.len() && found.len() < count && found[next].size() < 30 {
            let new: BTreeSet<Tree> = match claim.is_about_evaluation() {
                true => self.evaluate(&found[next]),
                false => {
                    self.rewrite(&self.0.rules, &found[next]).iter().map(Tree::canonical).collect()
                }
            };
            found.extend(new.into_iter().filter(|t| !found.contains(t)).collect::<Vec<_>>());
            next += 1;
        }
        let fresh = self.0.rules.iter().chain(&self.0.evaluation).any(|rule| {
            rule.right.0.iter().any(|n| matches!(n, Node::Meta { .. }) && !rule.left.0.contains(n))
        });
        let complete = next == found.len() && !fresh;
        (found.into_iter().collect(), complete)
    }

    /// Whether `term` is seen to have two reducts that never meet.
    fn diverges(&self, claim: Claim, term: &Tree) -> bool {
        let below =
            self.reducts(claim, term, 12).0.into_iter().map(|t| self.reducts(claim, &t, 12));
        let finite: Vec<_> = below.filter(|(_, complete)| *complete).map(|(all, _)| all).collect();
        finite.iter().any(|one| finite.iter().any(|other| one.is_disjoint(other)))
    }

    /// A counterexample to `claim` among the `count` smallest terms. With binders few of those hold
    /// a redex, so as many random ones are tried that do.
    pub fn counterexample(&self, claim: Claim, count: usize) -> Option<Tree> {
        match claim {
            Claim::Improvement(rule) => {
                let (mut rng, left) =
                    (Rng::with_seed(1), self.tree(&self.0.refinement[rule as usize].left));
                let random = (0..if self.0.has_binders() { count } else { 0 })
                    .map(|_| terms::around(&mut rng, self.0, &left));
                terms::smallest(self.0, 0, count)
                    .into_iter()
                    .chain(random)
                    .find(|term| self.gets_worse(rule, term, 6))
            }
            Claim::Confluence | Claim::ContextSensitive(Question::Confluence) => {
                let mut rng = Rng::with_seed(1);
                let lefts = self.0.rules.iter().filter(|_| self.0.has_binders()).cycle();
                let random = lefts
                    .take(count / 4)
                    .map(|r| terms::around(&mut rng, self.0, &self.tree(&r.left)));
                terms::smallest(self.0, 2, count / 4)
                    .into_iter()
                    .chain(random)
                    .find(|t| self.diverges(claim, t))
            }
            Claim::Evaluation(Question::Confluence) => {
                terms::smallest(self.0, 0, count).into_iter().find(|t| self.diverges(claim, t))
            }
            _ => unreachable!("these systems make no other claim"),
        }
    }

    /// Panics if brute force contradicts the verdict of an accepted certificate.
    #[track_caller]
    pub fn agree(certificate: &certs::Certificate, count: usize) {
        let naive = Naive(&certificate.problem);
        let agrees = match (&certificate.proof, certificate.claim) {
            (certs::Proof::Counterexample(proof), Claim::Improvement(rule)) => {
                let source = naive.tree(&proof.source);
                let (refined, steps) = (naive.tree(&proof.refinement.result), proof.run.len());
                let too_large =
                    [&source, &refined].iter().any(|t| naive.results(t, steps).1 < steps);
                too_large || naive.gets_worse(rule, &source, steps)
            }
            (certs::Proof::Divergence(proof), claim) => {
                let [left, right] = [&proof.left, &proof.right].map(|steps| {
                    let end = steps.last().map_or(&proof.peak, |step| &step.result);
                    naive.reducts(claim, &naive.tree(end), 60).0
                });
                left.is_disjoint(&right)
            }
            (_, claim) => naive.counterexample(claim, count).is_none(),
        };
        assert!(agrees, "wrongly accepted: {}\n{}", certificate.statement(), certificate.to_json());
    }
}
