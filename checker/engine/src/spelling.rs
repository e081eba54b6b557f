//! The user's names for bound variables. Searches ignore them, so they are put back afterwards, by
//! taking each step again on a term that has names.

use critpair_certs::{self as certs, Label, Problem};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Arguments, Bank, Classifier, Head, Rule, Term};

/// How many of the file's names are considered for a binder.
const CHOICES: usize = 8;

/// The names that other binders of a term have.
struct Taken {
    anywhere: FxHashSet<u32>,
    in_scope: Vec<u32>,
}

/// Names the variables in steps by the rules of one problem and some lemmas.
pub struct Speller<'a> {
    problem: &'a Problem,
    lemmas: &'a [certs::Rule],
    rules: FxHashMap<Label, Option<Rule>>,
}

impl<'a> Speller<'a> {
    /// A speller for steps whose labels refer to `problem` and `lemmas`.
    pub fn new(problem: &'a Problem, lemmas: &'a [certs::Rule]) -> Self {
        Self { problem, lemmas, rules: FxHashMap::default() }
    }

    fn rule(&mut self, bank: &mut Bank, label: Label) -> Option<Rule> {
        let read = || {
            let rule = label.rule(self.problem, self.lemmas)?;
            let sides = [&rule.left, &rule.right].map(|side| bank.import_named(self.problem, side));
            Some(Rule::new(bank, label, String::new(), rule.metas.clone(), sides))
        };
        self.rules.entry(label).or_insert_with(read).clone()
    }

    /// `source` with a name on each binder: that of the last rule in `fork` whose left side has the
    /// binder, or else one of the file's that is still unused, or at least not in scope.
    pub fn source(&mut self, bank: &mut Bank, source: &certs::Term, fork: &[certs::Step]) -> Term {
        let mut term = bank.import(self.problem, source);
        for step in fork {
            if let (Some(rule), Some(redex)) =
                (self.rule(bank, step.label), bank.at(term, &step.position))
            {
                let named = adopt(bank, rule.left, redex);
                term = bank.replace(term, &step.position, named);
            }
        }
        let names = bank.subterms(term).filter_map(|part| match bank.head(part) {
            Head::Binder(name) => name,
            _ => None,
        });
        let mut taken = Taken { anywhere: names.collect(), in_scope: Vec::new() };
        self.complete(bank, term, &[], &mut taken)
    }

    fn complete(&self, bank: &mut Bank, term: Term, declared: &[u32], taken: &mut Taken) -> Term {
        let (head, mut parts) = bank.open(term);
        if let Head::Binder(own) = head {
            let wanted = declared.first().copied();
            let choices =
                wanted.into_iter().chain(0..self.problem.variables.len().min(CHOICES) as u32);
            let objections =
                |name: &u32| (taken.in_scope.contains(name), taken.anywhere.contains(name));
            let name = own.or_else(|| choices.min_by_key(objections)).unwrap_or(0);
            taken.anywhere.insert(name);
            taken.in_scope.push(name);
            parts[0] = self.complete(bank, parts[0], declared.get(1..).unwrap_or_default(), taken);
            taken.in_scope.pop();
            return bank.build(Head::Binder(Some(name)), &parts);
        }
        for (index, part) in parts.iter_mut().enumerate() {
            let declared = match head {
                Head::Symbol(symbol) => &self.problem.signature[symbol as usize].binders[index][..],
                _ => &[],
            };
            *part = self.complete(bank, *part, declared, taken);
        }
        bank.build(head, &parts)
    }

    /// Carries the names of `term` through `steps`, and returns the last term.
    pub fn follow(
        &mut self,
        bank: &mut Bank,
        classifier: &mut Classifier,
        mut term: Term,
        steps: &mut [certs::Step],
    ) -> Term {
        for step in steps {
            let result = bank.import(self.problem, &step.result);
            let [Some(redex), Some(contractum)] =
                [term, result].map(|t| bank.at(t, &step.position))
            else {
                return result;
            };
            let rule = self.rule(bank, step.label);
            let named = rule.and_then(|rule| contract(bank, classifier, &rule, redex, contractum));
            term = bank.replace(term, &step.position, named.unwrap_or(contractum));
            step.result = bank.export(term);
        }
        term
    }
}

/// `contractum` with names.
fn contract(
    bank: &mut Bank,
    classifier: &mut Classifier,
    rule: &Rule,
    redex: Term,
    contractum: Term,
) -> Option<Term> {
    let mut origins = Origins::default();
    origins.collect(bank, [rule.left, redex], &mut Vec::new());
    let right = origins.rename(bank, rule.right, &mut Vec::new());
    classifier.matches(bank, &rule.redex, redex).into_iter().find_map(|sigma| {
        let result = bank.substitute(right, &sigma);
        let result = classifier.fold(bank, result);
        (bank.erase(result) == contractum).then_some(result)
    })
}

/// The binders of a redex. A binder on a rule's right is named after the one whose variable stood in
/// the same place of a metavariable, or else after the one that the rule calls the same.
#[derive(Default)]
struct Origins {
    by_parameter: FxHashMap<(u32, usize), Head>,
    by_name: FxHashMap<Head, Head>,
}

/// Each variable among the arguments of `term`, if that is a metavariable: its place and its index.
fn parameters(bank: &Bank, term: Term) -> impl Iterator<Item = ((u32, usize), usize)> {
    bank.arguments(term).iter().enumerate().filter_map(move |(place, &argument)| {
        let Head::Bound(index) = bank.head(argument) else { return None };
        Some(((bank.as_meta(term)?, place), index as usize))
    })
}

impl Origins {
    fn collect(&mut self, bank: &Bank, [pattern, term]: [Term; 2], scope: &mut Vec<Head>) {
        let binders = parameters(bank, pattern)
            .filter_map(|(place, index)| Some((place, *scope.iter().nth_back(index)?)));
        self.by_parameter.extend(binders);
        let depth = scope.len();
        if bank.is_binder(pattern) {
            self.by_name.insert(bank.head(pattern), bank.head(term));
            scope.push(bank.head(term));
        }
        for (&p, &t) in bank.arguments(pattern).iter().zip(bank.arguments(term)) {
            if bank.as_meta(pattern).is_none() {
                self.collect(bank, [p, t], scope);
            }
        }
        scope.truncate(depth);
    }

    fn rename(&self, bank: &mut Bank, term: Term, scope: &mut Vec<Option<Head>>) -> Term {
        for (place, index) in parameters(bank, term) {
            if let Some(origin @ None) = scope.iter_mut().nth_back(index) {
                *origin = self.by_parameter.get(&place).copied();
            }
        }
        let ((head, parts), binds) = (bank.open(term), bank.is_binder(term));
        scope.extend(binds.then_some(None));
        let parts: Arguments =
            parts.into_iter().map(|part| self.rename(bank, part, scope)).collect();
        let origin = scope.pop_if(|_| binds).flatten().or(self.by_name.get(&head).copied());
        bank.build(origin.unwrap_or(head), &parts)
    }
}

/// `term` with the names that `pattern` has for the binders that they share.
fn adopt(bank: &mut Bank, pattern: Term, term: Term) -> Term {
    let ((named, patterns), (head, parts)) = (bank.open(pattern), bank.open(term));
    if named.erased() != head.erased() || bank.as_meta(pattern).is_some() {
        return term;
    }
    let parts: Arguments =
        patterns.into_iter().zip(parts).map(|(p, t)| adopt(bank, p, t)).collect();
    bank.build(if named == Head::Binder(None) { head } else { named }, &parts)
}
