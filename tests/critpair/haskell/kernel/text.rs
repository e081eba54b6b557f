//! A notation for whole certificates. It is not Haskell, so that no test depends on the shapes that
//! the translation chooses, and so that it can say what the translation never would.
//!
//! ```text
//! data Nat = Z | S Nat
//! let f (x : Nat) : Nat = case x of Z -> Z | S y -> y
//! rule (x : Nat) |- Nat: f x = x
//! lemma (total x : Nat) if Bool: even x = True |- Nat: f x <= x by unfold left 0; same
//! claim reflects
//! against preserves S Z at field 0; apply True
//! ```
//!
//! A field after `!` is strict. `counted` is a `let` that costs a step, and `supply` one that
//! belongs to the witness. `<=` is "below", `>~` "is improved by", and `#3` the variable with that
//! index. Without a `rule`, the last lemma is the claim if it can be.

mod evidence;

use std::collections::VecDeque;

use critpair_certs::haskell::*;
use critpair_certs::{Certificate, Claim, Problem, Proof};

use evidence::equation;

const ITEMS: [&str; 8] = ["data", "let", "counted", "supply", "rule", "lemma", "claim", "against"];
const STOPS: [&str; 12] = [")", ",", ";", "|", "|-", "=", "<=", ">~", "is", "if", "by", "at"];

#[derive(Default)]
struct Reader {
    program: Program,
    tokens: VecDeque<String>,
    scope: Vec<String>,
}

pub fn certificate(text: &str) -> Certificate {
    let pad = |text: String, mark: char| text.replace(mark, &format!(" {mark} "));
    let mut items: Vec<VecDeque<String>> = Vec::new();
    for token in "(),;:!".chars().fold(text.into(), pad).split_whitespace() {
        items.extend(ITEMS.contains(&token).then(VecDeque::new));
        items.last_mut().unwrap().push_back(token.into());
    }
    // Signatures come first, since a body may call a later symbol.
    let (mut reader, mut bodies, mut rest) = (Reader::default(), Vec::new(), Vec::new());
    let supplied = items.iter().filter(|item| item[0] == "supply").count();
    for item in items {
        reader.tokens = item;
        match reader.tokens[0].as_str() {
            "data" => reader.data(),
            "let" | "counted" | "supply" => bodies.push(reader.signature()),
            _ => rest.push(reader.tokens.clone()),
        }
    }
    for (index, scope, tokens) in bodies {
        (reader.scope, reader.tokens) = (scope, tokens);
        reader.program.symbols[index].meaning = reader.meaning();
    }
    let (mut lemmas, mut property, mut witness) = (Vec::new(), None, None);
    for item in rest {
        (reader.scope, reader.tokens) = (Vec::new(), item);
        match reader.next().as_str() {
            "rule" => {
                let rule = equation(&reader.statement());
                reader.program.equations.push(rule);
            }
            "lemma" => {
                let statement = reader.statement();
                reader.expect("by");
                lemmas.push(Lemma { statement, proof: reader.list(";", Reader::inference) });
            }
            word => {
                let name = reader.next();
                property = Property::ALL.into_iter().find(|property| property.name() == name);
                witness = (word == "against").then(|| reader.witness());
            }
        }
        assert!(reader.tokens.is_empty(), "{:?} is left over", reader.tokens);
    }
    if reader.program.equations.is_empty() {
        property = Some(reader.claim(&mut lemmas));
    }
    let mut program = reader.program;
    let functions = program.symbols.split_off(program.symbols.len() - supplied);
    let proof = match witness {
        Some(witness) => Proof::Witness(Witness { functions, lemmas, ..witness }),
        None => Proof::Induction(lemmas),
    };
    let problem = Problem { program: Some(program), ..Problem::default() };
    Certificate { problem, claim: Claim::Haskell(property.unwrap()), proof }
}

impl Reader {
    fn next(&mut self) -> String {
        self.tokens.pop_front().expect("the item is cut off")
    }

    fn eat(&mut self, token: &str) -> bool {
        self.tokens.front().is_some_and(|front| front == token) && self.next() == token
    }

    fn expect(&mut self, token: &str) {
        assert!(self.eat(token), "`{token}` should come before {:?}", self.tokens);
    }

    fn before<T>(&mut self, token: &str, read: fn(&mut Self) -> T) -> T {
        let item = read(self);
        self.expect(token);
        item
    }

    fn goes_on(&self) -> bool {
        self.tokens.front().is_some_and(|front| !STOPS.contains(&front.as_str()))
    }

    fn list<T>(&mut self, gap: &str, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while (items.is_empty() || self.eat(gap)) && self.goes_on() {
            items.push(read(self));
        }
        items
    }

    fn number(&mut self) -> u32 {
        self.next().parse().unwrap()
    }

    fn of(&mut self) -> u32 {
        let declared = match self.next().as_str() {
            "(" => Type::Function(self.before("->", Self::of), self.before(")", Self::of)),
            "Int" => Type::Number(Number::Int),
            "Integer" => Type::Number(Number::Integer),
            "Char" => Type::Number(Number::Char),
            name if name.starts_with(char::is_lowercase) => Type::Opaque(name.into()),
            name => Type::Data { name: name.into(), constructors: Vec::new() },
        };
        let types = &mut self.program.types;
        let known = types.iter().position(|other| match (other, &declared) {
            (Type::Data { name, .. }, Type::Data { name: wanted, .. }) => name == wanted,
            _ => *other == declared,
        });
        types.extend(known.is_none().then_some(declared));
        known.unwrap_or(types.len() - 1) as u32
    }

    fn declare(&mut self, name: String, parameters: Vec<u32>, result: u32, meaning: Meaning) {
        let (module, counted) = ("M".into(), false);
        self.program.symbols.push(Symbol { name, module, parameters, result, counted, meaning });
    }

    fn data(&mut self) {
        let (_, of, _) = (self.next(), self.of(), self.eat("="));
        let listed = self.list("|", |reader| {
            let (name, mut fields, mut strict) = (reader.next(), Vec::new(), Vec::new());
            while reader.goes_on() {
                strict.extend(reader.eat("!").then_some(fields.len() as u32));
                fields.push(reader.of());
            }
            reader.declare(name, fields, of, Meaning::Constructor(strict));
            reader.program.symbols.len() as u32 - 1
        });
        if let Type::Data { constructors, .. } = &mut self.program.types[of as usize] {
            *constructors = listed;
        }
    }

    fn binders(&mut self) -> Vec<(u32, Range)> {
        let mut variables = Vec::new();
        self.scope.clear();
        while self.eat("(") {
            let ranges = [("total", Range::Total), ("defined", Range::Defined)];
            let range = ranges.into_iter().find(|range| self.eat(range.0));
            let (name, of) = (self.before(":", Self::next), self.before(")", Self::of));
            self.scope.push(name);
            variables.push((of, range.map_or(Range::Any, |range| range.1)));
        }
        variables
    }

    fn signature(&mut self) -> (usize, Vec<String>, VecDeque<String>) {
        let (counted, name, parameters) =
            (self.next() == "counted", self.next(), self.before(":", Self::binders));
        let result = self.before("=", Self::of);
        self.declare(name, parameters.iter().map(|p| p.0).collect(), result, Meaning::Unknown);
        let index = self.program.symbols.len() - 1;
        self.program.symbols[index].counted = counted;
        (index, self.scope.clone(), self.tokens.clone())
    }

    fn meaning(&mut self) -> Meaning {
        use Primitive::*;
        let operations = [Add, Subtract, Multiply, Quot, Rem, Equal, AtMost, Convert];
        if let Some(operation) = operations.into_iter().find(|o| self.eat(&format!("<{o:?}>"))) {
            return Meaning::Primitive(operation);
        } else if self.eat("<Unknown>") {
            return Meaning::Unknown;
        } else if self.eat("<Instance>") {
            return Meaning::Instance;
        }
        let Some(form) = ["case", "select"].into_iter().find(|form| self.eat(form)) else {
            return Meaning::Term(self.term());
        };
        let Head::Variable(argument) = self.before("of", Self::head) else { panic!("no variable") };
        let arity = self.scope.len();
        let mut cases = self.list("|", |reader| {
            let pattern = reader.next();
            reader.scope.truncate(arity);
            while !reader.eat("->") {
                let field = reader.next();
                reader.scope.push(field);
            }
            (pattern.parse().unwrap_or_default(), reader.term())
        });
        if form == "case" {
            return Meaning::Match {
                argument,
                alternatives: cases.drain(..).map(|c| c.1).collect(),
            };
        }
        Meaning::Select { argument, otherwise: cases.pop().unwrap().1, cases }
    }

    fn head(&mut self) -> Head {
        let name = self.next();
        let index = name.strip_prefix('#').map(|index| index.parse().unwrap());
        let variable = index.or(self.scope.iter().position(|variable| *variable == name));
        let symbol = self.program.symbols.iter().position(|symbol| symbol.name == name);
        match (variable, symbol) {
            (Some(index), _) => Head::Variable(index as u32),
            (_, Some(index)) => Head::Symbol(index as u32),
            _ if name == "undefined" => Head::Undefined,
            _ => Head::Literal(name.parse().expect(&name)),
        }
    }

    fn term(&mut self) -> Term {
        let (head, mut arguments) = (self.head(), Vec::new());
        while self.goes_on() {
            let argument =
                if self.eat("(") { self.before(")", Self::term) } else { self.head().into() };
            arguments.push(argument);
        }
        Term::new(head, arguments)
    }

    fn typed(&mut self) -> (u32, Term) {
        (self.before(":", Self::of), self.term())
    }
}
