//! From a beat's words to its speech, and when each word is said.

use std::path::Path;

use yarnscope_core::error::Result;
use yarnscope_film::{
    speech::{self, SpokenWord},
    story::{SaidWord, Timeline},
};
use yarnscope_words::Language;

use super::{
    Speech, Voice, in_beat, kokoro, piper, placing, sound::Sound, synthesiser::Synthesiser,
    takes::Takes,
};
use crate::record::{Phase, Progress};

const SENTENCE_GAP_S: f64 = 0.25;
const PARAGRAPH_GAP_S: f64 = 0.45;

pub struct Speaker<'a> {
    source: Source,
    timeline: &'a Timeline,
    language: Language,
    scratch: &'a Path,
    progress: &'a Progress,
}

enum Source {
    Synthesiser(Box<Synthesiser>),
    Takes(Takes),
}

struct Sentence {
    /// Their bytes count from the start of the beat's script.
    words: Vec<SpokenWord>,
    /// The silence before it, unless it is the first.
    gap_s: f64,
}

impl<'a> Speaker<'a> {
    pub fn new(
        voice: &Voice,
        timeline: &'a Timeline,
        language: Language,
        scratch: &'a Path,
        progress: &'a Progress,
    ) -> Result<Self> {
        let source = match voice {
            Voice::Named(choice) => {
                let default = Path::new(phrase!(language, "language-voice"));
                let choice = choice.as_deref().unwrap_or(default);
                Source::Synthesiser(Box::new(match kokoro::name_in(choice) {
                    Some(name) => Synthesiser::engine(kokoro::engine(name, language, progress)?)?,
                    None => piper::synthesiser(choice, language, progress)?,
                }))
            }
            Voice::Command(words) => Source::Synthesiser(Synthesiser::command(words)?.into()),
            Voice::Takes(folder) => Source::Takes(Takes::list(folder, timeline.beats.len())?),
        };
        Ok(Self { source, timeline, language, scratch, progress })
    }

    pub fn speak(&mut self, beats: &[usize]) -> Result<Vec<Speech>> {
        self.progress.start(Phase::Speaking, beats.len() as u64);
        let speak = |beat: &usize| {
            let speech = self.speech_of(*beat);
            self.progress.bar.inc(1);
            // An interruption is no beat's fault.
            self.progress.check()?;
            speech.map_err(|problem| in_beat(self.timeline, *beat, problem))
        };
        beats.iter().map(speak).collect()
    }

    fn sentences_of(&self, beat: usize) -> Vec<Sentence> {
        let mut sentences = Vec::new();
        for (first, paragraph) in self.timeline.beats[beat].paragraphs() {
            let (mut at, mut gap_s) = (0, PARAGRAPH_GAP_S);
            for written in speech::sentences(paragraph) {
                at += paragraph[at..].find(written).unwrap_or(0);
                let mut words = speech::spoken_words(written, self.language);
                words.iter_mut().for_each(|word| word.byte += first + at);
                sentences.extend((!words.is_empty()).then_some(Sentence { words, gap_s }));
                (at, gap_s) = (at + written.len(), SENTENCE_GAP_S);
            }
        }
        sentences
    }

    fn speech_of(&mut self, beat: usize) -> Result<Speech> {
        let (sentences, mut speech) = (self.sentences_of(beat), Speech::default());
        match &mut self.source {
            Source::Synthesiser(synthesiser) => {
                for sentence in sentences {
                    let (sound, known_s) =
                        synthesiser.say(&sentence.words, self.scratch, self.progress)?;
                    speech.append(&sentence, sound, known_s)?;
                }
            }
            Source::Takes(takes) if sentences.is_empty() && !takes.has(beat) => {}
            Source::Takes(takes) => {
                let words = sentences.into_iter().flat_map(|sentence| sentence.words).collect();
                let sound = takes.sound_of(beat, self.scratch, self.progress)?;
                speech.append(&Sentence { words, gap_s: 0.0 }, sound, None)?;
            }
        }
        Ok(speech)
    }
}

impl Speech {
    fn append(
        &mut self,
        sentence: &Sentence,
        sound: Sound,
        known_s: Option<Vec<f64>>,
    ) -> Result<()> {
        let from_s = self.length_s().map_or(0.0, |end_s| end_s + sentence.gap_s);
        let mut words = placing::said_words(&sentence.words, known_s, &sound.heard_s()?);
        if let Some(first) = words.first_mut() {
            first.pause_s = first.start_s + sentence.gap_s;
        }
        let in_speech = |word: SaidWord| SaidWord { start_s: from_s + word.start_s, ..word };
        self.words.extend(words.into_iter().map(in_speech));
        self.sounds.push((from_s, sound));
        Ok(())
    }
}
