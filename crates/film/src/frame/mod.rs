//! Layout and motion: a story and a playing time in, shapes and text out.
//!
//! `shot` lays a cue out as a still picture, from the pieces in `part` and the tables in `panel`.
//! `stage` turns two such pictures into entities and moves them, so any playing time can be drawn
//! on its own.

mod area;
mod aspect;
mod banner;
mod bet;
mod caption;
mod card;
mod flaws;
mod focus;
mod fonts;
mod geometry;
mod icons;
mod image;
#[cfg(feature = "authoring")]
mod image_pixels;

mod panel;
mod part;
mod paths;
mod picture;
mod rich;
mod shape;
mod shot;
mod stage;
#[cfg(test)]
mod tests;
mod theme;
mod things;
mod view;

use crate::story::Beat;
pub use area::*;
pub use aspect::*;
pub use banner::departures;
pub use fonts::*;
pub use image::Image;
pub use paths::*;
pub use shape::*;
pub use theme::*;
use yarnscope_core::trace::Subject;
use yarnscope_words::Language;

use self::shot::Setup;
use crate::story::{Focus, Light, Shot, Story, Timeline};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub language: Language,
    pub theme: Theme,
    pub aspect: Aspect,
    pub has_captions: bool,
}

/// All that is on stage at one playing time, in stage pixels with y downwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub aspect: Aspect,
    pub background: Colour,
    /// From back to front.
    pub shapes: Vec<Shape>,
    /// From back to front.
    pub targets: Vec<(Rect, Subject)>,
    /// Of the bet that stands.
    pub choices: Vec<Rect>,
}

impl Frame {
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.shapes
            .iter()
            .filter_map(|shape| if let Shape::Label(label) = shape { Some(label) } else { None })
    }

    /// Those that no font has.
    pub fn missing_characters(&self) -> impl Iterator<Item = char> {
        self.labels().flat_map(|label| label.run.missing.iter().copied())
    }

    pub fn target_at(&self, point: Point) -> Option<(Rect, Subject)> {
        self.targets.iter().rev().find(|(rect, _)| rect.contains(point)).copied()
    }
}

/// The stage at `at_s`, which is clamped to the story.
pub fn frame(story: &Story, at_s: f64, look: Look) -> Frame {
    frame_with_focus(story, at_s, look, Focus::default())
}

/// As [`frame`], but showing the queue, user or app that `selection` names, if it names any.
pub fn frame_with_focus(story: &Story, at_s: f64, look: Look, selection: Focus) -> Frame {
    let timeline = story.timeline(look.language);
    let has_captions = look.has_captions && is_told(story, at_s, look.language, selection);
    let mut frame = stage::frame(timeline, at_s, Look { has_captions, ..look }, selection);
    let beat = &timeline.beats[timeline.beat_index_at(at_s)];
    if let Some(bet) = beat.bet_at(at_s) {
        let mut picture = picture::Picture::default();
        bet::draw(
            &mut picture.pen(),
            bet,
            look,
            ((at_s - beat.rest_s) / Beat::REVEAL_S + 1.0).min(1.0) as f32,
        );
        frame.shapes.extend(picture.items().map(|item| item.shape.clone()));
        frame.choices = bet::places(bet, look.aspect);
    }
    frame
}

/// As [`frame_with_focus`], for a page that sets the caption and a bet's choices itself.
pub fn picture_alone(story: &Story, at_s: f64, look: Look, selection: Focus) -> Frame {
    stage::frame(
        story.timeline(look.language),
        at_s,
        Look { has_captions: false, ..look },
        selection,
    )
}

/// False while the selection has turned the picture to another app than the caption's.
pub fn is_told(story: &Story, at_s: f64, language: Language, selection: Focus) -> bool {
    selection.app.is_none_or(|app| subject(story, at_s, language) == Some(Subject::App(app)))
}

/// What the stage is about at `at_s`: an app once it has been submitted, and until then its queue.
pub fn subject(story: &Story, at_s: f64, language: Language) -> Option<Subject> {
    let timeline = story.timeline(language);
    let cues = &timeline.cues[..=timeline.cue_index_at(at_s)];
    let Shot { trace, moment, direction, .. } = &cues.last()?.shot;
    let (queue, app) =
        focus::leaf_and_app(trace, *moment, direction.focus, shot::followed_app(cues))?;
    let submitted = app.filter(|app| trace.app_at(*app, *moment).is_some());
    Some(submitted.map_or(Subject::Queue(queue), Subject::App))
}

/// Overlap, clipping, missing glyphs and small text in the picture at rest in the cue at `at_s`.
pub fn flaws(story: &Story, at_s: f64, look: Look) -> Vec<String> {
    let timeline = story.timeline(look.language);
    let cues = &timeline.cues[..=timeline.cue_index_at(at_s)];
    let beat = &timeline.beats[timeline.beat_index_at(at_s)];
    let mut picture = Setup::of(cues, look, Focus::default()).picture(1.0);
    caption::draw(
        &mut picture.pen(),
        beat,
        timeline.shot_at(beat.rest_s).direction.is_question,
        look,
        |_| 1.0,
    );
    let unseen =
        beat.lights.iter().filter(|light| light.is_asked && !is_seen(timeline, light, look));
    picture.overflows.extend(unseen.map(|light| say!("flaws-tie-off-stage", word = light.word)));
    let mut choices = picture::Picture::default();
    beat.bet.iter().for_each(|it| bet::draw(&mut choices.pen(), it, look, 1.0));
    picture.overflows.extend(choices.overflows);
    flaws::of(picture, look.aspect)
}

/// Whether the thing is on stage as its word is said.
pub fn is_seen(timeline: &Timeline, light: &Light, look: Look) -> bool {
    let index = stage::shown_cue(timeline, light.span_s.start + 0.3);
    let setup = Setup::of(&timeline.cues[..=index], look, Focus::default());
    !setup.picture(1.0).places_of(light.target, &setup.shot).is_empty()
}
