//! Help, completions, colours and annotations.

use crate::harness::{Scratch, example, has_terminal};

fn commands(scratch: &Scratch) -> Vec<String> {
    let help = scratch.run(&["--help"]).out;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn each_help_has_examples_and_they_parse() {
    let scratch = Scratch::new();
    let commands = commands(&scratch);
    assert_eq!(commands.len(), 11);
    for command in commands {
        let help = scratch.run(&[&command, "--help"]).out;
        let examples = help.split_once("\nExample").expect(&command).1.lines();
        let lines = examples.filter(|line| line.contains(&format!("critpair {command} ")));
        // The files are missing here, so only a fault in the arguments is looked for.
        let tried = lines.map(|line| line.split(" > ").next().unwrap().replace("--ghc", ""));
        let complaints: Vec<_> = tried.map(|line| scratch.shell(&line).err).collect();
        assert!(!complaints.is_empty(), "{command}");
        assert!(!complaints.concat().contains("try '--help'"), "{complaints:?}");
    }
}

#[test]
fn bash_completes_commands_and_options() {
    let scratch = Scratch::new();
    let completed = |words: &str, place: usize| {
        let call =
            format!("_critpair critpair ${{COMP_WORDS[{place}]}} ${{COMP_WORDS[{place}-1]}}");
        let line =
            format!("COMP_WORDS=({words}); COMP_CWORD={place}; {call}; echo ${{COMPREPLY[@]}}");
        scratch.shell(&format!("eval \"$(critpair completions bash)\"; {line}")).out
    };
    assert_eq!(completed("critpair bu", 1), "bundle\n");
    assert_eq!(completed("critpair check --sh", 2), "--shard\n");
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        scratch.run(&["completions", shell]).expect(0, &["shard"]);
    }
}

#[test]
fn a_terminal_gets_a_progress_bar_and_no_colour_if_it_says_so() {
    if !has_terminal() {
        return;
    }
    let scratch = Scratch::with_examples(&["inline.ters"]);
    let on_terminal = |variables, arguments| scratch.on_terminal(variables, arguments).out;
    let is_styled = |text: String| {
        let codes = text.split("\x1b[").skip(1);
        codes
            .into_iter()
            .any(|code| code.trim_start_matches(|c| "0123456789;".contains(c)).starts_with('m'))
    };
    assert!(on_terminal("", "check inline.ters").contains(" of 2 checked"));
    assert!(is_styled(on_terminal("", "--help")));
    for arguments in ["--help", "check", "check inline.ters"] {
        assert!(!is_styled(on_terminal("NO_COLOR=1", arguments)), "{arguments}");
    }
}

#[test]
fn annotations_point_at_the_rule_or_the_error() {
    let scratch = Scratch::with_examples(&["inline.ters"]);
    scratch.write("bad.trs", "(RULES\n a -> )");
    scratch.write("open.ari", "(format CTRS oriented)");
    let outcome =
        scratch.run(&["check", "--format", "github", "./inline.ters", "bad.trs", "open.ari"]);
    let parts = [
        "::error file=inline.ters,line=12,title=critpair::improvement (inline): refuted%0A",
        "\nproved: improvement (inline-value) in ./inline.ters\n",
        "::error file=bad.trs,line=2,col=7,title=critpair::",
        "\n::warning file=open.ari,line=1,title=critpair::confluence (open): unknown%0A",
    ];
    outcome.expect(2, &parts);
    assert_eq!((outcome.out.lines().count(), outcome.err.lines().count()), (3, 1));
}

#[test]
fn a_name_cannot_start_a_workflow_command() {
    let scratch = Scratch::new();
    let name = "a,line=9\n::add-mask::x ##[stop] 100%.ters";
    scratch.write(name, example("inline.ters"));
    let out = scratch.run(&["check", "--format", "github", name]).out;
    let starts: Vec<_> = out.lines().map(|line| &line[..7]).collect();
    assert_eq!(starts, ["::error", "proved:"], "{out}");
    assert!(out.starts_with(
        "::error file=a%2Cline=9%0A%3A%3Aadd-mask%3A%3Ax ## [stop] 100%25.ters,line=12,"
    ));
    assert!(!out.contains("##["), "{out}");
}
