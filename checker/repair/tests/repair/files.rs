//! Files as editors save them, and input that has no repair.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use critpair_oracle::{Construct, Site};
use critpair_repair::candidates;

use crate::harness::{module, repaired, with_stack};
use crate::prerequisites::has;

const INITS: &str = "module M where\n-- π\nf ‹[] = [[]]\nf (x : r) = [] : map (x :) (f r)\n";

#[test]
fn patch_applies_each_diff_to_the_saved_file() {
    if !has("patch") {
        return;
    }
    let files = [
        ("M.hs", INITS.to_string()),
        ("M.hs", INITS.replace('\n', "\r\n")),
        ("M.hs", INITS.replacen('\n', "\r\n", 3)),
        ("M.hs", INITS.trim_end().into()),
        ("M.hs", "\u{feff}f g ‹(a, b) = (g a, g b)\r\n".into()),
        ("a \"b\"\t$c.hs", INITS.into()),
    ];
    for (name, marked) in files {
        let (source, found) = repaired(name, &marked);
        assert!(!found.is_empty(), "{marked:?}");
        for candidate in found {
            let folder = tempfile::tempdir().unwrap();
            let (file, diff) = (folder.path().join(name), folder.path().join("diff"));
            fs::write(&file, &source).unwrap();
            fs::write(&diff, &candidate.diff).unwrap();
            let mut patch = Command::new("patch");
            patch.args(["-p0", "--batch", "--fuzz=0"]).current_dir(&folder);
            let output = patch.stdin(File::open(diff).unwrap()).output().unwrap();
            assert!(output.status.success(), "{:?}: {output:?}", candidate.diff);
            assert_eq!(fs::read_to_string(file).unwrap(), candidate.source);
        }
    }
}

#[test]
fn line_ends_and_the_mark_are_kept() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let plain = &repaired("M.hs", INITS).1[0].source;
    assert_eq!(repaired("M.hs", &saved(INITS)).1[0].source, saved(plain));
}

#[test]
fn tabs_are_kept() {
    let (_, found) = repaired("M.hs", "f = g\n\twhere\n\t\tg\t‹(a, b) = (b, a)\n\t\th = 1\n");
    assert_eq!(found[0].source, "f = g\n\twhere\n\t\tg\t~(a, b) = (b, a)\n\t\th = 1\n");
}

#[test]
fn there_are_at_most_eight_and_all_differ() {
    let patterns: String = (0..12).map(|n| format!(" ‹(a{n}, _)")).collect();
    let (source, found) = repaired("M.hs", &module(&format!("f{patterns} = [a0, a11]")));
    assert!((2..=8).contains(&found.len()));
    for (index, candidate) in found.iter().enumerate() {
        assert_ne!(candidate.source, source);
        assert!(found[..index].iter().all(|earlier| earlier.source != candidate.source));
    }
}

#[test]
fn a_site_outside_the_text_has_no_repair() {
    for (line, column) in [(0, 0), (1, 0), (1, 99), (99, 1), (usize::MAX, usize::MAX)] {
        let (file, construct) = ("M.hs".into(), Construct::Pattern);
        let sites = [Site { file, line, column, construct, text: String::new() }];
        let found = with_stack(|| candidates(Path::new("M.hs"), "f (a, b) = (b, a)\n", &sites));
        assert_eq!(found, []);
    }
}

#[test]
fn broken_text_has_no_repair() {
    for marked in ["‹", "f ‹(a, b = a", "f ‹(a, b) = {- a", "f ‹(a, b) = \"a", "‹\0\0"] {
        assert_eq!(repaired("M.hs", marked).1, [], "{marked}");
    }
}
