//! The state of the nodes, from `yarn node`, `yarn top`, or a reply of `/nodes` or `/metrics`.

use std::collections::BTreeMap;

use yarnscope_core::vocabulary::Verdict;
use yarnscope_words::Language;

use super::{Finding, advice};
use crate::snapshot::Resources;

#[derive(Default)]
pub struct Census {
    pub running: i64,
    pub unhealthy: i64,
    pub lost: i64,
    /// One unhealthy node's own report.
    pub health: Option<String>,
    /// Each running node's size, and what it has free.
    pub nodes: Vec<(Resources, Resources)>,
    pub free_mb: Option<i64>,
    pub used_mb: Option<i64>,
    pub pending_mb: Option<i64>,
}

/// What a node's health report calls for.
pub fn mend_node(report: &str, language: Language) -> &'static str {
    if ["local-dirs", "log-dirs", "usable space"].iter().any(|sign| report.contains(sign)) {
        language.pick(
            "Its disks are too full, or have failed. Free space in those folders, or raise yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage. No queue setting helps.",
            "它的磁盘太满或已损坏。请清理这些目录，或调大 yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage。改队列配置没有用。",
        )
    } else {
        language.pick(
            "Such a node takes no containers, and every queue's limits shrink with the cluster. See `yarn node -status NODE` and the NodeManager's log; a full disk is the usual cause.",
            "这样的节点不会接收 container，各队列的上限也随集群一起缩小。请查看 `yarn node -status 节点` 和 NodeManager 的日志；最常见的原因是磁盘已满。",
        )
    }
}

impl Census {
    pub fn findings(&self, language: Language) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.running <= 0 {
            let reason = language.pick(
                "No node is running, so the cluster has no resources.",
                "没有正在运行的节点，集群没有任何资源。",
            );
            let advice = advice::for_gate(Verdict::NoNodes, None, language);
            findings.push(Finding::new(Verdict::NoNodes, reason).note(advice));
        }
        findings.extend(self.out_of_service(language));
        if self.running > 0 {
            let room = self.room(language);
            if findings.is_empty() || room.verdict == Verdict::NoRoom {
                findings.push(room);
            }
            findings[0].notes.extend(self.as_option(language));
        }
        findings
    }

    fn out_of_service(&self, language: Language) -> Option<Finding> {
        let Self { running, unhealthy, lost, .. } = *self;
        let all = running + unhealthy + lost;
        let reason = match (unhealthy, lost) {
            (..=0, ..=0) => return None,
            (_, ..=0) => tr!(
                language,
                "Nodes unhealthy: {unhealthy} of {all}.",
                "{all} 个节点中有 {unhealthy} 个不健康（UNHEALTHY）。"
            ),
            (..=0, _) => tr!(
                language,
                "Nodes lost: {lost} of {all}.",
                "{all} 个节点中有 {lost} 个失联（LOST）。"
            ),
            _ => tr!(
                language,
                "Nodes unhealthy: {unhealthy} of {all}, and lost: {lost}.",
                "{all} 个节点中有 {unhealthy} 个不健康（UNHEALTHY），{lost} 个失联（LOST）。"
            ),
        };
        let mut finding = Finding::new(Verdict::UnhealthyNodes, reason);
        if let Some(report) = &self.health {
            finding.notes.push(tr!(
                language,
                "One reports: {report}",
                "其中一个节点报告：{report}"
            ));
        }
        Some(finding.note(mend_node(self.health.as_deref().unwrap_or(""), language)))
    }

    fn room(&self, language: Language) -> Finding {
        let running = self.running;
        let most_free = self.nodes.iter().map(|(_, free)| free.memory_mb()).max();
        let mut reason = tr!(language, "Nodes running: {running}.", "有 {running} 个节点在运行。");
        if let Some((free_mb, used_mb)) = self.free_mb.zip(self.used_mb) {
            reason += &tr!(
                language,
                " {used_mb} MB are in use, and {free_mb} MB free.",
                "已用 {used_mb} MB，空闲 {free_mb} MB。"
            );
        }
        if let Some(most_mb) = most_free {
            reason += &tr!(
                language,
                " The emptiest has {most_mb} MB free.",
                "最空闲的节点还剩 {most_mb} MB。"
            );
        }
        if let Some(pending_mb) = self.pending_mb {
            reason +=
                &tr!(language, " Apps wait for {pending_mb} MB.", "应用还在等待 {pending_mb} MB。");
        }
        // Less than the default minimum allocation, on the best node or else on the mean one.
        let is_full = most_free.or(self.free_mb.map(|mb| mb / running)).is_some_and(|mb| mb < 1024);
        if is_full && self.pending_mb != Some(0) {
            let advice = advice::for_gate(Verdict::NoRoom, None, language);
            return Finding::new(Verdict::NoRoom, reason).note(advice);
        }
        Finding::new(Verdict::Undecided, reason)
            .note(language.pick(
                "The nodes alone do not show why an app waits: that takes its Diagnostics, or the queues' figures.",
                "只看节点无法判断应用为什么等待，还需要它的诊断信息或各队列的数据。",
            ))
            .note(advice::fetch_scheduler(language))
    }

    fn as_option(&self, language: Language) -> Option<String> {
        let mut counts: BTreeMap<(i64, i64), u32> = BTreeMap::new();
        for (total, _) in &self.nodes {
            *counts.entry((total.memory_mb(), total.vcores())).or_default() += 1;
        }
        let groups =
            counts.into_iter().map(|((memory_mb, vcores), count)| match memory_mb % 1024 {
                0 => format!("--nodes {count}x{}g,{vcores}", memory_mb / 1024),
                _ => format!("--nodes {count}x{memory_mb}m,{vcores}"),
            });
        let options = groups.collect::<Vec<_>>().join(" ");
        (!options.is_empty()).then(|| {
            tr!(
                language,
                "To simulate these nodes, add the queues' configuration: yarnscope explain CONFIG {options}",
                "要模拟这些节点，还需要队列配置：yarnscope explain 配置文件 {options}"
            )
        })
    }
}
