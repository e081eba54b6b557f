//! Replays the few forms of proof that a theory has, by what Isabelle's manual says they do.

use std::collections::HashMap;

use super::theory::{Lemma, Theory};
use super::tokens::{Result, require};
use super::tree::{AT_MOST, Bindings, IMPLIES, Tree};

/// What Main's simplifier knows of addition.
const ADDITION: [&str; 4] =
    ["0 + ?n = ?n", "?m + 0 = ?m", "Suc ?m + ?n = Suc (?m + ?n)", "?m + Suc ?n = Suc (?m + ?n)"];

/// The named facts inside a proof.
type Local = HashMap<String, Tree>;

fn simplifies(goal: &Tree, rules: &[Tree]) -> Result<()> {
    let normal = goal.normal(rules, &mut HashMap::new());
    require(normal.sides("=").is_some_and(|(l, r)| l == r), || format!("simp leaves {normal:?}"))
}

fn number(tree: &Tree) -> Option<u64> {
    match (tree.sides("+"), tree.sides("::")) {
        (Some((one, other)), _) => Some(number(one)? + number(other)?),
        (_, Some((numeral, _))) => number(numeral),
        _ => tree.0.parse().ok(),
    }
}

fn arithmetic(goal: &Tree) -> Result<()> {
    let numbers = |operator| goal.sides(operator).and_then(|(l, r)| number(l).zip(number(r)));
    let holds =
        numbers("=").is_some_and(|(l, r)| l == r) || numbers(AT_MOST).is_some_and(|(l, r)| l <= r);
    require(holds, || format!("simp does not show {goal:?}"))
}

impl Theory {
    /// The rules of the method `simp` or `simp_all` that comes next.
    fn simpset(&mut self, method: &str) -> Result<Vec<Tree>> {
        let mut rules = [&self.equations[..], &ADDITION.map(Tree::parse)].concat();
        if self.tokens.accept(&format!("( {method} only :")) {
            rules.clear();
        } else if !self.tokens.accept(&format!("( {method} add :")) {
            return self.tokens.expect(method).map(|()| rules);
        }
        rules.extend(self.listed_facts()?);
        self.tokens.expect(")").map(|()| rules)
    }

    /// `goal` for each constructor in place of `variable`, with the variables for its arguments.
    fn cases(&self, goal: &Tree, variable: &str, kind: &str) -> Vec<(Tree, Vec<Tree>)> {
        let case = |(constructor, kinds): &(String, Vec<String>)| {
            let parts: Vec<Tree> = (0..kinds.len()).map(|i| Tree::leaf(&format!("#{i}"))).collect();
            (goal.replaced(&[(variable.into(), Tree::new(constructor, &parts))].into()), parts)
        };
        self.datatypes[kind].iter().map(case).collect()
    }

    /// A lemma about substitution.
    pub fn equation(&mut self, name: &str) -> Result<()> {
        let goal = self.proposition(None)?;
        let mentions = |variable: &str| goal.heads().contains(&variable.into());
        if self.tokens.accept("proof ( rule ext ) fix x :: nat show") {
            let pointwise = self.proposition(None)?;
            let sides: Vec<Tree> =
                goal.1.iter().map(|side| side.applied(&[Tree::leaf("x")])).collect();
            require(pointwise == Tree::new("=", &sides) && !mentions("x"), || {
                "not the goal".into()
            })?;
            self.tokens.expect("by ( cases x )")?;
            let rules = self.simpset("simp_all")?;
            self.cases(&pointwise, "x", "nat")
                .iter()
                .try_for_each(|case| simplifies(&case.0, &rules))?;
            self.tokens.expect("qed")?;
        } else if self.tokens.accept("proof ( induction t") {
            let arbitrary =
                if self.tokens.accept("arbitrary :") { self.tokens.names() } else { vec![] };
            require(arbitrary.iter().all(|x| mentions(x)), || "an unknown variable".into())?;
            self.tokens.expect(") case ( Var x ) show ?case by")?;
            let cases = self.cases(&goal, "t", "tm");
            simplifies(&cases[0].0, &self.simpset("simp")?)?;
            self.tokens.expect("qed")?;
            let rules = if cases.len() > 1 { self.simpset("simp_all")? } else { Vec::new() };
            let general = goal.generalised(|head| arbitrary.iter().any(|x| x == head));
            for (case, parts) in &cases[1..] {
                let hypotheses =
                    parts.iter().map(|t| general.replaced(&[("t".into(), t.clone())].into()));
                simplifies(case, &hypotheses.chain(rules.clone()).collect::<Vec<_>>())?;
            }
        } else {
            self.tokens.expect("by")?;
            simplifies(&goal, &self.simpset("simp")?)?;
        }
        self.note(name, vec![self.generalised(&goal)])
    }

    /// A lemma about a join or a run.
    pub fn lemma(&mut self, name: &str) -> Result<()> {
        let mut fixed = Bindings::new();
        if self.tokens.accept("fixes") {
            for variable in self.tokens.names() {
                let is_new = fixed.insert(variable.as_str().into(), Tree::leaf("tm")).is_none();
                require(is_new && self.constants.is_variable(&variable), || {
                    format!("{variable} again")
                })?;
            }
            self.tokens.expect(":: tm")?;
        }
        let (mut assumptions, mut conclusions) = (Vec::new(), Vec::new());
        while self.tokens.accept(if assumptions.is_empty() { "assumes" } else { "and" }) {
            assumptions.push(self.labelled(&fixed)?);
        }
        while self.tokens.accept(if conclusions.is_empty() { "shows" } else { "and" }) {
            conclusions.push(self.proposition(Some(&fixed))?);
        }
        let mut local: Local = assumptions.iter().cloned().collect();
        self.tokens.expect("proof -")?;
        while self.tokens.accept("have") {
            let (label, goal) = self.labelled(&fixed)?;
            self.prove(&goal, &local, &fixed).map_err(|fault| format!("{label}: {fault}"))?;
            require(local.insert(label, goal).is_none(), || "a label is used again".into())?;
        }
        for goal in &conclusions {
            self.tokens.expect("show")?;
            require(self.proposition(Some(&fixed))? == *goal, || "not the goal".into())?;
            self.prove(goal, &local, &fixed)?;
        }
        self.lemmas.push(Lemma { name: name.into(), assumptions, conclusions });
        self.tokens.expect("qed")?;
        self.note(name, Vec::new())
    }

    fn labelled(&mut self, fixed: &Bindings) -> Result<(String, Tree)> {
        let label = self.tokens.name()?;
        self.tokens.expect(":")?;
        Ok((label, self.proposition(Some(fixed))?))
    }

    fn prove(&mut self, goal: &Tree, local: &Local, fixed: &Bindings) -> Result<()> {
        if self.tokens.accept("by simp") {
            arithmetic(goal)
        } else if self.tokens.accept("by ( rule") {
            let (rule, mut bindings) = (self.fact(local, fixed)?, Bindings::new());
            self.tokens.expect(")")?;
            let (subgoal, conclusion) = match self.tokens.accept("simp") {
                true => rule.sides(IMPLIES).map(|(s, c)| (Some(s), c)).ok_or("no goal is left")?,
                false => (None, &rule),
            };
            require(conclusion.matches(goal, &mut bindings), || {
                format!("{rule:?} is not {goal:?}")
            })?;
            subgoal.map_or(Ok(()), |subgoal| arithmetic(&subgoal.replaced(&bindings)))
        } else if self.tokens.accept("using") {
            let fact = self.fact(local, fixed)?;
            self.tokens.expect("by")?;
            // Stricter than Isabelle: the goal has to be in normal form already.
            let normal = fact.normal(&self.simpset("simp")?, &mut HashMap::new());
            require(normal == *goal, || format!("simp gives {normal:?}, not {goal:?}"))
        } else {
            self.tokens.expect("by")?;
            simplifies(goal, &self.simpset("simp")?)
        }
    }

    /// A fact's name with the attributes `where` and `OF`.
    fn fact(&mut self, local: &Local, fixed: &Bindings) -> Result<Tree> {
        let name = self.tokens.name()?;
        let global = self.facts.get(&name).and_then(|facts| facts.first());
        let mut fact = local.get(&name).or(global).ok_or(format!("no fact {name}"))?.clone();
        if !self.tokens.accept("[") {
            return Ok(fact);
        }
        let mut bindings = Bindings::new();
        while self.tokens.accept(if bindings.is_empty() { "where" } else { "and" }) {
            let variable = format!("?{}", self.tokens.name()?);
            // Isabelle would read a final digit as an index, and find no such variable.
            let exists = fact.heads().contains(&variable.as_str().into())
                && !variable.ends_with(|c: char| c.is_ascii_digit());
            self.tokens.expect("=")?;
            let term = Tree::read(self.tokens.string()?)?;
            self.constants.check(&term, "tm", Some(fixed))?;
            let is_new = bindings.insert(variable.as_str().into(), term).is_none();
            require(exists && is_new, || format!("no variable {variable}"))?;
        }
        if self.tokens.accept(if bindings.is_empty() { "OF" } else { ", OF" }) {
            fact = fact.replaced(&std::mem::take(&mut bindings));
            for label in self.tokens.names() {
                let (premise, rest) = fact.sides(IMPLIES).ok_or("too many premises")?;
                let given = local.get(&label).ok_or(format!("no fact {label}"))?;
                require(premise.matches(given, &mut bindings), || {
                    format!("{given:?} is not {premise:?}")
                })?;
                fact = rest.clone();
            }
        }
        self.tokens.expect("]").map(|()| fact.replaced(&bindings))
    }
}
