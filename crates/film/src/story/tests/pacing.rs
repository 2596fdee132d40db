use yarnscope_core::trace::Happening;

use super::*;

#[test]
fn a_plain_scene_is_titled_and_narrated() {
    let story = overshoot("Wait(ms: 6000)");
    assert_sound(&story);
    let timeline = story.timeline(Language::En);
    assert_eq!(words::plain(&timeline.cues[0].shot.direction.title), "my_scene");
    let refusal = "spark-1’s executor 2 waits: alice already holds 4 GB in small, above the user limit of 2 GB.";
    let expected = [
        "The cluster has 3 nodes, 12 GB in all.",
        "alice submits spark-1 to queue small. Its driver needs 2 GB.",
        "Nothing counted against alice yet, so the driver is granted on node 1.",
        "spark-1’s driver has started, and asks for executor 1: 2 GB.",
        "alice had 2 GB, not above the limit of 2 GB: executor 1 is granted on node 1.",
        refusal,
        "Where does that limit come from? Here it is the cap: the most that one user may hold.",
        "YARN counts in whole cells, so that is rounded up.",
        "Times alice’s weight of 1, that is the limit: 2 GB.",
        refusal,
    ];
    assert_eq!(captions(&story, Language::En), expected);
    assert!(captions(&story, Language::Zh)[5].contains("已用 4 GB，超过了用户资源使用上限 2 GB"));
    assert_eq!(timeline.cues.last().unwrap().shot.moment, story.traces[0].end());
}

#[test]
fn idle_heartbeats_are_shown_at_first_and_a_day_passes_under_one_caption() {
    let story = overshoot("Wait(ms: 86400000)");
    let cues = &story.timeline(Language::En).cues;
    let idle = cues.iter().filter(|cue| cue.shot.heartbeat.is_some() && cue.shot.entry.is_none());
    assert_eq!(idle.map(|cue| cue.shot.moment.t_ms).collect::<Vec<_>>(), [333, 666]);
    assert!(cues.last().unwrap().move_s <= 4.0);
}

#[test]
fn each_grant_of_a_flood_can_be_stepped_to() {
    let story = open("staircase");
    let (timeline, trace) = (story.timeline(Language::En), &story.traces[0]);
    let decisions_s = timeline.decisions_s();
    assert!(decisions_s.is_sorted() && timeline.cues.iter().any(|cue| cue.is_hurried));
    for (index, entry) in trace.entries.iter().enumerate() {
        if let Happening::Allocate(_) = entry.what {
            let at_s = timeline.time_of(0, trace.moment_after(index));
            assert_eq!(timeline.shot_at(at_s).moment.t_ms, entry.t_ms);
            assert!(decisions_s.contains(&at_s));
        }
    }
}

#[test]
fn a_huge_run_has_bounded_cues_that_reach_all_of_it() {
    let submit = |app| {
        format!(
            r#"Submit(app: "app-{app}", user: "user-{app}", queue: "all", am: (memory_mb: 1024),
            tasks: [(count: 500, memory_mb: 1024, run_ms: 3000)]), Wait(ms: 3000),"#
        )
    };
    let text = format!(
        r#"Scene(version: 1, cluster: (nodes: [(count: 200, memory_mb: 8192)]),
        queues: [(name: "all", capacity: 100)], steps: [{} Wait(ms: 60000)])"#,
        (0..40).map(submit).collect::<String>()
    );
    let story = Story::play(yarnscope_testkit::parse("huge", &text).unwrap()).unwrap();
    assert_sound(&story);
    assert!(story.traces[0].containers.len() > 20_000);
    let timeline = story.timeline(Language::En);
    assert!(timeline.cues.len() < 3500 && timeline.beats.len() < 80, "{}", timeline.cues.len());
    assert!(timeline.duration_s < 360.0, "{}", timeline.duration_s);
    let strides =
        timeline.cues.array_windows().map(|[one, next]| next.shot.moment.seq - one.shot.moment.seq);
    assert!(strides.max().unwrap() < story.traces[0].entries.len() as u32 / 100);
}

#[test]
fn recorded_scenes_of_every_family_play_with_a_caption_for_each_beat() {
    let recordings = yarnscope_testkit::sample("recordings");
    let paths_in = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let families = paths_in(&recordings).filter(|path| path.is_dir());
    let mut played = 0;
    for path in families.flat_map(|family| paths_in(&family)) {
        // Some are configurations that Hadoop refuses.
        let is_scene = path.extension().is_some_and(|extension| extension == "ron");
        if let Some(Ok(scene)) = is_scene.then(|| yarnscope_testkit::open(&path)) {
            let story = Story::play(scene).unwrap();
            assert_sound(&story);
            assert!(!captions(&story, Language::Zh).contains(&""), "{path:?}");
            played += 1;
        }
    }
    assert!(played > 100, "{played}");
}

#[test]
fn every_kind_of_event_has_a_caption_in_both_languages() {
    let mut kinds = std::collections::BTreeSet::new();
    let extra = overshoot(r#"Wait(ms: 3000), Kill(app: "spark-1"), Wait(ms: 3000)"#);
    for trace in [open("talk"), open("appendix"), extra].iter().flat_map(|story| &story.traces) {
        for event in super::super::events::gather(trace, &[]) {
            kinds.insert(event.kind);
            for language in Language::ALL {
                let narrator = super::super::narration::Narrator {
                    trace,
                    inks: &Default::default(),
                    moment: event.after,
                    clock: Default::default(),
                    language,
                };
                assert!(!narrator.event(&event).words.is_empty(), "{event:?}");
            }
        }
    }
    assert!(kinds.len() >= 18, "{kinds:?}");
}
