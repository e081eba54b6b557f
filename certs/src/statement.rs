//! What a certificate says, in words and rules.

use std::collections::BTreeSet;

use crate::notation::{self, class_name, name, rule_name, rule_with_classes};
use crate::{Certificate, Claim, Node, Problem, Production, Rule, Term};

impl Claim {
    /// The claim's name on the command line and in JSON.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Improvement(_) => "improvement",
            Self::Confluence => "confluence",
        }
    }

    /// The rule that the claim is about, if it is about one.
    pub fn rule(self, problem: &Problem) -> Option<&Rule> {
        match self {
            Self::Improvement(rule) => problem.refinement.get(rule as usize),
            Self::Confluence => None,
        }
    }
}

impl Problem {
    /// Every name in the problem.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let metas = self.all_rules().flat_map(|rule| &rule.metas).map(|meta| &meta.name);
        (self.signature.iter().map(|symbol| &symbol.name))
            .chain(self.nonterminals())
            .chain(self.all_rules().map(|rule| &rule.name).chain(metas))
    }

    fn nonterminals(&self) -> impl Iterator<Item = &String> {
        self.classes.iter().map(|class| &class.name).chain([&self.terms, &self.contexts])
    }

    /// A bound on the bytes that the names and terms in a statement take. It can be far more than the
    /// certificate's size, since a name is stored once and printed at each use.
    pub fn printed_bytes(&self) -> u64 {
        let width = |text: &String| name(text).len() as u64 + 6;
        let symbols: Vec<u64> = self.signature.iter().map(|symbol| width(&symbol.name)).collect();
        let nonterminal = self.nonterminals().map(width).max().unwrap_or(0);
        let term = |term: &Term, meta: u64| -> u64 {
            let node = |node: &Node| match node {
                Node::Symbol(symbol) => symbols.get(*symbol as usize).copied().unwrap_or(0),
                _ => meta,
            };
            term.0.iter().map(node).sum()
        };
        let productions = self.classes.iter().flat_map(|class| &class.productions);
        let productions = productions.chain(self.frames.iter().map(|frame| &frame.production));
        let rules = self.all_rules().map(|rule| {
            let meta = rule.metas.iter().map(|meta| width(&meta.name)).max().unwrap_or(0);
            term(&rule.left, meta) + term(&rule.right, meta) + nonterminal * rule.metas.len() as u64
        });
        (self.signature.iter().map(|symbol| nonterminal * symbol.binders.len() as u64))
            .chain(productions.map(|production| term(&production.pattern, nonterminal)))
            .chain(rules)
            .chain(self.names().map(width))
            .sum()
    }
}

impl Certificate {
    /// The statement, with every definition that it depends on. It says nothing of validity.
    pub fn statement(&self) -> String {
        let (problem, refutes) = (&self.problem, self.proof.refutes());
        let mut lines = match self.claim.rule(problem) {
            Some(rule) => improvement(problem, rule, refutes),
            None => confluence(problem, refutes),
        };
        // A Cyrillic letter can pass for a Latin one, and a symbol for `|`.
        let characters = problem.names().flat_map(|name| name.chars());
        let unusual: BTreeSet<char> =
            characters.filter(|&c| !c.is_ascii() && notation::is_visible(c)).collect();
        if !unusual.is_empty() {
            let codes = unusual.into_iter().map(|c| format!("{c} U+{:04X}", u32::from(c)));
            lines.push(format!("  names use {}", codes.collect::<Vec<_>>().join(", ")));
        }
        lines.push(format!("  problem SHA-256 {}", problem.sha256()));
        lines.join("\n")
    }
}

fn improvement(problem: &Problem, rule: &Rule, refutes: bool) -> Vec<String> {
    let label = rule_name(&rule.name);
    let mut lines = if refutes {
        vec![
            format!("the rule {label} is not a contextual improvement."),
            "  Some closed term reaches a value in k steps, but after one use of the rule".into(),
            "  it reaches no value of the same shape in at most k steps.".into(),
        ]
    } else {
        vec![
            format!("the rule {label} is a contextual improvement."),
            "  If a closed term reaches a value in k steps, then after one use of the rule,".into(),
            "  anywhere in it, it reaches a value of the same shape in at most k steps.".into(),
        ]
    };
    lines.push(grammar("syntax", &name(&problem.terms), symbols(problem, &name(&problem.terms))));
    for (index, class) in (0..).zip(&problem.classes) {
        let keyword = if problem.values == Some(index) { "values" } else { "class" };
        let productions = class.productions.iter().map(|p| production(problem, p, None));
        let variables = class.variables.then(|| "var".into());
        lines.push(grammar(keyword, &name(&class.name), variables.into_iter().chain(productions)));
    }
    let frames = problem.frames.iter().map(|f| production(problem, &f.production, Some(f.hole)));
    let contexts = ["□".into()].into_iter().chain(frames);
    lines.push(grammar("contexts", &name(&problem.contexts), contexts));
    let evaluation = problem.evaluation.iter().map(|rule| rule_with_classes(problem, rule, "->"));
    lines.extend(block("evaluation", evaluation));
    lines.extend(block("refinement", [rule_with_classes(problem, rule, "=>")]));
    lines
}

fn confluence(problem: &Problem, refutes: bool) -> Vec<String> {
    let (verdict, meaning) = if refutes {
        ("not confluent", "Some term has two reducts that have no common reduct.")
    } else {
        ("confluent", "Any two reducts of a term have a common reduct.")
    };
    let mut lines = vec![
        format!("the rules are {verdict}."),
        format!("  {meaning} Terms may have variables."),
        format!("  symbols  {}", symbols(problem, "_").collect::<Vec<_>>().join(" | ")),
    ];
    lines.extend(block("rules", problem.rules.iter().map(|r| notation::rule(problem, r, "->"))));
    lines
}

/// Each symbol, with `argument` in each of its places.
fn symbols(problem: &Problem, argument: &str) -> impl Iterator<Item = String> {
    (0..).zip(&problem.signature).map(move |(index, symbol)| {
        let mut nodes = vec![Node::Symbol(index)];
        nodes.resize(symbol.binders.len() + 1, Node::Meta { index: 0, arity: 0 });
        notation::term(problem, &Term(nodes), &|_| argument.into())
    })
}

/// A production, in which the metavariable `hole` is the inner context.
fn production(problem: &Problem, production: &Production, hole: Option<u32>) -> String {
    notation::term(problem, &production.pattern, &|index| match hole {
        Some(hole) if hole == index => name(&problem.contexts),
        _ => class_name(problem, production.classes.get(index as usize).copied().flatten()),
    })
}

fn grammar(keyword: &str, nonterminal: &str, choices: impl Iterator<Item = String>) -> String {
    format!("  {keyword:8} {nonterminal} ::= {}", choices.collect::<Vec<_>>().join(" | "))
}

fn block(keyword: &str, rules: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    [format!("  {keyword}")].into_iter().chain(rules.into_iter().map(|rule| format!("    {rule}")))
}
