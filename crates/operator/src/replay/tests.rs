use std::path::Path;

use proptest::prelude::*;
use yarnscope_core::scene::{Run, Step, Submit, check_run};
use yarnscope_testkit::mangle::{mangled, seeded};
use yarnscope_words::Language;

use super::{time::*, *};
use crate::config;

const NIGHT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/explain/night");

fn log() -> String {
    let file = std::fs::File::open(Path::new(NIGHT).join("rm.log.gz")).unwrap();
    std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap()
}

fn past_of(log: &str) -> Past {
    let mut reader = LogReader::default();
    reader.read(log.as_bytes()).unwrap();
    reader.finish()
}

fn queues() -> Run {
    let path = Path::new(NIGHT).join("capacity-scheduler.xml");
    config::import(&path, &Default::default(), Language::En).unwrap().runs.remove(0)
}

fn replay(past: &mut Past) -> Run {
    let mut run = queues();
    run.cluster.nodes = past.node_groups();
    past.fit(&mut run.cluster, false);
    past.put_into(&mut run, Language::En).unwrap();
    check_run(&run).unwrap();
    run
}

fn submissions(run: &Run) -> Vec<&Submit> {
    run.steps
        .iter()
        .filter_map(|it| if let Step::Submit(it) = it { Some(it) } else { None })
        .collect()
}

fn without(phrase: &str) -> String {
    log().split_inclusive('\n').filter(|line| !line.contains(phrase)).collect()
}

#[test]
fn a_real_night_is_rebuilt_as_it_was_submitted_and_waits_as_it_did() {
    let mut past = past_of(&log());
    let run = replay(&mut past);
    let nodes = &run.cluster.nodes[0];
    assert_eq!((nodes.count, nodes.memory_mb, nodes.vcores), (6, 16_384, 8));
    let apps = submissions(&run);
    let nightly = apps[1];
    assert_eq!((apps.len(), &*nightly.user, &*nightly.queue), (18, "etl", "root.etl"));
    assert_eq!(nightly.tasks.iter().map(|group| group.count).sum::<u32>(), 50);
    assert!(
        nightly
            .tasks
            .iter()
            .all(|it| it.memory_mb == 3072 && it.run_ms.unwrap().abs_diff(20_000) <= 1000)
    );
    let differences = past.differences_ms(&run).unwrap();
    let near = differences.iter().flatten().filter(|ms| **ms <= 3000).count();
    assert!(differences.len() == 18 && near >= 17, "{differences:?}");
}

#[test]
fn either_kind_of_line_will_do_for_containers_and_for_nodes() {
    let whole = replay(&mut past_of(&log()));
    let sizes = |run: &Run| {
        let tasks = |app: &Submit| app.tasks.iter().map(|it| it.count * it.memory_mb).sum::<u32>();
        Vec::from_iter(submissions(run).into_iter().map(|app| (app.am.memory_mb, tasks(app))))
    };
    for missing in
        ["RMAuditLogger", "FiCaSchedulerNode", "RMContainerImpl", "ResourceTrackerService"]
    {
        let run = replay(&mut past_of(&without(missing)));
        assert_eq!((sizes(&run), &run.cluster), (sizes(&whole), &whole.cluster), "{missing}");
    }
}

#[test]
fn what_runs_at_from_starts_there_with_what_it_has_left() {
    let mut past = past_of(&log());
    past.cut("13:13:25".parse().ok(), "13:13:30".parse().ok()).unwrap();
    let run = replay(&mut past);
    assert_eq!(run.steps[0], Step::Clock("13:13:25".into()));
    let apps = submissions(&run);
    assert!(apps[0].app.ends_with("_0002") && apps.iter().all(|it| !it.app.ends_with("_0018")));
    assert!(apps[0].tasks.iter().map(|group| group.count).sum::<u32>() < 50);
    let outside = past_of(&log()).cut("2026-12-26 01:00".parse().ok(), None);
    assert!(outside.is_err_and(|problem| problem.help.unwrap().contains("13:12")));
}

#[test]
fn a_log_that_is_cut_at_both_ends_says_what_it_lost() {
    let log = log();
    let mut past = past_of(&log[log.find("13:13:04,052").unwrap()..log.len() * 2 / 3]);
    let mut run = queues();
    let remarks = past.put_into(&mut run, Language::En).unwrap().concat();
    assert!(remarks.contains("cut off in the middle of a line"), "{remarks}");
    assert!(past.strays > 0 && remarks.contains("before the log begins"), "{remarks}");
    assert!(submissions(&run).iter().flat_map(|app| &app.tasks).any(|it| it.run_ms.is_none()));
}

#[test]
fn times_run_on_over_midnight_and_the_end_of_a_month() {
    let time = |line: &str| time_of_line(line.as_bytes()).unwrap();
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
        let mut past = past_of(&text);
        let mut run = queues();
        past.cut("13:12:45".parse().ok(), None).ok();
        past.fit(&mut run.cluster, false);
        if past.put_into(&mut run, Language::En).is_ok() && check_run(&run).is_ok() {
            prop_assert!(past.closeness(&run, Language::En).is_ok());
        }
    }
}
