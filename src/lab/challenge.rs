//! The panel while a challenge is on stage: its goals, its knobs and its verdict.

use bevy_egui::egui::{ComboBox, RichText, Sides, Ui};
use yarnscope_core::error::Problem;
use yarnscope_lab::{Listed, Marks, Posed, Progress, challenges_in, link::Link};

use super::{
    editor::Editor,
    outcome::card,
    parts::{self, Inks, Memo, small_button},
    what_if::WhatIf,
};
use crate::{
    session::{Command, Session},
    widgets::{
        self,
        style::{BODY_SIZE, HEADING_SIZE, bold},
    },
};

#[derive(Default)]
pub struct ChallengeView {
    /// The run that was last on stage.
    run: Option<usize>,
    posed: Option<Posed>,
    marks: Memo<(), Marks>,
    hints_shown: usize,
    /// For each of the story's challenges.
    solved: Vec<bool>,
    /// A knob has moved, and the run has not been played since.
    owes_replay: bool,
}

impl ChallengeView {
    pub fn is_posed(&self) -> bool {
        self.posed.is_some()
    }

    /// Opens the panel on each challenge. A story that starts with them goes to the first unsolved one.
    pub fn follow(&mut self, session: &mut Session) {
        if self.run.is_none() {
            let (all, progress) =
                (challenges_in(session.script(), session.look().language), Progress::of_user());
            self.solved =
                all.iter().map(|it| !session.is_in_booth && progress.has(&it.key)).collect();
            let is_at_start = all.first().is_some_and(|first| {
                first.run == session.shot().run
                    && session.at_s() < first.span_s[1]
                    && session.playhead().is_playing()
            });
            if let Some((next, _)) = all.iter().zip(&self.solved).find(|it| !it.1 && is_at_start) {
                session.command(Command::PlayFrom(next.span_s[0]));
            }
        }
        let run = session.shot().run;
        if self.run.replace(run) != Some(run) && !session.screening.is_quiz() {
            let posed = Posed::of(&session.script().scene, run);
            self.posed =
                posed.inspect_err(|problem| session.notify(problem.message.clone())).ok().flatten();
            (self.hints_shown, self.owes_replay) = (0, false);
            session.is_panel_open |= self.is_posed() && !session.playhead().is_looping;
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, session: &mut Session) {
        let Some(posed) = self.posed.clone() else { return };
        let all = challenges_in(session.story(), session.look().language);
        let Some(index) = all.iter().position(|it| it.run == posed.run) else { return };
        let (edits, mut chosen) = (editor.edit_count(), self.list_ui(ui, &all, index));
        parts::scroll("challenge").show(ui, |ui| {
            self.goals_ui(ui, &posed, session);
            for knob in &posed.knobs {
                WhatIf::default().setting_ui(ui, &knob.setting, Some(knob), editor, session);
            }
            editor.settle(ui.ctx(), session);
            let marks = self
                .marks
                .get(&session.story().traces[posed.run], (), || {
                    posed.marks(&session.script().scene, session.story())
                })
                .clone();
            if marks.is_solved()
                && !std::mem::replace(&mut self.solved[index], true)
                && !session.is_in_booth
            {
                Progress::of_user()
                    .add(&all[index].key)
                    .unwrap_or_else(|problem| session.notify(problem.message));
            }
            let wants_next = self.verdict_ui(
                ui,
                &posed,
                (&marks, editor.problem.as_ref()),
                index + 1 < all.len(),
                session,
            );
            chosen = chosen.or(wants_next.then_some(index + 1));
        });
        self.owes_replay |= editor.edit_count() != edits;
        let all = challenges_in(session.story(), session.look().language);
        if let Some(chosen) = chosen {
            session.command(Command::PlayFrom(all[chosen].span_s[0]));
        } else if self.owes_replay && !editor.is_busy() {
            // Under the hand the picture is of the outcome.
            self.owes_replay = ui.input(|input| input.pointer.primary_down());
            let [start_s, hold_s] = all[index].span_s;
            session.command(if self.owes_replay {
                Command::Seek(hold_s)
            } else {
                Command::PlayFrom(start_s)
            });
        }
    }

    fn list_ui(&self, ui: &mut Ui, all: &[Listed], index: usize) -> Option<usize> {
        let title =
            |at: usize| format!("{}{}", all[at].title, if self.solved[at] { "  ✓" } else { "" });
        let mut chosen = index;
        let list = ComboBox::from_id_salt("challenges")
            .width(ui.available_width())
            .height(700.0)
            .truncate();
        list.selected_text(RichText::new(title(index)).font(bold(BODY_SIZE))).show_index(
            ui,
            &mut chosen,
            all.len(),
            title,
        );
        (chosen != index).then_some(chosen)
    }

    fn goals_ui(&self, ui: &mut Ui, posed: &Posed, session: &Session) {
        let (language, inks) = (session.look().language, Inks::of(session));
        ui.label(posed.worded(session.script(), &posed.challenge.brief, language));
        ui.weak(phrase!(language, "page-goals"));
        for (goal, is_met) in posed.challenge.goals.iter().zip(posed.goals_at(
            session.story(),
            language,
            session.at_s(),
        )) {
            let (sign, ink) = if is_met { ("✓", inks.pass) } else { ("○", inks.text) };
            let text = RichText::new(posed.worded(session.script(), &goal.text, language))
                .font(bold(BODY_SIZE))
                .color(ink);
            ui.horizontal_top(|ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.add_sized(
                    [22.0, 26.0],
                    bevy_egui::egui::Label::new(RichText::new(sign).color(ink)),
                );
                ui.add(bevy_egui::egui::Label::new(text).wrap());
            });
        }
        ui.add_space(8.0);
    }

    /// True when the next challenge is asked for.
    fn verdict_ui(
        &mut self,
        ui: &mut Ui,
        posed: &Posed,
        (marks, problem): (&Marks, Option<&Problem>),
        has_next: bool,
        session: &mut Session,
    ) -> bool {
        let (language, inks, hints) =
            (session.look().language, Inks::of(session), &posed.challenge.hints);
        problem
            .into_iter()
            .for_each(|problem| _ = ui.colored_label(inks.refusal, &problem.message));
        if !marks.is_solved() {
            let hint = |ui: &mut Ui| {
                self.hints_shown < hints.len()
                    && ui.add(small_button(phrase!(language, "page-hint"))).clicked()
            };
            self.hints_shown += usize::from(
                Sides::new()
                    .shrink_left()
                    .wrap()
                    .show(ui, |ui| ui.weak(marks.verdict(language)), hint)
                    .1,
            );
            hints
                .iter()
                .take(self.hints_shown)
                .for_each(|hint| _ = ui.label(posed.worded(session.script(), hint, language)));
            return false;
        }
        card(ui, inks.pass_wash, |ui| {
            ui.label(
                RichText::new(marks.verdict(language)).font(bold(HEADING_SIZE)).color(inks.pass),
            );
            ui.label(posed.worded(session.story(), &posed.challenge.why, language));
            ui.horizontal_wrapped(|ui| {
                let next = has_next
                    && widgets::primary_button(ui, phrase!(language, "page-next-challenge"))
                        .clicked();
                // A page has a button of its own for this.
                if cfg!(not(target_family = "wasm"))
                    && widgets::button(ui, phrase!(language, "page-copy-link")).clicked()
                {
                    let link = Link::to_attempt(
                        &session.script().scene,
                        posed,
                        &session.story().scene.runs[posed.run],
                    );
                    ui.ctx().copy_text(
                        Link { story: Some(session.short_name()), ..link }.to_fragment(),
                    );
                    session.notify(tr!(language, "page-copied"));
                }
                next
            })
            .inner
        })
    }
}
