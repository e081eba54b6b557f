//! Bad modules, bad expressions and the time limit.

use std::path::Path;
use std::time::{Duration, Instant};

use critpair_ghc::Ghc;
use critpair_oracle::{Extent, Failure, Observed, Oracle, Plan, Term};

use crate::{LIMIT, function, has_ghc, load};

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
    if has_ghc() {
        assert_invalid(load(&[("Bad.hs", "module Bad where\nx = y\n")]).1, "Bad.hs:2:5");
        assert_eq!(Ghc::start(None, Duration::ZERO).map(drop), late());
    }
}

#[test]
fn an_expression_is_only_an_expression_and_a_deadline_ends_any_loop() {
    if !has_ghc() {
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
    let observed = ghc.prepare(&plan).unwrap().observe(&finite, 0, Extent::Parts(1));
    assert_eq!(observed, Ok(Observed::Literal(2)));
}
