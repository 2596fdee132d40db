//! From a link to what is on stage, and back.

use yarnscope_core::error::Result;
use yarnscope_film::story::Command;
use yarnscope_lab::link::{Link, pack_forks};

use crate::{Viewer, package::refuse_costly};

impl Viewer {
    /// Takes its what-if, then its place, then its selection.
    pub fn follow(&mut self, link: &Link) -> Result<()> {
        let script = self.script().clone();
        let (forks, is_compared) = (link.forks(&script.scene)?, link.compare.is_some());
        if (&forks, is_compared) != (&self.forks, self.is_compared) {
            refuse_costly(forks.values().map(AsRef::as_ref))?;
            self.fork(forks, is_compared)?;
        }

        // An experiment shows its outcome, so that its sliders have something to change.
        let outcome = link.sliders.as_ref().map(|_| Command::End);
        if let Some(command) = link.place(self.screening.story(), self.language())?.or(outcome) {
            self.screening.command(command);
        }
        self.settle()?;
        let shot = self.screening.shot();
        self.select(link.subject(&shot.trace, shot.moment)?)
    }

    /// Without the story's name, the view or the look, which are the page's to add.
    pub fn link(&self) -> Link {
        let script = &self.script().scene;
        if let Some((posed, _)) = &self.challenge {
            return Link::to_attempt(script, posed, self.attempt());
        }
        let mut link = Link {
            what_if: pack_forks(script, &self.forks),
            compare: self.is_compared.then(String::new),
            ..Link::default()
        };
        if !self.screening.is_quiz() {
            link.set_place(
                self.screening.timeline(),
                self.screening.at_s(),
                !self.screening.playhead.is_playing(),
            );
            self.pick.clone().into_iter().for_each(|pick| link.select(pick));
        }
        link
    }
}
