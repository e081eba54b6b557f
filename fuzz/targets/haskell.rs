//! The reader of Haskell, and the translation of the first rules.
#![no_main]

use critpair_haskell::Module;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(module) = Module::load("no-such-folder/M.hs".as_ref(), bytes) {
        for rule in 0..module.rules().len().min(2) {
            drop(module.translate(rule));
        }
    }
});
