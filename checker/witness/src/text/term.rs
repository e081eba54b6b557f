//! A witness's terms as Haskell. Its functions become lambdas again.

use critpair_certs::haskell::{Head, Meaning, Symbol, Term, Type};

use super::expression::Expression;
use super::names::Names;
use super::value::literal;

/// A function that is called twice is written twice, so text can be far larger than its witness.
const MOST_NODES: u32 = 20_000;
const DEEPEST: u32 = 500;

/// The part of a term that has not been read yet.
type Nodes<'a> = std::slice::Iter<'a, (Head, u32)>;

struct Variable {
    of: u32,
    /// It gets a name when it is first used.
    name: Option<String>,
}

/// A function's argument, which needs no `let` if it is a variable already.
enum Argument {
    Variable(usize),
    Other(Expression),
}

struct Writer<'a> {
    names: &'a Names<'a>,
    variables: Vec<Variable>,
    /// How many values, and how many functions, have a name.
    named: [usize; 2],
    nodes: u32,
    depth: u32,
}

/// A closed term over constructors and a witness's functions. Fails if the text would be huge.
pub fn expression(names: &Names, term: &Term, of: u32) -> Option<Expression> {
    Writer { names, variables: Vec::new(), named: [0; 2], nodes: 0, depth: 0 }.whole(term, of, &[])
}

/// `case`, which forces `examined` even if the type is a `newtype` in the source.
pub fn case(
    names: &Names,
    examined: Expression,
    constructors: &[u32],
    alternatives: Vec<[Expression; 2]>,
) -> Expression {
    let case = Expression::Case(examined.clone().into(), alternatives);
    let may_be_newtype = |symbol: &Symbol| symbol.parameters.len() == 1 && symbol.examines(0);
    match constructors {
        [] => names.prelude("seq").applied(vec![examined, names.prelude("undefined")]),
        &[only] if may_be_newtype(&names.program.symbols[only as usize]) => {
            names.prelude("seq").applied(vec![examined, case])
        }
        _ => case,
    }
}

impl Writer<'_> {
    fn whole(&mut self, term: &Term, of: u32, scope: &[usize]) -> Option<Expression> {
        self.term(&mut term.0.iter(), of, scope)
    }

    fn term(&mut self, nodes: &mut Nodes, of: u32, scope: &[usize]) -> Option<Expression> {
        (self.nodes, self.depth) = (self.nodes + 1, self.depth + 1);
        if self.nodes > MOST_NODES || self.depth > DEEPEST {
            return None;
        }
        let program = self.names.program;
        let &(head, count) = nodes.next()?;
        let expression = match head {
            Head::Undefined => self.names.prelude("undefined"),
            Head::Literal(value) => literal(&program.types[of as usize], value),
            Head::Variable(index) => {
                let variable = *scope.get(index as usize)?;
                let function = self.mention(variable);
                self.applied(function, self.variables[variable].of, count, nodes, scope)?
            }
            Head::Symbol(index) => {
                let symbol = program.symbols.get(index as usize)?;
                let own = symbol.parameters.iter().take(count as usize);
                let further = count - own.len() as u32;
                let function = if let Meaning::Constructor(_) = symbol.meaning {
                    let fields = own.map(|&of| self.term(nodes, of, scope));
                    let fields = fields.collect::<Option<_>>()?;
                    self.names.constructor(symbol, fields)
                } else {
                    let arguments = own.map(|&of| self.argument(nodes, of, scope));
                    let arguments = arguments.collect::<Option<_>>()?;
                    self.call(symbol, arguments)?
                };
                self.applied(function, symbol.result, further, nodes, scope)?
            }
        };
        self.depth -= 1;
        Some(expression)
    }

    fn applied(
        &mut self,
        function: Expression,
        mut of: u32,
        count: u32,
        nodes: &mut Nodes,
        scope: &[usize],
    ) -> Option<Expression> {
        let mut arguments = Vec::new();
        for _ in 0..count {
            let Type::Function(from, to) = self.names.program.types[of as usize] else {
                return None;
            };
            arguments.push(self.term(nodes, from, scope)?);
            of = to;
        }
        Some(function.applied(arguments))
    }

    fn argument(&mut self, nodes: &mut Nodes, of: u32, scope: &[usize]) -> Option<Argument> {
        if let Some(&(Head::Variable(index), 0)) = nodes.as_slice().first() {
            nodes.next();
            return scope.get(index as usize).copied().map(Argument::Variable);
        }
        self.term(nodes, of, scope).map(Argument::Other)
    }

    /// A function's body, under a lambda for the arguments that it is not given.
    fn call(&mut self, symbol: &Symbol, arguments: Vec<Argument>) -> Option<Expression> {
        let given = arguments.len();
        let (mut arguments, mut lets, mut scope) = (arguments.into_iter(), Vec::new(), Vec::new());
        for &of in &symbol.parameters {
            scope.push(match arguments.next() {
                Some(Argument::Variable(variable)) => variable,
                Some(Argument::Other(bound)) => {
                    lets.push((self.variables.len(), bound));
                    self.declare(of)
                }
                None => self.declare(of),
            });
        }
        let mut body = self.body(symbol, &scope)?;
        if given < scope.len() {
            let binders = scope[given..].iter().map(|&variable| self.binder(variable)).collect();
            body = Expression::Lambda(binders, body.into());
        }
        for (variable, bound) in lets {
            if let Some(name) = &self.variables[variable].name {
                body = Expression::Let(name.clone(), [bound, body].into());
            }
        }
        Some(body)
    }

    fn body(&mut self, symbol: &Symbol, scope: &[usize]) -> Option<Expression> {
        let (program, result) = (self.names.program, symbol.result);
        let argument = match &symbol.meaning {
            Meaning::Term(term) => return self.whole(term, result, scope),
            Meaning::Match { argument, .. } | Meaning::Select { argument, .. } => {
                *argument as usize
            }
            _ => return None,
        };
        let examined = self.mention(*scope.get(argument)?);
        let of = &program.types[symbol.parameters[argument] as usize];
        let mut all = Vec::new();
        match (&symbol.meaning, of) {
            (Meaning::Match { alternatives, .. }, Type::Data { constructors, .. }) => {
                for (&constructor, term) in constructors.iter().zip(alternatives) {
                    let constructor = &program.symbols[constructor as usize];
                    let fields = constructor.parameters.iter().map(|&of| self.declare(of));
                    let fields: Vec<_> = fields.collect();
                    let body = self.whole(term, result, &[scope, &fields].concat())?;
                    let fields = fields.iter().map(|&field| Expression::atom(self.binder(field)));
                    all.push([self.names.constructor(constructor, fields.collect()), body]);
                }
                Some(case(self.names, examined, constructors, all))
            }
            (Meaning::Select { cases, otherwise, .. }, _) => {
                for (value, term) in cases {
                    all.push([literal(of, *value), self.whole(term, result, scope)?]);
                }
                let otherwise = self.whole(otherwise, result, scope)?;
                if all.is_empty() {
                    return Some(self.names.prelude("seq").applied(vec![examined, otherwise]));
                }
                all.push([Expression::atom("_"), otherwise]);
                Some(Expression::Case(examined.into(), all))
            }
            _ => None,
        }
    }

    fn declare(&mut self, of: u32) -> usize {
        self.variables.push(Variable { of, name: None });
        self.variables.len() - 1
    }

    fn mention(&mut self, variable: usize) -> Expression {
        let Variable { of, name } = &mut self.variables[variable];
        let is_function = matches!(self.names.program.types[*of as usize], Type::Function(..));
        Expression::atom(&*name.get_or_insert_with(|| {
            let letters = if is_function { ['f', 'g', 'h'] } else { ['x', 'y', 'z'] };
            let count = &mut self.named[usize::from(is_function)];
            *count += 1;
            match ((*count - 1) / 3, letters[(*count - 1) % 3]) {
                (0, letter) => letter.to_string(),
                (round, letter) => format!("{letter}{round}"),
            }
        }))
    }

    fn binder(&self, variable: usize) -> String {
        self.variables[variable].name.clone().unwrap_or_else(|| "_".to_owned())
    }
}
