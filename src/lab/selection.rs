//! What is selected, and pointing at things on the stage.

use bevy_egui::egui::{CursorIcon, RichText, Stroke, StrokeKind, Tooltip, Ui};
use yarnscope_core::trace::{QueueId, QueueInfo, Subject};
use yarnscope_film::{frame, frame::Rect, story::Focus};
use yarnscope_lab::{Inspector, Pick, focus_on};

use crate::{
    session::Session,
    widgets::{StageView, style},
};

#[derive(Default)]
pub struct Selection {
    /// The run that the others belong to.
    run: usize,
    pick: Option<Pick>,
    /// The path of the queue that was last edited, whose sliders must not give way to another's.
    kept_queue: Option<String>,
}

pub fn inspector(session: &Session) -> Inspector<'_> {
    let shot = session.shot();
    Inspector { trace: &shot.trace, moment: shot.moment, language: session.look().language }
}

fn on_stage(session: &Session) -> Option<Subject> {
    frame::subject(session.story(), session.at_s(), session.look().language)
}

impl Selection {
    pub fn select(&mut self, subject: Subject, session: &Session) {
        let shot = session.shot();
        let pick = Some(Pick::of(subject, &shot.trace, shot.moment));
        *self = Self { run: shot.run, pick, kept_queue: None };
    }

    pub fn clear(&mut self) {
        self.pick = None;
    }

    pub fn picked(&self, session: &Session) -> Option<Subject> {
        let shot = session.shot();
        self.pick.as_ref().filter(|_| shot.run == self.run)?.resolve(&shot.trace, shot.moment)
    }

    /// What was picked, or else what the stage is about.
    pub fn subject(&self, session: &Session) -> Option<Subject> {
        self.picked(session).or_else(|| on_stage(session))
    }

    pub fn focus(&self, session: &Session) -> Focus {
        let focus_on = |subject| focus_on(subject, &session.shot().trace);
        let picked = self.picked(session).map(focus_on).filter(|focus| focus.queue.is_some());
        picked.or_else(|| on_stage(session).map(focus_on)).unwrap_or_default()
    }

    /// The queue that the controls change; `None` when the run has none.
    pub fn queue(&self, session: &Session) -> Option<QueueId> {
        let (shot, path) = (session.shot(), self.kept_queue.as_ref());
        let is_kept = |queue: &QueueInfo| shot.run == self.run && Some(&queue.path) == path;
        let kept = shot.trace.queues.iter().position(is_kept).map(|index| QueueId(index as u32));
        kept.or_else(|| self.focus(session).queue)
    }

    pub fn keep_queue(&mut self, path: String, session: &Session) {
        let run = session.shot().run;
        let pick = self.pick.take().filter(|_| run == self.run);
        *self = Self { run, pick, kept_queue: Some(path) };
    }

    /// Has the stage show the selection's queue and user, for as long as the panel is open.
    pub fn steer(&self, session: &mut Session) {
        let picked = self.picked(session).filter(|_| session.is_panel_open);
        let focus = picked.map(|subject| focus_on(subject, &session.shot().trace));
        session.selection = focus.unwrap_or_default();
    }

    /// Names what is under the pointer, and rings what is selected. True when a click selects.
    pub fn stage_ui(&mut self, ui: &Ui, view: &StageView, session: &Session) -> bool {
        let palette = session.look().theme.palette();
        let ring = |rect: Rect, colour| {
            let (rect, stroke) =
                (view.screen_from_stage(rect).expand(3.0), Stroke::new(2.5, colour));
            let painter = ui.painter().with_clip_rect(view.response.rect);
            painter.rect_stroke(rect, 8.0, stroke, StrokeKind::Outside);
        };
        let picked = self.picked(session).filter(|_| session.is_panel_open);
        let targets = view.frame.targets.iter();
        if let Some((rect, _)) = targets.rev().find(|(_, subject)| Some(*subject) == picked) {
            ring(*rect, style::colour(palette.text));
        }
        let pointer = view.response.interact_pointer_pos().or(view.response.hover_pos());
        let target =
            pointer.and_then(|pointer| view.frame.target_at(view.stage_from_screen(pointer)));
        let Some((rect, subject)) = target else {
            if view.response.clicked() {
                self.clear();
                ui.ctx().request_repaint();
            }
            return false;
        };
        if Some(subject) != picked {
            ring(rect, style::colour(palette.rule));
        }
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        let (name, about) = inspector(session).name(subject);
        let (context, layer) = (ui.ctx().clone(), ui.layer_id());
        let below = view.screen_from_stage(rect).expand(4.0);
        let mut tooltip =
            Tooltip::always_open(context, layer, view.response.id.with(subject), below);
        tooltip.popup = tooltip.popup.interactable(false);
        tooltip.show(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(name).font(style::bold(style::BODY_SIZE)));
            ui.label(RichText::new(about).small().weak());
        });
        if view.response.clicked() {
            self.select(subject, session);
            ui.ctx().request_repaint();
        }
        view.response.clicked()
    }
}
