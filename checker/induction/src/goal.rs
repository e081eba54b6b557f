//! Conjectures, and the goals that their proofs pass through. Both mirror the kernel's.

use critpair_certs::haskell::{Premise, Range, Relation, Statement};

use crate::bank::{Bank, Term, UNDEFINED, Variable};
use crate::proof::Coin;

/// That a term has a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fact {
    pub of: u32,
    pub term: Term,
    pub value: Term,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Conjecture {
    pub variables: Vec<Term>,
    pub premises: Vec<Fact>,
    pub relation: Relation,
    pub of: u32,
    pub sides: [Term; 2],
}

#[derive(Clone)]
pub struct Goal {
    pub scope: Vec<Term>,
    /// The kernel's facts. One that the others have made redundant is forgotten, but keeps its place.
    pub facts: Vec<Option<Fact>>,
    pub relation: Relation,
    pub of: u32,
    pub sides: [Term; 2],
    /// What splits have made of the lemma's variables.
    pub patterns: Vec<Term>,
    /// If the left side takes no more steps than the lemma's, whether it takes fewer.
    pub cheaper: Option<bool>,
    /// What the left side has paid, and the right has not.
    pub credit: Vec<Coin>,
    /// The sides that rewriting has led away from, and should not lead back to.
    pub earlier: Vec<[Term; 2]>,
}

impl Fact {
    /// Whether it can be a premise.
    pub fn is_flat(&self, bank: &Bank) -> bool {
        bank.size(self.value) == 1 && bank.is_closed(self.value)
    }
}

impl Conjecture {
    pub fn read(bank: &mut Bank, statement: &Statement) -> Self {
        let &Statement { relation, of, .. } = statement;
        let variables = bank.scope(statement.variables.iter().copied());
        let sides = [&statement.left, &statement.right].map(|side| bank.read(side, of, &variables));
        let premises = statement.premises.iter().map(|&Premise { of, ref term, ref value }| Fact {
            of,
            term: bank.read(term, of, &variables),
            value: bank.read(value, of, &[]),
        });
        Self { premises: premises.collect(), variables, relation, of, sides }
    }

    /// The statement about the variables that occur, numbered in order; and those variables.
    pub fn close(
        bank: &mut Bank,
        premises: &[Fact],
        (relation, of, sides): (Relation, u32, [Term; 2]),
    ) -> (Self, Vec<Term>) {
        let mut old = Vec::new();
        for term in sides.into_iter().chain(premises.iter().map(|premise| premise.term)) {
            bank.collect_variables(term, &mut old);
        }
        let declared: Vec<Variable> = old.iter().filter_map(|&v| bank.as_variable(v)).collect();
        let variables = bank.scope(declared.iter().map(|variable| (variable.of, variable.range)));
        let mut values =
            vec![UNDEFINED; declared.iter().map(|v| v.index as usize + 1).max().unwrap_or(0)];
        declared.iter().zip(&variables).for_each(|(old, &new)| values[old.index as usize] = new);
        let open = Self { variables, premises: premises.to_vec(), relation, of, sides };
        (open.instance(bank, &values), old)
    }

    /// The premises and sides with these values for the variables.
    pub fn instance(&self, bank: &mut Bank, values: &[Term]) -> Self {
        let premises = self.premises.iter();
        let premises =
            premises.map(|p| Fact { term: bank.substitute(p.term, values), ..*p }).collect();
        Self {
            premises,
            sides: self.sides.map(|side| bank.substitute(side, values)),
            ..self.clone()
        }
    }

    /// The same, about variables with this range.
    pub fn ranging(&self, bank: &mut Bank, range: Range) -> Self {
        let types: Vec<u32> = self.variables.iter().filter_map(|&v| bank.type_of(v)).collect();
        let variables = bank.scope(types.into_iter().map(|of| (of, range)));
        Self { variables: variables.clone(), ..self.instance(bank, &variables) }
    }

    pub fn write(&self, bank: &Bank) -> Statement {
        let variables = self.variables.iter().filter_map(|&variable| bank.as_variable(variable));
        let premises = self.premises.iter().map(|&Fact { of, term, value }| Premise {
            of,
            term: bank.write(term),
            value: bank.write(value),
        });
        let [left, right] = self.sides.map(|side| bank.write(side));
        Statement {
            variables: variables.map(|variable| (variable.of, variable.range)).collect(),
            premises: premises.collect(),
            relation: self.relation,
            of: self.of,
            left,
            right,
        }
    }

    pub fn goal(&self) -> Goal {
        let &Self { relation, of, sides, .. } = self;
        Goal {
            scope: self.variables.clone(),
            facts: self.premises.iter().copied().map(Some).collect(),
            relation,
            of,
            sides,
            patterns: self.variables.clone(),
            cheaper: matches!(relation, Relation::Below | Relation::ImprovedBy).then_some(false),
            credit: Vec::new(),
            earlier: Vec::new(),
        }
    }
}

impl Goal {
    pub fn counts_steps(&self) -> bool {
        self.relation == Relation::ImprovedBy
    }

    /// Whether the goal holds as it stands.
    pub fn is_trivial(&self) -> bool {
        let [left, right] = self.sides;
        match self.relation {
            Relation::Total => false,
            Relation::Equal => left == right,
            Relation::Below | Relation::ImprovedBy => left == right || left == UNDEFINED,
        }
    }

    pub fn conclusion(&self) -> (Relation, u32, [Term; 2]) {
        (self.relation, self.of, self.sides)
    }

    /// The facts that a lemma can have as premises.
    pub fn premises(&self, bank: &Bank) -> Vec<Fact> {
        let facts = self.facts.iter().flatten().copied();
        facts.filter(|fact| !self.counts_steps() && fact.is_flat(bank)).collect()
    }

    /// The same relation between other terms, which cost no more than the sides.
    pub fn about(&self, of: u32, sides: [Term; 2]) -> Self {
        Self { of, sides, credit: Vec::new(), earlier: Vec::new(), ..self.clone() }
    }

    pub fn condition(&self, relation: Relation, of: u32, sides: [Term; 2]) -> Self {
        Self { relation, cheaper: None, ..self.about(of, sides) }
    }

    /// The goal with `new` at a place. A new left side may take more steps than the old one.
    pub fn replaced(&self, bank: &mut Bank, right: bool, path: &[u32], new: Term) -> Self {
        let mut sides = self.sides;
        sides[usize::from(right)] = bank.replace_at(sides[usize::from(right)], path, new);
        Self { sides, cheaper: self.cheaper.filter(|_| right), ..self.clone() }
    }

    pub fn fresh(&mut self, bank: &mut Bank, of: u32, range: Range) -> Term {
        let variable = bank.variable(self.scope.len(), of, range);
        self.scope.push(variable);
        variable
    }

    /// The goal in which the fact holds.
    pub fn assume(mut self, bank: &mut Bank, fact: Fact) -> Self {
        if self.counts_steps() || bank.as_variable(fact.term).is_none() {
            self.facts.push(Some(fact));
            return self;
        }
        let value = |&variable: &Term| if variable == fact.term { fact.value } else { variable };
        let values: Vec<Term> = self.scope.iter().map(value).collect();
        let facts = self.facts.iter_mut().flatten().flat_map(|f| [&mut f.term, &mut f.value]);
        for part in facts.chain(&mut self.sides).chain(&mut self.patterns) {
            *part = bank.substitute(*part, &values);
        }
        self
    }
}
