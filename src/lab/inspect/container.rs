//! A container or a reservation: the heartbeat that made it, and the limit at that moment.

use super::{Inspector, Report, Row, Section, Stress, row};
use crate::{
    frame::Subject,
    lab::words::ending_name,
    naming::seconds,
    trace::{AppId, ContainerId, Happening, Moment, NodeId, ReservationId},
};

impl Inspector<'_> {
    pub(super) fn container(self, id: ContainerId, report: &mut Report) {
        let Self { trace, moment, language } = self;
        let it = &trace.containers[id.index()];
        let granted = match it.life.from_seq <= moment.seq {
            true => language.pick("Granted", "分配时间"),
            false => language.pick("Will be granted", "将分配于"),
        };
        let mut rows = vec![self.heartbeat(granted, it.node, it.life.from_seq)];
        let reserved_seq = self.reserved_seq(id);
        if let Some(seq) = reserved_seq {
            rows.push(self.heartbeat(language.pick("Reserved", "预留时间"), it.node, seq));
        }
        rows.extend(self.fate(id));
        report.sections = vec![
            Section { heading: String::new(), rows },
            // A reservation is fulfilled without a second look at the limit.
            self.limit_before(it.app, reserved_seq.unwrap_or(it.life.from_seq)),
            self.belonging(it.app, it.node, Some(it.attempt)),
        ];
    }

    pub(super) fn reservation(self, id: ReservationId, report: &mut Report) {
        let language = self.language;
        let it = &self.trace.reservations[id.index()];
        let free = self.trace.node_at(it.node, self.moment).free;
        let rows = vec![
            self.heartbeat(language.pick("Reserved", "预留时间"), it.node, it.life.from_seq),
            row(language.pick("Free on the node", "节点空闲"), self.size(free))
                .note(language.pick(
                    "The node grants nothing else until this fits. It counts as used meanwhile.",
                    "凑够资源之前，该节点不再分配其他 container；预留的资源计入已用量。",
                ))
                .stress_if(free.memory_mb < it.size.memory_mb, Stress::Wrong),
        ];
        report.sections = vec![
            Section { heading: String::new(), rows },
            self.limit_before(it.app, it.life.from_seq),
            self.belonging(it.app, it.node, None),
        ];
    }

    fn heartbeat(self, name: &str, node: NodeId, seq: u32) -> Row {
        let moment = self.moment_of(seq);
        let since_first_ms = moment.t_ms.saturating_sub(self.trace.first_heartbeat_ms(node));
        let (number, node) = (since_first_ms / self.trace.heartbeat_ms + 1, self.node_name(node));
        let note =
            tr!(self.language, "on heartbeat {number} of {node}", "{node} 的第 {number} 次心跳");
        row(name, seconds(moment.t_ms)).note(note).seeks(moment)
    }

    /// When the reservation that the container fulfilled was made, if it fulfilled one.
    fn reserved_seq(self, id: ContainerId) -> Option<u32> {
        let it = &self.trace.containers[id.index()];
        let granted_ms = self.moment_of(it.life.from_seq).t_ms;
        let fulfilled = self.trace.reservations.iter().find(|held| {
            (held.app, held.node, held.group) == (it.app, it.node, it.group)
                && held.life.until_seq.abs_diff(it.life.from_seq) <= 1
                && self.moment_of(held.life.until_seq).t_ms == granted_ms
        });
        fulfilled.map(|held| held.life.from_seq)
    }

    /// Its release or its mark for preemption, once that has happened.
    fn fate(self, id: ContainerId) -> Option<Row> {
        let Self { trace, moment, language } = self;
        let until_seq = trace.containers[id.index()].life.until_seq;
        if until_seq <= moment.seq
            && let Happening::Release(_, ending) = trace.entries[until_seq as usize - 1].what
        {
            let released = self.moment_of(until_seq);
            let row = row(language.pick("Released", "释放时间"), seconds(released.t_ms));
            return Some(row.note(ending_name(ending, language)).seeks(released));
        }
        let mark =
            trace.marks.iter().find(|mark| mark.container == id && mark.life.covers(moment))?;
        let due = seconds(mark.due_ms);
        let row =
            row(language.pick("Marked for preemption", "标记为待抢占"), seconds(mark.marked_ms));
        let note = tr!(language, "may be killed from {due}", "最早在 {due} 被 kill");
        Some(row.note(note).stress_if(true, Stress::Wrong))
    }

    /// The check that let the entry at `seq` through.
    fn limit_before(self, app: AppId, seq: u32) -> Section {
        let before = Moment { t_ms: self.moment_of(seq).t_ms, seq: seq - 1 };
        let info = &self.trace.apps[app.index()];
        let (name, user) = (self.user_of(app), self.trace.user_at(info.queue, info.user, before));
        let [used, limit] = [user.believed, user.limit.limit].map(|amount| self.size(amount));
        let verdict = row(tr!(self.language, "{name} already held", "{name} 当时已用"), used)
            .note(tr!(self.language, "against a limit of {limit}", "当时的上限是 {limit}"));
        let rows = [vec![verdict], self.formula(&user.limit)].concat();
        let time = seconds(before.t_ms);
        let heading = tr!(self.language, "{name}'s limit at {time}", "{name} 在 {time} 的上限");
        Section { heading, rows }
    }

    fn belonging(self, app: AppId, node: NodeId, attempt: Option<u32>) -> Section {
        let info = &self.trace.apps[app.index()];
        let mut rows = vec![row("Application", &info.name).inspects(Subject::App(app))];
        if let Some(attempt) = attempt {
            let now = self.trace.app_at(app, self.moment).map_or(0, |app| app.attempt);
            let kept = self.language.pick("an earlier attempt", "属于之前的 attempt");
            rows.push(row("Attempt", attempt).note(if attempt < now { kept } else { "" }));
        }
        rows.extend(self.user_and_queue(app));
        rows.push(row("Node", self.node_name(node)).inspects(Subject::Node(node)));
        self.section("Belongs to", "归属", rows)
    }
}
