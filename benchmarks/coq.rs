//! How long Coq takes on each exported certificate, beside the kernel.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{fs, time::Instant};

use crate::{CRITPAIR, answers, examples, measure, problem_set};

/// The status with which `export` refuses.
const REFUSED: i32 = 3;

/// For each `_CoqProject`, the folder in which its library has been built, and the seconds it took.
type Libraries = BTreeMap<String, (PathBuf, f64)>;

/// How many certificates were refused for each reason.
type Refusals = BTreeMap<String, usize>;

pub fn run(scratch: &Path) {
    if !measure::is_installed("coqc") {
        return println!("skipped: coqc is missing");
    }
    let mut groups = vec![("examples", examples())];
    for group in ["ters", "confluence"] {
        let Some((folder, rows)) = answers(group) else { continue };
        groups.push((group, Vec::from_iter(rows[1..].iter().map(|row| folder.join(&row[0])))));
    }
    groups.push(("termination", problem_set::files("termination")));
    println!(
        "| Group | Certificates | Coq accepts | Refused | Coq: median, s | worst, s \
         | Kernel: median, ms | worst, ms |\n|---|---|---|---|---|---|---|---|"
    );
    let (mut libraries, mut refusals, mut failed) = (Libraries::new(), Refusals::new(), Vec::new());
    for (group, mut files) in groups {
        files.sort();
        files.dedup();
        failed.extend(row(group, &files, &scratch.join(group), &mut libraries, &mut refusals));
    }
    println!("\n| Refusal | Certificates |\n|---|---|");
    for (reason, count) in refusals {
        println!("| {reason} | {count} |");
    }
    println!("\n| Library | Build on one core, s |\n|---|---|");
    for (project, (_, seconds)) in libraries {
        let folder = project.lines().find_map(|line| line.split_once('/')).unwrap_or_default().0;
        println!("| {folder} | {seconds:.1} |");
    }
    assert!(failed.is_empty(), "Coq does not accept: {failed:#?}");
}

/// Prints the figures for all certificates from `files`, and returns those that Coq rejects.
fn row(
    group: &str,
    files: &[PathBuf],
    scratch: &Path,
    libraries: &mut Libraries,
    refusals: &mut Refusals,
) -> Vec<String> {
    let mut check = Command::new(CRITPAIR);
    check.args(["check", "--fresh", "--json", "--timeout", "2", "--out"]).arg(scratch).args(files);
    if group == "termination" {
        check.args(["--claim", "termination"]);
    }
    let records = measure::records(&mut check);
    let certificates = Vec::from_iter(records.iter().filter_map(|r| r["certificate"].as_str()));
    let (mut coq, mut kernel, mut refused, mut failed) = (Vec::new(), Vec::new(), 0, Vec::new());
    for (number, &certificate) in certificates.iter().enumerate() {
        let folder = scratch.join(number.to_string());
        let mut export = Command::new(CRITPAIR);
        let (exported, _) =
            timed(export.args(["export", certificate, "--to", "coq", "--out"]).arg(&folder));
        if exported.status.code() == Some(REFUSED) {
            let message = String::from_utf8_lossy(&exported.stderr);
            let (_, reason) = message.rsplit_once("refused: ").expect("a reason");
            // The kernel has accepted the certificate, so that would be a fault of the export.
            if reason.contains("malformed") {
                failed.push(message.to_string());
            }
            *refusals.entry(reason.trim().into()).or_default() += 1;
            refused += 1;
            continue;
        }
        assert!(exported.status.success(), "{exported:?}");
        let (checked, seconds) = check_claim(&folder, libraries);
        let closed =
            String::from_utf8_lossy(&checked.stdout).contains("Closed under the global context");
        if checked.status.success() && closed {
            coq.push(seconds);
            kernel.push(timed(Command::new(CRITPAIR).args(["verify", certificate])).1 * 1e3);
        } else {
            failed.push(format!("{certificate}: {}", String::from_utf8_lossy(&checked.stderr)));
        }
    }
    let counts = format!("{} | {} | {refused}", certificates.len(), coq.len());
    println!("| {group} | {counts} | {} | {} |", spread(coq), spread(kernel));
    failed
}

/// Checks the `Claim.v` of an export. The first export with its library is where that is built.
fn check_claim(folder: &Path, libraries: &mut Libraries) -> (Output, f64) {
    let alone = folder.with_extension("claim");
    fs::create_dir(&alone).expect("a folder");
    fs::rename(folder.join("Claim.v"), alone.join("Claim.v")).expect("a claim");
    let project = fs::read_to_string(folder.join("_CoqProject")).expect("a project");
    let (library, _) = libraries.entry(project).or_insert_with_key(|project| {
        fs::write(folder.join("_CoqProject"), project.replace("\nClaim.v\n", "\n"))
            .expect("a file");
        let mut make = Command::new("sh");
        make.args(["-c", "coq_makefile -f _CoqProject -o Makefile && make"]).current_dir(folder);
        let (built, seconds) = timed(make.env_remove("MAKEFLAGS"));
        assert!(built.status.success(), "{built:?}");
        (folder.into(), seconds)
    });
    let mut coqc = Command::new("coqc");
    coqc.arg("-Q").arg(library).args(["Critpair", "-Q", ".", "Critpair", "Claim.v"]);
    timed(coqc.current_dir(alone))
}

fn timed(command: &mut Command) -> (Output, f64) {
    let start = Instant::now();
    (command.output().expect("it starts"), start.elapsed().as_secs_f64())
}

/// The median and the maximum, as two cells.
fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let cell = |time: Option<&f64>| time.map_or("-".into(), |time| format!("{time:.2}"));
    format!("{} | {}", cell(times.get(times.len() / 2)), cell(times.last()))
}
