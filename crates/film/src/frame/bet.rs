//! A bet's choices, which take the title's place while the question stands.

use super::{
    Aspect, Look, Rect, banner,
    picture::{Layer, Pen},
};
use crate::story::Bet;

const GAP: f32 = 20.0;

/// Where each choice stands. A page sets them itself.
pub fn places(bet: &Bet, aspect: Aspect) -> Vec<Rect> {
    let band = match aspect {
        Aspect::Landscape => Rect::new(72.0, 36.0, 1500.0, 80.0),
        Aspect::Portrait => Rect::new(48.0, 96.0, 984.0, 112.0),
        Aspect::InPage { .. } => return Vec::new(),
    };
    let pitch = (band.width + GAP) / bet.choices.len() as f32;
    let place =
        |index: usize| Rect { x: band.x + pitch * index as f32, width: pitch - GAP, ..band };
    (0..bet.choices.len()).map(place).collect()
}

pub fn draw(pen: &mut Pen, bet: &Bet, look: Look, opacity: f32) {
    let (palette, places) = (look.theme.palette(), places(bet, look.aspect));
    let Some(band) = places.iter().copied().reduce(Rect::union) else { return };
    let mut pen = pen.group("bet").on(Layer::Callout);
    pen.fill(band.grown(6.0), 0.0, palette.background.faded(opacity));
    for ((place, choice), key) in places.into_iter().zip(&bet.choices).zip(1..) {
        pen.fill(place, 16.0, palette.wash.faded(opacity));
        pen.outline(place, 16.0, 3.0, palette.rule.faded(opacity));
        let mut text = super::rich::Rich::new(40.0);
        text.parts.extend(banner::rich(&choice.words, 40.0, true, palette).parts);
        text.parts.iter_mut().for_each(|part| part.1 = part.1.faded(opacity));
        pen.text_at(place.centre().moved(10.0, 0.0), &text.fitted(place.width - 56.0));
        pen.text(
            place.x + 12.0,
            place.y + 30.0,
            &super::rich::Rich::new(24.0).plain(key.to_string(), palette.muted.faded(opacity)),
        );
    }
}
