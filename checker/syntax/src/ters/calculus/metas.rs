//! Binders, metavariables and contexts, under either convention for binding.
//!
//! A file with `variables` binds as on paper, which is how a calculus does. In any other, `M[x]`
//! lists what M may mention. That becomes conditions on the left, and substitutions on the right.

use critpair_calculus::{Condition, Schema, Sort, Substitution, Variables};

use super::clause::{Place, Reader};
use crate::Severity;
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, Name};
use crate::ters::productions::filler;

/// A name that a pattern has given a meaning.
#[derive(Clone, Default)]
pub struct Known {
    pub meta: u32,
    pub is_binder: bool,
    /// The variables in scope where it first stood.
    pub under: Vec<(String, u32)>,
    /// The variables in its brackets there.
    pub parameters: Vec<u32>,
    /// If that was in a run, its range.
    pub run: Option<(i64, u32)>,
}

fn not_free(variable: u32, set: Variables) -> Condition {
    Condition::Not(vec![Condition::Occurs(variable, vec![set])])
}

impl Reader<'_> {
    /// The metavariable for the variable of a binder.
    pub fn binder(&mut self, Name { text, span }: &Name, place: Place) -> Result<u32> {
        let shadows = self.bound(text).is_some();
        let message = match (self.known.get(text), place) {
            (_, Place::Grammar | Place::Input) => None,
            (_, Place::Pattern) if self.range.is_some() && !self.is_nominal => {
                let fault = Fault::error(*span, "a binder in a run needs the convention of papers");
                return Err(fault.hint("declare `variables`"));
            }
            (Some(Known { is_binder: false, .. }), _) => Some("is a metavariable of the left side"),
            (Some(_), Place::Pattern) if self.is_nominal && shadows => {
                Some("is bound here already")
            }
            (Some(known), _) if self.is_nominal => return Ok(known.meta),
            _ => None,
        };
        if let Some(message) = message {
            let fault = Fault::error(*span, format!("`{text}` {message}"));
            return Err(fault.hint("give this binder another name"));
        }
        let meta = self.add_meta(text, Sort::Variable);
        if place == Place::Pattern {
            self.known.insert(
                text.clone(),
                Known { meta, is_binder: true, run: self.range, ..Known::default() },
            );
        }
        Ok(meta)
    }

    /// `M`, `M[x]`, `e[v/x]` or `E[e]`.
    pub fn metavariable(&mut self, expression: &Expression, place: Place) -> Result<Schema> {
        let Expression { head, form, arguments, .. } = expression;
        let (name, sort) = (head.text.as_str(), self.vocabulary.sort(&head.text));
        match (sort, form) {
            (Some(Sort::Contexts(_)), Form::Brackets) => {
                return self.context(head, &[], filler(expression)?, place);
            }
            (Some(Sort::Contexts(own)), Form::Prefix) if self.holes == Some(own) => {
                return Ok(Schema::Hole);
            }
            (Some(Sort::Contexts(_)), _) if self.is_nominal => {
                let fault = Fault::error(head.span, format!("the context `{name}` is not filled"));
                return Err(fault.hint(format!("put a term in its hole, as in `{name}[e]`")));
            }
            _ => {}
        }
        let sort = sort.filter(|sort| !matches!(sort, Sort::Contexts(_)));
        if place == Place::Grammar || (name == "var" && self.is_nominal) {
            let sort = if name == "var" { Some(Sort::Variable) } else { sort };
            return match (sort, place, arguments.is_empty()) {
                (Some(sort), Place::Grammar | Place::Pattern, true) => Ok(Schema::Any(sort)),
                (None, ..) => Err(self.undeclared(head, "is not declared")),
                _ => Err(Fault::error(head.span, format!("`{name}` cannot stand like this"))),
            };
        } else if let Some(element) = self.element(expression, place)? {
            return Ok(element);
        }
        let known = match (self.known.get(name).cloned(), place) {
            (Some(Known { is_binder: true, .. }), Place::Pattern | Place::Right)
                if self.scope_is_closed(place) =>
            {
                let fault = Fault::error(head.span, format!("`{name}` is not bound here"));
                return Err(
                    fault.hint(format!("a bound variable stands under its binder `{name}.`"))
                );
            }
            (Some(known), _) => known,
            (None, Place::Pattern) => {
                return self.introduce(expression, sort.unwrap_or(Sort::Terms));
            }
            (None, Place::Input) => return self.introduce(expression, Sort::Variable),
            (None, Place::Right) => return Err(self.undeclared(head, "is on the right side only")),
            (None, _) => return Err(self.undeclared(head, "is not on the left side")),
        };
        if place != Place::Pattern {
            self.require_value(&known);
        }
        let occurrence = Schema::Meta(known.meta, self.substitution(expression, &known, place)?);
        if place != Place::Pattern
            || arguments.is_empty() && (self.is_nominal || known.parameters.is_empty())
        {
            return Ok(occurrence);
        }
        // A repeated `M[y]` is a term of its own, which has to equal the first with y in it.
        let own = self.add_meta(name, Sort::Terms);
        self.conditions.push(Condition::Matches(occurrence, Schema::meta(own)));
        Ok(Schema::meta(own))
    }

    /// A name from a run has no value if that is empty, which matters only outside such a run.
    fn require_value(&mut self, known: &Known) {
        if known.run.is_some() && known.run != self.range {
            self.conditions.push(Condition::Matched(known.meta));
        }
    }

    /// The pattern of a condition sees all that the left side binds.
    fn scope_is_closed(&self, place: Place) -> bool {
        place == Place::Right || !self.in_condition
    }

    fn undeclared(&self, name: &Name, message: &str) -> Fault {
        Fault::error(name.span, format!("`{}` {message}", name.text)).hint(
            match self.signature.lookalike(&name.text, 0) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "a constant goes in `syntax`, and a fresh variable needs a binder".into(),
            },
        )
    }

    fn introduce(&mut self, expression: &Expression, sort: Sort) -> Result<Schema> {
        let name = &expression.head;
        let mut parameters = Vec::new();
        for argument in &expression.arguments {
            let bound = argument.bare().and_then(|name| self.bound(name));
            match bound.filter(|variable| !self.is_nominal && !parameters.contains(variable)) {
                Some(variable) if sort != Sort::Variable && self.range.is_none() => {
                    parameters.push(variable)
                }
                _ => return Err(self.misplaced_arguments(expression)),
            }
        }
        if let Some(meant) = self.signature.lookalike(&name.text, 0).filter(|_| sort == Sort::Terms)
        {
            let message = format!("`{}` is a metavariable here, and matches any term", name.text);
            let warning = Fault::new(Severity::Warning, name.span, message);
            self.warnings.push(warning.hint(format!("did you mean `{meant}`?")));
        }
        let meta = self.add_meta(&name.text, sort);
        if self.range.is_none() {
            self.keep_out(&parameters, Schema::meta(meta));
        }
        let known = Known {
            meta,
            is_binder: false,
            under: self.scope.clone(),
            parameters,
            run: self.range,
        };
        self.known.insert(name.text.clone(), known);
        Ok(Schema::meta(meta))
    }

    /// Without `variables`, a part of a pattern mentions no bound variable but its `parameters`.
    pub fn keep_out(&mut self, parameters: &[u32], part: Schema) {
        let others = self.scope.iter().filter(|(_, x)| !self.is_nominal && !parameters.contains(x));
        self.conditions.extend(others.map(|&(_, x)| not_free(x, Variables::Free(part.clone()))));
    }

    pub fn misplaced_arguments(&self, Expression { head, .. }: &Expression) -> Fault {
        let fault = Fault::error(head.span, format!("`{}` cannot take these arguments", head.text));
        fault.hint(match self.is_nominal {
            true => "with `variables`, a bare `e` may mention all that is in scope, and `e[v/x]` substitutes on the right",
            false => "on the left, a metavariable takes distinct bound variables, as in `x. y. M[x, y]`",
        })
    }

    /// What the brackets of a known metavariable substitute in it.
    pub fn substitution(
        &mut self,
        expression: &Expression,
        known: &Known,
        place: Place,
    ) -> Result<Substitution> {
        let Expression { head, arguments, .. } = expression;
        if self.is_nominal {
            if place == Place::Pattern && !arguments.is_empty() {
                return Err(self.misplaced_arguments(expression));
            }
            let substitution = self.replacements(arguments, place)?;
            self.warn_of_escape(head, known, &substitution, place);
            return Ok(substitution);
        } else if arguments.len() != known.parameters.len()
            && !(place == Place::Subject && arguments.is_empty())
        {
            return Err(head.wrong_arity(known.parameters.len(), arguments.len()).hint(
                "a metavariable has one number of arguments in a rule, set by its first use; \
                 `e[v/x]` needs `variables x`",
            ));
        }
        let place = if place == Place::Pattern { Place::Subject } else { place };
        let pairs = known.parameters.iter().zip(arguments);
        pairs.map(|(&variable, argument)| Ok((variable, self.unbound(argument, place)?))).collect()
    }

    /// `v/x, w/y`.
    fn replacements(&mut self, pairs: &[Expression], place: Place) -> Result<Substitution> {
        let mut substitution = Vec::new();
        for pair in pairs {
            let (Form::Infix, "/", [term, variable]) =
                (pair.form, &*pair.head.text, &pair.arguments[..])
            else {
                let fault =
                    Fault::error(pair.head.span, "expected a substitution, `term/variable`");
                return Err(fault.hint("as in `e[v/x]`, with parentheses around a compound term"));
            };
            substitution.push((self.variable(variable)?, self.unbound(term, place)?));
        }
        Ok(substitution)
    }

    /// The metavariable that `expression` is, which has to stand for a variable.
    pub fn variable(&mut self, expression: &Expression) -> Result<u32> {
        let known = expression.bare().and_then(|name| self.known.get(name)).cloned();
        let meta = known.inspect(|known| self.require_value(known)).map(|known| known.meta);
        meta.filter(|&meta| self.metas[meta as usize].sort == Sort::Variable).ok_or_else(|| {
            Fault::error(expression.head.span, "expected a variable of the left side")
                .hint("that is one that it binds, or one with a stem from `variables`")
        })
    }

    fn warn_of_escape(
        &mut self,
        name: &Name,
        known: &Known,
        substitution: &Substitution,
        place: Place,
    ) {
        let is_accounted_for = |variable: u32| {
            self.scope.iter().any(|&(_, bound)| bound == variable)
                || substitution.iter().any(|&(replaced, _)| replaced == variable)
                || self.apart.contains(&(variable, known.meta))
                || self.metas[known.meta as usize].sort == Sort::Integer
        };
        let escapes = known.under.iter().find(|&&(_, variable)| !is_accounted_for(variable));
        if let (Some((x, _)), Place::Right) = (escapes, place) {
            let message = format!("`{}` may mention `{x}`, which has no binder here", name.text);
            let hint =
                format!("it becomes a free variable; is `if {x} ∉ fvs({})` missing?", name.text);
            self.warnings.push(Fault::new(Severity::Warning, name.span, message).hint(hint));
        }
    }

    /// The context `name`, after the substitution `pairs`, around `filler`.
    pub fn context(
        &mut self,
        name: &Name,
        pairs: &[Expression],
        filler: &Expression,
        place: Place,
    ) -> Result<Schema> {
        let Name { text, span } = name;
        let fault = |message: &str| Fault::error(*span, format!("`{text}` {message}"));
        let Some(sort @ Sort::Contexts(_)) = self.vocabulary.sort(text) else {
            return Err(
                fault("is no context").hint("replace several variables at once: `e[a/x, b/y]`")
            );
        };
        let (meta, substitution) = match (self.known.get(text).cloned(), place) {
            (_, Place::Grammar | Place::Pattern) if !pairs.is_empty() => {
                return Err(fault("is in a pattern, where nothing is substituted"));
            }
            (_, Place::Grammar) => (self.add_meta(text, sort), Vec::new()),
            (None, Place::Pattern) if self.range.is_none() => {
                let meta = self.add_meta(text, sort);
                self.known.insert(
                    text.clone(),
                    Known { meta, under: self.scope.clone(), ..Known::default() },
                );
                (meta, Vec::new())
            }
            (_, Place::Pattern) => {
                let hint = "a context occurs there once; add a prime to name another";
                return Err(fault("is on the left twice").hint(hint));
            }
            (Some(Known { is_binder: true, .. }) | None, _) => {
                return Err(fault("is not on the left side"));
            }
            (Some(known), _) if !self.is_nominal && pairs.is_empty() => {
                (known.meta, self.renaming(&known, place))
            }
            (Some(known), _) => {
                let substitution = self.replacements(pairs, place)?;
                self.warn_of_escape(name, &known, &substitution, place);
                (known.meta, substitution)
            }
        };
        let (metas, filler) = (self.metas.len(), self.unbound(filler, place)?);
        let is_open = self.metas[metas..].iter().any(|meta| meta.sort != Sort::Variable);
        if place == Place::Pattern && is_open && !self.is_nominal && self.vocabulary.binds(sort) {
            let hint = "declare `variables`, and a context captures as it does on paper";
            return Err(fault("binds variables, which could capture").hint(hint));
        }
        Ok(Schema::Fill(meta, substitution, Box::new(filler)))
    }

    /// Without `variables`, a context may mention each name that is in scope wherever it stands.
    fn renaming(&mut self, context: &Known, place: Place) -> Substitution {
        let mut renaming = Vec::new();
        for (depth, (name, old)) in
            context.under.iter().enumerate().filter(|_| place == Place::Right)
        {
            let is_shadowed = context.under[depth + 1..].iter().any(|(inner, _)| inner == name);
            match self.bound(name).filter(|_| !is_shadowed) {
                Some(new) => renaming.push((*old, Schema::meta(new))),
                None => {
                    self.conditions.push(not_free(*old, Variables::FreeInContext(context.meta)))
                }
            }
        }
        renaming
    }
}
