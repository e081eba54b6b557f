//! The shared modules, against their known answers.

use std::fs;
use std::path::Path;

use critpair_certs::haskell::Property;
use critpair_haskell::Module;
use critpair_witness::refute;

use crate::ghc::{Agreement, Ghc};
use crate::harness::certify;
use crate::prerequisites::{has, skip};

#[test]
fn exactly_the_known_differences_are_found_and_ghc_agrees() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases/haskell");
    let Ok(answers) = fs::read_to_string(folder.join("answers.tsv")) else {
        return skip("../shared/cases/haskell");
    };
    let rows: Vec<Vec<_>> = answers.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let (has_ghc, mut wrong) = (has("ghc"), Vec::new());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let path = folder.join(rows[0][0]);
        let module = Module::load(&path, &fs::read(&path).unwrap()).unwrap();
        let mut ghc = Ghc::new(&path);
        for row in rows {
            let index = module.rules().iter().position(|rule| rule.name == row[1]).unwrap();
            let (rule, samples) =
                (&module.rules()[index], module.translate(index).unwrap().samples);
            for property in Property::ALL {
                let mut found =
                    samples.iter().filter_map(|one| Some((one, refute(one, property, 1, None)?)));
                let found = found.next();
                let is_false = match property {
                    Property::Improvement if found.is_some() => true,
                    Property::Preserves | Property::Improvement => {
                        ["stricter", "incomparable"].contains(&row[3])
                    }
                    Property::Reflects => ["lazier", "incomparable"].contains(&row[3]),
                    Property::Total => row[2] == "differs",
                };
                if found.is_some() != is_false {
                    wrong.push(format!("{} {property:?}: expected {is_false}", rule.name));
                }
                let Some((program, witness)) = found else { continue };
                certify(program, property, &witness);
                if has_ghc && property != Property::Improvement {
                    let agreement =
                        ghc.replay([&rule.left, &rule.right], program, property, &witness);
                    if agreement != Agreement::Agrees {
                        wrong.push(format!("{} {property:?}: {agreement:?}", rule.name));
                    }
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
