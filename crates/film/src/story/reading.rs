//! A story's values at a playing time, for words that stand outside it.

use yarnscope_core::error::Result;
use yarnscope_words::Language;

use super::{Story, facts::Facts};

impl Story {
    fn facts(&self, language: Language, at_s: f64) -> Facts<'_> {
        let shot = self.timeline(language).shot_at(at_s);
        Facts {
            trace: &shot.trace,
            moment: shot.moment,
            queue: shot.direction.focus.queue,
            clock: shot.direction.clock,
            language,
            is_exact: false,
            scene: &self.scene,
            traces: &self.traces,
            run: shot.run,
        }
    }

    /// What a placeholder such as `alice.limit:GB` shows.
    pub fn value(&self, placeholder: &str, language: Language, at_s: f64) -> Result<String> {
        self.facts(language, at_s).show(placeholder)
    }

    /// A text with its values filled in, and without its markup.
    pub fn worded(
        &self,
        text: &yarnscope_core::scene::Text,
        language: Language,
        at_s: f64,
    ) -> Result<String> {
        let marked = super::words::compose(text.get(language), &[], &|name| {
            self.value(name, language, at_s)
        })?;
        Ok(super::words::plain(&marked.words))
    }

    /// Whether a claim in the language of `Expect` is true.
    pub fn holds(&self, claim: &str, language: Language, at_s: f64) -> Result<bool> {
        self.facts(language, at_s).holds(claim)
    }
}
