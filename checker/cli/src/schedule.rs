//! Work in parallel, results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{sync::mpsc, thread};

/// What `--jobs` comes to: by default, the number of cores.
pub fn jobs(wanted: Option<NonZeroUsize>) -> usize {
    wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// Runs `work` on up to `jobs` of the `tasks` at once, and hands each result to `deliver` as soon
/// as all earlier ones have been delivered.
pub fn in_order<T: Sync, R: Send>(
    tasks: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    mut deliver: impl FnMut(&T, R),
) {
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    let (work, mut delivered) = (&work, 0);
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(tasks.len())) {
            let worker = move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for index in indices.take_while(|&index| index < tasks.len()) {
                    drop(sender.send((index, work(&tasks[index]))));
                }
            };
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        let mut waiting = BTreeMap::new();
        for (index, result) in receiver {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&delivered) {
                deliver(&tasks[delivered], result);
                delivered += 1;
            }
        }
    });
    // Something is left only if the system refused every thread.
    tasks[delivered..].iter().for_each(|task| deliver(task, work(task)));
}
