use yarnscope_core::{
    scene::Framework,
    trace::{AppId, ContainerId, NodeId, Outcome, QueueId, ReservationId, Subject, UserId},
};
use yarnscope_words::Language;

use super::*;

fn report(trace: &Trace, moment: Moment, subject: Subject) -> Report {
    Inspector { trace, moment, language: Language::En }.report(subject)
}

#[track_caller]
fn field<'a>(report: &'a Report, name: &str) -> &'a Row {
    let mut rows = report.sections.iter().flat_map(|section| &section.rows);
    rows.find(|row| row.name == name).unwrap_or_else(|| panic!("no {name} in {report:#?}"))
}

#[test]
fn the_refused_executor_stops_at_the_sixth_gate() {
    let trace = trace_of(&bundled("overshoot"));
    let report = report(&trace, first_refusal(&trace), Subject::Request(AppId(0)));
    assert_eq!(report.title, "Why does executor 2 wait?");
    let outcomes: Vec<_> = report
        .gates
        .iter()
        .map(|gate| (gate.is_reached, gate.outcome != Outcome::Failed))
        .collect();
    assert_eq!(outcomes, [&[(true, true); 5][..], &[(true, false), (false, true)]].concat());
    let figures = &report.gates[5].figures;
    assert!(figures.contains("4096") && figures.contains("2048"), "{figures}");
}

#[test]
fn an_accepted_app_shows_the_diagnostics_that_hadoop_recorded() {
    let folder = yarnscope_testkit::sample("recordings/articles");
    for name in ["capacity-queue-am-limit", "capacity-user-am-limit", "capacity-user-limit"] {
        let trace = trace_of(&yarnscope_testkit::open(folder.join(format!("{name}.ron"))).unwrap());
        let recording = std::fs::read_to_string(folder.join(format!("{name}.jsonl"))).unwrap();
        let lines = recording.lines().map(|line| serde_json::from_str(line).unwrap());
        let last: serde_json::Value =
            { lines }.rfind(|line: &serde_json::Value| line["diagnostics"].is_string()).unwrap();
        let app = Pick::App(last["app"].as_str().unwrap().into()).resolve(&trace, trace.end());
        let report = report(&trace, trace.end(), app.unwrap());
        assert_eq!(report.diagnostics.as_deref(), last["diagnostics"].as_str(), "{name}");
        assert_eq!(field(&report, "State").value, "ACCEPTED");
    }
}

#[test]
fn a_container_shows_its_heartbeat_and_the_limit_before_its_grant() {
    let trace = trace_of(&bundled("overshoot"));
    let report = report(&trace, trace.end(), Subject::Container(ContainerId(1)));
    let granted = field(&report, "Granted");
    assert_eq!((&*granted.value, &*granted.note), ("2.000 s", "on heartbeat 3 of node 1"));
    assert_eq!(field(&report, "cap").stress, Stress::Deciding);
    assert_eq!(field(&report, "limit").value, "2048 MB");
    assert_eq!(field(&report, "User limit").note, "holds 2048 MB, limit 2048 MB");
}

#[test]
fn a_queue_and_a_user_have_the_scheduler_pages_fields() {
    let trace = trace_of(&bundled("overshoot"));
    let queue = report(&trace, trace.end(), Subject::Queue(QueueId(1)));
    for (name, value) in [
        ("Effective Capacity", "1228 MB"),
        ("Used Capacity", "333.6%"),
        ("Max Application Master Resources", "2048 MB"),
        ("Num Containers", "2"),
        ("Max Applications", "1000"),
    ] {
        assert_eq!(field(&queue, name).value, value, "{name}");
    }
    let trace = trace_of(&bundled("staircase"));
    let user = report(&trace, trace.end(), Subject::User(QueueId(1), UserId(0)));
    assert!(field(&user, "Used Resource").note.contains("YARN-11396"));
}

#[test]
fn a_selected_request_becomes_its_container_in_a_fork_that_grants_it() {
    let script = bundled("overshoot");
    let old = trace_of(&script);
    let pick = Pick::of(Subject::Request(AppId(0)), &old, first_refusal(&old));
    assert_eq!(pick.resolve(&old, old.end()), Some(Subject::Request(AppId(0))));
    let earlier = Edit::Submit(NewApp {
        task_count: 0,
        ..NewApp::preset(Framework::Flink, "bob", "root.default")
    });
    let new = simulate(&edited(&script, Place::default(), &[factor(4.0), earlier])).unwrap();
    let Some(Subject::Container(id)) = pick.resolve(&new, new.end()) else { panic!() };
    let container = &new.containers[id.index()];
    assert_eq!((&*new.apps[container.app.index()].name, container.task_number), ("spark-1", 2));
}

#[test]
fn everything_can_be_inspected_before_during_and_after_its_life() {
    let mut script = bundled("weights");
    script.runs[0].scheduler.preemption = Some(Default::default());
    let workload = [Edit::RandomWorkload { seed: 3 }, Edit::FailAm("spark-2".into())];
    let trace = simulate(&edited(&script, Place::late_in(9000), &workload)).unwrap();
    assert!(!trace.reservations.is_empty());
    let ids = |count: usize| 0..count as u32;
    let subjects: Vec<_> = (ids(trace.containers.len())
        .map(|id| Subject::Container(ContainerId(id))))
    .chain(ids(trace.reservations.len()).map(|id| Subject::Reservation(ReservationId(id))))
    .chain(ids(trace.apps.len()).map(|id| Subject::Request(AppId(id))))
    .chain(ids(trace.queues.len()).map(|id| Subject::Queue(QueueId(id))))
    .chain(ids(trace.users.len()).map(|id| Subject::User(QueueId(1), UserId(id))))
    .chain([Subject::Node(NodeId(2))])
    .collect();
    let moments = (0..trace.entries.len()).step_by(9).map(|index| trace.moment_after(index));
    for moment in moments.chain([Moment::default(), trace.end()]) {
        for (&subject, language) in subjects.iter().zip(Language::ALL.into_iter().cycle()) {
            let report = Inspector { trace: &trace, moment, language }.report(subject);
            assert!(!report.title.is_empty() && !report.sections.is_empty(), "{subject:?}");
            assert!(Pick::of(subject, &trace, moment).resolve(&trace, moment).is_some());
        }
    }
}

fn recorded(path: &str) -> Scene {
    yarnscope_testkit::open(yarnscope_testkit::sample("recordings").join(path)).unwrap()
}

#[test]
fn a_node_offers_to_be_killed_and_to_be_joined_by_others() {
    let script = bundled("overshoot");
    let old = trace_of(&script);
    let offers = report(&old, old.end(), Subject::Node(NodeId(0)));
    let edits = ["Kill this node", "Add 5 like it"]
        .map(|name| field(&offers, name).link.unwrap().edit(&old).unwrap());
    let new = simulate(&edited(&script, Place::late_in(old.end().t_ms), &edits)).unwrap();
    assert_eq!(new.entries[..old.entries.len()], old.entries);
    assert_eq!(new.cluster_at(new.end()).memory_mb, 7 * 4096);
    assert_eq!(new.app_at(AppId(0), new.end()).unwrap().attempt, 2);
    let lost = report(&new, new.end(), Subject::Node(NodeId(0)));
    assert_eq!(field(&lost, "Lost").value, yarnscope_core::naming::seconds(old.end().t_ms));
}

#[test]
fn a_script_that_loses_nodes_later_still_loses_the_same_ones() {
    let steps = "Wait(ms: 5000), AddNodes(memory_mb: 8192), LoseNode(node: 4), LoseNode(node: 2), Wait(ms: 5000)";
    let script = scene(r#"(name: "a", capacity: 100)"#, steps);
    let edits = [Edit::AddNodes(Default::default()), Edit::LoseNode(2)];
    let trace = simulate(&edited(&script, Place::late_in(1000), &edits)).unwrap();
    let live: Vec<bool> = trace.nodes.iter().map(|node| node.life.covers(trace.end())).collect();
    assert_eq!(live, [true, false, true, true, false]);
}

#[test]
fn an_app_names_the_rule_that_placed_it() {
    let trace = trace_of(&recorded("reports/user-queues-by-rule.ron"));
    let app = Pick::App("alice-1".into()).resolve(&trace, trace.end()).unwrap();
    let report = report(&trace, trace.end(), app);
    assert_eq!(
        (&*field(&report, "Placed by").value, &*field(&report, "Queue").value),
        ("rule 2", "root.users.alice")
    );
}

#[test]
fn the_sixth_app_waits_at_the_labels_am_limit() {
    let trace = trace_of(&recorded("reports/am-limit-of-a-label.ron"));
    let report = report(&trace, trace.end(), Subject::App(AppId(5)));
    let blocking = report.gates.iter().find(|gate| gate.is_blocking).unwrap();
    assert_eq!(blocking.name, "Queue's AM limit");
    assert_eq!(field(&report, "AM container Node Label expression").value, "CORE");
}

#[test]
fn an_app_behind_anothers_request_is_told_whose() {
    let text = r#"Scene(version: 2, cluster: (nodes: [(count: 2, memory_mb: 8192)]),
        queues: [(name: "a", capacity: 50, maximum_capacity: 50, maximum_am_resource_percent: 1), (name: "b", capacity: 50)],
        steps: [
            Submit(app: "large", user: "ann", queue: "a", am: (memory_mb: 1024), tasks: [(count: 2, memory_mb: 4096)]),
            Wait(ms: 6000),
            Submit(app: "small", user: "bob", queue: "a", am: (memory_mb: 1024)),
            Wait(ms: 3000),
        ])"#;
    let trace = trace_of(&Scene::parse("behind", text).unwrap());
    let report = report(&trace, trace.end(), Subject::Request(AppId(1)));
    assert!(report.gates.iter().all(|gate| gate.outcome != Outcome::Failed));
    assert_eq!(report.title, "Why does the AM wait?");
    let behind = field(&report, "Behind");
    assert_eq!(
        (&*behind.value, behind.link),
        ("large", Some(Link::Inspect(Subject::Request(AppId(0)))))
    );
}
