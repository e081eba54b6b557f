//! A fork and its join as a square: one step down, one across, then both sides down until they meet.

use critpair_certs::{Step, Term, Valley};
use unicode_width::UnicodeWidthStr;

use super::figure::{self, Bottom, Piece};
use super::indent;
use super::printer::{Printer, is_refinement, pad};

/// A wider or higher square is written as two runs instead.
const MAX_WIDTH: usize = 96;
const MAX_STEPS: usize = 12;

/// The square from `source`, which stays open at the bottom if there is no `valley`.
pub fn square(
    printer: Printer,
    source: &Term,
    [down, across]: [&Step; 2],
    valley: Option<&Valley>,
) -> String {
    let rest = valley.map_or([&[][..]; 2], |valley| [&valley.left, &valley.right]);
    let [left, right] = [0, 1].map(|side| [&[[down, across][side].clone()], rest[side]].concat());
    let bottom = if valley.is_some() { Bottom::Joined } else { Bottom::Open };
    let runs = || [&left, &right].map(|steps| figure::run(printer, source, steps));
    if let Some(line) = printer.draw(|| Piece::Fork(runs(), bottom)) {
        return line;
    }
    let small = left.len().max(right.len()) <= MAX_STEPS;
    let drawn = small.then(|| columns(printer, source, &left, &right, valley.is_some()));
    drawn.flatten().unwrap_or_else(|| two_runs(printer, source, [&left, &right]))
}

pub fn two_runs(printer: Printer, source: &Term, runs: [&[Step]; 2]) -> String {
    let fork = || Piece::Fork(runs.map(|steps| figure::run(printer, source, steps)), Bottom::Open);
    if let Some(line) = printer.draw(fork) {
        return line;
    }
    let [left, right] = runs.map(|steps| indent(&printer.run(source, steps)));
    format!("one way:\n{left}\nthe other way:\n{right}")
}

fn columns(
    printer: Printer,
    source: &Term,
    left: &[Step],
    right: &[Step],
    joined: bool,
) -> Option<String> {
    let (top, right) = right.split_first()?;
    // The last refinement step of a join is the bottom of the square.
    let (bottom, left) = match left.split_last() {
        Some((last, before)) if is_refinement(last) => (Some(last), before),
        _ => (None, left),
    };
    let steps = left.len().max(right.len());
    let mut left = column(printer, source, left, steps);
    let right = column(printer, &top.result, right, steps);
    let arrow = |step: &Step| match printer.label(step) {
        label if is_refinement(step) => format!("═{label}═⇒"),
        label => format!("─{label}─→"),
    };
    let mut middle = vec![String::new(); left.len()];
    *middle.last_mut()? = bottom.map_or(if joined { "=" } else { "?" }.into(), arrow);
    middle[0] = arrow(top);
    let widest = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
    let (first, second) = (widest(&left), widest(&middle));
    for (line, (between, beside)) in left.iter_mut().zip(middle.iter().zip(&right)) {
        let centred = pad(&(pad("", (second - between.width()) / 2) + between), second);
        *line = format!("{}  {centred}  {beside}", pad(line, first)).trim_end().into();
    }
    (widest(&left) <= MAX_WIDTH).then(|| left.join("\n"))
}

/// The lines of one side, stretched to the height of `steps` steps.
fn column(printer: Printer, start: &Term, own: &[Step], steps: usize) -> Vec<String> {
    let mut lines = vec![printer.term(start)];
    for step in own {
        let arrow = if is_refinement(step) { '⇓' } else { '↓' };
        lines.extend([format!("  {arrow} {}", printer.label(step)), printer.term(&step.result)]);
    }
    if own.len() < steps {
        let end = lines[lines.len() - 1].clone();
        lines.resize(2 * steps, "  ‖".into());
        lines.push(end);
    }
    lines
}
