//! What stands for a story where it cannot play: a picture in a gallery, or words for a screen reader.

use yarnscope_words::Language;

use super::Story;

/// Of the beats with containers. By then the cluster has filled, and side cases have yet to come.
const SHARE_PASSED: f64 = 0.4;

impl Story {
    /// The index of a beat with containers on stage, some way into the story.
    pub fn cover_beat(&self) -> usize {
        let timeline = self.timeline(Language::En);
        let has_containers = |index: &usize| {
            let shot = timeline.shot_at(timeline.beats[*index].rest_s);
            let mut containers = shot.trace.containers.iter();
            shot.direction.card.is_none()
                && containers.nth(1).is_some_and(|second| second.life.covers(shot.moment))
        };
        let candidates: Vec<usize> = (0..timeline.beats.len()).filter(has_containers).collect();
        let chosen = (candidates.len() as f64 * SHARE_PASSED).round() as usize;
        candidates.get(chosen).or(candidates.last()).copied().unwrap_or(0)
    }
}

impl super::Timeline {
    /// The words that a beat brings on stage, a paragraph each.
    pub fn words_of(&self, beat: usize) -> Vec<String> {
        let direction = |beat: usize| &*self.shot_at(self.beats[beat].rest_s).direction;
        let of_card = super::words::of_card(direction(beat), beat.checked_sub(1).map(direction));
        of_card
            .into_iter()
            .chain([&self.beats[beat].words])
            .map(|words| super::words::plain(words))
            .collect()
    }
}
