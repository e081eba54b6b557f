//! A module's rules as one rewrite system.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use critpair_certs::haskell::{Head, Program};
use critpair_certs::{Label, Meta, Problem, Sort, Symbol};
use critpair_engine::{self as engine, Grammar, Rewriter, RuleSet, Scope, Term};

use crate::import::Importer;
use crate::vocabulary::Vocabulary;
use crate::{phases, types};

/// A side with more nodes than this is left out, types included.
const MAX_SIDE: u32 = 5_000;
/// The most lambdas that are applied in reading one side.
const MAX_APPLICATIONS: usize = 500;

/// A rule at one choice of class instances.
pub struct Pragma<'a> {
    /// The index of the source's rule.
    pub origin: usize,
    /// That rule.
    pub source: &'a critpair_haskell::Rule,
    /// When it is active.
    pub phases: RangeInclusive<u64>,
    /// Its sides. The label is [`Label::Rule`] with its index among the pragmas.
    pub rule: engine::Rule,
}

/// The rules, and the steps that GHC takes besides them.
pub struct System<'a> {
    /// The terms.
    pub terms: Vocabulary,
    /// A grammar with binders and no classes.
    pub grammar: Grammar,
    /// The rules that are ever active.
    pub pragmas: Vec<Pragma<'a>>,
    /// Applies a lambda.
    pub beta: engine::Rule,
    /// Eta reduction and the unfolding of combinators. Results that differ only by them are equal.
    pub tidying: Vec<engine::Rule>,
}

impl<'a> System<'a> {
    /// Reads well-typed programs.
    pub fn new(rules: &[(&'a critpair_haskell::Rule, &Program)]) -> Self {
        let mut terms = Vocabulary::new();
        let binder = Symbol { name: "lambda".into(), binders: vec![vec![0]], infix: false };
        let problem = Problem { signature: vec![binder], ..Problem::default() };
        let grammar = Grammar::new(&mut terms.bank, &problem);
        let [beta, eta] = lambda_calculus(&mut terms);
        let applying = RuleSet::new(&terms.bank, vec![beta.clone()]);
        let mut rewriter = Rewriter::new(&applying, Scope::Anywhere, &grammar, &[]);
        let heads: HashSet<_> = rules.iter().flat_map(|rule| heads(rule.1)).collect();
        let (mut pragmas, mut combinators) = (Vec::new(), BTreeSet::new());
        for (origin, &(source, program)) in rules.iter().enumerate() {
            let Some(phases) = phases::active(source.phase) else { continue };
            for equation in &program.equations {
                let mut importer = Importer::new(&mut terms, program, &heads);
                let (sides, count) = (importer.sides(equation), importer.metas);
                combinators.extend(importer.combinators);
                let bank = &mut terms.bank;
                let is_small = |bank: &engine::Bank, side| bank.size(side) <= MAX_SIDE;
                if !sides.iter().all(|&side| is_small(bank, side)) {
                    continue;
                }
                let [left, right] = sides.map(|side| {
                    rewriter.first_run(bank, side, MAX_APPLICATIONS).pop().unwrap_or(side)
                });
                let bound = terms.bank.metas(&[left]);
                let mut open = terms.bank.metas(&[right]);
                open.retain(|meta| !bound.contains(meta));
                // GHC ignores a rule whose left side is no call, or does not bind each variable.
                let is_unbound =
                    open.iter().any(|&meta| (meta as usize) < equation.variables.len());
                if terms.callee(left).is_none() || is_unbound || !is_small(&terms.bank, right) {
                    continue;
                }
                let right = close(&mut terms, right, &open);
                let names = equation.variables.iter().map(|variable| variable.0.as_str());
                let names = names.chain(std::iter::repeat("_")).take(count as usize);
                let label = Label::Rule(pragmas.len() as u32);
                let rule = rule(&mut terms, label, names, [left, right]);
                pragmas.push(Pragma { origin, source, phases: phases.clone(), rule });
            }
        }
        let unfold = |sides| rule(&mut terms, Label::Assumed, ["_"], sides);
        let tidying = combinators.into_iter().map(unfold).chain([eta]).collect();
        Self { terms, grammar, pragmas, beta, tidying }
    }

    /// The phases that are the last of some rule. Rules that are ever active together are so in
    /// one of these.
    pub fn last_phases(&self) -> BTreeSet<u64> {
        self.pragmas.iter().map(|pragma| *pragma.phases.start()).collect()
    }

    /// The pragmas that `keep` accepts, and `others`.
    pub fn select(&self, keep: impl Fn(&Pragma) -> bool, others: &[engine::Rule]) -> RuleSet {
        let kept = self.pragmas.iter().filter(|pragma| keep(pragma)).map(|pragma| &pragma.rule);
        let rules: Vec<_> = kept.chain([&self.beta]).chain(others).cloned().collect();
        self.terms.bank.budget.spend(20 * rules.len());
        RuleSet::new(&self.terms.bank, rules)
    }
}

/// The index of the pragma that a step is by, unless it is one of GHC's own.
pub fn pragma(label: Label) -> Option<usize> {
    if let Label::Rule(index) = label { Some(index as usize) } else { None }
}

fn heads(program: &Program) -> impl Iterator<Item = (&str, &str)> {
    program.equations.iter().filter_map(|equation| match equation.left.0.first()?.0 {
        Head::Symbol(at) => program.symbols.get(at as usize).map(|s| (&*s.module, &*s.name)),
        _ => None,
    })
}

/// `right`, with some type for each of the type variables that the left side leaves `open`.
fn close(terms: &mut Vocabulary, right: Term, open: &[u32]) -> Term {
    let (unit, mut sigma) = (types::constant(terms, "()"), engine::Substitution::default());
    open.iter().for_each(|&meta| sigma.bind(meta, unit));
    terms.bank.substitute(right, &sigma)
}

fn rule<'n>(
    terms: &mut Vocabulary,
    label: Label,
    names: impl IntoIterator<Item = &'n str>,
    sides: [Term; 2],
) -> engine::Rule {
    let metas = names.into_iter().map(|name| Meta { name: name.into(), sort: Sort::Terms });
    engine::Rule::new(&mut terms.bank, label, String::new(), metas.collect(), sides)
}

/// Beta and eta reduction.
fn lambda_calculus(terms: &mut Vocabulary) -> [engine::Rule; 2] {
    let bank = &mut terms.bank;
    let (body, argument, function, variable) =
        (bank.meta_over(0, 1), bank.meta(1), bank.meta(0), bank.bound(0));
    let result = bank.build(engine::Head::Meta(0), &[argument]);
    let lambda = terms.lambdas(body, 1);
    let (redex, call) = (terms.apply(lambda, [argument]), terms.apply(function, [variable]));
    let expanded = terms.lambdas(call, 1);
    [
        rule(terms, Label::Assumed, ["body", "argument"], [redex, result]),
        rule(terms, Label::Assumed, ["function"], [expanded, function]),
    ]
}
