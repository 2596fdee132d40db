//! The user limit where nobody shares: the queue's part of the cluster, times the factor, rounded up.

use yarnscope_core::{
    naming::decimal,
    policy::{CapRule, UserLimit},
    scene::Term,
    trace::UserId,
    vocabulary::Word,
};

use super::{
    board::{Board, bare, figure, mb},
    bounds,
};
use crate::{
    frame::{
        Rect,
        part::user_rows,
        picture::{Pen, Role},
        view::View,
    },
    story::{Move, Prop, Target},
};

const MOST_COPIES: f32 = 12.0;

pub fn draw(pen: &mut Pen, view: &View, user: UserId, area: Rect) {
    let (palette, language, state) = (view.palette, view.language, view.user_at(user));
    let (limit, cluster_mb) = (&state.limit, view.cluster_mb());
    let has_cap = view.direction.teaches(Term::Cap);
    let moves = [Move::Shot, Move::Part, Move::Cap, Move::Round, Move::Limit];
    let all = Vec::from_iter(moves.into_iter().filter(|what| has_cap || *what != Move::Cap));
    let (moves, coming) = all.split_at(all.partition_point(|what| view.has_built(*what)));
    let name_of = |what| match what {
        Move::Shot => Word::Cluster.text(language),
        Move::Part => Word::Capacity.text(language),
        Move::Cap => Word::Cap.text(language),
        Move::Round => phrase!(language, "from-capacity-round"),
        _ => Word::Limit.text(language),
    };
    // Once the part is known, the ruler closes in on it.
    let close_mb = (3.3 * mb(limit.capacity))
        .max(1.25 * mb(limit.base).max(mb(limit.limit)))
        .max(4.0 * view.cell_mb());
    let longest_mb = if moves.len() > 2 { close_mb.min(cluster_mb) } else { cluster_mb };
    let board = &Board::new(pen, view, area, &vec![1.0; all.len()], longest_mb);
    for (row, what) in (moves.len()..).zip(coming) {
        board.announce(&mut pen.group(what), row, None, name_of(*what));
    }
    let smaller_mb = mb(if limit.decided_by == Term::Cap { limit.cap } else { limit.share });
    for (row, what) in moves.iter().copied().enumerate() {
        let is_past = row + 2 < moves.len() && view.direction.focus.term.is_some();
        let (mut pen, bar) =
            (pen.group(what).dimmed_into(is_past.then_some(palette.background)), board.bar(row));
        let above = |length_mb| Some(board.bar(row.saturating_sub(1)).span(0.0, length_mb));
        let (length_mb, ink) = match what {
            Move::Shot => {
                board.cells(&mut pen, row, cluster_mb);
                pen.prop(bar.rect, Prop::Nodes);
                (cluster_mb, palette.text)
            }
            Move::Part => {
                let (capacity_mb, colour) = (mb(limit.capacity), view.queue_ink(view.queue));
                let percent = decimal(100.0 * f64::from(view.rules(view.queue).share), 2);
                let least = if limit.capacity == limit.guarantee {
                    ""
                } else {
                    phrase!(language, "from-capacity-one-cell")
                };
                board.describe(
                    &mut pen,
                    row,
                    &(tr!(language, "from-capacity-of", percent) + least),
                );
                let place = bar.span(0.0, capacity_mb);
                board.piece(
                    &mut pen,
                    Role::Queue(view.queue),
                    place,
                    above(capacity_mb),
                    colour,
                    &[view.queue_name(view.queue)],
                );
                [Target::Queue(view.queue), Target::Term(Term::Capacity)]
                    .into_iter()
                    .for_each(|thing| pen.thing(place, thing));
                (capacity_mb, palette.text)
            }
            Move::Cap => {
                cap(&mut pen, board, row, limit);
                (mb(limit.cap), palette.text)
            }
            Move::Round => {
                if limit.decided_by != Term::Cap {
                    board.describe(&mut pen, row, phrase!(language, "from-capacity-share"));
                }
                board.cells(&mut pen, row, bar.most);
                board.piece(
                    &mut pen,
                    Role::prop("bound"),
                    bar.span(0.0, smaller_mb),
                    above(smaller_mb),
                    palette.operand,
                    &[bare(smaller_mb)],
                );
                bounds::growth(&mut pen, board, "round", row, [smaller_mb, mb(limit.base)]);
                pen.thing(bar.span(0.0, mb(limit.base)), Target::Term(Term::Base));
                (mb(limit.base), palette.text)
            }
            _ => {
                let name = board.note_text().bold(view.user_name(user), view.ink(user));
                let weight = (limit.weight != 1.0)
                    .then(|| format!("  × {}", decimal(limit.weight.into(), 2)));
                board.note(
                    &mut pen.group("who"),
                    row,
                    bar.rect.x,
                    name.plain(weight.unwrap_or_default(), palette.muted),
                );
                user_rows::length(&mut pen, view, bar, user, &state);
                pen.thing(bar.span(0.0, mb(limit.limit)), Target::Term(Term::Limit));
                (mb(limit.limit), palette.limit)
            }
        };
        board.name(&mut pen, row, None, name_of(what), ink);
        board.result(&mut pen, what, row, length_mb, "", &figure(length_mb), ink);
    }
}

/// The capacity, once for each unit of the factor.
fn cap(pen: &mut Pen, board: &Board, row: usize, limit: &UserLimit) {
    let (view, bar, capacity_mb, cap_mb) =
        (board.view, board.bar(row), mb(limit.capacity), mb(limit.cap));
    let has_factor = limit.cap_rule == CapRule::Factor;
    let words = match has_factor {
        true => {
            tr!(view.language, "from-capacity-factor", factor = decimal(limit.factor.into(), 2))
        }
        false => bounds::cap_words(board, limit),
    };
    board.describe(pen, row, &words);
    let copies = if has_factor && limit.factor <= MOST_COPIES {
        limit.factor.ceil().max(1.0) as usize
    } else {
        1
    };
    for copy in 0..copies {
        let to_mb = if copy + 1 == copies { cap_mb } else { (copy + 1) as f64 * capacity_mb };
        let (place, origin) =
            (bar.span(copy as f64 * capacity_mb, to_mb), board.bar(row - 1).span(0.0, capacity_mb));
        board.piece(
            pen,
            Role::prop(("capacity", copy)),
            place,
            Some(origin),
            view.queue_ink(view.queue),
            &[],
        );
    }
    board.cut_off(pen, row, cap_mb);
    pen.prop(bar.span(0.0, cap_mb), Prop::Cap);
    pen.thing(bar.span(0.0, cap_mb), Target::Term(Term::Cap));
}
