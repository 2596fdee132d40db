//! A voice: each beat's words as sound, and the story timed by it.

mod hub;
mod piper;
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
use yarnscope_film::story::{Story, Subtitle, Timeline};
use yarnscope_host::files::cache_folder;
use yarnscope_words::Language;

use self::{sound::Sound, speaker::Speaker};
use super::{Progress, Request, codecs::Encoders, draft::cannot_write, ffmpeg, process};

/// A subtitle outlasts its words by this much, unless the next one comes sooner.
const LINGER_S: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Voice {
    /// By its name on the model hub, or its `.onnx` file. `None` is the language's default.
    Piper(Option<PathBuf>),
    /// A program and its arguments. It reads a sentence and writes its sound.
    Command(Vec<String>),
    /// A folder with a recording of each beat.
    Takes(PathBuf),
}

/// One beat's speech. Its times count from its own start.
#[derive(Default)]
struct Speech {
    sounds: Vec<(f64, Sound)>,
    subtitles: Vec<Subtitle>,
}

impl Speech {
    fn length_s(&self) -> Option<f64> {
        self.sounds.last().map(|(start_s, sound)| start_s + sound.length_s())
    }
}

/// A story with its speech.
pub struct Narration {
    /// Timed and subtitled by the voice.
    pub story: Story,
    /// For each beat, with the playing time at which it starts.
    speeches: Vec<(f64, Speech)>,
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

    /// For each beat, as [`Timeline::voiced`] takes them.
    pub fn speech_s(&self) -> Vec<Option<f64>> {
        self.speeches.iter().map(|(_, speech)| speech.length_s()).collect()
    }

    /// One beat's speech, small enough for a web page.
    pub fn mp3_of(&self, beat: usize, progress: &Progress) -> Result<Option<Vec<u8>>> {
        let (start_s, speech) = &self.speeches[beat];
        let Some(length_s) = speech.length_s() else { return Ok(None) };
        let folder = self.scratch.path();
        self.write_track(&(*start_s..start_s + length_s), &folder.join("track"))?;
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
        let speaker = Speaker::new(voice, silent, language, scratch.path(), progress)?;
        let mut speeches: Vec<Option<Speech>> = silent.beats.iter().map(|_| None).collect();
        loop {
            let speech_s: Vec<_> =
                speeches.iter().map(|speech| speech.as_ref()?.length_s()).collect();
            let (mut timeline, starts_s) = silent.voiced(&speech_s);
            let span_s = wanted_s(&timeline);
            let is_due = |beat: &usize| {
                speeches[*beat].is_none() && span_s.contains(&timeline.beats[*beat].start_s)
            };
            let due: Vec<usize> = (0..speeches.len()).filter(is_due).collect();
            if due.is_empty() {
                let speeches = speeches.into_iter().map(Option::unwrap_or_default);
                let speeches: Vec<_> = starts_s.into_iter().zip(speeches).collect();
                subtitle(&mut timeline, &speeches);
                return Ok(Self {
                    story: story.with_timeline(language, timeline),
                    speeches,
                    scratch,
                });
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
            for (speech_s, speech) in &self.speeches {
                for (sound_s, sound) in &speech.sounds {
                    let start = sound::byte_at(speech_s + sound_s);
                    let heard = start.max(first)..(start + sound.byte_count()).min(end);
                    if !heard.is_empty() {
                        track.seek(SeekFrom::Start(heard.start - first))?;
                        track.write_all(&sound.bytes(heard.start - start..heard.end - start)?)?;
                    }
                }
            }
            Ok(())
        };
        write().map_err(|cause| Problem::new(say!("voice-cannot-put-voices", cause)))
    }
}

/// Where a beat is spoken, its subtitles are the words that are heard.
fn subtitle(timeline: &mut Timeline, speeches: &[(f64, Speech)]) {
    let mut subtitles = std::mem::take(&mut timeline.subtitles);
    subtitles.retain(|subtitle| {
        speeches[timeline.beat_index_at(subtitle.span_s.start)].1.subtitles.is_empty()
    });
    for (beat, (start_s, speech)) in timeline.beats.iter().zip(speeches) {
        for (index, Subtitle { text, span_s }) in speech.subtitles.iter().enumerate() {
            let next_s = speech
                .subtitles
                .get(index + 1)
                .map_or(beat.end_s, |next| start_s + next.span_s.start);
            let span_s = start_s + span_s.start..next_s.min(start_s + span_s.end + LINGER_S);
            subtitles.push(Subtitle { text: text.clone(), span_s });
        }
    }
    subtitles.sort_by(|one, other| one.span_s.start.total_cmp(&other.span_s.start));
    timeline.subtitles = subtitles;
}

/// Says which beat a problem is with.
fn in_beat(timeline: &Timeline, beat: usize, problem: Problem) -> Problem {
    const MOST_CHARACTERS: usize = 40;
    let mut words = timeline.script_of(beat).join(" ");
    if let Some((end, _)) = words.char_indices().nth(MOST_CHARACTERS) {
        words.replace_range(end.., "…");
    }
    Problem {
        message: say!("voice-beat", beat = beat + 1, words, cause = problem.message),
        ..problem
    }
}
