//! Beside Maude's `search`: every term that one term reaches, and the normal forms among them.

use std::{fs, path::Path, process::Command};

use crate::{measure, test};

const RUNS: usize = 5;

struct System {
    name: &'static str,
    /// Each symbol with its arity.
    symbols: &'static [(&'static str, usize)],
    rules: &'static [(&'static str, &'static str)],
    term: &'static str,
}

const SYSTEMS: [System; 4] = [
    System {
        name: "associativity and commutativity",
        symbols: &[("f", 2), ("a", 0), ("b", 0), ("c", 0), ("d", 0), ("e", 0), ("g", 0)],
        rules: &[("f(X, Y)", "f(Y, X)"), ("f(f(X, Y), Z)", "f(X, f(Y, Z))")],
        term: "f(a, f(b, f(c, f(d, f(e, g)))))",
    },
    System {
        name: "unary arithmetic",
        symbols: &[("z", 0), ("s", 1), ("add", 2), ("mul", 2)],
        rules: &crate::peer::RULES,
        term: "mul(s(s(s(s(z)))), add(s(z), s(s(z))))",
    },
    System {
        name: "six independent counters",
        symbols: &[("w", 6), ("a", 0), ("b", 0), ("c", 0), ("d", 0), ("e", 0), ("f", 0), ("g", 0)],
        rules: &[("a", "b"), ("b", "c"), ("c", "d"), ("d", "e"), ("e", "f"), ("f", "g")],
        term: "w(a, a, a, a, a, a)",
    },
    System {
        name: "the axioms of a group, completed",
        symbols: &[("m", 2), ("i", 1), ("e", 0), ("a", 0), ("b", 0), ("c", 0)],
        rules: &[
            ("m(e, X)", "X"),
            ("m(X, e)", "X"),
            ("m(i(X), X)", "e"),
            ("m(X, i(X))", "e"),
            ("m(m(X, Y), Z)", "m(X, m(Y, Z))"),
            ("m(i(X), m(X, Y))", "Y"),
            ("m(X, m(i(X), Y))", "Y"),
            ("i(e)", "e"),
            ("i(i(X))", "X"),
            ("i(m(X, Y))", "m(i(Y), i(X))"),
        ],
        term: "i(m(m(i(m(m(a, b), c)), m(a, i(b))), i(m(m(c, e), a))))",
    },
];

pub fn run(scratch: &Path) {
    if !measure::is_installed("maude") {
        return println!("skipped: maude is not installed");
    }
    println!("| System | States | critpair, states/s | MiB | Maude, states/s | MiB |");
    println!("|---|---|---|---|---|---|");
    for system in &SYSTEMS {
        let (mut ours, mut theirs) = (system.critpair(scratch), system.maude(scratch));
        let runs = [(); RUNS].map(|()| [measure::timed(&mut ours), measure::timed(&mut theirs)]);
        let [(record, _), (transcript, _)] = &runs[0];
        let record = serde_json::from_str(record).expect("JSON");
        let states = measure::figure(&record, "states");
        assert_eq!(record["verdict"], "passed");
        let last = transcript.lines().rfind(|line| line.starts_with("states: "));
        assert!(last.is_some_and(|line| line.starts_with(&format!("states: {states} "))));
        let [ours, theirs] = [(0, ours), (1, theirs)].map(|(side, command)| {
            let seconds = measure::median(runs.iter().map(|run| run[side].1));
            format!("{:.0} | {}", states / seconds, measure::memory(&command))
        });
        println!("| {} | {states} | {ours} | {theirs} |", system.name);
    }
}

impl System {
    fn critpair(&self, scratch: &Path) -> Command {
        let symbols = self.symbols.iter().map(|(name, arity)| format!("({name} {arity})"));
        let rules = self.rules.iter().map(|(left, right)| format!("{left} -> {right}\n"));
        let (symbols, rules) = (symbols.collect::<String>(), rules.collect::<String>());
        let file = scratch.join("system.trs");
        fs::write(&file, format!("(VAR X Y Z) (SIG {symbols}) (RULES {rules})")).expect("a file");
        let mut command = test(&file, "--property all-normal-forms --fuel 10000000 --tests 1");
        command.args(["--term", self.term]);
        command
    }

    fn maude(&self, scratch: &Path) -> Command {
        let symbols =
            self.symbols.iter().map(|(f, n)| format!("op {f} : {}-> T .\n", "T ".repeat(*n)));
        let rules = self.rules.iter().map(|(left, right)| format!("rl {left} => {right} .\n"));
        let (symbols, rules) = (symbols.collect::<String>(), rules.collect::<String>());
        let module = format!(
            "set include BOOL off .\nmod M is sort T .\n{symbols}vars X Y Z : T .\n{rules}endm\n\
             search {} =>! X .\nquit\n",
            self.term
        );
        let (file, mut command) = (scratch.join("system.maude"), Command::new("maude"));
        fs::write(&file, module).expect("a file");
        command.args(["-no-prelude", "-no-banner", "-no-wrap"]).arg(file);
        command
    }
}
