//! Which values GHCi can print.

use std::sync::PoisonError;

use critpair_certs::haskell::{Program, Type};
use rustc_hash::FxHashSet;

use crate::Module;

impl Module {
    /// Whether the type `of` in one of the module's programs seems to have a `Show` instance.
    pub fn is_showable(&self, program: &Program, of: u32) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![of]);
        while let Some(of) = pending.pop() {
            let constructors = match &program.types[of as usize] {
                Type::Number(_) => continue,
                Type::Data { constructors, .. } if !constructors.is_empty() => constructors,
                _ => return false,
            };
            let symbols = constructors.iter().map(|&index| &program.symbols[index as usize]);
            if seen.insert(of) {
                pending.extend(symbols.clone().flat_map(|symbol| &symbol.parameters));
                if !symbols.take(1).all(|first| self.shows(&first.module, &first.name)) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether the type of this constructor is base's, or has an instance of the user's.
    fn shows(&self, module: &str, constructor: &str) -> bool {
        let (world, types) = (&self.catalogue.world, self.types.lock());
        let types = types.unwrap_or_else(PoisonError::into_inner);
        let classes = self.catalogue.instances.iter().filter(|(class, _)| {
            let class = &world.types[**class];
            &*class.name == "Show" && world.in_library(class.place)
        });
        let mut shown = classes.flat_map(|class| class.1).filter_map(|each| types.data(each.head));
        !world.units.iter().any(|unit| &*unit.name == module && !unit.library)
            || shown.any(|(data, _)| {
                let mut names = world.constructors(data).iter().map(|&id| &*world.values[id].name);
                &*world.units[world.types[data].place.file].name == module
                    && names.any(|name| name == constructor)
            })
    }
}
