//! Labels, placement, limits by user and the release, on their way in.

use yarnscope_core::scene::{Kind, Queue, Release, Then};

use super::*;

const LATER: &[(&str, &str)] = &[
    ("root.etl.maximum-allocation", "memory-mb=4Gi,vcores=2"),
    ("root.maximum-allocation-mb", "6144"),
    ("root.accessible-node-labels.gpu.capacity", "100"),
    ("root.etl.accessible-node-labels.gpu.capacity", "100"),
    ("user.max-parallel-apps", "5"),
    ("user.a.b.max-parallel-apps", "1"),
    ("queue-mappings", "g:ops:etl"),
];

#[test]
fn a_configuration_gives_labels_rules_and_limits_without_a_warning() {
    assert_eq!(said_of(LATER), "");
    let Run { queues, scheduler, .. } = run_of(lines(BASE) + &lines(LATER));
    let sizes = |queue: &Queue| (queue.maximum_allocation_mb, queue.maximum_allocation_vcores);
    assert_eq!([sizes(&queues[0]), sizes(&queues[1])], [(Some(4096), Some(2)), (Some(6144), None)]);
    assert_eq!(queues[0].label_capacities["gpu"], Capacity::Percent(100.0));
    assert_eq!(
        (scheduler.user_max_parallel_apps, scheduler.max_parallel_apps_by_user["a.b"]),
        (Some(5), 1)
    );
    assert_eq!(scheduler.placement.rules[0].then, Then::Queue("etl".into()));
}

#[test]
fn a_scene_has_them_whatever_its_version() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("conf"), lines(BASE) + &lines(LATER)).unwrap();
    let [old, new] = [1, 2].map(|version| {
        let scene = folder.path().join("a.ron");
        std::fs::write(&scene, format!(r#"Scene(version: {version}, config: "conf")"#)).unwrap();
        yarnscope_testkit::open(&scene).unwrap()
    });
    let whole = run_of(lines(BASE) + &lines(LATER));
    assert_eq!((&old.runs, &old.warnings), (&new.runs, &new.warnings));
    // A configuration gets its release's way of scheduling, and a scene stays on heartbeats.
    assert_eq!(whole.scheduler.asynchronous, Some(true));
    let on_heartbeats = yarnscope_core::scene::Scheduler { asynchronous: None, ..whole.scheduler };
    assert_eq!((&new.runs[0].queues, &new.runs[0].scheduler), (&whole.queues, &on_heartbeats));
    assert!(new.warnings.is_empty());
}

#[test]
fn a_feature_that_hadoop_refuses_is_left_out_alone() {
    let scene = open(lines(BASE) + &lines(LATER).replace("ops:etl", "ops:nope")).unwrap();
    assert!(
        scene.warnings[0].to_string().contains("line 11: the rule's queue `nope` does not exist")
    );
    assert!(scene.runs[0].scheduler.placement.rules.is_empty());
    assert_eq!(scene.runs[0].queues, run_of(lines(BASE) + &lines(LATER)).queues);
}

#[test]
fn a_template_of_one_kind_beats_the_common_one_and_a_name_beats_a_star() {
    let run = run_of(lines(&[
        ("root.queues", "users"),
        ("root.users.capacity", "1w"),
        ("root.users.auto-queue-creation-v2.enabled", "true"),
        ("root.users.auto-queue-creation-v2.template.capacity", "2w"),
        ("root.users.auto-queue-creation-v2.template.maximum-capacity", "50"),
        ("root.*.auto-queue-creation-v2.template.maximum-capacity", "60"),
        ("root.*.auto-queue-creation-v2.leaf-template.capacity", "3w"),
        ("root.users.*.auto-queue-creation-v2.leaf-template.capacity", "4w"),
    ]));
    let auto = run.queues[0].auto_create.as_ref().unwrap();
    let below = auto.parent_template.auto_create.as_ref().unwrap();
    let capacities =
        [&auto.parent_template, &auto.leaf_template, &below.leaf_template].map(|it| it.capacity);
    assert_eq!(capacities, [2.0, 3.0, 4.0].map(|weight| Some(Capacity::Weight(weight))));
    assert_eq!(
        (auto.kind, auto.leaf_template.maximum_capacity),
        (Kind::Flexible, Some(Capacity::Percent(50.0)))
    );
}

#[test]
fn a_created_queue_has_only_the_labels_of_the_common_template() {
    let text = lines(&[
        ("root.queues", "users"),
        ("root.users.capacity", "1w"),
        ("root.users.accessible-node-labels.gpu.capacity", "1w"),
        ("root.users.accessible-node-labels.ssd.capacity", "1w"),
        ("root.users.auto-queue-creation-v2.enabled", "true"),
        ("root.users.auto-queue-creation-v2.template.accessible-node-labels.gpu.capacity", "1w"),
        (
            "root.users.auto-queue-creation-v2.leaf-template.accessible-node-labels.gpu.capacity",
            "2w",
        ),
        (
            "root.users.auto-queue-creation-v2.leaf-template.accessible-node-labels.ssd.capacity",
            "3w",
        ),
    ]);
    let said = said(text.clone());
    assert!(said.contains("ssd.capacity") && said.contains("does not name this label"), "{said}");
    assert!(!said.contains("gpu.capacity"), "{said}");
    let leaf = run_of(text).queues[0].auto_create.as_ref().unwrap().child("ann", true);
    assert_eq!(leaf.label_capacities, [("gpu".into(), Capacity::Weight(2.0))].into());
}

#[test]
fn a_default_label_that_no_node_has_is_pointed_out() {
    let text =
        lines(BASE) + &lines(LATER) + &lines(&[("root.etl.default-node-label-expression", "gpu")]);
    assert!(said(text.clone()).contains("--nodes such as 2x16g@gpu"));
    let nodes = ["4x8g", "2x8g,4@gpu"].map(|text| parse_nodes(text).unwrap());
    let scene =
        with_samples(&source(text).unwrap(), None, &ClusterOptions::of(&nodes), Language::En)
            .unwrap();
    assert_eq!(
        (scene.warnings, scene.runs[0].cluster.nodes[1].label.as_deref()),
        (vec![], Some("gpu"))
    );
}

#[test]
fn what_differs_in_3_3_is_a_warning_until_the_release_is_named() {
    let open_as = |extra: &[(&str, &str)], hadoop| {
        let mut options = ClusterOptions::of(&[parse_nodes("4x8g").unwrap()]);
        options.release.hadoop = hadoop;
        with_samples(&source(lines(BASE) + &lines(extra)).unwrap(), None, &options, Language::En)
            .unwrap()
    };
    for extra in [
        ("user-limit-factor", "5"),
        ("minimum-user-limit-percent", "5"),
        ("root.报表.user-limit-factor", "-1"),
    ] {
        assert!(said_of(&[extra]).contains("--hadoop"), "{extra:?}");
        assert_eq!(open_as(&[extra], Some(Release::V3_4)).warnings, []);
    }
    let older = open_as(&[("user-limit-factor", "5")], Some(Release::V3_3));
    assert_eq!(older.runs[0].queues[1].user_limit_factor, None);
    assert!(older.warnings[0].to_string().contains("Hadoop 3.3"));
    let weights =
        [("root.etl.capacity", "1w"), ("root.报表.capacity", "1w"), ("user-limit-factor", "-1")];
    assert!(!said_of(&weights).contains("--hadoop"), "weights show that it is 3.4 or later");
}
