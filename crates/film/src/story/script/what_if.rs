//! Which of an author's captions still hold once their run has been changed.
//!
//! One does if no `Expect` before it has failed, and each app has fared as it did in the script.
//! Its values are then filled in anew, but a figure that is written out needs the same amounts too.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::{
    scene::Text,
    trace::{AppId, Moment, Trace},
};
use yarnscope_words::Language;

use super::Script;
use crate::story::{
    passage::{Draft, Passage},
    words,
};

pub struct WhatIf<'a> {
    pub original: &'a Arc<Passage>,
    /// The script's trace, if it is to stand beside.
    pub beside: Option<&'a Arc<Trace>>,
    /// An `Expect` or an `Until` has failed since the last caption.
    pub has_failed: bool,
    /// The last caption has been replaced.
    pub is_off_course: bool,
}

/// What became of each app in a beat that ends at `to`, and the amounts then.
fn course<'a>(
    trace: &'a Trace,
    earlier: &[Draft],
    to: Moment,
) -> (impl PartialEq + use<'a>, Vec<i64>) {
    let from = earlier.last().map_or(trace.opening, |beat| beat.shot().moment);
    let (mut fates, mut amounts_mb) = (BTreeMap::new(), vec![trace.cluster_at(to).memory_mb]);
    for (id, app) in (0..).map(AppId).zip(&trace.apps) {
        let Some(now) = trace.app_at(id, to) else { continue };
        let before_mb = trace.app_at(id, from).map_or(0, |it| it.used.memory_mb);
        let verdict = trace.wait(id, to).map(|wait| wait.verdict);
        fates.insert(&*app.name, (now.status, verdict, now.used.memory_mb.cmp(&before_mb)));
        let queue = trace.queue_at(app.queue, to);
        let limit = trace.user_at(app.queue, app.user, to).limit;
        amounts_mb.extend(
            [
                now.used,
                limit.limit,
                limit.cap,
                limit.minimum_share,
                queue.guarantee,
                queue.maximum,
                queue.am_limit.limit,
            ]
            .map(|it| it.memory_mb),
        );
    }
    (fates, amounts_mb)
}

fn has_figure(text: &Text, language: Language) -> bool {
    let Ok(marked) = words::compose(text.get(language), &[], &|_| Ok(String::new())) else {
        return true;
    };
    let text = words::plain(&marked.words).to_uppercase();
    let is_said = |number: &str| match number.is_ascii() {
        true => text.split(|letter: char| !letter.is_alphabetic()).any(|word| word == number),
        false => text.contains(number),
    };
    let is_number = |word: &str| word.starts_with(|letter: char| letter.is_ascii_digit());
    text.split([' ', '（', '(']).any(is_number)
        || phrase!(language, "what-if-number-words").to_uppercase().split(' ').any(is_said)
}

impl Script<'_> {
    pub(super) fn is_off_course(&self) -> bool {
        self.what_if.as_ref().is_some_and(|it| it.is_off_course || it.has_failed)
    }

    /// Whether `text`, which is to end the beat, may be false.
    pub(super) fn doubts(&mut self, text: &Text) -> bool {
        let (Some(what_if), director) = (&mut self.what_if, &self.director) else { return false };
        let Passage { trace, beats, .. } = &**what_if.original;
        let own = course(&director.trace, &director.beats, director.at);
        let twin = beats.iter().position(|beat| beat.captions_before == Some(self.captions));
        let holds = twin
            .map(|twin| course(trace, &beats[..twin], beats[twin].shot().moment))
            .is_some_and(|scripted| {
                own.0 == scripted.0
                    && (own.1 == scripted.1
                        || !Language::ALL.iter().any(|language| has_figure(text, *language)))
            });
        what_if.is_off_course = (std::mem::take(&mut what_if.has_failed) || !holds)
            && text.versions().iter().any(|it| !it.is_empty());
        what_if.is_off_course
    }
}
