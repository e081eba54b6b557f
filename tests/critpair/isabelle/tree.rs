//! Terms, propositions and types as applicative trees, with matching and rewriting.

use std::collections::HashMap;
use std::{fmt, rc::Rc};

use super::tokens::{Result, Tokens, require};

/// A head that starts with `?` is a schematic variable.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tree(pub Rc<str>, pub Rc<[Tree]>);

pub type Bindings = HashMap<Rc<str>, Tree>;

pub const IMPLIES: &str = r"\<Longrightarrow>";
pub const ARROW: &str = r"\<Rightarrow>";
pub const AT_MOST: &str = r"\<le>";

/// From the loosest to the tightest.
const OPERATORS: [&str; 6] = [IMPLIES, ARROW, "::", "=", AT_MOST, "+"];

impl Tree {
    pub fn new(head: &str, arguments: &[Tree]) -> Self {
        Self(head.into(), arguments.into())
    }

    pub fn leaf(head: &str) -> Self {
        Self::new(head, &[])
    }

    pub fn read(mut tokens: Tokens) -> Result<Self> {
        let tree = Self::infix(&mut tokens, 0)?;
        require(tokens.peek().is_empty(), || format!("`{}` is left over", tokens.peek()))?;
        Ok(tree)
    }

    pub fn parse(text: &str) -> Self {
        Self::read(Tokens::new(text).unwrap()).unwrap()
    }

    fn infix(tokens: &mut Tokens, level: usize) -> Result<Self> {
        let Some(&operator) = OPERATORS.get(level) else {
            let (function, mut arguments) = (Self::atom(tokens)?, Vec::new());
            while !["", ")"].contains(&tokens.peek()) && !OPERATORS.contains(&tokens.peek()) {
                arguments.push(Self::atom(tokens)?);
            }
            return Ok(function.applied(&arguments));
        };
        let left = Self::infix(tokens, level + 1)?;
        match tokens.accept(operator) {
            true => Ok(Self::new(operator, &[left, Self::infix(tokens, level)?])),
            false => Ok(left),
        }
    }

    fn atom(tokens: &mut Tokens) -> Result<Self> {
        if tokens.accept("(") {
            let inner = Self::infix(tokens, 0)?;
            return tokens.expect(")").map(|()| inner);
        }
        let is_other = tokens.peek().starts_with(|c: char| c.is_ascii_digit() || "?'".contains(c));
        Ok(Self::leaf(&if is_other { tokens.take()? } else { tokens.name()? }))
    }

    pub fn applied(&self, more: &[Tree]) -> Self {
        if more.is_empty() {
            self.clone()
        } else {
            Self(self.0.clone(), [&self.1, more].concat().into())
        }
    }

    /// The operands, if the root is this operator.
    pub fn sides(&self, operator: &str) -> Option<(&Tree, &Tree)> {
        if let [left, right] = &*self.1
            && *self.0 == *operator
        {
            Some((left, right))
        } else {
            None
        }
    }

    pub fn heads(&self) -> Vec<Rc<str>> {
        [self.0.clone()].into_iter().chain(self.1.iter().flat_map(Self::heads)).collect()
    }

    pub fn replaced(&self, bindings: &Bindings) -> Self {
        let arguments: Vec<Tree> = self.1.iter().map(|tree| tree.replaced(bindings)).collect();
        match bindings.get(&self.0) {
            Some(image) => image.applied(&arguments),
            None => Self(self.0.clone(), arguments.into()),
        }
    }

    /// With each head that `is_variable` made schematic.
    pub fn generalised(&self, is_variable: impl Fn(&str) -> bool) -> Self {
        let variables = self.heads().into_iter().filter(|head| is_variable(head));
        self.replaced(&variables.map(|x| (x.clone(), Self::leaf(&format!("?{x}")))).collect())
    }

    /// First-order matching, which is all that the theory may ask of Isabelle's unification.
    pub fn matches(&self, target: &Tree, bindings: &mut Bindings) -> bool {
        if self.0.starts_with('?') && self.1.is_empty() {
            return bindings.entry(self.0.clone()).or_insert(target.clone()) == target;
        }
        (&self.0, self.1.len()) == (&target.0, target.1.len())
            && self.1.iter().zip(&*target.1).all(|(p, t)| p.matches(t, bindings))
    }

    /// The normal form, innermost first as in Isabelle. A rule may apply to a function before all
    /// its arguments. If the rules loop, the test dies.
    pub fn normal(&self, rules: &[Tree], known: &mut HashMap<Tree, Tree>) -> Self {
        if let Some(normal) = known.get(self) {
            return normal.clone();
        }
        let tree = Self(self.0.clone(), self.1.iter().map(|t| t.normal(rules, known)).collect());
        let reduct = rules.iter().filter_map(|rule| rule.sides("=")).find_map(|(left, right)| {
            let (used, more) =
                tree.1.split_at_checked(left.1.len()).filter(|_| left.0 == tree.0)?;
            let mut bindings = Bindings::new();
            let fits = left.1.iter().zip(used).all(|(p, t)| p.matches(t, &mut bindings));
            fits.then(|| right.replaced(&bindings).applied(more))
        });
        let normal = reduct.map_or(tree, |reduct| reduct.normal(rules, known));
        known.insert(self.clone(), normal.clone());
        normal
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let arguments: String = self.1.iter().map(|tree| format!(" {tree:?}")).collect();
        if self.1.is_empty() {
            write!(f, "{}", self.0)
        } else {
            write!(f, "({}{arguments})", self.0)
        }
    }
}
