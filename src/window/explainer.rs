//! `explain` in the window: of the evidence on stage, of a run, or of what was dropped or pasted.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, TryRecvError},
    time::Duration,
};

use bevy::platform::cell::SyncCell;
use bevy_egui::egui::{self, Context};
use serde::{Deserialize, Serialize};
use yarnscope_core::{error::Result, scene::Run};
use yarnscope_film::frame::Look;
use yarnscope_operator::{
    config::ClusterOptions,
    explain::{Block, Explanation, Line, Question, text_of},
};
use yarnscope_words::Language;

use super::{Session, Source, alarm::Alarm, blocks::block_ui, host, widgets};

/// With each app on its own. The command line gives them all.
const MOST_BLOCKS: usize = 200;

pub enum Subject {
    Files(Vec<PathBuf>, ClusterOptions),
    Run(Box<Run>),
}

/// The verdicts come first, and then again with the plan.
#[derive(Serialize, Deserialize)]
pub enum Update {
    Answer(Answer),
    Searched(f32),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    /// By cause, and by app.
    blocks: [Vec<Block>; 2],
    patch: Option<String>,
    is_final: bool,
}

#[derive(Default)]
pub enum Explainer {
    #[default]
    Closed,
    /// For what is on stage.
    Wanted,
    Open {
        updates: SyncCell<Receiver<Update>>,
        answer: Answer,
        searched: f32,
        in_full: bool,
    },
}

impl Answer {
    fn of(explanation: &Explanation, language: Language) -> Self {
        let is_final = !explanation.has_more_to_find();
        let warnings = explanation.warnings.iter().map(|it| Line::Text(it.in_brief()));
        let warnings = Block {
            heading: tr!(language, "explainer-about-the-files"),
            lines: warnings.collect(),
            ..Block::default()
        };
        let blocks = |in_full| {
            let verdicts = explanation.verdicts(in_full, language).into_iter().take(MOST_BLOCKS);
            let forecasts =
                if is_final { explanation.forecasts(in_full, language) } else { Vec::new() };
            verdicts
                .chain(forecasts)
                .chain(Some(warnings.clone()).filter(|it| !it.lines.is_empty()))
                .collect()
        };
        Self {
            blocks: [false, true].map(blocks),
            patch: explanation.plan.as_ref().and_then(|plan| plan.patch.clone()),
            is_final,
        }
    }

    pub fn of_failure(text: String) -> Self {
        let block = Block { lines: vec![Line::Code(text)], ..Block::default() };
        Self { blocks: [vec![block.clone()], vec![block]], patch: None, is_final: true }
    }
}

/// Takes seconds, and has no pauses.
pub fn answer(subject: Subject, language: Language, tell: &(dyn Fn(Update) + Sync)) {
    let question = Question { language, ..Question::default() };
    let work = || -> Result<()> {
        let mut explanation = match subject {
            Subject::Files(names, cluster) => {
                let evidence = question.read(&names)?;
                Question { cluster, ..question }.answer(evidence, &|_| Ok(0))?
            }
            Subject::Run(run) => question.answer_on(*run)?,
        };
        if explanation.has_more_to_find() {
            tell(Update::Answer(Answer::of(&explanation, language)));
            explanation.search(&|done| tell(Update::Searched(done)), language)?;
        }
        tell(Update::Answer(Answer::of(&explanation, language)));
        Ok(())
    };
    work().unwrap_or_else(|problem| tell(Update::Answer(Answer::of_failure(problem.to_string()))));
}

impl Explainer {
    pub fn of(subject: Subject, language: Language) -> Self {
        let (sender, updates) = mpsc::channel();
        host::explain(subject, language, sender);
        Self::Open {
            updates: SyncCell::new(updates),
            answer: Answer::default(),
            searched: 0.0,
            in_full: false,
        }
    }

    /// A scene that stands for evidence is no more than a guess at it, so the evidence is asked.
    pub fn of_stage(session: &Session, source: &Source) -> Self {
        let (script, index) = (&session.script().scene, session.shot().run);
        let mut run = session.story().scene.runs[index].clone();
        let is_what_if = script.runs.get(index) != Some(&run);
        if is_what_if {
            run.forget_the_log();
        }
        let subject = match source.clone() {
            _ if is_what_if || !script.origins.is_empty() => Subject::Run(run.into()),
            Source::Files(names, cluster) => Subject::Files(names, cluster),
            Source::Scene(name, release) => {
                Subject::Files(vec![name], ClusterOptions { release, ..Default::default() })
            }
        };
        Self::of(subject, session.look().language)
    }

    /// Says whether the user wants to paste something.
    pub fn ui(&mut self, context: &Context, look: Look, alarm: &Alarm) -> bool {
        let (Self::Open { updates, answer, searched, in_full }, language) =
            (&mut *self, look.language)
        else {
            return false;
        };
        while !answer.is_final {
            match updates.get().try_recv() {
                Ok(Update::Answer(next)) => *answer = next,
                Ok(Update::Searched(done)) => *searched = done,
                Err(TryRecvError::Disconnected) => {
                    *answer = Answer::of_failure(tr!(language, "jobs-work-stopped-unexpectedly"))
                }
                Err(TryRecvError::Empty) => {
                    alarm.ring_within(Duration::from_millis(100));
                    break;
                }
            }
        }
        let dialog =
            widgets::dialog(context, phrase!(language, "explainer-why-waits"), 1300.0, |ui| {
                let rows = if ui.available_width() < 760.0 { 330.0 } else { 240.0 };
                let (blocks, height) = (
                    &answer.blocks[usize::from(*in_full)],
                    (context.content_rect().height() - rows).max(80.0),
                );
                egui::ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink([false, true])
                    .show(ui, |ui| {
                        blocks
                            .iter()
                            .enumerate()
                            .for_each(|(index, block)| block_ui(ui, index, block, look));
                        if !answer.is_final {
                            ui.weak(phrase!(language, "explainer-simulating-fixes"));
                            widgets::progress_bar(ui, *searched);
                        }
                    });
                ui.add_space(12.0);
                ui.horizontal_wrapped(|ui| {
                    let close = widgets::primary_button(ui, phrase!(language, "explainer-close"));
                    let each = egui::Button::new(phrase!(language, "explainer-each-app"))
                        .selected(*in_full);
                    *in_full ^= ui
                        .add(each.min_size(egui::vec2(96.0, widgets::style::BUTTON_HEIGHT)))
                        .clicked();
                    if widgets::button(ui, phrase!(language, "inspector-copy")).clicked() {
                        context.copy_text(
                            anstream::adapter::strip_str(&text_of(blocks, language)).to_string(),
                        );
                    }
                    if let Some(patch) = &answer.patch
                        && widgets::button(ui, phrase!(language, "explainer-copy-patch")).clicked()
                    {
                        context.copy_text(patch.clone());
                    }
                    (
                        close.clicked(),
                        widgets::button(ui, phrase!(language, "page-paste")).clicked(),
                    )
                })
                .inner
            });
        if dialog.inner.0 || dialog.should_close() {
            *self = Self::Closed;
        }
        dialog.inner.1
    }
}
