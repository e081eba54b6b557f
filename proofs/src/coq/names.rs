//! Coq identifiers for users' names.
//!
//! They are ASCII, since which letters Coq allows depends on its version. They have primes only at
//! their end, which leaves names such as `t'1` to the exporter.

use std::collections::{HashMap, HashSet};

/// Words of Coq's grammar, in any version since 8.16, and of the notations that are imported.
const KEYWORDS: &str = "Axiom CoFixpoint Definition Eval Fixpoint Hypothesis IF Inline Parameter \
    Prop SProp Set Theorem Type Variable as at by cofix discriminated else end exists exists2 fix \
    for forall fun if in is lazymatch let ltac ltac2 match measure mod multimatch of return \
    struct then using wf where with";

/// What `Definitions.v` defines. To reuse one of these would mislead a reader, or change the claim.
const DEFINITIONS: &str = "term Var Bind Fun Meta signature formed free scoped shift subst given \
    valuation instance over anywhere rewrites confluent terminating terminating_relative \
    sort Class Contexts production Production \
    pattern parts rule Rule lhs rhs ranges fresh language Language symbols classes with_variables \
    frames evaluation values observes_shapes put nest fits member contracts step steps blank \
    outline shape value look_alike improvement";

/// What any `Claim.v` may define, or take from the standard library.
const CLAIM: &str = "Sigma claim N nat list bool true false Some None True False I eq_refl";

/// A longer name is cut, since each use of it is written out.
const LENGTH: usize = 48;

/// The identifiers of one `Claim.v`.
pub struct Names {
    global: HashSet<String>,
    local: HashSet<String>,
    /// Counting on from here keeps many equal names from taking quadratic time.
    numbers: HashMap<String, usize>,
}

impl Names {
    /// `reserved` holds the further words that the caller writes without qualification.
    pub fn new(reserved: &[&str]) -> Self {
        let fixed = [KEYWORDS, DEFINITIONS, CLAIM].into_iter().flat_map(str::split_whitespace);
        let global = fixed.chain(reserved.iter().copied()).map(String::from).collect();
        Self { global, local: HashSet::new(), numbers: HashMap::new() }
    }

    /// An identifier that resembles `name`, and differs from all others.
    pub fn global(&mut self, name: &str) -> String {
        let is_free = |word: &String| !self.global.contains(word) && !self.local.contains(word);
        let word = vary(name, &mut self.numbers, is_free);
        self.global.insert(word.clone());
        word
    }

    /// Distinct identifiers for one definition to bind. They hide no global one, earlier or later.
    pub fn locals<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let (mut chosen, mut numbers) = (HashSet::new(), HashMap::new());
        let choose = |name: &str| {
            let is_free = |word: &String| !self.global.contains(word) && !chosen.contains(word);
            let word = vary(name, &mut numbers, is_free);
            chosen.insert(word.clone());
            word
        };
        let words = names.into_iter().map(choose).collect();
        self.local.extend(chosen);
        words
    }
}

/// The first of `name`, `name_`, `name_2` and so on that is free.
fn vary(
    name: &str,
    numbers: &mut HashMap<String, usize>,
    is_free: impl Fn(&String) -> bool,
) -> String {
    let bare = name.trim_end_matches(['\'', '′']);
    let (stem, primes) = (spell(bare), "'".repeat(name[bare.len()..].chars().count().min(LENGTH)));
    let number = numbers.entry(format!("{stem}{primes}")).or_default();
    loop {
        let word = match *number {
            0 => format!("{stem}{primes}"),
            1 => format!("{stem}_{primes}"),
            _ => format!("{stem}_{number}{primes}"),
        };
        *number += 1;
        if is_free(&word) {
            return word;
        }
    }
}

/// `name` in letters, digits and single underscores: `plus_plus` for `++`, and `_0` for `0`.
fn spell(name: &str) -> String {
    let is_wordy = name.chars().any(char::is_alphanumeric);
    let mut spaced = String::new();
    for c in name.replace("[]", " nil ").replace("()", " unit ").chars() {
        match c {
            _ if c.is_ascii_alphanumeric() => spaced.push(c),
            '₀'..='₉' => spaced += &(u32::from(c) - u32::from('₀')).to_string(),
            '-' | '/' | '.' if is_wordy => spaced.push(' '),
            '_' | ' ' => spaced.push(' '),
            _ => spaced += &format!(" {} ", character(c)),
        }
    }
    let mut word = spaced.split_whitespace().collect::<Vec<_>>().join("_");
    word.truncate(LENGTH);
    match word.chars().next() {
        None => "unnamed".into(),
        Some('0'..='9') => format!("_{word}"),
        Some(_) => word,
    }
}

/// A word for a character, or else its code point.
fn character(c: char) -> String {
    const WORDS: &str = "!bang \"quote #hash $dollar %percent &and 'prime (open )close *star +plus \
        ,comma -minus .dot /slash :colon ;semicolon <less =equal >greater ?query @at [left \
        \\backslash ]right ^caret `tick {begin |bar }end ~tilde ′prime ¬not ·dot ×times ∘compose \
        ∧and ∨or ⊤top ⊥bottom αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta ιiota κkappa \
        λlambda μmu νnu ξxi πpi ρrho σsigma τtau φphi χchi ψpsi ωomega";
    let word = WORDS.split(' ').find_map(|entry| entry.strip_prefix(c));
    word.map_or_else(|| format!("u{:04X}", u32::from(c)), String::from)
}
