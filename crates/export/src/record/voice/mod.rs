//! A voice: each beat's words as sound, and the story timed by it.

mod hub;
mod kokoro;
mod pauses;
mod piper;
mod placing;
mod python;
mod sound;
mod speaker;
mod synthesiser;
mod takes;

use std::{
    env,
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

pub use sound::{LEVEL_FOR_THE_WEB, RAW_FORMAT};
use tempfile::TempDir;
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::{
    speech,
    story::{Delivery, SaidWord, Story, Subtitle, Timeline},
};
use yarnscope_host::files::cache_folder;
use yarnscope_words::Language;

use self::{sound::Sound, speaker::Speaker};
use super::{Progress, Request, codecs::Encoders, draft::cannot_write, ffmpeg, process};

#[derive(Clone, Debug, PartialEq)]
pub enum Voice {
    /// Kokoro's or Piper's by name, or Piper's by its `.onnx` file. `None` is the language's own.
    Named(Option<PathBuf>),
    /// A program and its arguments. It reads a sentence and writes its sound.
    Command(Vec<String>),
    /// A folder with a recording of each beat.
    Takes(PathBuf),
}

/// One beat's speech. Its times count from its own start.
#[derive(Default)]
struct Speech {
    sounds: Vec<(f64, Sound)>,
    words: Vec<SaidWord>,
}

impl Speech {
    fn length_s(&self) -> Option<f64> {
        self.sounds.last().map(|(start_s, sound)| start_s + sound.length_s())
    }

    fn delivery(&self) -> Option<Delivery> {
        Some(Delivery { words: self.words.clone(), length_s: self.length_s()? })
    }
}

/// A story with its speech.
pub struct Narration {
    /// Timed and subtitled by the voice.
    pub story: Story,
    language: Language,
    is_synthesised: bool,
    /// For each beat.
    speeches: Vec<Speech>,
    /// Holds the sounds that no cache does.
    scratch: TempDir,
}

impl Narration {
    /// Speaks only as far as the request goes. `None` if it asks for no voice.
    pub(super) fn as_asked(
        story: &Story,
        request: &Request,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let Some(voice) = &request.voice else { return Ok(None) };
        let wanted_s = |timeline: &Timeline| {
            let whole_s = request.whole_in(timeline);
            let to_s = request.span_s.as_ref().map_or(f64::INFINITY, |span_s| span_s.end);
            whole_s.start..whole_s.end.min(whole_s.start + to_s)
        };
        Self::new(story, request.look.language, voice, wanted_s, progress).map(Some)
    }

    pub fn of_whole(
        story: &Story,
        language: Language,
        voice: &Voice,
        progress: &Progress,
    ) -> Result<Self> {
        Encoders::list()?.need("libmp3lame")?;
        Self::new(story, language, voice, |timeline| 0.0..timeline.duration_s, progress)
    }

    /// For each beat, as [`Story::voiced`] takes them.
    pub fn deliveries(&self) -> Vec<Option<Delivery>> {
        self.speeches.iter().map(Speech::delivery).collect()
    }

    /// The story's, with the words that a synthesiser says in place of some.
    pub(super) fn subtitles(&self) -> Vec<Subtitle> {
        let mut subtitles = self.story.timeline(self.language).subtitles.clone();
        for subtitle in subtitles.iter_mut().filter(|_| self.is_synthesised) {
            subtitle.text = speech::as_said(&subtitle.text, self.language);
        }
        subtitles
    }

    /// One beat's speech with the waits that it plays with, small enough for a web page.
    pub fn mp3_of(&self, beat: usize, progress: &Progress) -> Result<Option<Vec<u8>>> {
        let stretches = &self.story.timeline(self.language).beats[beat].speech;
        let (Some(length_s), Some(first), Some(last)) =
            (self.speeches[beat].length_s(), stretches.first(), stretches.last())
        else {
            return Ok(None);
        };
        let folder = self.scratch.path();
        self.write_track(
            &(first.start_s..last.start_s + length_s - last.from_s),
            &folder.join("track"),
        )?;
        let mut encode = ffmpeg::command(&format!(
            "{RAW_FORMAT} -i track -af {LEVEL_FOR_THE_WEB} -ar 24000 -b:a 32k -y beat.mp3"
        ));
        let encoded = process::complete(encode.current_dir(folder), progress, || Ok(()));
        progress.check()?;
        let mp3 = encoded.and_then(|()| std::fs::read(folder.join("beat.mp3")));
        mp3.map(Some).map_err(|cause| {
            Problem::new(say!("voice-ffmpeg-cannot-encode", beat = beat + 1, cause))
        })
    }

    /// Speaks the beats that start within `wanted_s`, which their speech may itself change.
    fn new(
        story: &Story,
        language: Language,
        voice: &Voice,
        wanted_s: impl Fn(&Timeline) -> Range<f64>,
        progress: &Progress,
    ) -> Result<Self> {
        let scratch = TempDir::with_prefix("yarnscope-")
            .map_err(|cause| cannot_write(&env::temp_dir(), cause))?;
        let silent = story.timeline(language);
        let mut speaker = Speaker::new(voice, silent, language, scratch.path(), progress)?;
        let mut speeches: Vec<Option<Speech>> = silent.beats.iter().map(|_| None).collect();
        loop {
            let deliveries: Vec<_> =
                speeches.iter().map(|speech| speech.as_ref()?.delivery()).collect();
            let story = story.voiced(language, &deliveries);
            let timeline = story.timeline(language);
            let span_s = wanted_s(timeline);
            let is_due = |beat: &usize| {
                speeches[*beat].is_none() && span_s.contains(&timeline.beats[*beat].start_s)
            };
            let due: Vec<usize> = (0..speeches.len()).filter(is_due).collect();
            if due.is_empty() {
                let speeches = speeches.into_iter().map(Option::unwrap_or_default).collect();
                let is_synthesised = !matches!(voice, Voice::Takes(_));
                return Ok(Self { story, language, is_synthesised, speeches, scratch });
            }
            for (beat, speech) in due.iter().zip(speaker.speak(&due)?) {
                speeches[*beat] = Some(speech);
            }
        }
    }

    /// Writes what is heard during `span_s`, in [`RAW_FORMAT`].
    pub(super) fn write_track(&self, span_s: &Range<f64>, path: &Path) -> Result<()> {
        let [first, end] = [span_s.start, span_s.end].map(sound::byte_at);
        let write = || -> io::Result<()> {
            let mut track = File::create(path)?;
            track.set_len(end - first)?;
            for (beat, speech) in
                self.story.timeline(self.language).beats.iter().zip(&self.speeches)
            {
                let ends_s =
                    beat.speech.iter().skip(1).map(|next| next.from_s).chain([f64::INFINITY]);
                for (stretch, to_s) in beat.speech.iter().zip(ends_s) {
                    let byte_at = |said_s: f64| {
                        sound::byte_at((stretch.start_s + said_s - stretch.from_s).min(span_s.end))
                    };
                    for (sound_s, sound) in speech.sounds.iter().filter(|sound| sound.0 < to_s) {
                        let start = byte_at(*sound_s);
                        let heard = start.max(first).max(byte_at(stretch.from_s))
                            ..(start + sound.byte_count()).min(byte_at(to_s));
                        if !heard.is_empty() {
                            track.seek(SeekFrom::Start(heard.start - first))?;
                            track
                                .write_all(&sound.bytes(heard.start - start..heard.end - start)?)?;
                        }
                    }
                }
            }
            Ok(())
        };
        write().map_err(|cause| Problem::new(say!("voice-cannot-put-voices", cause)))
    }
}

/// `family` is the code of the language that the voice `name` speaks.
fn warn_unless_in(language: Language, name: &str, family: &str, progress: &Progress) {
    if family != language.code() {
        let message = say!("voice-speaks-but-story", name, family, code = language.code());
        progress.warn(Problem::new(message).help(said!("voice-lang-chooses-storys")));
    }
}

/// Says which beat a problem is with.
fn in_beat(timeline: &Timeline, beat: usize, problem: Problem) -> Problem {
    const MOST_CHARACTERS: usize = 40;
    let mut words = timeline.beats[beat].script.replace('\n', " ");
    if let Some((end, _)) = words.char_indices().nth(MOST_CHARACTERS) {
        words.replace_range(end.., "…");
    }
    Problem {
        message: say!("voice-beat", beat = beat + 1, words, cause = problem.message),
        ..problem
    }
}
