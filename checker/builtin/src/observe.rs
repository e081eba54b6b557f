//! Looks at the value of a term, breadth first.

use std::collections::VecDeque;

use critpair_oracle::{Extent, Observed, Shape, SortId, Term};
use critpair_witness::{Form, Halt};

use crate::load::Loader;

/// The machine's steps for one question. An insertion sort of 300 elements takes about 230,000.
pub const FUEL: u64 = 400_000;

/// A part that is still to be looked at.
struct Part<'a> {
    seen: &'a mut Observed,
    cell: u32,
    of: SortId,
    /// What [`Extent::Within`] has at this place.
    guide: Option<&'a Observed>,
}

pub fn observe(loader: &mut Loader, term: &Term, of: SortId, extent: Extent) -> Observed {
    let (mut left, guide) = match extent {
        Extent::Parts(count) => (count, None),
        Extent::Within(guide) => (usize::MAX, Some(guide)),
    };
    let (mut whole, mut fields) = (Observed::Unseen, Vec::new());
    let mut pending = VecDeque::with_capacity(8);
    pending.push_back(Part { seen: &mut whole, cell: loader.start(term, FUEL), of, guide });
    while let Some(Part { seen, cell, of, guide }) = pending.pop_front().filter(|_| left > 0) {
        if !guide.is_none_or(is_defined) {
            continue;
        }
        left -= 1;
        *seen = look(loader, cell, of, &mut fields);
        let Observed::Data(index, parts) = seen else { continue };
        let guides = match guide {
            None => &[][..],
            Some(Observed::Data(wanted, guides)) if wanted == index => guides,
            Some(_) => continue,
        };
        for (at, (seen, &(cell, of))) in parts.iter_mut().zip(&fields).enumerate() {
            pending.push_back(Part { seen, cell, of, guide: guides.get(at) });
        }
    }
    whole
}

fn is_defined(part: &Observed) -> bool {
    matches!(part, Observed::Data(..) | Observed::Literal(_) | Observed::Evaluated)
}

/// The outermost part of a cell. `fields` is set to the cells and sorts of those directly below.
pub fn look(
    loader: &mut Loader,
    cell: u32,
    of: SortId,
    fields: &mut Vec<(u32, SortId)>,
) -> Observed {
    let shape = &loader.plan.sorts[of].shape;
    fields.clear();
    if let Shape::Abstract(Some((view, seen))) = *shape {
        fields.push((loader.view(view, cell), seen));
        return Observed::Data(0, vec![Observed::Unseen]);
    }
    match (loader.graph.force(cell), shape) {
        (Ok(Form::Data(index, cells)), Shape::Data(variants)) => {
            let sorts = variants[index].fields.iter().map(|field| field.0);
            fields.extend(cells.iter().copied().zip(sorts));
            Observed::Data(index, fields.iter().map(|_| Observed::Unseen).collect())
        }
        (Ok(Form::Literal(literal)), Shape::Scalar(_)) => Observed::Literal(literal),
        (Ok(_), _) => Observed::Evaluated,
        (Err(Halt::Labelled(label)), _) => Observed::Hole(label),
        (Err(Halt::Undefined), _) => Observed::Error,
        (Err(Halt::Exhausted | Halt::Stuck), _) => Observed::Unknown,
    }
}
