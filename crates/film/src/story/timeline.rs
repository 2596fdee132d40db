//! Playing time: cues, and the beats, chapters and subtitles that they make up.

use std::ops::Range;

use super::{Shot, Stretch, Target, Words};

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// Never empty, and without gaps. The first is on stage, whole, at 0 s.
    pub cues: Vec<Cue>,
    /// Never empty; they cover all cues.
    pub beats: Vec<Beat>,
    pub chapters: Vec<Chapter>,
    pub subtitles: Vec<Subtitle>,
    pub duration_s: f64,
    /// It is timed by a voice.
    pub is_spoken: bool,
}

/// The stage waits `wait_s` for a word, moves from the last cue's shot to this one's in `move_s`, and
/// stands until `end_s`.
#[derive(Clone, Debug)]
pub struct Cue {
    pub start_s: f64,
    pub wait_s: f64,
    pub move_s: f64,
    pub end_s: f64,
    /// One of a flood, whose heartbeats and flights overlap as a stream.
    pub is_hurried: bool,
    pub shot: Shot,
}

/// What one click plays.
#[derive(Clone, Debug, Default)]
pub struct Beat {
    pub start_s: f64,
    /// When its last motion has ended, and its caption is whole. A presenter holds here.
    pub rest_s: f64,
    pub end_s: f64,
    /// Its words in plain, or what stands for a card.
    pub caption: String,
    pub words: Words,
    /// The byte at which each piece of `words` starts, and when it comes.
    pub reveals: Vec<(usize, f64)>,
    pub lights: Vec<Light>,
    pub moves: Vec<TiedMove>,
    /// What a voice says, with each paragraph on a line.
    pub script: String,
    /// When a voice says it. Empty where none does.
    pub speech: Vec<Stretch>,
    pub notes: String,
    pub bet: Option<Bet>,
    pub is_challenge: bool,
    /// The index, in its run, of the step that ends it.
    pub step: Option<usize>,
}

impl Beat {
    /// A piece of a caption fades in for this long, and the whole fades out as the next beat starts.
    pub const REVEAL_S: f64 = 0.18;

    /// Its bet, once the question has been put.
    pub fn bet_at(&self, at_s: f64) -> Option<&Bet> {
        self.bet.as_ref().filter(|_| at_s >= self.rest_s - Self::REVEAL_S)
    }

    /// The paragraphs of its script that have anything to say, and the byte at which each starts.
    pub fn paragraphs(&self) -> impl Iterator<Item = (usize, &str)> {
        let starts = self
            .script
            .split('\n')
            .scan(0, |next, text| Some((std::mem::replace(next, *next + text.len() + 1), text)));
        starts.filter(|(_, text)| text.contains(char::is_alphanumeric))
    }
}

/// A question with choices, of which the simulation has made one right.
#[derive(Clone, Debug)]
pub struct Bet {
    pub choices: Vec<Offered>,
    pub right: usize,
}

#[derive(Clone, Debug)]
pub struct Offered {
    pub words: Words,
    /// For whoever picks it.
    pub reply: Words,
}

impl Bet {
    /// Whether the choice with this index was right, and why.
    pub fn verdict(&self, picked: usize, language: yarnscope_words::Language) -> String {
        let [reply, answer] = [&self.choices[picked].reply, &self.choices[self.right].words]
            .map(|words| super::words::plain(words));
        let told = if picked == self.right {
            tr!(language, "bet-right", reply)
        } else {
            tr!(language, "bet-wrong", answer, reply)
        };
        told.trim_end().into()
    }
}

/// A thing on stage that is lit as its word is said.
#[derive(Clone, Debug)]
pub struct Light {
    pub word: String,
    pub target: Target,
    /// The author tied it, where a name or a value ties itself.
    pub is_asked: bool,
    pub span_s: Range<f64>,
}

/// When a word is said, and when the move that is tied to it starts.
#[derive(Clone, Copy, Debug)]
pub struct TiedMove {
    pub word_s: f64,
    pub move_s: f64,
}

#[derive(Clone, Debug)]
pub struct Chapter {
    pub title: String,
    pub span_s: Range<f64>,
}

#[derive(Clone, Debug)]
pub struct Subtitle {
    pub text: String,
    pub span_s: Range<f64>,
}

impl Cue {
    /// When its motion has ended. This is always before `end_s`.
    pub fn rest_s(&self) -> f64 {
        self.start_s + self.wait_s + self.move_s
    }
}

impl Timeline {
    pub fn cue_index_at(&self, at_s: f64) -> usize {
        self.cues.partition_point(|cue| cue.start_s <= at_s).saturating_sub(1)
    }

    pub fn beat_index_at(&self, at_s: f64) -> usize {
        self.beats.partition_point(|beat| beat.start_s <= at_s).saturating_sub(1)
    }

    /// When the cue has come to rest, and its caption too if it is the last of a beat.
    pub fn settled_s(&self, cue: &Cue) -> f64 {
        let beat = &self.beats[self.beat_index_at(cue.start_s)];
        if cue.end_s == beat.end_s { beat.rest_s } else { cue.rest_s() }
    }

    /// Until when the stage stands as it is at `at_s`.
    pub fn still_until_s(&self, at_s: f64) -> f64 {
        let (cue, beat) =
            (&self.cues[self.cue_index_at(at_s)], &self.beats[self.beat_index_at(at_s)]);
        let fades_s = beat
            .reveals
            .iter()
            .map(|reveal| reveal.1)
            .chain([beat.start_s])
            .chain(beat.bet.as_ref().map(|_| beat.rest_s - Beat::REVEAL_S));
        let changes_s = fades_s.map(|from_s| from_s..from_s + Beat::REVEAL_S);
        let changes_s = changes_s.chain(beat.lights.iter().map(|light| light.span_s.clone()));
        let to_come = changes_s
            .chain(std::iter::once(cue.start_s + cue.wait_s..cue.rest_s()))
            .filter(|it| at_s < it.end);
        to_come.map(|change_s| change_s.start).fold(cue.end_s, f64::min).max(at_s)
    }

    pub fn shot_at(&self, at_s: f64) -> &Shot {
        &self.cues[self.cue_index_at(at_s)].shot
    }
}
