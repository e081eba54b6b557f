//! What a certificate says, in words and rules.

use crate::notation::{self, class_name, name, rule_name};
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

impl Certificate {
    /// The statement, with every definition that it depends on. It says nothing of validity.
    pub fn statement(&self) -> String {
        let (problem, refutes) = (&self.problem, self.proof.refutes());
        let mut lines = match self.claim.rule(problem) {
            Some(rule) => improvement(problem, rule, refutes),
            None => confluence(problem, refutes),
        };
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
    lines.extend(block(problem, "evaluation", &problem.evaluation, "->"));
    lines.extend(block(problem, "refinement", std::slice::from_ref(rule), "=>"));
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
    lines.extend(block(problem, "rules", &problem.rules, "->"));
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

fn block(problem: &Problem, keyword: &str, rules: &[Rule], arrow: &str) -> Vec<String> {
    let rules = rules.iter().map(|rule| format!("    {}", notation::rule(problem, rule, arrow)));
    [format!("  {keyword}")].into_iter().chain(rules).collect()
}
