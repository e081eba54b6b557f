//! The report as a LaTeX document, whose rules and diagrams can be copied into a paper.

mod escape;

use critpair_proofs::text::{Bottom, Piece, Run};

use crate::drawing::{self, Anchor, Drawing, LEGEND, Line, Redex, Stroke, Text};
use crate::{Entry, summary, trust, verdicts};
use escape::{breakable, typed};

/// How each document starts.
pub const LATEX_START: &str = "% Written by critpair report.";
const PREAMBLE: &str = include_str!("preamble.tex");
/// Deeper indentation would leave no room for the text.
const MOST_SPACES: usize = 24;
/// TeX holds a whole paragraph in memory, so a longer line becomes several.
const LINE_CHARACTERS: usize = 2_000;

/// The document for these claims. It needs TikZ, and runs in pdfLaTeX.
pub fn latex(entries: &[Entry]) -> String {
    let trusted = trust::statements(entries).into_iter().map(|line| format!("{line}\n\n"));
    format!(
        "{LATEX_START}\n{PREAMBLE}\n\\begin{{document}}\n\\section*{{Verification report}}\n{}.\n\n\
         {LEGEND} The next redex is \\critpairredex{{red}}.\n\n{}\
         \\section*{{What is trusted}}\n{}Made by {}.\n\\end{{document}}\n",
        summary(&verdicts(entries)),
        String::from_iter(entries.iter().map(claim)),
        String::from_iter(trusted),
        trust::versions(),
    )
}

fn claim(entry: &Entry) -> String {
    let name: String = entry.name.chars().take(60).collect();
    let mut text = format!("\\subsection*{{\\texttt{{{}}}: {}}}\n", typed(&name), entry.verdict());
    text += &words(&format!("{}, in {}", entry.claim, entry.file));
    for (title, paragraphs) in entry.sections() {
        text += &format!("\n\\subsubsection*{{{title}}}\n");
        let paragraphs =
            paragraphs.iter().map(|pieces| String::from_iter(pieces.iter().map(piece)));
        text += &Vec::from_iter(paragraphs).join("\\medskip\n");
    }
    let facts = entry.facts.iter().map(|(title, value)| words(&format!("{title}: {value}")));
    format!("{text}\\medskip\n{}\n", String::from_iter(facts))
}

fn piece(piece: &Piece) -> String {
    match piece {
        Piece::Words(text) => words(text),
        Piece::Run(steps) => run(steps),
        Piece::Fork(runs, bottom) => fork(runs, *bottom),
    }
}

fn words(text: &str) -> String {
    let indented = |text: &str| {
        let rest = text.trim_start_matches(' ');
        line(text.len() - rest.len(), &[(rest.into(), 0)])
    };
    text.lines().map(indented).collect()
}

fn line(spaces: usize, pieces: &[(String, Redex)]) -> String {
    let characters = pieces.iter().flat_map(|(text, redex)| text.chars().map(move |c| (c, *redex)));
    let paragraph = |part: &[(char, Redex)]| {
        let runs = part.chunk_by(|a, b| a.1 == b.1);
        let runs = runs
            .map(|run| marked(breakable(&String::from_iter(run.iter().map(|c| c.0))), run[0].1));
        format!("\\critpairline{{{}}}{{{}}}\n", spaces.min(MOST_SPACES), String::from_iter(runs))
    };
    Vec::from_iter(characters).chunks(LINE_CHARACTERS).map(paragraph).collect()
}

fn marked(text: String, redex: Redex) -> String {
    if redex == 0 { text } else { format!("\\critpairredex{{{text}}}") }
}

fn run(run: &Run) -> String {
    let rows = drawing::rows(run).map(|(arrow, pieces)| {
        line(2, &[Vec::from_iter(arrow.map(|arrow| (arrow + "  ", 0))), pieces].concat())
    });
    rows.collect()
}

fn fork(runs: &[Run; 2], bottom: Bottom) -> String {
    let Some(Drawing { texts, lines, .. }) = Drawing::of(runs, bottom) else {
        let side = |(way, steps): (&str, &Run)| {
            words(&format!("{way}, {}:", drawing::steps(steps))) + &run(steps)
        };
        return ["one way", "the other way"].into_iter().zip(runs).map(side).collect();
    };
    let lines = lines.iter().map(|Line { ends: [from, to], stroke }| {
        let style = match stroke {
            Stroke::Step => "reduction",
            Stroke::Refinement => "refinement",
            Stroke::Equality => "equality",
        };
        format!("  \\draw[{style}] ({:.2},{:.2}) -- ({:.2},{:.2});\n", from.0, from.1, to.0, to.1)
    });
    let nodes = texts.iter().map(|Text { at, anchor, pieces, is_note }| {
        let anchor = match anchor {
            Anchor::Start => "mid west",
            Anchor::Middle => "mid",
            Anchor::End => "mid east",
        };
        let content =
            String::from_iter(pieces.iter().map(|(text, redex)| marked(typed(text), *redex)));
        let note = if *is_note { ", note" } else { "" };
        format!("  \\node[anchor={anchor}{note}] at ({:.2},{:.2}) {{{content}}};\n", at.0, at.1)
    });
    format!(
        "\\begin{{critpairfork}}\n{}\\end{{critpairfork}}\n",
        String::from_iter(lines.chain(nodes))
    )
}
