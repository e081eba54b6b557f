//! Lists whose items may take one byte in a file and a hundred in memory. They share one limit,
//! since a certificate can have many such lists.

use std::{cell::Cell, fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::limits::ITEMS;

thread_local! {
    /// The items so far, while a certificate is decoded. Serde gives a field no other way to know.
    static COUNT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `decode` under the limit.
pub(crate) fn counting<T>(decode: impl FnOnce() -> T) -> T {
    COUNT.set(Some(0));
    let decoded = decode();
    COUNT.set(None);
    decoded
}

struct List<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            COUNT.set(COUNT.get().map(|count| count + 1));
            if COUNT.get() > Some(ITEMS) {
                let fault = format!("more than {ITEMS} stages, assumptions and inferences");
                return Err(A::Error::custom(fault));
            }
            items.push(item);
        }
        // A list of one would keep room for four.
        items.shrink_to_fit();
        Ok(items)
    }
}

pub(crate) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(List(PhantomData))
}
