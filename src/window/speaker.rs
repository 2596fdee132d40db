//! The speaker's window: the stage, the next beat, the notes and a timer, and for questions the
//! overview and the laboratory.

use std::time::Duration;
use yarnscope_film::story::{chapter_index_at, hold_s};

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{self, Align, Align2, Layout, RichText, Sense, Ui},
};
use yarnscope_host::clock::Instant;

use super::{
    Command, Session, WindowSystems,
    alarm::Alarm,
    input::Input,
    keys::Action,
    layout::{PANEL_WIDTH, Parts},
    loader::Loader,
    mode::Mode,
    overview::overview_ui,
    pointer::{Pointer, Viewer},
    screens::{Screens, SpeakerPass},
    style::{self, HEADING_SIZE},
    transport::{beat_counter, minutes_and_seconds},
    view::{self, Controls},
    widgets::{self, Showing, StageImages, StageView},
};

const NOTES_SIZE: f32 = 34.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Timer>()
        .add_systems(SpeakerPass, speaker_pass.run_if(resource_exists::<Session>))
        .add_systems(Last, start_timer.in_set(WindowSystems::Rest));
}

/// When the talk began: at the first click after the presenter opened or the timer was reset.
#[derive(Resource, Default)]
struct Timer(Option<Instant>);

fn start_timer(session: Res<Session>, mode: Res<Mode>, mut timer: ResMut<Timer>) {
    if !mode.is_presenting {
        timer.0 = None;
    } else if session.playhead().is_playing() {
        timer.0.get_or_insert_with(Instant::now);
    }
}

fn speaker_pass(
    screens: Res<Screens>,
    mut contexts: Query<&mut EguiContext>,
    mut images: StageImages,
    mut session: ResMut<Session>,
    mut loader: ResMut<Loader>,
    mut pointer: ResMut<Pointer>,
    mut mode: ResMut<Mode>,
    mut controls: ResMut<Controls>,
    mut input: ResMut<Input>,
    mut timer: ResMut<Timer>,
    alarm: Res<Alarm>,
) {
    let Some(screen) = screens.speaker else { return };
    let Some(mut ui) = view::root_ui(&mut contexts, screen) else { return };
    let (context, shown) = (ui.ctx().clone(), Showing::on_stage(&session));
    controls.dialogs_ui(&context, &mut session, &mut loader, &alarm);
    // Space turns a beat, so it must not also press a button.
    if !session.is_panel_open && context.memory(|memory| memory.top_modal_layer().is_none()) {
        ui.memory_mut(egui::Memory::stop_text_input);
    }
    if let Some(marked) = mode.overview {
        overview_ui(&mut ui, marked, &session, &mut images, &mut input.actions);
        return controls.overlays_ui(&context, ui.max_rect(), &session, &mut mode, &alarm);
    }

    let mut beside_panel = ui.max_rect();
    if session.is_panel_open {
        let (session, mode, controls) = (&mut *session, &mut *mode, &mut *controls);
        Parts { session, mode, controls, actions: &mut input.actions, images: &mut images }
            .laboratory_ui(&mut ui);
        beside_panel.max.x -= PANEL_WIDTH;
    }
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(beside_panel));
    view::bar(egui::Panel::top("status").exact_size(104.0)).show(&mut ui, |ui| {
        status_ui(ui, &session, &mut timer, &mut input.actions, &alarm);
    });
    view::bar(egui::Panel::bottom("tools").exact_size(72.0))
        .show(&mut ui, |ui| tools_ui(ui, &session, &mode, &mut input.actions));
    let room = ui.available_rect_before_wrap().shrink2(egui::vec2(24.0, 0.0));
    // Beside the laboratory, the picture is for pointing at, and has no preview next to it.
    let [across, down] = if session.is_panel_open { [1.0, 0.85] } else { [0.58, 0.62] };
    let now_width = (room.width() * across).min(room.height() * down * 16.0 / 9.0);
    let now_room = egui::Rect::from_min_size(room.min, egui::vec2(16.0, 9.0) * now_width / 16.0);
    let (now, frame) =
        images.paint(ui.painter(), "now".into(), now_room, Showing::on_stage(&session));
    view::outline(&ui, now);
    if mode.is_blank {
        ui.painter().rect_filled(now, 0.0, egui::Color32::from_black_alpha(235));
        let text = phrase!(session.look().language, "speaker-screen-blank");
        let font = style::bold(NOTES_SIZE);
        ui.painter().text(now.center(), Align2::CENTER_CENTER, text, font, egui::Color32::WHITE);
    }

    if session.is_panel_open {
        let response = ui.interact(now, "stage".into(), Sense::CLICK);
        controls.laboratory.stage_ui(
            &mut ui,
            &StageView { response: &response, frame: &frame },
            &mut session,
        );
    } else {
        let beside = room.with_min_x(now.right() + 24.0).with_max_y(now.bottom());
        ui.scope_builder(egui::UiBuilder::new().max_rect(beside), |ui| {
            next_ui(ui, &session, &mut images)
        });
    }
    pointer.ui(&ui, Viewer::Speaker, now, &mode, &alarm);
    let below = room.with_min_y(now.bottom() + 24.0).with_max_y(room.bottom());
    ui.scope_builder(egui::UiBuilder::new().max_rect(below), |ui| notes_ui(ui, &session));
    controls.overlays_ui(ui.ctx(), now, &session, &mut mode, &alarm);
    if Showing::on_stage(&session) != shown {
        // The room's window may have been drawn already.
        alarm.ring();
    }
}

fn tools_ui(ui: &mut Ui, session: &Session, mode: &Mode, actions: &mut Vec<Action>) {
    let language = session.look().language;
    let tools = [
        (phrase!(language, "speaker-overview"), Action::ToggleOverview, false),
        (phrase!(language, "speaker-pointer"), Action::TogglePointer, mode.is_pointing),
        (phrase!(language, "speaker-laboratory"), Action::TogglePanel, session.is_panel_open),
        (phrase!(language, "speaker-blank"), Action::ToggleBlank, mode.is_blank),
        // A page cannot move its tabs.
        #[cfg(not(target_family = "wasm"))]
        (phrase!(language, "speaker-swap-screens"), Action::SwapScreens, false),
    ];
    ui.horizontal_centered(|ui| {
        for (text, action, is_on) in tools {
            let button = if is_on { widgets::primary_button } else { widgets::button };
            actions.extend(button(ui, text).clicked().then_some(action));
        }
    });
}

fn status_ui(
    ui: &mut Ui,
    session: &Session,
    timer: &mut Timer,
    actions: &mut Vec<Action>,
    alarm: &Alarm,
) {
    let language = session.look().language;
    let elapsed = timer.0.map_or(Duration::ZERO, |start| start.elapsed());
    if timer.0.is_some() {
        alarm.ring_within(Duration::from_secs(elapsed.as_secs() + 1) - elapsed);
    }
    ui.horizontal_centered(|ui| {
        let (clock, _) = ui.allocate_exact_size(egui::vec2(176.0, 72.0), Sense::hover());
        let (time, ink) = (minutes_and_seconds(elapsed.as_secs_f64()), ui.visuals().text_color());
        ui.painter().text(clock.left_center(), Align2::LEFT_CENTER, time, style::bold(56.0), ink);
        if widgets::button(ui, phrase!(language, "speaker-reset")).clicked() {
            timer.0 = None;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let next = widgets::primary_button(ui, phrase!(language, "speaker-next"));
            actions.extend(next.clicked().then_some(Action::Move(Command::NextBeat)));
            let back = widgets::button(ui, phrase!(language, "speaker-back"));
            actions.extend(back.clicked().then_some(Action::Move(Command::PreviousBeat)));
            ui.add_space(24.0);
            ui.label(RichText::new(beat_counter(session)).font(style::bold(28.0)));
            let timeline = session.timeline();
            if let Some(index) = chapter_index_at(timeline, session.at_s()) {
                ui.add_space(12.0);
                let title = RichText::new(&timeline.chapters[index].title).size(28.0).weak();
                ui.add(egui::Label::new(title).truncate());
            }
        });
    });
}

fn next_ui(ui: &mut Ui, session: &Session, images: &mut StageImages) {
    let (language, timeline) = (session.look().language, session.timeline());
    let heading = |text: &str| RichText::new(text).font(style::bold(HEADING_SIZE)).weak();
    let Some(beat) = session.playhead().next_beat_to_play(timeline) else {
        ui.label(heading(phrase!(language, "speaker-last-beat")));
        return;
    };
    let beat = &timeline.beats[beat];
    ui.label(heading(phrase!(language, "speaker-next-click")));
    let width = ui.available_width().min((ui.available_height() - 100.0) * 16.0 / 9.0).max(32.0);
    let (_, room) = ui.allocate_space(egui::vec2(width, width * 9.0 / 16.0));
    let showing = Showing::new(session.story(), hold_s(beat), session.look());
    view::outline(ui, images.paint(ui.painter(), "next".into(), room, showing).0);
    ui.label(RichText::new(&beat.caption).size(HEADING_SIZE));
}

fn notes_ui(ui: &mut Ui, session: &Session) {
    let index = session.beat_index();
    let beat = &session.timeline().beats[index];
    let text = match beat.notes.as_str() {
        "" => RichText::new(&beat.caption).weak(),
        notes => RichText::new(notes),
    };
    egui::ScrollArea::vertical().id_salt(index).auto_shrink(false).show(ui, |ui| {
        ui.label(text.size(NOTES_SIZE).line_height(Some(NOTES_SIZE * 1.35)));
    });
}
