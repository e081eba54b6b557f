//! The hypotheses of the criteria that a proof of confluence combines, and of its refutations.
//! What a rejected certificate says is false, unless a comment says otherwise.
//!
//! A step is written `2@0.1 f(b)`: the rule's number as in messages, or `?` for the assumed step,
//! the position unless it is the root, and the result. A valley is written `steps | steps`.

mod approximation;
mod development_closed;
mod divergence;
mod ordered;
mod parallel_pairs;
mod redundant;
mod replacement_maps;
mod systems;

use critpair_certs::{
    Certificate, CriticalPair, Divergence, Filter, Label, Node, Order, ParallelPair, Precedence,
    Proof, Removal, Separation, Stage, Step, Symbol, Term, Termination, Valley,
};

use super::System;

/// Locally confluent, with the two normal forms c and d.
const CYCLE: &str = "a -> b  a -> c  b -> a  b -> d";

/// Has no critical pair, but eq(c, c) has the two normal forms yes and no.
const NONLINEAR: &str = "eq(x, x) -> yes  eq(x, s(x)) -> no  c -> s(c)";

/// Its critical pairs join, but f(a, a) reaches c and f(b, b), which never gets there.
const COPYING: &str = "f(a, a) -> c  a -> b  f(b, x) -> f(x, x)  f(x, b) -> f(x, x)";

const BETA: &str = "app(lam(v. F[v]), M) -> F[M]";

/// A metavariable has its place here as its index, in every term. A symbol with such a name stands
/// for it too, and can have arguments that a pattern cannot.
const METAS: [&str; 5] = ["x", "y", "z", "F", "M"];

struct Rules(System);

fn plain(rules: &str) -> Rules {
    Rules::new(&format!("(VAR x y z) (RULES {rules})"))
}

fn with_map(map: &str, rules: &str) -> Rules {
    Rules::new(&format!("(VAR x y z) (REPLACEMENT-MAP {map}) (RULES {rules})"))
}

fn with_binders(rules: &[&str]) -> Rules {
    let symbols = "a | b | c | d | yes | no | g(t) | s(t) | eq(t, t) | app(t, t) | lam(v. t)";
    let rules: String = (1..).zip(rules).map(|(n, rule)| format!("({n}) {rule}\n")).collect();
    Rules::new(&format!("syntax t ::= var | {symbols}\nrules\n{rules}"))
}

/// Removes the first `count` rules at once.
fn removing(order: Order, count: u32) -> Termination {
    Termination { removals: vec![Removal { order, rules: (0..count).collect() }], cuts: vec![] }
}

impl Rules {
    fn new(text: &str) -> Self {
        Self(System::new(text))
    }

    fn symbol(&self, name: &str) -> u32 {
        self.0.0.problem.signature.iter().position(|symbol| symbol.name == name).unwrap() as u32
    }

    fn term(&self, text: &str) -> Term {
        let input = self.0.0.term(text, false).unwrap();
        let place = |name: &String| METAS.iter().position(|meta| meta == name).map(|at| at as u32);
        let renumbered = input.term.0.iter().map(|&node| match node {
            Node::Symbol(symbol) => {
                let Symbol { name, binders, .. } = &self.0.0.problem.signature[symbol as usize];
                place(name).map_or(node, |index| Node::Meta { index, arity: binders.len() as u32 })
            }
            Node::Meta { index, arity } => {
                Node::Meta { index: place(&input.names[index as usize]).expect(text), arity }
            }
            Node::Binder(_) => Node::Binder(None),
            _ => node,
        });
        Term(renumbered.collect())
    }

    fn steps(&self, text: &str) -> Vec<Step> {
        let step = |text: &str| {
            let (place, result) = text.split_once(' ').unwrap();
            let mut numbers = place.split(['@', '.']).map(str::parse::<u32>);
            let label = match numbers.next().unwrap() {
                Ok(rule) if self.0.0.problem.rules.is_empty() => Label::Evaluation(rule - 1),
                Ok(rule) => Label::Rule(rule - 1),
                Err(_) => Label::Assumed,
            };
            Step { label, position: numbers.flatten().collect(), result: self.term(result) }
        };
        text.split(';').map(str::trim).filter(|text| !text.is_empty()).map(step).collect()
    }

    fn valley(&self, text: &str) -> Valley {
        let (left, right) = text.split_once('|').unwrap();
        Valley { left: self.steps(left), right: self.steps(right) }
    }

    fn pair(&self, peak: &str, inner: &str, outer: &str, valleys: &[&str]) -> CriticalPair {
        let [inner, outer] = [inner, outer].map(|step| self.steps(step).remove(0));
        let valleys = valleys.iter().map(|valley| self.valley(valley)).collect();
        CriticalPair { names: vec![], peak: self.term(peak), inner, outer, valleys }
    }

    fn parallel(&self, peak: &str, inner: &str, outer: &str, valley: &str) -> ParallelPair {
        let (inner, outer) = (self.steps(inner), self.steps(outer).remove(0));
        let (peak, valley) = (self.term(peak), self.valley(valley));
        ParallelPair { names: vec![], peak, inner, outer, valley }
    }

    /// The critical pairs of [`CYCLE`].
    fn pairs_of_cycle(&self) -> Vec<CriticalPair> {
        vec![
            self.pair("a", "2 c", "1 b", &["| 3 a; 2 c"]),
            self.pair("b", "4 d", "3 a", &["| 1 b; 4 d"]),
        ]
    }

    /// Symbols rank in order of first occurrence, and keep all arguments unless `kept` lists others.
    fn precedence(&self, kept: &[(&str, &[u32])]) -> Vec<Precedence> {
        let entries = (0..).zip(&self.0.0.problem.signature).map(|(symbol, declared)| {
            let listed = kept.iter().find(|(name, _)| *name == declared.name);
            let all = (0..declared.binders.len() as u32).collect();
            let filter = Filter::Keep(listed.map_or(all, |(_, kept)| kept.to_vec()));
            Precedence { symbol, rank: 99 - symbol, weight: 0, filter }
        });
        entries.collect()
    }

    fn path_order(&self) -> Order {
        Order::Lexicographic(self.precedence(&[]))
    }

    fn by(&self, stages: impl Into<Vec<Stage>>) -> Certificate {
        self.0.claiming(Proof::Stages(stages.into()))
    }

    fn diverging(&self, peak: &str, fork: &str, separation: Separation) -> Certificate {
        let (peak, Valley { left, right }) = (self.term(peak), self.valley(fork));
        let divergence = Divergence { names: vec![], peak, left, right, separation };
        self.0.claiming(Proof::Divergence(divergence))
    }

    fn sets(&self, sets: [&[&str]; 2]) -> Separation {
        Separation::Reducts(sets.map(|set| set.iter().map(|term| self.term(term)).collect()))
    }
}
