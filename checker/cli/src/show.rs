//! `critpair show`.

use critpair_certs::Certificate;
use critpair_proofs::text::{self, Detail};

use crate::arguments::Show;
use crate::console::{self, Status};
use crate::{haskell::Shown, verify};

/// The text says `proved` or `refuted`, so it needs the kernel's word. JSON is only another encoding.
pub fn show(Show { certificate: path, json }: &Show) -> Status {
    let bytes = match verify::read(path) {
        Ok(bytes) => bytes,
        Err(unreadable) => return unreadable.report(),
    };
    let output = if *json {
        let certificate = Certificate::decode(&bytes).map_err(|error| format!("[format] {error}"));
        certificate.map(|certificate| certificate.to_json())
    } else {
        let theorem = critpair_kernel::verify(&bytes).map_err(|rejection| rejection.to_string());
        theorem.map(|theorem| {
            let witness =
                Shown::new(theorem.certificate(), None).map(|w| format!("\n{}", w.text()));
            let proof = text::proof(theorem.certificate(), Detail::Full);
            format!("{theorem}\n\n{proof}{}", witness.unwrap_or_default())
        })
    };
    match output {
        Ok(output) => {
            console::say(output);
            Status::Fine
        }
        Err(reason) => verify::reject(path, reason),
    }
}
