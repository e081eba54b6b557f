//! Where the terms and arrows of a fork go: the peak on top, a side down each flank, the valley below.
//!
//! Across, the unit is one character of a fixed-width font. Down, it is one line.

use std::ops::Range;

use critpair_proofs::text::{Arrow, Bottom, Run, count};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How to read a drawing. Each format adds how it marks a redex.
pub const LEGEND: &str = "A diagram runs from its peak down, and counts each side's steps from there. \
                          A double arrow is a refinement, and a double line joins equal terms.";

/// A longer term is broken into lines.
const COLUMNS: usize = 40;
/// A longer label is cut.
const LABEL: usize = 24;
/// The lines that an arrow takes, and the characters between the flanks.
const DROP: f64 = 2.0;
const GAP: f64 = 6.0;
/// A fork that needs more lines is not drawn. It would not fit on a page.
const MOST_LINES: f64 = 48.0;

/// Which of the two runs contract a piece of a term next, as bits.
pub type Redex = u8;
pub type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text. `at` is at half its height.
pub struct Text {
    pub at: Point,
    pub anchor: Anchor,
    pub pieces: Vec<(String, Redex)>,
    /// Whether it is a label or a count, and not a term.
    pub is_note: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    Step,
    Refinement,
    Equality,
}

pub struct Line {
    pub ends: [Point; 2],
    pub stroke: Stroke,
}

#[derive(Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub texts: Vec<Text>,
    pub lines: Vec<Line>,
}

type Lines = Vec<Vec<(String, Redex)>>;

/// For a run that is not drawn: each term in pieces, after the arrow and label that lead to it.
pub fn rows(run: &Run) -> impl Iterator<Item = (Option<String>, Vec<(String, Redex)>)> {
    run.terms.iter().enumerate().map(|(place, term)| {
        let before = place.checked_sub(1).map(|before| &run.arrows[before]);
        let arrow =
            before.map(|a| format!("{} {}", if a.is_refinement { '⇒' } else { '→' }, a.label));
        let redex = run.arrows.get(place).and_then(|arrow| arrow.redex.as_ref());
        (arrow, wrapped(term, [redex, None], usize::MAX).concat())
    })
}

/// `text` in pieces, each inside the same ones of the `redexes`. Its lines have at most so many
/// `columns`, and end at a space where that is possible.
fn wrapped(text: &str, redexes: [Option<&Range<usize>>; 2], columns: usize) -> Lines {
    let (mut lines, mut line, mut used, mut start) = (Vec::new(), Vec::new(), 0, 0);
    for word in text.split_inclusive(' ') {
        let mut is_due = used > 0 && word.trim_end().width() > columns - used.min(columns);
        for (offset, c) in word.char_indices() {
            let width = c.width().unwrap_or(0);
            if std::mem::take(&mut is_due) || c != ' ' && used + width > columns {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            let inside = |side: usize| redexes[side].is_some_and(|r| r.contains(&(start + offset)));
            let redex = u8::from(inside(0)) | u8::from(inside(1)) << 1;
            match line.last_mut() {
                Some((piece, last)) if *last == redex => String::push(piece, c),
                _ => line.push((c.into(), redex)),
            }
            used += width;
        }
        start += word.len();
    }
    lines.push(line);
    lines
}

pub fn width(pieces: &[(String, Redex)]) -> f64 {
    pieces.iter().map(|piece| piece.0.width()).sum::<usize>() as f64
}

/// `2 steps`, or `2 steps, 1 refinement`.
pub fn steps(run: &Run) -> String {
    let refinements = run.arrows.iter().filter(|arrow| arrow.is_refinement).count();
    let steps = count(run.arrows.len() - refinements, "step");
    if refinements == 0 { steps } else { format!("{steps}, {}", count(refinements, "refinement")) }
}

fn label(arrow: &Arrow) -> String {
    let mut label: String = arrow.label.chars().take(LABEL).collect();
    label.extend((label.len() < arrow.label.len()).then_some('…'));
    label
}

impl Drawing {
    /// `None` if it would be too high.
    pub fn of(runs: &[Run; 2], bottom: Bottom) -> Option<Self> {
        let redex = |side: usize, place: usize| runs[side].arrows.get(place)?.redex.as_ref();
        let peak = wrapped(runs[0].terms.first()?, [redex(0, 0), redex(1, 0)], 2 * COLUMNS);
        let is_met = bottom == Bottom::Joined && runs[0].terms.last() == runs[1].terms.last();
        // A side of one step shows its result too, so that each flank has a term.
        let flanks = [0, 1].map(|side| {
            let end = runs[side].terms.len() - usize::from(is_met && runs[side].arrows.len() > 1);
            let term = |place: usize| {
                let redexes = [0, 1].map(|own| redex(side, place).filter(|_| own == side));
                wrapped(&runs[side].terms[place], redexes, COLUMNS)
            };
            (1..end).map(term).collect::<Vec<Lines>>()
        });
        let valley = wrapped(runs[0].terms.last()?, [None; 2], 2 * COLUMNS);
        let widest = |lines: &mut dyn Iterator<Item = &Vec<(String, Redex)>>| {
            lines.map(|l| width(l)).fold(0.0, f64::max)
        };
        let terms = widest(&mut flanks.iter().flatten().flatten());
        let labels =
            runs.iter().flat_map(|run| &run.arrows).map(|arrow| label(arrow).width() + 2).max();
        let counts = runs.iter().map(|run| steps(run).width()).max().unwrap_or(0) as f64;
        let inner = (terms.max(counts).max(10.0) + GAP) / 2.0;
        let outer = (terms.max(counts) / 2.0).max(labels.unwrap_or(0) as f64);
        let half = (inner + outer)
            .max(widest(&mut peak.iter().chain(valley.iter().filter(|_| is_met))) / 2.0)
            + 1.0;
        let mut this = Self { width: 2.0 * half, ..Self::default() };
        let top = this.term(peak, (half, 0.0));
        let ends = [0, 1].map(|side| {
            let (x, mut from) = (half + [-inner, inner][side], (half + [-1.5, 1.5][side], top));
            for (lines, arrow) in flanks[side].iter().zip(&runs[side].arrows) {
                this.arrow([from, (x, from.1 + DROP)], Some(arrow), side);
                from = (x, this.term(lines.clone(), (x, from.1 + DROP)));
            }
            (x, from)
        });
        this.height = ends[0].1.1.max(ends[1].1.1);
        let floor = this.height + DROP;
        for (side, (_, from)) in ends.into_iter().enumerate().filter(|_| is_met) {
            let arrow = runs[side].arrows.get(flanks[side].len());
            this.arrow([from, (half + [-1.5, 1.5][side], floor)], arrow, side);
        }
        if is_met {
            this.height = this.term(valley, (half, floor));
        } else if bottom == Bottom::Joined {
            this.note(
                "the last terms are equal up to the laws".into(),
                (half, this.height + 0.8),
                Anchor::Middle,
            );
            (this.width, this.height) = (this.width.max(half + 20.0), this.height + 1.2);
        }
        for (run, (x, _)) in runs.iter().zip(ends) {
            this.note(steps(run), (x, this.height + 0.8), Anchor::Middle);
        }
        this.height += 1.5;
        (this.height <= MOST_LINES).then_some(this)
    }

    /// Puts a term below `top`, and returns how far down it reaches.
    fn term(&mut self, lines: Lines, (x, top): Point) -> f64 {
        let (left, mut y) =
            (x - lines.iter().map(|line| width(line)).fold(0.0, f64::max) / 2.0, top);
        for pieces in lines {
            self.texts.push(Text {
                at: (left, y + 0.5),
                anchor: Anchor::Start,
                pieces,
                is_note: false,
            });
            y += 1.0;
        }
        y
    }

    fn note(&mut self, text: String, at: Point, anchor: Anchor) {
        self.texts.push(Text { at, anchor, pieces: vec![(text, 0)], is_note: true });
    }

    /// Its label goes on the outside.
    fn arrow(&mut self, [from, to]: [Point; 2], arrow: Option<&Arrow>, side: usize) {
        let stroke = match arrow {
            Some(Arrow { is_refinement: true, .. }) => Stroke::Refinement,
            Some(_) => Stroke::Step,
            None => Stroke::Equality,
        };
        self.lines.push(Line { ends: [(from.0, from.1 + 0.15), (to.0, to.1 - 0.15)], stroke });
        let slope = ((to.0 - from.0) / (to.1 - from.1)).abs();
        let away = [-1.0, 1.0][side] * (1.0 + slope / 2.0);
        let at = ((from.0 + to.0) / 2.0 + away, (from.1 + to.1) / 2.0);
        arrow
            .into_iter()
            .for_each(|arrow| self.note(label(arrow), at, [Anchor::End, Anchor::Start][side]));
    }
}
