//! The monomorphism restriction at the top level.
//!
//! The type of `n = 5` is decided by its uses anywhere in the module, and else by defaulting. So a
//! module with such a definition is inferred as a whole.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Catalogue;
use super::check::Inference;
use crate::fault::{Fault, Place};
use crate::modules::{Body, Declared, Methods, ValueId, ValueKind, head};
use crate::syntax::unqualified;
use crate::types::{Shape, Type, Types};

/// The words of a declaration whose types are not known, and why they are not.
type Failure<'a> = (FxHashSet<&'a str>, Fault);

fn words(declared: &Declared) -> FxHashSet<&str> {
    let mut words = FxHashSet::default();
    match &declared.body {
        Body::Equations(nodes) => nodes.iter().for_each(|node| node.words(&mut words)),
        Body::Whole(node) | Body::Part(node, _) => node.words(&mut words),
        Body::Missing | Body::Refused(_) => {}
    }
    words
}

fn is_restricted(kind: &ValueKind) -> bool {
    let ValueKind::Binding(Declared { signature: None, body, .. }) = kind else { return false };
    match body {
        Body::Equations(nodes) => {
            matches!(head(&nodes[0]), Ok(Some((_, patterns))) if patterns.is_empty())
        }
        _ => true,
    }
}

impl Catalogue {
    pub(super) fn settle(&self, types: &mut Types, file: usize) {
        let own: Vec<_> = (0..self.world.values.len())
            .filter(|&v| self.world.values[v].place.file == file)
            .collect();
        types.pending.clear();
        for &value in own.iter().filter(|&&value| is_restricted(&self.world.values[value].kind)) {
            // A fault is kept, for whatever uses the definition.
            let _ = self.definition(types, value);
        }
        if types.pending.is_empty() {
            return;
        }
        let failures = self.infer_all(types, file, &own);
        let mut open = Vec::new();
        for &value in own.iter().filter(|&&value| self.is_inferred(value)) {
            let name = &*self.world.values[value].name;
            let unknowns = self.open_unknowns(types, value);
            if let Some((_, fault)) =
                failures.iter().find(|f| !unknowns.is_empty() && f.0.contains(name))
            {
                let message = format!("the type of `{name}` may depend on this: {}", fault.message);
                let undecided = Shape::Undecided(fault.place.fault(message));
                unknowns.iter().for_each(|&unknown| types.set(unknown, undecided.clone()));
            }
            open.extend(unknowns);
        }
        types.steps = 0;
        let pending = std::mem::take(&mut types.pending);
        let fault = Inference::new(self, types, file).default(pending, 0).err();
        let fault =
            fault.unwrap_or_else(|| Place::start(file).invalid("a top-level type is ambiguous"));
        for unknown in open {
            if matches!(types.shape(unknown), Shape::Unknown(_)) {
                types.set(types.find(unknown), Shape::Undecided(fault.clone()));
            }
        }
    }

    fn open_unknowns(&self, types: &mut Types, value: ValueId) -> Vec<Type> {
        let mut unknowns = Vec::new();
        if let Ok(scheme) = self.scheme(types, value) {
            types.steps = 0;
            // A type that is too large for this is too large to be used.
            let _ = types.unknowns(scheme.body, 0, &mut unknowns);
        }
        unknowns
    }

    fn infer_all(&self, types: &mut Types, file: usize, own: &[ValueId]) -> Vec<Failure<'_>> {
        let unit = &self.world.units[file];
        let mut failures: Vec<Failure> = Vec::new();
        for (words, fault) in &unit.refused_words {
            failures.push((words.iter().map(|word| &**word).collect(), fault.clone()));
        }
        for &value in own {
            let declared = match &self.world.values[value].kind {
                ValueKind::Binding(declared) => Some(declared),
                ValueKind::Method { default, .. } => default.as_ref(),
                _ => None,
            };
            if let Some(declared) = declared
                && let Err(fault) = self.definition(types, value)
            {
                failures.push((words(declared), fault));
            }
        }
        let entered =
            self.instances.values().flatten().map(|instance| (instance.declaration, instance));
        let entered: FxHashMap<_, _> = entered.collect();
        for (index, declaration) in self.world.instances.iter().enumerate() {
            let (place, Methods::Written(written)) =
                (declaration.class.place, &declaration.methods)
            else {
                continue;
            };
            for declared in written.iter().filter(|_| place.file == file) {
                let inferred = entered.get(&index).and_then(|instance| {
                    let mut methods = self.world.types[instance.class].members.iter();
                    let &method = methods.find(|&&m| self.world.values[m].name == declared.name)?;
                    Some(self.method(types, instance, method).map(drop))
                });
                if let Err(fault) =
                    inferred.unwrap_or_else(|| Err(place.unsupported("this instance")))
                {
                    failures.push((words(declared), fault));
                }
            }
        }
        for (index, rule) in unit.rules.iter().enumerate() {
            if let Err(fault) = self.rule(types, file, index) {
                failures.push((rule.mentions().map(|word| unqualified(word)).collect(), fault));
            }
        }
        failures
    }
}
