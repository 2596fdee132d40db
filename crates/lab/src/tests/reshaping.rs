use yarnscope_core::scene::{Capacity, Step};

use super::*;

const TREE: &str = r#"(name: "prod", capacity: 60, queues: [(name: "etl", capacity: 100, user_limit_factor: 9)]),
    (name: "adhoc", capacity: 30), (name: "default", capacity: 10)"#;
const WORK: &str = r#"
    Submit(app: "night", user: "alice", queue: "etl", am: (memory_mb: 1024), tasks: [(count: 11, memory_mb: 1024)]),
    Wait(ms: 10000),
    Submit(app: "query", user: "bob", queue: "root.prod.etl", am: (memory_mb: 1024)),
    Set(queues: [(path: "root.prod", capacity: 50), (path: "root.adhoc", capacity: 40), (path: "root.prod.etl", user_limit_factor: 8)]),
    Wait(ms: 10000)"#;

fn reshaped(script: &Scene, path: &str, reshape: Reshape) -> Run {
    edited(script, END, &[Edit::Reshape(path.into(), reshape)])
}

fn capacities(run: &Run) -> Vec<Capacity> {
    run.queues.iter().filter_map(|queue| queue.capacity).collect()
}

fn queue_of(trace: &Trace, app: usize) -> &str {
    &trace.queues[trace.apps[app].queue.index()].path
}

#[test]
fn a_new_queue_takes_an_even_share_in_the_tree_and_in_later_sets() {
    let run = reshaped(&scene(TREE, WORK), "root.adhoc", Reshape::Add { name: "ml".into() });
    assert_eq!(capacities(&run), [45.0, 22.5, 7.5, 25.0].map(Capacity::Percent));
    let Step::Set { queues } = &run.steps[3] else { panic!("the steps have moved") };
    let set: Vec<_> = queues.iter().filter_map(|change| change.capacity).collect();
    assert_eq!(set, [37.5, 30.0, 7.5, 25.0].map(Capacity::Percent));
}

#[test]
fn weights_and_amounts_stay_in_their_own_units() {
    let add = Reshape::Add { name: "b".into() };
    let mut script = scene(r#"(name: "a", capacity: 100)"#, "Wait(ms: 1)");
    let absolute = |memory_mb, vcores| Capacity::Absolute { memory_mb, vcores };
    for (whole, parts) in [
        (Capacity::Weight(2.0), [Capacity::Weight(2.0); 2]),
        (absolute(4096, 5), [absolute(2048, 3), absolute(2048, 2)]),
    ] {
        script.runs[0].queues[0].capacity = Some(whole);
        assert_eq!(capacities(&reshaped(&script, "root.a", add.clone())), parts);
    }
}

#[test]
fn a_split_gives_some_users_half_of_the_queue_with_the_same_settings() {
    let split = Reshape::Split { name: "bi".into(), users: vec!["bob".into()] };
    let run = reshaped(&scene(TREE, WORK), "root.prod.etl", split);
    let twins = run.queues[0].queues.iter().map(|queue| (queue.capacity, queue.user_limit_factor));
    assert_eq!(Vec::from_iter(twins), [(Some(Capacity::Percent(50.0)), Some(9.0)); 2]);
    let trace = simulate(&run).unwrap();
    assert_eq!([queue_of(&trace, 0), queue_of(&trace, 1)], ["root.prod.etl", "root.prod.bi"]);
}

#[test]
fn a_removed_branch_leaves_its_capacity_to_its_siblings_and_its_apps_to_its_heir() {
    let run =
        reshaped(&scene(TREE, WORK), "root.prod", Reshape::Remove { heir: "root.adhoc".into() });
    assert_eq!(capacities(&run), [75.0, 25.0].map(Capacity::Percent));
    let trace = simulate(&run).unwrap();
    assert_eq!([queue_of(&trace, 0), queue_of(&trace, 1)], ["root.adhoc"; 2]);

    let only_set = r#"Set(queues: [(path: "root.adhoc", user_limit_factor: 2)]), Wait(ms: 1)"#;
    let run = reshaped(
        &scene(TREE, only_set),
        "root.adhoc",
        Reshape::Remove { heir: "root.default".into() },
    );
    assert_eq!(simulate(&run).unwrap().queues.len(), 4);
}

#[test]
fn shares_of_labelled_nodes_are_split_and_handed_on_too() {
    let queue = |name, gpu| {
        format!(
            r#"(name: "{name}", capacity: 50, accessible_labels: ["gpu"], label_capacities: {{"gpu": {gpu}}})"#
        )
    };
    let cluster =
        r#"(nodes: [(count: 2, memory_mb: 4096), (count: 2, memory_mb: 4096, label: "gpu")])"#;
    let text = format!(
        "Scene(version: 2, cluster: {cluster}, queues: [{}, {}], steps: [Wait(ms: 1)])",
        queue("a", 80),
        queue("b", 20)
    );
    let shares = |reshape| {
        let run =
            reshaped(&yarnscope_testkit::parse("test.ron", &text).unwrap(), "root.a", reshape);
        Vec::from_iter(
            run.queues.iter().filter_map(|queue| queue.label_capacities.get("gpu").copied()),
        )
    };
    assert_eq!(
        shares(Reshape::Split { name: "c".into(), users: Vec::new() }),
        [40.0, 20.0, 40.0].map(Capacity::Percent)
    );
    assert_eq!(shares(Reshape::Add { name: "c".into() }), [80.0, 20.0].map(Capacity::Percent));
    assert_eq!(shares(Reshape::Remove { heir: "root.b".into() }), [Capacity::Percent(100.0)]);
}

#[test]
fn a_bad_name_is_refused() {
    let script = scene(TREE, WORK);
    for (name, cause) in [("default", "two queues"), ("a.b", "dot"), ("", "name")] {
        let edit = Edit::Reshape("root.adhoc".into(), Reshape::Add { name: name.into() });
        let problem = Experiment::default().apply(&script, 0, &edit, END).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn the_gains_say_who_got_more_and_who_waited_longer() {
    let script = scene(TREE, WORK);
    let split = Edit::Reshape(
        "root.prod.etl".into(),
        Reshape::Split { name: "bi".into(), users: vec!["bob".into()] },
    );
    let capped_etl = Edit::Change(of_queue("prod.etl", QueueSetting::MaximumCapacity), Some(50.0));
    let (before, after) =
        (trace_of(&script), simulate(&edited(&script, END, &[split, capped_etl])).unwrap());
    let gains = Gains::of(&before, &after);
    let [bob, alice] = &gains.users[..] else { panic!("{:?}", gains.users) };
    assert_eq!(
        (&*bob.name, bob.balance(), alice.balance()),
        ("bob", Balance::Gained, Balance::Lost)
    );
    assert_eq!(
        bob.script,
        Received { waited_ms: 10_000, is_unserved: true, ..Received::default() }
    );

    assert!(bob.fork.waited_ms < 1000 && bob.fork.kept == 1);
    assert!(alice.fork.is_unserved && !alice.script.is_unserved);
    assert_eq!((&*gains.queues[0].name, gains.queues[0].fork), ("root.prod.bi", bob.fork));
    assert!(Gains::of(&before, &before).users.iter().all(|gain| gain.balance() == Balance::Same));
}

#[test]
fn a_rejected_app_has_not_gained_by_never_waiting() {
    let script = bundled("overshoot");
    let stopped =
        edited(&script, END, &[Edit::Change(of_queue("small", QueueSetting::State), Some(1.0))]);
    assert_eq!(
        Gains::of(&trace_of(&script), &simulate(&stopped).unwrap()).users[0].balance(),
        Balance::Lost
    );
}
