//! The stage says what the scheduler did, with its numbers.

use std::sync::Arc;

use yarnscope_core::{
    naming::gate_figures,
    scene::Framing,
    trace::{Happening, Moment},
};

use super::*;
use crate::story::{Cue, Phase};

/// The stage as the gate answers the decision at `entry`.
fn answering(story: &Story, entry: usize) -> Vec<Cue> {
    let mut cue = story.timeline(Language::En).cues[0].clone();
    let moment = Moment { t_ms: cue.shot.trace.entries[entry].t_ms, seq: entry as u32 };
    let heartbeat = cue.shot.trace.decision(entry).and_then(|decision| decision.node);
    let (framing, phase, direction) = (Framing::Scheduler, Phase::Answer, Arc::default());
    cue.shot =
        Shot { moment, entry: Some(entry), heartbeat, framing, phase, direction, ..cue.shot };
    vec![cue]
}

#[test]
fn every_decision_of_every_recording_is_shown_with_its_gates_numbers_and_outcome() {
    let mut shown = 0;
    for story in yarnscope_testkit::recordings().iter().map(|path| play(path)) {
        let trace = &story.traces[0];

        for (index, entry) in trace.entries.iter().enumerate() {
            let Some(decision) = trace.decision(index) else { continue };
            let (cues, look) = (answering(&story, index), look(Language::En));
            let picture = Setup::of(&cues, look, Focus::default()).picture(1.0);
            let place = format!("{} at {} ms", story.scene.name, entry.t_ms);
            let [(app, gate)] = picture.comparisons[..] else {
                panic!("{place}: {:?}", picture.comparisons)
            };
            assert!(app == decision.app && decision.gates.contains(&gate), "{place}");
            assert_eq!(gate.fails(), !matches!(entry.what, Happening::Allocate(_)), "{place}");
            let [left, right] = gate_figures(gate, look.language);
            let words = texts(&Frame {
                shapes: picture.items().map(|item| item.shape.clone()).collect(),
                ..Frame::default()
            });
            let sign = if gate.sides().0 > gate.sides().1 { ">" } else { "≤" };
            assert!(words.contains(&format!("{left} {sign} {right}")), "{place}: {words}");
            shown += 1;
        }
    }
    assert!(shown > 2000, "{shown}");
}

fn one_queue(settings: &str, scheduler: &str, task: &str, steps: &str) -> Story {
    parse(&format!(
        r#"Scene(version: 1, cluster: (nodes: [(count: 3, memory_mb: 4096, vcores: 4)]), scheduler: ({scheduler}),
        queues: [(name: "small", {settings}), (name: "default", capacity: 75)],
        steps: [Submit(app: "job", user: "alice", queue: "small", am: (memory_mb: 1024), tasks: [(count: 9, {task})]),
            Wait(ms: 9000), {steps}])"#
    ))
}

#[test]
fn with_no_factor_the_cap_is_the_queues_maximum_and_nothing_is_multiplied() {
    let steps = r#"Panel(UserLimit), Say("Table"), Panel(UserAmLimit), Say("AMs’ table"),
        Shot(Formula), Focus(term: Cap), Say("Lengths"), Shot(UserAmLimit), Say("AMs’ lengths")"#;
    let story = one_queue(
        "capacity: 25, maximum_capacity: 50, user_limit_factor: -1",
        "",
        "memory_mb: 1024",
        steps,
    );
    for (beat, expected) in [
        ("Table", "maximum 6144"),
        ("AMs’ table", "factor is off"),
        ("Lengths", "maximum 6 GB"),
        ("AMs’ lengths", "× AM percent 0.1◆"),
    ] {
        let words = texts(&at_rest(&story, beat));
        assert!(
            words.contains(expected) && !words.contains("× factor") && !words.contains('∞'),
            "{words}"
        );
    }
}

#[test]
fn where_vcores_decide_the_stage_compares_vcores() {
    let steps = r#"Shot(Scheduler), Say("Stopped")"#;
    let story = one_queue(
        "capacity: 25",
        "resource_calculator: Dominant",
        "memory_mb: 1024, vcores: 4",
        steps,
    );
    let words = texts(&at_rest(&story, "Stopped"));
    assert!(words.contains("41.67% > 25%") || words.contains("5 vcores > 3 vcores"), "{words}");
}

#[test]
fn a_generated_caption_gives_the_limit_that_its_picture_draws() {
    let story = play(Path::new("capacity"));
    let mut replacement = story.scene.runs[1].clone();
    replacement.queues[0].user_limit_factor = Some(8.0);
    let fork =
        yarnscope_core::work::finish(story.fork(1, replacement, Some(&story.traces[1]))).unwrap();
    let timeline = fork.timeline(Language::En);
    let mut checked = 0;
    for beat in timeline.beats.iter().filter(|beat| timeline.shot_at(beat.rest_s).direction.is_fork)
    {
        let caption = &beat.words;
        let Some(limit) = caption.iter().find(|phrase| phrase.tone == crate::story::Tone::Limit)
        else {
            continue;
        };
        if beat.caption.contains("granted") {
            let words = texts(&frame(&fork, beat.rest_s, look(Language::En)));
            assert!(words.contains(&format!("limit {}", limit.text)), "{}: {words}", beat.caption);
            checked += usize::from(beat.caption.contains("the limit moves"));
        }
    }
    assert!(checked > 0);
}
