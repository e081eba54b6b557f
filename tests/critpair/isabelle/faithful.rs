//! A theory is about its certificate: it has the problem's rules, and a lemma for each join and run.

use std::collections::{HashMap, HashSet};

use critpair_certs::{
    Certificate, Claim, CriticalPair, Evidence, Fact, Label, Node, Obligation, ParallelPair,
    Problem, Proof, Sort, Stage, Step, Term,
};

use super::theory::{Theory, conclusion};
use super::tree::{Bindings, IMPLIES, Tree};

struct Translation<'a> {
    problem: &'a Problem,
    theory: &'a Theory,
}

/// A lemma's name, its first conclusions, and the assumptions of its case.
type Expected<'a> = (String, Vec<Tree>, &'a [Fact]);

pub fn assert_faithful(Certificate { problem, claim, proof }: &Certificate, theory: &Theory) {
    let translation = Translation { problem, theory };
    let mut rules: Vec<_> = match claim {
        Claim::Improvement(_) => problem.evaluation.iter().map(|rule| ("step", rule)).collect(),
        _ => problem.rules.iter().map(|rule| ("step", rule)).collect(),
    };
    let lemmas = if let Proof::Coherence(proof) = proof { &proof.lemmas[..] } else { &[] };
    rules.extend(claim.rule(problem).into_iter().chain(lemmas).map(|rule| ("refines", rule)));
    let is_users =
        |name: &str| ["rule_", "claimed_", "further_"].iter().any(|p| name.starts_with(p));
    let stated: Vec<_> = theory.rules.iter().filter(|(name, _)| is_users(name)).collect();
    assert_eq!(stated.len(), rules.len());
    for ((predicate, rule), (_, stated)) in rules.into_iter().zip(stated) {
        let expected = translation.fact(predicate, &rule.left, &rule.right);
        translation.assert_same(&[expected], &[conclusion(stated).clone()], false);
        let restricted = rule.metas.iter().filter(|meta| meta.sort != Sort::Terms).count();
        assert_eq!(stated.heads().iter().filter(|head| &***head == "belongs").count(), restricted);
    }

    if claim.question().is_none() {
        translation.assert_grammars();
    }

    let expected = translation.lemmas(proof);
    assert_eq!(expected.len(), theory.lemmas.len());
    for ((name, facts, assumptions), lemma) in expected.into_iter().zip(&theory.lemmas) {
        assert_eq!(name, lemma.name);
        let stated = &lemma.conclusions[..facts.len()];
        let given = lemma.assumptions.iter().filter(|(name, _)| name.starts_with("given_"));
        if assumptions.iter().any(|fact| matches!(fact, Fact::Fills(..))) {
            translation.assert_same(&facts, stated, true);
        } else {
            let assumed = assumptions.iter().filter_map(|fact| translation.assumption(fact));
            let stated: Vec<Tree> = stated.iter().chain(given.map(|a| &a.1)).cloned().collect();
            translation.assert_same(
                &facts.into_iter().chain(assumed).collect::<Vec<_>>(),
                &stated,
                false,
            );
        }
        assert!(matches!(proof, Proof::Coherence(_)) || lemma.assumptions.is_empty());
    }
}

fn last<'a>(source: &'a Term, steps: &'a [Step]) -> &'a Term {
    steps.last().map_or(source, |step| &step.result)
}

impl Translation<'_> {
    fn lemmas<'a>(&self, proof: &'a Proof) -> Vec<Expected<'a>> {
        let step = |source: &Term, step: &Step| {
            let refines = matches!(step.label, Label::Refinement(_) | Label::Lemma(_));
            self.fact(if refines { "refines" } else { "step" }, source, &step.result)
        };
        let run = |source: &Term, steps: &[Step]| {
            self.fact(&format!("steps {}", steps.len()), source, last(source, steps))
        };
        let named = |stem: &str, lemmas: Vec<Vec<Tree>>| {
            let lemma = |(number, facts)| (format!("{stem}_{number}"), facts, &[][..]);
            (1usize..).zip(lemmas).map(lemma).collect()
        };
        let critical = |pair: &CriticalPair| {
            let mut facts = vec![step(&pair.peak, &pair.inner), step(&pair.peak, &pair.outer)];
            for valley in &pair.valleys {
                facts.push(run(&pair.inner.result, &valley.left));
                facts.push(run(&pair.outer.result, &valley.right));
            }
            facts
        };
        let parallel = |ParallelPair { peak, inner, outer, valley, .. }: &ParallelPair| {
            let joins = [run(last(peak, inner), &valley.left), run(&outer.result, &valley.right)];
            [[run(peak, inner), step(peak, outer)], joins].concat()
        };
        match proof {
            Proof::Orthogonal | Proof::Induction(_) | Proof::Witness(_) => Vec::new(),
            Proof::Termination(_) | Proof::Diamond(_) => Vec::new(),
            Proof::KnuthBendix { pairs, .. } | Proof::StronglyClosed(pairs) => {
                named("critical_pair", pairs.iter().map(critical).collect())
            }
            Proof::Stages(stages) => match stages.first() {
                None | Some(Stage::Orthogonal) => Vec::new(),
                Some(Stage::Redundant { rules, .. }) => named(
                    "derived",
                    rules.iter().map(|d| vec![run(&d.rule.left, &d.steps)]).collect(),
                ),
                Some(Stage::Labelling { pairs, .. } | Stage::PairSystem { pairs, .. }) => {
                    named("critical_pair", pairs.iter().map(parallel).collect())
                }
                Some(
                    Stage::StronglyClosed(pairs)
                    | Stage::DevelopmentClosed(pairs)
                    | Stage::KnuthBendix { pairs, .. }
                    | Stage::Ordered { pairs, .. },
                ) => named("critical_pair", pairs.iter().map(critical).collect()),
            },
            Proof::Loop(proof) => {
                vec![("loop_run".into(), vec![run(&proof.start, &proof.steps)], &[])]
            }
            Proof::Divergence(proof) => vec![
                ("left_run".into(), vec![run(&proof.peak, &proof.left)], &[]),
                ("right_run".into(), vec![run(&proof.peak, &proof.right)], &[]),
            ],
            Proof::Counterexample(proof) => {
                let refined = run(&proof.refinement.result, &proof.refined_run);
                vec![
                    ("original_run".into(), vec![run(&proof.source, &proof.run)], &[]),
                    (
                        "refined_run".into(),
                        vec![step(&proof.source, &proof.refinement), refined],
                        &[],
                    ),
                ]
            }
            Proof::Coherence(proof) => {
                let lemmas = proof.cases.iter().enumerate().filter_map(|(number, case)| {
                    let (goal, Evidence::Join(valley)) = (&case.goal, &case.evidence) else {
                        return None;
                    };
                    let mut facts: Vec<Tree> =
                        goal.fork.iter().map(|s| step(&goal.source, s)).collect();
                    let name = match (goal.obligation, &goal.fork[..]) {
                        (Obligation::Coherent, [one, other]) => {
                            let count =
                                valley.left.iter().filter(|s| s.label.is_evaluation()).count();
                            let (ahead, end) =
                                (&valley.left[..count], last(&one.result, &valley.left));
                            facts.push(run(&one.result, ahead));
                            facts.push(self.fact("refinements", last(&one.result, ahead), end));
                            facts.push(run(&other.result, &valley.right));
                            "join"
                        }
                        (Obligation::Diamond, [one, other]) => {
                            facts.extend([
                                run(&one.result, &valley.left),
                                run(&other.result, &valley.right),
                            ]);
                            "diamond"
                        }
                        _ => "context_kept",
                    };
                    Some((format!("{name}_{number}"), facts, &goal.assumptions[..]))
                });
                lemmas.collect()
            }
        }
    }

    /// Each production is a rule of `belongs`, and each frame of evaluation one of `step`.
    fn assert_grammars(&self) {
        let productions = (0..).zip(&self.problem.classes).flat_map(|(class, grammar)| {
            grammar.productions.iter().map(move |production| (production, Some(class)))
        });
        let frames = self.problem.contexts[0].frames.iter().map(|frame| (&frame.production, None));
        let is_wanted =
            |name: &str| name.starts_with("production_") || name.starts_with("in_frame_");
        let mut stated = self.theory.rules.iter().filter(|(name, _)| is_wanted(name));
        for (production, class) in productions.chain(frames) {
            let (mut rule, mut facts) = (&stated.next().unwrap().1, Vec::new());
            while let Some((premise, rest)) = rule.sides(IMPLIES) {
                facts.extend((&*premise.0 == "belongs").then(|| premise.clone()));
                rule = rest;
            }
            let restricted =
                production.sorts.iter().enumerate().filter(|(_, sort)| **sort != Sort::Terms);
            let mut expected: Vec<Tree> = restricted
                .map(|(index, &sort)| self.belongs(sort, Tree::leaf(&format!("?m{index}"))))
                .collect();
            let pattern = self.term(&mut production.pattern.0.iter(), 0);
            expected.push(
                class.map_or(pattern.clone(), |class| self.belongs(Sort::Class(class), pattern)),
            );
            facts.push(if class.is_some() { rule.clone() } else { rule.1[0].clone() });
            self.assert_same(&expected, &facts, false);
        }
        assert!(stated.next().is_none());
    }

    fn belongs(&self, sort: Sort, term: Tree) -> Tree {
        let index = match sort {
            Sort::Contexts(grammar) => self.problem.classes.len() + grammar as usize,
            _ => sort.class().unwrap() as usize,
        };
        Tree::new("belongs", &[Tree::leaf(&self.theory.datatypes["grammar"][index].0), term])
    }

    fn assumption(&self, fact: &Fact) -> Option<Tree> {
        let term = |term: &Term| self.term(&mut term.0.iter(), 0);
        match fact {
            Fact::Member(class, t) => Some(self.belongs(Sort::Class((*class)?), term(t))),
            Fact::Variable(t) => Some(Tree::new("is_variable", &[term(t)])),
            Fact::Evaluates(source, result) => Some(self.fact("step", source, result)),
            Fact::Fills(..) | Fact::Closed => None,
        }
    }

    fn fact(&self, predicate: &str, one: &Term, other: &Term) -> Tree {
        Tree::parse(predicate).applied(&[one, other].map(|term| self.term(&mut term.0.iter(), 0)))
    }

    fn term(&self, nodes: &mut std::slice::Iter<Node>, depth: u32) -> Tree {
        let node = *nodes.next().unwrap();
        let depth = depth + u32::from(matches!(node, Node::Binder(_)));
        let parts: Vec<Tree> =
            (0..self.problem.arity(node).unwrap()).map(|_| self.term(nodes, depth)).collect();
        let numeral = |count| (0..count).fold(Tree::leaf("0"), |n, _| Tree::new("Suc", &[n]));
        match node {
            Node::Symbol(symbol) => {
                Tree::new(&self.theory.datatypes["tm"][symbol as usize + 1].0, &parts)
            }
            Node::Bound(index) => Tree::new("Var", &[numeral(index)]),
            Node::Meta { index, .. } if depth == 0 && parts.is_empty() => {
                Tree::leaf(&format!("?m{index}"))
            }
            Node::Meta { index, .. } => {
                let dot = |rest, part| Tree::new("dot", &[part, rest]);
                let substitution = parts.into_iter().fold(Tree::new("up", &[numeral(depth)]), dot);
                Tree::new("sub", &[substitution, Tree::leaf(&format!("?m{index}"))])
            }
            Node::Binder(_) | Node::Hole => parts[0].clone(),
        }
    }

    /// The facts are equal but for the names of their variables, or for contexts in their place.
    fn assert_same(&self, expected: &[Tree], stated: &[Tree], has_contexts: bool) {
        let trivial = ["dot (Var ?n) (up (Suc ?n)) = up ?n", "sub (up 0) ?t = ?t"].map(Tree::parse);
        let rules = self.theory.facts.get("substitution").map_or(&trivial[..], |rules| rules);
        let normal = |tree: &Tree| tree.normal(rules, &mut HashMap::new());
        let (expected, stated) = (normal(&Tree::new("", expected)), Tree::new("", stated));
        let mut bindings = Bindings::new();
        if has_contexts {
            // Where the expected term has a metavariable, the stated one is not compared.
            assert!(same_outline(&expected, &stated), "{expected:?}\n{stated:?}");
        } else {
            assert!(expected.matches(&stated, &mut bindings), "{expected:?}\n{stated:?}");
            let is_variable =
                |t: &&Tree| t.0.starts_with('?') || self.theory.constants.is_variable(&t.0);
            let variables: HashSet<&Tree> = bindings.values().filter(is_variable).collect();
            assert_eq!(variables.len(), bindings.len(), "{expected:?}\n{stated:?}");
        }
    }
}

fn same_outline(expected: &Tree, stated: &Tree) -> bool {
    expected.0.starts_with('?')
        || &*expected.0 == "sub"
        || expected.0 == stated.0
            && expected.1.iter().zip(&*stated.1).all(|(e, s)| same_outline(e, s))
}
