//! Progress bars on standard error, if that is a terminal. Each disappears when it is dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// One that counts `jobs`, unless there is just one.
pub fn of_batch(jobs: usize) -> ProgressBar {
    if jobs < 2 {
        return ProgressBar::hidden();
    }
    let bar = bar(jobs as u64, "{bar:30} {pos} of {len} checked, in {elapsed}");
    bar.tick();
    bar
}
