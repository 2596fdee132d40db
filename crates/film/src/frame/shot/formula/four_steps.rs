//! The user limit in four rows on one ruler: gather, cut, bound and stretch.

use yarnscope_core::{
    naming::decimal,
    policy::UserLimit,
    scene::{Calculator, Formula, Term},
    sorting::Sorting,
    trace::{Subject, UserId},
};

use super::{
    board::{Board, bare, figure, mb},
    bounds,
};
use crate::{
    frame::{
        Rect,
        part::block::dashed,
        picture::{Layer, Pen, Role, Way},
        point,
        rich::{Rich, SMALLEST_TEXT, first_fitting},
        view::View,
    },
    story::{Move, Phase, Prop, Target},
};

/// The move that opens each row.
const ROWS: [Move; 4] = [Move::Gather, Move::Copy, Move::Floor, Move::Stretch];
/// With more units of weight than this, a user's part is one piece.
const MOST_PIECES: f32 = 24.0;
const USER_ROW: f32 = 0.62;

pub fn draw(pen: &mut Pen, view: &View, in_focus: UserId, area: Rect) {
    let limit = view.user_at(in_focus).limit;
    let is_shown = |user: &UserId| *user == in_focus || view.user_state(*user).is_active;
    let users = Vec::from_iter(
        view.listed_users
            .iter()
            .copied()
            .filter(is_shown)
            .map(|user| (user, view.user_at(user).limit)),
    );
    let opened = ROWS.iter().filter(|what| view.has_built(**what)).count().max(1);
    let mut heights = vec![1.0; ROWS.len()];
    heights.extend(users.iter().skip(1).map(|_| USER_ROW));
    let lengths = [limit.shared, limit.current, limit.share, limit.base]
        .into_iter()
        .chain(users.iter().map(|user| user.1.limit));
    let longest_mb =
        lengths.map(mb).fold(4.0 * view.cell_mb(), f64::max).min(2.0 * view.cluster_mb());
    // A ruler that grew with every grant would hide the growth.
    let cells = (longest_mb / view.cell_mb()).ceil() as u32;
    let longest_mb = if cells <= 16 {
        f64::from(cells.next_power_of_two()) * view.cell_mb()
    } else {
        longest_mb
    };
    let board = &Board::new(pen, view, area, &heights, longest_mb);

    let names = [
        message!("steps-gather"),
        message!("steps-cut"),
        message!("steps-bound"),
        message!("steps-stretch"),
    ];
    let piece_mb = if limit.active_weights > 0.0 { mb(limit.even_share) } else { 0.0 };
    // Without a step in focus, the resting picture holds the whole argument.
    let has_one_lit = view.direction.focus.term.is_some() || matches!(view.phase, Phase::Build(_));
    for (row, name) in names.iter().enumerate().skip(opened) {
        board.announce(&mut pen.group(row), row, Some(row + 1), name.text(view.language));
    }
    for (row, name) in names.iter().enumerate().take(opened) {
        // A floor that bites is a part of the first row, which therefore stays lit.
        let is_operand = row == 0 && opened == 3 && mb(limit.minimum_share) > piece_mb;
        let is_dim = has_one_lit && row + 2 < opened && !is_operand;
        let mut pen = pen.group(row).dimmed_into(is_dim.then_some(view.palette.background));
        board.name(&mut pen, row, Some(row + 1), name.text(view.language), view.palette.text);
        match row {
            0 => gather(&mut pen, board, &limit),
            1 => cut(&mut pen, board, &limit, piece_mb),
            2 => bounds::draw(
                &mut pen,
                board,
                row,
                &limit,
                piece_mb,
                board.bar(1).span(0.0, piece_mb),
            ),
            _ => (row..).zip(&users).for_each(|(row, (user, limit))| {
                stretch(&mut pen.group(user), board, row, *user, limit)
            }),
        }
    }
    if view.trace.calculator == Calculator::Dominant {
        let note = Rich::new(SMALLEST_TEXT)
            .plain(phrase!(view.language, "user-limit-memory-drawn-vcores"), view.palette.muted);
        pen.group("vcores").text_before(area.right(), area.y + 10.0, &note);
    }
}

/// What those who ask hold, end to end, and Hadoop's one cell more. The article takes the queue's use.
fn gather(pen: &mut Pen, board: &Board, limit: &UserLimit) {
    let (view, bar, is_hadoop) = (board.view, board.bar(0), limit.formula == Formula::Hadoop);
    let (palette, language) = (view.palette, view.language);
    let (held_mb, mut from_mb) =
        (mb(if is_hadoop { limit.active_used } else { limit.queue_used }), 0.0);
    for user in view.listed_users.iter().copied() {
        let state = view.user_state(user);
        let to_mb = (from_mb + mb(state.believed).max(0.0)).min(held_mb);
        if to_mb > from_mb && (state.is_active || !is_hadoop) {
            let (place, held) = (bar.span(from_mb, to_mb), bare(to_mb - from_mb));
            board.piece(
                pen,
                Role::User(user),
                place,
                None,
                view.ink(user),
                &[format!("{} {held}", view.user_name(user)), held],
            );
            pen.target(place, Subject::User(view.queue, user));
            from_mb = to_mb;
        }
    }
    if from_mb < held_mb {
        board.piece(
            pen,
            Role::prop("others' use"),
            bar.span(from_mb, held_mb),
            None,
            palette.muted,
            &[bare(held_mb - from_mb)],
        );
    }
    let shared_mb = if view.has_built(Move::Cell) { mb(limit.shared) } else { held_mb };
    if is_hadoop && view.has_built(Move::Cell) {
        let cell = bar.span(held_mb, shared_mb).inset(2.0, 0.0);
        pen.prop(cell, Prop::Cell);
        let origin = Some(Rect { x: cell.x + 90.0, ..cell });
        let mut pen = pen.figure(Role::prop("one cell"), cell).by(Way { origin, ..Way::default() });
        pen.tile(dashed(cell, palette.text));
        let words = Rich::new((0.42 * cell.height).clamp(SMALLEST_TEXT, 40.0).floor())
            .bold(format!("+{}", bare(shared_mb - held_mb)), palette.text);
        first_fitting([words], cell.width - 8.0)
            .iter()
            .for_each(|words| pen.text_at(cell.centre(), words));
    }
    // The floor is a part of all that the queue holds, or of its capacity.
    let (from_mb, current_mb) =
        (if is_hadoop { mb(limit.shared) } else { held_mb }, mb(limit.current));
    if current_mb > from_mb + 0.5 && (view.has_built(Move::Cell) || !is_hadoop) {
        let rest = bar.span(from_mb, current_mb).inset(2.0, 0.0);
        let mut pen = pen.group("rest");
        pen.outline(rest, bar.radius(), 2.5, palette.rule);
        let words = if limit.is_at_capacity {
            phrase!(language, "steps-not-asking")
        } else {
            phrase!(language, "steps-up-to-capacity")
        };
        let words = Rich::new(30.0).plain(words, palette.muted);
        first_fitting([words], rest.width - 16.0)
            .iter()
            .for_each(|words| pen.text_at(rest.centre(), words));
        let total = tr!(language, "steps-in-all", size = figure(current_mb));
        let total = board.note_text().bold(total, palette.operand);
        board.note(&mut pen.group("total"), 0, rest.right() - total.width(), total);
    }
    pen.thing(bar.span(0.0, shared_mb), Target::Term(Term::Current));
    board.result(pen, "gather", 0, shared_mb, "", &figure(shared_mb), palette.text);
}

/// A copy drops, and knives cut it: a piece for each unit of weight, and a shorter one for a fraction.
fn cut(pen: &mut Pen, board: &Board, limit: &UserLimit, piece_mb: f64) {
    let (view, bar, shared_mb) = (board.view, board.bar(1), mb(limit.shared));
    let palette = view.palette;
    let is_cut = view.has_built(Move::Cut);
    let colour =
        if is_cut { palette.operand.towards(palette.background, 0.62) } else { palette.operand };
    board.piece(
        pen,
        Role::prop("copy"),
        bar.span(0.0, shared_mb),
        Some(board.bar(0).span(0.0, shared_mb)),
        colour,
        &[],
    );
    if limit.active_weights <= 0.0 {
        return board.describe(pen, 1, phrase!(view.language, "sharing-nobody-asking-nothing"));
    } else if !is_cut {
        return;
    }
    let mut pieces: Vec<(UserId, f32)> = Vec::new();
    for user in view
        .listed_users
        .iter()
        .chain(&view.unlisted_users)
        .filter(|user| view.user_state(**user).is_active)
    {
        let mut weight = view.rules(view.queue).weight_of(&view.trace.users[user.index()]);
        while weight > 1.0 && limit.active_weights <= MOST_PIECES {
            pieces.push((*user, 1.0));
            weight -= 1.0;
        }
        pieces.push((*user, weight));
    }
    // Whole pieces come first, so that the first is what a weight of 1 gets.
    pieces.order_by_key(|(_, weight)| *weight != 1.0);
    let mut from_mb = 0.0;
    for (index, (user, weight)) in pieces.iter().copied().enumerate() {
        let place = bar.span(from_mb, from_mb + f64::from(weight) * piece_mb);
        from_mb += f64::from(weight) * piece_mb;
        pen.thing(place, Target::User(user));
        let name = board.note_text().bold(view.user_name(user), view.ink(user));
        if let Some(name) = first_fitting([name], place.width - 16.0) {
            pen.group(("owner", index)).during(0.5, 0.9).text_around(
                place.centre().x,
                place.y - 14.0,
                &name,
            );
        }
        if index > 0 {
            let knife = Rect::centred(point(place.x, place.centre().y), 5.0, place.height + 36.0);
            let way = Way { origin: Some(Rect { y: knife.y - 70.0, ..knife }), ..Way::default() };
            pen.group("knives")
                .on(Layer::Rule)
                .during(0.0, 0.4)
                .figure(Role::prop(("knife", index)), knife)
                .by(way)
                .fill(knife, 2.5, palette.text);
        }
    }
    let piece = bar.span(0.0, piece_mb);
    board.piece(
        &mut pen.group("first").during(0.2, 0.6),
        Role::prop("piece"),
        piece,
        Some(piece),
        palette.operand,
        &[bare(piece_mb)],
    );
    pen.prop(piece, Prop::Piece);
    pen.thing(piece, Target::Term(Term::Piece));
    board.result(
        pen,
        "cut",
        1,
        shared_mb,
        "÷ ",
        &decimal(limit.active_weights.into(), 2),
        palette.text,
    );
}

/// The base, once for each unit of the user's weight. Its end is their limit.
fn stretch(pen: &mut Pen, board: &Board, row: usize, user: UserId, limit: &UserLimit) {
    let (view, bar, base_mb) = (board.view, board.bar(row), mb(limit.base));
    let (stretched_mb, limit_mb) = (base_mb * f64::from(limit.weight), mb(limit.limit));
    let end_mb = if view.has_built(Move::Trim) { limit_mb } else { stretched_mb };
    let count = if limit.weight <= MOST_PIECES { limit.weight.ceil().max(1.0) as usize } else { 1 };

    for copy in 0..count {
        let from_mb = (copy as f64 * base_mb).min(end_mb);
        let to_mb = if copy + 1 == count { end_mb } else { (from_mb + base_mb).min(end_mb) };
        // The first copy drops from the row above, and each other slides out of the one before.
        let origin = Some(match copy {
            0 => board.bar(2).span(0.0, base_mb),
            _ => bar.span((from_mb - base_mb).max(0.0), from_mb),
        });
        let turn = |copy: usize| copy as f32 / count.max(2) as f32;
        let mut pen = pen.group(copy).during(turn(copy), turn(copy + 1));
        board.piece(
            &mut pen,
            Role::prop(("stretch", user, copy)),
            bar.span(from_mb, to_mb),
            origin,
            view.ink(user),
            &[bare(to_mb - from_mb)],
        );
    }
    if stretched_mb > end_mb {
        pen.group("trimmed")
            .tile(dashed(bar.span(end_mb, stretched_mb).inset(2.0, 0.0), view.palette.refusal));
    }
    board.cut_off(pen, row, end_mb);
    pen.thing(bar.place_of(end_mb), Target::User(user));
    pen.thing(bar.place_of(end_mb), Target::Term(Term::Limit));
    let weight = decimal(limit.weight.into(), 2);
    let name = Rich::new((0.46 * bar.rect.height).clamp(SMALLEST_TEXT + 2.0, 40.0).floor())
        .bold(view.user_name(user), view.ink(user));
    let name = name.plain(format!("  × {weight}"), view.palette.operand);
    let x = bar.x(stretched_mb) + 22.0;
    if x + name.width() < bar.rect.right() {
        pen.group("who").during(0.6, 1.0).text(
            x,
            crate::frame::picture::baseline_for(bar.rect.centre().y, name.size),
            &name,
        );
    }
    if view.has_built(Move::Limit) {
        bar.limit_of(pen, view, user, limit_mb);
        board.result(
            pen,
            ("limit", user),
            row,
            bar.most,
            "",
            &figure(limit_mb),
            view.palette.limit,
        );
    }
}
