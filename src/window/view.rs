//! The stage's window: the stage between its bars, the laboratory beside it, and dialogs over it.

use super::play;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{self, Margin, Sense, Ui},
};
use yarnscope_film::frame::Frame;

use super::{
    Command, Session,
    alarm::Alarm,
    explainer::Explainer,
    gallery::Gallery,
    help::help_ui,
    host::Exporter,
    input::Input,
    keys::Action,
    layout::Parts,
    loader::Loader,
    mode::Mode,
    notices::Notices,
    overview::overview_ui,
    pointer::{Pointer, Viewer},
    screens::{Screen, Screens, StagePass},
    widgets::{FileChooser, Showing, StageImages, StageView},
};
use crate::lab::Laboratory;

pub const MARGIN: i8 = 24;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<MainStage>()
        .add_systems(StagePass, stage_pass.run_if(resource_exists::<Session>));
}

#[derive(Resource, Default)]
pub struct Controls {
    pub laboratory: Laboratory,
    pub chooser: FileChooser,
    pub exporter: Exporter,
    pub notices: Notices,
    pub gallery: Gallery,
    pub explainer: Explainer,
    pub is_paste_wanted: bool,
    /// Files and folders that have just been dropped, pasted or chosen.
    pub given: Vec<std::path::PathBuf>,
}

/// The stage as it was last painted.
#[derive(Resource)]
pub struct MainStage {
    pub rect: egui::Rect,
    pub frame: Arc<Frame>,
}

impl Default for MainStage {
    fn default() -> Self {
        Self { rect: egui::Rect::ZERO, frame: Arc::default() }
    }
}

impl Controls {
    /// Runs first in each pass of the window that has the controls.
    pub fn dialogs_ui(
        &mut self,
        context: &egui::Context,
        session: &mut Session,
        loader: &mut Loader,
        alarm: &Alarm,
    ) {
        let language = session.look().language;
        self.laboratory.dialogs_ui(context, session);
        self.exporter.ui(context, session, &mut self.notices, alarm);
        self.given.extend(self.chooser.ui(context));
        if matches!(self.explainer, Explainer::Wanted) {
            self.explainer = Explainer::of_stage(session, loader.source());
        }
        self.is_paste_wanted |= self.explainer.ui(context, session.look(), alarm);
        if !self.given.is_empty() || self.is_paste_wanted {
            alarm.ring();
        }
        loader.ui(context, language);
    }

    /// What is meant for the speaker alone, where they have a window of their own.
    pub fn overlays_ui(
        &mut self,
        context: &egui::Context,
        over: egui::Rect,
        session: &Session,
        mode: &mut Mode,
        alarm: &Alarm,
    ) {
        let language = session.look().language;
        self.notices.ui(context, over, language, alarm);
        if mode.is_help_open && help_ui(context, language, mode.is_presenting) {
            mode.is_help_open = false;
        }
    }
}

pub fn root_ui(contexts: &mut Query<&mut EguiContext>, screen: Screen) -> Option<Ui> {
    let context = contexts.get_mut(screen.camera).ok()?.get_mut().clone();
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    Some(Ui::new(context, "window".into(), whole))
}

/// A bar has no fill of its own: the camera clears to that colour, which costs far less.
pub fn bar(panel: egui::Panel) -> egui::Panel {
    let frame = egui::Frame::new().inner_margin(Margin::symmetric(MARGIN, 0));
    panel.resizable(false).show_separator_line(false).frame(frame)
}

pub fn outline(ui: &Ui, picture: egui::Rect) {
    let stroke = egui::Stroke::new(1.5, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_stroke(picture, 0.0, stroke, egui::StrokeKind::Outside);
}

fn stage_pass(
    screens: Res<Screens>,
    mut contexts: Query<&mut EguiContext>,
    mut images: StageImages,
    mut session: ResMut<Session>,
    mut mode: ResMut<Mode>,
    mut stage: ResMut<MainStage>,
    mut controls: ResMut<Controls>,
    mut input: ResMut<Input>,
    mut loader: ResMut<Loader>,
    mut pointer: ResMut<Pointer>,
    alarm: Res<Alarm>,
) {
    let Some(mut ui) = root_ui(&mut contexts, screens.stage) else { return };
    let context = ui.ctx().clone();
    let (session, controls) = (&mut *session, &mut *controls);
    let has_controls = screens.speaker.is_none();
    if has_controls {
        controls.dialogs_ui(&context, session, &mut loader, &alarm);
        if session.screening.is_over() && !session.screening.is_quiz() {
            mode.is_gallery_open |= std::mem::take(&mut mode.offers_gallery);
        }
        if let Some(marked) = mode.overview {
            overview_ui(&mut ui, marked, session, &mut images, &mut input.actions);
            return controls.overlays_ui(&context, ui.max_rect(), session, &mut mode, &alarm);
        }
    }
    let mut parts = Parts {
        session,
        mode: &mut mode,
        controls,
        actions: &mut input.actions,
        images: &mut images,
    };
    let room =
        if has_controls { parts.arrange(&mut ui, screens.is_compact) } else { ui.max_rect() };
    if !mode.is_blank {
        let (rect, frame) =
            images.paint(ui.painter(), "stage".into(), room, Showing::on_stage(session));
        *stage = MainStage { rect, frame };
    }
    if !mode.is_presenting {
        outline(&ui, stage.rect);
    }
    let is_clicker =
        mode.is_blank || (mode.is_presenting && !(has_controls && session.is_panel_open));
    if is_clicker {
        clicker_ui(&mut ui, room, &mut input.actions);
    }
    if !mode.is_blank {
        let response = ui.interact(
            stage.rect,
            "stage".into(),
            if is_clicker { Sense::hover() } else { Sense::CLICK },
        );
        let view = StageView { response: &response, frame: &stage.frame };
        play::bet_ui(&ui, &view, session, &mut input.actions);
        if !is_clicker && !session.screening.is_quiz() {
            controls.laboratory.stage_ui(&mut ui, &view, session);
        }
        play::offers_ui(&context, stage.rect, session, &mode, &mut input.actions);
    }
    pointer.ui(&ui, Viewer::Room, stage.rect, &mode, &alarm);

    if let Some(notice) = session.take_notice() {
        controls.notices.say(notice);
        alarm.ring();
    }
    if has_controls && !mode.is_blank {
        controls.overlays_ui(&context, stage.rect, session, &mut mode, &alarm);
    }
}

/// While presenting, the mouse is a clicker and its pointer is hidden. A finger has no second
/// button and no keys, so it goes back on the left, and is given a way out.
fn clicker_ui(ui: &mut Ui, room: egui::Rect, actions: &mut Vec<Action>) {
    let response = ui.interact(room, "clicker".into(), Sense::CLICK);
    let is_finger = ui.input(|input| input.has_touch_screen());
    let is_on_left = |place: egui::Pos2| is_finger && place.x < room.left() + room.width() / 4.0;
    if response.clicked() && !response.interact_pointer_pos().is_some_and(is_on_left) {
        actions.push(Action::Move(Command::NextBeat));
    } else if response.clicked() || response.secondary_clicked() {
        actions.push(Action::Move(Command::PreviousBeat));
    }
    if is_finger {
        let side = 44.0 / ui.ctx().zoom_factor();
        let corner = room.with_min_x(room.right() - side).with_max_y(room.top() + side);
        let cross = egui::RichText::new("×").size(side * 0.6).weak();
        let exit = ui.place(corner, egui::Button::new(cross).frame(false));
        actions.extend(exit.clicked().then_some(Action::TogglePresent));
    }
}
