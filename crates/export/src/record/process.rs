//! Waiting for another program, in a way that a cancelled recording can end.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    process::{Child, Command, ExitStatus},
    thread,
    time::Duration,
};

use super::Progress;

pub const POLL_PERIOD: Duration = Duration::from_millis(10);
const LOG_LIMIT_BYTES: u64 = 1500;
const LOG_LINES: usize = 3;

/// Kills `child` if the recording is cancelled or `watch` fails.
pub fn wait_or_kill(
    child: &mut Child,
    progress: &Progress,
    mut watch: impl FnMut() -> io::Result<()>,
) -> io::Result<ExitStatus> {
    let mut watched = Ok(());
    while progress.check().is_ok() && watched.is_ok() {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        thread::sleep(POLL_PERIOD);
        watched = watch();
    }
    child.kill()?;
    let status = child.wait();
    watched.and(status)
}

/// Runs `command` to its end. If it fails, the error ends in the last that it said.
pub fn complete(
    command: &mut Command,
    progress: &Progress,
    watch: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let log = tempfile::tempfile()?;
    let mut child = command.stderr(log.try_clone()?).spawn()?;
    let status = wait_or_kill(&mut child, progress, watch)?;
    if status.success() {
        return Ok(());
    }
    Err(failure(status, &log))
}

pub fn failure(status: ExitStatus, log: &File) -> io::Error {
    io::Error::other(say!("process-failed", status, log = last_lines(log).unwrap_or_default()))
}

fn last_lines(mut log: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(LOG_LIMIT_BYTES)))?;
    log.take(LOG_LIMIT_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(LOG_LINES)..];
    Ok(last.iter().flat_map(|line| ["\n", line]).collect())
}
