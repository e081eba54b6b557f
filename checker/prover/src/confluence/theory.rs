//! The symbols that a system makes commutative, or associative too, and equality up to that.

use critpair_engine::{Bank, Head, Term};
use rustc_hash::FxHashSet;

use super::{join::path_to, lemmas::Lemmas};

#[derive(Default)]
pub struct Theory {
    commutative: FxHashSet<Head>,
    associative: FxHashSet<Head>,
    /// The lemmas `x + y → y + x` and `x + (y + z) → y + (x + z)`.
    pub equations: Vec<usize>,
    /// The lemmas `(x + y) + z → x + (y + z)`.
    pub rules: Vec<usize>,
}

impl Theory {
    /// The laws that a few steps of the origin give.
    pub fn derive(bank: &mut Bank, lemmas: &mut Lemmas) -> Self {
        let (origin, mut theory) = (lemmas.origin, Self::default());
        let mut rewriter = origin.rewriter(bank, 0);
        let [x, y, z] = [0, 1, 2].map(|index| bank.meta(index));
        for (symbol, _) in (0..).zip(&origin.problem.signature).filter(|f| f.1.binders.len() == 2) {
            let f = Head::Symbol(symbol);
            let [xy, yx, yz, xz] = [[x, y], [y, x], [y, z], [x, z]].map(|p| bank.build(f, &p));
            let [xy_z, x_yz, y_xz] = [[xy, z], [x, yz], [y, xz]].map(|p| bank.build(f, &p));
            let mut law = |left: Term, right: Term| {
                let (_, steps) = path_to(bank, &mut rewriter, left, |term| term == right, 1)?;
                lemmas.derive(bank, left, &steps)
            };
            let Some(commutes) = law(xy, yx) else { continue };
            theory.commutative.insert(f);
            theory.equations.push(commutes);
            if let Some((associates, swaps)) = law(xy_z, x_yz).zip(law(x_yz, y_xz)) {
                theory.associative.insert(f);
                theory.equations.push(swaps);
                theory.rules.push(associates);
            }
        }
        theory
    }

    /// One term for all that are equal up to the laws.
    pub fn canonical(&self, bank: &mut Bank, term: Term) -> Term {
        if self.equations.is_empty() {
            return term;
        }
        let ((head, arguments), mut parts) = (bank.open(term), Vec::new());
        for argument in arguments {
            let part = self.canonical(bank, argument);
            match bank.head(part) == head && self.associative.contains(&head) {
                true => parts.extend(bank.arguments(part)),
                false => parts.push(part),
            }
        }
        if self.commutative.contains(&head) {
            parts.sort_unstable();
        }
        bank.build(head, &parts)
    }
}
