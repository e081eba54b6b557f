//! Claims, and the evidence for and against them. `docs/theory.md` says what each piece shows.
//!
//! The order of fields and variants is the byte format: only ever append a variant.

use serde::{Deserialize, Serialize};

use crate::haskell::{Lemma, Property, Witness};
use crate::{Loop, Node, Problem, Rule, Stage, Term, Termination};

/// A question about a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// The refinement rule with this index is a contextual improvement.
    Improvement(u32),
    /// The problem's `rules` are confluent.
    Confluence,
    /// The rule of the problem's `program` has this property.
    Haskell(Property),
    /// The problem's `rules` terminate.
    Termination,
    /// So many of the first `rules` terminate relative to the others.
    RelativeTermination(u32),
    /// About the `evaluation` rules on terms with variables, where the contexts are those of a
    /// replacement map.
    ContextSensitive(Question),
    /// About evaluation of closed terms.
    Evaluation(Question),
    /// The problem's `rules` are confluent on the terms that its `typing` allows.
    TypedConfluence,
}

/// What is asked of a rewrite relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Whether any two reducts of a term have a common reduct.
    Confluence,
    /// Whether every sequence of steps ends.
    Termination,
}

/// The method that decides a claim, with what the kernel needs to follow it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Proof {
    /// Proves improvement.
    Coherence(Coherence),
    /// Refutes improvement.
    Counterexample(Counterexample),
    /// Proves confluence: the rules terminate, and their critical pairs join.
    KnuthBendix {
        /// A lexicographic path order, with one entry for each symbol.
        order: Vec<Status>,
        /// The joins.
        pairs: Vec<CriticalPair>,
    },
    /// Proves confluence: left sides are linear, and all critical pairs are trivial.
    Orthogonal,
    /// Proves confluence: both sides are linear, and these pairs are strongly closed.
    StronglyClosed(Vec<CriticalPair>),
    /// Refutes confluence.
    Divergence(Divergence),
    /// Proves a property of a Haskell rule. The last lemmas state it, one for each equation.
    Induction(Vec<Lemma>),
    /// Refutes a property of a Haskell rule.
    Witness(Witness),
    /// Proves confluence.
    Stages(#[serde(deserialize_with = "crate::bounded::list")] Vec<Stage>),
    /// Proves termination.
    Termination(Termination),
    /// Refutes termination.
    Loop(Loop),
    /// Proves that evaluation is confluent: distinct reducts meet in one step each. It has no lemmas.
    Diamond(Coherence),
}

/// What justifies a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    /// One of the problem's `evaluation` rules.
    Evaluation(u32),
    /// An evaluation step that the enclosing case assumes.
    Assumed,
    /// One of the problem's `refinement` rules: the claimed one.
    Refinement(u32),
    /// One of the proof's lemmas.
    Lemma(u32),
    /// One of the problem's `rules`.
    Rule(u32),
}

/// One step from a term that the context supplies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// The rule.
    pub label: Label,
    /// The path from the root to the redex. Arguments count from 0, and a binder has one.
    pub position: Vec<u32>,
    /// The whole term after the step.
    pub result: Term,
}

/// Two sequences of steps that end in one term.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Valley {
    /// The steps from the first term.
    pub left: Vec<Step>,
    /// The steps from the second term.
    pub right: Vec<Step>,
}

/// The evidence that a rule and its lemmas are locally coherent with evaluation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coherence {
    /// Further refinement rules, proved together with the claimed one.
    pub lemmas: Vec<Rule>,
    /// Pairs of classes of which the first is part of the second.
    pub inclusions: Vec<(u32, u32)>,
    /// Every obligation must be an instance of one of these.
    pub cases: Vec<Case>,
}

/// What must be shown of a case's source and fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obligation {
    /// An evaluation step and a refinement step join, at no extra cost.
    Coherent,
    /// Two evaluation steps have one result, or meet in one step each.
    Diamond,
    /// The result of a refinement step is in this class.
    Stays(u32),
    /// The result of a refinement step is in this class, with the source's shape.
    KeepsShape(u32),
    /// It cannot be that a member of this class takes the refinement step.
    Rigid(u32),
    /// It cannot be that the assumptions hold.
    Impossible,
    /// It cannot be that the source matches two productions of this class.
    Unambiguous(u32),
    /// The first of the subjects equals the second, the third the fourth, and so on.
    Unique,
    /// The result of a refinement step is a context of this grammar around the first subject. If a
    /// second subject is a context too, it refines to that one, whatever fills them.
    KeepsContext(u32),
    /// It cannot be that a term that evaluation looks for in a hole takes the refinement step.
    KeepsFiller,
}

/// An assumption about the metavariables of a case. Binders at the roots of its terms stand for
/// variables that no metavariable mentions, except through its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// The term is in the class. `None` is the class of all terms.
    Member(Option<u32>, Term),
    /// The first term evaluates to the second in one step.
    Evaluates(Term, Term),
    /// The term is a variable.
    Variable(Term),
    /// For a context grammar: the first term is the second, a context, around the third.
    Fills(u32, Term, Term, Term),
    /// No metavariable stands for a term with a free variable.
    Closed,
}

/// An obligation, for all instances that satisfy the assumptions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// What is to be shown.
    pub obligation: Obligation,
    /// Names for the metavariables, for display.
    pub names: Vec<String>,
    /// What may be taken for granted.
    #[serde(deserialize_with = "crate::bounded::list")]
    pub assumptions: Vec<Fact>,
    /// The term in question.
    pub source: Term,
    /// The steps from `source` that the obligation speaks of, evaluation first.
    pub fork: Vec<Step>,
    /// The further terms that the obligation speaks of.
    pub subjects: Vec<Term>,
}

/// A goal and why it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// The statement.
    pub goal: Goal,
    /// The reason.
    pub evidence: Evidence,
}

/// Why a goal holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Evidence {
    /// The two results of the fork join.
    Join(Valley),
    /// What is to be shown can be read off the terms and the grammars.
    Grammar,
    /// An `Impossible` or `Unique` case applies to a proper subterm of the source.
    Induction {
        /// The index of that case, which need not be an earlier one.
        case: u32,
        /// The instances of its source and its subjects.
        terms: Vec<Term>,
        /// Earlier cases, for the goal in which those subjects are equal.
        cases: Vec<u32>,
    },
    /// Each way in which an assumption can hold is an instance of an earlier case.
    Split {
        /// The index of the assumption.
        assumption: u32,
        /// The indices of the earlier cases.
        cases: Vec<u32>,
    },
}

/// A closed term that a refinement step makes worse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counterexample {
    /// The term.
    pub source: Term,
    /// Its run to a value.
    pub run: Vec<Step>,
    /// That value's shape, with metavariable 0 for each part that the grammar leaves open.
    pub shape: Term,
    /// The step by the claimed rule.
    pub refinement: Step,
    /// One run of the refined term, to show to people. The kernel explores all of them itself.
    pub refined_run: Vec<Step>,
    /// How that run ends.
    pub ending: Ending,
}

/// What the last term of a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It is a value.
    Value,
    /// It is no value, and has no step.
    Stuck,
    /// It is no value, and has a step.
    Running,
}

/// A symbol's place in a lexicographic path order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// A symbol precedes those of lower rank.
    pub rank: u32,
    /// The order in which its arguments are compared.
    pub arguments: Vec<u32>,
}

/// An overlap of two rules, and how it joins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CriticalPair {
    /// Names for the variables, for display.
    pub names: Vec<String>,
    /// The term in which the rules overlap.
    pub peak: Term,
    /// The step at the position of the overlap.
    pub inner: Step,
    /// The step at the root.
    pub outer: Step,
    /// Joins of the inner step's result, on the left, with the outer step's.
    pub valleys: Vec<Valley>,
}

/// A term with two reducts that have no common reduct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Divergence {
    /// Names for the variables, for display.
    pub names: Vec<String>,
    /// The term.
    pub peak: Term,
    /// The steps to the first reduct.
    pub left: Vec<Step>,
    /// The steps to the second reduct.
    pub right: Vec<Step>,
    /// Why they never meet.
    pub separation: Separation,
}

/// Why two terms have no common reduct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Separation {
    /// They are distinct normal forms.
    NormalForms,
    /// The parts that no step can change do not unify.
    Tcap,
    /// A deterministic automaton that is closed under the rules gives them different states.
    Automaton(Vec<Transition>),
    /// Each lies in a finite set of terms that no step leaves, and the two sets are disjoint.
    Reducts([Vec<Term>; 2]),
    /// In an automaton that no step leads out of, they have two states that share no term.
    Approximation {
        /// One left side may have several.
        transitions: Vec<Transition>,
        /// A state of each term.
        states: [u32; 2],
    },
}

/// A transition `head(arguments) → state` of a tree automaton.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    /// A symbol, or a variable of the two terms, which counts as a constant.
    pub head: Node,
    /// The states of the arguments.
    pub arguments: Vec<u32>,
    /// The state of the term.
    pub state: u32,
}

impl Claim {
    /// What it asks, if it is about a rewrite relation as a whole.
    pub fn question(self) -> Option<Question> {
        match self {
            Self::Confluence | Self::TypedConfluence => Some(Question::Confluence),
            Self::Termination | Self::RelativeTermination(_) => Some(Question::Termination),
            Self::ContextSensitive(question) | Self::Evaluation(question) => Some(question),
            Self::Improvement(_) | Self::Haskell(_) => None,
        }
    }

    /// Whether that relation is evaluation, and not that of the `rules`.
    pub fn is_about_evaluation(self) -> bool {
        matches!(self, Self::ContextSensitive(_) | Self::Evaluation(_))
    }
}

impl Label {
    /// The rule that it names, among those of `problem` and the `lemmas`.
    pub fn rule<'a>(self, problem: &'a Problem, lemmas: &'a [Rule]) -> Option<&'a Rule> {
        match self {
            Self::Assumed => None,
            Self::Evaluation(index) => problem.evaluation.get(index as usize),
            Self::Refinement(index) => problem.refinement.get(index as usize),
            Self::Lemma(index) => lemmas.get(index as usize),
            Self::Rule(index) => problem.rules.get(index as usize),
        }
    }

    /// Whether the step is one of evaluation, and so is counted.
    pub fn is_evaluation(self) -> bool {
        matches!(self, Self::Evaluation(_) | Self::Assumed)
    }
}

impl Proof {
    /// Whether this is evidence against the claim.
    pub fn refutes(&self) -> bool {
        use Proof::{Counterexample, Divergence, Loop, Witness};
        matches!(self, Counterexample(_) | Divergence(_) | Witness(_) | Loop(_))
    }
}
