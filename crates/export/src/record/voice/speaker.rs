//! From a beat's words to its speech, and when each word is said.

use std::{ops::Range, path::Path};

use unicode_width::UnicodeWidthStr;
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::{
    speech,
    story::{SaidWord, Timeline, word_starts},
};
use yarnscope_words::Language;

use super::{Speech, Voice, in_beat, synthesiser::Synthesiser, takes::Takes};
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
    Synthesiser(Synthesiser),
    Takes(Takes),
}

struct Sentence {
    /// Where it starts in the beat's script.
    byte: usize,
    written: String,
    spoken: String,
    opens_paragraph: bool,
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
            Voice::Piper(choice) => {
                Source::Synthesiser(Synthesiser::piper(choice.as_deref(), language, progress)?)
            }
            Voice::Command(words) => Source::Synthesiser(Synthesiser::command(words)?),
            Voice::Takes(folder) => Source::Takes(Takes::list(folder, timeline.beats.len())?),
        };
        Ok(Self { source, timeline, language, scratch, progress })
    }

    pub fn speak(&self, beats: &[usize]) -> Result<Vec<Speech>> {
        match &self.source {
            Source::Synthesiser(synthesiser) => self.synthesise(synthesiser, beats),
            Source::Takes(takes) => {
                self.progress.start(Phase::Speaking, beats.len() as u64);
                let taken = |beat: &usize| {
                    self.take(takes, *beat).map_err(|problem| self.blame(*beat, problem))
                };
                beats.iter().map(taken).collect()
            }
        }
    }

    /// An interruption is no beat's fault.
    fn blame(&self, beat: usize, problem: Problem) -> Problem {
        self.progress.check().err().unwrap_or_else(|| in_beat(self.timeline, beat, problem))
    }

    fn sentences_of(&self, beat: usize) -> Vec<Sentence> {
        let mut sentences = Vec::new();
        for (mut byte, paragraph) in self.timeline.beats[beat].paragraphs() {
            let first = byte;
            for (index, written) in speech::sentences(paragraph).into_iter().enumerate() {
                let spoken = speech::spoken(written, self.language);
                byte += paragraph[byte - first..].find(written).unwrap_or(0);
                sentences.push(Sentence {
                    byte,
                    written: written.into(),
                    spoken,
                    opens_paragraph: index == 0,
                });
                byte += written.len();
            }
        }
        sentences.retain(|sentence| !sentence.spoken.is_empty());
        sentences
    }

    fn synthesise(&self, synthesiser: &Synthesiser, beats: &[usize]) -> Result<Vec<Speech>> {
        let scripts: Vec<_> = beats.iter().map(|beat| self.sentences_of(*beat)).collect();
        let all: Vec<&str> =
            scripts.iter().flatten().map(|sentence| sentence.spoken.as_str()).collect();
        let sounds =
            synthesiser.say(&all, self.scratch, self.progress).map_err(|(text, problem)| {
                let says_it =
                    |script: &Vec<Sentence>| script.iter().any(|sentence| sentence.spoken == text);
                self.blame(beats[scripts.iter().position(says_it).unwrap_or(0)], problem)
            })?;
        let mut sounds = sounds.into_iter();
        let speech_of = |script: Vec<Sentence>| {
            let mut speech = Speech::default();
            for (sentence, sound) in script.iter().zip(&mut sounds) {
                let gap_s = if sentence.opens_paragraph { PARAGRAPH_GAP_S } else { SENTENCE_GAP_S };
                let start_s = speech.length_s().map_or(0.0, |end_s| end_s + gap_s);
                speech.words.extend(sentence.words(start_s..start_s + sound.length_s(), gap_s));
                speech.sounds.push((start_s, sound));
            }
            speech
        };
        Ok(scripts.into_iter().map(speech_of).collect())
    }

    /// A take's sentences share its length by how much there is to say in each.
    fn take(&self, takes: &Takes, beat: usize) -> Result<Speech> {
        let (sentences, mut speech) = (self.sentences_of(beat), Speech::default());
        self.progress.bar.inc(1);
        if sentences.is_empty() && !takes.has(beat) {
            return Ok(speech);
        }
        let sound = takes.sound_of(beat, self.scratch, self.progress)?;
        let columns: usize = sentences.iter().map(|sentence| sentence.spoken.width()).sum();
        let mut start_s = 0.0;
        for sentence in &sentences {
            let end_s =
                start_s + sound.length_s() * sentence.spoken.width() as f64 / columns as f64;
            speech.words.extend(sentence.words(start_s..end_s, 0.0));
            start_s = end_s;
        }
        speech.sounds.push((0.0, sound));
        Ok(speech)
    }
}

impl Sentence {
    /// Its words share `span_s` by their lengths.
    fn words(&self, span_s: Range<f64>, pause_s: f64) -> impl Iterator<Item = SaidWord> {
        word_starts(&self.written).map(move |at| {
            let fraction = self.written[..at].width() as f64 / self.written.width() as f64;
            let start_s = span_s.start + fraction * (span_s.end - span_s.start);
            SaidWord { byte: self.byte + at, start_s, pause_s: if at == 0 { pause_s } else { 0.0 } }
        })
    }
}
