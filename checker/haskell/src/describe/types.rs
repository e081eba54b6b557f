//! Our types as an oracle writes them, and back.

use critpair_oracle::{self as oracle, Constructor, Declaration, Head, Name, Scalar};

use crate::fault::{Place, Result};
use crate::infer::Catalogue;
use crate::limits;
use crate::modules::{TypeId, TypeKind, World, built_in};
use crate::types::{Clash, Shape, Type, Types};

pub fn name(world: &World, id: TypeId) -> Name {
    let declaration = &world.types[id];
    let (unit, name) = (&world.units[declaration.place.file], &*declaration.name);
    if id == built_in::ARROW {
        Name::built_in("->")
    } else if built_in::is_tuple(id)
        || unit.library && matches!(name, "[]" | "Int" | "Bool" | "Maybe")
    {
        Name::built_in(name)
    } else {
        // A module of the user's may have the name of one in the library.
        let package = if unit.library { "base:" } else { "" };
        Name { module: format!("{package}{}", unit.name), name: name.into() }
    }
}

pub fn named(world: &World, wanted: &Name) -> Result<TypeId> {
    let may_be = |&id: &TypeId| id == built_in::ARROW || *world.types[id].name == wanted.name;
    let found = (0..world.types.len()).filter(may_be).find(|&id| name(world, id) == *wanted);
    let place = Place::start(Place::EXPRESSION);
    found.ok_or_else(|| place.fault(format!("`{}` is not in critpair's library", wanted.name)))
}

/// `place` is where a fault is reported.
pub fn write(world: &World, types: &mut Types, of: Type, place: Place) -> Result<oracle::Type> {
    types.steps = 0;
    let mut size = 0;
    let checked = types.leaves(of, &mut |types, leaf, _| {
        size += 1;
        match types.shape(leaf) {
            _ if size > limits::TYPE_NAME_BYTES => Err(Clash::TooLarge),
            Shape::Constructor(_) | Shape::Rigid(..) => Ok(()),
            Shape::Undecided(fault) => Err(Clash::Undecided(fault.clone())),
            _ => Err(Clash::Polymorphic),
        }
    });
    checked.map(|()| written(world, types, of)).map_err(|clash| clash.at(place))
}

fn written(world: &World, types: &Types, of: Type) -> oracle::Type {
    let (head, arguments) = types.spine(of);
    let head = match types.shape(head) {
        &Shape::Constructor(id) => Head::Named(name(world, id)),
        _ => Head::Variable(types.show(world, head, false)),
    };
    let arguments = arguments.into_iter().map(|argument| written(world, types, argument));
    oracle::Type { head, arguments: arguments.collect() }
}

/// A type without variables.
pub fn read(world: &World, types: &mut Types, of: &oracle::Type) -> Result<Type> {
    let head = match &of.head {
        Head::Named(name) => Type::constructor(named(world, name)?),
        Head::Variable(name) => {
            let place = Place::start(Place::EXPRESSION);
            return Err(place.fault(format!("no type was chosen for `{name}`")));
        }
    };
    let arguments = of.arguments.iter().map(|argument| read(world, types, argument));
    let arguments = arguments.collect::<Result<Vec<_>>>()?;
    Ok(types.apply(head, arguments))
}

pub fn declaration(catalogue: &Catalogue, types: &mut Types, data: TypeId) -> Result<Declaration> {
    let world = &catalogue.world;
    let declared = &world.types[data];
    match (data, &declared.kind) {
        (built_in::INT | built_in::INTEGER, _) => {
            return Ok(Declaration::Scalar(Scalar::Whole(i64::MIN, i64::MAX)));
        }
        (built_in::CHAR, _) => return Ok(Declaration::Scalar(Scalar::Char)),
        (_, TypeKind::Data { .. }) => {}
        (_, TypeKind::Refused(fault)) => return Err(fault.clone()),
        _ => return Err(declared.place.fault(format!("`{}` is no data type", declared.name))),
    }
    let mut constructors = Vec::new();
    for &value in world.constructors(data) {
        let mut fields = Vec::new();
        types.steps = 0;
        for (of, field) in catalogue.fields(types, value, &[])?.into_iter().zip(world.fields(value))
        {
            fields.push((write(world, types, of, field.of.place)?, field.strict));
        }
        constructors.push(Constructor { name: world.values[value].name.to_string(), fields });
    }
    Ok(Declaration::Data {
        parameters: declared.parameters.iter().map(ToString::to_string).collect(),
        constructors,
        is_newtype: world.is_newtype(data),
        is_abstract: world.is_abstract(data),
    })
}
