//! Lists the files of `library/`, so that the binary holds them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let mut entries = Vec::new();
    list(&variable("CARGO_MANIFEST_DIR").join("library"), "", &mut entries)?;
    entries.sort();
    fs::write(variable("OUT_DIR").join("library.rs"), format!("[{}]", entries.join(",\n")))
}

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            list(&path, &format!("{name}."), entries)?;
        } else if path.extension().is_some_and(|extension| extension == "hs") {
            entries.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    Ok(())
}
