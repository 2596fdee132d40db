//! The words round a figure: a title above it, and lines beside or below it.

use super::{
    Entering,
    style::{MARGIN, write},
    words::List,
};
use crate::frame::{Rect, picture::Pen};

const TITLE_SIZE: f32 = 56.0;
const TITLE_LEADING: f32 = 68.0;
const GAP: f32 = 44.0;

/// Gives the room that is left for the figure.
pub fn draw(pen: &mut Pen, entering: &Entering, may_stand_beside: bool) -> Rect {
    let Entering { card, style, area, .. } = entering;
    let foot = if card.has_caption { 28.0 } else { 56.0 };
    let mut room =
        Rect::between(area.x + MARGIN, area.y + 56.0, area.right() - MARGIN, area.bottom() - foot);
    if !card.title.is_empty() || !card.kicker.is_empty() {
        let top = heading(pen, entering, room) + GAP;
        room = Rect::between(room.x, top, room.right(), room.bottom());
    }
    if card.lines.is_empty() {
        return room;
    }
    let is_beside = may_stand_beside && !entering.is_portrait();
    let width = if is_beside { 0.34 * room.width } else { room.width };
    let list = List::new(card, style, 36.0, if is_beside { 30.0 } else { 12.0 }, width);
    let most = if is_beside { room.height } else { room.height / 2.0 };
    if list.height() > most {
        entering.report_overflow(pen, "lines");
    }
    let height = list.height().min(most);
    if is_beside {
        list.draw(pen, entering, room.x, room.centre().y - height / 2.0);
        Rect::between(room.x + width + GAP, room.y, room.right(), room.bottom())
    } else {
        list.draw(pen, entering, room.x, room.bottom() - height);
        Rect { height: room.height - height - 16.0, ..room }
    }
}

/// Gives the heading's foot. The kicker shares the title's line where there is room.
fn heading(pen: &mut Pen, entering: &Entering, room: Rect) -> f32 {
    let Entering { card, style, .. } = entering;
    let shown = entering.arriving(0.0, 0.25);
    let corner = Rect::new(room.right() - 240.0, room.y + 6.0, 240.0, 52.0);
    let logo_width = style.corner_logo(pen, corner, shown);
    let width = room.width - if logo_width > 0.0 { logo_width + GAP } else { 0.0 };
    let kicker = style.set_in(&card.kicker, 32.0, false, [style.palette.muted; 2]).fitted(width);
    let title = style.set(&card.title, TITLE_SIZE, true);
    let mut baseline = room.y + 52.0;
    if title.parts.is_empty() {
        write(pen, room.x, baseline, &kicker, shown);
        return baseline + 12.0;
    }
    let is_stacked = title.width() + GAP + kicker.width() > width;
    if is_stacked && (!kicker.parts.is_empty() || entering.is_portrait()) {
        write(pen, room.x, baseline - 10.0, &kicker, shown);
        baseline += TITLE_LEADING;
    } else {
        write(pen, room.x + width - kicker.width(), baseline, &kicker, shown);
    }
    let rows = match entering.is_portrait() && is_stacked {
        true => title.wrapped(room.width, 4),
        false => title.wrapped(width, 2),
    };
    for row in rows {
        write(pen, room.x, baseline, &row, shown);
        baseline += TITLE_LEADING;
    }
    baseline - TITLE_LEADING + 12.0
}
