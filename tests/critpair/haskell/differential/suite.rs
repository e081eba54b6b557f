//! A Haskell module with a function for each subject, which applies it to numbered samples and
//! turns the result into a tree of one type, `View`.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::interface::Export;
use super::samples::{Sampler, constructors};
use super::types::Type;

/// A trial's number has a digit to this base for each argument.
const BASE: u64 = 64;

const SUPPORT: &str = "
endless :: [a] -> [a]
endless xs = xs ++ endless xs

digit :: Int -> Int -> Int
digit place n = rem (quot n place) 64

with :: a -> (b -> View) -> (a -> b) -> View
with x view f = seq f (V1Function (view (f x)))
";

/// A function at one type.
pub struct Subject {
    /// Its name, with the module.
    pub name: String,
    pub expression: String,
    pub of: Type,
    pub trials: usize,
}

pub struct Suite<'a> {
    exports: &'a [Export],
    pub subjects: Vec<Subject>,
    /// The samples of each type that is an argument.
    pools: BTreeMap<Type, Vec<String>>,
    views: BTreeMap<Type, usize>,
    /// The constructors of `View`, by those that they stand for. The digit in each is its arity.
    tags: BTreeMap<String, (String, usize)>,
    definitions: String,
}

impl<'a> Suite<'a> {
    /// `exports` has each constructor once.
    pub fn new(exports: &'a [Export], subjects: Vec<Subject>, rng: &mut Rng) -> Self {
        let mut uses = BTreeMap::<&Type, usize>::new();
        for of in subjects.iter().flat_map(|subject| subject.of.uncurried().0) {
            *uses.entry(of).or_default() += 1;
        }
        let pool = |(of, uses): (&Type, usize)| {
            let samples =
                (1..(5 + uses / 2).min(BASE as usize)).map(|_| Sampler::sample(exports, rng, of));
            (of.clone(), ["undefined".into()].into_iter().chain(samples).collect())
        };
        let pools = uses.into_iter().map(pool).collect();
        let (views, tags, definitions) = Default::default();
        let mut suite = Self { exports, subjects, pools, views, tags, definitions };
        suite.define(rng);
        suite
    }

    fn define(&mut self, rng: &mut Rng) {
        let mut numbers = BTreeMap::new();
        for (number, (of, samples)) in self.pools.iter().enumerate() {
            self.definitions +=
                &format!("\npool{number} :: Int -> {of}\npool{number} n = case n of\n");
            for (at, sample) in samples.iter().enumerate() {
                self.definitions += &format!("  {at} -> {sample}\n");
            }
            numbers.insert(of.clone(), number);
        }
        for at in 0..self.subjects.len() {
            let of = self.subjects[at].of.clone();
            let (parameters, result) = of.uncurried();
            let mut view = self.view(result, rng);
            for (place, of) in parameters.iter().enumerate().rev() {
                view = format!(
                    "(with (pool{} (digit {} n)) {view})",
                    numbers[*of],
                    BASE.pow(place as u32)
                );
            }
            let subject = &self.subjects[at].expression;
            self.definitions += &format!(
                "\nsubject{at} :: Int -> View\nsubject{at} n = {view} ({subject} :: {of})\n"
            );
        }
    }

    /// The name of the function that turns a value of this type into a `View`.
    fn view(&mut self, of: &Type, rng: &mut Rng) -> String {
        if let Some(number) = self.views.get(of) {
            return format!("view{number}");
        }
        let name = format!("view{}", self.views.len());
        self.views.insert(of.clone(), self.views.len());
        let mut equations = match (&*of.head, &of.arguments[..]) {
            ("Int", _) => vec!["x = V1Number x".into()],
            ("Integer" | "Char", _) => vec!["x = V1Number (fromEnum x)".into()],
            ("->", [from, to]) => {
                let sample = Sampler::sample(self.exports, rng, from);
                vec![format!("f = with {sample} {} f", self.view(to, rng))]
            }
            _ => Vec::new(),
        };
        for case in constructors(self.exports, of) {
            let (arity, count) = (case.fields.len(), self.tags.len());
            let letters: String = case
                .expression
                .rsplit('.')
                .next()
                .unwrap()
                .matches(char::is_alphanumeric)
                .collect();
            let tag = self
                .tags
                .entry(case.expression.clone())
                .or_insert((format!("V{arity}{letters}_{count}"), arity));
            let (mut pattern, mut result) = (case.expression, tag.0.clone());
            for (at, field) in case.fields.iter().enumerate() {
                pattern += &format!(" x{at}");
                result += &format!(" ({} x{at})", self.view(field, rng));
            }
            equations.push(format!("({pattern}) = {result}"));
        }
        assert!(!equations.is_empty(), "{of} has no constructors to observe");
        self.definitions += &format!("\n{name} :: {of} -> View\n");
        equations.iter().for_each(|equation| self.definitions += &format!("{name} {equation}\n"));
        name
    }

    /// The text of the module `Suite`.
    pub fn module(&self, imports: &[String]) -> String {
        let imports: String =
            imports.iter().map(|name| format!("import qualified {name}\n")).collect();
        let case =
            |(tag, arity): &(String, usize)| format!("  | {tag}{}\n", " View".repeat(*arity));
        let cases: String = self.tags.values().map(case).collect();
        let view = format!("data View\n  = V1Number !Int\n  | V1Function View\n{cases}");
        format!(
            "module Suite where\n\nimport Prelude\n{imports}\n{view}{SUPPORT}{}",
            self.definitions
        )
    }

    /// The text of the module `Index`, which only GHC reads.
    pub fn index(&self) -> String {
        let subjects: Vec<_> = (0..self.subjects.len()).map(|at| format!("subject{at}")).collect();
        let mut text =
            format!("module Index where\nimport Suite\nsubjects = [{}]\n", subjects.join(", "));
        text += "open :: View -> (String, [View])\nopen (V1Number n) = (show n, [])\n";
        for (tag, arity) in self.tags.values().chain([&("V1Function".into(), 1)]) {
            let fields: Vec<_> = (0..*arity).map(|at| format!("x{at}")).collect();
            text += &format!(
                "open ({tag} {}) = ({tag:?}, [{}])\n",
                fields.join(" "),
                fields.join(", ")
            );
        }
        text
    }

    /// The distinct numbers of the trials for a subject.
    pub fn trials(&self, subject: &Subject, rng: &mut Rng) -> Vec<u64> {
        let sizes: Vec<u64> =
            subject.of.uncurried().0.iter().map(|of| self.pools[*of].len() as u64).collect();
        // The first trials leave one argument undefined each, and then all.
        let trial = |at: usize| {
            let digit = |(place, &size): (usize, &u64)| match at == place || at == sizes.len() {
                true => 0,
                false => rng.u64(..size) * BASE.pow(place as u32),
            };
            sizes.iter().enumerate().map(digit).sum()
        };
        let mut trials: Vec<u64> = (0..subject.trials).map(trial).collect();
        trials.sort();
        trials.dedup();
        trials
    }

    /// A trial as one expression.
    pub fn call(&self, subject: &Subject, trial: u64) -> String {
        let sample = |(place, of): (u32, &Type)| {
            format!(" {}", self.pools[of][(trial / BASE.pow(place) % BASE) as usize])
        };
        let arguments: String = (0..).zip(subject.of.uncurried().0).map(sample).collect();
        format!("({} :: {}){arguments}", subject.expression, subject.of)
    }
}
