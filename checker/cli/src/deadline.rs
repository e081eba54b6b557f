//! Work that is given up at a deadline, whether or not it looks at the clock itself.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use critpair_prover::Unknown;

/// Work on a thread of its own. If nobody waits for it any more, it ends with the process.
pub struct Pending<T>(Receiver<T>);

impl<T: Send + 'static> Pending<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), span) = (mpsc::channel(), tracing::Span::current());
        let builder = thread::Builder::new().stack_size(critpair_engine::STACK_BYTES);
        // A thread that does not start drops the sender, as one does that fails.
        drop(builder.spawn(move || sender.send(span.in_scope(work)).is_ok()));
        Self(receiver)
    }

    /// The result, or why there is none by the `end`.
    pub fn until(self, end: Option<Instant>) -> Result<T, Unknown> {
        let left = end.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        self.0.recv_timeout(left).map_err(|error| {
            Unknown::because(match error {
                RecvTimeoutError::Timeout => {
                    "the time ran out before the search had tried everything (see --timeout)"
                }
                RecvTimeoutError::Disconnected => "a thread failed, or could not start",
            })
        })
    }
}
