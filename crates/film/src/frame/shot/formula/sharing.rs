//! The first steps of the user limit: what there is to share, and how it is cut.

use yarnscope_core::{
    naming::decimal, policy::UserLimit, scene::Formula, trace::UserId, vocabulary::Word,
};

use super::{
    board::{Board, figure},
    user_limit::{LENGTH, mb},
};
use crate::frame::{
    Rect,
    picture::{Entrance, Layer, Pen},
    point,
    view::View,
};

/// With more units of weight than this, each user's part is one piece.
const MOST_PIECES: f32 = 24.0;

fn users<'a>(view: &'a View) -> impl Iterator<Item = UserId> + 'a {
    view.listed_users.iter().chain(&view.unlisted_users).copied()
}

/// The users' use end to end, as far as `until_mb`, and then Hadoop's one cell more.
fn gathered(
    pen: &mut Pen,
    board: Board,
    row: usize,
    only_active: bool,
    until_mb: f64,
    extra_mb: f64,
) {
    let (view, mut from_mb) = (board.view, 0.0);
    for (index, user) in view.listed_users.iter().copied().enumerate() {
        let state = view.user_state(user);
        let to_mb = (from_mb + mb(state.believed).max(0.0)).min(until_mb);
        if to_mb > from_mb && (state.is_active || !only_active) {
            let mut pen = pen.group("use").in_turn(index, view.listed_users.len());
            board.piece(
                &mut pen,
                ("use", user),
                row,
                (from_mb, to_mb),
                view.ink(user),
                &view.user_name(user),
            );
            from_mb = to_mb;
        }
    }
    if from_mb < until_mb {
        board.piece(pen, "others' use", row, (from_mb, until_mb), view.palette.muted, "");
    }
    if extra_mb > 0.0 {
        let mut pen = pen.group("one cell").during(0.7, 1.0);
        board.piece(
            &mut pen,
            "one cell",
            row,
            (until_mb, until_mb + extra_mb),
            view.palette.rule,
            "+1",
        );
    }
}

pub fn current(pen: &mut Pen, view: &View, limit: &UserLimit, area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let [capacity_mb, used_mb, current_mb] =
        [limit.capacity, limit.queue_used, limit.current].map(mb);
    let board = Board::new(pen, view, area, 3, current_mb.max(used_mb));
    board.title(pen, 0, Word::Capacity.text(language), palette.text, &figure(view, capacity_mb));
    board.piece(pen, "capacity", 0, (0.0, capacity_mb), view.queue_ink(view.queue), "");
    if view.has_built(1) {
        let extra_mb = if limit.is_at_capacity { current_mb - used_mb } else { 0.0 };
        let extra = if extra_mb > 0.0 { phrase!(language, "sharing-hadoop-adds-one") } else { "" };
        board.title(
            pen,
            1,
            phrase!(language, "sharing-queue-uses"),
            palette.text,
            &(figure(view, used_mb) + extra),
        );
        gathered(pen, board, 1, false, used_mb, extra_mb);
    }
    if view.has_built(2) {
        let origin = board.bar(usize::from(limit.is_at_capacity)).span(0.0, current_mb);
        board.title(
            pen,
            2,
            Word::Current.text(language),
            palette.text,
            phrase!(language, "sharing-longer-two"),
        );
        board.piece_from(
            pen,
            LENGTH,
            2,
            (0.0, current_mb),
            palette.operand,
            &figure(view, current_mb),
            Some(origin),
        );
    }
}

pub fn share(pen: &mut Pen, view: &View, limit: &UserLimit, area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let is_anyone_active = limit.active_weights > 0.0;
    let [shared_mb, floor_mb, share_mb, current_mb] =
        [limit.shared, limit.minimum_share, limit.share, limit.current].map(mb);
    let even_mb = if is_anyone_active { mb(limit.even_share) } else { 0.0 };
    let board = Board::new(pen, view, area, 3, shared_mb.max(share_mb).max(current_mb));
    let (shared, weights) = (figure(view, shared_mb), decimal(limit.active_weights.into(), 2));
    let detail = match limit.formula {
        _ if !is_anyone_active => phrase!(language, "sharing-nobody-asking-nothing").into(),
        Formula::Article => tr!(language, "sharing-cut-by-weights", shared, weights),
        Formula::Hadoop => tr!(language, "sharing-what-those-who", shared, weights),
    };
    board.title(pen, 0, phrase!(language, "sharing-share"), palette.text, &detail);
    if view.has_built(1) && is_anyone_active {
        cut(pen, board, limit, even_mb);
    } else if limit.formula == Formula::Hadoop {
        gathered(pen, board, 0, true, mb(limit.active_used), shared_mb - mb(limit.active_used));
    } else {
        board.piece(pen, LENGTH, 0, (0.0, shared_mb), palette.operand, &shared);
    }
    let is_lifted = limit.share != limit.even_share || !is_anyone_active;
    if view.has_built(2) {
        let shown_mb = if view.has_built(3) { share_mb } else { even_mb };
        let detail = match is_lifted && view.has_built(3) {
            true => phrase!(language, "sharing-lifted-floor"),
            false => phrase!(language, "sharing-part-weight-1"),
        };
        board.title(pen, 1, Word::Share.text(language), palette.text, detail);
        let origin = board.bar(0).span(0.0, even_mb);
        board.piece_from(pen, LENGTH, 1, (0.0, shown_mb), palette.operand, "", Some(origin));
        board.result(pen, 1, shown_mb, &figure(view, shown_mb), palette.text);
    }
    if view.has_built(3) {
        let (percent, current) =
            (decimal(limit.minimum_percent.into(), 1), figure(view, current_mb));
        let detail = tr!(language, "sharing-minimum-user-limit", percent, current);
        board.title(pen, 2, phrase!(language, "sharing-floor"), palette.text, &detail);
        board.bar(2).track(&mut pen.group("whole"), current_mb, floor_mb, palette.tray);
        board.piece(pen, "floor", 2, (0.0, floor_mb), palette.muted, &figure(view, floor_mb));
        board.guide(pen, share_mb, (1, 2));
    }
}

/// One piece for each unit of an active user's weight, and a shorter one for a fraction.
fn cut(pen: &mut Pen, board: Board, limit: &UserLimit, even_mb: f64) {
    let view = board.view;
    let is_active = |user: &UserId| view.user_state(*user).is_active;
    let rules = view.rules(view.queue);
    let mut pieces: Vec<(UserId, f32)> = Vec::new();
    for user in users(view).filter(is_active) {
        let mut weight = rules.weight_of(&view.trace.users[user.index()]);
        while weight > 1.0 && limit.active_weights <= MOST_PIECES {
            pieces.push((user, 1.0));
            weight -= 1.0;
        }
        pieces.push((user, weight));
    }
    let (bar, mut from_mb) = (board.bar(0), 0.0);
    for (index, (user, weight)) in pieces.iter().copied().enumerate() {
        let to_mb = from_mb + f64::from(weight) * even_mb;
        let (rect, mut pen) =
            (bar.span(from_mb, to_mb), pen.group(("cut", index)).in_turn(index, pieces.len()));
        board.piece(
            &mut pen,
            ("part", index),
            0,
            (from_mb, to_mb),
            view.ink(user),
            &view.user_name(user),
        );
        if index > 0 {
            let (top, foot) = (point(rect.x, rect.y - 6.0), point(rect.x, rect.bottom() + 10.0));
            pen.group("knife").on(Layer::Rule).entering(Entrance::Draw).line(
                top,
                foot,
                3.0,
                view.palette.text,
            );
        }
        from_mb = to_mb;
    }
}
