//! Tells whether a claim about total values says enough.
//!
//! For the kernel, total data is finite. So anything holds of all total streams, as there are none.

use std::collections::HashSet;

use critpair_certs::haskell::{Program, Type};

/// Whether a type, and each type within it, has a finite value.
pub fn has_finite_parts(program: &Program, of: u32) -> bool {
    let fields = |&constructor: &u32| &program.symbols[constructor as usize].parameters;
    let (mut within, mut pending) = (HashSet::new(), vec![of]);
    while let Some(of) = pending.pop() {
        if within.insert(of) {
            match &program.types[of as usize] {
                Type::Data { constructors, .. } => {
                    pending.extend(constructors.iter().flat_map(fields));
                }
                Type::Function(from, to) => pending.extend([from, to]),
                Type::Number(_) | Type::Opaque(_) => {}
            }
        }
    }
    let mut lacking = within;
    loop {
        let is_known = |of: &u32| !lacking.contains(of);
        let lacks = |&of: &u32| match &program.types[of as usize] {
            Type::Data { constructors, .. } => {
                !constructors.iter().any(|constructor| fields(constructor).iter().all(is_known))
            }
            Type::Function(_, to) => !is_known(to),
            Type::Number(_) | Type::Opaque(_) => false,
        };
        let left: HashSet<_> = lacking.iter().copied().filter(lacks).collect();
        if left.len() == lacking.len() {
            return left.is_empty();
        }
        lacking = left;
    }
}
