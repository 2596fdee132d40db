use std::{io::read_to_string, path::Path};

use proptest::prelude::*;
use yarnscope_core::{
    error::Result,
    scene::{Run, Step, Submit, check_run},
};
use yarnscope_host::files::Stream;
use yarnscope_testkit::mangle::{mangled, seeded};
use yarnscope_words::Language;

use super::*;
use crate::{
    evidence::log::first_time_ms,
    explain::tests::{evidence_of, sample},
    snapshot::Rebuilt,
};

fn unpacked(path: &Path) -> String {
    read_to_string(Stream::open(path).unwrap().into_text()).unwrap()
}

fn log() -> String {
    unpacked(&yarnscope_testkit::sample("explain/night/rm.log.gz"))
}

fn rebuilt(log: &str, [from, to]: [&str; 2]) -> Result<Rebuilt> {
    let files = [
        ("rm.log", log.into()),
        ("capacity-scheduler.xml", sample("night/capacity-scheduler.xml")),
    ];
    let window = Window { from: from.parse().ok(), to: to.parse().ok() };
    evidence_of(&files, Language::En)?.replay(&Default::default(), window, Language::En)
}

fn replay(log: &str) -> Run {
    rebuilt(log, ["", ""]).unwrap().scene.runs.remove(0)
}

fn submissions(run: &Run) -> Vec<&Submit> {
    run.submissions().map(|(_, submit)| submit).collect()
}

fn without(phrase: &str) -> String {
    log().split_inclusive('\n').filter(|line| !line.contains(phrase)).collect()
}

#[test]
fn a_real_night_is_rebuilt_as_it_was_submitted_and_waits_as_it_did() {
    let run = replay(&log());
    let nodes = &run.cluster.nodes[0];
    assert_eq!((nodes.count, nodes.memory_mb, nodes.vcores), (6, 16_384, 8));
    let apps = submissions(&run);
    let nightly = apps[1];
    assert_eq!((apps.len(), &*nightly.user, &*nightly.queue), (18, "etl", "root.etl"));
    assert_eq!(nightly.tasks.iter().map(|group| group.count).sum::<u32>(), 50);
    let times_ms =
        Vec::from_iter(nightly.tasks.iter().flat_map(|it| it.runs_ms.iter().chain(&it.run_ms)));
    assert!(nightly.tasks.iter().all(|it| it.memory_mb == 3072));
    assert!(
        !times_ms.is_empty() && times_ms.iter().all(|ms| ms.abs_diff(20_000) <= 1000),
        "{times_ms:?}"
    );
    let differences_ms = Fit::of(&run).unwrap().differences_ms();
    assert!(differences_ms.len() == 18 && differences_ms[16] <= 3000, "{differences_ms:?}");
}

#[test]
fn a_night_of_waves_is_replayed_as_closely_as_a_second_real_run() {
    let folder = yarnscope_testkit::sample("cases/clusters/night-waves");
    let files =
        ["rm.log.gz", "capacity-scheduler.xml"].map(|name| (name, unpacked(&folder.join(name))));
    let rebuilt = evidence_of(&files, Language::En).unwrap().replay(
        &Default::default(),
        Window::default(),
        Language::En,
    );
    let differences_ms = Fit::of(&rebuilt.unwrap().scene.runs[0]).unwrap().differences_ms();
    // Two real runs differ by a median of 0.5 s, and by at most 3 s on 18 of the 29 waits.
    assert!(
        differences_ms.len() == 29 && differences_ms[14] <= 500 && differences_ms[17] <= 3000,
        "{differences_ms:?}"
    );
}

#[test]
fn either_kind_of_line_will_do_for_containers_and_for_nodes() {
    let whole = replay(&log());
    let sizes = |run: &Run| {
        let tasks = |app: &Submit| app.tasks.iter().map(|it| it.count * it.memory_mb).sum::<u32>();
        Vec::from_iter(submissions(run).into_iter().map(|app| (app.am.memory_mb, tasks(app))))
    };
    for missing in
        ["RMAuditLogger", "FiCaSchedulerNode", "RMContainerImpl", "ResourceTrackerService"]
    {
        let run = replay(&without(missing));
        assert_eq!((sizes(&run), &run.cluster), (sizes(&whole), &whole.cluster), "{missing}");
    }
}

#[test]
fn what_runs_at_from_starts_there_with_what_it_has_left() {
    let run = rebuilt(&log(), ["13:13:25", "13:13:30"]).unwrap().scene.runs.remove(0);
    assert_eq!(run.steps[0], Step::Clock("13:13:25".into()));
    let apps = submissions(&run);
    assert!(apps[0].app.ends_with("_0002") && apps.iter().all(|it| !it.app.ends_with("_0018")));
    assert!(apps[0].tasks.iter().map(|group| group.count).sum::<u32>() < 50);
    let outside = rebuilt(&log(), ["2026-12-26 01:00", ""]);
    assert!(outside.is_err_and(|problem| problem.help.unwrap().contains("13:12")));
}

#[test]
fn a_log_that_is_cut_at_both_ends_says_what_it_lost() {
    let log = log();
    let cut =
        rebuilt(&log[log.find("13:13:04,052").unwrap()..log.len() * 2 / 3], ["", ""]).unwrap();
    let (run, remarks) = (&cut.scene.runs[0], cut.differences.concat());
    assert!(remarks.contains("cut off in the middle of a line"), "{remarks}");
    assert!(remarks.contains("before the log begins"), "{remarks}");
    assert!(submissions(run).iter().flat_map(|app| &app.tasks).any(|it| it.run_ms.is_none()));
}

#[test]
fn times_run_on_over_midnight_and_the_end_of_a_month() {
    let time = |line: &str| first_time_ms(line).unwrap();
    assert_eq!(time("2026-12-25 13:12:43,997 INFO"), 1_798_204_363_997);
    assert_eq!(time("2028-03-01T00:00:00.250Z") - time("28/02/29 23:59:59 INFO"), 1250);
    let evening = time("2026-03-02 22:00:00,000");
    assert_eq!("02:00".parse::<Bound>().unwrap().not_before(evening) - evening, 4 * 3_600_000);
    assert!(["25:00", "2", "2026-13-01 02:00", ""].iter().all(|it| it.parse::<Bound>().is_err()));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_log_makes_the_import_panic(text in mangled(
        vec![log().split_inclusive('\n').filter(|it| it.contains("_0001") || it.contains("capability")).collect()],
        &["9", "99999999999", "_", "container_", "e17_", "<memory:", "0000-00-00"],
    )) {
        if let Ok(rebuilt) = rebuilt(&text, ["13:12:45", ""]) {
            prop_assert!(check_run(&rebuilt.scene.runs[0]).is_ok());
        }
    }
}
