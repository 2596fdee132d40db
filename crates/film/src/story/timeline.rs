//! Playing time: cues, and the beats, chapters and subtitles that they make up.

use std::ops::Range;

use super::Shot;

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// Never empty, and without gaps. The first is on stage, whole, at 0 s.
    pub cues: Vec<Cue>,
    /// Never empty; they cover all cues.
    pub beats: Vec<Beat>,
    pub chapters: Vec<Chapter>,
    pub subtitles: Vec<Subtitle>,
    pub duration_s: f64,
}

/// The stage moves from the last cue's shot to this one's in `move_s`, then stands until `end_s`.
#[derive(Clone, Debug)]
pub struct Cue {
    pub start_s: f64,
    pub move_s: f64,
    pub end_s: f64,
    /// One of a flood, whose heartbeats and flights overlap as a stream.
    pub is_hurried: bool,
    pub shot: Shot,
}

/// What one click plays.
#[derive(Clone, Debug)]
pub struct Beat {
    pub start_s: f64,
    /// When its last motion has ended. A presenter holds here.
    pub rest_s: f64,
    pub end_s: f64,
    /// The part of its hold that the author asked for, which a voice keeps.
    pub silence_s: f64,
    pub caption: String,
    pub notes: String,
    /// What a voice says in place of the words on stage.
    pub spoken: Option<String>,
    /// The index, in its run, of the step that ends it.
    pub step: Option<usize>,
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
        self.start_s + self.move_s
    }
}

impl Timeline {
    pub fn cue_index_at(&self, at_s: f64) -> usize {
        self.cues.partition_point(|cue| cue.start_s <= at_s).saturating_sub(1)
    }

    pub fn beat_index_at(&self, at_s: f64) -> usize {
        self.beats.partition_point(|beat| beat.start_s <= at_s).saturating_sub(1)
    }

    pub fn shot_at(&self, at_s: f64) -> &Shot {
        &self.cues[self.cue_index_at(at_s)].shot
    }
}
