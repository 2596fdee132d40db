//! What is dropped, pasted or chosen: a scene or a configuration to open, or a diagnostic to explain.

use std::path::{Path, PathBuf};

use yarnscope_core::{error::Problem, scene::looks_like_scene};
use yarnscope_host::files;
use yarnscope_operator::{
    config::{looks_like_configuration, reply::document_of},
    explain::{Clues, Explanation, explain_pasted, explain_reply},
    snapshot::Live,
};
use yarnscope_words::Language;

use super::{Departure, Session, explainer::Explainer, view::Controls};

const PASTED_NAME: &str = "pasted text";

impl Controls {
    pub fn take_file(&mut self, path: PathBuf, session: &mut Session) {
        let language = session.look().language;
        match diagnosis_of(&path, language) {
            Some(explanation) => self.explainer = Explainer::of(&explanation, language),
            None => session.depart(Departure::Open(path)),
        }
    }

    pub fn take_text(&mut self, text: String, session: &mut Session) {
        let (path, language) = (Path::new(PASTED_NAME), session.look().language);
        let can_open = looks_like_scene(&text) || looks_like_configuration(&text);
        files::keep(path, text.into_bytes());
        if can_open || diagnosis_of(path, language).is_some() {
            return self.take_file(path.into(), session);
        }
        // A clipboard may hold anything, so none of it is quoted.
        let problem = Problem::new(phrase!(language, "intake-no-scene-scheduler"));
        let heading = phrase!(language, "intake-cannot-use-what");
        self.notices.report(heading.into(), &problem);
    }
}

fn diagnosis_of(path: &Path, language: Language) -> Option<Explanation> {
    // A pipe could hold up the window for ever.
    let source = files::is_file(path).then(|| files::read(path).ok())??;
    let has_queues = looks_like_configuration(&source.text) && source.text.contains("root.queues");
    if has_queues || looks_like_scene(&source.text) {
        return None;
    }
    match document_of(&source).ok().flatten() {
        // A reply of /scheduler opens as its queues.
        Some(document) if Live::read(&document).is_some() => None,
        document => (document.and_then(|it| explain_reply(&it, &Clues::default(), language)))
            .or_else(|| explain_pasted(&source.text, Clues::default(), language)),
    }
}
