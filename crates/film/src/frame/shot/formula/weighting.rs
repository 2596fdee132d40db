//! The last step of the user limit: the base is stretched by each weight, and drops onto the bars.

use yarnscope_core::{
    naming::{decimal, size},
    trace::{Subject, UserAt, UserId},
    vocabulary::Word,
};

use super::{
    board::{Board, figure},
    user_limit::{LENGTH, mb},
};
use crate::frame::{
    Rect, Tile,
    picture::{Entrance, Pen, Role, Way},
    rich::{Rich, first_fitting},
    view::View,
};

const MOST_COPIES: f32 = 12.0;

pub fn draw(pen: &mut Pen, view: &View, in_focus: UserId, area: Rect) {
    let users = view
        .listed_users
        .iter()
        .copied()
        .filter(|user| *user == in_focus || view.has_arrived(*user));
    let users: Vec<(UserId, UserAt)> = users.map(|user| (user, view.user_at(user))).collect();
    let lengths = users.iter().flat_map(|(_, at)| [at.believed, at.limit.base, at.limit.limit]);
    let longest_mb =
        lengths.map(mb).fold(4.0 * view.cell_mb(), f64::max).min(2.0 * view.cluster_mb());
    let board = Board::new(pen, view, area, users.len(), longest_mb);
    let is_weighted = users.iter().any(|(_, at)| at.limit.weight != 1.0);
    for (row, (user, state)) in users.iter().enumerate() {
        let (palette, language, colour) = (view.palette, view.language, view.ink(*user));
        let mut pen = pen.group(user);
        let (weight, held) = (decimal(state.limit.weight.into(), 2), size(mb(state.believed)));
        let detail = match is_weighted {
            true => tr!(language, "weighting-weight-holds", weight, held),
            false => tr!(language, "weighting-holds", held),
        };
        board.title(&mut pen, row, &view.user_name(*user), colour, &detail);
        let (bar, limit_mb, has_dropped) =
            (board.bar(row), mb(state.limit.limit), view.has_built(3));
        pen.target(bar.rect, Subject::User(view.queue, *user));
        let mut own = pen.figure(Role::User(view.queue, *user), bar.rect);
        bar.track(&mut own, longest_mb, view.cell_mb(), palette.wash);
        bar.held(
            &mut own,
            view,
            mb(state.believed),
            if has_dropped { limit_mb } else { f64::MAX },
            colour,
        );
        if has_dropped {
            bar.ruler(&mut own.during(0.5, 1.0), view, limit_mb);
            let words = format!("{} {}", Word::Limit.text(language), figure(view, limit_mb));
            board.result(&mut pen, row, limit_mb.max(mb(state.believed)), &words, palette.limit);
        }
        copies(&mut pen.in_turn(row, users.len()), board, row, *user, state);
    }
}

/// The base, once for each unit of weight. At the end they flatten into the limit's ruler.
fn copies(pen: &mut Pen, board: Board, row: usize, user: UserId, state: &UserAt) {
    let (view, bar, limit) = (board.view, board.bar(row), &state.limit);
    let (palette, base_mb) = (view.palette, mb(limit.base));
    // Hadoop rounds the product down again, which is a picture of its own.
    let end_mb = match () {
        () if view.has_built(2) => mb(limit.limit),
        () if view.has_built(1) => base_mb * f64::from(limit.weight),
        () => base_mb,
    };
    let count = if view.has_built(1) && limit.weight <= MOST_COPIES {
        limit.weight.ceil().max(1.0) as usize
    } else {
        1
    };
    for copy in 0..count {
        let from_mb = (copy as f64 * base_mb).min(end_mb);
        let to_mb = if copy + 1 == count { end_mb } else { (from_mb + base_mb).min(end_mb) };
        let mut rect = bar.span(from_mb, to_mb).inset(1.5, 0.12 * bar.rect.height);
        if view.has_built(3) {
            rect = Rect { y: bar.rect.bottom() + 3.0, height: 4.0, ..rect };
        }
        let role =
            if row == 0 && copy == 0 { Role::prop(LENGTH) } else { Role::prop((user, copy)) };
        let origin = bar.span(0.0, base_mb).inset(1.5, 0.12 * bar.rect.height);
        let mut pen = pen.figure(role, rect).by(Way { origin: Some(origin), ..Way::default() });
        let (fill, outline) =
            (palette.limit_fill.towards(palette.background, 0.78), palette.limit_fill);
        let tile = Tile { rect, radius: 8.0, fill, outline, outline_width: 3.0, ..Tile::default() };
        pen.group("piece").entering(Entrance::Draw).tile(tile);
        let words = Rich::new((0.5 * rect.height).clamp(24.0, 42.0).floor())
            .bold(figure(view, to_mb - from_mb), palette.limit);
        if let Some(words) =
            first_fitting([words], rect.width - 12.0).filter(|_| rect.height > 28.0)
        {
            pen.group("words").text_at(rect.centre(), &words);
        }
    }
}
