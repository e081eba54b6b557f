//! Names for the metavariables that overlaps, splits and lemmas bring together.

use critpair_certs::{Problem, Sort, notation};
use rustc_hash::FxHashSet;

pub struct Namer<'a> {
    problem: &'a Problem,
    symbols: FxHashSet<&'a str>,
}

impl<'a> Namer<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, symbols: problem.signature.iter().map(|s| s.name.as_str()).collect() }
    }

    /// A name from which a `.ters` file would infer `sort`.
    pub fn for_sort(&self, sort: Sort) -> String {
        match sort {
            Sort::Terms => self.plain(["M", "X"]),
            Sort::Class(class) => self.problem.classes[class as usize].name.clone(),
            Sort::Contexts(grammar) => self.problem.contexts[grammar as usize].name.clone(),
        }
    }

    /// A name for a metavariable that stands for a variable.
    pub fn for_variable(&self) -> String {
        self.plain(["X", "Y"])
    }

    fn plain(&self, letters: [&str; 2]) -> String {
        let mut stems = (1..).flat_map(|length| letters.map(|letter| letter.repeat(length)));
        stems.find(|stem| self.suits(stem, Sort::Terms)).expect("there are finitely many names")
    }

    /// Whether a `.ters` file would read `name` as a metavariable of `sort`.
    pub fn suits(&self, name: &str, sort: Sort) -> bool {
        notation::sort_of_name(self.problem, name) == sort
    }

    /// The `wanted` names, with a number for each that a symbol or an earlier one has taken.
    pub fn distinct(&self, wanted: Vec<String>) -> Vec<String> {
        let mut taken: FxHashSet<String> = wanted.iter().cloned().collect();
        let (mut given, mut number) = (FxHashSet::default(), 0);
        let mut choose = |name: String| {
            if !self.symbols.contains(name.as_str()) && given.insert(name.clone()) {
                return name;
            }
            // Counting on keeps a term with thousands of variables from taking quadratic time.
            number = if number < 16 { 0 } else { number };
            loop {
                number += 1;
                let other = format!("{}{number}", self.stem(&name));
                if !self.symbols.contains(other.as_str()) && taken.insert(other.clone()) {
                    return other;
                }
            }
        };
        wanted.into_iter().map(&mut choose).collect()
    }

    fn stem<'b>(&self, name: &'b str) -> &'b str {
        Some(notation::stem(name)).filter(|stem| !stem.is_empty()).unwrap_or(name)
    }
}
