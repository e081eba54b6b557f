//! Which terms are in which classes, and how they decompose into contexts, under some assumptions.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::binding::Assignment;
use crate::{Arguments, Bank, Fact, Grammar, Head, Pattern, Substitution, Term};

/// Nested contexts can match in exponentially many ways. Beyond this many, the bank counts as full.
const MAX_MATCHES: usize = 100_000;

/// The positions that lie one layer below a term, with the subterms there.
pub(crate) type Layers = SmallVec<[(SmallVec<[u32; 4]>, Term); 3]>;
/// The ways in which something matches.
pub type Solutions = SmallVec<[Substitution; 1]>;

/// Derives facts from assumptions.
pub struct Classifier<'a> {
    /// The classes.
    pub grammar: &'a Grammar,
    /// The assumptions.
    pub facts: &'a [Fact],
    known: FxHashMap<(u32, Term), bool>,
    decompositions: FxHashMap<(u32, Term), Rc<[[Term; 2]]>>,
}

impl<'a> Classifier<'a> {
    /// A classifier that takes `facts` for granted.
    pub fn new(grammar: &'a Grammar, facts: &'a [Fact]) -> Self {
        Self { grammar, facts, known: FxHashMap::default(), decompositions: FxHashMap::default() }
    }

    /// The terms for the variables of an assumed `general` term that turn it into `term`, if they
    /// belong to those classes of a variable that `fact` can depend on. It then holds of `term` too.
    fn specialise(
        &mut self,
        bank: &mut Bank,
        fact: Fact,
        [general, term]: [Term; 2],
    ) -> Option<Assignment> {
        let Grammar { with_variables, evaluated_variables, .. } = self.grammar;
        let classes =
            if let Fact::Member(..) = fact { with_variables } else { evaluated_variables };
        let assignment = bank.assignment(general, term)?;
        let mut is_safe = |&(_, image): &(u32, Term)| {
            is_bound(bank, image)
                || classes.iter().all(|&class| self.member(bank, Some(class), image))
        };
        assignment.iter().all(&mut is_safe).then_some(assignment)
    }

    /// Whether `term` is known to be in `class`.
    pub fn member(&mut self, bank: &mut Bank, class: Option<u32>, term: Term) -> bool {
        let Some(class) = class else { return true };
        if let Some(&known) = self.known.get(&(class, term)) {
            return known;
        }
        // Assumptions can lead back here, but no derivation needs its own conclusion.
        self.known.insert((class, term), false);
        let grammar = self.grammar;
        let within = |c: u32| c == class || grammar.inclusions.binary_search(&(c, class)).is_ok();
        let assumed = self.facts.iter().any(|fact| {
            matches!(*fact, Fact::Member(Some(c), t) if within(c) && self.specialise(bank, *fact, [t, term]).is_some())
        });
        let found = assumed
            || grammar.productions(Some(class)).iter().any(|p| self.fit(bank, p, term).is_some());
        self.known.insert((class, term), found);
        found
    }

    /// Whether `term` is known to be a value.
    pub fn is_value(&mut self, bank: &mut Bank, term: Term) -> bool {
        self.grammar.values.is_some() && self.member(bank, self.grammar.values, term)
    }

    /// Whether `term` is known to be a variable.
    pub fn is_variable(&self, bank: &mut Bank, term: Term) -> bool {
        is_bound(bank, term)
            || self.facts.iter().any(|fact| {
                let Fact::Variable(general) = *fact else { return false };
                bank.assignment(general, term)
                    .is_some_and(|a| a.iter().all(|a| is_bound(bank, a.1)))
            })
    }

    /// The results of the steps that `term` is assumed to take.
    pub fn assumed_reducts(&mut self, bank: &mut Bank, term: Term) -> Vec<Term> {
        let facts = self.facts;
        let reduct = |fact: &Fact| {
            let Fact::Evaluates(from, to) = *fact else { return None };
            let assignment = self.specialise(bank, *fact, [from, term])?;
            bank.assigned(to, &assignment)
        };
        facts.iter().filter_map(reduct).collect()
    }

    /// Matches `pattern` against `term`, with each metavariable in its sort.
    pub fn fit(&mut self, bank: &mut Bank, pattern: &Pattern, term: Term) -> Option<Substitution> {
        self.matches(bank, pattern, term).into_iter().next()
    }

    /// All ways to do so. There are several only with a filled context.
    pub fn matches(&mut self, bank: &mut Bank, pattern: &Pattern, term: Term) -> Solutions {
        let Some(sigma) = bank.matcher(pattern.term, term) else { return smallvec![] };
        let mut found = self.solve(bank, sigma, &pattern.conditions);
        found.retain(|sigma| self.respects(bank, pattern, sigma));
        found
    }

    /// Whether each metavariable that `sigma` binds gets a member of its class.
    pub fn respects(&mut self, bank: &mut Bank, pattern: &Pattern, sigma: &Substitution) -> bool {
        let mut classes = (0..).zip(pattern.classes());
        classes.all(|(x, class)| sigma.get(x).is_none_or(|t| self.member(bank, class, t)))
    }

    /// The extensions of `sigma` under which the `facts` follow. Each one's subject must be
    /// determined when its turn comes.
    pub fn solve(&mut self, bank: &mut Bank, sigma: Substitution, facts: &[Fact]) -> Solutions {
        let mut found: Solutions = smallvec![sigma];
        for &fact in facts {
            for sigma in std::mem::take(&mut found) {
                bank.overflowed |= found.len() > MAX_MATCHES;
                self.extend(bank, &sigma, fact, &mut found);
            }
        }
        found
    }

    fn extend(&mut self, bank: &mut Bank, sigma: &Substitution, fact: Fact, found: &mut Solutions) {
        if bank.exhausted() {
            return;
        }
        let (scope, patterns) = (fact.scope(bank), fact.terms());
        let subject = bank.map_under(patterns[0], scope, &mut |_, meta| sigma.get(meta));
        let holds = |holds: bool| if holds { vec![Arguments::new()] } else { Vec::new() };
        let options: Vec<Arguments> = match fact {
            Fact::Member(class, _) => holds(self.member(bank, class, subject)),
            Fact::Variable(_) => holds(self.is_variable(bank, subject)),
            Fact::Evaluates(..) => {
                self.assumed_reducts(bank, subject).into_iter().map(|to| smallvec![to]).collect()
            }
            Fact::Fills(grammar, ..) => {
                self.decompose(bank, grammar, subject).iter().map(|pair| pair[..].into()).collect()
            }
        };
        for objects in options {
            // The filler comes last, and rules out the most.
            let (mut sigma, mut pairs) = (sigma.clone(), patterns[1..].iter().zip(objects).rev());
            if pairs.all(|(&p, t)| bank.extend_match(p, t, scope, &mut sigma)) {
                found.push(sigma);
            }
        }
    }

    /// Where one layer of a context leads: a frame, or a metavariable that is such a context.
    pub(crate) fn layers(&mut self, bank: &mut Bank, grammar: u32, term: Term) -> Layers {
        let mut found = Layers::new();
        for frame in self.grammar.frames(grammar) {
            if self.fit(bank, &frame.pattern, term).is_some() {
                found
                    .extend(bank.at(term, &frame.position).map(|t| (frame.position[..].into(), t)));
            }
        }
        if let (Some(_), Some(&filler)) = (bank.as_meta(term), bank.arguments(term).last()) {
            let (last, hole) = (bank.arguments(term).len() as u32 - 1, bank.hole());
            let context = bank.replace(term, &[last], hole);
            let is_context = self.facts.iter().any(|fact| {
                matches!(*fact, Fact::Fills(g, _, c, _) if g == grammar && self.specialise(bank, *fact, [c, context]).is_some())
            });
            found.extend(is_context.then(|| (smallvec![last], filler)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Each context of `grammar` that `term` is known to consist of, with what fills it.
    pub fn decompose(&mut self, bank: &mut Bank, grammar: u32, term: Term) -> Rc<[[Term; 2]]> {
        if let Some(known) = self.decompositions.get(&(grammar, term)) {
            bank.budget.spend(known.len());
            return Rc::clone(known);
        }
        self.decompositions.insert((grammar, term), Rc::new([]));
        let mut found = vec![[bank.hole(), term]];
        for &fact in self.facts {
            if let Fact::Fills(own, whole, context, filler) = fact
                && let Some(assignment) =
                    self.specialise(bank, fact, [whole, term]).filter(|_| own == grammar)
                && let [Some(context), Some(filler)] =
                    [context, filler].map(|t| bank.assigned(t, &assignment))
            {
                found.push([context, filler]);
            }
        }
        for (position, inner) in self.layers(bank, grammar, term) {
            let depth = bank.binders_above(term, &position);
            for &[context, filler] in self.decompose(bank, grammar, inner).iter() {
                if let Some(filler) = bank.lower(filler, depth).filter(|_| !bank.exhausted()) {
                    found.push([bank.replace(term, &position, context), filler]);
                }
            }
        }
        let mut seen = FxHashSet::default();
        found.retain(|&pair| seen.insert(pair));
        Rc::clone(self.decompositions.entry((grammar, term)).insert_entry(found.into()).get())
    }

    /// `term` in the one of its equal forms that searches use. A context around its own filler is
    /// the assumed whole, unless terms are put for its variables: then the hole stays in view.
    pub fn fold(&self, bank: &mut Bank, term: Term) -> Term {
        if !self.facts.iter().any(|fact| matches!(fact, Fact::Fills(..))) {
            return term;
        }
        bank.rebuild_metas(term, 0, &mut |bank, meta, arguments, _| {
            let term = bank.build(Head::Meta(meta), &arguments);
            let other_form = |fact: &Fact| {
                let Fact::Fills(_, whole, context, filler) = *fact else { return None };
                let folds = bank.as_meta(context) == Some(meta);
                let filled = (folds || bank.as_meta(whole) == Some(meta))
                    .then(|| bank.plug(context, filler))?;
                let [from, to] = if folds { [filled, whole] } else { [whole, filled] };
                let assignment = bank.assignment(from, term)?;
                let renames = assignment.iter().all(|a| is_bound(bank, a.1));
                bank.assigned(to, &assignment).filter(|_| renames == folds)
            };
            self.facts.iter().find_map(other_form).unwrap_or(term)
        })
    }
}

fn is_bound(bank: &Bank, term: Term) -> bool {
    matches!(bank.head(term), Head::Bound(_))
}
