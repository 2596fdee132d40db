//! One user's bar: containers, the next request, the limit line and the overshoot.

use std::ops::Range;

use super::{Anchors, Axis};
use crate::{
    frame::{
        ON_FILL, Rect, Subject, Tile,
        block::{self, Paint},
        picture::{Entrance, Layer, Pen},
        view::View,
    },
    scene::Part,
    trace::{AppId, Happening, Request, UserAt, UserId},
};

const GAP: f32 = 4.0;
/// Narrower containers merge into bands.
const NARROWEST_CONTAINER: f32 = 16.0;
/// How far a request may stand out past the end of the axis.
const OVERHANG: f32 = 40.0;

/// A drawn bar, for its labels to find their places.
pub struct Bar {
    pub user: UserId,
    pub state: UserAt,
    pub track: Rect,
    pub used_x: f32,
    /// Where the containers and the request end.
    pub end_x: f32,
    pub request: Option<(AppId, Request)>,
    /// `None` while the story holds the line back.
    pub limit_x: Option<f32>,
    pub overshoot: Option<Range<f32>>,
    pub is_banded: bool,
}

pub fn draw(
    pen: &mut Pen,
    view: &View,
    user: UserId,
    axis: Axis,
    track: Rect,
    anchors: &mut Anchors,
) -> Bar {
    let state = view.user_at(user);
    let used_x = axis.x(state.held.memory_mb);
    pen.target(track, Subject::User(view.queue, user));
    let limit_x = view.shows(Part::LimitLine).then(|| axis.x(state.limit.limit.memory_mb));
    let is_banded = holdings(pen, view, user, axis, track, limit_x, anchors);

    let request = view.request_of(user);
    let mut end_x = used_x;
    if let Some((app, request)) = request {
        let width = axis.width_of(request.size.memory_mb).max(14.0);
        end_x = (used_x + width).min(track.right() + OVERHANG);
        let rect = Rect::between(used_x + GAP / 2.0, track.y, end_x - GAP / 2.0, track.bottom());
        let is_refused = matches!(view.happening, Some(Happening::Refuse { app: refused, .. }) if refused == app);
        block::request(pen, view, app, request, rect, limit_x, is_refused);
        if is_refused {
            anchors.considered = Some(rect);
        }
    }

    let overshoot = limit_x.filter(|limit_x| used_x > *limit_x).map(|limit_x| limit_x..used_x);
    if let Some(span) = overshoot.as_ref().filter(|span| span.end - span.start > 10.0) {
        let rect = Rect::between(span.start, track.y, span.end - GAP / 2.0, track.bottom());
        let mut pen = pen.group("overshoot").on(Layer::Rule);
        pen.tile(Tile { rect, radius: 4.0, hatch: ON_FILL.faded(0.4), ..Tile::default() });
        let thickness = if track.height > 50.0 { 8.0 } else { 4.0 };
        pen.fill(
            Rect::new(rect.x, rect.bottom() + thickness * 0.6, rect.width, thickness),
            2.0,
            view.palette.refusal,
        );
    }
    if view.user == Some(user) {
        anchors.used = Some(Rect { x: used_x, width: 0.0, ..track });
        anchors.limit = limit_x.map(|x| Rect { x, width: 0.0, ..track });
    }
    Bar { user, state, track, used_x, end_x, request, limit_x, overshoot, is_banded }
}

/// Draws the user's containers and reservations, and says whether they had to merge into bands.
fn holdings(
    pen: &mut Pen,
    view: &View,
    user: UserId,
    axis: Axis,
    track: Rect,
    limit_x: Option<f32>,
    anchors: &mut Anchors,
) -> bool {
    let is_theirs = |app| view.app_info(app).user == user && view.app_info(app).queue == view.queue;
    let place = |from_mb: i64, size_mb: i64| {
        let (left, right) = (axis.x(from_mb), axis.x(from_mb + size_mb));
        let gap = GAP.min((right - left) / 4.0);
        let left = if from_mb == 0 { left } else { left + gap / 2.0 };
        Rect::between(left, track.y, (right - gap / 2.0).max(left + 3.0), track.bottom())
    };
    let containers: Vec<_> =
        view.containers.iter().copied().filter(|id| is_theirs(view.container(*id).app)).collect();
    let is_narrow = |size_mb| axis.width_of(size_mb) < NARROWEST_CONTAINER;
    let is_banded = containers.iter().any(|id| is_narrow(view.container(*id).size.memory_mb));

    let mut used_mb = 0;
    let mut bands: Vec<(Paint, Range<i64>)> = Vec::new();
    for id in containers {
        let span = view.container(id);
        let rect = place(used_mb, span.size.memory_mb);
        let is_new = view.happening == Some(Happening::Allocate(id));
        if is_new {
            (anchors.granted, anchors.considered) = (Some(rect), Some(rect));
        }
        if is_banded {
            let paint = Paint::of_container(view, span);
            match bands.last_mut().filter(|(last, _)| *last == paint) {
                Some((_, band_mb)) => band_mb.end += span.size.memory_mb,
                None => bands.push((paint, used_mb..used_mb + span.size.memory_mb)),
            }
        } else {
            let mut pen = pen.group("held");
            if is_new {
                pen = pen.during(0.25, 0.45);
            }
            block::container(&mut pen, view, id, rect, block::Place::Bar { limit_x });
        }
        used_mb += span.size.memory_mb;
    }
    for (index, (paint, band_mb)) in bands.into_iter().enumerate() {
        pen.group(("band", index))
            .tile(paint.tile(view, place(band_mb.start, band_mb.end - band_mb.start)));
    }
    for id in view.reservations.iter().copied() {
        let span = &view.trace.reservations[id.index()];
        if is_theirs(span.app) {
            let rect = place(used_mb, span.size.memory_mb);
            block::reservation(pen, view, id, rect, None);
            if view.happening == Some(Happening::Reserve(id)) {
                anchors.considered = Some(rect);
            }
            used_mb += span.size.memory_mb;
        }
    }
    is_banded
}

/// The gold line: solid while the user asks for something, dashed while the limit binds nothing.
pub fn limit_line(pen: &mut Pen, view: &View, x: f32, span_y: Range<f32>, is_binding: bool) {
    let (palette, height) = (view.palette, span_y.end - span_y.start);
    let line = Rect::new(x - 3.0, span_y.start, 6.0, height);
    let mut pen = pen.group("limit line").on(Layer::Rule);
    pen.fill(Rect::new(x - 5.0, span_y.start, 10.0, height), 5.0, palette.background);
    let dashes = (height / 17.0).round().max(2.0);
    let pitch = (height + 6.0) / dashes;
    for dash in 0..dashes as u32 {
        let top = span_y.start + dash as f32 * pitch;
        pen.group(dash).fill(Rect::new(x - 2.0, top, 4.0, pitch - 6.0), 2.0, palette.limit);
    }
    pen.group("solid").entering(Entrance::Ghost).fill(
        line,
        3.0,
        palette.limit.faded(f32::from(is_binding)),
    );
}

impl Bar {
    /// Whether the queue's figure for the user is on stage and is not what runs.
    pub fn has_other_books(&self, view: &View) -> bool {
        view.shows(Part::Believed) && self.state.believed.memory_mb != self.state.held.memory_mb
    }

    /// "limit 2048", with an arrow where the limit lies beyond the axis.
    pub fn limit_words(&self, view: &View, axis: Axis) -> String {
        let limit_mb = self.state.limit.limit.memory_mb;
        let limit = match view.unit {
            crate::naming::Unit::Mb => view.unit.figure(limit_mb),
            unit => unit.size(limit_mb),
        };
        let beyond = if limit_mb > axis.end_mb { " →" } else { "" };
        tr!(view.language, "limit {limit}{beyond}", "上限 {limit}{beyond}")
    }
}
