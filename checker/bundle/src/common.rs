//! What every bundle has. The kernel is a workspace of its own, which builds without a network.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Files;

/// The kernel's source and the manual, by their paths in a bundle.
const LINKED: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/linked.rs"));
/// `VERSION` stands for this release's number.
const TEMPLATES: [(&str, &str); 6] = [
    ("README.md", include_str!("../templates/README.md")),
    ("CITATION.cff", include_str!("../templates/CITATION.cff")),
    ("check.sh", include_str!("../templates/check.sh")),
    ("kernel/Cargo.toml", include_str!("../templates/workspace.toml")),
    ("kernel/certs/Cargo.toml", include_str!("../templates/certs.toml")),
    ("kernel/certifier/Cargo.toml", include_str!("../templates/certifier.toml")),
];

impl Files {
    /// The kernel with its dependencies, the manual, and how to check and cite a bundle.
    ///
    /// The dependencies come from Cargo, which drops from our lock file what the kernel does not
    /// need, and checks the rest by its hashes.
    pub fn common() -> io::Result<Self> {
        let (mut files, folder) = (Self::default(), tempfile::tempdir()?);
        // A checkout on Windows may have other line ends.
        for (path, text) in LINKED {
            files.insert(*path, text.replace('\r', ""));
        }
        for (path, text) in TEMPLATES {
            files
                .insert(path, text.replace('\r', "").replace("VERSION", env!("CARGO_PKG_VERSION")));
        }
        files.write("", folder.path())?;
        let kernel = folder.path().join("kernel");
        vendor(&kernel, &["--offline"]).or_else(|_| vendor(&kernel, &[]))?;
        let mut files = Self::read(folder.path())?;
        files.insert("kernel/.cargo/config.toml", include_str!("../templates/config.toml"));
        Ok(files)
    }
}

fn vendor(folder: &Path, options: &[&str]) -> io::Result<()> {
    let mut cargo = Command::new("cargo");
    cargo.args(["vendor", "--quiet", "--respect-source-config"]).args(options);
    let output = cargo.current_dir(folder).stdin(Stdio::null()).output().map_err(|error| {
        io::Error::other(format!(
            "cargo does not start: {error}\n  \
             hint: it supplies the kernel's dependencies, so install Rust from https://rustup.rs"
        ))
    })?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let failure = || io::Error::other(format!("`cargo vendor` failed: {}", complaint.trim()));
    output.status.success().then_some(()).ok_or_else(failure)
}
