//! A node, and what runs on it.

use yarnscope_core::{
    naming::seconds,
    trace::{ContainerId, NodeId, ReservationId, Subject},
};

use super::{Inspector, Link, Report, Section, Stress, row};

impl Inspector<'_> {
    pub(super) fn node_name(self, node: NodeId) -> String {
        let number = node.0 + 1;
        tr!(self.language, "node {number}", "节点 {number}")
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
                true => (language.pick("Will join", "将加入于"), info.life.from_seq),
                false => (language.pick("Lost", "失联时间"), info.life.until_seq),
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
            row(language.pick("Next heartbeat", "下一次心跳"), next),
        ];
        rows.extend(self.label_row("Node Labels", info.partition));
        let reserved =
            trace.reservations.iter().position(|it| it.node == node && it.life.covers(moment));
        rows.extend(reserved.map(|index| {
            let app = &trace.apps[trace.reservations[index].app.index()];
            row(language.pick("Reserved for", "已预留给"), &app.name)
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
            self.section("Running here", "节点上的 container", list),
        ];
    }

    fn node_actions(self, node: NodeId, is_live: bool) -> Section {
        let language = self.language;
        let kill = row(language.pick("Kill this node", "让这个节点宕机"), "")
            .note(language.pick(
                "Its tasks are asked for again, and its AMs restart.",
                "上面的任务会重新申请，AM 会重启。",
            ))
            .stress_if(true, Stress::Wrong)
            .links(Link::LoseNode(node));
        let add = [1, 5].map(|count| {
            let name = match count {
                1 => tr!(language, "Add a node like it", "增加 1 个同样的节点"),
                _ => tr!(language, "Add {count} like it", "增加 {count} 个同样的节点"),
            };
            row(name, "").links(Link::AddNodes(count, node))
        });
        self.section(
            "From now on",
            "从现在起",
            is_live.then_some(kill).into_iter().chain(add).collect(),
        )
    }
}
