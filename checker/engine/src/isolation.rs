//! A thread of its own gives a search its stack, and keeps a fault in it to one claim.

use std::thread;

use crate::STACK_BYTES;

/// What `search` returns, or why it did not, as a phrase.
pub fn isolated<T: Send>(search: impl FnOnce() -> T + Send) -> Result<T, String> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search);
        let thread = thread.map_err(|error| format!("the search could not start: {error}"))?;
        thread.join().map_err(|_| "internal error: the search failed".into())
    })
}
