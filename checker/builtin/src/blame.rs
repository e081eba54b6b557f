//! Finds the user's code that waits for a hole.

use std::collections::HashSet;

use critpair_haskell::Module;
use critpair_oracle::{Site, SortId, Term};

use crate::load::Loader;
use crate::observe::{FUEL, look};

/// Marks make an evaluation take more steps, but not this many times more.
const SLOWDOWN: u64 = 8;

/// `loader` has to be for a [`Module::marked`] program.
pub fn blame(
    module: &Module,
    mut loader: Loader,
    term: &Term,
    of: SortId,
    path: &[usize],
) -> Vec<Site> {
    let (mut part, mut fields) = ((loader.start(term, SLOWDOWN * FUEL), of), Vec::new());
    for &index in path {
        look(&mut loader, part.0, part.1, &mut fields);
        let Some(&field) = fields.get(index) else { return Vec::new() };
        part = field;
    }
    let (mut symbols, mut met) = (loader.graph.waiting(part.0), HashSet::new());
    symbols.retain(|&symbol| met.insert(symbol));
    let mut sites = Vec::new();
    for symbol in symbols {
        sites.extend(module.site(loader.planned, symbol).filter(|site| !sites.contains(site)));
    }
    sites
}
