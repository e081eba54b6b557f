//! `critpair strict --compare`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use critpair_builtin::Builtin;
use critpair_ghc::Ghc;
use critpair_oracle::{Export, Failure, Oracle};
use critpair_repair::relate;
use critpair_strictness::{Comparison, Oracles, Version, compare};

use super::record::{self, Claim, Compared, Details};
use super::workspace::{Workspace, expression};
use super::{Archive, Strict, is_module, text};
use crate::console::{self, Status};
use crate::record::Record;

/// The rule verifier gets this share of a function's time.
const PROVING_SHARE: u32 = 30;

/// One module for both versions, or the old and the new one.
type Sides = Vec<(Workspace, Option<Ghc>)>;

pub fn run(
    arguments: &Strict,
    versions: [&String; 2],
    files: &[&str],
    functions: &[&str],
    archive: &mut Archive,
) -> Result<Status, Status> {
    let open = |file: Option<&str>| Workspace::open(file.map(Path::new), arguments);
    let (mut sides, pairs): (Sides, Vec<(Export, String)>);
    match (versions.map(|version| is_module(version)), files, functions) {
        ([false, false], [] | [_], []) => {
            sides = vec![open(files.first().copied())?];
            let (workspace, ghc) = &mut sides[0];
            let new = workspace.subjects(ghc.as_mut(), &[versions[1]])?.remove(0);
            pairs = vec![(new, expression(versions[0]))];
        }
        ([true, true], [], _) => {
            sides = vec![open(Some(versions[0]))?, open(Some(versions[1]))?];
            pairs = shared(&mut sides, functions)?;
        }
        _ => {
            return Err(console::fail(
                "critpair: error: --compare takes two functions or two modules\n  \
                 hint: `strict Module.hs --compare old new`, or \
                 `strict --compare Old.hs New.hs [FUNCTION…]`",
            ));
        }
    }
    let each = pairs.iter().map(|(new, old)| pair(arguments, &mut sides, old, new, archive));
    Ok(each.max().unwrap_or(Status::Fine))
}

/// The functions that are named or that both modules export.
fn shared(sides: &mut Sides, named: &[&str]) -> Result<Vec<(Export, String)>, Status> {
    let all = sides.iter_mut().map(|(workspace, ghc)| workspace.subjects(ghc.as_mut(), named));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let has = |side: usize, one: &Export| all[side].iter().any(|e| e.expression == one.expression);
    for (side, (workspace, _)) in sides.iter().enumerate() {
        for lone in all[side].iter().filter(|export| !has(1 - side, export)) {
            let (place, name) = (workspace.place(lone.line), super::printable(&lone.expression));
            console::complain(format_args!("{place}: warning: only this version exports `{name}`"));
        }
    }
    let both = all[1].iter().filter(|export| has(0, export));
    let both: Vec<_> = both.map(|export| (export.clone(), export.expression.clone())).collect();
    match both.is_empty() {
        true => Err(console::fail("critpair: error: the modules export no function in common")),
        false => Ok(both),
    }
}

fn pair(
    arguments: &Strict,
    sides: &mut Sides,
    old: &str,
    new: &Export,
    archive: &mut Archive,
) -> Status {
    let (start, expressions) = (Instant::now(), [old, &new.expression]);
    let outcome = test(arguments, sides, expressions);
    let (before, after) = (&sides[0].0, &sides[sides.len() - 1].0);
    let comparison = match outcome {
        Ok(comparison) => comparison,
        Err(Failure::Unable(why)) => Comparison { doubt: Some(why), ..Comparison::default() },
        Err(Failure::Invalid(why)) => return after.refuse(new, &why),
    };
    let versions = [(before, old), (after, &new.expression)].map(|(workspace, expression)| {
        let (path, source) = (workspace.path.as_deref()?, workspace.saved.as_deref()?);
        workspace.module.as_ref().map(|_| critpair_repair::Version { path, source, expression })
    });
    let mut claims = Vec::new();
    if let [Some(old), Some(new)] = versions {
        let time = (arguments.deadline() - Instant::now()) / PROVING_SHARE;
        claims = record::claims(after, &relate(old, new, Instant::now() + time), archive);
    }
    let record = of_comparison(after, expressions, comparison, claims, start.elapsed());
    match arguments.output.is_records() {
        true => Record { line: new.line, ..record.1 }.print(),
        false => console::say(text::function(&after.place(new.line), &record.1)),
    }
    record.0
}

fn test(
    arguments: &Strict,
    sides: &mut Sides,
    expressions: [&str; 2],
) -> Result<Comparison, Failure> {
    let (deadline, mut sources, mut builtins) = (arguments.deadline(), Vec::new(), Vec::new());
    let mut oracles: Vec<&mut dyn Oracle> = Vec::new();
    for (workspace, ghc) in sides {
        sources.push(&workspace.source);
        match ghc {
            Some(ghc) => {
                ghc.set_deadline(deadline);
                oracles.push(ghc);
            }
            None => builtins.extend(workspace.module.as_ref().map(Builtin::new)),
        }
    }
    oracles.extend(builtins.iter_mut().map(|builtin| builtin as &mut dyn Oracle));
    let oracles = match &mut oracles[..] {
        [old, new] => Oracles::Two([&mut **old, &mut **new]),
        all => Oracles::One(&mut *all[0]),
    };
    let version =
        |at: usize| Version { source: sources[at % sources.len()], expression: expressions[at] };
    compare(oracles, [version(0), version(1)], arguments.options(deadline))
}

/// The verdict rests on the tests, and on the refutations that the kernel accepted.
fn of_comparison(
    workspace: &Workspace,
    [old, new]: [&str; 2],
    comparison: Comparison,
    claims: Vec<Claim>,
    time: Duration,
) -> (Status, Record) {
    let Comparison { instance, different, lazier, stricter, inputs, doubt } = comparison;
    let kinds = [("different", different), ("stricter", stricter), ("lazier", lazier)];
    let is = |at: usize, verdict| claims.get(at).is_some_and(|claim| claim.verdict == verdict);
    let found = [0, 1, 2].map(|at| !kinds[at].1.is_empty() || is(at, "refuted"));
    let is_decided = |at: usize| is(at, if found[at] { "refuted" } else { "proved" });
    let is_certified = if found[0] { is_decided(0) } else { (0..3).all(is_decided) };
    let (verdict, status) = match found {
        [true, ..] => ("different", Status::Negative),
        [_, true, true] => ("incomparable", Status::Negative),
        [_, true, _] => ("stricter", Status::Negative),
        _ if doubt.is_some() && !is_certified => ("unknown", Status::Unknown),
        [.., true] => ("lazier", Status::Fine),
        _ => ("same", Status::Fine),
    };
    let differences = kinds.into_iter().flat_map(|(kind, all)| {
        all.into_iter().map(move |one| {
            let values = [kind.into(), one.input, one.old, one.new];
            ["kind", "input", "old", "new"].into_iter().zip(values).collect::<BTreeMap<_, _>>()
        })
    });
    let differences: Vec<_> = differences.collect();
    let record = Record {
        claim: Some("comparison"),
        name: Some(if old == new { new.into() } else { format!("{new} against {old}") }),
        witness: differences.first().cloned(),
        reason: doubt,
        strictness: Some(Details {
            instance,
            inputs,
            evidence: record::evidence(is_certified),
            test: None,
            comparison: Some(Compared { old: old.into(), new: new.into(), differences, claims }),
        }),
        ..Record::new(workspace.file(), verdict, time)
    };
    (status, record)
}
