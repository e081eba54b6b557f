//! Rules that can fire for ever: a term rewrites to one that contains an instance of it.
//!
//! The search starts at a rule's left side, and narrows: where a further rule needs more of the
//! first term to be known, that term is instantiated.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use critpair_engine::{Head, Rewriter, RuleSet, Scope, Term};

use crate::system::{Pragma, System, pragma};
use crate::text::{self, Writer};
use crate::vocabulary::Vocabulary;
use crate::{Kind, Warning, phases};

/// The engine's units of work for the search from one rule, and for all of them.
const WORK_PER_RULE: u64 = 100_000;
const WORK: u64 = 30_000_000;
/// A longer loop is shown by its first and last steps.
const SHOWN_STEPS: usize = 6;

/// A sequence of steps.
#[derive(Clone)]
struct Derivation {
    /// The terms, from the first.
    terms: Vec<Term>,
    /// The pragma of each step. `None` applies a lambda.
    steps: Vec<Option<usize>>,
    /// The names of the metavariables.
    names: Vec<Rc<str>>,
}

/// One warning for each loop found. A rule that is in one loop starts no search for another.
pub fn find(system: &mut System) -> Vec<Warning> {
    let (limit, calls) = (system.terms.bank.budget.work() + WORK, CallGraph::new(system));
    let mut candidates = Vec::from_iter(0..system.pragmas.len());
    candidates.retain(|&at| calls.is_cyclic(at));
    // A rule that loops alone would put the blame on each rule that it meets, so it goes first.
    let mut found = Vec::new();
    for &start in &candidates {
        let Pragma { rule, phases, .. } = &system.pragmas[start];
        let rules = RuleSet::new(&system.terms.bank, vec![rule.clone(), system.beta.clone()]);
        let phase = *phases.start();
        add_loops(system, &rules, &[start], phase, limit, &mut found);
    }
    let alone: HashSet<usize> = found.iter().flat_map(|warning| warning.rules.clone()).collect();
    for phase in system.last_phases() {
        if !system.terms.bank.past(limit) {
            let keep =
                |pragma: &Pragma| pragma.phases.contains(&phase) && !alone.contains(&pragma.origin);
            let rules = system.select(keep, &[]);
            add_loops(system, &rules, &candidates, phase, limit, &mut found);
        }
    }
    found
}

fn add_loops(
    system: &mut System,
    rules: &RuleSet,
    starts: &[usize],
    phase: u64,
    limit: u64,
    found: &mut Vec<Warning>,
) {
    let mut rewriter = Rewriter::new(rules, Scope::Anywhere, &system.grammar, &[]);
    let (terms, pragmas) = (&mut system.terms, &system.pragmas);
    for &start in starts {
        let Pragma { origin, phases, .. } = &pragmas[start];
        let is_known = || found.iter().any(|warning| warning.rules.binary_search(origin).is_ok());
        if phases.contains(&phase) && !terms.bank.past(limit) && !is_known() {
            let derivation = search(terms, &mut rewriter, pragmas, start);
            found.extend(derivation.map(|derivation| derivation.warning(terms, pragmas, phase)));
        }
    }
}

/// Which function's calls the rules can turn into calls of which.
struct CallGraph {
    /// The function that each pragma rewrites.
    heads: Vec<Option<Head>>,
    /// The functions on each pragma's right.
    made: Vec<HashSet<Head>>,
    /// Those of all the pragmas for a function.
    next: HashMap<Head, HashSet<Head>>,
}

impl CallGraph {
    fn new(system: &System) -> Self {
        let (terms, rules) = (&system.terms, system.pragmas.iter().map(|pragma| &pragma.rule));
        let heads: Vec<_> = rules.clone().map(|rule| terms.callee(rule.left)).collect();
        let callees =
            |term| terms.calls(term).iter().filter_map(|call| terms.callee(call.1)).collect();
        let made: Vec<HashSet<_>> = rules.map(|rule| callees(rule.right)).collect();
        let mut next = HashMap::<_, HashSet<_>>::new();
        for (head, made) in heads.iter().zip(&made) {
            head.iter().for_each(|&head| next.entry(head).or_default().extend(made));
        }
        Self { heads, made, next }
    }

    /// Whether the function that a pragma rewrites can come back after it.
    fn is_cyclic(&self, pragma: usize) -> bool {
        let mut seen = self.made[pragma].clone();
        let mut pending = Vec::from_iter(seen.iter().copied());
        while let Some(head) = pending.pop() {
            if Some(head) == self.heads[pragma] {
                return true;
            }
            pending.extend(self.next.get(&head).into_iter().flatten().filter(|&&n| seen.insert(n)));
        }
        false
    }
}

/// A shortest loop that begins with the pragma `start`.
fn search(
    terms: &mut Vocabulary,
    rewriter: &mut Rewriter,
    pragmas: &[Pragma],
    start: usize,
) -> Option<Derivation> {
    let (limit, rule) = (terms.bank.budget.work() + WORK_PER_RULE, &pragmas[start].rule);
    let names = rule.metas.iter().map(|meta| meta.name.as_str().into()).collect();
    let first = Derivation { terms: vec![rule.left, rule.right], steps: vec![Some(start)], names };
    let (mut queue, mut seen) = (std::collections::VecDeque::from([first]), HashSet::new());
    while let Some(derivation) = queue.pop_front() {
        let (source, term) = (derivation.terms[0], *derivation.terms.last()?);
        if terms.bank.is_oversized(term) || !seen.insert((source, term)) {
            continue;
        }
        let calls = terms.calls(term);
        if calls.iter().any(|call| terms.bank.matcher(source, call.1).is_some()) {
            if derivation.is_in_source(pragmas) {
                return Some(derivation);
            }
            continue;
        }
        if !terms.bank.past(limit) {
            derivation.rewrite(terms, rewriter, limit, &mut queue);
            derivation.narrow(terms, rewriter, &calls, limit, &mut queue);
        }
    }
    None
}

impl Derivation {
    fn then(mut self, step: Option<usize>, term: Term) -> Self {
        self.steps.push(step);
        self.terms.push(term);
        self
    }

    fn rewrite(
        &self,
        terms: &mut Vocabulary,
        rewriter: &mut Rewriter,
        limit: u64,
        next: &mut impl Extend<Self>,
    ) {
        let (bank, term) = (&mut terms.bank, self.terms[self.steps.len()]);
        for &reduct in rewriter.reducts(bank, term).iter() {
            if bank.past(limit) {
                return;
            }
            bank.budget.spend(self.steps.len() / 8);
            let step = rewriter.step(bank, term, reduct);
            next.extend(step.map(|step| self.clone().then(pragma(step.label), reduct)));
        }
    }

    /// Adds the steps that need an instance of the terms so far.
    fn narrow(
        &self,
        terms: &mut Vocabulary,
        rewriter: &Rewriter,
        calls: &[(Vec<u32>, Term)],
        limit: u64,
        next: &mut impl Extend<Self>,
    ) {
        let (bank, offset) = (&mut terms.bank, self.names.len() as u32);
        for &(ref position, call) in calls {
            for rule in rewriter.rules.unifying(bank, call) {
                if bank.past(limit) {
                    return;
                }
                if pragma(rule.label).is_none() || bank.matcher(rule.left, call).is_some() {
                    continue;
                }
                let [left, right] = [rule.left, rule.right].map(|side| bank.shift(side, offset));
                let Some(sigma) = bank.unify(&[(call, left)]) else { continue };
                let result = bank.replace(self.terms[self.steps.len()], position, right);
                let mut longer = self.clone().then(pragma(rule.label), result);
                longer.terms.iter_mut().for_each(|term| *term = bank.substitute(*term, &sigma));
                longer.names.extend(rule.metas.iter().map(|meta| meta.name.as_str().into()));
                if !longer.terms.iter().any(|&term| bank.is_oversized(term)) {
                    next.extend([longer]);
                }
            }
        }
    }

    /// Whether the right sides, as written, make every function that the left sides need. The
    /// translation resolves aliases, so it gives `fmap f xs = map f xs` two equal sides.
    fn is_in_source(&self, pragmas: &[Pragma]) -> bool {
        let used = || self.steps.iter().flatten().map(|&at| &pragmas[at]);
        let made: HashSet<_> =
            used().flat_map(|pragma| text::functions(&pragma.source.right)).collect();
        used().all(|pragma| {
            let is_variable = |name| pragma.rule.metas.iter().any(|meta| meta.name == name);
            text::functions(&pragma.source.left)
                .all(|name| made.contains(name) || is_variable(name))
        })
    }

    fn warning(&self, terms: &Vocabulary, pragmas: &[Pragma], phase: u64) -> Warning {
        let used: BTreeSet<usize> = self.steps.iter().flatten().copied().collect();
        let mut used: Vec<&Pragma> = used.into_iter().map(|at| &pragmas[at]).collect();
        used.dedup_by_key(|pragma| pragma.origin);
        let writer = Writer::new(terms, &self.names, &self.terms);
        let mut chain = format!("`{}`", writer.term(self.terms[0]));
        for (at, (step, &term)) in self.steps.iter().zip(&self.terms[1..]).enumerate() {
            let by = match step {
                Some(step) if used.len() > 1 => {
                    format!(" by {}", text::name(pragmas[*step].source))
                }
                _ => String::new(),
            };
            if at + 1 < SHOWN_STEPS || at + 1 == self.steps.len() {
                let link = if at == 0 { " becomes" } else { ", then" };
                chain += &format!("{link} `{}`{by}", writer.term(term));
            } else if at + 1 == SHOWN_STEPS {
                chain += ", …";
            }
        }
        let mut names: Vec<_> = used.iter().map(|pragma| text::name(pragma.source)).collect();
        if names.len() > SHOWN_STEPS {
            names[SHOWN_STEPS - 1] = format!("{} others", names.len() + 1 - SHOWN_STEPS);
            names.truncate(SHOWN_STEPS);
        }
        let subject = match names.split_last() {
            Some((last, others @ [_, ..])) => format!("the rules {} and {last}", others.join(", ")),
            _ => format!("the rule {}", names.concat()),
        };
        let when = phases::mention(phase, used.iter().map(|pragma| pragma.source.phase));
        let first = self.steps[0].map(|at| text::name(pragmas[at].source)).unwrap_or_default();
        let message =
            format!("{subject} can fire for ever{when}: {chain}, where {first} matches again");
        Warning {
            rules: used.iter().map(|pragma| pragma.origin).collect(),
            kind: Kind::Loop,
            message,
        }
    }
}
