//! Path orders and matrix interpretations.

use std::cmp::Reverse;

use critpair_certs::{Filter, Interpretation, Order, Precedence};

use super::printer::Printer;

/// A line that names the order, and its parameters below that.
pub fn order(printer: Printer, order: &Order) -> String {
    match order {
        Order::Lexicographic(entries) => path(printer, "Lexicographic path order", entries, false),
        Order::KnuthBendix(entries) => path(printer, "Knuth-Bendix order", entries, true),
        Order::Matrices { dimension, symbols } => {
            let title = match dimension {
                1 => "Linear interpretation in the natural numbers".into(),
                _ => {
                    format!("Matrix interpretation of dimension {dimension}, with rows between `;`")
                }
            };
            let lines = printer.list(symbols, |of| function(printer, *dimension as usize, of));
            format!("{title}:\n{lines}")
        }
    }
}

fn path(printer: Printer, title: &str, entries: &[Precedence], is_weighted: bool) -> String {
    let is_seen = |entry: &&Precedence| matches!(entry.filter, Filter::Keep(_));
    let mut seen = Vec::from_iter(entries.iter().filter(is_seen));
    seen.sort_by_key(|entry| Reverse(entry.rank));
    let levels = printer
        .some(&Vec::from_iter(seen.chunk_by(|a, b| a.rank == b.rank)), |_, level| {
            printer.some(level, |_, entry| printer.symbol(entry.symbol)).join(", ")
        });
    let mut lines = vec![format!("{title}: {}", levels.join(" > "))];
    if is_weighted {
        let weight = |_, of: &&Precedence| format!("{} = {}", printer.symbol(of.symbol), of.weight);
        lines.push(format!("  weights: {}", printer.some(&seen, weight).join(", ")));
    }
    let filters = Vec::from_iter(entries.iter().filter_map(|entry| filter(printer, entry)));
    lines.extend((!filters.is_empty()).then(|| printer.list(&filters, String::clone)));
    lines.join("\n")
}

/// What the order sees of a symbol's terms, unless that is all arguments from left to right.
fn filter(printer: Printer, Precedence { symbol, filter, .. }: &Precedence) -> Option<String> {
    let arity = printer.declaration(*symbol).map_or(0, |declared| declared.binders.len());
    let place = |&index: &u32| (u64::from(index) + 1).to_string();
    let remark = match filter {
        Filter::Keep(kept) if kept.iter().copied().eq(0..arity as u32) => return None,
        Filter::Keep(kept) if kept.is_empty() => "ignores its arguments".into(),
        Filter::Keep(kept) => format!(
            "compares {}argument{} {}",
            if kept.len() < arity { "only " } else { "" },
            if kept.len() == 1 { "" } else { "s" },
            Vec::from_iter(kept.iter().map(place)).join(", ")
        ),
        Filter::Collapse(index) => format!("stands for its argument {}", place(index)),
    };
    Some(format!("{} {remark}", printer.symbol(*symbol)))
}

/// `[f](x1, x2) = 2 x1 + x2 + 1`, or the same with matrices.
fn function(printer: Printer, dimension: usize, of: &Interpretation) -> String {
    let matrix = |entries: &[u32], width: usize| {
        let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(" ");
        let rows = Vec::from_iter(entries.chunks(width.max(1)).map(row)).join("; ");
        if dimension == 1 { rows } else { format!("[{rows}]") }
    };
    let is_zero = |entries: &[u32]| entries.iter().all(|&entry| entry == 0);
    let variables = Vec::from_iter((1..=of.matrices.len()).map(|number| format!("x{number}")));
    let mut summands = Vec::new();
    for (entries, variable) in of.matrices.iter().zip(&variables).filter(|(m, _)| !is_zero(m)) {
        let is_identity =
            (0..).zip(entries).all(|(at, &e)| e == u32::from(at % (dimension + 1) == 0));
        summands.push(match is_identity {
            true => variable.clone(),
            false => format!("{} {variable}", matrix(entries, dimension)),
        });
    }
    if summands.is_empty() || !is_zero(&of.constant) {
        summands.push(matrix(&of.constant, 1));
    }
    let parameters =
        if variables.is_empty() { String::new() } else { format!("({})", variables.join(", ")) };
    format!("[{}]{parameters} = {}", printer.symbol(of.symbol), summands.join(" + "))
}
