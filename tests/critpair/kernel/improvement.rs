//! The hypotheses of local coherence and of counterexamples. Most of these claims are false.

use critpair_certs::Label::{Assumed, Evaluation, Refinement};
use critpair_certs::Obligation::{Coherent, Impossible, KeepsShape, Stays};
use critpair_certs::{
    Case, Certificate, Coherence, Counterexample, Ending, Evidence, Fact, Goal, Node, Obligation,
    Proof, Step, Term, Valley,
};

use super::{System, accepted, rejected};

/// Grammars, then the evaluation rules (e0), (e1), …, and the claimed rule (r).
fn system(grammars: &str, evaluation: &[&str], claimed: &str) -> System {
    let rules: String = (0..).zip(evaluation).map(|(n, rule)| format!("(e{n}) {rule}\n")).collect();
    let contexts = if grammars.contains("contexts") { "" } else { "contexts E ::= □" };
    System::new(&format!(
        "syntax t ::= a | b | p | q | r | f(t) | g(t) | h(t, t)\n{}\n{contexts}\n\
         evaluation\n{rules}refinement\n(r) {claimed}",
        grammars.replace("; ", "\n")
    ))
}

impl System {
    pub fn case(
        &self,
        obligation: Obligation,
        source: &str,
        fork: &[Step],
        evidence: Evidence,
    ) -> Case {
        let (source, fork) = (self.term(source), fork.into());
        Case {
            goal: Goal {
                obligation,
                names: vec![],
                assumptions: vec![],
                source,
                fork,
                subjects: vec![],
            },
            evidence,
        }
    }

    pub fn proving(&self, cases: Vec<Case>) -> Certificate {
        self.claiming(Proof::Coherence(Coherence { lemmas: vec![], inclusions: vec![], cases }))
    }

    /// A step at the root by an evaluation rule without metavariables.
    fn by(&self, rule: u32) -> Step {
        let result = self.0.problem.evaluation[rule as usize].right.clone();
        Step { label: Evaluation(rule), position: vec![], result }
    }

    /// The join of (e0) with (r), both at the root of the constant `source`.
    fn joining(&self, source: &str, refined: &str, [left, right]: [&[u32]; 2]) -> Case {
        let [left, right] = [left, right].map(|rules| rules.iter().map(|&n| self.by(n)).collect());
        let fork = [self.by(0), self.step(Refinement(0), &[], refined)];
        self.case(Coherent, source, &fork, Evidence::Join(Valley { left, right }))
    }

    /// The cases that no value is the left side of an evaluation rule, and so that none steps.
    fn inert_values(&self) -> Vec<Case> {
        let case = |rule: &critpair_certs::Rule| {
            let split = Evidence::Split { assumption: 0, cases: vec![] };
            let mut case = self.case(Impossible, "a", &[], split);
            case.goal.source = rule.left.clone();
            case.goal.assumptions.push(Fact::Member(Some(0), rule.left.clone()));
            case
        };
        let mut cases: Vec<Case> = self.0.problem.evaluation.iter().map(case).collect();
        let split = Evidence::Split { assumption: 0, cases: (0..cases.len() as u32).collect() };
        cases.push(self.case(Impossible, "M", &[], split));
        let reduct = Term(vec![Node::Meta { index: 1, arity: 0 }]);
        cases.last_mut().unwrap().goal.assumptions =
            vec![Fact::Evaluates(self.term("M"), reduct), Fact::Member(Some(0), self.term("M"))];
        cases
    }
}

#[test]
fn values() {
    let s = system("values V ::= a | b", &[], "a => b");
    rejected(&s.proving(vec![]), "[values] no case for production 1 against (r)");
    let case = s.case(KeepsShape(0), "a", &[s.step(Refinement(0), &[], "b")], Evidence::Grammar);
    rejected(&s.proving(vec![case]), "[values] case 0: the shape changes");
    let s = system("values V ::= f(P); class P ::= a | b", &[], "a => b");
    rejected(&s.proving(vec![]), "[values] no case for production 1 against (r)");
}

#[test]
fn unambiguous() {
    let s = system("values V ::= f(a) | f(t)", &[], "p => a");
    rejected(&s.proving(vec![]), "[unambiguous] no case for production 1 against production 2");
}

#[test]
fn classes() {
    let s = system("values V ::= a; class P ::= p", &["f(P) -> a"], "p => q");
    rejected(&s.proving(vec![]), "[classes] no case for production 1 against (r)");
    let case = s.case(Stays(1), "p", &[s.step(Refinement(0), &[], "q")], Evidence::Grammar);
    rejected(&s.proving(vec![case]), "[classes] case 0: the term leaves its class");
    let grammars = "values V ::= h(t, a); class P ::= p; contexts E ::= □ | h(P, E)";
    let s = system(grammars, &["b -> a"], "p => q");
    rejected(&s.proving(vec![]), "[classes] no case for production 1 against (r)");
}

#[test]
fn left_linear() {
    let reason = "[left-linear] an evaluation rule repeats a metavariable that can hold any term";
    rejected(&system("values V ::= a", &["h(M, M) -> a"], "p => q").proving(vec![]), reason);
    rejected(&system("values V ::= f(t)", &["h(V, V) -> V"], "p => q").proving(vec![]), reason);
    let s = system("values V ::= a; class P ::= p | q", &["h(P, P) -> a"], "p => q");
    let case = s.case(Stays(1), "p", &[s.step(Refinement(0), &[], "q")], Evidence::Grammar);
    rejected(&s.proving(vec![case]), "[left-linear] no case for production 1 against (r)");
}

#[test]
fn coherence() {
    for (contexts, rule, claimed, clause) in [
        ("□", "p -> a", "p => q", "(e0)"),
        ("□", "f(p) -> a", "p => q", "(e0)"),
        ("□ | f(E)", "p -> a", "f(M) => g(M)", "frame 1"),
        ("□ | f(g(E))", "p -> a", "g(M) => f(M)", "frame 1"),
        ("□ | h(q, E)", "p -> a", "q => r", "frame 1"),
    ] {
        let s = system(&format!("values V ::= a; contexts E ::= {contexts}"), &[rule], claimed);
        rejected(&s.proving(vec![]), &format!("[coherence] no case for {clause} against (r)"));
    }
}

#[test]
fn cost_and_join() {
    let s = system("values V ::= a", &["p -> a", "q -> p"], "p => q");
    let claim = |right| s.proving(vec![s.joining("p", "q", [&[], right])]);
    rejected(&claim(&[1, 0]), "[cost] case 0: the refined term takes more steps");
    rejected(&claim(&[1]), "[join] case 0: the two sides end in different terms");
}

#[test]
fn steps() {
    let s = system("values V ::= a", &["p -> f(b)", "q -> a", "g(V) -> V"], "p => q");
    let claim = |step: Step| {
        let mut case = s.joining("p", "q", [&[], &[]]);
        case.goal.source = s.term("h(q, g(b))");
        case.goal.fork[0] = step;
        s.proving(vec![case])
    };
    for (label, position, result, why) in [
        (Evaluation(1), 0, "h(a, g(b))", "the redex is not in an evaluation context"),
        (Evaluation(1), 0, "h(a, a)", "the term changes outside the redex"),
        (Evaluation(1), 0, "h(b, g(b))", "not an instance of (e1)"),
        (Evaluation(2), 1, "h(q, b)", "(e2): a term is not known to be in its class"),
        (Assumed, 0, "h(a, g(b))", "the step is not among the assumptions"),
        (Refinement(0), 0, "h(a, g(b))", "an evaluation step is needed here"),
    ] {
        rejected(&claim(s.step(label, &[position], result)), &format!("[step] case 0: {why}"));
    }
}

#[test]
fn another_rule_of_the_file_is_no_lemma() {
    let s = system("values V ::= a | b", &["p -> a"], "p => b\n(other) a => b");
    let mut case = s.joining("p", "b", [&[], &[]]);
    let left = vec![s.step(Refinement(1), &[], "b")];
    case.evidence = Evidence::Join(Valley { left, right: vec![] });
    let reason = "[step] case 0: step 1: a step by the claimed rule or a lemma is needed here";
    rejected(&s.proving(vec![case]), reason);
}

#[test]
fn values_inert_and_diamond() {
    let claim = |s: &System, inert: Vec<Case>| {
        s.proving([inert, vec![s.joining("p", "a", [&[1], &[]])]].concat())
    };
    let s = system("values V ::= a | b", &["p -> q", "q -> a"], "p => a");
    accepted(&claim(&s, s.inert_values()));
    rejected(&claim(&s, vec![]), "[values-inert] no case for a value that takes a step");

    let s = system("values V ::= a | b", &["p -> q", "q -> a", "q -> b"], "p => a");
    rejected(&claim(&s, s.inert_values()), "[diamond] no case for (e1) against (e2)");

    let s = system("values V ::= a", &["p -> q", "q -> a", "q -> r", "r -> a"], "p => a");
    let uneven = Evidence::Join(Valley { left: vec![], right: vec![s.by(3)] });
    let case = s.case(Obligation::Diamond, "q", &[s.by(1), s.by(2)], uneven);
    let reason = "[diamond] case 0: the reducts must meet in no step, or in one step each";
    rejected(&s.proving(vec![case]), reason);
}

#[test]
fn split() {
    let s = system("values V ::= a | p", &["p -> b"], "q => r");
    rejected(&s.proving(s.inert_values()), "[split] case 0: no case for production 2");
    let mut cases = s.inert_values();
    cases[0].evidence = Evidence::Split { assumption: 0, cases: vec![0] };
    rejected(&s.proving(cases), "[well-formed] case 0: there is no earlier case 0");
}

#[test]
fn induction_and_unique() {
    let s = system("values V ::= a | f(V)", &[], "q => r");
    let claim = |source: &str, member: &str, cited: &str| {
        let evidence = Evidence::Induction { case: 0, terms: vec![s.term(cited)], cases: vec![] };
        let mut case = s.case(Impossible, source, &[], evidence);
        case.goal.assumptions.push(Fact::Member(Some(0), s.term(member)));
        s.proving(vec![case])
    };
    // Using a case for its own source would be circular.
    let reason = "[induction] case 0: the term is no proper subterm of the source";
    rejected(&claim("M", "M", "M"), reason);
    rejected(&claim("f(M)", "M", "M"), "[induction] case 0: the case does not apply");

    let mut equal = s.case(Obligation::Unique, "M", &[], Evidence::Grammar);
    equal.goal.subjects = vec![s.term("M"), s.term("M")];
    let evidence = Evidence::Induction { case: 0, terms: vec![s.term("a"); 3], cases: vec![] };
    let cases = vec![equal.clone(), s.case(Impossible, "f(a)", &[], evidence)];
    rejected(&s.proving(cases), "[induction] case 1: no case for the goal with equal subjects");
    equal.goal.subjects[1] = s.term("a");
    rejected(&s.proving(vec![equal]), "[unique] case 0: two subjects differ");
}

#[test]
fn inclusion() {
    let s = system("values V ::= a | b | f(V); class P ::= a | f(P)", &[], "q => r");
    let claim = |pair| {
        let (lemmas, cases) = Default::default();
        s.claiming(Proof::Coherence(Coherence { lemmas, inclusions: vec![pair], cases }))
    };
    accepted(&claim((1, 0)));
    rejected(&claim((0, 1)), "[inclusion] a production is not in the including class");
}

#[test]
fn counterexamples() {
    let claim = |rules: &[&str], change: &dyn Fn(&System, &mut Counterexample)| {
        let s = system("values V ::= a | b | f(t)", rules, "p => q");
        let mut proof = Counterexample {
            source: s.term("p"),
            run: vec![s.by(0)],
            shape: s.term("a"),
            refinement: s.step(Refinement(0), &[], "q"),
            refined_run: vec![s.by(1)],
            ending: Ending::Value,
        };
        change(&s, &mut proof);
        s.claiming(Proof::Counterexample(proof))
    };
    let rules = ["p -> a", "q -> b"];
    accepted(&claim(&rules, &|_, _| {}));
    let open = |s: &System, proof: &mut Counterexample| {
        (proof.source, proof.refinement) =
            (s.term("h(p, M)"), s.step(Refinement(0), &[0], "h(q, M)"));
    };
    rejected(&claim(&rules, &open), "[closed] the counterexample has a metavariable");
    let reason = "[value] the run does not end in a value of the stated shape";
    rejected(&claim(&rules, &|_, proof| proof.run.clear()), reason);
    rejected(&claim(&rules, &|s, proof| proof.shape = s.term("f(M)")), reason);
    let reason = "[ending] the refined run ends otherwise";
    rejected(&claim(&rules, &|_, proof| proof.ending = Ending::Stuck), reason);
    // The run that is shown is worse, but another is not.
    let reason = "[worse] the refined term reaches such a value in time";
    rejected(&claim(&["p -> a", "q -> b", "q -> a"], &|_, _| {}), reason);
    let lazy = |s: &System, proof: &mut Counterexample| proof.shape = s.term("f(M)");
    rejected(&claim(&["p -> f(a)", "q -> f(b)"], &lazy), reason);
}

#[test]
fn a_case_assumes_nothing_of_other_metavariables() {
    let s = system("values V ::= a", &["p -> a"], "p => a");
    let mut case = s.joining("p", "a", [&[], &[]]);
    accepted(&s.proving(vec![case.clone()]));
    case.goal.assumptions.push(Fact::Member(Some(0), s.term("M")));
    rejected(&s.proving(vec![case.clone()]), "[coherence] no case for (e0) against (r)");
    case.goal.assumptions[0] = Fact::Member(Some(0), s.term("b"));
    rejected(&s.proving(vec![case]), "[coherence] no case for (e0) against (r)");
}
