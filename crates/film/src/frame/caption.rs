//! The caption, which comes piece by piece.

use super::{
    Look, Rect, banner,
    icons::{Sign, badge},
    picture::{Layer, Pen},
    rich::Rich,
};
use crate::story::{Beat, Phrase};

/// A long caption takes the second, for a line more.
const SIZES: [f32; 2] = [40.0, 34.0];
const LEADING: f32 = 1.25;
const BADGE_RADIUS: f32 = 26.0;

/// What is yet to come keeps its room, so that no word moves.
fn set(beat: &Beat, size: f32, look: Look, opacity_at: impl Fn(f64) -> f32) -> Rich {
    let (mut text, mut start) = (Rich::new(size), 0);
    for phrase in &beat.words {
        let end = start + phrase.text.len();
        for (index, (from, at_s)) in beat.reveals.iter().enumerate() {
            let to = beat.reveals.get(index + 1).map_or(end, |next| next.0);
            let [from, to] = [*from, to].map(|byte| byte.clamp(start, end) - start);
            let piece = [Phrase { text: phrase.text[from..to].into(), tone: phrase.tone }];
            let parts = banner::rich(&piece, size, false, look.theme.palette()).parts.into_iter();
            text.parts.extend(parts.map(|(run, colour)| (run, colour.faded(opacity_at(*at_s)))));
        }
        start = end;
    }
    text
}

/// `opacity_at` gives that of a piece which comes at a playing time.
pub fn draw(
    pen: &mut Pen,
    beat: &Beat,
    is_question: bool,
    look: Look,
    opacity_at: impl Fn(f64) -> f32,
) {
    let Some(first) = beat.reveals.first().filter(|_| look.has_captions) else { return };
    let (palette, body) = (look.theme.palette(), look.aspect.body());
    let band = Rect::between(
        body.x,
        body.bottom() + 12.0,
        body.right(),
        look.aspect.stage().bottom() - 12.0,
    );
    let indent = if is_question { 2.0 * BADGE_RADIUS + 22.0 } else { 0.0 };
    let wrapped = |size| {
        set(beat, size, look, &opacity_at)
            .wrapped(band.width - indent, (band.height / (LEADING * size)) as usize)
    };
    let mut lines = wrapped(SIZES[0]);
    if lines.iter().any(|line| line.cut_from.is_some()) {
        lines = wrapped(SIZES[1]);
    }
    let (mut pen, centre) =
        (pen.group("caption").on(Layer::Banner), band.centre().moved(indent / 2.0, 0.0));
    for (line, row) in lines.iter().zip(0..) {
        let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * LEADING * line.size;
        pen.text_at(centre.moved(0.0, down), line);
    }
    if is_question {
        let half_width = lines.iter().map(Rich::width).fold(0.0, f32::max) / 2.0;
        let (centre, shown) =
            (centre.moved(BADGE_RADIUS - indent - half_width, 0.0), opacity_at(first.1));
        badge(
            &mut pen,
            Sign::Question,
            centre,
            BADGE_RADIUS,
            palette.text.faded(shown),
            palette.background.faded(shown),
        );
    }
}
