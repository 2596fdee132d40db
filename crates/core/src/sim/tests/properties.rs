//! What must hold for any run, tried on seeded random ones.

use bevy_ecs::world::World;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use strum::VariantArray;

use super::{auditor::Auditor, *};
use crate::{
    random::Family,
    scene::{Formula, Step},
    sim::{Simulation, simulate_for_lines},
    trace::{AppId, Entry, Snapshots},
};

fn runs(count: u64) -> impl Iterator<Item = (String, Run)> {
    let of_family = move |family: &'static Family| {
        (0..count).map(move |seed| (format!("{family:?} {seed}"), family.run(seed)))
    };
    Family::VARIANTS.iter().flat_map(of_family)
}

#[test]
fn the_books_add_up_and_no_grant_breaks_a_limit() {
    for (label, run) in runs(100) {
        let trace = &play(&run);
        accounts::check_decisions(trace, &label);
        Auditor { trace, label }.audit();
    }
}

#[test]
fn the_same_holds_with_the_articles_formula_and_the_fix() {
    for (label, mut run) in runs(30) {
        run.scheduler.user_limit_formula = Formula::Article;
        run.scheduler.fix_yarn_11396 = true;
        let trace = &play(&run);
        accounts::check_decisions(trace, &label);
        Auditor { trace, label }.audit();
    }
}

/// With one container size no app can stand in another's way, so every wait has a gate to show for it.
#[test]
fn an_app_that_passes_every_gate_is_served_within_a_round_of_heartbeats() {
    for seed in 0..200 {
        let trace = play(&Family::Limits.run(seed));
        let quiet = |pair: &&[_; 2]| {
            let [earlier, later]: [Entry; 2] = **pair;
            later.t_ms - earlier.t_ms > trace.heartbeat_ms
        };
        let pauses =
            trace.entries.array_windows().filter(quiet).map(|pair| trace.moment_at(pair[0].t_ms));
        for moment in pauses {
            for app in (0..trace.apps.len() as u32).map(AppId) {
                let asks =
                    trace.app_at(app, moment).is_some_and(|state| state.next_request.is_some());
                assert_eq!(
                    trace.blocking_gate(app, moment).is_some(),
                    asks,
                    "seed {seed}: {app:?} at {moment:?}"
                );
            }
        }
    }
}

#[test]
fn the_order_of_entities_decides_nothing() {
    for (seed, (label, run)) in runs(15).enumerate() {
        // Ids are handed out again in the order in which they were freed.
        let mut world = World::new();
        let mut entities: Vec<_> = (0..2000).map(|_| world.spawn_empty().id()).collect();
        entities.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed as u64));
        for entity in entities {
            world.despawn(entity);
        }
        let simulation = Simulation::new(world, &run).unwrap();
        let shuffled = crate::work::finish(simulation.play(&run, &mut |_| {})).unwrap();
        let plain = play(&run);
        assert_eq!(shuffled.entries, plain.entries, "{label}");
        assert_eq!(lines(&shuffled), lines(&plain), "{label}");
    }
}

#[test]
fn cutting_the_waits_up_changes_no_decision() {
    for (label, run) in runs(60) {
        let pieces = |step: &Step| match *step {
            Step::Wait { ms } => [1, ms / 3, ms - 1 - ms / 3].map(|ms| Step::Wait { ms }).to_vec(),
            _ => vec![step.clone()],
        };
        let cut = Run { steps: run.steps.iter().flat_map(pieces).collect(), ..run.clone() };
        let decisions = |run| {
            let mut entries = play(run).entries;
            entries.retain(|entry| !matches!(entry.what, Happening::Set { .. }));
            entries
        };
        assert_eq!(decisions(&cut), decisions(&run), "{label}");
    }
}

#[test]
fn a_run_played_for_its_lines_alone_has_the_lines_of_the_whole_trace() {
    for (label, run) in runs(50) {
        let mut bytes = Vec::new();
        simulate_for_lines(&run, Snapshots::Whole).unwrap()(&mut bytes).unwrap();
        assert_eq!(String::from_utf8(bytes).unwrap(), lines(&play(&run)), "{label}");
    }
}

#[test]
fn passing_over_heartbeats_changes_nothing() {
    for (index, (label, mut run)) in runs(32).enumerate() {
        run.scheduler.user_limit_formula = [Formula::Hadoop, Formula::Article][index % 2];
        run.scheduler.fix_yarn_11396 = index % 4 >= 2;
        let mut simulation = Simulation::new(World::new(), &run).unwrap();
        simulation.shared.agenda.plays_everything = true;
        let thorough = crate::work::finish(simulation.play(&run, &mut |_| {})).unwrap();
        assert_eq!(lines(&thorough), lines(&play(&run)), "{label}");
    }
}

#[test]
fn asynchronous_runs_with_waves_and_shared_work_keep_their_books_and_skip_nothing() {
    for (index, (label, mut run)) in runs(8).enumerate() {
        run.scheduler.asynchronous = Some(index % 4 > 0);
        for (number, submit) in (index as u64..).zip(run.submissions_mut()) {
            submit.am.linger_ms = number % 3 * 2000;
            submit.am.run_ms = (number % 5 == 0).then_some(9000);
            for (number, group) in (number..).zip(&mut submit.tasks) {
                group.delay_ms = number % 2 * 1500;
                group.work_ms = (number % 3 == 0).then_some(number % 7 * 8000);
            }
        }
        let trace = &play(&run);
        let mut simulation = Simulation::new(World::new(), &run).unwrap();
        simulation.shared.agenda.plays_everything = true;
        let thorough = crate::work::finish(simulation.play(&run, &mut |_| {})).unwrap();
        assert_eq!(lines(&thorough), lines(trace), "{label}");
        Auditor { trace, label }.audit();
    }
}
