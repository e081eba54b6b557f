//! Ellipses. The two ends of `a1 = b1; …; an = bn` are compared, and where they differ is the index.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, INDEX};

/// One argument or operand, or a run of them.
pub enum Item<'a> {
    Single(&'a Expression),
    Run(Run),
}

pub struct Run {
    /// The first end, with `Form::Indexed` wherever it differs from the last.
    pub element: Expression,
    /// The first index and the name of the last, unless the two ends are the same.
    pub range: Option<(i64, String)>,
    pub span: Span,
}

/// A name in which subscripts are plain letters and digits.
pub fn plain(name: &str) -> String {
    name.nfkc().collect()
}

/// The operands of `a op b op c`, if one of them is an ellipsis. An inner part of such a chain is
/// not looked at again, and otherwise nothing is allocated.
pub fn chain(expression: &Expression) -> Option<Vec<&Expression>> {
    fn each<'a>(part: &'a Expression, of: &Expression, visit: &mut impl FnMut(&'a Expression)) {
        let continues = !part.grouped && part.form == Form::Infix && part.head.text == of.head.text;
        match continues || std::ptr::eq(part, of) {
            true => part.arguments.iter().for_each(|operand| each(operand, of, visit)),
            false => visit(part),
        }
    }
    let mut has_ellipsis = false;
    if expression.form == Form::Infix {
        each(expression, expression, &mut |operand| has_ellipsis |= operand.form == Form::Ellipsis);
    }
    has_ellipsis.then(|| {
        let mut operands = Vec::new();
        each(expression, expression, &mut |operand| operands.push(operand));
        operands
    })
}

/// Groups each `a, …, b` into a run. In a grammar, `a, …, x, …, b` is `x` between two runs.
pub fn items<'a>(mut parts: &[&'a Expression], in_grammar: bool) -> Result<Vec<Item<'a>>> {
    let (mut items, is_dots) = (Vec::new(), |part: &Expression| part.form == Form::Ellipsis);
    loop {
        parts = match *parts {
            [] => return Ok(items),
            [first, dots, middle, again, last, ..] if is_dots(dots) && is_dots(again) => {
                if !in_grammar {
                    let fault =
                        Fault::error(again.head.span, "in a rule, each run has its own ends");
                    return Err(fault.hint("as in `v1, …, vn, e, v'1, …, v'm`"));
                }
                // Unlike ends, as in `v, …, E, …, e`, are each for their own side.
                let span = dots.head.span;
                let side =
                    |own| run(first, last, span).or_else(|_| run(own, own, span)).map(Item::Run);
                items.extend([side(first)?, Item::Single(middle), side(last)?]);
                &parts[5..]
            }
            [first, dots, last, ..] if is_dots(dots) => {
                items.push(Item::Run(run(first, last, dots.head.span)?));
                &parts[3..]
            }
            [single, ..] => {
                items.push(Item::Single(single));
                &parts[1..]
            }
        };
    }
}

fn run(first: &Expression, last: &Expression, span: Span) -> Result<Run> {
    if let Some(inner) =
        [first, last].iter().find_map(|end| end.find(&|part| part.form == Form::Ellipsis))
    {
        return Err(Fault::error(inner.head.span, "a run cannot hold another `…`"));
    }
    let (mut element, mut range) = (first.clone(), None);
    generalise(&mut element, last, &mut range)?;
    Ok(Run { element, range, span })
}

fn generalise(
    first: &mut Expression,
    last: &Expression,
    range: &mut Option<(i64, String)>,
) -> Result<()> {
    let mismatch = || {
        Fault::error(last.head.span, "the two ends of `…` differ here in more than their index")
            .hint("the first has a number, where the last has one letter: `v1, …, vn`")
    };
    let [ours, theirs] = [&*first, last].map(|end| end.binders.iter().map(|name| &name.text));
    if first.form != last.form || first.arguments.len() != last.arguments.len() || !ours.eq(theirs)
    {
        return Err(mismatch());
    } else if first.head.text != last.head.text {
        let (name, found) =
            index(&plain(&first.head.text), &plain(&last.head.text)).ok_or_else(mismatch)?;
        if *range.get_or_insert_with(|| found.clone()) != found {
            return Err(mismatch());
        }
        first.head.text = name;
        match (first.form, &mut first.arguments[..]) {
            // `f1(a)` is an application, whose function is the element.
            (Form::Prefix, [argument]) => {
                generalise(argument, &last.arguments[0], range)?;
                let function = Expression::new(first.head.clone(), Form::Indexed, Vec::new())?;
                first.arguments.insert(0, function);
                (first.head.text, first.form) = (String::new(), Form::Application);
                return Ok(());
            }
            (Form::Prefix, []) | (Form::Brackets | Form::Braces, _) => first.form = Form::Indexed,
            _ => return Err(mismatch()),
        }
    }
    let mut pairs = first.arguments.iter_mut().zip(&last.arguments);
    pairs.try_for_each(|(first, last)| generalise(first, last, range))
}

/// For `v1'` and `vn'`: the name `v#'`, the number 1 and the letter n.
fn index(first: &str, last: &str) -> Option<(String, (i64, String))> {
    let start = first.find(|c: char| c.is_ascii_digit())?;
    let (prefix, rest) = first.split_at(start);
    let suffix = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: u16 = rest[..rest.len() - suffix.len()].parse().ok()?;
    let letter = last.strip_prefix(prefix)?.strip_suffix(suffix)?;
    let is_letter = letter.chars().count() == 1 && letter.starts_with(char::is_alphabetic);
    is_letter.then(|| (format!("{prefix}{INDEX}{suffix}"), (number.into(), letter.into())))
}
