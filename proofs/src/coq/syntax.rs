//! Comments, lists and local definitions, as Coq reads them.

use std::fmt::Display;

use critpair_certs::notation::printable;

/// A comment of one line, which no `text` can leave. Coq nests comments, and reads strings in them.
pub fn comment(text: &str) -> String {
    let text = printable(text).replace("(*", "( *").replace("*)", "* )").replace('"', "”");
    format!("(* {text} *)")
}

/// A list on one line.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    brackets(&items, "[", "; ", "]")
}

/// A list that opens on the current line, and has each item on a line of its own.
pub fn column(indent: usize, items: impl IntoIterator<Item = String>) -> String {
    let (items, line) = (Vec::from_iter(items), format!("\n{:indent$}", ""));
    brackets(&items, &format!("[{line}"), &format!(";{line}"), " ]")
}

/// Coq's stack grows with the length of a list that is written out, so a long one comes in parts.
fn brackets(items: &[String], open: &str, separator: &str, close: &str) -> String {
    let part = |items: &[String]| format!("{open}{}{close}", items.join(separator));
    match &items.chunks(500).map(part).collect::<Vec<_>>()[..] {
        [] => "[]".into(),
        [only] => only.clone(),
        parts => format!("({})", parts.join(" ++ ")),
    }
}

/// One indented line for each name and its body, to go before a term.
pub fn lets(definitions: impl IntoIterator<Item = (String, String)>) -> String {
    definitions.into_iter().map(|(name, body)| format!("  let {name} := {body} in\n")).collect()
}
