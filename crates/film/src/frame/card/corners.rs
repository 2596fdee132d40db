//! A title in the middle, and round it up to four users' bars in small.

use super::{
    Entering,
    style::{MARGIN, eased, rise, write},
};
use crate::{
    frame::{
        Rect, Tile,
        geometry::mix,
        part::{bar::Bar, block::dashed},
        picture::{Pen, baseline_for},
        point,
    },
    story::Gauge,
};

const LINE_SIZE: f32 = 28.0;
const MOST_EARLIER_LIMITS: usize = 3;

pub fn draw(pen: &mut Pen, entering: &Entering, gauges: &[Gauge]) {
    let Entering { card, style, area, .. } = entering;
    let mut room = area.inset(if entering.is_portrait() { MARGIN } else { 170.0 }, 50.0);
    let lines = Vec::from_iter(card.lines.iter().map(|line| {
        style.set_in(line, LINE_SIZE, false, [style.palette.muted; 2]).fitted(room.width)
    }));
    let foot = room.cut_bottom(1.4 * LINE_SIZE * lines.len() as f32);
    for (index, line) in lines.iter().enumerate() {
        let baseline = foot.y + 1.4 * LINE_SIZE * (index as f32 + 1.2);
        write(
            pen,
            foot.centre().x - line.width() / 2.0,
            baseline,
            line,
            entering.line_shown(index),
        );
    }
    let title = style.set(&card.title, 150.0, true).fitted(room.width);
    let baseline = baseline_for(room.centre().y, title.size);
    rise(pen, room.centre().x - title.width() / 2.0, baseline, &title, entering.arriving(0.0, 0.3));
    for (index, gauge) in gauges.iter().enumerate() {
        let place = if entering.is_portrait() {
            let tops = [0.0, 0.2, 0.63, 0.83];
            Rect { y: room.y + tops[index] * room.height, height: 0.17 * room.height, ..room }
        } else {
            let (width, height) = (0.43 * room.width, 0.27 * room.height);
            let x = if index % 2 == 0 { room.x } else { room.right() - width };
            Rect::new(x, if index < 2 { room.y } else { room.bottom() - height }, width, height)
        };
        corner(pen, entering, gauge, place, entering.part_shown(index));
    }
}

fn corner(pen: &mut Pen, entering: &Entering, gauge: &Gauge, mut place: Rect, progress: f32) {
    let (style, palette) = (&entering.style, entering.style.palette);
    let (shown, grown, detail) =
        (eased(progress, 0.0, 0.2), eased(progress, 0.1, 0.7), eased(progress, 0.6, 1.0));
    if shown == 0.0 {
        return;
    }
    let heading = place.cut_top(0.42 * place.height);
    let label = style.set(&gauge.label, 48.0, true).fitted(place.width);
    write(pen, place.x, heading.bottom() - 24.0, &label, shown);
    place.cut_bottom(0.2 * place.height);
    let asked_mb = gauge.held_mb + gauge.request_mb.unwrap_or(0.0);
    let longest_mb = asked_mb.max(gauge.limit_mb);
    let bar =
        Bar::new(place, if gauge.believed_mb.is_some() { longest_mb } else { 1.25 * longest_mb });
    let (colour, radius) = (palette.ink(gauge.ink).faded(shown), bar.radius());
    let held_mb = gauge.held_mb * f64::from(grown);
    let first_mb = gauge.earlier_limits_mb.first().copied().unwrap_or(gauge.limit_mb);
    let limit_mb = f64::from(mix(first_mb as f32, gauge.limit_mb as f32, grown));
    pen.fill(place, radius, palette.free.faded(shown));
    pen.fill(bar.span(0.0, held_mb), radius, colour);
    let hatch = palette.background.faded(0.55);
    pen.tile(Tile { rect: bar.span(limit_mb, held_mb), radius, hatch, ..Tile::default() });
    if gauge.request_mb.is_some() && detail > 0.0 {
        let ghost = bar.span(gauge.held_mb, asked_mb).inset(5.0, 2.0);
        pen.tile(dashed(Rect { width: ghost.width * detail, ..ghost }, colour));
    }
    if let Some(believed_mb) = gauge.believed_mb {
        let mut record = bar.span(0.0, believed_mb * f64::from(detail));
        pen.fill(record.cut_bottom(0.6 * place.height), radius, palette.text);
    }
    let (limit, foot) = (palette.limit_fill.faded(shown), place.bottom() + 9.0);
    let mut post = |at_mb: f64, colour| {
        pen.line(point(bar.x(at_mb), place.y - 10.0), point(bar.x(at_mb), foot), 7.0, colour)
    };
    let stride = gauge.earlier_limits_mb.len().div_ceil(MOST_EARLIER_LIMITS).max(1);
    for earlier_mb in gauge.earlier_limits_mb.iter().step_by(stride).filter(|mb| **mb < limit_mb) {
        post(*earlier_mb, limit.faded(0.35));
    }
    post(limit_mb, limit);
    pen.line(point(place.x, foot), point(bar.x(limit_mb), foot), 7.0, limit);
}
