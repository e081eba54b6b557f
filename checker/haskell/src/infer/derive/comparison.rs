//! Derived `Eq`, `Ord`, `Enum` and `Bounded`. `arities` has the number of fields of each
//! constructor, and a method without text takes its default.

use super::applied;

pub fn equality(method: &str, arities: &[usize]) -> Option<String> {
    let equation = |(index, &arity): (usize, &usize)| {
        let tests: Vec<_> = (0..arity).map(|field| format!("x{field} == y{field}")).collect();
        let tests = if arity == 0 { "True".into() } else { tests.join(" && ") };
        format!("it {} {} = {tests}\n", applied(index, arity, 'x'), applied(index, arity, 'y'))
    };
    let otherwise = if arities.is_empty() { "it _ _ = True" } else { "it _ _ = False" };
    (method == "==")
        .then(|| arities.iter().enumerate().map(equation).collect::<String>() + otherwise)
}

pub fn order(method: &str, arities: &[usize]) -> Option<String> {
    // With more than six constructors, some with fields, GHC writes only `compare`.
    let direct = !arities.is_empty() && (arities.len() <= 6 || arities.iter().all(|&n| n == 0));
    let [less, equal, greater] = match method {
        "compare" if arities.is_empty() => return Some("it _ _ = EQ".into()),
        "compare" => ["LT", "EQ", "GT"],
        "<" if direct => ["True", "False", "False"],
        "<=" if direct => return Some("it x y = not (y < x)".into()),
        ">" if direct => return Some("it x y = y < x".into()),
        ">=" if direct => return Some("it x y = not (x < y)".into()),
        _ => return None,
    };
    let mut text = String::new();
    for (index, &arity) in arities.iter().enumerate() {
        let (x, y) = (applied(index, arity, 'x'), applied(index, arity, 'y'));
        let mut fields = arity.checked_sub(1).map_or(equal.into(), |n| format!("method x{n} y{n}"));
        for field in (0..arity.saturating_sub(1)).rev() {
            let test = format!("compare x{field} y{field}");
            fields = format!("case {test} of {{ LT -> {less}; EQ -> {fields}; GT -> {greater} }}");
        }
        text += &format!("it {x} {y} = {fields}\n");
        if index + 1 < arities.len() {
            text += &format!("it {x} _ = {less}\nit _ {y} = {greater}\n");
        }
    }
    Some(text)
}

pub fn enumeration(method: &str, count: usize) -> Option<String> {
    let each = |range: std::ops::Range<usize>, equation: &dyn Fn(usize) -> String| {
        Some(range.map(equation).collect::<String>() + "it _ = undefined")
    };
    let last = count - 1;
    match method {
        "fromEnum" => each(0..count, &|n| format!("it C{n} = {n}\n")),
        "toEnum" => each(0..count, &|n| format!("it {n} = C{n}\n")),
        "succ" => each(0..last, &|n| format!("it C{n} = C{}\n", n + 1)),
        "pred" => each(1..count, &|n| format!("it C{n} = C{}\n", n - 1)),
        "enumFrom" => Some(format!("it x = enumFromTo x C{last}")),
        "enumFromThen" => Some(format!(
            "it x y = enumFromThenTo x y (if fromEnum x > fromEnum y then C0 else C{last})"
        )),
        _ => None,
    }
}

pub fn bound(method: &str, arities: &[usize]) -> String {
    let index = if method == "minBound" { 0 } else { arities.len() - 1 };
    format!("it = C{index}{}", " method".repeat(arities[index]))
}
