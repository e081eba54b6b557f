//! `--compare`.

use crate::harness::Scratch;

const VERSIONS: &str = "eager, lazy, flipped, other, same :: Bool -> Bool -> Bool\n\
                        eager a b = b `seq` (a && b)\n\
                        lazy a b = a && b\n\
                        flipped a b = b && a\n\
                        other a b = a || b\n\
                        same a b = if a then b else False\n\
                        number :: Int -> Int\n\
                        number = id\n";

#[test]
fn two_functions_get_each_verdict() {
    let scratch = Scratch::new();
    scratch.write("M.hs", VERSIONS);
    for (old, new, verdict, status, witness) in [
        ("eager", "lazy", "lazier", 0, ["False undefined", "undefined", "False"]),
        ("lazy", "eager", "stricter", 1, ["False undefined", "False", "undefined"]),
        ("lazy", "flipped", "incomparable", 1, ["False undefined", "False", "undefined"]),
        ("lazy", "other", "different", 1, ["False True", "False", "True"]),
        ("lazy", "same", "same", 0, [""; 3]),
    ] {
        let outcome =
            scratch.run(&["strict", "M.hs", "--compare", old, new, "--json", "--timeout", "900"]);
        let record = &outcome.records()[0];
        assert_eq!((record["verdict"].as_str(), outcome.status), (Some(verdict), status));
        let found = ["input", "old", "new"].map(|f| record["witness"][f].as_str().unwrap_or(""));
        assert_eq!(found, witness);
        assert_eq!(record["evidence"], "certified", "{record:#}");
    }
    scratch.run(&["strict", "M.hs", "--compare", "lazy", "number"]).expect(2, &["the types"]);
    scratch.run(&["strict", "M.hs", "--compare", "lazy", "M.hs"]).expect(2, &["two modules"]);
}

#[test]
fn two_modules_are_compared_by_their_exports() {
    let scratch = Scratch::new();
    let header = "module M where\ndata T a = L | N (T a) a\nkept = not\n";
    scratch.write("old/M.hs", format!("{header}gone = ()\ngrow t x = t `seq` N t x\n"));
    scratch.write("new/M.hs", format!("{header}grow t x = N t x\n"));
    let parts =
        ["only this version exports `gone`", "kept: same", "grow: lazier", "new: N undefined 0"];
    scratch.run(&["strict", "--compare", "old/M.hs", "new/M.hs"]).expect(0, &parts);
    let outcome = scratch.run(&["strict", "--compare", "new/M.hs", "old/M.hs", "grow", "--json"]);
    assert_eq!((outcome.fields("verdict"), outcome.status), (vec!["stricter".into()], 1));

    scratch.write("new/M.hs", "module M where\ndata T a = L | N !(T a) a\ngrow t x = N t x\n");
    let outcome = scratch.run(&["strict", "--compare", "old/M.hs", "new/M.hs", "grow"]);
    outcome.expect(3, &["defined or built differently"]);
}
