//! The vocabulary's word for each state and cause, for the inspector and the list of decisions.

use yarnscope_core::{
    trace::{Ending, Status},
    vocabulary::{Verdict, Word},
};
use yarnscope_words::Language;

pub fn status_name(status: Status, language: Language) -> &'static str {
    match status {
        Status::Running => Word::Running.text(language),
        Status::Finished => Word::Finished.text(language),
        Status::Killed => Word::Killed.text(language),
        Status::Rejected => Word::Rejected.text(language),
        Status::Activated => Word::Activated.text(language),
        Status::QueueAmLimit => Verdict::QueueAmLimit.text(language),
        Status::UserAmLimit => Verdict::UserAmLimit.text(language),
        Status::MaxParallelApps => Verdict::MaxParallelApps.text(language),
        Status::NoNodes => Verdict::NoNodes.text(language),
    }
}

/// The state as the ResourceManager's list of applications gives it.
pub fn yarn_state(status: Status) -> &'static str {
    match status {
        Status::Running => "RUNNING",
        Status::Finished => "FINISHED",
        Status::Killed => "KILLED",
        Status::Rejected => "FAILED",
        _ => "ACCEPTED",
    }
}

pub fn ending_name(ending: Ending, language: Language) -> &'static str {
    let word = match ending {
        Ending::Finished => Word::Finished,
        Ending::Failed => Word::Crashed,
        Ending::Preempted => Word::Preempted,
        Ending::Killed => Word::Killed,
        Ending::Lost => Word::Lost,
    };
    word.text(language)
}
