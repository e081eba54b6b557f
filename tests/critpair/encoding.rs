//! The two encodings of a certificate.

use critpair_certs::Certificate;

use crate::harness::{decide, example, example_certificates, list, root};

#[test]
fn the_bytes_are_those_of_the_specification() {
    let bytes = decide("(VAR x) (RULES f(x) -> x)").encode();
    #[rustfmt::skip]
    let body = [
        1, 1, b'f', 1, 0, 0,    // signature: f, with one argument that binds nothing; not infix
        0, 0, 0, 0,             // no variables, terms, classes or values
        0, 0, 0, 0,             // shapes are observed; no contexts, evaluation or refinement
        1, 1, b'1',             // rules: one, named 1
        1, 1, b'x', 0,          //   its metavariable, of all terms
        2, 0, 0, 1, 0, 0,       //   f(x)
        1, 1, 0, 0,             //   x
        1, 3,                   // confluence, orthogonal
    ];
    assert_eq!(bytes[..20], *b"CRITPAIR\x01\0\0\0\x21\0\0\0\0\0\0\0");
    assert_eq!(bytes[52..bytes.len() - 32], body);
}

#[test]
fn both_forms_are_lossless() {
    for certificate in example_certificates() {
        assert_eq!(Certificate::decode(&certificate.encode()).unwrap(), certificate);
        assert_eq!(Certificate::decode(certificate.to_json().as_bytes()).unwrap(), certificate);
    }
}

#[test]
fn the_frozen_samples_hold_the_same_in_both_forms() {
    let folder = root().join("certs/samples/v1");
    let names = list(&folder).into_iter().filter(|name| name.ends_with(".cert"));
    let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
    let compared = names.inspect(|name| {
        let json = Certificate::decode(&read(&name.replace(".cert", ".json"))).unwrap();
        assert_eq!(json.encode(), read(name), "{name}");
    });
    assert_eq!(compared.count(), 29);
}

#[test]
fn any_changed_missing_or_added_byte_is_noticed() {
    let bytes = decide(&example("append.ters")).encode();
    let rejected = |bytes: &[u8]| critpair_kernel::verify(bytes).unwrap_err().hypothesis();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        assert_eq!([rejected(&changed), rejected(&bytes[..index])], ["format"; 2]);
    }
    assert_eq!(rejected(&[&bytes[..], &[0]].concat()), "format");
}

#[test]
fn a_later_version_is_named() {
    let certificate = decide("(RULES a -> b)");
    let mut bytes = certificate.encode();
    bytes[8] = 2;
    let json = certificate.to_json().replace(r#""version":1"#, r#""version":2"#);
    for bytes in [&bytes[..], json.as_bytes()] {
        let rejection = critpair_kernel::verify(bytes).unwrap_err().to_string();
        assert!(rejection.starts_with("[format] format version 2 is not known"), "{rejection}");
    }
}

#[test]
fn a_message_quotes_little_of_the_input() {
    let json = decide("(RULES a -> b)").to_json().replace("claim", &"x".repeat(100_000));
    let rejection = critpair_kernel::verify(json.as_bytes()).unwrap_err().to_string();
    assert!(rejection.len() < 500 && rejection.contains("at line 1 column"), "{rejection}");
}
