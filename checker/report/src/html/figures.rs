//! A run as a table, and a fork as SVG, with each redex marked.

use critpair_proofs::text::{Bottom, Run};

use super::escape;
use crate::drawing::{self, Anchor, Drawing, Line, Stroke, Text};

/// The pixels of one character and one line. The style sheet has the font to match.
const CHARACTER: f64 = 8.4;
const LINE: f64 = 20.0;
/// On a narrow screen a diagram shrinks to this share of its size, and then scrolls.
const LEAST_SCALE: f64 = 0.6;

pub const MARKERS: &str = r#"<svg id="markers" aria-hidden="true"><defs><marker id="tip" viewBox="0 0 10 10" refX="7" refY="5" markerWidth="11" markerHeight="11" markerUnits="userSpaceOnUse" orient="auto"><path d="M1 1L9 5L1 9Z"/></marker></defs></svg>"#;

pub fn run(run: &Run) -> String {
    let rows = drawing::rows(run).map(|(arrow, pieces)| {
        let term = pieces.into_iter().map(|(text, redex)| match redex {
            0 => escape(&text),
            _ => format!("<mark>{}</mark>", escape(&text)),
        });
        let arrow = escape(&arrow.unwrap_or_default());
        format!("<tr><th>{arrow}</th><td>{}</td></tr>\n", String::from_iter(term))
    });
    format!("<table class=\"run\">\n{}</table>\n", String::from_iter(rows))
}

pub fn fork(runs: &[Run; 2], bottom: Bottom) -> String {
    let [left, right] = runs.each_ref().map(drawing::steps);
    let Some(Drawing { width, height, texts, lines }) = Drawing::of(runs, bottom) else {
        let [one, other] = runs.each_ref().map(run);
        return format!(
            "<pre>one way, {left}:</pre>\n{one}<pre>the other way, {right}:</pre>\n{other}"
        );
    };
    let (width, height) = ((width * CHARACTER).ceil(), (height * LINE).ceil());
    format!(
        "<figure><svg viewBox=\"0 0 {width} {height}\" width=\"{width}\" style=\"--least:{:.0}px\" \
         role=\"group\" aria-label=\"A peak, with {left} on the left and {right} on the right\">\n{}{}</svg></figure>\n",
        width * LEAST_SCALE,
        String::from_iter(lines.iter().map(line)),
        String::from_iter(texts.iter().map(text)),
    )
}

/// A double line is a wide one, with the page's colour along its middle.
fn line(Line { ends: [from, to], stroke }: &Line) -> String {
    let path = format!(
        "M{:.1} {:.1}L{:.1} {:.1}",
        from.0 * CHARACTER,
        from.1 * LINE,
        to.0 * CHARACTER,
        to.1 * LINE
    );
    let classes = match stroke {
        Stroke::Step => &["tipped"][..],
        Stroke::Refinement => &["wide", "core tipped"],
        Stroke::Equality => &["wide", "core"],
    };
    classes.iter().map(|class| format!("<path class=\"{class}\" d=\"{path}\"/>\n")).collect()
}

fn text(Text { at, anchor, pieces, is_note }: &Text) -> String {
    let (x, y) = (at.0 * CHARACTER, at.1 * LINE);
    let content = escape(&String::from_iter(pieces.iter().map(|piece| &piece.0[..])));
    if *is_note {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        return format!(
            "<text class=\"note\" x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{content}</text>\n"
        );
    }
    let (mut marks, mut left) = (String::new(), x);
    for (place, (_, redex)) in pieces.iter().enumerate() {
        let width = drawing::width(&pieces[place..=place]) * CHARACTER;
        // The left run's redex is shaded and the right run's underlined, so that both show in a peak.
        for (bit, class, top, height) in [(1, "left", y - 9.0, 17.0), (2, "right", y + 7.0, 2.5)] {
            if redex & bit != 0 {
                marks += &format!(
                    "<rect class=\"{class}\" x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height}\"/>"
                );
            }
        }
        left += width;
    }
    // The length keeps the marks in their places in any font.
    format!(
        "{marks}<text x=\"{x:.1}\" y=\"{y:.1}\" textLength=\"{:.1}\">{content}</text>\n",
        left - x
    )
}
