//! Bad modules, bad expressions, code with effects, and the limits.

use std::path::Path;
use std::time::{Duration, Instant};

use critpair_ghc::Ghc;
use critpair_oracle::{Extent, Failure, Observed, Oracle, Plan, Term, Type};

use crate::prerequisites::has;
use crate::{LIMIT, function, load, sort};

#[track_caller]
fn assert_invalid<T>(result: Result<T, Failure>, part: &str) {
    let failure = result.err();
    let is_clear = |text: &str| text.contains(part) && !text.contains("ritpair");
    assert!(matches!(&failure, Some(Failure::Invalid(text)) if is_clear(text)), "{failure:?}");
}

fn late<T>() -> Result<T, Failure> {
    Err(Failure::Unable("GHC reached the time limit".into()))
}

#[test]
fn a_module_that_does_not_load_is_reported() {
    assert_invalid(Ghc::start(Some(Path::new("Absent.hs")), LIMIT), "cannot read Absent.hs");
    if has("ghc") {
        assert_invalid(load(&[("Bad.hs", "module Bad where\nx = y\n")]).1, "Bad.hs:2:5");
        assert_eq!(Ghc::start(None, Duration::ZERO).map(drop), late());
    }
}

#[test]
fn an_expression_is_only_an_expression_and_a_deadline_ends_any_loop() {
    if !has("ghc") {
        return;
    }
    let ghc = &mut Ghc::start(None, Duration::MAX).unwrap();
    assert_invalid(ghc.signature("absent"), "not in scope: absent");
    assert_invalid(ghc.signature("not 'x'"), "Couldn't match");
    assert_invalid(ghc.signature("id\n:quit"), "one line");
    for expression in ["", ":quit", ":{", "id; x = id", "id where x = id", "+d id", "{-", "$(id)"] {
        assert_invalid(ghc.signature(expression), "GHC rejects");
    }

    let mut plan = Plan::default();
    // The library's code goes round this cycle without allocating, so only its end stops it.
    let endless = function(ghc, &mut plan, "Data.List.last (repeat (1 :: Int))");
    let finite = function(ghc, &mut plan, "2 :: Int");
    let [endless, finite] = [endless, finite].map(|index| Term::Call(index, Vec::new()));
    ghc.set_deadline(Instant::now() + Duration::from_secs(1));
    let observed = ghc.prepare(&plan).and_then(|mut it| it.observe(&endless, 0, Extent::Parts(1)));
    assert_eq!(observed, late());
    assert_eq!(ghc.signature("id"), late());

    ghc.set_deadline(Instant::now() + LIMIT);
    let mut evaluator = ghc.prepare(&plan).unwrap();
    assert_eq!(evaluator.observe(&endless, 0, Extent::Parts(1)), Ok(Observed::Unknown));
    assert_eq!(evaluator.observe(&finite, 0, Extent::Parts(1)), Ok(Observed::Literal(2)));
}

const UNRULY: &str = r#"{-# OPTIONS_GHC -O2 #-}
module Unruly where
import Data.Array
import System.Exit
import System.IO
import System.IO.Unsafe
it, reads', drains, closes, floods, exits, hoards, second :: Int -> Int
it n = n
reads' n = unsafePerformIO (length <$> getLine) + n
drains n = unsafePerformIO ((+ n) . length <$> getContents)
closes n = unsafePerformIO (hClose stdout >> hClose stdin >> pure n)
floods n = unsafePerformIO (hPutStr stderr (cycle (show n ++ "\n")) >> pure n)
exits n = unsafePerformIO (exitWith (ExitFailure n))
hoards n = listArray (0, n * 2 ^ 32) (repeat n) ! 0
second n = if n > 0 then error "second" else error "other"
"#;

#[test]
fn the_modules_code_cannot_disturb_the_exchange() {
    if !has("ghc") {
        return;
    }
    let (_folder, ghc) = load(&[("Unruly.hs", UNRULY)]);
    let (ghc, mut plan) = (&mut ghc.unwrap(), Plan::default());
    let cases = [
        ("reads'", Observed::Error),
        ("drains", Observed::Literal(1)),
        ("closes", Observed::Literal(1)),
        ("floods", Observed::Unknown),
        ("exits", Observed::Error),
        ("hoards", Observed::Unknown),
        ("it", Observed::Literal(1)),
    ];
    let int = sort(ghc, &mut plan, &Type::built_in("Int", []));
    let cases = cases.map(|(name, expected)| (function(ghc, &mut plan, name), name, expected));
    let second = function(ghc, &mut plan, "second");
    for _ in 0..2 {
        let mut evaluator = ghc.prepare(&plan).unwrap();
        let mut observe = |function, argument| {
            evaluator.observe(&Term::Call(function, vec![argument]), int, Extent::Parts(1))
        };
        for (function, name, expected) in &cases {
            assert_eq!(observe(*function, Term::Literal(int, 1)).as_ref(), Ok(expected), "{name}");
        }
        // An optimiser may raise either error without looking at the argument.
        assert_eq!(observe(second, Term::Hole(int, 7)), Ok(Observed::Hole(7)));
    }
}
