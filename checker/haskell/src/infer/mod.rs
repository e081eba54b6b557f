//! Hindley-Milner inference, on demand.
//!
//! There are no dictionaries: a method is looked up when its type is ground. Constraints are
//! followed only because they decide types, through defaulting and the monomorphism restriction.

mod check;
mod derive;
mod generalise;
mod instances;
mod restriction;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use check::Inference;
pub use generalise::Quantified;
pub use instances::Instance;

use crate::components::components;
use crate::desugared::{Binding, Target};
use crate::fault::{Name, Place, Result};
use crate::modules::{Declared, Methods, RefusedInstance, TypeId, ValueId, ValueKind, World};
use crate::resolve::{Reader, Resolver};
use crate::types::{Constraint, Scheme, Type, Types};

/// The declarations, and what has been worked out about them so far.
pub struct Catalogue {
    pub world: World,
    /// By class.
    pub instances: FxHashMap<TypeId, Vec<Instance>>,
    pub refused_instances: Vec<RefusedInstance>,
    schemes: Vec<OnceLock<Result<Arc<Scheme>>>>,
    /// That of a method is its default.
    definitions: Vec<OnceLock<Result<Binding>>>,
}

impl Catalogue {
    pub fn new(mut world: World, types: &mut Types) -> Self {
        let mut catalogue = Self {
            instances: FxHashMap::default(),
            refused_instances: std::mem::take(&mut world.refused_instances),
            schemes: world.values.iter().map(|_| OnceLock::new()).collect(),
            definitions: world.values.iter().map(|_| OnceLock::new()).collect(),
            world,
        };
        catalogue.enter_instances(types);
        for &file in &catalogue.world.order {
            catalogue.settle(types, file);
        }
        catalogue
    }

    pub fn resolver<'a>(&'a self, types: &'a mut Types, file: usize) -> Resolver<'a> {
        Resolver::new(Reader::new(&self.world, types, file))
    }

    fn is_inferred(&self, value: ValueId) -> bool {
        match &self.world.values[value].kind {
            ValueKind::Binding(declared) => declared.signature.is_none(),
            kind => matches!(kind, ValueKind::Selector(_)),
        }
    }

    /// The type of a value. The first variable of a method's is that of its class.
    pub fn scheme(&self, types: &mut Types, value: ValueId) -> Result<Arc<Scheme>> {
        if self.is_inferred(value) {
            self.definition(types, value)?;
        }
        self.schemes[value].get_or_init(|| self.declared_scheme(types, value)).clone()
    }

    fn declared_scheme(&self, types: &mut Types, value: ValueId) -> Result<Arc<Scheme>> {
        let place = self.world.values[value].place;
        let mut reader = Reader::new(&self.world, types, place.file);
        match &self.world.values[value].kind {
            ValueKind::Binding(Declared { signature: Some(signature), .. })
            | ValueKind::Primitive(signature) => Ok(reader.signature(signature)?.0),
            ValueKind::Constructor(constructor) => {
                let variables = reader.quantify(&self.world.types[constructor.data].parameters);
                let fields = constructor.fields.iter().map(|field| reader.read(&field.of));
                let fields = fields.collect::<Result<Vec<_>>>()?;
                let result = types.apply(Type::constructor(constructor.data), variables.clone());
                let body = types.function(&fields, result);
                Ok(Arc::new(Scheme { variables, context: Vec::new(), body }))
            }
            ValueKind::Method { class, signature, .. } => {
                let mut variables = reader.quantify(&self.world.types[*class].parameters);
                let mut context = vec![Constraint { class: *class, of: variables[0] }];
                let own = reader.signature(signature)?.0;
                variables.extend(&own.variables);
                context.extend(&own.context);
                Ok(Arc::new(Scheme { variables, context, body: own.body }))
            }
            ValueKind::Refused(fault) => Err(fault.clone()),
            _ => Err(place.invalid("this has no type")),
        }
    }

    /// The types of a constructor's fields, for these arguments of its type. Any further
    /// parameters stay the variables of its scheme.
    pub fn fields(
        &self,
        types: &mut Types,
        value: ValueId,
        arguments: &[Type],
    ) -> Result<Vec<Type>> {
        let scheme = self.scheme(types, value)?;
        let place = self.world.values[value].place;
        let mut rest =
            types.substitute(scheme.body, &scheme.variables, arguments).map_err(|c| c.at(place))?;
        let mut fields = Vec::new();
        while let Some((field, next)) = types.arrow(rest) {
            fields.push(field);
            rest = next;
        }
        Ok(fields)
    }

    /// The typed definition of a function, a variable, a field or a default method.
    pub fn definition(&self, types: &mut Types, value: ValueId) -> Result<&Binding> {
        if self.definitions[value].get().is_none() {
            self.infer_from(types, value);
        }
        let definition = self.definitions[value].get().expect("`infer_from` fills in its root");
        definition.as_ref().map_err(Clone::clone)
    }

    /// Infers a definition together with all that it needs and that has no signature.
    fn infer_from(&self, types: &mut Types, root: ValueId) {
        let (mut values, mut indices) = (vec![root], FxHashMap::from_iter([(root, 0)]));
        let (mut bindings, mut edges) = (Vec::new(), Vec::new());
        while let Some(&value) = values.get(bindings.len()) {
            let binding = self.resolve(types, value);
            let mut needs = Vec::new();
            for &used in binding.iter().flat_map(|binding| &binding.uses) {
                if let Target::Global(used) = used
                    && self.is_inferred(used)
                    && self.definitions[used].get().is_none()
                {
                    needs.push(*indices.entry(used).or_insert_with(|| {
                        values.push(used);
                        values.len() - 1
                    }));
                }
            }
            bindings.push(Some(binding));
            edges.push(needs);
        }
        for mut component in components(&edges) {
            component.sort_by_key(|&index| values[index]);
            let group = component.iter().filter_map(|&index| bindings[index].take());
            let group = group.collect::<Result<Vec<_>>>().and_then(|group| {
                Ok((self.infer(types, &group.iter().collect::<Vec<_>>())?, group))
            });
            let members = component.iter().map(|&index| values[index]);
            match group {
                Ok((schemes, group)) => {
                    for (value, (scheme, binding)) in members.zip(schemes.into_iter().zip(group)) {
                        if self.is_inferred(value) {
                            self.schemes[value].get_or_init(|| Ok(scheme));
                        }
                        self.definitions[value].get_or_init(|| Ok(binding));
                    }
                }
                Err(fault) => members.for_each(|value| {
                    self.definitions[value].get_or_init(|| Err(fault.clone()));
                }),
            }
        }
    }

    fn infer(&self, types: &mut Types, group: &[&Binding]) -> Result<Vec<Arc<Scheme>>> {
        let outer = std::mem::take(&mut types.steps);
        let schemes = Inference::new(self, types, group[0].body.place.file).top_level(group);
        types.steps = outer;
        schemes
    }

    fn resolve(&self, types: &mut Types, value: ValueId) -> Result<Binding> {
        let place = self.world.values[value].place;
        match &self.world.values[value].kind {
            ValueKind::Binding(declared) => self.resolver(types, place.file).binding(
                declared,
                Target::Global(value),
                &Target::Global,
            ),
            ValueKind::Selector(data) => self.resolver(types, place.file).field(value, *data),
            ValueKind::Method { class, default: Some(default), .. } => {
                let scheme = self.scheme(types, value)?;
                let scoped =
                    self.scoped(place, &self.world.types[*class].parameters, &scheme.variables);
                let (variables, body) = (scheme.variables.clone(), scheme.body);
                let mut resolver = self.resolver(types, place.file);
                resolver.reader.scope = scoped;
                resolver.method(default, value, Scheme { variables, context: Vec::new(), body })
            }
            ValueKind::Refused(fault) => Err(fault.clone()),
            _ => Err(place.invalid("this has no definition")),
        }
    }

    /// The variables of the head of a class or an instance that are in scope in its methods.
    fn scoped(&self, place: Place, names: &[Name], variables: &[Type]) -> Vec<(Name, Type)> {
        let scoped = self.world.units[place.file].extensions.scoped_type_variables;
        names.iter().cloned().zip(variables.iter().copied()).filter(|_| scoped).collect()
    }

    /// An instance's own definition of a method, if it has one. Its variables are those of the
    /// instance and then those of the method.
    pub fn method<'a>(
        &'a self,
        types: &mut Types,
        instance: &'a Instance,
        method: ValueId,
    ) -> Result<Option<&'a Binding>> {
        let cell = &instance.methods[method - self.world.types[instance.class].members[0]];
        let definition = cell.get_or_init(|| self.infer_method(types, instance, method));
        definition.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    fn infer_method(
        &self,
        types: &mut Types,
        instance: &Instance,
        method: ValueId,
    ) -> Result<Option<Binding>> {
        let declaration = &self.world.instances[instance.declaration];
        let (place, general) = (declaration.class.place, self.scheme(types, method)?);
        let body = types.substitute(general.body, &general.variables[..1], &[instance.head]);
        let variables = [&instance.variables, &general.variables[1..]].concat();
        let scheme =
            Scheme { variables, context: Vec::new(), body: body.map_err(|c| c.at(place))? };
        let binding = match &declaration.methods {
            Methods::Written(written) => {
                let name = &self.world.values[method].name;
                let Some(declared) = written.iter().find(|declared| declared.name == *name) else {
                    return Ok(None);
                };
                let mut resolver = self.resolver(types, place.file);
                resolver.reader.scope = self.scoped(place, &instance.names, &instance.variables);
                resolver.method(declared, method, scheme)?
            }
            Methods::Derived(_) => {
                let Some((declared, aliases)) = self.derive(types, instance, method)? else {
                    return Ok(None);
                };
                let mut resolver = self.resolver(types, self.world.base);
                resolver.aliases = aliases;
                resolver.method(&declared, method, scheme)?
            }
        };
        self.infer(types, &[&binding])?;
        Ok(Some(binding))
    }
}
