//! How much code a verdict rests on.

use std::{fs, path::Path};

use walkdir::WalkDir;

use crate::root;

pub fn run(_: &Path) {
    println!("| Folder | Lines of code | With comments and blank lines |\n|---|---|---|");
    let parts = ["", "confluence", "termination", "improvement", "haskell"];
    let folders = parts.map(|part| format!("certifier/src/{part}"));
    for folder in folders.iter().map(String::as_str).chain(["certs/src"]) {
        let entries = WalkDir::new(root().join(folder)).into_iter();
        let paths = entries.map(|entry| entry.expect("an entry").into_path());
        let sources = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
        let text: String = sources.map(|path| fs::read_to_string(path).expect("text")).collect();
        let code = text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with("//"));
        println!("| `{folder}` | {} | {} |", code.count(), text.lines().count());
    }
}
