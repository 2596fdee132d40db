//! What must hold for any file and any run, tried on seeded random ones.

use proptest::prelude::*;
use strum::VariantArray;
use yarnscope_core::scene::{Dial, Form, Queue, QueueSetting};
use yarnscope_testkit::{
    mangle::{mangled, seeded},
    random::Family,
};

use super::{forms::every_form, *};

const MARKS: &[&str] = &[
    "<",
    ">",
    "</",
    "/>",
    "&",
    "&#0;",
    "<![CDATA[",
    "<!--",
    "<property>",
    "</property>",
    "<value>",
    "{",
    "}",
    "[",
    "]",
    ":",
    "${",
    "- ",
    "w",
    "root.",
    "*",
    "%",
    "“",
    "[memory=1Pi,vcores=1]",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_file_opens_as_a_sound_run_or_is_refused(text in mangled(every_form(), MARKS)) {
        looks_like_configuration(&text);
        match open(&text) {
            Ok(scene) => {
                prop_assert!(yarnscope_core::scene::check_run(&scene.runs[0]).is_ok());
                prop_assert!(scene.warnings.iter().all(|it| !it.to_string().starts_with("error")));
            }
            Err(problem) => prop_assert!(problem.to_string().contains("conf"), "{problem}"),
        }
    }
}

fn exported_and_imported(run: &Run) -> Run {
    let site: String = (site_properties(run).iter())
        .map(|(name, value)| {
            format!("<property><name>{name}</name><value>{value}</value></property>")
        })
        .collect();
    let xml = to_xml(run).replace("</configuration>", &(site + "</configuration>"));
    let mut options = ClusterOptions::of(&run.cluster.nodes);
    options.groups = run.scheduler.placement.groups.clone().into_iter().collect();
    options.release.hadoop = run.hadoop;
    let scene = with_samples(&source(&xml).unwrap(), None, &options, Language::En);
    scene.unwrap_or_else(|problem| panic!("{problem}\n{xml}")).runs.remove(0)
}

fn trace_of(run: &Run) -> Vec<u8> {
    let mut lines = Vec::new();
    yarnscope_core::sim::simulate_for_lines(run, yarnscope_core::trace::Snapshots::Whole).unwrap()(
        &mut lines,
    )
    .unwrap();
    lines
}

#[test]
fn export_then_import_changes_nothing() {
    for (family, seed) in Family::VARIANTS.iter().flat_map(|it| (0..12).map(move |seed| (it, seed)))
    {
        let mut run = family.run(seed);
        // Where a file does not say, its release does.
        run.scheduler.asynchronous = Some(run.scheduler.asynchronous.unwrap_or(false));
        let mut again = Run { steps: run.steps.clone(), ..exported_and_imported(&run) };
        again.cluster.labels.clone_from(&run.cluster.labels);
        // A leaf's setting on a parent does nothing, and is not read back.
        let leaves = |run: &Run| {
            let leaves = run.queues_by_path().into_iter().filter(|(_, queue)| queue.is_leaf());
            leaves.map(|(path, queue)| (path, queue.clone())).collect::<Vec<_>>()
        };
        assert_eq!(leaves(&again), leaves(&run), "{family:?} {seed}");
        assert_eq!(again.scheduler, run.scheduler, "{family:?} {seed}");
        assert_eq!(to_xml(&exported_and_imported(&again)), to_xml(&again), "{family:?} {seed}");
        let played = Run { cluster: run.cluster.clone(), ..again.clone() };
        assert_eq!(site_properties(&again), site_properties(&run), "{family:?} {seed}");
        assert!(trace_of(&played) == trace_of(&run), "{family:?} {seed}");
    }
}

/// One for each setting that is a number of its own. Labels go through the random runs above.
fn plain_dials() -> impl Iterator<Item = Dial> {
    let is_plain = |it: &&QueueSetting| {
        !matches!(it.form(), Form::Capacity | Form::Text) && it.row().topic != Some(Topic::Labels)
    };
    QueueSetting::ALL.iter().filter(is_plain).map(|&setting| {
        let key = if setting.row().is_keyed() { "bob" } else { "" };
        Dial { key: key.into(), ..setting.into() }
    })
}

#[test]
fn every_row_of_the_table_survives_a_set_a_scene_and_a_configuration() {
    for dial in plain_dials() {
        let mut scene = open(lines(BASE)).unwrap();
        let mut change = Queue::default();
        dial.put(&mut change, Some(1.0), None);
        scene.runs[0].queues[1].apply(&change);
        scene.runs[0].steps.clear();
        let reopened = yarnscope_testkit::parse("a", &scene.to_ron()).unwrap().runs.remove(0);
        assert_eq!(dial.get(&exported_and_imported(&reopened).queues[1]), Some(1.0), "{dial:?}");
    }
}
