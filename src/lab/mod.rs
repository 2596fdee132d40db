//! The laboratory's panel: why above, what if below.

mod actions;
mod bookmark;
mod challenge;
mod decisions;
mod editor;
mod footer;
mod gains;
mod inspector;
mod outcome;
#[cfg(target_family = "wasm")]
mod outside;
mod parts;
mod plot;
mod queues;
mod reshape;
mod runs;
mod saving;
mod selection;
mod slider;
mod time_scale;
mod waits;
mod what_if;

use bevy_egui::egui::{self, Context, CursorIcon, Frame, Panel, Sense, Ui, vec2};
use yarnscope_core::trace::QueueId;

use self::{
    actions::Actions, challenge::ChallengeView, decisions::Decisions, editor::Editor,
    inspector::InspectorView, parts::tabs, plot::PlotView, queues::Queues, saving::Saving,
    selection::Selection, what_if::WhatIf,
};
use super::{
    session::Session,
    widgets::{StageImages, StageView},
};

/// Of the panel's height.
const WHY_SHARE: f32 = 0.515;
/// A lower panel, as on a phone, shows one half at a time.
const LEAST_HEIGHT_FOR_BOTH: f32 = 720.0;

/// The keys that belong to the laboratory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabKey {
    BackToScript,
    Compare,
    Undo,
    Redo,
    SaveAs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum WhyTab {
    #[default]
    Inspector,
    Plot,
    Decisions,
    Queues,
    /// Only for a fork.
    Gains,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum WhatIfTab {
    #[default]
    Queue,
    Cluster,
    Act,
}

#[derive(Default)]
pub struct Laboratory {
    script_version: Option<u64>,
    editor: Editor,
    selection: Selection,
    saving: Saving,
    /// How far down the line between the halves has been dragged.
    divider_shift: f32,
    /// Where there is room for only one half.
    shows_why: bool,
    why_tab: WhyTab,
    what_if_tab: WhatIfTab,
    inspector: InspectorView,
    plot: PlotView,
    decisions: Decisions,
    queues: Queues,
    challenge: ChallengeView,
    /// The outcome that was last said over the stage.
    said: Option<String>,
    what_if: WhatIf,
    actions: Actions,
}

impl Laboratory {
    /// Runs first in every pass, also while the panel is shut.
    pub fn dialogs_ui(&mut self, context: &Context, session: &mut Session) {
        if self.script_version != Some(session.script_version()) {
            self.start_afresh(session);
        }
        self.editor.settle(context, session);
        self.saving.ui(context, &mut self.editor, session);
        self.challenge.follow(session);
        self.steer(session);
    }

    /// Turns the stage to what the panel has chosen.
    fn steer(&mut self, session: &mut Session) {
        self.selection.steer(session);
        self.plot.scale.follow(session);
        session.selection.span_ms =
            self.plot.scale.zoomed_ms(session).filter(|_| session.is_panel_open);
    }

    fn start_afresh(&mut self, session: &mut Session) {
        let Self { divider_shift, why_tab, what_if_tab, .. } = *self;
        let script_version = Some(session.script_version());
        *self = Self { script_version, divider_shift, why_tab, what_if_tab, ..Self::default() };
        if actions::is_sandbox(session) {
            self.what_if_tab = if session.shot().trace.apps.is_empty() {
                WhatIfTab::Act
            } else {
                WhatIfTab::Queue
            };
            session.is_panel_open = true;
        }
    }

    pub fn on_key(&mut self, key: LabKey, session: &mut Session) {
        match key {
            LabKey::BackToScript => {
                self.editor.back_to_script(session);
                self.selection = Selection::default();
            }
            LabKey::Undo => self.editor.undo(session),
            LabKey::Redo => self.editor.redo(session),
            LabKey::Compare => {
                self.editor.toggle_comparison(session);
                if self.editor.is_compared {
                    (self.why_tab, self.shows_why) = (WhyTab::Gains, true);
                }
            }
            LabKey::SaveAs => self.saving.begin(session),
        }
    }

    pub fn stage_ui(&mut self, ui: &mut Ui, view: &StageView, session: &mut Session) {
        if self.selection.stage_ui(ui, view, session) {
            (session.is_panel_open, self.shows_why) = (true, true);
            if matches!(self.why_tab, WhyTab::Decisions | WhyTab::Queues | WhyTab::Gains) {
                self.why_tab = WhyTab::Inspector;
            }
        }
    }

    pub fn panel_ui(&mut self, ui: &mut Ui, session: &mut Session, images: &mut StageImages) {
        ui.spacing_mut().scroll = parts::scroll_style();
        if self.challenge.is_posed() {
            self.challenge.ui(ui, &mut self.editor, session);
            return self.steer(session);
        }
        let height = ui.available_height();
        let key = plain(Panel::bottom("lab footer"))
            .show(ui, |ui| footer::footer_ui(ui, &self.editor, session));
        if let Some(key) = key.inner {
            self.on_key(key, session);
        }
        if runs::is_on_closing_card(session) && !session.playhead().is_playing() {
            let chosen =
                egui::CentralPanel::no_frame().show(ui, |ui| runs::runs_ui(ui, session, images));
            if let Some(at_s) = chosen.inner {
                self.editor.visit(at_s, session);
                ui.ctx().request_repaint();
            }
        } else if height < LEAST_HEIGHT_FOR_BOTH {
            let language = session.look().language;
            let halves = [
                (false, phrase!(language, "lab-change")),
                (true, phrase!(language, "lab-inspect")),
            ];
            egui::CentralPanel::no_frame().show(ui, |ui| {
                super::widgets::segmented(ui, &mut self.shows_why, &halves);
                if self.shows_why { self.why_ui(ui, session) } else { self.what_if_ui(ui, session) }
            });
            // There is no room for it that would not cover a slider.
            let problem = self.editor.problem.as_ref().map(|problem| problem.message.clone());
            let said =
                problem.or(outcome::sentence(&self.editor, session)).filter(|_| !self.shows_why);
            if std::mem::replace(&mut self.said, said.clone()) != said {
                said.into_iter().for_each(|said| session.notify(said));
            }
        } else {
            self.halves_ui(ui, height, session);
        }
        // The stage is painted after the panel, so it shows an edit in the frame that made it.
        self.editor.settle(ui.ctx(), session);
        self.steer(session);
    }

    fn halves_ui(&mut self, ui: &mut Ui, height: f32, session: &mut Session) {
        let why_height =
            (WHY_SHARE * height + self.divider_shift).clamp(0.2 * height, 0.7 * height);
        let why = plain(Panel::top("lab why")).exact_size(why_height);
        why.show(ui, |ui| self.why_ui(ui, session));
        self.divider_shift = why_height - WHY_SHARE * height + divider_ui(ui);
        egui::CentralPanel::no_frame().show(ui, |ui| self.what_if_ui(ui, session));
    }

    /// The outcome stands at the foot of this half, so that it moves no slider in the other.
    fn why_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let outcome = plain(Panel::bottom("lab outcome"))
            .show(ui, |ui| outcome::outcome_ui(ui, &mut self.editor, session));
        if outcome.inner {
            self.on_key(LabKey::BackToScript, session);
        }
        let language = session.look().language;
        let choices = [
            (WhyTab::Inspector, phrase!(language, "lab-why")),
            (WhyTab::Plot, phrase!(language, "lab-plot")),
            (WhyTab::Decisions, phrase!(language, "lab-decisions")),
            (WhyTab::Queues, phrase!(language, "lab-queues")),
            (WhyTab::Gains, phrase!(language, "lab-gains")),
        ];
        let is_forked = self.editor.experiment.forks().contains_key(&session.shot().run);
        if self.why_tab == WhyTab::Gains && !is_forked {
            self.why_tab = WhyTab::Inspector;
        }
        let offered = &choices[..choices.len() - usize::from(!is_forked)];
        ui.horizontal(|ui| tabs(ui, &mut self.why_tab, offered));
        let selection = &mut self.selection;
        match self.why_tab {
            WhyTab::Inspector => {
                if let Some(edit) = self.inspector.ui(ui, selection, session) {
                    self.editor.edit(&edit, session);
                }
            }
            WhyTab::Plot => self.plot.ui(ui, selection, session),
            WhyTab::Decisions => self.decisions.ui(ui, selection, session),
            WhyTab::Queues => {
                // A queue that Hadoop creates on demand is not in the configuration to be changed.
                let configured = self.editor.run(session).queues_by_path();
                let is_configured = |queue: &QueueId| {
                    configured
                        .iter()
                        .any(|(path, _)| *path == session.shot().trace.queues[queue.index()].path)
                };
                if let Some(queue) = selection.queue(session).filter(is_configured) {
                    let (form, trace) = (&mut self.what_if.reshaping, &session.shot().trace);
                    let buttons = plain(Panel::bottom("reshape"))
                        .show(ui, |ui| form.buttons_ui(ui, trace, queue, language));
                    if buttons.inner {
                        (self.what_if_tab, self.shows_why) = (WhatIfTab::Queue, false);
                    }
                }
                self.queues.ui(ui, selection, session);
            }
            WhyTab::Gains => {
                _ = self
                    .editor
                    .change(session.shot().run)
                    .inspect(|change| gains::gains_ui(ui, &change.gains, session))
            }
        }
    }

    fn what_if_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let language = session.look().language;
        let choices = [
            (WhatIfTab::Queue, phrase!(language, "table-queue")),
            (WhatIfTab::Cluster, phrase!(language, "lab-cluster")),
            (WhatIfTab::Act, phrase!(language, "lab-act")),
        ];
        ui.horizontal(|ui| {
            ui.heading(phrase!(language, "lab-what-if"));
            ui.add_space(ui.available_width() - parts::tabs_width(ui, &choices));
            tabs(ui, &mut self.what_if_tab, &choices);
        });
        let Some(queue) = self.selection.queue(session) else {
            let nothing = phrase!(language, "lab-no-cluster-stage");
            ui.weak(nothing);
            return;
        };
        // The sliders keep their order while the story plays, and once one has been moved.
        if !session.playhead().is_playing()
            && self.editor.experiment.forks().is_empty()
            && !ui.input(|input| input.pointer.any_down())
        {
            let shot = session.shot();
            self.what_if.gate = self
                .selection
                .focus(session)
                .app
                .and_then(|app| shot.trace.blocking_gate(app, shot.moment));
        }
        let (editor, mut wants_tree) = (&mut self.editor, false);
        let edits = editor.edit_count();
        let mut path = session.shot().trace.queues[queue.index()].path.clone();
        match self.what_if_tab {
            WhatIfTab::Queue => {
                let successor = self.what_if.queue_ui(ui, editor, queue, session, &mut wants_tree);
                path = successor.unwrap_or(path);
            }
            WhatIfTab::Cluster => self.what_if.cluster_ui(ui, editor, session),
            WhatIfTab::Act => {
                self.actions.ui(ui, editor, (queue, &mut self.selection), session, &mut wants_tree);
            }
        }
        if editor.edit_count() != edits {
            self.selection.keep_queue(path, session);
        }
        if wants_tree {
            (self.why_tab, self.shows_why) = (WhyTab::Queues, true);
        }
    }
}

fn plain(panel: Panel) -> Panel {
    panel.frame(Frame::NONE).show_separator_line(false).resizable(false)
}

/// Returns how far it was dragged.
fn divider_ui(ui: &mut Ui) -> f32 {
    let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    let response = ui.allocate_response(vec2(ui.available_width(), 10.0), Sense::DRAG);
    let stroke = ui.visuals().widgets.noninteractive.bg_stroke;
    ui.painter().hline(response.rect.x_range(), response.rect.top() + 1.0, stroke);
    ui.spacing_mut().item_spacing.y = gap;
    response.on_hover_and_drag_cursor(CursorIcon::ResizeVertical).drag_delta().y
}
