//! Which encoders this ffmpeg has, and how to run them.

use yarnscope_core::error::{Problem, Result};

use super::{Subtitles, ffmpeg};

/// How a container with sound is encoded.
pub struct Codecs {
    /// The video encoder's name, then its options and the container's.
    pub video: String,
    pub audio: &'static str,
    pub subtitles: Subtitles,
}

// A constant quantiser spares x264 its look-ahead. Of its slower tools, only CABAC saves a tenth of
// the file; intra partitions cost more time and save a fortieth.
const X264: &str = "libx264 -preset ultrafast -qp 20 -x264-params cabac=1";
/// In order of preference. They share no measure of quality, so they get a generous bit rate.
const OTHER_H264: [&str; 7] = [
    "libopenh264",
    "h264_videotoolbox",
    "h264_mf",
    "h264_nvenc",
    "h264_qsv",
    "h264_amf",
    "h264_v4l2m2m",
];
const BITS_PER_PIXEL: f64 = 0.15;
const VP9: &str = "libvpx-vp9";
const VP9_OPTIONS: &str = "-deadline realtime -cpu-used 8 -row-mt 1 -tune-content screen \
    -lag-in-frames 0 -static-thresh 1 -crf 24 -b:v 0";

/// ffmpeg's list of its encoders.
pub struct Encoders(String);

impl Encoders {
    pub fn list() -> Result<Self> {
        ffmpeg::output_of(&mut ffmpeg::command("-encoders")).map(Self)
    }

    fn has(&self, encoder: &str) -> bool {
        self.0.lines().any(|line| line.split_whitespace().take(2).any(|word| word == encoder))
    }

    pub fn need(&self, encoder: &str) -> Result<()> {
        if self.has(encoder) {
            return Ok(());
        }
        Err(Problem::new(say!("codecs-ffmpeg-no-encoder", encoder))
            .help(say!("codecs-full-build", how_to_install = said!("ffmpeg-install-sudo-apt"))))
    }

    pub fn mp4(&self, [width, height]: [u32; 2], fps: u32) -> Result<Codecs> {
        let bits_per_s =
            (BITS_PER_PIXEL * f64::from(width * height) * f64::from(fps)).max(2e5) as u64;
        let encoder = if self.has("libx264") {
            X264.into()
        } else if let Some(other) =
            OTHER_H264.into_iter().find(|name| self.has(name) && works(name))
        {
            format!("{other} -b:v {bits_per_s}")
        } else {
            let help = if self.has(VP9) {
                say!("codecs-webm-works-end")
            } else {
                say!("codecs-full-build-libx264", how_to_install = said!("ffmpeg-install-sudo-apt"))
            };
            return Err(Problem::new(said!("codecs-ffmpeg-no-h")).help(help));
        };
        let video = format!("{encoder} -movflags +faststart -f mp4");
        Ok(Codecs { video, audio: "aac", subtitles: Subtitles::Srt })
    }

    pub fn webm(&self) -> Result<Codecs> {
        self.need(VP9)?;
        let video = format!("{VP9} {VP9_OPTIONS} -f webm");
        Ok(Codecs { video, audio: "libopus", subtitles: Subtitles::Vtt })
    }
}

/// ffmpeg also lists encoders whose hardware or library is missing.
fn works(encoder: &str) -> bool {
    let trial =
        format!("-f lavfi -i color=s=640x360:d=0.1 -pix_fmt yuv420p -c:v {encoder} -f null -");
    ffmpeg::output_of(&mut ffmpeg::command(&trial)).is_ok()
}

/// The extension of the most widely played format that this machine can record.
pub fn best_extension() -> &'static str {
    match Encoders::list() {
        Ok(encoders) if encoders.mp4(super::DEFAULT_SIZE_PX, super::DEFAULT_FPS).is_ok() => "mp4",
        Ok(encoders) if encoders.webm().is_ok() => "webm",
        _ => "pdf",
    }
}
