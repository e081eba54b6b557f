//! The lexer, layout and grammar of Haskell, and our comments in it. Without the library, which
//! `haskell` loads for each input, this tries far more inputs.
#![no_main]

use critpair_haskell::outline::Outline;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = critpair_syntax::decode(bytes).replace(['\r', '\u{feff}'], "");
    drop(Outline::read(&text, 0..text.len()));
    drop(critpair_strictness::Source::read(&text));
});
