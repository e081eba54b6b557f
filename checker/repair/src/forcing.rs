//! Drops a `seq`, a `$!` or a bang.

use critpair_haskell::outline::Tree;

use crate::lazy::{Position, matching};
use crate::source::Source;
use crate::term::{Term, chain, precedence};
use crate::writer::{Edit, Touch};

/// Without the bang at a site, and then without those at its position in all rows.
pub fn bang(source: &Source, at: usize) -> Vec<Touch> {
    let is_bang = |tree: &&Tree| tree.kind == "strict";
    let Some(own) = source.path(at).into_iter().rfind(is_bang) else { return Vec::new() };
    let Some(inner) = own.get("pattern") else { return Vec::new() };
    let description = format!("drop the bang on {}", source.quoted(&inner.span));
    let dropped = |tree: &Tree| Edit::new(tree.span.start..tree.span.start + 1, "");
    let mut touches = vec![Touch { description: description.clone(), edits: vec![dropped(own)] }];
    let bang = |term: &Term| term.bare().tree().filter(is_bang).map(dropped);
    if let Some((rows, index, _)) = matching(source, at)
        && let Some(position) = Position::find(source, &rows[index], at, |t| bang(t).is_some())
    {
        let edits: Vec<_> =
            rows.iter().filter_map(|row| bang(&position.of(source, row)?)).collect();
        if edits.len() > 1 {
            touches.push(Touch { description: description + ", in each clause", edits });
        }
    }
    touches
}

/// Without the `seq` or strict application at a site.
pub fn seq(source: &Source, at: usize) -> Option<Touch> {
    let path = source.path(at);
    let is_name = |tree: &&Tree| {
        matches!(tree.kind, "variable" | "operator" | "infix_id" | "prefix_id" | "qualified")
    };
    let index = path.iter().position(is_name)?;
    let (own, outer) = (path[index], &path[..index]);
    let name = source.name(own);
    if let Some(lazy) = match name {
        "$!" | "$!!" => Some("$"),
        "<$!>" => Some("<$>"),
        _ => None,
    } {
        let edit = Edit::new(own.span.clone(), source.of(&own.span).replace(name, lazy));
        return Some(Touch {
            description: format!("use `{lazy}` for `{name}`"),
            edits: vec![edit],
        });
    } else if !matches!(name.rsplit('.').next()?, "seq" | "pseq" | "deepseq") {
        return None;
    }
    let (forced, removed) = match outer {
        [.., parent] if parent.kind == "infix" && own.role == "operator" => {
            let whole = outer.iter().rev().take_while(|tree| tree.kind == "infix").last()?;
            let pieces = chain(whole);
            let at = pieces.iter().position(|piece| std::ptr::eq(*piece, own))?;
            let loosest = (1..at).step_by(2).rfind(|&at| precedence(source, pieces[at]) == 0);
            let start = pieces[loosest.map_or(0, |at| at + 1)].span.start;
            (start..pieces[at - 1].span.end, start..pieces.get(at + 1)?.span.start)
        }
        [.., whole, call] if call.kind == "apply" && own.role == "function" => {
            let second = match (whole.kind, call.role) {
                ("apply", "function") => whole.get("argument")?,
                ("infix", "left_operand") if source.name(whole.get("operator")?) == "$" => {
                    whole.get("right_operand")?
                }
                _ => return None,
            };
            (call.get("argument")?.span.clone(), call.span.start..second.span.start)
        }
        _ => return None,
    };
    let description = format!("drop the `{name}` on {}", source.quoted(&forced));
    Some(Touch { description, edits: vec![Edit::new(removed, "")] })
}
