//! How long each app waited, and how long it ran.

use super::{AppId, Happening, Moment, Status, Trace};

/// The moments just after each step of an app's life. A restart does not move them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Milestones {
    /// `None` for an app that was rejected.
    pub submitted: Option<Moment>,
    /// Its first AM was granted.
    pub am: Option<Moment>,
    /// That AM asked for its tasks.
    pub asked: Option<Moment>,
    pub first_task: Option<Moment>,
    /// For the first time, no task was outstanding. A request that was taken back does not count.
    pub all_tasks: Option<Moment>,
    /// It finished, or was killed.
    pub ended: Option<Moment>,
    pub has_tasks: bool,
}

/// A stretch of an app's life. Work starts with the first task, or with the AM if there are none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// From submission until work starts.
    Wait,
    /// From submission until the AM is granted.
    AmWait,
    /// From the AM's request until the first task is granted.
    TaskWait,
    /// From the AM's request until the last task is granted.
    LastTaskWait,
    /// From the start of work to the end.
    RunTime,
    /// From submission to the end.
    TotalTime,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lasted {
    pub ms: u64,
    /// It is still going on, so `ms` is only the time so far.
    pub is_open: bool,
}

impl Milestones {
    pub fn work_started(&self) -> Option<Moment> {
        if self.has_tasks { self.first_task } else { self.am }
    }

    /// As far as is known at `moment`; `None` if it has not begun.
    pub fn span(&self, span: Span, moment: Moment) -> Option<Lasted> {
        let asked = self.asked.filter(|_| self.has_tasks);
        let (from, to) = match span {
            Span::Wait => (self.submitted, self.work_started()),
            Span::AmWait => (self.submitted, self.am),
            Span::TaskWait => (asked, self.first_task),
            Span::LastTaskWait => (asked, self.all_tasks),
            Span::RunTime => (self.work_started(), self.ended),
            Span::TotalTime => (self.submitted, self.ended),
        };
        let has_passed = |at: &Moment| at.seq <= moment.seq;
        let from = from.filter(has_passed)?;
        let to = to.or(self.ended).filter(has_passed);
        let ms = to.unwrap_or(moment).t_ms.saturating_sub(from.t_ms);
        Some(Lasted { ms, is_open: to.is_none() })
    }
}

impl Trace {
    fn asks_no_more(&self, app: AppId, moment: Moment) -> bool {
        self.app_at(app, moment).is_some_and(|at| at.next_request.is_none())
            && (!self.apps[app.index()].asks_in_waves || self.line_of(app, moment).is_empty())
    }

    /// One for each app. This reads every entry, so keep the result.
    pub fn milestones(&self) -> Vec<Milestones> {
        let unborn = |sizes: usize| Milestones { has_tasks: sizes > 1, ..Milestones::default() };
        let mut all: Vec<_> = self.history.apps.iter().map(|app| unborn(app.sizes.len())).collect();
        for (index, entry) in self.entries.iter().enumerate() {
            let now = self.moment_after(index);
            let reach = |milestone: &mut Option<Moment>| *milestone = milestone.or(Some(now));
            match entry.what {
                Happening::Submit(app)
                    if self.app_at(app, now).is_some_and(|at| at.status != Status::Rejected) =>
                {
                    reach(&mut all[app.index()].submitted);
                }
                Happening::Ask(app) => reach(&mut all[app.index()].asked),
                Happening::Withdraw(app) if self.asks_no_more(app, now) => {
                    let last = self.apps[app.index()].containers.iter().rev();
                    let seqs = last.map(|id| self.containers[id.index()].life.from_seq);
                    let seq = seqs.into_iter().find(|seq| *seq < now.seq);
                    let granted = seq.map(|seq| self.moment_after(seq as usize - 1));
                    all[app.index()].all_tasks = all[app.index()].all_tasks.or(granted);
                }
                Happening::Kill(app) | Happening::StatusChange(app, Status::Finished) => {
                    reach(&mut all[app.index()].ended);
                }
                Happening::Allocate(id) => {
                    let container = &self.containers[id.index()];
                    let own = &mut all[container.app.index()];
                    if container.group == 0 {
                        reach(&mut own.am);
                        continue;
                    }
                    reach(&mut own.first_task);
                    if self.asks_no_more(container.app, now) {
                        reach(&mut own.all_tasks);
                    }
                }
                _ => {}
            }
        }
        all
    }
}
