//! The Capacity Scheduler, as entities and systems in a `World` of its own.
//!
//! Nodes, queues, their users, apps, attempts, containers and reservations are entities. The
//! `Agenda` picks the next thing that can change anything, and a chain of systems plays it. They
//! are exclusive, because each grant changes the next limit and so cannot wait for deferred commands.

mod activation;
mod agenda;
mod apps;
mod attempts;
mod backlog;
mod containers;
mod due;
mod heartbeat;
mod holdings;
mod log;
mod nodes;
mod parallel_apps;
mod placement;
mod preemption;
mod queues;
mod setup;
mod shared_work;
mod standing;
mod store;
mod submission;
#[cfg(test)]
mod tests;
mod users;
mod walk;
mod world;

use std::io::{self, Write};

use bevy_ecs::prelude::*;

use self::{
    agenda::Event,
    log::Log,
    world::{Shared, Systems},
};
use crate::{
    error::Result,
    scene::{Run, Step, Submit},
    trace::{Snapshots, Trace},
    work,
};

const EVENTS_PER_PROGRESS_REPORT: u32 = 256;

/// Plays a checked run. Fails only past a limit that no check could foresee, such as containers.
pub fn simulate(run: &Run) -> Result<Trace> {
    work::finish(simulate_with_progress(run, &mut |_| {}))
}

/// As [`simulate`], for a search: once it has cost `most_work`, the rest of each `Wait` passes with
/// nothing played. Says whether it was played in full.
pub fn simulate_within(run: &Run, most_work: u64) -> Result<(Trace, bool)> {
    let simulation = Simulation { most_work, ..Simulation::new(World::new(), run)? };
    let trace = work::finish(simulation.play(run, &mut |_| {}))?;
    let is_whole = trace.cost() <= most_work;
    Ok((trace, is_whole))
}

/// As [`simulate`], as a job that reports the fraction of simulated time that has been played.
pub async fn simulate_with_progress(run: &Run, progress: &mut dyn FnMut(f32)) -> Result<Trace> {
    Simulation::new(World::new(), run)?.play(run, progress).await
}

/// Plays a run for its JSON lines alone, which spares it the figures between the ends of `Wait` steps.
pub fn simulate_for_lines(
    run: &Run,
    snapshots: Snapshots,
) -> Result<impl Fn(&mut dyn Write) -> io::Result<()> + use<>> {
    let mut simulation = Simulation::new(World::new(), run)?;
    simulation.shared.log.keep_only_ends_of_waits();
    let trace = work::finish(simulation.play(run, &mut |_| {}))?;
    Ok(move |out: &mut dyn Write| trace.write_lines_with(snapshots, out))
}

struct Simulation {
    world: World,
    shared: Shared,
    heartbeat: Systems,
    preemption_round: Systems,
    /// What follows when containers end.
    aftermath: Systems,
    duration_ms: u64,
    most_work: u64,
}

impl Simulation {
    fn new(mut world: World, run: &Run) -> Result<Self> {
        let (shared, duration_ms) = setup::build(&mut world, run)?;
        let heartbeat =
            Systems::new(&mut world, &[heartbeat::report_ended_containers, heartbeat::assign]);
        let preemption_round = Systems::new(
            &mut world,
            &[
                preemption::weigh_queues,
                preemption::resort_fair_queues,
                preemption::choose_between_queues,
                preemption::choose_within_queues,
                preemption::mark_or_kill,
                attempts::follow_ended_ams,
                apps::answer_ams,
                preemption::plan_next_round,
            ],
        );
        let aftermath = Systems::new(&mut world, &[attempts::follow_ended_ams, apps::answer_ams]);
        Ok(Self {
            world,
            shared,
            heartbeat,
            preemption_round,
            aftermath,
            duration_ms,
            most_work: u64::MAX,
        })
    }

    async fn play(mut self, run: &Run, progress: &mut dyn FnMut(f32)) -> Result<Trace> {
        for (index, step) in run.steps.iter().enumerate() {
            let start = self.shared.log.moment();
            if let Step::Wait { ms } = step {
                self.wait_until(start.t_ms + ms, progress).await?;
                self.shared.log.end_wait(index);
            } else if !step.only_tells() {
                self.act(index, step)?;
            }
            let log = &mut self.shared.log;
            log.check_limits()?;
            let end = log.moment();
            log.trace.steps.push(start..end);
            work::pause().await;
        }
        progress(1.0);
        Ok(self.shared.log.finish())
    }

    fn act(&mut self, index: usize, step: &Step) -> Result<()> {
        let sim = &mut self.shared.on(&mut self.world);
        match step {
            Step::Submit(submit) => submission::submit(sim, submit)?,
            Step::Set { queues } => queues::set(sim, index, queues)?,
            Step::FailAm { app } => apps::fail_am(sim, app)?,
            Step::Kill { app } => apps::kill(sim, app)?,
            Step::AddNodes(group) => nodes::join(sim, group.count)?,
            Step::LoseNode { node } => nodes::lose(sim, *node)?,
            Step::Offered(offers) => standing::recall_offers(sim, offers),
            _ => {}
        }
        self.aftermath.run(&mut self.shared, &mut self.world);
        self.shared.agenda.note_change();
        let log = &mut self.shared.log;
        if let Step::Submit(Submit { standing: Some(standing), .. }) = step
            && standing.is_activated()
            && log.now_ms == 0
        {
            log.trace.opening = log.moment();
        }
        Ok(())
    }

    async fn wait_until(&mut self, end_ms: u64, progress: &mut dyn FnMut(f32)) -> Result<()> {
        let Self { world, shared, .. } = self;
        let mut events = 0_u32;
        while shared.log.cost() <= self.most_work
            && let Some((now_ms, event)) = shared.agenda.next_before(end_ms)
        {
            shared.log.now_ms = now_ms;
            shared.log.count_work(Log::WORK_OF_AN_EVENT);
            shared.log.check_limits()?;
            match event {
                Event::Am(attempt, cue) => apps::follow_cue(&mut shared.on(world), attempt, cue),
                Event::Heartbeat => {
                    self.heartbeat.run(shared, world);
                    if shared.updates.has_any() {
                        self.aftermath.run(shared, world);
                    }
                }
                Event::PreemptionRound => self.preemption_round.run(shared, world),
            }
            events = events.wrapping_add(1);
            if events.is_multiple_of(EVENTS_PER_PROGRESS_REPORT) {
                progress(now_ms as f32 / self.duration_ms as f32);
                work::pause().await;
            }
        }
        shared.log.now_ms = end_ms;
        let sim = &mut shared.on(world);
        attempts::file_the_rest(sim);
        users::file_the_rest(sim);
        queues::file_the_rest(sim);
        Ok(())
    }
}
