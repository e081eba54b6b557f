//! Sorts the equations, signatures and fixities of one block by the names that they are about.

use rustc_hash::FxHashMap;

use crate::fault::{Fault, Name, Place, Result};
use crate::syntax::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Neither,
}

#[derive(Clone, Copy)]
pub struct Fixity {
    pub side: Side,
    pub precedence: u8,
}

impl Fixity {
    pub const DEFAULT: Self = Self { side: Side::Left, precedence: 9 };
}

/// A name that a block defines.
#[derive(Clone)]
pub struct Declared {
    pub name: Name,
    pub place: Place,
    pub signature: Option<Node>,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Equations(Vec<Node>),
    /// The right side of this pattern binding. Its name cannot be written.
    Whole(Node),
    /// A variable of this pattern, which is matched against the `Whole` at this index.
    Part(Node, usize),
    /// There is only a signature.
    Missing,
    Refused(Fault),
}

#[derive(Default)]
pub struct Group {
    pub declared: Vec<Declared>,
    pub fixities: FxHashMap<Name, Fixity>,
    indices: FxHashMap<Name, usize>,
    /// The function whose equation came last.
    open: Option<usize>,
}

/// The name that an equation defines, with its patterns. A pattern binding has none.
pub fn head(equation: &Node) -> Result<Option<(&Name, Vec<&Node>)>> {
    let (name, mut patterns) = if let Some(name) = equation.get("name") {
        (name.name(), Vec::new())
    } else if let Some(pattern) = equation.get("pattern") {
        let banged = pattern.get("pattern").filter(|_| pattern.kind == "strict");
        return Ok(banged.filter(|inner| inner.kind == "variable").map(|v| (v.name(), Vec::new())));
    } else if let Some(inner) = equation.get("parens") {
        head(inner)?.ok_or_else(|| equation.unsupported())?
    } else {
        let infix = equation.parts().find(|part| part.kind == "infix");
        let infix = infix.ok_or_else(|| equation.unsupported())?;
        let operands = vec![infix.need("left_operand")?, infix.need("right_operand")?];
        (infix.need("operator")?.name(), operands)
    };
    patterns.extend(equation.within("patterns"));
    Ok(Some((name, patterns)))
}

impl Group {
    /// Takes in a declaration. `wildcard` gives the variables of a pattern `C {..}`.
    pub fn add(
        &mut self,
        node: &Node,
        wildcard: &dyn Fn(&Node) -> Result<Vec<Name>>,
    ) -> Result<()> {
        let open = self.open.take();
        match node.kind {
            "signature" => {
                let of = node.need("type")?;
                for name in node.get("name").into_iter().chain(node.within("names")) {
                    let declared = self.entry(name.name(), name.place);
                    if declared.signature.replace(of.clone()).is_some() {
                        let message = format!("`{}` has two signatures", name.name());
                        declared.body = Body::Refused(name.place.invalid(message));
                    }
                }
            }
            "fixity" => {
                let side = match &*node.text {
                    "infixl" => Side::Left,
                    "infixr" => Side::Right,
                    _ => Side::Neither,
                };
                let precedence = node.get("precedence").map_or(Some(9), |n| n.text.parse().ok());
                let precedence = precedence.filter(|&precedence| precedence <= 9);
                let precedence = precedence.ok_or_else(|| node.place.invalid("bad precedence"))?;
                for operator in node.all("operator") {
                    self.fixities.insert(operator.name().clone(), Fixity { side, precedence });
                }
            }
            "function" | "bind" => match head(node)? {
                Some((name, patterns)) => {
                    let known = self.indices.get(name).copied();
                    match open.filter(|_| open == known).map(|at| &mut self.declared[at].body) {
                        Some(Body::Equations(equations)) => equations.push(node.clone()),
                        _ => self.define(name, node.place, Body::Equations(vec![node.clone()])),
                    }
                    self.open = self.indices.get(name).copied().filter(|_| !patterns.is_empty());
                }
                None => {
                    let (pattern, mut names) = (node.need("pattern")?, Vec::new());
                    variables(pattern, wildcard, &mut names)?;
                    let whole = self.declared.len();
                    let name = format!("{}#", names.first().map_or("_", |name| name)).into();
                    let body = Body::Whole(node.clone());
                    self.declared.push(Declared { name, place: node.place, signature: None, body });
                    for name in names {
                        self.define(&name, node.place, Body::Part(pattern.clone(), whole));
                    }
                }
            },
            _ => return Err(node.unsupported()),
        }
        Ok(())
    }

    /// Makes a name unusable, whatever else is declared about it.
    pub fn refuse(&mut self, name: &Name, fault: &Fault) {
        let declared = self.entry(name, fault.place);
        if !matches!(declared.body, Body::Refused(_)) {
            declared.body = Body::Refused(fault.clone());
        }
    }

    fn define(&mut self, name: &Name, place: Place, body: Body) {
        let declared = self.entry(name, place);
        if matches!(declared.body, Body::Missing) {
            (declared.body, declared.place) = (body, place);
        } else {
            self.refuse(name, &place.invalid(format!("`{name}` is defined twice")));
        }
    }

    fn entry(&mut self, name: &Name, place: Place) -> &mut Declared {
        let index = *self.indices.entry(name.clone()).or_insert_with(|| {
            let body = Body::Missing;
            self.declared.push(Declared { name: name.clone(), place, signature: None, body });
            self.declared.len() - 1
        });
        &mut self.declared[index]
    }
}

/// Adds the variables that a pattern binds.
fn variables(
    pattern: &Node,
    wildcard: &dyn Fn(&Node) -> Result<Vec<Name>>,
    names: &mut Vec<Name>,
) -> Result<()> {
    match pattern.kind {
        "variable" => names.push(pattern.text.clone()),
        "signature" | "view_pattern" => variables(pattern.need("pattern")?, wildcard, names)?,
        "record" => {
            for field in pattern.all("field") {
                match (field.get("pattern"), field.get("field")) {
                    (Some(inner), _) => variables(inner, wildcard, names)?,
                    (None, Some(pun)) => names.push(crate::syntax::unqualified(&pun.text).into()),
                    (None, None) => names.extend(wildcard(pattern)?),
                }
            }
        }
        _ => pattern.parts().try_for_each(|part| variables(part, wildcard, names))?,
    }
    Ok(())
}
