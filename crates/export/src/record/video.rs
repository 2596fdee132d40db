//! MP4, WebM and GIF: one video, or one for each beat.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use yarnscope_core::error::Result;
use yarnscope_film::story::Story;
use yarnscope_host::output::{self, Written};

use super::{
    Phase, Progress, Request,
    camera::Camera,
    clip::Clip,
    codecs::{Codecs, Encoders},
    draft::{Draft, cannot_write},
    ffmpeg::{self, FEED_INPUT, Feed, feed_filters},
    marks,
    pixels::{Pixels, RgbPixels, YuvPixels},
    request::Format,
    soundtrack::Soundtrack,
    voice::Narration,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Mp4,
    WebM,
    Gif,
}

// ffmpeg runs in the draft's folder and sees these names only, whatever the user's path is.
const VIDEO_NAME: &str = "video";
const METADATA_NAME: &str = "metadata";
const PALETTE_NAME: &str = "palette.png";

const KEY_FRAME_PERIOD_S: u32 = 10;
/// A GIF's palette is made from about this many frames, spread over the clip.
const PALETTE_SAMPLES: u64 = 150;

pub fn write(
    story: &Story,
    request: &Request,
    container: Container,
    progress: &Progress,
) -> Result<Written> {
    // Speaking takes minutes, so whatever else can fail does so first.
    let folder = (request.named_format()? == Format::PngFolder).then_some(&request.path);
    let draft = match folder {
        Some(folder) if folder.exists() => Draft::inside(folder, folder)?,
        Some(folder) => Draft::beside(folder)?,
        None => output::check(&request.path).and_then(|()| Draft::beside(&request.path))?,
    };
    let codecs = codecs_for(request, container)?;
    let narration = Narration::as_asked(story, request, progress)?;
    let story = narration.as_ref().map_or(story, |narration| &narration.story);
    let sound = narration
        .as_ref()
        .map(Soundtrack::Voice)
        .or(request.audio.as_deref().map(Soundtrack::File));

    let clips = clips(story, request, folder)?;
    let mut shoot = Shoot { story, request, draft: &draft, progress, files: Vec::new() };
    match &codecs {
        Some(codecs) => shoot.films(&clips, codecs, sound.as_ref())?,
        None => shoot.gifs(&clips)?,
    }
    let files = shoot.files;
    if let Some(folder) = folder {
        fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, cause))?;
    }
    draft.publish(&files)
}

/// A GIF has none.
fn codecs_for(request: &Request, container: Container) -> Result<Option<Codecs>> {
    let encoders = Encoders::list()?;
    let codecs = match container {
        Container::Mp4 => encoders.mp4(request.size_px, request.fps)?,
        Container::WebM => encoders.webm()?,
        Container::Gif => return encoders.need("gif").and(encoders.need("png")).map(|()| None),
    };
    if request.audio.is_some() || request.voice.is_some() {
        encoders.need(codecs.audio)?;
    }
    Ok(Some(codecs))
}

/// Each video to make, and its path. A beat's is named by its number in the whole story.
fn clips(
    story: &Story,
    request: &Request,
    folder: Option<&PathBuf>,
) -> Result<Vec<(Clip, PathBuf)>> {
    if !request.is_split {
        return Ok(vec![(Clip::of(&request.span_in(story)?, request.fps)?, request.path.clone())]);
    }
    let pattern = folder.map_or(request.path.clone(), |folder| folder.join("beat.mp4"));
    let of_beat = |index: usize| {
        let beat = &story.timeline(request.look.language).beats[index];
        let mut name = pattern.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{:03}.", index + 1));
        name.push(pattern.extension().unwrap_or_default());
        let path = pattern.with_file_name(name);
        output::check(&path)?;
        let end_s = beat.end_s.max(beat.start_s + 1.0 / f64::from(request.fps));
        Ok((Clip::of(&(beat.start_s..end_s), request.fps)?, path))
    };
    request.beats_in(story)?.map(of_beat).collect()
}

struct Shoot<'a> {
    story: &'a Story,
    request: &'a Request,
    draft: &'a Draft,
    progress: &'a Progress,
    /// What is finished: its name in the draft, and its path to be.
    files: Vec<(String, PathBuf)>,
}

impl Shoot<'_> {
    fn films(
        &mut self,
        clips: &[(Clip, PathBuf)],
        codecs: &Codecs,
        sound: Option<&Soundtrack>,
    ) -> Result<()> {
        let Self { story, request, draft, progress, .. } = *self;
        let (timeline, title) =
            (story.timeline(request.look.language), marks::title(story, request.look.language));
        let mut camera = Camera::new(story, request, progress)?;
        let mut pixels = YuvPixels::new(request.size_px);
        progress.start(Phase::Drawing, clips.iter().map(|(clip, _)| clip.frame_count()).sum());
        // A beat's clip goes on a slide, where chapters and subtitles would only be in the way.
        let chapters = if request.is_split { &[][..] } else { &timeline.chapters };
        let subtitles = request.subtitles.or((!request.is_split).then_some(codecs.subtitles));
        let lines = match sound {
            Some(Soundtrack::Voice(narration)) => &narration.subtitles(),
            _ => &timeline.subtitles,
        };
        for (clip, path) in clips {
            let subtitles = subtitles.and_then(|format| format.file(lines, clip));
            if let Some((extension, _)) = subtitles {
                output::check(&path.with_extension(extension))?;
            }
            self.draft_text(METADATA_NAME, &marks::metadata(&title, chapters, clip))?;
            let mut command =
                ffmpeg::command(&format!("{FEED_INPUT} -f ffmetadata -i {METADATA_NAME}"));
            if let Some(sound) = sound {
                sound.add_to(&mut command, clip, codecs, draft, progress)?;
            }
            // The filter tells newer versions that nothing needs converting; the options tag the file.
            let output = format!(
                "-map 0:v -map_metadata 1 -map_chapters 1 \
                 -vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709,setsar=1,{} \
                 -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709 \
                 -pix_fmt yuv420p -g {} -c:v {} {}",
                feed_filters(request.fps, clip.frame_count()),
                request.fps * KEY_FRAME_PERIOD_S,
                codecs.video,
                self.name_for(path),
            );
            command.args(output.split_whitespace());
            self.encode(command, &mut camera, &mut pixels, clip.times_s())?;
            if let Some((extension, text)) = subtitles {
                let name = self.name_for(&path.with_extension(extension));
                self.draft_text(&name, &text)?;
            }
        }
        Ok(())
    }

    /// Takes two passes, since in one ffmpeg would hold every frame until it had the palette.
    fn gifs(&mut self, clips: &[(Clip, PathBuf)]) -> Result<()> {
        let Self { story, request, progress, .. } = *self;
        let mut camera = Camera::new(story, request, progress)?;
        let mut pixels = RgbPixels::new(request.size_px);
        let step = |clip: &Clip| clip.frame_count().div_ceil(PALETTE_SAMPLES);
        let both_passes =
            |(clip, _): &(Clip, _)| clip.frame_count().div_ceil(step(clip)) + clip.frame_count();
        progress.start(Phase::Drawing, clips.iter().map(both_passes).sum());
        for (clip, path) in clips {
            let palette = ffmpeg::command(&format!(
                "{FEED_INPUT} -vf palettegen -update 1 -y {PALETTE_NAME}"
            ));
            self.encode(
                palette,
                &mut camera,
                &mut pixels,
                clip.times_s().step_by(step(clip) as usize),
            )?;
            // Flat colours need no dithering, which would only add noise and size.
            let gif = ffmpeg::command(&format!(
                "{FEED_INPUT} -i {PALETTE_NAME} -lavfi paletteuse=dither=none:diff_mode=rectangle,{} \
                 -f gif {}",
                feed_filters(request.fps, clip.frame_count()),
                self.name_for(path),
            ));
            self.encode(gif, &mut camera, &mut pixels, clip.times_s())?;
        }
        Ok(())
    }

    /// A name in the draft for what is to become `path`.
    fn name_for(&mut self, path: &Path) -> String {
        let name = match self.files.len() {
            0 => VIDEO_NAME.into(),
            earlier => format!("file-{earlier}"),
        };
        self.files.push((name.clone(), path.into()));
        name
    }

    fn draft_text(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.draft.path_of(name), text)
            .map_err(|cause| cannot_write(&self.request.path, cause))
    }

    /// `pixels` must have followed `camera` so far.
    fn encode(
        &self,
        mut command: Command,
        camera: &mut Camera,
        pixels: &mut impl Pixels,
        times_s: impl Iterator<Item = f64>,
    ) -> Result<()> {
        command.current_dir(self.draft.folder());
        let encoded = ffmpeg::run(command, self.progress, |pipe| {
            let mut feed = Feed::new(pipe, pixels, self.request);
            let pushed = camera.shoot(times_s, |pieces| feed.push(pieces))?;
            Ok(pushed.and_then(|()| feed.finish()))
        });
        encoded?.map_err(|cause| cannot_write(&self.request.path, cause))
    }
}
