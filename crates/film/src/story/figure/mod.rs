//! An author's material as the stage takes it: read, checked, and with its values filled in.

#[cfg(feature = "authoring")]
mod highlighting;
mod listing;
mod settings;
mod syntax;

use std::{ops::Range, sync::Arc};
pub use syntax::{Colourings, with_colourings};

pub use listing::{Change, Listing, Piece, Row, Snippet};
pub use syntax::Syntax;
use yarnscope_core::{
    clock::{self, DAY_MS},
    error::{Problem, Result},
};

use super::{Card, Ink, Target, Words, words};
use crate::artwork::Artwork;

/// What a card shows besides its words.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Image(Illustration),
    Qr(QrCode),
    Code(Listing),
    Bars(Vec<Bar>),
    /// Rows of cells, under a row of headings.
    Table(Vec<Vec<Words>>),
    Corners(Vec<Gauge>),
}

/// A user's use against their limit, in small.
#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    pub label: Words,
    pub ink: Ink,
    pub held_mb: f64,
    pub limit_mb: f64,
    pub request_mb: Option<f64>,
    pub believed_mb: Option<f64>,
    pub earlier_limits_mb: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Illustration {
    pub artwork: Arc<Artwork>,
    pub fills_frame: bool,
    pub rings: Vec<Ring>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ring {
    /// Left, top, width and height, in fractions of the image.
    pub part: [f32; 4],
    pub words: Words,
}

#[derive(Clone, Debug, PartialEq)]
pub struct QrCode {
    pub link: String,
    /// From the top; true is dark.
    pub rows: Vec<Vec<bool>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub heading: Words,
    pub label: Words,
    pub value: Reading,
}

/// A value as a length.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub number: f64,
    /// As it follows the number, with its space.
    pub unit: String,
    /// The number as it is written, without the unit.
    pub figure: String,
    pub is_wait: bool,
    /// The time is still running, so the number is a lower bound.
    pub is_open: bool,
}

/// Words that point at something on stage.
#[derive(Clone, Debug, PartialEq)]
pub struct Callout {
    /// Without one, the words stand large where there is room.
    pub target: Option<Target>,
    pub words: Words,
}

/// The author's logo and colour, where they have given any.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brand {
    pub logo: Option<Arc<Artwork>>,
    pub light_logo: Option<Arc<Artwork>>,
    pub accent_rgb: Option<u32>,
}

/// Ties simulated time to the time of day, if the story does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// From midnight to the run's start.
    start_ms: Option<u64>,
}

impl Clock {
    /// The clock that shows `time`, such as "01:59" or "01:59:30", at `t_ms`.
    pub fn showing(time: &str, t_ms: u64) -> Result<Self> {
        let Some(of_day_ms) = clock::parse_time_of_day_ms(time) else {
            return Err(Problem::new(say!("figure-not-time-day", time = format!("{time:?}")))
                .help(said!("figure-write-02-00")));
        };
        Ok(Self { start_ms: Some((of_day_ms + DAY_MS - t_ms % DAY_MS) % DAY_MS) })
    }

    /// "02:01:15".
    pub fn time_of_day(self, t_ms: u64) -> Option<String> {
        Some(clock::time_of_day((self.start_ms? + t_ms) as i64))
    }

    /// The label of a mark on an axis, with seconds only where the marks need them.
    pub fn mark(self, t_ms: u64, step_ms: u64) -> Option<String> {
        let time = self.time_of_day(t_ms).filter(|_| step_ms < DAY_MS)?;
        Some(if step_ms < 60_000 { time } else { time[..5].into() })
    }

    /// The first time from `from_ms` on at which this clock, or else the run's, shows a whole step.
    pub fn first_round_ms(self, from_ms: u64, step_ms: u64) -> u64 {
        let start_ms = self.start_ms.filter(|_| step_ms < DAY_MS).unwrap_or(0);
        (start_ms + from_ms).next_multiple_of(step_ms) - start_ms
    }
}

impl QrCode {
    pub fn of(link: &str) -> Result<Self> {
        const MAX_BYTES: usize = 1000;
        if link.trim().is_empty() || link.len() > MAX_BYTES {
            return Err(Problem::new(say!("figure-qr-code-holds", max_bytes = MAX_BYTES)));
        }
        let code = qrcode::QrCode::new(link)
            .map_err(|cause| Problem::new(say!("figure-cannot-make-qr", cause)))?;
        let dark: Vec<bool> =
            code.to_colors().iter().map(|at| *at == qrcode::Color::Dark).collect();
        Ok(Self { link: link.into(), rows: dark.chunks(code.width()).map(Vec::from).collect() })
    }
}

impl Figure {
    /// How many of its rings, bars or stretches of lit lines can be shown one by one.
    pub fn part_count(&self) -> usize {
        match self {
            Self::Image(image) => image.rings.len(),
            Self::Qr(_) => 0,
            Self::Code(listing) => listing.lit.len(),
            Self::Bars(bars) => bars.len(),
            Self::Table(rows) => rows.len() - 1,
            Self::Corners(gauges) => gauges.len(),
        }
    }

    /// The parts on show in each beat. A chart grows; anything else is first seen untouched.
    pub fn one_by_one(&self) -> Vec<Range<usize>> {
        let parts = 0..self.part_count();
        match self {
            Self::Bars(_) | Self::Table(_) | Self::Corners(_) => {
                parts.map(|last| 0..last + 1).collect()
            }
            _ => std::iter::once(0..0).chain(parts.map(|part| part..part + 1)).collect(),
        }
    }

    /// Whether the two differ at most in what is ringed or lit.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Image(one), Self::Image(other)) => {
                (&one.artwork, one.fills_frame) == (&other.artwork, other.fills_frame)
            }
            (Self::Code(one), Self::Code(other)) => one.rows == other.rows,
            _ => self == other,
        }
    }
}

impl Card {
    /// Whether this is the card `before`, with more of it shown or another part of it lit.
    pub fn continues(&self, before: Option<&Self>) -> bool {
        before.is_some_and(|before| {
            let is_same_figure = match (&self.figure, &before.figure) {
                (Some(figure), Some(earlier)) => figure.is_like(earlier),
                (figure, earlier) => figure.is_none() && earlier.is_none(),
            };
            is_same_figure
                && (&self.kicker, &self.title, &self.lines)
                    == (&before.kicker, &before.title, &before.lines)
                && self.has_caption == before.has_caption
        })
    }

    /// How long it takes to come in.
    pub fn motion_s(&self, before: Option<&Self>) -> f64 {
        let is_fresh = !self.continues(before);
        let parts = self.parts_shown.len().min(6) as f64;
        let (arrival_s, parts_s) = match self.figure.as_deref() {
            None | Some(Figure::Qr(_)) => (0.3 * self.lines_shown.min(6) as f64 + 0.3, 0.0),
            Some(Figure::Image(_)) => (0.3, 1.2 * parts.min(1.0)),
            Some(Figure::Code(listing)) if listing.is_diff() => (1.8, 0.0),
            Some(Figure::Code(_)) => (0.8, 0.3 * parts.min(1.0)),
            Some(Figure::Bars(_) | Figure::Table(_)) if is_fresh => (0.9, 0.4 * parts),
            Some(Figure::Bars(_) | Figure::Table(_)) => (0.0, 0.8),
            Some(Figure::Corners(_)) => (0.5, 1.8 * parts.min(1.0)),
        };
        0.6 + parts_s + if is_fresh { arrival_s } else { 0.0 }
    }

    /// How long the eye needs for what is new in its figure.
    pub fn looking_s(&self, before: Option<&Self>) -> f64 {
        let earlier = before.filter(|_| self.continues(before));
        let read = |words: &Words| words::reading_s(&words::plain(words));
        let when_fresh = |seconds: f64| if earlier.is_none() { seconds } else { 0.0 };
        let parts = self.parts_shown.clone();
        match self.figure.as_deref() {
            None | Some(Figure::Corners(_)) => 0.0,
            Some(Figure::Table(rows)) => {
                let seen = earlier.map_or(0, |earlier| earlier.parts_shown.end + 1);
                rows[..=parts.end].iter().skip(seen).flatten().map(read).sum()
            }
            Some(Figure::Qr(_)) => when_fresh(2.0),
            Some(Figure::Image(image)) => {
                when_fresh(1.2)
                    + image.rings[parts].iter().map(|ring| read(&ring.words)).sum::<f64>()
            }
            Some(Figure::Code(listing)) => {
                when_fresh(0.2 * listing.rows.len().min(15) as f64)
                    + 0.8 * parts.len().min(3) as f64
            }
            Some(Figure::Bars(bars)) => {
                let seen = earlier.map_or(0, |earlier| earlier.parts_shown.end);
                bars[parts].iter().skip(seen).map(|bar| 0.3 + read(&bar.label) / 2.0).sum()
            }
        }
    }
}
