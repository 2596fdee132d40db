//! On a card with no cluster behind it, such as a talk's last: the runs that a question may be about.

use bevy_egui::egui::{self, Ui};
use yarnscope_film::story::{chapter_index_at, hold_s};
use yarnscope_film::{
    frame::Look,
    story::{Beat, Timeline},
};

use super::parts;
use crate::{
    session::Session,
    widgets::{Showing, StageImages},
};

const GAP: f32 = 10.0;

/// Whether the stage shows a card, and the run has no picture to come.
pub fn is_on_closing_card(session: &Session) -> bool {
    let timeline = session.timeline();
    let cues = &timeline.cues[timeline.cue_index_at(session.at_s())..];
    let mut of_run = cues.iter().take_while(|cue| cue.shot.run == cues[0].shot.run);
    of_run.all(|cue| cue.shot.direction.card.is_some())
}

/// The last beat of each run that shows its cluster.
fn last_pictures(timeline: &Timeline) -> Vec<&Beat> {
    let shot = |beat: &Beat| timeline.shot_at(beat.rest_s);
    let is_picture =
        |beat: &&Beat| shot(beat).direction.card.is_none() && !shot(beat).trace.nodes.is_empty();
    let pictures: Vec<_> = timeline.beats.iter().filter(is_picture).collect();
    let runs = pictures.chunk_by(|one, next| shot(one).run == shot(next).run);
    runs.map(|beats| beats[beats.len() - 1]).collect()
}

/// Gives the playing time of the run that is chosen.
pub fn runs_ui(ui: &mut Ui, session: &Session, images: &mut StageImages) -> Option<f64> {
    let (timeline, look) = (session.timeline(), Look { has_captions: false, ..session.look() });
    let beats = last_pictures(timeline);
    if beats.is_empty() {
        ui.weak(phrase!(look.language, "runs-story-no-cluster"));
        return None;
    }
    ui.heading(phrase!(look.language, "runs-which-run-question"));
    let mut chosen = None;
    parts::scroll("runs").show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(GAP, 4.0);
        let width = (ui.available_width() - GAP) / 2.0 - 1.0;
        let chapter_of = |beat: &Beat| chapter_index_at(timeline, beat.start_s);
        for beats in beats.chunk_by(|one, next| chapter_of(one) == chapter_of(next)) {
            if let Some(chapter) = chapter_of(beats[0]) {
                ui.weak(&timeline.chapters[chapter].title);
            }
            ui.horizontal_wrapped(|ui| {
                for beat in beats {
                    let title = &timeline.shot_at(beat.rest_s).direction.title;
                    let title: String = title.iter().map(|phrase| phrase.text.as_str()).collect();
                    let showing = Showing::new(session.story(), hold_s(beat), look);
                    if images.thumbnail(ui, width, Some(showing), &title, false).clicked() {
                        chosen = Some(hold_s(beat));
                    }
                }
            });
        }
    });
    chosen
}
