//! The rule that two expressions agree on all arguments.

use std::sync::OnceLock;

use crate::desugared::{Expr, ExprKind, Target};
use crate::fault::{Name, Result};
use crate::infer::Quantified;
use crate::syntax::{self, Node, RuleParts};
use crate::types::Types;
use crate::{Module, Translation, Unsupported, specialise};

impl Module {
    /// Translates `left x1 … xn = right x1 … xn`, with as many variables as the type of the two
    /// expressions has parameters. Its type variables are `a`, `b` and so on, in order.
    pub fn equate(&self, left: &str, right: &str) -> std::result::Result<Translation, Unsupported> {
        let world = &self.catalogue.world;
        self.run(|types| {
            let parse = |text| syntax::expression(text, &world.units[world.main].extensions);
            let sides = [parse(left)?, parse(right)?];
            let mut of = self.applied(types, &sides, 0)?.statement.left.inferred();
            let mut arity = 0;
            while let Some((_, result)) = types.arrow(of) {
                (of, arity) = (result, arity + 1);
            }
            let quantified = self.applied(types, &sides, arity)?;
            specialise::translate(&self.catalogue, types, &quantified)
        })
    }

    fn applied(&self, types: &mut Types, sides: &[Node; 2], arity: usize) -> Result<Quantified> {
        let (catalogue, main) = (&self.catalogue, self.catalogue.world.main);
        let mut words = Vec::new();
        sides.iter().for_each(|side| side.words(&mut words));
        let names = (1..).map(|n| Name::from(format!("x{n}")));
        let names = names.filter(|name| !words.contains(&&**name));
        let variables = names.take(arity).map(|name| (name, None)).collect();
        let [left, right] = sides.clone();
        let parts = RuleParts { type_variables: Vec::new(), variables, left, right };
        let mut statement = catalogue.resolver(types, main).rule(&parts)?;
        let place = statement.left.place;
        let variable = |id| Expr::new(place, ExprKind::Use(Target::Local(id), OnceLock::new()));
        if arity > 0 {
            statement.left = statement.left.applied((0..arity).map(variable));
            statement.right = statement.right.map(|right| right.applied((0..arity).map(variable)));
        }
        catalogue.quantify(types, main, statement)
    }
}
