//! The glow on a thing as its word is said.

use super::Playhead;
use crate::frame::{
    Colour, Rect, Shape, Tile,
    geometry::{eased, within},
    picture::Picture,
};

/// More than this many would be a second picture, so they only flash.
const MOST_RINGED: usize = 40;

/// What the author has tied is ringed. A name or a value only brightens.
pub fn glows(playhead: &Playhead, picture: &Picture) -> Vec<Shape> {
    let (palette, mut shapes) = (playhead.later.look.theme.palette(), Vec::new());
    for &(target, is_asked, fraction) in &playhead.lights {
        let rise = eased(within((0.0, 0.14), fraction));
        let strength = rise * (1.0 - eased(within((0.5, 1.0), fraction)));
        let places = picture.places_of(target, &playhead.later.shot);
        let is_ringed = places.len() <= MOST_RINGED;
        let glow = |place: Rect| {
            let reach_px = if places.len() > 1 { 2.0 } else { 5.0 + 6.0 * fraction };
            let edge = palette.text.faded(strength * if is_asked { 0.95 } else { 0.45 });
            Shape::Tile(Tile {
                rect: place.grown(if is_ringed { reach_px } else { 0.0 }),
                radius: 8.0 + reach_px,
                fill: palette.text.faded(strength * if is_ringed { 0.13 } else { 0.4 }),
                outline: if is_ringed { edge } else { Colour::CLEAR },
                outline_width: if is_asked { 4.0 } else { 2.5 },
                ..Tile::default()
            })
        };
        shapes.extend(places.iter().copied().map(glow));
    }
    shapes
}
