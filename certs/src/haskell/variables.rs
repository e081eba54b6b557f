//! Which of an equation's variables are one variable of the source. No proof depends on this.

use super::{Equation, Head};

impl Equation {
    /// For each variable, one on the left that gives it its value when the rule fires, if any.
    /// A rank-2 variable has a primed copy after it for each further type at which it is used.
    pub fn binders(&self) -> Vec<Option<u32>> {
        let mut last: Option<(u32, &String)> = None;
        let mut binders = Vec::new();
        for (at, (name, _)) in (0..).zip(&self.variables) {
            if self.left.0.iter().any(|node| node.0 == Head::Variable(at)) {
                last = Some((at, name));
            }
            let is_copy = |own: &String| own.trim_end_matches('\'') == name.trim_end_matches('\'');
            binders.push(last.filter(|binder| is_copy(binder.1)).map(|binder| binder.0));
        }
        binders
    }
}
