//! Terms and observations as text: applications, `:`, tuples, numbers, and `_` for a hole.

use critpair_oracle::{Head, Observed, Plan, Shape, SortId, Term, Variant};

type Words<'a> = std::iter::Peekable<std::str::SplitWhitespace<'a>>;

/// A head and its arguments.
struct Tree(String, Vec<Tree>);

fn parse(text: &str) -> Tree {
    let spaced = text.replace('(', " ( ").replace(')', " ) ").replace(',', " , ");
    expression(&mut spaced.split_whitespace().peekable())
}

fn expression(words: &mut Words) -> Tree {
    let mut tree = atom(words);
    while words.peek().is_some_and(|word| ![")", ",", ":"].contains(word)) {
        tree.1.push(atom(words));
    }
    match words.next_if_eq(&":") {
        Some(_) => Tree(":".into(), vec![tree, expression(words)]),
        None => tree,
    }
}

fn atom(words: &mut Words) -> Tree {
    let word = words.next().unwrap();
    if word != "(" {
        return Tree(word.into(), Vec::new());
    }
    let first = expression(words);
    if words.next() == Some(")") {
        return first;
    }
    let second = expression(words);
    assert_eq!(words.next(), Some(")"));
    Tree("(,)".into(), vec![first, second])
}

fn variant<'a>(plan: &'a Plan, of: SortId, name: &str) -> Option<(usize, &'a Variant)> {
    let Shape::Data(variants) = &plan.sorts[of].shape else { return None };
    variants.iter().enumerate().find(|(_, variant)| variant.name == name)
}

/// A call of a function of the plan, and its sort. Holes are labelled from 0, from left to right.
pub fn call(plan: &Plan, text: &str) -> (Term, SortId) {
    called(plan, &parse(text), &mut 0)
}

fn called(plan: &Plan, Tree(head, arguments): &Tree, holes: &mut u32) -> (Term, SortId) {
    let index = plan.functions.iter().position(|function| function.expression == *head);
    let index = index.unwrap_or_else(|| panic!("`{head}` is not in the plan"));
    let (mut of, mut terms) = (plan.functions[index].of, Vec::new());
    for argument in arguments {
        let Shape::Function(from, to) = plan.sorts[of].shape else { panic!("too many arguments") };
        terms.push(typed(plan, argument, from, holes));
        of = to;
    }
    (Term::Call(index, terms), of)
}

fn typed(plan: &Plan, tree: &Tree, of: SortId, holes: &mut u32) -> Term {
    if tree.0 == "_" {
        *holes += 1;
        Term::Hole(of, *holes - 1)
    } else if let Ok(literal) = tree.0.parse() {
        Term::Literal(of, literal)
    } else if let Some((index, variant)) = variant(plan, of, &tree.0) {
        let fields = tree.1.iter().zip(&variant.fields);
        let fields = fields.map(|(tree, field)| typed(plan, tree, field.0, holes));
        Term::Construct(of, index, fields.collect())
    } else {
        called(plan, tree, holes).0
    }
}

/// An observation in which `_` is unseen. An abstract value is written as its view.
pub fn observed(plan: &Plan, text: &str, of: SortId) -> Observed {
    seen(plan, &parse(text), of)
}

fn seen(plan: &Plan, tree: &Tree, of: SortId) -> Observed {
    if tree.0 == "_" {
        Observed::Unseen
    } else if let Shape::Abstract(Some((_, view))) = plan.sorts[of].shape {
        Observed::Data(0, vec![seen(plan, tree, view)])
    } else if let Some((index, variant)) = variant(plan, of, &tree.0) {
        let fields = tree.1.iter().zip(&variant.fields);
        Observed::Data(index, fields.map(|(tree, field)| seen(plan, tree, field.0)).collect())
    } else {
        Observed::Literal(tree.0.parse().unwrap())
    }
}

/// An observation as text. A hole is `_` and its label, and what is unseen is `..`.
pub fn show(plan: &Plan, observed: &Observed, of: SortId) -> String {
    let (index, parts) = match observed {
        Observed::Data(index, parts) => (*index, parts),
        Observed::Literal(literal) => return literal.to_string(),
        Observed::Hole(label) => return format!("_{label}"),
        Observed::Unseen => return "..".into(),
        other => return format!("{other:?}"),
    };
    let sort = &plan.sorts[of];
    let (name, fields) = match (&sort.shape, &sort.of.head) {
        (Shape::Data(all), _) => (all[index].name.clone(), all[index].fields.clone()),
        (Shape::Abstract(Some((_, view))), Head::Named(name)) => {
            (format!("<{}>", name.name), vec![(*view, false)])
        }
        _ => panic!("{observed:?} is no value of {sort:?}"),
    };
    let parts = parts.iter().zip(fields).map(|(part, field)| show(plan, part, field.0));
    let operand = |part: &String| match part.contains(' ') && !part.contains(',') {
        true => format!("({part})"),
        false => part.clone(),
    };
    match (&*name, &parts.collect::<Vec<_>>()[..]) {
        (":", [head, tail]) => format!("{} : {tail}", operand(head)),
        ("(,)", [first, second]) => format!("({first}, {second})"),
        (_, parts) => parts.iter().fold(name.clone(), |text, part| text + " " + &operand(part)),
    }
}
