//! The grammars and rules, indexed by the head of a term.

use critpair_calculus::{Associativity, Calculus, Clause, Condition, Notation, Rule, Schema, Sort};

use crate::store::{BOUND, FREE, INTEGER, IS_INTEGER, IS_VARIABLE, SYMBOLS};

/// The class bits that a member of `sort` has.
pub fn mask(sort: Sort) -> u64 {
    match sort {
        Sort::Class(class) => 1 << class,
        Sort::Variable => IS_VARIABLE,
        Sort::Integer => IS_INTEGER,
        Sort::Terms | Sort::Contexts(_) => 0,
    }
}

/// What a production asks of the arguments, if that is only to be in classes.
pub enum Test {
    /// The bits for each argument.
    Each(Vec<u64>),
    /// The bits for all, however many there are.
    All(u64),
    /// Anything else goes to the matcher.
    Matches,
}

pub struct Production<'a> {
    pub clause: &'a Clause,
    pub test: Test,
    /// Its own class, and those that include that one.
    pub classes: u64,
}

/// A way down from a symbol, in a context grammar.
pub enum Descent<'a> {
    /// Into this argument, if all arguments have the bits of one of these lists.
    Into(usize, Vec<Vec<u64>>),
    /// Wherever the frame has its hole.
    Through(&'a Clause),
}

/// A rule that may apply at some head.
pub struct Candidate<'a> {
    pub number: usize,
    pub rule: &'a Rule,
    /// For some arguments, the bits that they need and any kind that they must have.
    pub guards: Vec<(usize, u64, Option<u32>)>,
    pub invents: bool,
}

pub struct Tables<'a> {
    pub calculus: &'a Calculus,
    /// For each kind of head.
    pub productions: Vec<Vec<Production<'a>>>,
    /// For each context grammar and kind of head.
    pub descents: Vec<Vec<Vec<Descent<'a>>>>,
    pub rules: Vec<Vec<Candidate<'a>>>,
    /// The classes whose members taint a term.
    pub excluded: u64,
    /// A larger term is tainted.
    pub max_size: u16,
    /// The free variables with a lower number are those of the tests' terms.
    pub free_variables: u32,
}

impl<'a> Tables<'a> {
    pub fn new(calculus: &'a Calculus, excluded: u64, max_size: u16, free_variables: u32) -> Self {
        let mut tables = Self {
            calculus,
            productions: per_kind(calculus),
            descents: calculus.contexts.iter().map(|_| per_kind(calculus)).collect(),
            rules: per_kind(calculus),
            excluded,
            max_size,
            free_variables,
        };
        tables.index_classes();
        tables.index_contexts();
        tables.index_rules();
        tables
    }

    /// How many variables a term of this kind binds in its argument `index`.
    pub fn binders(&self, kind: u32, index: usize) -> u32 {
        let symbol = &self.calculus.symbols[(kind - SYMBOLS) as usize];
        symbol.binders.as_ref().map_or(0, |binders| binders[index])
    }

    /// Whether a replacement map forbids steps in the argument `index` of a term of this kind.
    pub fn is_frozen(&self, kind: u32, index: usize) -> bool {
        self.calculus.frozen.as_ref().is_some_and(|frozen| frozen[(kind - SYMBOLS) as usize][index])
    }

    /// Whether a chain of `symbol` nests in its first argument.
    pub fn nests_left(&self, symbol: u32) -> bool {
        let notation = self.calculus.symbols[symbol as usize].notation;
        matches!(notation, Notation::Infix(Some(f)) if f.associativity == Associativity::Left)
    }

    /// The productions by which a term with this symbol may be in `class`.
    pub fn productions_of(&self, class: usize, symbol: u32) -> impl Iterator<Item = &'a Clause> {
        let all = self.productions[(SYMBOLS + symbol) as usize].iter();
        all.filter(move |production| production.classes >> class & 1 == 1).map(|p| p.clause)
    }

    fn index_classes(&mut self) {
        let classes = &self.calculus.classes;
        // For each class, the bits of those that have it as a production, and so on.
        let mut within: Vec<u64> = (0..classes.len()).map(|class| 1 << class).collect();
        for _ in classes {
            for (outer, class) in classes.iter().enumerate() {
                for inner in class.productions.iter().filter_map(included) {
                    within[inner] |= within[outer];
                }
            }
        }
        let levels = self.calculus.strata().unwrap_or_default();
        let mut order: Vec<usize> = (0..classes.len()).collect();
        order.sort_by_key(|&class| levels.get(class));
        for (class, bits) in order.into_iter().map(|class| (&classes[class], within[class])) {
            for production in class.productions.iter().filter(|p| included(p).is_none()) {
                for kind in self.kinds(production, &production.pattern) {
                    self.productions[kind as usize].push(Production {
                        clause: production,
                        test: test(production),
                        classes: bits,
                    });
                }
            }
        }
        // The matcher may ask for the classes of the term itself, so it comes last, level by level.
        let is_general = |production: &Production| matches!(production.test, Test::Matches);
        self.productions.iter_mut().for_each(|productions| productions.sort_by_key(is_general));
    }

    fn index_contexts(&mut self) {
        for (grammar, contexts) in self.calculus.contexts.iter().enumerate() {
            for frame in &contexts.productions {
                let (Schema::Apply(symbol, parts) | Schema::Chain(symbol, parts)) = &frame.pattern
                else {
                    continue;
                };
                let descents = &mut self.descents[grammar][(SYMBOLS + symbol) as usize];
                let hole = parts.iter().position(|part| *part.body() == Schema::Hole);
                let (Test::Each(masks), Some(hole)) = (test(frame), hole) else {
                    descents.push(Descent::Through(frame));
                    continue;
                };
                // An ambiguous grammar must not go the same way twice.
                match descents
                    .iter_mut()
                    .find(|way| matches!(way, Descent::Into(i, _) if *i == hole))
                {
                    Some(Descent::Into(_, alternatives)) => alternatives.push(masks),
                    _ => descents.push(Descent::Into(hole, vec![masks])),
                }
            }
        }
    }

    fn index_rules(&mut self) {
        for number in self.calculus.rule_order().unwrap_or_default() {
            let rule = &self.calculus.rules[number];
            let Clause { pattern, conditions, .. } = &rule.left;
            let invents = conditions.iter().any(|c| matches!(c, Condition::Arbitrary(_)));
            for kind in self.kinds(&rule.left, pattern) {
                let guards = guards(&rule.left);
                self.rules[kind as usize].push(Candidate { number, rule, guards, invents });
            }
        }
    }

    /// The kinds of head that a term may have if it matches `schema`.
    fn kinds(&self, clause: &Clause, schema: &Schema) -> Vec<u32> {
        let all = || (0..SYMBOLS + self.calculus.symbols.len() as u32).collect();
        let of_sort = |sort: Sort| match sort {
            Sort::Variable => vec![BOUND, FREE],
            Sort::Integer => vec![INTEGER],
            _ => all(),
        };
        match schema {
            Schema::Apply(symbol, _) => vec![SYMBOLS + symbol],
            Schema::Integer(_) => vec![INTEGER],
            Schema::Any(sort) => of_sort(*sort),
            Schema::Meta(meta, _) => of_sort(clause.metas[*meta as usize].sort),
            Schema::Fill(meta, _, filler) => {
                let Sort::Contexts(grammar) = clause.metas[*meta as usize].sort else {
                    return all();
                };
                let frames = self.calculus.contexts[grammar as usize].productions.iter();
                let mut kinds = self.kinds(clause, filler);
                kinds.extend(frames.flat_map(|frame| self.kinds(frame, &frame.pattern)));
                kinds.sort_unstable();
                kinds.dedup();
                kinds
            }
            _ => all(),
        }
    }
}

fn per_kind<T>(calculus: &Calculus) -> Vec<Vec<T>> {
    (0..SYMBOLS as usize + calculus.symbols.len()).map(|_| Vec::new()).collect()
}

/// The class that stands alone in `production`.
fn included(production: &Clause) -> Option<usize> {
    if let Schema::Any(Sort::Class(class)) = production.pattern {
        Some(class as usize)
    } else {
        None
    }
}

fn test(production: &Clause) -> Test {
    let bits = |argument: &Schema| match argument.body() {
        Schema::Any(sort) => Some(mask(*sort)),
        Schema::Hole => Some(0),
        _ => None,
    };
    let simple = match &production.pattern {
        _ if !production.conditions.is_empty() => None,
        Schema::Any(_) => Some(Test::All(0)),
        Schema::Apply(_, arguments) => match &arguments[..] {
            [Schema::Run(run)] => bits(&run.element).map(Test::All),
            _ => arguments.iter().map(bits).collect::<Option<_>>().map(Test::Each),
        },
        _ => None,
    };
    simple.unwrap_or(Test::Matches)
}

fn guards(left: &Clause) -> Vec<(usize, u64, Option<u32>)> {
    let Schema::Apply(_, arguments) = &left.pattern else { return Vec::new() };
    let fixed = arguments.iter().take_while(|argument| !matches!(argument, Schema::Run(_)));
    let guard = |(index, argument): (usize, &Schema)| match argument.body() {
        Schema::Apply(symbol, _) => Some((index, 0, Some(SYMBOLS + symbol))),
        Schema::Integer(_) => Some((index, IS_INTEGER, None)),
        Schema::Meta(meta, _) => {
            Some((index, mask(left.metas[*meta as usize].sort), None)).filter(|guard| guard.1 != 0)
        }
        _ => None,
    };
    fixed.enumerate().filter_map(guard).collect()
}
