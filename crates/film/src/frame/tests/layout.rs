//! Pictures at rest: nothing spoilt, lengths to scale, and nothing left out in silence.

use strum::IntoEnumIterator;
use yarnscope_core::{
    scene::Framing,
    trace::{NodeId, QueueId},
};

use super::*;
use crate::story::Phase;

fn flaws_of(story: &Story, aspect: Aspect) -> Vec<String> {
    let mut found = Vec::new();
    for language in Language::ALL {
        let cues = story.timeline(language).cues.iter();
        for cue in cues.filter(|cue| !cue.is_hurried && cue.shot.phase >= Phase::Answer) {
            let flaws = flaws(story, cue.start_s, Look { aspect, ..look(language) });
            let placed = |flaw| format!("{} at {:.1} s: {flaw}", story.scene.name, cue.rest_s());
            found.extend(flaws.into_iter().map(placed));
        }
    }
    found
}

#[test]
fn no_picture_of_a_recorded_scene_has_a_flaw() {
    let scenes = yarnscope_testkit::recordings().into_iter();
    let found: Vec<String> =
        scenes.flat_map(|scene| flaws_of(&play(&scene), Aspect::Landscape)).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_shot_and_panel_is_clean_in_both_shapes() {
    let panels = "Empty Settings Guarantee UserLimit BothFormulas QueueAmLimit UserAmLimit QueueMaximum \
        Apps AppCounts Chart Record Preemption";
    let shots = Framing::iter().map(|framing| format!(r#"Shot({framing:?}), Say("Look"),"#));
    let terms = ["Capacity", "Current", "Share", "Cap", "Base", "Limit"].map(|term| {
        format!(
            r#"Shot(Formula), Focus(term: {term}), Say("Look"), Shot(BothFormulas), Say("Look"),"#
        )
    });
    let panels = panels.split_whitespace().map(|panel| format!(r#"Panel({panel}), Say("Look"),"#));
    let steps: String = shots.chain(panels).chain(terms).collect();
    let weights =
        yarnscope_testkit::bundled_scenes().iter().find(|(name, _)| *name == "weights").unwrap().1;
    let weights = parse(
        &weights.replace("Wait(ms: 20000),", &format!("Pace(Skip), Wait(ms: 3000), {steps}")),
    );
    let mut found = Vec::new();
    for story in [weights, night(40, &format!("Wait(ms: 20000), {steps}"))] {
        found.extend(
            [Aspect::Landscape, Aspect::Portrait].map(|aspect| flaws_of(&story, aspect)).concat(),
        );
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_crowded_cluster_with_long_names_is_drawn_as_bars_without_flaws() {
    let queues: String = (0..20)
        .map(|n| {
            format!("(name: \"a-rather-long-queue-name-{n}\", capacity: 5, user_limit_factor: 3),")
        })
        .collect();
    let submit = |n: usize| {
        let (user, queue) = (n % 9, if n < 20 { n } else { 0 });
        format!(
            "Submit(app: \"app-{n}\", user: \"数据平台-service-{user}\", queue: \"a-rather-long-queue-name-{queue}\", \
             am: (memory_mb: 1024), tasks: [(count: 150, memory_mb: 4096, run_ms: 9000)]),"
        )
    };
    let steps: String = (0..30).map(submit).collect();
    let text = format!(
        "Scene(version: 1, cluster: (nodes: [(count: 300, memory_mb: 65536)]), queues: [{queues}], steps: [{steps} Wait(ms: 20000)])"
    );
    let story = Story::play(yarnscope_testkit::parse("crowded", &text).unwrap()).unwrap();
    assert_eq!(flaws_of(&story, Aspect::Landscape), [""; 0]);
    let busiest = story
        .timeline(Language::En)
        .cues
        .iter()
        .map(|cue| frame(&story, cue.start_s, look(Language::En)).shapes.len())
        .max();
    assert!(busiest < Some(story.traces[0].containers.len()), "single containers are drawn");
    let last = texts(&frame(&story, f64::MAX, look(Language::En)));
    assert!(last.contains("more queues hold"), "{last}");
    let selection = Focus { node: Some(yarnscope_core::trace::NodeId(216)), ..Focus::default() };
    let selected = frame_with_focus(&story, f64::MAX, look(Language::En), selection);
    assert!(texts(&selected).contains("node 217"));
}

#[test]
fn every_queue_is_drawn_as_wide_as_its_guarantee_with_what_it_has_lent() {
    let story = night(40, "");
    let borrowed = at_rest(&story, "Borrowed");
    for (queue, percent) in [(2, 39.0), (3, 21.0), (4, 25.0), (5, 15.0)] {
        let width = places(&borrowed, |subject| subject == Subject::Queue(QueueId(queue)))[0].width;
        assert!((100.0 * width / Aspect::Landscape.body().width - percent).abs() < 0.1, "{queue}");
    }
    let words = texts(&borrowed);
    for expected in
        ["998 GBits own, and 1562 GB borrowed", "640 GBlent to etl", "prod  60%", "root  2560 GB"]
    {
        assert!(words.contains(expected), "{expected} is not in {words}");
    }
}

#[test]
fn a_queue_borrows_from_its_siblings_first() {
    let story = night(40, "");
    let trace = &story.traces[0];
    let half_full = trace.moment_at(5500);
    let loans = part::lending::loans(trace, Default::default(), half_full);
    let excess_mb = (trace.used_in(QueueId(2), Default::default(), half_full.seq)
        - trace.rules_at(QueueId(2), 0).guarantee)
        .memory_mb;
    let lenders: Vec<_> =
        loans.iter().map(|loan| (loan.lender, loan.size_mb.round() as i64)).collect();
    assert!(excess_mb > 0);
    assert_eq!(lenders, [(QueueId(3), excess_mb)]);
}

#[test]
fn marks_for_preemption_show_on_forty_nodes_and_on_a_thousand() {
    for nodes in [40, 1000] {
        let marked = at_rest(&night(nodes, r#"Until(Mark), Say("Marked"),"#), "Marked");
        let (red, trays) = (
            Theme::Dark.palette().refusal,
            places(&marked, |subject| matches!(subject, Subject::Node(_))),
        );
        let is_mark = |tile: &&Tile| {
            [tile.fill, tile.outline].contains(&red) && tile.rect.width.min(tile.rect.height) >= 5.0
        };
        assert!(
            tiles(&marked)
                .filter(is_mark)
                .any(|mark| trays.iter().any(|tray| tray.overlaps(mark.rect))),
            "{nodes}"
        );
        assert!(texts(&marked).contains("1 marked for preemption: 8 GB"));
    }
}

#[test]
fn a_long_line_ends_in_a_count_of_the_rest() {
    let story = parse(
        r#"Scene(version: 1, cluster: (nodes: [(count: 3, memory_mb: 4096)]), queues: [(name: "all", capacity: 100)],
        steps: [Submit(app: "big", user: "alice", queue: "all", am: (memory_mb: 1024), tasks: [(count: 500, memory_mb: 1024)]),
            Wait(ms: 20000), Say("Full")])"#,
    );
    let full = at_rest(&story, "Full");
    let drawn = places(&full, |subject| matches!(subject, Subject::Request(_))).len();
    assert!(
        drawn > 0 && texts(&full).contains(&format!("+{}", 500 - 11 - drawn)),
        "{}",
        texts(&full)
    );
}

#[test]
fn the_subject_is_in_the_queue_that_the_stage_shows() {
    let mut seen = 0;
    for story in recordings("trees").iter().take(5).map(|scene| play(scene)) {
        for cue in &story.timeline(Language::En).cues {
            let queue = match subject(&story, cue.start_s, Language::En) {
                Some(Subject::App(app)) => story.traces[0].apps[app.index()].queue,
                Some(Subject::Queue(queue)) => queue,
                other => panic!("{other:?}"),
            };
            for (_, target) in frame(&story, cue.start_s, look(Language::En)).targets {
                if let Subject::User(shown, _) = target {
                    assert_eq!(shown, queue, "{} at {} s", story.scene.name, cue.start_s);
                    seen += 1;
                }
            }
        }
    }
    assert!(seen > 100);
}

#[test]
fn nodes_stand_by_label_and_a_lost_one_leaves_its_place() {
    let story = parse(
        r#"Scene(version: 2, cluster: (nodes: [(count: 2, memory_mb: 4096, label: "CORE"), (count: 3, memory_mb: 4096)]),
        queues: [(name: "all", capacity: 100, accessible_labels: ["CORE"], label_capacities: {"CORE": 100})],
        steps: [Submit(app: "job", user: "alice", queue: "all", am: (memory_mb: 1024, label: "CORE"), tasks: [(count: 6, memory_mb: 2048)]),
            Wait(ms: 6000), LoseNode(node: 3), Wait(ms: 6000)])"#,
    );
    assert_eq!(flaws_of(&story, Aspect::Landscape), [""; 0]);
    let lost = at_rest(&story, "Node 3 is lost");
    assert!(
        texts(&lost).contains("4 nodes  16 GB") && texts(&lost).contains("CORE"),
        "{}",
        texts(&lost)
    );
    let top = |node| places(&lost, |subject| subject == Subject::Node(NodeId(node)))[0].y;
    assert!(top(0).min(top(1)) > top(2).max(top(4)));
}
