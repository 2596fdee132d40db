//! Words and moves in time, read or spoken.

use yarnscope_core::scene::Framing;

use super::*;
use crate::story::{Beat, Delivery, Phase, SaidWord, Target, clause_starts, word_starts};

const TOLD: &str = r#"Chapter("One"), Card(kicker: "Part 1", title: "Why?", lines: ["First", "Second"], one_by_one: true),
    Wait(ms: 6000), Say("It *waits*."), Hold(s: 3),
    Chapter("Two"), Say("Written"), Voice("Up to {alice.limit:MB}."), Say("Unsaid"), Voice("")"#;

/// Words of one length, with a pause before each clause.
fn said(beat: &Beat, word_s: f64) -> Option<Delivery> {
    let clauses = Vec::from_iter(clause_starts(&beat.script));
    let word = |(index, byte)| SaidWord {
        byte,
        start_s: index as f64 * word_s,
        pause_s: if clauses.contains(&byte) { 0.05 } else { 0.0 },
    };
    let words = Vec::from_iter(word_starts(&beat.script).enumerate().map(word));
    (!words.is_empty()).then_some(Delivery { length_s: words.len() as f64 * word_s, words })
}

fn voiced(story: &Story, language: Language, word_s: f64) -> Timeline {
    let deliveries =
        Vec::from_iter(story.timeline(language).beats.iter().map(|beat| said(beat, word_s)));
    story.voiced(language, &deliveries).timeline(language).clone()
}

/// When the piece of the caption that starts with `words` comes.
fn reveal_s(beat: &Beat, words: &str) -> f64 {
    let found = beat.reveals.iter().find(|(byte, _)| beat.caption[*byte..].starts_with(words));
    found.unwrap_or_else(|| panic!("no piece of {:?} starts with {words}", beat.caption)).1
}

fn start_s(timeline: &Timeline, phase: Phase) -> f64 {
    let cue = timeline
        .cues
        .iter()
        .rfind(|cue| cue.shot.phase == phase && cue.start_s < timeline.beats[1].end_s)
        .unwrap();
    cue.start_s + cue.wait_s
}

#[test]
fn a_voice_says_what_is_new_on_stage_or_the_beats_own_text() {
    let scripts = |steps| {
        Vec::from_iter(
            overshoot(steps).timeline(Language::En).beats.iter().map(|beat| beat.script.clone()),
        )
    };
    assert_eq!(scripts(TOLD), ["Part 1\nWhy?\nFirst", "Second", "It waits.", "Up to 2048 MB.", ""]);
    let own = r#"Card(title: "T", lines: ["a", "b"], one_by_one: true), Voice("x"), Voice("y"), Say("z")"#;
    assert_eq!(scripts(own), ["x", "y", "z"]);
}

#[test]
fn a_beat_lasts_as_long_as_its_speech_and_keeps_the_authors_hold() {
    let story = overshoot(TOLD);
    let (silent, voiced) = (story.timeline(Language::En), voiced(&story, Language::En, 10.0));
    let length_s =
        |beat: &Beat| beat.end_s - beat.speech.first().map_or(beat.start_s, |it| it.start_s);
    let expected_s = [40.5, 10.5, 23.5, 40.5, length_s(&silent.beats[4])];
    for (beat, expected_s) in voiced.beats.iter().zip(expected_s) {
        assert!((length_s(beat) - expected_s).abs() < 1e-6, "{} for {expected_s}", length_s(beat));
    }
    assert_eq!(voiced.chapters[1].span_s, voiced.beats[3].start_s..voiced.duration_s);
    assert_eq!(voiced.subtitles[4].text, "It waits.");
    assert_eq!(voiced.subtitles[4].span_s.start, voiced.beats[2].speech[0].start_s);
}

#[test]
fn a_move_starts_on_its_word_in_either_word_order_and_at_any_pace() {
    let story = overshoot(
        r#"Shot(Scheduler), Say("Look."), Until(Grant), Wait(ms: 100), Until(Grant),
        Say(en: "Once more a node [@offer|offers] room, alice is at her limit, and it is [pass|granted].",
            zh: "节点再次[@offer|报告空闲]，alice 正好用到上限，[pass|给]。"), Wait(ms: 6000), Pace(Skip)"#,
    );
    for (language, offers, granted) in
        [(Language::En, "offers", "granted"), (Language::Zh, "报告", "给")]
    {
        let timelines = [0.15, 0.4, 3.0].map(|word_s| voiced(&story, language, word_s));
        for timeline in timelines.iter().chain([story.timeline(language)]) {
            let beat = &timeline.beats[1];
            assert!((reveal_s(beat, offers) - start_s(timeline, Phase::Offer)).abs() < 1e-6);
            assert!((reveal_s(beat, granted) - start_s(timeline, Phase::Answer)).abs() < 1e-6);
            assert!(
                matches!(beat.lights[..], [ref light] if matches!(light.target, Target::User(_)))
            );
            assert!(beat.rest_s >= beat.lights[0].span_s.end && beat.rest_s < beat.end_s);
        }
    }
}

#[test]
fn a_value_is_not_read_before_the_picture_has_it() {
    let story = overshoot(
        r#"Shot(Cluster), Say("Look."), Wait(ms: 6000), Watch("Soon she holds {alice.used:GB}.")"#,
    );
    let timeline = story.timeline(Language::En);
    let last_grant = story.traces[0].containers[1].life.from_seq;
    let shown = timeline.cues.iter().find(|cue| cue.shot.moment.seq >= last_grant).unwrap();
    assert!(reveal_s(&timeline.beats[1], "4 GB") >= shown.rest_s());
    assert!(reveal_s(&timeline.beats[1], "Soon") < timeline.beats[1].start_s + 0.3);
}

#[test]
fn an_author_names_moves_and_a_wrong_name_lists_the_right_ones() {
    let steps = |words: &str| {
        format!(
            r#"Hide([LimitLine]), Say("Look."), On("line"), Show([LimitLine]), On("bars"), Shot(Users), Say("{words}")"#
        )
    };
    let story = overshoot(&steps("Here is [@line|the limit], and here [@bars|only the bars]."));
    let (timeline, beat) = (story.timeline(Language::En), &story.timeline(Language::En).beats[1]);
    let cue = &timeline.cues[timeline.cue_index_at(reveal_s(beat, "only") + 0.01)];
    assert_eq!(
        (cue.shot.framing, cue.start_s + cue.wait_s),
        (Framing::Users, reveal_s(beat, "only"))
    );
    let problem =
        |words| Story::play(overshoot_scene(&steps(words)).unwrap()).unwrap_err().to_string();
    assert!(problem("[@bar|x]").contains("line, bars, shot, end"));
    assert!(problem("[@bars|x] [@shot|y] [@bars|z]").contains("after that of a later move"));
}

#[test]
fn any_speech_leaves_a_whole_timeline_with_no_voices_overlapping() {
    let story = open("capacity");
    for word_s in [0.01, 0.3, 4.0] {
        let voiced = voiced(&story, Language::En, word_s);
        assert_eq!(voiced.cues.len(), story.timeline(Language::En).cues.len());
        for [before, cue] in voiced.cues.array_windows() {
            assert!(before.end_s == cue.start_s && cue.rest_s() < cue.end_s);
        }
        for beat in &voiced.beats {
            assert_eq!(voiced.cues[voiced.cue_index_at(beat.rest_s)].end_s, beat.end_s);
            let (last, length_s) =
                (beat.speech.last().unwrap(), said(beat, word_s).unwrap().length_s);
            assert!(
                beat.start_s < beat.speech[0].start_s
                    && last.start_s + length_s - last.from_s < beat.end_s
            );
        }
    }
}
