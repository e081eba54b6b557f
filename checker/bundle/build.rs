//! Lists the files of `linked/`, so that the binary holds them.
//!
//! In the repository they are links to the kernel and the manual. Cargo puts copies into a package.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let mut entries = Vec::new();
    list(&variable("CARGO_MANIFEST_DIR").join("linked"), &[], &mut entries)?;
    entries.sort();
    fs::write(variable("OUT_DIR").join("linked.rs"), format!("[{}]", entries.join(",\n")))
}

/// Where Git cannot make a link, as often on Windows, it writes a file with the target's path.
fn followed(path: &Path) -> PathBuf {
    match fs::read_to_string(path) {
        Ok(target) if target.starts_with("../") => path.with_file_name(target),
        _ => path.into(),
    }
}

fn list(path: &Path, names: &[&str], entries: &mut Vec<String>) -> io::Result<()> {
    let path = followed(path);
    println!("cargo::rerun-if-changed={}", path.display());
    if !path.is_dir() {
        entries.push(format!("({:?}, include_str!({path:?}))", names.join("/")));
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !name.ends_with('~') {
            list(&entry.path(), &[names, &[&name]].concat(), entries)?;
        }
    }
    Ok(())
}
