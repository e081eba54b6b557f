//! A reader trusts the printed statement, so opposite verdicts may not share one.

use std::time::{Duration, Instant};

use critpair_certs::haskell::{Head, Type};

use super::{accepted, program, witness, written};

/// The statement, from the line after the verdict. Names lose their primes, and so become copies.
fn shown(text: &str) -> String {
    accepted(text);
    let mut certificate = written(text);
    program(&mut certificate).symbols.iter_mut().for_each(|s| s.name.retain(|c| c != '\''));
    certificate.statement().split_once('\n').unwrap().1.into()
}

#[test]
fn a_match_without_alternatives_shows_its_arity() {
    let proved = shown(
        "let f (v : Void) : (Bool -> Bool) = case v of
         lemma |- Bool: force (f undefined) <= undefined by unfold left 0; unfold left; same",
    );
    let refuted = shown(
        "let f (v : Void) (b : Bool) : Bool = case v of
         rule |- Bool: force (f undefined) = undefined against preserves",
    );
    assert!(proved.contains("f !x0 = undefined"), "{proved}");
    assert!(refuted.contains("f !x0 x1 = undefined"), "{refuted}");
}

#[test]
fn the_type_of_the_sides_tells_copies_apart() {
    let copies = "let k (v : Void) : Bool = True let k' (b : Bool) : Bool = True
                  let unused (f : (Void -> Bool)) : Bool = True";
    let proved = shown(&format!(
        "{copies} rule |- (Void -> Bool): k = undefined claim total
         lemma (total v : Void) |- Bool: k v = undefined by split Void: v"
    ));
    let refuted =
        shown(&format!("{copies} rule |- (Bool -> Bool): k' = undefined against total True"));
    assert!(proved.contains("k = undefined :: Void -> Bool\n"), "{proved}");
    assert!(refuted.contains("k = undefined :: Bool -> Bool\n"), "{refuted}");
}

#[test]
fn an_opaque_type_does_not_pass_for_a_known_one() {
    let mut certificate = written("lemma (x : a) |- a: x <= x by same");
    *program(&mut certificate).types.last_mut().unwrap() = Type::Opaque("Integer".into());
    assert!(certificate.statement().contains("(v0 :: \"Integer\")"));
}

#[test]
fn printing_does_not_take_quadratic_time() {
    let size = 15_000;
    let mut certificate = written("rule |- Bool: True = False against preserves");
    let wide = program(&mut certificate);
    wide.types.extend(vec![Type::Opaque("a".into()); size]);
    wide.symbols.extend(vec![wide.symbols.last().unwrap().clone(); size]);
    wide.equations = vec![wide.equations[0].clone(); size];
    wide.equations[0].variables = vec![("x".into(), 0); size];
    witness(&mut certificate).arguments = vec![Head::Undefined.into(); size];
    let (theorem, start) =
        (critpair_kernel::verify(&certificate.encode()).unwrap(), Instant::now());
    assert!(theorem.to_string().lines().count() > 2 * size);
    // It takes a fraction of a second, and minutes if each equation or variable costs a pass.
    assert!(start.elapsed() < Duration::from_secs(15));
}
