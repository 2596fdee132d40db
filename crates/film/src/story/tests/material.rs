//! Times, other runs' values, derived runs, callouts, the clock, and what cards take in.

use image::ImageFormat;
use yarnscope_core::scene::Step;
use yarnscope_testkit::pictures::sample;

use super::*;
use crate::story::{Card, Change, Figure, Listing, Target};

/// One node of 4 GB, which `hog` fills for 200 s. `q1` arrives at 10 s and `q2` at 60 s.
const BEFORE: &str = r#"Run(name: "before",
    cluster: (nodes: [(memory_mb: 4096)], maximum_allocation_mb: 4096),
    scheduler: (maximum_am_resource_percent: 1.0),
    queues: [(name: "etl", capacity: 25, user_limit_factor: 4), (name: "adhoc", capacity: 75)],
    steps: [
        Clock("23:59:55"),
        Submit(app: "hog", user: "airflow", queue: "etl", am: (memory_mb: 1024),
            tasks: [(count: 3, memory_mb: 1024, run_ms: 200000)]),
        Wait(ms: 10000),
        Submit(app: "q1", user: "dana", queue: "adhoc", am: (memory_mb: 1024),
            tasks: [(memory_mb: 1024, run_ms: 5000)]),
        Wait(ms: 50000),
        Say("{q1.wait} so far, at {cluster.clock}"),
        Submit(app: "q2", user: "raj", queue: "adhoc", am: (memory_mb: 1024),
            tasks: [(memory_mb: 1024, run_ms: 5000)]),
        Wait(ms: 240000),
    ])"#;

fn after_before(runs: &str) -> Result<Story> {
    Story::play(yarnscope_testkit::parse(
        "talk.ron",
        &format!("Scene(version: 1, runs: [{BEFORE}, {runs}])"),
    )?)
}

fn last_card(story: &Story) -> &Card {
    story.timeline(Language::En).cues.last().unwrap().shot.direction.card.as_ref().unwrap()
}

fn card(fields: &str) -> Result<Story> {
    after_before(&format!("Run(steps: [Card({fields})])"))
}

/// With what is removed in `-[ ]`, and what is added in `+[ ]`.
fn rows(story: &Story) -> Vec<String> {
    let Some(Figure::Code(Listing { rows, .. })) = last_card(story).figure.as_deref() else {
        panic!("not code");
    };
    let marked = |text: String, change| match change {
        Change::Same => text,
        Change::Removed => format!("-[{text}]"),
        Change::Added => format!("+[{text}]"),
    };
    let row = |row: &crate::story::Row| {
        let pieces = row.pieces.iter().map(|piece| marked(piece.text.clone(), piece.change));
        marked(pieces.collect(), row.change)
    };
    rows.iter().map(row).collect()
}

/// The same figures, worked out from the lines that `yarnscope trace` prints.
#[test]
fn times_agree_with_the_printed_trace() {
    let story = card(r#"title: "x""#).unwrap();
    let mut lines = Vec::new();
    story.traces[0].write_lines(&mut lines).unwrap();
    let events: Vec<serde_json::Value> =
        String::from_utf8(lines).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let grants_s = |app: &str| -> Vec<f64> {
        let grants = events.iter().filter(|line| line["event"] == "allocate" && line["app"] == app);
        grants.map(|line| line["t"].as_f64().unwrap() / 1000.0).collect()
    };
    let (hog, q1, q2) = (grants_s("hog"), grants_s("q1"), grants_s("q2"));
    let waits = [hog[1], q1[1] - 10.0, q2[1] - 60.0];
    assert!(waits[1] > waits[2] && waits[2] > 100.0);
    let claims = [
        format!("q1.am_wait = {}", q1[0] - 10.0),
        format!("q1.wait = {}", waits[1]),
        format!("q1.task_wait = {}", q1[1] - q1[0] - 2.0),
        format!("hog.last_task_wait = {}", hog[3] - hog[0] - 2.0),
        format!("adhoc.worst_wait = {}", waits[1]),
        format!("adhoc.median_wait = {}", (waits[1] + waits[2]) / 2.0),
        format!("root.median_wait = {}", waits[2]),
        "q1.run_time >= 5".into(),
        "q1.run_time < 8".into(),
        "q1.total_time > before/q1.wait".into(),
        "dana.worst_wait:min > 3".into(),
    ];
    let steps: String = claims.iter().map(|claim| format!("Expect(\"before/{claim}\"),")).collect();
    after_before(&format!("Run(steps: [{steps} Card(title: \"x\")])")).unwrap();
}

#[test]
fn a_wait_that_is_not_over_is_a_lower_bound() {
    let bars = r#"bars: [(label: "a", value: "before@30s/q1.wait"), (label: "b", value: "7 s")]"#;
    let story = card(bars).unwrap();
    assert_eq!(captions(&story, Language::En)[0], "50 s so far, at 00:00:55");
    assert_eq!(captions(&story, Language::Zh)[0], "50 秒 so far, at 00:00:55");
    let Some(Figure::Bars(bars)) = last_card(&story).figure.as_deref() else { panic!("not bars") };
    let read: Vec<_> = bars.iter().map(|bar| (bar.value.number, bar.value.is_open)).collect();
    assert_eq!(read, [(20.0, true), (7.0, false)]);
}

#[test]
fn a_derived_run_changes_only_what_it_writes() {
    let story = after_before(
        r#"Run(name: "after", from: "before", cluster: (heartbeat_ms: 500),
            scheduler: (preemption: (natural_termination_factor: 1.0, total_preemption_per_round: 1.0)),
            queues: [(path: "root.etl", user_limit_factor: 5)],
            steps: [Wait(ms: 10000), Until(Mark), Say("{cluster.clock:bare}"), Wait(ms: 60000),
                Expect("q1.wait < before/q1.wait"), Expect("hog.preempted > 0"),
                Expect("before@now/adhoc.used = 0")]),
        Run(from: "after", cluster: (heartbeat_ms: 1000), scheduler: (preemption: (intra_queue: true)),
            steps: [Offstage, Submit(app: "q2", user: "lee", queue: "etl", am: (memory_mb: 1024))])"#,
    )
    .unwrap();
    let [before, after, third] = &story.scene.runs[..] else { panic!("three runs") };
    assert_eq!((after.cluster.heartbeat_ms, third.cluster.heartbeat_ms), (500, 1000));
    assert_eq!(third.cluster, before.cluster);
    assert_eq!(third.scheduler.maximum_am_resource_percent, Some(1.0));
    let preemption = third.scheduler.preemption.as_ref().unwrap();
    assert_eq!((preemption.natural_termination_factor, preemption.intra_queue), (1.0, true));
    assert_eq!(third.queues[0].user_limit_factor, Some(5.0));
    assert_eq!(third.queues[1], before.queues[1]);

    let submissions = |run: usize| -> Vec<(&str, u64)> {
        let steps = story.scene.runs[run].steps.iter().zip(&story.traces[run].steps);
        let submission =
            |(step, span): (&'_ Step, &std::ops::Range<yarnscope_core::trace::Moment>)| {
                let Step::Submit(submit) = step else { return None };
                let user = story.traces[run].users.iter().find(|user| **user == submit.user)?;
                Some((user.as_str(), span.start.t_ms))
            };
        steps.filter_map(submission).collect()
    };
    assert_eq!(submissions(1), submissions(0));
    assert_eq!(submissions(2), [("airflow", 0), ("lee", 0), ("dana", 10_000)]);
    assert!(story.traces.iter().all(|trace| trace.end().t_ms == 300_000));
    let told = captions(&story, Language::En);
    assert!(told.iter().any(|caption| caption.starts_with("00:00:0")), "{told:?}");
}

#[test]
fn a_fault_in_a_derived_run_points_at_what_was_written() {
    let cases = [
        (r#"from: "befor""#, r#"from: "befor""#),
        (r#"from: "before", queues: [(path: "root.et")]"#, r#"(path: "root.et")"#),
        (r#"from: "before", steps: [Wait(ms: 70000), Say("{x.y}")]"#, r#"Say("{x.y}")"#),
        (r#"from: "before", queues: [(name: "only", capacity: 100)]"#, r#"from: "before""#),
    ];
    for (fields, place) in cases {
        let (source, bytes) = after_before(&format!("Run({fields})")).unwrap_err().place.unwrap();
        assert_eq!(&source.text[bytes], place);
    }
}

#[test]
fn two_runs_settings_are_compared_by_full_name() {
    let story = after_before(
        r#"Run(from: "before", scheduler: (preemption: ()),
            queues: [(path: "root.etl", maximum_capacity: 80)],
            steps: [Card(settings: (from: "before"))])"#,
    );
    let expected = [
        "# yarn-site.xml",
        "yarn.resourcemanager.scheduler.monitor.enable  -[false] → +[true]",
        "# capacity-scheduler.xml",
        "yarn.scheduler.capacity.root.etl.maximum-capacity  -[(not set)] → +[80]",
    ];
    assert_eq!(rows(&story.unwrap()), expected);
}

#[test]
fn a_diff_marks_the_words_that_changed_and_code_is_not_markup() {
    let code = r#"code: (before: "\n  *a* {b}\n  <v>0.2</v>\n", text: "\t*a* {b}\n\t<v>0.25</v>")"#;
    let expected = ["*a* {b}", "-[<v>-[0.2]</v>]", "+[<v>+[0.25]</v>]"];
    assert_eq!(rows(&card(code).unwrap()), expected);
}

#[test]
fn a_long_diff_keeps_only_the_lines_near_its_changes() {
    let before: String = (1..=40).map(|number| format!("line{number}\n")).collect();
    let after = before.replace("line5\n", "").replace("line30\n", "line30\nnew\n");
    let rows = rows(&card(&format!("code: (before: {before:?}, text: {after:?})")).unwrap());
    assert_eq!(
        rows.join(" "),
        "line3 line4 -[line5] line6 line7 … line29 line30 +[new] line31 line32"
    );
}

#[test]
fn bad_material_is_refused_with_its_cause() {
    let cases = [
        (r#"image: "none.png""#, "cannot read none.png"),
        (r#"qr: "a", code: (text: "b")"#, "not both"),
        (r#"qr: """#, "1 to 1000 bytes"),
        (r#"lines: ["a"]"#, "needs a `title`"),
        (r#"title: "a", fill: true"#, "with an `image`"),
        (r#"code: (file: "../a.xml")"#, "outside the scene's folder"),
        (r#"code: (text: "a", lit: [2])"#, "no line 2"),
        (r#"code: (text: "a", language: "klingon")"#, "unknown language"),
        (r#"code: (text: "a", before: "a")"#, "the same before and after"),
        (r#"settings: (from: "before", to: "before")"#, "the same settings"),
        (r#"bars: [(label: "a", value: "1 s"), (label: "b", value: "1 GB")]"#, "one scale"),
        (r#"bars: [(label: "a", value: "-1")]"#, "not -1"),
        (r#"bars: [(label: "a", value: "before/q1.status")]"#, "needs a number"),
        (r#"title: "{befor/q1.wait}""#, "did you mean `before`"),
        (r#"title: "{before/adhoc.median_wiat}""#, "did you mean `median_wait`"),
        (r#"title: "{before@999s/q1.wait}""#, "not a time in that run"),
        (r#"title: "{before@20s/q1.run_time}""#, "has no `run_time`"),
    ];
    for (fields, cause) in cases {
        let problem = card(fields).unwrap_err().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn images_are_found_beside_their_scene_and_a_broken_one_names_its_beat() {
    let folder = tempfile::tempdir().unwrap();
    let (image, file) = (folder.path().join("shot.png"), folder.path().join("talk.ron"));
    let scene = r##"Scene(version: 1, logo: "shot.png", accent: "#f60", steps: [
        Card(title: "one"),
        Card(image: "shot.png", caption: "whole",
            callouts: [(x: 0, y: 0, width: 0.5, height: 1, caption: "left")])])"##;
    std::fs::write(&file, scene).unwrap();
    std::fs::write(&image, sample(ImageFormat::Png)).unwrap();
    let story = Story::play(yarnscope_testkit::open(&file).unwrap()).unwrap();
    assert_eq!(captions(&story, Language::En), ["one", "whole", "left"]);
    assert!(story.scene.files.contains(&image));
    let brand = &story.timeline(Language::En).cues[0].shot.direction.brand;
    assert!(brand.logo.is_some() && brand.accent_rgb == Some(0xFF6600));

    std::fs::write(&image, "not a picture").unwrap();
    let (_, problems) =
        Story::rehearse(yarnscope_testkit::open(&file).unwrap(), &mut |_| {}).unwrap();
    let messages: Vec<_> = problems.iter().map(|problem| problem.message.as_str()).collect();
    let cause = "cannot use the image shot.png: it is not a PNG, JPEG or SVG file";
    assert_eq!(messages, [cause, &format!("beat 2: {cause}")]);
}

#[test]
fn a_callout_lasts_for_one_beat() {
    let story = overshoot(
        r#"Wait(ms: 5000), Callout(app: "spark-1", container: Am, text: "the driver"),
        Callout(node: 3), Say("one"), Hold(s: 1), Say("two")"#,
    );
    let timeline = story.timeline(Language::En);
    let targets = |beat: usize| -> Vec<Target> {
        let callouts = &timeline.shot_at(timeline.beats[beat].rest_s).direction.callouts;
        callouts.iter().filter_map(|callout| callout.target).collect()
    };
    assert_eq!(captions(&story, Language::En), ["one", "two"]);
    assert!(
        matches!(targets(0)[..], [Target::Container(am), Target::Node(node)] if (am.0, node.0) == (0, 2))
    );
    assert!(targets(1).is_empty());

    let cases = [
        (r#"Callout(node: 4), Say("a")"#, "no node 4"),
        (r#"Callout(app: "spark-1", container: Task(1)), Say("a")"#, "no running container"),
        (r#"Callout(node: 1, term: Cap), Say("a")"#, "one thing"),
        ("Callout(node: 1)", "no beat"),
        (r#"Clock("24:00")"#, "not a time of day"),
    ];
    for (steps, cause) in cases {
        let problem = Story::play(overshoot_scene(steps).unwrap()).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
    }
}
