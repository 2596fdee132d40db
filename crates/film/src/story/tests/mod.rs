mod authors;
mod bundled;
mod forks;
mod material;
mod pacing;
mod parsers;
mod telling;
mod voicing;

use std::path::Path;

use yarnscope_core::{error::Result, scene::Scene};
use yarnscope_words::Language;

use super::{Story, Timeline, words};

const SPARK: &str = r#"Submit(app: "spark-1", user: "alice", queue: "small",
    am: (memory_mb: 2048), tasks: [(count: 2, memory_mb: 2048)]),"#;

/// The 12 GB cluster with a 10% queue, in which alice has submitted a job before `steps`.
fn overshoot_scene(steps: &str) -> Result<Scene> {
    let text = format!(
        r#"Scene(version: 1, cluster: (nodes: [(count: 3, memory_mb: 4096)]),
        queues: [(name: "small", capacity: 10), (name: "default", capacity: 90)],
        steps: [{SPARK} {steps}])"#
    );
    yarnscope_testkit::parse("my_scene.ron", &text)
}

fn overshoot(steps: &str) -> Story {
    Story::play(overshoot_scene(steps).unwrap()).unwrap()
}

fn open(name: &str) -> Story {
    Story::play(yarnscope_testkit::open(name).unwrap())
        .unwrap_or_else(|problem| panic!("{problem}"))
}

fn captions(story: &Story, language: Language) -> Vec<&str> {
    story.timeline(language).beats.iter().map(|beat| beat.caption.as_str()).collect()
}

/// What the window, the presenter and the recorder rely on.
fn assert_sound(story: &Story) {
    for language in Language::ALL {
        let timeline: &Timeline = story.timeline(language);
        assert_eq!((timeline.cues[0].start_s, timeline.cues[0].move_s), (0.0, 0.0));
        assert_eq!(timeline.cues.last().unwrap().end_s, timeline.duration_s);
        for [before, cue] in timeline.cues.array_windows() {
            assert_eq!(before.end_s, cue.start_s);
            assert!(cue.start_s < cue.rest_s() && cue.rest_s() < cue.end_s);
            assert!((before.shot.run, before.shot.moment) <= (cue.shot.run, cue.shot.moment));
        }
        assert!(timeline.beats.array_windows().all(|[one, next]| one.end_s == next.start_s));
        for beat in &timeline.beats {
            assert_eq!(timeline.cues[timeline.cue_index_at(beat.rest_s)].end_s, beat.end_s);
        }
        for subtitle in &timeline.subtitles {
            let shown_s = subtitle.span_s.end - subtitle.span_s.start;
            assert!(shown_s > words::reading_s(&subtitle.text) - 0.01, "{}", subtitle.text);
        }
        assert!(
            timeline
                .chapters
                .array_windows()
                .all(|[one, next]| one.span_s.end == next.span_s.start)
        );
    }
    let [english, chinese] = Language::ALL.map(|language| story.timeline(language));
    assert_eq!(
        (english.cues.len(), english.beats.len()),
        (chinese.cues.len(), chinese.beats.len())
    );
}
