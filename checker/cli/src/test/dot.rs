//! A reduction graph in the language of Graphviz.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use critpair_certs::read_at_most;
use critpair_forks::{Fork, Options, Random, Reducts, Step, System};
use critpair_interpreter::{Interpreter, Term};

use super::fork::label;
use crate::console::{self, Status, shown};
use crate::writing::write_whole;

const HEADER: &str = "digraph";
/// The terms that are drawn, beside those of the two traces. A larger picture is no use.
const TERMS: usize = 100;
/// Without a failure, the largest whole graph among this many tests is drawn.
const SAMPLES: u64 = 100;
/// Graphviz refuses very long strings.
const LABEL: usize = 2_000;
const COLOURS: [&str; 2] = ["#0072b2", "#d55e00"];

struct Graph {
    terms: Vec<Term>,
    numbers: HashMap<Term, usize>,
    edges: Vec<(usize, Step<Term>)>,
    /// The terms of which some step is not drawn.
    cut: HashSet<usize>,
}

/// Refuses to replace a file that is no graph, such as the source.
pub fn require_replaceable(path: &Path) -> Result<(), Status> {
    let is_graph = |start: Vec<u8>| start.is_empty() || start.starts_with(HEADER.as_bytes());
    let Ok(existing) = path.symlink_metadata() else { return Ok(()) };
    if existing.is_file() && read_at_most(path, HEADER.len()).is_ok_and(is_graph) {
        return Ok(());
    }
    Err(console::fail(format_args!(
        "{}: error: this exists, and is no graph\n  hint: give --dot another name",
        shown(path)
    )))
}

pub fn write(
    path: &Path,
    system: &mut Interpreter,
    fork: Option<&Fork<Term>>,
    options: &Options,
) -> Status {
    let traces = fork.iter().flat_map(|fork| &fork.branches).flat_map(|branch| &branch.steps);
    let start = fork.map(|fork| fork.term).or_else(|| sample(system, options));
    let graph = Graph::explore(system, start.into_iter().chain(traces.map(|step| step.result)));
    match write_whole(path, graph.text(system, fork).as_bytes(), true) {
        Ok(()) => Status::Fine,
        Err(error) => {
            console::fail(format_args!("{}: error: cannot write the graph: {error}", shown(path)))
        }
    }
}

fn sample(system: &mut Interpreter, options: &Options) -> Option<Term> {
    let generate = |system: &mut Interpreter, test: u64| {
        system.generate(test, &mut Random::new(options.seed, test))
    };
    let best = (0..SAMPLES.min(options.tests)).max_by_key(|&test| {
        let term = generate(system, test)?;
        let graph = Graph::explore(system, [term].into_iter());
        Some((graph.cut.is_empty(), graph.terms.len()))
    });
    generate(system, best?)
}

/// `text` as a string in which Graphviz interprets nothing.
fn quoted(text: &str) -> String {
    let mut short: String = text.chars().take(LABEL).collect();
    short += if short.len() < text.len() { "…" } else { "" };
    format!("\"{}\"", short.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

impl Graph {
    /// The `given` terms, and what they reach, breadth first.
    fn explore(system: &mut Interpreter, given: impl Iterator<Item = Term>) -> Self {
        let (terms, numbers, edges, cut) = Default::default();
        let mut graph = Self { terms, numbers, edges, cut };
        given.for_each(|term| graph.add(term));
        let limit = graph.terms.len() + TERMS - 1;
        for source in 0.. {
            let Some(&term) = graph.terms.get(source) else { break };
            let (Some(reducts), mut drawn) = (system.reducts(&term), HashSet::new()) else {
                graph.cut.insert(source);
                continue;
            };
            for index in 0..reducts.count() {
                let step = system.step(&term, &reducts, index);
                if graph.terms.len() < limit {
                    graph.add(step.result);
                }
                if !graph.numbers.contains_key(&step.result) {
                    graph.cut.insert(source);
                } else if step.result != term && drawn.insert((step.rule, step.result)) {
                    graph.edges.push((source, step));
                }
            }
        }
        graph
    }

    fn add(&mut self, term: Term) {
        if *self.numbers.entry(term).or_insert(self.terms.len()) == self.terms.len() {
            self.terms.push(term);
        }
    }

    fn text(&self, system: &Interpreter, fork: Option<&Fork<Term>>) -> String {
        let branches = || fork.iter().flat_map(|fork| &fork.branches).zip(COLOURS);
        let mut lines = vec![format!("{HEADER} reductions {{\n  node [shape=box];")];
        for (number, term) in self.terms.iter().enumerate() {
            let style = match branches().find(|(branch, _)| branch.component.contains(term)) {
                Some((_, colour)) => format!(", color=\"{colour}\", peripheries=2"),
                None if self.cut.contains(&number) => ", style=dashed".into(),
                None if number == 0 => ", style=bold".into(),
                None => String::new(),
            };
            lines.push(format!("  n{number} [label={}{style}];", quoted(&system.show(*term))));
        }
        for (source, step) in &self.edges {
            let taken = branches().find(|(branch, _)| {
                let sources =
                    [self.terms[0]].into_iter().chain(branch.steps.iter().map(|step| step.result));
                sources
                    .zip(&branch.steps)
                    .any(|(from, own)| from == self.terms[*source] && own == step)
            });
            let style = taken.map(|(_, colour)| format!(", color=\"{colour}\", penwidth=2"));
            let (target, label) = (self.numbers[&step.result], quoted(&label(system, step)));
            lines.push(format!(
                "  n{source} -> n{target} [label={label}{}];",
                style.unwrap_or_default()
            ));
        }
        lines.join("\n") + "\n}\n"
    }
}
