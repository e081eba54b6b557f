//! The programs of Haskell rules as one `.ters` file.

mod arithmetic;
mod signature;
mod union;

use std::collections::HashSet;

use critpair_certs::haskell::{Head, Meaning, Number, Primitive, Program, Symbol, Term, Type};
use critpair_certs::notation::{printable, rule_name};

use signature::Signature;

const HEADER: &str = "\
-- Haskell rules, and all that they call.
-- This file has no types, and each of its steps costs 1, whereas the verdicts on a Haskell rule
-- are about well-typed terms and count only the calls marked `counted`. So `critpair check` can
-- refute a refinement below although the Haskell rule is an improvement.
-- f'k is the function f with only k of its arguments, and @ gives it the next. No rule applies
-- to undefined.
";

/// The `.ters` file for well-typed programs, with a refinement rule for each of their equations.
pub fn translation(programs: &[&Program]) -> String {
    let program = &union::union(programs);
    let signature = Signature::new(program);
    let mut text = HEADER.to_owned();
    if signature.has_numbers {
        text += arithmetic::LEGEND;
    }
    text += "infixl 9 @\n\n";
    text += &grammars(&signature);
    text += "\nevaluation";
    let copies = signature.copies();
    for (at, symbol) in signature.definitions() {
        let rules =
            [applications(&signature, at, symbol), equations(program, &signature, at)].concat();
        if rules.is_empty() && symbol.meaning != Meaning::Unknown {
            continue;
        }
        let Some(call) = signature.call(at, symbol.parameters.len()) else { continue };
        text += "\n";
        let mut seen = HashSet::new();
        for copy in copies[&at].iter().filter(|copy| seen.insert((&copy.parameters, copy.result))) {
            let types: Vec<_> = copy.parameters.iter().map(|&of| program.type_name(of)).collect();
            let (name, result) = (printable(&copy.name), program.type_name(copy.result));
            let remark = match copy.meaning {
                Meaning::Unknown => ", a method of an unknown instance, so it has no rule",
                _ if copy.counted => ", counted",
                _ => "",
            };
            text += &format!("  -- {name} ({}) :: {result}{remark}\n", types.join(", "));
        }
        for (number, rule) in (1..).zip(rules) {
            text +=
                &format!("  {} {rule}\n", rule_name(&format!("{}.{number}", signature.name(call))));
        }
    }
    if signature.has_numbers {
        text += arithmetic::RULES;
    }
    text + "\nrefinement\n" + &refinements(programs, program, &signature)
}

fn variables(range: std::ops::Range<usize>) -> Vec<String> {
    range.map(|index| format!("X{index}")).collect()
}

fn grammars(signature: &Signature) -> String {
    let terms = |count| vec!["t".to_string(); count];
    let syntax =
        signature.arities().map(|(symbol, arity)| signature.applied(symbol, &terms(arity)));
    let (mut values, mut contexts) = (Vec::new(), vec!["□".to_string(), "E @ t".into()]);
    // Adds the contexts of a symbol, and returns it on the arguments that they lead to.
    let mut evaluate = |symbol, arity, evaluated: Vec<usize>| {
        let mut arguments = terms(arity);
        for index in evaluated {
            arguments[index] = "E".into();
            contexts.push(signature.applied(symbol, &arguments));
            arguments[index] = "V".into();
        }
        signature.applied(symbol, &arguments)
    };
    for (at, symbol) in signature.definitions() {
        let arity = symbol.parameters.len();
        let partial = |count| Some(signature.applied(signature.call(at, count)?, &terms(count)));
        values.extend((0..arity).filter_map(partial));
        let Some(call) = signature.call(at, arity) else { continue };
        let ready = evaluate(call, arity, Signature::evaluated(symbol));
        values.extend(matches!(symbol.meaning, Meaning::Constructor(_)).then_some(ready));
    }
    let mut text = grammar("syntax   t", syntax);
    if signature.has_numbers {
        for (name, arity, evaluated) in arithmetic::SYMBOLS {
            evaluate(signature.built_in(name), arity, (0..evaluated).collect());
        }
        text += "class    N ::= 0 | minus1 | bit0(N) | bit1(N)\n";
        values.push("N".into());
    }
    // A grammar needs a production, even if the program can make no value.
    if values.is_empty() {
        values.push("undefined @ V".into());
    }
    text + &grammar("values   V", values) + &grammar("contexts E", contexts)
}

fn grammar(start: &str, productions: impl IntoIterator<Item = String>) -> String {
    let (mut text, mut width) = (format!("{start} ::="), 0);
    for production in productions {
        if width > 0 && width + production.len() > 80 {
            (text, width) = (text + "\n             |", 0);
        } else if width > 0 {
            text += " |";
        }
        text += &format!(" {production}");
        width += production.len() + 3;
    }
    text + "\n"
}

/// The rules that give a partial application its next argument.
fn applications(signature: &Signature, at: usize, symbol: &Symbol) -> Vec<String> {
    let rule = |count| {
        let before = signature.operand(signature.call(at, count)?, &variables(0..count));
        let after = signature.applied(signature.call(at, count + 1)?, &variables(0..count + 1));
        Some(format!("{before} @ X{count} -> {after}"))
    };
    (0..symbol.parameters.len()).filter_map(rule).collect()
}

/// The rules for a full call.
fn equations(program: &Program, signature: &Signature, at: usize) -> Vec<String> {
    let symbol = &program.symbols[at];
    let Some(call) = signature.call(at, symbol.parameters.len()) else { return Vec::new() };
    // A metavariable's first letter gives its class.
    let arguments = |symbol: &Symbol, first: usize| -> Vec<String> {
        let name = |(index, &of): (usize, &u32)| {
            let class = match program.types[of as usize] {
                _ if !symbol.examines(index) => 'X',
                Type::Number(_) if matches!(symbol.meaning, Meaning::Primitive(_)) => 'N',
                _ => 'V',
            };
            format!("{class}{}", first + index)
        };
        symbol.parameters.iter().enumerate().map(name).collect()
    };
    let own = arguments(symbol, 0);
    let rule =
        |left: &[String], right: String| format!("{} -> {right}", signature.applied(call, left));
    match &symbol.meaning {
        Meaning::Constructor(_) | Meaning::Unknown => Vec::new(),
        Meaning::Instance => vec![rule(&own, own.concat())],
        Meaning::Term(term) => vec![rule(&own, signature.term(term, &own))],
        Meaning::Primitive(operation) => {
            vec![rule(&own, primitive(program, signature, symbol, *operation))]
        }
        Meaning::Select { argument, cases, otherwise } => {
            let test = |(value, term): &(i64, Term)| {
                let value = signature.term(&Head::Literal(*value).into(), &[]);
                format!("if_zero(minus(V{argument}, {value}), {}, ", signature.term(term, &own))
            };
            let tests: String = cases.iter().map(test).collect();
            vec![rule(&own, tests + &signature.term(otherwise, &own) + &")".repeat(cases.len()))]
        }
        Meaning::Match { argument, alternatives } => {
            let case = |(&constructor, term): (&u32, &Term)| {
                let fields = arguments(&program.symbols[constructor as usize], own.len());
                let mut left = own.clone();
                let constructor = signature.call(constructor as usize, fields.len())?;
                left[*argument as usize] = signature.operand(constructor, &fields);
                Some(rule(&left, signature.term(term, &[left.clone(), fields].concat())))
            };
            let constructors = constructors(program, symbol.parameters[*argument as usize]);
            constructors.iter().zip(alternatives).filter_map(case).collect()
        }
    }
}

fn constructors(program: &Program, of: u32) -> &[u32] {
    match &program.types[of as usize] {
        Type::Data { constructors, .. } => constructors,
        _ => &[],
    }
}

/// The result of an operation on `N0` and `N1`.
fn primitive(
    program: &Program,
    signature: &Signature,
    symbol: &Symbol,
    operation: Primitive,
) -> String {
    let constant = |head: Head| signature.term(&head.into(), &[]);
    let answer = |index: usize| constant(Head::Symbol(constructors(program, symbol.result)[index]));
    let exact = match operation {
        Primitive::Equal => return format!("if_zero(minus(N0, N1), {}, {})", answer(1), answer(0)),
        Primitive::AtMost => {
            return format!("if_negative(minus(N1, N0), {}, {})", answer(0), answer(1));
        }
        Primitive::Add => "plus(N0, N1)",
        Primitive::Subtract => "minus(N0, N1)",
        Primitive::Multiply => "times(N0, N1)",
        Primitive::Quot => "quotient(N0, N1)",
        Primitive::Rem => "remainder(N0, N1)",
        Primitive::Convert => "N0",
    };
    let (check, bound) = match program.types[symbol.result as usize] {
        Type::Number(Number::Int) if operation == Primitive::Quot => ("if_kept", 63),
        Type::Number(Number::Int) => ("wrap", 63),
        Type::Number(Number::Char) => ("if_within", 0x10FFFF),
        _ => return exact.into(),
    };
    format!("{check}({}, {exact})", constant(Head::Literal(bound)))
}

fn refinements(parts: &[&Program], whole: &Program, signature: &Signature) -> String {
    let rules = parts.iter().flat_map(|part| part.equations.iter().map(|_| &part.rule));
    let (mut text, mut taken) = (String::new(), HashSet::new());
    for (rule, equation) in rules.zip(&whole.equations) {
        // The names of evaluation rules end in a dot and a number.
        let is_numbered = rule.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('.');
        let mut name =
            if is_numbered || rule.is_empty() { format!("{rule}'") } else { rule.clone() };
        while !taken.insert(name.clone()) {
            name.push('\'');
        }
        if !equation.instance.is_empty() {
            text += &format!("  -- At {}.\n", printable(&equation.instance));
        }
        let binders = equation.binders();
        let meta = |(at, binder): (u32, &Option<u32>)| format!("X{}", binder.unwrap_or(at));
        let metas: Vec<_> = (0..).zip(&binders).map(meta).collect();
        for (meta, (name, of)) in metas.iter().zip(&equation.variables) {
            text += &format!("  -- {meta} is {} :: {}\n", printable(name), whole.type_name(*of));
        }
        let is_free = |node: &(Head, u32)| matches!(node.0, Head::Variable(at) if binders[at as usize].is_none());
        if equation.right.0.iter().any(is_free) {
            text += "  -- This is no refinement rule, since a variable is only on its right:\n  --";
        }
        let [left, right] =
            [&equation.left, &equation.right].map(|side| signature.term(side, &metas));
        text += &format!("  {} {left} => {right}\n", rule_name(&name));
    }
    text
}
