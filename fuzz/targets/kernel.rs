//! The decoder and the kernel, and the printers on what is accepted. The input is the body of a
//! certificate, which gets true hashes, so that a mutation reaches the kernel.
#![no_main]

use critpair_certs::{Certificate, Claim, Problem, Proof, VERSION};
use critpair_proofs::text::{self, Detail};

fn part<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<(T, usize)> {
    let limited = bincode::config::standard().with_limit::<{ 1 << 24 }>();
    bincode::serde::decode_from_slice(bytes, limited).ok()
}

fn of_body(body: &[u8]) -> Option<Certificate> {
    let ((mut problem, claim, proof), read): ((Problem, Claim, Proof), usize) = part(body)?;
    match claim {
        Claim::Haskell(_) => problem.program = Some(part(&body[read..])?.0),
        Claim::TypedConfluence => problem.typing = Some(part(&body[read..])?.0),
        _ => {}
    }
    Some(Certificate { problem, claim, proof })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // As it stands, the input tries the header and the JSON form.
    drop(Certificate::decode(bytes));
    drop(Certificate::decode(&[&b"CRITPAIR"[..], &VERSION.to_le_bytes(), bytes].concat()));
    let Some(certificate) = of_body(bytes) else { return };
    match critpair_kernel::verify(&certificate.encode()) {
        Ok(theorem) => {
            assert!(!theorem.to_string().contains('\u{1b}'));
            drop(text::illustrated(&certificate, Detail::Full, 1 << 20));
            drop(critpair_proofs::coq::export(&certificate));
        }
        Err(rejection) => assert_ne!(rejection.hypothesis(), "internal", "{rejection}"),
    }
});
