//! The report as one page, which loads nothing.

mod figures;

use critpair_certs::notation::printable;
use critpair_proofs::text::Piece;

use crate::drawing::LEGEND;
use crate::{Entry, summary, tally, trust, verdicts};

/// How each page starts.
pub const HTML_START: &str = "<!DOCTYPE html>\n<!-- Written by critpair report. -->";
const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("filter.js");

/// `text` as it reads, in an element or a quoted attribute.
fn escape(text: &str) -> String {
    let lines = Vec::from_iter(text.split('\n').map(printable)).join("\n");
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(lines, |text, (c, entity)| text.replace(c, entity))
}

/// The page for these claims.
pub fn html(entries: &[Entry]) -> String {
    let numbered = || (1usize..).zip(entries);
    let choices = tally(&verdicts(entries)).into_iter().map(|(verdict, count)| {
        format!(
            "<label class=\"verdict {verdict}\"><input type=\"checkbox\" value=\"{verdict}\" checked> \
             {count} {verdict}</label>\n"
        )
    });
    let trusted =
        trust::statements(entries).into_iter().map(|line| format!("<li>{}</li>\n", escape(line)));
    format!(
        r#"{HTML_START}
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>critpair report: {summary}</title>
<style>
{STYLE}</style>
</head>
<body>
{markers}
<header>
<h1>Verification report</h1>
<p>{summary}. <a href="{anchor}trust">What is trusted</a></p>
</header>
<main>
<form id="filter" hidden>
<input type="search" aria-label="Filter by file, name, claim or method" placeholder="Filter by file, name, claim or method">
{choices}</form>
<p id="shown" role="status"></p>
<table id="summary">
<thead><tr><th>Name</th><th>Verdict</th><th>Claim</th><th>File</th><th>Method</th></tr></thead>
<tbody>
{rows}</tbody>
</table>
<p class="legend">{LEGEND} The next redex is <mark>shaded</mark>, or on a right side <u>underlined</u>.</p>
{claims}<section id="trust">
<h2>What is trusted</h2>
<ul>
{trusted}</ul>
<p>Made by {versions}.</p>
</section>
</main>
<script>
{SCRIPT}</script>
</body>
</html>
"#,
        anchor = '#',
        summary = summary(&verdicts(entries)),
        markers = figures::MARKERS,
        choices = String::from_iter(choices),
        rows = String::from_iter(numbered().map(row)),
        claims = String::from_iter(numbered().map(claim)),
        trusted = String::from_iter(trusted),
        versions = trust::versions(),
    )
}

fn badge(entry: &Entry) -> String {
    format!("<span class=\"verdict {0}\">{0}</span>", entry.verdict())
}

fn row((number, entry): (usize, &Entry)) -> String {
    let [name, claim, file] = [&entry.name, &entry.claim, &entry.file].map(|text| escape(text));
    format!(
        "<tr data-verdict=\"{}\"><td><a href=\"#claim-{number}\">{name}</a></td> <td>{}</td> \
         <td>{claim}</td> <td>{file}</td> <td>{}</td></tr>\n",
        entry.verdict(),
        badge(entry),
        entry.method(),
    )
}

fn claim((number, entry): (usize, &Entry)) -> String {
    let [name, claim, file] = [&entry.name, &entry.claim, &entry.file].map(|text| escape(text));
    let mut page = format!(
        "<article id=\"claim-{number}\">\n<h2>{name} {}</h2>\n<p class=\"about\">{claim}, in {file}</p>\n",
        badge(entry)
    );
    for (title, paragraphs) in entry.sections() {
        page += &format!("<h3>{title}</h3>\n");
        for pieces in paragraphs {
            page += &format!(
                "<div class=\"paragraph\">\n{}</div>\n",
                String::from_iter(pieces.iter().map(piece))
            );
        }
    }
    let fact =
        |(title, value): &(&str, String)| format!("<dt>{title}</dt><dd>{}</dd>\n", escape(value));
    page + &format!("<dl>\n{}</dl>\n</article>\n", String::from_iter(entry.facts.iter().map(fact)))
}

fn piece(piece: &Piece) -> String {
    match piece {
        Piece::Words(words) => format!("<pre>{}</pre>\n", escape(words)),
        Piece::Run(run) => figures::run(run),
        Piece::Fork(runs, bottom) => figures::fork(runs, *bottom),
    }
}
