//! Steps of → and ⇒, and the joins that are made of them.

use std::collections::BTreeSet;

use critpair_certs::{Label, Step, Valley};

use super::derivation::Assumptions;
use crate::clause::{Change, Clause, Relation, follow};
use crate::rejection::{Result, all, any, nth, reject, require};
use crate::rule::Rule;
use crate::substitution::Substitution;
use crate::term::Term;

impl Assumptions<'_> {
    /// Whether some nest of frames leads from the root of `term` to `position`.
    pub fn is_evaluation_position(&self, mut term: Term, position: &[u32]) -> Result<bool> {
        let mut hole_depths = BTreeSet::from([0]);
        for (depth, &index) in position.iter().enumerate() {
            let rest = position.get(depth..).unwrap_or_default();
            if hole_depths.contains(&depth) {
                let layers = self.layers(0, term)?.into_iter().filter(|l| rest.starts_with(l));
                hole_depths.extend(layers.map(|layer| depth + layer.len()));
            }
            (term, _) = self.language.terms.subterm(term, &[index])?;
        }
        Ok(hole_depths.contains(&position.len()))
    }

    /// Checks a step `source` → result, and returns the result.
    pub fn evaluate(&self, source: Term, step: &Step) -> Result<Term> {
        let change = Change::new(self.language.terms, source, step)?;
        match step.label {
            Label::Evaluation(rule) => {
                let rule = nth(&self.language.evaluation, rule, "evaluation rule")?;
                self.apply(&rule.clause, &change)?;
            }
            Label::Assumed => {
                let results = self.objects(Relation::Evaluates, change.redex)?.concat();
                let assumed = any(results, |result| self.equal(result, change.contractum))?;
                require(assumed, "step", "the step is not among the assumptions")?;
            }
            _ => return Err(reject("step", "an evaluation step is needed here")),
        }
        let evaluated = self.is_evaluation_position(source, &step.position)?;
        require(evaluated, "step", "the redex is not in an evaluation context")?;
        Ok(change.result)
    }

    /// Checks a step `source` ⇒ result, and returns the result. In an argument of a metavariable,
    /// it stands for one step in each copy.
    pub fn refine(&self, source: Term, step: &Step) -> Result<Term> {
        let terms = self.language.terms;
        let (result, rule, solutions) = self.refine_freely(source, step)?;
        let is_closed = |meta: Term, sigma: &Substitution| {
            let scope = terms.scope(meta)?;
            let (term, _) = terms.instance(meta, scope, sigma)?;
            Ok(terms.scope(term)? <= scope && (self.closed || terms.is_ground(term)?))
        };
        let closed = any(&solutions, |sigma| all(&rule.fresh, |&meta| is_closed(meta, sigma)))?;
        require(closed, "step", "a fresh metavariable gets a term that may be open")?;
        Ok(result)
    }

    /// As [`Self::refine`], where a fresh metavariable may get any term.
    pub fn refine_freely(
        &self,
        source: Term,
        step: &Step,
    ) -> Result<(Term, &Rule, Vec<Substitution>)> {
        let change = Change::new(self.language.terms, source, step)?;
        let unknown = || reject("step", "a step by the claimed rule or a lemma is needed here");
        let rule = self.language.refinement.get(&step.label).ok_or_else(unknown)?;
        Ok((change.result, rule, self.apply(&rule.clause, &change)?))
    }

    fn apply(&self, rule: &Clause, change: &Change) -> Result<Vec<Substitution>> {
        let solutions = self.solutions(&change.against(rule), &rule.premises)?;
        if !solutions.is_empty() {
            Ok(solutions)
        } else if self.language.terms.matches(&change.against(rule))? {
            Err(reject("step", "a term is not known to be in its class").within(&rule.name))
        } else {
            Err(reject("step", format_args!("not an instance of {}", rule.name)))
        }
    }

    /// Checks `reduct` →ᵏ · ⇒* · ᵐ← `refined` with m ≤ 1 + k, and returns k.
    pub fn counted_join(&self, reduct: Term, refined: Term, valley: &Valley) -> Result<usize> {
        let k = valley.left.iter().take_while(|step| step.label.is_evaluation()).count();
        let (evaluation, refinement) = valley.left.split_at(k);
        let left = follow(reduct, evaluation, |term, step| self.evaluate(term, step))?;
        let left = follow(left, refinement, |term, step| self.refine(term, step))?;
        let right = follow(refined, &valley.right, |term, step| self.evaluate(term, step))?;
        require(self.equal(left, right)?, "join", "the two sides end in different terms")?;
        require(valley.right.len() <= 1 + k, "cost", "the refined term takes more steps")?;
        Ok(k)
    }

    /// Checks that `left` and `right` are equal, or meet in one evaluation step each.
    pub fn even_join(&self, left: Term, right: Term, valley: &Valley) -> Result<()> {
        let even = matches!((valley.left.len(), valley.right.len()), (0, 0) | (1, 1));
        require(even, "diamond", "the reducts must meet in no step, or in one step each")?;
        let left = follow(left, &valley.left, |term, step| self.evaluate(term, step))?;
        let right = follow(right, &valley.right, |term, step| self.evaluate(term, step))?;
        require(self.equal(left, right)?, "join", "the two sides end in different terms")
    }
}
