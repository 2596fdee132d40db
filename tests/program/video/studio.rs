//! A folder to record in, and the means to look into what was recorded.

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

pub const YARNSCOPE: &str = env!("CARGO_BIN_EXE_yarnscope");
pub const STORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/video/story.ron");
pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 180;

pub struct Studio(TempDir);

impl Studio {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// A shell script that can be run.
    #[cfg(unix)]
    pub fn write_program(&self, name: &str, script: &str) {
        self.write("text", &format!("#!/bin/sh\n{script}\n"));
        // A file that this process has written may still be open in another test's child, and
        // would then refuse to run.
        succeed(self.command("install", "-m 755 text").arg(name));
        fs::remove_file(self.path("text")).unwrap();
    }

    #[cfg(unix)]
    pub fn first_on_the_path(&self) -> String {
        format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap())
    }

    /// The sorted names in a folder, hidden ones included.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `program` in this folder, with no display. `arguments` are split at spaces.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// A command on the test story, small and in English unless `options` says otherwise.
    pub fn yarnscope(&self, verb: &str, output: &str, options: &str) -> Command {
        let mut command = self.command(YARNSCOPE, verb);
        command.args([STORY, "-o", output]).args(options.split_whitespace());
        for (option, value) in [("--size", format!("{WIDTH}x{HEIGHT}")), ("--lang", "en".into())] {
            if !options.contains(option) {
                command.args([option, &value]);
            }
        }
        command
    }

    pub fn record(&self, output: &str, options: &str) -> Output {
        succeed(&mut self.yarnscope("record", output, options))
    }

    pub fn still(&self, options: &str) -> Vec<u8> {
        succeed(&mut self.yarnscope("still", "still.png", options));
        self.decode("still.png", "-pix_fmt rgb24 -f rawvideo")
    }

    pub fn decode(&self, name: &str, options: &str) -> Vec<u8> {
        let mut ffmpeg = self.command("ffmpeg", "-v error -xerror -i");
        succeed(ffmpeg.arg(self.path(name)).args(options.split(' ')).arg("-")).stdout
    }

    /// RGB frames of the usual size, with none repeated or dropped by the decoder.
    pub fn frames(&self, name: &str) -> Vec<Vec<u8>> {
        let exactly = "-sws_flags accurate_rnd+full_chroma_int";
        let rate = if has_fps_mode() { "-fps_mode" } else { "-vsync" };
        let options = format!("{rate} passthrough {exactly} -pix_fmt rgb24 -f rawvideo");
        self.decode(name, &options).chunks(WIDTH * HEIGHT * 3).map(<[u8]>::to_vec).collect()
    }

    /// Every frame of the story, without loss.
    pub fn exact_frames(&self, options: &str) -> Vec<Vec<u8>> {
        self.record("exact", options);
        self.frames("exact/frame-%06d.png")
    }

    pub fn probe(&self, name: &str) -> Value {
        let sections = "-v error -of json -show_format -show_streams -show_chapters";
        let output = succeed(self.command("ffprobe", sections).arg(self.path(name)));
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

/// ffmpeg 5.1 renamed `-vsync`.
fn has_fps_mode() -> bool {
    text(&succeed(Command::new("ffmpeg").args(["-h", "long"])).stdout).contains("-fps_mode")
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", text(&output.stderr));
    output
}

#[track_caller]
pub fn assert_refused(output: &Output, cause: &str) {
    let error = text(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {error}", output.status);
    assert!(error.contains(cause), "no `{cause}` in: {error}");
}

/// ffprobe writes times as strings.
pub fn seconds(value: &Value) -> f64 {
    value.as_str().unwrap().parse().unwrap()
}

/// The root mean square difference of two pictures, out of 255.
pub fn distance(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    let sum: u64 = one.iter().zip(other).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum();
    (sum as f64 / one.len() as f64).sqrt()
}

/// The times and text of each entry, as ffmpeg reads them.
pub fn subtitles(studio: &Studio, name: &str) -> Vec<(Range<f64>, String)> {
    let clock = |stamp: &str| {
        stamp.split(':').fold(0.0, |total, part| total * 60.0 + part.parse::<f64>().unwrap())
    };
    let entries = text(&studio.decode(name, "-c:s text -f srt")).replace(',', ".");
    let entry = |entry: &str| {
        let lines: Vec<_> = entry.lines().collect();
        let (start, end) = lines[1].split_once(" --> ").unwrap();
        (clock(start)..clock(end), lines[2].replace('\u{2060}', ""))
    };
    entries.split_terminator("\n\n").map(entry).collect()
}
