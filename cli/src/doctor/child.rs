//! Runs a program that may crash or hang.

use std::process::{Command, Output, Stdio};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use wait_timeout::ChildExt;

/// A child process that takes longer is taken to hang.
const TIMEOUT: Duration = Duration::from_secs(5);

/// What a short-lived child printed, if it succeeded.
pub fn output_of(command: &mut Command) -> Result<String> {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    if child.wait_timeout(TIMEOUT)?.is_none() {
        child.kill()?;
        child.wait()?;
        bail!("no answer in {} seconds", TIMEOUT.as_secs());
    }
    let Output { status, stdout, stderr } = child.wait_with_output()?;
    let messages = String::from_utf8_lossy(&stderr);
    ensure!(
        status.success(),
        "{}",
        messages.lines().next().map_or(status.to_string(), str::to_owned)
    );
    Ok(String::from_utf8_lossy(&stdout).into_owned())
}
