//! The best repair of each function in `repairs.txt`.
//!
//! A paragraph there has a module that defines `f`, with its sites marked. After a line with
//! `==>` and a description comes the repaired module.

use std::process::Command;

use crate::harness::{module, repaired, verdicts, version};
use crate::prerequisites::has;

/// The marked module, the description and the repaired module of each paragraph.
fn cases() -> Vec<(String, &'static str, String)> {
    let case = |paragraph: &'static str| {
        let (marked, rest) = paragraph.split_once("\n==> ").unwrap();
        let (description, repair) = rest.split_once('\n').unwrap();
        (module(marked), description, module(repair.trim_end()))
    };
    include_str!("repairs.txt").split("\n\n").map(case).collect()
}

#[test]
fn the_first_candidate_is_the_repair() {
    for (marked, description, repair) in cases() {
        let (_, found) = repaired("M.hs", &marked);
        let first = found.first().map(|first| (&*first.description, &first.source));
        assert_eq!(first, Some((description, &repair)));
    }
}

#[test]
fn each_repair_is_proved_equal_on_total_arguments_and_lazier() {
    for (marked, _, repair) in cases() {
        let (source, _) = repaired("M.hs", &marked);
        let found = verdicts(version(&source, "f"), version(&repair, "f"));
        assert_eq!(found, Ok(["proved", "proved", "refuted"]), "{repair}");
    }
}

#[test]
fn a_wrong_candidate_is_refuted() {
    let marked = module("f _ [] = []\nf _ ‹[x] = [x]\nf s (x : xs) = x : s : f s xs");
    let (source, found) = repaired("M.hs", &marked);
    let deletion = found.iter().find(|c| c.description == "delete the clause for `f _ [x]`");
    let found = verdicts(version(&source, "f"), version(&deletion.unwrap().source, "f"));
    assert_eq!(found, Ok(["refuted"; 3]));
}

#[test]
fn ghc_compiles_every_candidate() {
    if !has("ghc") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut ghc = Command::new("ghc");
    ghc.args(["-fno-code", "-v0", "-w"]).current_dir(&folder);
    let all = cases().into_iter().flat_map(|(marked, ..)| repaired("M.hs", &marked).1);
    for (index, candidate) in all.enumerate() {
        let source = candidate.source.replace("module M ", &format!("module M{index} "));
        std::fs::write(folder.path().join(format!("M{index}.hs")), source).unwrap();
        ghc.arg(format!("M{index}"));
    }
    let output = ghc.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_site_in_the_wrong_place_leaves_the_rest_of_the_file() {
    for (index, (marked, ..)) in cases().into_iter().enumerate() {
        let (source, _) = repaired("M.hs", &(marked + "g = ()\n"));
        let (header, _) = source.split_once(" where\n").unwrap();
        for (at, _) in source.char_indices().skip(header.len() + index % 7).step_by(7) {
            let marked = format!("{}‹¡§{}", &source[..at], &source[at..]);
            for candidate in repaired("M.hs", &marked).1 {
                let new = candidate.source;
                assert!(new.starts_with(header) && new.ends_with("\ng = ()\n"), "{marked}\n{new}");
            }
        }
    }
}

#[test]
fn a_common_prefix_moves_out() {
    let (source, found) =
        repaired("M.hs", &module("f [] = []\nf ‹[w] = w\nf (w : ws) = w ++ '/' : f ws"));
    let repair = module("f [] = []\nf (w : ws) = w ++ case ws of\n  [] -> []\n  _ -> '/' : f ws");
    assert!(found.iter().any(|candidate| candidate.source == repair), "{found:?}");
    let found = verdicts(version(&source, "f"), version(&repair, "f"));
    assert_eq!(found, Ok(["proved", "proved", "refuted"]));
}
