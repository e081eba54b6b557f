//! Replacement maps as evaluation contexts: `f(t, E)` is a frame if the second argument is active.

use std::collections::{HashMap, HashSet};

use critpair_certs::{Contexts, Frame, Node, Problem, Production, Sort, Term, notation};

use crate::diagnostic::{Fault, Result, Span, count};
use crate::expression::Name;
use crate::limits;

/// The active arguments of the symbols that list them. All arguments of the others are active.
#[derive(Default)]
pub struct ReplacementMap(HashMap<u32, Vec<u32>>);

impl ReplacementMap {
    /// Lists the `active` arguments of a symbol, which the file counts from 1.
    pub fn declare(
        &mut self,
        problem: &Problem,
        (symbol, name): (u32, &Name),
        active: &[Name],
    ) -> Result<()> {
        let (arity, mut indices) = (problem.signature[symbol as usize].binders.len(), Vec::new());
        for written in active {
            let number = written.natural().filter(|number| (1..=arity).contains(number));
            let index = number.ok_or_else(|| {
                let (name, arity) = (&name.text, count(arity, "argument"));
                Fault::error(written.span, format!("expected an argument of `{name}`"))
                    .hint(format!("it has {arity}, and a replacement map counts from 1"))
            })? as u32
                - 1;
            if indices.contains(&index) {
                return Err(Fault::error(written.span, "this argument is listed twice"));
            }
            indices.push(index);
        }
        indices.sort_unstable();
        match self.0.insert(symbol, indices) {
            None => Ok(()),
            Some(_) => Err(Fault::error(name.span, format!("`{}` is listed twice", name.text))),
        }
    }

    /// Makes the `rules` of a problem its evaluation rules. The map is announced at `span`.
    pub fn restrict(mut self, mut problem: Problem, span: Span) -> Result<Problem> {
        let (mut frames, mut nodes) = (Vec::new(), 0);
        for (index, symbol) in (0..).zip(&problem.signature) {
            let arity = symbol.binders.len();
            let active = self.0.remove(&index).unwrap_or_else(|| (0..arity as u32).collect());
            nodes += active.len() * (1 + arity);
            if nodes > limits::FRAME_NODES {
                let what = "nodes in the contexts of a replacement map";
                return Err(Fault::too_many(span, what, limits::FRAME_NODES));
            }
            frames.extend(active.into_iter().map(|hole| frame(index, arity, hole)));
        }
        let metas = problem.rules.iter().flat_map(|rule| &rule.metas).map(|meta| &meta.name);
        let names = problem.signature.iter().map(|symbol| &symbol.name).chain(metas);
        let taken = names.flat_map(|name| [name, notation::stem(name)]).collect();
        let [terms, name] = ["t", "E"].map(|wanted| nonterminal(wanted, &taken));
        problem.evaluation = std::mem::take(&mut problem.rules);
        Ok(Problem { terms, contexts: vec![Contexts { name, frames }], ..problem })
    }
}

fn frame(symbol: u32, arity: usize, hole: u32) -> Frame {
    let arguments = (0..arity as u32).map(|index| Node::Meta { index, arity: 0 });
    let pattern = Term([Node::Symbol(symbol)].into_iter().chain(arguments).collect());
    Frame { production: Production { sorts: vec![Sort::Terms; arity], pattern }, hole }
}

/// A name for a grammar that no reader will take for a symbol, or for the sort of a variable.
fn nonterminal(wanted: &str, taken: &HashSet<&str>) -> String {
    let numbered = (1..).map(|number| format!("{wanted}{number}x"));
    let mut names = [wanted.into(), wanted.repeat(2)].into_iter().chain(numbered);
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}
