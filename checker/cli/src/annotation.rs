//! `--format github`: records and errors as the workflow commands of GitHub Actions.

use std::sync::atomic::{AtomicBool, Ordering};

use critpair_certs::notation::printable;

use crate::record::Record;

static IS_WANTED: AtomicBool = AtomicBool::new(false);

pub fn want() {
    IS_WANTED.store(true, Ordering::Relaxed);
}

pub fn is_wanted() -> bool {
    IS_WANTED.load(Ordering::Relaxed)
}

/// The runner reads a command at `::` at the start of a line, and at `##[` anywhere.
fn data(text: &str) -> String {
    let lines =
        text.split('\n').map(|line| printable(line).replace('%', "%25").replace("##[", "## ["));
    Vec::from_iter(lines).join("%0A")
}

fn command(level: &str, properties: &[(&str, String)], message: &str) -> String {
    let property = |(key, value): &(&str, String)| {
        format!("{key}={}", data(value).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties = Vec::from_iter(properties.iter().filter(|p| !p.1.is_empty()).map(property));
    format!("{}::{}", format!("::{level} {}", properties.join(",")).trim_end(), data(message))
}

/// An annotation for what counts toward the exit status, and else a line for the log.
pub fn of_record(record: &Record) -> String {
    let (claim, name) =
        (record.claim.unwrap_or("certificate"), record.name.as_deref().unwrap_or(""));
    let is_aside = record.statement.is_some() || record.summary.is_some() && claim != "preserves";
    let level = match record.verdict {
        "refuted" | "failed" | "too-strict" if !is_aside => "error",
        "unknown" if !is_aside => "warning",
        verdict => return data(&format!("{verdict}: {claim} ({name}) in {}", record.file)),
    };
    let witness = record.witness.iter().flatten().filter(|(_, text)| !text.is_empty());
    let mut lines = vec![format!("{claim} ({name}): {}", record.verdict)];
    lines
        .extend(witness.map(|(role, text)| format!("{role}: {text}")).chain(record.reason.clone()));
    lines.extend(record.suggestions.iter().map(|rule| format!("try: {rule}")));
    let file = record.file.trim_start_matches("./").into();
    let place = [
        ("file", file),
        ("line", record.line.unwrap_or(1).to_string()),
        ("title", "critpair".into()),
    ];
    command(level, &place, &lines.join("\n"))
}

/// The same for a message of the form `file:line:column: error: …`, where the place may be shorter.
pub fn of_complaint(text: &str) -> String {
    let kinds = [(": error: ", "error"), (": warning: ", "warning"), (": rejected: ", "error")];
    let found = kinds.into_iter().filter_map(|(mark, level)| Some((text.split_once(mark)?, level)));
    let Some(((place, message), level)) = found.min_by_key(|((place, _), _)| place.len()) else {
        return command("error", &[], text);
    };
    let (file, line, column) = match Vec::from_iter(place.rsplitn(3, ':'))[..] {
        [column, line, file] if [line, column].iter().all(|n| n.parse::<u64>().is_ok()) => {
            (file, line, column)
        }
        _ => (if place == "critpair" { "" } else { place }, "", ""),
    };
    let place = [
        ("file", file.trim_start_matches("./")),
        ("line", line),
        ("col", column),
        ("title", "critpair"),
    ];
    command(level, &place.map(|(key, value)| (key, value.into())), message)
}
