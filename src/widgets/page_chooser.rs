//! Choosing a file in a browser, which has a dialog of its own to open one and downloads the rest.

use std::path::{Path, PathBuf};

use bevy_egui::egui::Context;
use yarnscope_words::Language;

use crate::page;

#[derive(Default)]
pub struct FileChooser {
    choice: Option<PathBuf>,
}

impl FileChooser {
    pub fn open(&mut self, _: Language) {
        page::choose_file();
    }

    pub fn save(&mut self, _: Language, suggestion: &Path) {
        self.choice = Some(suggestion.into());
        page::wake_within(0.0);
    }

    pub fn is_open(&self) -> bool {
        self.choice.is_some()
    }

    /// Returns the choice once.
    pub fn ui(&mut self, _: &Context) -> Option<PathBuf> {
        self.choice.take()
    }
}
