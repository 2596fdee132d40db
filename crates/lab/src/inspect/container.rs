//! A container or a reservation: the heartbeat that made it, and the limit at that moment.

use yarnscope_core::{
    naming::seconds,
    trace::{AppId, ContainerId, Gate, Happening, NodeId, ReservationId, Subject},
};

use super::{Inspector, Report, Row, Section, Stress, row};
use crate::words::ending_name;

impl Inspector<'_> {
    pub(super) fn container(self, id: ContainerId, report: &mut Report) {
        let Self { trace, moment, language } = self;
        let it = &trace.containers[id.index()];
        let granted = match it.life.from_seq <= moment.seq {
            true => phrase!(language, "container-granted"),
            false => phrase!(language, "container-will-granted"),
        };
        let mut rows = vec![self.heartbeat(granted, it.node, it.life.from_seq)];
        let fulfilled =
            trace.decision(it.life.from_seq as usize - 1).and_then(|grant| grant.fulfils);
        let reserved_seq = fulfilled.map(|id| trace.reservations[id.index()].life.from_seq);
        if let Some(seq) = reserved_seq {
            rows.push(self.heartbeat(phrase!(language, "container-reserved"), it.node, seq));
        }
        rows.extend(self.fate(id));
        report.sections = vec![Section { heading: String::new(), rows }];
        // A reservation is fulfilled without a second look at the limits.
        report.sections.extend(self.decision(reserved_seq.unwrap_or(it.life.from_seq)));
        report.sections.push(self.belonging(it.app, it.node, Some(it.attempt)));
    }

    pub(super) fn reservation(self, id: ReservationId, report: &mut Report) {
        let language = self.language;
        let it = &self.trace.reservations[id.index()];
        let free = self.trace.node_at(it.node, self.moment).free;
        let rows = vec![
            self.heartbeat(phrase!(language, "container-reserved"), it.node, it.life.from_seq),
            row(phrase!(language, "container-free-node"), self.size(free))
                .note(phrase!(language, "container-node-grants-nothing"))
                .stress_if(
                    Gate::node_room(self.trace.scale(), it.size, free).fails(),
                    Stress::Wrong,
                ),
        ];
        report.sections = vec![Section { heading: String::new(), rows }];
        report.sections.extend(self.decision(it.life.from_seq));
        report.sections.push(self.belonging(it.app, it.node, None));
    }

    fn heartbeat(self, name: &str, node: NodeId, seq: u32) -> Row {
        let moment = self.moment_of(seq);
        if moment <= self.trace.opening {
            let note = phrase!(self.language, "container-before-snapshot-when");
            return row(name, "").note(note);
        }
        let since_first_ms = moment.t_ms.saturating_sub(self.trace.first_heartbeat_ms(node));
        let (number, node) = (since_first_ms / self.trace.heartbeat_ms + 1, self.node_name(node));
        let note = tr!(self.language, "container-heartbeat", number, node);
        row(name, seconds(moment.t_ms)).note(note).seeks(moment)
    }

    /// Its release or its mark for preemption, once that has happened.
    fn fate(self, id: ContainerId) -> Option<Row> {
        let Self { trace, moment, language } = self;
        let until_seq = trace.containers[id.index()].life.until_seq;
        if until_seq <= moment.seq
            && let Happening::Release(_, ending) = trace.entries[until_seq as usize - 1].what
        {
            let released = self.moment_of(until_seq);
            let row = row(phrase!(language, "container-released"), seconds(released.t_ms));
            return Some(row.note(ending_name(ending, language)).seeks(released));
        }
        let mark =
            trace.marks.iter().find(|mark| mark.container == id && mark.life.covers(moment))?;
        let due = seconds(mark.due_ms);
        let row = row(phrase!(language, "container-marked-preemption"), seconds(mark.marked_ms));
        let note = tr!(language, "container-may-killed-from", due);
        Some(row.note(note).stress_if(true, Stress::Wrong))
    }

    /// The gates that the decision at `seq` met, and the user limit that it went by.
    fn decision(self, seq: u32) -> Vec<Section> {
        let Some(account) = self.trace.decision(seq as usize - 1) else { return Vec::new() };
        let (name, time) = (self.user_of(account.app), seconds(self.moment_of(seq).t_ms));
        let checks = Section {
            heading: tr!(self.language, "container-checks-at", time),
            rows: self.gate_rows(&account.gates),
        };
        let limit = account.user_limit.map(|limit| Section {
            heading: tr!(self.language, "container-limit-at", name, time),
            rows: self.formula(&limit.working()),
        });
        [checks].into_iter().chain(limit).collect()
    }

    fn belonging(self, app: AppId, node: NodeId, attempt: Option<u32>) -> Section {
        let info = &self.trace.apps[app.index()];
        let mut rows = vec![row("Application", &info.name).inspects(Subject::App(app))];
        if let Some(attempt) = attempt {
            let now = self.trace.app_at(app, self.moment).map_or(0, |app| app.attempt);
            let kept = phrase!(self.language, "container-earlier-attempt");
            rows.push(row("Attempt", attempt).note(if attempt < now { kept } else { "" }));
        }
        rows.extend(self.user_and_queue(app));
        rows.push(row("Node", self.node_name(node)).inspects(Subject::Node(node)));
        self.section(message!("container-belongs"), rows)
    }
}
