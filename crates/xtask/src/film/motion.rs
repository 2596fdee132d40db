//! How much of a film stands still, and when its stage goes dark.

use std::io::{self, Write};

use yarnscope_film::{
    frame::{self, Colour, Frame, Look, Rect, Shape},
    story::Story,
};

use super::place;

const STILL_FPS: f64 = 10.0;
const DARK_FPS: f64 = 30.0;
/// The stage is dark with less than this part of the ink of the emptier of a cue's two pictures.
const DARK_SHARE: f32 = 0.2;
/// The part of its box that a line of text covers.
const TEXT_SHARE: f32 = 0.25;

pub fn write(out: &mut dyn Write, story: &Story, look: Look) -> io::Result<()> {
    let timeline = story.timeline(look.language);
    let dark_s = dark_times_s(story, look);
    let opens_chapter = |at_s: &&f64| {
        let start_s = timeline.cues[timeline.cue_index_at(**at_s)].start_s;
        timeline.chapters.iter().any(|chapter| chapter.span_s.start == start_s)
    };
    let (between, within): (Vec<&f64>, Vec<_>) = dark_s.iter().partition(opens_chapter);
    let (between, count) = (between.len(), within.len());
    writeln!(out, "  The stage goes dark: {between} times between chapters, {count} within them")?;
    within.into_iter().try_for_each(|at_s| writeln!(out, "    {}", place(timeline, *at_s)))?;

    let count = (timeline.duration_s * STILL_FPS).ceil() as u32;
    let (mut last, mut still, mut run, mut longest) = (Vec::new(), 0, 0, (0, 0));
    for number in 0..count {
        let shapes = frame::frame(story, f64::from(number) / STILL_FPS, look).shapes;
        run = if number > 0 && shapes == last { run + 1 } else { 0 };
        still += u32::from(run > 0);
        longest = longest.max((run + 1, number - run));
        last = shapes;
    }
    let percent = 100.0 * f64::from(still) / f64::from(count);
    let [longest_s, from_s] = [longest.0, longest.1].map(|frames| f64::from(frames) / STILL_FPS);
    let from = place(timeline, from_s);
    writeln!(
        out,
        "  Frames that stand still: {percent:.1}%, at longest {longest_s:.1} s, from {from}"
    )
}

/// The darkest moment of each cue that has one.
fn dark_times_s(story: &Story, look: Look) -> Vec<f64> {
    let ink_at = |at_s: f64| ink(&frame::frame(story, at_s, Look { has_captions: false, ..look }));
    let cues = story.timeline(look.language).cues.array_windows();
    let darkest = cues.filter_map(|[before, cue]| {
        let least = DARK_SHARE * ink_at(before.rest_s()).min(ink_at(cue.rest_s()));
        let frames = 1..(cue.move_s * DARK_FPS).ceil() as u32;
        let times_s = frames.map(|frame| cue.start_s + cue.wait_s + f64::from(frame) / DARK_FPS);
        let dark = times_s.map(|at_s| (at_s, ink_at(at_s))).filter(|(_, ink)| *ink < least);
        dark.min_by(|one, other| one.1.total_cmp(&other.1))
    });
    darkest.map(|(at_s, _)| at_s).collect()
}

/// The area of the shapes below the title, each by how far it stands out from the background.
fn ink(frame: &Frame) -> f32 {
    let strength = |colour: Colour| {
        let contrast =
            (0..3).map(|channel| colour.0[channel].abs_diff(frame.background.0[channel]));
        f32::from(contrast.max().unwrap_or(0)) * f32::from(colour.0[3]) / (255.0 * 255.0)
    };
    let area = |rect: Rect| rect.width * rect.height;
    let of_shape = |shape: &Shape| {
        let bounds = shape.bounds();
        let whole = match shape {
            Shape::Tile(tile) => {
                let ring = area(bounds) - area(bounds.grown(-tile.outline_width));
                area(bounds) * strength(tile.fill) + ring * strength(tile.outline)
            }
            Shape::Line(line) => {
                (line.to.x - line.from.x).hypot(line.to.y - line.from.y)
                    * line.width
                    * strength(line.colour)
            }
            Shape::Patch(patch) => area(bounds) * strength(patch.colour),
            Shape::Label(label) => TEXT_SHARE * area(label.text_box()) * strength(label.colour),
            Shape::Image(image) => area(bounds) * image.opacity / 2.0,
        };
        whole * area(bounds.within(frame.aspect.body())) / area(bounds).max(1.0)
    };
    frame.shapes.iter().map(of_shape).sum()
}
