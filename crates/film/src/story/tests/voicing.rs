use super::*;

const TOLD: &str = r#"Chapter("One"), Card(kicker: "Part 1", title: "Why?", lines: ["First", "Second"], one_by_one: true),
    Wait(ms: 6000), Say("It *waits*."), Hold(s: 3),
    Chapter("Two"), Say("Written"), Voice("Up to {alice.limit:MB}."), Say("Unsaid"), Voice("")"#;

fn told() -> Timeline {
    overshoot(TOLD).timeline(Language::En).clone()
}

fn lengths_s(timeline: &Timeline) -> Vec<f64> {
    timeline.beats.iter().map(|beat| beat.end_s - beat.start_s).collect()
}

#[test]
fn a_voice_says_what_is_new_on_stage_or_the_beats_own_text() {
    let timeline = told();
    let script: Vec<_> = (0..5).map(|beat| timeline.script_of(beat).join("|")).collect();
    assert_eq!(script, ["Part 1|Why?|First", "Second", "It waits.", "Up to 2048 MB.", ""]);

    let story = overshoot(
        r#"Card(title: "T", lines: ["a", "b"], one_by_one: true), Voice("x"), Voice("y"), Say("z")"#,
    );
    assert_eq!([0, 1].map(|beat| story.timeline(Language::En).script_of(beat)), [["x"], ["y"]]);
}

#[test]
fn a_beat_lasts_as_long_as_its_speech_and_keeps_the_authors_hold() {
    let silent = told();
    let (voiced, starts_s) = silent.voiced(&[Some(3.0), Some(9.0), Some(60.0), Some(4.0)]);
    let expected_s = [3.7, 9.7, 63.7, 4.7, lengths_s(&silent)[4]];
    for (length_s, expected_s) in lengths_s(&voiced).into_iter().zip(expected_s) {
        assert!((length_s - expected_s).abs() < 1e-6, "{length_s} for {expected_s}");
    }
    assert_eq!(voiced.chapters[1].span_s, voiced.beats[3].start_s..voiced.duration_s);
    assert_eq!(voiced.subtitles[0].span_s, starts_s[2]..voiced.beats[2].end_s);

    let motion_s = |timeline: &Timeline, beat: usize| {
        timeline.beats[beat].rest_s - timeline.beats[beat].start_s
    };
    assert!(motion_s(&voiced, 2) > 2.0 * motion_s(&silent, 2));
    assert!((motion_s(&voiced, 1) - motion_s(&silent, 1)).abs() < 1e-6, "a card's line is slowed");
    assert_eq!(words::plain(&voiced.shot_at(starts_s[2]).direction.caption), "It waits.");
}

#[test]
fn short_words_about_the_last_picture_wait_for_it() {
    let (voiced, starts_s) = told().voiced(&[None, None, Some(0.1)]);
    let last = &voiced.cues[voiced.cue_index_at(voiced.beats[2].rest_s)];
    assert_eq!(starts_s[2], last.start_s);
    assert!(voiced.shot_at(voiced.beats[2].start_s).direction.caption.is_empty());
}

#[test]
fn any_speech_leaves_a_whole_timeline_with_no_voices_overlapping() {
    let story = open("capacity");
    let silent = story.timeline(Language::En);
    for lengths in [[0.01, 30.0, 2.0], [5.0, 0.3, 12.0]] {
        let speech_s: Vec<_> =
            (0..silent.beats.len()).map(|beat| lengths.get(beat % 4).copied()).collect();
        let (voiced, starts_s) = silent.voiced(&speech_s);
        assert_eq!(voiced.cues.len(), silent.cues.len());
        for [before, cue] in voiced.cues.array_windows() {
            assert!(before.end_s == cue.start_s && cue.rest_s() < cue.end_s);
        }
        for ((beat, start_s), speech_s) in voiced.beats.iter().zip(starts_s).zip(speech_s) {
            assert_eq!(voiced.cues[voiced.cue_index_at(beat.rest_s)].end_s, beat.end_s);
            assert!(beat.start_s < start_s && start_s + speech_s.unwrap_or(0.0) < beat.end_s);
        }
    }
}
