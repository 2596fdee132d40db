//! One length held between a floor and a cap, and rounded up to whole cells.

use yarnscope_core::{
    naming::decimal,
    policy::{CapRule, UserLimit},
    scene::Term,
    sorting::Sorting,
    vocabulary::Word,
};

use super::board::{Board, bare, figure, mb};
use crate::{
    frame::{
        Rect,
        icons::arrow,
        part::block::dashed,
        picture::{Entrance, Layer, Pen, Role, Way},
        point,
    },
    story::{Move, Prop, Target},
};

/// The end of a length grows from `from_mb` to `to_mb`.
pub fn growth(pen: &mut Pen, board: &Board, name: &str, row: usize, [from_mb, to_mb]: [f64; 2]) {
    let (palette, bar) = (board.view.palette, board.bar(row));
    let gap = bar.span(from_mb, to_mb).inset(1.5, 0.0);
    let mut pen =
        pen.figure(Role::prop((name, "growth")), gap).entering(Entrance::Draw).during(0.3, 1.0);
    pen.fill(gap, bar.radius(), palette.operand.towards(palette.background, 0.4));
    if gap.width > 70.0 {
        let (from, to) = (gap.left_middle().moved(16.0, 0.0), gap.right_middle().moved(-18.0, 0.0));
        arrow(
            &mut pen.group("arrow").on(Layer::Rule).entering(Entrance::Fade),
            from,
            to,
            5.0,
            palette.background,
        );
    }
}

/// What the cap is made of.
pub fn cap_words(board: &Board, limit: &UserLimit) -> String {
    let language = board.view.language;
    match limit.cap_rule {
        CapRule::Factor => tr!(
            language,
            "bounds-cap",
            capacity = bare(mb(limit.capacity)),
            factor = decimal(limit.factor.into(), 2)
        ),
        CapRule::Borrowed => phrase!(language, "user-limit-shared-labels-nodes").into(),
        CapRule::NoFactor | CapRule::NoGuarantee => {
            format!("{} {}", phrase!(language, "user-limit-queues-maximum"), figure(mb(limit.cap)))
        }
    }
}

/// A post falls across the row. One that is off the ruler stands at its end.
fn post(pen: &mut Pen, board: &Board, row: usize, at_mb: f64, prop: Prop) {
    let (bar, palette) = (board.bar(row), board.view.palette);
    let place = Rect::between(
        bar.x(at_mb) - 3.0,
        // On a narrow board the notes run over the posts.
        bar.rect.y - if board.is_wide() { 38.0 } else { 4.0 },
        bar.x(at_mb) + 3.0,
        bar.rect.bottom() + 10.0,
    );
    pen.prop(place.grown(4.0), prop);
    let way = Way { origin: Some(Rect { y: place.y - 50.0, ..place }), ..Way::default() };
    let mut pen = pen.group(prop).during(0.0, 0.55);
    let mut pen = pen.figure(Role::prop(prop), place).by(way).on(Layer::Rule);
    pen.fill(place.inset(-3.0, 0.0), 3.0, palette.background);
    pen.fill(place, 3.0, if at_mb > bar.most { palette.rule } else { palette.text });
}

/// The third step. The piece drops from `origin`.
pub fn draw(
    pen: &mut Pen,
    board: &Board,
    row: usize,
    limit: &UserLimit,
    piece_mb: f64,
    origin: Rect,
) {
    let (view, bar) = (board.view, board.bar(row));
    let (palette, language) = (view.palette, view.language);
    let [floor_mb, share_mb, cap_mb, base_mb] =
        [limit.minimum_share, limit.share, limit.cap, limit.base].map(mb);
    let has_cap = view.has_built(Move::Cap);
    let bound_mb = if has_cap && limit.decided_by == Term::Cap { cap_mb } else { share_mb };
    board.piece(
        pen,
        Role::prop("bound"),
        bar.span(0.0, piece_mb.min(bound_mb)),
        Some(origin),
        palette.operand,
        &[],
    );
    growth(pen, board, "floor", row, [piece_mb.min(bound_mb), bound_mb]);
    if bound_mb < share_mb {
        pen.group("cut off")
            .during(0.4, 0.9)
            .tile(dashed(bar.span(bound_mb, share_mb).inset(2.0, 0.0), palette.refusal));
    }
    let end_mb = if view.has_built(Move::Round) { base_mb } else { bound_mb };
    if view.has_built(Move::Round) {
        growth(pen, board, "round", row, [bound_mb, base_mb]);
        pen.thing(bar.span(0.0, base_mb), Target::Term(Term::Base));
    }
    pen.thing(bar.span(0.0, bound_mb), Target::Term(Term::Share));
    let lead = if view.has_built(Move::Round) && end_mb != bound_mb {
        bare(bound_mb) + " → "
    } else {
        String::new()
    };
    board.result(pen, "bound", row, end_mb, &lead, &figure(end_mb), palette.text);

    let note = |name: &str, words: String, is_biting: bool| {
        let (name_ink, ink) =
            if is_biting { (palette.text, palette.text) } else { (palette.operand, palette.muted) };
        board.note_text().bold(format!("{name}  "), name_ink).plain(words, ink)
    };
    let percent = decimal(limit.minimum_percent.into(), 1);
    let words = tr!(language, "bounds-floor", percent, current = bare(mb(limit.current)));
    let floor = (
        note(
            phrase!(language, "sharing-floor"),
            words,
            floor_mb > piece_mb && bound_mb == share_mb,
        ),
        floor_mb,
        Prop::Floor,
    );
    let words = cap_words(board, limit) + if cap_mb > bar.most { " →" } else { "" };
    let cap = (note(Word::Cap.text(language), words, bound_mb < share_mb), cap_mb, Prop::Cap);
    let mut notes = vec![floor];
    notes.extend(has_cap.then_some(cap));
    notes.order_by(|one, other| one.1.total_cmp(&other.1));
    // Each stands beside its post, on the side away from the other if there is room.
    let (mut taken_x, mut free_x) = (
        f32::MIN,
        board.right_x() - notes.iter().map(|note| note.0.width() + 20.0).sum::<f32>() + 20.0,
    );
    for (text, at_mb, prop) in notes {
        post(pen, board, row, at_mb, prop);
        let (x, width) = (bar.x(at_mb), text.width());
        let before_x = x - 14.0 - width;
        let fits_before = before_x >= taken_x.max(board.left_x());
        let is_before = fits_before && (taken_x == f32::MIN || x + 14.0 + width > board.right_x());
        let x = if is_before { before_x } else { (x + 14.0).max(taken_x) };
        let x = x.min(free_x);
        free_x += width + 20.0;
        let span = board.note(&mut pen.group(("note", prop)).during(0.3, 0.7), row, x, text);
        taken_x = span[1].max(bar.x(at_mb)) + 20.0;
    }
    pen.thing(
        Rect::centred(point(bar.x(cap_mb), bar.rect.centre().y), 14.0, bar.rect.height),
        Target::Term(Term::Cap),
    );
}
