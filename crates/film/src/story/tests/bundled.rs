use yarnscope_core::scene::{Step, Text};

use super::*;
use crate::{
    frame,
    frame::{Aspect, Look, Theme},
};

const STORIES: [&str; 4] = ["capacity", "user-limits", "preemption", "yarn-11396"];

#[test]
fn every_beat_is_clean_in_both_languages_and_shapes() {
    let mut found = Vec::new();
    for (name, _) in yarnscope_testkit::bundled_scenes() {
        let story = open(name);
        assert_sound(&story);
        for language in Language::ALL {
            // The themes differ only in colour.
            for (theme, aspect) in
                [(Theme::Dark, Aspect::Landscape), (Theme::Light, Aspect::Portrait)]
            {
                let look = Look { language, theme, aspect, has_captions: true };
                for (number, beat) in (1..).zip(&story.timeline(language).beats) {
                    let flaws = frame::flaws(&story, beat.rest_s, look);
                    found.extend(
                        flaws.iter().map(|flaw| format!("{name} {number} {look:?}: {flaw}")),
                    );
                }
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_story_asks_a_question_and_plays_for_two_to_five_minutes() {
    for name in STORIES.into_iter().chain(["queues"]) {
        let story = open(name);
        for language in Language::ALL {
            let timeline = story.timeline(language);
            assert!(
                (120.0..=300.0).contains(&timeline.duration_s),
                "{name}: {}",
                timeline.duration_s
            );
            assert!(timeline.cues.iter().any(|cue| cue.shot.direction.is_question), "{name}");
        }
    }
}

#[test]
fn a_short_takes_under_a_minute() {
    for name in ["capacity-short", "user-limits-short", "yarn-11396-short"] {
        let story = open(name);
        assert!(Language::ALL.iter().all(|it| story.timeline(*it).duration_s < 60.0), "{name}");
    }
}

#[test]
fn the_talk_is_the_stories_as_chapters_with_notes_for_every_beat() {
    let talk = open("talk");
    for language in Language::ALL {
        let timeline = talk.timeline(language);
        let names = [&["basics"][..], &STORIES].concat();
        // The crime comes before them, and the rule after.
        assert_eq!(timeline.chapters.len(), names.len() + 2);
        assert!(timeline.chapters[0].span_s.end < 20.0 && timeline.duration_s <= 16.0 * 60.0);
        for (name, chapter) in names.iter().zip(&timeline.chapters[1..]) {
            let beats = timeline.beats.iter().filter(|beat| chapter.span_s.contains(&beat.start_s));
            let told: Vec<_> = beats.map(|beat| beat.caption.as_str()).collect();
            let story = open(name);
            let own = captions(&story, language);
            assert!(told.windows(own.len()).any(|beats| beats == own), "{name}");
        }
        for beat in &timeline.beats {
            assert!(!beat.notes.is_empty(), "{}", beat.caption);
        }
    }
}

#[test]
fn every_caption_and_note_is_in_both_languages() {
    for step in open("talk").scene.runs.iter().flat_map(|run| &run.steps) {
        if let Step::Say(text) | Step::Watch(text) | Step::Ask(text) | Step::Notes(text) = step {
            assert!(matches!(text, Text::ByLanguage(texts) if texts.len() == 2), "{text:?}");
        }
    }
}

#[test]
fn stories_survive_being_written_and_read_again() {
    for name in STORIES {
        let scene = open(name).scene;
        assert_eq!(
            yarnscope_testkit::parse("copy.ron", &scene.to_ron()).unwrap().runs,
            scene.runs,
            "{name}"
        );
    }
}
