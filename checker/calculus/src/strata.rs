//! The order in which the classes of one term are decided, where one asks that it is not in another.

use crate::{Calculus, Clause, Condition, Schema, Sort};

impl Calculus {
    /// A level for each class: no lower than those that it asks the same term to be in, and above
    /// those that it asks it not to be in. The error is a class for which there is none.
    pub fn strata(&self) -> Result<Vec<usize>, usize> {
        let asked = |class: &crate::Grammar| {
            let mut asked = Vec::new();
            class.productions.iter().for_each(|production| ask(production, &mut asked));
            asked
        };
        let asked: Vec<Vec<(usize, bool)>> = self.classes.iter().map(asked).collect();
        let mut levels = vec![0; asked.len()];
        loop {
            let level = |asked: &Vec<(usize, bool)>| {
                asked.iter().map(|&(other, negated)| levels[other] + usize::from(negated)).max()
            };
            let next: Vec<usize> = asked.iter().map(|asked| level(asked).unwrap_or(0)).collect();
            if let Some(class) = next.iter().position(|&level| level > asked.len()) {
                return Err(class);
            } else if next == levels {
                return Ok(levels);
            }
            levels = next;
        }
    }
}

/// Under a symbol, a production speaks only of smaller terms, whose classes are known.
fn ask(production: &Clause, asked: &mut Vec<(usize, bool)>) {
    if !matches!(production.pattern, Schema::Apply(..)) {
        at_root(production, &production.pattern, false, asked);
        in_conditions(production, &production.conditions, false, asked);
    }
}

fn in_conditions(
    of: &Clause,
    conditions: &[Condition],
    negated: bool,
    asked: &mut Vec<(usize, bool)>,
) {
    for condition in conditions {
        match condition {
            Condition::Matches(_, pattern) => at_root(of, pattern, negated, asked),
            Condition::Not(inner) => in_conditions(of, inner, true, asked),
            _ => {}
        }
    }
}

fn at_root(of: &Clause, pattern: &Schema, negated: bool, asked: &mut Vec<(usize, bool)>) {
    let sort = match pattern {
        Schema::Any(sort) => *sort,
        Schema::Meta(meta, _) | Schema::Element(meta, ..) => of.metas[*meta as usize].sort,
        Schema::Fill(.., filler) => return at_root(of, filler, negated, asked),
        Schema::Run(run) => return at_root(of, &run.element, negated, asked),
        Schema::Chain(_, items) => {
            return items.iter().for_each(|i| at_root(of, i, negated, asked));
        }
        _ => return,
    };
    if let Sort::Class(class) = sort {
        asked.push((class as usize, negated));
    }
}
