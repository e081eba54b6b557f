//! What a certificate says, in words and rules.

use std::collections::BTreeSet;

use crate::haskell::Program;
use crate::notation::{self, name, rule_name, rule_with_sorts, sort_name};
use crate::{
    Arrow, Certificate, Claim, Node, Observation, Problem, Production, Question, Rule, Sort, Term,
    Typing,
};

impl Claim {
    /// The claim's name on the command line and in JSON.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Improvement(_) => "improvement",
            Self::Confluence | Self::TypedConfluence => "confluence",
            Self::ContextSensitive(Question::Confluence) => "confluence",
            Self::Termination | Self::RelativeTermination(_) => "termination",
            Self::ContextSensitive(Question::Termination) => "termination",
            Self::Evaluation(Question::Confluence) => "evaluation-confluence",
            Self::Evaluation(Question::Termination) => "evaluation-termination",
            Self::Haskell(property) => property.name(),
        }
    }

    /// The name of the rule that the claim is about, if it is about one.
    pub fn rule_name(self, problem: &Problem) -> Option<&str> {
        let haskell = problem.program.as_ref().map(|program| program.rule.as_str());
        haskell.or(self.rule(problem).map(|rule| rule.name.as_str()))
    }

    /// The refinement rule that the claim is about, if it is about one.
    pub fn rule(self, problem: &Problem) -> Option<&Rule> {
        match self {
            Self::Improvement(rule) => problem.refinement.get(rule as usize),
            _ => None,
        }
    }
}

impl Problem {
    /// Every name in the problem.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let metas = self.all_rules().flat_map(|rule| &rule.metas).map(|meta| &meta.name);
        (self.signature.iter().map(|symbol| &symbol.name))
            .chain(self.nonterminals().chain(&self.variables))
            .chain(self.typing.iter().flat_map(|typing| &typing.types))
            .chain(self.all_rules().map(|rule| &rule.name).chain(metas))
    }

    /// The names of all terms, of the classes and of the context grammars.
    pub fn nonterminals(&self) -> impl Iterator<Item = &String> {
        let contexts = self.contexts.iter().map(|contexts| &contexts.name);
        self.classes.iter().map(|class| &class.name).chain(contexts).chain([&self.terms])
    }

    /// A bound on the bytes that the names and terms in a statement take. It can be far more than the
    /// certificate's size, since a name is stored once and printed at each use.
    pub fn printed_bytes(&self) -> u64 {
        let width = |text: &String| name(text).len() as u64 + 6;
        let symbols: Vec<u64> = self.signature.iter().map(|symbol| width(&symbol.name)).collect();
        let taken: u64 = symbols.iter().copied().chain(self.nonterminals().map(width)).sum();
        let nonterminal = self.nonterminals().map(width).max().unwrap_or(0);
        // A variable may get a number, and be listed again after its rule.
        let variable = 2 * self.variables.iter().map(width).max().unwrap_or(0) + 16;
        let term = |term: &Term, meta: u64| -> u64 {
            let node = |node: &Node| match node {
                Node::Symbol(symbol) => symbols.get(*symbol as usize).copied().unwrap_or(0),
                Node::Meta { .. } => meta,
                // Several names may be tried for it.
                Node::Binder(_) => 4 * variable,
                _ => variable,
            };
            // Its variables' names are compared with all symbols and nonterminals.
            let binds = term.has_binders();
            term.0.iter().map(node).sum::<u64>() + if binds { taken } else { 0 }
        };
        let rules = self.all_rules().map(|rule| {
            let meta = rule.metas.iter().map(|meta| width(&meta.name)).max().unwrap_or(0);
            term(&rule.left, meta) + term(&rule.right, meta) + nonterminal * rule.metas.len() as u64
        });
        (declarations(self).map(|declaration| term(&declaration, nonterminal)))
            .chain(self.productions().map(|production| term(&production.pattern, nonterminal)))
            .chain(rules)
            .chain(self.names().map(width))
            .chain(self.typing.iter().map(|typing| {
                let arguments = typing.symbols.iter().flat_map(|symbol| &symbol.arguments);
                let uses = arguments.map(|arrow| 1 + arrow.parameters.len()).sum::<usize>();
                (uses + typing.symbols.len()) as u64
                    * typing.types.iter().map(width).max().unwrap_or(0)
            }))
            .sum()
    }
}

impl Certificate {
    /// The statement, with every definition that it depends on. It says nothing of validity.
    pub fn statement(&self) -> String {
        let (problem, refutes) = (&self.problem, self.proof.refutes());
        let mut lines = match (self.claim, &problem.program, self.claim.rule(problem)) {
            (Claim::Haskell(property), Some(program), _) => program.statement(property, refutes),
            (.., Some(rule)) => improvement(problem, rule, refutes),
            _ => relation(problem, self.claim, refutes),
        };
        // A Cyrillic letter can pass for a Latin one, and a symbol for `|`.
        let names = problem.names().chain(problem.program.iter().flat_map(Program::names));
        let characters = names.flat_map(|name| name.chars());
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
    let shaped = if problem.observation == Observation::Shapes { " of the same shape" } else { "" };
    let mut lines = if refutes {
        vec![
            format!("the rule {label} is not a contextual improvement."),
            "  Some closed term reaches a value in k steps, but after one use of the rule".into(),
            format!("  it reaches no value{shaped} in at most k steps."),
        ]
    } else {
        vec![
            format!("the rule {label} is a contextual improvement."),
            "  If a closed term reaches a value in k steps, then after one use of the rule,".into(),
            format!("  anywhere in it, it reaches a value{shaped} in at most k steps."),
        ]
    };
    lines.extend(language(problem));
    lines.extend(block("refinement", [rule_with_sorts(problem, rule, "=>")]));
    lines
}

/// The grammars and the evaluation rules.
fn language(problem: &Problem) -> Vec<String> {
    let (terms, variables) = (name(&problem.terms), problem.has_binders().then(|| "var".into()));
    let mut lines =
        vec![grammar("syntax", &terms, variables.into_iter().chain(symbols(problem, &terms)))];
    for (index, class) in (0..).zip(&problem.classes) {
        let keyword = if problem.values == Some(index) { "values" } else { "class" };
        let productions = class.productions.iter().map(|p| production(problem, p, None));
        let variables = class.variables.then(|| "var".into());
        lines.push(grammar(keyword, &name(&class.name), variables.into_iter().chain(productions)));
    }
    for (index, contexts) in (0..).zip(&problem.contexts) {
        let frames = contexts.frames.iter();
        let frames = frames.map(|f| production(problem, &f.production, Some((f.hole, index))));
        let line =
            grammar("contexts", &name(&contexts.name), ["□".into()].into_iter().chain(frames));
        let evaluates = index == 0 && problem.contexts.len() > 1;
        lines.push(line + if evaluates { "    where evaluation happens" } else { "" });
    }
    let evaluation = problem.evaluation.iter().map(|rule| rule_with_sorts(problem, rule, "->"));
    lines.extend(block("evaluation", evaluation));
    lines
}

/// A claim of confluence or termination.
fn relation(problem: &Problem, claim: Claim, refutes: bool) -> Vec<String> {
    let (of_rules, of_evaluation, meaning) = match (claim.question(), refutes) {
        (Some(Question::Termination), false) => {
            ("terminate", "terminates", "Every sequence of steps ends.")
        }
        (Some(Question::Termination), true) => {
            ("do not terminate", "does not terminate", "Some sequence of steps never ends.")
        }
        (_, false) => {
            ("are confluent", "is confluent", "Any two reducts of a term have a common reduct.")
        }
        (_, true) => (
            "are not confluent",
            "is not confluent",
            "Some term has two reducts that have no common reduct.",
        ),
    };
    let terms = match claim {
        Claim::Evaluation(_) => "The terms are closed.",
        Claim::TypedConfluence => "Terms are well typed, and may have variables of any type.",
        _ => "Terms may have variables.",
    };
    if claim.is_about_evaluation() {
        let opening = [format!("evaluation {of_evaluation}."), format!("  {meaning} {terms}")];
        return [opening.into(), language(problem)].concat();
    }
    let (mut lines, mut weak) = (vec![format!("the rules {of_rules}.")], &[][..]);
    let mut strict = &problem.rules[..];
    if let Claim::RelativeTermination(count) = claim {
        (strict, weak) = strict.split_at(strict.len().min(count as usize));
        let which = if refutes { "Some sequence" } else { "No sequence" };
        lines = vec![
            format!("the rules {of_rules} relative to the weak rules."),
            format!("  {which} of steps by both kinds uses the former without end. {terms}"),
        ];
    } else {
        lines.push(format!("  {meaning} {terms}"));
    }
    match &problem.typing {
        Some(typing) => lines.extend(block("symbols", types(problem, typing))),
        None => {
            lines.push(format!("  symbols  {}", Vec::from_iter(symbols(problem, "_")).join(" | ")))
        }
    }
    lines.extend(block("rules", strict.iter().map(|rule| notation::rule(problem, rule, "->"))));
    if !weak.is_empty() {
        lines.extend(block("weak rules", weak.iter().map(|r| notation::rule(problem, r, "->"))));
    }
    lines
}

/// Each symbol with its type.
fn types(problem: &Problem, typing: &Typing) -> Vec<String> {
    let base =
        |&index: &u32| typing.types.get(index as usize).map_or("?".into(), |text| name(text));
    let argument = |Arrow { parameters, result }: &Arrow| {
        let text = Vec::from_iter(parameters.iter().chain([result]).map(base)).join(" -> ");
        if parameters.is_empty() { text } else { format!("({text})") }
    };
    let lines = problem.signature.iter().zip(&typing.symbols).map(|(symbol, of)| {
        let parts = Vec::from_iter(of.arguments.iter().map(argument).chain([base(&of.result)]));
        format!("{} : {}", name(&symbol.name), parts.join(" -> "))
    });
    lines.collect()
}

/// Each symbol, with metavariable 0 in each of its places.
fn declarations(problem: &Problem) -> impl Iterator<Item = Term> {
    (0..).zip(&problem.signature).map(|(index, symbol)| {
        let arguments = symbol.binders.iter().flat_map(|bound| {
            bound.iter().map(|_| Node::Binder(None)).chain([Node::Meta { index: 0, arity: 0 }])
        });
        Term([Node::Symbol(index)].into_iter().chain(arguments).collect())
    })
}

/// Each symbol, with `argument` in each of its places.
fn symbols(problem: &Problem, argument: &str) -> impl Iterator<Item = String> {
    declarations(problem).map(move |term| notation::term(problem, &term, &|_| argument.into()))
}

/// A production, in which a `hole` is a metavariable that stands for a context of its own grammar.
/// Each part may mention all variables in scope, so they are left out.
fn production(problem: &Problem, production: &Production, hole: Option<(u32, u32)>) -> String {
    let sort = |index: u32| production.sorts.get(index as usize).copied().unwrap_or(Sort::Terms);
    let nonterminal = |index: u32| match hole {
        Some((hole, grammar)) if hole == index => sort_name(problem, Sort::Contexts(grammar)),
        _ => sort_name(problem, sort(index)),
    };
    let omits = |index: u32, arguments: &[Option<String>]| {
        arguments.len().saturating_sub(matches!(sort(index), Sort::Contexts(_)).into())
    };
    let binds = production.pattern.has_binders();
    let reserved: Vec<&String> = problem.nonterminals().take_while(|_| binds).collect();
    notation::abridged_term(problem, &production.pattern, &nonterminal, &omits, &reserved)
}

fn grammar(keyword: &str, nonterminal: &str, choices: impl Iterator<Item = String>) -> String {
    format!("  {keyword:8} {nonterminal} ::= {}", choices.collect::<Vec<_>>().join(" | "))
}

fn block(keyword: &str, rules: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    [format!("  {keyword}")].into_iter().chain(rules.into_iter().map(|rule| format!("    {rule}")))
}
