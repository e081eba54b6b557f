//! The symbols that the rules of several programs share, and terms over them.

use std::collections::HashMap;

use critpair_engine::{Bank, Budget, Head, Term};

/// What a symbol of the bank stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    /// A function or a type, and one argument.
    Apply,
    /// Its argument is a binder.
    Lambda,
    /// A scrutinee, and then for each of these patterns a function of its fields.
    Case(Vec<(String, usize)>),
    /// A function or a constructor. Its argument is its type, unless types were erased.
    Name {
        /// The module that defines it.
        module: String,
        /// Its name there.
        name: String,
        /// The code of a function that the translation made, whose name is not unique.
        code: Option<Vec<String>>,
    },
    /// A literal, `undefined`, or a type constructor.
    Constant(String),
}

/// Terms, and what their symbols stand for.
pub struct Vocabulary {
    /// The terms.
    pub bank: Bank,
    words: Vec<Word>,
    indices: HashMap<Word, u32>,
    erased: HashMap<Term, Term>,
}

impl Vocabulary {
    /// One without terms.
    pub fn new() -> Self {
        let bank = Bank::new(Budget::until(None));
        Self { bank, words: Vec::new(), indices: HashMap::new(), erased: HashMap::new() }
    }

    /// A word on these arguments.
    pub fn build(&mut self, word: Word, arguments: &[Term]) -> Term {
        let index = *self.indices.entry(word).or_insert_with_key(|word| {
            self.words.push(word.clone());
            self.words.len() as u32 - 1
        });
        self.bank.build(Head::Symbol(index), arguments)
    }

    /// `function` applied to each argument in turn.
    pub fn apply(&mut self, function: Term, arguments: impl IntoIterator<Item = Term>) -> Term {
        arguments.into_iter().fold(function, |term, next| self.build(Word::Apply, &[term, next]))
    }

    /// `body` under `count` lambdas.
    pub fn lambdas(&mut self, body: Term, count: usize) -> Term {
        (0..count).fold(body, |body, _| {
            let binder = self.bank.bind(body, 1);
            self.build(Word::Lambda, &[binder])
        })
    }

    /// The word at the root of `term`, unless that is a variable or a binder.
    pub fn word(&self, term: Term) -> Option<&Word> {
        match self.bank.head(term) {
            Head::Symbol(index) => self.words.get(index as usize),
            _ => None,
        }
    }

    /// What `term` applies, and to what.
    pub fn spine(&self, mut term: Term) -> (Term, Vec<Term>) {
        let mut arguments = Vec::new();
        while let (Some(Word::Apply), &[function, argument]) =
            (self.word(term), self.bank.arguments(term))
        {
            arguments.push(argument);
            term = function;
        }
        arguments.reverse();
        (term, arguments)
    }

    /// The symbol of the name that `term` is a call of, if it is a call.
    pub fn callee(&self, term: Term) -> Option<Head> {
        let function = self.spine(term).0;
        matches!(self.word(function), Some(Word::Name { .. })).then(|| self.bank.head(function))
    }

    /// The calls in `term`, partial ones included, with their positions.
    pub fn calls(&self, term: Term) -> Vec<(Vec<u32>, Term)> {
        let (mut found, mut pending) = (Vec::new(), vec![(Vec::new(), term)]);
        while let Some((position, term)) = pending.pop() {
            self.bank.budget.spend(1 + position.len());
            if !matches!(self.word(term), Some(Word::Name { .. })) {
                let below = self.bank.arguments(term).iter().enumerate().rev();
                pending.extend(
                    below.map(|(at, &part)| ([&position[..], &[at as u32]].concat(), part)),
                );
            }
            if self.callee(term).is_some() {
                found.push((position, term));
            }
        }
        found
    }

    /// `term` without the types of its names.
    pub fn erase(&mut self, term: Term) -> Term {
        if let Some(&known) = self.erased.get(&term) {
            return known;
        }
        let (head, mut arguments) = self.bank.open(term);
        if matches!(self.word(term), Some(Word::Name { .. })) {
            arguments.clear();
        }
        arguments.iter_mut().for_each(|argument| *argument = self.erase(*argument));
        let erased = self.bank.build(head, &arguments);
        self.erased.insert(term, erased);
        erased
    }
}
