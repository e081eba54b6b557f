//! Equations, guards and blocks of definitions.

use std::sync::{Arc, OnceLock};

use super::expression::after;
use super::{PATTERN_LEVEL, Resolver};
use crate::components::{components, cyclic};
use crate::desugared::{Binding, Bindings, Clause, Expr, ExprKind, Form, Guard, Pattern, Target};
use crate::fault::{Name, Place, Result};
use crate::modules::{Body, Declared, Group, TypeId, ValueId, built_in, head};
use crate::syntax::Node;
use crate::types::Scheme;

/// A function with these clauses. Leading lambdas join it if no `seq` can tell.
pub fn function(arity: usize, mut clauses: Vec<Clause>, place: Place) -> Expr {
    let name = |pattern: &Pattern| match pattern {
        Pattern::Wildcard => Some(None),
        Pattern::As(local, inner) if matches!(**inner, Pattern::Wildcard) => Some(Some(*local)),
        _ => None,
    };
    let names = match &clauses[..] {
        [only] if only.guards.is_empty() => only.patterns.iter().map(name).collect(),
        _ => None::<Vec<_>>,
    };
    match (names, clauses.first_mut().map(|clause| &mut clause.result.kind)) {
        (Some(names), Some(ExprKind::Lambda(inner, clauses))) => {
            *inner += arity;
            for clause in clauses {
                let outer =
                    names.iter().map(|name| name.map_or(Pattern::Wildcard, Pattern::variable));
                clause.patterns.splice(..0, outer);
            }
        }
        (Some(_), Some(ExprKind::Guarded(_))) | (None, _) if arity == 0 => {
            return Expr::new(place, ExprKind::Case(Vec::new(), clauses));
        }
        _ if arity == 0 => {}
        _ => return Expr::new(place, ExprKind::Lambda(arity, clauses)),
    }
    clauses.remove(0).result
}

/// Whether a binding's pattern has a bang, so that it is matched before the body is evaluated.
fn is_banged(pattern: &Node) -> bool {
    pattern.kind == "strict" || pattern.kind == "parens" && pattern.parts().any(is_banged)
}

impl Resolver<'_> {
    /// An equation or an alternative: its patterns, then its `where`, then its right sides.
    pub(super) fn clause(&mut self, patterns: &[&Node], node: &Node) -> Result<Clause> {
        self.scoped(|this| {
            let patterns = this.patterns(patterns.iter().copied())?;
            let guards = this.bindings(node)?;
            let first = node.need("match")?;
            let result = match first.get("guards") {
                None if node.all("match").count() == 1 => this.part(first, "expression")?,
                _ => Expr::new(first.place, ExprKind::Guarded(this.guarded(node)?)),
            };
            Ok(Clause { patterns, guards, result })
        })
    }

    pub(super) fn guarded(&mut self, node: &Node) -> Result<Vec<Clause>> {
        let alternative = |this: &mut Self, each: &Node| {
            let guards = this.guards(each.need("guards")?.parts())?;
            Ok(Clause { patterns: Vec::new(), guards, result: this.part(each, "expression")? })
        };
        node.all("match").map(|each| self.scoped(|this| alternative(this, each))).collect()
    }

    /// Guards, whose variables stay in scope.
    pub(super) fn guards<'n>(
        &mut self,
        nodes: impl Iterator<Item = &'n Node>,
    ) -> Result<Vec<Guard>> {
        let mut guards = Vec::new();
        for node in nodes {
            match node.kind {
                "boolean" => guards.push(self.condition(node.only()?)?),
                "let" => guards.extend(self.bindings(node)?),
                "pattern_guard" => {
                    let value = self.part(node, "expression")?;
                    guards.push(Guard::Match(
                        self.patterns([node.need("pattern")?])?.remove(0),
                        value,
                    ));
                }
                _ => return Err(node.unsupported()),
            }
        }
        Ok(guards)
    }

    /// The definitions of a `let` or `where`, which stay in scope, and then the bangs on them.
    pub(super) fn bindings(&mut self, node: &Node) -> Result<Vec<Guard>> {
        let mut group = Group::default();
        let wildcard = |record: &Node| {
            let omitted = self.omitted(self.constructor(record.need("constructor")?)?, record);
            Ok(omitted.into_iter().map(|(_, name)| name).collect())
        };
        node.within("binds").try_for_each(|declaration| group.add(declaration, &wildcard))?;
        if group.declared.is_empty() {
            return Ok(Vec::new());
        }
        let first = self.next_local;
        for declared in &group.declared {
            self.bind(&declared.name);
            if let Some((local, &fixity)) =
                self.scope.last_mut().zip(group.fixities.get(&declared.name))
            {
                local.fixity = fixity;
            }
        }
        let local = |index| Target::Local(first + index);
        let (mut members, mut bangs) = (Vec::new(), Vec::new());
        for (index, declared) in group.declared.iter().enumerate() {
            members.push(self.binding(declared, local(index), &local)?);
            bangs.extend(self.bang(declared, local(index))?);
        }
        let edges = |counts: &dyn Fn(&Binding) -> bool| -> Vec<Vec<usize>> {
            let member = |used: &Target| match *used {
                Target::Local(id) => {
                    id.checked_sub(first).filter(|&at| members.get(at).is_some_and(counts))
                }
                Target::Global(_) => None,
            };
            members.iter().map(|each| each.uses.iter().filter_map(member).collect()).collect()
        };
        let groups = components(&edges(&|used| used.signature.is_none()));
        let recursive = cyclic(&edges(&|_| true));
        bangs.insert(0, Guard::Let(Bindings { first, members, groups, recursive }));
        Ok(bangs)
    }

    fn bang(&mut self, declared: &Declared, target: Target) -> Result<Option<Guard>> {
        let pattern = match &declared.body {
            Body::Equations(equations) => equations[0].get("pattern"),
            Body::Whole(node) => node.get("pattern"),
            _ => None,
        };
        let Some(pattern) = pattern.filter(|pattern| is_banged(pattern)) else { return Ok(None) };
        let (place, value) = (pattern.place, self.mention(target, pattern.place));
        // A pattern that does not match is an error here, and not a guard that fails.
        let pattern = self.scoped(|this| this.pattern(pattern))?;
        let forced = if self.can_fail(&pattern) {
            let unit = self.mention(Target::Global(built_in::UNIT_VALUE), place);
            let matched = ExprKind::Case(vec![value], vec![Clause::plain(vec![pattern], unit)]);
            Guard::Match(
                Pattern::Bang(Box::new(Pattern::Wildcard), place),
                Expr::new(place, matched),
            )
        } else {
            Guard::Match(pattern, value)
        };
        Ok(Some(forced))
    }

    /// `sibling` gives the name that an index in a [`Body::Part`] stands for.
    pub fn binding(
        &mut self,
        declared: &Declared,
        target: Target,
        sibling: &dyn Fn(usize) -> Target,
    ) -> Result<Binding> {
        self.defined(&declared.name, target, declared.signature.as_ref(), |this| {
            this.body(declared, sibling)
        })
    }

    /// A definition in a class or an instance, which must have the type `scheme`.
    pub fn method(
        &mut self,
        declared: &Declared,
        value: ValueId,
        scheme: Scheme,
    ) -> Result<Binding> {
        let mut own = None;
        if let Some(mut signature) = declared.signature.as_ref() {
            // It can only name the variables of the type that the class gives.
            if signature.kind == "forall" && self.extensions().scoped_type_variables {
                signature = signature.need("type")?;
                while signature.kind == "context" {
                    signature = signature.need("type")?;
                }
                own = Some(self.reader.binding_variables(signature, PATTERN_LEVEL)?);
            }
        }
        if let Some(own) = own {
            self.reader.types.unify(own, scheme.body).map_err(|clash| clash.at(declared.place))?;
        }
        if matches!(declared.body, Body::Whole(_) | Body::Part(..)) {
            return Err(declared.place.invalid("a method cannot be bound by a pattern"));
        }
        let plain = Declared { signature: None, ..declared.clone() };
        let binding = self.binding(&plain, Target::Global(value), &Target::Global)?;
        Ok(Binding { signature: Some(Arc::new(scheme)), ..binding })
    }

    pub fn field(&mut self, value: ValueId, data: TypeId) -> Result<Binding> {
        let declaration = &self.world.values[value];
        self.defined(&declaration.name, Target::Global(value), None, |this| {
            Ok((Form::Function, this.selector(data, &declaration.name, declaration.place)))
        })
    }

    /// `e :: t`. With type variables, that is a definition with a signature.
    pub(super) fn annotated(&mut self, node: &Node) -> Result<Expr> {
        let local = self.fresh();
        let binding = self.defined(
            &"typed".into(),
            Target::Local(local),
            Some(node.need("type")?),
            |this| Ok((Form::Variable, this.part(node, "expression")?)),
        )?;
        Ok(match &binding.signature {
            Some(scheme) if scheme.variables.is_empty() => {
                Expr::new(node.place, ExprKind::Typed(Box::new(binding.body), scheme.body))
            }
            _ => {
                let guards = vec![Guard::Let(Bindings::single(local, binding, false))];
                after(guards, self.mention(Target::Local(local), node.place))
            }
        })
    }

    fn defined(
        &mut self,
        name: &Name,
        target: Target,
        signature: Option<&Node>,
        body: impl FnOnce(&mut Self) -> Result<(Form, Expr)>,
    ) -> Result<Binding> {
        self.scoped(|this| {
            let (start, inside) = (this.uses.len(), this.next_local);
            let signature = signature.map(|node| this.reader.signature(node)).transpose()?;
            let (signature, scoped) = signature.unzip();
            this.reader.scope.extend(scoped.into_iter().flatten());
            let (form, body) = body(this)?;
            let mut uses = this.uses[start..].to_vec();
            uses.retain(|&used| !matches!(used, Target::Local(local) if local >= inside));
            uses.sort_unstable();
            uses.dedup();
            let (name, variables) = (name.clone(), OnceLock::new());
            Ok(Binding { name, target, form, signature, body, uses, variables })
        })
    }

    fn body(
        &mut self,
        declared: &Declared,
        sibling: &dyn Fn(usize) -> Target,
    ) -> Result<(Form, Expr)> {
        let Declared { name, place, .. } = declared;
        match &declared.body {
            Body::Equations(equations) => {
                let mut clauses: Vec<Clause> = Vec::new();
                for equation in equations {
                    let patterns =
                        head(equation)?.map(|(_, patterns)| patterns).unwrap_or_default();
                    if clauses.first().is_some_and(|first| first.patterns.len() != patterns.len()) {
                        let message =
                            format!("the equations of `{name}` differ in their arguments");
                        return Err(equation.place.invalid(message));
                    }
                    clauses.push(self.clause(&patterns, equation)?);
                }
                let arity = clauses[0].patterns.len();
                let form = if arity == 0 { Form::Variable } else { Form::Function };
                Ok((form, function(arity, clauses, *place)))
            }
            Body::Whole(node) => {
                Ok((Form::Whole, function(0, vec![self.clause(&[], node)?], *place)))
            }
            Body::Part(pattern, whole) => {
                let whole = self.mention(sibling(*whole), *place);
                let clause = Clause::plain(self.patterns([pattern])?, self.named(name, *place)?);
                Ok((Form::Part, Expr::new(*place, ExprKind::Case(vec![whole], vec![clause]))))
            }
            Body::Missing => Err(place.invalid(format!("`{name}` has no definition"))),
            Body::Refused(fault) => Err(fault.clone()),
        }
    }
}
