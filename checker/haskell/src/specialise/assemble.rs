//! Numbers the reachable functions and types, and writes them out as a program.

use std::collections::BTreeSet;

use critpair_certs::haskell::{self as output, Equation, Head, Meaning, Number, Program, Symbol};
use rustc_hash::FxHashMap;

use super::rule::Sides;
use super::term::{Body, Branches, FunctionId, Origin, Term, Variable};
use super::{Built, Specialiser, capture, merge};
use crate::components::cyclic;
use crate::fault::Result;
use crate::limits;
use crate::modules::built_in;
use crate::types::{Clash, Shape, Type};

struct Assembler<'s, 'a, 't> {
    source: &'s mut Specialiser<'a, 't>,
    captured: Vec<BTreeSet<Variable>>,
    program: Program,
    types: FxHashMap<Type, u32>,
    /// The function that each symbol stands for, and the reverse.
    functions: Vec<FunctionId>,
    symbols: FxHashMap<FunctionId, u32>,
    nodes: usize,
}

impl Specialiser<'_, '_> {
    pub(super) fn assemble(&mut self, equations: &[Sides]) -> Result<Built> {
        let too_large = self.user.too_many("nodes in the translation", limits::TERM_NODES);
        let mut assembler = Assembler {
            captured: capture::captured(&self.functions, &self.scopes).ok_or(too_large)?,
            source: self,
            program: Program::default(),
            types: FxHashMap::default(),
            functions: Vec::new(),
            symbols: FxHashMap::default(),
            nodes: 0,
        };
        equations.iter().try_for_each(|sides| assembler.equation(sides))?;
        while let Some(&function) = assembler.functions.get(assembler.program.symbols.len()) {
            let symbol = assembler.write_symbol(function)?;
            assembler.program.symbols.push(symbol);
        }
        let Assembler { mut program, functions, .. } = assembler;
        let origins: Vec<_> =
            functions.iter().map(|&function| self.functions[function].origin).collect();
        let calls: Vec<_> = program.symbols.iter().map(merge::callees).collect();
        for ((symbol, origin), recursive) in
            program.symbols.iter_mut().zip(&origins).zip(cyclic(&calls))
        {
            symbol.counted = recursive && !matches!(origin, Origin::Lifted(_));
        }
        let is_local = |origin: &Origin| matches!(origin, Origin::Local(_) | Origin::Lifted(_));
        let kept = merge::merge(&mut program, &origins.iter().map(is_local).collect::<Vec<_>>());
        self.name(&mut program, kept.iter().map(|&old| origins[old]));
        let marks = (0..).zip(kept).filter_map(|(symbol, old)| match origins[old] {
            Origin::Mark(demand) => Some((symbol, demand)),
            _ => None,
        });
        Ok((program, marks.collect()))
    }

    /// Names each local function after its owner: `map#go`, `count#1`.
    fn name(&self, program: &mut Program, origins: impl Iterator<Item = Origin>) {
        let mut counts: FxHashMap<(FunctionId, String), usize> = FxHashMap::default();
        for (symbol, origin) in program.symbols.iter_mut().zip(origins) {
            let (Origin::Local(owner) | Origin::Lifted(owner)) = origin else { continue };
            let count = counts.entry((owner, symbol.name.clone())).or_default();
            *count += 1;
            let owner = self.functions[owner].name.trim_end_matches('#');
            symbol.name = match (&*symbol.name, *count) {
                ("", count) => format!("{owner}#{count}"),
                (name, 1) => format!("{owner}#{name}"),
                (name, count) => format!("{owner}#{name}#{count}"),
            };
        }
    }
}

impl Assembler<'_, '_, '_> {
    fn equation(&mut self, sides: &Sides) -> Result<()> {
        let mut variables = Vec::new();
        for (name, variable) in &sides.variables {
            variables.push((name.clone(), self.write_type(self.source.variables[*variable])?));
        }
        let scope: Vec<_> = sides.variables.iter().map(|named| named.1).collect();
        let (left, right) =
            (self.write_term(&sides.terms[0], &scope)?, self.write_term(&sides.terms[1], &scope)?);
        let (instance, of) = (sides.instance.clone(), self.write_type(sides.of)?);
        self.program.equations.push(Equation { instance, variables, of, left, right });
        Ok(())
    }

    fn symbol(&mut self, function: FunctionId) -> u32 {
        *self.symbols.entry(function).or_insert_with(|| {
            self.functions.push(function);
            self.functions.len() as u32 - 1
        })
    }

    fn write_type(&mut self, of: Type) -> Result<u32> {
        if let Some(&index) = self.types.get(&of) {
            return Ok(index);
        }
        let (world, types, user) =
            (&self.source.catalogue.world, &*self.source.types, self.source.user);
        let name = types.show(world, of, false);
        if name.len() > limits::TYPE_NAME_BYTES {
            return Err(Clash::TooLarge.at(user));
        } else if self.types.len() >= limits::TYPES {
            return Err(user.too_many("types", limits::TYPES));
        }
        let (head, arguments) = types.spine(of);
        let written = match *types.shape(head) {
            Shape::Constructor(id) if world.types[id].parameters.len() != arguments.len() => {
                return Err(user.invalid(format!("`{name}` is no type of values")));
            }
            Shape::Constructor(built_in::INT) => output::Type::Number(Number::Int),
            Shape::Constructor(built_in::INTEGER) => output::Type::Number(Number::Integer),
            Shape::Constructor(built_in::CHAR) => output::Type::Number(Number::Char),
            Shape::Constructor(built_in::ARROW) => output::Type::Function(
                self.write_type(arguments[0])?,
                self.write_type(arguments[1])?,
            ),
            Shape::Constructor(data) => {
                let mut constructors = Vec::new();
                for &constructor in world.constructors(data) {
                    let function = self.source.constructor(constructor, &arguments)?;
                    constructors.push(self.symbol(function));
                }
                output::Type::Data { name, constructors }
            }
            _ => output::Type::Opaque(name),
        };
        self.program.types.push(written);
        self.types.insert(of, self.types.len() as u32);
        Ok(self.types.len() as u32 - 1)
    }

    fn write_symbol(&mut self, id: FunctionId) -> Result<Symbol> {
        let function = &mut self.source.functions[id];
        let body = std::mem::replace(&mut function.body, Body::Term(Term::undefined()));
        let captured = self.captured.get(id).into_iter().flatten();
        let scope: Vec<_> = captured.chain(&function.parameters).copied().collect();
        let (name, result) = (function.name.to_string(), function.result);
        let module = self.source.catalogue.world.units[function.file].name.to_string();
        let meaning = match body {
            Body::Given(meaning) => meaning,
            Body::Explicit(term) => Meaning::Term(self.write_explicit(&term, &scope)?),
            Body::Term(term) | Body::Scope(_, term) => {
                Meaning::Term(self.write_term(&term, &scope)?)
            }
            Body::Examine { variable, branches: Branches::Seq(term), .. } => {
                let (argument, otherwise) =
                    (self.position(variable, &scope)?, self.write_term(&term, &scope)?);
                Meaning::Select { argument, cases: Vec::new(), otherwise }
            }
            Body::Examine { variable, branches: Branches::Match(branches), .. } => {
                let mut alternatives = Vec::new();
                for (fields, term) in branches {
                    alternatives.push(self.write_term(&term, &[&scope[..], &fields].concat())?);
                }
                Meaning::Match { argument: self.position(variable, &scope)?, alternatives }
            }
        };
        let parameters =
            scope.iter().map(|&parameter| self.write_type(self.source.variables[parameter]));
        let parameters = parameters.collect::<Result<_>>()?;
        Ok(Symbol {
            name,
            module,
            parameters,
            result: self.write_type(result)?,
            counted: false,
            meaning,
        })
    }

    fn position(&self, variable: Variable, scope: &[Variable]) -> Result<u32> {
        let position = scope.iter().position(|&other| other == variable);
        position
            .map(|at| at as u32)
            .ok_or_else(|| self.source.user.unsupported("this use of a variable"))
    }

    fn write_term(&mut self, term: &Term, scope: &[Variable]) -> Result<output::Term> {
        let term = self.source.explicit(term, &self.captured)?;
        self.write_explicit(&term, scope)
    }

    fn write_explicit(&mut self, term: &Term, scope: &[Variable]) -> Result<output::Term> {
        self.nodes += term.size;
        if self.nodes > limits::TERM_NODES {
            return Err(self.source.user.too_many("nodes in the translation", limits::TERM_NODES));
        }
        let (mut nodes, mut open) = (Vec::with_capacity(term.size), vec![term]);
        while let Some(term) = open.pop() {
            let head = match term.head {
                Head::Variable(variable) => {
                    Head::Variable(self.position(variable as usize, scope)?)
                }
                Head::Symbol(function) => Head::Symbol(self.symbol(function as usize)),
                head => head,
            };
            nodes.push((head, term.arguments.len() as u32));
            open.extend(term.arguments.iter().rev());
        }
        Ok(output::Term(nodes))
    }
}
