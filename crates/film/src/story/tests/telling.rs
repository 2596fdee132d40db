use super::*;

fn problems(steps: &str) -> Vec<String> {
    let (_, problems) = Story::rehearse(overshoot_scene(steps).unwrap(), &mut |_| {}).unwrap();
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn until_stops_inside_the_next_wait() {
    let story = overshoot(
        r#"Until(Grant), Say("{alice.used}"), Until(Request), Say("{alice.used:GB} at {cluster.time_s}"),
        Until(Refusal), Say("{alice.used:%} at {cluster.time_s}"), Wait(ms: 6000), Say("{cluster.time_s}")"#,
    );
    assert_sound(&story);
    assert_eq!(captions(&story, Language::Zh), ["2048 MB", "2 GB at 2", "33% at 2.333", "6"]);
}

#[test]
fn say_waits_for_its_picture_and_watch_does_not() {
    for (step, is_early) in [("Say", false), ("Watch", true)] {
        let story = overshoot(&format!(r#"Wait(ms: 6000), {step}("Two run.")"#));
        let timeline = story.timeline(Language::En);
        assert_eq!(timeline.beats[0].reveals[0].1 < 0.3, is_early);
        assert_eq!(timeline.subtitles[0].span_s.start < 0.3, is_early);
    }
}

#[test]
fn holds_and_questions_lengthen_a_beat() {
    let duration_s = |steps: &str| {
        overshoot(&format!("Wait(ms: 6000), {steps}")).timeline(Language::En).duration_s
    };
    let plain_s = duration_s(r#"Say("Why?")"#);
    assert!((duration_s(r#"Say("Why?"), Hold(s: 3)"#) - plain_s - 3.0).abs() < 1e-9);
    assert!((duration_s(r#"Ask("Why?")"#) - plain_s - 2.0).abs() < 1e-9);
}

#[test]
fn what_follows_the_last_caption_is_narrated_unless_it_is_nothing_new() {
    let beats = |steps| overshoot(steps).timeline(Language::En).beats.len();
    assert!(beats(r#"Say("Go."), Wait(ms: 6000)"#) > 3);
    assert_eq!(beats(r#"Say("Go."), Pace(Skip), Wait(ms: 6000)"#), 1);
    assert_eq!(beats(r#"Until(Refusal), Say("No."), Wait(ms: 6000)"#), 1);
}

#[test]
fn expect_compares_numbers_words_and_values() {
    let holds = |claim: &str| problems(&format!(r#"Wait(ms: 6000), Expect("{claim}")"#)).is_empty();
    for claim in [
        "alice.limit = 2048",
        "alice.used > alice.limit",
        "alice.used:GB <= 4",
        "small.exact_guarantee = 1228.8",
        "root.small.am_percent = 0.1",
        "user:alice.has_record = true",
        "spark-1.waits_for != no_room",
    ] {
        assert!(holds(claim), "{claim}");
    }
    for claim in [
        "alice.limit = 1228",
        "alice.used < alice.limit",
        "spark-1.status = finished",
        "spark-1.status > running",
        "spark-1.status != 3",
        "spark-1.waits_for != user_limt",
        "alice.limit=2048",
    ] {
        assert!(!holds(claim), "{claim}");
    }
}

#[test]
fn faults_name_their_place_and_the_likely_cure() {
    for (steps, expected) in [
        (r#"Expect("alice.limit = 1")"#, "`alice.limit` is 2048"),
        (r#"Say("{alise.limit}")"#, "did you mean `alice`?"),
        (r#"Say("{alice.limt}")"#, "did you mean `limit`?"),
        (r#"Say(zh: "{alice.weight:GB}")"#, "is for sizes"),
        (r#"Focus(app: "spark1")"#, "did you mean `spark-1`?"),
        (r#"Beside(run: "other", left: "a", right: "b")"#, "unknown run `other`"),
        ("Until(Mark), Wait(ms: 10)", "no `Mark` between 0 ms and 10 ms"),
        ("Wait(ms: 10), Until(Grant)", "has no `Wait`"),
        ("Hold(s: -1)", "a hold lasts"),
        (r#"Notes("Early"), Say("Late")"#, "no beat before"),
        (r#"Voice("Early"), Say("Late")"#, "no beat of its own"),
        (r#"Say("Once"), Voice("one"), Voice("two")"#, "no beat of its own"),
    ] {
        let found = problems(steps).concat();
        assert!(found.contains(expected) && found.contains("my_scene.ron:4:"), "{steps}: {found}");
    }
}

#[test]
fn the_run_on_the_left_is_paced_too() {
    let story = open("yarn-11396");
    let cues = story.timeline(Language::En).cues.iter();
    let left_seqs: Vec<_> =
        cues.filter_map(|cue| Some(cue.shot.beside.as_ref()?.moment.seq)).collect();
    assert!(left_seqs.last().unwrap() - left_seqs[0] > 250);
    assert!(left_seqs.array_windows().all(|[one, next]| next - one < 10), "{left_seqs:?}");
}

#[test]
fn an_unknown_language_is_refused() {
    let problem = overshoot_scene(r#"Say(en: "a", cn: "b")"#).unwrap_err().to_string();
    assert!(problem.contains("Chinese is `zh`"), "{problem}");
}

#[test]
fn a_reload_keeps_the_beat_even_when_one_is_added_above() {
    let told = |steps: &str| overshoot(&format!("Wait(ms: 6000), {steps}"));
    let before = told(r#"Say("One"), Say("Two"), Say("Three")"#);
    let from = before.timeline(Language::En);
    for (steps, expected) in [
        (r#"Say("New"), Say("One"), Say("Two"), Say("Three")"#, "Two"),
        (r#"Say("One"), Say("Two, reworded at length"), Say("Three")"#, "Two, reworded at length"),
        (r#"Say("Only")"#, "Only"),
    ] {
        let after = told(steps);
        let to = after.timeline(Language::En);
        let at_s = from.carry_over(from.beats[1].rest_s, to);
        let beat = &to.beats[to.beat_index_at(at_s)];
        assert_eq!((beat.caption.as_str(), beat.rest_s), (expected, at_s));
    }
}

#[test]
fn a_change_of_language_keeps_the_cue() {
    let story = open("preemption");
    let [english, chinese] = Language::ALL.map(|language| story.timeline(language));
    for (index, cue) in english.cues.iter().enumerate() {
        for at_s in [cue.start_s, cue.rest_s(), cue.rest_s().midpoint(cue.end_s)] {
            assert_eq!(chinese.cue_index_at(english.carry_over(at_s, chinese)), index);
        }
    }
}
