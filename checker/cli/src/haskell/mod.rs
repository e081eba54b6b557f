//! `critpair check`, `run` and `verify --source` on a Haskell module.

mod ghc;
mod report;
mod summary;
mod witness;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use critpair_certs::haskell::{Program, Property};
use critpair_certs::notation::printable;
use critpair_certs::{Certificate, Claim, Problem};
use critpair_haskell::{Module, Rule, Translation, Unsupported};
use critpair_induction::Unknown;
use critpair_kernel::Theorem;
use critpair_pragmas::Kind;
use critpair_syntax::Diagnostic;
use critpair_witness::Limits;

use crate::arguments::Check;
use crate::batch::Input;
use crate::console::{self, Status, shown};
use crate::source::{self, Unreadable};
use crate::store;
pub use report::Reporter;
pub use witness::Shown;

/// Rules that overlap much have hundreds of these, which would bury the rest.
const ORDER_WARNINGS: usize = 10;

/// A module, with the rules that are to be checked.
pub struct File {
    path: PathBuf,
    module: Module,
    subjects: Vec<Subject>,
}

struct Subject {
    rule: Rule,
    translation: Result<Translation, Unsupported>,
    warnings: Vec<String>,
}

/// The claims about one rule.
pub struct Task {
    file: Arc<File>,
    index: usize,
    properties: Vec<Property>,
}

/// What became of one claim.
pub struct Decision {
    property: Property,
    pub outcome: Result<Theorem, Unknown>,
    time: Duration,
    /// Whether an earlier run's certificate saved the search.
    reused: bool,
}

pub fn is_haskell(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hs"))
}

#[tracing::instrument(skip_all, fields(file = %shown(path)))]
fn load(path: &Path, warnings: fn(&Module) -> &[Diagnostic]) -> Result<Module, Unreadable> {
    let bytes = source::bytes(path, critpair_syntax::limits::FILE_BYTES)?;
    source::located(path, Module::load(path, &bytes), warnings)
}

impl File {
    /// Reads a module and translates its rules. Prints the warnings about those that are `wanted`.
    pub fn read(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Self, Unreadable> {
        let module = load(path, Module::warnings)?;
        let subject = |(index, rule): (usize, &Rule)| Subject {
            rule: rule.clone(),
            translation: module.translate(index),
            warnings: Vec::new(),
        };
        let subjects = tracing::info_span!("translate")
            .in_scope(|| module.rules().iter().enumerate().map(subject).collect());
        let mut file = Self { path: path.into(), module, subjects };
        file.find_warnings(&wanted);
        file.subjects.retain(|subject| wanted(&subject.rule.name));
        Ok(file)
    }

    #[tracing::instrument(skip_all)]
    fn find_warnings(&mut self, wanted: impl Fn(&str) -> bool) {
        let translated = self.subjects.iter().enumerate();
        let translated =
            translated.filter_map(|(at, s)| Some((at, (&s.rule, s.programs().next()?))));
        let (indices, rules): (Vec<usize>, Vec<(&Rule, &Program)>) = translated.unzip();
        let mut orders = 0;
        for warning in critpair_pragmas::warnings(&rules) {
            let about = warning.rules.iter().map(|&rule| indices[rule]);
            let mut about: Vec<usize> = about.collect();
            about.retain(|&index| wanted(&self.subjects[index].rule.name));
            let message = format!("[{}] {}", warning.kind.name(), printable(&warning.message));
            let is_order = warning.kind == Kind::Order && !about.is_empty();
            orders += usize::from(is_order);
            if let Some(&last) = about.last().filter(|_| !is_order || orders <= ORDER_WARNINGS) {
                let place = self.place(&self.subjects[last].rule);
                console::complain(format_args!("{place}: warning: {message}"));
            }
            about.into_iter().for_each(|index| self.subjects[index].warnings.push(message.clone()));
        }
        if orders > ORDER_WARNINGS {
            console::complain(format_args!(
                "{}: warning: [order] and {} more; --json has them all, and --rule narrows them down",
                shown(&self.path),
                orders - ORDER_WARNINGS
            ));
        }
    }

    fn place(&self, rule: &Rule) -> String {
        format!("{}:{}:{}", shown(&self.path), rule.line, rule.column)
    }
}

impl Subject {
    /// All the programs that stand for the rule, the most general first.
    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.translation.iter().flat_map(|both| both.general.iter().chain(&both.samples))
    }
}

/// The translations of the rules that have one.
pub fn translations(path: &Path) -> Result<Vec<Translation>, Unreadable> {
    let module = load(path, |_| &[])?;
    Ok((0..module.rules().len()).filter_map(|rule| module.translate(rule).ok()).collect())
}

/// Whether `certificate` is about this rule. A proof about one sample, or a witness with an unknown
/// instance, says nothing of it.
pub fn decides(certificate: &Certificate, rule: &Translation) -> bool {
    let programs = if certificate.proof.refutes() { &rule.samples } else { &rule.general };
    programs.iter().any(|program| certificate.problem.program.as_ref() == Some(program))
}

/// A task for each rule that `is_dealt`. A module without rules is no error, since it may come in a list of many.
pub fn tasks(
    input: &Input,
    arguments: &Check,
    is_dealt: &mut dyn FnMut() -> bool,
) -> Result<Vec<Task>, Status> {
    let (path, mut properties) = (&input.path, Property::ALL.to_vec());
    properties
        .retain(|property| arguments.claim.as_ref().is_none_or(|kind| kind == property.name()));
    if properties.is_empty() && input.is_found {
        return Ok(Vec::new());
    }
    let mut file = File::read(path, |name| arguments.wants(name)).map_err(Unreadable::report)?;
    if properties.is_empty() {
        return Err(console::fail(format_args!(
            "{}:1:1: error: a Haskell module makes no claim of this kind\n  \
             hint: a rule claims preserves, reflects, total and improvement",
            shown(path)
        )));
    } else if file.module.rules().is_empty() && !input.is_found {
        console::complain(format_args!("{}:1:1: warning: the module has no RULES", shown(path)));
    }
    file.subjects.retain(|_| is_dealt());
    let file = Arc::new(file);
    let task = |index| Task { file: file.clone(), index, properties: properties.clone() };
    Ok((0..file.subjects.len()).map(task).collect())
}

impl Task {
    fn subject(&self) -> &Subject {
        &self.file.subjects[self.index]
    }

    pub fn name(&self) -> &str {
        &self.subject().rule.name
    }

    /// The theorem of a certificate in `folder` that still decides the claim.
    fn earlier(&self, folder: &Path, property: Property) -> Option<Theorem> {
        let (subject, stem) = (self.subject(), source::stem(&self.file.path));
        let translation = subject.translation.as_ref().ok().filter(|_| folder.is_dir())?;
        subject.programs().find_map(|program| {
            let problem = Problem { program: Some(program.clone()), ..Problem::default() };
            store::earlier(folder, &stem, &problem, Claim::Haskell(property))
                .filter(|theorem| decides(theorem.certificate(), translation))
        })
    }

    pub fn decide(&self, arguments: &Check) -> Vec<Decision> {
        let Subject { rule, translation, .. } = self.subject();
        let decide = |&property: &Property| {
            let _span =
                tracing::info_span!("check", rule = rule.name, claim = property.name()).entered();
            let start = Instant::now();
            if let Some(theorem) =
                (!arguments.fresh).then(|| self.earlier(&arguments.out, property)).flatten()
            {
                return Decision {
                    property,
                    outcome: Ok(theorem),
                    time: start.elapsed(),
                    reused: true,
                };
            }
            let outcome = match translation {
                Ok(Translation { general, samples }) => critpair_induction::decide(
                    general,
                    samples,
                    property,
                    start.checked_add(arguments.timeout),
                ),
                Err(unsupported) => {
                    Err(Unknown { reason: printable(&unsupported.to_string()), lemma: None })
                }
            };
            Decision { property, outcome, time: start.elapsed(), reused: false }
        };
        self.properties.iter().map(decide).collect()
    }
}

/// `check --emit-ters`.
pub fn emit(path: &Path, arguments: &Check) -> Status {
    if !is_haskell(path) {
        return console::fail(format_args!(
            "{}: error: --emit-ters takes a Haskell module",
            shown(path)
        ));
    }
    let file = match File::read(path, |name| arguments.wants(name)) {
        Ok(file) => file,
        Err(unreadable) => return unreadable.report(),
    };
    if file.subjects.is_empty() {
        return console::fail(format_args!(
            "{}:1:1: error: there is no rule to translate",
            shown(path)
        ));
    }
    let mut status = Status::Fine;
    for Subject { rule, translation, .. } in &file.subjects {
        if let Err(unsupported) = translation {
            let (place, name) = (file.place(rule), printable(&rule.name));
            let reason = printable(&unsupported.to_string());
            console::complain(format_args!("{place}: warning: \"{name}\" is left out: {reason}"));
            status = Status::Unknown;
        }
    }
    let programs: Vec<_> =
        file.subjects.iter().filter_map(|subject| subject.programs().next()).collect();
    if !programs.is_empty() {
        console::say(critpair_proofs::ters::translation(&programs).trim_end());
    }
    status
}

/// `critpair run`: the value of an expression, as far as it is defined.
pub fn run(path: &Path, expression: &str) -> Status {
    let program = match load(path, Module::warnings).map(|module| module.expression(expression)) {
        Ok(Ok(program)) => program,
        Ok(Err(unsupported)) => return console::fail(printable(&unsupported.to_string())),
        Err(unreadable) => return unreadable.report(),
    };
    let values = program.equations.iter().map(|equation| {
        critpair_witness::evaluate(&program, &equation.left, equation.of, Limits::default())
    });
    let value: String = values.collect();
    console::say(printable(&value));
    Status::Fine
}
