//! Files that are no Haskell, or too much of it.

use std::path::Path;

use critpair_haskell::{Module, limits};

use crate::harness::{load, translation, value, with_stack};

#[track_caller]
fn assert_error(bytes: &[u8], place: (usize, usize), message: &str) {
    let Err(error) = Module::load(Path::new("M.hs"), bytes) else { panic!("it loaded") };
    assert!((error.line, error.column) == place && error.message.contains(message), "{error}");
}

#[test]
fn files_that_cannot_be_read() {
    assert_error(b"\x7FELF\0\0", (1, 1), "binary");
    assert_error(&vec![b' '; limits::FILE_BYTES + 1], (1, 1), "larger than the limit");
    assert_error(b"f = 1\n  {- {- -}", (2, 3), "no `-}`");
    assert_error(b"f = 1\n{-# RULES \"r\" f = 1", (2, 1), "no `#-}`");
    assert_error(b"module M\nf = 1", (1, 1), "expected `module Name");
    assert_error(b"f = 1\ndata T = T {\ng = 2", (2, 1), "not closed");
    assert_error(b"f x = x\n+ 1", (2, 1), "syntax error");
    assert_error(b"f x = id\nx", (2, 1), "syntax error");
    assert_error(b"import\nf = 1", (1, 1), "names no module");
    assert!(load("").rules().is_empty());
}

#[test]
fn a_confined_syntax_error_is_a_warning() {
    let module = load("f = 1\ng = 2 +\n");
    assert_eq!(module.warnings().iter().map(|warning| warning.line).collect::<Vec<_>>(), [2]);
}

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let text =
        "module M where\nf x = é\n  where\té = x\n\ty = 1\n{-# RULES \"r\" forall x. f x = x #-}\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let expected = load(text);
    for bytes in [
        format!("\u{FEFF}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.trim_end().into(),
        text.replace("where\t", "where ").replace('\t', "        ").into_bytes(),
        [text.as_bytes(), b"-- \xE9"].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let module = Module::load(Path::new("M.hs"), &bytes).unwrap();
        assert_eq!((module.rules(), module.warnings()), (expected.rules(), &[][..]));
        assert_eq!(translation(&module, 0), translation(&expected, 0));
    }
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("f = {}{core}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn deep_nesting_meets_a_limit() {
    with_stack(|| {
        for (open, core, close) in [
            ("(", "()", ")"),
            ("[", "()", "]"),
            ("id $ ", "()", ""),
            ("", "undefined", " ()"),
            ("\\_ -> ", "()", ""),
            ("if True then () else ", "()", ""),
            ("let a = ", "()", " in a"),
            ("let a = () in ", "a", ""),
            ("case () of _ -> ", "()", ""),
            ("do ", "()", ""),
        ] {
            for depth in [50, 900, 3_000, 60_000] {
                let outcome =
                    Module::load(Path::new("M.hs"), nested(open, core, close, depth).as_bytes())
                        .map_err(|error| error.message)
                        .and_then(|module| module.expression("f").map_err(|why| why.message));
                match outcome {
                    Err(message) => assert!(
                        depth > 50 && message.contains("limit"),
                        "{open} {depth}: {message}"
                    ),
                    Ok(_) => assert!(depth < 60_000, "{open}"),
                }
            }
        }
    });
}

#[test]
fn long_lists_and_chains() {
    with_stack(|| {
        let long = limits::NESTING - 10;
        let module = load(&format!(
            "list = [{}1]\ntext = \"{}\"\nsum' = 1{}\nblock = do {{ {}Just 1 }}\nmore = \"{}\"",
            "1, ".repeat(long - 1),
            "a".repeat(long),
            " + 1".repeat(long - 1),
            "_ <- Just 1; ".repeat(long / 2),
            "a".repeat(limits::NESTING),
        ));
        for name in ["list", "text", "sum'", "block"] {
            module.expression(name).unwrap();
        }
        assert!(value(&module, "more").contains("the limit is 2000"));
        let chain: String = (0..5_000).map(|n| format!("f{n} x = f{} x\n", n + 1)).collect();
        assert_eq!(value(&load(&(chain + "f5000 x = x")), "f0 1"), "1");
    });
}

#[test]
fn types_that_double_meet_a_limit() {
    with_stack(|| {
        let steps: String = (0..60).map(|n| format!("  x{} = (x{n}, x{n})\n", n + 1)).collect();
        let module = load(&format!("f x0 = x60 where\n{steps}"));
        assert!(value(&module, "f ()").contains("too large"));
    });
}

#[test]
fn damaged_modules_never_panic() {
    with_stack(|| {
        let texts = [
            include_str!("values/Patterns.hs"),
            include_str!("values/Types.hs"),
            include_str!("values/Syntax.hs"),
        ];
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..60 {
            let text = texts[round % texts.len()];
            let mut words: Vec<&str> = text.split_inclusive([' ', '\n', '(', ')']).collect();
            for _ in 0..20 {
                let (from, to) = (random.usize(..words.len()), random.usize(..words.len()));
                words[to] = words[from];
            }
            let damaged = words.concat();
            let Ok(module) = Module::load(Path::new("M.hs"), damaged.as_bytes()) else { continue };
            for example in damaged.lines().filter_map(|line| line.strip_prefix("-- > ")) {
                value(&module, example.split("==>").next().unwrap());
            }
        }
    });
}
