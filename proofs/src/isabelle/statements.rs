//! The lemmas for each kind of proof.

use critpair_certs::{
    Case, Counterexample, CriticalPair, Derived, Divergence, Ending, Evidence, Goal, Label, Node,
    Obligation, ParallelPair, Proof, Sort, Stage, Step, Valley,
};

use super::clauses::{Predicate, System};
use super::lemma::{Lemma, Written};
use super::limits::{MALFORMED, Result};
use super::names::commented;
use super::script::Script;
use super::terms::scope;

pub fn lemmas<'a>(script: &mut Script<'a>, proof: &'a Proof) -> Result<()> {
    match proof {
        Proof::Orthogonal | Proof::Induction(_) | Proof::Witness(_) => Ok(()),
        Proof::Termination(_) | Proof::Diamond(_) => Ok(()),
        Proof::KnuthBendix { pairs, .. } | Proof::StronglyClosed(pairs) => {
            critical_pairs(script, pairs, true)
        }
        // The steps of a later stage are by rules that the theory does not have.
        Proof::Stages(stages) => stages.first().map_or(Ok(()), |first| stage(script, first)),
        Proof::Loop(proof) => {
            let mut lemma = Lemma::new(script.system, &proof.names, &[], 0)?;
            lemma.show_run(lemma.read(&proof.start)?, &proof.steps)?;
            script.lemma("loop_run", "The steps of the loop", &lemma)
        }
        Proof::Divergence(proof) => divergence(script, proof),
        Proof::Counterexample(proof) => counterexample(script, proof),
        Proof::Coherence(proof) => proof
            .cases
            .iter()
            .enumerate()
            .try_for_each(|(number, found)| case(script, number, found)),
    }
}

/// The rules of these steps, for a comment.
fn titles<'a>(system: &System, steps: impl IntoIterator<Item = &'a Step>) -> String {
    let title = |step: &Step| match system.rules.get(&step.label).and_then(|r| r.title.as_ref()) {
        Some(title) => format!("rule {}", commented(title)),
        None => "an assumed step".into(),
    };
    steps.into_iter().map(title).collect::<Vec<_>>().join(" against ")
}

fn stage(script: &mut Script, stage: &Stage) -> Result<()> {
    match stage {
        Stage::Orthogonal => Ok(()),
        Stage::StronglyClosed(pairs)
        | Stage::DevelopmentClosed(pairs)
        | Stage::KnuthBendix { pairs, .. } => critical_pairs(script, pairs, true),
        Stage::Ordered { pairs, .. } => critical_pairs(script, pairs, false),
        Stage::Labelling { pairs, .. } | Stage::PairSystem { pairs, .. } => {
            (1..).zip(pairs).try_for_each(|(number, pair)| parallel_pair(script, number, pair))
        }
        Stage::Redundant { rules, .. } => {
            (1usize..).zip(rules).try_for_each(|(number, derived)| {
                let Derived { rule, steps } = derived;
                let names = Vec::from_iter(rule.metas.iter().map(|meta| meta.name.clone()));
                let mut lemma = Lemma::new(script.system, &names, &[], 0)?;
                lemma.show_run(lemma.read(&rule.left)?, steps)?;
                let title = format!("The steps that rule {} abbreviates", commented(&rule.name));
                script.lemma(&format!("derived_{number}"), &title, &lemma)
            })
        }
    }
}

/// Unless they `meet`, the ends of a valley are equal up to laws that the theory does not state.
fn critical_pairs(script: &mut Script, pairs: &[CriticalPair], meet: bool) -> Result<()> {
    for (number, pair) in (1usize..).zip(pairs) {
        let mut lemma = Lemma::new(script.system, &pair.names, &[], 0)?;
        let peak = lemma.read(&pair.peak)?;
        let (left, right) =
            (lemma.show_step(peak, &pair.inner)?, lemma.show_step(peak, &pair.outer)?);
        for valley in &pair.valleys {
            let ends = (lemma.show_run(left, &valley.left)?, lemma.show_run(right, &valley.right)?);
            if meet {
                lemma.meet(ends.0, ends.1)?;
            }
        }
        let what = if meet { "its join" } else { "a run from each side" };
        let rules = titles(script.system, [&pair.inner, &pair.outer]);
        let title = format!("The peak and {what}: {rules}");
        script.lemma(&format!("critical_pair_{number}"), &title, &lemma)?;
    }
    Ok(())
}

fn parallel_pair(script: &mut Script, number: usize, pair: &ParallelPair) -> Result<()> {
    let mut lemma = Lemma::new(script.system, &pair.names, &[], 0)?;
    let peak = lemma.read(&pair.peak)?;
    let (left, right) = (lemma.show_run(peak, &pair.inner)?, lemma.show_step(peak, &pair.outer)?);
    show_valley(&mut lemma, left, right, &pair.valley)?;
    let title =
        format!("Parallel steps against {}, and the join", titles(script.system, [&pair.outer]));
    script.lemma(&format!("critical_pair_{number}"), &title, &lemma)
}

fn show_valley(lemma: &mut Lemma, left: Written, right: Written, valley: &Valley) -> Result<()> {
    let (left, right) =
        (lemma.show_run(left, &valley.left)?, lemma.show_run(right, &valley.right)?);
    lemma.meet(left, right)
}

fn divergence<'a>(script: &mut Script<'a>, proof: &'a Divergence) -> Result<()> {
    for (name, which, steps) in
        [("left_run", "One", &proof.left), ("right_run", "Another", &proof.right)]
    {
        let mut lemma = Lemma::new(script.system, &proof.names, &[], 0)?;
        lemma.show_run(lemma.read(&proof.peak)?, steps)?;
        script.lemma(name, &format!("{which} run from the peak"), &lemma)?;
    }
    Ok(())
}

fn counterexample(script: &mut Script, proof: &Counterexample) -> Result<()> {
    let values = Sort::Class(script.system.terms.problem.values.ok_or(MALFORMED)?);
    let mut lemma = Lemma::new(script.system, &[], &[], 0)?;
    let source = lemma.read(&proof.source)?;
    let value = lemma.show_run(source, &proof.run)?;
    lemma.show_member(values, value)?;
    script.lemma("original_run", "The term reaches a value", &lemma)?;

    let mut lemma = Lemma::new(script.system, &[], &[], 0)?;
    let refined = lemma.show_step(source, &proof.refinement)?;
    let last = lemma.show_run(refined, &proof.refined_run)?;
    if proof.ending == Ending::Value {
        lemma.show_member(values, last)?;
    }
    script.lemma(
        "refined_run",
        "The claimed rule applies to it, and this is one run of the result",
        &lemma,
    )
}

fn case<'a>(
    script: &mut Script<'a>,
    number: usize,
    Case { goal, evidence }: &'a Case,
) -> Result<()> {
    let Evidence::Join(valley) = evidence else { return Ok(()) };
    let scope = goal.subjects.iter().map(scope).fold(scope(&goal.source), u32::max);
    let mut lemma = Lemma::new(script.system, &goal.names, &goal.assumptions, scope)?;
    let source = lemma.read(&goal.source)?;
    let fork = goal.fork.iter().map(|step| lemma.show_step(source, step));
    let fork = fork.collect::<Result<Vec<_>>>()?;
    let (name, claim) = match (goal.obligation, &fork[..]) {
        (Obligation::Coherent, &[reduct, refined]) => {
            let count = valley.left.iter().take_while(|step| step.label.is_evaluation()).count();
            let (evaluation, refinement) = valley.left.split_at(count);
            let left = lemma.show_run(reduct, evaluation)?;
            let left = lemma.show_refinements(left, refinement)?;
            let right = lemma.show_run(refined, &valley.right)?;
            lemma.meet(left, right)?;
            lemma.show_calculation(Predicate::Cost(valley.right.len(), count).of(&[]));
            ("join", "Evaluation and refinement join at no extra cost")
        }
        (Obligation::Diamond, &[left, right]) => {
            show_valley(&mut lemma, left, right, valley)?;
            ("diamond", "Two steps of evaluation meet evenly")
        }
        (Obligation::KeepsContext(grammar), &[refined]) => {
            show_context(&mut lemma, goal, Sort::Contexts(grammar), refined, &valley.left, scope)?;
            ("context_kept", "Refinement leaves a context around the filler")
        }
        _ => return Err(MALFORMED),
    };
    let rules = titles(script.system, &goal.fork);
    script.lemma(&format!("{name}_{number}"), &format!("{claim}: {rules}"), &lemma)
}

/// Shows that `refined` is a context around the goal's filler, and that the goal's own context, if
/// it has one, refines to that whatever fills both.
fn show_context(
    lemma: &mut Lemma,
    goal: &Goal,
    sort: Sort,
    refined: Written,
    steps: &[Step],
    scope: u32,
) -> Result<()> {
    let (terms, refined) = (lemma.terms(), lemma.stated(refined.term)?);
    let filler = lemma.stated(terms.read(goal.subjects.first().ok_or(MALFORMED)?, scope)?)?;
    let mut target = None;
    if let Some(context) = goal.subjects.get(1) {
        let any = Node::Meta { index: unused_meta(goal), arity: 0 };
        let filled = context.0.iter().map(|&node| if node == Node::Hole { any } else { node });
        let end =
            lemma.show_refinements(lemma.read(&critpair_certs::Term(filled.collect()))?, steps)?;
        target =
            Some((terms.read(&critpair_certs::Term(vec![any]), scope)?, lemma.stated(end.term)?));
    }
    for (context, found) in terms.decompositions(refined, filler)? {
        let reached = target.map(|(any, end)| terms.plug(context, any).map(|term| term == end));
        let belongs = Predicate::Belongs(sort).of(&[context]);
        if found == filler
            && reached.transpose()?.unwrap_or(true)
            && let Some(line) = lemma.derivation.derive(&belongs, Label::Assumed)?
        {
            lemma.conclusions.push(line);
            lemma.show_calculation(Predicate::Fills.of(&[refined, context, filler]));
            if let Some((any, end)) = target {
                lemma.show_calculation(Predicate::Fills.of(&[end, context, any]));
            }
            return Ok(());
        }
    }
    Err(lemma.failure())
}

/// The index by which a certificate's steps refer to any term in a hole: the first after the goal's.
fn unused_meta(goal: &Goal) -> u32 {
    use critpair_certs::Fact::{Closed, Evaluates, Fills, Member, Variable};
    let assumed = goal.assumptions.iter().flat_map(|fact| match fact {
        Member(_, term) | Variable(term) => vec![term],
        Evaluates(source, result) => vec![source, result],
        Fills(_, whole, context, filler) => vec![whole, context, filler],
        Closed => Vec::new(),
    });
    let results = goal.fork.iter().map(|step| &step.result);
    let terms = assumed.chain(results).chain(&goal.subjects).chain([&goal.source]);
    let next =
        |node: &Node| if let Node::Meta { index, .. } = node { index.saturating_add(1) } else { 0 };
    terms.flat_map(|term| &term.0).map(next).max().unwrap_or(0)
}
