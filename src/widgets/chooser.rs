//! The dialog that picks a file to open or to write.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Context, Id, Key, LayerId, Modifiers, Order, Vec2};
use egui_file_dialog::{DialogState, FileDialog, FileDialogLabels};
use yarnscope_words::Language;

/// Drawn with egui, since a native dialog would need a desktop portal or GTK on Linux.
#[derive(Default)]
pub struct FileChooser {
    dialog: Option<FileDialog>,
    /// The folder of the last choice, where the next one starts.
    folder: Option<PathBuf>,
}

impl FileChooser {
    pub fn open(&mut self, language: Language) {
        let mut dialog = self.new_dialog(language);
        dialog.pick_file();
        self.dialog = Some(dialog);
    }

    /// Starts at `suggestion`, whose extension the choice keeps. Asks before picking a file that
    /// exists.
    pub fn save(&mut self, language: Language, suggestion: &Path) {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
        let mut dialog = self.new_dialog(language).default_file_name(&name);
        if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
            dialog = dialog.initial_directory(folder.into());
        }
        if let Some(extension) = suggestion.extension().and_then(|extension| extension.to_str()) {
            let kind = extension.to_uppercase();
            dialog = dialog.add_save_extension(&kind, extension).default_save_extension(&kind);
        }
        dialog.save_file();
        self.dialog = Some(dialog);
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Call on every pass. Returns the choice once.
    pub fn ui(&mut self, context: &Context) -> Option<PathBuf> {
        // The dialog itself spends a first Esc on leaving its text field.
        self.dialog
            .take_if(|_| context.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Escape)));
        let dialog = self.dialog.as_mut()?;
        let layer = LayerId::new(Order::Middle, dialog.get_window_id());
        context.memory_mut(|memory| memory.set_modal_layer(layer));
        if *dialog.update(context).state() == DialogState::Open {
            return None;
        }
        let choice = self.dialog.take()?.take_picked()?;
        self.folder = choice.parent().map(Path::to_owned);
        Some(choice)
    }

    fn new_dialog(&self, language: Language) -> FileDialog {
        let dialog = FileDialog::new()
            .id(Id::new("file chooser"))
            .labels(labels(language))
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .default_size([1200.0, 680.0])
            .resizable(false)
            .show_pinned_folders(false)
            .show_search(false)
            .show_devices(cfg!(windows))
            .show_system_files_option(false)
            .show_select_all_button(false);
        match &self.folder {
            Some(folder) => dialog.initial_directory(folder.clone()),
            None => dialog,
        }
    }
}

fn labels(language: Language) -> FileDialogLabels {
    FileDialogLabels {
        title_select_file: tr!(language, "chooser-title-select-file"),
        title_save_file: tr!(language, "chooser-title-save-file"),
        cancel: tr!(language, "chooser-cancel"),
        overwrite: tr!(language, "chooser-overwrite"),
        reload: tr!(language, "chooser-reload"),
        working_directory: tr!(language, "chooser-working-directory"),
        show_hidden: tr!(language, "chooser-show-hidden"),
        heading_places: tr!(language, "chooser-heading-places"),
        heading_devices: tr!(language, "chooser-heading-devices"),
        heading_removable_devices: tr!(language, "chooser-heading-removable-devices"),
        home_dir: tr!(language, "chooser-home-dir"),
        desktop_dir: tr!(language, "chooser-desktop-dir"),
        documents_dir: tr!(language, "chooser-documents-dir"),
        downloads_dir: tr!(language, "chooser-downloads-dir"),
        audio_dir: tr!(language, "chooser-audio-dir"),
        pictures_dir: tr!(language, "chooser-pictures-dir"),
        videos_dir: tr!(language, "chooser-videos-dir"),
        selected_file: tr!(language, "chooser-selected-file"),
        file_name: tr!(language, "chooser-file-name"),
        file_filter_all_files: tr!(language, "chooser-file-filter-all-files"),
        save_extension_any: tr!(language, "chooser-save-extension-any"),
        open_button: tr!(language, "chooser-open-button"),
        save_button: tr!(language, "chooser-save-button"),
        cancel_button: tr!(language, "chooser-cancel-button"),
        overwrite_file_modal_text: tr!(language, "chooser-overwrite-file-modal-text"),
        err_empty_folder_name: tr!(language, "chooser-err-empty-folder-name"),
        err_empty_file_name: tr!(language, "chooser-err-empty-file-name"),
        err_directory_exists: tr!(language, "chooser-err-directory-exists"),
        err_file_exists: tr!(language, "chooser-err-file-exists"),
        ..Default::default()
    }
}
