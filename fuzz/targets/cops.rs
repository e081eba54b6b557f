//! The readers of COPS, first-order and higher-order.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| critpair_fuzz::read(
    critpair_syntax::Format::Cops,
    bytes
));
