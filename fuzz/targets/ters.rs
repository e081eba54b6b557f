//! The reader of `.ters`, with calculi.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| critpair_fuzz::read(
    critpair_syntax::Format::Ters,
    bytes
));
