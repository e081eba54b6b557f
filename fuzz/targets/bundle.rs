//! The readers of an archive and of its list of hashes.
#![no_main]

use std::io::Write;

use critpair_bundle::{Files, SUMS};
use flate2::{Compression, write::GzEncoder};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut listed = Files::default();
    listed.insert(SUMS, bytes);
    drop(listed.discrepancies());

    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(&with_checksums(bytes)).unwrap();
    if let Ok(files) = Files::unpack(&encoder.finish().unwrap()[..]) {
        drop(files.discrepancies());
        for (path, _) in files.under("") {
            assert!(path.split('/').all(|part| !matches!(part, "" | "..")), "{path}");
        }
    }
});

/// Puts right each block that looks like a header of tar, so that a mutation of it is read.
fn with_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for header in bytes.chunks_exact_mut(512).filter(|block| block[257..].starts_with(b"ustar")) {
        header[148..156].fill(b' ');
        let sum: u32 = header.iter().map(|&byte| u32::from(byte)).sum();
        header[148..155].copy_from_slice(format!("{sum:06o}\0").as_bytes());
    }
    bytes
}
