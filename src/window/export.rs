//! The Export button: records the story on stage as `record` does, while the window stays live.

use std::{path::PathBuf, time::Duration};
use yarnscope_film::story::chapter_index_at;

use bevy_egui::egui::{self, Context, Ui};
use yarnscope_export::record::{DEFAULT_SIZE_PX, Export, Phase, Request, Voice};
use yarnscope_film::frame::Look;
use yarnscope_words::Language;

use super::{
    Session,
    alarm::Alarm,
    notices::Notices,
    style::BUTTON_HEIGHT,
    widgets::{self, FileChooser},
};
use crate::stage::Headless;

const PROGRESS_PERIOD: Duration = Duration::from_millis(500);
const FORMATS: [(&str, &str); 5] =
    [("mp4", "MP4"), ("webm", "WebM"), ("gif", "GIF"), ("pdf", "PDF"), ("pptx", "PPTX")];
const SIZES: [([u32; 2], &str); 5] = [
    ([960, 540], "540p"),
    ([1280, 720], "720p"),
    ([1920, 1080], "1080p"),
    ([3840, 2160], "4K"),
    ([1080, 1920], "9:16"),
];

pub struct Exporter {
    is_dialog_open: bool,
    extension: &'static str,
    size_px: [u32; 2],
    is_one_chapter: bool,
    has_captions: bool,
    has_voice: bool,
    has_notes: bool,
    /// What the dialog last offered, kept while the file is chosen and the story plays on.
    chapter: Option<usize>,
    chooser: FileChooser,
    running: Option<(Export, PathBuf)>,
}

impl Default for Exporter {
    fn default() -> Self {
        Self {
            is_dialog_open: false,
            extension: "mp4",
            size_px: DEFAULT_SIZE_PX,
            is_one_chapter: false,
            has_captions: true,
            has_voice: false,
            has_notes: false,
            chapter: None,
            chooser: FileChooser::default(),
            running: None,
        }
    }
}

impl Exporter {
    pub fn open(&mut self) {
        self.is_dialog_open = true;
    }

    pub fn button_ui(&mut self, ui: &mut Ui, language: Language) {
        let response = match &self.running {
            None => widgets::button(ui, phrase!(language, "export-export")),
            Some((export, _)) => {
                let percent = (export.fraction() * 100.0) as u32;
                let text = tr!(language, "export-exporting", percent);
                ui.add_sized([180.0, BUTTON_HEIGHT], egui::Button::new(text).selected(true))
            }
        };
        let hint = tr!(language, "export-video-gif-pdf");
        self.is_dialog_open |= response.on_hover_text(hint).clicked();
    }

    pub fn ui(
        &mut self,
        context: &Context,
        session: &Session,
        notices: &mut Notices,
        alarm: &Alarm,
    ) {
        let language = session.look().language;
        if let Some(path) = self.chooser.ui(context) {
            let look = Look { has_captions: self.has_captions, ..session.look() };
            let mut request = Request::new(path.clone(), look, Headless::start);
            request.size_px = self.size_px;
            request.chapter = self.chapter;
            request.voice = (self.has_voice && self.is_film()).then_some(Voice::Named(None));
            request.has_notes = self.has_notes && self.extension == "pdf";
            self.running = Some((Export::start(session.story().clone(), request), path));
        }
        self.follow(language, notices, alarm);
        if self.is_dialog_open {
            let dialog =
                widgets::dialog(context, phrase!(language, "export-export-2"), 560.0, |ui| {
                    if self.running.is_some() {
                        self.progress_ui(ui, language);
                    } else {
                        self.options_ui(ui, session);
                    }
                });
            self.is_dialog_open &= !dialog.should_close();
        }
    }

    fn is_film(&self) -> bool {
        matches!(self.extension, "mp4" | "webm")
    }

    fn follow(&mut self, language: Language, notices: &mut Notices, alarm: &Alarm) {
        let Some((export, path)) = &mut self.running else { return };
        let path = path.display();
        match export.outcome() {
            None => return alarm.ring_within(PROGRESS_PERIOD),
            Some(Ok(written)) => {
                let heading = tr!(language, "export-exported", path);
                match written.warning() {
                    Some(warning) => notices.report(heading, &warning),
                    None => notices.say(heading),
                }
            }
            Some(Err(problem)) => {
                notices.report(tr!(language, "export-cannot-export", path), &problem);
            }
        }
        self.running = None;
        self.is_dialog_open = false;
    }

    fn progress_ui(&mut self, ui: &mut Ui, language: Language) {
        let Some((export, path)) = &self.running else { return };
        ui.weak(path.display().to_string());
        ui.label(match export.phase() {
            None => phrase!(language, "export-getting-ready"),
            Some(Phase::Downloading) => phrase!(language, "export-downloading-voice"),
            Some(Phase::Speaking) => phrase!(language, "export-speaking"),
            Some(Phase::Drawing) => phrase!(language, "export-drawing"),
        });
        widgets::progress_bar(ui, export.fraction());
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            let hide = widgets::primary_button(ui, phrase!(language, "export-hide"));
            let stop = widgets::button(ui, phrase!(language, "export-stop-exporting"));
            self.running.take_if(|_| stop.clicked());
            self.is_dialog_open = !hide.clicked() && !stop.clicked();
        });
    }

    fn options_ui(&mut self, ui: &mut Ui, session: &Session) {
        let (language, timeline) = (session.look().language, session.timeline());
        let chapter = chapter_index_at(timeline, session.at_s());
        egui::Grid::new("export").spacing([24.0, 12.0]).show(ui, |ui| {
            ui.weak(phrase!(language, "export-format"));
            widgets::segmented(ui, &mut self.extension, &FORMATS);
            ui.end_row();
            ui.weak(phrase!(language, "export-size"));
            widgets::segmented(ui, &mut self.size_px, &SIZES);
            ui.end_row();
            if chapter.is_some() {
                ui.weak(phrase!(language, "export-range"));
                let whole = (false, phrase!(language, "export-whole-story"));
                let one = (true, phrase!(language, "export-chapter"));
                widgets::segmented(ui, &mut self.is_one_chapter, &[whole, one]);
                ui.end_row();
            }
            ui.weak(phrase!(language, "export-captions"));
            let choices = [
                (true, phrase!(language, "export-picture")),
                (false, phrase!(language, "export-left-out")),
            ];
            widgets::segmented(ui, &mut self.has_captions, &choices);
            ui.end_row();
            if self.is_film() {
                ui.weak(phrase!(language, "export-voice"));
                let choices = [
                    (false, phrase!(language, "export-silent")),
                    (true, phrase!(language, "export-narrated")),
                ];
                let had_voice = self.has_voice;
                widgets::segmented(ui, &mut self.has_voice, &choices);
                if self.has_voice != had_voice {
                    self.has_captions = !self.has_voice;
                }
            } else if self.extension == "pdf" {
                ui.weak(phrase!(language, "export-notes"));
                let choices = [
                    (false, phrase!(language, "export-none")),
                    (true, phrase!(language, "export-under-each-page")),
                ];
                widgets::segmented(ui, &mut self.has_notes, &choices);
            } else {
                // The buttons stay where they are, whatever the format.
                ui.allocate_space(egui::vec2(0.0, BUTTON_HEIGHT));
            }
            ui.end_row();
        });
        ui.add_space(8.0);
        ui.weak(phrase!(language, "export-language-theme-windows"));
        ui.add_space(12.0);
        self.chapter = chapter.filter(|_| self.is_one_chapter);
        ui.horizontal(|ui| {
            let choose = widgets::primary_button(ui, phrase!(language, "export-choose-file"));
            let cancel = widgets::button(ui, phrase!(language, "reshape-cancel"));
            if choose.clicked() {
                let name = PathBuf::from(session.short_name()).with_extension(self.extension);
                self.chooser.save(language, &name);
            }
            self.is_dialog_open = !choose.clicked() && !cancel.clicked();
        });
    }
}
