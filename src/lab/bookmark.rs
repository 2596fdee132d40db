//! A place in one version of the story, to be found again in another.

use std::sync::Arc;

use yarnscope_film::story::Story;
use yarnscope_words::Language;

use crate::session::{Command, Session};

#[derive(Clone)]
pub struct Bookmark {
    story: Arc<Story>,
    language: Language,
    at_s: f64,
}

impl Bookmark {
    pub fn here(session: &Session) -> Self {
        let (language, at_s) = (session.look().language, session.at_s());
        Self { story: session.story().clone(), language, at_s }
    }

    pub fn run(&self) -> usize {
        self.story.timeline(self.language).shot_at(self.at_s).run
    }

    /// Pauses the story on stage at this place.
    pub fn go(&self, session: &mut Session) {
        let is_same_timeline =
            Arc::ptr_eq(&self.story, session.story()) && self.language == session.look().language;
        session.command(Command::Seek(match is_same_timeline {
            true => self.at_s,
            false => self.story.timeline(self.language).carry_over(self.at_s, session.timeline()),
        }));
    }
}
