//! The user's names for the bound variables of a finished proof.

use critpair_certs::{self as certs, Evidence, Node, Problem, Proof, Term};
use critpair_engine::{Bank, Budget, Classifier, Fact, Grammar, Head, Speller};

pub struct Spelling<'a> {
    problem: &'a Problem,
    /// One of its own, since that of the search may have run out.
    bank: Bank,
    grammar: Grammar,
}

impl<'a> Spelling<'a> {
    /// `None` if there are no variables to name.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let mut bank = Bank::new(Budget::until(None));
        let grammar = problem.has_binders().then(|| Grammar::new(&mut bank, problem))?;
        Some(Self { problem, bank, grammar })
    }

    pub fn proof(&mut self, proof: &mut Proof) {
        match proof {
            Proof::Coherence(proof) | Proof::Diamond(proof) => {
                proof.lemmas.iter_mut().for_each(|lemma| self.lemma(lemma));
                let speller = &mut Speller::new(self.problem, &proof.lemmas);
                for case in &mut proof.cases {
                    self.case(speller, &mut case.goal, Some(&mut case.evidence));
                }
            }
            Proof::Counterexample(proof) => {
                let (bank, speller) = (&mut self.bank, &mut Speller::new(self.problem, &[]));
                let known = &mut Classifier::new(&self.grammar, &[]);
                let refinement = std::slice::from_mut(&mut proof.refinement);
                let source = speller.source(bank, &proof.source, refinement);
                proof.source = bank.export(source);
                speller.follow(bank, known, source, &mut proof.run);
                let refined = speller.follow(bank, known, source, refinement);
                speller.follow(bank, known, refined, &mut proof.refined_run);
            }
            Proof::Divergence(proof) => {
                self.runs(&mut proof.peak, [&mut proof.left, &mut proof.right])
            }
            Proof::Loop(proof) => self.runs(&mut proof.start, [&mut proof.steps]),
            _ => {}
        }
    }

    fn runs<const N: usize>(&mut self, start: &mut Term, runs: [&mut [certs::Step]; N]) {
        let (bank, speller) = (&mut self.bank, &mut Speller::new(self.problem, &[]));
        let known = &mut Classifier::new(&self.grammar, &[]);
        let source = speller.source(bank, start, &[]);
        *start = bank.export(source);
        for steps in runs {
            speller.follow(bank, known, source, steps);
        }
    }

    /// A lemma that is a rule of the file is written as it is there.
    fn lemma(&mut self, lemma: &mut certs::Rule) {
        let mut sides = |rule: &certs::Rule| {
            [&rule.left, &rule.right].map(|t| self.bank.import(self.problem, t))
        };
        let (own, mut rules) =
            (sides(lemma), self.problem.refinement.iter().chain(&self.problem.evaluation));
        if let Some(rule) = rules.find(|rule| sides(rule) == own) {
            (lemma.left, lemma.right) = (rule.left.clone(), rule.right.clone());
        }
    }

    pub fn case(
        &mut self,
        speller: &mut Speller,
        goal: &mut certs::Goal,
        evidence: Option<&mut Evidence>,
    ) {
        let (bank, problem) = (&mut self.bank, self.problem);
        let facts: Vec<Fact> =
            goal.assumptions.iter().filter_map(|f| Fact::import(bank, problem, f)).collect();
        let known = &mut Classifier::new(&self.grammar, &facts);
        let source = speller.source(bank, &goal.source, &goal.fork);
        goal.source = bank.export(source);
        let ends: Vec<_> =
            goal.fork.chunks_mut(1).map(|step| speller.follow(bank, known, source, step)).collect();
        if let (Some(Evidence::Join(valley)), &[left, right]) = (evidence, &ends[..]) {
            speller.follow(bank, known, left, &mut valley.left);
            speller.follow(bank, known, right, &mut valley.right);
        }
        for (written, fact) in goal.assumptions.iter_mut().zip(&facts) {
            let names = names_in(bank, source, *fact);
            let terms = match written {
                certs::Fact::Member(_, term) | certs::Fact::Variable(term) => vec![term],
                certs::Fact::Evaluates(from, to) => vec![from, to],
                certs::Fact::Fills(_, whole, context, filler) => vec![whole, context, filler],
                certs::Fact::Closed => Vec::new(),
            };
            for Term(nodes) in terms {
                nodes.splice(..names.len(), names.iter().map(|&name| Node::Binder(name)));
            }
        }
    }
}

/// The names that `source` has for the loose variables of `fact`, outermost first.
fn names_in(bank: &mut Bank, source: critpair_engine::Term, fact: Fact) -> Vec<Option<u32>> {
    let mut names = vec![None; fact.scope(bank) as usize];
    let mut places = bank.rigid_positions(source).into_iter();
    let found = places
        .find_map(|(position, part)| Some((position, bank.assignment(fact.subject(), part)?)));
    let Some((position, assignment)) = found else { return names };
    let above = (0..position.len()).filter_map(|length| bank.at(source, &position[..length]));
    let binders: Vec<Head> =
        above.filter(|&term| bank.is_binder(term)).map(|term| bank.head(term)).collect();
    for (own, variable) in assignment {
        if let Head::Bound(index) = bank.head(variable)
            && let Some(&Head::Binder(name)) = binders.iter().nth_back(index as usize)
            && let Some(place) = names.iter_mut().nth_back(own as usize)
        {
            *place = name;
        }
    }
    names
}
