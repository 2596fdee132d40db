//! MP4, WebM and GIF.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{
    Progress, Request, Subtitles,
    camera::Camera,
    draft::{Draft, cannot_write, check_replaceable},
    ffmpeg::{self, FEED_INPUT, Feed, feed_filters},
    marks,
    picture::{Picture, RgbPicture, YuvPicture},
    request::Clip,
};
use crate::{
    error::{Problem, Result},
    story::Story,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Mp4,
    WebM,
    Gif,
}

// ffmpeg runs in the draft's folder and sees these names only, whatever the user's path is.
const VIDEO_NAME: &str = "video";
const SUBTITLES_NAME: &str = "subtitles";
const METADATA_NAME: &str = "metadata";
const PALETTE_NAME: &str = "palette.png";

/// How a container with sound is encoded.
struct Codecs {
    video: &'static str,
    audio: &'static str,
    options: &'static str,
    subtitles: Subtitles,
}

// Most frames repeat the last. A constant quantiser spares x264 its look-ahead and halves the time
// of `-preset superfast -crf 18`. Text stays as crisp, and the file is a quarter larger.
const MP4: Codecs = Codecs {
    video: "libx264",
    audio: "aac",
    options: "-preset ultrafast -qp 20 -x264-params cabac=1:8x8dct=1:partitions=i4x4,i8x8 \
              -movflags +faststart -f mp4",
    subtitles: Subtitles::Srt,
};

const WEBM: Codecs = Codecs {
    video: "libvpx-vp9",
    audio: "libopus",
    options: "-deadline realtime -cpu-used 8 -row-mt 1 -tune-content screen -lag-in-frames 0 \
              -static-thresh 1 -crf 24 -b:v 0 -f webm",
    subtitles: Subtitles::Vtt,
};

const KEY_FRAME_PERIOD_S: u32 = 10;
/// A GIF's palette is made from about this many frames, spread over the clip.
const PALETTE_SAMPLES: u64 = 150;
/// A voice-over may be this much longer than the video without a warning.
const AUDIO_SLACK_S: f64 = 0.1;

pub fn write(
    story: &Story,
    request: &Request,
    container: Container,
    progress: &Progress,
) -> Result<Vec<PathBuf>> {
    let clip = request.clip_of(story.timeline(request.look.language))?;
    check_replaceable(&request.path)?;
    let shoot = Shoot { story, request, clip, draft: Draft::beside(&request.path)?, progress };
    let mut files = vec![(VIDEO_NAME, request.path.clone())];
    match container {
        Container::Mp4 => files.extend(shoot.film(&MP4)?),
        Container::WebM => files.extend(shoot.film(&WEBM)?),
        Container::Gif => shoot.gif()?,
    }
    shoot.draft.publish(&files)
}

struct Shoot<'a> {
    story: &'a Story,
    request: &'a Request,
    clip: Clip,
    draft: Draft,
    progress: &'a Progress,
}

impl Shoot<'_> {
    /// Drafts the video, and gives the subtitle file that goes with it.
    fn film(&self, codecs: &Codecs) -> Result<Option<(&'static str, PathBuf)>> {
        let Self { story, request, clip, progress, .. } = self;
        let sound_codec = request.audio.as_ref().map(|_| codecs.audio);
        ffmpeg::check_encoders(&Vec::from_iter([codecs.video].into_iter().chain(sound_codec)))?;
        let mut command =
            ffmpeg::command(&format!("{FEED_INPUT} -f ffmetadata -i {METADATA_NAME}"));
        if let Some(audio) = &request.audio {
            self.add_voice_over(&mut command, audio, codecs)?;
        }
        // The filter tells newer versions that nothing needs converting; the options tag the file.
        let output = format!(
            "-map 0:v -map_metadata 1 -map_chapters 1 \
             -vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709,setsar=1,{} \
             -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709 \
             -pix_fmt yuv420p -c:v {} -g {} {} {VIDEO_NAME}",
            feed_filters(request.fps, clip.frame_count()),
            codecs.video,
            request.fps * KEY_FRAME_PERIOD_S,
            codecs.options,
        );
        command.args(output.split_whitespace());

        let timeline = story.timeline(request.look.language);
        let title = marks::title(story, request.look.language);
        self.draft_text(METADATA_NAME, &marks::metadata(&title, &timeline.chapters, clip))?;
        let mut beside = None;
        let subtitles = request.subtitles.unwrap_or(codecs.subtitles);
        if let Some((extension, text)) = subtitles.file(&timeline.subtitles, clip) {
            let path = request.path.with_extension(extension);
            check_replaceable(&path)?;
            self.draft_text(SUBTITLES_NAME, &text)?;
            beside = Some((SUBTITLES_NAME, path));
        }

        let mut camera = Camera::new(story, request, progress)?;
        progress.start(clip.frame_count());
        self.encode(command, &mut camera, &mut YuvPicture::new(request.size_px), clip.times_s())?;
        Ok(beside)
    }

    /// The sound starts with the clip, and is cut or padded with silence to the clip's length.
    fn add_voice_over(&self, command: &mut Command, audio: &Path, codecs: &Codecs) -> Result<()> {
        let (sound_s, video_s) = (ffmpeg::sound_duration_s(audio)?, self.clip.duration_s());
        if sound_s > video_s + AUDIO_SLACK_S {
            let name = audio.display();
            let message = format!("{name} lasts {sound_s:.1} s, and is cut at {video_s:.1} s");
            let help = "the story sets the timing: lengthen its holds to fit the voice";
            self.progress.warn(Problem::new(message).help(help));
        }
        ffmpeg::add_input(command, audio)?;
        let filters = format!("asetpts=PTS-STARTPTS,apad=whole_dur={video_s},atrim=end={video_s}");
        command.args(["-map", "2:a:0", "-af", &filters, "-c:a", codecs.audio]);
        command.args(["-ar", "48000", "-ac", "2", "-b:a", "160k"]);
        Ok(())
    }

    /// Takes two passes, since in one ffmpeg would hold every frame until it had the palette.
    fn gif(&self) -> Result<()> {
        let Self { story, request, clip, progress, .. } = self;
        ffmpeg::check_encoders(&["gif", "png"])?;
        let mut camera = Camera::new(story, request, progress)?;
        let mut picture = RgbPicture::new(request.size_px);
        let step = clip.frame_count().div_ceil(PALETTE_SAMPLES);
        progress.start(clip.frame_count().div_ceil(step) + clip.frame_count());

        let palette =
            ffmpeg::command(&format!("{FEED_INPUT} -vf palettegen -update 1 {PALETTE_NAME}"));
        self.encode(palette, &mut camera, &mut picture, clip.times_s().step_by(step as usize))?;
        // Flat colours need no dithering, which would only add noise and size.
        let gif = ffmpeg::command(&format!(
            "{FEED_INPUT} -i {PALETTE_NAME} -lavfi paletteuse=dither=none:diff_mode=rectangle,{} \
             -f gif {VIDEO_NAME}",
            feed_filters(request.fps, clip.frame_count())
        ));
        self.encode(gif, &mut camera, &mut picture, clip.times_s())
    }

    fn draft_text(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.draft.path_of(name), text)
            .map_err(|cause| cannot_write(&self.request.path, cause))
    }

    /// `picture` must be the one that has followed `camera` so far.
    fn encode(
        &self,
        mut command: Command,
        camera: &mut Camera,
        picture: &mut impl Picture,
        times_s: impl Iterator<Item = f64>,
    ) -> Result<()> {
        command.current_dir(self.draft.folder());
        let encoded = ffmpeg::run(command, self.progress, |pipe| {
            let mut feed = Feed::new(pipe, picture, self.request);
            let pushed = camera.shoot(times_s, |pieces| feed.push(pieces))?;
            Ok(pushed.and_then(|()| feed.finish()))
        });
        encoded?.map_err(|cause| cannot_write(&self.request.path, cause))
    }
}
