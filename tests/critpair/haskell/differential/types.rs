//! Haskell types, as GHCi prints them.

use std::collections::BTreeMap;
use std::fmt;

/// A constructor or a variable on its arguments. A quantifier is a head too: `forall b`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Type {
    pub head: String,
    pub arguments: Vec<Type>,
}

/// A type with its constraints, each of which is a class on one argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub constraints: Vec<Type>,
    pub body: Type,
}

pub type Choice = BTreeMap<String, Type>;

impl Type {
    pub fn new(head: &str, arguments: impl IntoIterator<Item = Type>) -> Self {
        Self { head: head.into(), arguments: arguments.into_iter().collect() }
    }

    pub fn is_variable(&self) -> bool {
        self.head.starts_with(char::is_lowercase) && !self.head.contains([' ', '.'])
    }

    /// Itself and all the types in it, from left to right.
    pub fn parts(&self) -> Vec<&Type> {
        [self].into_iter().chain(self.arguments.iter().flat_map(Self::parts)).collect()
    }

    /// Its free variables, from left to right, each once.
    pub fn variables(&self) -> Vec<&str> {
        let (mut found, parts) = (Vec::new(), self.parts());
        let is_bound = |name| parts.iter().any(|p| p.head.strip_prefix("forall ") == Some(name));
        for part in parts.iter().filter(|part| part.is_variable() && !is_bound(&part.head)) {
            if !found.contains(&&*part.head) {
                found.push(&part.head);
            }
        }
        found
    }

    /// Replaces the heads that `choice` has a type for.
    pub fn substitute(&self, choice: &Choice) -> Self {
        let mut result = choice.get(&self.head).cloned().unwrap_or(Self::new(&self.head, []));
        result.arguments.extend(self.arguments.iter().map(|part| part.substitute(choice)));
        result
    }

    /// Extends `choice` so that it turns this type into `other`.
    pub fn matches(&self, other: &Type, choice: &mut Choice) -> bool {
        if self.is_variable() && self.arguments.is_empty() {
            return choice.entry(self.head.clone()).or_insert(other.clone()) == other;
        }
        (&self.head, self.arguments.len()) == (&other.head, other.arguments.len())
            && self.arguments.iter().zip(&other.arguments).all(|(a, b)| a.matches(b, choice))
    }

    /// The types of all its arguments, and that of its result.
    pub fn uncurried(&self) -> (Vec<&Type>, &Type) {
        let (mut parameters, mut result) = (Vec::new(), self);
        while let ("->", [from, to]) = (&*result.head, &result.arguments[..]) {
            parameters.push(from);
            result = to;
        }
        (parameters, result)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments: Vec<String> = self.arguments.iter().map(Type::to_string).collect();
        match (&*self.head, &arguments[..]) {
            ("->", [from, to]) => write!(f, "({from} -> {to})"),
            ("[]", [element]) => write!(f, "[{element}]"),
            (head, []) => write!(f, "{head}"),
            (head, _) if head.starts_with("(,") => write!(f, "({})", arguments.join(", ")),
            (head, [body]) if head.starts_with("forall ") => write!(f, "({head}. {body})"),
            (head, _) => write!(f, "({head} {})", arguments.join(" ")),
        }
    }
}

impl Scheme {
    /// Leaves out the outermost quantifier and call stacks, which change no value.
    pub fn parse(text: &str) -> Self {
        let text = text.strip_prefix("forall ").map_or(text, |t| t.split_once(". ").unwrap().1);
        let (context, body) = text.rsplit_once(" => ").unwrap_or(("()", text));
        let context = parse(&context.replace(" => ", ", "));
        let is_several = context.head.starts_with('(');
        let mut constraints = if is_several { context.arguments } else { vec![context] };
        constraints.retain(|constraint| !constraint.head.ends_with("HasCallStack"));
        Self { constraints, body: parse(body) }
    }

    pub fn substitute(&self, choice: &Choice) -> Self {
        let constraints = self.constraints.iter().map(|c| c.substitute(choice)).collect();
        Self { constraints, body: self.body.substitute(choice) }
    }

    /// The same for all schemes that differ only in names and in the order of constraints.
    pub fn canonical(&self) -> Self {
        let variables = self.body.variables().into_iter().enumerate();
        let names = variables.map(|(at, name)| (name.into(), Type::new(&format!("t{at}"), [])));
        let mut renamed = self.substitute(&names.collect());
        renamed.constraints.sort();
        renamed
    }
}

fn parse(text: &str) -> Type {
    let spaced = "()[],".chars().fold(text.to_owned(), |t, c| t.replace(c, &format!(" {c} ")));
    let mut tokens: Vec<&str> = spaced.split_whitespace().rev().collect();
    tokens.insert(0, ")");
    tuple(&mut tokens)
}

/// Reads up to and with a closing bracket. The next token is the last.
fn tuple(tokens: &mut Vec<&str>) -> Type {
    let mut parts = vec![arrows(tokens)];
    while tokens.pop() == Some(",") {
        parts.push(arrows(tokens));
    }
    let head = format!("({})", ",".repeat(parts.len() - 1));
    match &parts[..] {
        [only] => only.clone().unwrap_or(Type::new("()", [])),
        _ => Type::new(&head, parts.into_iter().flatten()),
    }
}

fn arrows(tokens: &mut Vec<&str>) -> Option<Type> {
    let mut atoms = Vec::new();
    while let Some(token) = tokens.pop_if(|token| !matches!(*token, ")" | "]" | ",")) {
        let atom = match token {
            "->" if atoms.is_empty() => Type::new("->", []),
            "->" => return Some(Type::new("->", [application(atoms)?, arrows(tokens)?])),
            "forall" => {
                let head = format!("forall {}", tokens.pop()?.trim_end_matches('.'));
                Type::new(&head, arrows(tokens))
            }
            "(" => tuple(tokens),
            "[" if tokens.pop_if(|token| *token == "]").is_some() => Type::new("[]", []),
            "[" => Type::new("[]", [tuple(tokens)]),
            name => Type::new(name, []),
        };
        atoms.push(atom);
    }
    application(atoms)
}

fn application(atoms: Vec<Type>) -> Option<Type> {
    atoms.into_iter().reduce(|mut function, argument| {
        function.arguments.push(argument);
        function
    })
}
