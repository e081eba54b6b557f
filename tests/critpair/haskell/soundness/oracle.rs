//! Statements and witnesses, judged by evaluation on small arguments.

use critpair_certs::haskell::*;
use critpair_certs::{Certificate, Claim, Proof};

use super::naive::{Outcome, Tree, evaluate};

/// A side that outlasts the second amount, while the other has a value, is taken to hang.
const FUEL: [u32; 2] = [150, 30_000];
/// How far results are looked into.
const DEPTH: u32 = 4;
/// Assignments for each statement.
const TRIES: usize = 160;

pub struct Oracle<'a> {
    types: &'a [Type],
    symbols: Vec<Symbol>,
}

/// Why the certificate's verdict, or one of its lemmas, is wrong.
pub fn objection(certificate: &Certificate) -> Option<String> {
    let (Some(program), Claim::Haskell(property)) =
        (&certificate.problem.program, certificate.claim)
    else {
        panic!("the claim is not about Haskell")
    };
    let mut oracle = Oracle::new(program);
    let mut statements: Vec<Statement> = Vec::new();
    match &certificate.proof {
        Proof::Induction(lemmas) => {
            statements.extend(lemmas.iter().map(|lemma| lemma.statement.clone()));
            let claims = program.equations.iter().map(|equation| oracle.claim(equation, property));
            statements.extend(claims.filter(|c| lemmas.iter().all(|l| l.statement != *c)));
        }
        Proof::Witness(witness) => {
            oracle.symbols.extend(witness.functions.iter().cloned());
            let claim = oracle.claim(&program.equations[witness.equation as usize], property);
            if !oracle.confirms(&claim, witness) {
                return Some(format!("the sides agree on {witness:?}"));
            }
            statements.extend(witness.lemmas.iter().map(|lemma| lemma.statement.clone()));
        }
        other => panic!("{other:?} is not about Haskell"),
    }
    statements.iter().find_map(|statement| {
        oracle.counterexample(statement).map(|values| format!("{statement:?} fails on {values:?}"))
    })
}

/// At most `count` ways to take one item from each list, spread over all of them.
pub fn choices<T: Clone>(lists: &[Vec<T>], count: usize) -> Vec<Vec<T>> {
    let all = lists.iter().fold(1, |all: usize, list| all.saturating_mul(list.len()));
    // A large prime has no factor in common with the number of ways, so none is taken twice.
    let choice = |turn: usize| {
        let mut code = turn * 1_000_000_007 % all;
        let digit = |list: &Vec<T>| {
            let item = list[code % list.len()].clone();
            code /= list.len();
            item
        };
        lists.iter().map(digit).collect()
    };
    (0..all.min(count)).map(choice).collect()
}

impl<'a> Oracle<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { types: &program.types, symbols: program.symbols.clone() }
    }

    pub fn claim(&self, equation: &Equation, property: Property) -> Statement {
        let Equation { mut of, mut left, mut right, variables, .. } = equation.clone();
        let (relation, range) = match property {
            Property::Total => (Relation::Equal, Range::Total),
            Property::Improvement => (Relation::ImprovedBy, Range::Any),
            _ => (Relation::Below, Range::Any),
        };
        let mut variables: Vec<_> = variables.iter().map(|v| (v.1, range)).collect();
        while let (Type::Function(from, to), Range::Total) = (&self.types[of as usize], range) {
            for side in
                [&mut left.0, &mut right.0].into_iter().filter(|s| s[0].0 != Head::Undefined)
            {
                side[0].1 += 1;
                side.push((Head::Variable(variables.len() as u32), 0));
            }
            variables.push((*from, range));
            of = *to;
        }
        if property == Property::Reflects {
            std::mem::swap(&mut left, &mut right);
        }
        Statement { variables, premises: Vec::new(), relation, of, left, right }
    }

    fn define(&mut self, parameter: u32, result: u32, counted: bool, meaning: Meaning) -> Head {
        let (name, module, parameters) = (String::new(), String::new(), vec![parameter]);
        let symbol = Symbol { name, module, parameters, result, counted, meaning };
        let known = self.symbols.iter().rposition(|other| *other == symbol);
        self.symbols.extend(known.is_none().then_some(symbol));
        Head::Symbol(known.unwrap_or(self.symbols.len() - 1) as u32)
    }

    /// Closed terms of a type. If they are `costly`, parts of them take steps.
    fn terms(&mut self, of: u32, range: Range, depth: u32, costly: bool) -> Vec<Term> {
        let inner = if range == Range::Total { range } else { Range::Any };
        let mut terms: Vec<Term> = Vec::new();
        match self.types[of as usize].clone() {
            Type::Number(_) => {
                terms.extend([0, 1, -1, 2, i64::MAX].map(|n| Head::Literal(n).into()))
            }
            Type::Data { constructors, .. } => {
                for constructor in constructors {
                    let symbol = self.symbols[constructor as usize].clone();
                    if depth == 0 && !symbol.parameters.is_empty() {
                        continue;
                    }
                    let fields = symbol.parameters.iter().enumerate().map(|(at, &of)| {
                        let range =
                            if symbol.examines(at) { inner.max(Range::Defined) } else { inner };
                        self.terms(of, range, depth - 1, costly)
                    });
                    let fields = choices(&fields.collect::<Vec<_>>(), 14).into_iter();
                    terms.extend(fields.map(|fields| Term::new(Head::Symbol(constructor), fields)));
                }
            }
            Type::Function(from, to) => {
                let results = self.terms(to, inner, 1, costly);
                let mut meanings: Vec<_> = results.iter().cloned().map(Meaning::Term).collect();
                meanings.extend((from == to).then(|| Meaning::Term(Head::Variable(0).into())));
                if let Type::Data { constructors, .. } = &self.types[from as usize] {
                    let tables = choices(&vec![results; constructors.len()], 9).into_iter();
                    meanings.extend(
                        tables.map(|alternatives| Meaning::Match { argument: 0, alternatives }),
                    );
                }
                terms.extend(
                    meanings.into_iter().map(|m| Term::from(self.define(from, to, false, m))),
                );
            }
            Type::Opaque(_) => panic!("opaque types are not generated"),
        }
        if costly && range == Range::Any {
            let tick = self.define(of, of, true, Meaning::Term(Head::Variable(0).into()));
            let slow = |term| (0..3).fold(term, |term, _| Term::new(tick, [term]));
            terms.extend(terms.clone().into_iter().map(slow));
        }
        terms.extend((range == Range::Any).then(|| Head::Undefined.into()));
        terms
    }

    pub fn assignments(
        &mut self,
        variables: &[(u32, Range)],
        costly: bool,
        count: usize,
    ) -> Vec<Vec<Tree>> {
        let trees = |&(of, range): &(u32, Range)| {
            self.terms(of, range, 3, costly).iter().map(|term| Tree::new(term, &[])).collect()
        };
        choices(&variables.iter().map(trees).collect::<Vec<Vec<Tree>>>(), count)
    }

    pub fn counterexample(&mut self, statement: &Statement) -> Option<Vec<Tree>> {
        let Statement { variables, premises, relation, of, left, right } = statement;
        let assignments = self.assignments(variables, *relation == Relation::ImprovedBy, TRIES);
        assignments.into_iter().find(|values| {
            let holds = |Premise { term, value, .. }: &Premise| match evaluate(
                &self.symbols,
                &Tree::new(term, values),
                FUEL[0],
            ) {
                Outcome::Value(found, _) => found.0 == value.0[0].0,
                Outcome::Undefined => value.0[0].0 == Head::Undefined,
                Outcome::OutOfFuel => false,
            };
            let sides = [left, right].map(|side| Tree::new(side, values));
            premises.iter().all(holds) && self.fails(*relation, *of, sides, DEPTH)
        })
    }

    /// Whether the outermost forms go against `relation`.
    fn clash(relation: Relation, outcomes: &[Outcome; 2], is_function: bool) -> bool {
        match outcomes {
            [Outcome::Value(left, _), Outcome::Value(right, _)] => {
                !is_function && left.0 != right.0
            }
            [Outcome::Value(..), _] => true,
            [_, Outcome::Value(..)] => relation == Relation::Equal,
            _ => false,
        }
    }

    fn fails(&mut self, relation: Relation, of: u32, sides: [Tree; 2], depth: u32) -> bool {
        let run = |fuel| sides.each_ref().map(|side| evaluate(&self.symbols, side, fuel));
        let is_function = matches!(self.types[of as usize], Type::Function(..));
        let is_wrong = |outcomes: &[Outcome; 2]| match (relation, outcomes) {
            (Relation::Total, [left, _]) => !matches!(left, Outcome::Value(..)),
            // A context can evaluate any one part again and again, so none may be slower.
            (Relation::ImprovedBy, [Outcome::Value(_, few), Outcome::Value(_, many)])
                if few < many =>
            {
                true
            }
            _ => Self::clash(relation, outcomes, is_function),
        };
        let mut outcomes = run(FUEL[0]);
        if is_wrong(&outcomes) {
            outcomes = run(FUEL[1]);
        }
        if is_wrong(&outcomes) {
            return true;
        }
        let (left, right) = match outcomes {
            [Outcome::Value(left, _), _] if relation == Relation::Total => (left.clone(), left),
            [Outcome::Value(left, _), Outcome::Value(right, _)] => (left, right),
            _ => return false,
        };
        let parts: Vec<(u32, [Tree; 2])> = match (&self.types[of as usize], left.0) {
            _ if depth == 0 => Vec::new(),
            (&Type::Function(from, to), _) => {
                let range = if relation == Relation::Total { Range::Total } else { Range::Any };
                let arguments =
                    self.assignments(&[(from, range)], relation == Relation::ImprovedBy, 8);
                arguments.iter().map(|x| (to, [left.apply(x), right.apply(x)])).collect()
            }
            (_, Head::Symbol(constructor)) => {
                let fields = left.1.iter().zip(right.1.iter()).map(|(l, r)| [l.clone(), r.clone()]);
                self.symbols[constructor as usize].parameters.iter().copied().zip(fields).collect()
            }
            _ => Vec::new(),
        };
        parts.into_iter().any(|(of, sides)| self.fails(relation, of, sides, depth - 1))
    }

    fn confirms(&self, claim: &Statement, witness: &Witness) -> bool {
        let values: Vec<Tree> = witness.arguments.iter().map(|term| Tree::new(term, &[])).collect();
        let is_total = |tree: &Tree, of| {
            let mut oracle = Oracle { types: self.types, symbols: self.symbols.clone() };
            !oracle.fails(Relation::Total, of, [tree.clone(), tree.clone()], DEPTH)
        };
        let mut ranges = values.iter().zip(&claim.variables);
        if !ranges.all(|(tree, &(of, range))| range != Range::Total || is_total(tree, of)) {
            return false;
        }
        let mut sides = [&claim.left, &claim.right].map(|side| Tree::new(side, &values));
        let (mut of, mut steps, mut path) = (claim.of, [0, 0], witness.path.iter());
        loop {
            let outcomes = sides.each_ref().map(|side| evaluate(&self.symbols, side, FUEL[1]));
            for ((side, steps), outcome) in sides.iter_mut().zip(&mut steps).zip(&outcomes) {
                *side = Tree(Head::Undefined, [].into());
                if let Outcome::Value(value, further) = outcome {
                    (*side, *steps) = (value.clone(), *steps + further);
                }
            }
            match (path.next(), &self.types[of as usize], sides[0].0) {
                (None, declared, head) => {
                    let slower = claim.relation == Relation::ImprovedBy && steps[0] < steps[1];
                    return (slower && head != Head::Undefined)
                        || Self::clash(
                            claim.relation,
                            &outcomes,
                            matches!(declared, Type::Function(..)),
                        );
                }
                (Some(Probe::Apply(term)), &Type::Function(_, to), _) => {
                    (sides, of) = (sides.map(|side| side.apply(&[Tree::new(term, &[])])), to);
                }
                (Some(&Probe::Field(at)), _, Head::Symbol(head)) if sides[1].0 == sides[0].0 => {
                    of = self.symbols[head as usize].parameters[at as usize];
                    sides = sides.map(|side| side.1[at as usize].clone());
                }
                _ => return false,
            }
        }
    }

    /// The top of a result, as text. Terms that agree in it make rules that are hard to decide.
    pub fn glance(&self, tree: &Tree, depth: u32) -> String {
        match evaluate(&self.symbols, tree, FUEL[0]) {
            Outcome::Value(Tree(head, fields), _) if depth > 0 => {
                let fields: String =
                    fields.iter().map(|field| self.glance(field, depth - 1)).collect();
                format!("({head:?}{fields})")
            }
            _ => "_".into(),
        }
    }
}
