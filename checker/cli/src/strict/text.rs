//! What `strict` prints for people.

use std::collections::BTreeMap;

use critpair_certs::notation::printable;
use critpair_proofs::text::{count, indent};

use super::record::{Claim, Compared, Details, Found, Place, Repaired, Test};
use crate::record::Record;

/// How many such findings are printed, if there is no other. `--json` has them all.
const NON_SEQUENTIAL: usize = 1;
const SITES: usize = 3;

/// The report on one function, or on one pair.
pub fn function(place: &str, record: &Record) -> String {
    let Some(details) = &record.strictness else { return String::new() };
    let name = record.name.as_deref().unwrap_or_default();
    let (label, mut lines) = match (&details.test, &details.comparison) {
        (Some(test), _) => (if test.costly { ", costly" } else { "" }, tested(name, details, test)),
        (_, Some(compared)) => ("", comparison(details, compared)),
        _ => ("", Vec::new()),
    };
    if let Some(reason) = record.reason.as_ref().filter(|_| label.is_empty()) {
        let lead = if record.verdict == "unknown" { "Reason" } else { "The test is incomplete" };
        lines.push(format!("{lead}: {reason}."));
    }
    // A diff keeps its tabs.
    let safe = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    let body: Vec<_> = lines.iter().flat_map(|text| text.lines()).map(safe).collect();
    let evidence = if record.verdict == "unknown" {
        String::new()
    } else {
        format!(" ({})", details.evidence)
    };
    format!(
        "{place}: {}: {}{label}{evidence}\n{}\n",
        printable(name),
        record.verdict,
        indent(&body.join("\n"))
    )
}

fn tested(name: &str, details: &Details, test: &Test) -> Vec<String> {
    if details.instance.is_empty() {
        return Vec::new();
    }
    let mut summary =
        format!("{}, at the type {}", count(details.inputs, "partial input"), details.instance);
    for (number, what) in
        [(test.exhausted, "used up their fuel"), (test.allowed, "allowed by a comment")]
    {
        if number > 0 {
            summary += &format!("; {number} {what}");
        }
    }
    let mut lines = vec![summary + "."];
    lines.extend(test.abstractions.iter().map(|sentence| format!("{sentence}.")));
    let sequential = test.findings.iter().filter(|found| found.verdict == "too-strict").count();
    let shown = if sequential > 0 { sequential } else { NON_SEQUENTIAL };
    let is_plain = !name.contains(' ') || (name.starts_with('(') && name.ends_with(')'));
    let name = if is_plain { name.into() } else { format!("({name})") };
    for (index, found) in test.findings.iter().take(shown).enumerate() {
        let earlier = test.findings[..index].iter().map(|found| found.repair.as_ref());
        let is_same = |other: Option<&Repaired>| {
            other.zip(found.repair.as_ref()).is_some_and(|(a, b)| a.diff == b.diff)
        };
        lines.push(format!("{}. {}", index + 1, heading(found)));
        lines
            .push(indent(&finding(&name, found, earlier.into_iter().position(is_same)).join("\n")));
    }
    if test.findings.len() > shown {
        let more = count(test.findings.len() - shown, "more finding");
        lines.push(format!("--json has {more} whose proposals are not sequential."));
    }
    lines
}

fn heading(found: &Found) -> String {
    match (found.verdict, found.reason) {
        ("non-sequential", _) => {
            "No Haskell function meets this proposal without being stricter for another input."
                .into()
        }
        (_, Some(reason)) => format!("Too strict ({}), but costly: {reason}.", found.evidence),
        _ => format!("Too strict ({}).", found.evidence),
    }
}

fn finding(name: &str, found: &Found, same_repair: Option<usize>) -> Vec<String> {
    let mut lines = Vec::new();
    for example in &found.examples {
        lines.push(format!("input:    {name} {}", example["input"]));
        lines.push(format!(
            "  current:  {}\n  proposed: {}",
            example["current"], example["proposed"]
        ));
    }
    for (index, place) in found.sites.iter().rev().take(SITES).enumerate() {
        lines.push(format!("{} {}", if index == 0 { "Forced by" } else { "  for" }, site(place)));
    }
    lines.extend(found.certificates.iter().map(|path| format!("Certificate: {path}")));
    match (&found.repair, same_repair) {
        (Some(_), Some(index)) => lines.push(format!("Repair: as for {}.", index + 1)),
        (Some(repair), None) => {
            lines.push(format!(
                "Repair: {}. The first input then gives {}",
                repair.description, repair.result
            ));
            lines.push(indent(repair.diff.trim_end_matches('\n')));
            lines.extend(checks(&repair.claims));
        }
        (None, _) => (),
    }
    lines
}

fn site(Place { file, line, column, construct, text }: &Place) -> String {
    let kind = match *construct {
        "pattern" => "the pattern ",
        "bang" => "the bang pattern ",
        "condition" => "the condition ",
        "strict-field" => "a strict field of ",
        "call" => "the call of ",
        _ => "",
    };
    format!("{kind}`{text}` at {file}:{line}:{column}")
}

/// A repair has passed the tests, so an open claim is a tested one.
fn checks(claims: &[Claim]) -> Vec<String> {
    let line = |claim: &Claim| {
        let (what, wanted) = match claim.claim {
            "total" => ("Equal on total inputs", "proved"),
            "preserves" => ("Nowhere stricter", "proved"),
            _ => ("Somewhere lazier", "refuted"),
        };
        let how = if claim.verdict == wanted { "certified" } else { "tested" };
        format!("{what}: {how}{}", saved(claim))
    };
    claims.iter().map(line).collect()
}

fn saved(claim: &Claim) -> String {
    claim.certificate.as_ref().map_or(".".into(), |path| format!(": {path}"))
}

fn comparison(details: &Details, compared: &Compared) -> Vec<String> {
    if details.instance.is_empty() {
        return Vec::new();
    }
    let inputs = count(details.inputs, "input");
    let mut lines = vec![format!("{inputs}, at the type {}.", details.instance)];
    let groups = compared.differences.chunk_by(|one, other| one["kind"] == other["kind"]);
    for group in groups {
        lines.push(match group[0]["kind"].as_str() {
            "different" => "The two do not compute the same function:".into(),
            kind => format!("The new version is {kind}:"),
        });
        let example = |one: &BTreeMap<&str, String>| {
            format!("  input: {}\n    old: {}\n    new: {}", one["input"], one["old"], one["new"])
        };
        lines.extend(group.iter().map(example));
    }
    let decided = compared.claims.iter().filter(|claim| claim.verdict != "unknown");
    lines.extend(decided.map(|claim| {
        let what = match (claim.claim, claim.verdict) {
            ("total", "proved") => "Equal on total inputs",
            ("total", _) => "Different on a total input",
            ("preserves", "proved") => "Nowhere stricter",
            ("preserves", _) => "Somewhere stricter or different",
            (_, "proved") => "Nowhere lazier",
            _ => "Somewhere lazier or different",
        };
        format!("{what}: certified{}", saved(claim))
    }));
    lines
}
