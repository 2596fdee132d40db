//! A bar on a terminal while a search runs.

use indicatif::{ProgressBar, ProgressStyle};
use yarnscope_words::Language;

/// `search` reports the fraction of its trials that it has used.
pub fn while_searching<T>(
    language: Language,
    search: impl FnOnce(&(dyn Fn(f32) + Sync)) -> T,
) -> T {
    // indicatif draws nothing unless standard error is a terminal.
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    let bar = ProgressBar::new(1000).with_style(style.expect("the template is valid"));
    let bar = bar.with_message(phrase!(language, "progress-trying-settings"));
    let found = search(&|done| bar.set_position((done * 1000.0) as u64));
    bar.finish_and_clear();
    found
}
