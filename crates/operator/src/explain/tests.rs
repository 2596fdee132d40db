use std::{collections::BTreeMap, fs, path::PathBuf};

use yarnscope_core::{
    error::Result,
    scene::{Run, Step},
    sim::simulate,
    source::Source,
    trace::{Status, Trace},
    vocabulary::Verdict::*,
};
use yarnscope_words::Language;

use super::*;
use crate::{config, evidence::Evidence};

fn in_tests(path: &str) -> PathBuf {
    yarnscope_testkit::sample("").join(path)
}

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(in_tests("explain").join(name)).unwrap()
}

pub fn samples(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(in_tests("explain").join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn opened(path: &str) -> Run {
    yarnscope_testkit::open(in_tests(path)).unwrap().runs.remove(0)
}

pub fn recorded(name: &str) -> Run {
    opened(&format!("recordings/{name}.ron"))
}

/// Files with these names and contents, read together.
pub fn evidence_of(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    language: Language,
) -> Result<Evidence> {
    let folder = tempfile::tempdir().unwrap();
    let write = |(name, bytes): &(_, _)| {
        let path = folder.path().join(AsRef::<str>::as_ref(name));
        fs::write(&path, bytes).unwrap();
        path
    };
    Question { language, ..Question::default() }.read(&Vec::from_iter(files.iter().map(write)))
}

/// The verdicts on one file.
pub fn answer_to(bytes: impl AsRef<[u8]>, language: Language) -> Result<Explanation> {
    Question { language, ..Question::default() }
        .answer(evidence_of(&[("input", bytes)], language)?, &|_| Ok(0))
}

fn searched(question: Question, run: &Run) -> Explanation {
    let mut explanation = question.answer_on(run.clone()).unwrap();
    explanation.search(&|_| {}, question.language).unwrap();
    explanation
}

fn explained(run: &Run, app: Option<&str>) -> Explanation {
    searched(Question { app: app.map(Into::into), ..Question::default() }, run)
}

/// The run from Hadoop's properties, with `settings` written after them as an operator would.
fn with_settings(run: &Run, settings: &BTreeMap<String, String>) -> Run {
    let properties = config::to_properties(run).into_iter().chain(settings.clone());
    let text: String = properties.map(|(name, value)| format!("{name}={value}\n")).collect();
    let source = Source::read("fixed".into(), text.as_bytes()).unwrap();
    let scene = config::with_samples(
        &source,
        None,
        &config::ClusterOptions::of(&run.cluster.nodes),
        Language::En,
    );
    let mut changed = Run { steps: run.steps.clone(), ..scene.unwrap().runs.remove(0) };
    changed.cluster.heartbeat_ms = run.cluster.heartbeat_ms;
    changed
}

fn grants(run: &Run, app: &str) -> usize {
    simulate(run).unwrap().apps.iter().find(|info| info.name == app).unwrap().containers.len()
}

fn finished(run: &Run) -> Vec<bool> {
    let mut run = run.clone();
    end_tasks_after(&mut run, 600_000);
    run.steps.push(Step::Wait { ms: 7 * 24 * 3_600_000 });
    let trace: Trace = simulate(&run).unwrap();
    let status = |app| trace.app_at(yarnscope_core::trace::AppId(app), trace.end()).unwrap().status;
    (0..trace.apps.len() as u32).map(|app| status(app) == Status::Finished).collect()
}

fn short(settings: &BTreeMap<String, String>) -> Vec<String> {
    let line = |(name, value): (&String, _)| {
        format!("{}={value}", name.trim_start_matches(config::PREFIX))
    };
    settings.iter().map(line).collect()
}

#[test]
fn each_wait_gets_its_verdict_and_the_setting_behind_it() {
    for (scene, app, verdict, setting) in [
        ("articles/capacity-overshoot", "spark-1", UserLimit, "user-limit-factor"),
        ("articles/capacity-user-am-limit", "spark-2", UserAmLimit, "user-limit-factor"),
        ("articles/capacity-many-users", "spark-3", QueueMaximum, "maximum-capacity"),
        ("articles/capacity-queue-am-limit", "spark-2", QueueAmLimit, "am-resource-percent"),
        ("reports/fifth-notebook", "notebook-5", QueueAmLimit, "am-resource-percent"),
    ] {
        let finding = explained(&recorded(scene), Some(app)).findings.remove(0);
        assert_eq!(finding.verdict, verdict, "{scene}");
        assert!(
            finding.fix.keys().any(|name| name.ends_with(setting)),
            "{scene} {:?}",
            finding.fix
        );
    }
}

#[test]
fn one_plan_wins_containers_and_stops_no_app_from_finishing() {
    let mut proved = 0;
    for scene in [
        "articles/weights-hungry",
        "articles/sixty-percent",
        "limits/limits-1",
        "dominant/dominant-1",
    ] {
        let run = recorded(scene);
        let Explanation { findings, plan, .. } = explained(&run, None);
        let plan = plan.unwrap();
        let planned = with_settings(&run, &plan.settings);
        for finding in findings.iter().filter(|finding| !finding.fix.is_empty()) {
            let app = finding.app.as_ref().unwrap();
            assert_eq!(finding.fix, plan.settings);
            assert!(grants(&planned, app) > grants(&run, app), "{scene} {app}");
            proved += 1;
        }
        for changed in [planned, with_settings(&run, &plan.smallest_step)] {
            assert!(
                finished(&changed).iter().zip(finished(&run)).all(|(is, was)| *is >= was),
                "{scene}"
            );
        }
    }
    assert!(proved >= 4, "{proved}");
}

fn inline(scheduler: &str, queue: &str, steps: &str) -> Run {
    let text = format!(
        r#"Scene(version: 2, cluster: (nodes: [(count: 3, memory_mb: 16384)]), scheduler: ({scheduler}),
            queues: [{queue}], steps: [{steps}])"#
    );
    yarnscope_testkit::parse("inline", &text).unwrap().runs.remove(0)
}

fn jobs(count: usize, am_mb: u32, tasks: &str) -> String {
    let job = |number| {
        format!(
            r#"Submit(app: "a{number}", user: "u", queue: "q", am: (memory_mb: {am_mb}), tasks: [{tasks}]),"#
        )
    };
    (1..=count).map(job).collect()
}

const WHOLE: &str = r#"(name: "q", capacity: 100)"#;

#[test]
fn the_plan_meets_the_need_with_the_smallest_step_beside_it() {
    let queues = r#"(name: "q", capacity: 25), (name: "idle", capacity: 75)"#;
    let run =
        inline("", queues, &(jobs(1, 2048, "(count: 8, memory_mb: 4096)") + "Wait(ms: 20000)"));
    let explanation = explained(&run, None);
    let (plan, finding) = (explanation.plan.unwrap(), &explanation.findings[0]);
    // The eighth task is checked at 30720 MB, and the fourth at 14336. The guarantee is 12288.
    assert_eq!(short(&plan.settings), ["root.q.user-limit-factor=2.5"]);
    assert_eq!(short(&plan.smallest_step), ["root.q.user-limit-factor=1.1"]);
    assert_eq!(finding.proof.as_ref().unwrap().binds_next, None);
    assert!(finding.now.as_ref().unwrap().plan_helps);
}

#[test]
fn jobs_that_cannot_all_run_are_left_to_queue_and_the_nodes_they_need_are_counted() {
    let mut run =
        inline("", WHOLE, &(jobs(12, 4096, "(count: 4, memory_mb: 4096)") + "Wait(ms: 20000)"));
    let plan = explained(&run, None).plan.unwrap();
    let share: f32 = plan.settings.values().next().unwrap().parse().unwrap();
    assert!(plan.settings.len() == 1 && (0.15..0.35).contains(&share), "{:?}", plan.settings);
    assert!(plan.notes.concat().contains("Let them queue"));
    assert_eq!(plan.more_nodes, Some(12));
    run.cluster.nodes[0].count += 12;
    assert!(explained(&with_settings(&run, &plan.settings), None).findings.is_empty());
}

#[test]
fn a_deadlock_is_undone_by_lowering_a_setting() {
    let run = inline(
        "maximum_am_resource_percent: 1",
        WHOLE,
        &(jobs(12, 4096, "(memory_mb: 4096)").replace("am: (", "am: (start_ms: 9000, ")
            + "Wait(ms: 20000)"),
    );
    let explanation = explained(&run, None);
    let now = explanation.findings[0].now.as_ref().unwrap();
    assert!(now.frees_in_s.is_none() && !now.plan_helps && !now.kill.is_empty());
    assert!(!finished(&run).contains(&true));
    assert!(!finished(&with_settings(&run, &explanation.plan.unwrap().settings)).contains(&false));
}

#[test]
fn on_a_full_cluster_the_hog_gives_way_and_now_is_told_apart_from_next_time() {
    let explanation = explained(&opened("explain/busy/now.ron"), None);
    let [nightly, report, query] = &explanation.findings[..] else { panic!("three apps wait") };
    assert!(nightly.fix.is_empty() && nightly.now.as_ref().unwrap().kill.is_empty());
    assert!(!query.fix.is_empty() && query.fix == report.fix);
    assert!(query.fix.keys().all(|name| !name.ends_with(".capacity")), "{:?}", query.fix);
    let now = query.now.as_ref().unwrap();
    assert_eq!((now.holders[0].app.as_str(), now.kill[0].as_str()), ("nightly", "nightly"));
    assert!(!now.plan_helps && now.preemption.contains_key(config::MONITOR_KEY));
    assert!(now.frees_in_s.is_some_and(|after_s| (500.0..600.0).contains(&after_s)));
    assert_eq!(
        Vec::from_iter(query.proof.as_ref().unwrap().losers.iter().map(|it| &it.app)),
        ["nightly"]
    );
}

#[test]
fn a_plan_for_one_moment_answers_for_the_apps_that_come_later() {
    let queues = r#"(name: "q", capacity: 25), (name: "other", capacity: 75)"#;
    let steps = jobs(1, 1024, "(count: 40, memory_mb: 1024)")
        + r#"Wait(ms: 30000), Submit(app: "later", user: "v", queue: "other", am: (memory_mb: 1024),
             tasks: [(count: 9, memory_mb: 1024)]), Wait(ms: 30000)"#;
    let mut run = inline("", queues, &steps);
    let granted = |run: &Run| {
        let found = searched(Question { at: "30s".parse().ok(), ..Question::default() }, run);
        found.findings[0].proof.as_ref().unwrap().containers_after
    };
    assert!((14..41).contains(&granted(&run)));
    run.steps.truncate(2);
    assert_eq!(granted(&run), 41);
}

fn scene(body: &str) -> Run {
    yarnscope_testkit::parse("inline", &format!("Scene(version: 2, {body})"))
        .unwrap()
        .runs
        .remove(0)
}

#[test]
fn a_limit_on_a_label_is_named_and_raised_for_that_label() {
    let run = scene(&format!(
        r#"cluster: (nodes: [(memory_mb: 8192, label: "CORE"), (count: 2, memory_mb: 16384)]),
           scheduler: (am_label: "CORE", maximum_am_resource_percent: 0.5),
           queues: [(name: "q", capacity: 100, label_capacities: {{"CORE": 100}})],
           steps: [{} Wait(ms: 20000)]"#,
        jobs(3, 2048, "(memory_mb: 2048)")
    ));
    let finding = explained(&run, None).findings.remove(0);
    assert!(
        finding.verdict == QueueAmLimit && finding.reason.contains("labelled CORE"),
        "{}",
        finding.reason
    );
    assert_eq!(
        short(&finding.fix),
        ["root.q.accessible-node-labels.CORE.maximum-am-resource-percent=0.63"]
    );
}

#[test]
fn a_queue_that_was_created_on_demand_is_changed_through_its_template() {
    let run = scene(
        r#"cluster: (nodes: [(count: 3, memory_mb: 16384)]),
           scheduler: (placement: (rules: [(when: Anyone, then: Queue("root.users.%user"))])),
           queues: [(name: "users", capacity: "1w", auto_create: (kind: Flexible, leaf_template: (capacity: "1w", maximum_capacity: 25)))],
           steps: [Submit(app: "a", user: "ann", am: (memory_mb: 2048), tasks: [(count: 5, memory_mb: 4096)]), Wait(ms: 20000)]"#,
    );
    let finding = explained(&run, None).findings.remove(0);
    assert_eq!(
        short(&finding.fix),
        ["root.users.auto-queue-creation-v2.leaf-template.maximum-capacity=46"]
    );
    assert!(finding.notes[0].starts_with("Placement rule 1"));
}

#[test]
fn a_users_own_limit_on_parallel_apps_is_raised_for_that_user() {
    let run = inline("user_max_parallel_apps: 1", WHOLE, &(jobs(2, 1024, "") + "Wait(ms: 5000)"));
    assert_eq!(short(&explained(&run, None).findings[0].fix), ["user.u.max-parallel-apps=2"]);
}

#[test]
fn who_loses_counts_what_preemption_takes() {
    let finding = explained(&opened("explain/who-loses.ron"), Some("late")).findings.remove(0);
    let loser = &finding.proof.unwrap().losers[0];
    assert!(loser.app == "early" && loser.held_after_mb < loser.held_before_mb);
}

#[test]
fn no_setting_helps_is_said_only_where_it_is_known() {
    let note = |run: Run| explained(&run, None).findings.remove(0).outlook.concat();
    let hog = jobs(1, 1024, "(count: 60, memory_mb: 1024)");
    let other = r#"Submit(app: "b", user: "v", queue: "q", am: (memory_mb: 1024)),"#;
    assert!(note(recorded("reports/no-nodes")).starts_with("No setting helps"));
    assert!(
        note(inline("", WHOLE, &format!("{hog} Wait(ms: 30000)"))).starts_with("No setting helps")
    );
    assert!(
        note(inline("", WHOLE, &format!("{hog} {other} Wait(ms: 30000)")))
            .contains("none was found")
    );
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let run = opened("explain/busy/now.ron");
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| explained(&run, None).to_text(true, Language::En))
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_run_too_large_to_search_still_gets_its_reason() {
    let queues = r#"(name: "q", capacity: 25), (name: "idle", capacity: 75)"#;
    let run = inline(
        "",
        queues,
        &(jobs(1, 1024, "(count: 5000000, memory_mb: 1024)") + "Wait(ms: 20000)"),
    );
    let finding = explained(&run, None).findings.remove(0);
    assert!(finding.verdict == UserLimit && finding.out_of_time && finding.fix.is_empty());
}

#[test]
fn a_global_limit_on_parallel_apps_is_raised_globally() {
    let run = inline("max_parallel_apps: 1", WHOLE, &(jobs(2, 1024, "") + "Wait(ms: 5000)"));
    let finding = explained(&run, None).findings.remove(0);
    assert_eq!(
        (finding.verdict, short(&finding.fix)),
        (MaxParallelApps, vec!["max-parallel-apps=2".into()])
    );
}

#[test]
fn an_app_that_only_awaits_a_heartbeat_needs_no_change() {
    let finding = explained(&inline("", WHOLE, &(jobs(3, 1024, "") + "Wait(ms: 1)")), None)
        .findings
        .remove(0);
    assert!(finding.fix.is_empty() && finding.outlook[0].starts_with("No change is needed"));
}

#[test]
fn a_rejection_is_put_in_the_readers_language() {
    let question = Question { language: Language::Zh, ..Question::default() };
    assert!(
        searched(question, &recorded("articles/factor-max-apps")).remarks[1]
            .contains("达到了单个用户的上限")
    );
}
