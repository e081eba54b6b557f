//! The bundled library, the front end and the evaluator, against GHC and its base.
//!
//! GHCi lists what the modules export, so no function or instance can be left out. Each is applied
//! to random arguments, one at a time, and every part of the result must be the same in both.

mod instances;
mod interface;
mod samples;
mod suite;
mod types;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use critpair_certs::haskell::{self, Head, Term};
use critpair_haskell::Module;
use critpair_witness::{Limits, evaluate};
use fastrand::Rng;

use crate::harness::{Scratch, list, on_reader_stack, root};
use crate::prerequisites::has;
use crate::random_systems::seed;
use instances::Instances;
use interface::{Export, Interface};
use samples::Sampler;
use suite::{Subject, Suite};

/// The trials of an overloaded function at one type. Any other has fewer types, and gets more.
const TRIALS: usize = 16;
/// The most trials of one subject with a part that diverges, since those take longest.
const DIVERGING: usize = 2;

fn library_folder() -> PathBuf {
    root().join("checker/haskell/library")
}

/// The names of the modules under a folder, the Prelude first.
fn modules(folder: &Path) -> Vec<String> {
    let below = |name: String| match name.strip_suffix(".hs") {
        Some(module) => vec![module.to_owned()],
        None => {
            modules(&folder.join(&name)).iter().map(|inner| format!("{name}.{inner}")).collect()
        }
    };
    let mut names: Vec<String> = list(folder).into_iter().flat_map(below).collect();
    names.sort_by_key(|name| name != "Prelude");
    names
}

/// The library and base, as GHC sees them.
struct Libraries {
    /// The library's public modules, and then the test modules and examples.
    modules: Vec<String>,
    /// The folders of those test modules and examples.
    folders: [PathBuf; 2],
    ours: Interface,
    /// What base has of the library's names, and all that the other modules export.
    real: Interface,
}

fn libraries() -> Option<&'static Libraries> {
    static LIBRARIES: OnceLock<Libraries> = OnceLock::new();
    if !has("ghc") {
        return None;
    }
    Some(LIBRARIES.get_or_init(|| {
        let mut public = modules(&library_folder());
        public.retain(|name| !name.starts_with("Critpair."));
        let include = |folder: &PathBuf| format!("-i{}", folder.display());
        let mut flags = [library_folder(), root().join("checker/haskell/stand-in")]
            .map(|f| include(&f))
            .to_vec();
        flags.extend(["-XRebindableSyntax".into(), "-XGeneralizedNewtypeDeriving".into()]);
        let ours = Interface::read(&[flags, public.clone()].concat(), &public, |_, _| true);

        let folders =
            ["tests/critpair/haskell/modules", "examples/haskell"].map(|f| root().join(f));
        let others: Vec<String> = folders.iter().flat_map(|folder| modules(folder)).collect();
        let flags = [folders.iter().map(include).collect(), others.clone()].concat();
        let modules = [public, others.clone()].concat();
        let keep = |module: &str, name: &str| {
            others.iter().any(|o| o == module) || ours.exports(module, name)
        };
        let real = Interface::read(&flags, &modules, keep);
        Libraries { modules, folders, ours, real }
    }))
}

#[test]
fn the_library_has_the_names_types_and_fixities_of_base() {
    let Some(Libraries { ours, real, .. }) = libraries() else { return };
    let describe =
        |value: &Export| (value.scheme.canonical(), value.fixity.clone(), value.is_method);
    let differs = |value: &&Export| {
        real.value(&value.module, &value.name).map(describe) != Some(describe(value))
    };
    let different: Vec<_> = ours.values.iter().filter(differs).map(Export::expression).collect();
    assert_eq!(different, [""; 0]);
    assert_eq!(ours.types.difference(&real.types).next(), None);
    let instances: Vec<_> = real.instances.iter().map(|instance| instance.canonical()).collect();
    assert_eq!(ours.instances.iter().find(|own| !instances.contains(&own.canonical())), None);
    assert!(ours.values.iter().any(|value| value.fixity.is_some() && value.is_method));
}

#[test]
fn every_function_and_instance_gives_what_it_gives_in_ghc() {
    let Some(libraries) = libraries() else { return };
    let rng = &mut Rng::with_seed(seed());
    let exports = libraries.distinct_exports();
    let suite = Suite::new(&exports, libraries.subjects(&exports, rng), rng);
    let scratch = Scratch::new();
    for folder in &libraries.folders {
        list(folder)
            .iter()
            .for_each(|name| scratch.write(name, std::fs::read(folder.join(name)).unwrap()));
    }
    scratch.write("Suite.hs", suite.module(&libraries.modules));
    scratch.write("Index.hs", suite.index());
    scratch.write("Replay.hs", include_str!("differential/Replay.hs"));

    let (ghc, mut faults) = (start_ghc(&scratch), BTreeMap::new());
    let trials = on_reader_stack(|| our_results(&scratch, &suite, rng, &mut faults));
    let answers = answers(&scratch, ghc, &trials);
    for ((subject, trial, ours), theirs) in
        trials.iter().zip(answers).filter(|pair| pair.1 != "agree")
    {
        let subject = &suite.subjects[*subject];
        let fault =
            format!("{}\n  critpair: {ours}\n  GHC:      {theirs}", suite.call(subject, *trial));
        faults.entry(&subject.name).or_insert(fault);
    }
    let (functions, types) = (exports.len(), suite.subjects.len());
    println!("{functions} functions at {types} types, {} trials", trials.len());
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults.into_values()).join("\n"));
}

impl Libraries {
    /// Two names are one function if they are one in the library and one in base.
    fn distinct_exports(&self) -> Vec<Export> {
        let mut seen = BTreeSet::new();
        let is_new = |value: &&Export| {
            let own = self.ours.value(&value.module, &value.name).map(|own| &own.origin);
            seen.insert((value.origin.clone(), own))
        };
        self.real.values.iter().filter(is_new).cloned().collect()
    }

    fn subjects(&self, exports: &[Export], rng: &mut Rng) -> Vec<Subject> {
        let own: BTreeSet<String> =
            self.folders.iter().flat_map(|folder| modules(folder)).collect();
        let is_own = |part: &&types::Type| {
            part.head.rsplit_once('.').is_some_and(|name| own.contains(name.0))
        };
        let added =
            self.real.instances.iter().filter(|instance| instance.body.parts().iter().any(is_own));
        let instances = Instances(self.ours.instances.iter().chain(added).cloned().collect());
        let mut subjects = Vec::new();
        for export in exports {
            let (name, types) =
                (export.expression(), instances.types(&export.scheme, export.is_method, rng));
            assert!(!types.is_empty(), "{name} has no instance to be tested at");
            let trials = if export.scheme.constraints.is_empty() { 4 * TRIALS } else { TRIALS };
            for of in types {
                match &of.arguments[..] {
                    // No function can pick a polymorphic argument by its number.
                    [first, rest] if first.head.starts_with("forall ") => {
                        subjects.extend((0..TRIALS).map(|_| {
                            let expression =
                                format!("{name} {}", Sampler::sample(exports, rng, first));
                            Subject { name: name.clone(), expression, of: rest.clone(), trials }
                        }))
                    }
                    _ => subjects.push(Subject {
                        name: name.clone(),
                        expression: name.clone(),
                        of,
                        trials,
                    }),
                }
            }
        }
        subjects
    }
}

/// Each trial's subject, number and result. Adds a fault for each subject that has no such result.
fn our_results<'a>(
    scratch: &Scratch,
    suite: &'a Suite,
    rng: &mut Rng,
    faults: &mut BTreeMap<&'a String, String>,
) -> Vec<(usize, u64, String)> {
    let module = Module::load(&scratch.path("Suite.hs"), &scratch.read("Suite.hs"))
        .unwrap_or_else(|e| panic!("{e}"));
    let mut results = Vec::new();
    for (at, subject) in suite.subjects.iter().enumerate() {
        let trials = suite.trials(subject, rng);
        let program = match module.expression(&format!("subject{at}")) {
            Ok(program) => program,
            Err(error) => {
                faults.insert(
                    &subject.name,
                    format!("{} :: {}\n  {error}", subject.name, subject.of),
                );
                continue;
            }
        };
        let equation = &program.equations[0];
        let haskell::Type::Function(_, view) = program.types[equation.of as usize] else {
            panic!()
        };
        let mut diverging = 0;
        for trial in trials {
            let Term(mut nodes) = equation.left.clone();
            nodes[0].1 += 1;
            nodes.push((Head::Literal(trial as i64), 0));
            let limits = Limits { fuel: 20_000, depth: 16, size: 60 };
            let parts = parts(&evaluate(&program, &Term(nodes), view, limits));
            diverging += usize::from(parts.contains("diverges"));
            if diverging <= DIVERGING || !parts.contains("diverges") {
                results.push((at, trial, parts));
            }
        }
    }
    results
}

/// A view's constructors and numbers in prefix order, with `_` for each part that was not seen.
fn parts(view: &str) -> String {
    let plain =
        view.replace(['(', ')'], " ").replace("V1Number", "").replace("<out of fuel>", "diverges");
    Vec::from_iter(plain.replace('…', "_").replace("<stuck>", "_").split_whitespace()).join(" ")
}

/// Starts GHC, which reads the modules while the trials are being made.
fn start_ghc(scratch: &Scratch) -> Child {
    // GHC catches the gentler signals, and a loop that allocates nothing never sees them.
    let mut ghc = Command::new("timeout");
    ghc.args(["--signal=KILL", "600", "ghc", "-v0", "-w", "-ignore-dot-ghci", "Index", "Replay"]);
    ghc.args(["-e", "Replay.replay open subjects", "+RTS", "-A64m"]).current_dir(scratch.path("."));
    let [answers, errors] = ["answers", "errors"].map(|f| File::create(scratch.path(f)).unwrap());
    ghc.stdin(Stdio::piped()).stdout(answers).stderr(errors).spawn().unwrap()
}

fn answers(scratch: &Scratch, mut ghc: Child, trials: &[(usize, u64, String)]) -> Vec<String> {
    let lines = trials.iter().map(|(subject, trial, parts)| format!("{subject} {trial} {parts}\n"));
    let sent = ghc.stdin.take().unwrap().write_all(lines.collect::<String>().as_bytes());
    let status = ghc.wait().unwrap();
    let [answers, errors] =
        ["answers", "errors"].map(|f| String::from_utf8(scratch.read(f)).unwrap());
    assert!(sent.is_ok() && status.success(), "{status}: {errors}");
    assert_eq!(answers.lines().count(), trials.len());
    answers.lines().map(Into::into).collect()
}
