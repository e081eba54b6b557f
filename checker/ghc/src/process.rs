//! A process that leaves nothing behind, however critpair ends.

use std::io;
use std::process::{Child, ChildStdin, Command, Stdio};

use tempfile::TempDir;

/// Waits until its input is closed, which also happens when critpair is interrupted or killed.
/// Then it ends a process group and removes a folder.
const UNDERTAKER: &str = r#"read -r _; kill -s KILL -- "-$1"; rm -rf -- "$2""#;

/// Dropping it ends the process and those that it started, and removes its folder.
pub struct Process {
    child: Child,
    /// None where there is no shell.
    undertaker: Option<Child>,
    pub input: ChildStdin,
    pub scratch: TempDir,
}

impl Process {
    pub fn spawn(mut command: Command, scratch: TempDir) -> io::Result<Self> {
        let mut child = in_own_group(&mut command).stdin(Stdio::piped()).spawn()?;
        let input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", UNDERTAKER, "critpair", &child.id().to_string()]).arg(scratch.path());
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let undertaker = in_own_group(&mut shell).spawn().ok();
        Ok(Self { child, undertaker, input, scratch })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes the input. The child is reaped last, so that its number is not reused.
        let _ = self.undertaker.as_mut().map(Child::wait);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A signal to critpair's group, such as Ctrl-C, then does not reach it.
fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}
