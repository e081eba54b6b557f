//! The notation for statements, proofs and witnesses.

use critpair_certs::haskell::*;

use super::Reader;

pub(super) fn equation(Statement { variables, of, left, right, .. }: &Statement) -> Equation {
    let variables = variables.iter().enumerate().map(|(at, v)| (format!("v{at}"), v.0)).collect();
    let (instance, left, right) = (String::new(), left.clone(), right.clone());
    Equation { instance, variables, of: *of, left, right }
}

impl Reader {
    pub(super) fn statement(&mut self) -> Statement {
        let (variables, mut premises) = (self.binders(), Vec::new());
        while self.eat("if") {
            let (of, term) = self.before("=", Self::typed);
            premises.push(Premise { of, term, value: self.term() });
        }
        self.expect("|-");
        let (of, left) = self.typed();
        let (relation, right) = match self.next().as_str() {
            "=" => (Relation::Equal, self.term()),
            "<=" => (Relation::Below, self.term()),
            ">~" => (Relation::ImprovedBy, self.term()),
            _ => (Relation::Total, self.before("total", |_| Head::Undefined.into())),
        };
        Statement { variables, premises, relation, of, left, right }
    }

    fn place(&mut self) -> Place {
        let (right, mut path) = (self.next() == "right", Vec::new());
        while self.tokens.front().is_some_and(|token| token.parse::<u32>().is_ok()) {
            path.push(self.number());
        }
        Place { right, path }
    }

    pub(super) fn inference(&mut self) -> Inference {
        let reading = match self.next().as_str() {
            "same" => return Inference::Same,
            "parts" => return Inference::Parts,
            "apply" => return Inference::Apply,
            "both" => return Inference::BothWays,
            "arithmetic" => return Inference::Arithmetic,
            "order" => return Inference::Order,
            "constant" => return Inference::Constant,
            "unfold" => return Inference::Unfold(self.place()),
            "known" => {
                let fact = self.number();
                return Inference::Known(self.place(), fact);
            }
            "replace" => return Inference::Replace(self.before("with", Self::place), self.term()),
            "split" => {
                let (total, (of, term)) = (self.eat("total"), self.typed());
                return Inference::Split { of, term, total };
            }
            "absurd" => {
                let (of, first) = self.before(",", Self::typed);
                return Inference::Absurd { of, values: [first, self.term()] };
            }
            "use" => Reading::Forward,
            "backward" => Reading::Backward,
            "dense" => Reading::Dense,
            other => panic!("`{other}` is no inference"),
        };
        Inference::Lemma { index: self.number(), terms: self.list(",", Self::term), reading }
    }

    pub(super) fn witness(&mut self) -> Witness {
        let (arguments, _) = (self.list(",", Self::term), self.eat("at"));
        let path = self.list(";", |reader| match reader.next().as_str() {
            "field" => Probe::Field(reader.number()),
            _ => Probe::Apply(reader.term()),
        });
        Witness { equation: 0, functions: Vec::new(), arguments, path, lemmas: Vec::new() }
    }

    /// Makes the rule of the last lemma. If no claim has its form, a trivial one is added.
    pub(super) fn claim(&mut self, lemmas: &mut Vec<Lemma>) -> Property {
        let last = &lemmas.last().unwrap().statement;
        let ranges =
            |range| last.premises.is_empty() && last.variables.iter().all(|v| v.1 == range);
        let is_function = matches!(self.program.types[last.of as usize], Type::Function(..));
        let property = match last.relation {
            Relation::Below if ranges(Range::Any) => Property::Preserves,
            Relation::ImprovedBy if ranges(Range::Any) => Property::Improvement,
            Relation::Equal if ranges(Range::Total) && !is_function => Property::Total,
            _ => {
                self.tokens = ["|-", "Bool", ":", "True", "<=", "True"].map(String::from).into();
                lemmas.push(Lemma { statement: self.statement(), proof: vec![Inference::Same] });
                return self.claim(lemmas);
            }
        };
        self.program.equations.push(equation(last));
        property
    }
}
