//! A witness as a Haskeller reads it, and as GHCi runs it.

use critpair_certs::haskell::{Probe, Program, Property, Type, Witness};

use super::expression::prefix;
use super::names::Names;
use super::probe::{Ending, OTHER, Way};
use super::term::expression;
use super::value::{DEEPEST, Limits, Observation};
use crate::machine::Counting;
use crate::replay::{FUEL, Trail, extended};

/// Results are printed this many levels below the difference, with about this many further parts.
const FURTHER_DEPTH: u32 = 10;
const SIZE: u32 = 40;

/// The value of one of a rule's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The variable.
    pub name: String,
    /// Its value, such as `\x -> seq x 0`.
    pub expression: String,
    /// Its type. A rank-2 type has no `forall`, since GHCi would need an extension for that.
    pub of: String,
    is_polymorphic: bool,
}

/// The steps that the left and the right side take until the end of a witness's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps {
    /// Under call-by-name, which is what `improvement` is about.
    pub by_name: [u64; 2],
    /// When each argument is evaluated at most once, as in GHC.
    pub shared: [u64; 2],
}

/// A witness as Haskell text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The rule's variables.
    pub bindings: Vec<Binding>,
    /// What the sides are applied to if they are functions, in parentheses where needed.
    pub further: Vec<String>,
    /// If the difference lies in a function inside the results: a lambda that takes it out and
    /// applies it, such as `\r -> case r of { (_,r1) -> r1 0 }`.
    pub focus: Option<String>,
    /// What the left and the right side come to after all that, as partial values. The part that
    /// differs reads `<hangs>` if it was not seen to reach `undefined`.
    pub results: [String; 2],
    /// The steps, if nothing else differs.
    pub steps: Option<Steps>,
    /// The string that [`Self::probe_line`] gives for each side, or none if it is undefined.
    pub probed: [Option<String>; 2],
    /// The type of the sides.
    of: String,
    /// An expression in `r` that follows the whole path.
    probe: String,
}

/// Explains a witness that the kernel accepts. Fails if its text would be huge.
///
/// `is_valid` says whether an expression can be written in the module's scope. Names for which it
/// denies this are qualified, as in `Prelude.undefined`. Without a module, pass `&|_| true`.
pub fn explain(
    program: &Program,
    property: Property,
    witness: &Witness,
    is_valid: &dyn Fn(&str) -> bool,
) -> Option<Explanation> {
    if witness.path.len() >= DEEPEST as usize {
        return None;
    }
    let program = &extended(program, witness);
    let equation = program.equations.get(witness.equation as usize)?;
    let names = &Names::new(program, &equation.variables, is_valid);
    let mut trails = Trail::both(program, witness, Counting::Shared)?;

    let mut arguments = witness.arguments.iter();
    let bindings = equation.variables.iter().zip(arguments.by_ref()).map(|((name, of), term)| {
        let expression = expression(names, term, *of)?.to_string();
        let is_polymorphic = names.is_polymorphic(*of);
        Some(Binding { name: prefix(name), expression, of: names.of(*of), is_polymorphic })
    });
    let bindings = bindings.collect::<Option<_>>()?;
    let applied = witness.path.iter().map_while(|probe| match probe {
        Probe::Apply(argument) => Some(argument),
        Probe::Field(_) => None,
    });
    let (start, mut of, mut further) = (applied.clone().count(), equation.of, Vec::new());
    for argument in arguments.chain(applied) {
        let Type::Function(from, to) = program.types[of as usize] else { return None };
        further.push(expression(names, argument, from)?.as_argument());
        of = to;
    }

    let way = Way { names, path: &witness.path, trail: &trails[0], start };
    let shown = witness.path.iter().rposition(|one| matches!(one, Probe::Apply(_)));
    let shown = shown.map_or(0, |last| last + 1);
    let mut focus = None;
    if shown > start {
        focus = Some(format!("\\r -> {}", way.follow(shown, None, &|part| part)?));
    }
    let ending = Ending::new(names, &trails)?;
    let probe = way.follow(witness.path.len(), Some(OTHER), &|part| ending.tell(part))?;

    let mut steps = None;
    if let (Property::Improvement, [Some(left), Some(right)]) = (property, &ending.labels)
        && left == right
    {
        let by_name = Trail::both(program, witness, Counting::ByName)?.map(|trail| trail.steps);
        steps = Some(Steps { by_name, shared: trails.each_ref().map(|trail| trail.steps) });
    }
    let fields = witness.path[shown..].iter().filter_map(|probe| match probe {
        Probe::Field(index) => Some(*index),
        Probe::Apply(_) => None,
    });
    let fields: Vec<_> = fields.collect();
    let depth = fields.len() as u32;
    let limits = Limits { fuel: FUEL, depth: depth + FURTHER_DEPTH, size: 2 * depth + SIZE };
    let results = trails.each_mut().map(|trail| {
        Observation::new(&mut trail.machine, trail.parts[shown], limits, Some(&fields)).to_string()
    });
    let (of, probe, probed) = (names.of(equation.of), probe.to_string(), ending.labels);
    Some(Explanation { bindings, further, focus, results, steps, probed, of, probe })
}

impl Explanation {
    /// A line for GHCi that prints one of [`Self::results`], given the source text of that side.
    /// It needs a `Show` instance.
    pub fn line(&self, side: &str) -> String {
        let result = self.result(side);
        self.bound(match &self.focus {
            Some(focus) => format!("({focus}) ({result})"),
            None => result,
        })
    }

    /// A line that looks only at the part that differs, and gives a short string or is undefined.
    pub fn probe_line(&self, side: &str) -> String {
        self.bound(format!("case {} of r -> {}", self.result(side), self.probe))
    }

    fn result(&self, side: &str) -> String {
        // An annotation would become part of a last lambda, `if`, `let` or annotation.
        let is_open = side.contains('\\') || side.contains("::") || side.contains("->");
        let is_open =
            is_open || side.split([' ', '(']).any(|word| ["if", "let", "do"].contains(&word));
        let typed = match is_open {
            true => format!("(({side}) :: {})", self.of),
            false => format!("({side} :: {})", self.of),
        };
        self.further.iter().fold(typed, |text, argument| format!("{text} {argument}"))
    }

    fn bound(&self, body: String) -> String {
        if self.bindings.is_empty() {
            return body;
        }
        let bindings = self.bindings.iter().map(|binding| {
            let Binding { name, expression, of, is_polymorphic } = binding;
            match *is_polymorphic || expression.starts_with('\\') {
                true => format!("{name} :: {of}; {name} = {expression}"),
                false => format!("{name} = {expression} :: {of}"),
            }
        });
        format!("let {{ {} }} in {body}", bindings.collect::<Vec<_>>().join("; "))
    }
}
