use proptest::prelude::*;
use yarnscope_core::{
    scene::{Capacity, Framework, Measure, Step},
    trace::{AppId, QueueId, Status},
};
use yarnscope_words::Language;

use super::*;

const CAPACITY: QueueSetting = QueueSetting::Capacity;
const THREE: &str =
    r#"(name: "a", capacity: 10), (name: "b", capacity: 30), (name: "c", capacity: 60)"#;

fn capacities(run: &Run, place: Place) -> Vec<f32> {
    let read =
        |queue: &yarnscope_core::scene::Queue| of_queue(&queue.name, CAPACITY).read(run, place);
    run.queues.iter().map(|queue| read(queue).unwrap()).collect()
}

#[test]
fn every_setting_reads_back_what_was_written_and_restores_to_the_script() {
    let mut script = bundled("weights");
    script.runs[0].scheduler.preemption = Some(Default::default());
    let run = &script.runs[0];
    let of_small = InForce { run, steps_done: 0 }.settings("root.small", vec!["zoe"]);
    let of_cluster = ClusterSetting::all_of(run).into_iter().map(Setting::Cluster);
    let settings: Vec<_> =
        of_small.into_iter().map(|it| of_queue("small", it)).chain(of_cluster).collect();
    assert_eq!(settings.len(), 28);
    for setting in settings {
        let scripted = setting.read(run, END);
        let value = Some(match setting.control(Language::En) {
            Control::Slider(stops) => {
                assert!(stops.is_sorted_by(|low, high| low < high), "{setting:?}");
                stops.into_iter().skip(1).find(|stop| Some(*stop) != scripted).unwrap()
            }
            _ => 1.0 - scripted.unwrap(),
        });
        let there = Edit::Change(setting.clone(), value);
        let fork = edited(&script, END, std::slice::from_ref(&there));
        assert!(fork != *run && setting.read(&fork, END) == value, "{setting:?}");
        assert_eq!(edited(&script, END, &[there, Edit::Change(setting.clone(), scripted)]), *run);
        assert_ne!(setting.help(Language::En), setting.help(Language::Zh));
    }
}

#[test]
fn a_field_refuses_what_it_would_otherwise_misread() {
    let parse = |setting: &Setting, typed| setting.parse(typed, Language::En).ok();
    let nodes = Setting::Cluster(ClusterSetting::NodeCount(0));
    assert_eq!(parse(&nodes, " 12 "), Some(12.0));
    for typed in ["2.5", "-1", "", "NaN", "inf", "1,5", "1e12"] {
        assert_eq!(parse(&nodes, typed), None, "{typed}");
    }
    let factor = of_queue("small", QueueSetting::UserLimitFactor);
    assert_eq!(
        ["-1", "2。5", "-2"].map(|typed| parse(&factor, typed)),
        [Some(-1.0), Some(2.5), None]
    );
}

#[test]
fn siblings_keep_their_proportions_and_share_evenly_from_nothing() {
    let script = scene(THREE, "Wait(ms: 1000)");
    let to = |percent| Edit::Change(of_queue("a", CAPACITY), Some(percent));
    assert_eq!(capacities(&edited(&script, END, &[to(40.0)]), END), [40.0, 20.0, 40.0]);
    assert_eq!(capacities(&edited(&script, END, &[to(100.0), to(50.0)]), END), [50.0, 25.0, 25.0]);
    assert!(Experiment::default().apply(&script, 0, &to(101.0), END).is_err());
}

#[test]
fn a_later_set_of_some_siblings_still_sums_to_100() {
    let set = r#"Set(queues: [(path: "root.b", capacity: 45), (path: "root.c", capacity: 45)])"#;
    let script = scene(THREE, &format!("Wait(ms: 1000), {set}, Wait(ms: 1000)"));
    let edit = [Edit::Change(of_queue("a", CAPACITY), Some(40.0))];
    let early = edited(&script, Place::default(), &edit);
    assert_eq!(capacities(&early, Place::default()), [40.0, 20.0, 40.0]);
    assert_eq!(capacities(&early, END), [10.0, 45.0, 45.0]);
    // After the `Set`, the slider moves the value that is in force there.
    let late = edited(&script, END, &edit);
    assert_eq!(capacities(&late, Place::default()), [10.0, 30.0, 60.0]);
    assert_eq!(capacities(&late, END), [40.0, 30.0, 30.0]);
}

#[test]
fn weights_and_absolute_capacities_keep_their_kind() {
    let change = |measure, value| {
        [Edit::Change(
            of_queue("a", Dial { measure: Some(measure), ..CAPACITY.into() }),
            Some(value),
        )]
    };
    let weighted = scene(r#"(name: "a", capacity: "1w"), (name: "b", capacity: "2w")"#, "");
    let run = edited(&weighted, END, &change(Measure::Weight, 5.0));
    assert_eq!(run.queues[0].capacity, Some(Capacity::Weight(5.0)));
    assert_eq!(run.queues[1], weighted.runs[0].queues[1]);
    let absolute = scene(r#"(name: "a", capacity: "[memory=4096,vcores=4]")"#, "");
    let run = edited(&absolute, END, &change(Measure::Memory, 2048.0));
    assert_eq!(run.queues[0].capacity, Some(Capacity::Absolute { memory_mb: 2048, vcores: 4 }));
}

#[test]
fn a_change_from_now_is_one_set_that_leaves_the_past_alone() {
    let script = bundled("overshoot");
    let from_now = |setting, value| Edit::ChangeFromNow(of_queue("small", setting), Some(value));
    let edits = [from_now(QueueSetting::UserLimitFactor, 4.0), from_now(CAPACITY, 20.0)];
    let run = edited(&script, Place::late_in(4500), &edits);
    let [_, Step::Wait { ms: 4500 }, Step::Set { queues }, Step::Wait { .. }] = &run.steps[..]
    else {
        panic!("{:?}", run.steps);
    };
    assert_eq!((queues.len(), &run.queues), (2, &script.runs[0].queues));
    let (old, new) = (trace_of(&script), simulate(&run).unwrap());
    let difference = first_difference(&old, &new).unwrap();
    assert_eq!(difference.moment(&old, &new).t_ms, 4666);
}

#[test]
fn an_action_at_any_moment_keeps_all_that_had_happened() {
    for name in ["overshoot", "weights"] {
        let script = bundled(name);
        let old = trace_of(&script);
        for moment in (0..old.entries.len()).map(|index| old.moment_after(index)).chain([old.end()])
        {
            let place = Place::of(&script.runs[0], &old, moment);
            let run = edited(&script, place, &[Edit::Kill("spark-1".into())]);
            let new = simulate(&run).unwrap();
            assert_eq!(new.entries[..moment.seq as usize], old.entries[..moment.seq as usize]);
            let kill = new.entries.iter().find(|entry| entry.what == Happening::Kill(AppId(0)));
            assert!(kill.unwrap().t_ms - moment.t_ms <= 1, "{name} at {moment:?}");
        }
    }
}

#[test]
fn each_preset_gets_all_its_containers_before_the_run_ends() {
    let script = empty_sandbox();
    for (framework, containers, status) in [
        (Framework::Spark, 3, Status::Running),
        (Framework::Flink, 6, Status::Running),
        (Framework::MapReduce, 9, Status::Finished),
    ] {
        let submit = Edit::Submit(NewApp::preset(framework, "小王", "root.default"));
        let trace = simulate(&edited(&script, Place::late_in(1000), &[submit])).unwrap();
        let app = trace.app_at(AppId(0), trace.end()).unwrap();
        assert_eq!((trace.containers.len(), app.status), (containers, status), "{framework:?}");
    }
}

#[test]
fn failing_a_flink_am_shows_the_bug_unless_the_fix_is_on() {
    let script = empty_sandbox();
    let mut run = edited(
        &script,
        Place::default(),
        &[Edit::Submit(NewApp::preset(Framework::Flink, "alice", "root.small"))],
    );
    let end = Place::late_in(duration_ms(&run));
    Edit::FailAm("flink-1".into()).apply(&mut run, &script.runs[0], end);
    let has_wrong_figure = |run: &Run| {
        let trace = simulate(run).unwrap();
        let curves = curves(&trace, QueueId(1), Some(Default::default()), 0..trace.end().t_ms);
        curves.iter().any(|curve| curve.quantity == Quantity::Believed)
    };
    assert!(has_wrong_figure(&run));
    Edit::Change(Setting::Cluster(ClusterSetting::FixYarn11396), Some(1.0)).apply(
        &mut run,
        &script.runs[0],
        end,
    );
    assert!(!has_wrong_figure(&run));
}

#[test]
fn a_seed_decides_the_workload_and_every_seed_fits_both_presets() {
    let script = empty_sandbox();
    let workload = |total_gb, seed| {
        edited(
            &script,
            Place::default(),
            &[Edit::ClusterPreset { total_gb }, Edit::RandomWorkload { seed }],
        )
    };
    assert_eq!(workload(27, 1), workload(27, 1));
    assert_ne!(workload(27, 1), workload(27, 2));
    for (total_gb, seed) in
        CLUSTER_PRESETS_GB.into_iter().flat_map(|gb| (0..10).map(move |seed| (gb, seed)))
    {
        let trace = simulate(&workload(total_gb, seed)).unwrap();
        assert_eq!((trace.cluster.memory_mb, trace.apps.len()), (i64::from(total_gb) * 1024, 8));
        assert!(trace.containers.len() > 3);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn any_slider_leaves_any_number_of_siblings_valid(
        count in prop::sample::select(vec![2usize, 4, 5, 8, 25, 400]),
        moves in prop::collection::vec((0usize..400, 0u32..=1000), 1..5),
    ) {
        let queue = |index| format!(r#"(name: "q{index}", capacity: {}),"#, 100.0 / count as f32);
        let script = scene(&(0..count).map(queue).collect::<String>(), "");
        let edit = |&(index, tenths): &(usize, u32)| {
            Edit::Change(of_queue(&format!("q{}", index % count), CAPACITY), Some(tenths as f32 / 10.0))
        };
        let run = edited(&script, END, &moves.iter().map(edit).collect::<Vec<_>>());
        let sum: f64 = capacities(&run, END).into_iter().map(f64::from).sum();
        prop_assert!((sum - 100.0).abs() < 1e-4, "{sum}");
    }
}

#[test]
fn a_change_from_now_outlasts_a_set_of_the_same_instant() {
    let script = scene(
        r#"(name: "small", capacity: 100)"#,
        r#"Wait(ms: 1000), Say("Then?"),
           Set(queues: [(path: "root.small", user_limit_factor: 2)]), Wait(ms: 1000)"#,
    );
    let setting = of_queue("small", QueueSetting::UserLimitFactor);
    let now = Place { t_ms: 1000, actions_done: 0 };
    let run = edited(&script, now, &[Edit::ChangeFromNow(setting.clone(), Some(3.0))]);
    assert_eq!([now, END].map(|place| setting.read(&run, place)), [Some(1.0), Some(3.0)]);
}

/// The sandbox's cluster and queues, without the jobs that it starts with.
fn empty_sandbox() -> Scene {
    let mut scene = bundled("sandbox");
    scene.runs[0].steps = vec![Step::Wait { ms: 1000 }];
    scene
}
