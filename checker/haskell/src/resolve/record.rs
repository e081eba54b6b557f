//! Records: construction, update, patterns and selectors.

use critpair_oracle::Construct;

use super::Resolver;
use crate::desugared::{Clause, Expr, ExprKind, Pattern, Target};
use crate::fault::{Name, Place, Result};
use crate::modules::{TypeId, ValueId, ValueKind};
use crate::syntax::{Node, unqualified};

/// The label of `label = …` or of a pun. `..` has none.
fn label(field: &Node) -> Option<&str> {
    field.get("field").map(|label| unqualified(&label.text))
}

impl Resolver<'_> {
    fn position(&self, constructor: ValueId, label: &str) -> Option<usize> {
        self.world.fields(constructor).iter().position(|field| field.name.as_deref() == Some(label))
    }

    fn needed_position(&self, constructor: ValueId, label: &str, place: Place) -> Result<usize> {
        let name = &self.world.values[constructor].name;
        let missing = || place.invalid(format!("`{name}` has no field `{label}`"));
        self.position(constructor, label).ok_or_else(missing)
    }

    /// The fields that `..` stands for in a record: those in scope that it does not list.
    pub(super) fn omitted(&self, constructor: ValueId, record: &Node) -> Vec<(usize, Name)> {
        let Some(data) = self.world.constructor(constructor).map(|c| c.data) else { return vec![] };
        let is_visible = |name: &Name| {
            let mut members = self.world.types[data].members.iter();
            members.any(|&member| {
                self.world.values[member].name == *name
                    && self.world.is_visible(self.reader.file, member)
            })
        };
        let is_listed = |name: &Name| record.all("field").any(|field| label(field) == Some(name));
        let names = self.world.fields(constructor).iter().map(|field| field.name.clone());
        let names = names.enumerate().filter_map(|(index, name)| Some((index, name?)));
        names.filter(|(_, name)| is_visible(name) && !is_listed(name)).collect()
    }

    pub(super) fn record_pattern(&mut self, node: &Node) -> Result<Pattern> {
        let constructor = self.constructor(node.need("constructor")?)?;
        let mut fields = Vec::new();
        for field in node.all("field") {
            let Some(label) = label(field) else {
                for (index, name) in self.omitted(constructor, node) {
                    fields.push((index, Pattern::variable(self.bind(&name))));
                }
                continue;
            };
            let pattern = match field.get("pattern") {
                Some(pattern) => self.pattern(pattern)?,
                None => Pattern::variable(self.bind(&label.into())),
            };
            fields.push((self.needed_position(constructor, label, field.place)?, pattern));
        }
        Ok(Pattern::Constructor(constructor, fields, (node.place, Construct::Pattern)))
    }

    fn field_value(&mut self, field: &Node, label: &str) -> Result<Expr> {
        match field.get("expression") {
            Some(value) => self.expression(value),
            None => self.named(label, field.place),
        }
    }

    pub(super) fn record(&mut self, node: &Node) -> Result<Expr> {
        let head = node.need("expression")?;
        if !(matches!(head.kind, "constructor" | "qualified" | "prefix_id")
            && head.is_constructor())
        {
            return self.update(head, node);
        }
        let constructor = self.constructor(head)?;
        let undefined = |_| Expr::new(node.place, ExprKind::Undefined);
        let mut values: Vec<_> = self.world.fields(constructor).iter().map(undefined).collect();
        for field in node.all("field") {
            let Some(label) = label(field) else {
                for (index, name) in self.omitted(constructor, node) {
                    // A top-level name counts too, unless it is the field's own selector.
                    let is_selector = |target: &Target| {
                        matches!(*target, Target::Global(value)
                            if matches!(self.world.values[value].kind, ValueKind::Selector(_)))
                    };
                    if !self.target(&name, field.place).is_ok_and(|target| is_selector(&target)) {
                        let local = self.local(&name).map(|local| Target::Local(local.id));
                        let unclear = || field.place.unsupported(format!("`..` for `{name}` here"));
                        values[index] = self.mention(local.ok_or_else(unclear)?, field.place);
                    }
                }
                continue;
            };
            let index = self.needed_position(constructor, label, field.place)?;
            values[index] = self.field_value(field, label)?;
        }
        Ok(self.mention(Target::Global(constructor), head.place).applied(values))
    }

    /// A `case` on the record and the new values, with a clause for each constructor that fits.
    fn update(&mut self, record: &Node, node: &Node) -> Result<Expr> {
        let place = node.place;
        let (mut scrutinees, mut labels, mut data) = (vec![self.expression(record)?], vec![], None);
        for field in node.all("field") {
            let name = field.need("field")?;
            match self.world.values[self.global(&name.text, name.place)?].kind {
                ValueKind::Selector(of) if data.is_none_or(|data| data == of) => data = Some(of),
                _ => return Err(name.place.invalid(format!("`{}` is no field here", name.text))),
            }
            labels.push(unqualified(&name.text));
            scrutinees.push(self.field_value(field, unqualified(&name.text))?);
        }
        let mut clauses = Vec::new();
        for &constructor in self.world.constructors(data.ok_or_else(|| node.unsupported())?) {
            let positions = labels.iter().map(|label| self.position(constructor, label));
            let Some(positions) = positions.collect::<Option<Vec<_>>>() else { continue };
            let mut locals: Vec<_> =
                self.world.fields(constructor).iter().map(|_| self.fresh()).collect();
            let old = locals.iter().map(|&local| Pattern::variable(local));
            let mut patterns = vec![Pattern::implied(constructor, old, (place, Construct::Call))];
            for position in positions {
                locals[position] = self.fresh();
                patterns.push(Pattern::variable(locals[position]));
            }
            let built = self.mention(Target::Global(constructor), place);
            let fields = locals.into_iter().map(|local| self.mention(Target::Local(local), place));
            clauses.push(Clause::plain(patterns, built.applied(fields)));
        }
        Ok(Expr::new(place, ExprKind::Case(scrutinees, clauses)))
    }

    /// The function that a field of `data` is.
    pub(super) fn selector(&mut self, data: TypeId, label: &str, place: Place) -> Expr {
        let mut clauses = Vec::new();
        for &constructor in self.world.constructors(data) {
            if let Some(position) = self.position(constructor, label) {
                let local = self.fresh();
                let fields = vec![(position, Pattern::variable(local))];
                let patterns =
                    vec![Pattern::Constructor(constructor, fields, (place, Construct::Call))];
                clauses.push(Clause::plain(patterns, self.mention(Target::Local(local), place)));
            }
        }
        Expr::new(place, ExprKind::Lambda(1, clauses))
    }
}
