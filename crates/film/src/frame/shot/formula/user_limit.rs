//! The user limit, one step at a time.

use yarnscope_core::{
    naming::decimal,
    policy::{Amount, CapRule, UserLimit},
    scene::{Calculator, Term},
    trace::UserId,
    vocabulary::Word,
};

use super::{
    board::{Board, figure, statement},
    sharing, weighting,
};
use crate::frame::{
    Rect,
    picture::{Entrance, Layer, Pen},
    point,
    rich::{Rich, SMALLEST_TEXT},
    view::View,
};

pub const TERMS: [Term; 6] =
    [Term::Capacity, Term::Current, Term::Share, Term::Cap, Term::Base, Term::Limit];
/// The length that each step hands on to the next.
pub const LENGTH: &str = "length";
const MOST_COPIES: f32 = 100.0;

pub fn mb(amount: Amount) -> f64 {
    amount.memory_mb as f64
}

pub fn is_taught(view: &View, term: Term) -> bool {
    !view.direction.hidden_terms.contains(&term)
}

pub fn draw(pen: &mut Pen, view: &View, user: UserId, mut area: Rect) {
    let (limit, term) =
        (view.user_at(user).limit, view.direction.focus.term.unwrap_or(Term::Limit));
    // A story that has yet to teach the share shows the lengths alone.
    if is_taught(view, Term::Share) {
        steps(&mut pen.group("steps"), view, term, area.cut_top(56.0));
        statement(pen, &mut area, stated(view, user, &limit, term));
    }
    match term {
        Term::Capacity => capacity(pen, view, &limit, area),
        Term::Current => sharing::current(pen, view, &limit, area),
        Term::Share => sharing::share(pen, view, &limit, area),
        Term::Cap => cap(pen, view, &limit, area),
        Term::Base => base(pen, view, &limit, area),
        Term::Limit => weighting::draw(pen, view, user, area),
    }
}

/// The steps that have been taught, with the present one lit.
pub fn steps(pen: &mut Pen, view: &View, lit: Term, area: Rect) {
    let (palette, mut x) = (view.palette, area.x);
    for term in TERMS.into_iter().filter(|term| is_taught(view, *term) || *term == lit) {
        let colour = if term == lit { palette.background } else { palette.muted };
        let name = Rich::new(26.0).bold(term.word().text(view.language), colour);
        let pill = Rect::new(x, area.y + 2.0, name.width() + 36.0, 42.0);
        if x > area.x {
            pen.group(("link", term)).line(
                point(x - 20.0, pill.centre().y),
                point(x - 6.0, pill.centre().y),
                2.0,
                palette.rule,
            );
        }
        pen.group(("pill", term)).on(Layer::Tray).fill(pill, 21.0, palette.tray);
        if term == lit {
            pen.group("lit").fill(pill, 21.0, palette.operand);
        }
        pen.group(term).text_at(pill.centre(), &name);
        pen.term(pill, term);
        x = pill.right() + 26.0;
    }
    let note = phrase!(view.language, "user-limit-memory-drawn-vcores");
    let note = Rich::new(SMALLEST_TEXT).plain(note, palette.muted);
    if view.trace.calculator == Calculator::Dominant && x + note.width() < area.right() {
        pen.group("vcores").text_before(area.right(), area.y + 32.0, &note);
    }
}

/// The guarantee before Hadoop drops its fraction, wherever `amount` is just that.
fn exact_mb(view: &View, limit: &UserLimit, amount: Amount) -> f64 {
    let exact_mb = view.cluster_mb() * f64::from(view.rules(view.queue).share);
    let is_guarantee =
        amount.memory_mb == limit.guarantee.memory_mb && (exact_mb - mb(amount)).abs() < 1.0;
    if is_guarantee { (10.0 * exact_mb).round() / 10.0 } else { mb(amount) }
}

/// The step as `policy` states it.
fn stated(view: &View, user: UserId, limit: &UserLimit, term: Term) -> Rich {
    let (palette, language) = (view.palette, view.language);
    let written = |amount| figure(view, exact_mb(view, limit, amount));
    let line = limit.working().into_iter().find(|line| line.name.term() == Some(term));
    let formula = line.map(|line| line.text(language, &written)).unwrap_or_default();
    let (name, word) = (view.user_name(user), term.word().text(language));
    let (name, colour) = match term {
        Term::Limit => (tr!(language, "user-limit-s", name, word), palette.limit),
        _ => (word.into(), palette.text),
    };
    Rich::new(42.0).bold(name, colour).plain(format!(" = {formula}"), palette.operand)
}

fn smaller(limit: &UserLimit) -> Amount {
    if limit.decided_by == Term::Cap { limit.cap } else { limit.share }
}

fn capacity(pen: &mut Pen, view: &View, limit: &UserLimit, area: Rect) {
    let (palette, language, cluster_mb) = (view.palette, view.language, view.cluster_mb());
    let board = Board::new(pen, view, area, 2, cluster_mb);
    board.title(pen, 0, Word::Cluster.text(language), palette.text, &figure(view, cluster_mb));
    board.cells(pen, 0, cluster_mb);
    let (guarantee_mb, colour) =
        (exact_mb(view, limit, limit.guarantee), view.queue_ink(view.queue));
    if view.has_built(2) {
        let percent = decimal(100.0 * guarantee_mb / cluster_mb.max(1.0), 2);
        let mut detail = tr!(language, "user-limit-guaranteed", percent);
        let capacity_mb = exact_mb(view, limit, limit.capacity);
        if capacity_mb > guarantee_mb {
            let guarantee = figure(view, guarantee_mb);
            detail += &tr!(language, "user-limit-which-counts-one", guarantee);
        }
        board.title(pen, 1, &view.queue_name(view.queue), colour, &detail);
        board.piece(pen, LENGTH, 1, (0.0, capacity_mb), colour, "");
        board.result(pen, 1, capacity_mb, &figure(view, capacity_mb), palette.text);
    } else if view.has_built(1) {
        board.piece(pen, LENGTH, 0, (0.0, guarantee_mb), colour, "");
    }
}

fn cap(pen: &mut Pen, view: &View, limit: &UserLimit, area: Rect) {
    let (palette, language, has_share) =
        (view.palette, view.language, is_taught(view, Term::Share));
    let [capacity_mb, cap_mb, share_mb] =
        [limit.capacity, limit.cap, limit.share].map(|amount| exact_mb(view, limit, amount));
    let rival_mb = if has_share { share_mb } else { 2.0 * capacity_mb };
    let longest_mb = if view.has_built(1) { cap_mb } else { capacity_mb };
    let board = Board::new(pen, view, area, 2, longest_mb.max(rival_mb).max(capacity_mb));
    let is_cut = limit.decided_by == Term::Cap;
    if has_share {
        let (shown_mb, word) = (
            if is_cut && view.has_built(2) { cap_mb } else { share_mb },
            Word::Share.text(language),
        );
        let outcome = match is_cut {
            _ if !view.has_built(2) => "",
            true if cap_mb < share_mb => phrase!(language, "user-limit-cut-down-cap"),
            _ => phrase!(language, "user-limit-which-cap-leaves"),
        };
        board.title(pen, 0, word, palette.text, &(figure(view, share_mb) + outcome));
        board.bar(0).track(&mut pen.group("uncut"), share_mb, 0.0, palette.free);
        board.piece(pen, LENGTH, 0, (0.0, shown_mb), palette.operand, &figure(view, shown_mb));
    } else {
        board.title(
            pen,
            0,
            Word::Capacity.text(language),
            palette.text,
            phrase!(language, "am-limits-queues-guarantee"),
        );
        board.piece(
            pen,
            "capacity",
            0,
            (0.0, capacity_mb),
            view.queue_ink(view.queue),
            &figure(view, capacity_mb),
        );
    }
    let detail = match limit.cap_rule {
        CapRule::Factor => format!(
            "{} × user-limit-factor {}",
            Word::Capacity.text(language),
            decimal(limit.factor.into(), 2)
        ),
        CapRule::Borrowed => phrase!(language, "user-limit-shared-labels-nodes").into(),
        CapRule::NoFactor | CapRule::NoGuarantee => {
            phrase!(language, "user-limit-queues-maximum").into()
        }
    };
    board.title(pen, 1, Word::Cap.text(language), palette.text, &detail);
    let is_by_copies =
        limit.cap_rule == CapRule::Factor && limit.factor <= MOST_COPIES && capacity_mb > 0.0;
    let copies = if is_by_copies { limit.factor.ceil().max(1.0) as usize } else { 1 };
    let shown = if view.has_built(1) { copies } else { usize::from(has_share && is_by_copies) };
    for copy in 0..shown {
        let to_mb = if copy + 1 == copies && view.has_built(1) {
            cap_mb
        } else {
            (copy + 1) as f64 * capacity_mb
        };
        let origin = (!has_share).then(|| board.bar(0).span(0.0, capacity_mb));
        let (mut pen, span_mb) =
            (pen.group("copies").in_turn(copy, shown), (copy as f64 * capacity_mb, to_mb));
        match (has_share, copies) {
            (false, 1) => {
                board.piece_from(&mut pen, LENGTH, 1, span_mb, palette.operand, "", origin)
            }
            _ => board.piece_from(
                &mut pen,
                ("copy", copy),
                1,
                span_mb,
                view.queue_ink(view.queue),
                "",
                origin,
            ),
        }
    }
    if view.has_built(2) {
        let (x, rect) = (board.bar(1).x(cap_mb) + 4.0, board.bar(1).rect);
        let top = if has_share { board.bar(0).rect.y } else { rect.y - 8.0 };
        let mut wall = pen.group("wall").on(Layer::Rule).entering(Entrance::Draw);
        wall.line(point(x, rect.bottom() + 8.0), point(x, top), 6.0, palette.text);
        board.result(pen, 1, cap_mb, &figure(view, cap_mb), palette.text);
    }
}

fn base(pen: &mut Pen, view: &View, limit: &UserLimit, area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let (from_mb, base_mb) = (exact_mb(view, limit, smaller(limit)), mb(limit.base));
    let board = Board::new(pen, view, area, 2, base_mb + 0.3 * view.cell_mb());
    let detail = phrase!(language, "user-limit-memory-comes-only");
    board.title(pen, 0, phrase!(language, "user-limit-cells"), palette.text, detail);
    board.cells(pen, 0, base_mb);
    let from = figure(view, from_mb);
    board.piece(pen, LENGTH, 1, (0.0, from_mb), palette.operand, &from);
    if view.has_built(1) {
        board.guide(pen, base_mb, (0, 1));
    }
    board.rounding(pen, 1, from_mb, if view.has_built(1) { base_mb } else { from_mb });
    if view.has_built(2) {
        let in_mb = from.ends_with("MB") && base_mb >= 1024.0;
        let to = if in_mb { decimal(base_mb, 0) + " MB" } else { figure(view, base_mb) };
        board.result(pen, 1, base_mb, &to, palette.limit);
    }
}
