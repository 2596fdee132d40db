//! What lets a viewer play, over the stage: a bet's answer, and what to do next.

use bevy_egui::egui::{self, Align2, Context, CursorIcon, RichText, Stroke, StrokeKind, Ui};

use super::{
    Command, Session,
    keys::Action,
    mode::Mode,
    style::{self, HEADING_SIZE},
    widgets::{self, StageView},
};

fn card(
    context: &Context,
    name: &str,
    stage: egui::Rect,
    pivot: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    let frame =
        egui::Frame::window(&context.global_style()).inner_margin(egui::Margin::symmetric(20, 12));
    let area = egui::Area::new(name.to_owned().into())
        .pivot(pivot)
        .fixed_pos(pivot.pos_in_rect(&stage.shrink(8.0)));
    area.default_width(stage.width() - 60.0).show(context, |ui| {
        ui.set_max_width(stage.width() - 20.0);
        frame.show(ui, contents);
    });
}

/// Takes a click on a choice. Then it rings the right one and the one that was picked, and says why.
pub fn bet_ui(ui: &Ui, view: &StageView, session: &Session, actions: &mut Vec<Action>) {
    for (choice, place) in view.frame.choices.iter().enumerate() {
        let button = ui.interact(
            view.screen_from_stage(*place),
            egui::Id::new("choice").with(choice),
            egui::Sense::CLICK,
        );
        actions.extend(
            button
                .on_hover_cursor(CursorIcon::PointingHand)
                .clicked()
                .then_some(Action::Answer(choice)),
        );
    }
    let Some((bet, Some(picked))) = session.screening.bet() else { return };
    let palette = session.look().theme.palette();
    for (choice, ink) in [(picked, palette.refusal), (bet.right, palette.pass)] {
        let Some(place) = view.frame.choices.get(choice) else { continue };
        ui.painter().rect_stroke(
            view.screen_from_stage(*place),
            10.0,
            Stroke::new(5.0, style::colour(ink)),
            StrokeKind::Middle,
        );
    }
    let verdict =
        RichText::new(bet.verdict(picked, session.look().language)).font(style::bold(HEADING_SIZE));
    card(
        ui.ctx(),
        &format!("verdict {}", session.beat_index()),
        view.response.rect,
        Align2::CENTER_BOTTOM,
        |ui| {
            // It takes the question's place.
            let size = view.response.rect.size() * egui::vec2(1.0, 0.1) - egui::vec2(60.0, 8.0);
            ui.add_sized(size, egui::Label::new(verdict).wrap());
        },
    );
}

/// At a story's end, and all the while in a booth.
pub fn offers_ui(
    context: &Context,
    stage: egui::Rect,
    session: &Session,
    mode: &Mode,
    actions: &mut Vec<Action>,
) {
    let (language, screening) = (session.look().language, &session.screening);
    let is_inviting = session.is_in_booth && screening.playhead.is_looping;
    let is_over =
        screening.is_over() && (!mode.is_presenting || screening.is_quiz() || session.is_in_booth);
    let is_experimenting = session.is_panel_open && !screening.is_quiz();
    if !(is_inviting || is_over) || is_experimenting || mode.is_blank || screening.bet().is_some() {
        return;
    }
    let has_bets = screening.timeline().beats.iter().any(|beat| beat.bet.is_some());
    let offers = [
        (
            !is_inviting && !screening.is_quiz(),
            phrase!(language, "page-again"),
            Action::Move(Command::PlayFrom(0.0)),
        ),
        (has_bets && is_inviting, phrase!(language, "page-bet"), Action::NextBet),
        (!screening.is_quiz(), phrase!(language, "page-quiz"), Action::ToggleQuiz),
        (screening.is_quiz(), phrase!(language, "page-leave-quiz"), Action::ToggleQuiz),
        (true, phrase!(language, "page-challenges"), Action::Challenges),
        (
            !mode.is_presenting && !mode.is_gallery_open,
            phrase!(language, "page-stories"),
            Action::ToggleGallery,
        ),
    ];
    let heading = screening.score().or(is_inviting.then(|| tr!(language, "booth-invitation")));
    card(context, &format!("offers {heading:?}"), stage, Align2::RIGHT_TOP, |ui| {
        ui.horizontal_wrapped(|ui| {
            heading.iter().for_each(|heading| {
                _ = ui.label(RichText::new(heading).font(style::bold(HEADING_SIZE)))
            });
            for (_, text, action) in offers.into_iter().filter(|offer| offer.0) {
                actions.extend(widgets::button(ui, text).clicked().then_some(action));
            }
        });
    });
}
