//! The sound of a video: a voice, or the author's own track.

use std::{path::Path, process::Command};

use yarnscope_core::error::{Problem, Result};

use super::{
    Progress,
    clip::Clip,
    codecs::Codecs,
    draft::Draft,
    ffmpeg, process,
    voice::{self, Narration},
};

const DRAFT_NAME: &str = "sound";
const STEREO: &str = "-f s16le -ar 48000 -ac 2";
/// A voice-over may be this much longer than the video without a warning.
const SLACK_S: f64 = 0.1;

pub enum Soundtrack<'a> {
    Voice(&'a Narration),
    /// It starts with the clip, and is cut or padded with silence to the clip's length.
    File(&'a Path),
}

impl Soundtrack<'_> {
    /// Drafts the clip's sound, and adds it to `command` as its third input.
    pub fn add_to(
        &self,
        command: &mut Command,
        clip: &Clip,
        codecs: &Codecs,
        draft: &Draft,
        progress: &Progress,
    ) -> Result<()> {
        let samples = draft.path_of(DRAFT_NAME);
        let (format, filters, kbps) = match self {
            Self::Voice(narration) => {
                narration.write_track(&clip.span_s(), &samples)?;
                (voice::RAW_FORMAT, voice::LEVEL_FOR_THE_WEB.into(), 96)
            }
            Self::File(path) => {
                decode(path, clip.duration_s(), &samples, progress)?;
                (STEREO, format!("apad=whole_dur={}", clip.duration_s()), 160)
            }
        };
        let options = format!(
            "{format} -i {DRAFT_NAME} -map 2:a -af {filters} -c:a {} -b:a {kbps}k",
            codecs.audio
        );
        command.args(options.split_whitespace());
        Ok(())
    }
}

/// A step of its own, because the video's ffmpeg stops at any damaged packet and this one must not.
fn decode(path: &Path, video_s: f64, samples: &Path, progress: &Progress) -> Result<()> {
    let (sound_s, name) = (ffmpeg::sound_duration_s(path)?, path.display());
    if sound_s > video_s + SLACK_S {
        let message = say!(
            "soundtrack-lasts-cut-at",
            name,
            sound_s = format!("{sound_s:.1}"),
            video_s = format!("{video_s:.1}")
        );
        let help = said!("soundtrack-lengthen-storys-holds");
        progress.warn(Problem::new(message).help(help));
    }
    let mut command = ffmpeg::command("");
    ffmpeg::add_input(&mut command, path)?;
    let options = format!("-map 0:a:0 -af asetpts=PTS-STARTPTS -t {video_s} {STEREO} -y");
    let decoded =
        process::complete(command.args(options.split(' ')).arg(samples), progress, || Ok(()));
    progress.check()?;
    decoded.map_err(|cause| Problem::new(say!("soundtrack-ffmpeg-cannot-read", name, cause)))
}
