//! A frame as the list of orders that `web/player/canvas.js` carries out.

use std::collections::HashMap;

use serde::Serialize;
use yarnscope_film::frame::{Colour, Drawn, Frame, GlyphRun, Rect, StrokeStyle, tenths};

/// Clocks and counters make new text without end.
const MOST_OUTLINES: usize = 2048;

/// Knows which texts' outlines the page has been sent.
#[derive(Default)]
pub struct Canvas(HashMap<(String, bool, bool), usize>);

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Order<'a> {
    Fill {
        path: String,
        colour: String,
    },
    Stroke {
        path: String,
        colour: String,
        width: i32,
        dashes: Option<[i32; 2]>,
        clip: Option<String>,
    },
    Text {
        outline: usize,
        text: &'a str,
        place: [i32; 4],
        colour: String,
    },
    Image {
        index: u64,
        place: [i32; 4],
        clip: String,
        opacity: f32,
    },
}

#[derive(Serialize)]
struct Drawing<'a> {
    window: [i32; 4],
    /// Each takes the place of any earlier one with its number.
    outlines: Vec<(usize, String)>,
    orders: Vec<Order<'a>>,
}

fn css(colour: Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour.0))
}

impl Canvas {
    /// JSON.
    pub fn drawing(&mut self, frame: &Frame, window: Rect) -> String {
        if self.0.len() > MOST_OUTLINES {
            self.0.clear();
        }
        let mut outlines = Vec::new();
        let mut outline = |run: &GlyphRun| {
            let next = self.0.len();
            *self.0.entry((run.text.clone(), run.is_bold, run.is_mono)).or_insert_with(|| {
                outlines.push((
                    next,
                    run.glyphs
                        .iter()
                        .map(|it| it.face.outline(it.id, [it.x_em, it.y_em]))
                        .collect(),
                ));
                next
            })
        };
        let orders = frame.drawn().into_iter().map(|drawn| match drawn {
            Drawn::Fill { path, colour } => Order::Fill { path, colour: css(colour) },
            Drawn::Stroke { path, colour, width, style } => {
                let (dashes, clip) = match style {
                    StrokeStyle::Round => (None, None),
                    StrokeStyle::Dashed(dashes) => (Some(dashes), None),
                    StrokeStyle::Clipped(clip) => (None, Some(clip)),
                };
                Order::Stroke { path, colour: css(colour), width, dashes, clip }
            }
            Drawn::Text(label) => Order::Text {
                outline: outline(&label.run),
                text: &label.run.text,
                place: [
                    label.origin.x,
                    label.origin.y,
                    label.run.width_em * label.size,
                    label.size,
                ]
                .map(tenths),
                colour: css(label.colour),
            },
            Drawn::Image { image, clip } => Order::Image {
                index: image.artwork.id,
                place: image.rect.in_tenths(),
                clip,
                opacity: image.opacity,
            },
        });
        let orders = orders.collect();
        serde_json::to_string(&Drawing { window: window.in_tenths(), outlines, orders })
            .unwrap_or_default()
    }
}
