//! docs/tutorial.md, followed as a reader would.

use crate::harness::{Scratch, root};

/// A `ters` block is appended to the reader's file, and the commands of an `sh` block are run. The
/// `text` block after them shows lines of what they print, in order, with `…` for what is left out.
#[test]
fn the_commands_print_what_the_page_shows() {
    let page = std::fs::read_to_string(root().join("docs/tutorial.md")).unwrap().replace('\r', "");
    let (scratch, mut file, mut printed, mut statuses) =
        (Scratch::new(), String::new(), String::new(), vec![]);
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("ters", text) => {
                file += text;
                scratch.write("lambda.ters", &file);
            }
            ("sh", command) => {
                // Only a term is quoted, and it comes last.
                let (words, term) =
                    command.trim().trim_end_matches('\'').split_once('\'').unwrap_or((command, ""));
                let mut words =
                    words.split_whitespace().chain([term]).filter(|word| !word.is_empty());
                assert_eq!(words.next(), Some("critpair"));
                let outcome = scratch.run(&words.collect::<Vec<_>>());
                statuses.push(outcome.status);
                printed = outcome.out + &outcome.err;
            }
            ("text", shown) => {
                let mut lines = printed.lines();
                for line in shown.lines().filter(|line| line.trim() != "…") {
                    assert!(
                        lines.any(|found| found == line),
                        "`{line}` is missing from:\n{printed}"
                    );
                }
            }
            (language, _) => assert_eq!(language, "paper"),
        }
    }
    assert_eq!(statuses, [0, 0, 0, 1, 1]);
}
