//! A node, and what runs on it.

use yarnscope_core::{
    naming::seconds,
    trace::{ContainerId, NodeId, ReservationId, Subject},
};

use super::{Inspector, Link, Report, Section, Stress, row};

impl Inspector<'_> {
    pub(super) fn node_name(self, node: NodeId) -> String {
        let number = node.0 + 1;
        tr!(self.language, "node-node", number)
    }

    pub(super) fn live(self, containers: &[ContainerId]) -> impl Iterator<Item = ContainerId> {
        let is_live =
            move |id: &ContainerId| self.trace.containers[id.index()].life.covers(self.moment);
        containers.iter().copied().filter(is_live)
    }

    pub(super) fn node(self, node: NodeId, report: &mut Report) {
        let Self { trace, moment, language } = self;
        let info = &trace.nodes[node.index()];
        if !info.life.covers(moment) {
            let (name, seq) = match moment.seq < info.life.from_seq {
                true => (phrase!(language, "node-will-join"), info.life.from_seq),
                false => (phrase!(language, "node-lost"), info.life.until_seq),
            };
            let when = self.moment_of(seq);
            let rows = vec![row(name, seconds(when.t_ms)).seeks(when)];
            report.sections =
                vec![Section { heading: String::new(), rows }, self.node_actions(node, false)];
            return;
        }
        let containers: Vec<_> = self.live(&trace.nodes[node.index()].containers).collect();
        let free = trace.node_at(node, moment).free;
        let used = trace.nodes[node.index()].total - free;
        let first_ms = trace.first_heartbeat_ms(node);
        let beats = (moment.t_ms + 1).saturating_sub(first_ms).div_ceil(trace.heartbeat_ms);
        let next = seconds(first_ms + beats * trace.heartbeat_ms);
        let mut rows = vec![
            row("Containers", containers.len()),
            row("Mem Used", self.size(used)),
            row("Mem Avail", self.size(free)),
            row(phrase!(language, "node-next-heartbeat"), next),
        ];
        rows.extend(self.label_row("Node Labels", info.partition));
        let reserved =
            trace.reservations.iter().position(|it| it.node == node && it.life.covers(moment));
        rows.extend(reserved.map(|index| {
            let app = &trace.apps[trace.reservations[index].app.index()];
            row(phrase!(language, "node-reserved"), &app.name)
                .inspects(Subject::Reservation(ReservationId(index as u32)))
        }));
        let list = self.listed(&containers, |id| {
            let it = &trace.containers[id.index()];
            let name = self.task_name(it.app, it.group, it.task_number);
            row(format!("{} {name}", trace.apps[it.app.index()].name), self.size(it.size))
                .inspects(Subject::Container(id))
        });
        report.sections = vec![
            Section { heading: String::new(), rows },
            self.node_actions(node, true),
            self.section(message!("node-running-here"), list),
        ];
    }

    fn node_actions(self, node: NodeId, is_live: bool) -> Section {
        let language = self.language;
        let kill = row(phrase!(language, "node-kill-node"), "")
            .note(phrase!(language, "node-tasks-asked-again"))
            .stress_if(true, Stress::Wrong)
            .links(Link::LoseNode(node));
        let add = [1, 5].map(|count| {
            let name = match count {
                1 => tr!(language, "node-add-node-like"),
                _ => tr!(language, "node-add-like", count),
            };
            row(name, "").links(Link::AddNodes(count, node))
        });
        self.section(
            message!("node-from-now"),
            is_live.then_some(kill).into_iter().chain(add).collect(),
        )
    }
}
