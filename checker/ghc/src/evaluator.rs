//! Sends a plan and its terms to `Evaluate.hs`, and reads what that sees.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use critpair_oracle::{
    Clause, Evaluator, Extent, Failure, Head, Observed, Pattern, Plan, Scalar, Shape, Sort, SortId,
    Term, Type,
};

use crate::names::{Names, is_syntax};
use crate::prompt::Silence;
use crate::session::Session;
use crate::tree::Tree;

/// Fuel lasts for a fraction of this. But compiled code that goes round a cycle, as in
/// `last (repeat x)`, uses none and cannot be interrupted, so GHC is then replaced.
const STUCK: Duration = Duration::from_secs(4);

/// How often GHC is replaced for one plan.
const RESTARTS: usize = 3;

/// The loop of `Evaluate.hs`, which runs until this is dropped.
pub struct Server<'a> {
    session: &'a mut Session,
    names: &'a Names,
    plan: &'a Plan,
    restarts: usize,
}

impl<'a> Server<'a> {
    pub fn start(
        session: &'a mut Session,
        names: &'a Names,
        plan: &'a Plan,
    ) -> Result<Self, Failure> {
        enter(session, names, plan)?;
        Ok(Self { session, names, plan, restarts: 0 })
    }

    /// The parts that were seen. There are none if GHC had to be ended.
    fn exchange(&mut self, request: &str) -> Result<Vec<Tree>, Failure> {
        if !self.session.is_running() {
            if self.restarts == RESTARTS {
                let reason = "it keeps filling the heap, or looping where GHC cannot interrupt it";
                return Err(Failure::Unable(reason.into()));
            }
            self.restarts += 1;
            self.session.wake()?;
            // At the prompt, a request must not be taken for a statement.
            enter(self.session, self.names, self.plan).inspect_err(|_| self.session.stop())?;
        }
        let by = self.session.deadline.min(Instant::now() + STUCK);
        match self.session.exchange(request, by) {
            Err(Silence::Late) if by < self.session.deadline => Ok(Vec::new()),
            Err(Silence::Ended(printed)) if printed.is_out_of_memory() => Ok(Vec::new()),
            seen => Ok(seen?),
        }
    }

    /// Walks the value as `Evaluate.hs` did. What it did not get to is unknown.
    fn assemble(&self, seen: &[Tree], of: SortId, extent: Extent) -> Option<Observed> {
        let (mut seen, mut parts) = (seen.iter(), Vec::new());
        let (mut left, guide) = limits(extent);
        let mut queue = VecDeque::from([(of, guide)]);
        while let Some((of, guide)) = queue.pop_front() {
            if left == 0 || guide.is_some_and(|guide| !is_looked_at(guide)) {
                parts.push((Observed::Unseen, 0));
                continue;
            }
            left -= 1;
            let Some(part) = seen.next() else {
                parts.push((Observed::Unknown, 0));
                continue;
            };
            let before = queue.len();
            let part = match (part.text(), part.node()) {
                (_, ("h", [label])) => Observed::Hole(label.text().parse().ok()?),
                (_, ("l", [number])) => Observed::Literal(number.text().parse().ok()?),
                ("evaluated", _) => Observed::Evaluated,
                ("error", _) => Observed::Error,
                ("unknown", _) => Observed::Unknown,
                (index, _) => {
                    let index = index.parse().ok()?;
                    for (field, of) in self.fields(of, index)?.into_iter().enumerate() {
                        queue.push_back((of, guide.map(|guide| below(guide, index, field))));
                    }
                    Observed::Data(index, Vec::new())
                }
            };
            parts.push((part, queue.len() - before));
        }
        let mut built = VecDeque::new();
        for (mut part, count) in parts.into_iter().rev() {
            if let Observed::Data(_, fields) = &mut part {
                fields.extend(built.drain(..count).rev());
            }
            built.push_back(part);
        }
        built.pop_front()
    }

    fn fields(&self, of: SortId, index: usize) -> Option<Vec<SortId>> {
        match &self.plan.sorts[of].shape {
            Shape::Data(variants) => {
                Some(variants.get(index)?.fields.iter().map(|field| field.0).collect())
            }
            Shape::Abstract(Some((_, seen))) => Some(vec![*seen]),
            _ => None,
        }
    }
}

impl Evaluator for Server<'_> {
    fn observe(&mut self, term: &Term, of: SortId, extent: Extent) -> Result<Observed, Failure> {
        let (parts, guide) = limits(extent);
        let mut request = format!("{of} {parts}");
        match guide {
            Some(guide) => write_guide(guide, &mut request),
            None => request.push_str(" *"),
        }
        write_term(term, &mut request);
        let seen = self.exchange(&request)?;
        let garbled = || Failure::Unable("GHC's answer is garbled".into());
        self.assemble(&seen, of, extent).ok_or_else(garbled)
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        // The loop may read ahead what GHCi then misses, so it says when it has ended. If it does
        // not, the next question starts another process.
        let _ = self.session.exchange("", Instant::now() + STUCK);
    }
}

/// Compiles a plan, and starts the loop for it.
fn enter(session: &mut Session, names: &Names, plan: &Plan) -> Result<(), Failure> {
    let shapes = plan.sorts.iter().map(|sort| shape(names, plan, sort));
    let shapes = Tree::List(shapes.collect::<Result<_, _>>()?);
    let mut functions = Vec::new();
    for function in &plan.functions {
        let of = names.type_tree(&plan.sorts[function.of].of)?;
        functions.push(Tree::List(vec![session.bind(&function.expression)?, of]));
    }
    session.enter_loop(&[shapes, Tree::List(functions)])?;
    let mut constants = String::new();
    plan.constants.iter().for_each(|(_, term)| write_term(term, &mut constants));
    session.exchange(&constants, session.deadline)?;
    Ok(())
}

/// How many parts to look at, and the guide to them.
fn limits(extent: Extent<'_>) -> (usize, Option<&Observed>) {
    let most = i32::MAX as usize;
    match extent {
        Extent::Parts(parts) => (parts.min(most), None),
        Extent::Within(guide) => (most, Some(guide)),
    }
}

fn is_looked_at(guide: &Observed) -> bool {
    matches!(guide, Observed::Data(..) | Observed::Literal(_) | Observed::Evaluated)
}

/// The guide to a field of the constructor that was found.
fn below(guide: &Observed, found: usize, field: usize) -> &Observed {
    match guide {
        Observed::Data(index, fields) if *index == found && field < fields.len() => &fields[field],
        _ => &Observed::Unseen,
    }
}

fn shape(names: &Names, plan: &Plan, sort: &Sort) -> Result<Tree, Failure> {
    let Head::Named(name) = &sort.of.head else { return names.type_tree(&sort.of) };
    Ok(match &sort.shape {
        Shape::Scalar(Scalar::Whole(..)) => Tree::tagged("whole", [names.type_tree(&sort.of)?]),
        Shape::Scalar(Scalar::Char) => Tree::word("char"),
        Shape::Scalar(Scalar::Floating) if name.name == "Float" => Tree::word("float"),
        Shape::Scalar(Scalar::Floating) => Tree::word("double"),
        Shape::Function(..) | Shape::Abstract(None) => Tree::word("sealed"),
        Shape::Abstract(Some((view, seen))) => Tree::tagged("viewed", [view, seen].map(Tree::word)),
        Shape::Data(variants) => {
            let mut trees = Vec::new();
            for variant in variants {
                let constructor = if is_syntax(name) {
                    Tree::word(&variant.name)
                } else {
                    names.global(name)?.beside(&variant.name).tree("constructor")
                };
                let of = variant.fields.iter().rfold(sort.of.clone(), |result, (field, _)| {
                    Type::built_in("->", [plan.sorts[*field].of.clone(), result])
                });
                let mut items = vec![constructor, names.type_tree(&of)?];
                items.extend(variant.fields.iter().map(|(field, _)| Tree::word(field)));
                trees.push(Tree::List(items));
            }
            Tree::tagged("algebraic", trees)
        }
    })
}

/// Writes a list that starts with some words, and has an item for each part.
fn write_list<T>(start: &str, parts: &[T], write: impl Fn(&T, &mut String), out: &mut String) {
    out.extend([" ( ", start]);
    parts.iter().for_each(|part| write(part, out));
    out.push_str(" )");
}

fn write_term(term: &Term, out: &mut String) {
    let (start, parts) = match term {
        Term::Hole(_, label) => (format!("h {label}"), &[][..]),
        Term::Literal(of, number) => (format!("l {of} {number}"), &[][..]),
        Term::Construct(of, index, fields) => (format!("c {of} {index}"), &fields[..]),
        Term::Call(function, arguments) => (format!("f {function}"), &arguments[..]),
        Term::Constant(index) => (format!("k {index}"), &[][..]),
        Term::Unwrap(of, index, term, arguments) => {
            let mut start = format!("u {of} {index}");
            write_term(term, &mut start);
            (start, &arguments[..])
        }
        Term::Table(_, clauses) => {
            let arity = clauses.first().map_or(0, |clause| clause.patterns.len());
            let write_clause = |clause: &Clause, out: &mut String| {
                let mut result = String::new();
                write_term(&clause.result, &mut result);
                write_list(&result, &clause.patterns, write_pattern, out);
            };
            return write_list(&format!("t {arity}"), clauses, write_clause, out);
        }
    };
    write_list(&start, parts, write_term, out);
}

fn write_pattern(pattern: &Pattern, out: &mut String) {
    match pattern {
        Pattern::Wildcard => out.push_str(" _"),
        Pattern::Literal(of, number) => {
            write_list(&format!("{of} {number}"), &[], write_pattern, out)
        }
        Pattern::Construct(of, index, fields) => {
            write_list(&format!("{of} {index}"), fields, write_pattern, out);
        }
    }
}

fn write_guide(guide: &Observed, out: &mut String) {
    match guide {
        Observed::Data(index, fields) => write_list(&index.to_string(), fields, write_guide, out),
        _ if is_looked_at(guide) => out.push_str(" ( )"),
        _ => out.push_str(" -"),
    }
}
