//! Running ffmpeg, and feeding it raw frames.

use std::{
    io::{self, Read, Write},
    panic,
    path::{self, Path},
    process::{ChildStdin, Command, ExitStatus, Stdio},
    thread,
};

use yarnscope_core::error::{Problem, Result};

use super::{Progress, Request, pixels::Pixels, process::wait_or_kill};
use crate::record::Piece;

const LOG_LIMIT_BYTES: u64 = 1500;

/// ffmpeg with `arguments`, which are split at white space. No user's text may be among them.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-nostdin", "-loglevel", "error"]);
    command.args(arguments.split_whitespace()).stdin(Stdio::null());
    command
}

fn cannot_start(cause: io::Error) -> Problem {
    let message = match cause.kind() {
        io::ErrorKind::NotFound => said!("ffmpeg-video-needs-ffmpeg").to_owned(),
        _ => say!("ffmpeg-cannot-start-ffmpeg", cause),
    };
    Problem::new(message).help(said!("ffmpeg-install-sudo-apt"))
}

fn failure(status: ExitStatus, log: &[u8]) -> String {
    say!("ffmpeg-ffmpeg-failed", status, log = String::from_utf8_lossy(log)).trim_end().to_owned()
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(cannot_start)?;
    if !output.status.success() {
        return Err(Problem::new(failure(output.status, &output.stderr))
            .help(said!("ffmpeg-install-sudo-apt")));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Adds a user's file as an input, so that its name is taken for neither an option nor an address.
pub fn add_input(command: &mut Command, path: &Path) -> Result<()> {
    let unreadable = |cause| Problem::new(say!("ffmpeg-cannot-read", path = path.display(), cause));
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(unreadable(io::Error::other(said!("ffmpeg-not-file"))));
    }
    command.args(["-protocol_whitelist", "file", "-i"]);
    command.arg(path::absolute(path).map_err(unreadable)?);
    Ok(())
}

/// The length of the sound in a file, by decoding it. A damaged header or packet is passed over, as
/// in a file that was joined or written to a pipe.
pub fn sound_duration_s(path: &Path) -> Result<f64> {
    let mut decode = command("-progress pipe:1");
    add_input(&mut decode, path)?;
    let output =
        decode.args(["-map", "0:a:0", "-f", "null", "-"]).output().map_err(cannot_start)?;
    let report = String::from_utf8_lossy(&output.stdout);
    let last_us = report.lines().rev().find_map(|line| line.strip_prefix("out_time_us="));
    match last_us.and_then(|us| us.trim().parse::<f64>().ok()) {
        Some(duration_us) if output.status.success() => Ok(duration_us / 1e6),
        _ => {
            let log = String::from_utf8_lossy(&output.stderr);
            let cause = log.lines().next().unwrap_or(said!("ffmpeg-empty"));
            Err(Problem::new(say!("ffmpeg-cannot-read-sound", path = path.display(), cause)))
        }
    }
}

/// Runs `command` while `feed` writes to it. A cancelled recording kills it, even if it is stuck.
/// The inner errors are those of the pipe and of ffmpeg.
pub fn run(
    mut command: Command,
    progress: &Progress,
    feed: impl FnOnce(ChildStdin) -> Result<io::Result<()>>,
) -> Result<io::Result<()>> {
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(cannot_start)?;
    let (stdin, mut stderr) = child.stdin.take().zip(child.stderr.take()).expect("both are piped");
    // With the usual 64 kB, the two processes take turns fifty times in every frame.
    #[cfg(target_os = "linux")]
    rustix::pipe::fcntl_setpipe_size(&stdin, 1 << 20).ok();
    let logger = thread::spawn(move || {
        let mut log = Vec::new();
        (&mut stderr).take(LOG_LIMIT_BYTES).read_to_end(&mut log).ok();
        io::copy(&mut stderr, &mut io::sink()).ok();
        log
    });
    let (fed, status) = thread::scope(|scope| {
        let supervisor = scope.spawn(|| wait_or_kill(&mut child, progress, || Ok(())));
        (feed(stdin), supervisor.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    });
    progress.check()?;
    let fed = fed?;
    Ok(status.and_then(|status| {
        if status.success() {
            fed.map_err(|cause| io::Error::other(say!("ffmpeg-ffmpeg-stopped-early", cause)))
        } else {
            Err(io::Error::other(failure(status, &logger.join().unwrap_or_default())))
        }
    }))
}

/// Raw frames in IVF, the simplest container that numbers them. A frame equal to the last one is
/// not sent: ffmpeg's `fps` filter repeats it without a copy.
pub struct Feed<'a, P> {
    pipe: ChildStdin,
    /// What must go before the next frame's pixels.
    headers: Vec<u8>,
    picture: &'a mut P,
    fps: u64,
    number: u64,
    last_sent: Option<u64>,
}

/// The arguments that make a [`Feed`] ffmpeg's first input.
pub const FEED_INPUT: &str = "-xerror -f ivf -c:v rawvideo -i pipe:0";

/// The filters that turn a [`Feed`] into exactly `frame_count` frames.
pub fn feed_filters(fps: u32, frame_count: u64) -> String {
    format!("fps={fps},trim=end_frame={frame_count}")
}

impl<'a, P: Pixels> Feed<'a, P> {
    pub fn new(pipe: ChildStdin, picture: &'a mut P, request: &Request) -> Self {
        let [width, height] = request.size_px.map(|side| (side as u16).to_le_bytes());
        let time_base = [request.fps, 1].map(u32::to_le_bytes).concat();
        let (version_and_length, unknown_count) = ([0, 0, 32, 0], [0; 8]);
        let header: [&[u8]; _] =
            [b"DKIF", &version_and_length, &P::FOURCC, &width, &height, &time_base, &unknown_count];
        let headers = header.concat();
        Self { pipe, headers, picture, fps: request.fps.into(), number: 0, last_sent: None }
    }

    pub fn push(&mut self, pieces: &[Piece]) -> io::Result<()> {
        self.picture.paste(pieces)?;
        // One frame a second keeps the progress bar in step with the encoder through a long hold.
        if !pieces.is_empty() || self.last_sent.is_none_or(|last| self.number - last >= self.fps) {
            self.send()?;
        }
        self.number += 1;
        Ok(())
    }

    /// Sends a frame past the end, which tells ffmpeg how long the last one stands.
    pub fn finish(mut self) -> io::Result<()> {
        self.send()
    }

    fn send(&mut self) -> io::Result<()> {
        let planes = self.picture.planes();
        let length: usize = planes.iter().map(|plane| plane.len()).sum();
        self.headers.extend((length as u32).to_le_bytes());
        self.headers.extend(self.number.to_le_bytes());
        self.pipe.write_all(&std::mem::take(&mut self.headers))?;
        self.last_sent = Some(self.number);
        planes.iter().try_for_each(|plane| self.pipe.write_all(plane))
    }
}
