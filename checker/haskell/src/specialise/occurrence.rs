//! How often one evaluation can meet a local name.

use crate::desugared::{Clause, Expr, ExprKind, Guard, LocalId, Pattern, Target};

/// The count for a use inside a function, which may be called any number of times.
const MANY: usize = 2;

/// Counts the uses of one name on the path that has most.
pub struct Counter {
    pub local: LocalId,
    /// The expressions that were looked at.
    pub steps: usize,
}

impl Counter {
    pub fn guards(&mut self, guards: &[Guard]) -> usize {
        let mut count = 0;
        for guard in guards {
            count += match guard {
                Guard::Match(pattern, value) => self.pattern(pattern) + self.expression(value),
                Guard::Let(block) => block.members.iter().map(|m| self.expression(&m.body)).sum(),
            };
        }
        count
    }

    pub fn expression(&mut self, expr: &Expr) -> usize {
        self.steps += 1;
        match &expr.kind {
            ExprKind::Use(target, _) => usize::from(*target == Target::Local(self.local)),
            ExprKind::Apply(function, arguments) => self.expression(function) + self.all(arguments),
            ExprKind::Typed(inner, _) | ExprKind::Expanded(inner) => self.expression(inner),
            ExprKind::Lambda(_, clauses) => MANY * self.clauses(clauses).min(1),
            ExprKind::Case(scrutinees, clauses) => self.all(scrutinees) + self.clauses(clauses),
            ExprKind::Guarded(clauses) => self.clauses(clauses),
            _ => 0,
        }
    }

    fn all(&mut self, exprs: &[Expr]) -> usize {
        exprs.iter().map(|expr| self.expression(expr)).sum()
    }

    /// Each clause may be tried, and one gives the result.
    fn clauses(&mut self, clauses: &[Clause]) -> usize {
        let (mut tried, mut most) = (0, 0);
        for clause in clauses {
            tried += clause.patterns.iter().map(|pattern| self.pattern(pattern)).sum::<usize>();
            tried += self.guards(&clause.guards);
            most = most.max(tried + self.expression(&clause.result));
        }
        most
    }

    fn pattern(&mut self, pattern: &Pattern) -> usize {
        match pattern {
            Pattern::Wildcard | Pattern::Equals(_) => 0,
            Pattern::As(_, inner)
            | Pattern::Bang(inner, _)
            | Pattern::Lazy(inner, _)
            | Pattern::Typed(inner, ..) => self.pattern(inner),
            Pattern::View(view, inner) => self.expression(view) + self.pattern(inner),
            Pattern::Constructor(_, fields, _) => fields.iter().map(|f| self.pattern(&f.1)).sum(),
        }
    }
}
