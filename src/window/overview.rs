//! Every beat as a picture, to jump to one. The talk stays where it is until one is chosen.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::{self, Align, RichText, Ui};
use yarnscope_film::story::Timeline;
use yarnscope_film::story::{chapter_index_at, hold_s};

use super::{
    Command, Session,
    keys::Action,
    style::{self, HEADING_SIZE},
    widgets::{Showing, StageImages},
};

const COLUMNS: usize = 4;
const GAP: f32 = 16.0;
const MARGIN: f32 = 24.0;

/// A move of the mark, or its choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Browse {
    Beats(isize),
    Rows(isize),
    Choose,
}

impl Browse {
    /// A clicker's keys move the mark too.
    pub fn of(key: KeyCode) -> Option<Self> {
        use KeyCode::*;
        Some(match key {
            ArrowRight | PageDown => Self::Beats(1),
            ArrowLeft | PageUp => Self::Beats(-1),
            ArrowDown => Self::Rows(1),
            ArrowUp => Self::Rows(-1),
            Home => Self::Beats(isize::MIN),
            End => Self::Beats(isize::MAX),
            Enter | NumpadEnter | Space => Self::Choose,
            _ => return None,
        })
    }

    /// Where the mark goes from the beat at `index`.
    pub fn from(self, index: usize, timeline: &Timeline) -> usize {
        let last = timeline.beats.len() - 1;
        match self {
            Self::Beats(count) => index.saturating_add_signed(count).min(last),
            Self::Choose => index.min(last),
            Self::Rows(count) => {
                let chapters = chapters(timeline);
                let rows: Vec<_> =
                    chapters.iter().flat_map(|beats| beats.chunks(COLUMNS)).collect();
                let own = rows.iter().rposition(|row| row[0] <= index).unwrap_or(0);
                let row = rows[own.saturating_add_signed(count).min(rows.len() - 1)];
                row[(index - rows[own][0]).min(row.len() - 1)]
            }
        }
    }
}

/// The indices of each chapter's beats.
fn chapters(timeline: &Timeline) -> Vec<Vec<usize>> {
    let chapter_of = |index: &usize| chapter_index_at(timeline, timeline.beats[*index].start_s);
    let indices: Vec<usize> = (0..timeline.beats.len()).collect();
    indices.chunk_by(|one, next| chapter_of(one) == chapter_of(next)).map(Vec::from).collect()
}

/// Fills `ui`, with the beat at `marked` in view.
pub fn overview_ui(
    ui: &mut Ui,
    marked: usize,
    session: &Session,
    images: &mut StageImages,
    actions: &mut Vec<Action>,
) {
    let (timeline, look) = (session.timeline(), session.look());
    // Only a mark that has moved, or an overview that has just opened, takes the scroll bar.
    let pass = ui.ctx().cumulative_pass_nr();
    let before = ui.data(|data| data.get_temp::<(u64, usize)>("overview".into()));
    ui.data_mut(|data| data.insert_temp("overview".into(), (pass, marked)));
    let follows_mark = before.is_none_or(|before| before.0 + 1 < pass || before.1 != marked);

    let mut ui = ui
        .new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap().shrink(MARGIN)));
    ui.weak(phrase!(look.language, "overview-click-beat-use"));
    egui::ScrollArea::vertical().id_salt("overview").auto_shrink(false).animated(false).show(
        &mut ui,
        |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(GAP, 6.0);
            let width = ui.available_width() / COLUMNS as f32 - GAP;
            for beats in chapters(timeline) {
                if let Some(index) = chapter_index_at(timeline, timeline.beats[beats[0]].start_s) {
                    ui.label(
                        RichText::new(&timeline.chapters[index].title)
                            .font(style::bold(HEADING_SIZE)),
                    );
                }
                for row in beats.chunks(COLUMNS) {
                    ui.horizontal(|ui| {
                        for &index in row {
                            let beat = &timeline.beats[index];
                            let showing = Showing::new(session.story(), hold_s(beat), look);
                            let title = format!("{}  {}", index + 1, beat.caption);
                            let button =
                                images.thumbnail(ui, width, Some(showing), &title, index == marked);
                            if index == marked && follows_mark {
                                button.scroll_to_me(Some(Align::Center));
                            }
                            actions.extend(
                                button.clicked().then_some(Action::Move(Command::Beat(index))),
                            );
                        }
                    });
                }
            }
        },
    );
}
