//! `critpair export`: its exit status, and what it does to the output folder.

use std::fs;
use std::time::{Duration, Instant, SystemTime};

use critpair_certs::{Certificate, Proof, Symbol};

use crate::harness::{Outcome, Scratch, decide, example};

/// A folder with two certificates of one method, and one of another.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("one.cert", decide("(RULES a -> b  a -> c)").encode());
    scratch.write("two.cert", decide("(RULES a -> b  a -> f(c))").encode());
    scratch.write("append.cert", decide(&example("append.ters")).encode());
    scratch
}

fn export(scratch: &Scratch, certificate: &str, to: &str) -> Outcome {
    scratch.run(&["export", certificate, "--to", to, "--out", "out"])
}

/// Dates a file back, so that writing it again would show.
fn age(scratch: &Scratch, name: &str) -> SystemTime {
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    fs::File::options().write(true).open(scratch.path(name)).unwrap().set_modified(time).unwrap();
    time
}

#[test]
fn it_prints_the_files_and_the_command_that_checks_them() {
    let scratch = scratch();
    let outcome = scratch.run(&["export", "append.cert", "--to", "isabelle", "--out", "it's/new"]);
    outcome.expect(0, &["wrote ROOT", "wrote Certificate.thy", r"isabelle build -D 'it'\''s/new'"]);
    assert_eq!(scratch.list("it's/new"), [".critpair-export", "Certificate.thy", "ROOT"]);
    let command = "cd out && coq_makefile -f _CoqProject -o Makefile && make";
    export(&scratch, "one.cert", "coq").expect(0, &["wrote Claim.v", command]);
}

#[test]
fn each_encoding_gives_the_same_export() {
    let scratch = scratch();
    let json = scratch.run(&["show", "append.cert", "--json"]).out;
    scratch.write("utf8.json", &json);
    let units = [0xFEFF].into_iter().chain(json.encode_utf16());
    scratch.write("utf16.json", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    export(&scratch, "append.cert", "isabelle").expect(0, &["wrote Certificate.thy"]);
    for name in ["utf8.json", "utf16.json"] {
        export(&scratch, name, "isabelle").expect(0, &["kept 2 files"]);
    }
}

#[test]
fn only_what_the_kernel_accepts_is_exported() {
    let scratch = scratch();
    let unsound = Certificate { proof: Proof::Orthogonal, ..decide("(RULES a -> b  a -> c)") };
    scratch.write("unsound.cert", unsound.encode());
    scratch.write("cut.cert", &scratch.read("one.cert")[..40]);
    for to in ["coq", "isabelle"] {
        export(&scratch, "unsound.cert", to).expect(1, &["rejected: [trivial-pairs]"]);
        export(&scratch, "cut.cert", to).expect(1, &["rejected: [format]"]);
        export(&scratch, "absent.cert", to).expect(2, &["absent.cert: error: cannot read"]);
    }
    export(&scratch, "one.cert", "lean").expect(2, &["coq, isabelle"]);
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_refusal_names_the_method_and_writes_nothing() {
    let scratch = Scratch::new();
    let deep = format!("{}a{}", "f(".repeat(600), ")".repeat(600));
    scratch.write("deep.cert", decide(&format!("(RULES b -> {deep})")).encode());
    export(&scratch, "deep.cert", "isabelle").expect(3, &["refused", "orthogonal", "500 deep"]);
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_small_certificate_with_an_enormous_theory_is_refused_quickly() {
    let scratch = Scratch::new();
    // Each argument gets a rule that lists all the others.
    let mut wide = decide("(RULES a -> b)");
    wide.problem.signature.push(Symbol {
        name: "f".into(),
        binders: vec![vec![]; 9000],
        infix: false,
    });
    assert!(wide.encode().len() < 20_000);
    scratch.write("wide.cert", wide.encode());
    let start = Instant::now();
    export(&scratch, "wide.cert", "isabelle").expect(3, &["orthogonal", "more than 16 MiB"]);
    assert!(start.elapsed() < Duration::from_secs(20) && !scratch.path("out").exists());
}

#[test]
fn an_output_folder_that_cannot_be_made_is_an_error() {
    let scratch = scratch();
    scratch.write("out", "mine");
    export(&scratch, "one.cert", "isabelle").expect(2, &["out: error: cannot write here"]);
    assert_eq!(scratch.read("out"), b"mine");
}

#[test]
fn exporting_again_keeps_the_built_library_and_drops_the_built_claim() {
    let scratch = scratch();
    export(&scratch, "one.cert", "coq").expect(0, &[]);
    let (first, time) = (scratch.read("out/Claim.v"), age(&scratch, "out/Definitions.v"));
    for certificate in ["two.cert", "two.cert"] {
        for name in ["Claim.vo", "Claim.vos", "Claim.vok", "Claim.glob", "Definitions.vo", "notes"]
        {
            scratch.write(&format!("out/{name}"), "built");
        }
        export(&scratch, certificate, "coq").expect(0, &["already up to date"]);
        assert_ne!(scratch.read("out/Claim.v"), first);
        let names = scratch.list("out");
        assert!(!names.iter().any(|name| name.starts_with("Claim.") && name != "Claim.v"));
        assert_eq!([scratch.read("out/Definitions.vo"), scratch.read("out/notes")], [b"built"; 2]);
        assert_eq!(scratch.path("out/Definitions.v").metadata().unwrap().modified().unwrap(), time);
    }
}

#[test]
fn both_assistants_can_share_a_folder() {
    let scratch = scratch();
    for (certificate, to) in
        [("one", "coq"), ("one", "isabelle"), ("two", "coq"), ("two", "isabelle")]
    {
        export(&scratch, &format!("{certificate}.cert"), to).expect(0, &["wrote C"]);
    }
}

#[test]
fn a_file_of_the_users_stops_the_export_before_it_writes() {
    for (name, to) in [
        ("Certificate.thy", "isabelle"),
        ("ROOT", "isabelle"),
        (".critpair-export", "isabelle"),
        ("Claim.v", "coq"),
        ("Claim.vo", "coq"),
    ] {
        let (scratch, path) = (scratch(), format!("out/{name}"));
        scratch.write(&path, "mine");
        export(&scratch, "one.cert", to).expect(2, &[name, "not from an export"]);
        assert_eq!((scratch.list("out"), scratch.read(&path)), (vec![name.into()], b"mine".into()));
    }
}

#[test]
fn an_exported_file_that_was_edited_is_the_users() {
    let scratch = scratch();
    export(&scratch, "one.cert", "isabelle").expect(0, &[]);
    let edited = [scratch.read("out/Certificate.thy"), b"(* mine *)".into()].concat();
    scratch.write("out/Certificate.thy", &edited);
    export(&scratch, "two.cert", "isabelle").expect(2, &["has been changed since"]);
    assert_eq!(scratch.read("out/Certificate.thy"), edited);
    fs::remove_file(scratch.path("out/Certificate.thy")).unwrap();
    export(&scratch, "two.cert", "isabelle").expect(0, &["wrote Certificate.thy", "kept 1 file,"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_neither_followed_nor_replaced() {
    let scratch = scratch();
    scratch.write("out/other", "");
    std::os::unix::fs::symlink("../elsewhere", scratch.path("out/ROOT")).unwrap();
    export(&scratch, "one.cert", "isabelle").expect(2, &["ROOT", "not from an export"]);
    assert!(scratch.path("out/ROOT").is_symlink() && !scratch.path("elsewhere").exists());
}

#[test]
fn the_printed_command_spares_a_makefile_of_the_users() {
    let scratch = scratch();
    scratch.write("out/Makefile", "mine");
    export(&scratch, "one.cert", "coq").expect(0, &["-o CoqMakefile && make -f CoqMakefile"]);
    scratch.write("out/Makefile.conf", "");
    export(&scratch, "one.cert", "coq").expect(0, &["-o Makefile && make"]);
}
