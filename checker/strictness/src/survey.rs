//! Finds the sorts of a function's test, by asking an oracle.

use critpair_oracle::{
    Constructor, Declaration, Failure, Function, Head, Name, Oracle, Scalar, Shape, Sort, SortId,
    Type, Variant,
};
use rustc_hash::FxHashMap;

use crate::instance::instantiate;
use crate::interface::{self, Interface, Member};
use crate::source::Source;
use crate::types::{self, Assignment, ground, substitute, uncurry};
use crate::universe::{Builder, Universe};

/// A type with more parts, as a nested data type leads to, has no values.
const TYPE_PARTS: usize = 40;
const SORTS: usize = 2_000;
/// An abstract type that is met only through this many others has no values.
const INTERFACES: usize = 3;

impl Universe {
    pub fn new(
        oracle: &mut dyn Oracle,
        source: &Source,
        expression: &str,
        with_tokens: bool,
    ) -> Result<Self, Failure> {
        let signature = oracle.signature(expression)?;
        let general = instantiate(oracle, &signature)?;
        let mut of = if with_tokens { general } else { ground(&general) };
        loop {
            let mut survey = Survey {
                oracle: &mut *oracle,
                source,
                universe: Self::default(),
                known: FxHashMap::default(),
                inspected: Assignment::default(),
                interfaces: 0,
            };
            survey.subject(expression, &of)?;
            if survey.inspected.is_empty() {
                return Ok(survey.universe);
            }
            of = substitute(&of, &survey.inspected);
        }
    }
}

struct Survey<'a> {
    oracle: &'a mut dyn Oracle,
    source: &'a Source,
    universe: Universe,
    known: FxHashMap<Type, SortId>,
    /// `Int` for each variable whose values an argument function or a builder looks at.
    inspected: Assignment,
    interfaces: usize,
}

impl Survey<'_> {
    fn subject(&mut self, expression: &str, of: &Type) -> Result<(), Failure> {
        self.universe.plan.functions.push(Function { expression: expression.into(), of: 0 });
        let (parameters, result) = uncurry(of);
        let parameters = parameters.into_iter().map(|of| self.sort(of));
        let mut parameters = parameters.collect::<Result<Vec<_>, _>>()?;
        let mut result = self.sort(result)?;
        let universe = &mut self.universe;
        universe.plan.functions[0].of = parameters.iter().rfold(result, |to, &from| {
            let sorts = &mut universe.plan.sorts;
            let of = Type::built_in("->", [from, to].map(|sort| sorts[sort].of.clone()));
            sorts.push(Sort { of, shape: Shape::Function(from, to) });
            sorts.len() - 1
        });
        if let Shape::Data(variants) = universe.shape(result)
            && let [Variant { fields, .. }] = &variants[..]
            && let [(field, true)] = fields[..]
            && let (further, inner) = universe.uncurry(field)
            && !further.is_empty()
        {
            universe.wrapper = Some((result, parameters.len()));
            parameters.extend(further);
            result = inner;
        }
        (universe.parameters, universe.result) = (parameters, result);
        Ok(())
    }

    fn sort(&mut self, of: &Type) -> Result<SortId, Failure> {
        if let Some(&sort) = self.known.get(of) {
            return Ok(sort);
        }
        let sort = self.universe.plan.sorts.len();
        if sort >= SORTS {
            return Err(Failure::Unable(format!("its type involves more than {SORTS} others")));
        }
        self.known.insert(of.clone(), sort);
        self.universe.plan.sorts.push(Sort { of: ground(of), shape: Shape::Abstract(None) });
        self.universe.plan.sorts[sort].shape = match (&of.head, &of.arguments[..]) {
            (Head::Variable(_), _) => {
                self.universe.tokens.insert(sort);
                Shape::Scalar(Scalar::Whole(i64::MIN, i64::MAX))
            }
            (_, [from, to]) if of.is("->") => {
                self.inspect(from);
                Shape::Function(self.sort(from)?, self.sort(to)?)
            }
            _ if types::subterms(of).len() > TYPE_PARTS => Shape::Abstract(None),
            (Head::Named(name), _) => self.named(sort, name, of)?,
        };
        Ok(sort)
    }

    fn inspect(&mut self, of: &Type) {
        self.inspected.extend(types::variables(of).map(|(name, _)| (name.clone(), types::int())));
    }

    fn named(&mut self, sort: SortId, name: &Name, of: &Type) -> Result<Shape, Failure> {
        let is_chosen = self.source.view(&name.name).or(self.source.builders(&name.name)).is_some();
        let data = match self.oracle.declaration(name)? {
            Declaration::Scalar(scalar) => return Ok(Shape::Scalar(scalar)),
            Declaration::Data { parameters, constructors, is_abstract, .. } => {
                if !is_abstract && !is_chosen {
                    return self.data(of, parameters, constructors);
                }
                Some((parameters, constructors))
            }
            Declaration::Opaque => None,
        };
        if self.interfaces >= INTERFACES {
            return Ok(Shape::Abstract(None));
        }
        let interface = interface::choose(self.oracle, self.source, name, &ground(of))?;
        match data {
            // No value of a private type crosses the module's boundary.
            Some((parameters, constructors)) if !interface.is_public && !is_chosen => {
                self.data(of, parameters, constructors)
            }
            _ if types::variables(of).next().is_some() => {
                self.inspect(of);
                Ok(Shape::Abstract(None))
            }
            _ => self.abstraction(sort, of, &interface),
        }
    }

    fn data(
        &mut self,
        of: &Type,
        parameters: Vec<String>,
        constructors: Vec<Constructor>,
    ) -> Result<Shape, Failure> {
        let assignment = parameters.into_iter().zip(of.arguments.iter().cloned()).collect();
        let mut variants = Vec::new();
        for Constructor { name, fields } in constructors {
            let fields = fields.iter().map(|(field, is_strict)| {
                Ok((self.sort(&substitute(field, &assignment))?, *is_strict))
            });
            variants.push(Variant { name, fields: fields.collect::<Result<_, _>>()? });
        }
        Ok(Shape::Data(variants))
    }

    fn abstraction(
        &mut self,
        sort: SortId,
        of: &Type,
        interface: &Interface,
    ) -> Result<Shape, Failure> {
        self.interfaces += 1;
        let mut builders = Vec::new();
        for member in &interface.builders {
            let (function, parameters, result) = self.function(member)?;
            let (maybe, is_derived) =
                ((result != sort).then_some(result), interface::is_derived(member, of));
            builders.push(Builder { function, parameters, maybe, is_derived });
        }
        self.universe.builders.insert(sort, builders);
        let view = interface.view.as_ref().map(|view| self.function(view)).transpose()?;
        if view.is_some() && self.is_rigid(of, &mut Vec::new())? {
            self.universe.rigid.push(sort);
        }
        self.interfaces -= 1;
        Ok(Shape::Abstract(view.map(|(function, _, seen)| (function, seen))))
    }

    fn function(&mut self, member: &Member) -> Result<(usize, Vec<SortId>, SortId), Failure> {
        let of = self.sort(&member.of)?;
        let (parameters, result) = uncurry(&member.of);
        let parameters =
            parameters.into_iter().map(|of| self.sort(of)).collect::<Result<_, _>>()?;
        let result = self.sort(result)?;
        let functions = &mut self.universe.plan.functions;
        functions.push(Function { expression: member.expression.clone(), of });
        Ok((functions.len() - 1, parameters, result))
    }

    /// Whether a representation has a strict or primitive part.
    fn is_rigid(&mut self, of: &Type, seen: &mut Vec<Name>) -> Result<bool, Failure> {
        let Head::Named(name) = &of.head else { return Ok(false) };
        if of.is("->") || seen.contains(name) {
            return Ok(false);
        }
        seen.push(name.clone());
        let (constructors, is_newtype) = match self.oracle.declaration(name)? {
            Declaration::Scalar(_) => return Ok(false),
            Declaration::Opaque => return Ok(true),
            Declaration::Data { constructors, is_newtype, .. } => (constructors, is_newtype),
        };
        for (field, is_strict) in constructors.iter().flat_map(|constructor| &constructor.fields) {
            if (*is_strict && !is_newtype) || self.is_rigid(field, seen)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
