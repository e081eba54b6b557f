//! `critpair export`.

use std::fs;

use critpair_proofs::{coq, isabelle};

use crate::arguments::{Assistant, Export};
use crate::console::{self, Status, shown};
use crate::verify;

pub fn export(Export { certificate: path, to, out }: &Export) -> Status {
    let theorem = match verify::read(path).map(|bytes| critpair_kernel::verify(&bytes)) {
        Ok(Ok(theorem)) => theorem,
        Ok(Err(rejection)) => return verify::reject(path, rejection),
        Err(unreadable) => return unreadable.report(),
    };
    let files = match to {
        Assistant::Coq => coq::export(theorem.certificate()),
        Assistant::Isabelle => isabelle::export(theorem.certificate()),
    };
    let files = match files {
        Ok(files) => files,
        Err(refusal) => {
            console::complain(format_args!("{}: refused: {refusal}", shown(path)));
            return Status::Unknown;
        }
    };
    for file in files {
        let path = out.join(&file.path);
        let folder = path.parent().unwrap_or(out);
        if let Err(error) = fs::create_dir_all(folder).and_then(|()| fs::write(&path, file.text)) {
            return console::fail(format_args!("{}: error: cannot write: {error}", shown(&path)));
        }
    }
    Status::Fine
}
