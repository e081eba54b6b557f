//! A file as people save it holds the same problem as the clean one.

use critpair_syntax::{Format, Source};

use crate::harness::{decide, example, example_names, parse};

#[test]
fn marks_line_ends_tabs_arrows_and_encodings_change_nothing() {
    for name in example_names() {
        let (clean, format) = (example(&name).replace('\r', ""), Format::of_path(name.as_ref()));
        let marked = format!("\u{FEFF}{clean}");
        let variants: [Vec<u8>; 9] = [
            marked.clone().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace(' ', "\t").into(),
            clean.replace(' ', "\u{A0}").into(),
            clean.replace("->", "→").replace("=>", "⇒").replace('□', "_").into(),
            clean.replace('\n', "  \n\n").trim_end().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        let read = |bytes: &[u8]| {
            let source = Source::parse(format.unwrap(), bytes);
            let source = source.unwrap_or_else(|error| panic!("{name}: {error}"));
            let problem = critpair_syntax::parse(format.unwrap(), bytes).ok().map(|d| d.problem);
            (problem, format!("{:?}", source.calculus))
        };
        for (number, bytes) in variants.iter().enumerate() {
            assert_eq!(read(bytes), read(clean.as_bytes()), "{name} {number}");
        }
    }
}

#[test]
fn ari_has_quoted_symbols_and_comments() {
    let plain = parse("(format TRS) (fun f 1) (fun a 0) (rule (f a) a)");
    let quoted = parse("; note\n(format TRS) (fun |f| 1) ; (rule a a)\n(fun a 0) (rule (f |a|) a)");
    assert_eq!(plain.problem, quoted.problem);
    assert_eq!(parse("(format TRS) (fun |a; (b)| 0)").problem.signature[0].name, "a; (b)");
}

#[test]
fn the_three_formats_agree_on_a_system() {
    let verdicts = [
        "(format TRS) (fun f 2) (fun a 0) (rule (f x a) x) (rule (f a x) a)",
        "(VAR x) (RULES f(x, a()) -> x  f(a, x) -> a) (COMMENT a (nested) remark)",
        "syntax t ::= f(t, t)\n  | a\nrules\n (1) f(x, a) -> x\n (2) f(a, x) -> a",
    ]
    .map(|text| decide(text).statement().lines().take(6).collect::<String>());
    assert!(verdicts[0].contains("(2) f(a, x) -> a"));
    assert!(verdicts.iter().all(|verdict| *verdict == verdicts[0]), "{verdicts:?}");
}

#[test]
fn fixities_decide_how_operators_nest() {
    let term = |text: &str| {
        let document = parse("infixl 6 +\ninfixr 7 ^\nsyntax t ::= a | t + t | t ^ t");
        let critpair_syntax::Input { term, names, .. } = document.term(text, false).unwrap();
        critpair_certs::notation::term(&document.problem, &term, &|x| names[x as usize].clone())
    };
    assert_eq!(term("x + y + z"), "(x + y) + z");
    assert_eq!(term("x ^ y ^ z + a"), "(x ^ (y ^ z)) + a");
}
