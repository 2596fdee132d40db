//! The state of the nodes, from `yarn node`, `yarn top`, or a reply of `/nodes` or `/metrics`.

use std::collections::BTreeMap;

use yarnscope_core::vocabulary::Verdict;
use yarnscope_words::Language;

use super::{Finding, fetch_scheduler};
use crate::evidence::replies::Census;

/// What a node's health report calls for.
pub fn mend_node(report: &str, language: Language) -> &'static str {
    if ["local-dirs", "log-dirs", "usable space"].iter().any(|sign| report.contains(sign)) {
        phrase!(language, "census-disks-too-full")
    } else {
        phrase!(language, "census-such-node-takes")
    }
}

impl Census {
    pub fn findings(&self, language: Language) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.running <= 0 {
            let reason = phrase!(language, "census-no-node-running");
            findings.push(Finding::new(Verdict::NoNodes, reason).advised(language));
        }
        findings.extend(self.out_of_service(language));
        if self.running > 0 {
            let room = self.room(language);
            if self.has_pending == Some(false) {
                return findings;
            } else if findings.is_empty() || room.verdict == Verdict::NoRoom {
                findings.push(room);
            }
            findings[0].notes.extend(self.as_option(language));
        }
        findings
    }

    pub fn out_of_service(&self, language: Language) -> Option<Finding> {
        let Self { running, unhealthy, lost, .. } = *self;
        let all = running + unhealthy + lost;
        let reason = match (unhealthy, lost) {
            (..=0, ..=0) => return None,
            (_, ..=0) => tr!(language, "census-nodes-unhealthy", unhealthy, all),
            (..=0, _) => tr!(language, "census-nodes-lost", lost, all),
            _ => tr!(language, "census-nodes-unhealthy-lost", unhealthy, all, lost),
        };
        let mut finding = Finding::new(Verdict::UnhealthyNodes, reason);
        if let Some(report) = &self.health {
            finding.notes.push(tr!(language, "census-one-reports", report));
        }
        Some(finding.note(mend_node(self.health.as_deref().unwrap_or(""), language)))
    }

    fn room(&self, language: Language) -> Finding {
        let running = self.running;
        let most_free = self.nodes.iter().map(|(_, free)| free.memory_mb()).max();
        let mut reason = tr!(language, "census-nodes-running", running);
        if let Some((free_mb, used_mb)) = self.free_mb.zip(self.used_mb) {
            reason += &tr!(language, "census-mb-use-mb", used_mb, free_mb);
        }
        if let Some(most_mb) = most_free {
            reason += &tr!(language, "census-emptiest-mb-free", most_mb);
        }
        if let Some(pending_mb) = self.pending_mb {
            reason += &tr!(language, "census-apps-wait-mb", pending_mb);
        }
        // Less than the default minimum allocation, on the best node or else on the mean one.
        let is_full = most_free.or(self.free_mb.map(|mb| mb / running)).is_some_and(|mb| mb < 1024);
        if is_full && self.pending_mb != Some(0) {
            return Finding::new(Verdict::NoRoom, reason).worked_out().advised(language);
        }
        Finding::new(Verdict::Undecided, reason)
            .note(phrase!(language, "census-nodes-alone-do"))
            .note(fetch_scheduler(language))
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
        (!options.is_empty()).then(|| tr!(language, "census-simulate-these-nodes", options))
    }
}
